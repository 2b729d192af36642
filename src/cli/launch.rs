//! The commands that open a screen. All that can be refused is refused before the terminal is touched.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context as _, Error, Result, bail, ensure};

use super::Context;
use super::arguments::{Battleship, GameNumber, Play, Study};
use super::positions::{begin_dealt, names_a_game};
use super::records::GivenFile;
use crate::battleship::{Duel, Format, Skill};
use crate::catalog::{Catalog, CatalogError};
use crate::computer::Level;
use crate::game::Game;
use crate::grid::Shape;
use crate::network::Options;
use crate::session::{Difficulty, Edit, NodeId, Player, Sandbox, Seating, Session, fresh_seed, short_seed};
use crate::store::{Input, OpenElsewhere, SaveFolder, SaveSlot, Saved, is_dash};
use crate::text::{is_valid_name, quoted};
use crate::tui::{self, FirstScreen, Launch};

pub(super) fn launch(context: &Context, first_screen: FirstScreen) -> Launch {
    Launch {
        first_screen,
        slot: SaveSlot::default(),
        is_first_run: false,
        opens_on_games: false,
        opens_on_mistakes: false,
        greeting: None,
        game: None,
        warnings: context.warnings.borrow().clone(),
        catalog: context.catalog(),
        pieces: context.pieces.clone(),
        folders: context.folders.clone(),
        capabilities: context.capabilities,
        theme: context.theme,
        playtest_seed: short_seed(),
        network_flags: Options::default(),
        invitation_file: None,
    }
}

fn open(context: &Context, (saved, slot): (Saved, SaveSlot), greeting: Option<String>) -> Result<u8> {
    tui::run(Launch { slot, greeting, ..launch(context, FirstScreen::Saved(saved)) })
}

fn warn_of_save(context: &Context, path: &Path, error: &Error) {
    // The folder comes last, where the screen may cut it off.
    let (name, folder) = (path.file_name().unwrap_or_default().display(), path.parent().unwrap_or(path).display());
    context.warn(format!("The save {name} was passed over: {}. It is in {folder}", error.root_cause()));
}

pub(super) fn first_screen(context: &Context) -> Result<u8> {
    let (game, save_folder) = (new_game(context, &Play::default())?, SaveFolder::new(&context.folders));
    // Only the last few are looked at, and none is replayed, so that the start stays quick.
    let unfinished = save_folder.saves().iter().take(8).find_map(|(path, _)| {
        let summary = Saved::peek(path).inspect_err(|error| warn_of_save(context, path, error)).ok()?;
        (!summary.is_finished).then(|| format!("Unfinished: {}. Resume it with m, Saved games.", summary.title))
    });
    tui::run(Launch {
        is_first_run: unfinished.is_none() && io::stdout().is_terminal() && save_folder.is_first_run(),
        greeting: unfinished.or(Some("Press m for chess, Battleship, the computer and more.".to_owned())),
        ..launch(context, FirstScreen::Saved(game))
    })
}

fn players(arguments: &Play) -> [Player; 2] {
    [arguments.white, if arguments.computer { Player::Computer } else { arguments.black }]
}

fn difficulty(arguments: &Play) -> Difficulty {
    let level = arguments.level.and_then(Level::new).map(Difficulty::Level);
    let chosen = arguments.rating.map(Difficulty::Rating).or(level).or(arguments.think.map(Difficulty::Think));
    chosen.unwrap_or(Difficulty::MATCH_ME)
}

fn new_game(context: &Context, arguments: &Play) -> Result<Saved> {
    let catalog = context.catalog()?;
    let name = arguments.game.as_deref().unwrap_or(catalog.default_game());
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let seating = Seating { players: players(arguments), difficulty: difficulty(arguments), seed };
    let (game, choice) = begin_dealt(&catalog, name, &arguments.start, seed)?;
    Ok(Saved::Game(Session::begin(game, choice, seating, arguments.clock).into()))
}

pub(super) fn play(context: &Context, arguments: &Play) -> Result<u8> {
    let has_idle_level = difficulty(arguments) != Difficulty::MATCH_ME && players(arguments) == [Player::Human; 2];
    let greeting = has_idle_level.then(|| "No side is the computer yet: choose one with m, Opponent.".to_owned());
    open(context, (new_game(context, arguments)?, SaveSlot::default()), greeting)
}

/// Returns `None` for a file with mistakes, which the screen then shows. An unreadable file is an error.
fn catalog_if_valid(context: &Context) -> Result<Option<Catalog>, CatalogError> {
    match context.catalog() {
        Err(_) if context.pieces.nearest().is_some_and(Path::is_file) && io::stdout().is_terminal() => Ok(None),
        catalog => catalog.map(Some),
    }
}

pub(super) fn sandbox(context: &Context, game: Option<&str>, shape: Option<Shape>) -> Result<u8> {
    let rules = match catalog_if_valid(context)? {
        Some(catalog) => game.map(|name| catalog.rules(name)).transpose()?,
        None => game.and_then(|name| Catalog::built_in().rules(name).ok()),
    };
    let greeting = game
        .filter(|_| rules.is_none())
        .map(|name| format!("The board is empty, since {} is not built in.", quoted(name)));
    let game = rules.as_ref().map(|rules| rules.name().to_owned());
    let mut sandbox = rules.map(|rules| Sandbox::copying(Game::new(&rules).board())).unwrap_or_default();
    if let Some(shape) = shape {
        let fits = sandbox.edit(Edit::Resize(shape));
        ensure!(fits, "the game's pieces do not fit on {shape}; give a larger --board, or none");
        sandbox.start_here();
    }
    let screen = FirstScreen::Saved(Saved::Sandbox(sandbox.into()));
    tui::run(Launch { greeting, game, opens_on_mistakes: true, ..launch(context, screen) })
}

/// Finds the newest unsaved piece that is not open elsewhere and, if `name` is given, has that name.
fn unfinished_piece(context: &Context, name: Option<&str>) -> Option<(Saved, SaveSlot)> {
    let save_folder = SaveFolder::new(&context.folders);
    let saves = save_folder.saves().into_iter().filter(|(path, _)| Saved::peek(path).is_ok_and(|save| save.is_piece));
    let open = |path: &Path| save_folder.reopen(path).inspect_err(|error| warn_of_save(context, path, error)).ok();
    saves.filter_map(|(path, _)| open(&path)).find(|(saved, slot)| {
        slot.has_file()
            && matches!(saved, Saved::Piece(history) if name.is_none_or(|name| history.present.design.is_named(name)))
    })
}

pub(super) fn design(context: &Context, kind: Option<String>) -> Result<u8> {
    // Saving makes the file, so it need not be there yet.
    let is_missing = context.pieces.nearest().is_some_and(|path| !is_dash(path) && !path.exists());
    let catalog = if is_missing { Some(Catalog::built_in()) } else { catalog_if_valid(context)? };
    if let Some((name, catalog)) = kind.as_deref().zip(catalog.as_ref()).filter(|entry| !is_valid_name(entry.0.trim()))
    {
        catalog.named_or_inline(name).with_context(|| "a new kind's name has 1 to 32 visible characters")?;
    }
    let launch = match unfinished_piece(context, kind.as_deref()) {
        Some((saved, slot)) => {
            let greeting = Some("This piece is as you left it; s saves it, and o starts another.".to_owned());
            Launch { slot, greeting, ..launch(context, FirstScreen::Saved(saved)) }
        }
        None => launch(context, FirstScreen::Design(kind)),
    };
    tui::run(Launch { catalog: catalog.map_or_else(|| context.catalog(), Ok), opens_on_mistakes: true, ..launch })
}

pub(super) fn battleship(context: &Context, arguments: Battleship) -> Result<u8> {
    let Battleship { rules, computer, level, seed } = arguments;
    let computer = level.and_then(Skill::of_level).or(computer.then(Skill::default));
    let format = Format { computer, seed: seed.unwrap_or_else(fresh_seed), ..rules.format() };
    open(context, (Saved::Battleship(Duel::new(format).map_err(Error::msg)?.into()), SaveSlot::default()), None)
}

/// The screen for a record. For study it starts at the first position, and lists the file's games if none was chosen.
fn launch_record(context: &Context, file: &GivenFile, input: Input, is_for_study: bool) -> Result<Launch> {
    let (imported, mut notes) = file.read_record(input, &context.catalog()?)?;
    let is_one_chosen = !imported.has_more || file.number.wanted.is_some();
    let mut session =
        imported.into_session_of(file.path, file.game.as_deref(), file.number.wanted.unwrap_or(1) as usize);
    session.bookmark = is_for_study.then_some(NodeId::ROOT);
    let opens_on_games = is_for_study && !is_one_chosen && session.source.is_some();
    if !is_one_chosen && !opens_on_games {
        let remedy = if session.source.is_some() { "PgDn opens the next" } else { "--game N chooses another" };
        notes.push(format!("This is the first of several games in the file; {remedy}."));
    }
    let greeting = (!notes.is_empty()).then(|| notes.join(" "));
    Ok(Launch { greeting, opens_on_games, ..launch(context, FirstScreen::Saved(Saved::Game(session.into()))) })
}

pub(super) fn study(context: &Context, Study { source, file, start, number }: &Study) -> Result<u8> {
    let name = source.as_ref().map(|source| source.to_string_lossy());
    let is_game =
        file.is_none() && name.as_ref().is_none_or(|name| names_a_game(name, context.catalog().ok().as_ref()));
    let Some(source) = source.as_ref().filter(|_| !is_game) else {
        number.refuse_without_record()?;
        let catalog = context.catalog()?;
        let (game, choice) =
            begin_dealt(&catalog, name.as_deref().unwrap_or(catalog.default_game()), start, fresh_seed())?;
        return open(context, (Saved::Game(Session::study(game, choice).into()), SaveSlot::default()), None);
    };
    start.refuse_with_file()?;
    let file = GivenFile::new("study", source, file.as_deref(), number);
    let input = file.open()?;
    if !input.is_save {
        return tui::run(launch_record(context, &file, input, true)?);
    }
    let copy = |session: &Session| (Saved::Game(session.to_study().into()), SaveSlot::default());
    let opened = match SaveFolder::new(&context.folders).open(source, input)? {
        (Saved::Game(session), slot) if session.is_study => (Saved::Game(session), slot),
        (Saved::Game(session), _) => copy(&session),
        (Saved::Network(game), _) if let Some(session) = game.session() => copy(&session),
        (other, _) => {
            bail!("{} ({}) has no moves to study; open it with `fairyboard resume`", source.display(), other.title())
        }
    };
    open(context, opened, None)
}

/// A save needs no pieces.toml, so a broken one does not stand in its way.
pub(super) fn resume(context: &Context, file: Option<GivenFile>, number: &GameNumber, flags: Options) -> Result<u8> {
    let save_folder = SaveFolder::new(&context.folders);
    let reopen = |(mut saved, slot)| {
        if let Saved::Network(game) = &mut saved {
            game.contact_mut().change(&flags);
        }
        tui::run(Launch { slot, network_flags: flags.clone(), ..launch(context, FirstScreen::Saved(saved)) })
    };
    if let Some(file) = file {
        let input = file.open()?;
        if input.is_save {
            return reopen(save_folder.open(file.path, input)?);
        }
        return tui::run(launch_record(context, &file, input, false)?);
    }
    number.refuse_without_record()?;
    let mut open_elsewhere = None;
    for path in save_folder.unfinished() {
        match save_folder.reopen(&path) {
            Ok(opened) => return reopen(opened),
            Err(error) if error.is::<OpenElsewhere>() => open_elsewhere = Some(error),
            Err(error) => warn_of_save(context, &path, &error),
        }
    }
    Err(open_elsewhere
        .unwrap_or_else(|| Error::msg("there is no unfinished game to resume; start one with `fairyboard`")))
}
