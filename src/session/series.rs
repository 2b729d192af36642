//! Rematches: colours change, and the score runs on.

use serde::{Deserialize, Serialize};

use super::{Player, Seating, Session};
use crate::game::Game;
use crate::grid::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Series {
    /// The half points from earlier games, for the current White and the current Black.
    half_points: [u32; 2],
}

impl Session {
    /// The name of the player of `side`, if it has one other than its colour.
    pub(crate) fn name_of(&self, side: Side) -> Option<String> {
        let tag = self.tags.get(&side.to_string()).filter(|name| !name.trim_matches(['?', ' ']).is_empty());
        match (self.player(side), tag, self.series) {
            (Player::Computer, ..) => Some(format!("computer, {}", self.seating.difficulty)),
            (_, Some(name), _) => Some(name.to_owned()),
            _ if self.seating.sole_human().is_some() => Some("you".to_owned()),
            // Each game is worth two half points, and Player 1 had White in the first.
            (.., Some(Series { half_points: [white, black] })) => {
                Some(format!("Player {}", 1 + (white / 2 + black / 2 + white % 2 + side.index() as u32) % 2))
            }
            _ => None,
        }
    }

    /// The series score, including this game if it is over.
    fn half_points(&self) -> [u32; 2] {
        let earlier = self.series.unwrap_or_default().half_points;
        let won = |side| {
            self.game.outcome().map_or(0, |outcome| outcome.winner.map_or(1, |winner| 2 * u32::from(winner == side)))
        };
        Side::BOTH.map(|side| earlier[side.index()].saturating_add(won(side)))
    }

    /// The series score of the player of `side`.
    pub(crate) fn points_of(&self, side: Side) -> f64 {
        f64::from(self.half_points()[side.index()]) / 2.0
    }

    /// The next game of the series, from `start`.
    pub(crate) fn rematch(&self, start: Game) -> Session {
        let ([white, black], [first, second]) = (self.seating.players, self.half_points());
        let seating = Seating { players: [black, white], ..self.seating.for_next_game() };
        let series = Some(Series { half_points: [second, first] });
        Session { series, ..Session::begin(start, self.choice.clone(), seating, self.control()) }
    }
}
