//! Moves a game from one node of a tree to another.

use super::{NodeId, Tree};
use crate::game::Game;

#[derive(Clone, Debug)]
pub(crate) struct TreeCursor {
    /// The game at `node`. Moves that are tried on it are taken back by the next `go_to`.
    pub(crate) game: Game,
    pub(crate) node: NodeId,
}

impl TreeCursor {
    /// A cursor at the present position of `game`, whose moves are the main line of `tree`.
    pub(crate) fn new(mut game: Game, tree: &Tree) -> TreeCursor {
        game.lift_declared();
        TreeCursor { node: tree.main_at(game.turns().count()), game }
    }

    /// Goes back to where the two lines meet, and then forward, so that a short step is quick in any tree.
    pub(crate) fn go_to(&mut self, tree: &Tree, target: NodeId) {
        let (mut from, mut to, mut path) = (self.node, target, Vec::new());
        // An unfinished turn is replayed, since further parts may have been tried.
        while from != to || (from != NodeId::ROOT && !tree[from].turn.is_whole) {
            if tree[to].ply > tree[from].ply {
                path.push(to);
                to = tree[to].parent;
            } else {
                from = tree[from].parent;
            }
        }
        while self.game.turns().count() > tree[from].ply && self.game.undo() {}
        path.into_iter().rev().for_each(|id| self.game.replay(&tree[id].turn));
        self.node = target;
    }
}
