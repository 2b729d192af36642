//! Tests of the transposition table, of static exchange evaluation, of the search stack and of the root.

use super::table::Bound;
use super::*;
use crate::catalog::Catalog;
use crate::computer::{Computer, Level};

fn entry(best: u32, score: i32, depth: i32, bound: Bound) -> TtEntry {
    TtEntry { best, score, static_eval: -7, depth, bound, tt_pv: depth % 2 == 1 }
}

#[test]
fn the_table_returns_what_was_stored_under_that_key_until_it_is_cleared() {
    let mut table = TranspositionTable::with_entries(64);
    assert_eq!(table.probe(0, 0), None);
    for stored in [entry(u32::MAX, -250, 99, Bound::Upper), entry(9, 0, 0, Bound::Lower), entry(0, 31, 4, Bound::Exact)]
    {
        table.store(1, 3, stored);
        assert_eq!((table.probe(1, 8), table.probe(2, 8)), (Some(stored), None));
        table.clear();
        assert_eq!(table.probe(1, 8), None);
    }
}

#[test]
fn a_stored_mate_keeps_its_distance_from_the_position() {
    let table = TranspositionTable::with_entries(64);
    for sign in [1, -1] {
        table.store(1, 3, entry(1, sign * (WIN - 5), 2, Bound::Exact));
        assert_eq!(table.probe(1, 7).unwrap().score, sign * (WIN - 9));
    }
}

#[test]
fn a_much_shallower_bound_replaces_only_an_entry_of_an_earlier_search_and_keeps_its_move() {
    let (mut table, deep) = (TranspositionTable::with_entries(64), entry(5, 10, 9, Bound::Lower));
    table.store(1, 0, deep);
    table.store(1, 0, entry(0, 20, 2, Bound::Upper));
    assert_eq!(table.probe(1, 0), Some(deep));
    table.new_search();
    table.store(1, 0, entry(0, 20, 2, Bound::Upper));
    assert_eq!(table.probe(1, 0), Some(entry(5, 20, 2, Bound::Upper)));
}

#[test]
fn a_full_bucket_drops_its_shallowest_entry_and_counts_old_ones_as_shallower() {
    let mut table = TranspositionTable::with_entries(1);
    for (key, depth) in [(1, 8), (2, 3), (3, 9), (4, 7), (5, 6), (6, 5), (7, 5)] {
        if key == 6 {
            table.new_search();
        }
        table.store(key, 0, entry(1, 0, depth, Bound::Exact));
    }
    assert_eq!(Vec::from_iter((1..=7).filter(|&key| table.probe(key, 0).is_some())), [1, 3, 6, 7]);
}

fn with_search(name: &str, fen: &str, test: impl FnOnce(&Game, Search<'_>)) {
    let game = Game::from_fen(&Catalog::built_in().rules(name).unwrap(), fen).unwrap();
    let (evaluator, table) = (Evaluator::new(game.rules()), TranspositionTable::with_entries(1));
    let history = &mut History::new(game.rules(), 1);
    test(&game, Search::new(&game, &evaluator, &table, history, Limits::default(), Strength::FULL, 0));
}

#[test]
fn static_exchange_evaluation_nets_the_pieces_won_and_lost() {
    for (name, fen, mv, won, lost) in [
        ("chess", "4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", "pawn", ""),
        ("chess", "4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1d5", "pawn", "rook"),
        ("chess", "4k3/8/4p3/8/8/8/8/3RK3 w", "d1d5", "", "rook"),
        // The second rook attacks through the first, so a rook's recapture gains nothing and a king's is illegal.
        ("chess", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", "pawn", ""),
        ("chess", "8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", "pawn", ""),
        // The pawn recaptures before the queen, and White then declines to go on.
        ("chess", "3qk3/8/4p3/3p4/8/2N5/8/3RK3 w", "c3d5", "pawn", "knight"),
        // A cannon defends only over a screen.
        ("xiangqi", "c3k4/9/p8/9/n8/9/9/9/9/R2K5 w", "a1a6", "xiangqi-horse", "chariot"),
        ("xiangqi", "c3k4/9/9/9/n8/9/9/9/9/R2K5 w", "a1a6", "xiangqi-horse", ""),
    ] {
        with_search(name, fen, |game, search| {
            let slot = |name| game.rules().slots().find(|&slot| game.rules().kind(slot).name() == name);
            let value =
                |name: &'static str| if name.is_empty() { 0 } else { search.evaluator.value(slot(name).unwrap()) };
            let (mv, net) = (game.read_move(mv).unwrap(), value(won) - value(lost));
            assert!(search.see_ge(mv, net) && !search.see_ge(mv, net + 1), "{fen}");
        });
    }
}

#[test]
fn improving_compares_with_the_same_side_however_many_plies_a_turn_takes() {
    for (name, plies_a_turn) in [("chess", 1), ("duck", 2)] {
        with_search(name, "4k3/pppp4/8/8/8/8/PPPP4/4K3 w", |_, mut search| {
            for ply in 0..4 * plies_a_turn {
                search.frames[ply].static_eval = (!search.position.is_mid_turn()).then_some(search.turns() as i32);
                search.make(search.position.legal_moves()[0], ply);
            }
            assert_eq!([1, 3, 4].map(|turn| search.earlier_eval(turn * plies_a_turn)), [None, Some(1), Some(2)]);
            search.frames[2 * plies_a_turn].static_eval = None;
            assert_eq!(search.earlier_eval(4 * plies_a_turn), Some(0), "{name}");
        });
    }
}

#[test]
fn where_captures_abound_the_first_depth_leaves_work_for_the_second() {
    for seed in 0..6 {
        let mut game = Game::new(&Catalog::built_in().rules("grasshopper").unwrap());
        while game.outcome().is_none() && game.played().len() < 16 {
            let mut nodes = Vec::new();
            let mv = Computer::new(Level::default(), seed)
                .think(&game, Limits::default(), |progress| nodes.push(progress.nodes));
            assert!(nodes[0] < 5_000, "{}: {nodes:?}", game.fen());
            game.play(mv.unwrap()).unwrap();
        }
    }
}
