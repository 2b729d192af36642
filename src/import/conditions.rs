//! Translates the options that forbid some moves, and those that turn a piece over.

use itertools::Itertools;

use super::army::Army;
use super::piece_types::PieceType;
use super::regions::named_region;
use super::variant::ImportError;
use crate::game::{Condition, EffectRule, Kinds, MovePattern, MoveSort, MoverEffect, RuleSet};
use crate::grid::Side;

fn forbidding(pattern: MovePattern) -> Condition {
    Condition { pattern, ..Condition::default() }
}

impl Army<'_> {
    /// The effect of `pieceDemotion`, where it and promotion are compulsory on every square.
    pub(super) fn turning_over(&self) -> Result<Option<EffectRule>, ImportError> {
        let variant = self.variant;
        let (demotes, needs_capture) = (variant.flag("pieceDemotion"), variant.flag("piecePromotionOnCapture"));
        if !(demotes || needs_capture) || !self.units.iter().any(|unit| unit.letter.has_plus) {
            return Ok(None);
        }
        let is_odd = |slot: usize| {
            let unit = &self.units[slot];
            let choices = unit.sides().flat_map(|side| variant.promotions(unit.letter, side)).unique().collect_vec();
            let has_only_a_face = !unit.letter.has_plus && matches!(choices[..], [face] if face.has_plus);
            !choices.is_empty() && (!has_only_a_face || unit.piece == PieceType::PAWN)
        };
        let is_plain = demotes
            && variant.flag("mandatoryPiecePromotion")
            && variant.squares("promotionRegion") == [self.shape().all(); 2]
            && variant.promotion_limits.values().all(|&most| most == 0)
            && !variant.flag("immobilityIllegal")
            && !(0..self.units.len()).any(is_odd);
        let option = if demotes { "pieceDemotion" } else { "piecePromotionOnCapture" };
        variant.fail_if(!is_plain, option, "in fairyboard a piece turns over on every square, and has no choice")?;
        Ok(Some(EffectRule { kinds: Kinds::default(), needs_capture, effect: MoverEffect::TurnsOver }))
    }

    fn promotion_limits(&self, rule_set: &RuleSet) -> Result<Vec<Condition>, ImportError> {
        let (variant, mut limits) = (self.variant, Vec::new());
        for (&piece, &most) in variant.promotion_limits.iter().filter(|limit| *limit.1 > 0) {
            let slots = self.slots_of(&[piece]);
            let rules = rule_set
                .promotions
                .iter()
                .filter(|rule| rule.to.iter().any(|to| *to != rule.piece && slots.contains(to)));
            for rule in rules {
                let is_own_form = slots.iter().any(|&slot| self.units[slot].letter.has_plus);
                let is_unlimited =
                    self.units[rule.piece].piece == PieceType::PAWN || variant.flag("mandatoryPiecePromotion");
                let reason = "fairyboard counts one kind, and keeps a piece that must promote from moving";
                variant.refuse_if(slots.len() > 1 || (is_own_form && is_unlimited), "promotionLimit", reason)?;
                limits.push((most, slots[0]));
            }
        }
        let groups = limits.into_iter().sorted().dedup().chunk_by(|limit| limit.0);
        let limit = |(most, slots): (u8, Vec<usize>)| MovePattern {
            becomes: slots.into(),
            having: Some(most),
            ..MovePattern::default()
        };
        Ok(groups
            .into_iter()
            .map(|(most, group)| (most, group.map(|limit| limit.1).collect()))
            .map(limit)
            .map(forbidding)
            .collect())
    }

    /// A piece may not enter a square where it must promote and cannot, or could never move again. It still checks there.
    fn barred_squares(&self) -> Vec<Condition> {
        let of_unit = |slot: usize| {
            let squares = Side::BOTH.map(|side| self.barred(&self.units[slot], side));
            let pattern = MovePattern {
                piece: vec![slot].into(),
                to: named_region(squares, self.shape()),
                ..MovePattern::default()
            };
            let checking = MovePattern { takes: self.royals.clone().into(), ..MovePattern::default() };
            let unless = (!self.royals.is_empty()).then_some(checking);
            (squares[0] | squares[1]).any().then_some(Condition { pattern, unless, side: None })
        };
        (0..self.units.len()).filter_map(of_unit).collect()
    }

    pub(super) fn conditions(&self, rule_set: &RuleSet) -> Result<Vec<Condition>, ImportError> {
        let (variant, any) = (self.variant, MovePattern::default);
        let mut patterns = Vec::new();
        let cannons = Kinds::from(self.slots_where(|unit| unit.piece.is("janggiCannon")));
        if !cannons.is_empty() {
            patterns.push(MovePattern { piece: cannons.clone(), hops: cannons.clone(), ..any() });
            patterns.push(MovePattern { piece: cannons.clone(), takes: cannons, ..any() });
        }
        for piece in variant.types("mutuallyImmuneTypes").into_iter().filter(|&piece| piece != PieceType::ANY) {
            let slots = self.slots_of(&[piece]);
            let reason = "in fairyboard such a royal would give no check either";
            variant.refuse_if(slots.iter().any(|slot| self.royals.contains(slot)), "mutuallyImmuneTypes", reason)?;
            patterns.extend((!slots.is_empty()).then(|| MovePattern {
                piece: slots.clone().into(),
                takes: slots.into(),
                ..any()
            }));
        }
        if self.binds_kings(!variant.flag("dropChecks") && !rule_set.drops.is_empty(), "dropChecks")? {
            patterns.push(MovePattern { sort: Some(MoveSort::Drop), gives_check: Some(true), ..any() });
        }
        let doubled = self.slots_where(|unit| self.is_never_doubled(unit) && !rule_set.drops.is_empty());
        if let (most @ 2..=16, [_, ..]) = (variant.number("dropNoDoubledCount"), &*doubled) {
            patterns.push(MovePattern {
                piece: doubled.into(),
                sort: Some(MoveSort::Drop),
                having_on_file: Some(most as u8),
                ..any()
            });
        }
        let becomes = self.promotions_en_passant(rule_set)?;
        if !becomes.is_empty() {
            patterns.push(MovePattern { sort: Some(MoveSort::EnPassant), becomes: becomes.into(), ..any() });
        }
        let mut conditions = patterns.into_iter().map(forbidding).collect_vec();
        if self.binds_kings(variant.flag("makpongRule"), "makpongRule")? {
            let pattern = MovePattern { piece: self.royals.clone().into(), in_check: Some(true), ..any() };
            conditions.push(Condition {
                pattern,
                unless: Some(MovePattern { takes_checker: Some(true), ..any() }),
                side: None,
            });
        }
        Ok([conditions, self.promotion_limits(rule_set)?, self.barred_squares()].concat())
    }
}
