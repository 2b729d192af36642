//! Turns a game's `start` into pieces of its kinds, once its board and letters are known.

use super::draft::Start;
use super::resolver::Resolver;
use crate::catalog::read::start::WrittenStart;
use crate::game::Setup;
use crate::grid::{Shape, Square};
use crate::piece::Letter;
use crate::text::{counted, listed};

impl Resolver<'_> {
    pub(super) fn apply_start(&mut self) {
        if let Some(written) = &self.definition.start {
            let setup = written.as_ref().and_then(|written| self.setup_of(written));
            self.draft.start = setup.and_then(|setup| self.read_start(&setup));
        }
        // An empty board is the default where pieces can be dropped, and it fits any size.
        let empty = Setup::empty(self.draft.rule_set.shape);
        let has_drops = !self.draft.rule_set.drops.is_empty() && self.draft.are_valid(&["start"]);
        match &mut self.draft.start {
            None if has_drops => self.draft.start = Some(Start { fields: empty, pieces: Vec::new() }),
            Some(Start { fields, pieces })
                if fields.shape != empty.shape
                    && fields.walls.is_empty()
                    && pieces.iter().all(|piece| piece.0.is_none()) =>
            {
                *fields = Setup { turn: fields.turn, hands: fields.hands.clone(), ..empty };
            }
            _ => {}
        }
    }

    fn setup_of(&mut self, written: &WrittenStart) -> Option<Setup> {
        let shape = self.draft.rule_set.shape;
        let (setup, turn) = match written {
            WrittenStart::Whole(text) => return self.read_setup(text),
            WrittenStart::Half(None, turn) => (Ok(Setup::empty(shape)), *turn),
            WrittenStart::Half(Some((ranks, symmetry)), turn) => (symmetry.completed(ranks, shape), *turn),
        };
        match setup {
            Ok(setup) => return Some(Setup { turn, ..setup }),
            Err(error) if self.draft.are_valid(&["board"]) => {
                self.add_error("start", self.definition.span_of(&["start"]), error.cause, error.remedy);
            }
            Err(_) => self.draft.mark_invalid("start"),
        }
        None
    }

    /// Parses the start position. If `board` has an error, the position is read at its own size.
    fn read_setup(&mut self, text: &str) -> Option<Setup> {
        let (board, size) = (self.draft.rule_set.shape, Setup::apparent_size(text));
        let own = size.and_then(|(files, ranks)| Shape::new(files, ranks));
        let is_sure = self.draft.are_valid(&["board"]);
        let error = match Setup::read(text, own.filter(|_| !is_sure).unwrap_or(board)) {
            Ok(setup) => return Some(setup),
            Err(_) if !is_sure && self.draft.invalid_keys.contains(&"board") && own.is_none() => {
                self.draft.mark_invalid("start");
                return None;
            }
            Err(error) => error,
        };
        let (cause, remedy) = match size.filter(|&(_, ranks)| own != Some(board) && (ranks > 1 || text.contains('/'))) {
            Some((files, ranks)) if is_sure => {
                let (ranks, files) = (counted(ranks, "rank"), counted(files, "square"));
                let resize = own.map(|own| format!("make it {board}, or write `board = \"{own}\"`"));
                let remedy = resize.unwrap_or("no board has more than 16 of either".to_owned());
                (format!("the position has {ranks} of {files}, but the board is {board}"), remedy)
            }
            _ => (error.cause, error.remedy),
        };
        self.add_error("start", self.definition.span_of(&["start"]), cause, remedy);
        None
    }

    fn read_start(&mut self, setup: &Setup) -> Option<Start> {
        let held = setup.hands.iter().map(|letter| (None, letter.capital(), letter.side()));
        let placed = setup.pieces().map(|(square, letter, side)| (Some(square), letter, side));
        let by_kind = |(square, letter, side)| Ok((square, self.holder_of(letter).ok_or((square, letter))?, side));
        let pieces: Result<Vec<_>, (Option<Square>, Letter)> = placed.chain(held).map(by_kind).collect();
        match pieces {
            Ok(pieces) => return Some(Start { fields: setup.clone(), pieces }),
            Err((square, letter)) if self.draft.are_valid(&["pieces", "letters"]) && !self.draft.pieces.is_empty() => {
                let place = square.map_or("in hand".to_owned(), |square| format!("on {square}"));
                let letters =
                    self.draft.letters.iter().map(|&(kind, letter)| format!("{letter} ({})", self.name_of(kind)));
                let help = format!("use {}", listed(letters, "or"));
                let message = format!("the letter `{letter}` {place} is no piece of this game");
                self.add_error("start", self.definition.span_of(&["start"]), message, help);
            }
            Err(_) => self.draft.mark_invalid("start"),
        }
        None
    }
}
