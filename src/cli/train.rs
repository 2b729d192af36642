//! `train`: fits the computer's judgement to one game, and keeps the result if it plays better.

use std::io::Write;
use std::sync::atomic::Ordering;

use anyhow::{Context as _, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Context, arguments, interrupt_flag};
use crate::computer::eval::sets::use_trained;
use crate::computer::train::trainer::{Trainer, Training};
use crate::judge::{Estimate, percent};
use crate::session::short_seed;
use crate::store::{TrainedWeights, error_message};
use crate::text::{counted, printable, wrapped_to};

/// Makes the computer use the weights that earlier runs of `train` saved.
pub(super) fn load_trained_weights(context: &Context) {
    let warn = &mut |error| context.warn(error_message(&error));
    TrainedWeights::of(&context.folders).into_iter().for_each(|folder| use_trained(folder.read_all(warn)));
}

pub(super) fn run(context: &Context, arguments: &arguments::Train, out: &mut impl Write) -> Result<()> {
    let choice = arguments.swaps.on(&arguments.game);
    let (rules, seed) = (context.catalog()?.rules_for(&choice)?, arguments.seed.unwrap_or_else(short_seed));
    let folder =
        TrainedWeights::of(&context.folders).context("there is no home folder to keep the result in; set HOME")?;
    folder.make_folder()?;
    let bar = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template("{elapsed_precise} {pos} games: {wide_msg}")?);
    let played = |is_match: bool| {
        bar.set_message(if is_match { "the match; Ctrl-C ends it here" } else { "learning; Ctrl-C keeps nothing" });
        bar.inc(1);
    };
    let (time, games) = (arguments.minutes, arguments.games.into());
    let trainer = Trainer { rules: &rules, seed, time, games, stop: interrupt_flag()?, played: &played };
    let Training { game_count, results, key, set } = trainer.run();
    bar.finish_and_clear();

    let stopped = if trainer.stop.load(Ordering::Relaxed) { ", stopped early" } else { "" };
    let mut report = format!("{choice}: learned from {}, seed {seed}{stopped}. ", counted(game_count as usize, "game"));
    let (Estimate { share, low, high }, [wins, losses]) = (Estimate::of_score(&results), results.wins);
    report += &match results.games() {
        0 => "No match was played. ".to_owned(),
        games => format!(
            "Against its present judgement, the new one scored {} of {games} games (+{wins} ={} -{losses}; 95% interval {} to {}). ",
            percent(share),
            results.draws,
            percent(low),
            percent(high)
        ),
    };
    if low <= 0.5 {
        report += "It is not shown to be better, so nothing is kept. More --minutes and --games may help.";
        return Ok(write!(out, "{}", wrapped_to(79, "", &report))?);
    }
    let path = folder.save(key, &set)?;
    report += "It is kept, and the computer now plays this game by it. To undo that, delete:";
    Ok(writeln!(out, "{}{}", wrapped_to(79, "", &report), printable(&path.display().to_string()))?)
}
