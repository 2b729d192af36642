//! A start whose pieces are dealt anew for each game, as in Chess960.

use std::sync::Arc;

use itertools::Itertools;

use crate::game::{Definition, FreeCastling, Game, Kinds, Position, PositionError, Rules, Setup, splitmix64};
use crate::grid::{Region, Side, Square, SquareSet};

/// A game is refused if this many random shuffles give no start that can be played.
const TRIES: u64 = 5000;

impl Rules {
    /// The squares of White's pieces that are dealt.
    fn shuffled_squares(&self) -> Vec<Square> {
        let region = self.rule_set.shuffle.map_or(SquareSet::EMPTY, |region| region.on(self.shape()).of(Side::White));
        self.start.pieces().filter(|piece| piece.2 == Side::White && region.has(piece.0)).map(|piece| piece.0).collect()
    }

    /// White's `square`, or for Black the one opposite it, whose piece is shuffled along with White's.
    fn dealt_square(&self, square: Square, side: Side) -> Square {
        if side == Side::White { square } else { self.shape().opposite(square) }
    }

    pub(crate) fn is_shuffled(&self) -> bool {
        !self.shuffled_squares().is_empty()
    }

    /// The start with the pieces on `squares` shuffled by the random number `key`.
    fn rearranged(&self, squares: &[Square], key: u64) -> Setup {
        let (start, shape) = (&self.start, self.shape());
        let letters = |side: Side| {
            let at = |&square: &Square| start.piece_at(self.dealt_square(square, side));
            squares.iter().filter_map(at).map(|piece| piece.0).sorted().collect_vec()
        };
        let (mut sources, are_alike) = (squares.to_vec(), letters(Side::White) == letters(Side::Black));
        sources.sort_by_key(|square| splitmix64(key ^ square.index() as u64));
        let mut setup = Setup { castling: self.claims_by_wing(), en_passant: None, ..start.clone() };
        for (&to, from) in squares.iter().zip(sources) {
            setup.letters[to] = start.letters[from];
            // If the armies differ, each of Black's pieces follows the White piece that it faces.
            let black = if are_alike { start.letters[from] } else { start.letters[shape.opposite(from)] };
            setup.letters[shape.opposite(to)] = black.map(|letter| letter.of(Side::Black));
        }
        setup
    }

    fn is_fair_deal(&self, setup: &Setup, squares: &[Square]) -> bool {
        let has_both_colours = |side: Side, slot: usize| {
            let own = squares.iter().map(|&square| self.dealt_square(square, side));
            let pieces: SquareSet =
                own.filter(|&square| setup.piece_at(square) == Some((self.letter(slot), side))).collect();
            let is_bound = self.kind(slot).is_colourbound() && !self.kind(slot).movements().is_empty();
            !(is_bound && pieces.has_several())
                || ((pieces & SquareSet::LIGHT).any() && (pieces - SquareSet::LIGHT).any())
        };
        let king_is_between = |side: Side| {
            let pieces = |setup| self.castling_pieces(setup, side).filter(|_| self.rule_set.castling.free.is_some());
            let is_between = |(king, partners): (Square, SquareSet)| {
                partners.into_iter().any(|at| at < king) && partners.into_iter().any(|at| at > king)
            };
            pieces(&self.start).is_none_or(|(_, partners)| partners.len() < 2) || pieces(setup).is_some_and(is_between)
        };
        let is_fair_to = |side| self.slots().all(|slot| has_both_colours(side, slot)) && king_is_between(side);
        Side::BOTH.into_iter().all(is_fair_to)
    }

    /// Shuffles until the start is fair and playable, so that every such start is equally likely.
    fn deal(self: &Arc<Rules>, seed: u64) -> Option<Position> {
        let squares = self.shuffled_squares();
        let deals = (0..TRIES).map(|count| self.rearranged(&squares, splitmix64(splitmix64(seed) ^ count)));
        let fair = deals.filter(|setup| self.is_fair_deal(setup, &squares));
        let mut positions = fair.filter_map(|setup| Position::new(self, &setup).ok());
        positions.find(|position| position.outcome_with(None, Position::is_dead_by_placements).is_none())
    }

    pub(crate) fn check_shuffle(self: &Arc<Rules>) -> Result<(), PositionError> {
        let (squares, shape) = (self.shuffled_squares(), self.shape());
        let is_unopposed =
            |&&square: &&Square| self.start.piece_at(shape.opposite(square)).is_none_or(|piece| piece.1 == Side::White);
        let (cause, remedy) = match (self.rule_set.shuffle, squares.iter().find(is_unopposed)) {
            (None | Some(Region::NOWHERE), _) => return Ok(()),
            _ if squares.len() < 2 => ("`shuffle` has fewer than two of White's pieces to deal".to_owned(), "name the squares that they start on, as in \"rank 1\""),
            (_, Some(&square)) => (
                format!("`shuffle` deals White's piece on {square}, and Black has none on {} to go with it", shape.opposite(square)),
                "give Black one there, or leave that square out",
            ),
            _ if self.deal(0).is_some() => return Ok(()),
            _ => (
                "`shuffle` finds no deal that can be played, with pairs on both colours and the king between its partners".to_owned(),
                "shuffle other squares, or write `shuffle = false`",
            ),
        };
        Err(PositionError::new(cause, remedy))
    }

    pub(super) fn shuffle_in_words(&self) -> Option<String> {
        let place = self.rule_set.shuffle.filter(|_| self.is_shuffled())?.on(self.shape()).words_for(Side::White);
        Some(format!("White's pieces on {place} are dealt anew for each game, and Black's stand on the same files."))
    }

    /// The same game for a position that was shuffled elsewhere, so that its king and partners may stand on any files.
    pub(crate) fn for_any_deal(&self) -> Arc<Rules> {
        let mut game: Definition = self.definition();
        let (castling, files) = (&mut game.rule_set.castling, self.rule_set.castling.files(self.shape()));
        if castling.free.is_none() && files[1] < self.shape().files() {
            castling.free = Some(FreeCastling { king: Kinds::default(), to: Some(files) });
        }
        game.rule_set.shuffle.get_or_insert(Region::NOWHERE);
        Rules::new(game)
    }
}

impl Game {
    /// A game at the start that `seed` deals, if its rules shuffle; else [`Game::new`].
    pub fn dealt(rules: &Arc<Rules>, seed: u64) -> Game {
        let deal = rules.is_shuffled().then(|| rules.deal(seed).or_else(|| rules.deal(0))).flatten();
        deal.map_or_else(|| Game::new(rules), Game::at)
    }
}
