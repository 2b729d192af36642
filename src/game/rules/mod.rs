//! A game's rules. Each rule has a file with its moves, its refusals, its field of a FEN and its words.

mod blast;
pub(super) mod capture;
pub(super) mod castling;
pub(super) mod chase;
pub(super) mod checks;
pub(super) mod conditions;
pub(super) mod constraints;
pub(super) mod counting;
mod dead;
mod dead_by_blast;
pub(super) mod drops;
pub(super) mod effects;
pub(super) mod en_passant;
pub(super) mod families;
mod gates;
pub(super) mod goal;
mod hand;
pub(super) mod helpmate;
mod hops;
pub(super) mod impasse;
pub(super) mod jump;
pub(super) mod line;
pub(super) mod pass;
pub(super) mod promotion;
mod properties;
mod queries;
pub(super) mod quiet_limit;
pub(super) mod repetition;
pub(super) mod royal;
pub(super) mod series;
mod shuffle;
pub(super) mod surround;
pub(super) mod territory;
pub(super) mod tiebreak;
pub(super) mod turn;
mod usable_moves;
pub(super) mod wall;
pub(super) mod words;

use std::sync::{Arc, OnceLock};

use crate::game::{
    CapturedTo, Constraint, Goal, KindSet, Move, Objective, Passing, PositionError, Presentation, RuleSet, Setup,
};
use crate::grid::{BySquare, Region, Shape, Side, SquareSet, Zone};
use crate::piece::{ConcretePieceType, Letter, Tables};
use crate::text::listed;
use conditions::Conditions;
use drops::DropTable;
use families::Rule;
use properties::Properties;
use territory::Territories;

/// What it means for a side to have no legal move while not in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum NoMoves {
    Draw,
    Loss,
    Win,
    /// The side passes. When neither side can move, the one with more pieces wins.
    Pass,
}

/// A whole game, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) about: String,
    /// The kinds in play, each with its letter. A kind's index here is its slot.
    pub(crate) kinds: Vec<(Arc<ConcretePieceType>, Letter)>,
    pub(crate) start: Setup,
    pub(crate) rule_set: RuleSet,
    pub(crate) presentation: Arc<Presentation>,
}

/// One kind's moves and promotions for one side of a game, as tables for the move generator.
pub(crate) struct Role {
    pub(crate) tables: Arc<Tables>,
    pub(crate) promotion_zone: SquareSet,
    /// The squares from which any move promotes.
    pub(crate) promotion_origins: SquareSet,
    /// Whether it can promote at all.
    pub(crate) promotes: bool,
    /// What a piece may become by arriving on each square, and by leaving it.
    pub(crate) promotions: BySquare<KindSet>,
    promotions_on_leaving: BySquare<KindSet>,
    pub(crate) resets_quiet_count: bool,
    /// In a game that counts progress, the distance from each square to the nearest square of this kind's goals.
    goal_distances: Option<BySquare<u8>>,
}

impl Role {
    fn new(kind: &ConcretePieceType, rule_set: &RuleSet, slot: usize, side: Side) -> Role {
        let promotions = promotion::choices(rule_set, slot, side, |rule| Some(rule.on));
        let promotions_on_leaving = promotion::choices(rule_set, slot, side, |rule| rule.from);
        let shape = rule_set.shape;
        let [promotion_zone, promotion_origins]: [SquareSet; 2] = [&promotions, &promotions_on_leaving]
            .map(|choices| shape.squares().filter(|&square| !choices[square].is_empty()).collect());
        let promotes = (promotion_zone | promotion_origins).any();
        let goal_distances = rule_set.counts_progress().then(|| {
            let goals = rule_set.goals.iter().map(|rule| Goal::new(rule, shape));
            let goals = goals.filter(|goal| promotes || goal.counts(slot));
            let squares: SquareSet = goals.flat_map(|goal| goal.squares(side)).collect();
            BySquare::new(shape, |from| squares.into_iter().map(|to| from.distance(to)).min().unwrap_or(0) as u8)
        });
        Role {
            tables: kind.tables(shape, side),
            promotion_zone,
            promotion_origins,
            promotes,
            promotions,
            promotions_on_leaving,
            resets_quiet_count: kind.only_goes_forward(),
            goal_distances,
        }
    }

    /// Whether a move that captures nothing restarts the count of quiet moves.
    #[inline(always)]
    pub(crate) fn restarts_quiet_count(&self, mv: Move) -> bool {
        self.resets_quiet_count
            | self.goal_distances.as_ref().is_some_and(|distances| distances[mv.to] < distances[mv.from])
    }

    /// What the piece may become by a move between these squares.
    #[inline(always)]
    pub(crate) fn choices(&self, mv: Move) -> KindSet {
        self.promotions[mv.to].with(self.promotions_on_leaving[mv.from])
    }
}

/// The validated rules of one game. A [`Catalog`](crate::Catalog) makes them, and a [`Game`](crate::Game) plays by them.
#[derive(derive_more::Debug)]
#[debug("{:?}", self.definition())]
pub struct Rules {
    name: String,
    about: String,
    kinds: Vec<(Arc<ConcretePieceType>, Letter)>,
    pub(crate) start: Setup,
    pub(super) rule_set: RuleSet,
    pub(crate) presentation: Arc<Presentation>,
    /// The goals that win, and those that lose.
    pub(crate) goals: Vec<Goal>,
    pub(crate) losses: Vec<Goal>,

    pub(crate) squares: SquareSet,
    drop_tables: [Vec<DropTable>; 2],
    gate_tables: [Vec<DropTable>; 2],
    pub(super) conditions: Conditions,
    /// Whether a move's [aftermath](crate::game::Position::aftermath) can differ from its arrival.
    pub(crate) has_effects: bool,
    /// By side and slot, the squares on which the pieces start.
    homes: [Vec<SquareSet>; 2],
    /// The royal's slot, if lanes can tell which moves keep it safe. Otherwise this is `None`, and each move is tried.
    pub(super) lane_checked_royal: Option<usize>,
    /// The rules in force, and what follows from them.
    pub(crate) in_force: Vec<Rule>,
    pub(crate) properties: Properties,
    /// These three constraints are asked for in inner loops.
    pub(crate) must_capture: bool,
    pub(crate) forbids_checks: bool,
    pub(super) may_face: bool,
    /// Whether a game can end while the side to move still has moves, by a goal, a blown-up royal or passes.
    pub(super) has_immediate_endings: bool,
    /// By side, the [`Role::promotion_origins`] of all kinds.
    pub(super) promotion_origins: [SquareSet; 2],
    has_hurdles: bool,
    pub(crate) counts_checks: bool,
    /// For each side, whether it loses when its royal is blown up.
    pub(super) can_lose_royal: [bool; 2],
    /// The kinds that give and take en passant.
    pub(crate) en_passant_kinds: KindSet,
    /// The squares on which a piece that crosses them can be captured en passant.
    en_passant_zone: Zone,
    impasse_zone: Zone,
    /// The squares that are hostile to each side.
    hostile: [SquareSet; 2],
    /// Whether [`Position::adjudication`](crate::game::Position::adjudication) can end a game.
    pub(super) adjudicates: bool,
    roles: [Vec<Role>; 2],
    /// A cache of whether mate is possible with the two royals alone (index 0), or with one more piece of each slot and side.
    pub(crate) can_mate: Vec<OnceLock<bool>>,
    /// The same for two more pieces, in a game with blasts.
    pair_can_mate: Vec<OnceLock<bool>>,
    territories: OnceLock<Territories>,
}

impl Rules {
    /// The caller checks the start position before the rules go any further.
    pub(crate) fn new(definition: Definition) -> Arc<Rules> {
        let in_force = definition.rules_in_force();
        let properties = Properties::of(&in_force);
        let Definition { name, about, kinds, start, mut rule_set, presentation } = definition;
        let roles: [Vec<Role>; 2] = Side::BOTH.map(|side| {
            kinds.iter().enumerate().map(|(slot, kind)| Role::new(&kind.0, &rule_set, slot, side)).collect()
        });
        let [goals, losses] = [&rule_set.goals, &rule_set.losses]
            .map(|rules| rules.iter().map(|rule| Goal::new(rule, rule_set.shape)).collect::<Vec<_>>());
        let letters: Vec<Letter> = kinds.iter().map(|kind| kind.1).collect();
        let has_royal = |side| {
            rule_set.royals.iter().map(|&slot| letters[slot].of(side)).any(|royal| {
                start.squares_of(royal).any() || (start.hands.contains(&royal) && !rule_set.spare_royals.are_allowed())
            })
        };
        let can_lose_royal = Side::BOTH.map(|side| rule_set.capture_options.blast && has_royal(side));
        // A game in which a side may always pass gets no default, since `no_moves` must then be `pass` or left out.
        rule_set.no_moves = rule_set.no_moves.or((!rule_set.pass.is_free()).then(|| rule_set.no_moves()));
        Arc::new(Rules {
            promotion_origins: roles
                .each_ref()
                .map(|roles| roles.iter().flat_map(|role| role.promotion_origins).collect()),
            squares: rule_set.shape.all(),
            drop_tables: Side::BOTH.map(|side| DropTable::of_side(&rule_set, &letters, side, false)),
            gate_tables: Side::BOTH.map(|side| DropTable::of_side(&rule_set, &letters, side, true)),
            has_effects: !rule_set.effects.is_empty() || rule_set.captured_to == CapturedTo::Reborn,
            homes: Side::BOTH.map(|side| letters.iter().map(|letter| start.squares_of(letter.of(side))).collect()),
            conditions: Conditions::new(&rule_set, kinds.len()),
            lane_checked_royal: rule_set.royals.first().copied().filter(|_| !properties.needs_trials),
            must_capture: rule_set.has(Constraint::MustCapture),
            forbids_checks: rule_set.has(Constraint::NoChecks),
            may_face: !rule_set.has(Constraint::NoFacing),
            counts_checks: goals.iter().chain(&losses).any(|goal| matches!(goal.objective, Objective::Checks(_))),
            has_immediate_endings: !goals.is_empty()
                || !losses.is_empty()
                || can_lose_royal != [false; 2]
                || rule_set.pass == Passing::TwoEnd,
            has_hurdles: kinds.iter().flat_map(|kind| kind.0.movements()).any(|movement| movement.path.needs_hurdle()),
            en_passant_kinds: KindSet::of(&rule_set.en_passant.kinds),
            en_passant_zone: rule_set.en_passant.on.on(rule_set.shape),
            can_mate: vec![OnceLock::new(); 1 + 2 * kinds.len()],
            pair_can_mate: vec![
                OnceLock::new();
                if rule_set.capture_options.blast { 4 * kinds.len().pow(2) } else { 0 }
            ],
            impasse_zone: rule_set.impasse.as_ref().map_or(Region::NOWHERE, |rule| rule.on).on(rule_set.shape),
            hostile: Side::BOTH
                .map(|side| rule_set.capture_options.hostile.unwrap_or(Region::NOWHERE).on(rule_set.shape).of(side)),
            adjudicates: rule_set.impasse.is_some() || rule_set.counting.is_some(),
            territories: OnceLock::new(),
            rule_set,
            presentation,
            in_force,
            properties,
            can_lose_royal,
            roles,
            goals,
            losses,
            name,
            about,
            kinds,
            start,
        })
    }

    pub(crate) fn definition(&self) -> Definition {
        let (name, about, kinds) = (self.name.clone(), self.about.clone(), self.kinds.clone());
        let (start, rule_set) = (self.start.clone(), self.rule_set.clone());
        Definition { name, about, kinds, start, rule_set, presentation: Arc::clone(&self.presentation) }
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
        self.rule_set.shape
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

    /// The slot of a letter in a position, or an error that says where (`place`) the unknown letter stands.
    pub(crate) fn known_slot(&self, letter: Letter, place: &str) -> Result<usize, PositionError> {
        self.slot_of(letter).ok_or_else(|| {
            let letters = listed(self.slots().map(|slot| self.letter(slot)), "or");
            let cause = format!("the letter `{letter}` {place} is no piece of {}", self.name);
            PositionError::new(cause, format!("use {letters}"))
        })
    }

    pub(crate) fn has_line_goal(&self) -> bool {
        self.goals.iter().any(|goal| matches!(goal.objective, Objective::Line { .. }))
    }

    /// Whether two games have the same rules and start, whatever their names and however their regions are written.
    pub(crate) fn plays_like(&self, other: &Rules) -> bool {
        let fixed = |rules: &Rules| {
            let rule_set = rules.rule_set.map_regions(|_, region| region.fixed_on(rules.shape()));
            RuleSet { quiet_limit: (!rule_set.counts_progress()).then(|| rule_set.quiet_limit()), ..rule_set }
        };
        let is_same = |slot| {
            self.letter(slot) == other.letter(slot) && self.kind(slot).is_same_on(other.kind(slot), self.shape())
        };
        self.slots() == other.slots()
            && self.slots().all(is_same)
            && self.start == other.start
            && fixed(self) == fixed(other)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Catalog, Game};

    /// The same rules with every fast path turned off.
    fn without_fast_paths(rules: &Rules) -> Arc<Rules> {
        let mut general = Arc::into_inner(Rules::new(rules.definition())).unwrap();
        general.properties = Properties { needs_filtering: true, has_side_effects: true, ..general.properties };
        general.lane_checked_royal = None;
        Arc::new(general)
    }

    #[test]
    fn the_fast_paths_agree_with_the_general_ones_in_random_games() {
        let (catalog, random) = (Catalog::built_in(), &mut Xoshiro256PlusPlus::seed_from_u64(2));
        for name in catalog.game_names().repeat(3) {
            let rules = catalog.rules(name).unwrap();
            let [mut fast, mut general] =
                [&rules, &without_fast_paths(&rules)].map(|rules| Game::new(rules).position().clone());
            for _ in 0..150 {
                let [moves, expected] = [&fast, &general].map(|position| {
                    let mut moves = position.legal_moves();
                    moves.sort_by_key(|mv| mv.to_bits());
                    moves
                });
                assert_eq!(moves, expected, "{name}: {}", fast.fen());
                let Some(&mv) = moves.choose(random) else { break };
                assert_eq!(fast.victims(mv), general.victims(mv), "{name}: {}", fast.fen());
                assert_eq!(fast.make(mv).key_change, general.make(mv).key_change, "{name}: {}", fast.fen());
                assert_eq!(fast.fen(), general.fen(), "{name}");
            }
        }
    }
}
