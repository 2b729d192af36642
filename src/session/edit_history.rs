//! Undo and redo for the edits to a game's tree.

use super::tree::Journal;
use super::{NodeId, Session, Tags, Tree};

/// What it takes to undo an edit, or once it is undone, to redo it.
struct Edit {
    name: &'static str,
    journal: Journal,
    tags: Tags,
    /// The node to show once this is reverted, and the one to show once that is reverted again.
    nodes: [NodeId; 2],
}

#[derive(Default)]
pub(crate) struct EditHistory {
    made: Vec<Edit>,
    undone: Vec<Edit>,
}

impl EditHistory {
    /// Changes the tree while `node` is shown. `change` returns the node to show next, and so does this.
    pub(crate) fn edit(
        &mut self,
        session: &mut Session,
        (name, node): (&'static str, NodeId),
        change: impl FnOnce(&mut Tree) -> NodeId,
    ) -> NodeId {
        let (tags, end) = (session.tags.clone(), session.tree.main_end());
        let (next, journal) = session.tree.record(change);
        session.follow_tree(end);
        if !journal.is_empty() {
            self.made.push(Edit { name, journal, tags, nodes: [node, next] });
            self.undone.clear();
        }
        next
    }

    /// Returns the name of the edit, and the node to show.
    pub(crate) fn undo(&mut self, session: &mut Session) -> Option<(&'static str, NodeId)> {
        revert(&mut self.made, &mut self.undone, session)
    }

    pub(crate) fn redo(&mut self, session: &mut Session) -> Option<(&'static str, NodeId)> {
        revert(&mut self.undone, &mut self.made, session)
    }
}

fn revert(from: &mut Vec<Edit>, to: &mut Vec<Edit>, session: &mut Session) -> Option<(&'static str, NodeId)> {
    let (Edit { name, journal, tags, nodes: [node, next] }, end) = (from.pop()?, session.tree.main_end());
    to.push(Edit { name, journal: session.tree.revert(journal), tags: session.tags.clone(), nodes: [next, node] });
    session.follow_tree(end);
    session.tags = tags;
    Some((name, node))
}
