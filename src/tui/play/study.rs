//! Changing a game's tree: variations, comments and marks.

use super::Play;
use crate::computer::Advantage;
use crate::game::{Mark, Move, MoveError};
use crate::session::{NodeId, Session, Tree};
use crate::text::{counted, fitted};
use crate::tui::command::{Command, Question, StudyEdit};
use crate::tui::dialog::{Dialog, Item, Menu, Prompt};
use crate::tui::{Action, Context};

/// A line of the analysis is kept up to this many turns.
const KEPT_TURNS: usize = 10;

impl Play {
    /// Makes an edit that can be undone, and shows the node that `change` returns.
    fn edit(&mut self, name: &'static str, context: &mut Context, change: impl FnOnce(&mut Tree) -> NodeId) {
        let (node, end) = (self.node(), self.session.tree.main_end());
        let next = self.history.edit(&mut self.session, (name, node), change);
        self.session.is_edited = true;
        self.tree_changed(next, end, context);
    }

    fn tree_changed(&mut self, node: NodeId, old_end: NodeId, context: &mut Context) {
        if self.session.tree.main_end() != old_end {
            self.coach.forget_review();
        }
        self.go_to(node);
        (self.shows_welcome, context.unsaved) = (false, true);
    }

    /// Undoes or redoes an edit, and says whether there was one.
    pub(super) fn revert_edit(&mut self, action: Action, context: &mut Context) -> bool {
        let (end, is_undo) = (self.session.tree.main_end(), action == Action::Undo);
        let reverted =
            if is_undo { self.history.undo(&mut self.session) } else { self.history.redo(&mut self.session) };
        let Some((name, node)) = reverted else { return false };
        self.tree_changed(node, end, context);
        context.say(if is_undo { format!("Undone: {name}. U restores it.") } else { format!("Restored: {name}.") });
        true
    }

    /// Plays a move in a study, or in an earlier position. A whole turn is added to the tree, unless it is there.
    pub(super) fn explore(&mut self, mv: Move, context: &mut Context) -> Result<(), MoveError> {
        let (node, extends_game) = (self.node(), self.moves_extend_game());
        self.browser().game.play_on(mv)?;
        self.deselect();
        let Some(turn) = self.shown().turns().next_back().filter(|turn| turn.is_whole).cloned() else { return Ok(()) };
        if self.practice.is_some() {
            self.judge_attempt(context);
            return Ok(());
        }
        let tree = &self.session.tree;
        let parent = if tree[node].turn.is_whole { node } else { tree[node].parent };
        match tree.child_with(parent, &turn) {
            Some(child) => self.go_to(child),
            None => self.edit("a move", context, |tree| {
                let fork = if extends_game { parent } else { tree.beside_main_line(parent) };
                let added = tree.add(fork, &turn);
                // The turn that is now whole takes the place of its first parts.
                if extends_game && parent != node {
                    tree.remove(node);
                    tree.promote(added);
                }
                added
            }),
        }
        Ok(())
    }

    /// Whether a move from the position on the screen lengthens the game itself.
    fn moves_extend_game(&self) -> bool {
        self.node() == self.session.last_node() && self.session.game.outcome().is_none()
    }

    /// Why the position on the screen cannot be annotated, if it cannot.
    fn why_no_edit(&self, action: Action) -> Option<&'static str> {
        match action {
            _ if !self.is_study_or_over() => Some("this game is still being played; Study, in the menu, opens a copy"),
            _ if self.practice.is_some() => Some("find a better move first, or press Esc"),
            Action::Mark | Action::Delete if self.node() == NodeId::ROOT => Some("step to a move first"),
            Action::Promote if !self.is_in_variation() => Some("this is the main line already"),
            Action::KeepLine if !self.has_lines() => Some("there is no line to keep; a starts the analysis"),
            _ => None,
        }
    }

    /// Whether the action would change the main line.
    fn changes_main_line(&self, action: Action) -> bool {
        let tree = &self.session.tree;
        match action {
            Action::Delete => !self.is_in_variation(),
            Action::Promote => {
                tree.start_of_variation(self.node()).is_some_and(|start| tree.is_main(tree[start].parent))
            }
            _ => false,
        }
    }

    pub(super) fn annotate(&mut self, action: Action, context: &mut Context) {
        // Several keys may come between two updates, so the analysis could be of an earlier position.
        self.follow_with_analysis(context);
        let node = self.node();
        match action {
            _ if let Some(reason) = self.why_no_edit(action) => context.refuse(reason),
            _ if !self.session.is_study && self.changes_main_line(action) => {
                let yes = ("Yes, in a copy", "the game stays saved as it was played", Command::StudyCopy(Some(action)));
                context.offer(Menu::question("Change the moves of this game?", ("No", Command::Close), yes));
            }
            Action::Comment => {
                context.open(Dialog::Prompt(Prompt::new(Question::Comment, &self.here().note.prose(), "")))
            }
            Action::Mark => context.offer(self.mark_menu()),
            Action::KeepLine => context.offer(self.line_menu()),
            Action::Promote => {
                let had_result = self.session.game.outcome().is_some();
                self.edit("a promotion", context, |tree| {
                    tree.start_of_variation(node).into_iter().for_each(|start| tree.promote(start));
                    node
                });
                let place = if self.is_in_variation() { "one level up" } else { "the main line" };
                let is_reopened = had_result && self.session.game.outcome().is_none();
                let result = if is_reopened { ", and the result stays with the old one" } else { "" };
                context.say(format!("This line is now {place}{result}. u undoes it."));
            }
            _ => {
                let moves = counted(self.session.tree.size_from(node), "move");
                self.edit("a deletion", context, |tree| {
                    tree.remove(node);
                    tree[node].parent
                });
                context.say(format!("Deleted {moves}. u undoes it."));
            }
        }
    }

    fn mark_menu(&self) -> Menu {
        let set = |mark| Command::Study(StudyEdit::Mark(mark));
        let item = |(index, (mark, meaning)): (usize, (Mark, &str))| {
            let key = char::from_digit(index as u32 + 1, 10).filter(|_| mark.judges_the_move());
            Item::new(key, mark.sign().unwrap_or_default(), meaning, set(Some(mark)))
        };
        let items = Mark::MEANINGS.into_iter().enumerate().map(item).chain([Item::new('0', "None", "", set(None))]);
        Menu::new(format!("Mark {}", self.move_label(self.node())), items.collect())
    }

    fn line_menu(&self) -> Menu {
        let (game, lines) = (self.shown(), self.coach.found().into_iter().flat_map(|found| &found.lines));
        let item = |(key, line): (char, &crate::computer::Line)| {
            let moves =
                format!("{} {}", game.move_number(self.ply()), game.position().written_line(&line.moves).join(" "));
            let command = Command::Study(StudyEdit::Line(line.moves.clone()));
            Item::new(key, Advantage::of(game.turn(), line.score), fitted(&moves, 50), command)
        };
        Menu::new("Keep which line?", ('1'..).zip(lines).map(item).collect())
    }

    pub(crate) fn study(&mut self, edit: StudyEdit, context: &mut Context) {
        let node = self.node();
        match edit {
            // A network game can go on again while a dialog is open.
            _ if !self.is_study_or_over() => {}
            StudyEdit::Comment(text) if text == self.here().note.prose() => {}
            StudyEdit::Comment(text) => self.edit("a comment", context, |tree| {
                tree.note_mut(node).set_prose(&text);
                node
            }),
            StudyEdit::Mark(mark) => self.edit("a mark", context, |tree| {
                let note = tree.note_mut(node);
                match mark {
                    Some(mark) => note.set_mark(mark),
                    None => note.marks.clear(),
                }
                node
            }),
            StudyEdit::Line(_) if self.shown().turns().count() > self.ply() => context.refuse("finish this turn first"),
            StudyEdit::Line(moves) => {
                let (game, extends_game) = (self.shown().after(self.ply()), self.moves_extend_game());
                self.edit("a line of the analysis", context, |tree| {
                    let parent = if extends_game { node } else { tree.beside_main_line(node) };
                    tree.add_line(parent, game, &moves, KEPT_TURNS).unwrap_or(parent)
                });
                context.say("The line is kept; . steps through it.");
            }
        }
    }

    /// A move with its number and mark, as in `3... Nf6??`.
    pub(super) fn move_label(&self, id: NodeId) -> String {
        let node = &self.session.tree[id];
        let number = self.session.game.move_number(node.ply.saturating_sub(1));
        format!("{number} {}{}", node.turn.written, node.note.judgement())
    }

    /// A copy of the game to study, which opens on the position on the screen.
    pub(crate) fn study_copy(&self) -> Session {
        let bookmark = self.browser.as_ref().map(|browser| browser.node);
        Session { bookmark, ..self.session.to_study() }
    }
}
