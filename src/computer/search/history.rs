//! What one thread has learnt while searching: which moves refute others, and where the evaluation errs.

use super::Search;
use crate::computer::eval::Formations;
use crate::computer::score::{DECIDED, MOST_PLIES};
use crate::cpu::in_width;
use crate::game::{Move, Rules};
use crate::grid::{Side, Square};

const MOST_CREDIT: i32 = 1 << 14;
const MOST_ERROR: i32 = 1 << 10;
/// Beyond this many [`PieceTo`]s some share a row, which only blurs the ordering.
const MOST_ROWS: usize = 1536;
/// The kinds that a move can be of, with one more for a wall or a pass.
const MOVERS: usize = 33;
const VICTIMS: usize = 8;
/// The places in each table of errors.
const LIKENESSES: usize = 1 << 13;

/// A side, a kind and a destination.
pub(crate) type PieceTo = usize;

pub(crate) struct History {
    /// Each square's number among those of the board, and each side's and kind's first [`PieceTo`].
    places: [u8; 256],
    first_rows: [[u16; MOVERS]; 2],
    area: usize,
    rows: usize,
    /// By side, then origin or dropped kind, then destination.
    by_squares: Vec<i16>,
    /// By an earlier [`PieceTo`], then by the reply.
    by_reply: Vec<i16>,
    by_victim: Vec<i16>,
    /// By how much searches have differed from the evaluation, in positions alike in one of four ways.
    errors: Vec<i16>,
    pub(super) killers: [[Option<Move>; 2]; MOST_PLIES + 2],
    pub(super) formations: Formations,
}

impl History {
    /// `nodes` is how long its searches are.
    pub(crate) fn new(rules: &Rules, nodes: u64) -> History {
        let (shape, mut places) = (rules.shape(), [0; 256]);
        shape.squares().enumerate().for_each(|(place, square)| places[square.index()] = place as u8);
        let (area, kinds) = (shape.area(), rules.slots().len() + usize::from(rules.properties.has_side_effects));
        let rows = (2 * kinds * area).clamp(area, MOST_ROWS);
        let first_row =
            |side: Side, slot: usize| (side.index() * kinds + slot.min(kinds.max(1) - 1)) * area % (rows - area + 1);
        History {
            places,
            first_rows: Side::BOTH.map(|side| std::array::from_fn(|slot| first_row(side, slot) as u16)),
            area,
            rows,
            by_squares: vec![0; 2 * (area + MOVERS) * area],
            by_reply: vec![0; rows * rows],
            by_victim: vec![0; rows * VICTIMS],
            errors: vec![0; 4 * LIKENESSES],
            killers: [[None; 2]; MOST_PLIES + 2],
            formations: Formations::new(nodes.min(1 << 15) as usize / 4),
        }
    }

    #[inline(always)]
    fn place(&self, square: Square) -> usize {
        self.places[square.index()].into()
    }
}

/// Moves `entry` toward `most` or its opposite, the less the nearer it is.
#[inline(always)]
fn nudge(entry: &mut i16, change: i32, most: i32) {
    *entry += (change - i32::from(*entry) * change.abs() / most) as i16;
}

/// What a refutation at this depth earns.
pub(super) fn bonus(depth: i32) -> i32 {
    (190 * depth - 80).min(1900)
}

/// Where a quiet move's credit is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub(super) piece_to: PieceTo,
    squares: usize,
}

/// The accounts of one piece, but for their destinations.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger(Account);

impl Search<'_> {
    #[inline(always)]
    pub(super) fn ledger(&self, mv: Move) -> Ledger {
        let (history, side) = (&*self.history, self.position.turn().index());
        let slot = self.position.mover(mv).unwrap_or(MOVERS - 1);
        let from = if mv.moves_a_piece() { history.place(mv.from) } else { history.area + slot };
        let squares = (side * (history.area + MOVERS) + from) * history.area;
        Ledger(Account { piece_to: history.first_rows[side][slot].into(), squares })
    }

    #[inline(always)]
    pub(super) fn account_in(&self, Ledger(first): Ledger, to: Square) -> Account {
        let to = self.history.place(to);
        Account { piece_to: first.piece_to + to, squares: first.squares + to }
    }

    #[inline(always)]
    pub(super) fn account(&self, mv: Move) -> Account {
        self.account_in(self.ledger(mv), mv.to)
    }

    /// Where the rows of replies to the last two moves begin.
    #[inline(always)]
    pub(super) fn reply_rows(&self, ply: usize) -> [Option<usize>; 2] {
        [1, 2].map(|back| Some(self.frames[ply.checked_sub(back)?].account?.piece_to * self.history.rows))
    }

    #[inline(always)]
    pub(super) fn credit(&self, account: Account, replies: [Option<usize>; 2]) -> i32 {
        let reply = |row: Option<usize>| row.map_or(0, |row| i32::from(self.history.by_reply[row + account.piece_to]));
        i32::from(self.history.by_squares[account.squares]) + reply(replies[0]) + reply(replies[1])
    }

    /// For a quiet move from `ply`.
    pub(super) fn adjust_credit(&mut self, account: Account, ply: usize, change: i32) {
        nudge(&mut self.history.by_squares[account.squares], change, MOST_CREDIT);
        for row in self.reply_rows(ply).into_iter().flatten() {
            nudge(&mut self.history.by_reply[row + account.piece_to], change, MOST_CREDIT);
        }
    }

    /// Credits the quiet move that led to `ply` with what it did to the estimate.
    pub(super) fn credit_by_estimate(&mut self, ply: usize) {
        let (Some(earlier), Some(estimate)) = (self.frames[..ply].last(), self.frames[ply].estimate) else { return };
        if let (Some(account), Some(before), true) = (earlier.account, earlier.estimate, earlier.is_quiet) {
            let change = (-14 * (estimate + before - 30) * 100 / self.evaluator.swing).clamp(-1200, 1200);
            nudge(&mut self.history.by_squares[account.squares], change, MOST_CREDIT);
        }
    }

    #[inline(always)]
    fn capture_place(&self, mv: Move) -> usize {
        let board = self.position.board();
        let victim = if board.pieces().has(mv.to) { board.slot_at(mv.to) } else { VICTIMS - 1 };
        self.account(mv).piece_to * VICTIMS + victim % VICTIMS
    }

    #[inline(always)]
    pub(super) fn capture_credit(&self, mv: Move) -> i32 {
        self.history.by_victim[self.capture_place(mv)].into()
    }

    /// Rewards `best`, at the cost of the moves tried before it, which are those of `self.tried` from `first`.
    pub(super) fn reward(&mut self, best: Move, first: usize, ply: usize, depth: i32) {
        let is_quiet = self.is_quiet(best);
        let killers = &mut self.history.killers[ply];
        if is_quiet && killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        for index in first..=self.tried.len() {
            let (mv, change) = self.tried.get(index).map_or((best, bonus(depth)), |&mv| (mv, -bonus(depth)));
            if !self.is_quiet(mv) {
                let place = self.capture_place(mv);
                nudge(&mut self.history.by_victim[place], change, MOST_CREDIT);
            } else if is_quiet {
                self.adjust_credit(self.account(mv), ply, change);
            }
        }
    }

    /// The position's places in the tables of errors: by its soldiers, each side's other pieces, and the last two moves.
    #[inline(always)]
    pub(super) fn likenesses(&self, ply: usize) -> [usize; 4] {
        let (position, turn) = (&self.position, self.position.turn().index() as u64);
        let [soldiers, white, black] = in_width!(position.shape(), N => {
            let [soldiers, others] = self.evaluator.soldiers_and_others::<N>(position);
            [soldiers[0].mixed_into(soldiers[1].mixed_into(turn)), others[0].mixed_into(turn), others[1].mixed_into(turn)]
        });
        let moves =
            self.frames[ply.saturating_sub(2)..ply].iter().map(|frame| frame.account.map_or(0, |of| of.piece_to));
        let moves = moves.fold(turn, |key, piece_to| (key + piece_to as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let place = |table: usize, key: u64| table * LIKENESSES + (key >> 40) as usize % LIKENESSES;
        [place(0, soldiers), place(1, white), place(2, black), place(3, moves)]
    }

    /// `estimate`, less the error that it has had in positions like this.
    #[inline(always)]
    pub(super) fn corrected(&self, estimate: i32, likenesses: [usize; 4]) -> i32 {
        let error: i32 = likenesses.iter().map(|&place| i32::from(self.history.errors[place])).sum();
        (estimate + error * self.evaluator.swing / 2000).clamp(-DECIDED + 1000, DECIDED - 1000)
    }

    pub(super) fn note_error(&mut self, likenesses: [usize; 4], error: i32, depth: i32) {
        let change =
            (error.clamp(-2000, 2000) * depth * 25 / self.evaluator.swing).clamp(-MOST_ERROR / 4, MOST_ERROR / 4);
        likenesses.into_iter().for_each(|place| nudge(&mut self.history.errors[place], change, MOST_ERROR));
    }
}
