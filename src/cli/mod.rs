//! The program: arguments and wiring. Results go to standard output, and messages to standard error.

mod analyse;
mod arguments;
mod balance;
mod definitions;
mod exercises;
mod export;
mod launch;
mod network;
mod playtest;
mod positions;
mod progress;
mod reach;
mod records;
mod show;
mod solve;
mod train;
pub(crate) mod uci;
mod usage;
mod value;

use std::cell::{OnceCell, RefCell};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};
use arguments::{Arguments, Command, Shared, ThemeArgument};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::catalog::{Catalog, CatalogError, Report};
use crate::store::{Folders, PiecesFile, Settings, ThemeName, error_message};
use crate::text::printable_lines;
use crate::tui::{Capabilities, Palette, Theme};

/// The state that all commands share.
struct Context {
    folders: Folders,
    pieces: PiecesFile,
    /// The catalog is read only once, since its file may be a pipe.
    catalog: OnceCell<Result<Catalog, CatalogError>>,
    capabilities: Capabilities,
    theme: Option<ThemeName>,
    /// Warnings about damaged files. A screen hides standard error, so it shows them again.
    warnings: RefCell<Vec<String>>,
}

impl Context {
    fn new(shared: Shared) -> Context {
        let folders = Folders::of_user();
        let mut context = Context {
            pieces: PiecesFile::new(shared.pieces, &folders),
            catalog: OnceCell::new(),
            folders,
            capabilities: Capabilities::of_terminal(),
            theme: None,
            warnings: RefCell::default(),
        };
        context.capabilities.ascii |= shared.ascii;
        for argument in shared.theme {
            match argument {
                ThemeArgument::Theme(theme) => context.theme = Some(theme),
                ThemeArgument::Palette(palette) => context.capabilities.palette = palette,
            }
        }
        context
    }

    fn catalog(&self) -> Result<Catalog, CatalogError> {
        self.catalog.get_or_init(|| self.pieces.load()).clone()
    }

    fn warn(&self, warning: String) {
        print_message(&format!("warning: {warning}"));
        self.warnings.borrow_mut().push(warning);
    }

    /// The theme for standard output, which has colour only if that is a terminal.
    fn output_theme(&self) -> Theme {
        let palette = if io::stdout().is_terminal() { self.capabilities.palette } else { Palette::None };
        let settings = Settings { theme: self.theme.unwrap_or_default(), ..Settings::default() };
        Theme::new(&settings, Capabilities { palette, ..self.capabilities })
    }

    fn print_report(&self, report: &Report) {
        let colour = io::stderr().is_terminal()
            && self.capabilities.palette != Palette::None
            && self.theme != Some(ThemeName::Mono);
        let _ = writeln!(io::stderr(), "{}", report.render(colour, 140));
    }
}

/// Prints to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn print_message(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

/// Returns a flag that Ctrl-C sets, so that a command can stop and report its results so far.
fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::default();
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&stop))?;
    Ok(stop)
}

/// A progress bar that counts games. It shows only on a terminal.
fn games_bar(games: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len} games, {eta} left; Ctrl-C reports so far")?;
    let bar = ProgressBar::new(games).with_style(style.progress_chars("=> "));
    bar.tick();
    Ok(bar)
}

/// A line of status that keeps redrawing while a long computation runs. It shows only on a terminal.
fn spinner(template: &str, message: &'static str) -> Result<ProgressBar> {
    let bar = ProgressBar::new_spinner().with_style(ProgressStyle::with_template(template)?).with_message(message);
    bar.enable_steady_tick(Duration::from_millis(250));
    Ok(bar)
}

/// Runs the program on the process's arguments. It is public only for `main.rs`, and no part of the library.
pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Clap would echo any escape sequences in an argument.
        Err(error) if error.use_stderr() => {
            let words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
            print_message(&usage::explain(error, &words));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let context = Context::new(arguments.shared);
    let mut out = BufWriter::new(io::stdout());
    let ended = dispatch(arguments.command, &context, &mut out);
    let flushed = out.flush();
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match ended.and_then(|code| if code == 0 { Ok(flushed.map(|()| code)?) } else { Ok(code) }) {
        Ok(code) => return ExitCode::from(code),
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => return ExitCode::SUCCESS,
        Err(error) => match error.downcast_ref::<CatalogError>().filter(|_| error.chain().len() == 1) {
            Some(CatalogError(report)) => context.print_report(report),
            None => print_message(&format!("error: {}", error_message(&error))),
        },
    }
    ExitCode::FAILURE
}

/// Battleship is not in the catalog, so suggesting the nearest name there would not help.
fn refuse_battleship_as_a_name(command: &Command, context: &Context) -> Result<()> {
    let name = match command {
        Command::Play(play) => play.game.as_ref(),
        Command::Learn(learn) => learn.game.as_ref(),
        Command::Puzzles(puzzles) => puzzles.game.as_ref(),
        Command::Sandbox { game, .. } => game.as_ref(),
        Command::Show(show) => Some(&show.name),
        Command::Solve(solve) => Some(&solve.game),
        Command::Playtest(playtest) => Some(&playtest.game),
        Command::Value(value) => Some(&value.game),
        Command::Balance(balance) => Some(&balance.game),
        Command::Train(train) => Some(&train.game),
        Command::Export(export) => Some(&export.game),
        _ => None,
    };
    if let Some(name) = name.filter(|name| name.eq_ignore_ascii_case("battleship")) {
        let catalog = context.catalog()?;
        let is_users = catalog.has_game(name) || catalog.kind_entry(name).is_some();
        ensure!(is_users, "Battleship has a command of its own; run `fairyboard battleship`");
    }
    Ok(())
}

fn dispatch(command: Option<Command>, context: &Context, out: &mut impl Write) -> Result<u8> {
    command.iter().try_for_each(|command| refuse_battleship_as_a_name(command, context))?;
    train::load_trained_weights(context);
    let may_be_uci = !io::stdin().is_terminal() && !context.pieces.is_standard_input();
    match command {
        None if may_be_uci && let Some(input) = uci::input_of_client() => {
            uci::serve(context.catalog()?, input, uci::Host::GUI)?
        }
        None => return launch::first_screen(context),
        Some(Command::Play(play)) => return launch::play(context, &play),
        Some(Command::Host(host)) => return network::host(context, host),
        Some(Command::Join { invitation, player }) => return network::join(context, &invitation, &player),
        Some(Command::Study(study)) => return launch::study(context, &study),
        Some(Command::Design { kind }) => return launch::design(context, kind),
        Some(Command::Resume { source, file, number, connection }) => {
            let file =
                source.as_deref().map(|source| records::GivenFile::new("resume", source, file.as_deref(), &number));
            return launch::resume(context, file, &number, connection.options());
        }
        Some(Command::Sandbox { game, board }) => return launch::sandbox(context, game.as_deref(), board.shape),
        Some(Command::Battleship(battleship)) => return launch::battleship(context, battleship),
        Some(Command::Learn(learn)) => return exercises::learn(context, &learn),
        Some(Command::Puzzles(puzzles)) => return exercises::puzzles(context, &puzzles, out),
        Some(Command::Progress) => progress::run(context, out)?,
        Some(Command::Reach(reach)) => reach::run(context, &reach, out)?,
        Some(Command::List) => definitions::list(&context.catalog()?, &context.output_theme(), out)?,
        Some(Command::Show(show)) => show::run(&context.catalog()?, &show, &context.output_theme(), out)?,
        Some(Command::Check { file }) => return definitions::check(context, file.as_deref(), out),
        Some(Command::Import { file, names, anyway }) => return definitions::import(&file, &names, anyway, out),
        Some(Command::Init) => definitions::init(context, out)?,
        Some(Command::Moves(moves)) => positions::moves(&context.catalog()?, &moves, out)?,
        Some(Command::Replay(replay)) => positions::replay(context, &replay, out)?,
        Some(Command::Analyse(analyse)) => analyse::run(context, &analyse, out)?,
        Some(Command::Perft(perft)) => positions::perft(&context.catalog()?, &perft, out)?,
        Some(Command::Solve(solve)) => solve::run(&context.catalog()?, &solve, out)?,
        Some(Command::Playtest(playtest)) => playtest::run(context, &playtest, out)?,
        Some(Command::Value(value)) => value::run(&context.catalog()?, &value, out)?,
        Some(Command::Balance(balance)) => balance::run(&context.catalog()?, &balance, out)?,
        Some(Command::Train(train)) => train::run(context, &train, out)?,
        Some(Command::Export(export)) => export::run(&context.catalog()?, &export, out)?,
        Some(Command::Uci) => uci::serve(context.catalog()?, io::stdin().lock(), uci::Host::GUI)?,
        Some(Command::Completions { shell }) => usage::completions(shell, out)?,
    }
    Ok(0)
}
