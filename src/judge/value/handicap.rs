//! Builds starts in which one side has the kind being measured, and the other about as much in known material.
//!
//! The kind stands where the other side has the known kind nearest to it in value, its *anchor*. Only their difference
//! is then paid in other material, whose worth depends on the squares that it leaves and on what else is on the board.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;

use super::ValueError;
use crate::catalog::playable;
use crate::computer::values_in_game;
use crate::game::{Definition, Game, KindSet, Promotion, Rules, Setup};
use crate::grid::{Side, Square};
use crate::piece::{ConcretePieceType, Letter, free_letter};

/// How many starts are drawn for each game. The one nearest to the wanted odds is played.
const PROPOSALS: usize = 60;
/// A start is penalised by this percentage of the value of each further piece that it removes.
const COST_OF_A_GAP: i32 = 25;

/// Builds handicap starts for a game to which the measured kind has been added.
pub(super) struct Handicapper {
    game: Definition,
    slot: usize,
    /// Whether the game's start already has the kind, in which case the other side has anchors in its place.
    is_native: bool,
    /// The kinds' values by slot.
    values: Vec<i32>,
}

pub(super) struct Handicap {
    pub(super) start: Game,
    /// How many more of the kind the tested side has gained than the other.
    pub(super) copies: i32,
    /// The known material that the tested side is behind by, in centipawns.
    pub(super) price: i32,
}

/// A start that has not been checked yet.
struct Proposal {
    setup: Setup,
    copies: i32,
    price: i32,
    /// The value of the further pieces that it removes.
    gaps: i32,
}

impl Handicapper {
    pub(super) fn new(rules: &Rules, kind: &Arc<ConcretePieceType>) -> Result<Handicapper, ValueError> {
        let mut game = rules.definition();
        // A start with pieces missing cannot be dealt.
        game.rule_set.shuffle = None;
        // A side whose rooks were replaced would lose castling too, and that would count against the kind.
        (game.rule_set.castling, game.start.castling) = (Default::default(), None);
        let known = rules.slots().find(|&slot| rules.kind(slot) == kind);
        if known.is_some_and(|slot| rules.is_royal(slot)) {
            return Err(ValueError::Royal(kind.name().to_owned(), game.name));
        }
        if known.is_none() {
            let letter = free_letter(kind.name(), |letter| rules.slot_of(letter).is_some());
            game.kinds.push((Arc::clone(kind), letter.ok_or_else(|| ValueError::NoRoom(game.name.clone()))?));
            Handicapper::add_promotion(&mut game, rules);
        }
        let slot = known.unwrap_or(game.kinds.len() - 1);
        let is_native = game.start.pieces().any(|piece| piece.1 == game.kinds[slot].1);
        let values = values_in_game(&Rules::new(game.clone()));
        Ok(Handicapper { game, slot, is_native, values })
    }

    /// Lets an added forward-only kind promote as the game's own such kinds do.
    fn add_promotion(game: &mut Definition, rules: &Rules) {
        let slot = game.kinds.len() - 1;
        let model = game.rule_set.promotions.iter().find(|rule| rules.kind(rule.piece).only_goes_forward());
        let needs_one = game.kinds[slot].0.only_goes_forward();
        let rule = model.filter(|_| needs_one).map(|rule| Promotion { piece: slot, ..rule.clone() });
        game.rule_set.promotions = game.rule_set.promotions.iter().cloned().chain(rule).collect();
    }

    /// What the kind is taken to be worth before any game is played.
    pub(super) fn estimate(&self) -> i32 {
        self.values[self.slot]
    }

    /// The game's other kinds, with their values.
    pub(super) fn known(&self) -> Vec<(String, i32)> {
        let used: KindSet = self.game.start.pieces().map(|piece| self.slot_of(piece.1)).collect();
        let named = |slot: usize| (self.game.kinds[slot].0.name().to_owned(), self.values[slot]);
        used.slots().filter(|&slot| self.is_tradable(slot)).map(named).collect()
    }

    /// Returns how far from even the handicaps range, so that the results also show what a pawn is worth.
    pub(super) fn spread(&self) -> i32 {
        self.known().iter().map(|known| known.1.abs()).min().unwrap_or(100).clamp(60, 150) * 2
    }

    fn slot_of(&self, letter: Letter) -> usize {
        self.game.kinds.iter().position(|kind| kind.1 == letter).unwrap_or(self.slot)
    }

    fn is_tradable(&self, slot: usize) -> bool {
        slot != self.slot && !self.game.rule_set.royals.contains(&slot)
    }

    /// Lists the squares and slots of the pieces of `side` whose slot `fits`.
    fn pieces(&self, setup: &Setup, side: Side, fits: impl Fn(usize) -> bool) -> Vec<(Square, usize)> {
        let pieces = setup.pieces().filter(|piece| piece.2 == side).map(|piece| (piece.0, self.slot_of(piece.1)));
        pieces.filter(|piece| fits(piece.1)).collect()
    }

    /// The anchor for the pieces of `side`. A pawn-like kind is matched with a pawn, and any other with a piece.
    fn anchor(&self, setup: &Setup, side: Side) -> Option<usize> {
        let goes_forward = |slot: usize| self.game.kinds[slot].0.only_goes_forward();
        let distance = |slot: usize| (self.values[slot] - self.estimate()).abs();
        let slots = self.pieces(setup, side, |slot| self.is_tradable(slot)).into_iter().map(|piece| piece.1);
        let nearest = slots.min_by_key(|&slot| (goes_forward(slot) != goes_forward(self.slot), distance(slot), slot));
        // A kind that has squares of its own needs no anchor, if an empty square is nearer in value.
        nearest.filter(|&slot| !self.is_native || distance(slot) < self.estimate().abs())
    }

    /// The value of the anchor that the kind is measured from.
    pub(super) fn anchor_value(&self) -> i32 {
        let anchor = Side::BOTH.into_iter().find_map(|side| self.anchor(&self.game.start, side));
        anchor.map_or(0, |slot| self.values[slot])
    }

    fn propose(&self, side: Side, copies: i32, random: &mut Random) -> Option<Proposal> {
        let mut proposal = Proposal { setup: self.game.start.clone(), copies, price: 0, gaps: 0 };
        let is_tradable = |slot| self.is_tradable(slot);
        let (owner, letter) = (if self.is_native { !side } else { side }, |slot: usize| self.game.kinds[slot].1);
        let anchor = self.anchor(&proposal.setup, owner);
        let (old, new) = if self.is_native { (self.slot, anchor) } else { (anchor?, Some(self.slot)) };
        for _ in 0..copies {
            let (square, _) = *self.pieces(&proposal.setup, owner, |slot| slot == old).choose(random)?;
            proposal.setup.letters[square] = new.map(|slot| letter(slot).of(owner));
            proposal.price += anchor.map_or(0, |slot| self.values[slot]);
        }
        for _ in 0..random.random_range(0..=4) {
            let loser = if random.random() { side } else { !side };
            let Some(&(square, slot)) = self.pieces(&proposal.setup, loser, is_tradable).choose(random) else {
                continue;
            };
            proposal.setup.letters[square] = None;
            proposal.price += if loser == side { self.values[slot] } else { -self.values[slot] };
            proposal.gaps += self.values[slot].abs();
        }
        Some(proposal)
    }

    /// Builds rules that give the kind `assumed_value`. Neither side may promote to a kind that only one starts with.
    fn rules_for(&self, setup: Setup, assumed_value: i32) -> Option<Arc<Rules>> {
        let mut game = self.game.clone();
        let has = |slot: usize, side| setup.pieces().any(|piece| (self.slot_of(piece.1), piece.2) == (slot, side));
        let shared = |rule: &Promotion| {
            let to = rule.to.iter().copied().filter(|&slot| has(slot, Side::White) == has(slot, Side::Black));
            Some(Promotion { to: to.collect(), ..rule.clone() }).filter(|rule| !rule.to.is_empty())
        };
        game.rule_set.promotions = game.rule_set.promotions.iter().filter_map(shared).collect();
        game.kinds[self.slot].0 = Arc::new(game.kinds[self.slot].0.valued_at(Some(assumed_value)));
        game.start = setup;
        playable(game).ok()
    }

    /// Builds a start in which `side` has the kind, and leads by about `lead` if that is worth `assumed_value`.
    pub(super) fn handicap(&self, side: Side, assumed_value: i32, lead: i32, random: &mut Random) -> Option<Handicap> {
        // Two copies of a minor piece double the signal, and give a colour-bound one its partner.
        let most = if assumed_value.abs() < 650 { 2 } else { 1 };
        let propose_all = |copies| Vec::from_iter((0..PROPOSALS).filter_map(|_| self.propose(side, copies, random)));
        let mut proposals = (1..=most).rev().map(propose_all).find(|proposals| !proposals.is_empty())?;
        proposals.sort_by_key(|proposal| {
            (proposal.copies * assumed_value - proposal.price - lead).abs() + COST_OF_A_GAP * proposal.gaps / 100
        });
        proposals.into_iter().find_map(|Proposal { setup, copies, price, .. }| {
            Some(Handicap { start: Game::new(&self.rules_for(setup, assumed_value)?), copies, price })
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::SeedableRng;

    use super::*;
    use crate::Catalog;

    #[test]
    fn a_copy_of_a_known_kind_stands_where_the_other_side_has_that_kind() {
        let (catalog, random) = (Catalog::built_in(), &mut Random::seed_from_u64(1));
        for (betza, squares) in [("N", "b1 g1"), ("B", "c1 f1"), ("R", "a1 h1"), ("Q", "d1")] {
            let copy = catalog.named_or_inline(betza).unwrap().kind;
            let handicapper = Handicapper::new(&catalog.rules("chess").unwrap(), &copy).unwrap();
            let Handicap { start, copies, price } =
                handicapper.handicap(Side::White, handicapper.estimate(), 0, random).unwrap();
            let copies_stand = start.board().of_type(handicapper.slot, Side::White).into_iter().join(" ");
            assert_eq!((&*copies_stand, price), (squares, copies * handicapper.anchor_value()));
            assert!(start.fen().contains(" w - - "), "{}", start.fen());
        }
    }

    #[test]
    fn a_handicap_is_priced_by_what_is_on_the_board_and_lends_no_promotion() {
        let (catalog, random) = (Catalog::built_in(), &mut Random::seed_from_u64(1));
        for name in ["archbishop", "camel", "knight", "berolina", "queen"] {
            let handicapper = Handicapper::new(&catalog.rules("chess").unwrap(), &catalog.kind(name).unwrap()).unwrap();
            for side in Side::BOTH.repeat(20) {
                let Handicap { start, copies, price } =
                    handicapper.handicap(side, handicapper.estimate(), 0, random).unwrap();
                let count = |slot, side| start.board().of_type(slot, side).len() as i32;
                let surplus = |slot| count(slot, side) - count(slot, !side);
                let others = start.rules().slots().filter(|&slot| slot != handicapper.slot);
                let lead: i32 = others.map(|slot| surplus(slot) * handicapper.values[slot]).sum();
                assert_eq!((copies, -price), (surplus(handicapper.slot), lead));
                let mut choices = start.rules().promotions().iter().flat_map(|rule| rule.to.iter());
                let is_shared = |&slot: &usize| (count(slot, side) > 0) == (count(slot, !side) > 0);
                assert!(copies > 0 && choices.all(is_shared), "{}", start.fen());
            }
        }
    }
}
