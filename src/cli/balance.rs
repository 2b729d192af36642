//! `balance`: the search for a fairer start, and its report.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};

use super::{arguments, interrupt_flag, spinner};
use crate::catalog::{Catalog, game_block};
use crate::judge::{Balance, Candidate, Estimate, percent};
use crate::session::short_seed;
use crate::text::{counted, wrapped_to};

pub(super) fn run(catalog: &Catalog, arguments: &arguments::Balance, out: &mut impl Write) -> Result<()> {
    let rules = catalog.rules(&arguments.game)?;
    let (name, seed, stop) = (rules.name(), arguments.seed.unwrap_or_else(short_seed), interrupt_flag()?);
    ensure!(!rules.is_shuffled(), "{name} deals each game its own start, so it has none to balance; try `playtest`");
    let bar = spinner("{elapsed_precise} {wide_msg}", "Measuring the original; Ctrl-C reports so far")?;
    let balance = Balance::run(&rules, seed, arguments.minutes, Arc::clone(&stop), |balance| {
        let stage = if balance.finalists.is_empty() { "Searching" } else { "Measuring the finalists" };
        bar.set_message(format!("{stage}: {}; Ctrl-C reports so far", effort(balance)));
    });
    bar.finish_and_clear();

    let found = balance.found().filter(|_| !balance.candidates[0].is_fair());
    let broken = balance.candidates[1..].iter().filter(|candidate| candidate.proof.is_some()).count();
    let stopped = if stop.load(Ordering::Relaxed) { ", stopped early" } else { "" };
    let effort = effort(&balance);
    let headline = format!("{name}: {effort}, seed {seed}{stopped}. The solver broke {broken} of the new starts.");
    let report = [wrapped_to(77, "", &headline), table(&balance), wrapped_to(77, "", &conclusion(&balance))].join("\n");
    // The report is printed as comments, so that the whole output can be added to a pieces.toml.
    for line in report.lines() {
        writeln!(out, "{}", format!("# {line}").trim_end())?;
    }
    let name = catalog.free_game_name(&format!("{name}-balanced"));
    Ok(found.into_iter().try_for_each(|best| write!(out, "\n{}", game_block(&name, &rules, best.start.rules())))?)
}

fn effort(balance: &Balance<'_>) -> String {
    format!("{}, {}", counted(balance.candidates.len(), "start"), counted(balance.games() as usize, "game"))
}

fn row(label: &str, candidate: &Candidate) -> String {
    let is_fresh = candidate.fresh.games() > 0;
    let results = if is_fresh { candidate.fresh } else { candidate.search };
    let Estimate { share, low, high } = Estimate::of_score(&results);
    let figures = match candidate.proof {
        Some(proof) => format!("proved: {proof}"),
        None if results.games() == 0 => "not played".to_owned(),
        None => format!(
            "{:>5}  {:>4} to {:<4}  {:>9}  {:>5}{}",
            percent(share),
            percent(low),
            percent(high),
            percent(results.undecided() as f64 / results.games() as f64),
            results.games(),
            if is_fresh { "" } else { "*" }
        ),
    };
    wrapped_to(77, &format!("{label:<9}{figures:<39}"), &candidate.changes.join(" ")).trim_end().to_owned() + "\n"
}

fn table(balance: &Balance<'_>) -> String {
    let finalists = || balance.finalists.iter().map(|&index| &balance.candidates[index]);
    let rows: String = finalists().zip(1..).map(|(candidate, place)| row(&place.to_string(), candidate)).collect();
    let changes =
        if balance.sides_are_alike() { "White's changes; Black's alike" } else { "changes; capitals are White" };
    let is_unmeasured = |candidate: &Candidate| {
        candidate.proof.is_none() && candidate.fresh.games() == 0 && candidate.search.games() > 0
    };
    let footnote = if finalists().any(is_unmeasured) { "* The games that chose it, which flatter it.\n" } else { "" };
    let original = row("original", &balance.candidates[0]).trim_end().to_owned();
    format!("start    White  95% interval  undecided  games  {changes}\n{original}\n{rows}{footnote}")
}

fn conclusion(balance: &Balance<'_>) -> String {
    match balance.found() {
        _ if balance.candidates[0].is_fair() => "The original is within 45% to 55% already, so it needs no change.".to_owned(),
        Some(best) => format!(
            "In start 1, White scores {} on fresh seeds. To keep it, add this to your pieces.toml.",
            percent(Estimate::of_score(&best.fresh).share)
        ),
        None => "It found nothing: no start was shown to be within 45% to 55%. Try more --minutes or another --seed, or change the rules.".to_owned(),
    }
}
