//! Fits the built-in weights and ratings by self-play. `docs/architecture.md` gives the whole procedure.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fairyboard::dev::tuning;

const USAGE: &str = "give one of
    play WEIGHTS FOLDER NODES GAME:SECONDS...
    fit WEIGHTS GENERAL,GAMES GAMES,WITH,SETS FOLDER...
    ladders LADDERS GAME...";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", weights, folder, nodes, games @ ..] => games.iter().try_for_each(|game| {
            let Some((game, seconds)) = game.split_once(':') else { bail!(USAGE) };
            tuning::play(Path::new(weights), Path::new(folder), game, seconds.parse()?, nodes.parse()?)
        }),
        ["fit", weights, general, with_sets, folders @ ..] => {
            let [general, with_sets] =
                [general, with_sets].map(|names| names.split_terminator(',').collect::<Vec<_>>());
            let folders: Vec<PathBuf> = folders.iter().map(PathBuf::from).collect();
            tuning::refit(Path::new(weights), &folders, &general, &with_sets)
        }
        ["ladders", ladders, games @ ..] => tuning::measure_ladders(Path::new(ladders), games),
        _ => bail!(USAGE),
    }
}
