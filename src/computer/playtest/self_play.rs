//! One game of the computer against itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::computer::level::Strength;
use crate::computer::{Computer, Limits};
use crate::game::Game;
use crate::solver::Book;

/// For this many plies, a side chooses at random among moves that are nearly as good as its best.
pub(super) const OPENING_PLIES: usize = 8;
/// The root noise in the opening, in centipawns.
const VARIETY: u16 = 45;
/// A side that may resign does so after this many losing scores in a row.
const RESIGN_MOVES: u32 = 3;

pub(crate) struct SelfPlay<'a> {
    /// Each side's nodes a move.
    pub(crate) nodes: [u64; 2],
    pub(crate) seed: u64,
    pub(crate) stop: &'a Arc<AtomicBool>,
    /// The opening moves that keep a proved win.
    pub(crate) book: Option<&'a Book>,
    /// The deficit at which a side resigns, in centipawns.
    pub(crate) resigns_at: Option<i32>,
}

impl<'a> SelfPlay<'a> {
    /// A game still going after this many moves by each side is unfinished.
    pub(crate) const LONGEST: usize = 300;

    pub(crate) fn new(nodes: [u64; 2], seed: u64, stop: &'a Arc<AtomicBool>) -> SelfPlay<'a> {
        SelfPlay { nodes, seed, stop, book: None, resigns_at: None }
    }

    /// Plays a game from `start`. It returns `None` if it was stopped.
    pub(crate) fn play(&self, start: &Game) -> Option<Game> {
        let (mut game, mut hopeless) = (start.clone(), [0; 2]);
        let player = |nodes: u64| Computer::with_strength(Strength::new(i32::MAX, nodes, 5, 0), self.seed);
        // Equal players share what they find, which saves time and favours neither.
        let [white, black] = self.nodes;
        let mut players: Vec<Computer> =
            [Some(white), (black != white).then_some(black)].into_iter().flatten().map(player).collect();
        // In games won by a line, scores change by more than a pawn a move.
        let variety = if game.rules().has_line_goal() { 2 * VARIETY } else { VARIETY };
        while game.outcome().is_none() && game.played().len() < 2 * SelfPlay::LONGEST {
            let mut limits = Limits { stop: Arc::clone(self.stop), ..Limits::default() };
            if game.played().len() < OPENING_PLIES {
                limits.root_moves =
                    self.book.and_then(|book| book.get(&game.position().key())).cloned().unwrap_or_default();
                limits.variety = variety;
            }
            let (side, strength_indices, mut score) = (game.turn(), players.len(), 0);
            let mv = players[side.index() % strength_indices]
                .think(&game, limits, |progress| score = progress.lines[0].score)?;
            let run = &mut hopeless[side.index()];
            *run = if self.resigns_at.is_some_and(|deficit| score <= -deficit) { *run + 1 } else { 0 };
            if *run == RESIGN_MOVES {
                game.resign(side);
            } else {
                game.play(mv).ok()?;
            }
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
        }
        Some(game)
    }
}
