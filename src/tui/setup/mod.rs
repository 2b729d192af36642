//! The screen on which a position of one game is set up, to be studied or played.

mod view;

use ratatui::prelude::{Position, Rect};

use super::board::{BoardView, Cursor};
use super::dialog::Paragraph;
use super::{Action, Activity, Canvas, Context, Help, KeyMap, Layout, Notice, Theme};
use crate::game::{PositionError, Setup};
use crate::grid::{Side, Square};
use crate::session::{SetupDraft, SetupEdit};
use crate::store::Saved;

pub(crate) struct SetupScreen {
    pub(crate) draft: SetupDraft,
    /// Whether the game's rules came from a sandbox.
    pub(crate) is_from_sandbox: bool,
    cursor: Cursor,
    /// The kind and the side of the piece that is placed next.
    slot: usize,
    side: Side,
    earlier: Vec<Setup>,
    undone: Vec<Setup>,
}

impl SetupScreen {
    pub(crate) fn new(draft: SetupDraft) -> SetupScreen {
        let (cursor, earlier, undone) = (Cursor::at(draft.setup.shape.centre()), Vec::new(), Vec::new());
        SetupScreen { draft, is_from_sandbox: false, cursor, slot: 0, side: Side::White, earlier, undone }
    }

    /// The hands are among the counts in the pane, so they need no room beside the board.
    fn view(&self, theme: &Theme) -> BoardView {
        BoardView { has_corner_hands: false, ..BoardView::of(&self.draft.rules, theme, self.cursor.flipped) }
    }

    fn remember(&mut self, before: Setup, context: &mut Context) {
        self.earlier.push(before);
        self.undone.clear();
        (self.cursor.selected, context.unsaved) = (None, true);
    }

    fn edit(&mut self, edit: SetupEdit, context: &mut Context) {
        let before = self.draft.setup.clone();
        match self.draft.edit(edit) {
            Ok(()) => self.remember(before, context),
            Err(reason) => context.refuse(reason),
        }
    }

    pub(crate) fn read(&mut self, fen: &str, context: &mut Context) -> Result<(), PositionError> {
        let before = self.draft.setup.clone();
        self.draft.read(fen).map(|()| self.remember(before, context))
    }

    fn has_piece(&self, square: Square) -> bool {
        self.draft.setup.letters[square].is_some()
    }

    /// Moves the selected piece anywhere, or else selects a piece, or else places one.
    fn confirm(&mut self, context: &mut Context) {
        match (self.cursor.selected, self.cursor.square) {
            (Some(from), to) if from == to => self.cursor.selected = None,
            (Some(from), to) => self.edit(SetupEdit::Move(from, to), context),
            (None, at) if self.has_piece(at) => self.cursor.selected = Some(at),
            (None, at) => self.edit(SetupEdit::Place(self.slot, self.side, at), context),
        }
    }
}

impl Activity for SetupScreen {
    fn keys(&self) -> KeyMap {
        KeyMap::Setup
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (at, slot, side, kinds) = (self.cursor.square, self.slot, self.side, self.draft.rules.slots().len());
        match action {
            Action::Confirm => self.confirm(context),
            Action::Type => context.ask_for_fen(&self.draft.setup.to_string()),
            Action::Kind(step) => self.slot = (slot + kinds).wrapping_add_signed(step) % kinds,
            Action::Hold(slot) => self.slot = slot,
            Action::ChangeSide => self.side = !side,
            Action::Add => self.edit(SetupEdit::Place(slot, side, at), context),
            Action::Remove => self.edit(SetupEdit::Remove(at), context),
            Action::Wall => self.edit(SetupEdit::Wall(at), context),
            Action::ChangeHand(1) => self.edit(SetupEdit::Give(slot, side), context),
            Action::ChangeHand(_) => self.edit(SetupEdit::TakeAway(slot, side), context),
            Action::SetUp(edit) => self.edit(edit, context),
            Action::Undo | Action::Redo => {
                let (from, to, verb) = match action {
                    Action::Undo => (&mut self.earlier, &mut self.undone, "undo"),
                    _ => (&mut self.undone, &mut self.earlier, "redo"),
                };
                let old = from.pop().map(|setup| std::mem::replace(&mut self.draft.setup, setup));
                context.mark_unsaved_or_refuse(old.is_some(), format!("there is nothing to {verb}"));
                to.extend(old);
                self.cursor.selected = None;
            }
            _ => self.cursor.act(action, self.view(&context.theme), self.draft.board().pieces()),
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        if let Some(square) = Layout::square_at(context, self.view(&context.theme), at) {
            let is_picked_up = self.has_piece(square) && self.cursor.selected.is_none_or(|from| from == square);
            (self.cursor.square, self.cursor.dragged) = (square, is_picked_up.then_some(square));
            self.confirm(context);
        }
    }

    /// A piece that is dragged off the board is removed.
    fn drag(&mut self, at: Position, is_dropped: bool, context: &mut Context) {
        let square = Layout::square_at(context, self.view(&context.theme), at);
        if let Some(from) = self.cursor.dragged.take_if(|_| is_dropped && square.is_none()) {
            self.edit(SetupEdit::Remove(from), context);
        } else if self.cursor.drag(square, is_dropped) {
            self.confirm(context);
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        let theme = canvas.theme;
        canvas.theme = theme.with_look(&self.draft.rules.presentation.look);
        let keys = Layout::draw(canvas, self.view(&theme), notices, |canvas, layout| {
            view::draw(self, &context.catalog, canvas, layout, notices)
        });
        canvas.theme = theme;
        keys
    }

    fn help(&self, _: &Context) -> Help {
        let topics = [
            (
                "Pieces",
                "Choose a kind and a side, and click an empty square or press Enter there. Drag a piece anywhere, or off the board to remove it.",
            ),
            (
                "The rest",
                "The pane has the side to move and, if the game has them, the hands and the rights to castle. Click one, or press its key.",
            ),
            (
                "When it is ready",
                "s opens the position for study, and g plays it. The line below the board says what is still wrong with it.",
            ),
        ];
        let paragraphs = topics.into_iter().map(|(topic, text)| Paragraph::entry(topic, text)).collect();
        Help { title: "Setting up a position", paragraphs, marks: Vec::new() }
    }

    fn saved(&self) -> Option<Saved> {
        Some(Saved::Setup(self.draft.clone().into()))
    }
}
