//! What a turn asks for next, what a move would do, and what the last one did.

use super::highlights::pointed_move;
use crate::game::{CaptureMethod, CapturedTo, Game, Pending};
use crate::grid::SquareSet;
use crate::text::{capitalised, counted, listed};
use crate::tui::play::Play;

/// Above this number, pieces are counted instead of named.
const MOST_NAMED: usize = 4;

/// Tells a person how to continue a turn or a drop, or that they must pass.
pub(super) fn next_step(play: &Play) -> Option<String> {
    let game = Some(play.shown()).filter(|_| play.why_cannot_move().is_none())?;
    let (side, wall) = (game.rules().side_name(game.turn()), game.rules().wall());
    match (game.position().pending(), wall, play.in_hand) {
        (Some(Pending::Jump { piece, .. }), ..) => Some(format!(
            "Jump on from {}: choose where to land{}. u takes the turn back.",
            game.rules().square_name(piece),
            if game.position().may_stop_chain() { ", or p to stop" } else { "" }
        )),
        (Some(Pending::Wall { .. }), Some(rule), _) => {
            let instruction = if rule.moves { "move the wall to" } else { "put a wall on" };
            Some(format!("Now {instruction} {}. u takes the move back.", rule.on.in_words()))
        }
        (.., Some(slot)) => {
            let name = game.rules().kind_name(slot);
            Some(format!("Choose a square for the {name}. d takes the next kind, and Esc puts it back."))
        }
        _ => play.must_pass().then(|| format!("{side} has no move. Enter passes.")),
    }
}

fn named(game: &Game, pieces: SquareSet) -> String {
    if pieces.len() > MOST_NAMED {
        return counted(pieces.len(), "piece");
    }
    let name = |square| match game.rules().slots().len() {
        1 => game.rules().square_name(square),
        _ => game.rules().piece_name(game.board().slot_at(square), square),
    };
    listed(pieces.into_iter().map(name), "and")
}

/// What the move pointed at would do, where that is more than taking a piece's place.
pub(super) fn move_preview(play: &Play) -> Option<String> {
    let (game, mv) = (play.shown(), pointed_move(play)?);
    let (rules, position) = (game.rules(), game.position());
    let (victims, own_losses) = (position.victims(mv), position.own_losses(mv));
    let is_ordinary =
        !position.rules().properties.breaks_shortcuts || (victims == mv.to.set() && own_losses.is_empty());
    let verb = match rules.captured_to() {
        _ if victims.is_empty() || is_ordinary => return None,
        CapturedTo::Flipped => "flip",
        _ if rules.has_blast() => "blow up",
        _ => "take",
    };
    let own = if own_losses.is_empty() { String::new() } else { format!(", and of yours {}", named(game, own_losses)) };
    Some(format!("{} would {verb} {}{own}.", rules.square_name(mv.to), named(game, victims)))
}

/// Reports a pass, a flip or a capture at a distance, since those are easy to miss.
pub(super) fn last_move_summary(game: &Game) -> Option<String> {
    let (turn, rules) = (game.turns().next_back()?, game.rules());
    let mover = rules.side_name(if turn.is_whole { !game.turn() } else { game.turn() });
    let Some((last, ..)) = turn.steps().last() else {
        return turn.moves().all(|mv| mv.ends().is_empty()).then(|| format!("{mover} passed."));
    };
    if game.flipped().any() && rules.has_effects {
        return Some(format!(
            "{} has changed side.",
            capitalised(&named(game, game.flipped() & game.board().pieces()))
        ));
    }
    if game.flipped().any() {
        let flipped = named(game, game.flipped() & game.board().pieces());
        return Some(format!("{mover}'s move to {} flipped {flipped}.", rules.square_name(last.to)));
    }
    let way = game.taken_at_a_distance().map(|taken| taken.1).max_by_key(|&way| way == CaptureMethod::Blast)?;
    let taken = game.taken_at_a_distance().map(|(piece, _)| rules.piece_name(piece.slot(), piece.last_square()));
    Some(format!("{mover}'s move to {} {} {}.", rules.square_name(last.to), way.verb(), listed(taken, "and")))
}
