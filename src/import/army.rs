//! The kinds that can ever be in play in a variant, by slot.

use std::cmp::Reverse;

use itertools::Itertools;

use super::moves::Moves;
use super::piece_types::PieceType;
use super::regions::{mirrored, region_of};
use super::start::Start;
use super::variant::{ImportError, Variant, sided};
use crate::catalog::MOST_KINDS_IN_PLAY;
use crate::grid::{Region, Shape, Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Letter, Movement, Targets};

pub(super) struct Unit {
    /// The type whose rules it follows. For `+P`, that is what P is promoted to.
    pub(super) piece: PieceType,
    pub(super) letter: Letter,
    /// Whether each side can ever have such a piece.
    pub(super) owners: [bool; 2],
    pub(super) kind: ConcretePieceType,
    /// The kind without its initial moves and without its mobility region.
    unrestricted: ConcretePieceType,
}

impl Unit {
    /// The squares that the unit could reach on an empty board, by any of its moves.
    pub(super) fn stops(&self, shape: Shape, side: Side, from: Square) -> Targets {
        self.kind.tables(shape, side).stops(from)
    }

    pub(super) fn usual_stops(&self, shape: Shape, side: Side, from: Square) -> SquareSet {
        self.unrestricted.tables(shape, side).stops(from).quiet
    }

    /// The squares that the unit would attack from `from`, if it had no mobility region.
    pub(super) fn unrestricted_captures(&self, shape: Shape, side: Side, from: SquareSet) -> SquareSet {
        let tables = self.unrestricted.tables(shape, side);
        from.into_iter().fold(SquareSet::EMPTY, |all, at| all | tables.stops(at).capture)
    }

    pub(super) fn sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|side| self.owners[side.index()])
    }

    /// Whether `condition` holds for the side, origin and target of one of the unit's quiet moves.
    pub(super) fn has_quiet_move(&self, shape: Shape, condition: impl Fn(Side, Square, Square) -> bool) -> bool {
        let targets = |side, from| self.stops(shape, side, from).quiet.into_iter();
        self.sides().any(|side| shape.squares().any(|from| targets(side, from).any(|to| condition(side, from, to))))
    }

    pub(super) fn can_capture(&self) -> bool {
        self.kind.movements().iter().any(Movement::may_capture)
    }

    /// Whether the unit has a move that it could not make backward.
    pub(super) fn has_one_way_move(&self, shape: Shape) -> bool {
        self.has_quiet_move(shape, |side, from, to| self.is_one_way(shape, side, from, to))
    }

    pub(super) fn is_one_way(&self, shape: Shape, side: Side, from: Square, to: Square) -> bool {
        !self.usual_stops(shape, side, to).has(from)
    }

    /// Whether the unit could return, in several moves, from a move that it cannot make backward.
    pub(super) fn can_return(&self, shape: Shape) -> bool {
        let returns = |side, from| {
            let (mut sources, mut last) = (Square::set(from), SquareSet::EMPTY);
            while sources != last {
                last = sources;
                sources |= shape.squares().filter(|&at| (self.stops(shape, side, at).quiet & last).any()).collect();
            }
            (self.stops(shape, side, from).quiet & sources).into_iter().any(|to| self.is_one_way(shape, side, from, to))
        };
        !self.kind.only_goes_forward() && self.sides().any(|side| shape.squares().any(|from| returns(side, from)))
    }
}

pub(super) struct Army<'a> {
    pub(super) variant: &'a Variant,
    pub(super) start: Start,
    pub(super) units: Vec<Unit>,
    /// The slots of the king and of the pseudo-royal pieces.
    pub(super) royals: Vec<usize>,
}

fn with_plus(letter: Letter) -> Letter {
    Letter { has_plus: true, ..letter }
}

impl Variant {
    fn type_lettered(&self, letter: Letter) -> Option<PieceType> {
        let plain = self.type_of(letter.character)?;
        if letter.has_plus { self.promoted.get(&plain).copied() } else { Some(plain) }
    }

    pub(super) fn promotes_as_a_pawn(&self, piece: PieceType, side: Side) -> bool {
        piece == PieceType::PAWN || (piece != PieceType::KING && self.lists("promotionPawnTypes", side, piece))
    }

    /// The letters that a piece may promote to: a pawn's choices, and then its own promoted form.
    pub(super) fn promotions(&self, letter: Letter, side: Side) -> Vec<Letter> {
        let has_zone = self.squares("promotionRegion")[side.index()].any();
        let Some(piece) = self.type_lettered(letter).filter(|&piece| has_zone && piece != PieceType::KING) else {
            return Vec::new();
        };
        let is_pawn = self.promotes_as_a_pawn(piece, side);
        let choices = self.types(&sided("promotionPieceTypes", side)).into_iter().filter(|_| is_pawn);
        let choices = choices.filter_map(|choice| Some(Letter::plain(self.pieces.get(&choice)?.letter)));
        choices.chain(self.promoted.contains_key(&piece).then(|| with_plus(letter))).unique().collect()
    }

    /// Each letter that a side can come to have.
    fn obtainable_letters(&self, start: &Start) -> Vec<(Letter, Side)> {
        let in_hand = start.setup.hands.iter().map(|letter| (letter.capital(), letter.side()));
        let endless = self.pieces.values().filter(|_| self.has_endless_drops && self.flag("pieceDrops"));
        let endless = endless.flat_map(|piece| Side::BOTH.map(|side| (Letter::plain(piece.letter), side)));
        let on_board = start.setup.pieces().map(|(_, letter, side)| (letter, side));
        let mut found = on_board.chain(in_hand).chain(endless).unique().collect_vec();
        let goes_to_hand = self.flag("capturesToHand") && self.flag("pieceDrops");
        let mut next = 0;
        while let Some(&(letter, side)) = found.get(next) {
            let promoted = self.promotions(letter, side).into_iter().map(|letter| (letter, side));
            let taken = goes_to_hand.then_some((Letter::plain(letter.character), !side));
            let flipped = (self.text("flipEnclosedPieces") != "none").then_some((letter, !side));
            let plain = Letter::plain(letter.character);
            let is_two_faced = self.type_of(plain.character).is_some_and(|piece| self.promoted.contains_key(&piece));
            let demoted = self.flag("pieceDemotion").then_some((plain, side));
            let dropped = (is_two_faced && self.flag("dropPromoted")).then_some((with_plus(letter), side));
            found = found
                .into_iter()
                .chain(promoted)
                .chain(taken)
                .chain(flipped)
                .chain(demoted)
                .chain(dropped)
                .unique()
                .collect();
            next += 1;
        }
        found
    }

    fn unit(&self, letter: Letter, owners: [bool; 2]) -> Result<Unit, ImportError> {
        let unknown = || {
            self.error_at("startFen", &format!("no piece has the letter `{letter}`; define one, as in `knight = n`"))
        };
        let piece = self.type_lettered(letter).ok_or_else(unknown)?;
        let lettered = "a piece promotes to a type that has no letter, and so cannot move in Fairy-Stockfish";
        self.refuse_if(!self.pieces.contains_key(&piece), "promotedPieceType", lettered)?;
        let Moves { usual, initial } = self.moves(piece)?;
        let to = region_of(mirrored(self.mobility(piece), owners, self.shape()), self.shape());
        let kind = |movements| {
            ConcretePieceType::new("unnamed", letter.character, movements)
                .map_err(|error| self.error_at(&piece.option(), &error.to_string()))
        };
        let within = |region: Region| match region {
            Region::Anywhere => to,
            _ => {
                let squares = |side| region.on(self.shape()).of(side) & to.on(self.shape()).of(side);
                region_of(Side::BOTH.map(squares), self.shape())
            }
        };
        let bound =
            usual.iter().chain(&initial).map(|&movement| Movement { to: within(movement.to), ..movement }).collect();
        Ok(Unit { piece, letter, owners, kind: kind(bound)?, unrestricted: kind(usual)? })
    }
}

impl<'a> Army<'a> {
    pub(super) fn of(variant: &'a Variant) -> Result<Army<'a>, ImportError> {
        let start = variant.start()?;
        let obtainable_letters = variant.obtainable_letters(&start);
        let mut units = Vec::new();
        for letter in obtainable_letters.iter().map(|entry| entry.0).unique() {
            units.push(variant.unit(letter, Side::BOTH.map(|side| obtainable_letters.contains(&(letter, side))))?);
        }
        variant.fail_if(units.is_empty(), "startFen", "it has no pieces")?;
        let are_too_many = units.len() > MOST_KINDS_IN_PLAY;
        variant.fail_if(are_too_many, "promotedPieceType", "with promoted forms there are over 26 kinds")?;
        // The king comes first and then the most mobile, which is the order in which promotions are offered.
        let shape = variant.shape();
        let rank = |unit: &Unit| {
            let reach = unit.stops(shape, Side::White, shape.centre()).either().len();
            let Unit { letter: Letter { has_plus, character }, piece, .. } = *unit;
            (has_plus, piece != PieceType::KING, piece == PieceType::PAWN, Reverse(reach), piece, character)
        };
        units.sort_by_key(rank);
        let mut army = Army { variant, start, units, royals: Vec::new() };
        army.royals = army.find_royals()?;
        Ok(army)
    }

    pub(super) fn shape(&self) -> Shape {
        self.start.setup.shape
    }

    pub(super) fn slot_of(&self, letter: Letter) -> Option<usize> {
        self.units.iter().position(|unit| unit.letter == letter)
    }

    pub(super) fn slots_where(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len()).filter(|&slot| is_wanted(&self.units[slot])).collect()
    }

    pub(super) fn slots_of(&self, types: &[PieceType]) -> Vec<usize> {
        self.slots_where(|unit| types.contains(&unit.piece) || types.contains(&PieceType::ANY))
    }

    /// The squares that `immobilityIllegal` forbids: those from which the unit could reach only walls.
    pub(super) fn dead_ends(&self, unit: &Unit, side: Side) -> SquareSet {
        let (shape, applies) = (self.shape(), self.variant.flag("immobilityIllegal"));
        let open = shape.all() - self.start.setup.walls;
        open.into_iter().filter(|&at| applies && (unit.usual_stops(shape, side, at) & open).is_empty()).collect()
    }
}
