//! Translates the options that end a game: goals, stalemate and repetition.

use strum::VariantArray;

use super::army::Army;
use super::piece_types::PieceType;
use super::regions::{mirrored, named_region};
use super::variant::{ImportError, sided};
use crate::game::{
    Capture, CapturedTo, GoalRule, Kinds, NoMoves, Objective, Repetition, RepetitionResult, Reply, RuleSet,
};
use crate::grid::{Region, Side};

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
        let has_reply = variant.flag("flagMove") && kinds != [None, None];
        let is_race = types == [[PieceType::KING]; 2] && kinds[0] == kinds[1] && !variant.flag("checking");
        let reason = "fairyboard's reply is the same only for kings that may not be checked";
        variant.refuse_if(has_reply && !is_race, "flagMove", reason)?;
        Ok(match kinds {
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
        })
    }

    fn check_goals(&self) -> Result<Vec<GoalRule>, ImportError> {
        let (variant, counts) = (self.variant, self.start.checks);
        if !variant.flag("checkCounting") || !self.has_king() {
            return Ok(Vec::new());
        }
        let is_out_of_range = counts.iter().any(|count| !(1..=9).contains(count));
        variant.refuse_if(is_out_of_range, "startFen", "Fairy-Stockfish reads only 1 to 9 checks")?;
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
        variant.refuse_if(!(2..=16).contains(&length), "connectN", "in fairyboard a line has 2 to 16 pieces")?;
        goals[value].push(goal(Objective::Line { length, on: Region::Anywhere }, kinds, None));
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
        variant.refuse_if(value == "draw" || left > 255, "extinctionValue", reason)?;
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

    /// Our one rule of passing ends in a count of the pieces, as reversi and ataxx do.
    fn no_moves(&self, rule_set: &RuleSet) -> Result<NoMoves, ImportError> {
        let variant = self.variant;
        let (value, counting) = (variant.text("stalemateValue"), variant.text("materialCounting"));
        let passes = Side::BOTH.map(|side| variant.flag(&sided("passOnStalemate", side)));
        if passes == [false; 2] {
            let reason = "fairyboard counts pieces only when both sides must pass";
            for option in ["stalematePieceCount", "adjudicateFullBoard"] {
                variant.refuse_if(variant.flag(option), option, reason)?;
            }
            variant.refuse_if(counting != "none", "materialCounting", reason)?;
            let result = NoMoves::VARIANTS.iter().copied().find(|&result| <&str>::from(result) == value);
            return result.ok_or_else(|| variant.error_at("stalemateValue", "write win, loss or draw"));
        }
        let is_counted = counting == "unweighted" && variant.flag("stalematePieceCount") && value == "loss";
        let is_alike = passes == [true; 2] && is_counted && rule_set.captured_to == CapturedTo::Flipped;
        let reason = "fairyboard passes only in games of flips that end in a count";
        variant.refuse_if(!is_alike, "passOnStalemate", reason)?;
        let can_repeat = self.units.iter().any(|unit| !unit.kind.movements().is_empty());
        let has_draws = variant.number("nMoveRule") + variant.number("nFoldRule") > 0;
        let reason = "fairyboard counts no pieces after a draw by rule; set `nFoldRule` and `nMoveRule` to 0";
        variant.refuse_if(can_repeat && has_draws, "materialCounting", reason)?;
        Ok(NoMoves::Pass)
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
        variant.refuse_if(count > 10, "nFoldRule", "fairyboard counts up to 10 occurrences")?;
        let forbids_checks = variant.flag("perpetualCheckIllegal") && self.has_king();
        let perpetual_check = forbids_checks.then_some(RepetitionResult::Loss);
        Ok(Some(Repetition { count: count.max(2) as u8, result, perpetual_check }))
    }

    pub(super) fn set_endings(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        let mate_differs = self.royal.is_some() && variant.text("checkmateValue") != "loss";
        variant.refuse_if(mate_differs, "checkmateValue", "in fairyboard checkmate always loses")?;
        (rule_set.no_moves, rule_set.repetition) = (Some(self.no_moves(rule_set)?), self.repetition()?);
        let mut goals = [[self.flag_goals()?, self.check_goals()?].concat(), Vec::new()];
        self.add_line_goal(&mut goals)?;
        self.add_extinction_goals(&mut goals, rule_set)?;
        // In Fairy-Stockfish a side with nothing on the board cannot pass.
        if rule_set.no_moves() == NoMoves::Pass && rule_set.capture == Capture::Touch {
            let has_hands =
                !self.start.setup.hands.is_empty() && rule_set.drops.iter().any(|rule| !rule.options.is_endless);
            let reason = "in fairyboard a side may pass with its last pieces in hand";
            variant.refuse_if(has_hands, "passOnStalemate", reason)?;
            goals[0].push(goal(Objective::FewerThan(1), Kinds::default(), None));
        }
        [rule_set.goals, rule_set.losses] = goals.map(Into::into);
        Ok(())
    }
}
