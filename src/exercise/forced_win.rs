//! Short forced wins, each proved by the solver.

use super::{after, has_won};
use crate::game::{Game, Move, Rules};
use crate::solver::{Halt, Wins};

/// The solver's work where the user waits for the answer, and where a thread of its own does.
pub(super) const QUICK_WORK: u64 = 1_000_000;
pub(super) const THOROUGH_WORK: u64 = 20_000_000;

/// The plies that a win in `moves` by the side to move may take. It can end on the loser's move, as in antichess.
pub(super) fn plies_for(rules: &Rules, moves: usize) -> u16 {
    (2 * moves as u16 + u16::from(rules.properties.can_lose_by_moving)).saturating_sub(1)
}

/// The fewest moves in which the side to move wins, if that is proved to be at most `most`.
pub(super) fn fewest_moves(game: &Game, most: usize, work: u64, halt: &Halt) -> Option<usize> {
    let mut wins = Wins::new(game, game.turn(), work, halt.clone());
    let proved = (1..=most).map_while(|moves| Some((moves, wins.within(plies_for(game.rules(), moves))?)));
    proved.into_iter().find(|proof| proof.1).map(|proof| proof.0)
}

pub(super) fn winning_move(game: &Game, plies: u16, work: u64) -> Option<Move> {
    let (mut wins, moves) = (Wins::new(game, game.turn(), work, Halt::default()), game.legal_moves());
    // A win at once comes first, since passing it over would look like a mistake.
    [1, plies].into_iter().find_map(|plies| moves.iter().copied().find(|&mv| wins.after(mv, plies) == Some(true)))
}

/// Whether a move is proved not to win within `plies`.
pub(super) fn has_failing_move(game: &Game, plies: u16, work: u64) -> bool {
    let mut wins = Wins::new(game, game.turn(), work, Halt::default());
    game.legal_moves().into_iter().any(|mv| wins.after(mv, plies) == Some(false))
}

/// The turn that holds out longest, if the side to move is proved to lose within `plies`.
pub(super) fn defence_if_lost(game: &Game, plies: u16, work: u64, halt: &Halt) -> Option<Vec<Move>> {
    let (loser, mut turn, mut game) = (game.turn(), Vec::new(), game.clone());
    while game.turn() == loser && game.outcome().is_none() {
        let (mut wins, mut moves) = (Wins::new(&game, !loser, work, halt.clone()), game.legal_moves());
        // Among equally long defences, a capture or a move near the last one looks most like trying.
        let last = game.turns().next_back().and_then(|turn| turn.moves().last());
        moves.sort_by_key(|&mv| (game.position().victims(mv).is_empty(), last.map(|last| last.to.distance(mv.to))));
        wins.within(plies).filter(|&is_lost| is_lost)?;
        let lasting = |shorter| moves.iter().copied().find(|&mv| wins.after(mv, shorter) == Some(false));
        let mv = (0..plies).rev().find_map(lasting)?;
        game.play(mv).ok()?;
        turn.push(mv);
    }
    Some(turn)
}

/// A win within `plies` for the side to move, against the longest defence.
pub(super) fn winning_line(start: &Game, plies: u16, work: u64) -> Option<Vec<Move>> {
    let (mut line, mut game) = (Vec::new(), start.clone());
    while game.outcome().is_none() {
        let left = plies.checked_sub((game.played().len() - start.played().len()) as u16)?;
        let moves = if game.turn() == start.turn() {
            vec![winning_move(&game, left, work)?]
        } else {
            defence_if_lost(&game, left, work, &Halt::default())?
        };
        game = after(&game, &moves);
        line.extend(moves);
    }
    has_won(&game, start.turn()).then_some(line)
}
