//! `moves`, `replay` and `perft`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use rayon::prelude::*;

use super::arguments::{GameNumber, Moves, Perft, Replay, Start};
use super::{Context, print_message};
use crate::catalog::{Catalog, GameChoice};
use crate::game::{Game, Move, MoveError, Notation, iccs};
use crate::session::{Seating, Session};
use crate::store::{Input, Saved, is_dash, pgn};
use crate::text::quoted;

pub(super) fn begin(catalog: &Catalog, name: &str, start: &Start) -> Result<(Game, GameChoice)> {
    let rules = catalog.rules_for(&start.swaps.on(name))?;
    let game =
        start.fen.as_ref().map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, fen)).context("--fen")?;
    Ok((game, start.swaps.on(rules.name())))
}

fn play_all(game: &mut Game, moves: &[String], play: fn(&mut Game, &str) -> Result<(), MoveError>) -> Result<()> {
    let texts: Vec<&str> = moves.iter().flat_map(|text| text.split_whitespace()).filter_map(pgn::unnumbered).collect();
    let play_as = |respell: fn(&str) -> Option<String>| {
        let mut game = game.clone();
        for (index, &text) in texts.iter().enumerate() {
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
        Err(error).with_context(|| format!("move {} of those given, {}", index + 1, quoted(texts[index])))
    })?;
    Ok(())
}

pub(super) fn moves(catalog: &Catalog, Moves { game, start, moves }: &Moves, out: &mut impl Write) -> Result<()> {
    let (mut game, _) = begin(catalog, game, start)?;
    play_all(&mut game, moves, Game::play_text)?;
    let moves: BTreeSet<String> = game.legal_moves().into_iter().map(|mv| game.position().coordinates(mv)).collect();
    Ok(moves.iter().try_for_each(|text| writeln!(out, "{text}"))?)
}

pub(super) fn open_input(path: &Path) -> Result<Input> {
    Input::open(path).with_context(|| format!("cannot open {}", Input::name_of(path)))
}

/// Reads a game, with notes for the user: any warnings, and whether the file has further games.
pub(super) fn read_pgn(input: Input, number: &GameNumber, catalog: &Catalog) -> Result<(pgn::Imported, Vec<String>)> {
    let imported = pgn::read(input.bytes, number.wanted.unwrap_or(1) as usize, None, catalog)
        .with_context(|| format!("cannot open {}", input.name))?;
    let note = (imported.has_more && number.wanted.is_none())
        .then(|| "This is the first of several games in the file; --game N chooses another.".to_owned());
    let notes =
        imported.warnings.iter().map(|warning| format!("warning: {}: {warning}.", input.name)).chain(note).collect();
    Ok((imported, notes))
}

fn replayed(context: &Context, arguments: &Replay) -> Result<Session> {
    let (catalog, path) = (context.catalog(), Path::new(&arguments.source));
    let is_game = catalog.as_ref().is_ok_and(|catalog| catalog.game_called(&arguments.source).is_some());
    if is_game || !(is_dash(path) || path.exists() || arguments.source.contains(['.', '/'])) {
        arguments.number.refuse_without_pgn()?;
        let (game, choice) = begin(&catalog?, &arguments.source, &arguments.start)?;
        return Ok(Session::new(game, choice, Seating::hot_seat(), None));
    }
    ensure!(
        arguments.start.fen.is_none() && arguments.start.swaps.swap.is_empty(),
        "a file has its own start and pieces; leave out --fen and --swap"
    );
    read_game(context, path, &arguments.number, arguments.pgn)
}

/// Reads the game in a save or a PGN file. If `is_to_be_exported`, it prints what an export would omit.
pub(super) fn read_game(
    context: &Context,
    path: &Path,
    number: &GameNumber,
    is_to_be_exported: bool,
) -> Result<Session> {
    let input = open_input(path)?;
    if !input.is_save {
        let (imported, notes) = read_pgn(input, number, &context.catalog()?)?;
        let omission = imported.omission().filter(|_| is_to_be_exported);
        notes.iter().chain(&omission).for_each(|note| print_message(note));
        return Ok(imported.session);
    }
    number.refuse_without_pgn()?;
    let name = input.name.clone();
    match Saved::read(input)? {
        Saved::Game(session) => Ok(*session),
        other => bail!("{name} ({}) has no moves to replay; open it with `fairyboard resume`", other.title()),
    }
}

pub(super) fn export(session: &Session, out: &mut impl Write) -> Result<()> {
    let text = pgn::write(session);
    pgn::why_not_reopened(&text, &session.game).iter().for_each(|cause| print_message(&format!("warning: {cause}")));
    Ok(out.write_all(text.as_bytes())?)
}

pub(super) fn replay(context: &Context, arguments: &Replay, out: &mut impl Write) -> Result<()> {
    let mut session = replayed(context, arguments)?;
    let recorded = session.game.played().len();
    play_all(&mut session.game, &arguments.moves, |game, text| {
        game.outcome().map_or_else(|| game.play_text(text), |outcome| Err(MoveError::Over(outcome)))
    })?;
    if !arguments.moves.is_empty() {
        session.tags.remove_ending_tags();
        session.notes.split_off(&(recorded + 1));
    }
    if arguments.pgn {
        return export(&session, out);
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
        position.perft(depth - u32::from(!position.is_mid_turn()))
    };
    let mut total = 0;
    if depth == 0 {
        total = game.perft(0);
    } else if arguments.divide {
        // Chains of jumps can make more turns than memory holds, so they are taken a batch at a time.
        let mut turns = position.sorted_turns().peekable();
        while turns.peek().is_some() {
            let batch: Vec<_> = turns.by_ref().take(4096).collect();
            let counts: Vec<u64> =
                pool.install(|| batch.par_iter().with_max_len(1).map(|parts| count_after(parts)).collect());
            for (parts, count) in batch.iter().zip(counts) {
                writeln!(out, "{}: {count}", position.line_in_coordinates(parts).concat())?;
                total += count;
            }
        }
    } else {
        total = pool.install(|| game.legal_moves().par_iter().with_max_len(1).map(|&mv| count_after(&[mv])).sum());
    }
    Ok(writeln!(out, "{total}")?)
}
