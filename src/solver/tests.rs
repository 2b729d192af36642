//! Each method against plain minimax, which plays through [`Game`] and so knows repetition by its history.

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::catalog::Catalog;

/// How far minimax looks, in moves by each side.
const HORIZON: u16 = 4;

/// A few pieces that move only inside a corner of the board.
fn small_game(random: &mut Random, more_keys: &str) -> Option<Game> {
    let corner = *["a1-c3", "a1-c3", "a1-b3", "a1-c2"].choose(random)?;
    let mut text = String::new();
    for name in ["a", "b", "k"] {
        let step = |_| {
            let (dx, dy, directions) =
                *[(0, 1, "single"), (1, 1, "mirror"), (0, 1, "line"), (1, 0, "line"), (1, 1, "line"), (1, 0, "all")]
                    .choose(random)
                    .unwrap();
            let only = *["", "", "", ", only = 'move'", ", only = 'capture'"].choose(random).unwrap();
            format!(
                "{{ dx = {dx}, dy = {dy}, directions = '{directions}', from = {{ white = '{corner}', black = '{corner}' }}{only} }}"
            )
        };
        let moves: Vec<String> = (0..2).map(step).collect();
        text += &format!("[[piece]]\nname = '{name}'\nsymbol = '{name}'\nmoves = [{}]\n", moves.join(", "));
    }
    let mut cells: Vec<char> = ["KkAa.....", "KkAbB....", "KkA......", "KkAaBb..."].choose(random)?.chars().collect();
    cells.shuffle(random);
    let ranks: Vec<String> = cells.chunks(3).map(|row| String::from_iter(row) + "5").collect();
    text += &format!("[[game]]\nname = 'g'\npieces = ['a', 'b', 'k']\nstart = '8/8/8/8/8/{}'\n", ranks.join("/"));
    let keys: [&[&str]; 6] = [
        &["capture = 'replace'", "capture = 'replace'\nroyal = 'k'", "capture = 'surround'", ""],
        &["", "", "must_capture = true"],
        &["no_moves = 'draw'", "no_moves = 'loss'", "no_moves = 'win'"],
        &["quiet_limit = 0", "", "quiet_limit = 2", "quiet_limit = 3"],
        &["", "promotion = { piece = 'a', on = { white = 'a3-c3', black = 'a1-c1' }, to = ['b'] }"],
        &[
            "",
            "win = { line = 2, on = { white = 'b1-d4', black = 'a1-c2' } }",
            "win = { line = 3 }",
            "win = { reach = { white = 'c1-d4', black = 'a1-c1' }, count = 2 }",
            "win = [{ reach = { white = 'a4-d4', black = 'd1-d3' }, piece = 'b' }, { fewer_than = 2 }]",
            "win = { fewer_than = 1, piece = 'a', side = 'black' }",
        ],
    ];
    text.extend(keys.map(|choices| format!("{}\n", choices.choose(random).unwrap())));
    if !more_keys.is_empty() {
        text = text
            .replace("8/8/8/8/8/", "")
            .replace("5/", "/")
            .replace("5'", "'")
            .replace("d4", "c3")
            .replace("a4", "a3")
            .replace("d1-d3", "c1-c3");

        let is_replaced = |line: &&str| more_keys.lines().any(|own| own.split(' ').next() == line.split(' ').next());
        text = text
            .lines()
            .filter(|line| !is_replaced(line))
            .chain(["board = '3x3'", more_keys])
            .collect::<Vec<_>>()
            .join("\n");
    }
    let mut game = Game::new(&Catalog::parse("", &text).ok()?.rules("g").ok()?);
    // Going back where it can, so that the past holds repetitions.
    for _ in 0..random.random_range(0..8) {
        let (legal, last) =
            (game.legal_moves(), game.played().iter().nth_back(1).and_then(|played| played.moves().next()));
        let back = legal.iter().find(|mv| last.is_some_and(|last| (mv.from, mv.to) == (last.to, last.from)));
        game.play(*back.or(legal.choose(random))?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

fn minimax_wins(game: &mut Game, side: Side, plies: u16) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(side);
    }
    let (is_attacking, mut moves) = (game.turn() == side, game.legal_moves().into_iter());
    let mut wins = |mv| {
        // Undo would take back the earlier parts of a turn too.
        let before = game.position().is_mid_turn().then(|| game.clone());
        game.play(mv).unwrap();
        let wins = minimax_wins(game, side, plies - u16::from(!game.position().is_mid_turn()));
        match before {
            Some(before) => *game = before,
            None => assert!(game.undo()),
        }
        wins
    };
    plies > 0 && if is_attacking { moves.any(&mut wins) } else { moves.all(&mut wins) }
}

fn minimax(game: &Game) -> Option<(Side, u16)> {
    let mut questions = (1..=HORIZON).flat_map(|moves| Side::BOTH.map(|side| (side, moves)));
    questions.find(|&(side, moves)| minimax_wins(&mut game.clone(), side, 2 * moves))
}

fn solver(game: &Game, most_moves: Option<u16>) -> Solver {
    Solver::new(game, Task { most_moves, only: None, mebibytes: 4, halt: Halt::default() })
}

fn finished(mut solver: Solver) -> Solver {
    while solver.advance() {}
    solver
}

fn win_of(solver: &Solver) -> Option<(Side, u16)> {
    if let Proof::Win { side, moves, .. } = solver.proof() { Some((side, moves)) } else { None }
}

#[track_caller]
fn assert_line_wins(solver: &mut Solver, game: &Game) {
    let (Proof::Win { side, moves, is_shortest }, mut game) = (solver.proof(), game.clone()) else { return };
    let (line, start) = (solver.winning_line(), game.played().len());
    assert!(line.iter().all(|&mv| game.play(mv).is_ok()));
    assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(side), "{game:?}");
    let length = (game.played().len() - start).div_ceil(2) as u16;
    assert!(length == moves || (length < moves && !is_shortest), "{length} for {moves}: {game:?}");
}

/// Tries them on so many seeds, and counts the longer wins, the draws, and the results that the past has changed.
fn compare_methods(seeds: u64, more_keys: &str) -> [usize; 3] {
    let (mut wins, mut draws, mut changed_by_the_past) = (0, 0, 0);
    for (seed, game) in
        (0..seeds).filter_map(|seed| Some((seed, small_game(&mut Random::seed_from_u64(seed), more_keys)?)))
    {
        let expected = minimax(&game);

        let mut whole = solver(&game, None);
        while whole.graph.is_some() && !whole.graph_has_solved {
            whole.extend_graph(u64::MAX);
        }
        if !whole.graph_has_solved {
            continue;
        }
        assert_eq!(win_of(&whole).filter(|win| win.1 <= HORIZON), expected, "seed {seed}: {more_keys}");
        assert_line_wins(&mut whole, &game);

        let mut by_depth = finished(Solver { graph: None, ..solver(&game, Some(HORIZON)) });
        assert_eq!(win_of(&by_depth), expected, "seed {seed}: {more_keys}");
        assert!(by_depth.proof() != Proof::Draw || whole.proof() == Proof::Draw, "seed {seed}: {more_keys}");
        assert_line_wins(&mut by_depth, &game);

        let mut by_numbers = solver(&game, None);
        Side::BOTH.into_iter().for_each(|side| by_numbers.follow_proof_numbers(side, 20_000));
        let is_borne_out = |(side, most)| win_of(&whole).is_some_and(|win| win.0 == side && win.1 <= most);
        assert!(win_of(&by_numbers).is_none_or(is_borne_out), "seed {seed}: {more_keys}");
        assert_line_wins(&mut by_numbers, &game);

        let mut to_the_end = solver(&game, None);
        Side::BOTH.into_iter().for_each(|side| to_the_end.search_to_the_end(side, 20_000));
        assert!(win_of(&to_the_end).is_none_or(is_borne_out), "seed {seed}: {more_keys}");
        assert!(to_the_end.proof() != Proof::Draw || whole.proof() == Proof::Draw, "seed {seed}: {more_keys}");

        assert_eq!(finished(solver(&game, None)).proof(), whole.proof(), "seed {seed}: {more_keys}");
        wins += usize::from(expected.is_some_and(|win| win.1 > 1));
        draws += usize::from(whole.proof() == Proof::Draw);
        let without_past = Game::at(game.position().clone());
        changed_by_the_past += usize::from(finished(solver(&without_past, None)).proof() != whole.proof());
    }
    [wins, draws, changed_by_the_past]
}

#[test]
fn every_method_agrees_with_minimax_under_the_keys_that_combine() {
    for keys in [
        "wall = { on = 'reach' }",
        "wall = { on = 'origin', moves = true }",
        "captured = 'hand'\ndrops = { on = 'b2' }",
        "capture = 'touch'\ncaptured = 'flipped'\nno_moves = 'pass'",
        "drops = { piece = 'b', endless = true, needs = 'support' }\nwin = { line = 3 }",
        "lose = { line = 3 }",
        "win = { line = 3, reply = true }",
        "win = { fewer_than = 2 }",
        "capture = { by = 'replace', blast = true, spares = 'k' }",
        "win = { checks = 2 }\ncapture = 'replace'\nroyal = 'k'\nrepetition = { count = 2 }",
    ] {
        let [wins, ..] = compare_methods(150, keys);
        assert!(wins > 0, "{keys}");
    }
}

#[test]
fn every_method_agrees_with_minimax_on_small_random_games() {
    let [wins, draws, changed_by_the_past] = compare_methods(3000, "");
    assert!(wins > 100 && draws > 100 && changed_by_the_past > 0, "{wins} {draws} {changed_by_the_past}");
}
