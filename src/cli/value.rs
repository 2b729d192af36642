//! `value`: what a kind is worth, measured.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::{arguments, games_bar, interruption};
use crate::catalog::Catalog;
use crate::judge::{Weighing, Worth};
use crate::session::short_seed;
use crate::text::{counted, listed, pawns, wrapped};

fn exact(value: i32) -> f64 {
    f64::from(value) / 100.0
}

pub(super) fn run(catalog: &Catalog, arguments: &arguments::Value, out: &mut impl Write) -> Result<()> {
    let (kind, rules) = (catalog.named_or_inline(&arguments.kind)?.kind, catalog.rules(&arguments.game)?);
    let seed = arguments.seed.unwrap_or_else(short_seed);
    let weighing = Weighing::new(&kind, &rules, arguments.games.map(u64::from), seed, interruption()?)?;
    let bar = games_bar(weighing.games)?;
    let Worth { interval, estimate, known, results } = weighing.run(|| bar.inc(1));
    bar.finish_and_clear();

    if arguments.json {
        let [low, value, high] = [0, 1, 2].map(|end| interval.map(|interval| exact(interval[end])));
        let known: serde_json::Map<_, _> = known.into_iter().map(|(name, value)| (name, json!(exact(value)))).collect();
        let report = json!({
            "kind": kind.name(), "game": rules.name(), "pawns": value, "low": low, "high": high,
            "estimate": exact(estimate), "known": known, "games": results.games(), "seed": seed,
            "interrupted": results.games() < weighing.games,
        });
        return Ok(writeln!(out, "{report:#}")?);
    }
    let result = interval.map_or("too few games to tell".to_owned(), |interval| {
        let [low, value, high] = interval.map(exact);
        format!("{value:.2} pawns (95% interval {low:.2} to {high:.2})")
    });
    writeln!(out, "{} in {}: {result}", kind.name(), rules.name())?;
    let known = listed(known.iter().map(|(name, value)| format!("{name} {}", pawns(*value))), "and");
    let games = counted(results.games() as usize, "game");
    write!(out, "{}", wrapped("", &format!("From {games} with seed {seed}, against {known}.")))?;
    let advice = match interval {
        None => {
            format!("Try --games {}; in some games, though, material hardly tells.", (4 * results.games()).max(400))
        }
        Some([low, _, high]) if (low..=high).contains(&estimate) => {
            format!("That agrees with the {} that the computer plays by.", pawns(estimate))
        }
        Some([_, value, _]) => format!(
            "The computer plays by {}. To correct that, give the kind `value = {}`.",
            pawns(estimate),
            exact(value)
        ),
    };
    Ok(write!(out, "{}", wrapped("", &advice))?)
}
