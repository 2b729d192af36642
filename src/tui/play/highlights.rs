//! Which squares of a game are marked.

use super::Play;
use crate::board::Piece;
use crate::game::Game;
use crate::grid::{Square, SquareSet};
use crate::tui::board::Highlights;

pub(super) fn highlights(play: &Play) -> Highlights {
    let (game, cursor) = (&play.session.game, &play.cursor);
    let (position, board, goals) = (game.position(), game.board(), &game.rules().terms.goals);
    let targets = cursor.selected.map(|from| play.targets(from)).unwrap_or_default();
    let aimed = cursor.selected.and_then(|from| play.moves_between(from, cursor.square).first().copied());
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    Highlights {
        targets,
        preview: if cursor.selected.is_none() && !play.shows_threats && game.outcome().is_none() {
            preview(game, cursor.square)
        } else {
            SquareSet::EMPTY
        },
        victims: (targets & board.of_side(!game.turn())) | aimed.map(|mv| position.victims(mv)).unwrap_or_default(),
        last_move: game
            .played()
            .last()
            .and_then(|played| played.mv)
            .map(|mv| mv.from.set() | mv.to.set())
            .unwrap_or_default(),
        emptied: game.taken_at_a_distance().map(Piece::last_square).collect(),
        check: position.royal(game.turn()).map(Square::set).unwrap_or_default().when(game.is_check()),
        threats: if play.shows_threats { position.threatened() } else { SquareSet::EMPTY },
        goals: goal_squares(game),
        is_goal_shared: goals.iter().all(|goal| goal.squares(crate::Side::White) == goal.squares(crate::Side::Black)),
        planned: SquareSet::EMPTY,
        winners: winner
            .into_iter()
            .flat_map(|side| goals.iter().flat_map(move |goal| goal.winners(board, side)))
            .collect(),
    }
}

/// Where the piece on `square` could go: legally if it is to move, else by its own moves.
fn preview(game: &Game, square: Square) -> SquareSet {
    match game.board().piece_at(square) {
        Some(piece) if piece.side() != game.turn() => game.position().landings(square, piece.side()),
        _ => game.legal_moves().iter().filter(|mv| mv.from == square).map(|mv| mv.to).collect(),
    }
}

/// Where the side to move has a goal, while the game lasts.
pub(super) fn goal_squares(game: &Game) -> SquareSet {
    let squares = game.rules().terms.goals.iter().flat_map(|goal| goal.squares(game.turn()));
    squares.collect::<SquareSet>().when(game.outcome().is_none())
}
