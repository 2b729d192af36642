//! A game's rules in words, generated from its definition.

use itertools::Itertools;

use crate::game::{
    Capture, CapturedTo, ConditionScope, Directions, Effect, Goal, GoalKind, GoalOptions, KindSet, NoMoves, Objective,
    Rule, Rules, Setup, Turn,
};
use crate::grid::{Region, Side, Zone};
use crate::text::{capitalised, listed, number_in_words, with_article};

impl Rules {
    pub(crate) fn names(&self, kinds: KindSet) -> String {
        listed(kinds.slots().map(|slot| self.kind_name(slot)), "or")
    }

    /// Names a region, by the squares outside it if those are fewer.
    pub(super) fn region_name(&self, region: Region, side: Option<Side>) -> String {
        let zone = region.on(self.shape());
        if 2 * zone.of(Side::White).len() > self.shape().area() && !zone.is_everywhere() {
            format!("any square but {}", self.zone_name(zone.outside(), side))
        } else {
            self.zone_name(zone, side)
        }
    }

    /// Whether a goal is met by leaving the enemy nothing but its royal.
    fn bares_royal(&self, goal: &Goal) -> bool {
        goal.objective == Objective::FewerThan(2) && goal.kinds.is_empty() && self.royal().is_some()
    }

    /// How many captures from `start` meet `goal` for `side`, if it is a count of captures.
    pub(crate) fn captures_to_meet(&self, goal: &Goal, side: Side, start: &Setup) -> Option<usize> {
        let Objective::FewerThan(count @ 2..) = goal.objective else { return None };
        let is_counted = |letter| self.slot_of(letter).is_some_and(|slot| goal.counts(slot));
        let enemies = start.pieces().filter(|&(_, letter, owner)| owner != side && is_counted(letter)).count();
        // A promotion can change how many of one kind there are.
        let is_steady = goal.kinds.is_empty() || self.promotions().is_empty();
        let applies = goal.is_for(side)
            && self.capture() != Capture::None
            && self.rule_set.drops.is_empty()
            && self.captured_to() == CapturedTo::Removed
            && !self.has_blast()
            && !self.has_effects
            && !self.bares_royal(goal)
            && is_steady
            && enemies >= count;
        applies.then(|| enemies + 1 - count)
    }

    /// One goal in words. Its squares are named for `viewer`, or for both sides if there is none.
    pub(crate) fn goal_in_words(&self, goal: &Goal, viewer: Option<Side>, remark: &str, start: &Setup) -> String {
        let [white, black] =
            Side::BOTH.map(|side| self.captures_to_meet(goal, viewer.or(goal.side).unwrap_or(side), start));
        let place = |region: Zone| self.zone_name(region, viewer.or(goal.side)) + remark;
        let one = if goal.kinds.is_empty() { "piece".to_owned() } else { self.names(goal.kinds) };
        let many = if goal.kinds.is_empty() { "pieces".to_owned() } else { format!("{one} pieces") };
        let GoalOptions { directions, is_exact, arrival, counts_blocked } = goal.options;
        let mut objective = match goal.objective {
            Objective::Reach { region, count: 1 } => format!("get {} to {}", with_article(&one), place(region)),
            Objective::Reach { region, count } => format!("get {count} {many} to {}", place(region)),
            Objective::Line { length, on } => {
                let exactly = if is_exact { "exactly " } else { "" };
                let along = if directions == Directions::All {
                    String::new()
                } else {
                    format!(" in {}", directions.in_words())
                };
                let squares = if on.is_everywhere() { String::new() } else { format!(" on {}", place(on)) };
                format!("line up {exactly}{length} {many}{along}{squares}")
            }
            Objective::Checks(1) => "give check".to_owned(),
            Objective::Checks(count) => format!("give {} checks", number_in_words(count.into())),
            _ if self.bares_royal(goal) => format!("leave the enemy a bare {}", self.royal_name().unwrap_or_default()),
            Objective::FewerThan(1) if matches!(self.captured_to(), CapturedTo::Flipped) => {
                format!("flip every enemy {one}")
            }
            Objective::FewerThan(1) => format!("take every enemy {one}"),
            Objective::FewerThan(count) => match white.filter(|_| white == black).map(number_in_words) {
                None => format!("leave the enemy under {count} {many}"),
                Some(captures) if !goal.kinds.is_empty() => format!("capture {captures} of the {many}"),
                Some(captures) if viewer.is_some() => {
                    let has_begun = viewer.is_some_and(|side| self.captures_to_meet(goal, side, &self.start) > white);
                    format!("capture {captures}{}", if has_begun { " more" } else { "" })
                }
                Some(captures) => format!("capture {captures}, which leaves the enemy under {count} pieces"),
            },
        };
        objective += if counts_blocked { " (one is enough if your turn leaves no square there empty)" } else { "" };
        objective += ["", " safe from capture", " and stay there through the enemy's turn"][arrival as usize];
        match goal.side.filter(|_| viewer.is_none()) {
            Some(side) => format!("as {}, {objective}", self.side_name(side)),
            None => objective,
        }
    }

    fn ways_to_win(&self, viewer: Option<Side>, remark: &str, start: &Setup) -> Vec<String> {
        let has_royal = |side: Side| {
            let is_there = |&slot: &usize| start.has(self.letter(slot).of(side));
            self.rule_set.spare_royals.are_allowed() || self.royals().iter().any(is_there)
        };
        let verb = if self.has_blast() { "checkmate or blow up" } else { "checkmate" };
        let can_mate = !self.forbids_checks && viewer.is_none_or(|side| has_royal(!side));
        let mate = match self.royal_name() {
            Some(_) if self.rule_set.mated_side_wins => Some("be checkmated".to_owned()),
            name => name.filter(|_| can_mate).map(|name| format!("{verb} the {name}")),
        };
        let goals = self.goals.iter().filter(|goal| viewer.is_none_or(|side| goal.is_for(side)));
        let goals = goals.map(|goal| self.goal_in_words(goal, viewer, remark, start));
        let mut ways = mate.into_iter().chain(goals).collect_vec();
        match self.no_moves() {
            _ if self.rule_set.pass.is_free() && self.no_moves() != NoMoves::Pass => {}
            NoMoves::Win if !ways.is_empty() => ways.push("have no move".to_owned()),
            NoMoves::Win => ways.push("run out of pieces or moves".to_owned()),
            NoMoves::Pass => ways.push("have more pieces when neither side can move".to_owned()),

            NoMoves::Loss if ways.is_empty() => ways.push("leave the enemy no move".to_owned()),
            NoMoves::Loss if viewer.is_none() && self.royal().is_none() => {
                let aimless = Side::BOTH.into_iter().find(|&side| !self.goals.iter().any(|goal| goal.is_for(side)));
                ways.extend(aimless.map(|side| format!("as {}, leave the enemy no move", self.side_name(side))));
            }
            _ => {}
        }
        if ways.is_empty() {
            ways.push(if self.losses.is_empty() { "there is no way" } else { "make the enemy lose" }.to_owned());
        }
        ways
    }

    /// How `side` wins from `start`, in one line. `remark` is added after the squares of each goal that names some.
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
        let mut topics = vec![("To win", format!("{}.", self.ways_to_win(None, "", start).join(", or ")))];
        if !self.losses.is_empty() {
            let mut ways = self.losses.iter().map(|goal| self.goal_in_words(goal, None, "", start));
            topics.push(("To lose", format!("{}.", ways.join(", or "))));
        }
        topics.extend(self.reply_in_words().map(|text| ("Reply", text)));
        let lines =
            self.goals.iter().chain(&self.losses).filter(|goal| matches!(goal.objective, Objective::Line { .. }));
        if let Some(directions) = lines.map(|goal| goal.options.directions).min() {
            topics.push(("Lines", format!("A line is your pieces side by side in {}.", directions.in_words())));
        }
        topics.extend(self.shuffle_in_words().map(|text| ("Start", text)));
        for (topic, text) in self.in_force.iter().flat_map(|&rule| self.rule_in_words(rule, start)) {
            match topics.last_mut().filter(|last| last.0 == topic && ["Check", "Forbidden"].contains(&topic)) {
                Some((_, paragraph)) => *paragraph += &format!(" {text}"),
                None => topics.push((topic, text)),
            }
        }
        topics.extend(self.draws_in_words().map(|text| ("Draws", text)));
        topics.extend(self.tiebreak_in_words().map(|text| ("Tiebreak", text)));
        topics
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn rule_in_words(&self, rule: Rule, start: &Setup) -> Vec<(&'static str, String)> {
        let rule_set = &self.rule_set;
        let any = |topic, text: Option<String>| Vec::from_iter(text.map(|text| (topic, text)));
        match rule {
            Rule::Turn(Turn::Castling) => any("Castling", self.castling_in_words(start)),
            Rule::Turn(Turn::EnPassant) => any("En passant", self.en_passant_in_words()),
            Rule::Turn(Turn::Drop) => rule_set.drops.iter().map(|rule| ("Drops", self.drop_in_words(rule))).collect(),
            Rule::Turn(Turn::Chain) => vec![("Chains", self.chain_in_words())],
            Rule::Turn(Turn::Hops) => vec![("Chains", super::hops::WORDS.to_owned())],
            Rule::Turn(Turn::Wall(rule)) => vec![("Turns", rule.in_words())],
            Rule::Turn(Turn::Series) => any("Turns", self.series_in_words()),
            Rule::Turn(Turn::Pass) => any("Passing", self.pass_in_words()),
            Rule::Turn(Turn::ForcedPass) => any("Passing", self.pass_in_words().filter(|_| !rule_set.pass.is_free())),
            Rule::Capture(..) => {
                let walls = (start.walls.any() || rule_set.wall.is_some())
                    .then(|| "Nothing lands on a wall or captures it, and it blocks as a piece does.".to_owned());
                [any("Walls", walls), vec![("To capture", self.capture_in_words())]].concat()
            }
            Rule::Constraint(constraint) => Vec::from_iter((constraint.hooks().words)(self)),
            Rule::Condition(ConditionScope::Moves) => {
                let sentence = |rule| ("Forbidden", format!("{}.", capitalised(&self.condition_in_words(rule))));
                rule_set.conditions.iter().map(sentence).collect()
            }
            Rule::Condition(ConditionScope::Threats) => {
                vec![("Forbidden", "An attack gives no check if the capture would be forbidden.".to_owned())]
            }
            Rule::Effect(Effect::Promotion) => {
                rule_set.promotions.iter().map(|rule| ("Promotion", self.promotion_in_words(rule))).collect()
            }
            Rule::Effect(Effect::Blast) => vec![("Blast", self.blast_in_words())],
            Rule::Effect(Effect::ToHand) => vec![("Captured", self.hand_in_words())],
            Rule::Effect(Effect::Flip) => {
                vec![("Captured", "A captured piece stays where it is, and changes side.".to_owned())]
            }
            Rule::Effect(Effect::Rebirth) => vec![("Captured", super::effects::REBIRTH_WORDS.to_owned())],
            Rule::Effect(family @ (Effect::Retype | Effect::Defect | Effect::Stay)) => {
                let effects = rule_set.effects.iter().filter(|rule| rule.effect.family() == family);
                effects.map(|rule| ("Effect", self.effect_in_words(rule))).collect()
            }
            Rule::Goal(GoalKind::Checkmate) => any("Check", self.check_in_words()),
            Rule::Goal(GoalKind::SpareRoyals | GoalKind::Royals(_)) => {
                any("Check", rule_set.spare_royals.in_words().map(str::to_owned))
            }
            Rule::Goal(GoalKind::NoMoves(_)) => any("No move", self.no_moves_in_words()),
            Rule::Goal(GoalKind::Repetition) => any("Repetition", self.repetition_in_words()),
            Rule::Goal(GoalKind::Chase) => any("Chasing", self.chase_in_words()),
            Rule::Goal(GoalKind::Impasse) => any("Impasse", self.impasse_in_words()),
            Rule::Goal(GoalKind::Counting) => any("Counting", self.counting_in_words()),
            // These are told with the goals, the draws, or the rule that they refine.
            Rule::Turn(
                Turn::EndlessDrop | Turn::ForcedDrop | Turn::CapturingDrop | Turn::TwoPassesEnd | Turn::Jumps(_),
            )
            | Rule::Turn(Turn::EitherFace | Turn::Gate)
            | Rule::Goal(GoalKind::Refined(_) | GoalKind::MatedSideWins | GoalKind::Tiebreak)
            | Rule::Effect(Effect::PromotionOnLeaving | Effect::HostileSquares | Effect::StaysPromoted)
            | Rule::Goal(GoalKind::Win(_) | GoalKind::Lose(_) | GoalKind::WinByEnemyPromotion | GoalKind::Reply)
            | Rule::Goal(GoalKind::RoyalInHand | GoalKind::QuietLimit | GoalKind::ZeroingKinds | GoalKind::Endgames) => {
                Vec::new()
            }
        }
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
        let result = match self.rule_set.no_moves? {
            NoMoves::Draw => "draws",
            NoMoves::Loss => "loses",
            NoMoves::Win => "wins",
            NoMoves::Pass => "passes. When neither side can move, the one with more pieces on the board wins",
        };
        let unless_mated = if self.royal().is_some() { ", and not in check," } else { "" };
        Some(format!("A side with no legal move{unless_mated} {result}."))
    }

    fn quiet_in_words(&self) -> String {
        let rule_set = &self.rule_set;
        let Some(kinds) = &rule_set.zeroing_kinds else {
            let forward: KindSet = self.slots().filter(|&slot| self.kind(slot).only_goes_forward()).collect();
            let moves =
                if forward.is_empty() { String::new() } else { format!(" and no {} move", self.names(forward)) };
            let drops =
                if rule_set.drops.iter().any(|rule| rule.options.is_endless) { " and no new piece" } else { "" };
            let start = if rule_set.counts_progress() { "no step toward a goal" } else { "no capture" };
            return format!("{start}{drops}{moves}");
        };
        let events = [
            Some("no capture".to_owned()),
            (!rule_set.drops.is_empty()).then(|| "no drop".to_owned()),
            (!rule_set.promotions.is_empty()).then(|| "no promotion".to_owned()),
            (!kinds.is_empty()).then(|| format!("no one-way {} move", self.names(KindSet::of(kinds)))),
        ];
        listed(events.into_iter().flatten(), "and")
    }

    fn draws_in_words(&self) -> Option<String> {
        let rule_set = &self.rule_set;
        let mut draws = Vec::from_iter(self.drawn_repetition_in_words());
        if rule_set.quiet_limit() != 0 {
            draws.push(format!("after {} moves each with {}", rule_set.quiet_limit(), self.quiet_in_words()));
        }
        if self.is_won_only_by_mate(None) {
            let aim = if self.counts_checks { "check" } else { "mate" };
            draws.push(format!("when too little is left to give {aim}"));
        } else if self.is_won_only_by_no_moves() && self.slots().any(|slot| self.territories().is_confined(slot)) {
            draws.push("when the sides can never meet".to_owned());
        }
        let endgames = (!rule_set.endgames.is_empty()).then(|| format!(" {}", self.endgames_in_words()));
        (!draws.is_empty()).then(|| format!("It is a draw {}.{}", draws.join(", or "), endgames.unwrap_or_default()))
    }
}
