//! Scores, in centipawns.

use std::fmt;

use crate::game::Outcome;
use crate::grid::Side;

pub(super) const MAX_PLY: usize = 100;
/// The score of a won position. A win that is `n` plies away scores `n` less.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are forced wins.
pub(super) const DECISIVE: i32 = WIN - 1000;

/// Returns the moves to a forced result: positive if the side to move wins, and negative if it loses.
pub(crate) fn moves_to_win(score: i32) -> Option<i32> {
    (score.abs() > DECISIVE).then(|| score.signum() * ((WIN - score.abs() + 1) / 2))
}

/// Estimates the side to move's wins, draws and losses in a thousand games. The model is two independent trials at
/// [`Advantage::chances`], in which one success is a draw.
pub(crate) fn win_draw_loss(score: i32) -> [i32; 3] {
    let chance = (1.0 + Advantage(score).chances()) / 2.0;
    let [wins, losses] = [chance, 1.0 - chance].map(|chance| (1000.0 * chance * chance).round() as i32);
    [wins, 1000 - wins - losses, losses]
}

/// A score from White's point of view. It displays as `+0.8`, or as `#3` and `#-3` for a forced result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Advantage(pub(crate) i32);

impl Advantage {
    /// Converts a `score` that is from the point of view of `side`.
    pub(crate) fn of(side: Side, score: i32) -> Advantage {
        Advantage(score * side.forward())
    }

    pub(crate) fn at_the_end(outcome: Outcome) -> Advantage {
        outcome.winner.map_or(Advantage(0), |side| Advantage::of(side, WIN))
    }

    /// Returns the winning chances from -1 to 1, by the curve that lichess fitted to rated games of chess.
    pub(crate) fn chances(self) -> f64 {
        (f64::from(self.0) * 0.001_84).tanh()
    }

    /// Returns the score as seen one ply earlier, where a forced win is one ply further away.
    pub(super) fn a_ply_earlier(self) -> Advantage {
        Advantage(if self.0.abs() > DECISIVE { self.0 - self.0.signum() } else { self.0 })
    }

    /// Returns the moves to a forced result: positive if White wins, and negative if Black does.
    pub(crate) fn moves_to_win(self) -> Option<i32> {
        moves_to_win(self.0)
    }
}

impl fmt::Display for Advantage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.moves_to_win() {
            Some(0) => if self.0 > 0 { "1-0" } else { "0-1" }.to_owned(),
            Some(moves) => format!("#{moves}"),
            None if self.0.abs() < 5 => "0.0".to_owned(),
            None => format!("{:+.1}", f64::from(self.0) / 100.0),
        })
    }
}

/// Adds `bias` to `score`, unless that is a forced result.
pub(super) fn biased(score: i32, bias: i32) -> i32 {
    if score.abs() > DECISIVE - bias.abs() { score } else { score + bias }
}

/// A middlegame and an endgame value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Add, derive_more::Sub, derive_more::Mul)]
pub(crate) struct Tapered(pub(crate) i32, pub(crate) i32);
