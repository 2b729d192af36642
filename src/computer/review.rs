//! Judges every move of a game by the winning chances that it lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::level::Sight;
use super::{Advantage, Computer, Limits};
use crate::game::{Game, Mark, Move};
use crate::grid::Side;
use crate::text::capitalised;

/// For each position, so that forty moves take about ten seconds on two cores.
const SIGHT: Sight = Sight::new(i32::MAX, 130_000, 0, 0);
const SIGHT_IN_RACES: Sight = Sight::new(i32::MAX, 60_000, 0, 0).racing(200_000);
/// The least that a move must lose, of chances that run from -1 to 1.
const MARKS: [(f64, Mark); 3] = [(0.3, Mark::BLUNDER), (0.2, Mark::MISTAKE), (0.1, Mark::INACCURACY)];

#[derive(Clone, Debug)]
pub(crate) struct Judged {
    /// Before the move, and after it.
    pub(crate) before: Advantage,
    pub(crate) after: Advantage,
    pub(crate) mark: Option<Mark>,
    /// What the computer would have played, also in algebraic notation.
    pub(crate) best: Option<(Move, String)>,
}

/// One entry a ply.
#[derive(Clone, Debug)]
pub(crate) struct Review(pub(crate) Vec<Judged>);

impl Judged {
    /// `Mistake (+0.4 to -1.2); Nf3 was better.`, for a move that has a mark.
    pub(crate) fn in_words(&self) -> Option<String> {
        let name = Review::NAMES.iter().find(|entry| Some(entry.0) == self.mark)?.1;
        let (name, best) = (capitalised(name), &self.best.as_ref()?.1);
        Some(format!("{name} ({} to {}); {best} was better.", self.before, self.after))
    }
}

impl Review {
    /// Each mark with its name for one and for several.
    const NAMES: [(Mark, &str, &str); 3] = [
        (Mark::INACCURACY, "inaccuracy", "inaccuracies"),
        (Mark::MISTAKE, "mistake", "mistakes"),
        (Mark::BLUNDER, "blunder", "blunders"),
    ];

    /// On all cores; `None` if `stop` is set first. `judged` is called once for each position.
    pub(crate) fn of(game: &Game, stop: &Arc<AtomicBool>, judged: impl Fn() + Sync) -> Option<Review> {
        let look = |plies| {
            let found = (!stop.load(Ordering::Relaxed)).then(|| look_at(&game.after(plies), stop));
            judged();
            found
        };
        let positions: Vec<_> =
            (0..game.played().len() + 1).into_par_iter().with_max_len(1).map(look).collect::<Option<_>>()?;
        let judge = |index: usize| {
            let ((before, best), after) = (positions[index].clone(), positions[index + 1].0);
            let loss = (before.chances() - after.chances()) * f64::from(game.mover(index).forward());
            let is_another = best.as_ref().is_some_and(|best| best.1 != game.played()[index].algebraic);
            let mark = MARKS.iter().find(|entry| is_another && loss >= entry.0).map(|entry| entry.1);
            Judged { before, after, mark, best }
        };
        (!stop.load(Ordering::Relaxed)).then(|| Review((0..game.played().len()).map(judge).collect()))
    }

    /// How often `side` earned each mark: its sign, the count, and the two in words.
    pub(crate) fn tally(&self, game: &Game, side: Side) -> [(&'static str, usize, String); 3] {
        Review::NAMES.map(|(mark, one, several)| {
            let own = self
                .0
                .iter()
                .enumerate()
                .filter(|&(index, judged)| game.mover(index) == side && judged.mark == Some(mark));
            let count = own.count();
            (mark.sign().unwrap_or_default(), count, format!("{count} {}", if count == 1 { one } else { several }))
        })
    }
}

/// A new computer for each position, so that the order of the work changes nothing.
fn look_at(game: &Game, stop: &Arc<AtomicBool>) -> (Advantage, Option<(Move, String)>) {
    let mut computer = Computer::with_sight(if game.rules().has_line_goal() { SIGHT_IN_RACES } else { SIGHT }, 0);
    let (limits, mut score, mut line) = (Limits { stop: Arc::clone(stop), ..Limits::default() }, 0, Vec::new());
    let best = computer
        .think(game, limits, |progress| (score, line) = (progress.lines[0].score, progress.lines[0].moves.clone()));
    let advantage = game.outcome().map_or(Advantage::of(game.turn(), score), Advantage::at_the_end);
    (advantage, best.map(|mv| (mv, game.position().line_in_words(&computer.whole_turn(game, mv, &line)).concat())))
}
