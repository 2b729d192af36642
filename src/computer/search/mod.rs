//! A principal-variation search, making and unmaking moves on the game's own board.

pub(super) mod exchange;
pub(super) mod ordering;
pub(super) mod pruning;
pub(super) mod quiescence;
pub(super) mod root;
pub(super) mod table;

use crate::computer::Limits;
use crate::computer::eval::{Evaluator, Formations};
use crate::computer::level::Sight;
use crate::computer::score::{DECIDED, MOST_PLIES, WIN, biased};
use crate::game::{Fate, Game, Move, NoMoves, Outcome, Plight, Position, Scope, Undo, scrambled};
use crate::grid::SquareSet;
use ordering::{History, KILLER, PieceTo};
use table::{Bound, Finding, Table};

const WORK_BETWEEN_LOOKS: u64 = 128;

/// What is known of one position on the way from the root.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// The move being tried from it; `None` for a pass.
    pub(crate) piece_to: Option<PieceTo>,
    estimate: Option<i32>,
    pieces_key: u64,
}

/// What the moves of one position have in common.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) depth: i32,
    pub(crate) ply: usize,
    pub(crate) is_principal: bool,
    pub(crate) in_check: bool,
    pub(crate) improving: bool,
    pub(crate) estimate: i32,
    is_forced: bool,
}

pub(crate) struct Search<'a> {
    pub(crate) position: Position,
    pub(crate) evaluator: &'a Evaluator,
    pub(crate) table: &'a mut Table,
    pub(crate) history: &'a mut History,
    formations: Formations,
    /// The moves of every ply, one after another, and their ranks.
    pub(crate) moves: Vec<Move>,
    pub(crate) ranks: Vec<i32>,
    pub(crate) frames: [Frame; MOST_PLIES + 2],
    /// Of the game so far, and then of the way from the root.
    pub(crate) keys: Vec<u64>,
    /// One for each key, where a repetition can win.
    plights: Option<Vec<Plight>>,
    first_ply: u64,
    pub(crate) limits: Limits,
    sight: Sight,
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
    /// What limits are measured in: nodes, but more for those that take far longer than one of chess.
    pub(crate) work: u64,
    pub(crate) most_work: u64,
    pub(crate) weight: u64,
    next_look: u64,
    /// How much work one capture search may take before it narrows to one line, and when the present one has.
    pub(crate) capture_allowance: u64,
    pub(crate) captures_end: u64,
    pub(crate) stopped: bool,
    pub(crate) best: Option<Move>,
    /// The depth of the present iteration.
    pub(crate) horizon: usize,
    /// Whether passing may stand in for a harmless move. It may not where having to move can hurt or help by rule.
    pub(crate) allows_null_move: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        game: &Game,
        evaluator: &'a Evaluator,
        table: &'a mut Table,
        history: &'a mut History,
        limits: Limits,
        sight: Sight,
        seed: u64,
    ) -> Search<'a> {
        let (position, terms) = (game.position().clone(), &game.rules().terms);
        let mut frames = [Frame::default(); MOST_PLIES + 2];
        frames[0].pieces_key = position.pieces_key();

        let allows_null_move = !terms.must_capture
            && !matches!(terms.no_moves(), NoMoves::Win | NoMoves::Pass)
            && !game.rules().fills_the_board();
        let (keys, seed) = (game.keys().to_vec(), scrambled(seed));
        Search {
            plights: game.rules().decisive_repetition().map(|_| game.plights().to_vec()),
            first_ply: position.ply(),
            weight: position.weight(),
            most_work: limits.nodes,
            position,
            evaluator,
            table,
            history,
            formations: Formations::new(1024),
            moves: Vec::new(),
            ranks: Vec::new(),
            frames,
            keys,
            limits,
            sight,
            seed,
            nodes: 0,
            work: 0,
            next_look: 0,
            capture_allowance: 0,
            captures_end: 0,
            stopped: false,
            best: None,
            horizon: 0,
            allows_null_move,
        }
    }

    pub(crate) fn key(&self) -> u64 {
        self.keys.last().copied().unwrap_or_default()
    }

    pub(crate) fn make(&mut self, mv: Move, ply: usize) -> Undo {
        self.frames[ply].piece_to = Some(self.piece_to(mv));
        let undo = self.position.make(mv);
        self.enter(ply + 1, self.position.pieces_key_change(mv, undo));
        undo
    }

    pub(crate) fn enter(&mut self, ply: usize, change: u64) {
        self.frames[ply].pieces_key = self.frames[ply - 1].pieces_key ^ change;
        self.keys.push(self.position.key_with(self.frames[ply].pieces_key));
        if let Some(plights) = &mut self.plights {
            plights.push(self.position.plight());
        }
        self.nodes += 1;
        self.spend(self.weight);
    }

    pub(crate) fn leave(&mut self) {
        self.keys.pop();
        if let Some(plights) = &mut self.plights {
            plights.pop();
        }
    }

    /// How many turns the root is behind. Wins are counted in these, and frames in moves.
    pub(crate) fn turns(&self) -> usize {
        (self.position.ply() - self.first_ply) as usize
    }

    /// Counts work, and stops the search once a limit is met.
    pub(crate) fn spend(&mut self, work: u64) {
        self.work += work;
        self.stopped |= self.work >= self.most_work;
        if self.work >= self.next_look {
            self.next_look = self.work + WORK_BETWEEN_LOOKS;
            self.stopped |= self.limits.halt().is_due();
        }
    }

    pub(crate) fn unmake(&mut self, mv: Move, undo: Undo) {
        self.leave();
        self.position.unmake(mv, undo);
    }

    pub(crate) fn score_of(&self, outcome: Outcome) -> i32 {
        let win = WIN - self.turns() as i32;
        outcome.winner.map_or(0, |winner| if winner == self.position.turn() { win } else { -win })
    }

    /// The score of a position that a goal or a draw by rule has ended.
    pub(crate) fn verdict(&self, ply: usize) -> Option<i32> {
        let position = &self.position;
        if position.goal_met().is_some() || position.is_past_quiet_limit() {
            return position.outcome(None).map(|outcome| self.score_of(outcome));
        }
        self.score_of_repetition(ply).or_else(|| position.is_dead().then_some(0))
    }

    /// A repetition inside the search counts at once, since whoever chose it can choose it again.
    fn score_of_repetition(&self, ply: usize) -> Option<i32> {
        /// Where captured pieces come back, no move is beyond taking back.
        const LOOK_BACK_WITH_HANDS: usize = 24;
        let (position, rules) = (&self.position, self.position.rules());
        let quiet = (position.quiet_plies() as usize).max(if rules.terms.fate == Fate::Hand {
            LOOK_BACK_WITH_HANDS
        } else {
            0
        });
        let (reach, step) = if rules.has_parts() { (2 * quiet, 1) } else { (quiet, 2) };
        let earlier = self.keys.iter().rev().enumerate().take(1 + reach).skip(2).step_by(step);
        let mut repeats = earlier.filter(|&(_, &key)| key == self.key()).map(|(back, _)| back);
        let back = repeats.next().filter(|_| !position.is_mid_turn())?;
        let rule = rules.terms.repetition;
        if back > ply && rule.is_none_or(|rule| rule.count > 2) {
            repeats.next()?;
        }
        let outcome = rule
            .zip(self.plights.as_ref())
            .map(|(rule, plights)| rule.outcome(&plights[plights.len() - back..], position.turn()));
        Some(outcome.map_or(0, |outcome| self.score_of(outcome)))
    }

    pub(crate) fn estimate(&mut self) -> i32 {
        let blur = self.sight.blur * self.evaluator.swing / 100;
        self.evaluator.evaluate(&self.position, &mut self.formations)
            + if blur == 0 { 0 } else { (scrambled(self.key() ^ self.seed) % (2 * blur as u64 + 1)) as i32 - blur }
    }

    pub(crate) fn overlooks(&self, mv: Move, ply: usize) -> bool {
        let chance = self.sight.oversight * (3 + mv.from.distance(mv.to) as u64) / 5;
        // The same piece's move is missed all through one turn's thinking, as a person would miss it.
        chance > 0
            && ply > 0
            && scrambled(self.keys[self.keys.len() - 1 - ply] ^ self.seed ^ self.piece_to(mv) as u64) % 100 < chance
    }

    pub(crate) fn search(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize) -> i32 {
        // A threat to meet a goal is as urgent as a check, but may be kept up for ever, so it extends only so far.
        let is_threatened = ply < 2 * self.horizon && self.goal_threats().any();
        let in_check = is_threatened || self.position.is_in_check(self.position.turn());
        let depth = if in_check && ply > 0 && !self.position.is_mid_turn() { depth.max(0) + 1 } else { depth };
        if depth <= 0 || ply >= MOST_PLIES {
            self.captures_end = self.work + self.capture_allowance;
            return self.quiesce(alpha, beta, ply, 0);
        }
        if ply > 0
            && let Some(score) = self.verdict(ply)
        {
            return score;
        }
        let win = WIN - self.turns() as i32;
        let (is_principal, (alpha, beta)) = (beta - alpha > 1, (alpha.max(-win), beta.min(win)));
        if alpha >= beta {
            return alpha;
        }
        let known = self.table.find(self.key(), self.turns());
        if let Some(known) = known.filter(|known| !is_principal && known.depth >= depth && known.settles(alpha, beta)) {
            return known.score;
        }
        let estimate = known.map_or_else(|| self.estimate(), |known| known.estimate);
        self.frames[ply].estimate = (!in_check).then_some(estimate);
        self.history.killers[ply + 1] = [None; 2];
        let improving = !in_check
            && ply
                .checked_sub(2)
                .and_then(|earlier| self.frames[earlier].estimate)
                .is_none_or(|earlier| estimate > earlier);
        let known_best = if ply == 0 { self.best } else { known.and_then(|known| known.best) };
        // With no move to try first, a shallower search is the cheaper way to find one.
        let depth = depth - i32::from(depth >= 4 && known_best.is_none());
        let node = Node { depth, ply, is_principal, in_check, improving, estimate, is_forced: false };
        let outlook = known.filter(|known| known.settles(estimate, estimate)).map_or(estimate, |known| known.score);
        if let Some(score) = self.prune_node(&node, outlook, beta) {
            return score;
        }

        self.expand(node, known_best, alpha, beta)
    }

    /// Lists and tries the moves of a position, and keeps what that finds.
    fn expand(&mut self, mut node: Node, known_best: Option<Move>, alpha: i32, beta: i32) -> i32 {
        let (Node { depth, ply, estimate, .. }, first) = (node, self.moves.len());
        if ply == 0 {
            self.moves.extend(&self.limits.among);
        } else {
            self.position.list_moves(Scope::All, &mut self.moves);
        }
        if self.moves.len() == first {
            return self.score_of(self.position.outcome_without_moves());
        }
        node.is_forced = self.moves.len() == first + 1;
        self.rank_moves(first, known_best, self.evaluator.winning_squares(&self.position, self.position.turn()), ply);
        let (score, best) = self.try_moves(&node, first, alpha, beta);
        self.moves.truncate(first);
        self.ranks.truncate(first);
        if !self.stopped {
            let bound = if score >= beta {
                Bound::AtLeast
            } else if best.is_some() {
                Bound::Exact
            } else {
                Bound::AtMost
            };
            self.table.keep(self.key(), self.turns(), Finding { best, score, estimate, depth, bound });
        }
        score
    }

    /// Where the other side could meet a goal, if it were to move.
    pub(crate) fn goal_threats(&self) -> SquareSet {
        self.evaluator.winning_squares(&self.position, !self.position.turn())
    }

    /// [`Search::search`] after a move from `ply`, for the side that made it, which may still be to move.
    fn search_on(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize) -> i32 {
        if self.position.is_mid_turn() {
            self.search(alpha, beta, depth, ply + 1)
        } else {
            -self.search(-beta, -alpha, depth, ply + 1)
        }
    }

    /// The best score, and the move that raised `alpha` to it if one did.
    fn try_moves(&mut self, node: &Node, first: usize, mut alpha: i32, beta: i32) -> (i32, Option<Move>) {
        let (mut best_score, mut best, ply) = (-WIN, None, node.ply);
        for index in first..self.moves.len() {
            let (mv, rank) = self.pick(first, index);
            let tried = (index - first) as i32;
            let is_first = best_score == -WIN;
            let has_fallback = ply > 0 && best_score > -DECIDED;
            let may_overlook = has_fallback || (!node.in_check && tried < 3 && index + 1 < self.moves.len());
            if (may_overlook && self.overlooks(mv, ply))
                || (has_fallback && self.is_hopeless(node, mv, rank, tried, alpha))
            {
                continue;
            }
            let (is_quiet, whim) = (self.is_quiet(mv), if ply == 0 { self.whim(mv) } else { 0 });
            let undo = self.make(mv, ply);
            let is_free = self.position.is_mid_turn() || (node.is_forced && self.position.rules().terms.must_capture);
            let depth = node.depth - i32::from(!is_free);
            let reduction = if !is_first && tried > i32::from(ply == 0) && node.depth >= 3 && rank <= KILLER + 1 {
                self.late_move_reduction(node, rank, tried).clamp(0, depth - 1)
            } else {
                0
            };
            let (low, high) = (biased(alpha, -whim), biased(beta, -whim));
            let mut score = if is_first { low + 1 } else { self.search_on(low, low + 1, depth - reduction, ply) };
            if score > low && reduction > 0 {
                score = self.search_on(low, low + 1, depth, ply);
            }
            if is_first || (score > low && score < high) {
                score = self.search_on(low, high, depth, ply);
            }
            let score = biased(score, whim);
            self.unmake(mv, undo);
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
                self.best = if ply == 0 { best } else { self.best };
            }
            if score >= beta {
                if is_quiet {
                    self.reward(first, index, ply, node.depth);
                }
                break;
            }
        }
        (best_score, best)
    }
}
