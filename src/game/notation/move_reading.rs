//! Reads a move in any of the ways that people write one, or says why no legal move fits.

use super::move_writing::OMITTED_LETTER;
use super::native::numbers;
use super::spelling;
use crate::game::{Capture, Move, MoveType, Outcome, Pending, Position, Wing};
use crate::grid::{Shape, Square};
use crate::piece::Letter;
use crate::text::{listed, quoted};

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move at all.
    #[error("{} is not a move; write it like e2e4 or Nf3", quoted(.0))]
    Unreadable(String),
    /// The rules do not allow it, for this reason.
    #[error("{0}")]
    Illegal(String),
    /// The text fits each of these moves.
    #[error("more than one move fits; write {}", listed(.0, "or"))]
    Ambiguous(Vec<String>),
    /// No more moves can be played.
    #[error("the game is over: {0}")]
    Over(Outcome),
}

/// Writes a move, told apart from the legal moves.
type Writer = fn(&Position, Move, &[Move]) -> String;

/// One way to understand a move's text, against which the legal moves are matched.
#[derive(Clone, Copy)]
struct Pattern {
    /// The letter of the moving kind. It is `None` for coordinates, which fit any kind.
    letter: Option<Letter>,
    file: Option<i32>,
    rank: Option<i32>,
    captures: bool,
    to: Square,
    promotion: Option<Letter>,
}

impl Pattern {
    /// Reads `[file][rank][x]square[=letter]`, in any case.
    fn read(letter: Option<Letter>, text: &str, shape: Shape) -> Option<Pattern> {
        let text = text.to_ascii_lowercase();
        let (before, after) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let (origin, to) = before.split_at(before.rfind(|c: char| !c.is_ascii_digit())?);
        let letter_text =
            after.strip_prefix(['=', '/']).or_else(|| after.strip_prefix('(')?.strip_suffix(')')).unwrap_or(after);
        let promotion = if after.is_empty() { None } else { Some(Letter::read(letter_text)?) };
        let start = origin.strip_suffix(['x', ':', '-']).unwrap_or(origin);
        let file = start.chars().next().and_then(|letter| shape.read_file(letter));
        let rank = match &start[usize::from(file.is_some())..] {
            "" => None,
            number => Some(shape.read_rank(number)?),
        };
        Some(Pattern {
            letter: letter.or((file.is_none() || rank.is_none()).then_some(OMITTED_LETTER)),
            file,
            rank,
            captures: origin.ends_with(['x', ':']),
            to: shape.read_square(to).ok()?,
            promotion,
        })
    }

    fn fits_origin(&self, position: &Position, from: Square) -> bool {
        self.file.is_none_or(|x| x == from.x())
            && self.rank.is_none_or(|y| y == from.y())
            && self.letter.is_none_or(|letter| letter == position.letter_at(from))
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        let arrives = position.ends_on(mv, self.to) && (self.letter.is_none() || position.castle_of(mv).is_none());
        // A bare square is a step: `d5` does not stand for `exd5`.
        let bare =
            self.letter == Some(OMITTED_LETTER) && self.file.is_none() && !self.captures && !position.is_mid_move();
        // After a move from a gate, a letter names the piece that enters, and never what an effect makes of the mover.
        let by_effect = || position.kind_by_effect(mv).filter(|_| !position.gates.has(mv.from));
        let promotion = || mv.gate().or(mv.promotion()).or_else(by_effect).map(|slot| position.rules.letter(slot));
        mv.moves_a_piece()
            && !mv.gates_for_partner()
            && arrives
            && self.fits_origin(position, mv.from)
            && self.promotion.map_or(mv.gate().is_none(), |letter| promotion() == Some(letter))
            && if position.victims(mv).any() { !bare } else { !self.captures }
    }
}

/// Whether `text` could be a move in some game on a board of this shape.
pub(crate) fn looks_like_a_move(text: &str, shape: Shape) -> bool {
    let bare = spelling::bare(text.split(',').next().unwrap_or(text), |_| None);
    let unlettered = Letter::split(&bare).map_or(&*bare, |split| split.1);
    let unlettered = unlettered.strip_prefix('@').unwrap_or(unlettered);
    spelling::is_null_move(text)
        || bare.split('/').next().and_then(Wing::of_notation).is_some()
        || [&bare, unlettered].into_iter().any(|text| Pattern::read(None, text, shape).is_some())
}

impl Position {
    /// The one legal move that `text` stands for.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let legal = self.legal_moves();
        if let Some(outcome) = legal.is_empty().then(|| self.outcome(None)).flatten() {
            return Err(MoveError::Over(outcome));
        }
        // Coordinates come first, so that a save means the same in every notation.
        let read = self.read_algebraic(text, &legal, Position::algebraic);
        read.or_else(|error| self.read_native(text, &legal).unwrap_or(Err(error)))
    }

    /// Reads coordinates or algebraic notation. Any moves that a refusal offers are written by `write`.
    pub(super) fn read_algebraic(&self, text: &str, legal: &[Move], write: Writer) -> Result<Move, MoveError> {
        let bare = &*spelling::bare(text, |symbol| self.rules.letter_of_symbol(symbol));
        if let Some(read) = self.read_without_a_piece(text, bare, legal) {
            return read;
        }
        self.read_piece_move(text, bare, legal, write).or_else(|error| {
            // A square that no piece can go to is a drop, where only one kind is ever dropped.
            let drop = self.rules.sole_drop(self.turn).zip(self.shape().read_square(bare).ok());
            drop.map(|(kind, to)| Move::drop(kind.slot, to))
                .filter(|mv| legal.contains(mv) && matches!(error, MoveError::Illegal(_)))
                .ok_or(error)
        })
    }

    /// Reads the parts of one turn, joined by commas or written as one path. They need not finish the turn.
    pub(crate) fn read_parts(&self, text: &str) -> Result<Vec<Move>, MoveError> {
        if let Some(read) = numbers::read_turn(self, text).filter(|_| !self.legal_moves().is_empty()) {
            return read;
        }
        let (mut position, mut parts) = (self.clone(), Vec::new());
        for part in text.trim_end_matches(',').split(',') {
            if !parts.is_empty() && !position.is_mid_turn() {
                // Fairy-Stockfish writes a wall even after the move that ends the game.
                let is_won_before_wall = self.rules.wall().is_some() && position.goal_met().is_some();
                if is_won_before_wall && looks_like_a_move(part, self.shape()) {
                    break;
                }
                return Err(MoveError::Illegal(format!("the turn is over before {}", quoted(part))));
            }
            let mv = position.read_move(part)?;
            position.make(mv);
            parts.push(mv);
        }
        Ok(parts)
    }

    /// Reads a pass, a wall or a drop. It returns `None` if `text` is not written as one of those.
    fn read_without_a_piece(&self, text: &str, bare: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
        let (shape, unreadable) = (self.shape(), || MoveError::Unreadable(text.to_owned()));
        let illegal = |reason| Some(Err(MoveError::Illegal(reason)));
        let or_why_not = |mv, why: &dyn Fn() -> String| if legal.contains(&mv) { Some(Ok(mv)) } else { illegal(why()) };
        if (self.rules.has_passes() || self.may_stop_chain())
            && (spelling::is_null_move(text) || bare.eq_ignore_ascii_case("pass"))
        {
            return or_why_not(Move::PASS, &|| self.why_no_pass());
        }
        if self.rules.has_parts() && bare.contains(',') {
            return illegal(format!("{} is several moves; give one part at a time", quoted(text)));
        }
        if let Some(Pending::Wall { landed, origin }) = self.state.pending {
            let after_landed = shape.split_square(bare).filter(|split| split.0 == landed && !split.1.is_empty());
            let site = bare.strip_prefix(['@', '*']).or(after_landed.map(|split| split.1)).unwrap_or(bare);
            let Ok(to) = shape.read_square(site) else {
                return illegal(format!("a wall is due; write its square, alone or after {landed}"));
            };
            return or_why_not(Move::new(landed, to).with(MoveType::Wall), &|| self.why_no_wall(landed, origin, to));
        }
        let (slot, to) = match bare.split_once('@') {
            None => (self.stone().filter(|_| !self.is_mid_move())?, shape.read_square(bare).ok()?),
            Some((letter, to)) => {
                let implied =
                    || self.rules.sole_drop(self.turn).map_or(OMITTED_LETTER, |kind| self.rules.letter(kind.slot));
                let letter = if letter.is_empty() { Some(implied()) } else { Letter::read(letter) };
                let Some((letter, to)) = letter.zip(shape.read_square(to).ok()) else { return Some(Err(unreadable())) };
                let Some(slot) = self.rules.slot_of(letter) else { return illegal(self.unknown_letter(letter)) };
                (slot, to)
            }
        };
        or_why_not(Move::drop(slot, to), &|| self.why_no_drop(slot, to))
    }

    fn unknown_letter(&self, letter: Letter) -> String {
        let letters = listed(self.rules.slots().map(|slot| self.rules.letter(slot)), "or");
        let remedy = format!("start the move with a piece's letter ({letters}) or with its square");
        match letter.capital() {
            OMITTED_LETTER => remedy,
            letter => format!("{letter} is no piece of {}; {remedy}, in lower case", self.rules.name()),
        }
    }

    /// Chooses among moves that all fit `text`. A closing plus chooses the promotion, unless it could mean check.
    fn spelled_move(&self, text: &str, bare: &str, fitting: &[Move], legal: &[Move]) -> Option<Move> {
        let Some((declined, promoted)) = self.choice_of_plus(fitting) else {
            return fitting.iter().copied().find(|&mv| self.algebraic(mv, legal) == bare);
        };
        if !spelling::ends_with_plus(text) {
            return declined;
        }
        let could_be_check = |mv| !self.coordinates(mv).eq_ignore_ascii_case(bare) && self.gives_check(mv);
        (!declined.is_some_and(could_be_check)).then_some(promoted)
    }

    /// Among moves that differ only in their promotion, finds any that declines it and the one that promotes to a `+` letter.
    fn choice_of_plus(&self, moves: &[Move]) -> Option<(Option<Move>, Move)> {
        let declined = moves.iter().copied().find(|&mv| mv.promotion() == self.mover(mv));
        let promoted = *moves.iter().find(|mv| mv.promotion().is_some_and(|slot| self.gains_a_plus(mv.from, slot)))?;
        moves.iter().all(|mv| (mv.from, mv.to) == (promoted.from, promoted.to)).then_some((declined, promoted))
    }

    /// If the closing plus of `text` could mean check or promotion, returns the move for each meaning, in that order.
    pub(crate) fn meanings_of_plus(&self, text: &str) -> Option<[Move; 2]> {
        let Err(MoveError::Ambiguous(candidates)) = self.read_move(text) else { return None };
        let moves: Vec<Move> = candidates.iter().filter_map(|text| self.read_move(text).ok()).collect();
        let (declined, promoted) = self.choice_of_plus(&moves)?;
        Some([declined?, promoted])
    }

    fn read_piece_move(&self, text: &str, bare: &str, legal: &[Move], write: Writer) -> Result<Move, MoveError> {
        let is_spelled_so = |mv: &&Move| mv.gates_for_partner() && self.coordinates(**mv).eq_ignore_ascii_case(bare);
        if let Some(&mv) = legal.iter().find(is_spelled_so) {
            return Ok(mv);
        }
        let (castling, gate) = bare.split_once('/').unwrap_or((bare, ""));
        if let Some(wing) = Wing::of_notation(castling) {
            let castles = legal.iter().copied().filter(|mv| mv.move_type == MoveType::Castle(wing));
            let gate_of =
                |mv| self.algebraic(mv, legal).split_once('/').map_or(String::new(), |parts| parts.1.to_owned());
            return castles.clone().find(|&mv| gate_of(mv).eq_ignore_ascii_case(gate)).ok_or_else(|| {
                let offers = listed(castles.map(|mv| write(self, mv, legal)), "or");
                MoveError::Illegal(if offers.is_empty() {
                    self.why_no_castling(wing)
                } else {
                    format!("write {offers}")
                })
            });
        }
        let readings = self.readings(bare);
        for patterns in &readings {
            let fitting: Vec<Move> =
                legal.iter().copied().filter(|&mv| patterns.iter().any(|pattern| pattern.fits(self, mv))).collect();
            match *fitting {
                [] => {}
                [only] => return Ok(only),
                _ => {
                    let ambiguous = || MoveError::Ambiguous(fitting.iter().map(|&mv| write(self, mv, legal)).collect());
                    return self.spelled_move(text, bare, &fitting, legal).ok_or_else(ambiguous);
                }
            }
        }
        let pattern = readings.iter().flatten().next().ok_or_else(|| MoveError::Unreadable(text.to_owned()))?;
        Err(MoveError::Illegal(self.why_unmatched(pattern, legal, write)))
    }

    /// The ways to read `text`, in groups from the most standard to the least. Readings in one group are equally likely.
    fn readings(&self, text: &str) -> Vec<Vec<Pattern>> {
        if let Some((letter, rest)) = Letter::split(text).filter(|split| split.0.has_plus) {
            return vec![Vec::from_iter(Pattern::read(Some(letter.capital()), rest, self.shape()))];
        }
        let Some(first) = text.chars().next().filter(char::is_ascii_alphanumeric) else { return Vec::new() };
        let lettered = Pattern::read(Some(Letter::plain(first).capital()), &text[1..], self.shape())
            .filter(|_| first.is_ascii_alphabetic());
        let unlettered = Pattern::read(None, text, self.shape());
        let is_coordinates = unlettered.is_some_and(|pattern| pattern.letter.is_none());
        let all_capitals = !text.contains(|c: char| c.is_ascii_lowercase());
        let groups = match (first.is_ascii_uppercase(), self.rules.slot_of(Letter::plain(first)).is_some()) {
            // The capital may be another program's letter for a kind, as H is for xiangqi's horse, and so is no file.
            (true, false) if !all_capitals && lettered.is_some() => [[lettered, None], [None, None]],
            (_, false) => [[unlettered, None], [lettered, None]],
            (capital, _) if is_coordinates && (all_capitals || !capital) => [[unlettered, None], [None, None]],
            (true, _) if all_capitals => [[lettered, unlettered], [None, None]],
            (true, _) => [[lettered, None], [unlettered.filter(|_| is_coordinates), None]],
            (false, _) => [[unlettered, None], [lettered, None]],
        };
        groups.into_iter().map(|group| group.into_iter().flatten().collect()).collect()
    }

    fn why_unmatched(&self, pattern: &Pattern, legal: &[Move], write: Writer) -> String {
        let slot = match pattern.letter.map(|letter| (letter, self.rules.slot_of(letter))) {
            Some((letter, None)) => return self.unknown_letter(letter),
            known => known.and_then(|known| known.1),
        };
        if let Some(refusal) = self.pending().and_then(|pending| self.refusal_by_chain(pending.square()?, pattern.to)) {
            return refusal;
        }
        let plain = Pattern { captures: false, promotion: None, ..*pattern };
        let takes_nothing = legal.iter().any(|&mv| plain.fits(self, mv) && self.victims(mv).is_empty());
        let is_vacant = !self.board.blockers().has(pattern.to)
            && self.rules.capture() == Capture::Replace
            && self.state.en_passant.is_none_or(|target| target.crossed != pattern.to);
        if pattern.captures && (takes_nothing || is_vacant) {
            return format!("a move to {} would capture nothing", self.rules.square_name(pattern.to));
        }
        let unpromoted = Pattern { promotion: None, ..*pattern };
        let near: Vec<Move> = legal.iter().copied().filter(|&mv| unpromoted.fits(self, mv)).collect();
        if let Some(&first) = near.first() {
            let wanted = pattern.promotion.and_then(|letter| self.rules.slot_of(letter));
            let wanted = wanted.filter(|&slot| self.role_at(first.from).choices(first).has(slot));
            if let Some(refusal) = wanted.and_then(|slot| self.refusal_by_condition(first.promoting(slot))) {
                return refusal;
            }
            let offers = listed(near.iter().map(|&mv| write(self, mv, legal)), "or");
            let what = if self.rules.has_gates() { "promotion or gate" } else { "promotion" };
            return format!("that is not a {what} on offer; write {offers}");
        }
        // The move that was meant may be legal, and only spelled in a way that does not fit it.
        let is_meant = |mv: &&Move| {
            mv.moves_a_piece()
                && pattern.fits_origin(self, mv.from)
                && (mv.to == pattern.to || self.ends_on(**mv, pattern.to))
        };
        if let Some(&mv) = legal.iter().find(is_meant) {
            let what = if self.castle_of(mv).is_some() { "castling" } else { "that capture" };
            return format!("{what} is written {} or {}", write(self, mv, legal), self.coordinates(mv));
        }
        let Some(slot) = slot else {
            return self.why_not(Square::at(pattern.file.unwrap_or(0), pattern.rank.unwrap_or(0)), pattern.to);
        };
        let pieces: Vec<Square> =
            self.board.of_type(slot, self.turn).into_iter().filter(|&from| pattern.fits_origin(self, from)).collect();
        let is_capture = self.board.of_side(!self.turn).has(pattern.to);
        let arrives = |from: &Square| {
            let targets = self.board.targets(*from);
            targets.quiet.has(pattern.to) || (is_capture && targets.capture.has(pattern.to))
        };
        match pieces.iter().copied().find(arrives).or(pieces.first().copied().filter(|_| pieces.len() == 1)) {
            Some(from) => self.why_not(from, pattern.to),
            None => {
                let (name, side) = (self.rules.kind_name(slot), self.rules.side_name(self.turn));
                format!("no {name} of {side} can move to {}", self.rules.square_name(pattern.to))
            }
        }
    }
}
