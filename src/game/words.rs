//! A game's rules in words, generated from its definition.

use super::{Aim, Capture, Goal, KindSet, NoMoves, Rules};
use crate::grid::{Region, Side};
use crate::text::{capitalised, listed, with_article};

impl Rules {
    fn names(&self, kinds: KindSet) -> String {
        listed(kinds.slots().map(|slot| self.kind(slot).name()), "or")
    }

    /// `viewer` is the side whose squares are named; without one, both sides' are.
    fn goal_in_words(&self, goal: &Goal, viewer: Option<Side>) -> String {
        let place =
            |region: Region| viewer.or(goal.side).map_or_else(|| region.in_words(), |side| region.of(side).in_words());
        let one = if goal.kinds.is_empty() { "piece".to_owned() } else { self.names(goal.kinds) };
        let many = if goal.kinds.is_empty() { "pieces".to_owned() } else { format!("{one} pieces") };
        let aim = match goal.aim {
            Aim::Reach { region, count: 1 } => format!("get {} to {}", with_article(&one), place(region)),
            Aim::Reach { region, count } => format!("get {count} {many} to {}", place(region)),
            Aim::Line { length, on: Region::ANYWHERE } => format!("line up {length} {many}"),
            Aim::Line { length, on } => format!("line up {length} {many} on {}", place(on)),
            Aim::FewerThan(1) => format!("take every enemy {one}"),
            Aim::FewerThan(count) => format!("leave the enemy under {count} {many}"),
        };
        match goal.side.filter(|_| viewer.is_none()) {
            Some(side) => format!("as {side}, {aim}"),
            None => aim,
        }
    }

    fn ways_to_win(&self, viewer: Option<Side>) -> Vec<String> {
        let mate = self.terms.royal.map(|slot| format!("checkmate the {}", self.kind(slot).name()));
        let goals = self.terms.goals.iter().filter(|goal| viewer.is_none_or(|side| goal.is_for(side)));
        let mut ways: Vec<String> =
            mate.into_iter().chain(goals.map(|goal| self.goal_in_words(goal, viewer))).collect();
        match self.terms.no_moves {
            NoMoves::Win => ways.push("run out of pieces or moves".to_owned()),
            NoMoves::Loss if ways.is_empty() => ways.push("leave the enemy no move".to_owned()),
            _ if ways.is_empty() => ways.push("there is no way".to_owned()),
            _ => {}
        }
        ways
    }

    /// How `side` wins, in a line.
    pub(crate) fn goal_line(&self, side: Side) -> String {
        self.ways_to_win(Some(side)).join(", or ")
    }

    /// How pieces are captured, in a line.
    pub(crate) fn capture_line(&self) -> String {
        let way = match self.terms.capture {
            Capture::None => return "nothing is ever captured".to_owned(),
            Capture::Replace => "move onto an enemy",
            Capture::Surround => "sandwich enemies in a row or column",
        };
        if self.terms.must_capture { format!("{way}; you must if you can") } else { way.to_owned() }
    }

    /// The rules in plain sentences, one to an item; how the kinds move is not among them.
    pub fn in_words(&self) -> Vec<String> {
        let terms = &self.terms;
        let mut sentences = vec![format!("To win: {}.", self.ways_to_win(None).join(", or "))];
        if self.has_line_goal() {
            sentences.push("A line is your pieces side by side in a row, column or diagonal.".to_owned());
        }
        sentences.push(match terms.capture {
            Capture::None => "Nothing is ever captured: pieces move onto empty squares only.".to_owned(),
            Capture::Replace => format!("To capture: {}.", self.capture_line()),
            Capture::Surround => format!(
                "To capture: {}, between the piece you move and another of yours. Moving in between enemies is safe.",
                self.capture_line()
            ),
        });
        if let Some(royal) = terms.royal.map(|slot| self.kind(slot).name()) {
            sentences.push(format!("Your {royal} may never be left where an enemy could capture it."));
            if !terms.castling.is_empty() {
                let partner = with_article(&self.names(terms.castling));
                sentences.push(format!("Castling: an unmoved {royal} goes two squares toward {partner} unmoved in its corner, which takes the square crossed; not out of, through or into check."));
            }
        }
        if !terms.en_passant.is_empty() {
            let kinds = with_article(&self.names(terms.en_passant));
            sentences.push(format!("En passant: {kinds} that has just gone two ranks forward can be captured by {kinds} on the square it crossed."));
        }
        for rule in &terms.promotions {
            let choices = listed(rule.to.iter().map(|&slot| self.kind(slot).name()), "or");
            let piece = capitalised(&with_article(self.kind(rule.piece).name()));
            sentences.push(format!(
                "{piece} that arrives on {} becomes {}.",
                rule.on.in_words(),
                with_article(&choices)
            ));
        }
        let fate = match terms.no_moves {
            NoMoves::Draw => "draws",
            NoMoves::Loss => "loses",
            NoMoves::Win => "wins",
        };
        sentences.push(format!(
            "A side with no legal move{} {fate}.",
            if terms.royal.is_some() { ", and not in check," } else { "" }
        ));
        sentences.push(self.draws_in_words());
        sentences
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
        if terms.royal.is_some() && terms.goals.is_empty() && terms.no_moves == NoMoves::Draw {
            draws.push("when too little is left to give mate".to_owned());
        }
        format!("It is a draw {}.", draws.join(", or "))
    }
}
