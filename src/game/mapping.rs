//! Replaces the kinds and regions in a rule set, as a swap, a new board or a game's slots require.

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::repeat;
use std::sync::Arc;

use itertools::Itertools;

use super::{
    BareLimit, CaptureOptions, Castling, Chase, Condition, Counting, DropRule, EffectRule, EnPassant, Endgame,
    FreeCastling, GoalRule, Impasse, Kinds, MovePattern, MoverEffect, Promotion, RuleSet, Tiebreak,
};
use crate::grid::Region;

type Replacements<'a, Old, New> = &'a mut dyn FnMut(&'static str, &Old) -> Vec<New>;

/// Replaces the kinds and regions of a [`RuleSet`]. Both callbacks are told the key that is being mapped.
pub(super) struct Mapping<'a, Old, New> {
    key: &'static str,
    replacements: Replacements<'a, Old, New>,
    region: &'a mut dyn FnMut(&'static str, Region) -> Region,
    /// The lists already mapped for this key, so that equal lists share their memory.
    lists: HashMap<Arc<[Old]>, Arc<[New]>>,
}

impl<'a, Old: Clone + Eq + Hash, New: Clone + Eq + Hash> Mapping<'a, Old, New> {
    pub(super) fn new(
        replacements: Replacements<'a, Old, New>,
        region: &'a mut dyn FnMut(&'static str, Region) -> Region,
    ) -> Self {
        Mapping { key: "", replacements, region, lists: HashMap::new() }
    }

    pub(super) fn rule_set(&mut self, old: &RuleSet<Old>) -> RuleSet<New> {
        let CaptureOptions { blast, ref spares, sandwich, hostile, jumps } = old.capture_options;
        let hostile = hostile.map(|region| self.at("capture").region(region));
        RuleSet {
            shape: old.shape,
            shuffle: old.shuffle.map(|region| self.at("shuffle").region(region)),
            capture: old.capture,
            capture_options: CaptureOptions {
                blast,
                spares: self.at("capture").kinds(spares),
                sandwich,
                hostile,
                jumps,
            },
            captured_to: old.captured_to,
            demotes: old.demotes,
            effects: self.at("effects").effects(&old.effects),
            constraints: old.constraints.clone(),
            conditions: self.at("forbid").conditions(&old.conditions),
            drops: self.at("drops").drops(&old.drops),
            wall: old.wall,
            series: old.series.clone(),
            pass: old.pass,
            royals: self.at("royal").list(&old.royals.as_slice().into()).to_vec(),
            spare_royals: old.spare_royals,
            castling: self.at("castling").castling(&old.castling),
            en_passant: self.at("en_passant").en_passant(&old.en_passant),
            promotions: self.at("promotion").promotions(&old.promotions),
            goals: self.at("win").goals(&old.goals),
            losses: self.at("lose").goals(&old.losses),
            mated_side_wins: old.mated_side_wins,
            tiebreak: old.tiebreak.as_ref().map(|rule| self.at("tiebreak").tiebreak(rule)),
            repetition: old.repetition,
            chase: old.chase.as_ref().map(|rule| self.at("chase").chase(rule).into()),
            impasse: old.impasse.as_ref().map(|rule| self.at("impasse").impasse(rule).into()),
            counting: old.counting.as_ref().map(|rule| self.at("counting").counting(rule).into()),
            no_moves: old.no_moves,
            quiet_limit: old.quiet_limit,
            zeroing_kinds: old.zeroing_kinds.as_ref().map(|kinds| self.at("quiet_limit").kinds(kinds)),
            endgames: old
                .endgames
                .iter()
                .map(|&rule| Endgame { on: self.at("quiet_limit").region(rule.on), ..rule })
                .collect(),
        }
    }

    /// A kind that is replaced by several stays what the piece becomes.
    fn effects(&mut self, rules: &[EffectRule<Old>]) -> Arc<[EffectRule<New>]> {
        let map = |rule: &EffectRule<Old>| {
            let kinds = self.kinds(&rule.kinds);
            let effect = match &rule.effect {
                MoverEffect::Becomes(kind) => {
                    MoverEffect::Becomes((self.replacements)(self.key, kind).into_iter().next()?)
                }
                MoverEffect::TurnsOver => MoverEffect::TurnsOver,
                MoverEffect::ChangesSide => MoverEffect::ChangesSide,
                MoverEffect::Stays => MoverEffect::Stays,
            };
            Some(EffectRule { kinds, needs_capture: rule.needs_capture, effect })
        };
        rules.iter().filter_map(map).collect()
    }

    fn conditions(&mut self, rules: &[Condition<Old>]) -> Arc<[Condition<New>]> {
        let map = |Condition { pattern, unless, side }: &Condition<Old>| Condition {
            pattern: self.pattern(pattern),
            unless: unless.as_ref().map(|it| self.pattern(it)),
            side: *side,
        };
        rules.iter().map(map).collect()
    }

    fn pattern(&mut self, old: &MovePattern<Old>) -> MovePattern<New> {
        MovePattern {
            piece: self.kinds(&old.piece),
            sort: old.sort,
            from: self.region(old.from),
            to: self.region(old.to),
            takes: self.kinds(&old.takes),
            hops: self.kinds(&old.hops),
            like: self.kinds(&old.like),
            attacked_by: self.kinds(&old.attacked_by),
            guarded_by: self.kinds(&old.guarded_by),
            becomes: self.kinds(&old.becomes),
            having: old.having,
            having_on_file: old.having_on_file,
            in_check: old.in_check,
            gives_check: old.gives_check,
            takes_checker: old.takes_checker,
        }
    }

    fn drops(&mut self, rules: &[DropRule<Old>]) -> Arc<[DropRule<New>]> {
        let map = |rule: &DropRule<Old>| {
            let (kinds, on) = (self.kinds(&rule.kinds), self.region(rule.on));
            DropRule { kinds, on, side: rule.side, options: rule.options }
        };
        rules.iter().map(map).collect()
    }

    fn castling(&mut self, castling: &Castling<Old>) -> Castling<New> {
        let free = castling.free.as_ref().map(|free| FreeCastling { king: self.kinds(&free.king), to: free.to });
        Castling { with: self.kinds(&castling.with), free }
    }

    fn en_passant(&mut self, rule: &EnPassant<Old>) -> EnPassant<New> {
        EnPassant { kinds: self.kinds(&rule.kinds), on: self.region(rule.on) }
    }

    /// A rule whose piece is replaced by several kinds becomes one rule for each.
    fn promotions(&mut self, rules: &[Promotion<Old>]) -> Arc<[Promotion<New>]> {
        let map = |rule: &Promotion<Old>| {
            let (to, on, side) = (self.list(&rule.to), self.region(rule.on), rule.side);
            let from = rule.from.map(|region| self.region(region));
            let pieces = (self.replacements)(self.key, &rule.piece);
            pieces.into_iter().map(move |piece| Promotion { piece, on, from, to: Arc::clone(&to), side })
        };
        rules.iter().flat_map(map).unique().collect()
    }

    fn goals(&mut self, goals: &[GoalRule<Old>]) -> Arc<[GoalRule<New>]> {
        let map = |goal: &GoalRule<Old>| {
            let objective = goal.objective.map(|region| self.region(region));
            GoalRule {
                objective,
                kinds: self.kinds(&goal.kinds),
                side: goal.side,
                reply: goal.reply,
                options: goal.options,
            }
        };
        goals.iter().map(map).collect()
    }

    /// A kind that takes the place of several keeps the points of the first.
    fn tiebreak(&mut self, rule: &Tiebreak<Old>) -> Tiebreak<New> {
        match rule {
            Tiebreak::Winner(side) => Tiebreak::Winner(*side),
            Tiebreak::Points { points, komi } => {
                let map = |(kind, each): &(Old, u8)| (self.replacements)(self.key, kind).into_iter().zip(repeat(*each));
                let points = points.iter().flat_map(map).unique_by(|entry| entry.0.clone()).collect();
                Tiebreak::Points { points, komi: *komi }
            }
        }
    }

    fn chase(&mut self, rule: &Chase<Old>) -> Chase<New> {
        let (may_chase, exempt) = (self.kinds(&rule.may_chase), self.kinds(&rule.exempt));
        let tiers = rule.tiers.iter().map(|tier| self.kinds(tier)).collect();
        Chase { may_chase, exempt, exempt_on: self.region(rule.exempt_on), tiers }
    }

    fn impasse(&mut self, rule: &Impasse<Old>) -> Impasse<New> {
        Impasse { on: self.region(rule.on), pieces: rule.pieces, points: rule.points, major: self.kinds(&rule.major) }
    }

    fn counting(&mut self, rule: &Counting<Old>) -> Counting<New> {
        let map = |limit: &BareLimit<Old>| BareLimit {
            kinds: self.kinds(&limit.kinds),
            count: limit.count,
            moves: limit.moves,
        };
        let bare = rule.bare.iter().map(map).collect();
        Counting { without: self.kinds(&rule.without), moves: rule.moves, bare }
    }

    fn at(&mut self, key: &'static str) -> &mut Self {
        self.key = key;
        self.lists.clear();
        self
    }

    fn region(&mut self, region: Region) -> Region {
        (self.region)(self.key, region)
    }

    fn list(&mut self, list: &Arc<[Old]>) -> Arc<[New]> {
        let Mapping { key, replacements, lists, .. } = self;
        let mapped = || list.iter().flat_map(|kind| replacements(key, kind)).unique().collect();
        Arc::clone(lists.entry(Arc::clone(list)).or_insert_with(mapped))
    }

    fn kinds(&mut self, kinds: &Kinds<Old>) -> Kinds<New> {
        self.list(&kinds.0).into()
    }
}
