//! Plays pairs of games on all cores.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use fairyboard::{Catalog, Game, Rules, Side};

use crate::options::number;
use crate::players::Player;
use crate::score::Score;

/// A game that gets this long is a draw.
const MOST_TURNS: usize = 500;
/// Two engines that agree for so many turns that one is so many hundredths of a pawn ahead have decided the game.
const WON: (usize, i32) = (4, 600);
/// The same for a draw, once the game is `DRAWN_FROM` turns old.
const DRAWN: (usize, i32) = (16, 15);
const DRAWN_FROM: usize = 80;

#[derive(Clone, Copy)]
pub enum Opening {
    None,
    /// Played by level 3, with the pair's own seed.
    Varied,
}

pub struct Contest {
    /// They take turns, a pair each.
    pub games: Vec<Arc<Rules>>,
    pub pairs: u64,
    pub opening: Opening,
}

impl Contest {
    pub fn new(catalog: &Catalog, names: &[&str], games: u64) -> Contest {
        let rules = names.iter().map(|name| catalog.rules(name).expect("a game")).collect();
        Contest { games: rules, pairs: games.div_ceil(2), opening: Opening::Varied }
    }

    /// The first player's score in each game. It ends early once `is_settled` by the sum of them.
    pub fn hold(
        &self,
        players: impl Fn() -> [Player; 2] + Sync,
        is_settled: impl Fn(&Score) -> bool + Sync,
    ) -> Vec<Score> {
        let (scores, begun) = (Mutex::new(vec![Score::default(); self.games.len()]), AtomicU64::new(0));
        let play_on = || {
            let mut players = players();
            while let pair = begun.fetch_add(1, Ordering::Relaxed)
                && pair < self.pairs
            {
                let (place, seed) = (pair as usize % self.games.len(), number("--seed", 0) << 24 | pair);
                let results = [Side::White, Side::Black].map(|side| self.play(place, seed, side, &mut players));
                let mut scores = scores.lock().expect("no panic");
                scores[place].add(results);
                if is_settled(&scores.iter().copied().sum()) {
                    begun.store(self.pairs, Ordering::Relaxed);
                }
            }
        };
        let cores = thread::available_parallelism().map_or(1, usize::from).min(self.pairs as usize);
        thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(play_on))));
        scores.into_inner().expect("no panic")
    }

    fn opening_turns(&self, name: &str) -> usize {
        match (self.opening, name) {
            (Opening::None, _) => 0,
            // A race for a line is so sharp that a longer opening decides it before the players begin.
            (_, "muster" | "quintet" | "lineup" | "four-in-a-row" | "gomoku" | "antichess") => 2,
            _ => 6,
        }
    }

    /// Half-points for the first player, which has `first_side`.
    fn play(&self, place: usize, seed: u64, first_side: Side, players: &mut [Player; 2]) -> usize {
        let (mut game, mut turns, mut outlooks) = (Game::new(&self.games[place]), Vec::new(), Vec::new());
        players.iter_mut().for_each(|player| player.begin(&game));
        while game.outcome().is_none() && turns.len() < MOST_TURNS {
            let seat = usize::from(game.turn() != first_side);
            let (turn, score) = if turns.len() < self.opening_turns(game.rules().name()) {
                Player::level(3).turn(&game, &turns, seed)
            } else {
                players[seat].turn(&game, &turns, seed << 1 | seat as u64)
            };
            for part in turn.split(',') {
                let mv = game.read_move(part).unwrap_or_else(|error| panic!("{turn} in {}: {error}", game.fen()));
                game.play(mv).expect("a legal move");
            }
            turns.push(turn);
            outlooks.push(score.map(|score| if seat == 0 { score } else { -score }));
            if let Some(half_points) = agreed(&outlooks).filter(|_| game.outcome().is_none()) {
                return half_points;
            }
        }
        game.outcome().and_then(|outcome| outcome.winner).map_or(1, |winner| 2 * usize::from(winner == first_side))
    }
}

/// The first player's half-points, if both sides' `outlooks` for it agree.
fn agreed(outlooks: &[Option<i32>]) -> Option<usize> {
    let lately = |turns: usize, holds: &dyn Fn(i32) -> bool| {
        outlooks.iter().rev().take_while(|score| score.is_some_and(holds)).count() >= turns
    };
    let is_drawn = outlooks.len() >= DRAWN_FROM && lately(DRAWN.0, &|score| score.abs() <= DRAWN.1);
    [lately(WON.0, &|score| score <= -WON.1), is_drawn, lately(WON.0, &|score| score >= WON.1)]
        .iter()
        .position(|&holds| holds)
}
