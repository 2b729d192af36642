//! Those that play in a match.

use std::process::Command;

use fairyboard::{Computer, Game, Level, Move, Rating};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;

use crate::options::number;
use crate::uci_engine::Engine;

pub enum Player {
    Level(Level),
    Rated(Rating),
    Random,
    /// At a fixed time a move.
    Engine(Engine),
}

impl Player {
    pub fn level(number: u8) -> Player {
        Player::Level(Level::new(number).expect("a level"))
    }

    pub fn rated(number: u16) -> Player {
        Player::Rated(Rating::new(number).expect("a rating"))
    }

    /// A build of this program. It is kept from the user's own pieces and trained weights.
    pub fn build(path: &str, variants: Option<&str>) -> Player {
        let (mut command, nowhere) = (Command::new(path), std::env::temp_dir().join("fairyboard-no-home"));
        command.arg("uci").args(variants.map(|file| format!("--pieces={file}")));
        command.env("XDG_CONFIG_HOME", &nowhere).env("XDG_CACHE_HOME", &nowhere);
        Player::Engine(Engine::start(&mut command).expect("the program"))
    }

    pub fn peer(name: &str, elo: Option<u16>, variants: Option<&str>) -> Player {
        let mut engine = Engine::installed(name).expect("the peer");
        if let Some(file) = variants {
            engine.send(&format!("setoption name VariantPath value {file}"));
        }
        if let Some(elo) = elo {
            engine.send(&format!("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}"));
        }
        Player::Engine(engine)
    }

    pub fn begin(&mut self, game: &Game) {
        if let Player::Engine(engine) = self {
            engine.send(&format!("setoption name UCI_Variant value {}\nucinewgame\nisready", game.rules().name()));
            engine.wait_for("readyok");
        }
    }

    /// A turn in coordinates, and what the player thinks of its position, in hundredths of a pawn.
    /// `turns` are those played so far.
    pub fn turn(&mut self, game: &Game, turns: &[String], seed: u64) -> (String, Option<i32>) {
        match self {
            // A new computer for each move, as on the playing screen.
            Player::Level(level) => (whole_turn(game, |game| Computer::new(*level, seed).choose(game)), None),
            Player::Rated(rating) => (whole_turn(game, |game| Computer::rated(*rating, seed).choose(game)), None),
            Player::Random => {
                let mut random = Random::seed_from_u64(seed << 16 | turns.len() as u64);
                (whole_turn(game, |game| game.legal_moves().choose(&mut random).copied()), None)
            }
            Player::Engine(engine) => ask(engine, turns),
        }
    }
}

fn whole_turn(game: &Game, mut choose: impl FnMut(&Game) -> Option<Move>) -> String {
    let (mut after, mut parts) = (game.clone(), Vec::new());
    while after.turn() == game.turn() && after.outcome().is_none() {
        let mv = choose(&after).expect("a move");
        parts.extend(after.coordinates(mv));
        after.play(mv).expect("a legal move");
    }
    parts.join(",")
}

fn ask(engine: &mut Engine, turns: &[String]) -> (String, Option<i32>) {
    engine.send(&format!("position startpos moves {}\ngo movetime {}", turns.join(" "), number("--millis", 100)));
    let mut score = None;
    loop {
        let line = engine.wait_for("");
        let after = |name| line.split(' ').skip_while(|&word| word != name).nth(1);
        let figure = |name| after(name).and_then(|word| word.parse::<i32>().ok());
        if let Some(answer) = after("bestmove") {
            return (answer.to_owned(), score);
        }
        if figure("multipv").unwrap_or(1) == 1 {
            score = figure("cp").or(figure("mate").map(|moves| 30_000 * moves.signum())).or(score);
        }
    }
}
