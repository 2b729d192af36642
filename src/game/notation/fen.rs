//! FEN: positions as text. A [`Setup`] is what the text says, before any game has checked it.

use std::fmt;

use super::{foreign, placement};
use crate::game::rules::castling::FenRight;
use crate::game::rules::checks::CheckCount;
use crate::game::rules::en_passant::EnPassantTarget;
use crate::game::{Count, Pending, Position, Rules};
use crate::grid::{BySquare, Shape, Side, Square, SquareSet};
use crate::piece::Letter;
use crate::text::quoted;

/// The commonest of EPD's operations, which are known even without their closing `;`.
const OPCODES: [&str; 10] = ["bm", "am", "dm", "id", "ce", "pv", "sm", "c0", "hmvc", "fmvn"];

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {remedy}")]
pub struct PositionError {
    pub(crate) cause: String,
    pub(crate) remedy: String,
}

impl PositionError {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }
}

/// An unchecked position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) shape: Shape,
    /// The letter of the piece on each square, in upper case for White.
    pub(crate) letters: BySquare<Option<Letter>>,
    pub(crate) walls: SquareSet,
    /// The squares of the pieces that are marked as promoted, each with its earlier letter if the text gives one.
    pub(crate) origins: Vec<(Square, Option<Letter>)>,
    pub(crate) hands: Vec<Letter>,
    /// Whether the hands are written, as `[]`, even when they are empty.
    pub(crate) shows_hands: bool,
    pub(crate) turn: Side,
    /// `None` means that the field was left out, which claims every right that the pieces can have.
    pub(crate) castling: Option<Vec<FenRight>>,
    pub(crate) en_passant: Option<EnPassantTarget>,
    /// The limit of a count, in plies. Unless it is 0, `halfmove_clock` holds the plies counted.
    pub(crate) count_limit: Option<u8>,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u64,
    pub(crate) checks: Option<CheckCount>,
    pub(crate) pending: Option<Pending>,
    /// The pieces that a pending chain has jumped, and that have not left the board yet.
    pub(crate) jumped: SquareSet,
    /// The passes in a row that led here, in a game that two of them end.
    pub(crate) passes: u8,
}

impl Setup {
    pub(crate) fn empty(shape: Shape) -> Setup {
        Setup {
            shape,
            letters: BySquare::blank(shape),
            walls: SquareSet::EMPTY,
            origins: Vec::new(),
            hands: Vec::new(),
            shows_hands: false,
            checks: None,
            pending: None,
            jumped: SquareSet::EMPTY,
            passes: 0,
            turn: Side::White,
            castling: None,
            en_passant: None,
            count_limit: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    pub(crate) fn put(&mut self, square: Square, letter: Letter, side: Side) {
        self.letters[square] = Some(letter.of(side));
    }

    /// The capital letter and the side of the piece on `square`.
    pub(crate) fn piece_at(&self, square: Square) -> Option<(Letter, Side)> {
        let letter = self.letters[square]?;
        Some((letter.capital(), letter.side()))
    }

    /// Each piece's square, capital letter and side.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Letter, Side)> {
        self.shape.squares().filter_map(|square| self.piece_at(square).map(|(letter, side)| (square, letter, side)))
    }

    /// The squares of the pieces with this letter, in its side's case.
    pub(crate) fn squares_of(&self, letter: Letter) -> SquareSet {
        self.shape.squares().filter(|&square| self.letters[square] == Some(letter)).collect()
    }

    /// Whether a piece with this letter, in its side's case, is on the board or in hand.
    pub(crate) fn has(&self, letter: Letter) -> bool {
        self.hands.contains(&letter) || self.squares_of(letter).any()
    }

    /// Reads and removes the check counts, passes and a pending turn, which are recognised by their form and not their place.
    fn take_rare_fields(&mut self, fields: &mut Vec<&str>) {
        let operations =
            fields.iter().skip(3).position(|word| OPCODES.contains(word)).map_or(fields.len(), |at| at + 3);
        let taken = fields.extract_if(..operations, |field| {
            let checks = CheckCount::read(field).filter(|_| self.checks.is_none());
            self.checks = self.checks.or(checks);
            let is_pass = *field == "pass" && self.passes < 2;
            self.passes += u8::from(is_pass);
            checks.is_some() || is_pass || (self.pending.is_none() && self.read_pending(field).is_some())
        });
        taken.for_each(drop);
    }

    /// Reads a pending turn, with any jumped pieces after it, as in `e5,xd4xb2`.
    fn read_pending(&mut self, field: &str) -> Option<()> {
        let mut parts = field.split('x');
        let pending = Pending::read(parts.next()?, self.shape)?;
        let jumped: SquareSet = parts.map(|square| self.shape.read_square(square).ok()).collect::<Option<_>>()?;
        (jumped.is_empty() || pending.square().is_some()).then(|| (self.pending, self.jumped) = (Some(pending), jumped))
    }

    fn read_field(&mut self, index: usize, field: &str) -> Result<(), PositionError> {
        let refusal = |what: &str, remedy: &str| PositionError::new(format!("{} is not {what}", quoted(field)), remedy);
        let number = |what| field.parse::<u32>().map_err(|_| refusal(what, "write a whole number"));
        match (index, field) {
            (0, "w" | "W") => self.turn = Side::White,
            (0, "b" | "B") => self.turn = Side::Black,
            (0, _) => return Err(refusal("a side to move", "write `w` or `b`")),
            (1, _) => {
                let remedy = "write some of `KQkq`, or the partners' files as in `HAha`, or `-`";
                let refusal = || refusal("a set of castling rights", remedy);
                self.castling = Some(FenRight::read_all(field, self.shape).ok_or_else(refusal)?);
            }
            (2, "-") => {}
            (2, _) if field.bytes().all(|byte| byte.is_ascii_digit()) => {
                let limit = field.parse().ok().filter(|&limit| limit <= 2 * Count::MOST_MOVES);
                let refusal = || refusal("the limit of a count", "write up to 254 plies, or `-`");
                self.count_limit = Some(limit.ok_or_else(refusal)?);
            }
            (2, _) => {
                let taker = if self.pending.is_some() { !self.turn } else { self.turn };
                let refusal = || refusal("an en passant square", "write a square such as `e3`, or `-`");
                self.en_passant = Some(EnPassantTarget::read(field, self.shape, taker).ok_or_else(refusal)?);
            }
            (3, _) => self.halfmove_clock = number("a count of quiet moves")?,
            (4, _) => self.move_number = number("a move number")?.max(1).into(),
            _ => return Err(refusal("part of a position", "end the FEN after the move number")),
        }
        Ok(())
    }

    /// Of EPD's operations, only the two counters bear on the position.
    fn read_operations(&mut self, operations: &str) -> Result<(), PositionError> {
        operations.split(';').try_for_each(|operation| match *operation.split_whitespace().collect::<Vec<_>>() {
            ["hmvc", count] => self.read_field(3, count),
            ["fmvn", number] => self.read_field(4, number),
            _ => Ok(()),
        })
    }

    /// Reads a position of one game. If the game has hands, they may be written as one more rank, as lichess does.
    pub(crate) fn read_for(text: &str, rules: &Rules) -> Result<Setup, PositionError> {
        let (text, ranks) = (&*foreign::as_fen(text.trim(), rules)?, rules.shape().ranks() as usize);
        let (squares, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let has_extra_rank = rules.has_hands() && squares.matches('/').count() == ranks && !squares.contains('[');
        match squares.rsplit_once('/').filter(|_| has_extra_rank) {
            Some((squares, hands)) => Setup::read(&format!("{squares}[{hands}]{rest}"), rules.shape()),
            None => Setup::read(text, rules.shape()),
        }
    }

    /// Reads a FEN or an EPD for a board of this shape, or its ranks as lines with any fields below.
    pub(crate) fn read(text: &str, shape: Shape) -> Result<Setup, PositionError> {
        let (text, operations) = text.split_once(';').map_or((text, None), |(text, rest)| (text, Some(rest)));
        let (text, hands) = placement::without_hands(text.trim());
        let (mut setup, mut fields) = placement::read(&text, shape)?;
        setup.hands = placement::read_hands(hands)?;
        setup.take_rare_fields(&mut fields);
        // Fairy-Stockfish leaves out the two fields that a game has no use for, and cutechess's shogi has a move number alone.
        let is_number = |field: &str| field.parse::<u32>().is_ok();
        match *fields {
            [_, quiet, number] if is_number(quiet) && is_number(number) => drop(fields.splice(1..1, ["-"; 2])),
            [_, "-", number] if is_number(number) => drop(fields.splice(2..2, ["-", "0"])),
            _ => {}
        }
        let is_opcode =
            |word: &&str| OPCODES.contains(word) || (operations.is_some() && word.starts_with(char::is_alphabetic));
        let (fields, first_operation) =
            fields.split_at(fields.iter().skip(3).position(is_opcode).map_or(fields.len(), |at| at + 3));
        for (index, field) in fields.iter().enumerate() {
            setup.read_field(index, field)?;
        }
        setup.read_operations(&format!("{};{}", first_operation.join(" "), operations.unwrap_or_default()))?;
        Ok(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", placement::write(self), if self.turn == Side::White { 'w' } else { 'b' })?;
        let checks = self.checks.map_or(String::new(), |count| format!(" {count}"));
        let jumped: String = self.jumped.into_iter().map(|square| format!("x{square}")).collect();
        let pending = self.pending.map_or(String::new(), |pending| format!(" {pending}{jumped}"))
            + &" pass".repeat(self.passes.into());
        let Some(claims) = &self.castling else { return write!(f, "{checks}{pending}") };
        let rights: String = claims.iter().map(FenRight::to_string).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let target = self.en_passant.map_or("-".to_owned(), |target| target.to_string());
        let target = self.count_limit.map_or(target, |limit| limit.to_string());
        write!(f, " {rights} {target}{checks} {} {}{pending}", self.halfmove_clock, self.move_number)
    }
}

impl Position {
    pub(crate) fn setup(&self) -> Setup {
        let count = Some(self.count()).filter(|count| count.is_running());
        let mut setup = Setup {
            turn: self.turn,
            castling: Some(self.claims()),
            en_passant: self.legal_en_passant(),
            count_limit: count.map(|count| count.limit),
            halfmove_clock: count.map_or(self.state.halfmove_clock, |count| count.plies.into()),
            move_number: self.ply / 2 + 1,
            walls: self.board.walls(),
            origins: self.origins(),
            hands: self.letters_in_hand(),
            shows_hands: self.rules.has_hands(),
            checks: self.check_count(),
            pending: self.state.pending,
            jumped: self.jumped,
            passes: self.passes,
            ..Setup::empty(self.shape())
        };
        for side in Side::BOTH {
            for square in self.board.of_side(side) {
                setup.put(square, self.letter_at(square), side);
            }
        }
        setup
    }

    pub(crate) fn fen(&self) -> String {
        self.setup().to_string()
    }
}
