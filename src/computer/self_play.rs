//! The one self-play loop, and the players that playtests and measurements run in it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;

use crate::computer::eval::Evaluator;
use crate::computer::strength::Strength;
use crate::computer::{Computer, Level, Limits, SharedEvaluator};
use crate::game::{Game, Move};
use crate::grid::Side;
use crate::solver::Book;

/// For this many plies, a side chooses at random among moves that are nearly as good as its best.
pub(super) const OPENING_PLIES: usize = 8;
/// The root noise in the opening, in centipawns.
const VARIETY: u16 = 45;
/// A side that may resign does so after this many losing scores in a row.
const RESIGN_MOVES: u32 = 3;

/// What follows a search in self-play.
pub(super) enum Adjudication {
    Play,
    Resign,
    /// The game is left unfinished, which counts as a draw.
    Abandon,
}

/// Plays `game` to its end, or returns `None` if a search is halted. A single player takes both sides.
/// `adjudicate` sees each position with its best move and that move's score.
pub(super) fn play_out(
    players: &mut [Computer],
    mut game: Game,
    limits: impl Fn(&Game) -> Limits,
    mut adjudicate: impl FnMut(&Game, Move, i32) -> Adjudication,
) -> Option<Game> {
    while game.outcome().is_none() && game.played().len() < 2 * SelfPlay::LONGEST {
        let (side, limits, mut score) = (game.turn(), limits(&game), 0);
        let (player, halt) = (&mut players[side.index() % players.len()], limits.halt());
        let mv = player.think(&game, limits, |progress| score = progress.lines[0].score)?;
        match adjudicate(&game, mv, score) {
            _ if halt.is_due() => return None,
            Adjudication::Play => game.play(mv).ok()?,
            Adjudication::Resign => game.resign(side),
            Adjudication::Abandon => break,
        }
    }
    Some(game)
}

/// Plays a game between two levels, White's first, and gives up after `most_plies`. It returns `None` if it is stopped.
pub(crate) fn play_levels(
    start: Game,
    levels: [Level; 2],
    seed: u64,
    most_plies: usize,
    evaluator: &SharedEvaluator,
    stop: &Arc<AtomicBool>,
) -> Option<Game> {
    let mut players = Side::BOTH.map(|side| Computer::new(levels[side.index()], seed ^ side.index() as u64));
    players.iter_mut().for_each(|player| player.prepare_with(evaluator, start.rules()));
    let limits = |_: &Game| Limits { stop: Arc::clone(stop), ..Limits::default() };
    play_out(&mut players, start, limits, |game, _, _| {
        if game.played().len() < most_plies { Adjudication::Play } else { Adjudication::Abandon }
    })
}

/// A game, with White's score in the search before each of its moves.
pub(crate) struct ScoredGame {
    pub(crate) game: Game,
    pub(crate) scores: Vec<i32>,
}

pub(crate) struct SelfPlay<'a> {
    /// Each side's nodes a move.
    pub(crate) nodes: [u64; 2],
    pub(crate) seed: u64,
    pub(crate) stop: &'a Arc<AtomicBool>,
    /// The opening moves that keep a proved win.
    pub(crate) book: Option<&'a Book>,
    /// The deficit at which a side resigns, in centipawns.
    pub(crate) resigns_at: Option<i32>,
    /// Whether the players do without what was trained for this start.
    pub(crate) is_untrained: bool,
}

impl<'a> SelfPlay<'a> {
    /// A game still going after this many moves by each side is unfinished.
    pub(crate) const LONGEST: usize = 300;

    pub(crate) fn new(nodes: [u64; 2], seed: u64, stop: &'a Arc<AtomicBool>) -> SelfPlay<'a> {
        SelfPlay { nodes, seed, stop, book: None, resigns_at: None, is_untrained: false }
    }

    /// Plays a game from `start`. It returns `None` if it was stopped.
    pub(crate) fn play(&self, start: &Game) -> Option<ScoredGame> {
        let evaluator = self.is_untrained.then(|| Arc::new(Evaluator::untrained(start.rules())));
        let player = |&nodes| Computer {
            evaluator: evaluator.clone(),
            ..Computer::with_strength(Strength::new(nodes, 5), self.seed)
        };
        // Equal players share one computer and its table, which saves time and favours neither.
        let mut players = self.nodes.iter().dedup().map(player).collect_vec();
        // In games won by a line, scores change by more than a pawn a move.
        let variety = if start.rules().has_line_goal() { 2 * VARIETY } else { VARIETY };
        let limits = |game: &Game| {
            let mut limits = Limits { stop: Arc::clone(self.stop), ..Limits::default() };
            if game.played().len() < OPENING_PLIES {
                let book_moves = self.book.and_then(|book| book.get(&game.position().key()));
                (limits.root_moves, limits.variety) = (book_moves.cloned().unwrap_or_default(), variety);
            }
            limits
        };
        let (mut losing_streaks, mut scores) = ([0; 2], Vec::new());
        let game = play_out(&mut players, start.clone(), limits, |game, _, score| {
            scores.push(score * game.turn().forward());
            let streak = &mut losing_streaks[game.turn().index()];
            *streak = if self.resigns_at.is_some_and(|deficit| score <= -deficit) { *streak + 1 } else { 0 };
            if *streak == RESIGN_MOVES { Adjudication::Resign } else { Adjudication::Play }
        })?;
        Some(ScoredGame { game, scores })
    }
}
