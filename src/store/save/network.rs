//! A network game in a save.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Saved;
use super::tree::{NoteRecord, TreeRecord};
use crate::battleship::Phase;
use crate::network::{Contact, NetworkGame, Role, Stored};
use crate::text::counted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    #[serde(flatten)]
    stored: Stored,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    variations: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    note: Vec<NoteRecord>,
}

impl Record {
    pub(super) fn of(game: &NetworkGame) -> Record {
        let tree = game.session().map(|session| session.tree).unwrap_or_default();
        let TreeRecord { variations, notes, .. } = TreeRecord::of(&tree, None);
        Record { stored: game.stored(), variations, note: notes }
    }

    pub(super) fn contact(self) -> Option<Contact> {
        (!self.stored.disputed).then_some(self.stored.contact)
    }

    pub(super) fn restore(self) -> Result<NetworkGame> {
        let mut game = NetworkGame::restore(self.stored)?;
        if let Some(session) = game.session() {
            game.tree = session.tree;
            let tree = TreeRecord { variations: self.variations, notes: self.note, bookmark: None };
            tree.restore(&mut game.tree, &session.game)?;
        }
        Ok(game)
    }
}

/// Whether `resume` may pass over the game. It must not while the other still lacks the last move.
pub(super) fn is_finished(game: &NetworkGame) -> bool {
    (game.is_over() && !game.has_undelivered()) || game.is_disputed()
}

pub(super) fn title(game: &NetworkGame) -> String {
    let state = match (game.session(), game.duel()) {
        (Some(session), _) if game.has_begun() => Saved::Game(session.into()).title(),
        (Some(session), _) => session.choice.to_string(),
        (_, Some(duel)) => match duel.phase() {
            Phase::Placing(_) => "Battleship".to_owned(),
            Phase::Firing { .. } => format!("Battleship, {}", counted(duel.record().1.count(), "shot")),
            Phase::Won(_) if !game.is_over() => "Battleship, over but not checked".to_owned(),
            Phase::Won(player) => format!("Battleship, won by {}", duel.names[player]),
        },
        (None, None) => "a network game".to_owned(),
    };
    match game.role() {
        Role::Host if !game.has_begun() => format!("{state}, waiting for a guest"),
        Role::Guest if !game.has_begun() => format!("{state}, waiting for the host"),
        _ if game.is_disputed() => format!("{}'s version of {state}", game.opponent()),
        _ => format!("against {}: {state}", game.opponent()),
    }
}
