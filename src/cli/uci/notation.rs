//! The cases where Fairy-Stockfish and its clients write a move differently from us.

use crate::game::{Move, MoveType, Position, Rules};

/// Turns a pass that is written as a move to its own square, such as `a1a1`, into `0000`.
pub(super) fn with_usual_pass<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let stays =
        rules.shape().split_square(text).is_some_and(|(from, to)| rules.shape().read_square(to).ok() == Some(from));
    if stays && rules.has_passes() { "0000" } else { text }
}

/// Writes each turn of `line`. In a game with walls, clients expect a wall even after the final move.
pub(super) fn turns_of(position: &Position, line: &[Move]) -> Vec<String> {
    let mut turns = position.line_in_coordinates(line);
    let last = line.last().filter(|mv| !matches!(mv.move_type, MoveType::Wall | MoveType::Pass));
    if let Some((mv, turn)) = last.zip(turns.last_mut()).filter(|_| position.rules().wall().is_some()) {
        let mut end = position.clone();
        line.iter().for_each(|&mv| _ = end.make(mv));
        let vacant = end.board().vacant();
        let site = if vacant.has(mv.from) { Some(mv.from) } else { vacant.first() };
        turn.extend(site.filter(|_| end.goal_met().is_some()).map(|site| format!(",{}{site}", mv.to)));
    }
    turns
}
