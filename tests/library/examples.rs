//! The games of `examples/pieces.toml`, and the built-in games that need the same keys.

use fairyboard::Game;

use crate::{built_in, catalog, legal, played, result, targets};

const EXAMPLES: &str = include_str!("../../examples/pieces.toml");

fn example(name: &str, fen: &str, moves: &str) -> Game {
    played(&catalog(EXAMPLES), name, fen, moves)
}

fn placement(game: &Game) -> String {
    game.fen().split(' ').next().unwrap().to_owned()
}

fn refusal(game: &Game, text: &str) -> String {
    game.read_move(text).unwrap_err().to_string()
}

#[test]
fn a_chain_of_konane_goes_straight_on_and_may_stop() {
    let game = example("konane", "8/8/8/8/8/2p5/Pp1p4/7p w", "a2c2");
    assert_eq!(legal(&game), ["0000", "c2e2"]);
    assert!(refusal(&game, "c2c4").contains("may not change direction"));
    assert_eq!(legal(&example("konane", "", "")), ["b5d5", "d3d5", "d7d5"]);
}

#[test]
fn halma_has_its_forty_first_moves_and_hops_in_one_move() {
    assert_eq!(legal(&example("halma", "", "")).len(), 40);
    let fen = format!("15p/{}3p12/16/1P14/P15 w", "16/".repeat(11));
    assert_eq!(targets(&example("halma", &fen, ""), "a1"), "a2 b1 c3 e5");
}

#[test]
fn turkish_draughts_has_the_published_counts() {
    assert_eq!([1, 2, 3, 4, 5].map(|depth| example("turkish", "", "").perft(depth)), [8, 64, 708, 7538, 85_090]);
}

#[test]
fn a_captor_changes_side_in_andernach_and_stays_in_rifle_chess() {
    assert_eq!(placement(&example("andernach", "", "e4 d5 exd5")), "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPP1PPP/RNBQKBNR");
    assert_eq!(placement(&example("rifle", "", "e4 d5 exd5")), "rnbqkbnr/ppp1pppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

#[test]
fn turns_grow_in_progressive_chess_and_a_check_ends_one() {
    assert_eq!(result(&example("progressive", "", "e4 e5 a6 Bc4 Qh5 Qxf7")), "1-0 (checkmate)");
    assert!(built_in("marseillais", "", "e4 f6 a6 Qh5").is_check());
    assert!(refusal(&built_in("marseillais", "", "e4 f6 a6 Qh5"), "a5").contains("in check"));
}

#[test]
fn connect6_places_two_stones_a_turn() {
    assert_eq!(result(&example("connect6", "", "a1 p1 p2 b1 c1 p3 p4 d1 e1 p5 o9 f1")), "0-1 (6 in a line)");
}

#[test]
fn six_in_a_line_do_not_win_exact_gomoku() {
    assert_eq!(result(&example("exact-gomoku", "", "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1")), "*");
    assert_eq!(result(&example("exact-gomoku", "", "a1 a9 b1 c9 c1 e9 e1 g9 d1")), "0-1 (5 in a line)");
}

#[test]
fn the_animals_of_jungle_keep_to_their_ranks_their_banks_and_their_traps() {
    assert_eq!(legal(&example("jungle", "", "")).len(), 24);
    let game = example("jungle", "7/7/1cl4/7/2r4/R6/eLT4/3t3/2C4 w", "");
    assert_eq!([targets(&game, "a4"), targets(&game, "b3")], ["a3 a5 b4", "b2 b7"]);
    assert_eq!([targets(&game, "c3"), targets(&game, "c1")], ["c2 d3", "b1 c2"]);
    assert!(refusal(&game, "b3a3").contains("a lion may not capture an elephant"));
    assert_eq!(targets(&example("jungle", "7/7/7/7/7/7/3C3/3t3/7 w", ""), "d3"), "c3 d2 d4 e3");
}

#[test]
fn a_captured_piece_of_circe_goes_home_if_it_can() {
    assert_eq!(placement(&built_in("circe", "", "e4 d5 exd5")), "rnbqkbnr/pppppppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR");
    // The rook that is taken on a dark square returns to the dark corner.
    assert_eq!(placement(&built_in("circe", "4k3/8/8/8/3r4/8/8/3QK3 w", "Qxd4")), "4k2r/8/8/8/3Q4/8/8/4K3");
    assert_eq!(placement(&built_in("circe", "4k2n/8/8/8/3r4/8/8/3QK3 w", "Qxd4")), "4k2n/8/8/8/3Q4/8/8/4K3");
}

#[test]
fn the_corners_of_brandubh_are_hostile_and_for_the_king_alone() {
    let fen = "7/7/K6/7/2p4/7/1P5 b";
    assert_eq!(placement(&built_in("brandubh", fen, "c3c1")), "7/7/K6/7/7/7/2p4");
    assert!(refusal(&built_in("brandubh", fen, "c3c2"), "b1a1").contains("a man may not move to"));
    assert_eq!(result(&built_in("brandubh", fen, "c3c2 a5a7")), "1-0 (goal reached)");
}

#[test]
fn janggi_ends_on_points_when_a_challenge_or_a_pass_is_accepted() {
    assert_eq!(result(&built_in("janggi", "", "pass pass")), "0-1 (tiebreak after both sides passed)");
    let faced = built_in("janggi", "9/3k5/9/9/9/9/9/9/4K4/R8 w", "K95-94");
    assert!(refusal(&faced, "d9d8").contains("faces yours"));
    assert_eq!(result(&built_in("janggi", &faced.fen(), "pass")), "1-0 (tiebreak after both sides passed)");
    let game = built_in("janggi", "", "02馬83 1837");
    assert_eq!(game.history().collect::<Vec<_>>(), ["Nc3", "Ng8"]);
}

#[test]
fn one_spartan_king_may_be_left_attacked_and_both_may_not() {
    assert!(!built_in("spartan", "2k2k2/8/8/8/8/8/8/2R1K3 b", "").is_check());
    assert!(built_in("spartan", "2k2k2/8/8/8/8/8/8/2R1KR2 b", "").is_check());
    assert_eq!(targets(&built_in("spartan", "2k2k2/8/8/8/8/7K/h7/8 b", ""), "a2"), "b1c b1g b1l b1w");
}

#[test]
fn a_lone_king_holds_a_draw_sooner_in_international_draughts() {
    let fen = |plies| format!("1k8/10/10/10/10/10/10/10/9K/K9 w - - {plies} 40");
    assert_eq!(
        [9, 10].map(|plies| result(&built_in("international", &fen(plies), ""))),
        ["*", "1/2-1/2 (quiet-move limit)"]
    );
}

#[test]
fn a_start_can_be_half_given_or_left_out() {
    let start = |keys: &str| {
        let text = format!("[[game]]\nname = 'g'\nbase = 'gardner'\n{keys}");
        fairyboard::Catalog::parse("", &text)
            .map(|catalog| played(&catalog, "g", "", "").fen())
            .map_err(|error| error.to_string())
    };
    assert_eq!(start("start = { white = 'PP3/K3R', black = 'mirrored' }").unwrap(), "k3r/pp3/5/PP3/K3R w - - 0 1");
    assert_eq!(
        start("start = { white = ['PP...', 'K*..R'], black = 'rotated', first = 'black' }").unwrap(),
        "r2*k/3pp/5/PP3/K*2R b - - 0 1"
    );
    assert!(
        start("start = { white = '2P2/5/K4', black = 'rotated' }")
            .unwrap_err()
            .contains("would stand on c3, which is taken")
    );
    assert!(start("start = { white = 'k4', black = 'rotated' }").unwrap_err().contains("has a small letter"));
    assert!(start("start = { white = 'K4' }").unwrap_err().contains("`black` is missing"));
    assert_eq!(
        played(&catalog("game = { name = 'g', base = 'gomoku', board = '3x2' }"), "g", "", "").fen(),
        "3/3 b - - 0 1"
    );
}

#[test]
fn a_swap_in_a_file_takes_betza_and_tells_its_case_apart() {
    let both = catalog(
        "[game.a]\nbase = 'chess'\nswap = { knight = 'fD' }\n[game.b]\nbase = 'chess'\nswap = { knight = 'FD', B = 'N' }",
    );
    assert_eq!(
        [targets(&played(&both, "a", "", ""), "b1"), targets(&played(&both, "b", "", "a3 a6"), "b1")],
        ["b3", "a2 b3"]
    );
    assert_eq!(targets(&played(&both, "b", "", ""), "c1"), "b3 d3");
    let error = fairyboard::Catalog::parse("", "[game.a]\nbase = 'chess'\nswap = { knight = 'FyafsF' }")
        .unwrap_err()
        .to_string();
    assert!(error.contains(":3:") && error.contains("second leg"), "{error}");
}

#[test]
fn a_mistake_in_a_region_or_a_key_gets_no_false_lead() {
    let error = |keys: &str| {
        fairyboard::Catalog::parse("", &format!("[game.g]\nbase = 'chess'\n{keys}")).unwrap_err().to_string()
    };
    assert!(error("regions = { e4 = 'a1' }").contains("cannot name a region"));
    assert!(error("regions = { rim = 'not b2-g7' }\nwin = { reach = 'rim d4' }").contains("`not` must come first"));
    for key in ["hand", "race", "dice", "turns"] {
        assert!(!error(&format!("{key} = 1")).contains("did you mean"), "{key}");
    }
    assert!(error("promote = 1").contains("did you mean `promotion`?"));
}
