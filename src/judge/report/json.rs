//! Writes the report as JSON. Scripts depend on these keys, so they may be added to but not changed.

use serde_json::{Map, Value, json};

use super::Report;
use crate::computer::{KindTally, Results};
use crate::judge::idle::Army;
use crate::judge::statistics::{Estimate, skill_in_words};
use crate::solver::Proof;

/// Adds `results` to a JSON object, with keys named after the two contestants.
fn with_results(mut object: Value, results: &Results, [first, second]: [&str; 2]) -> Value {
    object["games"] = json!(results.games());
    object[format!("{first}_wins")] = json!(results.wins[0]);
    object[format!("{second}_wins")] = json!(results.wins[1]);
    object["draws"] = json!(results.draws);
    object["unfinished"] = json!(results.unfinished);
    object[format!("{first}_score")] = json!(Estimate::of_score(results));
    object
}

fn kind([white, black]: [KindTally; 2]) -> Value {
    let mut object = json!(white + black);
    object["white"] = json!(white);
    object["black"] = json!(black);
    object
}

impl Report {
    pub(crate) fn json(&self) -> Value {
        let (findings, tally, rules) = (&self.findings, &self.findings.tally, self.test.start.rules());
        let kinds = rules.slots().map(|slot| (rules.kind(slot).name().to_owned(), kind(tally.kinds[slot])));
        let arrivals = rules.shape().squares().map(|square| (square.to_string(), json!(tally.arrivals[square])));
        let strengths = self.test.strengths.iter().zip(&findings.by_strength);
        let strengths =
            strengths.map(|(nodes, each)| with_results(json!({ "nodes": nodes }), each, ["white", "black"]));
        let skill = self.trend().map(|trend| {
            let words = json!({ "verdict": skill_in_words(&findings.skill), "edge": trend.to_string() });
            with_results(words, &findings.skill, ["stronger", "weaker"])
        });
        let shortest = tally.shortest.as_ref().map(|(number, game)| {
            let result = game.outcome().map_or("*", |outcome| outcome.score());
            json!({ "number": number, "result": result, "moves": game.history().collect::<Vec<_>>() })
        });
        let report = json!({
            "game": self.choice.game,
            "swaps": self.choice.swaps.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "fen": self.test.start.fen(),
            "dealt": self.test.deals,
            "seed": self.test.seed,
            "interrupted": self.games() + findings.skill.games() < self.test.all_games(),
            "verdict": self.verdict_in_words(),
            "solver": findings.proof.to_string(),
            "proved": !matches!(findings.proof, Proof::Unknown(_)),
            "strengths": strengths.collect::<Vec<_>>(),
            "skill": skill,
            "moves": { "shortest": tally.length_at(0.0), "median": tally.length_at(0.5), "longest": tally.length_at(1.0) },
            "lead": { "changes": tally.lead_changes, "games_with_changes": tally.comebacks, "decided_at": tally.decided_at() },
            "idle": Army::of(rules).idle(tally).map(|(slot, _)| rules.kind(slot).name()).collect::<Vec<_>>(),
            "suggestions": self.suggestions(),
            "shortest_game": shortest,
            "endings": tally.endings,
            "kinds": kinds.collect::<Map<_, _>>(),
            "arrivals": arrivals.collect::<Map<_, _>>(),
        });
        with_results(report, &tally.results, ["white", "black"])
    }
}
