//! Reads the winner's moves back out of a proof.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::iproduct;

use super::prover::{Answer, Attack};
use super::state::Halt;
use super::table::{Breadth, MAX_PLY};
use super::{Proof, Solver};
use crate::game::Move;
use crate::grid::Side;

/// The work allowed for proving again what the table has dropped.
const WORK_TO_RECOVER: u64 = 4_000_000;

/// By a position's key, the moves that are proved to keep a win.
pub(crate) type Book = HashMap<u64, Vec<Move>>;

impl Solver {
    /// Returns the proved win, against the longest defence if the win is the shortest. It is empty if no win is proved.
    pub(crate) fn winning_line(&mut self) -> Vec<Move> {
        let Some((side, mut plies)) = self.begin_reading() else { return Vec::new() };
        let is_shortest = matches!(self.proof(), Proof::Win { is_shortest: true, .. });
        // The table has only upper bounds, so the length of a defence must be proved too.
        let ruled_out = if is_shortest && !self.graph_is_exact() { 2 * self.cannot_win_within(side) } else { 0 };
        let (mut line, mut steps, start) = (Vec::new(), Vec::new(), self.prover.state.position.ply());
        while plies > 0 && self.prover.state.moves_or_winner(true).is_ok() {
            let next = if self.prover.state.position.turn() == side {
                self.winning_moves(side, plies).first().copied()
            } else {
                let played = (self.prover.state.position.ply() - start) as u16;
                self.best_defence(side, plies, ruled_out.checked_sub(played + 1))
            };
            let Some((mv, left)) = next else { break };
            line.push(mv);
            steps.push(self.prover.state.make(mv));
            plies = left + self.prover.state.pending_ply();
        }
        steps.into_iter().rev().for_each(|step| self.prover.state.unmake(step));
        line
    }

    /// Collects the winner's moves in the first `depth` plies, against every defence.
    pub(crate) fn book(&mut self, depth: usize) -> Book {
        let mut book = Book::new();
        if let Some((side, plies)) = self.begin_reading() {
            self.fill(&mut book, side, plies, depth);
        }
        book
    }

    /// Resets the limits and returns the proved win. A proof must be readable even after a halt.
    fn begin_reading(&mut self) -> Option<(Side, u16)> {
        self.prover.state.halt = Halt::default();
        self.prover.state.set_budget(WORK_TO_RECOVER);
        self.win.filter(|_| matches!(self.proof(), Proof::Win { .. }))
    }

    fn fill(&mut self, book: &mut Book, side: Side, plies: u16, depth: usize) {
        let (key, state) = (self.prover.state.key, &mut self.prover.state);
        if depth == 0
            || plies == 0
            || state.check_budget().is_err()
            || state.moves_or_winner(true).is_err()
            || book.contains_key(&key)
        {
            return;
        }
        let moves = if state.position.turn() == side {
            let moves = self.winning_moves(side, plies);
            book.insert(key, moves.iter().map(|entry| entry.0).collect());
            moves
        } else {
            state.position.legal_moves().into_iter().map(|mv| (mv, plies - 1)).collect()
        };
        for (mv, left) in moves {
            let step = self.prover.state.make(mv);
            let pending_ply = self.prover.state.pending_ply();
            self.fill(book, side, left + pending_ply, depth + usize::from(pending_ply) - 1);
            self.prover.state.unmake(step);
        }
    }

    /// Each legal move, with the plies in which `side` is known to win after it.
    fn known_wins(&mut self, side: Side) -> Vec<(Move, Option<u16>)> {
        let moves = self.prover.state.position.legal_moves();
        let known = |mv| {
            let step = self.prover.state.make(mv);
            let (choices, state) = (self.prover.state.moves_or_winner(true), &self.prover.state);
            let plies = match (choices, &self.graph) {
                (Err(winner), _) => (winner == Some(side)).then_some(0),
                (_, Some(graph)) if self.graph_is_exact() => graph.known_win(state, side),
                (_, Some(graph)) if self.graph_has_solved => {
                    graph.known_win(state, side).into_iter().chain(self.prover.table.known_win(state, side)).min()
                }
                _ => self.prover.table.known_win(state, side),
            };
            let plies = plies.map(|plies: u16| plies.saturating_sub(state.pending_ply()));
            self.prover.state.unmake(step);
            (mv, plies)
        };
        moves.into_iter().map(known).collect()
    }

    /// The quickest moves that are known to win within `plies`, each with the plies left after it.
    fn winning_moves(&mut self, side: Side, plies: u16) -> Vec<(Move, u16)> {
        let moves = self.known_wins(side);
        if let Some(least) = moves.iter().filter_map(|entry| entry.1).min().filter(|&least| least < plies) {
            return moves.into_iter().filter(|entry| entry.1 == Some(least)).map(|(mv, _)| (mv, least)).collect();
        }
        for depth in u16::from(!self.prover.state.position.rules().has_parts())..plies.min(MAX_PLY) {
            for (breadth, &(mv, _)) in iproduct!([Breadth::Race, Breadth::Exhaustive], &moves) {
                if let Ok(Answer::WinsIn(left)) = self.prover.search_after(mv, Attack { side, breadth }, depth) {
                    return vec![(mv, left)];
                }
            }
        }
        Vec::new()
    }

    /// Returns a defence that allows no win within `shorter` plies, or else the one that seems to last longest.
    fn best_defence(&mut self, side: Side, plies: u16, shorter: Option<u16>) -> Option<(Move, u16)> {
        let mut moves = self.known_wins(side);
        moves.sort_by_key(|entry| Reverse(entry.1));
        let attack = Attack { side, breadth: Breadth::Exhaustive };
        let lasting = moves.iter().find(|&&(mv, known)| {
            shorter.is_none_or(|shorter| {
                known.is_none_or(|known| known > shorter)
                    && !matches!(self.prover.search_after(mv, attack, shorter), Ok(Answer::WinsIn(_)))
            })
        });
        lasting.or(moves.first()).map(|&(mv, known)| (mv, known.unwrap_or(plies).min(plies - 1)))
    }
}
