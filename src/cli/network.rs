//! The commands `host` and `join`.

use std::path::Path;

use anyhow::{Context as _, Error, Result, ensure};

use super::Context;
use super::arguments::{Host, HostSide, NetworkPlayer};
use super::launch::launch;
use super::positions::begin_dealt;
use crate::catalog::read_limited;
use crate::grid::Side;
use crate::network::{Invitation, NetworkGame, Terms};
use crate::session::{Seating, Session, fresh_seed, random_side};
use crate::store::{SaveFolder, Saved, Settings, check_writable};
use crate::tui::{self, FirstScreen, Launch};

fn terms(context: &Context, Host { game, side, clock, start, rules, .. }: &Host) -> Result<Terms> {
    let side = match side {
        HostSide::White => Side::White,
        HostSide::Black => Side::Black,
        HostSide::Random => random_side(),
    };
    let catalog = context.catalog()?;
    let name = game.as_deref().unwrap_or(catalog.default_game());
    if name.eq_ignore_ascii_case("battleship") && !catalog.has_game(name) {
        let is_plain = clock.is_none() && start.fen.is_none() && start.swaps.swap.is_empty();
        ensure!(is_plain, "--clock, --fen and --swap are for board games; leave them out for Battleship");
        return Ok(Terms::of_battleship(&rules.format(), side));
    }
    ensure!(!rules.is_given(), "--size, --fleet and --salvo are for `host battleship`; leave them out");
    let (game, choice) = begin_dealt(&catalog, name, start, fresh_seed())?;
    ensure!(game.outcome().is_none(), "the game is over in that position; give another --fen");
    Ok(Terms::of_game(&Session::new(game, choice, Seating::hot_seat(), *clock), side))
}

/// Checks that writing an invitation to `path` will work, and will lose nothing.
fn check_invitation_file(path: &Path) -> Result<()> {
    check_writable(path)?;
    let Ok(file) = std::fs::File::open(path) else { return Ok(()) };
    let text = String::from_utf8_lossy(&read_limited(file, 4096)?).into_owned();
    ensure!(text.trim().is_empty() || text.parse::<Invitation>().is_ok(), "it holds something else; name a new file");
    Ok(())
}

pub(super) fn host(context: &Context, arguments: Host) -> Result<u8> {
    let (terms, network_flags) = (terms(context, &arguments)?, arguments.player.options());
    if let Some(path) = &arguments.invite {
        check_invitation_file(path).with_context(|| format!("cannot write the invitation to {}", path.display()))?;
    }
    let game = NetworkGame::host(terms, &Settings::network_options(&context.folders, &network_flags)?)?;
    let screen = FirstScreen::Saved(Saved::Network(game.into()));
    tui::run(Launch { network_flags, invitation_file: arguments.invite, ..launch(context, screen) })
}

/// The rules come from the host, so a broken pieces.toml does not stand in the way.
pub(super) fn join(context: &Context, words: &[String], player: &NetworkPlayer) -> Result<u8> {
    let (invitation, network_flags) = (words.concat().parse().map_err(Error::msg)?, player.options());
    let options = Settings::network_options(&context.folders, &network_flags)?;
    let (saved, slot) = SaveFolder::new(&context.folders).join(&invitation, &options)?;
    tui::run(Launch { slot, network_flags, ..launch(context, FirstScreen::Saved(saved)) })
}
