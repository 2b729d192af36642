//! Whole screens against the literal text under `snapshots`.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;

#[test]
fn the_first_game_at_its_start() {
    assert_snapshot!("muster-start", Driver::playing(Catalog::built_in().default_game(), "").text());
}

#[test]
fn lineup_with_a_capture_in_view() {
    let mut driver = Driver::playing("lineup", "");
    assert_snapshot!("lineup-start", driver.text());
    driver.moves("a4d4 h8h6").click(34, 16).keys("kkkkkk");
    assert_snapshot!("lineup-aiming", driver.text());
}

#[test]
fn chess_in_check_and_at_its_end() {
    let mut driver = Driver::playing("chess", "");
    assert_snapshot!("chess-check", driver.moves("e4 f5 exf5 a6 Qh5").text());
    assert_snapshot!("chess-mate", driver.moves("g6 fxg6 a5 gxh7").text());
}

#[test]
fn dialogs() {
    let mut driver = Driver::playing("lineup", "");
    assert_snapshot!("menu", driver.keys("m").text());
    assert_snapshot!("help-rules", driver.keys("<Esc>?").text());
    assert_snapshot!("help-keys", driver.keys("<Tab>").text());
    assert_snapshot!(
        "mistakes",
        driver.keys("<Esc>").reload("[[piece]]\nname = 'x'\nsymbol = 'X'\ndx = 1\ndy = 19\nrnage = 2\n").text()
    );
}

#[test]
fn the_sandbox_with_a_distance_map() {
    assert_snapshot!("sandbox", Driver::sandbox().keys("ca<Left>c/knight<Enter>ar").text());
}

#[test]
fn battleship_placing_and_firing() {
    let mut driver = Driver::showing(Saved::Battleship(duel(Some(Skill::Reckoner)).into()));
    assert_snapshot!("battleship-placing", driver.keys("<Enter><Down>r").text());
    assert_snapshot!("battleship-firing", driver.keys("ay<Enter>").moves("b8 b9 b7 e5 c3").text());
}

#[test]
fn the_board_grows_and_the_pane_gives_way() {
    let mut driver = Driver::playing("amazon", "");
    assert_snapshot!("large", driver.resize(120, 36).text());
    assert_snapshot!("small", driver.resize(40, 14).text());
    assert_eq!(driver.resize(27, 10).text().trim(), "Needs 28x11");
    driver.resize(28, 11).shows("White to move").moves("a1a2").shows("a2 is occupied");
}

#[test]
fn ascii_is_all_ascii_and_no_colour_sets_none() {
    for keys in ["", "h", "<Enter>t", "m", "?<Tab>", "msandbox<Enter>p", "mbattleship<Enter>pa"] {
        let amazon = Saved::Game(session(&Catalog::built_in(), "amazon", "").into());
        let mut driver = Driver::launch(amazon, Catalog::built_in(), Palette::Basic, true);
        for (width, height) in [(80, 24), (160, 50)] {
            let text = driver.resize(width, height).keys(keys).text();
            assert!(text.is_ascii() && !text.contains("??") && !text.contains("?]"), "{text}");
        }
        let frame = Driver::playing("amazon", "").keys(keys).app.render();
        assert!(frame.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    }
}

#[test]
fn a_wide_symbol_keeps_the_grid_straight_and_the_sides_apart() {
    let catalog = Catalog::parse("", "[[piece]]\nname = 'climber'\nsymbol = '王'\nbetza = 'K'").unwrap();
    let mut driver = Driver::launch(Saved::Game(session(&catalog, "lineup", "").into()), catalog, Palette::None, false);
    driver.shows("8 │'王│'v.│").shows("1 │ 王│.J'│").shows(" 2 王 climber ");
}

#[test]
fn a_kind_with_no_picture_is_a_token_of_its_sides_colour_that_shows_its_directions() {
    let mut driver = Driver::playing_own("", "lineup", "", Palette::Basic);
    for (width, height, face) in [(120, 36, "─ R ─"), (160, 50, "─ R ─"), (240, 70, "─ ─ R ─ ─")] {
        let (text, frame) = (driver.resize(width, height).text(), driver.app.render());
        let (y, row) = text.lines().enumerate().find(|(_, row)| row.contains(face)).unwrap();
        let x = row[..row.find(face).unwrap()].chars().count();
        assert!((x..x + face.chars().count()).all(|x| frame[(x as u16, y as u16)].bg == Color::White), "{text}");
    }
}

#[test]
fn a_dialog_hides_the_keys_that_it_takes_over() {
    Driver::playing("chess", "")
        .shows("u undo")
        .keys("mclock<Enter>")
        .hides("u undo")
        .keys("<Esc><Esc>:")
        .shows("Esc cancel");
}

#[test]
fn the_goal_the_piece_in_words_and_the_last_move_show_at_every_size_from_80x24() {
    for (game, moves, goal) in [
        ("quintet", "d1d4 e8e5", "line up 5"),
        ("lineup", "a4d4 h8h6", "line up 5"),
        ("grasshopper", "a3a4 h6h5", "checkmate"),
    ] {
        for palette in [Palette::None, Palette::Basic] {
            let mut driver = Driver::playing_own("", game, "", palette);
            driver.moves(moves).keys("<Tab>");
            for (width, height) in [80, 100, 120, 160].into_iter().flat_map(|x| (24..52).map(move |y| (x, y))) {
                driver.resize(width, height).shows(goal).shows(" moves ").shows("  1. ").hides(" more");
            }
        }
    }
}
