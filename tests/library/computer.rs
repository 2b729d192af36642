use std::collections::HashSet;

use fairyboard::{Catalog, Computer, Game, Level, Rating, Side};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rand::seq::IndexedRandom;

use crate::{built_in, catalog, naive, played, result, seeded};

fn choice(game: &Game, level: u8) -> String {
    game.coordinates(Computer::new(Level::new(level).unwrap(), 1).choose(game).unwrap()).unwrap()
}

/// Whether the computer wins within `moves` against every defence.
fn wins_within(game: &mut Game, moves: u32) -> bool {
    let side = game.turn();
    game.play(game.read_move(&choice(game, 7)).unwrap()).unwrap();
    let wins = match game.outcome() {
        Some(outcome) => outcome.winner == Some(side),
        None => {
            moves > 1
                && game.legal_moves().into_iter().all(|reply| {
                    game.play(reply).unwrap();
                    let wins = game
                        .outcome()
                        .map_or_else(|| wins_within(game, moves - 1), |outcome| outcome.winner == Some(side));
                    game.undo() && wins
                })
        }
    };
    game.undo() && wins
}

#[test]
fn it_forces_short_wins_of_every_sort() {
    for (name, fen, moves) in [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3", 1),
        ("chess", "5r1k/6pp/7N/3Q4/8/8/8/K7", 2),
        // Only the other side's having to move makes this one work.
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7", 2),
        ("chess", "r5rk/5p1p/5R2/4B3/8/8/7P/7K", 3),
        ("chess", "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq", 3),
        ("kingofthehill", "k7/8/8/8/8/8/4K3/8", 2),
        ("breakthrough", "p6p/8/4P3/8/8/8/8/8", 2),
        ("antichess", "7r/8/8/8/8/8/8/R7", 1),
        ("lineup", "ccccc3/8/8/8/8/CCCC4/8/4C3", 1),
    ] {
        assert!(wins_within(&mut built_in(name, fen, ""), moves + u32::from(name == "antichess")), "{name} {fen}");
    }
}

#[test]
fn it_blocks_a_line_in_lineup() {
    assert_eq!(choice(&built_in("lineup", "4c3/rr1rr2r/8/8/8/CCCC4/8/4C3 b", ""), 5), "e8e3");
}

#[test]
fn from_level_6_it_wins_lineup_in_five_against_any_level() {
    for (level, against) in [(6, 1), (6, 8), (7, 5), (8, 6)] {
        let mut game = built_in("lineup", "", "");
        while game.outcome().is_none() {
            let level = if game.turn() == Side::White { level } else { against };
            game.play(game.read_move(&choice(&game, level)).unwrap()).unwrap();
        }
        assert!(result(&game).starts_with("1-0") && game.history().count() <= 9, "{level} {against}: {game:?}");
    }
}

#[test]
fn a_board_full_of_captures_hides_no_move() {
    for level in 1..=8 {
        let mut game = built_in("chess", "5qk1/2Q1Qppp/1Q6/Q3q1q1/q5q1/Q1q2Qq1/1Qq1QPPP/6K1 w", "");
        game.play(game.read_move(&choice(&game, level)).unwrap()).unwrap();
        assert_eq!(result(&game), "1-0 (checkmate)", "level {level}");
    }
}

#[test]
fn it_moves_among_sixteen_thousand_promotions() {
    let names: Vec<String> = ('A'..='Z').map(String::from).collect();
    let leaps: Vec<String> =
        (0..32).map(|n| format!("{{ dx = {}, dy = {}, directions = 'all' }}", 1 + n % 7, n / 7)).collect();
    let kinds = names
        .iter()
        .map(|name| format!("[[piece]]\nname = '{name}'\nsymbol = '{name}'\nmoves = [{}]\n", leaps.join(",")));
    let promotions: Vec<String> =
        names.iter().map(|name| format!("{{ piece = '{name}', on = 'a1-h8', to = {names:?} }}")).collect();
    let text = kinds.collect::<String>()
        + &format!(
            "[[game]]\nname = 'g'\npieces = {names:?}\ncapture = 'replace'\npromotion = [{}]\n",
            promotions.join(",")
        )
        + "start = 'abcdefgh/ijklmnop/qrstuvwx/8/8/QRSTUVWX/IJKLMNOP/ABCDEFGH'";
    let game = played(&catalog(&text), "g", "", "");
    assert!(game.legal_moves().len() > 16_000, "{}", game.legal_moves().len());
    for level in [1, 5] {
        let mv = Computer::new(Level::new(level).unwrap(), 1).choose(&game).unwrap();
        assert!(game.board().index_at(mv.to()).is_some(), "level {level} takes nothing");
    }
}

#[test]
fn it_knows_the_draws() {
    assert_ne!(
        result(&built_in("chess", "7k/8/6K1/8/8/8/8/6Q1", &choice(&built_in("chess", "7k/8/6K1/8/8/8/8/6Q1", ""), 5))),
        "1/2-1/2 (stalemate)"
    );
    let lost = built_in("chess", "7k/8/8/8/8/8/RR6/K5n1 b", "Nf3 Ra3 Ng1 Raa2 Nf3 Ra3 Ng1 Raa2");
    assert_eq!(result(&lost), "1/2-1/2 (threefold repetition)");
    assert_eq!(choice(&built_in("chess", "7k/8/8/8/8/5n2/RR6/K7 w", "Ra3 Ng1 Raa2 Nf3 Ra3 Ng1 Raa2"), 5), "g1f3");
    assert!(choice(&built_in("chess", "7k/8/8/8/8/8/P7/KR6 w - - 99 90", ""), 5).starts_with("a2"));
}

#[test]
fn it_moves_legally_in_random_games_and_repeats_with_its_seed() {
    let mut moved = 0;
    let mut runner = TestRunner::deterministic();
    for seed in 0..200 {
        let games = if seed % 2 == 0 { naive::game().boxed() } else { naive::combined_game().boxed() };
        let (rules, start) = games.new_tree(&mut runner).unwrap().current();
        let Ok(catalog) = Catalog::parse("", &rules.toml(&start)) else {
            continue;
        };
        let (mut game, level) = (Game::new(&catalog.rules("random").unwrap()), Level::new(1 + seed as u8 % 5).unwrap());
        let [mut computer, mut twin] = [(); 2].map(|()| Computer::new(level, seed));
        while game.outcome().is_none() && game.history().count() < 12 {
            let mv = computer.choose(&game).unwrap();
            assert_eq!(twin.choose(&game), Some(mv));
            game.play(mv).unwrap();
            moved += 1;
        }
    }
    assert!(moved > 300, "{moved}");
}

#[test]
fn it_beats_random_moves_in_every_built_in_game() {
    for name in Catalog::built_in().game_names() {
        let (mut game, mut random, mut computer) =
            (built_in(name, "", ""), seeded(1), Computer::new(Level::default(), 1));
        // The second side of the smallest game cannot count on more than a draw.
        let own = if game.board().shape().files() > 3 { Side::Black } else { Side::White };
        while game.outcome().is_none() {
            let mv = if game.turn() == own {
                computer.choose(&game)
            } else {
                game.legal_moves().choose(&mut random).copied()
            };
            game.play(mv.unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(own), "{name}: {}", result(&game));
    }
}

/// Whether the computer, as `own`, loses to any play.
fn can_be_beaten(game: &mut Game, own: Side, level: u8) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(!own);
    }
    let moves =
        if game.turn() == own { vec![game.read_move(&choice(game, level)).unwrap()] } else { game.legal_moves() };
    moves.into_iter().any(|mv| game.play(mv).is_ok() && can_be_beaten(game, own, level) & game.undo())
}

#[test]
fn from_level_5_it_never_loses_tictactoe() {
    for (own, level) in [(Side::White, 5), (Side::Black, 5), (Side::White, 8), (Side::Black, 6)] {
        assert!(!can_be_beaten(&mut built_in("tictactoe", "", ""), own, level), "{own} at level {level}");
    }
    assert!(can_be_beaten(&mut built_in("tictactoe", "", ""), Side::Black, 1));
}

#[test]
fn it_forces_short_wins_by_drops_blasts_checks_and_chains() {
    for (name, fen, expected) in [
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w", "N@f7"),
        ("atomic", "rnbqkbnr/pppppppp/8/4N3/8/8/PPPPPPPP/RNBQKB1R w", "e5"),
        ("3check", "4k3/8/8/8/8/8/q7/4K2R w - - 1+3 0 1", "h1h8"),
        ("racingkings", "8/6K1/8/8/k7/8/8/1q6 w", "g7"),
        ("four-in-a-row", "7/7/7/7/2pp3/2PP3 w", "P@"),
        ("checkers", "8/8/5p2/8/3p4/2P5/8/8 w", "c3e5"),
        ("reversi", "8/8/8/8/8/8/8/1pP2pP1 w", "P@"),
    ] {
        let mut game = built_in(name, fen, "");
        assert!(choice(&game, 5).starts_with(expected), "{name}: {}", choice(&game, 5));
        let mut computer = Computer::new(Level::default(), 1);
        while game.outcome().is_none() && game.history().count() < 12 {
            game.play(computer.choose(&game).unwrap()).unwrap();
        }
        assert!(result(&game).starts_with("1-0"), "{name}: {}", game.fen());
    }
}

#[test]
fn at_level_8_bishop_and_knight_mate_a_bare_king() {
    // The king starts in a corner that the bishop cannot attack, so it must be driven along the edge.
    let mut game = built_in("chess", "k7/8/2K5/8/4N3/8/5B2/8 w", "");
    while game.outcome().is_none() {
        let level = if game.turn() == Side::White { 8 } else { 6 };
        game.play(game.read_move(&choice(&game, level)).unwrap()).unwrap();
    }
    assert_eq!(result(&game), "1-0 (checkmate)", "{}", game.fen());
}

/// What a computer of this rating plays, with each of 40 seeds.
fn rated_choices(game: &Game, rating: u16) -> Vec<String> {
    let choose = |seed| Computer::rated(Rating::new(rating).unwrap(), seed).choose(game).unwrap();
    (0..40).map(|seed| game.coordinates(choose(seed)).unwrap()).collect()
}

#[test]
fn at_any_rating_it_takes_a_hanging_queen_and_varies_its_opening() {
    for rating in [400, 900, 1400, 2000] {
        let choices = rated_choices(&built_in("chess", "", "e4 e5 Nf3 Qg5"), rating);
        assert!(choices.iter().all(|choice| choice == "f3g5"), "{rating}: {choices:?}");
        let openings = rated_choices(&built_in("chess", "", ""), rating);
        assert!(openings.iter().collect::<HashSet<_>>().len() >= 3, "{rating}: {openings:?}");
    }
}

#[test]
fn a_low_rating_misses_a_quiet_win_that_a_high_one_finds() {
    let game = built_in("chess", "r5rk/5p1p/5R2/4B3/8/8/7P/7K", "");
    let found = |rating| rated_choices(&game, rating).iter().filter(|choice| *choice == "f6a6").count();
    assert!(found(600) < 20 && found(2200) == 40, "{} and {}", found(600), found(2200));
}
