pub(super) mod dead;
pub(super) mod goal;
pub(super) mod helpmate;
pub(super) mod surround;
pub(super) mod territory;
pub(super) mod words;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::game::{Aim, Goal, Setup};
use crate::grid::{Region, Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Tables};
use territory::Territories;

/// Some of a game's kinds, by slot. A game has at most 26, one to a letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u32);

impl KindSet {
    pub(crate) fn has(self, slot: usize) -> bool {
        self.0 >> slot & 1 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn slots(self) -> impl Iterator<Item = usize> {
        SquareSet(self.0.into()).into_iter().map(Square::index)
    }
}

impl FromIterator<usize> for KindSet {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> KindSet {
        KindSet(slots.into_iter().fold(0, |set, slot| set | 1 << slot))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capture {
    None,
    Replace,
    Surround,
}

impl Capture {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("none", Self::None), ("replace", Self::Replace), ("surround", Self::Surround)];
}

/// What it means for a side to have no legal move while not in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoMoves {
    Draw,
    Loss,
    Win,
}

impl NoMoves {
    pub(crate) const NAMES: [(&str, Self); 3] = [("draw", Self::Draw), ("loss", Self::Loss), ("win", Self::Win)];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Promotion {
    pub(crate) piece: usize,
    pub(crate) on: Region,
    /// In the order written, which is the order offered.
    pub(crate) to: Vec<usize>,
}

/// A game as defined, with its kinds referred to by slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) kinds: Vec<(Arc<ConcretePieceType>, char)>,
    pub(crate) start: Setup,
    pub(crate) capture: Capture,
    pub(crate) must_capture: bool,
    pub(crate) royal: Option<usize>,
    pub(crate) castling: KindSet,
    pub(crate) en_passant: KindSet,
    pub(crate) promotions: Vec<Promotion>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) no_moves: NoMoves,
    pub(crate) quiet_limit: u32,
}

/// What one kind is to one side of a game, laid out for the move generator.
pub(crate) struct Role {
    pub(crate) tables: Arc<Tables>,
    pub(crate) promotion_zone: SquareSet,
    pub(crate) promotions: [KindSet; 64],
    pub(crate) resets_quiet_count: bool,
}

/// The validated rules of one game. A [`Catalog`](crate::Catalog) makes them, and a [`Game`](crate::Game) plays by them.
pub struct Rules {
    pub(crate) terms: Terms,
    roles: [Vec<Role>; 2],
    /// Whether the royals and at most one more piece can give mate: for none, then by slot and side.
    pub(crate) can_mate: Vec<OnceLock<bool>>,
    territories: OnceLock<Territories>,
}

impl Rules {
    /// The caller checks the start position before the rules go any further.
    pub(crate) fn new(terms: Terms) -> Arc<Rules> {
        let role = |slot: usize, side: Side| {
            let mut promotions = [KindSet::default(); 64];
            for rule in terms.promotions.iter().filter(|rule| rule.piece == slot) {
                let choices: KindSet = rule.to.iter().copied().collect();
                rule.on.of(side).into_iter().for_each(|square| promotions[square.index()].0 |= choices.0);
            }
            let kind = &terms.kinds[slot].0;
            Role {
                tables: Arc::clone(kind.tables(side)),
                promotion_zone: Square::all().filter(|square| !promotions[square.index()].is_empty()).collect(),
                promotions,
                resets_quiet_count: kind.only_goes_forward(),
            }
        };
        let roles = Side::BOTH.map(|side| (0..terms.kinds.len()).map(|slot| role(slot, side)).collect());
        let can_mate = vec![OnceLock::new(); 1 + 2 * terms.kinds.len()];
        Arc::new(Rules { terms, roles, can_mate, territories: OnceLock::new() })
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.terms.name
    }

    /// A sentence about the game; it may be empty.
    pub fn about(&self) -> &str {
        &self.terms.about
    }

    #[inline(always)]
    pub(crate) fn roles(&self, side: Side) -> &[Role] {
        &self.roles[side.index()]
    }

    pub(crate) fn territories(&self) -> &Territories {
        self.territories.get_or_init(|| Territories::new(self))
    }

    pub(crate) fn slots(&self) -> std::ops::Range<usize> {
        0..self.terms.kinds.len()
    }

    pub(crate) fn kind(&self, slot: usize) -> &Arc<ConcretePieceType> {
        &self.terms.kinds[slot].0
    }

    pub(crate) fn letter(&self, slot: usize) -> char {
        self.terms.kinds[slot].1
    }

    pub(crate) fn slot_of(&self, letter: char) -> Option<usize> {
        self.slots().find(|&slot| self.letter(slot) == letter.to_ascii_uppercase())
    }

    pub(crate) fn has_line_goal(&self) -> bool {
        self.terms.goals.iter().any(|goal| matches!(goal.aim, Aim::Line { .. }))
    }

    /// Whether two games are played alike, whatever is said about them.
    pub(crate) fn plays_like(&self, other: &Rules) -> bool {
        let unnamed = |rules: &Rules| Terms { name: String::new(), about: String::new(), ..rules.terms.clone() };
        unnamed(self) == unnamed(other)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms.fmt(f)
    }
}
