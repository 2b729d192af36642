//! A record's variations and notes, which are gathered as text and then played into the game's tree.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::record::LONGEST_TURN;
use crate::game::{Game, Mark, marks_after};
use crate::session::{NodeId, Note, Tree, TreeCursor};
use crate::text::{counted, quoted};

/// These limits exist only so that an endless input ends.
const MOST_MOVES: usize = 1_000_000;
const MOST_TEXT: usize = 16 << 20;

/// A place in a record, just after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::store) enum Place {
    /// After this many moves of the main line.
    Main(usize),
    /// After the move with this index among those of all variations.
    Variation(usize),
}

#[derive(Clone)]
struct VariationMove {
    after: Place,
    text: String,
    line: u64,
}

#[derive(Clone, Default)]
pub(in crate::store) struct Commentary {
    moves: Vec<VariationMove>,
    notes: BTreeMap<Place, Note>,
    /// The length of all comments and moves.
    length: usize,
}

/// What became of a variation's move.
#[derive(Clone, Copy)]
enum Read {
    Played(NodeId),
    /// It could not be played, and has joined the comment on this node.
    Commented(NodeId),
}

impl Commentary {
    /// Adds a move of a variation, as an alternative to any other move that follows the same place.
    pub(in crate::store) fn add_move(&mut self, after: Place, text: String, line: u64) -> Result<Place> {
        ensure!(self.moves.len() < MOST_MOVES, "line {line}: its variations are over the limit of 1,000,000 plies");
        self.count(&text, line)?;
        self.moves.push(VariationMove { after, text, line });
        Ok(Place::Variation(self.moves.len() - 1))
    }

    pub(super) fn count(&mut self, text: &str, line: u64) -> Result<()> {
        self.length += text.len();
        ensure!(self.length <= MOST_TEXT, "line {line}: its comments and variations are over the limit of 16 MiB");
        Ok(())
    }

    /// The place before the move that led to `place`.
    pub(super) fn before(&self, place: Place) -> Place {
        match place {
            Place::Main(moves) => Place::Main(moves.saturating_sub(1)),
            Place::Variation(index) => self.moves[index].after,
        }
    }

    pub(in crate::store) fn note(&mut self, place: Place) -> &mut Note {
        self.notes.entry(place).or_default()
    }

    /// Adds the variations and notes to `tree`, whose main line is `game`, and returns any warning. `plies` has the
    /// ply after each move of the record's main line, and `play` plays a move's text.
    ///
    /// People also put prose in brackets, so a variation that cannot be played is kept as a comment.
    pub(super) fn attach(
        &self,
        (tree, game): (&mut Tree, &Game),
        plies: &[usize],
        play: impl Fn(&mut Game, &str) -> Result<(), String>,
    ) -> Option<String> {
        let main_line = tree.main_line().to_vec();
        let main_node = |moves: usize| main_line[plies[..moves.min(plies.len())].last().copied().unwrap_or(0)];
        for (place, note) in &self.notes {
            if let Place::Main(moves) = *place {
                tree.note_mut(main_node(moves)).append(note.clone());
            }
        }
        let (mut cursor, mut read, mut refusals) = (None, Vec::new(), Vec::new());
        for (index, VariationMove { after, text, line }) in self.moves.iter().enumerate() {
            let before = match *after {
                Place::Main(moves) => Read::Played(main_node(moves)),
                Place::Variation(index) => read[index],
            };
            let outcome = match before {
                Read::Played(parent) => {
                    let cursor = cursor.get_or_insert_with(|| TreeCursor::new(game.clone(), tree));
                    cursor.go_to(tree, parent);
                    let turn = &text[..text.floor_char_boundary(LONGEST_TURN)];
                    add_move(tree, cursor, |game| play(game, turn)).unwrap_or_else(|cause| {
                        refusals.push(format!("line {line}: {} in a variation: {cause}", quoted(text)));
                        Read::Commented(tree[parent].children.first().copied().unwrap_or(parent))
                    })
                }
                commented => commented,
            };
            let mut note = self.notes.get(&Place::Variation(index)).cloned().unwrap_or_default();
            match outcome {
                Read::Played(node) => {
                    note.marks.splice(..0, Mark::all_in(&marks_after(text)));
                    tree.note_mut(node).append(note);
                }
                Read::Commented(node) => {
                    let texts = note.starting_comments.iter().chain([text]).chain(&note.comments);
                    texts.for_each(|text| tree.note_mut(node).add_comment(text));
                }
            }
            read.push(outcome);
        }
        let first = refusals.first()?;
        Some(match refusals.len() {
            1 => format!("{first}; the rest of that variation is kept as a comment"),
            count => format!("{first}; it and {} are kept as comments", counted(count - 1, "other variation")),
        })
    }
}

/// Plays a turn at the cursor, and adds it to the tree outside the main line.
fn add_move(
    tree: &mut Tree,
    cursor: &mut TreeCursor,
    play: impl Fn(&mut Game) -> Result<(), String>,
) -> Result<Read, String> {
    let (parent, plies) = (cursor.node, cursor.game.turns().count());
    if tree.main_line().len() == 1 {
        return Err("the game has no move for it to replace".to_owned());
    }
    play(&mut cursor.game)?;
    match cursor.game.played().get(plies) {
        Some(turn) => {
            let parent = tree.beside_main_line(parent);
            cursor.node = tree.push(parent, turn);
            Ok(Read::Played(cursor.node))
        }
        None => Err("it is not a whole turn".to_owned()),
    }
}
