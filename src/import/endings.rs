//! Translates the options that end a game: goals, stalemate and repetition.

use itertools::Itertools;
use strum::VariantArray;

use super::army::Army;
use super::piece_types::PieceType;
use super::regions::{mirrored, named_region};
use super::variant::{ImportError, sided};
use crate::game::{
    Arrival, Capture, CapturedTo, Directions, GoalOptions, GoalRule, Kinds, NoMoves, Objective, Passing, Repetition,
    RepetitionResult, Reply, RuleSet, Tiebreak,
};
use crate::grid::{Region, Side};

const JANGGI_POINTS: [(&str, u8); 6] =
    [("rook", 13), ("janggiCannon", 7), ("horse", 5), ("janggiElephant", 3), ("wazir", 3), ("soldier", 2)];
/// Black's extra half points.
const JANGGI_KOMI: i16 = 3;

/// The goals that win, and those that lose.
type Goals = [Vec<GoalRule>; 2];

fn goal(objective: Objective, kinds: Kinds<usize>, side: Option<Side>) -> GoalRule {
    GoalRule { kinds, side, ..GoalRule::plain(objective) }
}

impl Army<'_> {
    /// The kinds that a goal counts, where an empty list means all. `None` if no such piece is ever in play.
    fn counted(&self, types: &[PieceType]) -> Option<Kinds<usize>> {
        let slots = self.slots_of(types);
        (!slots.is_empty()).then(|| if slots.len() == self.units.len() { Kinds::default() } else { slots.into() })
    }

    fn flag_goals(&self) -> Result<Vec<GoalRule>, ImportError> {
        let (variant, shape) = (self.variant, self.shape());
        let (squares, count) = (variant.squares("flagRegion"), variant.number("flagPieceCount").clamp(1, 256) as usize);
        let types = Side::BOTH.map(|side| variant.types(&sided("flagPiece", side)));
        let kinds = [0, 1].map(|side| self.counted(&types[side]).filter(|_| squares[side].any()));
        let reach = |matter| Objective::Reach { region: named_region(mirrored(squares, matter, shape), shape), count };
        let (waits, is_safe) = (variant.flag("flagMove") && kinds != [None, None], variant.flag("flagPieceSafe"));
        let has_reply = waits && types.iter().any(|types| types == &[PieceType::KING]);
        let is_race = types == [[PieceType::KING]; 2] && kinds[0] == kinds[1] && !variant.flag("checking") && !is_safe;
        let reason = "fairyboard's reply is the same only for kings that may not be checked";
        variant.refuse_if(has_reply && !is_race, "flagMove", reason)?;
        let counts_blocked = variant.flag("flagPieceBlockedWin") && count > 1;
        let reason = "in fairyboard a blocked goal counts at once";
        variant.refuse_if(counts_blocked && (waits || is_safe), "flagPieceBlockedWin", reason)?;
        let goals = match kinds {
            [Some(white), Some(black)] if white == black => {
                let reply = if has_reply { Reply::Only(Side::Black) } else { Reply::None };
                vec![GoalRule { reply, ..goal(reach([true; 2]), white, None) }]
            }
            _ => {
                let of_side = |(side, kinds): (Side, Option<_>)| {
                    Some(goal(reach(Side::BOTH.map(|other| other == side)), kinds?, Some(side)))
                };
                Side::BOTH.into_iter().zip(kinds).filter_map(of_side).collect()
            }
        };
        let arrivals: &[Arrival] = match (waits, is_safe) {
            _ if has_reply => &[Arrival::AtOnce],
            (false, false) => &[Arrival::AtOnce],
            (false, true) => &[Arrival::Safe],
            (true, false) => &[Arrival::AfterATurn],
            (true, true) => &[Arrival::Safe, Arrival::AfterATurn],
        };
        let refined = |(&arrival, goal)| GoalRule {
            options: GoalOptions { arrival, counts_blocked, ..GoalOptions::default() },
            ..goal
        };
        Ok(arrivals.iter().cartesian_product(goals).map(refined).collect())
    }

    fn check_goals(&self) -> Result<Vec<GoalRule>, ImportError> {
        let (variant, counts) = (self.variant, self.start.checks);
        if !variant.flag("checkCounting") || !self.has_king() {
            return Ok(Vec::new());
        }
        let is_out_of_range = counts.iter().any(|count| !(1..=9).contains(count));
        variant.fail_if(is_out_of_range, "startFen", "Fairy-Stockfish reads only 1 to 9 checks")?;
        let sides = if counts[0] == counts[1] { vec![None] } else { Side::BOTH.map(Some).to_vec() };
        let of_side = |(side, count)| goal(Objective::Checks(count), Kinds::default(), side);
        Ok(sides.into_iter().zip(counts).map(of_side).collect())
    }

    fn add_line_goal(&self, goals: &mut Goals) -> Result<(), ImportError> {
        let (variant, length) = (self.variant, self.variant.number("connectN") as usize);
        // Here `*` stands for no type.
        let mut types = variant.types("connectPieceTypes");
        types.retain(|&piece| piece != PieceType::ANY);
        let Some(kinds) = self.counted(&types).filter(|_| length > 0) else { return Ok(()) };
        let value = ["win", "loss"].iter().position(|&value| value == variant.text("connectValue"));
        let value = value.ok_or_else(|| variant.error_at("connectValue", "in fairyboard a line wins or loses"))?;
        variant.fail_if(!(2..=16).contains(&length), "connectN", "in fairyboard a line has 2 to 16 pieces")?;
        let [ranks, files, diagonals] =
            ["connectHorizontal", "connectVertical", "connectDiagonal"].map(|option| variant.flag(option));
        let straight = [None, Some(Directions::Ranks), Some(Directions::Files), Some(Directions::Straight)];
        let all = match (straight[usize::from(ranks) + 2 * usize::from(files)], diagonals) {
            (Some(Directions::Straight), true) => [Some(Directions::All), None],
            (straight, _) => [straight, diagonals.then_some(Directions::Diagonal)],
        };
        let line = goal(Objective::Line { length, on: Region::Anywhere }, kinds, None);
        let along =
            |directions| GoalRule { options: GoalOptions { directions, ..GoalOptions::default() }, ..line.clone() };
        goals[value].extend(all.into_iter().flatten().map(along));
        Ok(())
    }

    /// If a move leaves both sides short, Fairy-Stockfish judges the mover's pieces first, and we the opponent's.
    fn add_extinction_goals(&self, goals: &mut Goals, rule_set: &RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        let (value, types) = (variant.text("extinctionValue"), variant.types("extinctionPieceTypes"));
        if value == "none" || types.is_empty() || variant.flag("extinctionPseudoRoyal") {
            return Ok(());
        }
        let [left, needed] =
            ["extinctionPieceCount", "extinctionOpponentPieceCount"].map(|option| variant.number(option) as usize);
        let (is_win, counts_all, has_others) =
            (value == "win", types == [PieceType::ANY], goals.iter().any(|goals| !goals.is_empty()));
        let ends_as_no_moves =
            counts_all && left == 0 && rule_set.no_moves() == if is_win { NoMoves::Win } else { NoMoves::Loss };
        let has_reply = variant.flag("extinctionClaim");
        // In Fairy-Stockfish the bared side always moves once more, and two bare pieces play on.
        let is_settled = self.has_king() && rule_set.no_moves() == NoMoves::Loss && !has_others;
        let is_bare_king = counts_all && (left, needed) == (1, 2) && !is_win && rule_set.drops.is_empty() && is_settled;
        let promotes_one = rule_set.promotions.iter().any(|rule| types.contains(&self.units[rule.piece].piece));
        let captures_own_kind =
            self.slots_of(&types).into_iter().any(|slot| self.can_promote_capturing_own_kind(slot, rule_set));
        let is_blast_alike = !rule_set.capture_options.blast || (is_win && ends_as_no_moves && needed == 1);

        let reason = "in fairyboard a goal wins or loses, with up to 255 pieces left";
        variant.fail_if(value == "draw" || left > 255, "extinctionValue", reason)?;
        let reason = "fairyboard has it only for a bare king, where stalemate loses";
        variant.refuse_if(has_reply && !is_bare_king, "extinctionClaim", reason)?;
        let reason = "fairyboard counts one side's pieces";
        variant.refuse_if(!has_reply && needed > left + 1, "extinctionOpponentPieceCount", reason)?;
        let decides_both_ways = !is_blast_alike
            || (is_win && has_others)
            || (promotes_one && (types.len() > 1 || has_others || captures_own_kind));
        let reason = "where one move decides the game both ways, fairyboard would name the other winner";
        variant.refuse_if(decides_both_ways, "extinctionValue", reason)?;
        if ends_as_no_moves && !has_others && !rule_set.capture_options.blast {
            return Ok(());
        }
        for piece in types {
            let reason = "one of these is never in play, so the game is over at its start";
            let kinds = self.counted(&[piece]).ok_or_else(|| variant.error_at("extinctionPieceTypes", reason))?;
            let reply = if has_reply { Reply::Both } else { Reply::None };
            goals[usize::from(is_win)].push(GoalRule { reply, ..goal(Objective::FewerThan(left + 1), kinds, None) });
        }
        Ok(())
    }

    fn tiebreak(&self) -> Option<Tiebreak> {
        let worth = |&(option, points): &(&str, u8)| {
            self.slots_where(|unit| unit.piece.is(option)).into_iter().map(move |slot| (slot, points))
        };
        Some(match &*self.variant.text("materialCounting") {
            "janggi" => Tiebreak::Points { points: JANGGI_POINTS.iter().flat_map(worth).collect(), komi: JANGGI_KOMI },
            "unweighted" => Tiebreak::Points { points: [].into(), komi: 0 },
            "whitedrawodds" => Tiebreak::Winner(Side::White),
            "blackdrawodds" => Tiebreak::Winner(Side::Black),
            _ => return None,
        })
    }

    /// Sets the keys about passing, having no move, and breaking a tie.
    fn set_no_moves(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        let for_both = |option| {
            let [white, black] = Side::BOTH.map(|side| variant.flag(&sided(option, side)));
            variant
                .refuse_if(white != black, option, "in fairyboard both sides may pass, or neither")
                .map(|()| white || black)
        };
        let (may_pass, passes_if_stuck) = (for_both("pass")?, for_both("passOnStalemate")?);
        let (value, counts) = (variant.text("stalemateValue"), variant.flag("stalematePieceCount"));
        let counts_pieces = variant.text("materialCounting") == "unweighted";
        let reason = "in fairyboard more pieces win, and only with `materialCounting = unweighted`";
        variant.refuse_if(counts && !(counts_pieces && value == "loss"), "stalematePieceCount", reason)?;
        let result = NoMoves::VARIANTS.iter().copied().find(|&result| <&str>::from(result) == value);
        let result = result.ok_or_else(|| variant.error_at("stalemateValue", "write win, loss or draw"))?;
        let can_repeat = self.units.iter().any(|unit| !unit.kind.movements().is_empty());
        let is_stuck_when_full =
            rule_set.capture != Capture::Replace && (counts || result == NoMoves::Draw) && !may_pass;
        let reason = "in fairyboard a full board ends only a game in which nobody can then move";
        variant.refuse_if(variant.flag("adjudicateFullBoard") && !is_stuck_when_full, "adjudicateFullBoard", reason)?;

        let is_like_reversi = passes_if_stuck && counts && rule_set.captured_to == CapturedTo::Flipped;
        let has_draws = can_repeat && variant.number("nMoveRule") + variant.number("nFoldRule") > 0;
        rule_set.tiebreak = self.tiebreak().filter(|_| !is_like_reversi || has_draws);
        let has_no_points =
            matches!(&rule_set.tiebreak, Some(Tiebreak::Points { points, komi: 1.. }) if points.is_empty());
        variant.refuse_if(has_no_points, "materialCounting", "none of the pieces of janggi is in play")?;
        // In Fairy-Stockfish a side with nothing on the board cannot pass.
        let ends_when_bare =
            variant.text("extinctionValue") != "none" && variant.types("extinctionPieceTypes") == [PieceType::ANY];
        let has_a_piece = !self.royals.is_empty() || ends_when_bare || is_like_reversi;
        let option = if may_pass { "pass" } else { "passOnStalemate" };
        let reason = "in fairyboard a side may pass with no piece on the board";
        variant.refuse_if((may_pass || passes_if_stuck) && !has_a_piece, option, reason)?;
        let has_duties = variant.flag("mustCapture") || variant.flag("mustDrop");
        variant.refuse_if(
            may_pass && !passes_if_stuck && has_duties,
            "pass",
            "in fairyboard a pass is allowed where a capture or a drop is due",
        )?;
        (rule_set.pass, rule_set.no_moves) = match (passes_if_stuck, may_pass) {
            _ if is_like_reversi => (Passing::Never, Some(NoMoves::Pass)),
            (true, _) => (Passing::WhenStuck, Some(NoMoves::Draw)),
            (false, true) => (Passing::TwoEnd, None),
            (false, false) => (Passing::Never, Some(if counts { NoMoves::Draw } else { result })),
        };
        Ok(())
    }

    fn repetition(&self) -> Result<Option<Repetition>, ImportError> {
        let (variant, count) = (self.variant, self.variant.number("nFoldRule"));
        // `nFoldValue` is for the side to move, but our result is for the side that has just repeated.
        // With `nFoldValueAbsolute`, it is for White.
        let result = match &*variant.text("nFoldValue") {
            _ if count == 0 => return Ok(None),
            "win" if variant.flag("nFoldValueAbsolute") => RepetitionResult::WhiteWins,
            "loss" if variant.flag("nFoldValueAbsolute") => RepetitionResult::BlackWins,
            "win" => RepetitionResult::Loss,
            "loss" => RepetitionResult::Win,
            "draw" => RepetitionResult::Draw,
            _ => return Err(variant.error_at("nFoldValue", "write win, loss or draw")),
        };
        variant.fail_if(count > 10, "nFoldRule", "fairyboard counts up to 10 occurrences")?;
        let forbids_checks = variant.flag("perpetualCheckIllegal") && self.has_king();
        let perpetual_check = forbids_checks.then_some(RepetitionResult::Loss);
        Ok(Some(Repetition { count: count.max(2) as u8, result, perpetual_check }))
    }

    pub(super) fn set_endings(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        let mate = if self.royals.is_empty() { "loss".to_owned() } else { variant.text("checkmateValue") };
        variant.refuse_if(
            mate != "loss" && mate != "win",
            "checkmateValue",
            "in fairyboard checkmate loses or wins",
        )?;
        (rule_set.mated_side_wins, rule_set.repetition) = (mate == "win", self.repetition()?);
        self.set_no_moves(rule_set)?;
        let mut goals = [[self.flag_goals()?, self.check_goals()?].concat(), Vec::new()];
        self.add_line_goal(&mut goals)?;
        let is_delayed = |goal: &GoalRule| goal.options.arrival != Arrival::AtOnce;
        let has_others = goals.iter().flatten().any(|goal| !matches!(goal.objective, Objective::Reach { .. }));
        let waits = goals[0].iter().any(|goal| goal.options.arrival == Arrival::AfterATurn);
        let is_mixed = has_others || (waits && variant.text("extinctionValue") != "none");
        let option = if waits { "flagMove" } else { "flagPieceSafe" };
        variant.refuse_if(
            goals[0].iter().any(is_delayed) && is_mixed,
            option,
            "fairyboard would test it and the other goals in another order",
        )?;
        self.add_extinction_goals(&mut goals, rule_set)?;
        // In Fairy-Stockfish a side with nothing on the board cannot pass.
        if rule_set.no_moves() == NoMoves::Pass && rule_set.capture == Capture::Touch {
            let has_hands =
                !self.start.setup.hands.is_empty() && rule_set.drops.iter().any(|rule| !rule.options.is_endless);
            let reason = "in fairyboard a side may pass with its last pieces in hand";
            variant.refuse_if(has_hands, "passOnStalemate", reason)?;
            goals[0].push(goal(Objective::FewerThan(1), Kinds::default(), None));
        }
        let has_other_draws =
            goals[0].iter().any(|goal| goal.reply != Reply::None || goal.options.arrival == Arrival::Safe)
                || variant.text("countingRule") != "none";
        let reason = "in fairyboard it would also decide a draw by counting, or by both sides meeting a goal";
        variant.refuse_if(rule_set.tiebreak.is_some() && has_other_draws, "materialCounting", reason)?;
        [rule_set.goals, rule_set.losses] = goals.map(Into::into);
        Ok(())
    }
}
