//! Every rule that a game can have, in six closed families.
//!
//! A new rule is a new variant. The compiler then asks for its [properties](super::properties) and its
//! [words](super::words), and the computer's weights follow it without more ado.

use crate::game::{
    Capture, CaptureOptions, CapturedTo, Chain, Constraint, Definition, GoalOptions, GoalRule, Jumps, MoverEffect,
    Need, NoMoves, Objective, Passing, Reply, RuleSet, Sandwich, SpareRoyals, WallRule,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Turn(Turn),
    /// The sandwich matters only for [`Capture::Surround`].
    Capture(Capture, Sandwich),
    Constraint(Constraint),
    Condition(ConditionScope),
    Effect(Effect),
    Goal(GoalKind),
}

/// What a turn may be, besides one move of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Castling,
    EnPassant,
    Drop,
    EndlessDrop,
    /// A drop that must be made while it can be.
    ForcedDrop,
    /// A drop that captures as a move does.
    CapturingDrop,
    /// A drop of a kind with a plus, from a hand that holds its plain form.
    EitherFace,
    Gate,
    Chain,
    /// Jumps with any option besides a compulsory chain.
    Jumps(Jumps),
    /// A series of hops that take nothing.
    Hops,
    Wall(WallRule),
    Series,
    Pass,
    TwoPassesEnd,
    /// A pass by a side that has no other move.
    ForcedPass,
}

/// What the entries of `forbid` bear on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConditionScope {
    Moves,
    /// Some attacks on a royal are no checks, since the capture would be forbidden.
    Threats,
}

/// What a move does, besides carrying its piece and removing what it captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Promotion,
    PromotionOnLeaving,
    Blast,
    /// Some empty squares close a sandwich.
    HostileSquares,
    ToHand,
    Flip,
    /// A promoted piece goes to a hand as it is.
    StaysPromoted,
    Rebirth,
    /// The piece that moves becomes another kind, changes side, or captures from where it stands.
    Retype,
    Defect,
    Stay,
}

impl MoverEffect {
    pub(crate) fn family(self) -> Effect {
        match self {
            MoverEffect::Becomes(_) | MoverEffect::TurnsOver => Effect::Retype,
            MoverEffect::ChangesSide => Effect::Defect,
            MoverEffect::Stays => Effect::Stay,
        }
    }
}

/// How a game can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalKind {
    Checkmate,
    /// A side may have several royals, and only its last can be mated.
    SpareRoyals,
    /// Several kinds are royal, or check binds a side that has several royals.
    Royals(SpareRoyals),
    /// A side starts with its royal in hand, and can be mated once it is dropped.
    RoyalInHand,
    Win(Objective<()>),
    Lose(Objective<()>),
    /// A win for leaving the enemy too few of a kind, which the enemy can bring about by promoting one.
    WinByEnemyPromotion,
    /// A goal that is met can be answered by meeting one too.
    Reply,
    /// A goal has one of the options that refine it.
    Refined(GoalOptions),
    MatedSideWins,
    Tiebreak,
    NoMoves(NoMoves),
    Repetition,
    /// A repetition by perpetual chase is judged like one by perpetual check.
    Chase,
    Impasse,
    Counting,
    QuietLimit,
    /// The kinds that restart the quiet limit are named.
    ZeroingKinds,
    /// The quiet limit is shorter against a lone piece.
    Endgames,
}

impl Definition {
    /// The rules in force, in the order in which they are explained to a player.
    pub(super) fn rules_in_force(&self) -> Vec<Rule> {
        // Every field is named, so that a new one cannot be left out. The board and the shuffle only set up the start.
        let RuleSet {
            shape: _,
            shuffle: _,
            capture,
            capture_options: CaptureOptions { blast, spares: _, sandwich, hostile, jumps },
            captured_to,
            demotes,
            effects,
            constraints,
            conditions,
            drops,
            wall,
            series,
            pass,
            royals,
            spare_royals,
            castling,
            en_passant,
            promotions,
            goals,
            losses,
            mated_side_wins,
            tiebreak,
            repetition,
            chase,
            impasse,
            counting,
            no_moves: _,
            quiet_limit: _,
            zeroing_kinds,
            endgames,
        } = &self.rule_set;
        let turn = |rule, applies: bool| applies.then_some(Rule::Turn(rule));
        let effect = |rule, applies: bool| applies.then_some(Rule::Effect(rule));
        let goal = |rule, applies: bool| applies.then_some(Rule::Goal(rule));
        let royal_is_held =
            royals.iter().any(|&slot| self.start.hands.iter().any(|held| held.capital() == self.kinds[slot].1));
        let counts_promoting_kind = |goal: &GoalRule| {
            matches!(goal.objective, Objective::FewerThan(_))
                && promotions.iter().any(|rule| goal.kinds.contains(&rule.piece))
        };
        let no_moves = self.rule_set.no_moves();
        let usual_jumps = [Chain::None, Chain::Compulsory].map(|chain| Jumps { chain, ..Jumps::default() });

        let mut rules: Vec<Option<Rule>> =
            goals.iter().map(|rule| goal(GoalKind::Win(rule.objective.map(drop)), true)).collect();
        rules.extend(losses.iter().map(|rule| goal(GoalKind::Lose(rule.objective.map(drop)), true)));
        let options = goals.iter().chain(&**losses).map(|rule| rule.options);
        rules.extend(options.map(|options| goal(GoalKind::Refined(options), options != GoalOptions::default())));
        rules.extend([
            goal(GoalKind::WinByEnemyPromotion, goals.iter().any(counts_promoting_kind)),
            goal(GoalKind::Reply, goals.iter().any(|goal| goal.reply != Reply::None)),
            turn(Turn::Series, series.is_some()),
            turn(Turn::Drop, !drops.is_empty()),
            turn(Turn::EitherFace, drops.iter().any(|rule| rule.options.either_face)),
            turn(Turn::Gate, drops.iter().any(|rule| rule.options.needs == Some(Need::Gate))),
            turn(Turn::EndlessDrop, drops.iter().any(|rule| rule.options.is_endless)),
            turn(Turn::ForcedDrop, drops.iter().any(|rule| rule.options.comes_first)),
            turn(Turn::CapturingDrop, !drops.is_empty() && matches!(capture, Capture::Surround | Capture::Touch)),
            wall.map(|rule| Rule::Turn(Turn::Wall(rule))),
            Some(Rule::Capture(*capture, *sandwich)),
            effect(Effect::HostileSquares, hostile.is_some()),
            effect(Effect::Blast, *blast),
            turn(if *capture == Capture::Jump { Turn::Chain } else { Turn::Hops }, jumps.chain != Chain::None),
            turn(Turn::Jumps(*jumps), *capture == Capture::Jump && !usual_jumps.contains(jumps)),
            match captured_to {
                CapturedTo::Removed => None,
                CapturedTo::Hand => Some(Rule::Effect(Effect::ToHand)),
                CapturedTo::Flipped => Some(Rule::Effect(Effect::Flip)),
                CapturedTo::Reborn => Some(Rule::Effect(Effect::Rebirth)),
            },
            effect(Effect::StaysPromoted, !demotes && *captured_to == CapturedTo::Hand),
            goal(GoalKind::Checkmate, !royals.is_empty()),
            match (spare_royals, royals.len()) {
                (SpareRoyals::None, ..2) => None,
                (SpareRoyals::LastSafe, ..2) => Some(Rule::Goal(GoalKind::SpareRoyals)),
                _ => Some(Rule::Goal(GoalKind::Royals(*spare_royals))),
            },
            goal(GoalKind::RoyalInHand, royal_is_held),
            goal(GoalKind::MatedSideWins, *mated_side_wins),
        ]);
        let has_effect = |family| effects.iter().any(|rule| rule.effect.family() == family);
        rules.extend([Effect::Retype, Effect::Defect, Effect::Stay].map(|family| effect(family, has_effect(family))));
        rules.extend(constraints.iter().map(|&constraint| Some(Rule::Constraint(constraint))));
        rules.extend([
            turn(Turn::Castling, !castling.with.is_empty()),
            turn(Turn::EnPassant, !en_passant.kinds.is_empty()),
            effect(Effect::Promotion, !promotions.is_empty()),
            effect(Effect::PromotionOnLeaving, promotions.iter().any(|rule| rule.from.is_some())),
            (!conditions.is_empty()).then_some(Rule::Condition(ConditionScope::Moves)),
            (conditions.iter().any(|rule| rule.limits_checks(royals)))
                .then_some(Rule::Condition(ConditionScope::Threats)),
            turn(Turn::Pass, pass.is_free()),
            turn(Turn::TwoPassesEnd, *pass == Passing::TwoEnd),
            turn(Turn::ForcedPass, no_moves == NoMoves::Pass || *pass == Passing::WhenStuck),
            goal(GoalKind::NoMoves(no_moves), true),
            goal(GoalKind::Repetition, repetition.is_some()),
            goal(GoalKind::Chase, chase.is_some()),
            goal(GoalKind::Impasse, impasse.is_some()),
            goal(GoalKind::Counting, counting.is_some()),
            goal(GoalKind::QuietLimit, self.rule_set.quiet_limit() > 0),
            goal(GoalKind::ZeroingKinds, zeroing_kinds.is_some()),
            goal(GoalKind::Endgames, !endgames.is_empty()),
            goal(GoalKind::Tiebreak, tiebreak.is_some()),
        ]);
        rules.into_iter().flatten().collect()
    }
}
