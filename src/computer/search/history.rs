//! One thread's history heuristics: killer moves, and the butterfly, continuation, capture and correction histories.

use super::Search;
use crate::computer::eval::Cache;
use crate::computer::score::{DECISIVE, MAX_PLY};
use crate::cpu::in_width;
use crate::game::{Move, Rules};
use crate::grid::{Side, Square};

const MAX_HISTORY: i32 = 1 << 14;
const MAX_CORRECTION: i32 = 1 << 10;
/// Beyond this many [`PieceTo`]s some share a row, which only blurs the ordering.
const MAX_ROWS: usize = 1536;
/// The number of kinds that can move, with one more for a wall or a pass.
const MOVERS: usize = 33;
const VICTIMS: usize = 8;
/// The number of entries in each of the four correction histories.
const CORRECTION_SIZE: usize = 1 << 13;

/// An index that combines a side, a kind and a destination.
pub(crate) type PieceTo = usize;

pub(crate) struct History {
    /// Maps each square to a dense index. `first_rows` has the first [`PieceTo`] of each side and kind.
    places: [u8; 256],
    first_rows: [[u16; MOVERS]; 2],
    area: usize,
    rows: usize,
    /// Indexed by side, then origin or dropped kind, then destination.
    butterfly: Vec<i16>,
    /// Indexed by an earlier move's [`PieceTo`], then by the reply's.
    continuation: Vec<i16>,
    capture: Vec<i16>,
    /// The difference between search results and the static evaluation, under four keys of a position.
    correction: Vec<i16>,
    pub(super) killers: [[Option<Move>; 2]; MAX_PLY + 2],
    pub(super) eval_cache: Cache,
}

impl History {
    /// `nodes` is the usual length of a search, which sizes the pawn table.
    pub(crate) fn new(rules: &Rules, nodes: u64) -> History {
        let (shape, mut places) = (rules.shape(), [0; 256]);
        shape.squares().enumerate().for_each(|(place, square)| places[square.index()] = place as u8);
        let (area, kinds) = (shape.area(), rules.slots().len() + usize::from(rules.properties.has_side_effects));
        let rows = (2 * kinds * area).clamp(area, MAX_ROWS);
        let first_row =
            |side: Side, slot: usize| (side.index() * kinds + slot.min(kinds.max(1) - 1)) * area % (rows - area + 1);
        History {
            places,
            first_rows: Side::BOTH.map(|side| std::array::from_fn(|slot| first_row(side, slot) as u16)),
            area,
            rows,
            butterfly: vec![0; 2 * (area + MOVERS) * area],
            continuation: vec![0; rows * rows],
            capture: vec![0; rows * VICTIMS],
            correction: vec![0; 4 * CORRECTION_SIZE],
            killers: [[None; 2]; MAX_PLY + 2],
            eval_cache: Cache::new(nodes.min(1 << 15) as usize / 4),
        }
    }

    #[inline(always)]
    fn place(&self, square: Square) -> usize {
        self.places[square.index()].into()
    }
}

/// Applies the history gravity formula, which keeps `entry` between `-most` and `most`.
#[inline(always)]
fn apply_bonus(entry: &mut i16, bonus: i32, most: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / most) as i16;
}

/// Returns the history bonus for a cutoff at this depth.
pub(super) fn stat_bonus(depth: i32) -> i32 {
    (190 * depth - 80).min(1900)
}

/// A quiet move's indices into the butterfly and continuation histories.
#[derive(Clone, Copy, Default)]
pub(super) struct HistoryIndex {
    pub(super) piece_to: PieceTo,
    squares: usize,
}

impl Search<'_> {
    /// Returns the index at which the moves of one piece begin, whatever their destination.
    #[inline(always)]
    pub(super) fn history_row(&self, mv: Move) -> HistoryIndex {
        let (history, side) = (&*self.history, self.position.turn().index());
        let slot = self.position.mover(mv).unwrap_or(MOVERS - 1);
        let from = if mv.moves_a_piece() { history.place(mv.from) } else { history.area + slot };
        let squares = (side * (history.area + MOVERS) + from) * history.area;
        HistoryIndex { piece_to: history.first_rows[side][slot].into(), squares }
    }

    #[inline(always)]
    pub(super) fn index_in_row(&self, first: HistoryIndex, to: Square) -> HistoryIndex {
        let to = self.history.place(to);
        HistoryIndex { piece_to: first.piece_to + to, squares: first.squares + to }
    }

    #[inline(always)]
    pub(super) fn history_index(&self, mv: Move) -> HistoryIndex {
        self.index_in_row(self.history_row(mv), mv.to)
    }

    /// Returns the offsets of the continuation history's rows for the last two moves.
    #[inline(always)]
    pub(super) fn continuation_rows(&self, ply: usize) -> [Option<usize>; 2] {
        [1, 2].map(|back| Some(self.frames[ply.checked_sub(back)?].history_index?.piece_to * self.history.rows))
    }

    #[inline(always)]
    pub(super) fn quiet_history(&self, index: HistoryIndex, continuations: [Option<usize>; 2]) -> i32 {
        let reply =
            |row: Option<usize>| row.map_or(0, |row| i32::from(self.history.continuation[row + index.piece_to]));
        i32::from(self.history.butterfly[index.squares]) + reply(continuations[0]) + reply(continuations[1])
    }

    /// Updates the butterfly and continuation histories of a quiet move from `ply`.
    pub(super) fn update_quiet_history(&mut self, history_index: HistoryIndex, ply: usize, bonus: i32) {
        apply_bonus(&mut self.history.butterfly[history_index.squares], bonus, MAX_HISTORY);
        for row in self.continuation_rows(ply).into_iter().flatten() {
            apply_bonus(&mut self.history.continuation[row + history_index.piece_to], bonus, MAX_HISTORY);
        }
    }

    /// Rewards or penalises the quiet move that led to `ply` by how it changed the static evaluation.
    pub(super) fn update_history_from_eval(&mut self, ply: usize) {
        if let Some(earlier) = self.frames[..ply].last().filter(|earlier| earlier.is_quiet)
            && let (Some(history_index), Some(before)) = (earlier.history_index, earlier.static_eval)
            && let Some(static_eval) = self.frames[ply].static_eval
        {
            let bonus = (-14 * (static_eval + before - 30) * 100 / self.evaluator.scale).clamp(-1200, 1200);
            apply_bonus(&mut self.history.butterfly[history_index.squares], bonus, MAX_HISTORY);
        }
    }

    #[inline(always)]
    fn capture_index(&self, mv: Move) -> usize {
        let board = self.position.board();
        let victim = if board.pieces().has(mv.to) { board.slot_at(mv.to) } else { VICTIMS - 1 };
        self.history_index(mv).piece_to * VICTIMS + victim % VICTIMS
    }

    #[inline(always)]
    pub(super) fn capture_history(&self, mv: Move) -> i32 {
        self.history.capture[self.capture_index(mv)].into()
    }

    /// Rewards `best` for a cutoff, and penalises the moves tried before it, which are `self.tried[first..]`.
    pub(super) fn update_histories(&mut self, best: Move, first: usize, ply: usize, depth: i32) {
        let is_quiet = self.is_quiet(best);
        let killers = &mut self.history.killers[ply];
        if is_quiet && killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        for index in first..=self.tried.len() {
            let (mv, bonus) = self.tried.get(index).map_or((best, stat_bonus(depth)), |&mv| (mv, -stat_bonus(depth)));
            if !self.is_quiet(mv) {
                let place = self.capture_index(mv);
                apply_bonus(&mut self.history.capture[place], bonus, MAX_HISTORY);
            } else if is_quiet {
                self.update_quiet_history(self.history_index(mv), ply, bonus);
            }
        }
    }

    /// Indexes the correction histories by the soldiers, by each side's other pieces, and by the last two moves.
    #[inline(always)]
    pub(super) fn correction_indices(&self, ply: usize) -> [usize; 4] {
        let (position, turn) = (&self.position, self.position.turn().index() as u64);
        let [soldiers, white, black] = in_width!(position.shape(), N => {
            let [soldiers, others] = self.evaluator.soldiers_and_others::<N>(position);
            [soldiers[0].mixed_into(soldiers[1].mixed_into(turn)), others[0].mixed_into(turn), others[1].mixed_into(turn)]
        });
        let moves =
            self.frames[ply.saturating_sub(2)..ply].iter().map(|frame| frame.history_index.map_or(0, |of| of.piece_to));
        let moves = moves.fold(turn, |key, piece_to| (key + piece_to as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let place = |table: usize, key: u64| table * CORRECTION_SIZE + (key >> 40) as usize % CORRECTION_SIZE;
        [place(0, soldiers), place(1, white), place(2, black), place(3, moves)]
    }

    /// Adjusts `static_eval` by the correction history.
    #[inline(always)]
    pub(super) fn corrected(&self, static_eval: i32, corrections: [usize; 4]) -> i32 {
        let error: i32 = corrections.iter().map(|&place| i32::from(self.history.correction[place])).sum();
        (static_eval + error * self.evaluator.scale / 2000).clamp(-DECISIVE + 1000, DECISIVE - 1000)
    }

    pub(super) fn update_correction_history(&mut self, corrections: [usize; 4], error: i32, depth: i32) {
        let bonus = (error.clamp(-2000, 2000) * depth * 25 / self.evaluator.scale)
            .clamp(-MAX_CORRECTION / 4, MAX_CORRECTION / 4);
        for place in corrections {
            apply_bonus(&mut self.history.correction[place], bonus, MAX_CORRECTION);
        }
    }
}
