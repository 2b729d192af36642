//! The rules of a game as pieces.toml gives them, with a field for each key.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use super::mapping::Mapping;
use super::{
    Capture, CaptureOptions, CapturedTo, Castling, Chase, Condition, Constraint, Counting, DropRule, EffectRule,
    EnPassant, Endgame, GoalRule, Impasse, NoMoves, Objective, Passing, PositionError, Promotion, Repetition, Series,
    SpareRoyals, Tiebreak, WallRule,
};
use crate::grid::{Region, Shape};

/// `Kind` stands for a kind of piece: its name in a file, its index in a catalog, or its slot in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleSet<Kind = usize> {
    pub(crate) shape: Shape,
    pub(crate) shuffle: Option<Region>,
    pub(crate) capture: Capture,
    pub(crate) capture_options: CaptureOptions<Kind>,
    pub(crate) captured_to: CapturedTo,
    /// Whether a promoted piece goes to a hand as the kind that it was.
    pub(crate) demotes: bool,
    pub(crate) effects: Arc<[EffectRule<Kind>]>,
    pub(crate) constraints: BTreeSet<Constraint>,
    pub(crate) conditions: Arc<[Condition<Kind>]>,
    pub(crate) drops: Arc<[DropRule<Kind>]>,
    pub(crate) wall: Option<WallRule>,
    pub(crate) series: Option<Series>,
    pub(crate) pass: Passing,
    /// The first of these kinds is the one that castles.
    pub(crate) royals: Vec<Kind>,
    pub(crate) spare_royals: SpareRoyals,
    pub(crate) castling: Castling<Kind>,
    pub(crate) en_passant: EnPassant<Kind>,
    /// The long lists are shared with the base game until they differ, since a thousand games may inherit them.
    pub(crate) promotions: Arc<[Promotion<Kind>]>,
    pub(crate) goals: Arc<[GoalRule<Kind>]>,
    pub(crate) losses: Arc<[GoalRule<Kind>]>,
    /// Whether the side that is checkmated wins.
    pub(crate) mated_side_wins: bool,
    pub(crate) tiebreak: Option<Tiebreak<Kind>>,
    pub(crate) repetition: Option<Repetition>,
    pub(crate) chase: Option<Arc<Chase<Kind>>>,
    pub(crate) impasse: Option<Arc<Impasse<Kind>>>,
    pub(crate) counting: Option<Arc<Counting<Kind>>>,
    /// `None` means the default, which [`RuleSet::no_moves`] works out.
    pub(crate) no_moves: Option<NoMoves>,
    /// `None` means the default, which is 50 and [counts progress](RuleSet::counts_progress) in a race.
    pub(crate) quiet_limit: Option<u32>,
    /// If given, the kinds whose one-way moves reset the halfmove clock. Every drop and promotion then resets it too.
    pub(crate) zeroing_kinds: Option<Kinds<Kind>>,
    pub(crate) endgames: Arc<[Endgame]>,
}

impl<Kind> RuleSet<Kind> {
    pub(crate) fn has(&self, constraint: Constraint) -> bool {
        self.constraints.contains(&constraint)
    }

    pub(crate) fn set(&mut self, constraint: Constraint, applies: bool) {
        if applies {
            self.constraints.insert(constraint)
        } else {
            self.constraints.remove(&constraint)
        };
    }

    #[inline(always)]
    pub(crate) fn no_moves(&self) -> NoMoves {
        self.no_moves.unwrap_or(if self.royals.is_empty() { NoMoves::Loss } else { NoMoves::Draw })
    }

    /// How many quiet moves by each side draw, or 0 if none do.
    #[inline(always)]
    pub(crate) fn quiet_limit(&self) -> u32 {
        self.quiet_limit.unwrap_or(50)
    }

    /// Whether a step toward a goal restarts the count of quiet moves. In a race without captures nothing else would.
    pub(crate) fn counts_progress(&self) -> bool {
        let has_squares = |goal: &GoalRule<Kind>| match goal.objective {
            Objective::Reach { region, .. } | Objective::Line { on: region, .. } => region != Region::Anywhere,
            Objective::FewerThan(_) | Objective::Checks(_) => false,
        };
        self.quiet_limit.is_none() && self.capture == Capture::None && self.goals.iter().any(has_squares)
    }
}

impl<Kind: Default> RuleSet<Kind> {
    /// The rule set in which every key is `false`.
    pub(crate) fn none() -> Self {
        RuleSet {
            shape: Shape::STANDARD,
            shuffle: None,
            capture: Capture::None,
            capture_options: CaptureOptions::default(),
            captured_to: CapturedTo::Removed,
            demotes: false,
            effects: Arc::default(),
            constraints: [Constraint::NoChecks, Constraint::NoFacing].into(),
            conditions: Arc::default(),
            drops: Arc::default(),
            wall: None,
            series: None,
            pass: Passing::Never,
            royals: Vec::new(),
            spare_royals: SpareRoyals::None,
            castling: Castling::default(),
            en_passant: EnPassant::default(),
            promotions: Arc::default(),
            goals: Arc::default(),
            losses: Arc::default(),
            mated_side_wins: false,
            tiebreak: None,
            repetition: None,
            chase: None,
            impasse: None,
            counting: None,
            no_moves: None,
            quiet_limit: Some(0),
            zeroing_kinds: None,
            endgames: Arc::default(),
        }
    }
}

/// The rule set of a game that gives none of the keys.
impl<Kind: Default> Default for RuleSet<Kind> {
    fn default() -> Self {
        RuleSet {
            demotes: true,
            constraints: BTreeSet::new(),
            repetition: Some(Repetition::USUAL),
            quiet_limit: None,
            ..RuleSet::none()
        }
    }
}

impl<Kind: Clone + Eq + Hash> RuleSet<Kind> {
    /// Replaces every kind by the list that `replacements(key, kind)` returns, which may be empty.
    pub(crate) fn map_kinds<New: Clone + Eq + Hash>(
        &self,
        mut replacements: impl FnMut(&'static str, &Kind) -> Vec<New>,
    ) -> RuleSet<New> {
        Mapping::new(&mut replacements, &mut |_, region| region).rule_set(self)
    }

    /// Replaces every region by what `change(key, region)` returns.
    pub(crate) fn map_regions(&self, mut change: impl FnMut(&'static str, Region) -> Region) -> RuleSet<Kind> {
        Mapping::new(&mut |_, kind: &Kind| vec![kind.clone()], &mut change).rule_set(self)
    }

    /// Each key that names squares off the board, with the mistake and its remedy.
    pub(crate) fn regions_off_board(&self) -> Vec<(&'static str, PositionError)> {
        let (shape, mut found) = (self.shape, Vec::<(&str, _)>::new());
        self.map_regions(|key, region| {
            if let Some(beyond) = region.beyond(shape).filter(|_| found.last().is_none_or(|last| last.0 != key)) {
                let cause = format!("`{key}` names {beyond}, off the {shape} board");
                let remedy =
                    format!("keep to a1-{}, or use words that fit any board, such as \"last rank\"", shape.last());
                found.push((key, PositionError::new(cause, remedy)));
            }
            region
        });
        found
    }

    /// Shares each long list with `other` where the two are equal, to save memory.
    pub(crate) fn sharing(mut self, other: &RuleSet<Kind>) -> RuleSet<Kind> {
        fn share<T: PartialEq>(own: &mut Arc<[T]>, other: &Arc<[T]>) {
            if own == other {
                *own = Arc::clone(other);
            }
        }
        share(&mut self.conditions, &other.conditions);
        share(&mut self.effects, &other.effects);
        share(&mut self.drops, &other.drops);
        share(&mut self.promotions, &other.promotions);
        share(&mut self.goals, &other.goals);
        share(&mut self.losses, &other.losses);
        self
    }
}

/// A list of kinds that equals any other with the same kinds, in whatever order.
#[derive(Clone, Debug, Default, Eq, derive_more::Deref, derive_more::From)]
#[deref(forward)]
#[from(Vec<Kind>, Arc<[Kind]>)]
pub(crate) struct Kinds<Kind>(pub(super) Arc<[Kind]>);

impl<Kind: PartialEq> PartialEq for Kinds<Kind> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|kind| other.contains(kind))
    }
}
