//! `moves`, `replay` and `perft`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result};
use rayon::prelude::*;

use super::Context;
use super::arguments::{Moves, Perft, Replay, Start};
use super::records::{GivenFile, export};
use crate::catalog::{Catalog, GameChoice};
use crate::game::{Game, Move, MoveError, Notation, iccs};
use crate::session::{Seating, Session};
use crate::store::{EXTENSIONS, is_dash, pass_if_forced, pasted_moves, pgn};
use crate::text::quoted;

pub(super) fn begin(catalog: &Catalog, name: &str, start: &Start) -> Result<(Game, GameChoice)> {
    let rules = catalog.rules_for(&start.swaps.on(name))?;
    let game =
        start.fen.as_ref().map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, fen)).context("--fen")?;
    Ok((game, start.swaps.on(rules.name())))
}

/// [`begin`] for a game that will be played. A game that shuffles its start is dealt by `seed`, unless `--fen` is given.
pub(super) fn begin_dealt(catalog: &Catalog, name: &str, start: &Start, seed: u64) -> Result<(Game, GameChoice)> {
    let (game, choice) = begin(catalog, name, start)?;
    Ok((if start.fen.is_none() { Game::dealt(game.rules(), seed) } else { game }, choice))
}

fn play_all(game: &mut Game, moves: &[String], play: fn(&mut Game, &str) -> Result<(), MoveError>) -> Result<()> {
    let words = moves.iter().flat_map(|text| text.split_whitespace()).filter_map(pgn::unnumbered);
    let split = |word: &str| match pasted_moves(word, game) {
        Some(moves) => moves.into_iter().map(|text| (text, true)).collect(),
        None => vec![(word.to_owned(), false)],
    };
    let texts: Vec<(String, bool)> = words.flat_map(split).collect();
    let play_as = |respell: fn(&str) -> Option<String>| {
        let mut game = game.clone();
        for (index, (text, is_of_transcript)) in texts.iter().enumerate() {
            if *is_of_transcript {
                pass_if_forced(&mut game, text);
            }
            play(&mut game, respell(text).as_deref().unwrap_or(text)).map_err(|error| (index, error))?;
        }
        Ok(game)
    };
    // A list is ICCS only if it is not legal in our own coordinates. The reading that gets further gives the refusal.
    let played = play_as(|_| None).or_else(|own: (usize, MoveError)| match game.rules().notation() {
        Notation::Wxf => play_as(iccs::coordinates).map_err(|other| if other.0 > own.0 { other } else { own }),
        _ => Err(own),
    });
    *game = played.or_else(|(index, error)| {
        Err(error).with_context(|| format!("move {} of those given, {}", index + 1, quoted(&texts[index].0)))
    })?;
    Ok(())
}

pub(super) fn moves(catalog: &Catalog, Moves { game, start, moves }: &Moves, out: &mut impl Write) -> Result<()> {
    let (mut game, _) = begin(catalog, game, start)?;
    play_all(&mut game, moves, Game::play_text)?;
    let moves: BTreeSet<String> = game.legal_moves().into_iter().map(|mv| game.position().coordinates(mv)).collect();
    Ok(moves.iter().try_for_each(|text| writeln!(out, "{text}"))?)
}

/// Whether the first word after a game is a file. A legal move never is, even if a file has its name.
fn is_a_file(word: &str, start: &Game) -> bool {
    let path = Path::new(word);
    let has_extension =
        path.extension().and_then(OsStr::to_str).is_some_and(|end| EXTENSIONS.contains(&&*end.to_lowercase()));
    let could_be = is_dash(path) || has_extension || (path.exists() && !path.is_dir());
    could_be && play_all(&mut start.clone(), &[word.to_owned()], Game::play_text).is_err()
}

/// Whether an argument that may be a game or a file is meant as a game, even a misspelt one.
pub(super) fn names_a_game(source: &str, catalog: Option<&Catalog>) -> bool {
    let (is_game, path) = (catalog.is_some_and(|catalog| catalog.game_called(source).is_some()), Path::new(source));
    is_game || !(is_dash(path) || path.exists() || source.contains(['.', '/']))
}

/// The game that the arguments start with, and the moves that are left to play.
fn replayed<'a>(context: &Context, arguments: &'a Replay) -> Result<(Session, &'a [String])> {
    let Replay { source, start, moves, number, .. } = arguments;
    let (catalog, path) = (context.catalog(), Path::new(source));
    let (mut file, mut moves) = (None, &moves[..]);
    if names_a_game(source, catalog.as_ref().ok()) {
        let (game, choice) = begin(&catalog?, source, start)?;
        let Some((first, rest)) = moves.split_first().filter(|words| is_a_file(words.0, &game)) else {
            number.refuse_without_record()?;
            return Ok((Session::new(game, choice, Seating::hot_seat(), None), moves));
        };
        (file, moves) = (Some(Path::new(first)), rest);
    }
    start.refuse_with_file()?;
    Ok((GivenFile::new("replay", path, file, number).read_game(context)?, moves))
}

pub(super) fn replay(context: &Context, arguments: &Replay, out: &mut impl Write) -> Result<()> {
    let (mut session, moves) = replayed(context, arguments)?;
    play_all(&mut session.game, moves, |game, text| {
        game.outcome().map_or_else(|| game.play_text(text), |outcome| Err(MoveError::Over(outcome)))
    })?;
    if !moves.is_empty() {
        session.tags.remove_ending_tags();
        session.follow_game();
    }
    if let Some(format) = arguments.export.format() {
        return export(&session, format, out);
    }
    let result = session.game.outcome().map_or("*".to_owned(), |outcome| session.game.result(outcome));
    Ok(writeln!(out, "fen: {}\nresult: {result}", session.game.fen())?)
}

pub(super) fn perft(catalog: &Catalog, arguments: &Perft, out: &mut impl Write) -> Result<()> {
    let (game, _) = begin(catalog, &arguments.game, &arguments.start)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    let (position, depth) = (game.position(), arguments.depth);
    let count_after = |parts: &[Move]| {
        let mut position = position.clone();
        parts.iter().for_each(|&mv| _ = position.make(mv));
        position.perft(depth - 1)
    };
    let mut total = u64::from(depth == 0);
    // Chains of jumps can make more turns than memory holds, so they are taken a batch at a time.
    let mut turns = position.sorted_turns().peekable();
    while depth > 0 && turns.peek().is_some() {
        let batch: Vec<_> = turns.by_ref().take(4096).collect();
        let counts: Vec<u64> =
            pool.install(|| batch.par_iter().with_max_len(1).map(|parts| count_after(parts)).collect());
        total += counts.iter().sum::<u64>();
        for (parts, count) in batch.iter().zip(counts).filter(|_| arguments.divide) {
            writeln!(out, "{}: {count}", position.line_in_coordinates(parts).concat())?;
        }
    }
    Ok(writeln!(out, "{total}")?)
}
