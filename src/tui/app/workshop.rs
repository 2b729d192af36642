//! Opens the piece editor, saves its piece, and tries that piece out.

use anyhow::{Context as _, Result, ensure};

use super::App;
use super::leaving::Departure;
use super::screen::Screen;
use crate::board::Board;
use crate::catalog::Catalog;
use crate::grid::Side;
use crate::piece::Picture;
use crate::session::{Edit, Sandbox};
use crate::store::error_message;
use crate::store::{Revision, SaveFolder, Slot};
use crate::text::{as_symbol, quoted};
use crate::tui::action::Then;
use crate::tui::command::{Command, DesignStep, Question};
use crate::tui::design::Designer;
use crate::tui::dialog::{Dialog, Item, Menu, Purpose};
use crate::tui::sandbox::Workbench;

fn designer_of(screen: &mut Screen) -> Result<&mut Designer> {
    if let Screen::Design(designer) = screen { Some(&mut **designer) } else { None }.context("no piece is being made")
}

/// Writes the piece. If a game needs the letter that a new symbol would change, the kind keeps that letter.
fn put(file: &Revision, designer: &mut Designer) -> Result<Catalog> {
    let mut sketch = designer.sketch().clone();
    file.put(&sketch.design).or_else(|error| {
        let old = file.catalog.kind_entry(sketch.design.kind.name()).filter(|_| sketch.design.letter.is_none());
        sketch.design.letter = old.map(|entry| entry.letter);
        let catalog = old.and_then(|_| file.put(&sketch.design).ok()).ok_or(error)?;
        designer.turn_to(sketch);
        Ok(catalog)
    })
}

impl App {
    /// Opens the piece editor as it was left, or on `kind`.
    pub(super) fn open_editor(&mut self, kind: Option<&str>) -> Result<()> {
        let mut designer = self.designer.take().unwrap_or_else(|| Designer::new(&self.context.catalog).into());
        designer.follow(&self.context.catalog);
        match &self.screen {
            Screen::Sandbox(bench) => designer.came_from = bench.sandbox.board().shape(),
            Screen::Play(play) => designer.came_from = play.session.game.board().shape(),
            _ => {}
        }
        if kind.is_some() {
            designer.start_from(kind, &self.context.catalog)?;
        }
        self.leave(Departure::To(Screen::Design(designer), Slot::default()));
        Ok(())
    }

    pub(super) fn design(&mut self, step: DesignStep) -> Result<()> {
        let (designer, catalog) = (designer_of(&mut self.screen)?, &self.context.catalog);
        match step {
            DesignStep::Start(name) => {
                let had_changes = designer.has_unsaved_changes();
                designer.start_from(name.as_deref(), catalog)?;
                if had_changes {
                    self.context.warn("The piece before was not saved; u brings it back.");
                }
            }
            DesignStep::Picture(name) => {
                designer.turn_to(designer.sketch().with_picture(name.and_then(Picture::named)))
            }
            DesignStep::Replace(name, then) => {
                catalog.users_design(&name).into_iter().for_each(|design| designer.learn(design));
                self.take_name(&name, then)?;
            }
            DesignStep::Discard => {
                designer.is_discarded = true;
                self.depart();
            }
            DesignStep::Reread => {
                let file = self.pieces.open_to_change(Some(designer.design().kind.name()))?;
                file.catalog
                    .users_design(designer.design().kind.name())
                    .into_iter()
                    .for_each(|design| designer.open(design));
                self.context.say("This is the file's version; u brings yours back.");
            }
        }
        Ok(())
    }

    pub(super) fn give_symbol(&mut self, text: &str) -> Result<()> {
        let (designer, symbol) =
            (designer_of(&mut self.screen)?, as_symbol(text).context("a symbol is one visible character")?);
        designer.turn_to(designer.sketch().with_symbol(symbol)?);
        Ok(())
    }

    /// Names the piece, but asks first if another kind has that name.
    pub(super) fn give_name(&mut self, name: &str, then: Option<Then>) -> Result<()> {
        let (sketch, catalog) = (designer_of(&mut self.screen)?.sketch(), &self.context.catalog);
        if catalog.kind_entry(name).is_none() || (sketch.is_named && sketch.design.is_named(name)) {
            return self.take_name(name, then);
        }
        let whose = if catalog.users_design(name).is_some() { "yours" } else { "built in" };
        let no = ("No, choose another name", Command::Ask(Question::KindName(then)));
        let yes = (
            "Yes, replace it",
            "in every game that has it",
            Command::Design(DesignStep::Replace(name.to_owned(), then)),
        );
        self.context.offer(Menu::question(format!("Replace {}, which is {whose}?", quoted(name)), no, yes));
        Ok(())
    }

    fn take_name(&mut self, name: &str, then: Option<Then>) -> Result<()> {
        let designer = designer_of(&mut self.screen)?;
        designer.turn_to(designer.sketch().named(name)?);
        then.into_iter().for_each(|then| self.keep_piece(then));
        Ok(())
    }

    /// Saves the piece and continues with `then`. An error is shown on the editor's screen, where its keys work.
    pub(super) fn keep_piece(&mut self, then: Then) {
        match self.save_piece(then) {
            Ok(true) => self.go_on(then),
            Ok(false) => {}
            Err(error) => self.context.warn(format!("Not saved: {}", error_message(&error))),
        }
    }

    /// Returns whether the piece is saved. If it is not, a dialog has been opened.
    fn save_piece(&mut self, then: Then) -> Result<bool> {
        let designer = designer_of(&mut self.screen)?;
        let (design, name) = (designer.design(), designer.design().kind.name());
        if designer.is_saved() && then != Then::Stay && self.context.catalog.users_design(name).as_ref() == Some(design)
        {
            return Ok(true);
        }
        let is_to_be_tried = !matches!(then, Then::Stay | Then::Depart);
        ensure!(
            !is_to_be_tried || !design.kind.movements().is_empty(),
            "it has no move yet; Enter marks one, and s saves it even so"
        );
        let file = self.pieces.open_to_change(Some(name))?;
        if !designer.sketch().is_named {
            self.context.propose(Question::KindName(Some(then)), name);
            return Ok(false);
        }
        self.context.catalog = match file.catalog.users_design(name) {
            Some(theirs) if theirs == *design => file.catalog,
            Some(theirs) if Some(&theirs) != designer.known_as(name) => {
                let choices = vec![
                    Item::new(
                        'n',
                        "Save under another name",
                        "both are kept",
                        Command::Ask(Question::KindName(Some(then))),
                    ),
                    Item::new(
                        'f',
                        "Take the file's version",
                        "u brings yours back",
                        Command::Design(DesignStep::Reread),
                    ),
                ];
                self.context.offer(Menu::new(format!("{} was changed in the file meanwhile", quoted(name)), choices));
                return Ok(false);
            }
            _ => put(&file, designer)?,
        };
        self.context.say(format!("Saved {} in {}", quoted(designer.design().kind.name()), file.path.display()));
        designer.was_saved();
        SaveFolder::new(&self.folders).discard(&mut self.slot);
        self.save_failure = None;
        Ok(true)
    }

    fn go_on(&mut self, then: Then) {
        let Screen::Design(designer) = &self.screen else { return };
        let Ok(kind) = self.context.catalog.kind(designer.design().kind.name()) else { return };
        match then {
            Then::Stay => {}
            Then::Depart => self.depart(),
            Then::Sandbox => {
                let (name, mut sandbox) =
                    (kind.name().to_owned(), Sandbox::copying(&Board::of_shape(designer.board())));
                sandbox.edit(Edit::Place(kind, Side::White, designer.board().centre()));
                sandbox.start_here();
                let mut bench = Workbench::new(sandbox, &self.context);
                bench.kind = name;
                self.leave(Departure::To(Screen::Sandbox(bench.into()), Slot::default()));
            }
            Then::Play | Then::Playtest => {
                let mut form = self
                    .new_game(if then == Then::Play { Purpose::Play } else { Purpose::Playtest })
                    .trying(kind.name());
                form.news = self.context.notice.clone().map(|notice| notice.text).unwrap_or_default();
                self.context.dialog = Some(Dialog::NewGame(form.into()));
            }
        }
    }
}
