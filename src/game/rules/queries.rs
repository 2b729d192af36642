//! What the computer and the screens may ask of a game's rules, besides its [properties](super::properties).
//!
//! These answers name single rules. That suits words and heuristics, but a proof must not rest on a rule's absence.

use crate::game::{
    Capture, CapturedTo, Chain, NoMoves, Promotion, Repetition, Rule, RuleSet, Rules, Sandwich, WallRule,
};

impl Rules {
    /// The keys as they were written. This is for writing a game out, or for making another from it.
    pub(crate) fn rule_set(&self) -> &RuleSet {
        &self.rule_set
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.in_force.contains(&rule)
    }

    /// The first of the kinds that may not be left attacked.
    #[inline(always)]
    pub(crate) fn royal(&self) -> Option<usize> {
        self.royals().first().copied()
    }

    #[inline(always)]
    pub(crate) fn royals(&self) -> &[usize] {
        &self.rule_set.royals
    }

    pub(crate) fn is_royal(&self, slot: usize) -> bool {
        self.royals().contains(&slot)
    }

    /// The royal kinds, unless a side can afford to lose one of several.
    pub(crate) fn uncapturable_kinds(&self) -> &[usize] {
        if self.rule_set.spare_royals.can_be_captured() { &[] } else { self.royals() }
    }

    #[inline(always)]
    pub(crate) fn capture(&self) -> Capture {
        self.rule_set.capture
    }

    #[inline(always)]
    pub(crate) fn captured_to(&self) -> CapturedTo {
        self.rule_set.captured_to
    }

    #[inline(always)]
    pub(crate) fn has_blast(&self) -> bool {
        self.rule_set.capture_options.blast
    }

    /// Whether hops that take nothing can be chained.
    pub(crate) fn has_hops(&self) -> bool {
        self.capture() == Capture::None && self.jumps().chain != Chain::None
    }

    pub(crate) fn sandwich(&self) -> Sandwich {
        self.rule_set.capture_options.sandwich
    }

    #[inline(always)]
    pub(crate) fn has_drops(&self) -> bool {
        !self.rule_set.drops.is_empty()
    }

    pub(crate) fn wall(&self) -> Option<WallRule> {
        self.rule_set.wall
    }

    pub(crate) fn promotions(&self) -> &[Promotion] {
        &self.rule_set.promotions
    }

    #[inline(always)]
    pub(crate) fn no_moves(&self) -> NoMoves {
        self.rule_set.no_moves()
    }

    pub(crate) fn repetition(&self) -> Option<Repetition> {
        self.rule_set.repetition
    }

    /// How many quiet moves by each side draw, or 0 if none do.
    #[inline(always)]
    pub(crate) fn quiet_limit(&self) -> u32 {
        self.rule_set.quiet_limit()
    }

    /// Whether a position can come back after a move that restarts the count of quiet moves.
    #[inline(always)]
    pub(crate) fn repeats_across_resets(&self) -> bool {
        self.properties.returns_material || self.rule_set.counts_progress()
    }
}
