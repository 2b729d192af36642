//! A game's variations and notes in a save.
//!
//! They refer to positions by number. The start is 0, and then each move counts: first those of the main line, and then
//! those of each variation in turn.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::ending::Declared;
use crate::game::{Game, Mark};
use crate::session::{NodeId, Note, Tree, TreeCursor};
use crate::text::quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoteRecord {
    after: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    /// Before format 8, a note had only this one comment.
    #[serde(default, skip_serializing)]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    starting_marks: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    starting_comments: Vec<String>,
    ending: Option<Declared>,
}

pub(super) struct TreeRecord {
    /// A line for each variation: the number of the position that it starts from, and then its moves.
    pub(super) variations: String,
    pub(super) notes: Vec<NoteRecord>,
    pub(super) bookmark: Option<usize>,
}

impl TreeRecord {
    pub(super) fn of(tree: &Tree, bookmark: Option<NodeId>) -> TreeRecord {
        let (mut nodes, mut variations) = (tree.main_line().to_vec(), String::new());
        let mut forks = FxHashMap::default();
        let mut numbered = 0;
        for first in tree.variations() {
            let unseen = nodes.iter().enumerate().skip(numbered);
            forks.extend(unseen.filter(|(_, id)| tree[**id].children.len() > 1).map(|(number, &id)| (id, number)));
            numbered = nodes.len();
            variations += &forks[&tree[first].parent].to_string();
            for id in tree.line_from(first) {
                variations.extend([" ", &tree[id].turn.coordinates]);
                nodes.push(id);
            }
            variations.push('\n');
        }
        let annotated = nodes.iter().map(|&id| &tree[id]).enumerate();
        let annotated = annotated.filter(|(_, node)| node.note != Note::default() || node.ending.is_some());
        let notes = annotated.map(|(after, node)| NoteRecord {
            after,
            marks: node.note.marks.iter().map(|mark| mark.0).collect(),
            comment: String::new(),
            comments: node.note.comments.clone(),
            starting_marks: node.note.starting_marks.iter().map(|mark| mark.0).collect(),
            starting_comments: node.note.starting_comments.clone(),
            ending: node.ending.and_then(|outcome| Declared::of(outcome, None)),
        });
        let bookmark = bookmark.and_then(|bookmark| nodes.iter().position(|&id| id == bookmark));
        TreeRecord { variations, notes: notes.collect(), bookmark }
    }

    /// Adds the variations and notes to `tree`, which holds the moves of `game`. Returns the bookmark.
    pub(super) fn restore(self, tree: &mut Tree, game: &Game) -> Result<Option<NodeId>> {
        let (mut nodes, mut cursor) = (tree.main_line().to_vec(), TreeCursor::new(game.clone(), tree));
        for (line, count) in self.variations.lines().filter(|line| !line.trim().is_empty()).zip(1..) {
            let words = line.split_whitespace().collect_vec();
            let parent = words[0].parse().ok().and_then(|number: usize| nodes.get(number).copied());
            let parent = parent.filter(|&parent| !tree[parent].children.is_empty());
            cursor.go_to(tree, parent.with_context(|| format!("variation {count} replaces no move"))?);
            for text in &words[1..] {
                cursor.game.play_text(text).with_context(|| format!("variation {count}, {}", quoted(text)))?;
                let is_next = cursor.game.turns().count() == tree[cursor.node].ply + 1;
                ensure!(is_next, "variation {count} has an unfinished turn before {}", quoted(text));
                cursor.node = tree.push(cursor.node, cursor.game.turns().next_back().context("a move")?);
                nodes.push(cursor.node);
            }
        }
        for NoteRecord { after, marks, comment, comments, starting_marks, starting_comments, ending } in self.notes {
            // Before format 8, a record that wrote the parts of a turn apart could have notes past its last move.
            let id = nodes.get(after).copied().unwrap_or(tree.main_end());
            *tree.ending_mut(id) = ending.map(|ending| ending.outcome()).transpose()?;
            let [marks, starting_marks] = [marks, starting_marks].map(|marks| marks.into_iter().map(Mark).collect());
            tree.note_mut(id).append(Note { marks, comments, starting_marks, starting_comments });
            tree.note_mut(id).add_comment(&comment);
        }
        Ok(self.bookmark.and_then(|number| nodes.get(number).copied()))
    }
}
