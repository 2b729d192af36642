//! Opens the piece editor, saves its piece, and tries that piece out.

use anyhow::{Context as _, Result, ensure};

use super::{App, Destination, Screen};
use crate::board::Board;
use crate::catalog::Catalog;
use crate::grid::Side;
use crate::piece::Picture;
use crate::session::{Edit, Sandbox};
use crate::store::{PiecesEdit, SaveFolder, SaveSlot, error_message};
use crate::text::{as_symbol, quoted};
use crate::tui::AfterSave;
use crate::tui::command::{Command, DesignStep, Question};
use crate::tui::design::PieceEditor;
use crate::tui::dialog::{Dialog, Item, Menu, Purpose};
use crate::tui::sandbox::SandboxScreen;

fn editor_of(screen: &mut Screen) -> Result<&mut PieceEditor> {
    if let Screen::Design(editor) = screen { Some(&mut **editor) } else { None }.context("no piece is being made")
}

/// Writes the piece. If a game needs the letter that a new symbol would change, the kind keeps that letter.
fn put(file: &PiecesEdit, editor: &mut PieceEditor) -> Result<Catalog> {
    let mut draft = editor.draft().clone();
    file.put(&draft.design).or_else(|error| {
        let old = file.catalog.kind_entry(draft.design.kind.name()).filter(|_| draft.design.letter.is_none());
        draft.design.letter = old.map(|entry| entry.letter);
        let catalog = old.and_then(|_| file.put(&draft.design).ok()).ok_or(error)?;
        editor.set_draft(draft);
        Ok(catalog)
    })
}

impl App {
    /// Opens the piece editor as it was left, or on `kind`.
    pub(super) fn open_editor(&mut self, kind: Option<&str>) -> Result<()> {
        let mut editor = self.editor.take().unwrap_or_else(|| PieceEditor::new(&self.context.catalog).into());
        editor.follow(&self.context.catalog);
        match &self.screen {
            Screen::Sandbox(screen) => editor.came_from = screen.sandbox.board().shape(),
            Screen::Play(play) => editor.came_from = play.session.game.board().shape(),
            _ => {}
        }
        if kind.is_some() {
            editor.start_from(kind, &self.context.catalog)?;
        }
        self.leave(Destination::To(Screen::Design(editor), SaveSlot::default()));
        Ok(())
    }

    pub(super) fn design(&mut self, step: DesignStep) -> Result<()> {
        let (editor, catalog) = (editor_of(&mut self.screen)?, &self.context.catalog);
        match step {
            DesignStep::Start(name) => {
                let had_changes = editor.has_unsaved_changes();
                editor.start_from(name.as_deref(), catalog)?;
                if had_changes {
                    self.context.warn("The piece before was not saved; u brings it back.");
                }
            }
            DesignStep::Picture(name) => editor.set_draft(editor.draft().with_picture(name.and_then(Picture::named))),
            DesignStep::Replace(name, then) => {
                catalog.users_design(&name).into_iter().for_each(|design| editor.remember(design));
                self.set_name(&name, then)?;
            }
            DesignStep::Discard => {
                editor.is_discarded = true;
                self.finish_leaving();
            }
            DesignStep::Reload => {
                let name = editor.design().kind.name();
                if let Some(design) = PiecesEdit::open(&self.pieces, Some(name))?.catalog.users_design(name) {
                    editor.open(design);
                }
                self.context.say("This is the file's version; u brings yours back.");
            }
        }
        Ok(())
    }

    pub(super) fn set_symbol(&mut self, text: &str) -> Result<()> {
        let (editor, symbol) =
            (editor_of(&mut self.screen)?, as_symbol(text).context("a symbol is one visible character")?);
        editor.set_draft(editor.draft().with_symbol(symbol)?);
        Ok(())
    }

    /// Names the piece, but asks first if another kind has that name.
    pub(super) fn request_name(&mut self, name: &str, then: Option<AfterSave>) -> Result<()> {
        let (draft, catalog) = (editor_of(&mut self.screen)?.draft(), &self.context.catalog);
        if catalog.kind_entry(name).is_none() || (draft.is_named && draft.design.is_named(name)) {
            return self.set_name(name, then);
        }
        let whose = if catalog.users_design(name).is_some() { "yours" } else { "built in" };
        let no = ("No, choose another name", Command::Ask(Question::KindName(then)));
        let replace = Command::Design(DesignStep::Replace(name.to_owned(), then));
        let yes = ("Yes, replace it", "in every game that has it", replace);
        self.context.offer(Menu::question(format!("Replace {}, which is {whose}?", quoted(name)), no, yes));
        Ok(())
    }

    fn set_name(&mut self, name: &str, then: Option<AfterSave>) -> Result<()> {
        let editor = editor_of(&mut self.screen)?;
        editor.set_draft(editor.draft().named(name)?);
        then.into_iter().for_each(|then| self.save_piece_and(then));
        Ok(())
    }

    /// Saves the piece and continues with `then`. An error is shown on the editor's screen, where its keys work.
    pub(super) fn save_piece_and(&mut self, then: AfterSave) {
        match self.save_piece(then) {
            Ok(true) => self.continue_after_save(then),
            Ok(false) => {}
            Err(error) => self.context.warn(format!("Not saved: {}", error_message(&error))),
        }
    }

    /// Returns whether the piece is saved. If it is not, a dialog has been opened.
    fn save_piece(&mut self, then: AfterSave) -> Result<bool> {
        let editor = editor_of(&mut self.screen)?;
        let (design, name) = (editor.design(), editor.design().kind.name());
        let is_in_file = self.context.catalog.users_design(name).as_ref() == Some(design);
        if editor.is_saved() && then != AfterSave::Stay && is_in_file {
            return Ok(true);
        }
        let is_to_be_tried = !matches!(then, AfterSave::Stay | AfterSave::Leave);
        ensure!(
            !is_to_be_tried || !design.kind.movements().is_empty(),
            "it has no move yet; Enter marks one, and s saves it even so"
        );
        let file = PiecesEdit::open(&self.pieces, Some(name))?;
        if !editor.draft().is_named {
            self.context.propose(Question::KindName(Some(then)), name);
            return Ok(false);
        }
        self.context.catalog = match file.catalog.users_design(name) {
            Some(theirs) if theirs == *design => file.catalog,
            Some(theirs) if Some(&theirs) != editor.known_as(name) => {
                let (rename, reload) =
                    (Command::Ask(Question::KindName(Some(then))), Command::Design(DesignStep::Reload));
                let choices = vec![
                    Item::new('n', "Save under another name", "both are kept", rename),
                    Item::new('f', "Take the file's version", "u brings yours back", reload),
                ];
                self.context.offer(Menu::new(format!("{} was changed in the file meanwhile", quoted(name)), choices));
                return Ok(false);
            }
            _ => put(&file, editor)?,
        };
        self.context.say(format!("Saved {} in {}", quoted(editor.design().kind.name()), file.path.display()));
        editor.mark_saved();
        SaveFolder::new(&self.folders).discard(&mut self.slot);
        self.save_failure = None;
        Ok(true)
    }

    fn continue_after_save(&mut self, then: AfterSave) {
        let Screen::Design(editor) = &self.screen else { return };
        let Ok(kind) = self.context.catalog.kind(editor.design().kind.name()) else { return };
        match then {
            AfterSave::Stay => {}
            AfterSave::Leave => self.finish_leaving(),
            AfterSave::Sandbox => {
                let (name, mut sandbox) = (kind.name().to_owned(), Sandbox::copying(&Board::of_shape(editor.board())));
                sandbox.edit(Edit::Place(kind, Side::White, editor.board().centre()));
                sandbox.start_here();
                let mut screen = SandboxScreen::new(sandbox, &self.context);
                screen.kind = name;
                self.leave(Destination::To(Screen::Sandbox(screen.into()), SaveSlot::default()));
            }
            AfterSave::Play | AfterSave::Playtest => {
                let purpose = if then == AfterSave::Play { Purpose::Play } else { Purpose::Playtest };
                let mut form = self.new_game(purpose).trying(kind.name());
                form.news = self.context.notice.clone().map(|notice| notice.text).unwrap_or_default();
                self.context.open(Dialog::NewGame(form.into()));
            }
        }
    }
}
