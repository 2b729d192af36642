//! Other boards than 8x8, and the keys that came with them.

use std::collections::HashSet;

use fairyboard::{Board, Catalog, DistanceMap, Game, PieceType, PieceTypeFactory, Square};

use crate::{built_in, catalog, legal, played, result, targets};

/// A game `g` of the kinds of chess and of `x`, with no royal.
fn game_with(kind: &str, keys: &str) -> Catalog {
    catalog(&format!(
        "[[piece]]\nname = 'x'\nsymbol = 'X'\n{kind}\n[[game]]\nname = 'g'\ncapture = 'replace'\n\
         pieces = ['x', 'king', 'rook', 'pawn', 'queen', 'knight']\n{keys}"
    ))
}

fn refusal(game: &Game, text: &str) -> String {
    game.read_move(text).unwrap_err().to_string()
}

#[test]
fn the_released_items_keep_their_limits() {
    assert!(Square::new(8, 0).is_none() && "i1".parse::<Square>().is_err() && "a10".parse::<Square>().is_err());
    assert!(Board::new().place("runner", 'R', 1, 0, 7, "white", 8, 0).is_err());
    assert!(
        [(8, 0, 1), (0, -8, 1), (1, 0, 8)]
            .into_iter()
            .all(|(dx, dy, range)| PieceTypeFactory::new().get("x", 'X', dx, dy, range).is_err())
    );

    let shape = built_in("shako", "", "").board().shape();
    let [i1, a2, j10] = [(8, 0), (0, 1), (9, 9)].map(|(x, y)| shape.square(x, y).unwrap());
    assert!(Square::new(7, 0) < Some(i1) && i1 < a2 && Some(a2) == Square::new(0, 1));
    assert_eq!((j10.to_string(), j10.x(), shape.square(10, 0)), ("j10".to_owned(), 9, None));
    assert_eq!(DistanceMap::of_leaper(2, 1, j10).distance(a2), None);
    assert_eq!(DistanceMap::of_leaper(2, 1, a2).distance(j10), None);
}

#[test]
fn a_number_is_that_range_and_any_has_no_limit() {
    for (moves, furthest) in [
        ("betza = 'R'", 15),
        ("betza = 'W7'", 7),
        ("betza = 'W12'", 12),
        ("dx = 1\ndy = 0\nrange = 9", 9),
        ("dx = 1\ndy = 0\nrange = 'Any'", 15),
    ] {
        let catalog = game_with(moves, "board = '16x1'\nstart = 'X14k'");
        assert_eq!(legal(&played(&catalog, "g", "X15", "")).len(), furthest, "{moves}");
        assert_eq!(catalog.kind("x").unwrap().can_reach(0, 0, 1000, 0), furthest == 15, "{moves}");
    }
}

#[test]
fn a_griffon_bends_outward_and_stops_at_the_first_piece() {
    let griffon = "dx = 1\ndy = 1\ndirections = 'all'\nthen = { dx = 0, dy = 1, range = 'any' }";
    let catalog = game_with(griffon, "board = '5x5'\nstart = '4k/5/5/5/X4'");
    assert_eq!(targets(&played(&catalog, "g", "5/1p3/5/3*1/X4", ""), "a1"), "b2 b3 b4 c2");
    assert_eq!(targets(&played(&catalog, "g", "5/5/5/1p3/X4", ""), "a1"), "b2");
}

#[test]
fn a_wall_blocks_and_screens_and_is_never_taken() {
    let catalog = game_with("betza = 'mRcpR'", "board = '5x2'\nstart = 'R1*1k/X1*1p'");
    let game = played(&catalog, "g", "", "");
    assert_eq!(legal(&game), ["a1b1", "a1e1", "a2b2"]);
    assert_eq!((game.fen().as_str(), game.board().piece_count()), ("R1*1k/X1*1p w - - 0 1", 4));
    assert_eq!(refusal(&game, "a2c2"), "c2 is a wall");
}

#[test]
fn move_text_has_ranks_of_two_digits_and_files_to_p() {
    let catalog = game_with("betza = 'W'", "board = '16x12'\nstart = 'R14k/16/16/16/16/16/16/16/16/16/R15/16'");
    let game = played(&catalog, "g", "", "R12a10 Kp11 a10o10 kxo10");
    assert_eq!(game.history().collect::<Vec<_>>(), ["R12a10", "Kp11", "Ro10", "Kxo10"]);
    assert!(game.fen().starts_with("16/16/14k1/16/"));
    assert_eq!(
        played(&catalog, "g", "16/16/16/16/16/16/16/16/16/16/R15/15k[-] b 3 7", "").fen().split_once(' ').unwrap().1,
        "b - - 3 7"
    );
    assert_eq!(built_in("chess", "44/1111k111/8/8/8/8/17/R3K3", "").fen(), "8/4k3/8/8/8/8/8/R3K3 w Q - 0 1");
}

#[test]
fn the_seeds_deal_all_960_starts_and_no_other() {
    let rules = Catalog::built_in().rules("chess960").unwrap();
    let deals: HashSet<String> = (0..10_000).map(|seed| Game::dealt(&rules, seed).fen()).collect();
    assert_eq!(deals.len(), 960);
    for fen in deals {
        let black = &fen[..8];
        let places = |letter| black.match_indices(letter).map(|found| found.0).collect::<Vec<_>>();
        assert_eq!(fen, format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", black.to_uppercase()));
        assert!(
            places('b').iter().sum::<usize>() % 2 == 1 && (places('r')[0]..places('r')[1]).contains(&places('k')[0]),
            "{fen}"
        );
    }
    assert_eq!(Game::dealt(&rules, 7).fen(), Game::dealt(&rules, 7).fen());
    assert_eq!(Game::dealt(&Catalog::built_in().rules("chess").unwrap(), 7).fen(), built_in("chess", "", "").fen());
}

#[test]
fn in_a_shuffled_game_the_king_castles_onto_its_partner() {
    let game = built_in("chess960", "1r4kr/8/8/8/8/8/8/RR4KR w HBhb - 0 1", "");
    assert_eq!(game.fen(), "1r4kr/8/8/8/8/8/8/RR4KR w KBkq - 0 1");
    assert_eq!(["O-O", "O-O-O"].map(|text| game.coordinates(game.read_move(text).unwrap()).unwrap()), ["g1h1", "g1b1"]);
    assert_eq!(built_in("chess960", &game.fen(), "g1h1").fen(), "1r4kr/8/8/8/8/8/8/RR3RK1 b kq - 1 1");
    assert_eq!(
        refusal(&built_in("chess960", "4k3/8/8/8/8/8/8/RK1N4 w Q", ""), "O-O-O"),
        "castling needs d1 to be empty"
    );
    assert_eq!(legal(&built_in("chess", &game.fen(), "")).len(), legal(&game).len());
    let error = Game::from_fen(&Catalog::built_in().rules("chess").unwrap(), "4k3/8/8/8/8/8/8/R3K3 w B").unwrap_err();
    assert!(error.to_string().contains("`B` is not a castling right of chess"), "{error}");
}

#[test]
fn castling_rights_are_read_as_they_were_meant() {
    let rights = |name: &str, fen: &str| built_in(name, fen, "").fen().split(' ').nth(2).unwrap().to_owned();
    assert_eq!(rights("crazyhouse", "1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq"), "KQkq");
    assert_eq!(rights("chess", "r4rk1/8/8/8/8/8/8/R3K2R w KQkq"), "KQ", "Black has castled");
    let shako = |rights: &str| format!("10/5k4/10/10/10/10/10/10/5K2RR/10 w {rights}");
    assert!(built_in("shako", &shako("K"), "O-O").fen().contains("/6RK1R/"));
    assert_eq!([rights("shako", &shako("I")), rights("shako", &shako("J"))], ["I", "J"]);
}

#[test]
fn a_right_on_the_k_file_is_told_from_the_short_wing() {
    let keys = "board = '12x3'\nstart = '5k6/12/5K4R1'\ncastling = { with = 'rook', king = 'king' }";
    let catalog = game_with("betza = 'W'", keys);
    let game = played(&catalog, "g", "5k6/11R/5K4R1 w K", "l2l1 Ke3");
    assert_eq!(game.fen(), "4k7/12/5K4RR w (K) - 2 2");
    assert_eq!(played(&catalog, "g", &game.fen(), "O-O").fen(), "4k7/12/9RKR b - - 3 2");
}

#[test]
fn promotion_may_differ_by_side_and_en_passant_keep_to_a_region() {
    let keys = "start = '4k3/P7/8/8/1p4p1/8/p1P4P/4K3'\nen_passant = { piece = 'pawn', on = 'files a-d' }\npromotion = [\
        { piece = 'pawn', on = 'last rank', to = 'queen', side = 'white' },\
        { piece = 'pawn', on = 'last rank', to = 'knight', side = 'black' }]";
    let catalog = game_with("betza = 'W'", keys);
    assert_eq!(targets(&played(&catalog, "g", "", ""), "a7"), "a8q");
    assert_eq!(targets(&played(&catalog, "g", "", "c4"), "a2"), "a1n");
    assert_eq!(targets(&played(&catalog, "g", "", "c4"), "b4"), "b3 c3");
    assert_eq!(targets(&played(&catalog, "g", "", "h4"), "g4"), "g3");
}

#[test]
fn what_can_never_mate_is_worked_out_for_the_board_and_its_walls() {
    assert_eq!(result(&built_in("shako", "k9/10/10/10/10/10/10/10/10/KN8", "")), "1/2-1/2 (dead position)");
    assert_eq!(result(&built_in("shako", "k9/10/10/10/10/10/10/10/10/KR8", "")), "*");
    assert_eq!(result(&built_in("gardner", "k*3/5/5/5/KN3", "")), "*");
}

#[test]
fn an_older_kind_keeps_its_letter_when_its_name_becomes_built_in() {
    for name in ["elephant", "shako-pawn", "met", "silver", "clobberer", "fox", "hound"] {
        let letter = name[..1].to_uppercase();
        let text = format!(
            "[[piece]]\nname = '{name}'\nsymbol = '★'\nbetza = 'W'\n\
             [[game]]\nname = 'makruk'\npieces = ['{name}']\nstart = '8/8/8/8/8/8/8/{letter}7'"
        );
        assert_eq!(legal(&played(&catalog(&text), "makruk", "", "")), ["a1a2", "a1b1"]);
    }
}
