//! Collecting stars with one piece in the fewest moves. The other side only ever passes.

use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::{Aim, Exercise, Judgement, Verdict};
use crate::game::{CapturedTo, Definition, Game, Move, Passing, Position, RuleSet, Rules, Setup};
use crate::grid::{Side, Square, SquareSet};
use crate::reach::DistanceMap;
use crate::text::counted;

/// How often a new start is tried for a kind that cannot collect enough stars.
const TRIES: usize = 60;
/// A kind that cannot move on an empty board gets a piece to hop over on about one square in this many.
const SQUARES_FOR_A_HURDLE: u32 = 5;

/// The square of the learner's only piece, whoever is to move.
fn square_of(position: &Position, side: Side) -> Option<Square> {
    position.board().of_side(side).first()
}

/// The distances that the piece of `side` would have from `from`.
fn distances(position: &Position, side: Side, from: Square) -> Option<DistanceMap> {
    let (board, own) = (position.board(), square_of(position, side)?);
    let (tables, others) = (&position.rules().roles(side)[board.slot_at(own)].tables, board.blockers() - own.set());
    Some(DistanceMap::spread(board.shape(), from, |at| tables.targets(at, others).quiet - others))
}

/// The fewest moves that collect `stars` from `from`, if any do.
fn fewest_moves(position: &Position, side: Side, from: Square, stars: SquareSet) -> Option<usize> {
    let Some(stars) = Some(stars - from.set()).filter(|stars| stars.any()) else { return Some(0) };
    let map = distances(position, side, from)?;
    stars.into_iter().filter_map(|star| Some(map.distance(star)? + fewest_moves(position, side, star, stars)?)).min()
}

pub(super) fn best_move(position: &Position, stars: SquareSet) -> Option<Move> {
    let rest = |mv: Move| Some((fewest_moves(position, position.turn(), mv.to, stars)?, mv));
    let moves = position.legal_moves().into_iter().filter(|mv| mv.moves_a_piece());
    moves.filter_map(rest).min_by_key(|entry| entry.0).map(|entry| entry.1)
}

/// The game's board and kinds, with no rule but passing. The hands stay, since the screen makes room for them.
fn free_board(rules: &Rules) -> Arc<Rules> {
    let (shape, captured_to) = (rules.shape(), if rules.has_hands() { CapturedTo::Hand } else { CapturedTo::Removed });
    let rule_set =
        RuleSet { shape, captured_to, pass: Passing::Always, constraints: Default::default(), ..RuleSet::none() };
    Rules::new(Definition { rule_set, ..rules.definition() })
}

/// Stars along a walk on which each is one or two moves from the last.
fn scatter(position: &Position, count: usize, random: &mut impl Rng) -> Option<SquareSet> {
    let (side, mut stars) = (position.turn(), SquareSet::EMPTY);
    let mut at = square_of(position, side)?;
    for wanted in [1, 2, 1].into_iter().take(count) {
        let (map, free) = (distances(position, side, at)?, position.board().vacant() - stars);
        let mut at_distance =
            |moves| free.into_iter().filter(|&square| map.distance(square) == Some(moves)).choose(random);
        at = at_distance(wanted).or_else(|| at_distance(1))?;
        stars |= at.set();
    }
    Some(stars)
}

impl Exercise {
    /// Up to `count` stars for a piece in `slot`, or `None` if it cannot move without capturing.
    pub(super) fn of_stars(
        rules: &Rules,
        (slot, side): (usize, Side),
        count: usize,
        random: &mut impl Rng,
    ) -> Option<Exercise> {
        let (free, letter, open) = (free_board(rules), rules.letter(slot), rules.squares - rules.start.walls);
        let mut attempt = |tried: usize| {
            let homes = rules.start.pieces().filter(|piece| (piece.1, piece.2) == (letter, side) && tried < TRIES / 6);
            let from = homes.map(|piece| piece.0).choose(random).or_else(|| open.into_iter().choose(random))?;
            let mut setup = Setup { turn: side, walls: rules.start.walls, ..Setup::empty(rules.shape()) };
            let hurdles =
                open.into_iter().filter(|_| tried >= TRIES / 3 && random.random_ratio(1, SQUARES_FOR_A_HURDLE));
            hurdles.for_each(|square| setup.put(square, letter, !side));
            setup.put(from, letter, side);
            let position = Position::new(&free, &setup).ok()?;
            let stars = scatter(&position, if tried < 2 * TRIES / 3 { count } else { 1 }, random)?;
            Some(Exercise { start: Game::at(position), aim: Aim::Stars(stars), solution: Vec::new() })
        };
        let mut exercise = (0..TRIES).find_map(&mut attempt)?;
        let mut game = exercise.start.clone();
        while exercise.stars(&game).any() {
            let mv = if game.turn() == side { best_move(game.position(), exercise.stars(&game))? } else { Move::PASS };
            game.play(mv).ok()?;
        }
        exercise.solution = exercise.moves_in(&game);
        Some(exercise)
    }

    pub(super) fn judge_stars(&self, game: &Game) -> Judgement {
        let (position, stars, side) = (game.position(), self.stars(game), self.side());
        let (made, fewest) = (self.turns_in(game).div_ceil(2), self.length());
        match square_of(position, side).and_then(|from| fewest_moves(position, side, from, stars)) {
            Some(0) if made == fewest => Judgement::new(Verdict::Solved, "Yes, and in the fewest moves."),
            Some(0) => {
                Judgement::new(Verdict::Solved, format!("Done in {made}, but {fewest} would do. u tries again."))
            }
            Some(_) => {
                let remark = format!("{} made, {} left.", counted(made, "move"), counted(stars.len(), "star"));
                Judgement { reply: vec![Move::PASS], ..Judgement::new(Verdict::GoOn, remark) }
            }
            None => Judgement::new(Verdict::Wrong, "From there it cannot reach every star."),
        }
    }
}
