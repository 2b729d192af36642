//! Promotion, en passant and the quiet limit: the rules that Fairy-Stockfish ties to pawns.

use super::army::{Army, Unit};
use super::piece_types::PieceType;
use super::regions::{mirrored, named_region, region_of};
use super::variant::Fault;
use crate::game::{EnPassant, Promotion, Terms};
use crate::grid::{Side, Square, SquareSet};
use crate::piece::Only;

/// One rule of promotion, for one side.
#[derive(Clone, PartialEq)]
struct Choice {
    on: SquareSet,
    is_also_on_leaving: bool,
    to: Vec<usize>,
}

impl Army<'_> {
    fn landings(&self, unit: &Unit, side: Side, from: SquareSet) -> SquareSet {
        from.into_iter().fold(SquareSet::EMPTY, |all, at| all | unit.stops(self.shape(), side, at).either())
    }

    fn choices(&self, slot: usize, side: Side) -> Result<Vec<Choice>, Fault> {
        let (variant, unit) = (self.variant, &self.units[slot]);
        let (zone, anywhere) = (variant.squares("promotionRegion")[side.index()], self.shape().all());
        let letters = variant.promotions(unit.letter, side);
        let to = self.slots_where(|other| letters.contains(&other.letter));
        let has_own_form = unit.piece != PieceType::PAWN && letters.iter().any(|letter| letter.has_plus);
        let is_pawn = variant.promotes_as_a_pawn(unit.piece, side);
        let must = (is_pawn && variant.flag("mandatoryPawnPromotion"))
            || (has_own_form && variant.flag("mandatoryPiecePromotion"));
        let dead = self.dead_ends(unit, side) & self.landings(unit, side, anywhere);
        let leaves = has_own_form && (self.landings(unit, side, zone) - zone).any();

        let barred = "fairyboard has no squares that a piece attacks and may not enter";
        variant.refuse_if((dead - zone.when(!to.is_empty())).any(), "immobilityIllegal", barred)?;
        if to.is_empty() {
            variant.refuse_if(
                must && (self.landings(unit, side, anywhere) & zone).any(),
                "promotionPieceTypes",
                "a pawn must promote, and has nothing to become",
            )?;
            return Ok(Vec::new());
        }
        variant.refuse_if(unit.letter.has_plus, "promotedPieceType", "fairyboard promotes no promoted form again")?;
        variant.refuse_if(
            leaves && (is_pawn || (dead.any() && !must)),
            "promotedPieceType",
            "fairyboard gives the same choices on leaving the zone as on entering",
        )?;
        let forced = if must { zone } else { dead };
        let choices =
            [(zone - forced, [&to[..], &[slot]].concat()), (forced, to)].into_iter().filter(|choice| choice.0.any());
        Ok(choices.map(|(on, to)| Choice { on, is_also_on_leaving: leaves, to: crate::game::distinct(to) }).collect())
    }

    pub(super) fn promotions(&self) -> Result<Vec<Promotion>, Fault> {
        let (shape, mut rules) = (self.shape(), Vec::new());
        for (slot, unit) in self.units.iter().enumerate() {
            let mut by_side = [Vec::new(), Vec::new()];
            for side in unit.sides() {
                by_side[side.index()] = self.choices(slot, side)?;
            }
            let mut add = |choice: &Choice, squares, side| {
                let on = named_region(squares, shape);
                let (from, to) = (choice.is_also_on_leaving.then_some(on), choice.to.clone().into());
                rules.push(Promotion { piece: slot, on, from, to, side });
            };
            let [white, black] = &by_side;
            let are_alike = |(one, other): (&Choice, &Choice)| *one == Choice { on: one.on, ..other.clone() };
            if white.len() == black.len() && white.iter().zip(black).all(are_alike) {
                white.iter().zip(black).for_each(|(white, black)| add(white, [white.on, black.on], None));
                continue;
            }
            for side in Side::BOTH {
                let (matter, only) =
                    (Side::BOTH.map(|other| other == side), (unit.owners == [true; 2]).then_some(side));
                by_side[side.index()]
                    .iter()
                    .for_each(|choice| add(choice, mirrored([choice.on; 2], matter, shape), only));
            }
        }
        Ok(rules)
    }

    /// There, any move that a piece has only at first can be taken in passing, by a pawn or by a listed piece's move that only captures.
    pub(super) fn en_passant(&self, promotions: &[Promotion]) -> Result<EnPassant, Fault> {
        let (variant, shape) = (self.variant, self.shape());
        let is_initial = |unit: &Unit, side, from, to| !unit.usual_stops(shape, side, from).has(to);
        let is_long = |side: Side, from: Square, to: Square| {
            to.y() - from.y() == 2 * side.forward() && matches!(to.x() - from.x(), -2 | 0 | 2)
        };
        let gives = |unit: &Unit| {
            unit.has_quiet_move(shape, |side, from, to| from.distance(to) > 1 && is_initial(unit, side, from, to))
        };
        let is_listed =
            |unit: &Unit, side| unit.piece == PieceType::PAWN || variant.lists("enPassantTypes", side, unit.piece);
        let takes = |unit: &Unit| {
            unit.sides().any(|side| is_listed(unit, side))
                && unit.kind.movements().iter().any(|movement| movement.only == Some(Only::Capture))
        };
        // Its regions are those of the side that captures, and ours of the side that crosses.
        let [white, black] = variant.squares("enPassantRegion");
        let (open, kinds) = ([black, white], self.slots_where(|unit| gives(unit) || takes(unit)));
        if !self.units.iter().any(gives) || !self.units.iter().any(takes) || (white | black).is_empty() {
            return Ok(EnPassant::default());
        }
        for unit in kinds.iter().map(|&slot| &self.units[slot]) {
            let captures_alike = unit.sides().all(|side| is_listed(unit, side))
                && unit.kind.movements().iter().all(|movement| movement.only.is_some());
            let differs = unit
                .has_quiet_move(shape, |side, from, to| is_initial(unit, side, from, to) != is_long(side, from, to));
            variant.refuse_if(
                differs || (unit.can_capture() && !captures_alike),
                &unit.piece.option(),
                "in fairyboard the same kinds give and take en passant, after two ranks forward",
            )?;
            let would_promote = |side: Side, from: Square, to| {
                let mut rules = promotions.iter().filter(|rule| {
                    kinds.contains(&rule.piece) && rule.is_for(!side) && self.units[rule.piece].owners[(!side).index()]
                });
                is_long(side, from, to)
                    && rules.any(|rule| (rule.on.on(shape).of(!side) & open[side.index()]).has(from.halfway_to(to)))
            };
            variant.refuse_if(
                unit.has_quiet_move(shape, would_promote),
                "promotionRegion",
                "a capture en passant into it promotes in fairyboard, and not in Fairy-Stockfish",
            )?;
        }
        Ok(EnPassant { kinds: kinds.into(), on: region_of(open, shape) })
    }

    /// The plain number where that counts alike, and else the table.
    pub(super) fn set_quiet_limit(&self, terms: &mut Terms) -> Result<(), Fault> {
        let (variant, shape) = (self.variant, self.shape());
        let has_quiet_moves = self.units.iter().any(|unit| unit.has_quiet_move(shape, |_, _, _| true));
        let has_hands = terms.drops.iter().any(|rule| !rule.conditions.is_endless);
        let limit = if has_quiet_moves || !has_hands { variant.number("nMoveRule").unsigned_abs() } else { 0 };
        terms.quiet_limit = Some(limit);
        if limit == 0 {
            return Ok(());
        }
        let is_listed = |unit: &Unit, side| variant.lists("nMoveRuleTypes", side, unit.piece);
        let pawns =
            self.slots_where(|unit| unit.sides().any(|side| is_listed(unit, side)) && unit.has_one_way_move(shape));
        let is_one_sided = |&slot: &usize| self.units[slot].sides().any(|side| !is_listed(&self.units[slot], side));
        variant.refuse_if(
            pawns.iter().any(is_one_sided),
            "nMoveRuleTypes",
            "in fairyboard a kind restarts the count for both sides or neither",
        )?;
        let forward = self.slots_where(|unit| unit.kind.only_goes_forward() && unit.has_one_way_move(shape));
        if has_hands || pawns != forward || terms.promotions.iter().any(|rule| !pawns.contains(&rule.piece)) {
            terms.restarters = Some(pawns.into());
        }
        Ok(())
    }
}
