//! Makes the weights and the ladders of ratings that come with the program. `examples/tune.rs` runs it, and it is no
//! part of the library's promises.
//!
//! Self-play games are kept in folders, with a file for each variant, so that features can be refitted without playing
//! again. A line is White's half-points, White's score and a FEN. An empty line ends a game.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;

use crate::computer::eval::Evaluator;
use crate::computer::eval::features::GENERAL_WEIGHTS;
use crate::computer::eval::fingerprint::RulesFingerprint;
use crate::computer::eval::sets::Sets;
use crate::computer::eval::weights::{Weights, of_slot};
use crate::computer::train::fit::{error, fit};
use crate::computer::train::games::{SelfPlayGame, even_opening};
use crate::computer::train::sample::Sample;
use crate::computer::{Ladder, Limits};
use crate::session::fresh_seed;
use crate::{Catalog, Game, Rules};

/// Each variant contributes at most this many games to the general weights.
const MAX_GENERAL_GAMES: usize = 2_500;
/// The work for each match of a built-in game's ladder.
const LADDER_WORK: u64 = 3_000_000;

/// Plays for `seconds` with the weights in the file `weights`, and appends the games to `folder`.
pub fn play(weights: &Path, folder: &Path, game: &str, seconds: u64, nodes: u64) -> Result<()> {
    let (rules, text) = (Catalog::built_in().rules(game)?, fs::read_to_string(weights)?);
    let weights = Sets::read(&text).map_err(|error| anyhow!(error))?.for_rules(&RulesFingerprint::of(&rules));
    let evaluator = Arc::new(Evaluator::with_weights(&rules, weights));
    let limits = Limits { deadline: Some(Instant::now() + Duration::from_secs(seconds)), ..Limits::default() };
    let opening = || even_opening(&evaluator, fresh_seed(), &limits);
    fs::create_dir_all(folder)?;
    let (mut file, mut games) = (File::options().create(true).append(true).open(folder.join(game))?, 0);
    while let Some(record) = SelfPlayGame::play(&[&evaluator], nodes, opening(), &limits) {
        let mut text = String::new();
        for (position, score) in &record.positions {
            writeln!(text, "{} {score} {}", record.half_points, position.fen())?;
        }
        file.write_all((text + "\n").as_bytes())?;
        games += 1;
    }
    println!("{game}: {games} games, with a swing of {}", evaluator.scale);
    Ok(())
}

fn read_game(text: &str, rules: &Arc<Rules>) -> Result<SelfPlayGame> {
    let mut record = SelfPlayGame { positions: Vec::new(), half_points: 1 };
    for line in text.lines().filter(|line| !line.is_empty()) {
        let (half_points, rest) = line.split_once(' ').context("a line has no score")?;
        let (score, fen) = rest.split_once(' ').context("a line has no position")?;
        record.half_points = half_points.parse()?;
        record.positions.push((Game::from_fen(rules, fen)?.position().clone(), score.parse()?));
    }
    Ok(record)
}

/// Reads the samples of a variant's first `most` games in `folders`, with the features below `features`.
fn samples(folders: &[PathBuf], evaluator: &Evaluator, features: usize, most: usize) -> Result<Vec<Sample>> {
    let rules = &evaluator.rules;
    let text: String = folders.iter().filter_map(|folder| fs::read_to_string(folder.join(rules.name())).ok()).collect();
    let games: Vec<_> = text.split("\n\n").take(most).collect();
    let of_game = |text| Ok(Sample::all_of(&read_game(text, rules)?, evaluator, features));
    Ok(games.into_par_iter().map(of_game).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Fits the weights, and prints the error before and after.
fn fit_and_report(name: &str, samples: &[Sample], prior: &Weights, features: usize) -> Weights {
    let weights = fit(samples, prior, features, (samples.len() as u64 / 60).clamp(1_500, 16_000));
    let [before, after] = [prior, &weights].map(|weights| error(samples, weights, features));
    println!("{name}: {} positions, error {before:.5} to {after:.5}", samples.len());
    weights
}

/// Rewrites the `weights` in that file: the general ones from the games named `general`, if any are, and then a set for
/// each of those named `with_sets`.
pub fn refit(weights: &Path, folders: &[PathBuf], general: &[&str], with_sets: &[&str]) -> Result<()> {
    let (catalog, text) = (Catalog::built_in(), fs::read_to_string(weights)?);
    let (mut base, mut pooled) = (Sets::read(&text).map_err(|error| anyhow!(error))?.general, Vec::new());
    for name in general {
        let evaluator = Evaluator::with_weights(&catalog.rules(name)?, base.clone());
        pooled.extend(samples(folders, &evaluator, GENERAL_WEIGHTS, MAX_GENERAL_GAMES)?);
    }
    base = fit_and_report("general", &pooled, &base, GENERAL_WEIGHTS);
    drop(pooled);
    let set = |name: &str| {
        let rules = catalog.rules(name)?;
        let (features, fingerprint) = (of_slot(rules.slots().len()), RulesFingerprint::of(&rules));
        let evaluator = Evaluator::with_weights(&rules, base.clone());
        let own = fit_and_report(name, &samples(folders, &evaluator, features, usize::MAX)?, &base, features);
        Ok(format!("\n{}", fingerprint.set_text(fingerprint.of_rules, name, &own, &base)))
    };
    let sets = with_sets.par_iter().copied().with_max_len(1).map(set).collect::<Result<String>>()?;
    let heading =
        "# Written by examples/tune.rs: the general weights, and then what the sets of some games change in them.";
    Ok(crate::store::write_atomically(weights, format!("{heading}\n{}{sets}", base.text(&Weights::zero(), None)))?)
}

/// Measures the ladder of each of `games`, and puts it in the file `ladders` in place of any earlier one.
pub fn measure_ladders(ladders: &Path, games: &[&str]) -> Result<()> {
    let text = fs::read_to_string(ladders)?;
    let is_kept = |line: &&str| line.starts_with('#') || games.iter().all(|game| !line.ends_with(&format!(" {game}")));
    let mut lines: Vec<String> = text.lines().filter(is_kept).map(str::to_owned).collect();
    for game in games {
        let rules = Catalog::built_in().rules(game)?;
        lines.push(Ladder::measure(&rules, LADDER_WORK).line(&rules));
    }
    Ok(crate::store::write_atomically(ladders, lines.join("\n") + "\n")?)
}
