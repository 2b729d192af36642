//! Tests each method against plain minimax, which plays through [`Game`] and so knows repetition by its history.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::catalog::Catalog;
use crate::game::Ending;

/// How far minimax looks, in moves by each side.
const HORIZON: u16 = 4;

type Generator = fn(&mut Random) -> Option<Game>;

/// Defines the kinds `a`, `b` and `k`, each with the key that `moves` returns.
fn three_kinds(mut moves: impl FnMut() -> String) -> String {
    ["a", "b", "k"].map(|name| format!("[[piece]]\nname = '{name}'\nsymbol = '{name}'\n{}\n", moves())).concat()
}

/// A few pieces that move only inside a corner of the board.
fn small_game(random: &mut Random) -> Option<Game> {
    const STEPS: [(u8, u8, &str); 6] =
        [(0, 1, "single"), (1, 1, "mirror"), (0, 1, "line"), (1, 0, "line"), (1, 1, "line"), (1, 0, "all")];
    let corner = *["a1-c3", "a1-c3", "a1-b3", "a1-c2"].choose(random)?;
    let step = |random: &mut Random| {
        let (dx, dy, directions) = STEPS.choose(random).unwrap();
        let only = ["", "", "", ", only = 'move'", ", only = 'capture'"].choose(random).unwrap();
        let from = format!("{{ white = '{corner}', black = '{corner}' }}");
        format!("{{ dx = {dx}, dy = {dy}, directions = '{directions}', from = {from}{only} }}")
    };
    let mut text = three_kinds(|| format!("moves = [{}, {}]", step(random), step(random)));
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
    after_random_moves(&text, random)
}

/// One choice from each list makes a game, unless the loader refuses the mix.
#[rustfmt::skip]
const ALL_KEYS: [&[&str]; 15] = [
    &[
        "", "capture = 'replace'", "capture = 'touch'", "capture = 'surround'", "capture = 'jump'",
        "capture = { by = 'jump', chain = true }", "capture = { by = 'jump', chain = true }",
        "capture = { by = 'surround', directions = 'all', longest = 1 }", "capture = { by = 'replace', blast = true }",
        "capture = { by = 'replace', blast = true, spares = 'a' }\nroyal = 'k'",
        "capture = 'replace'\nroyal = 'k'", "capture = 'replace'\nroyal = 'k'", "capture = 'replace'\nroyal = 'k'\nfacing = false",
        "capture = 'replace'\nroyal = 'k'\nspare_royals = true", "capture = 'replace'\nroyal = 'k'\nchecks = false",
        "capture = 'replace'\nen_passant = 'a'", "capture = 'replace'\nroyal = 'k'\ncastling = { with = 'b', to = ['a', 'c'] }",
        "capture = 'replace'\ncastling = { with = ['a', 'b'], king = 'k', to = ['a', 'c'] }",
        "capture = { by = 'jump', chain = true, flying = true, remove_last = true, promotion = 'waits' }",
        "capture = { by = 'jump', chain = 'optional', turning = 'never' }", "capture = { by = 'none', chain = 'optional' }",
        "capture = { by = 'surround', hostile = 'a1 c1 b2' }", "capture = 'replace'\nroyal = 'k'\nfacing = 'never'",
        "capture = 'replace'\nroyal = ['k', 'b']\nspare_royals = 'all safe'", "capture = 'replace'\nroyal = 'k'\ncheckmate = 'win'",
        "capture = 'replace'\nroyal = ['k', 'b']\nspare_royals = 'one safe'",
    ],
    &[
        "", "", "", "", "captured = 'flipped'", "captured = 'hand'\ndrops = true", "captured = 'hand'",
        "captured = 'hand'\ndrops = { on = 'a2-c2', no_mate = true, one_per_file = true }",
        "captured = 'hand'\ndrops = { first = true }", "drops = { piece = 'b', endless = true, needs = 'support' }",
        "captured = 'flipped'\ndrops = { piece = 'a', endless = true, needs = 'capture' }",
        "drops = { piece = 'a', endless = true, needs = 'friend', on = 'a2-c2' }",
        "captured = 'reborn'", "captured = 'hand'\ndrops = { needs = 'gate' }",
    ],
    &["", "", "", "", "", "", "must_capture = true", "must_capture = 'most'"],
    &[
        "", "", "", "", "", "", "", "", "", "", "", "", "forbid = { piece = 'a', to = 'b2' }", "forbid = { takes = 'b' }",
        "forbid = { piece = 'k', guarded_by = 'a' }", "effects = { after = 'capture', mover = 'stays' }",
        "effects = { after = 'capture', mover = 'changes side' }", "effects = { piece = 'a', after = 'move', becomes = 'b' }",
        "moves_per_turn = [1, 2]", "moves_per_turn = 2",
    ],
    &["", "", "", "", "", "", "", "", "", "tiebreak = 'black wins'", "tiebreak = 'pieces'"],
    &["", "", "", "", "", "", "wall = { on = 'reach' }", "wall = { on = 'origin', moves = true }", "wall = { on = 'anywhere', moves = true }"],
    &["", "", "", "", "", "", "", "", "", "pass = true", "pass = 'two end the game'", "pass = 'when stuck'"],
    &["", "", "no_moves = 'draw'", "no_moves = 'draw'", "no_moves = 'loss'", "no_moves = 'win'", "no_moves = 'pass'"],
    &["", "", "quiet_limit = 0", "quiet_limit = 1", "quiet_limit = 2", "quiet_limit = 3", "quiet_limit = { moves = 2, piece = 'a' }"],
    &[
        "", "", "", "promotion = { piece = 'a', on = 'last rank', to = 'b' }",
        "promotion = { piece = 'a', on = 'last rank', to = ['a', 'k'] }",
        "promotion = [{ piece = 'b', on = 'rank 2', from = 'rank 2', to = 'a' }, { piece = 'a', on = 'file a', to = 'b' }]",
    ],
    &[
        "", "", "", "win = { line = 3 }", "win = { line = 2, on = 'last 2 ranks' }", "win = { line = 2, piece = 'a', reply = true }",
        "win = { reach = 'last rank', count = 2 }", "win = { reach = 'c3', piece = 'b' }", "win = { reach = 'b3', reply = 'black' }",
        "win = { fewer_than = 2 }", "win = { fewer_than = 1, piece = 'a', side = 'black' }",
        "win = [{ fewer_than = 1, piece = 'k' }, { reach = 'a3', piece = 'k' }]", "win = { checks = 2 }", "win = { checks = 1, reply = true }",
        "win = { line = 2, exact = true, directions = 'diagonal' }", "win = { reach = 'last rank', safe = true }",
        "win = { reach = 'b2', safe = 'for a turn' }", "win = { reach = 'a3-b3', count = 2, blocked = true }",
    ],
    &["", "", "", "", "", "", "", "lose = { line = 3 }", "lose = { reach = 'b2' }", "lose = { fewer_than = 2 }", "lose = { checks = 2 }"],
    &[
        "", "", "repetition = false", "repetition = { count = 2 }", "repetition = { count = 2 }",
        "repetition = { result = 'loss' }", "repetition = { result = 'win' }",
        "repetition = { count = 2, result = 'loss' }", "repetition = { count = 2, result = 'win' }",
        "repetition = { count = 2, perpetual_check = 'loss' }", "repetition = { count = 2, perpetual_check = 'win' }",
        "repetition = { perpetual_check = 'win' }", "repetition = { count = 2, result = 'win', perpetual_check = 'draw' }",
        "repetition = { count = 2, result = 'black wins' }", "repetition = { count = 2, perpetual_check = 'loss' }\nchase = true",
    ],
    &[
        "", "", "", "", "", "", "", "", "impasse = { on = 'last rank', pieces = 0, points = 0 }",
        "impasse = { on = 'last 2 ranks', pieces = 1, points = { white = 2, black = 1 }, major = 'b' }",
        "counting = { moves = 2 }", "counting = { without = 'a', moves = 3, bare = { piece = 'b', moves = 4 } }",
    ],
    &["pieces = ['a', 'b', 'k']"],
];

/// The endings that need captures by replacement and little else, which few mixes of all keys have.
#[rustfmt::skip]
const ENDING_KEYS: [&[&str]; 4] = [
    &["pieces = ['a', 'b', 'k']\ncapture = 'replace'\nroyal = 'k'"],
    &["", "no_moves = 'loss'", "win = { reach = 'last rank', piece = 'a' }", "win = { fewer_than = 2 }"],
    &["", "", "quiet_limit = 0", "promotion = { piece = 'a', on = 'last rank', to = 'b' }"],
    &[
        "repetition = { count = 2, perpetual_check = 'loss' }\nchase = true",
        "impasse = { on = 'last rank', pieces = 0, points = 0 }", "impasse = { on = 'last 2 ranks', pieces = 1, points = 1 }",
        "counting = { moves = 2 }", "counting = { moves = 3, bare = { piece = 'a', moves = 5 } }",
        "counting = { without = 'a', moves = 2, bare = { piece = 'b', moves = 4 } }",
    ],
];

fn mixed_game(random: &mut Random) -> Option<Game> {
    const MOVES: &[&str] =
        &["W", "F", "K", "fW", "sW", "vW", "mfW cfF imfD", "R", "fF cgB", "mW cgR", "mF cgQ", "mW cpR", "nN", "none"];
    tiny_game([MOVES; 3], &ALL_KEYS, random)
}

fn game_with_endings(random: &mut Random) -> Option<Game> {
    if random.random() {
        return tiny_game(
            [&["W", "F", "fW", "R", "mW cR"], &["sW", "vW", "F", "W"], &["W", "vW", "K"]],
            &ENDING_KEYS,
            random,
        );
    }
    // Chases can be forced where pieces attack further than they move, and no royal is there to be mated.
    let keys: [&[&str]; 3] = [
        &["pieces = ['a', 'b', 'k', 'queen']\ncapture = 'replace'\nroyal = 'queen'"],
        &["chase = true", "chase = { tiers = ['a', 'k'] }"],
        &[
            "repetition = { count = 2, perpetual_check = 'win' }",
            "repetition = { perpetual_check = 'win' }",
            "repetition = { count = 2, perpetual_check = 'loss' }",
        ],
    ];
    tiny_game([&["msW cvR", "mvW csR", "mW cN"], &["sW", "none"], &["sW", "vW", "mW"]], &keys, random)
}

/// A game on a tiny board, with one choice from each kind's moves and from each list of keys.
fn tiny_game(moves: [&[&str]; 3], keys: &[&[&str]], random: &mut Random) -> Option<Game> {
    let mut moves = moves.into_iter();
    let mut text = three_kinds(|| format!("betza = '{}'", moves.next().unwrap().choose(random).unwrap()));
    let (files, ranks) = *[(3, 3), (3, 3), (3, 3), (3, 4), (5, 3)].choose(random)?;
    let army = ["Kk", "KkAa", "KkAbB", "KkA", "KkAaBb", "KKkab", "KkAAaa*", "KkAb**", "Kkaaab"].choose(random)?;
    let mut cells: Vec<char> = army.chars().chain(std::iter::repeat('1')).take(files * ranks).collect();
    cells.shuffle(random);
    let shorten = |row: String| (2..=files).rev().fold(row, |row, run| row.replace(&"1".repeat(run), &run.to_string()));
    let rows: Vec<String> = cells.chunks(files).map(String::from_iter).map(shorten).collect();
    let keys = keys.iter().map(|choices| *choices.choose(random).unwrap()).join("\n");
    let hand = if keys.contains("'hand'\ndrops") { ["", "[Aa]", "[b]"].choose(random)? } else { "" };
    text += &format!("[[game]]\nname = 'g'\nboard = '{files}x{ranks}'\nstart = '{}{hand}'\n{keys}", rows.join("/"));
    after_random_moves(&text, random)
}

/// The game `g` of `text`, after a few moves, unless it is refused or over.
fn after_random_moves(text: &str, random: &mut Random) -> Option<Game> {
    let mut game = Game::new(&Catalog::parse("", text).ok()?.rules("g").ok()?);
    // Going back where it can, so that the past holds repetitions.
    for _ in 0..random.random_range(0..8) {
        let (legal, last) =
            (game.legal_moves(), game.played().iter().nth_back(1).and_then(|played| played.moves().next()));
        let back = legal.iter().find(|mv| last.is_some_and(|last| (mv.from, mv.to) == (last.to, last.from)));
        game.play(*back.or(legal.choose(random))?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

/// Returns `None` once it has used up its `nodes`.
fn minimax_wins(game: &mut Game, side: Side, plies: u16, nodes: &mut u32) -> Option<bool> {
    *nodes = nodes.checked_sub(1)?;
    if let Some(outcome) = game.outcome() {
        return Some(outcome.winner == Some(side));
    } else if plies == 0 {
        return Some(false);
    }
    let is_attacking = game.turn() == side;
    for mv in game.legal_moves() {
        // Undo would take back the earlier parts of a turn too.
        let before = game.position().is_mid_turn().then(|| game.clone());
        game.play_on(mv).unwrap();
        let wins = minimax_wins(game, side, plies - u16::from(!game.position().is_mid_turn()), nodes)?;
        match before {
            Some(before) => *game = before,
            None => assert!(game.undo()),
        }
        if wins == is_attacking {
            return Some(wins);
        }
    }
    Some(!is_attacking)
}

/// Returns the shortest win, and the depth in moves that was searched before the `nodes` ran out.
fn minimax(game: &Game, max_moves: u16, mut nodes: u32) -> (Option<(Side, u16)>, u16) {
    for (moves, side) in (1..=max_moves).flat_map(|moves| Side::BOTH.map(|side| (moves, side))) {
        match minimax_wins(&mut game.clone(), side, 2 * moves, &mut nodes) {
            Some(true) => return (Some((side, moves)), max_moves),
            Some(false) => {}
            None => return (None, moves - 1),
        }
    }
    (None, max_moves)
}

fn solver(game: &Game, max_moves: Option<u16>) -> Solver {
    Solver::new(game, Task { max_moves, only: None, mebibytes: 4, halt: Halt::default() })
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
    assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(side), "{line:?}");
    let length = (game.played().len() - start).div_ceil(2) as u16;
    assert!(length == moves || (length < moves && !is_shortest), "{length} for {moves}: {line:?}");
}

/// Checks all that a solver claims against the `truth` within `horizon` moves.
#[track_caller]
fn assert_claims_hold(solver: &Solver, (truth, horizon): (Option<(Side, u16)>, u16)) {
    if let Some((side, moves)) = win_of(solver) {
        assert!(truth.map_or(moves > horizon, |win| win.0 == side && win.1 <= moves), "{side} in {moves}: {truth:?}");
    }
    assert!(truth.is_none_or(|(side, moves)| solver.cannot_win_within(side) < moves), "ruled out {truth:?}");
}

#[track_caller]
fn assert_is_sound(solver: &mut Solver, game: &Game, truth: (Option<(Side, u16)>, u16)) {
    assert_claims_hold(solver, truth);
    assert_line_wins(solver, game);
}

/// Checks that a move which a race proves to win or lose really does.
fn assert_race_is_sound(game: &Game) {
    let (mut race, side, legal) = (Race::new(game, 0, Halt::default()), game.turn(), game.legal_moves());
    let is_refuted = |mv, winner, moves: u16| {
        let mut game = game.clone();
        game.play(mv).unwrap();
        let plies = 2 * moves + u16::from(game.position().is_mid_turn()) - u16::from(winner == side);
        minimax_wins(&mut game, winner, plies, &mut 3_000) == Some(false)
    };
    assert!(race.winning_move(&legal, 3, 5_000).is_none_or(|(mv, moves)| !is_refuted(mv, side, moves)));
    assert!(race.loss_after(legal[0], 3, 5_000).is_none_or(|moves| !is_refuted(legal[0], !side, moves)));
}

/// Compares the methods on one game, and returns how the shortest win ends, if minimax finds one.
fn compare_on_mixed_game(game: &Game, nodes: u32) -> Option<Ending> {
    let expected @ (truth, horizon) = minimax(game, 6, nodes);
    let new = |max_moves, only| Solver::new(game, Task { max_moves, only, mebibytes: 1, halt: Halt::default() });
    assert_race_is_sound(game);
    let methods: [fn(&mut Solver, Side); 4] = [
        |solver, side| solver.follow_proof_numbers(side, 2_000),
        |solver, side| solver.search_to_the_end(side, if solver.always_ends { 2_000 } else { 0 }),
        |solver, _| solver.extend_graph(5_000),
        |solver, _| _ = solver.advance(),
    ];
    for method in methods {
        let mut solver = new(None, None);
        Side::BOTH.into_iter().for_each(|side| method(&mut solver, side));
        assert_is_sound(&mut solver, game, expected);
    }
    // This is what `go mate` asks.
    let own_win = truth.filter(|win| win.0 == game.turn());
    assert_eq!(win_of(&finished(Solver { graph: None, ..new(Some(horizon), Some(game.turn())) })), own_win);

    let mut by_depth = finished(Solver { graph: None, ..new(Some(horizon), None) });
    assert_eq!(win_of(&by_depth), truth);
    assert_is_sound(&mut by_depth, game, expected);
    let mut game = game.clone();
    by_depth.winning_line().into_iter().for_each(|mv| game.play(mv).unwrap());
    game.outcome().map(|outcome| outcome.ending)
}

/// Solves a small game whole, and checks each method against that at any depth. Returns the proof, if it has one.
fn compare_on_small_game(game: &Game) -> Option<Proof> {
    let mut whole = solver(game, None);
    while whole.graph.is_some() && !whole.graph_has_solved {
        whole.extend_graph(u64::MAX);
    }
    if !whole.graph_has_solved {
        return None;
    }
    let (expected, truth) = (minimax(game, HORIZON, u32::MAX).0, (win_of(&whole), NEVER));
    assert_eq!(win_of(&whole).filter(|win| win.1 <= HORIZON), expected);
    assert_line_wins(&mut whole, game);

    let mut by_depth = finished(Solver { graph: None, ..solver(game, Some(HORIZON)) });
    assert_eq!(win_of(&by_depth), expected);
    assert_is_sound(&mut by_depth, game, truth);
    let (mut by_numbers, mut to_the_end) = (solver(game, None), solver(game, None));
    for side in Side::BOTH {
        by_numbers.follow_proof_numbers(side, 20_000);
        to_the_end.search_to_the_end(side, 20_000);
    }
    assert_is_sound(&mut by_numbers, game, truth);
    assert_claims_hold(&to_the_end, truth);
    // The solver searches to the end only where play cannot go round, and elsewhere that line may.
    if to_the_end.always_ends {
        assert_line_wins(&mut to_the_end, game);
    }
    assert_eq!(finished(solver(game, None)).proof(), whole.proof());
    Some(whole.proof())
}

/// Collects what `compare` returns for each seed's game. All seeds are tried, so that one run names every failure.
fn for_seeds<T>(seeds: Range<u64>, generate: Generator, compare: impl Fn(&Game) -> Option<T>) -> Vec<T> {
    let (mut results, mut failed) = (Vec::new(), Vec::new());
    for (seed, game) in seeds.filter_map(|seed| Some((seed, generate(&mut Random::seed_from_u64(seed))?))) {
        match catch_unwind(AssertUnwindSafe(|| compare(&game))) {
            Ok(result) => results.extend(result),
            Err(_) => {
                let moves: Vec<&str> = game.history().collect();
                println!("seed {seed}: {} after {moves:?}\n{:?}", game.fen(), game.rules().rule_set());
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?}");
    results
}

#[test]
fn every_method_agrees_with_minimax_on_random_mixes_of_all_rules() {
    use Ending::*;
    let endings = for_seeds(0..1_500, mixed_game, |game| compare_on_mixed_game(game, 1_500));
    for ending in [Reached, Line(3), FewerThan(1), Checkmate, NoMoves, Repetition, LosingGoal, Count] {
        assert!(endings.contains(&ending), "{ending:?}");
    }
}

#[test]
fn every_method_agrees_with_minimax_where_chases_impasses_and_counts_end_games() {
    let endings = for_seeds(0..1_200, game_with_endings, |game| compare_on_mixed_game(game, 1_500));
    for ending in [Ending::PerpetualChase, Ending::Impasse, Ending::Checkmate] {
        assert!(endings.contains(&ending), "{ending:?}");
    }
}

#[test]
fn a_mate_is_proved_only_if_it_comes_within_the_count() {
    let rules = Catalog::built_in().rules("makruk").unwrap();
    let proof = |plies: u8| {
        let game = Game::from_fen(&rules, &format!("8/7k/R7/8/8/8/8/1R2K3 w - 16 {plies} 9")).unwrap();
        finished(solver(&game, None)).proof()
    };
    assert_eq!(proof(14), Proof::Win { side: Side::White, moves: 2, is_shortest: true });
    assert_eq!(proof(15), Proof::Draw);
}

/// `ENDINGS=1` tries games with chases, impasses and counts instead.
#[test]
#[ignore = "it takes minutes"]
fn every_method_agrees_with_minimax_on_many_more_mixes() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (seeds, nodes) = (setting("FIRST_SEED", 0)..setting("LAST_SEED", 200_000), setting("NODES", 10_000) as u32);
    let generate = if setting("ENDINGS", 0) == 0 { mixed_game } else { game_with_endings };
    let endings = for_seeds(seeds, generate, |game| compare_on_mixed_game(game, nodes));
    println!("wins: {:?}", endings.iter().map(|ending| format!("{ending:?}")).counts());
}

#[test]
fn a_wall_is_not_taken_for_a_count_of_quiet_moves() {
    let rules =
        Catalog::parse("", "game = { name = 'g', base = 'amazons', quiet_limit = 50 }").unwrap().rules("g").unwrap();
    let key = |(rank, count)| {
        let game = Game::from_fen(&rules, &format!("q8Q/10/10/10/10/10/10/10/10/{rank} w - - {count} 9")).unwrap();
        state::SearchState::new(&game, Halt::default()).counted_key()
    };
    assert_ne!(key(("1*8", 2)), key(("2*7", 1)));
}

#[test]
fn perpetual_check_wins_where_the_rules_say_so() {
    let text = "game = { name = 'g', base = 'chess', repetition = { perpetual_check = 'win' } }";
    let rules = Catalog::parse("", text).unwrap().rules("g").unwrap();
    let game = Game::from_fen(&rules, "6k1/6p1/8/7Q/8/8/qr6/7K w").unwrap();
    let mut solver = finished(solver(&game, Some(4)));
    assert_eq!(solver.proof(), Proof::Win { side: Side::White, moves: 4, is_shortest: true });
    assert_line_wins(&mut solver, &game);
}

#[test]
fn a_position_that_drops_bring_back_in_one_move_each_is_won_by_repetition() {
    let text = "piece = { name = 's', symbol = 'S', moves = [] }\n[[game]]\nname = 'g'\npieces = 's'\nboard = '2x1'\n\
                start = 's1[Ss] w'\ncapture = 'touch'\ncaptured = 'hand'\ndrops = true\nrepetition = { result = 'loss' }";
    let game = Game::new(&Catalog::parse("", text).unwrap().rules("g").unwrap());
    let mut solver = finished(solver(&game, None));
    assert_eq!(solver.proof(), Proof::Win { side: Side::White, moves: 2, is_shortest: true });
    assert_line_wins(&mut solver, &game);
}

#[test]
fn every_method_agrees_with_minimax_on_small_random_games() {
    let without_past = |game: &Game| finished(solver(&Game::at(game.position().clone()), None)).proof();
    let proofs = for_seeds(0..3_000, small_game, |game| Some((compare_on_small_game(game)?, without_past(game))));
    let wins = proofs.iter().filter(|pair| matches!(pair.0, Proof::Win { moves: 2..=HORIZON, .. })).count();
    let draws = proofs.iter().filter(|pair| pair.0 == Proof::Draw).count();
    let changed_by_the_past = proofs.iter().filter(|pair| pair.0 != pair.1).count();
    assert!(wins > 100 && draws > 100 && changed_by_the_past > 0, "{wins} {draws} {changed_by_the_past}");
}
