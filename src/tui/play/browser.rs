//! Moving about in a game's tree, while the game itself stays whole.

use super::Play;
use crate::game::Game;
use crate::session::{Node, NodeId, TreeCursor};
use crate::tui::Context;

impl Play {
    /// The game as the screen shows it.
    pub(crate) fn shown(&self) -> &Game {
        self.browser.as_ref().map_or(&self.session.game, |browser| &browser.game)
    }

    pub(crate) fn node(&self) -> NodeId {
        self.browser.as_ref().map_or(self.session.last_node(), |browser| browser.node)
    }

    pub(super) fn here(&self) -> &Node {
        &self.session.tree[self.node()]
    }

    pub(crate) fn ply(&self) -> usize {
        self.shown().played().len()
    }

    pub(crate) fn is_in_variation(&self) -> bool {
        !self.session.tree.is_main(self.node())
    }

    /// Whether the game is a study or is over, which allows variations, notes and review.
    pub(crate) fn is_study_or_over(&self) -> bool {
        self.session.is_study || self.session.game.outcome().is_some()
    }

    /// The moves that can be stepped to from the position on the screen. A running game shows no variations.
    pub(super) fn continuations(&self) -> &[NodeId] {
        let children = &self.here().children;
        match (self.browser.is_some(), self.is_study_or_over()) {
            (true, true) => children,
            (true, false) => &children[..children.len().min(1)],
            (false, _) => &[],
        }
    }

    /// Whether the screen shows a move that is not in the tree, such as the first part of a turn.
    fn has_trial_move(&self) -> bool {
        self.shown().turns().count() > self.here().ply
    }

    pub(super) fn is_at_fork(&self) -> bool {
        self.continuations().len() > 1 && self.practice.is_none()
    }

    /// The move that a step forward plays.
    pub(super) fn next_node(&self) -> Option<NodeId> {
        let choices = self.continuations();
        self.choice.filter(|choice| choices.contains(choice)).or(choices.first().copied())
    }

    pub(super) fn browser(&mut self) -> &mut TreeCursor {
        self.browser.get_or_insert_with(|| TreeCursor::new(self.session.game.clone(), &self.session.tree))
    }

    pub(crate) fn go_to(&mut self, node: NodeId) {
        self.practice = None;
        self.show(node);
    }

    /// Shows a node without ending any practice.
    pub(super) fn show(&mut self, node: NodeId) {
        let (tree, last) = (&self.session.tree, self.session.last_node());
        if tree.is_main(node) && tree[node].ply >= tree[last].ply {
            self.browser = None;
        } else {
            let browser = self.browser.get_or_insert_with(|| TreeCursor::new(self.session.game.clone(), tree));
            browser.go_to(tree, node);
        }
        self.deselect();
        self.idle_square = Some(self.cursor.square);
    }

    /// A single step keeps to the line on the screen. A longer one goes to an end of the main line.
    pub(super) fn browse(&mut self, step: isize) {
        let node = self.node();
        match step {
            1 => self.go_to(self.next_node().unwrap_or(node)),
            -1 => {
                // A turn that is half made is taken back first.
                self.go_to(if self.has_trial_move() { node } else { self.here().parent });
                self.choice = Some(node);
            }
            ..=0 => self.go_to(NodeId::ROOT),
            _ => self.go_to(self.session.last_node()),
        }
    }

    /// At a fork, chooses the move that the next step plays. Just after one, it changes to another of its moves.
    pub(super) fn choose_line(&mut self, step: isize, context: &mut Context) {
        let beside = |moves: &[NodeId], from: NodeId| {
            let place = moves.iter().position(|&other| other == from).filter(|_| moves.len() > 1)?;
            Some(moves[(place + moves.len()).wrapping_add_signed(step) % moves.len()])
        };
        let siblings = &self.session.tree[self.here().parent].children;
        if let Some(choice) = self.next_node().and_then(|next| beside(self.continuations(), next)) {
            self.choice = Some(choice);
        } else if let Some(sibling) = beside(siblings, self.node()).filter(|_| self.is_study_or_over()) {
            self.go_to(sibling);
        } else {
            context.refuse("no variation starts here");
        }
    }

    /// Returns from a variation to the main line, or else to the last position of a game that was played here.
    pub(super) fn leave_line(&mut self) {
        let nearest = self.session.tree.nearest_main(self.node());
        match (self.has_trial_move(), self.is_in_variation()) {
            (true, _) => self.go_to(self.node()),
            (_, true) => self.go_to(nearest),
            _ if self.session.is_study => {}
            _ => self.go_to(self.session.last_node()),
        }
        self.choice = None;
    }

    pub(super) fn go_to_mark(&mut self, step: isize, context: &mut Context) {
        let tree = &self.session.tree;
        let (ply, line) =
            (tree[tree.nearest_main(self.node())].ply, &tree.main_line()[..=self.session.game.played().len()]);
        let mut marked = line.iter().copied().filter(|&id| !tree[id].note.judgement().is_empty());
        match if step > 0 { marked.find(|&id| tree[id].ply > ply) } else { marked.rfind(|&id| tree[id].ply < ply) } {
            Some(node) => self.go_to(node),
            None => context.say(if step > 0 { "No later move has a mark." } else { "No earlier move has a mark." }),
        }
    }
}
