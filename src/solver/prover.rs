//! Whether one side wins within so many plies, by trying every defence.

use super::bounds::{Bounds, Breadth, DEEPEST, NEVER};
use super::distance::{Distance, FAR};
use super::walk::{Halt, Paused, Walk};
use crate::cpu::accelerated;
use crate::game::{Game, Move, NoMoves, Scope};
use crate::grid::Side;

/// In plies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    WinsIn(u16),
    /// There is no win within this many, which may be more than were asked about.
    HoldsFor(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) side: Side,
    pub(super) breadth: Breadth,
}

impl Attack {
    fn answer_for(self, winner: Option<Side>) -> Answer {
        if winner == Some(self.side) { Answer::WinsIn(0) } else { Answer::HoldsFor(NEVER) }
    }
}

pub(super) struct Prover {
    pub(super) walk: Walk,
    pub(super) bounds: Bounds,
    pub(super) distances: [Distance; 2],
    /// The moves of every ply, one after another.
    pub(super) moves: Vec<Move>,
    /// By the plies left: the last two moves that settled a position.
    pub(super) killers: Vec<[Option<Move>; 2]>,
    /// Whether a side can lose by its own move, so that a win may end on the loser's.
    pub(super) loses_by_moving: bool,
}

impl Prover {
    pub(super) fn new(game: &Game, table_bytes: usize, halt: Halt) -> Prover {
        Prover {
            walk: Walk::new(game, halt),
            bounds: Bounds::with_bytes(table_bytes),
            distances: Side::BOTH.map(|side| Distance::new(game.rules(), side)),
            moves: Vec::new(),
            killers: vec![[None; 2]; usize::from(DEEPEST) + 2],
            loses_by_moving: game.rules().properties.can_lose_by_moving,
        }
    }

    /// The plies to search for a win by `side` within `moves` moves each.
    pub(super) fn plies_for(&self, side: Side, moves: u16) -> u16 {
        let ends_on_own_move = !self.loses_by_moving && !self.walk.nears_repetition(2 * moves);
        2 * moves - u16::from(self.walk.position.turn() == side && ends_on_own_move)
    }

    pub(super) fn search(&mut self, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        accelerated(
            #[inline(always)]
            || match self.settled_at_sight(attack, plies) {
                Some(answer) => Ok(answer),
                None if plies == 1 => Ok(self.expand(attack, plies, None)?.0),
                None => self.search_with_table(attack, plies),
            },
        )
    }

    /// `plies` and the answer count from the end of the turn that `mv` is a part of.
    pub(super) fn search_after(&mut self, mv: Move, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        self.walk.go_on()?;
        let step = self.walk.make(mv);
        let owed = self.walk.owed();
        let answer = self.search(attack, plies + owed);
        self.walk.unmake(step);
        Ok(match answer? {
            Answer::WinsIn(plies) => Answer::WinsIn(plies - owed),
            Answer::HoldsFor(NEVER) => Answer::HoldsFor(NEVER),
            Answer::HoldsFor(plies) => Answer::HoldsFor(plies - owed),
        })
    }

    /// The answer, where it takes no look at the moves.
    #[inline(always)]
    fn settled_at_sight(&mut self, attack: Attack, plies: u16) -> Option<Answer> {
        let (position, rules) = (&self.walk.position, self.walk.position.rules());
        if let Some(outcome) = position.goal_met() {
            return Some(attack.answer_for(outcome.winner));
        }
        if plies == 0
            && rules.no_moves() == NoMoves::Draw
            && !position.is_in_check(position.turn())
            && self.walk.history.as_ref().is_none_or(|history| history.outcome().is_none())
        {
            return Some(Answer::HoldsFor(0));
        }
        if plies == 0 || position.is_past_quiet_limit() || self.walk.is_repeated_or_dead() {
            return Some(
                self.walk.choices(true).map_or_else(|winner| attack.answer_for(winner), |_| Answer::HoldsFor(0)),
            );
        }
        // Mate, a repetition, leaving a side no move and castling onto a goal are wins that no distance foresees.
        if attack.breadth == Breadth::Exhaustive
            && (rules.properties.wins_without_a_goal || self.walk.history.is_some() || position.may_yet_castle())
        {
            return None;
        }
        let own_moves = usize::from(plies + u16::from(position.turn() == attack.side)) / 2;
        let most = if attack.breadth == Breadth::Race { own_moves + 1 } else { FAR };
        match self.distances[attack.side.index()].to_goal(position, attack.breadth, most) {
            FAR => Some(Answer::HoldsFor(NEVER)),
            distance => (distance > own_moves).then_some(Answer::HoldsFor(plies)),
        }
    }

    #[inline(always)]
    fn search_with_table(&mut self, attack: Attack, plies: u16) -> Result<Answer, Paused> {
        let known = self.bounds.find(&self.walk, attack.side, plies);
        if known.wins_in <= plies {
            return Ok(Answer::WinsIn(known.wins_in));
        }
        // An entry that several histories share says nothing of the plies beyond, in which a repetition may come.
        let most = if self.walk.history.is_some() && !self.walk.nears_repetition(plies) { plies } else { NEVER };
        if known.holds_for(attack.breadth) >= plies {
            return Ok(Answer::HoldsFor(known.holds_for(attack.breadth).min(most)));
        }
        let (answer, best) = self.expand(attack, plies, known.best)?;
        let entry = self.bounds.entry(&self.walk, attack.side, plies);
        entry.best = best.or(entry.best);
        match answer {
            Answer::WinsIn(plies) => entry.wins_in = entry.wins_in.min(plies),
            Answer::HoldsFor(plies) => entry.hold(attack.breadth, plies.min(most)),
        }
        Ok(answer)
    }

    /// The answer, and the move that settled it if one did.
    #[inline(always)]
    fn expand(&mut self, attack: Attack, plies: u16, known: Option<Move>) -> Result<(Answer, Option<Move>), Paused> {
        let (first, attacking) = (self.moves.len(), self.walk.position.turn() == attack.side);
        let only_captures = attacking && plies == 1 && self.only_a_capture_could_win(attack);
        self.walk.list_moves(if only_captures { Scope::Captures } else { Scope::All }, &mut self.moves);
        let if_none_settles = match attacking {
            _ if only_captures => Answer::HoldsFor(1),
            _ if self.moves.len() == first => attack.answer_for(self.walk.position.outcome_without_moves().winner),
            true => Answer::HoldsFor(NEVER),
            false => Answer::WinsIn(0),
        };
        let if_none_settles = match self.threat(attack, plies).filter(|_| self.moves.len() > first) {
            Some(square) => {
                self.keep_only_parries(first, square);
                Answer::WinsIn(2)
            }
            None => if_none_settles,
        };
        let result = self.try_moves(attack, plies, first, known, if_none_settles);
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
        let favourites = self.bring_favourites_forward(first, known, plies);
        for index in first..self.moves.len() {
            if index == favourites {
                self.sort_by_promise(index, attack, plies)?;
            }
            let mv = self.moves[index];
            so_far = match (so_far, self.search_after(mv, attack, plies - 1)?) {
                (Answer::HoldsFor(least), Answer::HoldsFor(more)) => {
                    Answer::HoldsFor(least.min(more.saturating_add(1)))
                }
                (Answer::WinsIn(most), Answer::WinsIn(more)) => Answer::WinsIn(most.max(more + 1)),
                (_, settled) => {
                    self.note_killer(mv, plies);
                    let answer = match settled {
                        Answer::WinsIn(more) => Answer::WinsIn(more + 1),
                        Answer::HoldsFor(more) => Answer::HoldsFor(more.saturating_add(1)),
                    };
                    return Ok((answer, Some(mv)));
                }
            };
        }
        Ok((so_far, None))
    }
}
