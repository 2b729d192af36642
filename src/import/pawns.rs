//! Promotion, en passant and the quiet limit: the rules that Fairy-Stockfish ties to pawns.

use itertools::Itertools;

use super::army::{Army, Unit};
use super::piece_types::PieceType;
use super::regions::{mirrored, named_region, region_of};
use super::variant::ImportError;
use crate::game::{CapturedTo, EnPassant, Promotion, RuleSet};
use crate::grid::{Side, Square, SquareSet};
use crate::piece::Only;

/// One rule of promotion, for one side.
#[derive(Clone, PartialEq)]
struct Choice {
    on: SquareSet,
    is_also_on_leaving: bool,
    to: Vec<usize>,
}

fn is_long(side: Side, from: Square, to: Square) -> bool {
    to.y() - from.y() == 2 * side.forward() && matches!(to.x() - from.x(), -2 | 0 | 2)
}

impl Army<'_> {
    fn landings(&self, unit: &Unit, side: Side, from: SquareSet) -> SquareSet {
        from.into_iter().fold(SquareSet::EMPTY, |all, at| all | unit.stops(self.shape(), side, at).either())
    }

    /// Whether a piece can promote as it captures one of its own kind.
    pub(super) fn can_promote_capturing_own_kind(&self, slot: usize, rule_set: &RuleSet) -> bool {
        let (unit, shape) = (&self.units[slot], self.shape());
        let meets = |side: Side| {
            let placed = shape.squares().filter(|&at| self.start.setup.piece_at(at) == Some((unit.letter, !side)));
            let stands = self.landings(unit, !side, shape.all()) | placed.collect();
            let mut rules = rule_set.promotions.iter().filter(|rule| rule.piece == slot && rule.is_for(side));
            rules.any(|rule| {
                rule.from.is_some() || !rule_set.drops.is_empty() || (rule.on.on(shape).of(side) & stands).any()
            })
        };
        unit.sides().any(meets)
    }

    fn must_promote(&self, unit: &Unit, side: Side) -> bool {
        let variant = self.variant;
        let has_own_form =
            unit.piece != PieceType::PAWN && variant.promotions(unit.letter, side).iter().any(|letter| letter.has_plus);
        (variant.promotes_as_a_pawn(unit.piece, side) && variant.flag("mandatoryPawnPromotion"))
            || (has_own_form && variant.flag("mandatoryPiecePromotion"))
    }

    /// The squares that a unit could reach, but where it would have to promote and cannot.
    pub(super) fn barred(&self, unit: &Unit, side: Side) -> SquareSet {
        let (zone, dead) = (self.variant.squares("promotionRegion")[side.index()], self.dead_ends(unit, side));
        let barred = match self.variant.promotions(unit.letter, side)[..] {
            [] => dead | zone.when(self.must_promote(unit, side)),
            _ => dead - zone,
        };
        barred & self.landings(unit, side, self.shape().all()).when(unit.owners[side.index()])
    }

    fn choices(&self, slot: usize, side: Side) -> Result<Vec<Choice>, ImportError> {
        let (variant, unit) = (self.variant, &self.units[slot]);
        let (zone, anywhere) = (variant.squares("promotionRegion")[side.index()], self.shape().all());
        let letters = variant.promotions(unit.letter, side);
        let to = self.slots_where(|other| letters.contains(&other.letter));
        let has_own_form = unit.piece != PieceType::PAWN && letters.iter().any(|letter| letter.has_plus);
        let is_pawn = variant.promotes_as_a_pawn(unit.piece, side);
        let must = self.must_promote(unit, side);
        let dead = self.dead_ends(unit, side) & self.landings(unit, side, anywhere) & zone;
        let leaves = has_own_form && (self.landings(unit, side, zone) - zone).any();

        let has_wildcard = is_pawn && zone.any() && variant.lists("promotionPieceTypes", side, PieceType::ANY);
        let reason = "Fairy-Stockfish reads no `*` here; list the letters";
        variant.refuse_if(has_wildcard, "promotionPieceTypes", reason)?;
        if to.is_empty() {
            return Ok(Vec::new());
        }
        variant.refuse_if(unit.letter.has_plus, "promotedPieceType", "fairyboard promotes no promoted form again")?;
        let reason = "fairyboard gives the same choices on leaving the zone as on entering";
        variant.refuse_if(leaves && (is_pawn || (dead.any() && !must)), "promotedPieceType", reason)?;
        let forced = if must { zone } else { dead };
        let choices =
            [(zone - forced, [&to[..], &[slot]].concat()), (forced, to)].into_iter().filter(|choice| choice.0.any());
        Ok(choices
            .map(|(on, to)| Choice { on, is_also_on_leaving: leaves, to: to.into_iter().unique().collect() })
            .collect())
    }

    pub(super) fn promotions(&self) -> Result<Vec<Promotion>, ImportError> {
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
                let (matter, choices) = (Side::BOTH.map(|other| other == side), &by_side[side.index()]);
                let only = (unit.owners == [true; 2]).then_some(side);
                choices.iter().for_each(|choice| add(choice, mirrored([choice.on; 2], matter, shape), only));
            }
        }
        Ok(rules)
    }

    /// In Fairy-Stockfish any initial move can be taken en passant, by a pawn or by a listed piece's capture-only move.
    pub(super) fn en_passant(&self) -> Result<EnPassant, ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let is_initial = |unit: &Unit, side, from, to| !unit.usual_stops(shape, side, from).has(to);
        let gives = |unit: &Unit| {
            unit.has_quiet_move(shape, |side, from, to| from.distance(to) > 1 && is_initial(unit, side, from, to))
        };
        let is_listed =
            |unit: &Unit, side| unit.piece == PieceType::PAWN || variant.lists("enPassantTypes", side, unit.piece);
        let takes = |unit: &Unit| {
            unit.sides().any(|side| is_listed(unit, side))
                && unit.kind.movements().iter().any(|movement| movement.only == Some(Only::Capture))
        };
        // `enPassantRegion` is by the side that captures, but our region is by the side that crosses.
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
            let reason = "in fairyboard the same kinds give and take en passant, after two ranks forward";
            variant.refuse_if(differs || (unit.can_capture() && !captures_alike), &unit.piece.option(), reason)?;
            // In Fairy-Stockfish a pawn takes en passant outside its region, and a diagonal step is judged by its end.
            let is_misjudged = |side: Side, from: Square, to: Square| {
                let (open, crossed) = (open[side.index()], from.halfway_to(to));
                let is_barred = |taker: &Unit| {
                    taker.piece == PieceType::PAWN && !variant.mobility(taker.piece)[(!side).index()].has(crossed)
                };
                is_long(side, from, to)
                    && open.has(crossed)
                    && ((from.x() != to.x() && !open.has(to)) || self.units.iter().any(is_barred))
            };
            let reason = "it must hold where a diagonal double step ends, and no square that a pawn may not enter";
            variant.refuse_if(unit.has_quiet_move(shape, is_misjudged), "enPassantRegion", reason)?;
        }
        Ok(EnPassant { kinds: kinds.into(), on: region_of(open, shape) })
    }

    /// The kinds that a capture en passant could promote to. In Fairy-Stockfish it never promotes.
    pub(super) fn promotions_en_passant(&self, rule_set: &RuleSet) -> Result<Vec<usize>, ImportError> {
        let (shape, EnPassant { kinds, on }) = (self.shape(), &rule_set.en_passant);
        let is_reached = |rule: &&Promotion| {
            let would_promote = |side: Side, from: Square, to| {
                is_long(side, from, to)
                    && rule.is_for(!side)
                    && self.units[rule.piece].owners[(!side).index()]
                    && (rule.on.on(shape).of(!side) & on.on(shape).of(side)).has(from.halfway_to(to))
            };
            kinds.contains(&rule.piece)
                && kinds.iter().any(|&slot| self.units[slot].has_quiet_move(shape, would_promote))
        };
        let rules = rule_set.promotions.iter().filter(is_reached).collect_vec();
        let reason = "a capture en passant into it promotes in fairyboard, and not in Fairy-Stockfish";
        let is_compulsory = |rule: &&Promotion| !rule.to.contains(&rule.piece);
        self.variant.refuse_if(rules.iter().any(is_compulsory), "promotionRegion", reason)?;
        let optional = rules.into_iter().filter(|rule| !is_compulsory(rule));
        Ok(optional.flat_map(|rule| rule.to.iter().copied().filter(|&to| to != rule.piece)).unique().collect())
    }

    /// The kinds whose moves can restart the count of quiet moves, each with the sides for which they do.
    fn zeroing_kinds(&self) -> impl Iterator<Item = (&Unit, Side)> {
        let all = self.units.iter().flat_map(|unit| unit.sides().map(move |side| (unit, side)));
        all.filter(|&(unit, side)| self.variant.lists("nMoveRuleTypes", side, unit.piece))
    }

    /// Whether this is a king with other moves. Fairy-Stockfish judges their reversibility by a usual king's.
    fn is_changed_king(&self, unit: &Unit) -> bool {
        unit.piece == PieceType::KING && self.variant.pieces[&unit.piece].betza != "K"
    }

    /// Unless captures go to a hand, Fairy-Stockfish forgets the positions before the halfmove clock's last reset.
    pub(super) fn refuse_forgotten_repetitions(&self, rule_set: &RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        if rule_set.repetition.is_none() || variant.flag("capturesToHand") {
            return Ok(());
        }
        let reason = "Fairy-Stockfish overlooks a repetition by moves that restart its count; add `nFoldRule = 0`";
        let returns = self.zeroing_kinds().any(|(unit, _)| self.is_changed_king(unit) || unit.can_return(self.shape()));
        variant.refuse_if(returns, "nMoveRuleTypes", reason)?;
        let becomes = |one: usize, other: usize| {
            let unit = &self.units[one];
            unit.sides().any(|side| variant.promotions(unit.letter, side).contains(&self.units[other].letter))
        };
        let mut promoting = rule_set.promotions.iter().map(|rule| rule.piece);
        let is_circular = promoting.any(|one| {
            !self.units[one].kind.only_goes_forward()
                && (0..self.units.len()).any(|other| becomes(one, other) && becomes(other, one))
        });
        variant.refuse_if(is_circular, "promotionPieceTypes", reason)
    }

    /// In Fairy-Stockfish a flip resets no clock, and a move counts as reversible even from outside the piece's region.
    fn refuse_other_counts(&self, rule_set: &RuleSet, has_quiet_moves: bool) -> Result<(), ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let has_flips = has_quiet_moves && rule_set.captured_to == CapturedTo::Flipped;
        variant.refuse_if(has_flips, "nMoveRule", "in fairyboard a flip restarts the count")?;
        let differs = |(unit, side): (&Unit, Side)| {
            let (region, slot) = (variant.mobility(unit.piece)[side.index()], self.slot_of(unit.letter));
            let is_used = |at| region.has(at) || self.start.setup.piece_at(at) == Some((unit.letter, side));
            let is_judged_otherwise = |mover, from, to| {
                let is_one_way = !unit.stops(shape, side, to).quiet.has(from);
                mover == side && is_used(from) && is_one_way != unit.is_one_way(shape, side, from, to)
            };
            let castles =
                !rule_set.castling.with.is_empty() && rule_set.castling_kings().iter().any(|&king| Some(king) == slot);
            castles
                || self.is_changed_king(unit)
                || (unit.has_one_way_move(shape) && unit.has_quiet_move(shape, is_judged_otherwise))
        };
        let reason = "fairyboard would restart the count after other moves of these pieces";
        variant.refuse_if(self.zeroing_kinds().any(differs), "nMoveRuleTypes", reason)
    }

    /// Sets the quiet limit, and lists the zeroing kinds only if they differ from the default.
    pub(super) fn set_quiet_limit(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let has_quiet_moves = self.units.iter().any(|unit| unit.has_quiet_move(shape, |_, _, _| true));
        let has_hands = rule_set.drops.iter().any(|rule| !rule.options.is_endless);
        let limit = if has_quiet_moves || !has_hands { variant.number("nMoveRule").unsigned_abs() } else { 0 };
        rule_set.quiet_limit = Some(limit);
        if limit == 0 {
            return Ok(());
        }
        self.refuse_other_counts(rule_set, has_quiet_moves)?;
        let is_listed = |unit: &Unit, side| variant.lists("nMoveRuleTypes", side, unit.piece);
        let pawns =
            self.slots_where(|unit| unit.sides().any(|side| is_listed(unit, side)) && unit.has_one_way_move(shape));
        let is_one_sided = |&slot: &usize| self.units[slot].sides().any(|side| !is_listed(&self.units[slot], side));
        let reason = "in fairyboard a kind restarts the count for both sides or neither";
        variant.refuse_if(pawns.iter().any(is_one_sided), "nMoveRuleTypes", reason)?;
        let forward = self.slots_where(|unit| unit.kind.only_goes_forward() && unit.has_one_way_move(shape));
        if has_hands
            || !rule_set.effects.is_empty()
            || pawns != forward
            || rule_set.promotions.iter().any(|rule| !pawns.contains(&rule.piece))
        {
            rule_set.zeroing_kinds = Some(pawns.into());
        }
        Ok(())
    }
}
