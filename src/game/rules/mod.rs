//! The rules, a file each: its moves, effects, refusal, field of a FEN and words.

pub(super) mod capture;
pub(super) mod castling;
mod dead;
pub(super) mod en_passant;
pub(super) mod goal;
pub(super) mod helpmate;
pub(super) mod promotion;
mod royal;
mod shuffle;
pub(super) mod surround;
pub(super) mod territory;
pub(super) mod words;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::game::{Aim, Goal, KindSet, Setup, Terms};
use crate::grid::{BySquare, Shape, Side, SquareSet, Zone};
use crate::piece::Letter;
use crate::piece::{ConcretePieceType, Tables};
use territory::Territories;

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

/// A whole game, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) about: String,
    /// By slot, each with its letter.
    pub(crate) kinds: Vec<(Arc<ConcretePieceType>, Letter)>,
    pub(crate) start: Setup,
    pub(crate) terms: Terms,
}

/// What one kind is to one side of a game, laid out for the move generator.
pub(crate) struct Role {
    pub(crate) tables: Arc<Tables>,
    pub(crate) promotion_zone: SquareSet,
    /// Whether that has a square.
    pub(crate) promotes: bool,
    pub(crate) promotions: BySquare<KindSet>,
    pub(crate) resets_quiet_count: bool,
}

/// The validated rules of one game. A [`Catalog`](crate::Catalog) makes them, and a [`Game`](crate::Game) plays by them.
pub struct Rules {
    name: String,
    about: String,
    kinds: Vec<(Arc<ConcretePieceType>, Letter)>,
    pub(crate) start: Setup,
    pub(crate) terms: Terms,
    pub(crate) goals: Vec<Goal>,
    /// The kinds that give and take en passant.
    pub(crate) passers: KindSet,
    /// The squares that open when crossed.
    crossings: Zone,
    roles: [Vec<Role>; 2],
    /// Whether the royals and at most one more piece can give mate: for none, then by slot and side.
    pub(crate) can_mate: Vec<OnceLock<bool>>,
    territories: OnceLock<Territories>,
}

impl Rules {
    /// The caller checks the start position before the rules go any further.
    pub(crate) fn new(Definition { name, about, kinds, start, terms }: Definition) -> Arc<Rules> {
        let role = |slot: usize, side: Side| {
            let (kind, promotions) = (&kinds[slot].0, promotion::choices(&terms, slot, side));
            let promotion_zone: SquareSet =
                terms.shape.squares().filter(|&square| !promotions[square].is_empty()).collect();
            Role {
                tables: kind.tables(terms.shape, side),
                promotion_zone,
                promotes: promotion_zone.any(),
                promotions,
                resets_quiet_count: kind.only_goes_forward(),
            }
        };
        Arc::new(Rules {
            roles: Side::BOTH.map(|side| (0..kinds.len()).map(|slot| role(slot, side)).collect()),
            goals: terms.goals.iter().map(|rule| Goal::new(rule, terms.shape)).collect(),
            passers: KindSet::of(&terms.en_passant.kinds),
            crossings: terms.en_passant.on.on(terms.shape),
            can_mate: vec![OnceLock::new(); 1 + 2 * kinds.len()],
            territories: OnceLock::new(),
            name,
            about,
            kinds,
            start,
            terms: Terms { no_moves: Some(terms.no_moves()), ..terms },
        })
    }

    pub(crate) fn definition(&self) -> Definition {
        let Rules { name, about, kinds, start, terms, .. } = self;
        Definition {
            name: name.clone(),
            about: about.clone(),
            kinds: kinds.clone(),
            start: start.clone(),
            terms: terms.clone(),
        }
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A sentence about the game; it may be empty.
    pub fn about(&self) -> &str {
        &self.about
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> Shape {
        self.terms.shape
    }

    #[inline(always)]
    pub(crate) fn roles(&self, side: Side) -> &[Role] {
        &self.roles[side.index()]
    }

    pub(crate) fn territories(&self) -> &Territories {
        self.territories.get_or_init(|| Territories::new(self))
    }

    pub(crate) fn slots(&self) -> std::ops::Range<usize> {
        0..self.kinds.len()
    }

    pub(crate) fn kind(&self, slot: usize) -> &Arc<ConcretePieceType> {
        &self.kinds[slot].0
    }

    pub(crate) fn letter(&self, slot: usize) -> Letter {
        self.kinds[slot].1
    }

    pub(crate) fn slot_of(&self, letter: Letter) -> Option<usize> {
        self.slots().find(|&slot| self.letter(slot) == letter.capital())
    }

    pub(crate) fn has_line_goal(&self) -> bool {
        self.goals.iter().any(|goal| matches!(goal.aim, Aim::Line { .. }))
    }

    /// Whether two games are played alike, whatever is said about them and however it is spelled.
    pub(crate) fn plays_like(&self, other: &Rules) -> bool {
        let fixed = |rules: &Rules| rules.terms.map_regions(|_, region| region.fixed_on(rules.shape()));
        let is_same = |slot| {
            self.letter(slot) == other.letter(slot) && self.kind(slot).is_same_on(other.kind(slot), self.shape())
        };
        self.slots() == other.slots()
            && self.slots().all(is_same)
            && self.start == other.start
            && fixed(self) == fixed(other)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.definition().fmt(f)
    }
}
