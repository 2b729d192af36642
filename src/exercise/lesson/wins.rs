//! The lessons on each way to win: in one move, and then in two.

use std::sync::Arc;

use super::positions::{last_positions, random_turns, shrunk, without_history};
use super::{Plan, Subject};
use crate::exercise::feat::Feat;
use crate::exercise::{Aim, Exercise, forced_win};
use crate::game::{
    Capture, Definition, Directions, Ending, Game, Goal, NoMoves, Objective, Position, RuleSet, Rules, Setup,
};
use crate::grid::{Side, WIDE};
use crate::solver::Halt;
use crate::text::{counted, listed, number_in_words};

/// The solver's work for each position. A win that takes more is too tangled for a lesson.
const WORK: u64 = 30_000;
const ALL_WORK: u64 = 800 * WORK;
const FEW_MOVES: usize = 6;
const RANDOM_POSITIONS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Checkmate,
    BlowUpRoyal,
    /// The index of a goal that wins.
    Goal(usize),
    /// The index of a goal that loses, which the enemy must be made to meet.
    Loss(usize),
    NoMoves,
}

impl Way {
    fn all(rules: &Rules) -> Vec<Way> {
        let has_royal = rules.royal().is_some();
        let has_no_aim = Side::BOTH.into_iter().any(|side| !rules.goals.iter().any(|goal| goal.is_for(side)));
        // Being stuck is too rare to teach where each side has a goal, or has pieces in hand.
        let is_won_by_no_moves = match rules.no_moves() {
            NoMoves::Draw => false,
            NoMoves::Loss | NoMoves::Win if has_royal => !rules.has_hands(),
            NoMoves::Loss | NoMoves::Win => has_no_aim,
            NoMoves::Pass => true,
        };
        let royal_ways =
            [(Way::Checkmate, has_royal && !rules.forbids_checks), (Way::BlowUpRoyal, has_royal && rules.has_blast())];
        (royal_ways.into_iter().filter_map(|(way, applies)| applies.then_some(way)))
            .chain((0..rules.goals.len()).map(Way::Goal))
            .chain((0..rules.losses.len()).map(Way::Loss))
            .chain(is_won_by_no_moves.then_some(Way::NoMoves))
            .collect()
    }

    /// The side that the learner takes, which is the first to move if both can win so.
    fn side(self, rules: &Rules) -> Option<Side> {
        let has_goal = |side| rules.goals.iter().any(|goal| goal.is_for(side));
        [rules.start.turn, !rules.start.turn].into_iter().find(|&side| match self {
            Way::Checkmate | Way::BlowUpRoyal => {
                rules.royals().iter().any(|&slot| rules.start.has(rules.letter(slot).of(!side)))
            }
            Way::Goal(index) => rules.goals[index].is_for(side),
            Way::Loss(index) => rules.losses[index].is_for(!side),
            Way::NoMoves => !has_goal(side) || has_goal(!side),
        })
    }

    fn in_words(self, rules: &Rules) -> String {
        let royal = rules.royal_name().unwrap_or_default();
        let goal = |goal| rules.goal_in_words(goal, self.side(rules), "", &rules.start);
        match self {
            Way::Checkmate if rules.rule_set().mated_side_wins => {
                format!("You win by being checkmated: by a check from which your {royal} cannot be saved.")
            }
            Way::Checkmate => format!("You win by checkmate: a check from which the enemy {royal} cannot be saved."),
            Way::BlowUpRoyal => format!("You win by blowing up the enemy {royal}, with a capture beside it."),
            Way::Goal(index) if let Objective::Line { .. } = rules.goals[index].objective => {
                let is_said = rules.goals[index].options.directions != Directions::All;
                let along = if is_said { String::new() } else { format!(" in {}", Directions::All.in_words()) };
                format!("To win, {}, side by side{along}.", goal(&rules.goals[index]))
            }
            Way::Goal(index)
                if let Goal { objective: Objective::FewerThan(_), side: None, .. } = rules.goals[index] =>
            {
                format!("To win, {}.", rules.goal_in_words(&rules.goals[index], None, "", &rules.start))
            }
            Way::Goal(index) => format!("To win, {}.", goal(&rules.goals[index])),
            Way::Loss(index) => {
                let loss = rules.goal_in_words(&rules.losses[index], None, "", &rules.start);
                format!("To lose, {loss}. So make the enemy do that.")
            }
            Way::NoMoves => match rules.no_moves() {
                NoMoves::Win => "You win when it is your turn and you have no move, or no piece left.".to_owned(),
                NoMoves::Pass => "When neither side can move, the one with more pieces wins.".to_owned(),
                NoMoves::Loss | NoMoves::Draw => "You win by leaving the enemy no legal move.".to_owned(),
            },
        }
    }

    /// Whether `side` has won `game` in this way, which is one of `rules`.
    fn has_won(self, rules: &Rules, game: &Game, side: Side) -> bool {
        let position = game.position();
        game.outcome().filter(|outcome| outcome.winner == Some(side)).is_some_and(|outcome| match self {
            Way::Checkmate => outcome.ending == Ending::Checkmate,
            Way::BlowUpRoyal => outcome.ending == Ending::RoyalLost,
            Way::Goal(index) => rules.goals[index].is_met::<WIDE>(position, side),
            Way::Loss(index) => rules.losses[index].is_met::<WIDE>(position, !side),
            Way::NoMoves => matches!(outcome.ending, Ending::NoMoves | Ending::Count),
        })
    }

    /// The rules with no other goal, so that the computer plays for this one and few pieces are needed.
    fn alone(self, rules: &Rules) -> RuleSet {
        let usual = rules.rule_set().clone();
        let goals = if let Way::Goal(index) = self { vec![usual.goals[index].clone()] } else { Vec::new() };
        RuleSet { goals: goals.into(), ..usual }
    }
}

pub(super) fn plans(rules: &Rules) -> Vec<Plan> {
    let plan = |way: Way, moves| {
        Plan::new(format!("Winning in {}", number_in_words(moves)), way.in_words(rules), Subject::Win(way, moves))
    };
    // The enemy can seldom be forced into a loss, so the learner is also shown how to keep out of one.
    let losses = rules.losses.iter().map(|loss| rules.goal_in_words(loss, None, "", &rules.start));
    let text = format!("You lose if you {}.", listed(losses, "or"));
    let avoiding =
        (!rules.losses.is_empty()).then(|| Plan::new("Avoiding a loss", text, Subject::Feat(Feat::AvoidLoss)));
    Way::all(rules).into_iter().flat_map(|way| [plan(way, 1), plan(way, 2)]).chain(avoiding).collect()
}

fn task(rules: &Rules, way: Way, start: &Game, moves: usize) -> String {
    let goal = if let Way::Goal(index) = way { Some(&rules.goals[index]) } else { None };
    let so_far = match goal.map(|goal| (goal, goal.objective)) {
        Some((_, Objective::Checks(_))) => Some((start.position().checks_given(start.turn()).into(), "given", "check")),
        Some((goal, _)) => {
            let [all, left] =
                [&rules.start, start.start()].map(|setup| rules.captures_to_meet(goal, start.turn(), setup));
            all.zip(left).map(|(all, left)| (all.saturating_sub(left), "made", "capture"))
        }
        None => None,
    };
    let so_far =
        so_far.map_or(String::new(), |(count, verb, noun)| format!("You have {verb} {}. ", counted(count, noun)));
    let whatever =
        if moves > 1 { format!(", whatever {} does", rules.side_name(!start.turn())) } else { String::new() };
    format!("{so_far}Win in {}{whatever}.", counted(moves, "move"))
}

/// Finds a win in exactly `moves` that some other move misses, and takes away every piece that it does not need.
pub(super) fn example(rules: &Arc<Rules>, way: Way, moves: usize) -> Option<(Exercise, String)> {
    let (real_rules, side) = (rules, way.side(rules)?);
    let rules = &Rules::new(Definition { rule_set: way.alone(rules), ..rules.definition() });
    // A turn with a wall or of several moves is many times as many to try.
    let work = if rules.has_series() || (rules.wall().is_some() && rules.capture() != Capture::None) {
        15 * WORK
    } else {
        WORK
    };
    let plies = forced_win::plies_for(rules, moves);
    let exercise = |setup: &Setup| {
        let start = Game::at(Position::new(rules, setup).ok()?);
        let is_fit = start.outcome().is_none()
            && !start.is_check()
            && forced_win::fewest_moves(&start, moves, work, &Halt::default()) == Some(moves)
            && forced_win::has_failing_move(&start, plies, work);
        let solution = is_fit.then(|| forced_win::winning_line(&start, plies, work))??;
        let exercise = Exercise { start, aim: Aim::Win, solution };
        (way.has_won(real_rules, &exercise.solved(), setup.turn) && exercise.length() == moves).then_some(exercise)
    };
    // A side with many moves is not about to run out of them.
    let is_near = |position: &Position| {
        let mut stuck = position.clone();
        if rules.no_moves() == NoMoves::Loss {
            stuck.null_move();
        }
        way != Way::NoMoves || stuck.legal_moves().len() <= FEW_MOVES
    };
    let suits = |after: &Position| after.turn() == side && !after.is_mid_turn() && is_near(after);
    let at_random = random_turns(rules, RANDOM_POSITIONS, suits).map(|found| found.after.setup());
    let candidates = last_positions(rules, side).filter(|setup| setup.turn == side).chain(at_random);
    let mut candidates = candidates.take((ALL_WORK / work) as usize).map(|setup| without_history(rules, setup));
    let found = candidates.find(|setup| exercise(setup).is_some())?;
    // A count of the pieces comes at the end of a game, so it makes no sense on an emptied board.
    let is_counted = way == Way::NoMoves && rules.no_moves() == NoMoves::Pass;
    let exercise = exercise(&if is_counted { found } else { shrunk(rules, found, |setup| exercise(setup).is_some()) })?;
    let task = task(real_rules, way, &exercise.start, moves);
    Some((exercise, task))
}
