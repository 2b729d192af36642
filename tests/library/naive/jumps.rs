//! Jumps that capture, their chains, and hops that take nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::step::Step;
use super::turns::{Arrival, Pending};
use super::{Position, Rules, Square};

impl Rules {
    /// The enemies that the piece on `from` passes by capturing jumps to `to`.
    pub(super) fn jumped(&self, position: &Position, from: Square, to: Square) -> BTreeSet<Square> {
        let letter = position.pieces[&from];
        let jumps = |step: &&Step| {
            self.capture == "jump"
                && step.only != "move"
                && (step.path == "hop" || (step.path == "screen" && self.keys.flying))
        };
        let steps = self.kinds[&letter.to_ascii_uppercase()].iter().filter(jumps);
        let hurdles = steps.flat_map(|step| step.hurdles(position, from, to, letter.is_uppercase()));
        let is_prey =
            |square: &Square| position.holds(*square, !letter.is_uppercase()) && !position.jumped.contains(square);
        hurdles.filter(|square| is_prey(square) && !position.pieces.contains_key(&to)).collect()
    }

    /// Where the piece on `from` gets by moves that each need a piece to pass, in a game that chains those.
    pub(super) fn hops(&self, position: &Position, from: Square) -> Vec<Square> {
        let mut reached = Vec::from_iter((self.capture == "none" && !self.keys.chain.is_empty()).then_some(from));
        for place in 0.. {
            let Some(&at) = reached.get(place) else { break };
            let mut board = position.clone();
            board.shift(from, at);
            let alone = Position { pieces: [(at, board.pieces[&at])].into(), ..board.clone() };
            let hops = &self.arrivals(&board, at, "capture") - &self.arrivals(&alone, at, "capture");
            let new: Vec<_> =
                hops.into_iter().filter(|to| !board.pieces.contains_key(to) && !reached.contains(to)).collect();
            reached.extend(new);
        }
        reached
    }

    /// Every jump that the piece could make next, as far as its direction and the game's conditions go.
    fn jumps_after(&self, Arrival { after, from, to: at, .. }: &Arrival) -> BTreeMap<String, Arrival> {
        let (position, mut moves) = (after.same_turn(None), BTreeMap::new());
        self.add_moves(&position, *at, &mut moves);
        moves
            .retain(|_, jump| jump.taken > 0 && self.may_turn(*from, *at, jump.to) && !self.is_banned(&position, jump));
        moves
    }

    fn may_turn(&self, from: Square, at: Square, to: Square) -> bool {
        let (first, second) = ((at.0 - from.0, at.1 - from.1), (to.0 - at.0, to.1 - at.1));
        let is_parallel = first.0 * second.1 == first.1 * second.0;
        let is_straight = is_parallel && (first.0.signum(), first.1.signum()) == (second.0.signum(), second.1.signum());
        match self.keys.turning {
            "never" => is_straight,
            "not back" => is_straight || !is_parallel,
            _ => true,
        }
    }

    pub(super) fn goes_on(&self, jump: &Arrival) -> bool {
        let is_ended = jump.promotion.is_some() && self.keys.chain_promotion != "continues";
        self.capture == "jump"
            && !self.keys.chain.is_empty()
            && jump.taken > 0
            && !is_ended
            && !self.jumps_after(jump).is_empty()
    }

    pub(super) fn waits_to_promote(&self, unpromoted: &Arrival) -> bool {
        self.keys.chain_promotion == "waits" && self.goes_on(unpromoted)
    }

    /// The most pieces that a move and the rest of its chain can take.
    pub(super) fn most_taken(&self, arrival: &Arrival) -> usize {
        let rest =
            self.goes_on(arrival).then(|| self.jumps_after(arrival).values().map(|next| self.most_taken(next)).max());
        arrival.taken + rest.flatten().unwrap_or(0)
    }

    /// Takes out the landings from which a flying piece cannot go on, where it could from another behind the same victim.
    pub(super) fn remove_short_landings(&self, moves: &mut BTreeMap<String, Arrival>) {
        let onward = moves.values().filter(|jump| self.keys.flying && self.keys.chain == "true" && self.goes_on(jump));
        let onward: Vec<_> = onward.map(|jump| (jump.from, jump.victims.clone(), jump.to)).collect();
        let has_better = |jump: &Arrival| {
            onward.iter().any(|(from, victims, to)| (*from, victims) == (jump.from, &jump.victims) && *to != jump.to)
        };
        moves.retain(|_, jump| !has_better(jump) || self.goes_on(jump));
    }

    pub(super) fn next_jumps(&self, position: &Position, from: Square, to: Square) -> BTreeMap<String, Arrival> {
        let mut moves = self.jumps_after(&Arrival { after: position.next(), from, to, ..Arrival::default() });
        self.remove_short_landings(&mut moves);
        self.keep_compulsory_captures(&mut moves);
        moves
    }

    pub(super) fn rest_of_chain(&self, jump: &Arrival) -> Option<Pending> {
        self.goes_on(jump).then_some(Pending::Jump { from: jump.from, to: jump.to })
    }
}
