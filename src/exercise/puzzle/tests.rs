use itertools::Itertools;

use super::*;
use crate::catalog::Catalog;
use crate::computer::{Computer, Limits};
use crate::exercise::{Judgement, Verdict, after, chances};
use crate::solver::Halt;

fn rules(name: &str) -> Arc<Rules> {
    Catalog::built_in().rules(name).unwrap()
}

fn judged(puzzle: &Puzzle, moves: &str) -> Judgement {
    let exercise = puzzle.exercise(&rules("chess")).unwrap();
    let mut game = exercise.start.clone();
    play_all(&mut game, &moves.split(' ').map(str::to_owned).collect_vec()).unwrap();
    exercise.judge(&game, &Halt::default())
}

/// Whether the side to move wins within `moves`, by trying everything.
fn wins_within(game: &Game, moves: usize) -> bool {
    moves > 0 && game.legal_moves().into_iter().any(|mv| is_lost(&after(game, &[mv]), moves - 1))
}

fn is_lost(game: &Game, moves: usize) -> bool {
    let wins = |next: Game| next.outcome().is_none() && wins_within(&next, moves);
    match game.outcome() {
        Some(_) => has_won(game, !game.turn()),
        None => moves > 0 && game.legal_moves().into_iter().all(|mv| wins(after(game, &[mv]))),
    }
}

#[test]
fn every_move_of_a_found_puzzle_is_far_the_best() {
    let rules = rules("losalamos");
    for puzzle in Finder::new(&rules, 1, Arc::default()).take(6).filter(|puzzle| puzzle.motive != Motive::Win) {
        let exercise = puzzle.exercise(&rules).unwrap();
        for (ply, &answer) in exercise.solution.iter().enumerate().step_by(2) {
            let game = after(&exercise.start, &exercise.solution[..ply]);
            let score = |root_moves: Vec<_>| {
                let limits = Some(Limits { root_moves, ..Limits::default() }).filter(|it| !it.root_moves.is_empty());
                limits.map_or(-1.0, |limits| {
                    chances(Computer::with_nodes(150_000).best_line(&game, limits).unwrap().score)
                })
            };
            let others = game.legal_moves().into_iter().filter(|&mv| mv != answer).collect();
            assert!(score(vec![answer]) - score(others) > 0.3, "{puzzle:?}");
        }
    }
}

#[test]
fn a_forced_win_has_one_first_move_and_a_seed_repeats_it() {
    let rules = rules("four-in-a-row");
    let [found, again] = [(); 2].map(|()| Finder::new(&rules, 1, Arc::default()).take(8).collect_vec());
    assert_eq!(found, again);
    let wins = found.iter().filter(|puzzle| puzzle.motive == Motive::Win && puzzle.length() <= 3).collect_vec();
    assert!(!wins.is_empty(), "{found:?}");
    for puzzle in wins {
        let Exercise { start, solution, .. } = puzzle.exercise(&rules).unwrap();
        let winning = start.legal_moves().into_iter().filter(|&mv| is_lost(&after(&start, &[mv]), puzzle.length() - 1));
        assert_eq!(winning.collect_vec(), solution[..1], "{puzzle:?}");
        assert!(!wins_within(&start, puzzle.length() - 1), "{puzzle:?}");
    }
}

#[test]
fn an_own_game_gives_its_missed_chance_but_not_its_recapture() {
    let (rules, moves) = (rules("chess"), "e4 d5 exd5 Qxd5 Nc3 Qc6 Bb5 Bd7 a3 Qxg2");
    let mut game = Game::new(&rules);
    play_all(&mut game, &moves.split(' ').map(str::to_owned).collect_vec()).unwrap();
    let mut finder = Finder::new(&rules, 1, Arc::default());
    finder.add_own_games([game].into_iter());
    let own = finder.take_while(|puzzle| puzzle.own).map(|puzzle| puzzle.moves[0].clone()).collect_vec();
    assert!(own.contains(&"b5c6".to_owned()) && !own.contains(&"d8d5".to_owned()), "{own:?}");
}

#[test]
fn a_position_that_another_move_wins_by_a_detour_is_no_puzzle() {
    // Kf7 wins, but so does Kf5, since the king can come back.
    let rules = rules("chess");
    let mut game = Game::from_fen(&rules, "8/3k4/1p1p1K2/1P1P4/8/8/8/8 w").unwrap();
    play_all(&mut game, &["Kf5".to_owned()]).unwrap();
    let miner = miner::Miner { evaluator: &Default::default(), halt: Halt::default(), known: &[].into(), gap: 0.6 };
    assert_eq!(miner.puzzles_in(&game), []);
}

#[test]
fn any_equally_quick_win_is_right_and_a_slower_one_is_not() {
    let ladder = "8/7k/R7/1R6/8/8/8/K7 b";
    let puzzle = Puzzle::after_a_move(&rules("chess"), ladder, "h7h8 b5b7 h8g8 a6a8", 900).unwrap();
    assert_eq!(puzzle.motive, Motive::Win);
    assert_eq!((judged(&puzzle, "Ra7").verdict, judged(&puzzle, "Ra7").reply.len()), (Verdict::GoOn, 1));
    assert_eq!(judged(&puzzle, "Ra7 Kg8 Rb8").verdict, Verdict::Solved);
    let slow = judged(&puzzle, "Kb1");
    assert!(slow.verdict == Verdict::Wrong && slow.remark.ends_with("does not win in 2 moves."), "{slow:?}");
}

#[test]
fn a_wrong_move_gets_its_refutation() {
    let puzzle = Puzzle::after_a_move(&rules("chess"), "2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b", "c8c2 d1d8", 600).unwrap();
    let Judgement { verdict, reply, remark } = judged(&puzzle, "Rd3");
    assert_eq!((verdict, reply.len()), (Verdict::Wrong, 1));
    assert_eq!(remark, "Not Rd3. After Rc1+, Black wins in 2 moves.");
}

#[test]
fn a_game_in_which_no_move_matters_has_none() {
    let text = "[[game]]\nname = 'idle'\npieces = ['ferz']\nboard = '4x4'\nstart = 'f3/4/4/F3'\ncapture = 'replace'\n\
        win = { fewer_than = 1 }\nquiet_limit = 10";
    let rules = Catalog::parse("", text).unwrap().rules("idle").unwrap();
    assert_eq!(Finder::new(&rules, 1, Arc::default()).next(), None);
}
