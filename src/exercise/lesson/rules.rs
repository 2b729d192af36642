//! The lessons on each rule besides the kinds' moves and the ways to win.

use std::sync::Arc;

use itertools::Itertools;

use super::positions::{RandomTurn, last_positions, random_turns, shrunk, without_history};
use super::{Plan, Subject};
use crate::exercise::feat::Feat;
use crate::exercise::{Aim, Exercise};
use crate::game::{
    Capture, CaptureOptions, CapturedTo, ConditionScope, Constraint, Definition, Effect, Game, GoalKind, Jumps, Move,
    Need, NoMoves, Position, Rule, RuleSet, Rules, Setup, Turn,
};
use crate::text::{capitalised, listed, with_article};

/// A rule that shows in none of this many random positions gets no lesson.
const MOST_POSITIONS: usize = 20_000;
/// A long list of conditions is mostly variations on its first few.
const MOST_CONDITIONS: usize = 4;

/// The lessons on placing stones, which must come before any capture, and then all the others.
pub(super) fn plans(rules: &Rules) -> (Vec<Plan>, Vec<Plan>) {
    // Promotion comes first, since a move in any other lesson may offer one.
    let in_order = rules.in_force.iter().sorted_by_key(|rule| match rule {
        Rule::Effect(Effect::Promotion) => 0,
        Rule::Effect(Effect::ToHand) => 2,
        Rule::Turn(Turn::Drop) => 3,
        _ => 1,
    });
    let plans = in_order.flat_map(|&rule| plans_for(rules, rule));
    plans.partition(|plan| matches!(plan.subject, Subject::Feat(Feat::Drop(_))) && !rules.has_moving_kinds())
}

#[deny(clippy::wildcard_enum_match_arm)]
fn plans_for(rules: &Rules, rule: Rule) -> Vec<Plan> {
    let words = |rule| rules.rule_in_words(rule, &rules.start).into_iter().map(|entry| capitalised(&entry.1)).join(" ");
    let plan = |title: &str, text: String, feat| Plan::new(title, text, Subject::Feat(feat));
    let one = |title, feat| vec![plan(title, words(rule), feat)];
    match rule {
        Rule::Turn(Turn::Castling) => one("Castling", Feat::Castle),
        Rule::Turn(Turn::EnPassant) => one("En passant", Feat::EnPassant),
        Rule::Turn(Turn::Chain) => one("Chains", Feat::Chain),
        Rule::Turn(Turn::Hops) => one("Chains", Feat::Hops),
        Rule::Turn(Turn::Wall(_)) => one("Walls", Feat::Wall),
        Rule::Turn(Turn::Series) => one("Several moves", Feat::MoveAgain),
        Rule::Turn(Turn::Pass) => one("Passing", Feat::Pass),
        Rule::Turn(Turn::ForcedPass) if rules.no_moves() != NoMoves::Pass => one("Passing", Feat::Pass),
        Rule::Turn(Turn::ForcedPass) => {
            vec![plan("Passing", words(Rule::Goal(GoalKind::NoMoves(NoMoves::Pass))), Feat::Pass)]
        }
        Rule::Turn(Turn::Drop) => {
            let all = &rules.rule_set().drops;
            let kinds = |at: usize| rules.slots().filter(move |slot| all[at].covers(slot, all));
            // A drop that must capture is taught with capturing.
            let taught =
                (0..all.len()).filter(|&at| !matches!(all[at].options.needs, Some(Need::Capture | Need::Gate)));
            let title = |at: usize| match kinds(at).exactly_one() {
                Ok(slot) if all.len() > 1 => format!("Dropping {}", with_article(rules.kind_name(slot))),
                _ => "Drops".to_owned(),
            };
            taught.map(|at| plan(&title(at), rules.drop_in_words(&all[at]), Feat::Drop(kinds(at).collect()))).collect()
        }
        Rule::Capture(Capture::Surround, _) if rules.captured_to() != CapturedTo::Flipped => {
            let text = "A sandwich needs an enemy on one side, and a square on the other that a second enemy can \
                        reach. Move away, or fill that square.";
            vec![plan("Avoiding a sandwich", text.to_owned(), Feat::AvoidCapture)]
        }
        Rule::Constraint(constraint @ Constraint::MustCapture) => {
            vec![plan("Captures are compulsory", "If you can capture, you must.".to_owned(), Feat::Obey(constraint))]
        }
        Rule::Constraint(constraint @ Constraint::MostCaptures) => {
            let text = "Of several ways to capture, you must choose one that takes the most pieces.";
            vec![plan("Taking the most", text.to_owned(), Feat::Obey(constraint))]
        }
        Rule::Constraint(constraint @ (Constraint::NoChecks | Constraint::NoFacing | Constraint::Bikjang)) => {
            one("A forbidden move", Feat::Obey(constraint))
        }
        Rule::Condition(ConditionScope::Moves) => {
            let texts = rules.rule_in_words(rule, &rules.start).into_iter().take(MOST_CONDITIONS).enumerate();
            texts.map(|(index, text)| plan("A forbidden move", text.1, Feat::Heed(index))).collect()
        }
        Rule::Effect(Effect::Promotion) => Vec::from_iter(rules.promotions().first().map(|first| {
            let others = rules.promotions().iter().map(|rule| rule.piece).filter(|&slot| slot != first.piece);
            let others = listed(others.unique().map(|slot| rules.kind_name(slot)), "and");
            let also = if others.is_empty() { others } else { format!(" The {others} can be promoted too.") };
            let choice = if first.to.contains(&first.piece) { " So you may decline." } else { "" };
            plan("Promotion", rules.promotion_in_words(first) + choice + &also, Feat::Promote(first.piece))
        })),
        Rule::Turn(Turn::Gate) => {
            let gates = rules.rule_set().drops.iter().filter(|rule| rule.options.needs == Some(Need::Gate));
            vec![plan("Gates", gates.map(|rule| rules.drop_in_words(rule)).join(" "), Feat::Gate)]
        }
        Rule::Effect(Effect::Rebirth) => one("Rebirth", Feat::Rebirth),
        Rule::Effect(family @ (Effect::Retype | Effect::Defect | Effect::Stay)) => {
            let first = rules.rule_set().effects.iter().position(|rule| rule.effect.family() == family);
            first.into_iter().flat_map(|index| one("What a move does", Feat::Effect(index))).collect()
        }
        Rule::Effect(Effect::Blast) => one("Blasts", Feat::CaptureSeveral),
        Rule::Effect(Effect::ToHand) => one("Your hand", Feat::Capture(None)),
        Rule::Goal(GoalKind::Checkmate) if !rules.forbids_checks => {
            let royal = rules.royal_name().unwrap_or_default();
            let check =
                plan("Check", format!("A move that threatens to capture the {royal} gives check."), Feat::Check);
            vec![check, plan("Escaping check", words(rule), Feat::EscapeCheck)]
        }
        // These are taught with the kinds, the ways to win, or the rule that they refine.
        Rule::Capture(..)
        | Rule::Condition(ConditionScope::Threats)
        | Rule::Turn(Turn::EndlessDrop | Turn::ForcedDrop | Turn::CapturingDrop | Turn::Jumps(_))
        | Rule::Turn(Turn::EitherFace | Turn::TwoPassesEnd)
        | Rule::Effect(Effect::PromotionOnLeaving | Effect::Flip | Effect::StaysPromoted | Effect::HostileSquares)
        | Rule::Constraint(Constraint::NoFacingOnRanks)
        | Rule::Goal(GoalKind::Royals(_) | GoalKind::Refined(_) | GoalKind::MatedSideWins)
        | Rule::Goal(GoalKind::Checkmate | GoalKind::SpareRoyals | GoalKind::RoyalInHand | GoalKind::NoMoves(_))
        | Rule::Goal(GoalKind::Win(_) | GoalKind::Lose(_) | GoalKind::WinByEnemyPromotion | GoalKind::Reply) => {
            Vec::new()
        }
        // These take many moves to show, and seldom decide a beginner's game.
        Rule::Goal(GoalKind::Repetition | GoalKind::Chase | GoalKind::Impasse | GoalKind::Counting)
        | Rule::Goal(GoalKind::QuietLimit | GoalKind::ZeroingKinds | GoalKind::Endgames | GoalKind::Tiebreak) => {
            Vec::new()
        }
    }
}

/// The rules without their goals and limits, so that a small position is not over before it begins.
fn without_endings(rules: &Rules) -> RuleSet {
    let RuleSet { goals, losses, impasse, counting, quiet_limit, .. } = RuleSet::none();
    RuleSet { goals, losses, impasse, counting, quiet_limit, ..rules.rule_set().clone() }
}

/// The same with only what a first capture needs, since the other rules are taught later.
fn for_capturing(rules: &Rules) -> RuleSet {
    let (RuleSet { royals, spare_royals, castling, promotions, wall, .. }, usual) =
        (RuleSet::none(), without_endings(rules));
    let jumps = Jumps { is_flying: rules.jumps().is_flying, ..Jumps::default() };
    let capture_options = CaptureOptions { jumps, ..usual.capture_options.clone() };
    let constraints = Default::default();
    RuleSet {
        royals,
        spare_royals,
        castling,
        promotions,
        wall,
        capture_options,
        constraints,
        series: None,
        chase: None,
        ..usual
    }
}

/// Finds a position that shows `feat`, and takes away every piece that it does not need.
pub(super) fn example(rules: &Rules, feat: Feat) -> Option<(Exercise, String)> {
    let with = |rule_set| Rules::new(Definition { rule_set, ..rules.definition() });
    let losses = if feat == Feat::AvoidLoss { rules.rule_set().losses.clone() } else { Default::default() };
    // Every other rule is shown by a single move.
    let series = rules.rule_set().series.clone().filter(|_| feat == Feat::MoveAgain);
    let played = with(RuleSet { losses, series, ..without_endings(rules) });
    let shown = if let Feat::Capture(Some(_)) = feat { with(for_capturing(rules)) } else { Arc::clone(&played) };
    let exercise = |setup: &Setup, lead_in: &[Move]| {
        let mut start = Game::at(Position::new(&shown, setup).ok()?);
        lead_in.iter().try_for_each(|&mv| start.play(mv)).ok()?;
        let solution = vec![feat.example_in(start.position())?];
        Some(Exercise { start, aim: Aim::Feat(feat), solution })
    };
    let smallest = |setup: Setup, lead_in: &[Move]| {
        let castling =
            setup.castling.clone().filter(|_| matches!(feat, Feat::Castle | Feat::Gate)).or(Some(Vec::new()));
        let setup = Setup { castling, ..without_history(&shown, setup) };
        exercise(&setup, lead_in)?;
        exercise(&shrunk(&shown, setup, |smaller| exercise(smaller, lead_in).is_some()), lead_in)
    };
    // En passant cannot be understood without the move before it.
    let from_turn = |RandomTurn { before, moves, after }| match feat {
        Feat::EnPassant => smallest(before.setup(), &moves),
        _ => smallest(after.setup(), &[]),
    };
    let for_side = |side| {
        let suits = |after: &Position| after.turn() == side && feat.example_in(after).is_some();
        random_turns(&played, MOST_POSITIONS, suits).find_map(from_turn).or_else(|| {
            // Random play may never come near a loss, so the computer plays a game in which that loss wins.
            let goals = (feat == Feat::AvoidLoss).then(|| rules.rule_set().losses.clone())?;
            let reversed = with(RuleSet { goals, ..without_endings(rules) });
            last_positions(&reversed, side).filter(|setup| setup.turn == side).find_map(|setup| smallest(setup, &[]))
        })
    };
    let exercise = [rules.start.turn, !rules.start.turn].into_iter().find_map(for_side)?;
    let task = feat.task(&exercise.start);
    Some((exercise, task))
}
