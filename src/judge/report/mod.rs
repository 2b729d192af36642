//! The report of a playtest, as text.

mod advice;
mod json;
mod verdict;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;
pub(crate) use verdict::numbered_line;

use super::statistics::{Estimate, percent};
use crate::catalog::GameChoice;
use crate::computer::{KindTally, Played, Playtest, PlaytestResults, Results, SelfPlay};
use crate::grid::{Shape, Square};
use crate::session::{Seating, Session};
use crate::text::{counted, fitted, wrapped_to};

pub(crate) struct Report {
    pub(crate) choice: GameChoice,
    pub(crate) test: Playtest,
    pub(crate) findings: PlaytestResults,
}

/// A square's text, and how hot it is, from 0 for the hottest.
pub(crate) type HeatCell<'a> = &'a dyn Fn(Square) -> (String, Option<usize>);

/// The width and the drawing style of a report, which differ between the command and the screen.
pub(crate) struct Medium<'a> {
    /// The width in columns, which is at least 60.
    pub(crate) width: usize,
    /// The character that bars are drawn with.
    pub(crate) block: &'a str,
    pub(crate) heat_map: &'a dyn Fn(Shape, HeatCell<'_>) -> String,
}

/// Wraps a game of a playtest in a session, with tags that identify it.
pub(crate) fn session_of(played: &Played<'_>, choice: &GameChoice, seed: u64) -> Session {
    let [white, black] = played.nodes.map(|nodes| format!("fairyboard, {nodes} nodes"));
    let (event, round) = (format!("playtest, seed {seed}"), played.number.to_string());
    let tags = [("Event", event), ("Round", round), ("White", white), ("Black", black)].into_iter().collect();
    Session { tags, ..Session::new(played.game.clone(), choice.clone(), Seating::hot_seat(), None) }
}

fn interval(Estimate { low, high, .. }: Estimate) -> String {
    format!("{:>4} to {}", percent(low), percent(high))
}

impl Report {
    /// Counts the games between equal players.
    pub(super) fn games(&self) -> u64 {
        self.findings.tally.results.games()
    }

    pub(crate) fn text(&self, medium: &Medium<'_>) -> String {
        [self.headline(), self.details(medium), self.verdict(medium.width)].concat()
    }

    pub(crate) fn headline(&self) -> String {
        let games = self.games();
        let stopped =
            if games < self.test.games { format!(" (stopped early, of {})", self.test.games) } else { String::new() };
        format!("{}: {} of self-play{stopped}, seed {}\n", self.choice, counted(games as usize, "game"), self.test.seed)
    }

    pub(crate) fn details(&self, medium: &Medium<'_>) -> String {
        if self.games() == 0 {
            return String::new();
        }
        let outcomes = [self.results(medium), self.strengths(), self.endings(medium)];
        let play = [
            self.lengths(medium),
            self.lead(medium.width),
            self.shortest(medium.width),
            self.kinds(),
            self.arrivals(medium),
        ];
        outcomes.concat() + &play.concat()
    }

    /// A number of games, with its share as a percentage and as a bar.
    fn row(&self, label: &str, count: u64, medium: &Medium<'_>) -> String {
        let games = self.games();
        let bar = medium.block.repeat(((medium.width as u64 - 51) * count).div_ceil(games) as usize);
        let share = percent(count as f64 / games as f64);
        format!("  {} {count:>5} {share:>4} {bar}", fitted(label, 24)).trim_end().to_owned()
    }

    fn results(&self, medium: &Medium<'_>) -> String {
        let Results { wins: [white, black], draws, unfinished } = self.findings.tally.results;
        let rows = [("White wins", white), ("Black wins", black), ("draws", draws), ("unfinished", unfinished)];
        let rows = rows.map(|(label, count)| {
            let row = fitted(&self.row(label, count, medium), medium.width - 13);
            format!("{row} {}\n", interval(Estimate::of_count(count, self.games())))
        });
        format!("\nResults, each with its 95% interval\n{}", rows.concat())
    }

    fn endings(&self, medium: &Medium<'_>) -> String {
        let (mut endings, unfinished) =
            (Vec::from_iter(self.findings.tally.endings.clone()), self.findings.tally.results.unfinished);
        endings.extend((unfinished > 0).then(|| (format!("stopped at {} moves", SelfPlay::LONGEST), unfinished)));
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.1));
        let rows: String = endings.iter().map(|(reason, count)| self.row(reason, *count, medium) + "\n").collect();
        format!("\nHow games ended\n{rows}")
    }

    fn lengths(&self, medium: &Medium<'_>) -> String {
        let [shortest, median, longest] = [0.0, 0.5, 1.0].map(|share| self.findings.tally.length_at(share));
        let step = longest.div_ceil(7).next_multiple_of(5).max(5);
        let row = |start: usize| {
            let count = self.findings.tally.lengths.range(start..start + step).map(|entry| entry.1).sum();
            self.row(&format!("{start} to {}", start + step - 1), count, medium) + "\n"
        };
        let rows: String = (1..=longest).step_by(step).map(row).collect();
        format!("\nLength in moves: shortest {shortest}, median {median}, longest {longest}\n{rows}")
    }

    fn lead(&self, width: usize) -> String {
        let (tally, games) = (&self.findings.tally, self.games() as f64);
        let (comebacks, changes) = (percent(tally.comebacks as f64 / games), tally.lead_changes as f64 / games);
        let mut text = format!("It changed sides in {comebacks} of the games, and {changes:.1} times a game.");
        if let Some(share) = tally.decided_at() {
            text += &format!(" On average, the winner took it for good {} of the way through.", percent(share));
        }
        format!("\nThe lead\n{}", wrapped_to(width, "  ", &text))
    }

    fn arrivals(&self, medium: &Medium<'_>) -> String {
        let arrivals = &self.findings.tally.arrivals;
        let shape = self.test.start.rules().shape();
        let counts = || shape.squares().map(|square| arrivals[square]);
        let (all, most) = (counts().sum::<u64>().max(1), counts().max().unwrap_or(0).max(1));
        let map = (medium.heat_map)(shape, &|square| {
            let count = arrivals[square];
            ((1000 * count / all).to_string(), Some((6 * (most - count) / most) as usize))
        });
        format!("\nWhere moves ended, in tenths of a percent\n{map}")
    }

    fn strengths(&self) -> String {
        let row = |label: String, results: &Results| {
            let (score, [won, lost]) = (Estimate::of_score(results), results.wins);
            let record = format!("+{won} ={} -{lost}", results.undecided());
            format!("  {} {record:<17} {:>4}  {}\n", fitted(&label, 36), percent(score.share), interval(score))
        };
        let played = self.test.strengths.iter().zip(&self.findings.by_strength).filter(|entry| entry.1.games() > 0);
        let mut rows: String =
            played.map(|(nodes, results)| row(format!("White, both at {nodes} nodes"), results)).collect();
        if let (&[weaker, stronger], 1..) = (&*self.test.strengths, self.findings.skill.games()) {
            rows += &row(format!("{stronger} nodes against {weaker}"), &self.findings.skill);
        }
        format!("\nScores by strength, each with its 95% interval\n{rows}")
    }

    fn shortest(&self, width: usize) -> String {
        let Some((number, game)) = &self.findings.tally.shortest else { return String::new() };
        let end = game.outcome().map_or("unfinished".to_owned(), |outcome| game.outcome_in_words(outcome));
        let moves = wrapped_to(width, "  ", &game.numbered_moves().join(" "));
        format!("\nThe shortest was game {number} ({end})\n{moves}")
    }

    fn kinds(&self) -> String {
        let (rules, games) = (self.test.start.rules(), self.games() as f64);
        let width = rules.slots().map(|slot| rules.kind(slot).name().width()).max().unwrap_or(0).max(10);
        let columns: [fn(&KindTally) -> u64; 3] = [|kind| kind.moves, |kind| kind.captures, |kind| kind.captured];
        let rows = self.findings.tally.kinds.iter().enumerate().map(|(slot, sides)| {
            let cells = columns.map(|column| sides.map(|side| column(&side) as f64 / games));
            let cells = cells.map(|[white, black]| format!("{white:>9.1}{black:>7.1}"));
            format!("  {}{}\n", fitted(rules.kind(slot).name(), width), cells.concat())
        });
        let titles = ["moves", "captures", "is captured"].map(|title| format!("{title:>16}")).concat();
        let sides = " ".repeat(width + 2) + &"    White  Black".repeat(3);
        format!("\n{}{titles}\n{sides}\n{}", fitted("In each game", width + 2), rows.collect::<String>())
    }
}
