//! Writes the report as JSON. Scripts depend on these keys, so they may be added to but not changed.

use serde_json::{Map, Value, json};

use super::Report;
use crate::computer::{KindTally, Results};

use crate::judge::statistics::{Estimate, skill_in_words};
use crate::solver::Proof;

/// `names` are those of the two contestants.
fn results(results: &Results, names: [&str; 2]) -> Map<String, Value> {
    let Estimate { share, low, high } = Estimate::of_score(results);
    let entries = [
        ("games".to_owned(), json!(results.games())),
        (format!("{}_wins", names[0]), json!(results.wins[0])),
        (format!("{}_wins", names[1]), json!(results.wins[1])),
        ("draws".to_owned(), json!(results.draws)),
        ("unfinished".to_owned(), json!(results.unfinished)),
        (format!("{}_score", names[0]), json!({ "share": share, "low": low, "high": high })),
    ];
    entries.into_iter().collect()
}

fn joined(mut object: Value, more: Map<String, Value>) -> Value {
    object.as_object_mut().into_iter().zip([more]).for_each(|(object, more)| object.extend(more));
    object
}

fn kind([white, black]: [KindTally; 2]) -> Value {
    json!({
        "moves": white.moves + black.moves,
        "captures": white.captures + black.captures,
        "captured": white.captured + black.captured,
        "white": white,
        "black": black,
    })
}

impl Report {
    pub(crate) fn json(&self) -> Value {
        let (findings, tally, rules) = (&self.findings, &self.findings.tally, self.test.start.rules());
        let kinds = rules.slots().map(|slot| (rules.kind(slot).name().to_owned(), kind(tally.kinds[slot])));
        let arrivals = rules.shape().squares().map(|square| (square.to_string(), json!(tally.arrivals[square])));
        let strengths = self.test.strengths.iter().zip(&findings.by_strength);
        let strengths =
            strengths.map(|(nodes, each)| joined(json!({ "nodes": nodes }), results(each, ["white", "black"])));
        let skill = self.trend().map(|trend| {
            let words = json!({ "verdict": skill_in_words(&findings.skill), "edge": trend.in_words() });
            joined(words, results(&findings.skill, ["stronger", "weaker"]))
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
            "moves": { "shortest": self.length_at(0.0), "median": self.length_at(0.5), "longest": self.length_at(1.0) },
            "shortest_game": shortest,
            "endings": tally.endings,
            "kinds": kinds.collect::<Map<_, _>>(),
            "arrivals": arrivals.collect::<Map<_, _>>(),
        });
        joined(report, results(&tally.results, ["white", "black"]))
    }
}
