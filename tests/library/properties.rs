//! Seeded random games, checked move by move against other generators and against themselves.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fairyboard::{Catalog, Ending, Game, Side, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestCaseResult};
use rand::seq::IndexedRandom;

use crate::{Random, built_in, legal, naive, rows, seeded};

/// Plays random moves, and shows `check` each position on the way.
fn wander(game: &mut Game, random: &mut Random, plies: usize, mut check: impl FnMut(&mut Game)) {
    for _ in 0..plies {
        check(game);
        let Some(&mv) = game.legal_moves().choose(random).filter(|_| game.outcome().is_none()) else { return };
        game.play(mv).unwrap();
    }
}

fn assert_reads_back(game: &mut Game) {
    let fen = game.fen();
    let reread = Game::from_fen(game.rules(), &fen).unwrap();
    assert_eq!((reread.fen(), legal(&reread)), (fen.clone(), legal(game)));
    // Undo takes back a whole turn, so one that is begun is tried on the copy, which begins here.
    let mut copy = reread;
    let game = if fen.contains(',') { &mut copy } else { game };
    let legal = game.legal_moves();
    for &mv in legal.iter().step_by(1 + legal.len() / 80) {
        assert_eq!(game.read_move(&game.coordinates(mv).unwrap()), Ok(mv), "{fen}");
        if game.play(mv).is_ok() {
            let algebraic = game.history().last().unwrap().to_owned();
            assert!(game.undo());
            assert_eq!(game.fen(), fen, "after undoing {algebraic}");
            assert_eq!(game.read_move(&algebraic), Ok(mv), "{algebraic} in {fen}");
        }
    }
}

/// What the comparisons came across, by name.
type Seen = RefCell<BTreeMap<String, usize>>;

/// Plays one random game by both generators.
fn compare(rules: &naive::Rules, start: naive::Position, choices: &[Index], seen: &Seen) -> TestCaseResult {
    let (text, note) = (rules.toml(&start), |what: &str| *seen.borrow_mut().entry(what.to_owned()).or_default() += 1);
    let catalog = match Catalog::parse("random.toml", &text) {
        Ok(catalog) => catalog,
        Err(error)
            if ["is in check", "already over", "faces the other"]
                .iter()
                .any(|cause| error.to_string().contains(cause)) =>
        {
            return Ok(());
        }
        Err(error) => panic!("{error}"),
    };
    let (mut game, mut past) = (Game::new(&catalog.rules("random").unwrap()), vec![start]);
    for (ply, choice) in choices.iter().enumerate() {
        let (position, fen) = (&past[ply], game.fen());
        let moves: Vec<_> = rules.moves(position).into_iter().collect();
        let expected: Vec<_> = moves.iter().map(|entry| entry.0.clone()).collect();
        prop_assert_eq!(legal(&game), expected, "{}\n{}", fen, text);
        prop_assert_eq!(game.turn() == Side::White, position.white_moves);
        prop_assert_eq!(squares_and_hands(&fen), squares_and_hands(&rules.placement(position)), "{}", text);
        note("position");
        ["O-O", "O-O-O"].into_iter().filter(|text| game.read_move(text).is_ok()).for_each(|_| note("castling"));
        ["~", "+p", ",", ",*", " 1,", ",x", "pass"].into_iter().filter(|sign| fen.contains(sign)).for_each(note);
        if ply % 10 == 3 && moves.len() < 80 {
            assert_reads_back(&mut game);
            if let Some(count) = rules.perft(position, 2, 2500).filter(|_| !rules.merges_chains()) {
                prop_assert_eq!(game.perft(2), count, "{}\n{}", fen, text);
            }
        }
        // The naive generator knows no dead positions.
        let outcome = game.outcome().filter(|outcome| outcome.ending != Ending::DeadPosition);
        prop_assert_eq!(
            outcome.map(|outcome| outcome.winner.map(|side| side == Side::White)),
            rules.result(&past),
            "{:?} {}\n{}",
            outcome,
            fen,
            text
        );
        if let Some(outcome) = game.outcome() {
            note(format!("{:?}", outcome.ending).split('(').next().unwrap());
            break;
        }
        let (mv, after) = choice.get(&moves);
        ["@", "0000"].into_iter().filter(|sign| mv.contains(sign)).for_each(note);
        game.play(game.read_move(mv).unwrap()).unwrap();
        past.push(after.clone());
    }
    Ok(())
}

/// The first field of a FEN, with dots for its numbers and its hands sorted.
fn squares_and_hands(fen: &str) -> (String, Vec<char>) {
    let field = fen.split(' ').next().unwrap().replace("(P)", "~");
    let (squares, hands) = field.trim_end_matches(']').split_once('[').unwrap_or((&field, ""));
    let mut hands: Vec<char> = hands.chars().collect();
    hands.sort_unstable();
    ((1..=16).rev().fold(squares.to_owned(), |text, count| text.replace(&count.to_string(), &".".repeat(count))), hands)
}

fn compare_many(cases: u32, games: impl Strategy<Value = (naive::Rules, naive::Position)>, least: &[(&str, usize)]) {
    let seen = Seen::default();
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    proptest!(config, |((rules, start) in games, choices in vec(any::<Index>(), 0..=40))| compare(&rules, start, &choices, &seen)?);
    let seen = seen.into_inner();
    assert!(least.iter().all(|&(what, count)| seen.get(what) > Some(&count)), "too little was met: {seen:?}");
}

#[test]
fn random_games_agree_with_the_naive_generator() {
    compare_many(2500, naive::game(), &[("position", 20_000), ("castling", 500)]);
}

#[test]
fn random_combinations_of_keys_agree_with_the_naive_generator() {
    let rare = ["Checks", "RoyalLost", "LosingGoal", "Reply", "Count", "Repetition", "Checkmate", "Passes"]
        .map(|ending| (ending, 2));
    let usual = ["castling", "~", "+p", ",", ",*", " 1,", ",x", "pass", "@", "0000"].map(|sign| (sign, 50));
    compare_many(3000, naive::combined_game(), &[&[("position", 15_000)], &rare[..], &usual].concat());
}

#[test]
fn chess_agrees_with_cozy_chess() {
    for (seed, row) in (0..20).flat_map(|_| rows(include_str!("../data/chess-perft.tsv"))).enumerate() {
        wander(&mut built_in("chess", row[1], ""), &mut seeded(seed as u64), 120, |game| {
            let board: cozy_chess::Board = game.fen().parse().unwrap();
            let mut theirs = Vec::new();
            board.generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|mv| cozy_chess::util::display_uci_move(&board, mv).to_string()));
                false
            });
            theirs.sort();
            assert_eq!(legal(game), theirs, "{}", game.fen());
            assert_eq!(game.is_check(), !board.checkers().is_empty());
        });
    }
}

#[test]
fn undo_fen_and_move_text_are_exact_in_every_built_in_game() {
    for (seed, name) in Catalog::built_in().game_names().repeat(3).into_iter().enumerate() {
        let mut game = built_in(name, "", "");
        wander(&mut game, &mut seeded(seed as u64), 120, assert_reads_back);
        let end = game.fen();
        while game.undo() {}
        assert_eq!(game.fen(), built_in(name, "", "").fen());
        assert_eq!(game.history().count(), 0);
        for _ in 0..120 {
            if game.fen() != end {
                assert!(game.redo());
            }
        }
        assert_eq!(game.fen(), end);
    }
}

#[test]
fn the_legal_moves_of_five_key_games_are_exactly_what_can_move_allows() {
    for (seed, name) in (0..20).flat_map(|seed| [(seed, "quintet"), (seed, "lineup")]) {
        wander(&mut built_in(name, "", ""), &mut seeded(seed), 60, |game| {
            let squares = || (0..64).filter_map(|index| Square::new(index % 8, index / 8));
            let (board, mover) = (game.board(), game.turn().to_string().to_lowercase());
            let own = squares()
                .filter_map(|from| Some((from, board.index_at(from)?)))
                .filter(|&(_, index)| board.piece(index).unwrap().owner() == mover);
            let mut allowed: Vec<String> = own
                .flat_map(|(from, index)| {
                    squares()
                        .filter(move |to| board.can_move(index, to.x(), to.y()))
                        .map(move |to| format!("{from}{to}"))
                })
                .collect();
            allowed.sort();
            assert!(game.outcome().is_some() || allowed == legal(game), "{}", game.fen());
        });
    }
}
