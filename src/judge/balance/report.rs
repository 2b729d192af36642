//! What `balance` found, as text and as games.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use itertools::Itertools;

use super::{Balance, Candidate};
use crate::game::Rules;
use crate::judge::statistics::{Estimate, percent};
use crate::text::{counted, listed, wrapped_to};

/// One of the best versions of a game.
pub(crate) struct Finalist<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    pub(crate) changes: String,
    /// Whether it was shown to be fair, and better than the original.
    pub(crate) is_accepted: bool,
}

/// Keys are set apart by commas, and pieces by spaces.
fn changes_of(candidate: &Candidate) -> String {
    let (keys, pieces): (Vec<_>, Vec<_>) = candidate.changes.iter().partition(|change| change.contains('='));
    keys.into_iter().cloned().chain((!pieces.is_empty()).then(|| pieces.into_iter().join(" "))).join(", ")
}

impl Balance {
    fn best(&self) -> impl Iterator<Item = &Candidate> {
        self.finalists.iter().map(|&index| &self.candidates[index])
    }

    /// The finalists in the order of the report, with the best first.
    pub(crate) fn finalists(&self) -> impl Iterator<Item = Finalist<'_>> {
        self.best().enumerate().map(|(place, candidate)| Finalist {
            rules: candidate.start.rules(),
            changes: changes_of(candidate),
            is_accepted: place == 0 && self.found().is_some(),
        })
    }

    pub(super) fn effort(&self) -> String {
        let games: u64 = self.candidates.iter().map(Candidate::games).sum();
        format!("{}, {}", counted(self.candidates.len(), "version"), counted(games as usize, "game"))
    }

    /// The report, in paragraphs that an empty line separates. `width` is at least 60.
    pub(crate) fn report(&self, width: usize) -> String {
        let broken = self.candidates[1..].iter().filter(|candidate| candidate.proof.is_some()).count();
        let stopped = if self.halt.stop.load(Ordering::Relaxed) { ", stopped early" } else { "" };
        let (name, effort, seed) = (self.candidates[0].start.rules().name(), self.effort(), self.seed);
        let headline =
            format!("{name}: {effort}, seed {seed}{stopped}. The solver broke {broken} of the new versions.");
        let [headline, conclusion] = [headline, self.conclusion()].map(|text| wrapped_to(width, "", &text));
        [headline, self.table(), self.changes(width), conclusion].iter().filter(|text| !text.is_empty()).join("\n")
    }

    fn row(&self, label: &str, candidate: &Candidate) -> String {
        let is_fresh = candidate.fresh.results.games() > 0;
        let tally = if is_fresh { &candidate.fresh } else { &candidate.tally };
        let (Estimate { share, low, high }, games) = (Estimate::of_score(&tally.results), tally.results.games());
        let idlest = self.standard().army.shares(tally).map(|kind| kind.1).fold(1.0, f64::min);
        let figures = match candidate.proof {
            Some(proof) => format!("proved: {proof}"),
            None if games == 0 => "not played".to_owned(),
            None => format!(
                "{:>5} {:>4} to {:<4} {:>9} {:>5} {:>5.1}% {games:>5}{}",
                percent(share),
                percent(low),
                percent(high),
                percent(tally.results.undecided() as f64 / games as f64),
                tally.length_at(0.5),
                100.0 * idlest,
                if is_fresh { "" } else { "*" }
            ),
        };
        format!("{label:<9}{figures}\n")
    }

    fn table(&self) -> String {
        let rows: String =
            self.best().zip(1..).map(|(candidate, place)| self.row(&place.to_string(), candidate)).collect();
        let is_unmeasured =
            |each: &Candidate| each.proof.is_none() && each.fresh.results.games() == 0 && each.games() > 0;
        let footnote =
            if self.best().any(is_unmeasured) { "* The games that chose it, which flatter it.\n" } else { "" };
        let original = self.row("original", &self.candidates[0]);
        format!("version  White 95% interval undecided moves idlest games\n{original}{rows}{footnote}")
    }

    fn changes(&self, width: usize) -> String {
        let whose =
            if self.editor.sides_are_alike() { "Black's pieces change as White's do" } else { "capitals are White" };
        let row =
            |(candidate, place): (&Candidate, usize)| wrapped_to(width, &format!("{place}  "), &changes_of(candidate));
        let rows: String = self.best().zip(1..).map(row).collect();
        if rows.is_empty() { rows } else { format!("What changed ({whose})\n{rows}") }
    }

    fn conclusion(&self) -> String {
        let Some(best) = self.found() else {
            return if self.candidates[0].is_fair() {
                "The original is within 45% to 55% already, and no version was shown to be better.".to_owned()
            } else {
                "It found nothing: no version was shown to be within 45% to 55%. Try more time or another seed."
                    .to_owned()
            };
        };
        let (rules, results) = (best.start.rules(), &best.fresh.results);
        let idle = self.standard().army.idle(&best.fresh).map(|(slot, _)| format!("the {}", rules.kind_name(slot)));
        let idle = Some(listed(idle, "and")).filter(|idle| !idle.is_empty());
        format!(
            "In version 1, White scores {} on fresh seeds, and {} of the games have a winner.{}",
            percent(Estimate::of_score(results).share),
            percent(1.0 - results.undecided() as f64 / results.games() as f64),
            idle.map_or(String::new(), |idle| format!(" It still makes little use of {idle}."))
        )
    }
}
