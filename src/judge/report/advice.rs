//! What an inventor might try, for each fault that a playtest has shown.

use itertools::chain;

use super::Report;
use crate::judge::goals::{changed_keys, objectives, stepped};
use crate::judge::idle::Army;
use crate::judge::statistics::{Estimate, Verdict, percent};
use crate::solver::Proof;
use crate::text::{counted, listed};

/// A game is indecisive if more than this share of its games is shown to have no winner.
const MOST_UNDECIDED: f64 = 0.2;
/// A game drags if it is usually decided before this share of it has been played.
const EARLY: f64 = 0.45;
/// A game with fewer moves than this is over before both sides can make a plan.
const FEWEST_MOVES: usize = 6;

impl Report {
    pub(super) fn suggestions(&self) -> Vec<String> {
        if self.games() < Verdict::MIN_GAMES {
            return Vec::new();
        }
        let mut all: Vec<_> = chain!(self.on_edge(), self.on_draws(), self.on_pace(), self.on_idle_kinds()).collect();
        if !all.is_empty() && self.choice.swaps.is_empty() && !self.test.deals {
            all.push(format!("`fairyboard balance {}` tries other starts and goals for you.", self.choice));
        }
        all
    }

    /// Offers each goal's number one step easier or harder, or else `otherwise`.
    fn goal_changes(&self, is_easier: bool, otherwise: &str) -> String {
        let rules = self.test.start.rules();
        let keys = |old| stepped(old, is_easier).map(|new| changed_keys(old, new, rules.shape()));
        let keys: Vec<_> =
            objectives(rules.rule_set()).filter_map(keys).flatten().map(|key| format!("`{key}`")).collect();
        if keys.is_empty() { otherwise.to_owned() } else { format!("with {}", listed(keys, "or")) }
    }

    fn on_edge(&self) -> Option<String> {
        let ((Proof::Win { side, .. }, _) | (Proof::Unknown(_), Verdict::Favours(side))) =
            (self.findings.proof, Verdict::of(&self.findings.tally.results))
        else {
            return None;
        };
        Some(format!(
            "{side} has the better game. Start its pieces further from their goal, or give {} one more.",
            !side
        ))
    }

    fn on_draws(&self) -> Option<String> {
        let tally = &self.findings.tally;
        let Estimate { share, low, .. } = Estimate::of_count(tally.results.undecided(), self.games());
        let ban = if 2 * tally.repetitions > tally.results.undecided() { ", or make repetition a loss" } else { "" };
        let easier = self.goal_changes(true, "with stronger pieces or a second goal");
        (low > MOST_UNDECIDED)
            .then(|| format!("Nobody wins {} of the games. Make a win easier {easier}{ban}.", percent(share)))
    }

    fn on_pace(&self) -> Option<String> {
        let (tally, median) = (&self.findings.tally, self.findings.tally.length_at(0.5));
        if median < FEWEST_MOVES {
            let harder = self.goal_changes(false, "with more defenders or a larger board");
            return Some(format!("Games last about {}. Make a win harder {harder}.", counted(median, "move")));
        }
        // An uneven game is decided early because it is uneven, and that has its own advice.
        let is_telling = 2 * tally.results.undecided() < self.games() && self.on_edge().is_none();
        let share = tally.decided_at().filter(|&share| share < EARLY && is_telling)?;
        let easier = self.goal_changes(true, "with a second goal, such as a number of captures");
        Some(format!(
            "Games are decided {} of the way through, and then drag on. End them sooner {easier}.",
            percent(share)
        ))
    }

    fn on_idle_kinds(&self) -> Option<String> {
        let rules = self.test.start.rules();
        let named = |(slot, share): (usize, f64)| format!("the {} ({:.1}%)", rules.kind_name(slot), 100.0 * share);
        let idle: Vec<_> = Army::of(rules).idle(&self.findings.tally).map(named).collect();
        let remedy = "Start an idle kind nearer the middle, give it more moves, or leave it out.";
        (!idle.is_empty()).then(|| format!("Few of the moves are made by {}. {remedy}", listed(idle, "and")))
    }
}
