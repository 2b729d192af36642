//! Battleship against a person on another machine.

use std::mem::discriminant;

use super::{BattleshipScreen, OWN, TARGET};
use crate::battleship::Duel;
use crate::network::NetworkAction;
use crate::store::error_message;
use crate::tui::Context;

impl BattleshipScreen {
    pub(crate) fn remote(duel: Duel, viewer: usize) -> BattleshipScreen {
        let mut screen = BattleshipScreen { viewer, is_remote: true, ..BattleshipScreen::new(duel) };
        screen.begin_turn();
        screen
    }

    pub(super) fn commit_remotely(&mut self, context: &mut Context) {
        let own = self.view().own;
        if let Some(Err(error)) = context.network.as_mut().map(|network| network.game.commit_fleet(&own)) {
            context.refuse(error_message(&error));
        }
    }

    pub(super) fn fire_remotely(&mut self, context: &mut Context) {
        let Some(network) = &mut context.network else { return };
        let cell = self.pointer.cursors[TARGET];
        match network.game.act(NetworkAction::Fire { square: cell.to_string() }) {
            Err(error) => context.refuse(error_message(&error)),
            Ok(()) if network.game.is_present() => {}
            Ok(()) => {
                let name = network.game.opponent().to_owned();
                context.say(format!("{name} is away, and will answer your shot at {cell} when back."))
            }
        }
    }

    /// Hands the ships that are placed so far to the network game, and shows what the other player has done.
    pub(super) fn follow_remote(&mut self, context: &mut Context) {
        let Some(game) = context.network.as_mut().map(|network| &mut network.game) else { return };
        let stage = |screen: &BattleshipScreen| (discriminant(&screen.duel.phase()), screen.is_placing());
        let (before, view) = (stage(self), self.view());
        game.place_fleet(&view.own);
        if let Some(duel) = game.duel() {
            self.duel = duel;
        }
        self.is_checked = game.is_over() && game.cheat().is_none();
        if stage(self) != before {
            self.begin_turn();
        } else if let Some(report) = self.view().received.get(view.received.len()..).and_then(<[_]>::last) {
            self.pointer.cursors[OWN] = report.cell;
        }
    }
}
