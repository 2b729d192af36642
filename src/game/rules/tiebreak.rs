//! Who wins a game that its rules would otherwise draw.

use std::sync::Arc;

use crate::game::{Ending, Outcome, Position, Rules};
use crate::grid::Side;
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tiebreak<Kind = usize> {
    Winner(Side),
    /// The side with more points on the board wins.
    Points {
        /// If this is empty, each piece is worth one point. Otherwise a kind that is left out is worth none.
        points: Arc<[(Kind, u8)]>,
        /// The half points that are added to Black's.
        komi: i16,
    },
}

impl Position {
    /// The points of each side in halves, in a game whose tiebreak counts them.
    pub(crate) fn half_points(&self) -> Option<[i32; 2]> {
        let Some(Tiebreak::Points { points, komi }) = &self.rules.rule_set.tiebreak else { return None };
        let of_side = |side| match points[..] {
            [] => self.board.of_side(side).len(),
            _ => points.iter().map(|&(slot, each)| self.board.of_type(slot, side).len() * usize::from(each)).sum(),
        };
        let [white, black] = Side::BOTH.map(|side| 2 * of_side(side) as i32);
        Some([white, black + i32::from(*komi)])
    }

    pub(crate) fn tiebreak_winner(&self) -> Option<Side> {
        match self.rules.rule_set.tiebreak.as_ref()? {
            Tiebreak::Winner(side) => Some(*side),
            Tiebreak::Points { .. } => {
                let points = self.half_points()?;
                Side::BOTH.into_iter().find(|&side| points[side.index()] > points[(!side).index()])
            }
        }
    }

    /// The outcome of an ending that is a draw unless the tiebreak decides it.
    pub(in crate::game) fn tie(&self, ending: Ending) -> Outcome {
        let winner = self.tiebreak_winner();
        Outcome { is_by_tiebreak: winner.is_some(), ..Outcome::new(winner, ending) }
    }
}

impl Rules {
    pub(crate) fn has_tiebreak(&self) -> bool {
        self.rule_set.tiebreak.is_some()
    }

    pub(super) fn tiebreak_in_words(&self) -> Option<String> {
        let decision = match self.rule_set.tiebreak.as_ref()? {
            Tiebreak::Winner(side) => format!("{} wins", self.side_name(*side)),
            Tiebreak::Points { points, komi } => {
                let each = points.iter().map(|&(slot, each)| format!("{each} for each {}", self.kind_name(slot)));
                let count = match listed(each, "and") {
                    _ if points.is_empty() => "pieces on the board wins".to_owned(),
                    each => format!("points on the board wins: {each}"),
                };
                let favoured = self.side_name(if *komi > 0 { Side::Black } else { Side::White });
                let extra = format!(". {favoured} counts {} more", f64::from(komi.abs()) / 2.0);
                format!("the side with more {count}{}", if *komi == 0 { "" } else { &extra })
            }
        };
        Some(format!("Wherever these rules give a draw, {decision}."))
    }
}
