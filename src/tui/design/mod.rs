//! The piece editor: a kind in the middle of a grid, with all that follows from its moves beside it.

mod choosers;
mod grid;
mod view;

use std::sync::Arc;

use ratatui::prelude::{Position, Rect};

use super::command::Question;
use super::dialog::{Dialog, Paragraph};
use super::{Action, Activity, Canvas, Context, Help, KeyMap, Notice};
use crate::catalog::{Catalog, CatalogError, Design};
use crate::computer::derived_value;
use crate::grid::Shape;
use crate::piece::{KindError, LONGEST_LEG, PieceTypeFactory};
use crate::session::{DraftHistory, Marking, PieceDraft, Setting};
use crate::store::Saved;
use crate::text::{quoted, suggestion};

pub(crate) struct PieceEditor {
    history: DraftHistory,
    /// The cursor's offset from the piece, in squares to the right and forward.
    cursor: (i32, i32),
    is_dragging: bool,
    /// Whether the draft has changed since the last automatic save.
    has_changed: bool,
    /// Whether the user has chosen to leave without saving the piece.
    pub(crate) is_discarded: bool,
    /// A kind that was asked for while the file had mistakes.
    awaited: Option<String>,
    /// Every kind of the catalog, and every type that the design has been.
    factory: PieceTypeFactory,
    /// The value derived from the moves, in centipawns.
    derived_value: i32,
    /// The shape of the board that was last on the screen.
    pub(crate) came_from: Shape,
}

impl PieceEditor {
    pub(crate) fn new(catalog: &Catalog) -> PieceEditor {
        let mut editor = PieceEditor::with_history(DraftHistory::new(PieceDraft::of(Design::blank())), catalog);
        editor.start_copy_of(Design::blank(), "mine", catalog);
        editor.clear_undo();
        editor
    }

    pub(crate) fn resuming(history: DraftHistory, catalog: &Catalog) -> PieceEditor {
        let mut editor = PieceEditor::with_history(history, catalog);
        editor.refresh();
        editor.follow(catalog);
        editor
    }

    fn with_history(history: DraftHistory, catalog: &Catalog) -> PieceEditor {
        let (mut factory, selected_move) = (PieceTypeFactory::new(), history.present.selected_move());
        for entry in catalog.kinds() {
            factory.intern(&entry.kind);
        }
        PieceEditor {
            history,
            cursor: (selected_move.dx, selected_move.dy),
            is_dragging: false,
            has_changed: false,
            is_discarded: false,
            awaited: None,
            factory,
            derived_value: 0,
            came_from: Shape::STANDARD,
        }
    }

    /// Opens the kind that the command line named. An unknown name starts a new kind.
    pub(crate) fn asked_for(name: &str, has_mistakes: bool, context: &mut Context) -> PieceEditor {
        let (mut editor, catalog) = (PieceEditor::new(&context.catalog), &context.catalog);
        if editor.start_from(Some(name), catalog).is_err()
            && let Ok(draft) = editor.draft().named(name.trim())
        {
            editor.begin(draft);
            let advice = suggestion(name, catalog.kind_names(), "o starts from another");
            context.say(format!("No kind is named {}, so this is a new one; {advice}", quoted(name)));
        }
        editor.clear_undo();
        editor.awaited = has_mistakes.then(|| name.to_owned());
        editor
    }

    /// Clears the undo and redo stacks.
    fn clear_undo(&mut self) {
        (self.history.earlier, self.history.undone) = (Vec::new(), Vec::new());
    }

    pub(crate) fn draft(&self) -> &PieceDraft {
        &self.history.present
    }

    pub(crate) fn design(&self) -> &Design {
        &self.draft().design
    }

    /// The board for describing and trying the kind: the last one seen, unless that is 8x8 and too small.
    pub(crate) fn board(&self) -> Shape {
        if self.came_from == Shape::STANDARD { self.design().kind.fitting_shape() } else { self.came_from }
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.history.has_unsaved_changes()
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.history.is_saved()
    }

    /// The file's definition of the kind with this name, as it was last seen.
    pub(crate) fn known_as(&self, name: &str) -> Option<&Design> {
        self.history.known.iter().find(|design| design.is_named(name))
    }

    pub(crate) fn remember(&mut self, design: Design) {
        self.history.known.retain(|other| !other.is_named(design.kind.name()));
        self.history.known.push(design);
    }

    pub(crate) fn mark_saved(&mut self) {
        self.history.clean = self.design().clone();
        self.remember(self.history.clean.clone());
    }

    /// Opens one of the user's kinds, a copy of any other kind, or an empty grid if there is no name.
    pub(crate) fn start_from(&mut self, name: Option<&str>, catalog: &Catalog) -> Result<(), CatalogError> {
        match name.map(|name| (name, catalog.users_design(name))) {
            None => self.start_copy_of(Design::blank(), "mine", catalog),
            Some((_, Some(design))) => self.open(design),
            Some((name, None)) => {
                let model = catalog.named_or_inline(name)?.design();
                let is_known = catalog.kind_entry(name).is_some();
                let proposal = if is_known { format!("my-{}", model.kind.name()) } else { "mine".to_owned() };
                self.start_copy_of(model, &proposal, catalog);
            }
        }
        Ok(())
    }

    pub(crate) fn open(&mut self, design: Design) {
        self.remember(design.clone());
        self.begin(PieceDraft::of(design));
    }

    /// Loads the file's new version of the kind, if there are no unsaved changes to lose.
    pub(crate) fn follow(&mut self, catalog: &Catalog) {
        match catalog.users_design(self.design().kind.name()) {
            Some(design) if self.is_saved() && design != *self.design() => self.open(design),
            Some(_) => {}
            None => self.history.known.retain(|design| *design != self.history.present.design),
        }
    }

    fn start_copy_of(&mut self, model: Design, proposal: &str, catalog: &Catalog) {
        PieceDraft::after(model, &catalog.free_kind_name(proposal)).into_iter().for_each(|draft| self.begin(draft));
    }

    /// Opens `draft` as a fresh start, which does not count as an unsaved change.
    fn begin(&mut self, draft: PieceDraft) {
        (self.history.clean, self.cursor) =
            (draft.design.clone(), (draft.selected_move().dx, draft.selected_move().dy));
        self.set_draft(draft);
    }

    pub(crate) fn set_draft(&mut self, draft: PieceDraft) {
        self.history.set_draft(draft);
        self.refresh();
    }

    fn refresh(&mut self) {
        // The tables are built on a copy, so that the steps that undo keeps stay small.
        let kind = Arc::clone(&self.design().kind);
        self.derived_value = derived_value(&kind.valued_at(None));
        self.factory.intern(&kind);
        (self.awaited, self.has_changed) = (None, true);
    }

    fn change(&mut self, changed: Result<PieceDraft, KindError>, context: &mut Context) {
        match changed {
            Ok(draft) => self.set_draft(draft),
            Err(error) => context.refuse(error),
        }
    }

    fn step_history(&mut self, step: fn(&mut DraftHistory) -> bool, verb: &str, context: &mut Context) {
        if step(&mut self.history) { self.refresh() } else { context.refuse(format!("there is nothing to {verb}")) }
    }

    fn mark(&mut self, context: &mut Context) {
        let (draft, (dx, dy)) = (self.draft(), self.cursor);
        match draft.marking(dx, dy) {
            Marking::Add => self.add(context),
            Marking::Select(place) => self.history.present.selected = place,
            Marking::Remove => self.change(draft.without(draft.selected), context),
            Marking::Range(range) => self.change(draft.set(Setting::Range(range)), context),
        }
    }

    fn offset_at(&self, at: Position, context: &Context) -> Option<(i32, i32)> {
        view::Parts::new(context.area, self.cursor)?.grid.offset_at(at)
    }

    fn add(&mut self, context: &mut Context) {
        match self.cursor {
            (0, 0) => context.refuse("that is where the piece stands; mark a square that it can go to"),
            (dx, dy) => self.change(self.draft().with_vector(dx, dy), context),
        }
    }
}

impl Activity for PieceEditor {
    fn keys(&self) -> KeyMap {
        KeyMap::Design
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (draft, count) = (self.draft(), self.draft().movements().len());
        match action {
            Action::Step(right, down) => {
                let within = |offset: i32| offset.clamp(-LONGEST_LEG, LONGEST_LEG);
                self.cursor = (within(self.cursor.0 + right), within(self.cursor.1 - down));
            }
            Action::Confirm => self.mark(context),
            Action::Add => self.add(context),
            Action::Remove | Action::Cycle(_) if count == 0 => context.refuse("it has no move yet; Enter marks one"),
            Action::Remove => self.change(draft.without(draft.selected), context),
            Action::Cycle(step) => {
                self.history.present.selected = (draft.selected + count).wrapping_add_signed(step) % count;
                self.cursor = (self.draft().selected_move().dx, self.draft().selected_move().dy);
            }
            Action::Set(setting) => self.change(draft.set(setting), context),
            Action::Undo => self.step_history(DraftHistory::undo, "undo", context),
            Action::Redo => self.step_history(DraftHistory::redo, "redo", context),
            Action::Name => context.propose(Question::KindName(None), draft.design.kind.name()),
            Action::Symbol => context.propose(Question::Symbol, &draft.design.kind.symbol().to_string()),
            Action::Picture => context.open(Dialog::Chooser(choosers::pictures(&draft.design, context.theme).into())),
            Action::Design => context.open(Dialog::Chooser(choosers::kinds(&context.catalog).into())),
            Action::Details => context.open(Dialog::Page(view::details(self, &context.theme))),
            _ => {}
        }
    }

    fn click(&mut self, at: Position, context: &mut Context) {
        self.is_dragging = false;
        if let Some(offset) = self.offset_at(at, context) {
            self.cursor = offset;
            self.mark(context);
            self.is_dragging = self.draft().range_to(offset.0, offset.1).is_some();
        }
    }

    /// Dragging along the line of the clicked move sets its range.
    fn drag(&mut self, at: Position, is_dropped: bool, context: &mut Context) {
        if let Some((dx, dy)) = self.offset_at(at, context).filter(|&offset| self.is_dragging && offset != self.cursor)
            && let Some(range) = self.draft().range_to(dx, dy)
        {
            self.cursor = (dx, dy);
            self.change(self.draft().set(Setting::Range(range)), context);
        }
        self.is_dragging &= !is_dropped;
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context, notices: &[Notice]) -> Rect {
        view::draw(self, canvas, notices)
    }

    fn help(&self, _: &Context) -> Help {
        let topics = [
            (
                "Moves",
                "Mark a square, and the piece can go there. It may have several moves; the keys under the grid change the one in hand. The grid goes on to 15 squares each way. Forward is up, and is turned for Black.",
            ),
            (
                "Saving",
                "Only this kind's block in your pieces.toml changes. Its comments stay, and so do the keys that the editor does not set. A new name makes a new kind, and leaves the old one. Until you save it, the piece is kept under Saved games.",
            ),
            ("Trying it", "b, p and t save it and try it. The menu's Make a piece comes back here."),
            ("Value", "In pawns, derived from its moves. `fairyboard value NAME` measures it by self-play."),
            (
                "Type",
                "All pieces of one kind share one type, which a factory makes once. Each new design gets the next id, and one that it has met before gets its old id back.",
            ),
        ];
        let marks = [("o", "it moves there"), ("x", "it captures there"), ("*", "both")];
        let paragraphs = topics.map(|(topic, text)| Paragraph::entry(topic, text)).into();
        Help { title: "The editor", paragraphs, marks: marks.map(|(mark, text)| (mark.to_owned(), text)).into() }
    }

    fn saved(&self) -> Option<Saved> {
        (!self.is_discarded).then(|| Saved::Piece(self.history.clone().into()))
    }

    fn update(&mut self, context: &mut Context) {
        context.unsaved |= std::mem::take(&mut self.has_changed);
    }

    fn reloaded(&mut self, context: &mut Context) {
        match self.awaited.take() {
            Some(name) if context.catalog.users_design(&name).is_some() => {
                *self = PieceEditor::asked_for(&name, false, context)
            }
            _ => self.follow(&context.catalog),
        }
    }
}
