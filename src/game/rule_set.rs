//! The rules of a game as pieces.toml gives them, with a field for each key.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use itertools::Itertools;

use super::{
    BareLimit, Capture, CaptureOptions, CapturedTo, Castling, Chase, Constraint, Counting, DropRule, EnPassant,
    Endgame, FreeCastling, GoalRule, Impasse, NoMoves, Objective, PositionError, Promotion, Repetition, WallRule,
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
    pub(crate) constraints: BTreeSet<Constraint>,
    pub(crate) drops: Arc<[DropRule<Kind>]>,
    pub(crate) wall: Option<WallRule>,
    pub(crate) pass: bool,
    pub(crate) royal: Option<Kind>,
    pub(crate) spare_royals: bool,
    pub(crate) castling: Castling<Kind>,
    pub(crate) en_passant: EnPassant<Kind>,
    /// The long lists are shared with the base game until they differ, since a thousand games may inherit them.
    pub(crate) promotions: Arc<[Promotion<Kind>]>,
    pub(crate) goals: Arc<[GoalRule<Kind>]>,
    pub(crate) losses: Arc<[GoalRule<Kind>]>,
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
        self.no_moves.unwrap_or(if self.royal.is_some() { NoMoves::Draw } else { NoMoves::Loss })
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
            constraints: [Constraint::NoChecks, Constraint::NoFacing].into(),
            drops: Arc::default(),
            wall: None,
            pass: false,
            royal: None,
            spare_royals: false,
            castling: Castling::default(),
            en_passant: EnPassant::default(),
            promotions: Arc::default(),
            goals: Arc::default(),
            losses: Arc::default(),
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
        share(&mut self.drops, &other.drops);
        share(&mut self.promotions, &other.promotions);
        share(&mut self.goals, &other.goals);
        share(&mut self.losses, &other.losses);
        self
    }
}

type Replacements<'a, Old, New> = &'a mut dyn FnMut(&'static str, &Old) -> Vec<New>;

/// Replaces the kinds and regions of a [`RuleSet`]. Both callbacks are told the key that is being mapped.
struct Mapping<'a, Old, New> {
    key: &'static str,
    replacements: Replacements<'a, Old, New>,
    region: &'a mut dyn FnMut(&'static str, Region) -> Region,
    /// The lists already mapped for this key, so that equal lists share their memory.
    lists: HashMap<Arc<[Old]>, Arc<[New]>>,
}

impl<'a, Old: Eq + Hash, New: Clone + Eq + Hash> Mapping<'a, Old, New> {
    fn new(
        replacements: Replacements<'a, Old, New>,
        region: &'a mut dyn FnMut(&'static str, Region) -> Region,
    ) -> Self {
        Mapping { key: "", replacements, region, lists: HashMap::new() }
    }

    fn rule_set(&mut self, old: &RuleSet<Old>) -> RuleSet<New> {
        let CaptureOptions { blast, ref spares, sandwich, jumps } = old.capture_options;
        RuleSet {
            shape: old.shape,
            shuffle: old.shuffle.map(|region| self.at("shuffle").region(region)),
            capture: old.capture,
            capture_options: CaptureOptions { blast, spares: self.at("capture").kinds(spares), sandwich, jumps },
            captured_to: old.captured_to,
            constraints: old.constraints.clone(),
            drops: self.at("drops").drops(&old.drops),
            wall: old.wall,
            pass: old.pass,
            royal: old.royal.as_ref().and_then(|royal| (self.replacements)("royal", royal).into_iter().next()),
            spare_royals: old.spare_royals,
            castling: self.at("castling").castling(&old.castling),
            en_passant: self.at("en_passant").en_passant(&old.en_passant),
            promotions: self.at("promotion").promotions(&old.promotions),
            goals: self.at("win").goals(&old.goals),
            losses: self.at("lose").goals(&old.losses),
            repetition: old.repetition,
            chase: old.chase.as_ref().map(|rule| self.at("chase").chase(rule).into()),
            impasse: old.impasse.as_ref().map(|rule| self.at("impasse").impasse(rule).into()),
            counting: old.counting.as_ref().map(|rule| self.at("counting").counting(rule).into()),
            no_moves: old.no_moves,
            quiet_limit: old.quiet_limit,
            zeroing_kinds: old.zeroing_kinds.as_ref().map(|kinds| self.at("quiet_limit").kinds(kinds)),
            endgames: old
                .endgames
                .iter()
                .map(|&rule| Endgame { on: self.at("quiet_limit").region(rule.on), ..rule })
                .collect(),
        }
    }

    fn drops(&mut self, rules: &[DropRule<Old>]) -> Arc<[DropRule<New>]> {
        let map = |rule: &DropRule<Old>| {
            let (kinds, on) = (self.kinds(&rule.kinds), self.region(rule.on));
            DropRule { kinds, on, side: rule.side, conditions: rule.conditions }
        };
        rules.iter().map(map).collect()
    }

    fn castling(&mut self, castling: &Castling<Old>) -> Castling<New> {
        let free = castling.free.as_ref().map(|free| FreeCastling { king: self.kinds(&free.king), to: free.to });
        Castling { with: self.kinds(&castling.with), free }
    }

    fn en_passant(&mut self, rule: &EnPassant<Old>) -> EnPassant<New> {
        EnPassant { kinds: self.kinds(&rule.kinds), on: self.region(rule.on) }
    }

    /// A rule whose piece is replaced by several kinds becomes one rule for each.
    fn promotions(&mut self, rules: &[Promotion<Old>]) -> Arc<[Promotion<New>]> {
        let map = |rule: &Promotion<Old>| {
            let (to, on, side) = (self.list(&rule.to), self.region(rule.on), rule.side);
            let from = rule.from.map(|region| self.region(region));
            let pieces = (self.replacements)(self.key, &rule.piece);
            pieces.into_iter().map(move |piece| Promotion { piece, on, from, to: Arc::clone(&to), side })
        };
        rules.iter().flat_map(map).unique().collect()
    }

    fn goals(&mut self, goals: &[GoalRule<Old>]) -> Arc<[GoalRule<New>]> {
        let map = |goal: &GoalRule<Old>| {
            let objective = goal.objective.map(|region| self.region(region));
            GoalRule { objective, kinds: self.kinds(&goal.kinds), side: goal.side, reply: goal.reply }
        };
        goals.iter().map(map).collect()
    }

    fn chase(&mut self, rule: &Chase<Old>) -> Chase<New> {
        let (may_chase, exempt) = (self.kinds(&rule.may_chase), self.kinds(&rule.exempt));
        let tiers = rule.tiers.iter().map(|tier| self.kinds(tier)).collect();
        Chase { may_chase, exempt, exempt_on: self.region(rule.exempt_on), tiers }
    }

    fn impasse(&mut self, rule: &Impasse<Old>) -> Impasse<New> {
        Impasse { on: self.region(rule.on), pieces: rule.pieces, points: rule.points, major: self.kinds(&rule.major) }
    }

    fn counting(&mut self, rule: &Counting<Old>) -> Counting<New> {
        let map = |limit: &BareLimit<Old>| BareLimit {
            kinds: self.kinds(&limit.kinds),
            count: limit.count,
            moves: limit.moves,
        };
        let bare = rule.bare.iter().map(map).collect();
        Counting { without: self.kinds(&rule.without), moves: rule.moves, bare }
    }

    fn at(&mut self, key: &'static str) -> &mut Self {
        self.key = key;
        self.lists.clear();
        self
    }

    fn region(&mut self, region: Region) -> Region {
        (self.region)(self.key, region)
    }

    fn list(&mut self, list: &Arc<[Old]>) -> Arc<[New]> {
        let Mapping { key, replacements, lists, .. } = self;
        let mapped = || list.iter().flat_map(|kind| replacements(key, kind)).unique().collect();
        Arc::clone(lists.entry(Arc::clone(list)).or_insert_with(mapped))
    }

    fn kinds(&mut self, kinds: &Kinds<Old>) -> Kinds<New> {
        Kinds(self.list(&kinds.0))
    }
}

/// A list of kinds that equals any other with the same kinds, in whatever order.
#[derive(Clone, Debug, Default, Eq, derive_more::Deref, derive_more::From)]
#[deref(forward)]
#[from(Vec<Kind>)]
pub(crate) struct Kinds<Kind>(Arc<[Kind]>);

impl<Kind: PartialEq> PartialEq for Kinds<Kind> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|kind| other.contains(kind))
    }
}
