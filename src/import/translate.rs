//! Translates a variant's options to our rules, or finds the first option that we would play differently.

use super::army::Army;
use super::piece_types::PieceType;
use super::variant::ImportError;
use crate::catalog::first_conflict;
use crate::game::{RuleSet, Setup};
use crate::grid::Square;

impl Army<'_> {
    /// When it counts or forbids checks, Fairy-Stockfish also sees a check outside the piece's mobility region.
    fn refuse_false_checks(&self) -> Result<(), ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let uses_checks = self.has_king()
            && (variant.flag("checkCounting") || !variant.flag("checking") || !variant.flag("dropChecks"));
        for unit in self.units.iter().filter(|unit| uses_checks && unit.piece != PieceType::KING) {
            for side in unit.sides() {
                let (own, kings) = (variant.mobility(unit.piece)[side.index()], variant.mobility(PieceType::KING));
                let checks_outside =
                    (unit.unrestricted_captures(shape, side, own) & (kings[(!side).index()] - own)).any();
                let reason = "in fairyboard a piece gives no check outside its region";
                variant.refuse_if(checks_outside, &unit.piece.mobility_option(side), reason)?;
            }
        }
        Ok(())
    }

    /// In Fairy-Stockfish the square that a pawn steps over must be in its mobility region too.
    fn refuse_broken_steps(&self) -> Result<(), ImportError> {
        let regions = self.variant.mobility(PieceType::PAWN);
        for unit in self.units.iter().filter(|unit| unit.piece == PieceType::PAWN) {
            for side in unit.sides() {
                let leaves = |mover, from: Square, to| {
                    mover == side && from.distance(to) == 2 && !regions[side.index()].has(from.halfway_to(to))
                };
                let option = unit.piece.mobility_option(side);
                let reason = "in fairyboard a double step may cross a square outside the region";
                self.variant.refuse_if(unit.has_quiet_move(self.shape(), leaves), &option, reason)?;
            }
        }
        Ok(())
    }

    pub(super) fn translated(&self) -> Result<(RuleSet, Setup), ImportError> {
        self.refuse_broken_steps()?;
        self.refuse_false_checks()?;
        let (castling, start) = self.castling()?;
        let turning_over = self.turning_over()?;
        let mut rule_set = RuleSet {
            shape: self.shape(),
            castling,
            en_passant: self.en_passant()?,
            promotions: if turning_over.is_some() { Vec::new() } else { self.promotions()? }.into(),
            effects: turning_over.into_iter().collect(),
            ..RuleSet::default()
        };
        self.set_royals(&mut rule_set)?;
        self.set_captures(&mut rule_set)?;
        rule_set.drops = self.drops(&rule_set)?.into();
        rule_set.wall = self.wall(&rule_set)?;
        rule_set.conditions = self.conditions(&rule_set)?.into();
        self.set_endings(&mut rule_set)?;
        self.set_quiet_limit(&mut rule_set)?;
        self.refuse_forgotten_repetitions(&rule_set)?;
        if let Some(conflict) = first_conflict(&rule_set) {
            return Err(ImportError::new(self.variant.line, format!("its options conflict: {conflict}")));
        }
        Ok((rule_set, start))
    }
}
