//! Finds the positions for lessons: play turns one up, and it is then made as small as it can be.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::computer::{Level, SharedEvaluator, play_levels};
use crate::game::{Game, Move, Position, Rules, Setup};
use crate::grid::{Side, Square, SquareSet};

const LONGEST_RANDOM_GAME: usize = 150;
const SELF_PLAY_GAMES: u64 = 12;
const LONGEST_SELF_PLAY: usize = 200;
/// The positions that are tried from the end of each game of self-play.
const LAST_PLIES: usize = 8;
/// A start with fewer pieces is not thinned.
const FEWEST_TO_THIN: usize = 12;
/// Taking one piece away can make another needless, but a third pass seldom finds more.
const SHRINKING_PASSES: usize = 2;

fn is_royal(rules: &Rules, setup: &Setup, square: Square) -> bool {
    setup.piece_at(square).is_some_and(|piece| rules.royals().iter().any(|&slot| rules.letter(slot) == piece.0))
}

/// The start with most of its pieces gone, so that the rest can castle, promote and reach far squares.
fn thinned_start(rules: &Arc<Rules>, random: &mut impl Rng) -> Option<Position> {
    let mut setup = Some(rules.start.clone()).filter(|setup| setup.pieces().count() >= FEWEST_TO_THIN)?;
    for square in rules.shape().squares().filter(|&square| !is_royal(rules, &rules.start, square)) {
        setup.letters[square].take_if(|_| random.random_ratio(2, 3));
    }
    Position::new(rules, &setup).ok()
}

pub(super) struct RandomTurn {
    pub(super) before: Position,
    pub(super) moves: Vec<Move>,
    pub(super) after: Position,
}

/// Plays `count` random moves, game after game, and yields each turn that leads to a position that `suits`.
pub(super) fn random_turns(
    rules: &Arc<Rules>,
    count: usize,
    suits: impl Fn(&Position) -> bool,
) -> impl Iterator<Item = RandomTurn> {
    let (mut random, mut position) = (Xoshiro256PlusPlus::seed_from_u64(1), Position::start(rules));
    let (mut games, mut plies, mut parts) = (0, 0, Vec::new());
    (0..count).filter_map(move |_| {
        let moves = if plies < LONGEST_RANDOM_GAME { position.legal_moves() } else { Vec::new() };
        let Some(&mv) = moves.choose(&mut random) else {
            (games, plies, parts) = (games + 1, 0, Vec::new());
            let thinned = (games % 2 == 1).then(|| thinned_start(rules, &mut random)).flatten();
            position = thinned.unwrap_or_else(|| Position::start(rules));
            return None;
        };
        parts.push((mv, position.make(mv)));
        let parts = (!position.is_mid_turn()).then(|| std::mem::take(&mut parts))?;
        plies += 1;
        suits(&position).then(|| {
            let mut before = position.clone();
            parts.iter().rev().for_each(|part| before.unmake(part.1));
            RandomTurn { before, moves: parts.iter().map(|part| part.0).collect(), after: position.clone() }
        })
    })
}

/// The last positions of games in which `side` is much the stronger.
pub(super) fn last_positions(rules: &Arc<Rules>, side: Side) -> impl Iterator<Item = Setup> + use<> {
    let (rules, evaluator) = (Arc::clone(rules), SharedEvaluator::default());
    let levels = Side::BOTH.map(|player| if player == side { Level::CAREFUL } else { Level::WEAKEST });
    let play =
        move |seed| play_levels(Game::new(&rules), levels, 2 * seed, LONGEST_SELF_PLAY, &evaluator, &Arc::default());
    (0..SELF_PLAY_GAMES).filter_map(play).flat_map(|game| {
        let plies = game.played().len();
        (plies.saturating_sub(LAST_PLIES)..plies).rev().map(move |ply| game.after(ply).position().setup())
    })
}

/// The same pieces, with nothing that depends on earlier moves but the checks given and the turn's length.
pub(super) fn without_history(rules: &Rules, setup: Setup) -> Setup {
    let Setup { origins, en_passant, count_limit, halfmove_clock, passes, .. } = Setup::empty(setup.shape);
    let move_number = if rules.has_series() { setup.move_number.min(2) } else { 1 };
    Setup { castling: Some(Vec::new()), origins, en_passant, count_limit, halfmove_clock, move_number, passes, ..setup }
}

/// Takes away each piece and wall without which `setup` still `holds`. The royals and the start's walls stay.
pub(super) fn shrunk(rules: &Rules, mut setup: Setup, holds: impl Fn(&Setup) -> bool) -> Setup {
    let try_change = |setup: &mut Setup, change: &dyn Fn(&mut Setup)| {
        let mut smaller = setup.clone();
        change(&mut smaller);
        if smaller != *setup && holds(&smaller) {
            *setup = smaller;
        }
    };
    for _ in 0..SHRINKING_PASSES {
        for held in (0..setup.hands.len()).rev() {
            try_change(&mut setup, &|setup| _ = setup.hands.remove(held));
        }
        // Going down the board frees each falling stone before the one that bears it.
        for square in rules.shape().squares().collect::<Vec<_>>().into_iter().rev() {
            let above = rules.shape().offset(square, 0, 1).filter(|_| rules.has_falling_stones());
            if !is_royal(rules, &setup, square) && above.is_none_or(|above| setup.letters[above].is_none()) {
                let wall: SquareSet = square.set() - rules.start.walls;
                try_change(&mut setup, &|setup| (setup.letters[square], setup.walls) = (None, setup.walls - wall));
            }
        }
    }
    setup
}
