//! Translates the king, the pseudo-royal pieces and the rules on facing.

use itertools::Itertools;

use super::army::{Army, Unit};
use super::piece_types::PieceType;
use super::variant::ImportError;
use crate::game::{Constraint, RuleSet, SpareRoyals};
use crate::grid::{Side, SquareSet};

impl Army<'_> {
    /// Whether a royal is a king. Fairy-Stockfish's rules about checks apply to no other.
    pub(super) fn has_king(&self) -> bool {
        self.royals.iter().any(|&royal| self.units[royal].piece == PieceType::KING)
    }

    /// Whether a rule about checks applies, given whether its `option` asks for it.
    pub(super) fn binds_kings(&self, is_asked_for: bool, option: &str) -> Result<bool, ImportError> {
        let reason = "in fairyboard it would apply to every royal, and not only to a king";
        let has_others = self.royals.iter().any(|&royal| self.units[royal].piece != PieceType::KING);
        self.variant.refuse_if(is_asked_for && self.has_king() && has_others, option, reason)?;
        Ok(is_asked_for && self.has_king())
    }

    fn royal_option(&self) -> &'static str {
        if self.variant.flag("extinctionPseudoRoyal") { "extinctionPseudoRoyal" } else { "king" }
    }

    fn count_at_start(&self, slot: usize, side: Side) -> usize {
        let (setup, letter) = (&self.start.setup, self.units[slot].letter.of(side));
        setup.squares_of(letter).len() + setup.hands.iter().filter(|&&held| held == letter).count()
    }

    pub(super) fn find_royals(&self) -> Result<Vec<usize>, ImportError> {
        let variant = self.variant;
        let others = if variant.flag("extinctionPseudoRoyal") { variant.types("extinctionPieceTypes") } else { vec![] };
        let is_one_absent = variant.flag("blastOnCapture")
            && variant.text("extinctionValue") != "none"
            && others.iter().any(|&piece| self.slots_of(&[piece]).is_empty());
        let reason = "one of these is never in play, so the game is over at its start";
        variant.refuse_if(is_one_absent, "extinctionPieceTypes", reason)?;
        let royals = self.slots_of(&[&others[..], &[PieceType::KING]].concat());
        if variant.flag("blastOnCapture") && !royals.is_empty() {
            let needed = variant.number("extinctionOpponentPieceCount") + i32::from(variant.flag("extinctionClaim"));
            let is_lost_with_it = variant.text("extinctionValue") == "loss"
                && royals.len() == 1
                && Side::BOTH.map(|side| self.count_at_start(royals[0], side)) == [1; 2]
                && variant.number("extinctionPieceCount") == 0
                && needed <= 1;
            let reason = "Fairy-Stockfish cannot blow up a king; base it on `atomic`";
            variant.refuse_if(self.units[royals[0]].piece == PieceType::KING, "blastOnCapture", reason)?;
            let reason = "in fairyboard a side loses when its royal is blown up";
            variant.refuse_if(!is_lost_with_it, "extinctionValue", reason)?;
        }
        let is_held = |unit: &Unit| self.start.setup.hands.iter().any(|held| held.capital() == unit.letter);
        let is_in_hand =
            royals.iter().map(|&slot| &self.units[slot]).any(|unit| unit.piece != PieceType::KING && is_held(unit));
        variant.refuse_if(is_in_hand, self.royal_option(), "in fairyboard only a king can be dropped as a royal")?;
        Ok(royals)
    }

    /// In Fairy-Stockfish each type is judged apart, and is royal while a side has few enough of it.
    fn spare_royals(&self, rule_set: &RuleSet) -> Result<SpareRoyals, ImportError> {
        let (variant, option) = (self.variant, self.royal_option());
        let gains = |slot: usize, side: Side| {
            let rules = rule_set.promotions.iter().filter(|rule| rule.is_for(side) && rule.to.contains(&slot));
            rules
                .filter(|rule| !self.royals.contains(&rule.piece) && self.units[rule.piece].owners[side.index()])
                .count()
                > 0
        };
        // A side has no more pieces than the board has squares.
        let most = |slot: usize, side: Side| {
            let all =
                self.units.iter().positions(|unit| unit.owners[side.index()]).map(|at| self.count_at_start(at, side));
            if gains(slot, side) { all.sum() } else { self.count_at_start(slot, side) }
        };
        let counts = Side::BOTH.map(|side| {
            self.royals.iter().map(|&slot| (slot, most(slot, side))).filter(|count| count.1 > 0).collect_vec()
        });
        if counts.iter().all(|counts| counts.iter().map(|count| count.1).sum::<usize>() <= 1) {
            return Ok(SpareRoyals::None);
        }
        let limit = |slot: usize| match self.units[slot].piece {
            PieceType::KING => 1,
            _ => variant.number("extinctionPieceCount") as usize + 1,
        };
        let changes_kind =
            !rule_set.effects.is_empty() || rule_set.promotions.iter().any(|rule| self.royals.contains(&rule.piece));
        let has_plus = self.royals.iter().any(|&slot| self.units[slot].letter.has_plus);
        let reason = "in fairyboard a promotion to a spare royal counts at once, and each kind is not counted apart";
        variant.refuse_if(changes_kind || has_plus, option, reason)?;
        if counts.iter().flatten().all(|&(slot, most)| most <= limit(slot)) {
            return Ok(SpareRoyals::AllSafe);
        }
        let has_one_kind = |counts: &Vec<(usize, usize)>| match counts[..] {
            [(slot, most)] => most == 1 || (limit(slot) == 1 && self.units[slot].piece != PieceType::KING),
            _ => counts.is_empty(),
        };
        let reason = "in fairyboard check binds all of a side's royals, or else only its last";
        variant.refuse_if(!counts.iter().all(has_one_kind), option, reason)?;
        let reason = "in fairyboard a royal that is dropped may leave the last one in check";
        variant.refuse_if(variant.flag("capturesToHand"), option, reason)?;
        Ok(if variant.flag("dupleCheck") { SpareRoyals::OneSafe } else { SpareRoyals::LastSafe })
    }

    /// Fairy-Stockfish forbids facing along a rank too, which needs saying only if the kings can share one.
    fn can_kings_share_a_rank(&self) -> bool {
        let regions = self.variant.mobility(PieceType::KING);
        let [white, black] = regions
            .map(|squares| squares.into_iter().fold(SquareSet::EMPTY, |ranks, at| ranks | SquareSet::rank(at.y())));
        (white & black).any()
    }

    /// Sets the keys about royals, once the promotions and effects are known.
    pub(super) fn set_royals(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        (rule_set.royals, rule_set.spare_royals) = (self.royals.clone(), self.spare_royals(rule_set)?);
        let forbids_facing = self.binds_kings(variant.flag("flyingGeneral"), "flyingGeneral")?;
        rule_set.set(Constraint::NoFacing, forbids_facing);
        rule_set.set(Constraint::NoFacingOnRanks, forbids_facing && self.can_kings_share_a_rank());
        rule_set
            .set(Constraint::Bikjang, self.binds_kings(variant.flag("bikjangRule") && !forbids_facing, "bikjangRule")?);
        rule_set.set(Constraint::NoChecks, self.binds_kings(!variant.flag("checking"), "checking")?);
        for option in ["checkCounting", "perpetualCheckIllegal", "shogiPawnDropMateIllegal"] {
            self.binds_kings(variant.flag(option), option)?;
        }
        Ok(())
    }
}
