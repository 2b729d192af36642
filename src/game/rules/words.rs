//! A game's rules in words, generated from its definition.

use crate::game::{Aim, Capture, Fate, Goal, KindSet, NoMoves, Rules, Setup};
use crate::grid::{Side, Zone};
use crate::text::{listed, number_in_words, with_article};

impl Rules {
    pub(crate) fn names(&self, kinds: KindSet) -> String {
        listed(kinds.slots().map(|slot| self.kind(slot).name()), "or")
    }

    /// Whether it is met by leaving the enemy nothing but its royal.
    fn bares_royal(&self, goal: &Goal) -> bool {
        goal.aim == Aim::FewerThan(2) && goal.kinds.is_empty() && self.terms.royal.is_some()
    }

    /// How many captures from `start` meet `goal` for `side`, if it is a count of captures.
    pub(crate) fn captures_to_meet(&self, goal: &Goal, side: Side, start: &Setup) -> Option<usize> {
        let Aim::FewerThan(count @ 2..) = goal.aim else { return None };
        let is_counted = |letter| self.slot_of(letter).is_some_and(|slot| goal.counts(slot));
        let enemies = start.pieces().filter(|&(_, letter, owner)| owner != side && is_counted(letter)).count();
        // A promotion can change how many of one kind there are.
        let is_steady = goal.kinds.is_empty() || self.terms.promotions.is_empty();
        let applies = goal.is_for(side)
            && self.terms.capture != Capture::None
            && self.terms.drops.is_empty()
            && self.terms.fate == Fate::Removed
            && !self.terms.manner.blast
            && !self.bares_royal(goal)
            && is_steady
            && enemies >= count;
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
            Aim::Checks(1) => "give check".to_owned(),
            Aim::Checks(count) => format!("give {} checks", number_in_words(count.into())),
            _ if self.bares_royal(goal) => format!("leave the enemy a bare {}", self.royal_name().unwrap_or_default()),
            Aim::FewerThan(1) if matches!(self.terms.fate, Fate::Flipped) => format!("flip every enemy {one}"),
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
        let has_royal = |side: Side| {
            self.terms.royal.is_some_and(|slot| self.terms.spare_royals || start.has(self.letter(slot).of(side)))
        };
        let verb = if self.terms.manner.blast { "checkmate or blow up" } else { "checkmate" };
        let mate = self
            .royal_name()
            .filter(|_| self.terms.checks && viewer.is_none_or(|side| has_royal(!side)))
            .map(|name| format!("{verb} the {name}"));
        let goals = self.goals.iter().filter(|goal| viewer.is_none_or(|side| goal.is_for(side)));
        let mut ways: Vec<String> =
            mate.into_iter().chain(goals.map(|goal| self.goal_in_words(goal, viewer, remark, start))).collect();
        match self.terms.no_moves() {
            _ if self.terms.pass && self.terms.no_moves() != NoMoves::Pass => {}
            NoMoves::Win if !ways.is_empty() => ways.push("have no move".to_owned()),
            NoMoves::Win => ways.push("run out of pieces or moves".to_owned()),
            NoMoves::Pass => ways.push("have more pieces when neither side can move".to_owned()),

            NoMoves::Loss if ways.is_empty() => ways.push("leave the enemy no move".to_owned()),
            NoMoves::Loss if viewer.is_none() && self.terms.royal.is_none() => {
                let aimless = Side::BOTH.into_iter().find(|&side| !self.goals.iter().any(|goal| goal.is_for(side)));
                ways.extend(aimless.map(|side| format!("as {side}, leave the enemy no move")));
            }
            _ => {}
        }
        if ways.is_empty() {
            ways.push(if self.losses.is_empty() { "there is no way" } else { "make the enemy lose" }.to_owned());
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
        if !self.losses.is_empty() {
            let ways: Vec<String> = self.losses.iter().map(|goal| self.goal_in_words(goal, None, "", start)).collect();
            rules.push(("To lose", format!("{}.", ways.join(", or "))));
        }
        rules.extend(self.reply_in_words().map(|text| ("Reply", text)));
        if self.goals.iter().chain(&self.losses).any(|goal| matches!(goal.aim, Aim::Line { .. })) {
            rules.push(("Lines", "A line is your pieces side by side in a row, column or diagonal.".to_owned()));
        }
        rules.extend(terms.drops.iter().map(|rule| ("Drops", self.drop_in_words(rule))));
        rules.extend(self.wall_in_words().map(|text| ("Turns", text)));
        if start.walls.any() || terms.wall.is_some() {
            rules.push(("Walls", "Nothing lands on a wall or captures it, and it blocks as a piece does.".to_owned()));
        }
        rules.push(("To capture", self.capture_in_words()));
        let optional = [
            ("Blast", self.blast_in_words()),
            ("Chains", self.chain_in_words()),
            ("Captured", self.fate_in_words()),
            ("Start", self.shuffle_in_words()),
            ("Check", self.check_in_words()),
            ("Castling", self.castling_in_words(start)),
            ("En passant", self.en_passant_in_words()),
        ];
        rules.extend(optional.into_iter().filter_map(|(topic, text)| Some((topic, text?))));
        rules.extend(terms.promotions.iter().map(|rule| ("Promotion", self.promotion_in_words(rule))));
        let endings = [
            ("Passing", self.pass_in_words()),
            ("No move", self.no_moves_in_words()),
            ("Repetition", self.repetition_in_words()),
            ("Draws", self.draws_in_words()),
        ];
        rules.extend(endings.into_iter().filter_map(|(topic, text)| Some((topic, text?))));
        rules
    }

    fn reply_in_words(&self) -> Option<String> {
        let replier = match Side::BOTH.map(|side| self.goals.iter().any(|goal| goal.reply.is_for(side))) {
            [false, false] => return None,
            [true, true] => "the other side".to_owned(),
            [_, is_black] => Side::BOTH[usize::from(is_black)].to_string(),
        };
        Some(format!(
            "If a goal is met and {replier} can meet one with its next move, it plays on, and doing so draws."
        ))
    }

    fn no_moves_in_words(&self) -> Option<String> {
        let fate = match self.terms.no_moves? {
            NoMoves::Draw => "draws",
            NoMoves::Loss => "loses",
            NoMoves::Win => "wins",
            NoMoves::Pass => "passes. When neither side can move, the one with more pieces on the board wins",
        };
        let unless_mated = if self.terms.royal.is_some() { ", and not in check," } else { "" };
        Some(format!("A side with no legal move{unless_mated} {fate}."))
    }

    fn quiet_in_words(&self) -> String {
        let terms = &self.terms;
        let Some(kinds) = &terms.restarters else {
            let forward: KindSet = self.slots().filter(|&slot| self.kind(slot).only_goes_forward()).collect();
            let moves =
                if forward.is_empty() { String::new() } else { format!(" and no {} move", self.names(forward)) };
            let drops =
                if terms.drops.iter().any(|rule| rule.conditions.is_endless) { " and no new piece" } else { "" };
            let start = if terms.counts_progress() { "no step toward a goal" } else { "no capture" };
            return format!("{start}{drops}{moves}");
        };
        let events = [
            Some("no capture".to_owned()),
            (!terms.drops.is_empty()).then(|| "no drop".to_owned()),
            (!terms.promotions.is_empty()).then(|| "no promotion".to_owned()),
            (!kinds.is_empty()).then(|| format!("no one-way {} move", self.names(KindSet::of(kinds)))),
        ];
        listed(events.into_iter().flatten(), "and")
    }

    fn draws_in_words(&self) -> Option<String> {
        let terms = &self.terms;
        let mut draws = Vec::from_iter(self.drawn_repetition_in_words());
        if terms.quiet_limit() != 0 {
            draws.push(format!("after {} moves each with {}", terms.quiet_limit(), self.quiet_in_words()));
        }
        if self.is_won_only_by_mate(None) {
            draws
                .push(format!("when too little is left to give {}", if self.counts_checks { "check" } else { "mate" }));
        } else if self.is_won_only_by_no_moves() && self.slots().any(|slot| self.territories().is_confined(slot)) {
            draws.push("when the sides can never meet".to_owned());
        }
        (!draws.is_empty()).then(|| format!("It is a draw {}.", draws.join(", or ")))
    }
}
