//! Changes a tree, and records the changes so that they can be undone.

use std::sync::Arc;

use itertools::Itertools;

use super::{Node, NodeId, Tree};
use crate::game::{Game, Move, Outcome, Played};
use crate::session::Note;

/// Nodes as they were before an edit, in the order in which it changed them.
pub(crate) type Journal = Vec<(NodeId, Node)>;

impl Tree {
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        if let Some(journal) = &mut self.journal {
            journal.push((id, self.nodes[id.0].clone()));
        }
        &mut Arc::make_mut(&mut self.nodes)[id.0]
    }

    pub(crate) fn note_mut(&mut self, id: NodeId) -> &mut Note {
        &mut self.node_mut(id).note
    }

    pub(crate) fn ending_mut(&mut self, id: NodeId) -> &mut Option<Outcome> {
        &mut self.node_mut(id).ending
    }

    /// Finds the main line again after `ply`.
    fn retrace(&mut self, ply: usize) {
        let line = self.line_from(self.main_line[ply]).collect_vec();
        self.main_line.splice(ply.., line);
    }

    fn change_children(&mut self, parent: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        let first = self[parent].children.first().copied();
        change(&mut self.node_mut(parent).children);
        if self.is_main(parent) && self[parent].children.first().copied() != first {
            self.retrace(self[parent].ply);
        }
    }

    /// Adds a last child, even if another has the same turn.
    pub(crate) fn push(&mut self, parent: NodeId, turn: &Played) -> NodeId {
        let id = NodeId(self.nodes.len());
        let node = Node { parent, ply: self[parent].ply + 1, turn: turn.clone(), ..Node::default() };
        Arc::make_mut(&mut self.nodes).push(node);
        self.change_children(parent, |children| children.push(id));
        id
    }

    /// The child with this turn, which is added if there is none.
    pub(crate) fn add(&mut self, parent: NodeId, turn: &Played) -> NodeId {
        self.child_with(parent, turn).unwrap_or_else(|| self.push(parent, turn))
    }

    /// Adds the first `most` whole turns of `moves`, which are played in `game`, the position at `parent`.
    /// Returns the node of the first.
    pub(crate) fn add_line(&mut self, parent: NodeId, mut game: Game, moves: &[Move], most: usize) -> Option<NodeId> {
        let plies = game.played().len();
        moves.iter().map_while(|&mv| game.play(mv).ok()).for_each(drop);
        let (first, rest) = game.played()[plies..].split_first()?;
        let first = self.add(parent, first);
        rest.iter().take(most - 1).fold(first, |node, turn| self.add(node, turn));
        Some(first)
    }

    /// A node for the position at `id` from which a line can go on without lengthening the main line.
    /// At the main line's end, this is a variation that repeats the last turn, since PGN has no other way to say it.
    pub(crate) fn beside_main_line(&mut self, id: NodeId) -> NodeId {
        if id != self.main_end() || id == NodeId::ROOT {
            return id;
        }
        let (parent, turn) = (self[id].parent, self[id].turn.clone());
        let twin = self[parent].children[1..].iter().copied().find(|&other| self[other].turn.is_same(&turn));
        twin.unwrap_or_else(|| self.push(parent, &turn))
    }

    /// Deletes a move and all that follows it.
    pub(crate) fn remove(&mut self, id: NodeId) {
        self.change_children(self[id].parent, |children| children.retain(|&child| child != id));
    }

    /// The first move of the variation that holds `id`, unless that is in the main line.
    pub(crate) fn start_of_variation(&self, id: NodeId) -> Option<NodeId> {
        self.ancestors(id).find(|&id| id != NodeId::ROOT && self[self[id].parent].children.first() != Some(&id))
    }

    /// Makes `id` the move that continues its parent's line.
    pub(crate) fn promote(&mut self, id: NodeId) {
        self.change_children(self[id].parent, |children| children.sort_by_key(|&child| child != id));
    }

    /// Makes `turns` the main line. The moves that it replaces stay as a variation, if they are annotated.
    pub(crate) fn follow<'a>(&mut self, turns: impl Iterator<Item = &'a Played>) {
        let mut end = NodeId::ROOT;
        for turn in turns {
            end = match self[end].children.first().copied() {
                Some(old) if self[old].turn.is_same(turn) => old,
                old => {
                    if let Some(old) = old.filter(|&old| !self.is_annotated(old)) {
                        self.remove(old);
                    }
                    let new = self.add(end, turn);
                    self.promote(new);
                    new
                }
            };
        }
        let rest = self[end].children.clone();
        let Some(&first) = rest.first() else { return };
        self.change_children(end, Vec::clear);
        if end != NodeId::ROOT && (rest.len() > 1 || self.is_annotated(first)) {
            let twin = self.beside_main_line(end);
            rest.iter().for_each(|&child| self.node_mut(child).parent = twin);
            self.change_children(twin, |children| children.extend(rest));
        }
    }

    /// Makes a change, and returns its result with the journal that undoes it.
    pub(crate) fn record<T>(&mut self, change: impl FnOnce(&mut Tree) -> T) -> (T, Journal) {
        self.journal = Some(Journal::new());
        (change(self), self.journal.take().unwrap_or_default())
    }

    /// Undoes a recorded change, and returns the journal that redoes it.
    pub(crate) fn revert(&mut self, journal: Journal) -> Journal {
        let nodes = Arc::make_mut(&mut self.nodes);
        let swap = |(id, old): (NodeId, Node)| (id, std::mem::replace(&mut nodes[id.0], old));
        let inverse = journal.into_iter().rev().map(swap).collect();
        self.retrace(0);
        inverse
    }
}
