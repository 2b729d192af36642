//! Which squares of a game are marked.

use crate::computer::threat_to_win;
use crate::game::{Game, Move, Played};
use crate::grid::{Side, Square, SquareSet};
use crate::tui::board::{Highlights, Zones};
use crate::tui::play::moving::legal_targets;
use crate::tui::play::{Play, Premove};

pub(super) fn highlights(play: &Play) -> Highlights {
    let (game, cursor) = (play.shown(), &play.cursor);
    let (position, board, goals) = (game.position(), game.board(), &game.rules().goals);
    let pointed_move = pointed_move(play);
    let drops = play.drop_squares().when(play.ready_kind().is_some());
    let targets = match cursor.selected {
        // A cloning drop is shown as a step of the piece beside it.
        Some(from) => play.targets(from) | (drops & from.set().grown()),
        None if play.in_hand.is_some() => drops,
        // Under gravity, this marks where the stone would land.
        None => pointed_move.map(|mv| mv.to.set() - cursor.square.set()).unwrap_or_default(),
    };
    // Marks on every empty square would say nothing.
    let openings = drops.when(drops != board.vacant() && !game.rules().has_falling_stones());
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let selected = cursor.selected.and_then(|from| board.piece_at(from));
    let enemies = selected.map(|piece| board.of_side(!piece.side())).unwrap_or_default();
    let losses = pointed_move.map(|mv| position.victims(mv) | position.own_losses(mv)).unwrap_or_default();
    let is_idle =
        cursor.selected.is_none() && play.in_hand.is_none() && !play.shows_threats && game.outcome().is_none();
    let is_cursor_idle = play.is_cursor_idle();
    let last_turn = game.turns().next_back().into_iter().flat_map(Played::moves);
    let threats = || position.threatened() | threat_to_win(position).map_or(SquareSet::EMPTY, |win| win.0.to.set());
    let winners = |side| goals.iter().flat_map(move |goal| goal.winners(position, side));
    Highlights {
        targets,
        preview: (preview(game, cursor.square).when(!is_cursor_idle) | openings).when(is_idle),
        is_cursor_idle,
        stars: SquareSet::EMPTY,
        victims: (targets & enemies) | losses | position.jumped(),
        last_move: last_turn.fold(game.flipped(), |all, mv| all | mv.ends()),
        falling: Some(game.turn()).filter(|_| game.rules().has_falling_stones() && play.why_cannot_move().is_none()),
        zones: Zones::of(game.rules()),
        emptied: game.taken_at_a_distance().map(|taken| taken.0.last_square()).collect(),
        check: position.checked_royals().when(game.is_check()),
        threats: if play.shows_threats { threats() } else { SquareSet::EMPTY },
        goals: goal_squares(game),
        is_goal_shared: is_goal_shared(game),
        planned: planned(play),
        winners: winner.into_iter().flat_map(winners).collect(),
    }
}

/// The move that Enter would play, or the first of several promotions.
pub(super) fn pointed_move(play: &Play) -> Option<Move> {
    let at = play.cursor.square;
    let moved = play.cursor.selected.and_then(|from| play.moves_between(from, at).first().copied());
    moved.or_else(|| play.ready_kind().and_then(|_| play.drops_at(at).first().copied()))
}

/// The legal targets of the piece on `square`, or its pseudo-legal ones if its side is not to move.
fn preview(game: &Game, square: Square) -> SquareSet {
    match game.board().piece_at(square) {
        Some(piece) if piece.side() != game.turn() => game.position().landings(square, piece.side()),
        _ => legal_targets(game, square),
    }
}

/// The goal squares of the side to move. After the game, they show only if both sides share them.
pub(super) fn goal_squares(game: &Game) -> SquareSet {
    let squares = game.rules().goals.iter().flat_map(|goal| goal.squares(game.turn()));
    squares.collect::<SquareSet>().when(game.outcome().is_none() || is_goal_shared(game))
}

pub(super) fn is_goal_shared(game: &Game) -> bool {
    game.rules().goals.iter().all(|goal| goal.squares(Side::White) == goal.squares(Side::Black))
}

/// The squares of a premove, or else of the analysis's best move, the review's better move or a fork's chosen one.
fn planned(play: &Play) -> SquareSet {
    if let Some(Premove::Squares(from, to)) = play.premove {
        return from.set() | to.set();
    }
    let best = match play.coach.analysis {
        Some(_) => play.coach.found().map(|found| found.lines[0].moves[0]),
        None => play.judged().and_then(|judged| judged.mark.and(judged.best.first())).copied(),
    };
    let chosen =
        play.next_node().filter(|_| play.is_at_fork()).and_then(|id| play.session.tree[id].turn.moves().next());
    best.or(chosen).map(Move::ends).unwrap_or_default()
}
