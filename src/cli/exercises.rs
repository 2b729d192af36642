//! `learn` and `puzzles`: opens their screen, or prints a list of puzzles.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::arguments::{Learn, Puzzles, Swaps};
use super::launch::launch;
use super::{Context, interrupt_flag};
use crate::catalog::GameChoice;
use crate::exercise::{Finder, Puzzle};
use crate::game::Rules;
use crate::session::short_seed;
use crate::store::{PuzzleFile, SaveFolder};
use crate::text::counted;
use crate::tui::{self, Exercises, FirstScreen};

const USUAL_COUNT: u32 = 10;
/// The game of lichess's puzzles, which their file does not name.
const GAME_OF_FILES: &str = "chess";

fn game_named(context: &Context, name: Option<&str>, swaps: &Swaps) -> Result<(Arc<Rules>, GameChoice)> {
    let catalog = context.catalog()?;
    let rules = catalog.rules_for(&swaps.on(name.unwrap_or(catalog.default_game())))?;
    let choice = swaps.on(rules.name());
    Ok((rules, choice))
}

pub(super) fn learn(context: &Context, arguments: &Learn) -> Result<u8> {
    let (rules, choice) = game_named(context, arguments.game.as_deref(), &arguments.swaps)?;
    tui::run(launch(context, FirstScreen::Exercises(rules, choice, Exercises::Lessons)))
}

pub(super) fn puzzles(context: &Context, arguments: &Puzzles, out: &mut impl Write) -> Result<u8> {
    let name = arguments.game.as_deref().or(arguments.from.as_ref().map(|_| GAME_OF_FILES));
    let ((rules, choice), seed) =
        (game_named(context, name, &arguments.swaps)?, arguments.seed.unwrap_or_else(short_seed));
    let file = arguments.from.as_ref().map(|path| PuzzleFile::open(path, &rules)).transpose()?;
    let Some(count) = arguments.count.or(arguments.json.then_some(USUAL_COUNT)).map(|count| count as usize) else {
        let exercises = Exercises::Puzzles(file.map(Box::new), seed);
        return tui::run(launch(context, FirstScreen::Exercises(rules, choice, exercises)));
    };
    let puzzles = match file {
        Some(file) => read(context, file, count)?,
        None => find(context, &rules, seed, count)?,
    };
    ensure!(!puzzles.is_empty(), Finder::none_in(&choice.to_string()));
    if puzzles.len() < count {
        context.warn(format!("there were only {}", counted(puzzles.len(), "puzzle")));
    }
    if arguments.json {
        writeln!(out, "{:#}", puzzles.iter().map(as_json).collect::<Value>())?;
    } else {
        puzzles.iter().try_for_each(|one| writeln!(out, "{}\t{}\t{}", one.fen, one.moves.join(" "), one.rating))?;
    }
    Ok(0)
}

fn as_json(Puzzle { fen, moves, rating, motive, own, .. }: &Puzzle) -> Value {
    json!({ "fen": fen, "moves": moves, "rating": rating, "motive": motive, "own": own })
}

fn read(context: &Context, mut file: PuzzleFile, count: usize) -> Result<Vec<Puzzle>> {
    let puzzles = std::iter::from_fn(|| file.next_puzzle().transpose()).take(count).collect::<Result<_>>()?;
    file.warnings.iter().for_each(|warning| context.warn(format!("in {}, {warning}", file.name)));
    Ok(puzzles)
}

fn find(context: &Context, rules: &Arc<Rules>, seed: u64, count: usize) -> Result<Vec<Puzzle>> {
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len} puzzles; Ctrl-C prints those so far")?;
    let bar = ProgressBar::new(count as u64).with_style(style.progress_chars("=> "));
    bar.tick();
    let mut finder = Finder::new(rules, seed, interrupt_flag()?);
    finder.add_own_games(SaveFolder::new(&context.folders).games_to_learn_from(rules));
    let puzzles = bar.wrap_iter(finder.take(count)).collect();
    bar.finish_and_clear();
    Ok(puzzles)
}
