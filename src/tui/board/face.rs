//! The symbol that stands for a kind on a board.

use crate::board::Board;
use crate::catalog::Catalog;
use crate::game::Rules;
use crate::grid::Side;
use crate::piece::ConcretePieceType;
use crate::tui::theme::Theme;

/// The symbol by which one type is drawn on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face(char);

impl Face {
    /// Unicode has the six hollow chess symbols and then the six filled ones.
    const FILLED: u32 = 6;

    pub(crate) fn new(kind: &ConcretePieceType, letter: char, theme: &Theme) -> Face {
        Face(match kind.symbol() {
            _ if theme.letters => letter,
            filled @ '♚'..='♟' => char::from_u32(filled as u32 - Self::FILLED).unwrap_or(filled),
            symbol => symbol,
        })
    }

    /// By slot. Where two kinds of a game would look alike, they fall back on their letters.
    pub(crate) fn in_game(rules: &Rules, theme: &Theme) -> Vec<Face> {
        let usual: Vec<Face> =
            rules.slots().map(|slot| Face::new(rules.kind(slot), rules.letter(slot), theme)).collect();
        let clashes = |slot: usize| {
            let like_a_letter = rules
                .slot_of(usual[slot].0)
                .is_some_and(|other| other != slot && usual[other].0 == rules.letter(other));
            like_a_letter || usual[..slot].contains(&usual[slot])
        };
        rules.slots().map(|slot| if clashes(slot) { Face(rules.letter(slot)) } else { usual[slot] }).collect()
    }

    pub(crate) fn in_catalog(kind: &ConcretePieceType, catalog: &Catalog, theme: &Theme) -> Face {
        Face::new(kind, catalog.kind_entry(kind.name()).map_or(kind.initial(), |entry| entry.letter), theme)
    }

    pub(crate) fn on_free_board(board: &Board, catalog: &Catalog, theme: &Theme) -> Vec<Face> {
        board.factory().types().iter().map(|kind| Face::in_catalog(kind, catalog, theme)).collect()
    }

    pub(crate) fn is_chess(self) -> bool {
        ('♔'..='♙').contains(&self.0)
    }

    /// Black's is filled or in lower case, if the symbol has such a form.
    pub(crate) fn symbol(self, side: Side) -> char {
        match side {
            Side::White => self.0,
            Side::Black if self.is_chess() => char::from_u32(self.0 as u32 + Self::FILLED).unwrap_or(self.0),
            Side::Black => self.0.to_lowercase().next().unwrap_or(self.0),
        }
    }

    pub(crate) fn tells_sides_apart(self) -> bool {
        self.symbol(Side::White) != self.symbol(Side::Black)
    }
}
