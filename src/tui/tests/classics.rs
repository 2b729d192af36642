//! The boards, pieces and labels of the games that have a look.

use insta::assert_snapshot;
use ratatui::prelude::Color;

use super::*;
use crate::game::{BoardStyle, PieceStyle};
use crate::grid::{Shape, Square};
use crate::store::Settings;
use crate::tui::board::{BoardView, Face};
use crate::tui::{Layout, Theme};

const OPENINGS: [(&str, &str); 7] = [
    ("shogi", "7g7f 3c3d 8h2b+ 3a2b B*4e 8c8d 4e6c+"),
    ("xiangqi", "C2=5 H8+7 H2+3"),
    ("gomoku", "h8 h9 i9"),
    ("reversi", "f5 d6"),
    ("four-in-a-row", "4 4 3"),
    ("checkers", "11-15 22-18"),
    ("makruk", "e4 d5"),
];

fn on_terminal(name: &str, fen: &str, palette: Palette, ascii: bool) -> Driver {
    let catalog = Catalog::built_in();
    Driver::launch(Saved::Game(session(&catalog, name, fen).into()), catalog, palette, ascii)
}

fn in_colour(name: &str) -> Driver {
    on_terminal(name, "", Palette::TrueColour, false)
}

fn history(driver: &Driver) -> Vec<String> {
    driver.saved_game().game.written_history().map(str::to_owned).collect()
}

/// The column and row of the cursor's left bracket.
fn cursor(driver: &Driver) -> (u16, u16) {
    let text = driver.text();
    let (y, row) = text.lines().enumerate().find(|(_, row)| row.chars().take(40).any(|c| c == '[')).unwrap();
    (row[..row.find('[').unwrap()].width() as u16, y as u16)
}

#[test]
fn each_classic_is_complete_at_80x24_without_colour() {
    for (name, moves) in OPENINGS {
        assert_snapshot!(name, Driver::playing(name, "").moves(moves).text());
    }
}

#[test]
fn pieces_are_round_or_pointed_in_colour_and_letters_in_ascii() {
    for (name, moves) in &OPENINGS[..2] {
        assert_snapshot!(format!("{name}-colour"), in_colour(name).moves(moves).text());
        assert_snapshot!(format!("{name}-ascii"), on_terminal(name, "", Palette::None, true).moves(moves).text());
    }
    assert_snapshot!("shogi-large", in_colour("shogi").moves(OPENINGS[0].1).resize(160, 50).text());
}

#[test]
fn a_promoted_wedge_has_red_ink_and_a_badge_has_the_colour_of_its_pieces() {
    let colours = |driver: &Driver, symbol: &str| {
        let cell =
            driver.app.render().content.into_iter().rfind(|cell| cell.symbol() == symbol && cell.bg != Color::Reset);
        cell.map(|cell| (cell.fg, cell.bg)).unwrap()
    };
    let mut shogi = on_terminal("shogi", "", Palette::Basic, false);
    assert_eq!(colours(shogi.moves("7g7f 3c3d 8h2b+"), "馬"), (Color::Red, Color::White));
    let xiangqi = in_colour("xiangqi");
    assert_eq!(colours(&xiangqi, "R"), colours(&xiangqi, "帥"));
    assert_ne!(colours(&xiangqi, "將"), colours(&xiangqi, "帥"));
}

#[test]
fn a_column_is_chosen_by_arrows_by_its_digit_or_by_a_click_anywhere_in_it() {
    let mut driver = Driver::playing("four-in-a-row", "");
    let (x, y) = cursor(&driver);
    assert_eq!(cursor(driver.keys("<Up><Up>")), (x, y));
    assert_eq!(cursor(driver.keys("<Enter>")), (x, y - 2));
    driver.keys("<Right><Enter>1").click(x, y + 2).click(x, y - 12).keys("444").shows("column 4 · full");
    assert_eq!(history(&driver), ["4", "5", "1", "4", "4", "4", "4", "4"]);
    driver.keys("<Enter>").shows("column 4 is full").keys("4").shows("column 4 is full");
    assert_eq!(cursor(driver.keys("f<Left>")), (x - 4, y - 2));
}

#[test]
fn keys_and_clicks_follow_a_board_with_rank_1_at_the_top() {
    let mut driver = Driver::playing("reversi", "");
    driver.keys(&"<Up><Left>".repeat(8)).shows("a1 · empty");
    let (x, y) = cursor(&driver);
    driver.keys("<Down>").shows("a2 · empty").click(x + 4 * 5, y + 2 * 4);
    driver.keys("f").keys(&"<Up><Left>".repeat(8)).shows("h8 · empty").click(x + 4 * 4, y + 2 * 2);
    assert_eq!(history(&driver), ["f5", "d6"]);
}

#[test]
fn a_board_for_placing_stones_does_not_turn_to_its_player() {
    for name in ["reversi", "four-in-a-row"] {
        let mut driver = Driver::playing(name, "");
        let labels = if name == "reversi" { "a   b   c" } else { "1   2   3" };
        driver.is_held = true;
        driver.keys("mopponent<Enter>w").shows("computer").shows(labels);
    }
}

#[test]
fn a_piece_is_taken_from_its_corner_with_a_click() {
    for (width, height) in [(80, 24), (160, 50)] {
        let mut driver = on_terminal("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 2Gp 1", Palette::TrueColour, false);
        driver.resize(width, height).click_on("×2").shows("Choose a square for the gold");
    }
}

#[test]
fn square_names_and_pictures_are_chosen_in_the_menu_and_kept() {
    let mut driver = Driver::playing("checkers", "");
    driver.hides("┼15─").keys("mtheme<Enter>n<Esc><Esc>").shows("┼15─");
    let mut driver = Driver::playing("xiangqi", "");
    driver
        .shows("九  八")
        .keys("mtheme<Enter>n<Esc><Esc>")
        .shows("a   b")
        .shows("帥")
        .keys("mtheme<Enter>p<Esc><Esc>")
        .hides("帥");
    let kept = Settings::load(&Driver::folders(&driver.home)).unwrap();
    assert_eq!(kept, Settings { pictures: true, square_names: true, ..Settings::default() });

    let (catalog, theme) = (Catalog::built_in(), Theme::new(&kept, Capabilities::with(Palette::TrueColour)));
    for name in ["shogi", "xiangqi"] {
        let faces = Face::in_game(&catalog.rules(name).unwrap(), &catalog, &theme);
        assert!(faces.iter().all(|face| face.picture.is_some()), "{name}");
    }
}

/// Every style of board with every style of piece.
fn styles() -> impl Iterator<Item = (BoardStyle, PieceStyle)> {
    use strum::VariantArray;
    itertools::iproduct!(BoardStyle::VARIANTS.iter().copied(), PieceStyle::VARIANTS.iter().copied())
}

#[test]
fn every_look_fits_80x24_on_any_board_and_a_click_finds_each_square() {
    for ((board, pieces), palette) in itertools::iproduct!(styles(), [Palette::TrueColour, Palette::None]) {
        let theme = Theme::new(&Settings::default(), Capabilities::with(palette));
        for (files, ranks, is_shogi) in itertools::iproduct!([3, 9, 16], [3, 10, 16], [false, true]) {
            let plain = BoardView::chequered(Shape::new(files, ranks).unwrap(), is_shogi);
            let view = BoardView { board, pieces, has_wide_symbols: is_shogi, has_corner_hands: is_shogi, ..plain };
            let geometry = Layout::new(Rect::new(0, 0, 80, 24), &theme, view).unwrap().board;
            let is_found = |square: Square| geometry.square_at(geometry.centre(square)) == Some(square);
            assert!(view.shape.squares().all(is_found), "{geometry:?}");
        }
    }
}

#[test]
fn every_look_shows_the_cursor_with_any_pieces_on_any_terminal() {
    let games = [
        ("minishogi", "start = '4k/5/1*3/5/K1+P2[GSrp]'"),
        ("xiangqi", ""),
        ("checkers", "board = '3x3'\nstart = '2k/3/P2'"),
        ("four-in-a-row", "board = '16x16'\nstart = '16/16/16/16/16/16/16/16/16/16/16/16/16/16/16/Pp*13'"),
        ("lineup", ""),
        ("gardner", "board = '11x1'\nstart = 'KR2*2Q1rk'"),
    ];
    let terminals = [(Palette::TrueColour, false), (Palette::Basic, true), (Palette::None, false)];
    for ((board, pieces), (base, keys)) in itertools::iproduct!(styles(), games) {
        let [board, pieces]: [&str; 2] = [board.into(), pieces.into()];
        let look = format!("{{ board = '{board}', pieces = '{pieces}', star_points = true, river = 'a b' }}");
        let file = format!("[[game]]\nname = 'g'\nbase = '{base}'\n{keys}\nlook = {look}");
        let catalog = Catalog::parse("", &file).unwrap();
        for (palette, ascii) in terminals {
            let mut driver =
                Driver::launch(Saved::Game(session(&catalog, "g", "").into()), catalog.clone(), palette, ascii);
            let theme = Theme::new(&Settings::default(), Capabilities { ascii, ..Capabilities::with(palette) });
            let view = BoardView::of(&catalog.rules("g").unwrap(), &theme, false);
            for (width, height) in [(30, 12), (60, 22), (80, 24), (160, 50)] {
                let frame = driver.resize(width, height).keys("f").app.render();
                let has_cursor =
                    |layout: Layout| layout.board.squares().positions().any(|at| frame[at].symbol() == "[");
                let is_complete = Layout::new(frame.area, &theme, view).map_or(width < 80, has_cursor);
                assert!(is_complete, "{file}\n{}", driver.text());
            }
        }
    }
}

#[test]
fn a_title_with_no_room_for_the_name_leaves_it_out() {
    in_colour("shogi").shows("shogi · Sente to move");
    let mut driver = on_terminal("shogi", "4k4/9/9/9/9/9/9/4r4/4K4 b - 1", Palette::TrueColour, false);
    driver.shows("   Sente to move · check").hides("… · ");
}

#[test]
fn checkers_in_ascii_has_a_grid_and_the_pane_shows_the_piece_as_drawn() {
    for palette in [Palette::TrueColour, Palette::Basic, Palette::None] {
        on_terminal("checkers", "", palette, true).shows("+---+---+").shows("[X]").shows("[man X] black at 9 (b6)");
    }
}

#[test]
fn the_help_types_a_move_in_the_games_own_notation() {
    for (name, example) in [("shogi", "P-"), ("gomoku", "h8;"), ("four-in-a-row", "4;")] {
        Driver::playing(name, "").keys("?<Tab>").shows(&format!("such as {example}")).hides("e2e4");
    }
    Driver::playing("four-in-a-row", "").keys("?<Tab>").shows("1 to 7").shows("drop a disc in that column");
}

#[test]
fn the_pane_names_a_square_as_the_board_does() {
    Driver::playing("shogi", "").moves("R-3h").shows("[rook 飛] sente at 3h");
    Driver::playing("gomoku", "").moves("h8").shows("black at (7,7)");
    let mut driver = Driver::playing("xiangqi", "");
    driver.moves("H2+3").shows("red at g3, file 三").moves("H8+7").shows("black at g8, file 7").hides("九 a");
    driver.resize(160, 50).shows("九 a").shows("一 i");
}

#[test]
fn new_game_finds_an_alias_and_calls_kinds_as_the_game_does() {
    for (search, name) in [("othello", "reversi"), ("Connect-F", "four-in-a-row"), ("draughts", "checkers")] {
        Driver::playing("chess", "").keys("mnew<Enter>").keys(search).shows(&format!("▸ {name}"));
    }
    Driver::playing("shogi", "").keys("mnew<Enter><Tab><Tab><Tab>rook").shows("‹ rook ›");
    let mut driver = Driver::playing("grasshopper", "");
    driver.keys("mnew<Enter><Tab><Tab><Tab>pawn<Tab>wazir<Enter>").hides("New game").moves("e3e4");
    assert_eq!(driver.saved_game().choice.swaps[0].old, "slow-pawn");
}

#[test]
fn a_kind_that_never_moves_is_not_a_special_rule() {
    let file = "[[game]]\nname = 'g'\nbase = 'four-in-a-row'\nboard = '12x6'\nstart = '12/12/12/12/12/12'";
    Driver::playing_own(file, "g", "", Palette::None).hides("never moves").shows("nothing is ever captured");
}
