//! A game's rules in words, generated from its definition.

use crate::game::{Aim, Capture, Goal, KindSet, NoMoves, Rules, Setup};
use crate::grid::{Side, Zone};
use crate::text::{listed, number_in_words, with_article};

impl Rules {
    pub(crate) fn names(&self, kinds: KindSet) -> String {
        listed(kinds.slots().map(|slot| self.kind(slot).name()), "or")
    }

    /// How many captures from `start` meet `goal` for `side`, if it is a count of captures.
    pub(crate) fn captures_to_meet(&self, goal: &Goal, side: Side, start: &Setup) -> Option<usize> {
        let Aim::FewerThan(count @ 2..) = goal.aim else { return None };
        let is_counted = |letter| self.slot_of(letter).is_some_and(|slot| goal.counts(slot));
        let enemies = start.pieces().filter(|&(_, letter, owner)| owner != side && is_counted(letter)).count();
        // A promotion can change how many of one kind there are.
        let is_steady = goal.kinds.is_empty() || self.terms.promotions.is_empty();
        let applies = goal.is_for(side) && self.terms.capture != Capture::None && is_steady && enemies >= count;
        applies.then(|| enemies + 1 - count)
    }

    /// `viewer` is the side whose squares are named; without one, both sides' are.
    pub(crate) fn goal_in_words(&self, goal: &Goal, viewer: Option<Side>, remark: &str, start: &Setup) -> String {
        let [white, black] =
            Side::BOTH.map(|side| self.captures_to_meet(goal, viewer.or(goal.side).unwrap_or(side), start));
        let place = |region: Zone| {
            viewer.or(goal.side).map_or_else(|| region.in_words(), |side| region.words_for(side)) + remark
        };
        let one = if goal.kinds.is_empty() { "piece".to_owned() } else { self.names(goal.kinds) };
        let many = if goal.kinds.is_empty() { "pieces".to_owned() } else { format!("{one} pieces") };
        let aim = match goal.aim {
            Aim::Reach { region, count: 1 } => format!("get {} to {}", with_article(&one), place(region)),
            Aim::Reach { region, count } => format!("get {count} {many} to {}", place(region)),
            Aim::Line { length, on } if on.is_everywhere() => format!("line up {length} {many}"),
            Aim::Line { length, on } => format!("line up {length} {many} on {}", place(on)),
            Aim::FewerThan(1) => format!("take every enemy {one}"),
            Aim::FewerThan(count) => match white.filter(|_| white == black).map(number_in_words) {
                None => format!("leave the enemy under {count} {many}"),
                Some(captures) if !goal.kinds.is_empty() => format!("capture {captures} of the {many}"),
                Some(captures) if viewer.is_some() => format!("capture {captures}"),
                Some(captures) => format!("capture {captures}, which leaves the enemy under {count} pieces"),
            },
        };
        match goal.side.filter(|_| viewer.is_none()) {
            Some(side) => format!("as {side}, {aim}"),
            None => aim,
        }
    }

    fn ways_to_win(&self, viewer: Option<Side>, remark: &str, start: &Setup) -> Vec<String> {
        let mate = self.terms.royal.map(|slot| format!("checkmate the {}", self.kind(slot).name()));
        let goals = self.goals.iter().filter(|goal| viewer.is_none_or(|side| goal.is_for(side)));
        let mut ways: Vec<String> =
            mate.into_iter().chain(goals.map(|goal| self.goal_in_words(goal, viewer, remark, start))).collect();
        match self.terms.no_moves() {
            NoMoves::Win => ways.push("run out of pieces or moves".to_owned()),
            NoMoves::Loss if ways.is_empty() => ways.push("leave the enemy no move".to_owned()),
            NoMoves::Loss if viewer.is_none() && self.terms.royal.is_none() => {
                let aimless = Side::BOTH.into_iter().find(|&side| !self.goals.iter().any(|goal| goal.is_for(side)));
                ways.extend(aimless.map(|side| format!("as {side}, leave the enemy no move")));
            }
            _ if ways.is_empty() => ways.push("there is no way".to_owned()),
            _ => {}
        }
        ways
    }

    /// How `side` wins from `start`, in a line. `remark` follows the squares of each goal that has some.
    pub(crate) fn goal_line(&self, side: Side, remark: &str, start: &Setup) -> String {
        self.ways_to_win(Some(side), remark, start).join(", or ")
    }

    /// The rules in plain sentences, one to an item; how the kinds move is not among them.
    pub fn in_words(&self) -> Vec<String> {
        let sentence = |(topic, text): (&str, String)| {
            if text.starts_with(char::is_lowercase) { format!("{topic}: {text}") } else { text }
        };
        self.by_topic(&self.start).into_iter().map(sentence).collect()
    }

    /// Each rule that bears on a game from `start`, with its topic. One that starts in lower case reads on from its topic.
    pub(crate) fn by_topic(&self, start: &Setup) -> Vec<(&'static str, String)> {
        let terms = &self.terms;
        let mut rules = vec![("To win", format!("{}.", self.ways_to_win(None, "", start).join(", or ")))];
        if self.has_line_goal() {
            rules.push(("Lines", "A line is your pieces side by side in a row, column or diagonal.".to_owned()));
        }
        if start.walls.any() {
            rules.push(("Walls", "Nothing lands on a wall or captures it, and it blocks as a piece does.".to_owned()));
        }
        rules.push(("To capture", self.capture_in_words()));
        let optional = [
            ("Start", self.shuffle_in_words()),
            ("Check", self.check_in_words()),
            ("Castling", self.castling_in_words(start)),
            ("En passant", self.en_passant_in_words()),
        ];
        rules.extend(optional.into_iter().filter_map(|(topic, text)| Some((topic, text?))));
        rules.extend(terms.promotions.iter().map(|rule| ("Promotion", self.promotion_in_words(rule))));
        let fate = match terms.no_moves() {
            NoMoves::Draw => "draws",
            NoMoves::Loss => "loses",
            NoMoves::Win => "wins",
        };
        let unless_mated = if terms.royal.is_some() { ", and not in check," } else { "" };
        rules.push(("No move", format!("A side with no legal move{unless_mated} {fate}.")));
        rules.push(("Draws", self.draws_in_words()));
        rules
    }

    fn draws_in_words(&self) -> String {
        let terms = &self.terms;
        let mut draws = vec!["when a position occurs a third time".to_owned()];
        if terms.quiet_limit != 0 {
            let forward: KindSet = self.slots().filter(|&slot| self.kind(slot).only_goes_forward()).collect();
            let resets =
                if forward.is_empty() { String::new() } else { format!(" and no {} move", self.names(forward)) };
            draws.push(format!("after {} moves each with no capture{resets}", terms.quiet_limit));
        }
        if self.is_won_only_by_mate(None) {
            draws.push("when too little is left to give mate".to_owned());
        } else if self.is_won_only_by_no_moves() && self.slots().any(|slot| self.territories().is_confined(slot)) {
            draws.push("when the sides can never meet".to_owned());
        }
        format!("It is a draw {}.", draws.join(", or "))
    }
}
