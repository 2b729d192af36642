//! Says in words what a move is for.

use super::{Line, moves_to_win, values_in_game};
use crate::game::{CapturedTo, Move, Position, Scope};
use crate::grid::SquareSet;
use crate::text::{counted, listed};

fn winning_move(position: &Position) -> Option<Move> {
    let (mut after, side) = (position.clone(), position.turn());
    position.legal_moves().into_iter().find(|&mv| {
        let undo = after.make(mv);
        let wins = after.outcome(None).is_some_and(|outcome| outcome.winner == Some(side));
        after.unmake(undo);
        wins
    })
}

/// Returns the position after a null move, unless there is a check, a turn is unfinished or the game is won.
fn after_null_move(position: &Position) -> Option<Position> {
    let may_pass = !position.is_in_check(position.turn()) && position.goal_met().is_none() && !position.is_mid_turn();
    let mut after = may_pass.then(|| position.clone())?;
    after.null_move();
    Some(after)
}

/// Returns the move with which the waiting side would win at once, and how it is written.
pub(crate) fn threat_to_win(position: &Position) -> Option<(Move, String)> {
    let after_null_move = after_null_move(position)?;
    let mv = winning_move(&after_null_move)?;
    Some((mv, after_null_move.written_line(&[mv]).pop()?))
}

fn worth(position: &Position, pieces: SquareSet, values: &[i32]) -> i32 {
    pieces.into_iter().map(|square| values[position.board().slot_at(square)]).sum()
}

/// Returns the material that a capture wins, less the best recapture.
fn profit(position: &Position, mv: Move, values: &[i32]) -> i32 {
    let (mut after, mut replies) = (position.clone(), Vec::new());
    after.make(mv);
    if !after.is_mid_turn() {
        after.list_moves(Scope::Captures, &mut replies);
    }
    let recaptures = replies.into_iter().map(|reply| after.victims(reply)).filter(|victims| victims.has(mv.to));
    worth(position, position.victims(mv), values)
        - worth(position, position.own_losses(mv), values)
        - recaptures.map(|victims| worth(&after, victims, values)).max().unwrap_or(0)
}

/// Returns the pieces that the waiting side could win by its best capture.
fn threatened_pieces(position: &Position, values: &[i32]) -> SquareSet {
    let (Some(passed), mut captures) = (after_null_move(position), Vec::new()) else { return SquareSet::EMPTY };
    passed.list_moves(Scope::Captures, &mut captures);
    let best = captures.into_iter().map(|mv| (profit(&passed, mv, values), mv)).max_by_key(|entry| entry.0);
    best.filter(|entry| entry.0 > 50).map_or(SquareSet::EMPTY, |entry| passed.victims(entry.1))
}

fn named(position: &Position, pieces: SquareSet) -> String {
    if pieces.len() > 3 {
        return counted(pieces.len(), "piece");
    }
    listed(
        pieces.into_iter().map(|square| position.rules().piece_name(position.board().slot_at(square), square)),
        "and",
    )
}

/// Describes what the first move of `line` wins, threatens or stops, as the rest of a sentence that starts with `It`.
pub(crate) fn purpose(position: &Position, line: &Line) -> String {
    let (mv, values, mut after) = (line.moves[0], values_in_game(position.rules()), position.clone());
    let (victims, endangered) = (position.victims(mv), threatened_pieces(position, &values));
    after.make(mv);
    if after.outcome(None).is_some_and(|outcome| outcome.winner == Some(position.turn())) {
        return "wins the game".to_owned();
    } else if let Some(moves @ 1..) = moves_to_win(line.score) {
        return format!("forces a win in {}", counted(moves as usize, "move"));
    }
    let threatened = threatened_pieces(&after, &values);
    let verb = match position.rules().captured_to() {
        CapturedTo::Flipped => "flips",
        _ if profit(position, mv, &values) > 50 => "wins",
        _ => "takes",
    };
    let stopped = threat_to_win(position).filter(|_| !after.is_mid_turn() && winning_move(&after).is_none());
    let effects = [
        stopped.map(|threat| format!("stops a win by {}", threat.1)),
        victims.any().then(|| format!("{verb} {}", named(position, victims))),
        mv.promotion()
            .filter(|&slot| position.mover(mv) != Some(slot))
            .map(|slot| format!("promotes to {}", position.rules().kind_name(slot))),
        after.is_in_check(after.turn()).then(|| "gives check".to_owned()),
        threat_to_win(&after).map(|threat| format!("threatens to win by {}", threat.1)),
        threatened.any().then(|| format!("threatens {}", named(&after, threatened))),
        (mv.moves_a_piece() && endangered.has(mv.from)).then(|| format!("saves {}", named(position, mv.from.set()))),
        position.is_in_check(position.turn()).then(|| "gets out of check".to_owned()),
    ];
    let effects: Vec<String> = effects.into_iter().flatten().take(2).collect();
    if effects.is_empty() {
        "threatens nothing yet, but improves the position".to_owned()
    } else {
        listed(effects, "and")
    }
}
