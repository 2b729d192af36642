//! Matches that measure the computer. Each opening is played with both colours.
//!
//! ```text
//! cargo bench --bench strength -- levels | random | stockfish [ELO] | engine PATH  [--games N] [--millis N] [--only GAME,...]
//! ```

mod uci_engine;

use std::process::Command;

use fairyboard::{Catalog, Computer, Game, Level, Move, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use uci_engine::Engine;

const PROGRAM: &str = env!("CARGO_BIN_EXE_fairyboard");

/// A game that gets this long is a draw.
const MOST_PLIES: usize = 500;

/// Given the game and its moves in coordinates, a move; `None` resigns.
type Player = Box<dyn FnMut(&Game, &[String]) -> Option<Move>>;

fn asked(name: &str) -> bool {
    std::env::args().any(|argument| argument == name)
}

fn option(name: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != name).nth(1).filter(|value| !value.starts_with("--"))
}

fn level(number: u8, seed: u64) -> Player {
    let level = Level::new(number).expect("a level");
    // A new computer for each move, as on the playing screen.
    Box::new(move |game, _| Computer::new(level, seed).choose(game))
}

fn random_mover(seed: u64) -> Player {
    let mut random = Random::seed_from_u64(seed);
    Box::new(move |game, _| game.legal_moves().choose(&mut random).copied())
}

/// An engine at a fixed time a move. It resigns on thinking itself seven pawns down twice in a row.
fn engine(mut engine: Engine, variant: &str, options: &str) -> Player {
    engine.send(&format!("setoption name UCI_Variant value {variant}\n{options}isready"));
    engine.wait_for("readyok");
    let (millis, mut was_lost) = (option("--millis").unwrap_or("100".to_owned()), false);
    Box::new(move |game, moves| {
        engine.send(&format!("position startpos moves {}\ngo movetime {millis}", moves.join(" ")));
        let mut is_lost = false;
        loop {
            let line = engine.wait_for("");
            let after = |name| line.split(' ').skip_while(|&word| word != name).nth(1);
            let number = |name| after(name).and_then(|word| word.parse::<i32>().ok());
            if let Some(answer) = after("bestmove") {
                let mv = game.read_move(answer).expect("a legal move, or the engine plays another game");
                return (!(std::mem::replace(&mut was_lost, is_lost) && is_lost)).then_some(mv);
            }
            if number("multipv").unwrap_or(1) == 1 {
                is_lost = number("cp")
                    .map(|score| score <= -700)
                    .or(number("mate").map(|moves| moves < 0))
                    .unwrap_or(is_lost);
            }
        }
    })
}

fn ours(path: &str, variant: &str) -> Player {
    engine(Engine::start(Command::new(path).arg("uci")).expect("the program"), variant, "")
}

/// Half-points for the first player, which has White in even games.
fn play(name: &str, number: u64, mut players: [Player; 2]) -> usize {
    let mut game = Game::new(&Catalog::built_in().rules(name).expect("a game"));
    let first_side = if number.is_multiple_of(2) { Side::White } else { Side::Black };
    // A race for a line is so sharp that a longer opening decides it before the players begin. Random moves vary without one.
    let opening_plies = match name {
        _ if asked("random") => 0,
        "tictactoe" => 0,
        "quintet" | "lineup" | "four-in-a-row" | "gomoku" => 2,
        _ => 6,
    };
    let (mut opener, mut moves) = (level(3, number / 2), Vec::new());
    while game.outcome().is_none() && moves.len() < MOST_PLIES {
        let player = if moves.len() < opening_plies {
            &mut opener
        } else {
            &mut players[usize::from(game.turn() != first_side)]
        };
        match player(&game, &moves) {
            Some(mv) => {
                moves.extend(game.coordinates(mv));
                game.play(mv).expect("a legal move");
            }
            None => game.resign(game.turn()),
        }
    }
    game.outcome().and_then(|outcome| outcome.winner).map_or(1, |winner| 2 * usize::from(winner == first_side))
}

fn hold_match(name: &str, title: &str, players: impl Fn(u64) -> [Player; 2] + Sync) {
    if option("--only").is_some_and(|only| only.split(',').all(|wanted| wanted != name)) {
        return;
    }
    let games: u64 = option("--games").map_or(100, |games| games.parse().expect("a number of games"));
    let results: Vec<usize> = (0..games).par_bridge().map(|number| play(name, number, players(number))).collect();
    let [losses, draws, wins] = [0, 1, 2].map(|points| results.iter().filter(|&&result| result == points).count());
    println!(
        "| {name} | {title} | +{wins} ={draws} -{losses} | {:.1}% |",
        50.0 * (2 * wins + draws) as f64 / games as f64
    );
}

fn main() {
    for name in ["chess", "quintet"].into_iter().filter(|_| asked("levels")) {
        for number in 2..=8 {
            hold_match(name, &format!("level {number} against {}", number - 1), |seed| {
                [level(number, seed), level(number - 1, !seed)]
            });
        }
    }
    for name in Catalog::built_in().game_names().into_iter().filter(|_| asked("random")) {
        hold_match(name, "default level against random moves", |seed| {
            [level(Level::default().number(), seed), random_mover(seed)]
        });
    }
    for name in ["chess", "amazon", "hoppelpoppel"].into_iter().filter(|_| asked("stockfish")) {
        let elo = option("stockfish");
        let options = elo
            .as_ref()
            .map(|elo| format!("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}\n"))
            .unwrap_or_default();
        let theirs = || engine(Engine::fairy_stockfish().expect("Fairy-Stockfish"), name, &options);
        hold_match(name, &format!("against Fairy-Stockfish at {}", elo.as_deref().unwrap_or("full strength")), |_| {
            [ours(PROGRAM, name), theirs()]
        });
    }
    if let Some(path) = option("engine") {
        let name = option("--only").unwrap_or("chess".to_owned());

        hold_match(&name, "against another build", |_| [ours(PROGRAM, &name), ours(&path, &name)]);
    }
}
