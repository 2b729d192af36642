//! Why a move is not legal, in words. Each rule is asked in turn, and gives its own reason.

use super::{Capture, Constraint, Move, MoveType, Pending, Position, Rules};
use crate::board::Board;
use crate::grid::{Square, SquareSet, WIDE};
use crate::piece::Targets;
use crate::text::with_article;

impl Board {
    /// Why the piece on `from` cannot get to `to` by its own moves, or `None` if it can. Any `rules` limit those moves.
    pub(crate) fn obstacle(&self, from: Square, to: Square, capturing: bool, rules: Option<&Rules>) -> Option<String> {
        let [origin, target] =
            [from, to].map(|square| rules.map_or(square.to_string(), |rules| rules.square_name(square)));
        let Some(piece) = self.piece_at(from) else { return Some(format!("there is no piece on {origin}")) };
        let in_play = rules.map(|rules| rules.kind_in_play(piece.slot()));
        let kind = in_play.as_ref().unwrap_or(piece.kind());
        let tables = kind.tables(self.shape(), piece.side());
        let wanted = |targets: Targets<WIDE>| if capturing { targets.capture } else { targets.quiet }.has(to);
        let targets = tables.targets(from, self.blockers());
        let name = with_article(rules.map_or(kind.name(), |rules| rules.kind_name(piece.slot())));
        Some(if self.has_wall(to) {
            format!("{target} is a wall")
        } else if !capturing && self.pieces().has(to) {
            format!("{target} is occupied")
        } else if wanted(targets) {
            return None;
        } else if wanted(tables.targets(from, SquareSet::EMPTY)) {
            format!("the way to {target} is blocked")
        } else if wanted(tables.stops(from)) || !targets.either().has(to) {
            format!("{name} {}", kind.moves_in_words(self.shape()).join("; "))
        } else if capturing {
            format!("{target} is occupied, and {name} does not capture that way")
        } else {
            format!("{name} goes that way only to capture")
        })
    }
}

impl Position {
    /// The reason that no legal move leads from `from` to `to`.
    pub(crate) fn why_not(&self, from: Square, to: Square) -> String {
        if let Some(Pending::Wall { landed, origin }) = self.state.pending {
            return self.why_no_wall(landed, origin, to);
        }
        if self.board.of_side(!self.turn).has(from) {
            let [owner, mover] = [!self.turn, self.turn].map(|side| self.rules.side_name(side));
            return format!("the piece on {} is {owner}'s, and {mover} is to move", self.rules.square_name(from));
        }
        if let Some(refusal) = self.refusal_by_chain(from, to) {
            return refusal;
        }
        let only_captures = |stops: Targets| (stops.capture - stops.quiet).has(to);
        let is_piece = self.board.pieces().has(from);
        let jumps = self.rules.capture() == Capture::Jump
            && !self.board.blockers().has(to)
            && is_piece
            && (only_captures(self.role_at(from).tables.stops(from)) || self.jump_victims(from, to).any());
        if jumps && self.jump_victims(from, to).is_empty() {
            return format!("a jump to {} must pass over an enemy", self.rules.square_name(to));
        }
        let capturing = jumps || (self.rules.capture() == Capture::Replace && self.board.of_side(!self.turn).has(to));
        let en_passant = self.en_passant_between(from, to);
        let hops = self.rules.has_hops() && is_piece && self.hop_landings(from).has(to);
        let obstacle = self.board.obstacle(from, to, capturing, Some(&self.rules));
        if let Some(obstacle) = obstacle.filter(|_| en_passant.is_none() && !hops) {
            return self.wing_between(from, to).map_or(obstacle, |wing| self.why_no_castling(wing));
        }
        let mv = en_passant.unwrap_or(Move::new(from, to));
        // Where the move must promote, the reason may lie in each of its promotions.
        let mv = mv.with_choices(self.role_at(from).choices(mv)).next().unwrap_or(mv);
        self.refusal(mv).unwrap_or_else(|| format!("{from}{to} is not a legal move in this position"))
    }

    /// Which rule forbids a move that its piece could otherwise make.
    pub(super) fn refusal(&self, mv: Move) -> Option<String> {
        if mv.move_type != MoveType::Drop && self.must_drop_now() {
            return Some("you must drop a piece while you can".to_owned());
        }
        let legal = if mv.dropped().is_some() { self.legal_moves() } else { Vec::new() };
        let opening = legal.into_iter().find(|&other| self.is_opening_drop(other));
        if let Some(opening) = opening.filter(|_| !self.is_opening_drop(mv)) {
            return Some(format!("the opening drops come first, such as {}", self.written(opening, &[])));
        }
        if let Some(refusal) = self.refusal_by_condition(mv) {
            return Some(refusal);
        }
        let mut constraints = self.rules.rule_set.constraints.iter().rev();
        (constraints.find_map(|constraint| (constraint.hooks().refusal)(self, mv)))
            .or_else(|| self.refusal_by_landing(mv))
            .or_else(|| self.refusal_by_check(mv))
    }

    /// A move that a piece could make but for `constraint`, if there is one.
    pub(crate) fn move_forbidden_by(&self, constraint: Constraint) -> Option<Move> {
        let moves_from = |from| self.landings::<WIDE>(from, self.turn).into_iter().map(move |to| Move::new(from, to));
        let (own, mut jumps) = (self.board.of_side(self.turn), Vec::new());
        self.add_jumps(own.when(self.rules.capture() == Capture::Jump), &mut jumps);
        own.into_iter().flat_map(moves_from).chain(jumps).find(|&mv| (constraint.hooks().refusal)(self, mv).is_some())
    }

    /// The reason that the piece on `from` has no legal move.
    pub(crate) fn why_stuck(&self, from: Square) -> String {
        let origin = self.rules.square_name(from);
        match self.landings::<WIDE>(from, self.turn).first() {
            Some(to) => format!("the piece on {origin} cannot move: {}", self.why_not(from, to)),
            None => format!("the piece on {origin} has nowhere to go"),
        }
    }
}
