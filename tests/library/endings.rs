//! Chases, impasses, counts and the other endings that some classics have of their own.

use fairyboard::{Catalog, Computer, Ending, Game, Level, Side};

use crate::{built_in, catalog, played, result, rows};

const CHASE: (&str, &str) =
    ("2ba5/9/5k2b/3r4P/1C7/P4nP2/2P1p4/4R4/5K3/3A2BN1 b", "d7b7 b6d6 b7d7 d6b6 d7b7 b6d6 b7d7 d6b6");

fn score(game: &Game) -> String {
    result(game).split(' ').take(1).collect()
}

/// The game of each row, which starts with a FEN and moves.
fn games<'a>(name: &str, rows: impl Iterator<Item = Vec<&'a str>>) -> impl Iterator<Item = (Game, Vec<&'a str>)> {
    let rules = Catalog::built_in().rules(name).unwrap();
    rows.map(move |row| {
        let mut game = Game::from_fen(&rules, row[0]).unwrap();
        row[1].split_whitespace().for_each(|text| game.play(game.read_move(text).unwrap()).unwrap());
        (game, row)
    })
}

fn choice(game: &Game, level: u8) -> String {
    game.coordinates(Computer::new(Level::new(level).unwrap(), 1).choose(game).unwrap()).unwrap()
}

#[test]
fn repetitions_in_xiangqi_are_judged_as_pyffish_judges_them() {
    for (game, row) in games("xiangqi", rows(include_str!("../data/chases.tsv"))) {
        assert_eq!(score(&game), row[2], "{row:?}");
    }
}

#[test]
fn a_piece_defends_only_the_squares_on_which_it_could_capture() {
    // The chariot pins an advisor, whose palace does not include the square of the horse.
    let fen = "2b6/4ak2r/1r3a3/C6P1/2p1n1b1P/cpP2R3/9/B7N/4A2c1/R1N1KAB2 b";
    assert_eq!(score(&built_in("xiangqi", fen, &format!("h2h5 {}", "f5e5 e6g7 e5f5 g7e6 ".repeat(2)))), "1/2-1/2");
}

#[test]
fn counts_in_makruk_are_those_of_pyffish_and_survive_a_fen_and_an_undo() {
    for (mut game, row) in games("makruk", rows(include_str!("../data/counts.tsv"))) {
        assert_eq!((&*score(&game), &*game.fen()), (row[2], row[3]), "{row:?}");
        let read = Game::from_fen(game.rules(), row[3]).unwrap();
        assert_eq!((&*score(&read), &*read.fen()), (row[2], row[3]));
        while game.undo() {}
        assert_eq!(game.fen(), row[0]);
    }
}

#[test]
fn a_limit_of_nought_is_no_count_and_other_games_have_none() {
    assert_eq!(built_in("makruk", "4k3/8/8/8/8/P7/8/4K3 w - 0 0 7", "").fen(), "4k3/8/8/8/8/P7/8/4K3 w - - 0 7");
    for (name, limit, cause) in [("chess", 16, "chess has no counting"), ("makruk", 256, "up to 254 plies")] {
        let (rules, fen) = (Catalog::built_in().rules(name).unwrap(), format!("4k3/8/8/8/8/8/8/R3K3 w - {limit} 3 9"));
        assert!(Game::from_fen(&rules, &fen).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn checkmate_on_the_move_that_passes_the_count_wins() {
    let after = |mv| result(&built_in("makruk", "7k/R7/8/8/8/8/8/1R2K3 w - 16 16 9", mv));
    assert_eq!(["Rb8", "Rb6"].map(after), ["1-0 (checkmate)", "1/2-1/2 (the count ran out)"]);
}

#[test]
fn an_impasse_is_won_where_cshogi_allows_the_declaration() {
    let rules = Catalog::built_in().rules("shogi").unwrap();
    for row in rows(include_str!("../data/impasses.tsv")) {
        let game = Game::from_fen(&rules, row[0]).unwrap();
        assert_eq!(score(&game), row[1], "{row:?}");
        assert!(!game.legal_moves().is_empty());
    }
}

#[test]
fn perpetual_check_loses_in_minishogi_even_for_the_second_player() {
    let moves = "e2e1 a1a2 e1e2 a2a1 ".repeat(3);
    assert_eq!(result(&built_in("minishogi", "4k/5/5/4r/K4[] b", &moves)), "1-0 (perpetual check)");
}

#[test]
fn bishops_that_can_never_meet_are_dead_in_atomic_only_while_no_mate_is_possible() {
    assert_eq!(result(&built_in("atomic", "7k/8/8/8/1b6/8/8/KB6 w", "")), "1/2-1/2 (dead position)");
    assert_eq!(result(&built_in("atomic", "7k/8/8/8/1b6/8/B7/KB6 b", "Bc3")), "0-1 (checkmate)");
}

#[test]
fn the_computer_never_completes_or_offers_a_chase_that_it_would_lose() {
    let chases = rows(include_str!("../data/endings.tsv")).filter(|row| row[4] == "a perpetual chase loses");
    for (mut game, row) in games("xiangqi", chases.map(|row| row[1..].to_vec())) {
        let (winner, mut moves) = (game.outcome().unwrap().winner, row[1].split(' ').rev());
        while game.undo() && Some(game.turn()) == winner {
            moves.next();
        }
        let losing = moves.next().unwrap();
        for level in [1, 5] {
            assert_ne!(choice(&game, level), losing, "level {level}: {row:?}");
        }
    }
}

#[test]
fn the_computer_completes_a_chase_that_it_wins() {
    let game = built_in("xiangqi", CHASE.0, CHASE.1.strip_suffix(" d6b6").unwrap());
    assert_eq!([1, 5].map(|level| choice(&game, level)), ["d6b6"; 2]);
}

#[test]
fn the_computer_wins_by_impasse_and_checks_to_put_one_off() {
    let mut game = built_in("shogi", "K8/+R+BS6/+P+P+P+P+P+P3/9/9/9/9/9/k8[RBPP] w", "");
    for _ in 0..2 {
        game.play(game.read_move(&choice(&game, 5)).unwrap()).unwrap();
    }
    assert_eq!(
        game.outcome().map(|outcome| (outcome.winner, outcome.ending)),
        Some((Some(Side::White), Ending::Impasse))
    );
    let mut game = built_in("shogi", "K8/+R+P+P6/+P+P+P+P+P+P+P2/9/9/9/9/9/8k[RBBr] b", "");
    game.play(game.read_move(&choice(&game, 5)).unwrap()).unwrap();
    assert!(game.is_check());
}

#[test]
fn a_game_inherits_these_endings_only_as_far_as_they_fit_it() {
    let words = |keys: &str| catalog(&format!("[[game]]\nname = 'g'\n{keys}")).rules("g").unwrap().in_words().concat();
    let small = "base = 'xiangqi'\nboard = '9x4'\npieces = ['general', 'chariot', 'soldier']\nstart = '3k4r/9/9/R3K4'";
    let pawnless = "base = 'makruk'\npieces = ['king', 'rook']\nstart = 'r3k3/8/8/8/8/8/8/4K2R'\npromotion = false";
    for (keys, sentence, has_it) in [
        (small, "Any soldier may be attacked for ever", true),
        ("base = 'xiangqi'\nswap = { chariot = 'queen' }", "cannon, then queen", true),
        ("base = 'xiangqi'\nrepetition = true", "Chasing", false),
        ("base = 'xiangqi'\npass = true\nno_moves = false", "Chasing", false),
        ("base = 'makruk'\nswap = { slow-pawn = 'pawn' }", "Once no pawn is left", true),
        ("base = 'makruk'\ncaptured = 'hand'\ndrops = true", "counted", false),
        (pawnless, "counted", false),
        ("base = 'shogi'\nswap = { shogi-rook = 'queen' }\nletters = { queen = 'R' }", "Each queen, bishop", true),
    ] {
        assert_eq!(words(keys).contains(sentence), has_it, "{keys}: {}", words(keys));
    }
}

#[test]
fn a_games_own_ending_must_fit_it() {
    for (keys, cause) in [
        ("chase = true", "no result of its own"),
        ("repetition = { perpetual_check = 'loss' }\nchase = { exempt = 'soldier' }", "not among the game's `pieces`"),
        ("impasse = { on = 'rank 9' }", "off the 8x8 board"),
        ("counting = true", "share one field"),
        ("counting = { without = 'pawn', moves = 200 }", "from 1 to 127"),
    ] {
        let error = Catalog::parse("", &format!("[[game]]\nname = 'g'\nbase = 'chess'\n{keys}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{keys}: {error}");
    }
}

#[test]
fn a_users_own_game_can_have_a_chase() {
    let text = "[[game]]\nname = 'g'\nbase = 'chess'\nrepetition = { perpetual_check = 'loss' }\nchase = true";
    let after = |fen| result(&played(&catalog(text), "g", fen, &"a1b1 b7a7 b1a1 a7b7 ".repeat(2)));
    assert_eq!(after("7k/1r6/8/8/8/8/8/R5K1 w"), "1/2-1/2 (threefold repetition)");
    let moves = "a1b1 b6a7 b1a1 a7b6 ".repeat(2);
    assert_eq!(result(&played(&catalog(text), "g", "7k/8/1b6/8/8/8/8/R6K w", &moves)), "0-1 (perpetual chase)");
}
