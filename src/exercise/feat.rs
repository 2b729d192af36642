//! The single moves that lessons ask for, each of which shows one rule.

use super::{Judgement, Verdict};
use crate::game::{Constraint, Game, KindSet, Move, MoveType, Pending, Position, Rules, Scope};
use crate::grid::Side;
use crate::text::{listed, number_in_words, with_article};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feat {
    /// A capture by the kind in this slot, or else by any.
    Capture(Option<usize>),
    CaptureSeveral,
    /// A move after which the other side can capture nothing, although it threatened to.
    AvoidCapture,
    /// A move that does not lose at once, although another would.
    AvoidLoss,
    Chain,
    /// A series of hops that no single move can match.
    Hops,
    Drop(KindSet),
    Promote(usize),
    /// A move that has the effect with this index.
    Effect(usize),
    /// A capture of a piece that is reborn.
    Rebirth,
    Gate,
    Castle,
    EnPassant,
    Wall,
    /// A move after which the same side moves again.
    MoveAgain,
    Pass,
    Check,
    /// Any legal move, while in check.
    EscapeCheck,
    /// Any legal move, where this constraint forbids another.
    Obey(Constraint),
    /// The same for the condition with this index.
    Heed(usize),
}

fn first_capture(position: &Position) -> Option<Move> {
    let mut captures = Vec::new();
    position.list_moves(Scope::Captures, &mut captures);
    captures.first().copied()
}

impl Feat {
    /// Whether a turn that starts with `mv` does it. The position is left as it was.
    fn is_done_by(self, position: &mut Position, mv: Move) -> bool {
        let (mover, victims) = (position.mover(mv), position.victims(mv).len());
        let after = mover.map(|slot| position.aftermath(mv, slot, position.victims(mv)));
        let mut leads_to = |holds: fn(&Position) -> bool| {
            let undo = position.make(mv);
            let does_hold = holds(position);
            position.unmake(undo);
            does_hold
        };
        match self {
            Feat::Capture(slot) => victims > 0 && slot.is_none_or(|slot| mover == Some(slot)),
            Feat::CaptureSeveral => victims > 1,
            Feat::AvoidCapture => leads_to(|after| first_capture(after).is_none()),
            Feat::AvoidLoss => leads_to(|after| after.outcome(None).is_none_or(|end| end.winner != Some(after.turn()))),
            Feat::Chain => leads_to(|after| matches!(after.pending(), Some(Pending::Jump { .. }))),
            Feat::Hops => mv.moves_a_piece() && !position.board().targets(mv.from).quiet.has(mv.to),
            Feat::Drop(kinds) => mv.dropped().is_some_and(|slot| kinds.has(slot)),
            Feat::Promote(slot) => mover == Some(slot) && mv.promotion().is_some_and(|new| new != slot),
            Feat::Effect(index) => mover.zip(after).is_some_and(|(slot, after)| {
                position.rules().rule_set().effects[index].covers(slot)
                    && mv.promotion().is_none()
                    && (after.square, after.slot, after.side) != (mv.to, slot, position.turn())
            }),
            Feat::Rebirth => after.is_some_and(|after| after.reborn.is_some()),
            Feat::Gate => mv.gate().is_some(),
            Feat::Castle => matches!(mv.move_type, MoveType::Castle(_)),
            Feat::EnPassant => mv.move_type == MoveType::EnPassant,
            Feat::Wall => leads_to(|after| matches!(after.pending(), Some(Pending::Wall { .. }))),
            Feat::MoveAgain => leads_to(Position::is_mid_turn),
            Feat::Pass => mv == Move::PASS,
            Feat::Check => leads_to(|after| Side::BOTH.into_iter().any(|side| after.is_in_check(side))),
            Feat::EscapeCheck | Feat::Obey(_) | Feat::Heed(_) => true,
        }
    }

    fn forbidden_move_in(self, position: &Position) -> Option<Move> {
        match self {
            Feat::Obey(constraint) => position.move_forbidden_by(constraint),
            Feat::Heed(index) => position.move_against_condition(index),
            _ => None,
        }
    }

    fn wrong_move_in(self, position: &Position) -> Option<Move> {
        let mut tried = position.clone();
        position.legal_moves().into_iter().find(|&mv| !self.is_done_by(&mut tried, mv))
    }

    /// A move that does it, if `position` is a fair place to ask for one.
    pub(super) fn example_in(self, position: &Position) -> Option<Move> {
        let is_ready = (matches!(self, Feat::Heed(_))
            || position.is_in_check(position.turn()) == (self == Feat::EscapeCheck))
            && match self {
                Feat::AvoidCapture => position.threatened().any() && first_capture(position).is_none(),
                Feat::AvoidLoss => self.wrong_move_in(position).is_some(),
                Feat::Obey(_) | Feat::Heed(_) => self.forbidden_move_in(position).is_some(),
                _ => true,
            };
        let (mut position, moves) = is_ready.then(|| (position.clone(), position.legal_moves()))?;
        let right: Vec<Move> = moves.iter().copied().filter(|&mv| self.is_done_by(&mut position, mv)).collect();
        // If nearly any move escapes, the learner need not see the threat.
        let is_too_easy = self == Feat::AvoidCapture && 2 * right.len() > moves.len();
        let central = right.into_iter().min_by_key(|mv| mv.to.distance(position.shape().centre()));
        central.filter(|_| !is_too_easy && position.outcome(None).is_none())
    }

    /// What the learner is asked to do in `start`.
    pub(super) fn task(self, start: &Game) -> String {
        let (rules, position): (&Rules, _) = (start.rules(), start.position());
        let name = |square| rules.piece_name(start.board().slot_at(square), square);
        match self {
            Feat::Capture(Some(slot)) if rules.kind(slot).movements().is_empty() => {
                format!("Place {} on a marked square, to capture.", with_article(rules.kind_name(slot)))
            }
            Feat::Capture(Some(slot)) => format!("Capture with your {}.", rules.kind_name(slot)),
            Feat::Capture(None) => "Make a capture, and see where the piece goes.".to_owned(),
            Feat::CaptureSeveral => "Take more than one piece with one move.".to_owned(),
            Feat::AvoidCapture => {
                let threatened = listed(position.threatened().into_iter().map(name), "and");
                format!("{} threatens {threatened}. Move so that nothing can be taken.", rules.side_name(!start.turn()))
            }
            Feat::AvoidLoss => self.wrong_move_in(position).map_or(String::new(), |mv| {
                format!("Here a move to {} could lose at once. Make a safe move.", rules.square_name(mv.to))
            }),
            Feat::Chain => "Jump, and then jump again.".to_owned(),
            Feat::Hops => "Hop twice or more in one move: choose the square where the piece ends.".to_owned(),
            Feat::Drop(_) if position.stone().is_some() => {
                let is_free =
                    start.legal_moves().iter().filter_map(|mv| mv.dropped()).count() == start.board().vacant().len();
                let place = if rules.has_falling_stones() {
                    "a column"
                } else if is_free {
                    "any square"
                } else {
                    "a marked square"
                };
                format!("Click {place}, or press Enter on it.")
            }
            Feat::Drop(_) => "Press d or click the piece in your hand, and then choose a square.".to_owned(),
            Feat::Promote(slot) => format!("Promote your {}.", rules.kind_name(slot)),
            Feat::Effect(index) if !rules.rule_set().effects[index].needs_capture => {
                let mover = self.example_in(position).map_or(String::new(), |mv| name(mv.from));
                format!("Move {mover}, and see what it becomes.")
            }
            Feat::Effect(_) | Feat::Rebirth => {
                let captor = self.example_in(position).map_or(String::new(), |mv| name(mv.from));
                format!("Capture with {captor}, and see what happens.")
            }
            Feat::Gate => "Move a piece from your first rank, and bring one in from your hand.".to_owned(),
            Feat::Castle => {
                let castle = self.example_in(position).map(|mv| (name(mv.from), position.written_target(mv)));
                castle.map_or(String::new(), |(king, to)| format!("Castle: move {king} to {}.", rules.square_name(to)))
            }
            Feat::EnPassant => "Capture the piece that has just moved, en passant.".to_owned(),
            Feat::Wall => "Make a move, and then place the wall.".to_owned(),
            Feat::MoveAgain => {
                format!("Make all {} moves of your turn.", number_in_words(position.turn_length().into()))
            }
            Feat::Pass => "Press p to pass.".to_owned(),
            Feat::Check => "Give check.".to_owned(),
            Feat::EscapeCheck => "You are in check. Get out of it.".to_owned(),
            Feat::Obey(_) | Feat::Heed(_) => self.forbidden_move_in(position).map_or(String::new(), |mv| {
                let (to, one) = (rules.square_name(mv.to), |slot| with_article(rules.kind_name(slot)));
                let ban = match (mv.dropped(), mv.promotion().filter(|&new| position.mover(mv) != Some(new))) {
                    (Some(slot), _) => format!("{} may not be dropped on {to}", one(slot)),
                    (_, Some(slot)) => format!("{} may not become {} on {to}", name(mv.from), one(slot)),
                    _ => format!("{} may not go to {to}", name(mv.from)),
                };
                format!("Here {ban}. Make a move that is allowed.")
            }),
        }
    }

    /// Judges a turn from `start` that began with `first`, and that led to `game`.
    pub(super) fn judge(self, start: &Position, game: &Game, first: Move) -> Judgement {
        if self.is_done_by(&mut start.clone(), first) {
            return Judgement::new(Verdict::Solved, "Yes, that is it.");
        }
        let refutation = first_capture(game.position()).filter(|_| self == Feat::AvoidCapture);
        let remark = match self {
            _ if let Some(mv) = refutation => {
                format!("Then {} captures.", game.position().written_line(&[mv]).concat())
            }
            Feat::Capture(_) | Feat::CaptureSeveral if start.victims(first).is_empty() => "That takes nothing.".into(),
            Feat::Capture(_) => "That captures, but with another kind of piece.".to_owned(),
            Feat::AvoidLoss => "That loses the game.".to_owned(),
            Feat::Check => "That is not check.".to_owned(),
            Feat::Promote(_) => "That does not promote it.".to_owned(),
            _ => "That move is allowed, but it is not the one asked for.".to_owned(),
        };
        Judgement { reply: Vec::from_iter(refutation), ..Judgement::new(Verdict::Wrong, remark) }
    }
}
