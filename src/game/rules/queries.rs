//! What the computer and the screens may ask of a game's rules, besides its [properties](super::properties).
//!
//! These answers name single rules. That suits words and heuristics, but a proof must not rest on a rule's absence.

use crate::game::{Capture, Fate, NoMoves, Promotion, Repetition, Rule, Rules, Sandwich, Terms, WallRule};

impl Rules {
    /// The keys as they were written. This is for writing a game out, or for making another from it.
    pub(crate) fn keys(&self) -> &Terms {
        &self.terms
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.in_force.contains(&rule)
    }

    /// The kind that may not be left attacked.
    #[inline(always)]
    pub(crate) fn royal(&self) -> Option<usize> {
        self.terms.royal
    }

    /// The same, unless a side may have several.
    pub(crate) fn sole_royal(&self) -> Option<usize> {
        self.terms.royal.filter(|_| !self.terms.spare_royals)
    }

    #[inline(always)]
    pub(crate) fn capture(&self) -> Capture {
        self.terms.capture
    }

    #[inline(always)]
    pub(crate) fn fate(&self) -> Fate {
        self.terms.fate
    }

    #[inline(always)]
    pub(crate) fn has_blast(&self) -> bool {
        self.terms.manner.blast
    }

    pub(crate) fn sandwich(&self) -> Sandwich {
        self.terms.manner.sandwich
    }

    #[inline(always)]
    pub(crate) fn has_drops(&self) -> bool {
        !self.terms.drops.is_empty()
    }

    pub(crate) fn wall(&self) -> Option<WallRule> {
        self.terms.wall
    }

    pub(crate) fn promotions(&self) -> &[Promotion] {
        &self.terms.promotions
    }

    #[inline(always)]
    pub(crate) fn no_moves(&self) -> NoMoves {
        self.terms.no_moves()
    }

    pub(crate) fn repetition(&self) -> Option<Repetition> {
        self.terms.repetition
    }

    /// How many quiet moves by each side draw, or 0 if none do.
    #[inline(always)]
    pub(crate) fn quiet_limit(&self) -> u32 {
        self.terms.quiet_limit()
    }

    /// Whether a position can come back after a move that restarts the count of quiet moves.
    #[inline(always)]
    pub(crate) fn repeats_across_resets(&self) -> bool {
        self.properties.returns_material || self.terms.counts_progress()
    }
}
