//! Runs the commands that dialogs return.

use anyhow::Result;

use super::files::typed_path;
use super::{App, Destination, Exercises, Screen};
use crate::battleship::{Duel, Format};
use crate::catalog::GameChoice;
use crate::game::Game;
use crate::network::NetworkAction;
use crate::session::{Sandbox, Seating, Session, TimeControl, fresh_seed};
use crate::store::{SaveSlot, Saved, Settings, error_message};
use crate::tui::Theme;
use crate::tui::command::{Base, Change, Command, FileChoice, Question, StudyEdit, Topic};
use crate::tui::dialog::Dialog;
use crate::tui::play::Play;

impl App {
    /// Runs a command. An error is shown in the dialog that issued it, if that has room, or else as a notice.
    pub(super) fn run_command(&mut self, command: Command) {
        let mut asking = self.context.dialog.take();
        let Err(error) = self.execute(command, asking.as_ref()) else { return };
        match asking.as_mut().and_then(Dialog::note) {
            Some(note) => {
                *note = error_message(&error);
                self.context.dialog = asking;
            }
            None => self.context.refuse(error_message(&error)),
        }
    }

    fn execute(&mut self, command: Command, asking: Option<&Dialog>) -> Result<()> {
        let context = &mut self.context;
        match (command, &mut self.screen) {
            (Command::Leave, _) => self.finish_leaving(),
            (Command::Open(topic), _) => self.context.open(self.dialog(topic)),
            (Command::Ask(Question::GameName(base)), _) => {
                // Report an unplayable position before asking for a name.
                self.rules_from_sandbox(&base)?;
                self.context.ask(Question::GameName(base));
            }
            (Command::Ask(Question::Fen), Screen::Play(play)) => context.ask_for_fen(&play.shown().fen()),
            (Command::Ask(question), _) => context.ask(question),
            (Command::Answer(question, text), _) => self.answer(question, &text)?,
            (Command::Act(action), _) => self.act(action),
            (Command::Begin { choice, players, difficulty, control }, _) => {
                let rules = context.catalog.rules_for(&choice)?;
                let seating = Seating { players, difficulty, ..self.next_game_settings().0 };
                let game = Game::dealt(&rules, seating.seed);
                self.start(Session::begin(game, choice, seating, control), false);
            }
            (Command::Host(hosted, side), _) => self.host(hosted, side)?,
            (Command::Restart, Screen::Play(play)) => {
                let (session, is_from_sandbox) = (play.next_session(), play.is_from_sandbox);
                self.start(session, is_from_sandbox);
            }
            (Command::MakePiece, _) => self.open_editor(None)?,
            (Command::Design(step), _) => self.design(step)?,
            (Command::Playtest(step), _) => self.playtest(step)?,
            (Command::Balance(step), _) => self.balance(step)?,
            (Command::AddGame, _) => self.add_current_game()?,
            (Command::OpenFile(choice), _) => self.open_file(&choice)?,
            (Command::Delete(path, is_confirmed), _) => self.delete(path, is_confirmed)?,
            (Command::Restart, Screen::Battleship(screen)) => {
                let format = screen.duel.format().clone();
                self.execute(Command::Battleship(format), None)?;
            }
            (Command::Game(change), Screen::Play(play)) => {
                play.change(change, context);
                if matches!(change, Change::Difficulty(_)) {
                    self.context.open(self.dialog(Topic::Opponent));
                }
            }
            (Command::Game(change), Screen::Exercise(screen)) => screen.board.change(change, context),
            (Command::Learn(name), _) => self.open_exercises(name, Exercises::Lessons)?,
            (Command::Puzzles(name), _) => self.open_puzzles(name)?,
            (Command::PlayComputer, _) => self.play_computer()?,
            (Command::Study(edit), Screen::Play(play)) => play.study(edit, context),
            (Command::StudyCopy(then), _) => self.study_copy(then)?,
            (Command::NewStudy(name), _) => self.new_study(&name)?,
            (Command::SetUp(name), _) => self.set_up(name.as_deref())?,
            (Command::LeaveSetup(players), _) => self.leave_setup(players)?,
            (Command::WriteBack(then), _) => self.write_back(then)?,
            (Command::SandboxFromHere, Screen::Play(play)) => {
                let sandbox = Sandbox::copying(play.shown().board());
                self.switch_to(Saved::Sandbox(sandbox.into()), SaveSlot::default());
            }
            (Command::EmptySandbox, _) => self.switch_to(Saved::Sandbox(Box::default()), SaveSlot::default()),
            (Command::PlayFromHere(name), _) => {
                let rules = self.rules_from_sandbox(&Base::Game(name))?;
                self.start_with_same_players(Game::new(&rules), GameChoice::plain(rules.name()), true);
            }
            (Command::Battleship(format), _) => {
                let duel = Duel::new(Format { seed: fresh_seed(), ..format }).map_err(anyhow::Error::msg)?;
                self.switch_to(Saved::Battleship(duel.into()), SaveSlot::default());
            }
            (Command::Resume(path), _) => self.resume(&path)?,
            (Command::Write(export, path), _) => self.write(export, &path)?,
            (Command::Set(settings), _) => self.change_settings(*settings, asking),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, question: Question, text: &str) -> Result<()> {
        match (question, &mut self.screen) {
            (Question::Move, screen) => screen.activity_mut().typed(text, &mut self.context),
            (Question::Kind, Screen::Sandbox(screen)) => screen.find(text, &mut self.context),
            (Question::Board, Screen::Sandbox(screen)) => screen.resize(text, &mut self.context)?,
            (Question::Fen, Screen::Play(play)) => {
                let (game, choice) = (Game::from_fen(play.session.game.rules(), text)?, play.session.choice.clone());
                if play.session.is_study {
                    self.start(Session::study(game, choice), false);
                } else {
                    self.start_with_same_players(game, choice, false);
                }
            }
            (Question::Fen, Screen::Setup(screen)) => screen.read(text, &mut self.context)?,
            (Question::Comment, Screen::Play(play)) => {
                play.study(StudyEdit::Comment(text.to_owned()), &mut self.context)
            }
            (Question::Open, _) => self.open_file(&FileChoice::of(typed_path(text)))?,
            (Question::GameName(base), _) => self.keep_as_game(text, &base)?,
            (Question::KindName(then), _) => self.request_name(text, then)?,
            (Question::Symbol, _) => self.set_symbol(text)?,
            (Question::Rename(renaming), _) => self.rename(*renaming, text)?,
            (Question::Invitation, _) => self.join(text)?,
            (Question::PlayerName, _) => self.set_player_name(text)?,
            (Question::Chat, _) => self.tell_opponent(NetworkAction::Chat { text: text.to_owned() })?,
            (Question::File(export), _) => self.write_or_ask(export, text)?,
            _ => {}
        }
        Ok(())
    }

    /// The players and time control of the present game, for the next one.
    pub(super) fn next_game_settings(&self) -> (Seating, Option<TimeControl>) {
        match &self.screen {
            Screen::Play(play) => (play.session.seating.for_next_game(), play.session.control()),
            _ => (Seating::hot_seat(), None),
        }
    }

    fn start_with_same_players(&mut self, game: Game, choice: GameChoice, is_from_sandbox: bool) {
        let (seating, control) = self.next_game_settings();
        self.start(Session::begin(game, choice, seating, control), is_from_sandbox);
    }

    pub(super) fn start(&mut self, session: Session, is_from_sandbox: bool) {
        let mut play = Play::new(session, &self.context);
        play.is_from_sandbox = is_from_sandbox;
        // Its rules take the sandbox's position for their usual start.
        if is_from_sandbox {
            play.session.unrate();
        }
        self.leave(Destination::To(Screen::Play(play.into()), SaveSlot::default()));
    }

    pub(super) fn switch_to(&mut self, saved: Saved, slot: SaveSlot) {
        self.leave(match saved {
            Saved::Network(game) => Destination::Network(game, slot),
            saved => Destination::To(Screen::showing(saved, &self.context), slot),
        });
    }

    fn change_settings(&mut self, settings: Settings, asking: Option<&Dialog>) {
        let kept = settings.save_changes(&self.context.settings, &self.folders);
        (self.context.theme, self.context.settings) = (Theme::new(&settings, self.capabilities), settings);
        if let Screen::Play(play) = &mut self.screen {
            play.apply_auto_flip(&self.context);
        }
        let Some(mut menu) = self.menu(Topic::Appearance) else { return };
        if let Some(Dialog::Menu(before)) = asking {
            menu.chosen = before.chosen;
        }
        menu.note = kept.err().map(|error| format!("Not remembered: {}", error_message(&error))).unwrap_or_default();
        self.context.offer(menu);
    }
}
