//! `playtest`: self-play, and a report on it.

mod report;
mod statistics;

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use report::Report;

use super::Context;
use super::arguments::Playtest;
use crate::computer::playtest;
use crate::sitting::fresh_seed;

pub(super) fn run(context: &Context, arguments: &Playtest, out: &mut impl Write) -> Result<()> {
    let rules = context.catalog()?.follow(&arguments.swaps.on(&arguments.game))?;
    // Short enough to retype, and for every JSON reader to keep exact.
    let seed = arguments.seed.unwrap_or_else(|| fresh_seed() % 1_000_000);
    let stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&stop))?;
    let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} games, {eta} left; Ctrl-C reports so far")?
        .progress_chars("=> ");
    let bar = ProgressBar::new(arguments.games.into()).with_style(style);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    let tally = pool.install(|| playtest(&rules, arguments.games, seed, &stop, || bar.inc(1)));
    bar.finish_and_clear();

    let report =
        Report { recipe: arguments.swaps.on(rules.name()), rules: &rules, tally, seed, asked: arguments.games.into() };
    let text = if arguments.json { format!("{:#}\n", report.json()) } else { report.text(&context.output_theme()) };
    Ok(out.write_all(text.as_bytes())?)
}
