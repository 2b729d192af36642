//! What a move does to its own piece, and the return of a captured piece to its start.

use itertools::Itertools;

use crate::game::sink::retain_from;
use crate::game::{CaptureMethod, CapturedTo, KindSet, Kinds, Move, MoveType, Position, Rules};
use crate::grid::{Side, Square, SquareSet};
use crate::piece::Letter;
use crate::text::{capitalised, with_article};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoverEffect<Kind = usize> {
    Becomes(Kind),
    /// It becomes the kind whose letter is its own with or without a plus.
    TurnsOver,
    ChangesSide,
    /// It captures without leaving its square.
    Stays,
}

/// One entry of `effects`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EffectRule<Kind = usize> {
    /// The kinds that it covers. If there are none, it covers every kind.
    pub(crate) kinds: Kinds<Kind>,
    pub(crate) needs_capture: bool,
    pub(crate) effect: MoverEffect<Kind>,
}

impl EffectRule {
    pub(crate) fn covers(&self, slot: usize) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&slot)
    }
}

/// What a move leaves on the board, besides a castling's partner and a gated piece.
#[derive(Clone, Copy)]
pub(crate) struct Aftermath {
    /// Where the piece that moved ends up, as which kind, and for which side.
    pub(crate) square: Square,
    pub(crate) slot: usize,
    pub(crate) side: Side,
    /// The square and the kind of a captured piece that returns.
    pub(crate) reborn: Option<(Square, usize)>,
}

impl Aftermath {
    /// How the capture of `mv` is told, if these effects make it unusual.
    pub(in crate::game) fn capture_method(&self, mv: Move) -> Option<CaptureMethod> {
        self.reborn.map(|_| CaptureMethod::Rebirth).or((self.square != mv.to).then_some(CaptureMethod::Shot))
    }
}

impl Position {
    /// What `mv` leaves, given the kind that moves and the pieces that it captures.
    pub(crate) fn aftermath(&self, mv: Move, slot: usize, captured: SquareSet) -> Aftermath {
        // A piece that could choose its kind stays what it chose, so that no two choices come to the same.
        let (rules, promotion) = (&self.rules, mv.promotion());
        let mut after = Aftermath { square: mv.to, slot: promotion.unwrap_or(slot), side: self.turn, reborn: None };
        if !rules.has_effects || !matches!(mv.move_type, MoveType::None | MoveType::EnPassant) {
            return after;
        }
        for rule in
            rules.rule_set.effects.iter().filter(|rule| rule.covers(slot) && (captured.any() || !rule.needs_capture))
        {
            match rule.effect {
                MoverEffect::Becomes(_) | MoverEffect::TurnsOver => {
                    after.slot = promotion.or(rules.kind_by(rule.effect, slot)).unwrap_or(slot);
                }
                MoverEffect::ChangesSide => after.side = !self.turn,
                MoverEffect::Stays => after.square = mv.from,
            }
        }
        if rules.is_royal(slot) || rules.is_royal(after.slot) {
            after.side = self.turn;
        }
        if let Some(victim) = captured.first().filter(|_| rules.captured_to() == CapturedTo::Reborn) {
            let left = mv.from.set().when(mv.gate().is_none());
            let (slot, blockers) =
                (self.board.slot_at(victim), (self.board.blockers() - captured - left) | after.square.set());
            after.reborn =
                rules.home_of(slot, !self.turn, victim).filter(|&home| !blockers.has(home)).map(|home| (home, slot));
        }
        after
    }

    /// Whether an effect keeps the piece of `mv` from standing on its target as the mover's.
    #[inline(always)]
    pub(crate) fn leaves_nothing_to_recapture(&self, mv: Move) -> bool {
        self.rules.has_effects
            && self.mover(mv).is_some_and(|slot| {
                let after = self.aftermath(mv, slot, self.direct_captures(mv));
                (after.square, after.side) != (mv.to, self.turn)
            })
    }

    /// The kind that an effect turns the piece into, if one does.
    pub(crate) fn kind_by_effect(&self, mv: Move) -> Option<usize> {
        let slot = self.mover(mv).filter(|_| self.rules.has_effects)?;
        Some(self.aftermath(mv, slot, self.direct_captures(mv)).slot)
            .filter(|&new| new != slot && Some(new) != mv.promotion())
    }

    /// A piece that stays where it is arrives nowhere, so its captures in `moves[first..]` lose their promotions.
    pub(in crate::game) fn unpromote_shots(&self, moves: &mut Vec<Move>, first: usize) {
        let stays =
            |mv: Move| self.aftermath(mv, self.board.slot_at(mv.from), self.direct_captures(mv)).square == mv.from;
        for mv in moves[first..].iter_mut().filter(|mv| mv.promotion().is_some() && stays(**mv)) {
            *mv = Move::new(mv.from, mv.to).with(mv.move_type);
        }
        let mut last = None;
        retain_from(moves, first, |mv| last.replace(mv) != Some(mv));
    }
}

impl Rules {
    /// The kind whose letter differs from this one's only by a plus.
    pub(crate) fn other_face(&self, slot: usize) -> Option<usize> {
        let Letter { character, has_plus } = self.letter(slot);
        self.slot_of(Letter { character, has_plus: !has_plus })
    }

    /// The kind that a piece is after a move that neither captures nor promotes.
    pub(crate) fn kind_after_any_move(&self, slot: usize) -> usize {
        let rules = self.rule_set.effects.iter().filter(|rule| rule.covers(slot) && !rule.needs_capture);
        rules.rev().find_map(|rule| self.kind_by(rule.effect, slot)).unwrap_or(slot)
    }

    /// The kind that `effect` leaves, if it is one that changes kinds.
    fn kind_by(&self, effect: MoverEffect, slot: usize) -> Option<usize> {
        match effect {
            MoverEffect::Becomes(new) => Some(new),
            MoverEffect::TurnsOver => {
                self.other_face(slot).filter(|&new| self.is_royal(new) == self.is_royal(slot)).or(Some(slot))
            }
            MoverEffect::ChangesSide | MoverEffect::Stays => None,
        }
    }

    /// The start square to which a piece that is captured on `square` returns. Among more than two, that is the one
    /// on its file. Otherwise it is the nearest, and one of the same colour comes first.
    fn home_of(&self, slot: usize, side: Side, square: Square) -> Option<Square> {
        let homes = self.homes[side.index()][slot];
        let is_unlike =
            |home: Square| if homes.len() > 2 { home.x() != square.x() } else { home.is_light() != square.is_light() };
        homes.into_iter().min_by_key(|&home| (is_unlike(home), home.distance(square), home.x(), home.y()))
    }

    pub(crate) fn effect_in_words(&self, rule: &EffectRule) -> String {
        let kinds = KindSet::of(&rule.kinds);
        let piece = if kinds.is_empty() { "a piece".to_owned() } else { with_article(&self.names(kinds)) };
        let effect = match rule.effect {
            MoverEffect::Becomes(slot) => format!("becomes {}", with_article(self.kind_name(slot))),
            MoverEffect::TurnsOver => {
                let faces = self.slots().filter_map(|slot| Some([slot, self.other_face(slot)?]));
                let faces =
                    faces.filter(|faces| rule.covers(faces[0])).unique_by(|faces| KindSet::of(faces).slots().next());
                let pairs = faces.map(|faces| faces.map(|slot| self.kind_name(slot)).join(" and "));
                format!("turns over to its other face: {}", pairs.format(", "))
            }
            MoverEffect::ChangesSide => {
                match self.royal_name().filter(|_| self.royals().iter().any(|&slot| rule.covers(slot))) {
                    Some(royal) => format!("changes side, unless it is {}", with_article(&royal)),
                    None => "changes side".to_owned(),
                }
            }
            MoverEffect::Stays => "stays where it was".to_owned(),
        };
        format!("{} that {} {effect}.", capitalised(&piece), if rule.needs_capture { "captures" } else { "moves" })
    }
}

pub(super) const REBIRTH_WORDS: &str = "A captured piece returns to its start square, if that is empty. Of two such \
    squares it takes the one of the capture square's colour, and of more, the one on that file.";
