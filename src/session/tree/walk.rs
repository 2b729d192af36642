//! Walks over a tree, in the orders in which it is written out.

use super::{NodeId, Tree};

/// One element of a tree in PGN's order, where each variation stands after the move that it replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Move(NodeId),
    BeginVariation,
    EndVariation,
}

enum Pending {
    Step(Step),
    ChildrenOf(NodeId),
}

impl Tree {
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        let mut stack = vec![Pending::ChildrenOf(NodeId::ROOT)];
        std::iter::from_fn(move || {
            loop {
                let (&first, others) = match stack.pop()? {
                    Pending::Step(step) => return Some(step),
                    Pending::ChildrenOf(parent) if let Some(children) = self[parent].children.split_first() => children,
                    Pending::ChildrenOf(_) => continue,
                };
                stack.push(Pending::ChildrenOf(first));
                for &other in others.iter().rev() {
                    stack.extend([Pending::Step(Step::EndVariation), Pending::ChildrenOf(other)]);
                    stack.extend([Step::Move(other), Step::BeginVariation].map(Pending::Step));
                }
                return Some(Step::Move(first));
            }
        })
    }

    /// How many moves there are from `id` on, in all lines.
    pub(crate) fn size_from(&self, id: NodeId) -> usize {
        let mut stack = vec![id];
        std::iter::from_fn(|| stack.pop().map(|id| stack.extend(&self[id].children))).count()
    }

    /// The first move of each variation, in KIF's order: a line's own variations follow it, from its end backwards.
    pub(crate) fn variations(&self) -> impl Iterator<Item = NodeId> {
        let alternatives = |id: NodeId| self[id].children.iter().skip(1).rev().copied();
        let mut stack: Vec<NodeId> = self.line_from(NodeId::ROOT).flat_map(alternatives).collect();
        std::iter::from_fn(move || {
            let first = stack.pop()?;
            stack.extend(self.line_from(first).flat_map(alternatives));
            Some(first)
        })
    }
}
