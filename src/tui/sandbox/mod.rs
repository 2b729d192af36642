//! The sandbox screen: a free board and a palette of every kind.

mod view;

use anyhow::{Result, anyhow, bail};
use ratatui::prelude::{Position, Rect};

use super::board::{BoardView, Cursor, legend};
use super::command::Question;
use super::dialog::Paragraph;
use super::panes::shared_types_help;
use super::{Action, Activity, Canvas, Context, Help, KeyMap, Layout, Notice};
use crate::catalog::{Catalog, KindEntry};
use crate::game::BoardStyle;
use crate::grid::{Shape, Side, Square, SquareSet};
use crate::session::{Edit, Sandbox};
use crate::store::Saved;
use crate::text::{quoted, suggestion};

pub(crate) struct SandboxScreen {
    pub(crate) sandbox: Sandbox,
    cursor: Cursor,
    /// The chosen kind, which is kept by name so that it survives a reload.
    pub(crate) kind: String,
    pub(crate) side: Side,
}

impl SandboxScreen {
    pub(crate) fn new(sandbox: Sandbox, context: &Context) -> SandboxScreen {
        let on_board = sandbox.board().factory().types().iter().map(|kind| kind.name());
        let kind = on_board.chain(context.catalog.kind_names()).next().unwrap_or_default().to_owned();
        SandboxScreen { cursor: Cursor::at(sandbox.board().shape().centre()), sandbox, kind, side: Side::White }
    }

    /// Returns every kind, and the index of the chosen one.
    fn palette<'a>(&self, catalog: &'a Catalog) -> (Vec<&'a KindEntry>, usize) {
        let kinds = catalog.kinds();
        let chosen = kinds.iter().position(|entry| entry.kind.name() == self.kind).unwrap_or(0);
        (kinds, chosen)
    }

    fn targets(&self, from: Square) -> SquareSet {
        let board = self.sandbox.board();
        board.targets(from).quiet - board.blockers()
    }

    fn view(&self) -> BoardView {
        BoardView::chequered(self.shape(), self.cursor.flipped)
    }

    fn shape(&self) -> Shape {
        self.sandbox.board().shape()
    }

    pub(crate) fn resize(&mut self, text: &str, context: &mut Context) -> Result<()> {
        let shape = Shape::read(text).map_err(|(cause, remedy)| anyhow!("{cause}; {remedy}"))?;
        if let Some(square) = (self.sandbox.board().blockers() - shape.all()).first() {
            bail!("{square} would be off the board; clear it first, or give a larger size");
        }
        self.edit(Edit::Resize(shape), String::new(), context);
        Ok(())
    }

    /// Clears the selection and keeps the cursor on the board, which may have shrunk.
    fn clamp_cursor(&mut self) {
        let (at, last) = (self.cursor.square, self.shape().last());
        (self.cursor.selected, self.cursor.square) = (None, Square::at(at.x().min(last.x()), at.y().min(last.y())));
    }

    fn edit(&mut self, edit: Edit, otherwise: String, context: &mut Context) {
        context.mark_unsaved_or_refuse(self.sandbox.edit(edit), otherwise);
        self.clamp_cursor();
    }

    fn move_piece(&mut self, from: Square, to: Square, context: &mut Context) {
        match self.sandbox.board().obstacle(from, to, false, None) {
            Some(reason) => context.refuse_move(reason),
            None => self.edit(Edit::Move(from, to), String::new(), context),
        }
    }

    fn confirm(&mut self, context: &mut Context) {
        let at = self.cursor.square;
        match (self.cursor.selected, self.sandbox.board().pieces().has(at)) {
            (selected, true) => self.cursor.selected = (selected != Some(at)).then_some(at),
            (Some(from), false) => self.move_piece(from, at, context),
            (None, false) => context.refuse(format!("there is no piece on {at}; a adds one")),
        }
    }

    /// Chooses the kind with this name, or else the first whose name starts with it or holds it.
    pub(crate) fn find(&mut self, text: &str, context: &mut Context) {
        let (names, wanted) = (context.catalog.kind_names(), text.to_lowercase());
        let closeness = |name: &str| name.find(&wanted).map(|at| (name != wanted, at > 0));
        let found = names.iter().filter_map(|name| Some((closeness(&name.to_lowercase())?, name)));
        let Some((_, name)) = found.min_by_key(|found| found.0) else {
            let advice = suggestion(text, names, "[ and ] go through them all");
            return context.refuse(format!("no kind is named {}; {advice}", quoted(text)));
        };
        self.kind = (*name).to_owned();
    }
}

impl Activity for SandboxScreen {
    fn keys(&self) -> KeyMap {
        KeyMap::Sandbox
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (at, (kinds, chosen)) = (self.cursor.square, self.palette(&context.catalog));
        let occupied = format!("{at} is occupied; x clears it");
        match action {
            Action::Confirm => self.confirm(context),
            Action::Type => context.ask(Question::Move),
            Action::Find => context.ask(Question::Kind),
            Action::Kind(step) => {
                self.kind = kinds[(chosen + kinds.len()).wrapping_add_signed(step) % kinds.len()].kind.name().to_owned()
            }
            Action::ChangeSide => self.side = !self.side,
            Action::Add => self.edit(Edit::Place(kinds[chosen].kind.clone(), self.side, at), occupied, context),
            Action::Resize => context.propose(Question::Board, &self.shape().to_string()),
            Action::Wall => self.edit(Edit::Wall(at), occupied, context),
            Action::Remove if self.sandbox.board().has_wall(at) => self.edit(Edit::Wall(at), String::new(), context),
            Action::Remove => self.edit(Edit::Remove(at), format!("there is no piece on {at}"), context),
            Action::Undo | Action::Redo => {
                let (stepped, verb) =
                    if action == Action::Undo { (self.sandbox.undo(1), "undo") } else { (self.sandbox.redo(), "redo") };
                context.mark_unsaved_or_refuse(stepped, format!("there is nothing to {verb}"));
                self.clamp_cursor();
            }
            _ => {
                let stops = self.cursor.selected.map_or(self.sandbox.board().pieces(), |from| self.targets(from));
                self.cursor.act(action, self.view(), stops);
            }
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        let Some(layout) = Layout::new(context.area, &context.theme, self.view()) else { return };
        let (kinds, chosen) = self.palette(&context.catalog);
        let (list, first) = view::palette_rows(&layout, chosen, kinds.len());
        if let Some(square) = layout.board.square_at(at) {
            self.cursor.square = square;
            self.cursor.dragged = self.sandbox.board().pieces().has(square).then_some(square);
            if self.cursor.selected.is_some() || self.cursor.dragged.is_some() {
                self.confirm(context);
            }
        } else if let Some(entry) = list.contains(at).then(|| kinds.get(first + usize::from(at.y - list.y))).flatten() {
            self.kind = entry.kind.name().to_owned();
        }
    }

    fn drag(&mut self, at: Position, is_dropped: bool, context: &mut Context) {
        let square = Layout::square_at(context, self.view(), at);
        if self.cursor.drag(square, is_dropped)
            && let Some(from) = self.cursor.selected.take()
        {
            self.move_piece(from, self.cursor.square, context);
        }
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        let (shape, squares) = (self.shape(), text.replace([' ', '-'], ""));
        match shape.split_square(&squares).and_then(|(from, to)| Some((from, shape.read_square(to).ok()?))) {
            Some((from, to)) => self.move_piece(from, to, context),
            None => context.refuse(format!("{} is not a move; write two squares, such as d4d6", quoted(text))),
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        Layout::draw(canvas, self.view(), notices, |canvas, layout| {
            view::draw(self, &context.catalog, canvas, layout, notices)
        })
    }

    fn help(&self, context: &Context) -> Help {
        let rules = [
            (
                "The sandbox",
                "No turns and no goal. Place pieces of either side, and move them onto empty squares. b gives the board another size, and w raises a wall.",
            ),
            (
                "Your kinds",
                "d opens the chosen kind in the piece editor. Or save pieces.toml in a text editor, and the palette and the board follow at once.",
            ),
            (
                "Your games",
                "From the menu, play from this position under any game's rules, or keep it as a game of your own. The side chosen with c moves first.",
            ),
        ];
        let rules = rules.into_iter().map(|(topic, text)| Paragraph::entry(topic, text));
        let paragraphs = rules.chain(shared_types_help(None)).collect();
        Help { title: "Rules", paragraphs, marks: legend(&context.theme, BoardStyle::Chequered)[..3].to_vec() }
    }

    fn saved(&self) -> Option<Saved> {
        Some(Saved::Sandbox(self.sandbox.clone().into()))
    }

    fn reloaded(&mut self, context: &mut Context) {
        context.unsaved |= self.sandbox.follow(&context.catalog);
    }
}
