//! Proves who wins, in any game. Nothing is left out on a guess.
//!
//! Four methods take turns, since each suits other games:
//! - [`prover`] tries every move to a depth, which finds the shortest win and rules out shorter ones, or,
//!   where no move can be taken back, to the end;
//! - the same with only the attacker's moves that keep a goal within reach sees races for a line;
//! - [`proof_numbers`] finds long wins that leave the defender few choices;
//! - [`retrograde`] solves small games whole, draws too.
//!
//! A quickest win never repeats a position, so only the game's past matters for a draw by repetition. Where a
//! repetition can win, the exhaustive search keeps a [`history`]. The other methods save work by ignoring it, so only
//! the wins that they find count.

mod distance;
mod history;
mod last_move;
mod line;
mod ordering;
mod proof_numbers;
mod prover;
mod race;
mod retrograde;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod wins;

use std::fmt;

use history::History;
pub(crate) use line::Book;
use proof_numbers::ProofNumbers;
use prover::{Answer, Attack, Prover};
pub(crate) use race::Race;
use retrograde::{Graph, Solution};
pub(crate) use state::Halt;
use table::{Breadth, MAX_PLY, NEVER};
pub(crate) use wins::Wins;

use crate::game::{Game, Rule, Rules, Turn};
use crate::grid::Side;
use crate::piece::ConcretePieceType;
use crate::text::counted;

/// What is proved. Wins are counted in moves by each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// The win takes at most `moves`, and exactly that many if it `is_shortest`.
    Win {
        side: Side,
        moves: u16,
        is_shortest: bool,
    },
    Draw,
    /// Neither side can force a win within this many moves.
    Unknown(u16),
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Proof::Win { side, moves, is_shortest: true } => write!(f, "{side} wins in {moves}"),
            Proof::Win { side, .. } => write!(f, "{side} wins"),
            Proof::Draw => f.write_str("Draw"),
            Proof::Unknown(moves) => write!(f, "Unknown: no forced win within {}", counted(moves.into(), "move")),
        }
    }
}

/// What the solver should look for, and its limits.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// Longer wins are not wanted.
    pub(crate) max_moves: Option<u16>,
    /// The one side whose wins are wanted.
    pub(crate) only: Option<Side>,
    pub(crate) mebibytes: usize,
    pub(crate) halt: Halt,
}

impl Task {
    /// The most moves that a search by depth can rule out.
    pub(crate) const MAX_MOVES: u16 = MAX_PLY / 2;
}

/// How far the search for one side's win has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// For each [`Breadth`], no win was found within this many moves.
    searched: [u16; 2],
    proof_numbers_failed: bool,
}

pub(crate) struct Solver {
    prover: Prover,
    numbers: ProofNumbers,
    /// The retrograde analysis, or `None` once it has grown too large.
    graph: Option<Graph>,
    graph_has_solved: bool,
    looks_small: bool,
    /// Whether every move captures or goes forward.
    always_ends: bool,
    task: Task,
    progress: [Progress; 2],
    /// The shortest win found so far, in plies.
    win: Option<(Side, u16)>,
}

/// Whether every turn captures for good, fills a square or goes forward.
fn always_ends(rules: &Rules) -> bool {
    // A piece that changes side goes back the way that it came.
    let goes_back = |kind: &ConcretePieceType| {
        !kind.cannot_go_back() || (rules.properties.returns_material && !kind.movements().is_empty())
    };
    !rules.has_hands() && !rules.has(Rule::Turn(Turn::Pass)) && !rules.slots().any(|slot| goes_back(rules.kind(slot)))
}

impl Solver {
    pub(crate) fn new(game: &Game, task: Task) -> Solver {
        let bytes = task.mebibytes << 20;
        let mut prover = Prover::new(game, bytes / 4, task.halt.clone());
        // Beyond 8x8, each set of squares takes four words.
        prover.state.work_per_position *= if game.rules().shape().is_narrow() { 1 } else { 2 };
        let mut solver = Solver {
            graph: Some(Graph::new(prover.state.clone(), false, bytes * 5 / 8)),
            graph_has_solved: false,
            always_ends: always_ends(game.rules()),
            looks_small: Graph::looks_small(game.position()),
            numbers: ProofNumbers::with_bytes(bytes / 8),
            prover,
            task,
            progress: [Progress::default(); 2],
            win: None,
        };
        solver.prover.state.history = History::of(game);
        if let Some(outcome) = game.outcome() {
            solver.settle(outcome.winner.map(|side| (side, 0)));
        }
        solver
    }

    /// Returns the work done, in units of one position of chess.
    pub(crate) fn work(&self) -> u64 {
        self.prover.state.work
    }

    pub(crate) fn proof(&self) -> Proof {
        let sides = || Side::BOTH.into_iter().filter(|&side| self.task.only.is_none_or(|only| only == side));
        match self.win.map(|(side, plies)| (side, plies.div_ceil(2))) {
            Some((side, moves)) if self.task.max_moves.is_none_or(|most| moves <= most) => {
                Proof::Win { side, moves, is_shortest: self.cannot_win_within(side) + 1 >= moves }
            }
            _ if Side::BOTH.map(|side| self.cannot_win_within(side)) == [NEVER; 2] => Proof::Draw,
            _ => Proof::Unknown(sides().map(|side| self.cannot_win_within(side)).fold(self.max_moves(), u16::min)),
        }
    }

    fn max_moves(&self) -> u16 {
        self.task.max_moves.unwrap_or(Task::MAX_MOVES).min(Task::MAX_MOVES)
    }

    /// Returns the number of moves within which `side` is proved to have no win.
    pub(crate) fn cannot_win_within(&self, side: Side) -> u16 {
        self.progress[side.index()].searched[Breadth::Exhaustive as usize]
    }

    /// Returns the length in moves of the longest win by `side` that is still worth finding.
    fn wanted(&self, side: Side) -> u16 {
        match self.win {
            _ if self.task.only == Some(!side) => 0,
            Some((_, plies)) => self.max_moves().min(plies.div_ceil(2).saturating_sub(1)),
            None => self.max_moves(),
        }
    }

    /// Gives each method a time slice, and returns whether there is more to do. Slices grow, so that no method starves.
    pub(crate) fn advance(&mut self) -> bool {
        let (share, mover) = ((self.work() / 64).max(2000), self.prover.state.position.turn());
        for side in [mover, !mover] {
            self.deepen(Attack { side, breadth: Breadth::Exhaustive }, 4 * share);
            // Quiet moves toward a goal leave the defender many choices, which proof numbers make little of.
            let has_goals = self.prover.distances[side.index()].has_goals();
            if has_goals {
                self.without_history(|solver| solver.deepen(Attack { side, breadth: Breadth::Race }, 2 * share));
            }
            self.follow_proof_numbers(side, if has_goals || self.always_ends { share } else { 4 * share });
        }
        // Both sides' searches would go over the same ground, so the second waits for the first.
        if let Some(side) = [mover, !mover].into_iter().find(|&side| self.always_ends && self.may_yet_win(side)) {
            self.search_to_the_end(side, 12 * share);
        }
        if self.is_open() {
            self.extend_graph(if self.looks_small { 100 * share } else { share });
        }
        self.is_open() && !self.task.halt.is_due()
    }

    fn without_history<T>(&mut self, method: impl FnOnce(&mut Solver) -> T) -> T {
        let history = self.prover.state.history.take();
        let result = method(self);
        self.prover.state.history = history;
        result
    }

    /// Whether the graph has given the exact result, which it cannot where a repetition or a tiebreak may win.
    fn graph_is_exact(&self) -> bool {
        let state = &self.prover.state;
        self.graph_has_solved && state.history.is_none() && !state.position.rules().has_tiebreak()
    }

    fn may_yet_win(&self, side: Side) -> bool {
        self.win.is_none() && self.cannot_win_within(side) < self.wanted(side)
    }

    fn is_open(&self) -> bool {
        let awaits_graph = self.task.max_moves.is_none() && self.graph.is_some() && !self.graph_has_solved;
        let is_final = matches!(self.proof(), Proof::Draw | Proof::Win { is_shortest: true, .. });
        !is_final
            && (awaits_graph || Side::BOTH.into_iter().any(|side| self.cannot_win_within(side) < self.wanted(side)))
    }

    fn found(&mut self, side: Side, plies: u16) {
        self.win = Some((side, self.win.map_or(plies, |known| known.1.min(plies))));
        self.progress[(!side).index()].searched = [NEVER; 2];
    }

    /// Records the exact result.
    fn settle(&mut self, win: Option<(Side, u16)>) {
        self.progress.iter_mut().for_each(|progress| progress.searched = [NEVER; 2]);
        if let Some((side, plies)) = win {
            self.progress[side.index()].searched = [plies.div_ceil(2).saturating_sub(1); 2];
        }
        self.win = win;
    }

    fn deepen(&mut self, attack: Attack, work: u64) {
        let (side, breadth) = (attack.side, attack.breadth as usize);
        self.prover.state.set_budget(work);
        loop {
            let searched = self.progress[side.index()].searched[breadth].max(self.cannot_win_within(side));
            if searched >= self.wanted(side) {
                return;
            }
            match self.prover.search(attack, self.prover.plies_for(side, searched + 1)) {
                Ok(Answer::WinsIn(plies)) => self.found(side, plies),
                Ok(Answer::NoWinWithin(plies)) => {
                    let moves = if plies == NEVER { NEVER } else { (searched + 1).max(plies / 2) };
                    self.progress[side.index()].searched[breadth] = moves;
                }
                Err(_) => return,
            }
        }
    }

    /// One search with no horizon costs less than many with one, but does not find the shortest win.
    fn search_to_the_end(&mut self, side: Side, work: u64) {
        self.prover.state.set_budget(work);
        let plies = self.prover.plies_for(side, Task::MAX_MOVES);
        match self.prover.search(Attack { side, breadth: Breadth::Exhaustive }, plies) {
            Ok(Answer::WinsIn(plies)) => self.found(side, plies),
            Ok(Answer::NoWinWithin(NEVER)) => self.progress[side.index()].searched = [NEVER; 2],
            Ok(Answer::NoWinWithin(_)) => self.progress[side.index()].searched = [Task::MAX_MOVES; 2],
            Err(_) => {}
        }
    }

    fn follow_proof_numbers(&mut self, side: Side, work: u64) {
        if self.may_yet_win(side) && !self.progress[side.index()].proof_numbers_failed {
            self.prover.state.set_budget(work);
            match self.without_history(|solver| solver.numbers.attempt(&mut solver.prover, side)) {
                Ok(Some(plies)) => self.found(side, plies),
                Ok(None) => self.progress[side.index()].proof_numbers_failed = true,
                Err(_) => {}
            }
        }
    }

    fn extend_graph(&mut self, work: u64) {
        let Some(graph) = self.graph.as_mut().filter(|_| !self.graph_has_solved) else { return };
        let before = graph.state.work;
        graph.state.set_budget(work);
        let solution = graph.solve();
        self.prover.state.work += graph.state.work - before;
        self.graph_has_solved = matches!(solution, Ok(Solution::Won(..) | Solution::Drawn));
        match solution {
            Ok(Solution::Won(side, plies)) if self.graph_is_exact() => self.settle(Some((side, plies))),
            Ok(Solution::Won(side, plies)) => self.found(side, plies),
            Ok(Solution::Drawn) if self.graph_is_exact() => self.settle(None),
            Ok(Solution::TooLarge) => self.graph = None,
            Ok(Solution::Drawn) | Err(_) => {}
        }
    }
}
