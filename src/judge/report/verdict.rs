//! What the report concludes.

use itertools::Itertools;

use super::Report;
use crate::catalog::Swap;
use crate::game::{Game, Move};
use crate::judge::statistics::{Estimate, Trend, Verdict, percent, skill_in_words};
use crate::solver::Proof;
use crate::text::{capitalised, counted, wrapped_to};

impl Report {
    /// A proof outranks any number of games.
    pub(super) fn verdict_in_words(&self) -> String {
        match self.findings.proof {
            Proof::Unknown(_) => Verdict::of(&self.findings.tally.results).to_string(),
            proof => proof.to_string(),
        }
    }

    /// Returns `None` if only one strength was played.
    pub(super) fn trend(&self) -> Option<Trend> {
        let [weaker, stronger] = &*self.findings.by_strength else { return None };
        Some(Trend::of(weaker, stronger))
    }

    pub(crate) fn verdict(&self, width: usize) -> String {
        let (findings, start) = (&self.findings, &self.test.start);
        let mut text = format!("\nVerdict: {}.\n", self.verdict_in_words());
        match findings.proof {
            Proof::Win { .. } => text += &wrapped_to(width, "That is proved: ", &numbered_line(start, &findings.line)),
            Proof::Draw => text += "That is proved: neither side can force a win.\n",
            Proof::Unknown(_) => {}
        }
        if self.games() >= Verdict::MIN_GAMES {
            let Estimate { share, low, high } = Estimate::of_score(&findings.tally.results);
            text += &format!("White scores {} (95% interval {} to {}).\n", percent(share), percent(low), percent(high));
        }
        if let Some(trend) = self.trend().filter(|_| findings.skill.games() > 0) {
            text += &format!("{}.\n", capitalised(&trend.to_string()));
            let (won, games) = (findings.skill.wins[0], counted(findings.skill.games() as usize, "game"));
            let skill = skill_in_words(&findings.skill);
            text += &wrapped_to(width, "", &format!("The stronger side won {won} of {games}: {skill}."));
        }
        if let Proof::Unknown(moves) = findings.proof {
            let moves = counted(moves.into(), "move");
            text += &if self.test.deals {
                "Each game had a deal of its own; `fairyboard solve` takes one with --fen.\n".to_owned()
            } else {
                format!("There is no forced win within {moves}; `fairyboard solve` looks further.\n")
            };
            text += &self.advice();
        }
        let suggestions: String = self.suggestions().iter().map(|text| wrapped_to(width, "- ", text)).collect();
        if !suggestions.is_empty() {
            text += &format!("\nWhat to try\n{suggestions}");
        }
        text
    }

    fn advice(&self) -> String {
        match (&*self.choice.swaps, Verdict::of(&self.findings.tally.results)) {
            (_, Verdict::TooFewGames) => {
                format!("More games would tell: try --games {}.\n", (4 * self.games()).max(200))
            }
            ([Swap { side: Some(side), old, new }], verdict) => {
                let worth = match verdict {
                    Verdict::Favours(favoured) if favoured == *side => "better than",
                    Verdict::Favours(_) => "worse than",
                    _ => "about as good as",
                };
                format!("If the game is fair without the swap, the {new} is {worth} the {old}.\n")
            }
            _ => String::new(),
        }
    }
}

/// Writes a line as numbered moves, which `replay` can read.
pub(crate) fn numbered_line(start: &Game, line: &[Move]) -> String {
    let mut game = start.clone();
    line.iter().map_while(|&mv| game.play(mv).ok()).for_each(drop);
    let unfinished = game.outcome().is_none().then(|| "...".to_owned());
    game.numbered_moves().chain(unfinished).join(" ")
}
