//! A depth-limited AND/OR search, which proves whether one side wins within a number of plies.

use super::distance::{Distance, FAR};
use super::state::{Halt, Paused, SearchState};
use super::table::{Breadth, MAX_PLY, NEVER, ProofTable};
use crate::cpu::accelerated;
use crate::game::{Game, Move, NoMoves, Scope};
use crate::grid::Side;

/// The result of a search, in plies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    WinsIn(u16),
    /// There is no win within this many, which may be more than were asked about.
    NoWinWithin(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) side: Side,
    pub(super) breadth: Breadth,
}

impl Attack {
    fn answer_for(self, winner: Option<Side>) -> Answer {
        if winner == Some(self.side) { Answer::WinsIn(0) } else { Answer::NoWinWithin(NEVER) }
    }
}

pub(super) struct Prover {
    pub(super) state: SearchState,
    pub(super) table: ProofTable,
    pub(super) distances: [Distance; 2],
    /// The move lists of all plies, as one stack.
    pub(super) moves: Vec<Move>,
    /// The last two moves that decided a position, indexed by the plies left.
    pub(super) killers: Vec<[Option<Move>; 2]>,
}

impl Prover {
    pub(super) fn new(game: &Game, table_bytes: usize, halt: Halt) -> Prover {
        Prover {
            state: SearchState::new(game, halt),
            table: ProofTable::with_bytes(table_bytes),
            distances: Side::BOTH.map(|side| Distance::new(game.rules(), side)),
            moves: Vec::new(),
            killers: vec![[None; 2]; usize::from(MAX_PLY) + 2],
        }
    }

    /// The plies to search for a win by `side` within `moves` moves each.
    pub(super) fn plies_for(&self, side: Side, moves: u16) -> u16 {
        // Where a side can lose by its own move, a win may end on the loser's move.
        let loses_by_moving = self.state.position.rules().properties.can_lose_by_moving;
        let ends_on_own_move = !loses_by_moving && !self.state.nears_repetition(2 * moves);
        2 * moves - u16::from(self.state.position.turn() == side && ends_on_own_move)
    }

    pub(super) fn search(&mut self, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        accelerated(
            #[inline(always)]
            || match self.static_answer(attack, plies) {
                Some(answer) => Ok(answer),
                None if plies == 1 => Ok(self.expand(attack, plies, None)?.0),
                None => self.search_with_table(attack, plies),
            },
        )
    }

    /// `plies` and the answer count from the end of the turn that `mv` is a part of.
    pub(super) fn search_after(&mut self, mv: Move, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        self.state.check_budget()?;
        let step = self.state.make(mv);
        let pending_ply = self.state.pending_ply();
        let answer = self.search(attack, plies + pending_ply);
        self.state.unmake(step);
        Ok(match answer? {
            Answer::WinsIn(plies) => Answer::WinsIn(plies - pending_ply),
            Answer::NoWinWithin(NEVER) => Answer::NoWinWithin(NEVER),
            Answer::NoWinWithin(plies) => Answer::NoWinWithin(plies - pending_ply),
        })
    }

    /// Returns the answer if it is known without generating moves.
    #[inline(always)]
    fn static_answer(&mut self, attack: Attack, plies: u16) -> Option<Answer> {
        let (position, rules) = (&self.state.position, self.state.position.rules());
        if let Some(outcome) = position.goal_met() {
            return Some(attack.answer_for(outcome.winner));
        }
        if plies == 0
            && rules.no_moves() == NoMoves::Draw
            && !rules.has_tiebreak()
            && !position.is_in_check(position.turn())
            && self.state.history.as_ref().is_none_or(|history| !history.is_over())
            && !position.wins_by_impasse()
        {
            return Some(Answer::NoWinWithin(0));
        }
        if plies == 0 || self.state.is_past_move_limit() || self.state.is_over_by_rule() {
            let winner = self.state.moves_or_winner(true).err();
            return Some(winner.map_or(Answer::NoWinWithin(0), |winner| attack.answer_for(winner)));
        }
        // Mate, a repetition, leaving a side no move and castling onto a goal are wins that no distance foresees.
        if attack.breadth == Breadth::Exhaustive
            && (rules.properties.wins_without_a_goal || self.state.history.is_some() || position.may_yet_castle())
        {
            return None;
        }
        let own_moves = usize::from(plies + u16::from(position.turn() == attack.side)) / 2;
        let most = if attack.breadth == Breadth::Race { own_moves + 1 } else { FAR };
        match self.distances[attack.side.index()].to_goal(position, attack.breadth, most) {
            FAR => Some(Answer::NoWinWithin(NEVER)),
            distance => (distance > own_moves).then_some(Answer::NoWinWithin(plies)),
        }
    }

    #[inline(always)]
    fn search_with_table(&mut self, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        let known = self.table.probe(&self.state, attack.side, plies);
        if known.wins_in <= plies {
            return Ok(Answer::WinsIn(known.wins_in));
        }
        // An entry that several histories share says nothing of the plies beyond, in which a repetition may come.
        // The same holds for one that several counts of quiet moves share, where their limit can win.
        let is_shared = self.state.history.is_some() && !self.state.nears_repetition(plies);
        let most = if is_shared || self.state.position.rules().has_tiebreak() { plies } else { NEVER };
        if known.no_win_within(attack.breadth) >= plies {
            return Ok(Answer::NoWinWithin(known.no_win_within(attack.breadth).min(most)));
        }
        let (answer, best) = self.expand(attack, plies, known.best)?;
        let entry = self.table.entry(&self.state, attack.side, plies);
        entry.best = best.or(entry.best);
        match answer {
            Answer::WinsIn(plies) => entry.wins_in = entry.wins_in.min(plies),
            Answer::NoWinWithin(plies) => entry.rule_out(attack.breadth, plies.min(most)),
        }
        Ok(answer)
    }

    /// Searches the moves, and returns the answer with the move that decided it, if one did.
    #[inline(always)]
    fn expand(&mut self, attack: Attack, plies: u16, known: Option<Move>) -> Result<(Answer, Option<Move>), Paused> {
        let (first, attacking) = (self.moves.len(), self.state.position.turn() == attack.side);
        let only_captures = attacking && plies == 1 && self.only_a_capture_could_win(attack);
        self.state.list_moves(if only_captures { Scope::Captures } else { Scope::All }, &mut self.moves);
        let default_answer = match self.threat(attack, plies) {
            _ if only_captures => Answer::NoWinWithin(1),
            _ if self.moves.len() == first => attack.answer_for(self.state.position.outcome_without_moves().winner),
            Some(square) => {
                self.keep_only_defences(first, square);
                Answer::WinsIn(2)
            }
            None if attacking => Answer::NoWinWithin(NEVER),
            None => Answer::WinsIn(0),
        };
        let result = self.try_moves(attack, plies, first, known, default_answer);
        self.moves.truncate(first);
        result
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        attack: Attack,
        plies: u16,
        first: usize,
        known: Option<Move>,
        mut so_far: Answer,
    ) -> Result<(Answer, Option<Move>), Paused> {
        let killers_end = self.move_killers_first(first, known, plies);
        for index in first..self.moves.len() {
            if index == killers_end {
                self.sort_moves(index, attack, plies)?;
            }
            let mv = self.moves[index];
            let answer = match self.search_after(mv, attack, plies - 1)? {
                Answer::WinsIn(more) => Answer::WinsIn(more + 1),
                Answer::NoWinWithin(more) => Answer::NoWinWithin(more.saturating_add(1)),
            };
            so_far = match (so_far, answer) {
                (Answer::NoWinWithin(one), Answer::NoWinWithin(other)) => Answer::NoWinWithin(one.min(other)),
                (Answer::WinsIn(one), Answer::WinsIn(other)) => Answer::WinsIn(one.max(other)),
                _ => {
                    self.store_killer(mv, plies);
                    return Ok((answer, Some(mv)));
                }
            };
        }
        Ok((so_far, None))
    }
}
