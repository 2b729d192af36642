//! A kind as its `[[piece]]` block gives it, to be changed and written back.

use std::sync::Arc;

use super::write::described_kind_block;
use super::{Catalog, KindEntry, folded};
use crate::piece::{ConcretePieceType, KindError, Letter, Movement, Picture};

#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) kind: Arc<ConcretePieceType>,
    pub(crate) letter: Option<Letter>,
    pub(crate) about: String,
}

impl PartialEq for Design {
    fn eq(&self, other: &Design) -> bool {
        self.kind.is_identical(&other.kind) && (self.letter, &self.about) == (other.letter, &other.about)
    }
}

impl Design {
    /// A kind that never moves.
    pub(crate) fn blank() -> Design {
        let kind = ConcretePieceType::new("mine", 'M', Vec::new()).expect("the name and the symbol are visible");
        Design { kind: Arc::new(kind), letter: None, about: String::new() }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        folded(self.kind.name()) == folded(name)
    }

    /// Replaces the name, symbol and moves. A letter is added if neither the name nor the symbol has one.
    pub(crate) fn rebuilt(&self, name: &str, symbol: char, movements: Vec<Movement>) -> Result<Design, KindError> {
        let mut kind = ConcretePieceType::new(name, symbol, movements)?;
        (kind.picture, kind.value) = (self.kind.picture.clone(), self.kind.value);
        let needs_letter = !name.chars().chain([symbol]).any(|c| c.is_ascii_alphabetic());
        Ok(Design {
            letter: self.letter.or(needs_letter.then(|| kind.initial())),
            kind: Arc::new(kind),
            about: self.about.clone(),
        })
    }

    pub(crate) fn pictured(&self, picture: Option<Picture>) -> Design {
        let mut kind = self.kind.valued_at(self.kind.value);
        kind.picture = picture;
        Design { kind: Arc::new(kind), ..self.clone() }
    }

    pub(crate) fn block(&self) -> String {
        described_kind_block(&self.kind, self.letter, &self.about)
    }
}

impl KindEntry {
    pub(crate) fn design(&self) -> Design {
        Design { kind: Arc::clone(&self.definition.kind), letter: self.definition.letter, about: self.about.clone() }
    }
}

impl Catalog {
    /// The kind of this name, if the user's file defines it.
    pub(crate) fn users_design(&self, name: &str) -> Option<Design> {
        self.kind_entry(name).filter(|entry| entry.is_user_defined).map(KindEntry::design)
    }
}
