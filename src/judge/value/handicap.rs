//! Builds starts in which one side has the kind being measured, and the other about as much in known material.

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
/// The penalty for each further piece that a start removes, in centipawns.
const COST_OF_A_GAP: i32 = 20;

/// Builds handicap starts for a game to which the measured kind has been added.
pub(super) struct Handicapper {
    game: Definition,
    slot: usize,
    /// Whether the game's start already has the kind, in which case the other side loses some.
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
    gaps: i32,
}

impl Handicapper {
    pub(super) fn new(rules: &Rules, kind: &Arc<ConcretePieceType>) -> Result<Handicapper, ValueError> {
        let mut game = rules.definition();
        // A start with pieces missing cannot be dealt.
        game.rule_set.shuffle = None;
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

    fn propose(&self, side: Side, copies: i32, random: &mut Random) -> Option<Proposal> {
        let mut proposal = Proposal { setup: self.game.start.clone(), copies, price: 0, gaps: 0 };
        let goes_forward = |slot: usize| self.game.kinds[slot].0.only_goes_forward();
        let is_tradable = |slot| self.is_tradable(slot);
        for _ in 0..copies {
            if self.is_native {
                let (square, _) = *self.pieces(&proposal.setup, !side, |slot| slot == self.slot).choose(random)?;
                proposal.setup.letters[square] = None;
            } else {
                // A pawn-like kind replaces a pawn, and any other kind replaces a piece.
                let is_alike = |slot| is_tradable(slot) && goes_forward(slot) == goes_forward(self.slot);
                let (alike, all) =
                    (self.pieces(&proposal.setup, side, is_alike), self.pieces(&proposal.setup, side, is_tradable));
                let (square, slot) = *alike.choose(random).or_else(|| all.choose(random))?;
                proposal.setup.put(square, self.game.kinds[self.slot].1, side);
                proposal.price += self.values[slot];
            }
        }
        for _ in 0..random.random_range(0..=4) {
            let loser = if random.random_bool(if self.is_native { 0.7 } else { 0.5 }) { side } else { !side };
            let Some(&(square, slot)) = self.pieces(&proposal.setup, loser, is_tradable).choose(random) else {
                continue;
            };
            proposal.setup.letters[square] = None;
            proposal.price += if loser == side { self.values[slot] } else { -self.values[slot] };
            proposal.gaps += 1;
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
            (proposal.copies * assumed_value - proposal.price - lead).abs() + COST_OF_A_GAP * proposal.gaps
        });
        proposals.into_iter().find_map(|Proposal { setup, copies, price, .. }| {
            Some(Handicap { start: Game::new(&self.rules_for(setup, assumed_value)?), copies, price })
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Catalog;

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
