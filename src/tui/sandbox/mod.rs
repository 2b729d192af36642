//! The sandbox screen: a free board and a palette of every kind.

mod view;

use ratatui::layout::{Position, Rect};

use super::action::{Action, Keys};
use super::activity::Activity;
use super::board::{Hand, MARKS};
use super::canvas::Canvas;
use super::command::Question;
use super::desk::Desk;
use super::dialog::Paragraph;
use super::layout::Layout;
use super::notice::Notice;
use super::panes::shared_types_help;
use crate::catalog::{Catalog, KindEntry};
use crate::grid::{Side, Square, SquareSet};
use crate::sandbox::{Edit, Sandbox};
use crate::store::Saved;
use crate::text::{quoted, suggestion};

pub(crate) struct Workbench {
    pub(crate) sandbox: Sandbox,
    hand: Hand,
    /// By name, so that the choice outlives a reload.
    pub(crate) kind: String,
    pub(crate) side: Side,
}

impl Workbench {
    pub(crate) fn new(sandbox: Sandbox, desk: &Desk) -> Workbench {
        let kind = desk.catalog.kind_names().first().map(|&name| name.to_owned()).unwrap_or_default();
        Workbench { sandbox, hand: Hand::at(Square::at(3, 3)), kind, side: Side::White }
    }

    /// Every kind, and the place of the chosen one.
    fn palette<'a>(&self, catalog: &'a Catalog) -> (Vec<&'a KindEntry>, usize) {
        let kinds = catalog.kinds();
        let chosen = kinds.iter().position(|entry| entry.kind.name() == self.kind).unwrap_or(0);
        (kinds, chosen)
    }

    fn targets(&self, from: Square) -> SquareSet {
        let board = self.sandbox.board();
        Square::all()
            .filter(|to| board.index_at(from).is_some_and(|index| board.can_move(index, to.x(), to.y())))
            .collect()
    }

    fn edit(&mut self, edit: Edit, otherwise: String, desk: &mut Desk) {
        self.hand.selected = None;
        desk.changed_or(self.sandbox.edit(edit), otherwise);
    }

    fn move_piece(&mut self, from: Square, to: Square, desk: &mut Desk) {
        match self.sandbox.board().obstacle(from, to, false) {
            Some(reason) => desk.refuse(reason),
            None => self.edit(Edit::Move(from, to), String::new(), desk),
        }
    }

    fn confirm(&mut self, desk: &mut Desk) {
        let at = self.hand.cursor;
        match (self.hand.selected, self.sandbox.board().occupied().has(at)) {
            (selected, true) => self.hand.selected = (selected != Some(at)).then_some(at),
            (Some(from), false) => self.move_piece(from, at, desk),
            (None, false) => desk.refuse(format!("there is no piece on {at}; a adds one")),
        }
    }

    /// Chooses the kind with this name, or else the first whose name starts with it or holds it.
    pub(crate) fn find(&mut self, text: &str, desk: &mut Desk) {
        let (names, wanted) = (desk.catalog.kind_names(), text.to_lowercase());
        let closeness = |name: &str| name.find(&wanted).map(|at| (name != wanted, at > 0));
        match names.iter().filter_map(|name| Some((closeness(&name.to_lowercase())?, name))).min_by_key(|found| found.0)
        {
            Some((_, name)) => self.kind = (*name).to_owned(),
            None => desk.refuse(format!(
                "no kind is named {}; {}",
                quoted(text),
                suggestion(text, names, "[ and ] go through them all")
            )),
        }
    }
}

impl Activity for Workbench {
    fn keys(&self) -> Keys {
        Keys::Sandbox
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        let (at, (kinds, chosen)) = (self.hand.cursor, self.palette(&desk.catalog));
        match action {
            Action::Confirm => self.confirm(desk),
            Action::Type => desk.ask(Question::Move),
            Action::Find => desk.ask(Question::Kind),
            Action::Kind(step) => {
                self.kind = kinds[(chosen + kinds.len()).wrapping_add_signed(step) % kinds.len()].kind.name().to_owned()
            }
            Action::ChangeSide => self.side = !self.side,
            Action::Add => self.edit(
                Edit::Place(kinds[chosen].kind.clone(), self.side, at),
                format!("{at} is occupied; x removes its piece"),
                desk,
            ),
            Action::Remove => self.edit(Edit::Remove(at), format!("there is no piece on {at}"), desk),
            Action::Undo | Action::Redo => {
                self.hand.selected = None;
                let (stepped, verb) =
                    if action == Action::Undo { (self.sandbox.undo(1), "undo") } else { (self.sandbox.redo(), "redo") };
                desk.changed_or(stepped, format!("there is nothing to {verb}"));
            }
            _ => self
                .hand
                .act(action, self.hand.selected.map_or(self.sandbox.board().occupied(), |from| self.targets(from))),
        }
    }

    fn click(&mut self, at: Position, desk: &mut Desk) {
        let Some(layout) = Layout::new(desk.area, &desk.theme, self.hand.flipped) else { return };
        let (kinds, chosen) = self.palette(&desk.catalog);
        let (list, first) = view::palette_rows(&layout, chosen, kinds.len());
        if let Some(square) = layout.board.square_at(at) {
            self.hand.cursor = square;
            if self.hand.selected.is_some() || self.sandbox.board().occupied().has(square) {
                self.confirm(desk);
            }
        } else if let Some(entry) = list.contains(at).then(|| kinds.get(first + usize::from(at.y - list.y))).flatten() {
            self.kind = entry.kind.name().to_owned();
        }
    }

    fn typed(&mut self, text: &str, desk: &mut Desk) {
        match text
            .replace([' ', '-'], "")
            .split_at_checked(2)
            .and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()))
        {
            Some((from, to)) => self.move_piece(from, to, desk),
            None => desk.refuse(format!("{} is not a move; write two squares, such as d4d6", quoted(text))),
        }
    }

    fn draw(&self, canvas: &mut Canvas, desk: &Desk, notices: &[Notice]) -> Rect {
        Layout::draw(canvas, self.hand.flipped, notices, |canvas, layout| {
            view::draw(self, &desk.catalog, canvas, layout, notices)
        })
    }

    fn help(&self) -> (Vec<Paragraph>, &'static [(&'static str, &'static str)]) {
        let rules = [
            ("The sandbox", "No turns and no goal. Place pieces of either side, and move them onto empty squares."),
            (
                "Your kinds",
                "Save pieces.toml in your editor, and the palette and the board follow at once. `fairyboard init` writes a starter file.",
            ),
            (
                "Your games",
                "From the menu, play from this position under any game's rules, or keep it as a game of your own. The side chosen with c moves first.",
            ),
        ];
        let rules = rules.into_iter().map(|(topic, text)| Paragraph::entry(topic, text));
        (rules.chain(shared_types_help()).collect(), &MARKS[..3])
    }

    fn saved(&self) -> Saved {
        Saved::Sandbox(self.sandbox.clone().into())
    }

    fn reloaded(&mut self, desk: &mut Desk) {
        desk.unsaved |= self.sandbox.follow(&desk.catalog);
    }
}
