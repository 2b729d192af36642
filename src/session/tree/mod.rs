//! A game's moves as a tree: the main line, its variations, and the notes on them.
//!
//! Nodes lie in one list and nothing here recurses, so variations may nest to any depth.

mod cursor;
mod edit;
mod walk;

use std::ops::Index;
use std::sync::Arc;

pub(crate) use cursor::TreeCursor;
pub(crate) use edit::Journal;
pub(crate) use walk::Step;

use super::Note;
use crate::game::{Outcome, Played};

/// A position in a tree, together with the turn that led to it. It stays valid even if its line is deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

impl NodeId {
    pub(crate) const ROOT: NodeId = NodeId(0);
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// The root is its own parent.
    pub(crate) parent: NodeId,
    /// How many turns lead here from the start.
    pub(crate) ply: usize,
    pub(crate) turn: Played,
    pub(crate) note: Note,
    /// The resignation or other declared result that followed this turn, when it was the last of the main line.
    pub(crate) ending: Option<Outcome>,
    /// The first child continues the line, and each of the others starts a variation.
    pub(crate) children: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// They are shared, since each save copies the whole session.
    nodes: Arc<Vec<Node>>,
    /// The root, and the first child of each node in turn.
    main_line: Vec<NodeId>,
    /// The nodes as they were before the edit that is being recorded.
    journal: Option<Journal>,
}

impl Default for Tree {
    fn default() -> Tree {
        Tree { nodes: Arc::new(vec![Node::default()]), main_line: vec![NodeId::ROOT], journal: None }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Tree {
    /// The nodes of the main line. Each one's index is its ply.
    pub(crate) fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    /// The node of the main line after `plies`, or its last node if the line is shorter.
    pub(crate) fn main_at(&self, plies: usize) -> NodeId {
        self.main_line[plies.min(self.main_line.len() - 1)]
    }

    pub(crate) fn main_end(&self) -> NodeId {
        self.main_at(usize::MAX)
    }

    pub(crate) fn is_main(&self, id: NodeId) -> bool {
        self.main_line.get(self[id].ply) == Some(&id)
    }

    /// A node and then its ancestors, up to the root.
    pub(crate) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != NodeId::ROOT).then(|| self[id].parent))
    }

    /// A node and then the rest of its line.
    pub(crate) fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].children.first().copied())
    }

    /// The nearest node of the main line at or before `id`.
    pub(crate) fn nearest_main(&self, id: NodeId) -> NodeId {
        self.ancestors(id).find(|&id| self.is_main(id)).unwrap_or(NodeId::ROOT)
    }

    pub(crate) fn child_with(&self, parent: NodeId, turn: &Played) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|&child| self[child].turn.is_same(turn))
    }

    /// Whether the line from `id` on has a note or a variation.
    pub(crate) fn is_annotated(&self, id: NodeId) -> bool {
        self.line_from(id).any(|id| self[id].children.len() > 1 || self[id].note != Note::default())
    }
}
