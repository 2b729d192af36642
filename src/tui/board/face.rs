//! The symbol and the picture by which a kind is drawn.

use ratatui::prelude::Style;
use unicode_width::UnicodeWidthChar;

use crate::board::Board;
use crate::catalog::{Catalog, Origin};
use crate::game::{Look, Notation, PieceStyle, Promotion, Rules};
use crate::grid::{Shape, Side};
use crate::piece::{ConcretePieceType, Letter, Picture};
use crate::tui::Theme;

/// The symbol by which one type is drawn on one board, and its picture for large squares.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    symbol: char,
    /// Black's symbol, if the game's look gives each side its own.
    black_symbol: Option<char>,
    pub(crate) picture: Option<Picture>,
    /// Whether its letter has a plus.
    pub(crate) is_promoted: bool,
    /// Whether it is a plain disc.
    pub(crate) is_stone: bool,
    /// Whether it is a disc that a plain one is promoted to.
    pub(crate) is_crowned: bool,
}

impl Face {
    /// Unicode has the six hollow chess symbols and then the six filled ones.
    const FILLED: u32 = 6;

    /// A kind from a save without pictures gets the picture of the same kind in `catalog`.
    fn new(kind: &ConcretePieceType, letter: Letter, look: &Look, catalog: &Catalog, theme: &Theme) -> Face {
        let ([own, black], is_shaped) = (look.symbols_for(kind.symbol()), look.pieces != PieceStyle::Figures);
        let is_stone = matches!(own, '●' | '○') && (is_shaped || !theme.letters || theme.ascii || theme.is_console);
        let is_character = own.width() == Some(2);
        let shows_letter = theme.letters || (is_character && theme.prefers_pictures);
        let symbol = match own {
            _ if is_stone && theme.letters => 'O',
            _ if is_stone => '○',
            _ if shows_letter => letter.character,
            filled @ '♚'..='♟' => char::from_u32(filled as u32 - Self::FILLED).unwrap_or(filled),
            symbol => symbol,
        };
        let twin = || catalog.kind_entry(kind.name()).filter(|entry| entry.kind.is_same_on(kind, Shape::STANDARD));
        let picture =
            kind.picture.clone().or_else(|| twin()?.kind.picture.clone()).or_else(|| Picture::of_symbol(kind.symbol()));
        let picture = picture.or_else(|| Picture::named("stone").filter(|_| is_stone));
        // The picture of a traditional character is only for those who ask for it.
        let is_traditional = is_character && (is_shaped || twin().is_some_and(|entry| entry.origin == Origin::BuiltIn));
        Face {
            symbol,
            black_symbol: (black != own && !shows_letter).then_some(black),
            is_stone,
            is_crowned: false,
            is_promoted: letter.has_plus,
            picture: picture.filter(|_| theme.draws_pictures && (theme.prefers_pictures || !is_traditional)),
        }
    }

    /// The faces of a game, by slot. Where two kinds would look alike, the later falls back on its letter.
    pub(crate) fn in_game(rules: &Rules, catalog: &Catalog, theme: &Theme) -> Vec<Face> {
        let look = &rules.presentation.look;
        let letter = |slot| match rules.letter(slot) {
            letter if matches!(rules.notation(), Notation::Wxf | Notation::Korean) => {
                Letter { character: rules.wxf_letter(letter.character), ..letter }
            }
            letter => letter,
        };
        let usual: Vec<Face> =
            rules.slots().map(|slot| Face::new(rules.kind(slot), letter(slot), look, catalog, theme)).collect();
        let is_crowned = |slot| {
            let crowns = |rule: &Promotion| usual[rule.piece].is_stone && rule.piece != slot && rule.to.contains(&slot);
            look.pieces == PieceStyle::Discs && rules.promotions().iter().any(crowns)
        };
        let face = |(slot, face): (usize, &Face)| {
            let like_a_letter = rules
                .slot_of(Letter::plain(face.symbol))
                .is_some_and(|other| other != slot && usual[other].symbol == rules.letter(other).character);
            let clashes = like_a_letter || usual[..slot].iter().any(|other| other.symbol == face.symbol);
            // A wedge's red ink is enough to tell a promoted kind from its plain one.
            let differs = |other: &Face| {
                other.picture != face.picture
                    || (look.pieces == PieceStyle::Wedges && other.is_promoted != face.is_promoted)
            };
            Face {
                is_stone: face.is_stone && !clashes,
                is_crowned: is_crowned(slot),
                is_promoted: face.is_promoted,
                symbol: if clashes { letter(slot).character } else { face.symbol },
                black_symbol: face.black_symbol.filter(|_| !clashes),
                picture: face.picture.clone().filter(|_| usual[..slot].iter().all(differs)),
            }
        };
        usual.iter().enumerate().map(face).collect()
    }

    pub(crate) fn in_catalog(kind: &ConcretePieceType, catalog: &Catalog, theme: &Theme) -> Face {
        let letter = catalog.kind_entry(kind.name()).map_or(kind.initial(), |entry| entry.letter);
        Face::new(kind, letter, &Look::default(), catalog, theme)
    }

    pub(crate) fn on_free_board(board: &Board, catalog: &Catalog, theme: &Theme) -> Vec<Face> {
        board.factory().types().iter().map(|kind| Face::in_catalog(kind, catalog, theme)).collect()
    }

    pub(crate) fn is_chess(&self) -> bool {
        ('♔'..='♙').contains(&self.symbol)
    }

    /// Returns the filled form of a hollow chess symbol or stone, and any other symbol unchanged.
    pub(crate) fn filled(symbol: char) -> char {
        if symbol == '○' {
            return '●';
        }
        char::from_u32(symbol as u32 + Self::FILLED).filter(|_| ('♔'..='♙').contains(&symbol)).unwrap_or(symbol)
    }

    /// The symbol for `side`. Black's is filled or in lower case, if the symbol has such a form.
    pub(crate) fn symbol(&self, side: Side) -> char {
        match side {
            Side::White => self.symbol,
            Side::Black if let Some(symbol) = self.black_symbol => symbol,
            Side::Black if self.is_stone && self.symbol == 'O' => 'X',
            Side::Black if self.is_stone => '●',
            Side::Black if self.is_chess() => Face::filled(self.symbol),
            Side::Black => self.symbol.to_lowercase().next().unwrap_or(self.symbol),
        }
    }

    /// Whether a plus must stand before the symbol, since that is only its letter.
    pub(crate) fn needs_plus(&self) -> bool {
        self.is_promoted && self.symbol.is_ascii_alphabetic()
    }

    /// The symbol as it is written in running text.
    pub(crate) fn label(&self, side: Side) -> String {
        format!("{}{}", if self.needs_plus() { "+" } else { "" }, self.symbol(side))
    }

    /// The label on a background of its side's colour, where a hollow chess symbol serves both sides.
    pub(crate) fn on_a_plate(&self, side: Side, theme: &Theme) -> String {
        self.label(if theme.has_colour() && self.is_chess() { Side::White } else { side })
    }

    /// The style of the symbol on its side's colour.
    pub(crate) fn style(&self, side: Side, theme: &Theme) -> Style {
        let ink = match (self.is_crowned, self.is_promoted) {
            (true, _) => theme.crown(side),
            (_, true) => theme.promoted(side),
            _ => Style::new(),
        };
        theme.solid(side).patch(ink).bold()
    }

    pub(crate) fn tells_sides_apart(&self) -> bool {
        self.symbol(Side::White) != self.symbol(Side::Black)
    }
}
