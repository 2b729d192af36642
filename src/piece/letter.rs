//! The letters that stand for kinds in FEN and in moves.

use crate::grid::Side;

/// A kind's letter in FEN and moves: `N`, or `+P` for a promoted P. Black's is in lower case in FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}{character}", if *has_plus { "+" } else { "" })]
pub(crate) struct Letter {
    pub(crate) character: char,
    pub(crate) has_plus: bool,
}

impl Letter {
    pub(crate) const fn plain(character: char) -> Letter {
        Letter { character, has_plus: false }
    }

    /// The letter that `text` starts with, in its own case, and the rest of it.
    pub(crate) fn split(text: &str) -> Option<(Letter, &str)> {
        let rest = text.strip_prefix('+');
        let mut characters = rest.unwrap_or(text).chars();
        let character = characters.next().filter(char::is_ascii_alphabetic)?;
        Some((Letter { character, has_plus: rest.is_some() }, characters.as_str()))
    }

    /// Reads exactly one letter, in either case, and returns it in upper case.
    pub(crate) fn read(text: &str) -> Option<Letter> {
        Letter::split(text).filter(|split| split.1.is_empty()).map(|split| split.0.capital())
    }

    pub(crate) fn capital(self) -> Letter {
        self.of(Side::White)
    }

    pub(crate) fn of(self, side: Side) -> Letter {
        let case = if side == Side::White { char::to_ascii_uppercase } else { char::to_ascii_lowercase };
        Letter { character: case(&self.character), ..self }
    }

    pub(crate) fn side(self) -> Side {
        if self.character.is_ascii_uppercase() { Side::White } else { Side::Black }
    }
}

/// The first letter of `name`, or else of the alphabet, that is not taken.
pub(crate) fn free_letter(name: &str, is_taken: impl Fn(Letter) -> bool) -> Option<Letter> {
    let own = name.chars().filter(char::is_ascii_alphabetic);
    own.chain('A'..='Z').map(|character| Letter::plain(character).capital()).find(|&letter| !is_taken(letter))
}
