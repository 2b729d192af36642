//! Conditions: the moves, drops and promotions that a game forbids, each described by a pattern.

mod words;

use crate::game::check::trial::TrialBoard;
use crate::game::sink::retain_from;
use crate::game::{Capture, KindSet, Kinds, Move, MoveType, Position, RuleSet};
use crate::grid::{Region, Side, Square, SquareSet, WIDE, Zone, lines};

/// The sorts of move that a pattern can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum MoveSort {
    Quiet,
    Capture,
    Drop,
    Promotion,
    #[strum(serialize = "en passant")]
    EnPassant,
}

/// Describes some moves. A move fits if it meets every field that is given, and an empty list is not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MovePattern<Kind = usize> {
    pub(crate) piece: Kinds<Kind>,
    pub(crate) sort: Option<MoveSort>,
    pub(crate) from: Region,
    pub(crate) to: Region,
    pub(crate) takes: Kinds<Kind>,
    /// The kinds that it passes over on a rank, a file or a diagonal.
    pub(crate) hops: Kinds<Kind>,
    /// The kinds that could make the same move.
    pub(crate) like: Kinds<Kind>,
    pub(crate) attacked_by: Kinds<Kind>,
    pub(crate) guarded_by: Kinds<Kind>,
    pub(crate) becomes: Kinds<Kind>,
    /// How many pieces of the kind that arrives the side has at least, on the board and on the file.
    pub(crate) having: Option<u8>,
    pub(crate) having_on_file: Option<u8>,
    pub(crate) in_check: Option<bool>,
    pub(crate) gives_check: Option<bool>,
    /// Whether it takes the only piece that gives check.
    pub(crate) takes_checker: Option<bool>,
}

impl<Kind> MovePattern<Kind> {
    /// Whether it is about checks, which need a royal.
    pub(crate) fn names_checks(&self) -> bool {
        self.in_check.or(self.gives_check).or(self.takes_checker).is_some()
    }

    /// Whether it can be told of a threat or of a later jump, which are not moves of the position in hand.
    pub(crate) fn needs_no_move(&self) -> bool {
        matches!(self.sort, None | Some(MoveSort::Quiet | MoveSort::Capture))
            && self.becomes.is_empty()
            && self.having.or(self.having_on_file).is_none()
            && !self.names_checks()
    }
}

/// One entry of `forbid`: the moves that fit `pattern` are illegal, unless they also fit `unless`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition<Kind = usize> {
    pub(crate) pattern: MovePattern<Kind>,
    pub(crate) unless: Option<MovePattern<Kind>>,
    pub(crate) side: Option<Side>,
}

impl<Kind: PartialEq> Condition<Kind> {
    pub(crate) fn patterns(&self) -> impl Iterator<Item = &MovePattern<Kind>> {
        [&self.pattern].into_iter().chain(&self.unless)
    }

    fn limits_threats(&self) -> bool {
        self.patterns().all(MovePattern::needs_no_move) && self.pattern.sort != Some(MoveSort::Quiet)
    }

    /// Whether it could forbid taking one of the `royals`, so that an attack on it is no check.
    pub(in crate::game) fn limits_checks(&self, royals: &[Kind]) -> bool {
        let takes = &self.pattern.takes;
        self.limits_threats() && royals.iter().any(|royal| takes.is_empty() || takes.contains(royal))
    }
}

/// A game's conditions, with what makes them quick to test.
pub(in crate::game) struct Conditions {
    /// For each condition, the `from` and `to` of each of its patterns.
    zones: Vec<Vec<[Zone; 2]>>,
    /// The kinds whose attack may be no threat.
    pub(in crate::game) unsure_captors: KindSet,
}

impl Conditions {
    pub(super) fn new(rule_set: &RuleSet, kinds: usize) -> Conditions {
        let all = &rule_set.conditions;
        let zones_of = |pattern: &MovePattern| [pattern.from, pattern.to].map(|region| region.on(rule_set.shape));
        let names = |rule: &Condition, slot| rule.pattern.piece.is_empty() || rule.pattern.piece.contains(&slot);
        let is_unsure = |&slot: &usize| all.iter().any(|rule| rule.limits_threats() && names(rule, slot));
        Conditions {
            zones: all.iter().map(|rule| rule.patterns().map(zones_of).collect()).collect(),
            unsure_captors: (0..kinds).filter(is_unsure).collect(),
        }
    }
}

/// A move, a threat or a later jump, as the patterns see it.
#[derive(Clone, Copy)]
pub(in crate::game) struct Attempt<'a> {
    /// The board before it.
    pub(in crate::game) board: &'a TrialBoard,
    pub(in crate::game) side: Side,
    pub(in crate::game) slot: usize,
    /// A drop comes from no square.
    pub(in crate::game) from: Option<Square>,
    pub(in crate::game) to: Square,
    pub(in crate::game) victims: SquareSet,
    /// The move itself, if it is one of the position in hand.
    pub(in crate::game) mv: Option<Move>,
}

impl Position {
    /// Whether `attempt` meets the fields of `pattern` that are about the board alone.
    fn fits_board(&self, pattern: &MovePattern, zones: &[Zone; 2], attempt: &Attempt<'_>) -> bool {
        let &Attempt { board, side, slot, from, to, victims, .. } = attempt;
        let holds = |kinds: &[usize], squares: &dyn Fn() -> SquareSet| {
            kinds.is_empty() || (self.of_types_in(board, kinds) & squares()).any()
        };
        let attackers = |side| from.map_or(SquareSet::EMPTY, |from| self.attackers_in(board, from, side));
        let moves_so = |&slot: &usize| {
            let targets = from.map(|from| self.rules.roles(side)[slot].tables.targets(from, board.blockers));
            let is_capturing = victims.any() && self.rules.has_capturing_moves();
            targets.is_some_and(|targets| if is_capturing { targets.capture } else { targets.quiet }.has(to))
        };
        (pattern.piece.is_empty() || pattern.piece.contains(&slot))
            && (pattern.from == Region::Anywhere || from.is_some_and(|from| zones[0].of(side).has(from)))
            && zones[1].of(side).has(to)
            && holds(&pattern.takes, &|| victims)
            && holds(&pattern.hops, &|| lines::between::<WIDE>(from.unwrap_or(to), to))
            && (pattern.like.is_empty() || pattern.like.iter().any(moves_so))
            && holds(&pattern.attacked_by, &|| attackers(!side))
            && holds(&pattern.guarded_by, &|| attackers(side))
    }

    fn fits(&self, pattern: &MovePattern, zones: &[Zone; 2], attempt: &Attempt<'_>) -> bool {
        let &Attempt { board, side, slot, from, to, victims, mv } = attempt;
        let promotion = mv.and_then(Move::promotion).filter(|&new| new != slot);
        let is_of_sort = pattern.sort.is_none_or(|sort| match sort {
            MoveSort::Quiet => from.is_some() && victims.is_empty(),
            MoveSort::Capture => victims.any(),
            MoveSort::Drop => from.is_none(),
            MoveSort::Promotion => promotion.is_some(),
            MoveSort::EnPassant => mv.is_some_and(|mv| mv.move_type == MoveType::EnPassant),
        });
        let kin = || self.board.of_type(promotion.unwrap_or(slot), side);
        let checkers = || self.checkers_in(board, side);
        is_of_sort
            && (pattern.becomes.is_empty() || promotion.is_some_and(|new| pattern.becomes.contains(&new)))
            && self.fits_board(pattern, zones, attempt)
            && pattern.having.is_none_or(|count| kin().len() >= count.into())
            && pattern.having_on_file.is_none_or(|count| (kin() & SquareSet::file(to.x())).len() >= count.into())
            && pattern.in_check.is_none_or(|wanted| wanted == checkers().any())
            && pattern.takes_checker.is_none_or(|wanted| wanted == (victims.any() && checkers() == victims))
            && pattern.gives_check.is_none_or(|wanted| wanted == mv.is_some_and(|mv| self.gives_check(mv)))
    }

    fn forbids(&self, rule: &Condition, zones: &[[Zone; 2]], attempt: &Attempt<'_>) -> bool {
        rule.side != Some(!attempt.side)
            && (attempt.mv.is_some() || rule.patterns().all(MovePattern::needs_no_move))
            && self.fits(&rule.pattern, &zones[0], attempt)
            && !rule.unless.as_ref().is_some_and(|unless| self.fits(unless, &zones[1], attempt))
    }

    fn conditions(&self) -> impl Iterator<Item = (&Condition, &Vec<[Zone; 2]>)> {
        self.rules.rule_set.conditions.iter().zip(&self.rules.conditions.zones)
    }

    /// The first condition that forbids `attempt`.
    pub(in crate::game) fn condition_against(&self, attempt: &Attempt<'_>) -> Option<&Condition> {
        self.conditions().find(|(rule, zones)| self.forbids(rule, zones, attempt)).map(|found| found.0)
    }

    fn attempt<'a>(&self, board: &'a TrialBoard, mv: Move) -> Option<Attempt<'a>> {
        let (slot, from, victims) = (self.mover(mv)?, mv.moves_a_piece().then_some(mv.from), self.direct_captures(mv));
        Some(Attempt { board, side: self.turn, slot, from, to: mv.to, victims, mv: Some(mv) })
    }

    fn condition_against_move(&self, board: &TrialBoard, mv: Move) -> Option<&Condition> {
        self.condition_against(&self.attempt(board, mv)?)
    }

    /// Removes the forbidden moves from `moves[first..]`. Sets of squares clear most plain moves without a full test.
    pub(in crate::game) fn apply_conditions(&self, moves: &mut Vec<Move>, first: usize) {
        let (board, replaces) = (self.trial_board(), self.rules.capture() == Capture::Replace);
        let holding = |kinds: &[usize]| if kinds.is_empty() { SquareSet::ALL } else { self.board.of_types(kinds) };
        for (rule, zones) in self.conditions() {
            let MovePattern { piece, sort, takes, hops, becomes, .. } = &rule.pattern;
            let can_be_plain = becomes.is_empty() && matches!(sort, None | Some(MoveSort::Quiet | MoveSort::Capture));
            let origins = (holding(piece) & zones[0][0].of(self.turn)).when(can_be_plain);
            let (targets, hurdles) =
                (zones[0][1].of(self.turn) & holding(if replaces { takes } else { &[] }), holding(hops));
            retain_from(moves, first, |mv| {
                let could_fit = origins.has(mv.from)
                    && targets.has(mv.to)
                    && (hops.is_empty() || (lines::between::<WIDE>(mv.from, mv.to) & hurdles).any());
                (mv.is_plain() && !could_fit)
                    || !self.attempt(&board, mv).is_some_and(|attempt| self.forbids(rule, zones, &attempt))
            });
        }
    }

    pub(in crate::game) fn refusal_by_condition(&self, mv: Move) -> Option<String> {
        Some(self.rules.condition_in_words(self.condition_against_move(&self.trial_board(), mv)?))
    }

    /// A move that its piece could make but for the condition with this index.
    pub(crate) fn move_against_condition(&self, index: usize) -> Option<Move> {
        let (rule, board) = (self.rules.rule_set.conditions.get(index), self.trial_board());
        self.candidate_moves().into_iter().find(|&mv| self.condition_against_move(&board, mv) == rule)
    }
}
