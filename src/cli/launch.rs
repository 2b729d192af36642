//! The commands that open a screen. All that can be refused is refused before the terminal is touched.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Error, Result, bail};

use super::arguments::{Battleship, GameNumber, Play};
use super::positions::{begin, open_input, read_pgn};
use super::{Context, tell};
use crate::battleship::{Duel, Format, Skill};
use crate::catalog::{Catalog, CatalogError};
use crate::computer::Level;
use crate::failure::message_of;
use crate::game::Game;
use crate::session::Sandbox;
use crate::session::{Player, Seating, Session, fresh_seed};
use crate::store::{SaveFolder, Saved, Slot};
use crate::tui::{self, Launch};

/// The greeting of the first screen, when no game waits to be resumed.
const INVITATION: &str = "Press m for chess, Battleship, the computer and more.";

fn open(
    context: &Context,
    catalog: Result<Catalog, CatalogError>,
    (opening, slot): (Saved, Slot),
    greeting: Option<String>,
) -> Result<u8> {
    let Context { folders, pieces, abilities, theme, .. } = context;
    tui::run(Launch {
        opening,
        slot,
        is_first_run: greeting.as_deref() == Some(INVITATION)
            && io::stdout().is_terminal()
            && SaveFolder::new(folders).is_first_run(),
        greeting,
        catalog,
        pieces: pieces.clone(),
        folders: folders.clone(),
        abilities: *abilities,
        theme: *theme,
    })
}

pub(super) fn first_screen(context: &Context) -> Result<u8> {
    let greeting = match SaveFolder::new(&context.folders).recent_unfinished() {
        Some(title) => format!("Unfinished: {title}. Resume it with m, Saved games."),
        None => INVITATION.to_owned(),
    };
    play(context, &Play::default(), Some(greeting))
}

pub(super) fn play(context: &Context, arguments: &Play, greeting: Option<String>) -> Result<u8> {
    let catalog = context.catalog()?;
    let players = [arguments.white, if arguments.computer { Player::Computer } else { arguments.black }];
    let has_idle_level = arguments.level.is_some() && players == [Player::Human; 2];
    let greeting =
        greeting.or(has_idle_level.then(|| "No side is the computer yet: choose one with m, Opponent.".to_owned()));
    let (game, choice) =
        begin(&catalog, arguments.game.as_deref().unwrap_or(catalog.default_game()), &arguments.start)?;
    let level = arguments.level.and_then(Level::new).unwrap_or_default();
    let seating = Seating { players, level, seed: arguments.seed.unwrap_or_else(fresh_seed) };
    open(
        context,
        Ok(catalog),
        (Saved::Game(Session::begin(game, choice, seating, arguments.clock).into()), Slot::default()),
        greeting,
    )
}

pub(super) fn sandbox(context: &Context, game: Option<&str>) -> Result<u8> {
    let catalog = context.catalog()?;
    let sandbox = game
        .map(|name| catalog.rules(name))
        .transpose()?
        .map(|rules| Sandbox::copying(Game::new(&rules).board()))
        .unwrap_or_default();
    open(context, Ok(catalog), (Saved::Sandbox(sandbox.into()), Slot::default()), None)
}

pub(super) fn battleship(context: &Context, arguments: Battleship) -> Result<u8> {
    let computer = arguments.level.and_then(Skill::of_level).or(arguments.computer.then(Skill::default));
    let format = Format {
        size: arguments.size.into(),
        fleet: arguments.fleet.unwrap_or_default(),
        salvo: arguments.salvo,
        computer,
        seed: arguments.seed.unwrap_or_else(fresh_seed),
    };
    open(
        context,
        context.catalog(),
        (Saved::Battleship(Duel::new(format).map_err(Error::msg)?.into()), Slot::default()),
        None,
    )
}

/// A save needs no pieces.toml, so a broken one does not stand in its way.
pub(super) fn resume(context: &Context, file: Option<&Path>, number: &GameNumber) -> Result<u8> {
    let save_folder = SaveFolder::new(&context.folders);
    if let Some(path) = file {
        let input = open_input(path)?;
        if input.is_save {
            number.refuse_without_pgn()?;
            return open(context, context.catalog(), save_folder.open(path, input)?, None);
        }
        let catalog = context.catalog()?;
        let (imported, mut notes) = read_pgn(input, number, &catalog)?;
        notes.extend(imported.omission());
        let greeting = (!notes.is_empty()).then(|| notes.join(" "));
        return open(context, Ok(catalog), (Saved::Game(imported.session.into()), Slot::default()), greeting);
    }
    number.refuse_without_pgn()?;
    let mut passed_over = None;
    for (path, _) in
        save_folder.saves().into_iter().filter(|(path, _)| !Saved::peek(path).is_ok_and(|summary| summary.is_finished))
    {
        match save_folder.reopen(&path) {
            Ok(opened) => return open(context, context.catalog(), opened, passed_over),
            Err(error) => {
                tell(&format!("warning: {}", message_of(&error)));
                passed_over = Some(format!("A newer save was passed over: {}", error.root_cause()));
            }
        }
    }
    bail!("there is no unfinished game to resume; start one with `fairyboard`")
}
