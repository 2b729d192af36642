//! `value`: measures what a kind is worth, by self-play.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::{arguments, games_bar, interrupt_flag};
use crate::catalog::Catalog;
use crate::judge::{Interval, MeasuredValue, ValueMeasurement};
use crate::session::short_seed;
use crate::text::{counted, listed, pawns, wrapped};

fn exact(value: i32) -> f64 {
    f64::from(value) / 100.0
}

pub(super) fn run(catalog: &Catalog, arguments: &arguments::Value, out: &mut impl Write) -> Result<()> {
    let (kind, rules) = (catalog.named_or_inline(&arguments.kind)?.kind, catalog.rules(&arguments.game)?);
    let seed = arguments.seed.unwrap_or_else(short_seed);
    let measurement = ValueMeasurement::new(&kind, &rules, arguments.games.map(u64::from), seed, interrupt_flag()?)?;
    let bar = games_bar(measurement.games)?;
    let MeasuredValue { interval, estimate, known, results } = measurement.run(|| bar.inc(1));
    bar.finish_and_clear();

    let Interval { low, value, high, is_bounded } = interval;
    let is_as_estimated = (low..=high).contains(&estimate);
    let [low, value, high] = [low, value, high].map(exact);
    if arguments.json {
        let known: serde_json::Map<_, _> = known.into_iter().map(|(name, value)| (name, json!(exact(value)))).collect();
        let report = json!({
            "kind": kind.name(), "game": rules.name(), "pawns": value, "low": low, "high": high, "bounded": is_bounded,
            "estimate": exact(estimate), "known": known, "games": results.games(), "seed": seed,
            "interrupted": results.games() < measurement.games,
        });
        return Ok(writeln!(out, "{report:#}")?);
    }
    writeln!(out, "{} in {}: {value:.2} pawns (95% interval {low:.2} to {high:.2})", kind.name(), rules.name())?;
    let known = listed(known.iter().map(|(name, value)| format!("{name} {}", pawns(*value))), "and");
    let games = counted(results.games() as usize, "game");
    write!(out, "{}", wrapped("", &format!("From {games} with seed {seed}, against {known}.")))?;
    let advice = if !is_bounded {
        let more = (4 * results.games()).max(400);
        format!("That is too few games to tell. Try --games {more}; in some games, though, material hardly counts.")
    } else if is_as_estimated {
        format!("That agrees with the {} that the computer plays by.", pawns(estimate))
    } else {
        format!("The computer plays by {}. To correct that, give the kind `value = {value}`.", pawns(estimate))
    };
    Ok(write!(out, "{}", wrapped("", &advice))?)
}
