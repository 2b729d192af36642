//! Translates the endings of xiangqi, shogi and makruk, whose options name piece types by convention.

use super::army::Army;
use super::regions::named_region;
use super::variant::ImportError;
use crate::catalog::first_conflict;
use crate::game::{BareLimit, CapturedTo, Chase, Counting, Impasse, Kinds, RuleSet};
use crate::grid::{Side, SquareSet};

/// The types that Fairy-Stockfish's chasing rule knows.
const CHASE_TYPES: [&str; 7] = ["king", "soldier", "fers", "elephant", "horse", "cannon", "rook"];
const CHASE_TIERS: [&[&str]; 3] = [&["fers", "elephant"], &["horse", "cannon"], &["rook"]];
/// A type, how many of it, and the moves that they have to mate a bare king.
const BARE_LIMITS: [(&str, u8, u8); 5] =
    [("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)];
const MAJOR_TYPES: [&str; 4] = ["rook", "bishop", "bers", "dragonHorse"];

impl Army<'_> {
    fn kinds_of(&self, options: &[&str]) -> Kinds<usize> {
        self.slots_where(|unit| options.contains(&&*unit.piece.option())).into()
    }

    fn chase(&self) -> Chase {
        let (variant, shape) = (self.variant, self.shape());
        let home = |side| {
            let ranks = (0..variant.number("soldierPromotionRank") - 1).map(|rank| match side {
                Side::White => SquareSet::rank(rank),
                Side::Black => SquareSet::rank(shape.ranks() - 1 - rank),
            });
            ranks.fold(SquareSet::EMPTY, |all, rank| all | rank) & shape.all()
        };
        let home = Side::BOTH.map(home);
        let rule = Chase {
            may_chase: self.kinds_of(&["king", "soldier"]),
            tiers: CHASE_TIERS.map(|tier| self.kinds_of(tier)).into(),
            ..Chase::default()
        };
        let exempt = self.kinds_of(&["soldier"]);
        if home[0].any() { Chase { exempt, exempt_on: named_region(home, shape), ..rule } } else { rule }
    }

    fn counting(&self) -> Counting {
        let limit = |(piece, count, moves)| BareLimit { kinds: self.kinds_of(&[piece]), count, moves };
        let bare = BARE_LIMITS.into_iter().map(limit).filter(|limit| !limit.kinds.is_empty()).collect();
        Counting { without: self.kinds_of(&["pawn"]), moves: 64, bare }
    }

    /// Returns how the game then differs from Fairy-Stockfish's. A child inherits these rules whether or not they suit
    /// its pieces, so a misfit is pointed out and does not keep the variant out.
    pub(super) fn set_regional_endings(&self, rule_set: &mut RuleSet) -> Result<Vec<&'static str>, ImportError> {
        let (variant, mut differences) = (self.variant, Vec::new());
        let is_other_count = !["none", "makruk"].contains(&&*variant.text("countingRule"));
        variant.refuse_if(is_other_count, "countingRule", "fairyboard counts only as makruk does")?;
        if variant.text("chasingRule") == "axf" && rule_set.repetition.is_some() {
            rule_set.chase = Some(self.chase().into());
            if first_conflict(rule_set).is_some() {
                rule_set.chase = None;
                differences.push("it has no rule against chasing, which does not fit its other rules");
            } else if self.kinds_of(&CHASE_TYPES).len() < self.units.len()
                || rule_set.captured_to != CapturedTo::Removed
            {
                differences.push("a chase with drops, or by a piece that xiangqi lacks, may be judged differently");
            }
        }
        if variant.text("countingRule") == "makruk" {
            let rule = self.counting();
            let promotes_others = rule_set.promotions.iter().any(|promotion| !rule.without.contains(&promotion.piece));
            rule_set.counting = Some(rule.into());
            if first_conflict(rule_set).is_some() {
                rule_set.counting = None;
                differences.push("it has no counting, which does not fit its other rules");
            } else if promotes_others {
                differences.push("a promotion does not restart its count");
            }
        }
        if variant.has_impasse && self.has_king() && self.shape().ranks() >= 3 {
            rule_set.impasse = Some(Impasse::usual(self.kinds_of(&MAJOR_TYPES)).into());
            differences.push("it has shogi's rule of impasse, which Fairy-Stockfish lacks");
        }
        Ok(differences)
    }
}
