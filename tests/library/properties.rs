//! Seeded random games, checked move by move against other generators and against themselves.

use std::cell::Cell;

use fairyboard::{Catalog, Game, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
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
    for mv in game.legal_moves() {
        assert_eq!(game.read_move(&game.coordinates(mv).unwrap()), Ok(mv), "{fen}");
        if game.play(mv).is_ok() {
            let algebraic = game.history().last().unwrap().to_owned();
            assert!(game.undo());
            assert_eq!(game.fen(), fen, "after undoing {algebraic}");
            assert_eq!(game.read_move(&algebraic), Ok(mv), "{algebraic} in {fen}");
        }
    }
}

#[test]
fn random_games_agree_with_the_naive_generator() {
    let (compared, castlings) = (Cell::new(0), Cell::new(0));
    let config = Config { cases: 2500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    proptest!(config, |((rules, mut position) in naive::game(), choices in vec(any::<Index>(), 0..=40))| {
        let text = rules.toml(&position);
        let catalog = match Catalog::parse("random.toml", &text) {
            Ok(catalog) => catalog,
            Err(error) if ["is in check", "already over"].iter().any(|cause| error.to_string().contains(cause)) => return Ok(()),
            Err(error) => panic!("{error}"),
        };
        let mut game = Game::new(&catalog.rules("random").unwrap());
        for (ply, choice) in choices.into_iter().enumerate() {
            let moves: Vec<_> = rules.moves(&position).into_iter().collect();
            let expected: Vec<_> = moves.iter().map(|entry| entry.0.clone()).collect();
            prop_assert_eq!(legal(&game), expected, "{}\n{}", game.fen(), text);
            compared.set(compared.get() + 1);
            castlings.set(castlings.get() + ["O-O", "O-O-O"].iter().filter(|text| game.read_move(text).is_ok()).count());
            if ply % 10 == 3 && moves.len() < 80 {
                assert_reads_back(&mut game);
                let replies = moves.iter().map(|entry| rules.moves(&entry.1).len() as u64);
                prop_assert_eq!(game.perft(2), replies.sum::<u64>(), "{}\n{}", game.fen(), text);
            }
            if game.outcome().is_some() {
                break;
            }
            let (mv, after) = choice.get(&moves);
            game.play(game.read_move(mv).unwrap()).unwrap();
            position = after.clone();
        }
    });
    assert!(
        compared.get() > 20_000 && castlings.get() > 500,
        "only {compared:?} positions and {castlings:?} castlings"
    );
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
