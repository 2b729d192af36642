//! Puzzles and lessons, which are derived from a game's rules. Both set an [`Exercise`], which judges each move.

mod feat;
mod forced_win;
mod lesson;
mod puzzle;
mod stars;

use std::sync::Arc;

use feat::Feat;
pub(crate) use lesson::Lesson;
pub(crate) use puzzle::{Finder, Motive, Puzzle};

use crate::computer::{Advantage, Computer, Limits, Line};
use crate::game::{Ending, Game, Move, Outcome, Played};
use crate::grid::{Side, Square, SquareSet};
use crate::solver::Halt;
use crate::text::counted;

/// The nodes for the search that answers a wrong move.
const REFUTATION_NODES: u64 = 100_000;
/// A refutation is written up to this many turns.
const REFUTATION_TURNS: usize = 4;
/// A turn that differs from the answer only in a later part is right if it loses less than this in winning chances.
const TOLERANCE: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Stars(SquareSet),
    Feat(Feat),
    /// To win the game in as many moves as the solution takes.
    Win,
    /// To play the moves of the solution.
    BestMoves,
}

#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    /// The learner is to move. Any move already played is there to be seen.
    pub(crate) start: Game,
    aim: Aim,
    /// One way to do it, with the other side's replies.
    pub(crate) solution: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    GoOn,
    Solved,
    Wrong,
}

/// What follows the learner's turn.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// The other side's turn, if it takes one. After a wrong move, this is the refutation.
    pub(crate) reply: Vec<Move>,
    pub(crate) remark: String,
}

impl Judgement {
    fn new(verdict: Verdict, remark: impl ToString) -> Judgement {
        Judgement { verdict, reply: Vec::new(), remark: remark.to_string() }
    }
}

/// `game` after `moves`, as far as they are legal.
fn after(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    moves.iter().map_while(|&mv| game.play(mv).ok()).for_each(drop);
    game
}

fn has_won(game: &Game, side: Side) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner == Some(side))
}

/// The winning chances of a score, from -1 to 1.
fn chances(score: i32) -> f64 {
    Advantage(score).chances()
}

impl Exercise {
    pub(crate) fn side(&self) -> Side {
        self.start.turn()
    }

    /// The game with the whole solution played.
    pub(crate) fn solved(&self) -> Game {
        after(&self.start, &self.solution)
    }

    /// How many turns the learner takes in the solution.
    pub(crate) fn length(&self) -> usize {
        self.turns_in(&self.solved()).div_ceil(2)
    }

    /// How many whole turns `game` has come from the start.
    fn turns_in(&self, game: &Game) -> usize {
        game.played().len() - self.start.played().len()
    }

    fn moves_in(&self, game: &Game) -> Vec<Move> {
        game.turns().skip(self.start.played().len()).flat_map(Played::moves).collect()
    }

    /// The plies within which `game` must still be won.
    fn plies_left(&self, game: &Game) -> u16 {
        forced_win::plies_for(game.rules(), self.length()).saturating_sub(self.turns_in(game) as u16)
    }

    /// The stars that are still to be collected in `game`.
    pub(crate) fn stars(&self, game: &Game) -> SquareSet {
        let Aim::Stars(stars) = self.aim else { return SquareSet::EMPTY };
        stars - self.moves_in(game).into_iter().filter(|mv| mv.moves_a_piece()).map(Move::to).collect()
    }

    /// The square to point at first, where that gives nothing away that the task does not.
    pub(crate) fn focus(&self) -> Option<Square> {
        let mv = self.solution.first()?;
        match self.aim {
            Aim::Feat(Feat::Drop(_)) => Some(mv.to),
            Aim::Feat(Feat::Capture(_) | Feat::Promote(_) | Feat::Chain | Feat::Castle) => {
                mv.moves_a_piece().then_some(mv.from)
            }
            _ => None,
        }
    }

    /// A right move for the learner in `game`.
    pub(crate) fn hint(&self, game: &Game) -> Option<Move> {
        match (self.solution.strip_prefix(&*self.moves_in(game)), self.aim) {
            (Some(rest @ [_, ..]), _) => rest.first().copied(),
            (_, Aim::Stars(_)) => stars::best_move(game.position(), self.stars(game)),
            (_, Aim::Win) => forced_win::winning_move(game, self.plies_left(game), forced_win::QUICK_WORK),
            (_, Aim::Feat(_) | Aim::BestMoves) => game.legal_moves().first().copied(),
        }
    }

    /// Judges the turn that the learner has just finished in `game`, unless that takes a search.
    pub(crate) fn judge_at_once(&self, game: &Game) -> Option<Judgement> {
        match self.aim {
            Aim::Stars(_) => Some(self.judge_stars(game)),
            Aim::Feat(feat) => Some(feat.judge(self.start.position(), game, *self.moves_in(game).first()?)),
            _ if has_won(game, self.side()) => Some(self.right(game, Vec::new())),
            Aim::Win | Aim::BestMoves => {
                let rest = self.solution.strip_prefix(&*self.moves_in(game))?;
                let reply = after(game, rest).played().get(game.played().len()).map(|turn| turn.moves().collect());
                Some(self.right(game, reply.unwrap_or_default()))
            }
        }
    }

    /// Judges any turn that the learner has just finished in `game`.
    pub(crate) fn judge(&self, game: &Game, halt: &Halt) -> Judgement {
        if let Some(judgement) = self.judge_at_once(game) {
            return judgement;
        }
        if let Some(outcome) = game.outcome() {
            return Judgement::new(Verdict::Wrong, format!("That ends the game. {}.", game.outcome_in_words(outcome)));
        }
        if let Some(defence) = (self.aim == Aim::Win).then(|| self.defence_if_won(game, halt)).flatten() {
            return self.right(game, defence);
        }
        let (mut computer, limits) =
            (Computer::with_nodes(REFUTATION_NODES), Limits { stop: Arc::clone(&halt.stop), ..Limits::default() });
        let Some(line) = computer.best_line(game, limits.clone()) else { return Judgement::new(Verdict::Wrong, "") };
        let is_as_good = |expected: Game| {
            let best = computer.best_line(&expected, limits.clone());
            best.is_some_and(|best| chances(line.score) - chances(best.score) < TOLERANCE)
        };
        if self.turn_with_same_start(game).is_some_and(is_as_good) {
            return Judgement::new(Verdict::Solved, "Yes, that is as good.");
        }
        let reply = computer.whole_turn(game, line.moves[0], &line.moves, &limits);
        Judgement { reply, ..Judgement::new(Verdict::Wrong, self.refutation_in_words(game, &line)) }
    }

    /// The longest defence, if the learner still wins in time.
    fn defence_if_won(&self, game: &Game, halt: &Halt) -> Option<Vec<Move>> {
        forced_win::defence_if_lost(game, self.plies_left(game), forced_win::THOROUGH_WORK, halt)
    }

    /// The game with the solution's turn in place of the last one, if those begin with the same part.
    fn turn_with_same_start(&self, game: &Game) -> Option<Game> {
        let expected = self.solved().after(game.played().len());
        let first_part = |game: &Game| game.played().last()?.moves().next();
        (self.aim == Aim::BestMoves && first_part(&expected) == first_part(game)).then_some(expected)
    }

    fn right(&self, game: &Game, reply: Vec<Move>) -> Judgement {
        let end = after(game, &reply);
        let (verdict, remark) = match end.outcome() {
            // The usual words would count only the captures of this exercise.
            Some(Outcome { ending: Ending::FewerThan(_), .. }) => (Verdict::Solved, "Yes! That wins.".to_owned()),
            Some(outcome) => (Verdict::Solved, format!("Yes! {}.", end.outcome_in_words(outcome))),
            None if reply.is_empty() => (Verdict::Solved, "Yes, that is it.".to_owned()),
            None => (Verdict::GoOn, "Right. Go on.".to_owned()),
        };
        Judgement { verdict, reply, remark }
    }

    fn refutation_in_words(&self, game: &Game, line: &Line) -> String {
        let (played, enemy) = (game.played().last().map_or("", |turn| &turn.written), game.turn());
        let mut turns = game.position().written_line(&line.moves);
        turns.truncate(if self.aim == Aim::Win { 1 } else { REFUTATION_TURNS });
        let (own, enemy) = (game.rules().side_name(self.side()), game.rules().side_name(enemy));
        let result = match (Advantage(line.score).moves_to_win(), chances(line.score)) {
            (Some(1), _) => format!("{enemy} wins"),
            (Some(moves @ 2..), _) => format!("{enemy} wins in {}", counted(moves as usize, "move")),
            (_, 0.3..) => format!("{enemy} is far ahead"),
            _ if self.aim == Aim::Win => format!("{own} does not win in {}", counted(self.length(), "move")),
            (_, ..-0.3) => format!("{own} has less than the best move gives"),
            _ => "the game is about even".to_owned(),
        };
        format!("Not {played}. After {}, {result}.", turns.join(" "))
    }
}
