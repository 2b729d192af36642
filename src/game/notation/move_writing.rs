//! Writes moves as coordinates (`e7e8q`) and algebraically (`Nbd2`, `exd5`, `O-O`).

use crate::game::{Ending, Move, MoveType, Position, Scope};
use crate::grid::{Side, Square};
use crate::piece::Letter;

/// The letter that algebraic notation leaves out.
pub(crate) const OMITTED_LETTER: Letter = Letter::plain('P');

/// The text of a turn with one more part.
pub(in crate::game) fn joined(begun: &str, part: &str) -> String {
    if begun.is_empty() { part.to_owned() } else { format!("{begun},{part}") }
}

impl Position {
    pub(crate) fn letter_at(&self, square: Square) -> Letter {
        self.rules.letter(self.board.slot_at(square))
    }

    /// Whether the piece on `from` would keep its letter and gain a plus, as shogi's P becomes +P.
    pub(super) fn gains_a_plus(&self, from: Square, slot: usize) -> bool {
        self.rules.letter(slot) == Letter { has_plus: true, ..self.letter_at(from) } && !self.letter_at(from).has_plus
    }

    /// The letter written for a move's promotion. It is `None` if a piece that could gain a plus stays as it is.
    fn written_promotion(&self, mv: Move) -> Option<Letter> {
        let slot = mv.promotion()?;
        let declines = slot == self.board.slot_at(mv.from)
            && self.role_at(mv.from).choices(mv).slots().any(|other| self.gains_a_plus(mv.from, other));
        (!declines).then(|| self.rules.letter(slot))
    }

    /// The move in coordinates, as in `e7e8q`, `c7c8+` or `N@f3`.
    pub(crate) fn coordinates(&self, mv: Move) -> String {
        match mv.dropped() {
            Some(slot) => return format!("{}@{}", self.rules.letter(slot), mv.to),
            None if mv == Move::PASS => return "0000".to_owned(),
            None => {}
        }
        if let Some(slot) = mv.gate() {
            // Castling that brings a piece in on the partner's square is written from that square.
            let (from, to) = if mv.gates_for_partner() {
                (self.gate_square(mv), mv.from)
            } else {
                (mv.from, self.written_target(mv))
            };
            return format!("{from}{to}{}", self.rules.letter(slot).of(Side::Black));
        }
        let turned = self.kind_by_effect(mv).filter(|&slot| self.rules.other_face(slot) == self.mover(mv));
        let promotion = match self.written_promotion(mv) {
            _ if let Some(slot) = turned => if self.rules.letter(slot).has_plus { "+" } else { "-" }.to_owned(),
            _ if mv.promotion().is_some_and(|slot| self.gains_a_plus(mv.from, slot)) => "+".to_owned(),
            letter => letter.map_or(String::new(), |letter| letter.of(Side::Black).to_string()),
        };
        format!("{}{}{promotion}", mv.from, self.written_target(mv))
    }

    /// The one kind that the side to move drops from an endless supply, as in gomoku. A square alone means a drop of it.
    pub(crate) fn stone(&self) -> Option<usize> {
        self.rules.sole_drop(self.turn).filter(|kind| kind.is_endless).map(|kind| kind.slot)
    }

    /// The move in algebraic notation, as in `Nbd2`, without the sign for check. It is told apart from the `legal` moves.
    pub(crate) fn algebraic(&self, mv: Move, legal: &[Move]) -> String {
        if let Some(slot) = mv.gate() {
            let square = self.castle_of(mv).map_or(String::new(), |_| self.gate_square(mv).to_string());
            let plain = self.algebraic(Move::new(mv.from, mv.to).with(mv.move_type), legal);
            return format!("{plain}/{}{square}", self.rules.letter(slot));
        }
        match mv.move_type {
            MoveType::Castle(wing) => return wing.notation().to_owned(),
            MoveType::Pass => return "--".to_owned(),
            MoveType::Drop if self.stone().is_none() => return self.coordinates(mv),
            MoveType::Drop | MoveType::Wall => return mv.to.to_string(),
            MoveType::None | MoveType::EnPassant => {}
        }
        let (letter, captures) = (self.letter_at(mv.from), self.victims(mv).any());
        let unwritten = letter == OMITTED_LETTER;
        let is_rival = |other: &&Move| {
            other.moves_a_piece()
                && (other.to, self.letter_at(other.from)) == (mv.to, letter)
                && other.from != mv.from
                && (!unwritten || self.victims(**other).any() == captures)
        };
        let rivals: Vec<Square> = legal.iter().filter(is_rival).map(|other| other.from).collect();
        // Where a bare `e4` means dropping a stone, a pawn's move must name its origin, as in `e3e4`.
        let is_like_a_drop = unwritten && self.stone().is_some();
        let shares_file = is_like_a_drop || rivals.iter().any(|rival| rival.x() == mv.from.x());
        let shares_rank = rivals.iter().any(|rival| rival.y() == mv.from.y());
        let needs_file = if unwritten {
            captures || is_like_a_drop || !rivals.is_empty()
        } else {
            !rivals.is_empty() && (!shares_file || shares_rank)
        };
        // In shogi `c8+` could mean a promotion, so a checking move that does not promote is written `c8=P+`.
        let declined_with_check = mv.promotion().filter(|_| self.gives_check(mv)).map(|slot| self.rules.letter(slot));
        let parts = [
            (!unwritten).then(|| letter.to_string()),
            needs_file.then(|| mv.from.file_letter().to_string()),
            shares_file.then(|| mv.from.rank_number().to_string()),
            captures.then(|| "x".to_owned()),
            Some(mv.to.to_string()),
            self.written_promotion(mv).or(declined_with_check).map(|letter| format!("={letter}")),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Writes a line of legal moves from this position in the game's own notation, with one item for each turn.
    pub(crate) fn written_line(&self, line: &[Move]) -> Vec<String> {
        let write = |position: &Position, begun: &str, mv| position.written_after(begun, mv, &position.legal_moves());
        self.turns_in(line, write, Position::written_check_mark)
    }

    /// Writes a line of legal moves in algebraic notation, with one item for each turn.
    pub(crate) fn line_in_algebraic(&self, line: &[Move]) -> Vec<String> {
        let write =
            |position: &Position, begun: &str, mv| joined(begun, &position.algebraic(mv, &position.legal_moves()));
        self.turns_in(line, write, Position::check_mark)
    }

    /// Writes a line of legal moves in coordinates, with one item for each turn.
    pub(crate) fn line_in_coordinates(&self, line: &[Move]) -> Vec<String> {
        self.turns_in(line, |position, begun, mv| joined(begun, &position.coordinates(mv)), |_| "")
    }

    /// `write` adds a move to the text of the turn so far.
    fn turns_in(
        &self,
        line: &[Move],
        write: fn(&Position, &str, Move) -> String,
        mark: fn(&Position) -> &'static str,
    ) -> Vec<String> {
        let (mut position, mut turns) = (self.clone(), Vec::<String>::new());
        for &mv in line {
            let text = write(&position, &turns.pop_if(|_| position.is_mid_turn()).unwrap_or_default(), mv);
            position.make(mv);
            turns.push(text + mark(&position));
        }
        turns
    }

    /// The sign after the move that led to this position: `#`, `+` or nothing.
    pub(crate) fn check_mark(&self) -> &'static str {
        let ending = self.goal_met().map(|outcome| outcome.ending);
        match self.is_in_check(self.turn) {
            _ if matches!(ending, Some(Ending::RoyalLost | Ending::Checks(_))) => "#",
            true if ending.is_none() && self.count_moves(Scope::All) == 0 => "#",
            true => "+",
            false => "",
        }
    }
}
