//! Adding a game to the user's file: a sandbox's position, or a game that came from elsewhere.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::{App, Screen};
use crate::catalog::{Names, Supply, Victory, game_block, kind_block};
use crate::game::{Capture, Rules};
use crate::grid::Side;
use crate::session::Session;
use crate::store::PiecesEdit;
use crate::text::{is_valid_name, quoted};
use crate::tui::command::{Base, Command, Question, Renaming, Topic};
use crate::tui::dialog::{Dialog, Item, Menu, Prompt};

pub(super) fn capture_menu() -> Menu {
    let way = |key, label, detail, capture| Item::new(key, label, detail, Command::Open(Topic::Drops(capture)));
    let items = vec![
        way('r', "By moving onto an enemy", "as in chess", Capture::Replace),
        way('s', "By sandwiching enemies", "in a row or column, as in muster", Capture::Surround),
        way('t', "By touching enemies", "on the eight squares around", Capture::Touch),
        way('j', "By jumping an enemy", "with a capturing hop, as in checkers", Capture::Jump),
        way('n', "Never", "pieces move onto empty squares only", Capture::None),
    ];
    Menu { back: Command::Open(Topic::KeepAsGame), ..Menu::new("How are pieces captured?", items) }
}

pub(super) fn drops_menu(capture: Capture) -> Menu {
    let way =
        |key, label, detail, supply| Item::new(key, label, detail, Command::Open(Topic::Victory(capture, supply)));
    let mut items = vec![way('n', "No", "pieces only move", Supply::None)];
    items.extend(
        (capture != Capture::None).then(|| way('c', "Those that it captured", "as in shogi", Supply::Captured)),
    );
    items.push(way('e', "From an endless supply", "as in gomoku", Supply::Endless));
    Menu { back: Command::Open(Topic::Capture), ..Menu::new("May a side drop pieces on the board?", items) }
}

impl App {
    /// The kinds in the sandbox that could be royal: each side has one, or one side has one and the other none.
    fn possible_royals(&self) -> Vec<&str> {
        let Screen::Sandbox(screen) = &self.screen else { return Vec::new() };
        let board = screen.sandbox.board();
        let counts = |slot| Side::BOTH.map(|side| board.of_type(slot, side).len());
        let kinds =
            board.factory().types().iter().enumerate().filter(|&(slot, _)| counts(slot).iter().max() == Some(&1));
        kinds.sorted_by_key(|&(slot, _)| counts(slot) != [1, 1]).map(|(_, kind)| kind.name()).collect()
    }

    pub(super) fn victory_menu(&self, capture: Capture, supply: Supply) -> Menu {
        let way = |key: Option<char>, label: String, victory| {
            Item::new(key, label, "", Command::Ask(Question::GameName(Base::None(capture, supply, victory))))
        };
        let take_all = way(Some('a'), "Capture every enemy".to_owned(), Victory::TakeAll);
        let mut items = if capture == Capture::None { Vec::new() } else { vec![take_all] };
        items.push(way(Some('f'), "Get a piece to the far rank".to_owned(), Victory::FarRank));
        items.extend((3..=5).map(|length| {
            way(char::from_digit(length, 10), format!("Line up {length} pieces"), Victory::Line(length as usize))
        }));
        items.push(way(Some('l'), "Leave the enemy no move".to_owned(), Victory::LastMove));
        let royals = if capture == Capture::Replace { self.possible_royals() } else { Vec::new() };
        let mate = |(place, name): (usize, &&str)| {
            way((place == 0).then_some('c'), format!("Checkmate the {name}"), Victory::Checkmate((*name).to_owned()))
        };
        items.extend(royals.iter().enumerate().map(mate));
        let hint = "To win by checkmate, capture by moving onto an enemy, and give a side just one piece of some kind.";
        let (note, back) = (if royals.is_empty() { hint } else { "" }.to_owned(), Command::Open(Topic::Drops(capture)));
        Menu { note, back, ..Menu::new("How does a side win?", items) }
    }

    /// The rules of `base`, starting from the sandbox's position.
    pub(super) fn rules_from_sandbox(&self, base: &Base) -> Result<Arc<Rules>> {
        let (Screen::Sandbox(screen), catalog) = (&self.screen, &self.context.catalog) else {
            bail!("there is no sandbox")
        };
        let board = screen.sandbox.board();
        match base {
            Base::Game(name) => catalog
                .starting_from(&*catalog.rules(name)?, board, screen.side)
                .map_err(|error| anyhow!("As {name}, {}; change the position, or choose another game.", error.cause)),
            Base::None(capture, supply, victory) => catalog
                .invented(board, screen.side, (*capture, *supply), victory)
                .map_err(|error| anyhow!("That way, {}; change the position, or choose another goal.", error.cause)),
        }
    }

    pub(super) fn keep_as_game(&mut self, name: &str, base: &Base) -> Result<()> {
        let (file, rules) = (PiecesEdit::open(&self.pieces, None)?, self.rules_from_sandbox(base)?);
        ensure!(is_valid_name(name), "a name has 1 to 32 visible characters");
        ensure!(!file.catalog.has_game(name), "there is already a game named {}; choose another name", quoted(name));
        let Base::Game(base) = base else { return self.add_with_kinds(&rules, Names::of(&rules, name)) };
        // A resumed sandbox may hold kinds that the file no longer defines.
        let lost = rules.slots().filter(|&slot| file.catalog.kind_entry(rules.kind(slot).name()).is_none());
        let game = game_block(name, &*file.catalog.rules(base)?, &rules);
        let blocks = lost.map(|slot| kind_block(rules.kind(slot), rules.letter(slot))).chain([game]).join("\n");
        self.add_game(&file, name, &blocks)
    }

    /// Whether the catalog has no game with this session's name and rules.
    pub(super) fn is_missing_from_catalog(&self, session: &Session) -> bool {
        let rules = session.game.rules();
        let names = [rules.name().to_owned(), session.choice.joint_name()];
        !names.iter().any(|name| self.context.catalog.rules(name).is_ok_and(|own| own.plays_like(rules)))
    }

    pub(super) fn add_current_game(&mut self) -> Result<()> {
        let Screen::Play(play) = &self.screen else { bail!("there is no game in hand") };
        let rules = Arc::clone(play.session.game.rules());
        self.add_with_kinds(&rules, Names::of(&rules, &play.session.choice.joint_name()))
    }

    pub(super) fn rename(&mut self, renaming: Renaming, name: &str) -> Result<()> {
        let names = renaming.names.settle(&renaming.clash, name).map_err(Error::msg)?;
        self.add_with_kinds(&Rules::new(renaming.definition), names)
    }

    /// Adds the game with its kinds, after asking for another name for each one that is taken.
    fn add_with_kinds(&mut self, rules: &Rules, names: Names) -> Result<()> {
        let file = PiecesEdit::open(&self.pieces, None)?;
        if file.catalog.has_adopted(rules, &names) {
            self.context.say(format!("You have this game already, as {}.", quoted(names.game())));
            return Ok(());
        }
        let Some(clash) = file.catalog.clash(rules, &names) else {
            return self.add_game(&file, names.game(), &file.catalog.blocks_to_adopt(rules, &names));
        };
        let (proposal, refusal) =
            (clash.proposal.clone(), format!("There is another {} named {}.", clash.what, quoted(&clash.name)));
        let question = Question::Rename(Renaming { definition: rules.definition(), names, clash }.into());
        let mut prompt = Prompt::new(question, "", &proposal);
        prompt.refusal = refusal;
        self.context.open(Dialog::Prompt(prompt));
        Ok(())
    }

    fn add_game(&mut self, file: &PiecesEdit, name: &str, blocks: &str) -> Result<()> {
        (self.context.catalog, self.last_choice) = (file.append(blocks)?, name.to_owned());
        let (name, path) = (quoted(name), file.path.display());
        self.context.say(format!("Kept as {name} in {path}; it is now among the menu's games."));
        Ok(())
    }
}
