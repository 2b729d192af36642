//! Keeps a session's game and its tree in step, and makes a study of a game.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{NodeId, Note, Player, Seating, Session, TreeCursor};
use crate::game::{Ending, Outcome};
use crate::grid::Side;

/// The file that a study came from, and which of its games it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The game that the user named, for a record that does not name it.
    pub(crate) game: Option<String>,
    /// Which of the file's games it is, from 1.
    pub(crate) number: usize,
    pub(crate) has_more: bool,
    /// A hash of the game as the file had it. Only a game that can be written back has one.
    pub(crate) digest: Option<String>,
}

impl Session {
    /// The node of the game's present position.
    pub(crate) fn last_node(&self) -> NodeId {
        self.tree.main_at(self.game.turns().count())
    }

    /// Makes the game's moves, undone ones too, the main line of its tree.
    pub(crate) fn follow_game(&mut self) {
        self.tree.follow(self.game.turns().chain(self.game.undone()));
    }

    /// Makes the main line the game, if it no longer ends at `old_end`. A declared result stays with its own line.
    pub(super) fn follow_tree(&mut self, old_end: NodeId) {
        let end = self.tree.main_end();
        if end == old_end {
            return;
        }
        *self.tree.ending_mut(old_end) = self.game.declared();
        let mut cursor = TreeCursor { game: self.game.clone(), node: old_end };
        cursor.game.lift_declared();
        cursor.go_to(&self.tree, end);
        self.game = cursor.game;
        self.game.forget_undone();
        self.tree.ending_mut(end).take().into_iter().for_each(|outcome| self.game.overrule(outcome));
        self.tags.remove_ending_tags();
    }

    /// The time that `side` had at `node`, by the game's clock or else by the record's `%clk`.
    pub(crate) fn time_at(&self, node: NodeId, side: Side) -> Option<Duration> {
        if let Some(clock) = &self.clock {
            return Some(clock.readings.get(self.tree[node].ply).filter(|_| self.tree.is_main(node))?[side.index()]);
        }
        let is_own = |&id: &NodeId| id == NodeId::ROOT || self.game.mover(self.tree[id].ply - 1) == side;
        match self.tree.ancestors(node).find(is_own)? {
            NodeId::ROOT => {
                let seconds = self.tags.get("TimeControl")?.split(['+', ':']).next()?.rsplit('/').next()?;
                let has_clocks = self.tree[self.tree.main_at(1)].note.time("clk").is_some();
                Duration::try_from_secs_f64(seconds.parse().ok()?).ok().filter(|_| has_clocks)
            }
            own => self.tree[own].note.time("clk"),
        }
    }

    /// A node's note as a record can hold it. A variation has no result there, so that becomes a comment, and only the
    /// first move of a variation has a note before it.
    pub(crate) fn note_for_export(&self, id: NodeId) -> Note {
        let (node, mut note) = (&self.tree[id], self.tree[id].note.clone());
        if self.tree[node.parent].children.first() == Some(&id) {
            let Note { marks, comments, starting_marks, starting_comments } = note;
            note = Note { marks: starting_marks, comments: starting_comments, ..Note::default() };
            note.append(Note { marks, comments, ..Note::default() });
        }
        note.add_comment(node.ending.map_or("", Outcome::score));
        note
    }

    /// The game as a record holds it: with no undone moves, and with its players and clocks as tags and comments.
    pub(crate) fn to_study(&self) -> Session {
        let seating = Seating { players: [Player::Human; 2], ..self.seating };
        let mut study = Session { seating, clock: None, series: None, is_study: true, ..self.clone() };
        study.game.forget_undone();
        study.follow_game();
        for side in Side::BOTH.into_iter().filter(|&side| self.player(side) == Player::Computer) {
            study.tags.set(side.into(), format!("fairyboard {}", self.seating.difficulty));
        }
        if self.game.outcome().is_some_and(|outcome| outcome.ending == Ending::Timeout) {
            study.tags.set("Termination", "time forfeit".to_owned());
        }
        if let Some(clock) = &self.clock {
            let [initial, increment] = [clock.control.initial, clock.control.increment].map(|time| time.as_secs_f64());
            study.tags.set("TimeControl", format!("{initial}+{increment}"));
            for (index, reading) in clock.readings[1..].iter().take(self.game.played().len()).enumerate() {
                let note = study.tree.note_mut(self.tree.main_at(index + 1));
                if note.time("clk").is_none() {
                    note.add_time("clk", reading[self.game.mover(index).index()].as_secs());
                }
            }
        }
        study
    }
}
