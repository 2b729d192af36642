//! Translates the castling options, and the rights that `startFen` gives.

use super::army::Army;
use super::piece_types::PieceType;
use super::variant::{ImportError, sided};
use crate::game::{Castling, FreeCastling, Setup};
use crate::grid::{Side, Square};
use crate::piece::{Movement, Path};

impl Army<'_> {
    fn stands(&self, option: &str, side: Side, square: Square) -> bool {
        let slot =
            self.start.setup.piece_at(square).filter(|piece| piece.1 == side).and_then(|piece| self.slot_of(piece.0));
        slot.is_some_and(|slot| self.variant.lists(option, side, self.units[slot].piece))
    }

    /// The king and the partner that one letter of the castling field stands for.
    fn castle(&self, right: char) -> Option<(Side, Square, Square)> {
        let (variant, shape) = (self.variant, self.shape());
        let side = if right.is_ascii_uppercase() { Side::White } else { Side::Black };
        let rank = || shape.squares().filter(move |&at| shape.own_rank(at, side) + 1 == variant.number("castlingRank"));
        let kings: Vec<Square> = rank().filter(|&at| self.stands("castlingKingPiece", side, at)).collect();
        let king = kings.iter().find(|king| kings.len() == 1 || king.x() + 1 == variant.number("castlingKingFile"))?;
        let mut partners = rank().filter(|&at| self.stands("castlingRookPieces", side, at));
        let partner = match right.to_ascii_lowercase() {
            'k' => partners.filter(|at| at.x() < variant.number("castlingRookKingsideFile")).max_by_key(|at| at.x()),
            'q' => {
                partners.filter(|at| at.x() + 1 >= variant.number("castlingRookQueensideFile")).min_by_key(|at| at.x())
            }
            file => partners.find(|at| at.file_letter() == file),
        }?;
        Some((side, *king, partner))
    }

    /// Refuses castles that the two programs play differently. `to` has the king's queenside and kingside files.
    fn refuse_odd_castles(&self, castles: &[(Side, Square, Square)], to: [i32; 2]) -> Result<(), ImportError> {
        let variant = self.variant;
        for &(side, king, partner) in castles {
            let is_short = partner > king;
            let shares_a_wing =
                castles.iter().any(|other| other.0 == side && other.2 != partner && (other.2 > king) == is_short);
            let reason = "two of its castling rights are for one side of a king; keep one";
            variant.refuse_if(shares_a_wing, "startFen", reason)?;
            let steps = (to[usize::from(is_short)] - king.x()) * if is_short { 1 } else { -1 };
            // Fairy-Stockfish looks for attacks on the king before its partner has landed.
            let is_usual = steps > 0 && [0, self.shape().files() - 1].contains(&partner.x());
            let is_misled = |movement: &Movement| {
                let crosses = movement.may_capture() && movement.vectors().iter().any(|vector| vector.1 == 0);
                crosses && ((movement.path == Path::Hop && !is_usual) || (movement.path == Path::Screen && steps <= 0))
            };
            let has_misled_hopper =
                !self.royals.is_empty() && self.units.iter().flat_map(|unit| unit.kind.movements()).any(is_misled);
            let reason = "from these squares, Fairy-Stockfish misjudges whether a piece that hops attacks the king";
            variant.refuse_if(has_misled_hopper, "castling", reason)?;
            let reason = "Fairy-Stockfish offers other walls when a king castles away from its partner, or stays";
            variant.refuse_if(variant.text("wallingRule") != "none" && steps <= 0, "wallingRule", reason)?;
        }
        Ok(())
    }

    /// Returns the castling rule, and the start position with only the rights that its pieces can have.
    pub(super) fn castling(&self) -> Result<(Castling, Setup), ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let is_allowed = variant.flag("castling");
        for option in ["castlingKingPiece", "castlingRookPieces"] {
            let is_any = Side::BOTH.into_iter().any(|side| variant.lists(option, side, PieceType::ANY));
            let has_wildcard = is_any && is_allowed && self.start.rights != "-";
            variant.fail_if(has_wildcard, option, "name the pieces that castle")?;
        }
        let castles: Vec<_> =
            self.start.rights.chars().filter(|_| is_allowed).filter_map(|right| self.castle(right)).collect();
        let slots = |option| {
            let types = Side::BOTH.into_iter().flat_map(|side| variant.types(&sided(option, side)));
            self.slots_of(&types.collect::<Vec<_>>())
        };
        let (kings, with) = (slots("castlingKingPiece"), slots("castlingRookPieces"));
        let is_royal = self.royals.first().is_some_and(|&royal| kings == [royal]);
        let to = ["castlingQueensideFile", "castlingKingsideFile"].map(|option| variant.number(option) - 1);
        let is_at_home = |&(side, king, partner): &(Side, Square, Square)| {
            (king.x(), shape.own_rank(king, side)) == (4, 0) && [0, 7].contains(&partner.x())
        };
        // Without rights, the plain form is kept if another FEN could give some, as that is nearer to the base.
        let possible: Vec<_> = if castles.is_empty() {
            "KQkq".chars().filter_map(|right| self.castle(right)).collect()
        } else {
            castles.clone()
        };
        let is_plain = is_royal
            && (shape.files(), to) == (8, [2, 6])
            && !variant.flag("chess960")
            && !possible.is_empty()
            && possible.iter().all(is_at_home);

        let right = |&(side, _, partner): &(Side, Square, Square)| {
            let letter = partner.file_letter().to_string().replace('k', "(k)");
            if side == Side::White { letter.to_ascii_uppercase() } else { letter }
        };
        let rights = if castles.is_empty() { "-".to_owned() } else { castles.iter().map(right).collect() };
        // The other letters of the field name the gates.
        let has_gates = variant.flag("seirawanGating");
        let reason = "in fairyboard gates go only with the castling of chess";
        variant.refuse_if(has_gates && !castles.is_empty() && !is_plain, "seirawanGating", reason)?;
        let rights = if has_gates { self.start.rights.clone() } else { rights };
        let claims =
            Setup::read(&format!("{} {rights} -", Setup::empty(shape)), shape).ok().and_then(|setup| setup.castling);
        let setup = Setup { castling: claims, ..self.start.setup.clone() };

        if castles.is_empty() && !(is_allowed && is_plain) {
            return Ok((Castling::default(), setup));
        }
        let has_another_king = |&(side, king, _): &(Side, Square, Square)| {
            let nearness = |at: Square| (shape.own_rank(at, side), (2 * at.x() + 1 - shape.files()).abs(), at);
            shape.squares().any(|at| self.stands("castlingKingPiece", side, at) && nearness(at) < nearness(king))
        };
        let reason = "of several kings, fairyboard castles the one nearest to the middle";
        variant.refuse_if(castles.iter().any(has_another_king), "castlingKingFile", reason)?;
        let reason = "Fairy-Stockfish castles no other piece while there is a king";
        variant.refuse_if(!is_royal && self.slots_of(&[PieceType::KING]).len() == 1, "castlingKingPiece", reason)?;
        variant.refuse_if(to[0] > to[1], "castlingQueensideFile", "it lies beyond `castlingKingsideFile`")?;
        self.refuse_odd_castles(&castles, to)?;
        let king = if is_royal { Vec::new() } else { kings };
        let free =
            (!is_plain).then(|| FreeCastling { king: king.into(), to: (to != [2, shape.files() - 2]).then_some(to) });
        Ok((Castling { with: with.into(), free }, setup))
    }
}
