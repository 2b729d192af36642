//! The moves of a piece, from Betza as Fairy-Stockfish plays it.

use std::collections::HashSet;

use super::piece_types::PieceType;
use super::regions::region_of;
use super::variant::{ImportError, Variant};
use crate::catalog::parse_betza;
use crate::grid::{Region, Side, SquareSet};
use crate::piece::{MOST_VECTORS, Movement, Only, Path, UNLIMITED};
use crate::text::quoted;

/// The moves that a piece has anywhere, and those that it has only where pawns take their long step.
pub(super) struct Moves {
    pub(super) usual: Vec<Movement>,
    pub(super) initial: Vec<Movement>,
}

/// Whether Fairy-Stockfish plays the move as written. It has tables for only some riders, hoppers and lame leapers.
fn is_played_alike(movement: &Movement) -> bool {
    match (movement.path, movement.range, movement.legs()) {
        (Path::Screen | Path::Hop, range, legs) => range == UNLIMITED && matches!(legs, (1, 0 | 1)),
        (Path::Lame, range, legs) => range == 1 && matches!(legs, (2, 0..=2) | (3, 2)),
        (_, range, legs) => range == 1 || matches!(legs, (1, 0 | 1)) || (legs, range) == ((2, 1), UNLIMITED),
    }
}

/// Whether two slides or hops share a direction, in which case Fairy-Stockfish keeps only the later.
fn overlap(one: &Movement, other: &Movement) -> bool {
    let shares_a_purpose = (one.may_move() && other.may_move()) || (one.may_capture() && other.may_capture());
    let group = |movement: &Movement| (movement.path.needs_hurdle(), movement.range > 1, movement.from);
    group(one) == group(other)
        && (one.path, one.range) != (other.path, other.range)
        && shares_a_purpose
        && one.vectors().iter().any(|vector| other.vectors().contains(vector))
}

/// Fairy-Stockfish merges the directions of moves along like lines, as if `fR bpR` were `vR vpR`.
fn is_unmixed(movements: &[Movement]) -> bool {
    let line = |movement: &Movement| match movement.legs() {
        (_, 0) => (1, 0),
        (long, short) if long == short => (1, 1),
        legs => legs,
    };
    let way = |movement: &Movement| match movement.path {
        Path::Over | Path::Clear => (movement.range > 1).then_some(Path::Clear),
        path => Some(path),
    };
    [Movement::may_move, Movement::may_capture].into_iter().all(|serves| {
        let blockable = || movements.iter().filter(|&movement| serves(movement) && way(movement).is_some());
        let is_beside = |one: &Movement, other: &Movement| (line(one), one.from) == (line(other), other.from);
        let reach = |of: &Movement| -> HashSet<_> {
            let alike = blockable().filter(|other| is_beside(of, other) && way(of) == way(other));
            alike.flat_map(|each| each.vectors().into_iter().map(|vector| (vector, each.range))).collect()
        };
        // A lame leap along a straight line is blocked just as a slide is.
        let is_harmless = |one: &Movement, other: &Movement| {
            line(one).0 == 1 && !one.path.needs_hurdle() && !other.path.needs_hurdle()
        };
        blockable().all(|one| {
            let mut rivals = blockable().filter(|other| is_beside(one, other) && !is_harmless(one, other));
            rivals.all(|other| reach(one) == reach(other))
        })
    })
}

/// Fairy-Stockfish reads one digit, only after a single atom, and takes it for a rider's range even if it is 1.
fn has_misread_range(betza: &str) -> bool {
    let is_misread = |(at, digit): (usize, &str)| {
        let mut before = betza[..at].chars().rev();
        let atom = before.next().unwrap_or_default();
        let modifiers: String = before.clone().take_while(char::is_ascii_lowercase).collect();
        atom.is_ascii_digit()
            || before.next() == Some(atom)
            || modifiers.contains(['n', 'g'])
            || (digit == "1" && !"WFKRBQN".contains(atom))
    };
    betza.match_indices(|c: char| c.is_ascii_digit()).any(is_misread)
}

fn read(betza: &str) -> Result<Vec<Movement>, String> {
    if betza.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(sign) = betza.chars().find(|c| !c.is_ascii_alphanumeric() && *c != ' ') {
        return Err(format!("Fairy-Stockfish has no {} in its Betza", quoted(&sign.to_string())));
    }
    let reading = parse_betza(betza).map_err(|error| format!("{}; {}", error.cause, error.remedy))?;
    let movements = reading.movements;
    // In Fairy-Stockfish a rider of range 1 clashes with other riders, just as a longer one does.
    let riders = parse_betza(&betza.replace('1', "15")).map(|reading| reading.movements).unwrap_or_default();
    let clashes = || riders.iter().any(|one| riders.iter().any(|other| overlap(one, other))) || !is_unmixed(&riders);
    match reading.disputed.first() {
        Some(group) => Err(format!("programs differ on the directions of {}; spell them out", quoted(group))),
        None if movements.len() > MOST_VECTORS => Err("it has too many moves".to_owned()),
        None if has_misread_range(betza) || !movements.iter().all(is_played_alike) || clashes() => {
            Err(format!("Fairy-Stockfish plays {} otherwise than Betza's notation says", quoted(betza)))
        }
        None => Ok(movements),
    }
}

impl Variant {
    /// Where each side's pieces of this type may land.
    pub(super) fn mobility(&self, piece: PieceType) -> [SquareSet; 2] {
        Side::BOTH.map(|side| {
            let region = self.listed_squares(&piece.mobility_option(side));
            if region.any() { region & self.shape().all() } else { self.shape().all() }
        })
    }

    /// The moves that some types gain between the squares of `diagonalLines`.
    fn moves_on_diagonal_lines(&self, piece: PieceType) -> Vec<Movement> {
        let (shape, squares) = (self.shape(), self.listed_squares("diagonalLines") & self.shape().all());
        let betza = match &*piece.option() {
            _ if squares.is_empty() => "",
            // A file cannot make its king a true wazir, but only a custom piece that moves as one.
            "king" if self.pieces[&piece].betza == "W" && self.is_inherited_from_built_in("king") => "F",
            "wazir" => "F",
            "soldier" => "fF",
            "rook" => "B",
            "janggiCannon" => "pB",
            _ => "",
        };
        let lines = region_of([squares; 2], shape);
        read(betza).unwrap_or_default().into_iter().map(|each| Movement { from: lines, to: lines, ..each }).collect()
    }

    pub(super) fn moves(&self, piece: PieceType) -> Result<Moves, ImportError> {
        let (option, shape) = (piece.option(), self.shape());
        let betza = self.pieces.get(&piece).map_or(piece.betza(), |piece| &piece.betza);
        let movements = read(betza).or_else(|reason| {
            let error = self.error_at(&option, &reason);
            let reading = parse_betza(betza).map_err(|_| error.clone())?;
            self.tolerate(error).map(|()| reading.movements)
        })?;
        let can_be_blocked = |movement: &Movement| movement.path != Path::Clear && movement.path != Path::Over;
        let reason = "Fairy-Stockfish has no rule of check for a king that hops or is lame";
        self.refuse_if(piece == PieceType::KING && movements.iter().any(can_be_blocked), &option, reason)?;

        let is_off_the_board = piece.is("soldier") && self.number("soldierPromotionRank") > shape.ranks();
        self.refuse_if(is_off_the_board, "soldierPromotionRank", "it lies beyond `maxRank`")?;

        let (initial, mut usual): (Vec<_>, Vec<_>) =
            movements.into_iter().partition(|each| each.from != Region::Anywhere);
        let origins = self.squares("doubleStepRegion");
        let initial = initial.into_iter().filter(|movement| movement.may_move() && (origins[0] | origins[1]).any());
        let initial = initial.map(|each| Movement { from: region_of(origins, shape), only: Some(Only::Move), ..each });
        for sideways in usual.iter_mut().filter(|movement| piece.is("soldier") && movement.dy == 0) {
            let is_across = |at, side| shape.own_rank(at, side) + 1 >= self.number("soldierPromotionRank");
            sideways.from =
                region_of(Side::BOTH.map(|side| shape.squares().filter(|&at| is_across(at, side)).collect()), shape);
        }
        usual.extend(self.moves_on_diagonal_lines(piece));
        Ok(Moves { usual, initial: initial.collect() })
    }
}
