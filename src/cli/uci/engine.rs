//! The engine's options and position, and what each command does to them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::notation::with_usual_pass;
use super::{Host, Job};
use crate::catalog::Catalog;
use crate::computer::{Computer, Rating, TimeLeft};
use crate::game::{Game, Rules};
use crate::session::fresh_seed;
use crate::store::error_message;
use crate::store::pgn::names;
use crate::text::quoted;

/// The protocol's own default, which a GUI assumes until it sets another.
const DEFAULT_VARIANT: &str = "chess";
/// The words that a client splits an `option` or `setoption` line at.
const RESERVED: [&str; 7] = ["name", "type", "default", "min", "max", "var", "value"];

/// A UCI option of type `spin`, which is a bounded number.
struct Spin {
    name: &'static str,
    default: usize,
    least: usize,
    most: usize,
}

const HASH: Spin = Spin { name: "Hash", default: 16, least: 1, most: usize::MAX };
const THREADS: Spin = Spin { name: "Threads", default: 1, least: 1, most: Computer::MAX_THREADS };
const LINES: Spin = Spin { name: "MultiPV", default: 1, least: 1, most: 500 };
const OVERHEAD: Spin =
    Spin { name: "Move Overhead", default: TimeLeft::USUAL_OVERHEAD.as_millis() as usize, least: 0, most: 5000 };
const ELO: Spin = Spin {
    name: "UCI_Elo",
    default: 1500,
    least: Rating::LOWEST.number() as usize,
    most: Rating::HIGHEST.number() as usize,
};

impl Spin {
    fn read(&self, value: &str) -> Result<usize> {
        let number = value.parse().ok().filter(|number| (self.least..=self.most).contains(number));
        number.ok_or_else(|| anyhow!("{} is {} to {}", self.name, self.least, self.most))
    }
}

pub(super) struct Engine {
    pub(super) host: Host,
    catalog: Catalog,
    /// The variant's rules in the catalog. `rules` adapts them for Chess960. Both are `None` after a bad name.
    variant: Option<Arc<Rules>>,
    rules: Option<Arc<Rules>>,
    is_chess960: bool,
    /// This is `None` after a bad `position`, so that the engine never answers for the wrong position.
    pub(super) game: Option<Game>,
    /// The words of the `position` command that set up `game`.
    position: Vec<String>,
    pub(super) computer: Computer,
    /// The player that takes the place of `computer` under `UCI_LimitStrength`.
    pub(super) limited: Option<Computer>,
    elo: Rating,
    /// The size of the transposition table, in MiB.
    pub(super) hash: usize,
    pub(super) lines: usize,
    pub(super) shows_wdl: bool,
    /// The time reserved on each move for communication with the GUI.
    pub(super) overhead: Duration,
}

impl Engine {
    pub(super) fn new(catalog: Catalog, host: Host) -> Result<Engine> {
        let rules = catalog.rules(DEFAULT_VARIANT).or_else(|_| Catalog::built_in().rules(DEFAULT_VARIANT))?;
        let (mut computer, hash) = (Computer::unlimited(), HASH.default.min(host.largest_hash));
        // If the allocation fails, the engine keeps its small table.
        let _ = computer.resize_table(hash);
        let overhead = Duration::from_millis(OVERHEAD.default as u64);
        Ok(Engine {
            game: Some(Game::new(&rules)),
            host,
            catalog,
            variant: Some(Arc::clone(&rules)),
            rules: Some(rules),
            position: Vec::new(),
            shows_wdl: false,
            is_chess960: false,
            computer,
            limited: None,
            elo: Rating::nearest(ELO.default as f64),
            hash,
            lines: LINES.default,
            overhead,
        })
    }

    pub(super) fn execute(&mut self, job: Job) {
        let done = match job {
            Job::Command(command, words, stop) => {
                self.run_command(command, &words.iter().map(String::as_str).collect::<Vec<_>>(), stop)
            }
            Job::Error(message) => Err(anyhow!(message)),
        };
        if let Err(error) = done {
            (self.host.say)(&format!("info string error: {}", error_message(&error)));
        }
    }

    fn run_command(&mut self, command: &str, words: &[&str], stop: Arc<AtomicBool>) -> Result<()> {
        match command {
            "uci" => self.identify(),
            "isready" => {
                let computer = self.limited.as_mut().unwrap_or(&mut self.computer);
                self.rules.iter().for_each(|rules| computer.prepare(rules));
                (self.host.say)("readyok");
            }
            "ucinewgame" => {
                self.computer.new_game();
                self.limited.iter_mut().for_each(|computer| computer.reseed(fresh_seed()));
            }
            "setoption" => self.set_option(words)?,
            "position" => {
                self.game = Some(self.read_position(words)?);
                self.position = words.iter().map(|&word| word.to_owned()).collect();
            }
            "go" => self.go(words, stop),
            _ => {}
        }
        Ok(())
    }

    fn limit_strength(&mut self, is_limited: bool) {
        self.limited = is_limited.then(|| Computer::rated(self.elo, fresh_seed()));
    }

    fn hash_option(&self) -> Spin {
        Spin { most: self.host.largest_hash, ..HASH }
    }

    fn identify(&self) {
        let say = self.host.say;
        say(&format!("id name fairyboard {}\nid author the fairyboard project", env!("CARGO_PKG_VERSION")));
        for Spin { name, default, least, most } in [self.hash_option(), THREADS, LINES, OVERHEAD, ELO] {
            say(&format!("option name {name} type spin default {default} min {least} max {most}"));
        }
        say("option name UCI_LimitStrength type check default false");
        say("option name UCI_Chess960 type check default false");
        say("option name UCI_ShowWDL type check default false");
        say("option name SyzygyPath type string default <empty>");
        let aliases = self.catalog.plain_aliases().filter(|alias| !self.catalog.has_game(alias)).map(str::to_owned);
        let listed = self.variants().into_iter().map(|variant| variant.0).chain(aliases);
        let variants: String = listed.map(|name| format!(" var {name}")).collect();
        say(&format!("option name UCI_Variant type combo default {DEFAULT_VARIANT}{variants}\nuciok"));
    }

    /// Lists each game's UCI name and catalog name. A name that the protocol would split is joined by `_`.
    fn variants(&self) -> Vec<(String, &str)> {
        let mut variants: Vec<(String, &str)> = Vec::new();
        for name in self.catalog.game_names() {
            let words: Vec<&str> = name.split_whitespace().collect();
            let is_plain = words.join(" ") == name && !words.iter().any(|word| RESERVED.contains(word));
            let mut listed = if is_plain { name.to_owned() } else { words.join("_") };
            while !is_plain && (self.catalog.has_game(&listed) || variants.iter().any(|other| other.0 == listed)) {
                listed.push('_');
            }
            variants.push((listed, name));
        }
        variants
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let text = words.join(" ");
        let rest = text.strip_prefix("name ").context("write `setoption name NAME value VALUE`")?;
        let (name, value) = rest.split_once(" value ").unwrap_or((rest.trim_end_matches(" value"), ""));
        match &*name.to_lowercase() {
            "hash" => {
                let (size, kept) = (self.hash_option().read(value)?, self.hash);
                let refusal = |_| anyhow!("{size} MiB cannot be had, so Hash stays at {kept}; ask for less");
                self.computer.resize_table(size).map_err(refusal)?;
                self.hash = size;
            }
            "threads" => self.computer.use_threads(THREADS.read(value)?),
            "multipv" => self.lines = LINES.read(value)?,
            "move overhead" => self.overhead = Duration::from_millis(OVERHEAD.read(value)? as u64),
            "uci_variant" => {
                let rules = self.rules_named(value);
                self.variant = rules.as_ref().ok().cloned();
                self.apply_variant();
                rules?;
            }
            "uci_limitstrength" => {
                self.limit_strength(value.to_lowercase().parse().context("UCI_LimitStrength is true or false")?)
            }
            "uci_elo" => {
                self.elo = Rating::nearest(ELO.read(value)? as f64);
                self.limit_strength(self.limited.is_some());
            }
            "uci_showwdl" => self.shows_wdl = value.to_lowercase().parse().context("UCI_ShowWDL is true or false")?,
            "syzygypath" if ["", "<empty>"].contains(&value) => {}
            "syzygypath" => (self.host.say)("info string endgame tables are not used, so SyzygyPath changes nothing"),
            "uci_chess960" => {
                self.is_chess960 = value.to_lowercase().parse().context("UCI_Chess960 is true or false")?;
                self.apply_variant();
            }
            _ => bail!(
                "unknown option {}; there are Hash, Threads, MultiPV, Move Overhead, UCI_LimitStrength, UCI_Elo, \
                 UCI_Chess960, UCI_ShowWDL, SyzygyPath and UCI_Variant",
                quoted(name)
            ),
        }
        Ok(())
    }

    fn rules_named(&self, name: &str) -> Result<Arc<Rules>> {
        let own_name = self.variants().into_iter().find(|variant| variant.0 == name).map(|variant| variant.1);
        // PGN takes a name with no letters for chess, but a client that sends one has made a mistake.
        let usual_name = name.contains(char::is_alphanumeric).then(|| names::game_named(name, &self.catalog));
        Ok(self.catalog.rules(own_name.or(usual_name).unwrap_or(name))?)
    }

    fn apply_variant(&mut self) {
        self.rules = self.variant.clone().map(|rules| if self.is_chess960 { rules.for_any_deal() } else { rules });
        self.game = self.rules.as_ref().map(Game::new);
        self.position.clear();
    }

    /// Parses a `position` command. It takes `self.game`, so that a bad command leaves no position.
    fn read_position(&mut self, words: &[&str]) -> Result<Game> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        // A client sends the whole game before each move, and playing it all again would take from the clock.
        let extends_previous = self.position.len() > start.len()
            && words.get(..self.position.len()).is_some_and(|known| self.position == known);
        let earlier = self.game.take().filter(|_| extends_previous);
        let rules = self.rules.as_ref().context("UCI_Variant names no game; set it to one that `uci` lists")?;
        let (mut game, moves) = match (earlier, start) {
            (Some(game), _) => (game, &words[self.position.len()..]),
            (None, ["startpos"]) => (Game::new(rules), moves.get(1..).unwrap_or_default()),
            (None, ["fen", fen @ ..]) => (Game::from_fen(rules, &fen.join(" "))?, moves.get(1..).unwrap_or_default()),
            _ => bail!("write `position startpos` or `position fen FEN`, and then any `moves`"),
        };
        for text in moves {
            game.play_text(with_usual_pass(text, rules)).with_context(|| quoted(text))?;
        }
        Ok(game)
    }
}
