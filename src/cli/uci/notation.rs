//! Where Fairy-Stockfish, and so the clients of variant engines, write a move otherwise than we do.

use crate::game::{Move, MoveType, Position, Rules};

/// `text`, or `0000` if it is a pass that is written as a move to the square it starts on, such as `a1a1`.
pub(super) fn with_usual_pass<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let stays =
        rules.shape().split_square(text).is_some_and(|(from, to)| rules.shape().read_square(to).ok() == Some(from));
    if stays && rules.has_passes() { "0000" } else { text }
}

/// The turns of `line`. Where walls follow moves, one that ends the game is written with a wall too.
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
