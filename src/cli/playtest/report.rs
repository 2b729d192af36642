use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::statistics::{Estimate, Verdict};
use crate::catalog::{Recipe, Swap};
use crate::cli::heat_map::heat_map;
use crate::computer::Tally;
use crate::game::Rules;
use crate::grid::Square;
use crate::text::{counted, fitted};
use crate::tui::Theme;

pub(super) struct Report<'a> {
    pub(super) recipe: Recipe,
    pub(super) rules: &'a Rules,
    pub(super) tally: Tally,
    pub(super) seed: u64,
    pub(super) asked: u64,
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Report<'_> {
    /// The length of the game that this share of the games is shorter than.
    fn length_at(&self, share: f64) -> usize {
        let mut lengths =
            self.tally.lengths.iter().flat_map(|(&moves, &games)| std::iter::repeat_n(moves, games as usize));
        lengths.nth((share * self.tally.games().saturating_sub(1) as f64) as usize).unwrap_or(0)
    }

    pub(super) fn json(&self) -> Value {
        let (tally, score) = (&self.tally, Estimate::of_score(&self.tally));
        let kinds = self.rules.slots().map(|slot| (self.rules.kind(slot).name().to_owned(), json!(tally.kinds[slot])));
        json!({
            "game": self.recipe.game,
            "swaps": self.recipe.swaps.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "seed": self.seed,
            "games": tally.games(),
            "interrupted": tally.games() < self.asked,
            "white_wins": tally.wins[0],
            "black_wins": tally.wins[1],
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "white_score": { "share": score.share, "low": score.low, "high": score.high },
            "verdict": Verdict::of(tally).in_words(),
            "moves": { "shortest": self.length_at(0.0), "median": self.length_at(0.5), "longest": self.length_at(1.0) },
            "endings": tally.endings,
            "kinds": kinds.collect::<serde_json::Map<_, _>>(),
            "arrivals": Square::all().map(|square| (square.to_string(), json!(tally.arrivals[square.index()]))).collect::<serde_json::Map<_, _>>(),
        })
    }

    pub(super) fn text(&self, theme: &Theme) -> String {
        let games = self.tally.games();
        let stopped = if games < self.asked { format!(" (stopped early, of {})", self.asked) } else { String::new() };
        let mut text =
            format!("{}: {} of self-play{stopped}, seed {}\n", self.recipe, counted(games as usize, "game"), self.seed);
        if games > 0 {
            text.extend([
                self.results(theme),
                self.endings(theme),
                self.lengths(theme),
                self.kinds(),
                self.arrivals(theme),
            ]);
        }
        text + &self.verdict()
    }

    /// A number of games, with its share as a percentage and as a bar.
    fn row(&self, label: &str, count: u64, theme: &Theme) -> String {
        let games = self.tally.games();
        let bar = if theme.ascii { "#" } else { "█" }.repeat((30 * count).div_ceil(games) as usize);
        format!("  {} {count:>5} {:>4} {bar}", fitted(label, 24), percent(count as f64 / games as f64))
            .trim_end()
            .to_owned()
    }

    fn results(&self, theme: &Theme) -> String {
        let Tally { wins: [white, black], draws, unfinished, .. } = self.tally;
        let rows = [("White wins", white), ("Black wins", black), ("draws", draws), ("unfinished", unfinished)].map(
            |(label, count)| {
                let Estimate { low, high, .. } = Estimate::of_count(count, self.tally.games());
                format!("{} {:>4} to {}\n", fitted(&self.row(label, count, theme), 68), percent(low), percent(high))
            },
        );
        format!("\nResults, each with its 95% interval\n{}", rows.concat())
    }

    fn endings(&self, theme: &Theme) -> String {
        let (mut endings, unfinished) = (Vec::from_iter(self.tally.endings.clone()), self.tally.unfinished);
        endings.extend((unfinished > 0).then(|| (format!("stopped at {} moves", Tally::LONGEST), unfinished)));
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.1));
        let rows: String = endings.iter().map(|(reason, count)| self.row(reason, *count, theme) + "\n").collect();
        format!("\nHow games ended\n{rows}")
    }

    fn lengths(&self, theme: &Theme) -> String {
        let [shortest, median, longest] = [0.0, 0.5, 1.0].map(|share| self.length_at(share));
        let step = longest.div_ceil(7).next_multiple_of(5).max(5);
        let row = |start: usize| {
            let count = self.tally.lengths.range(start..start + step).map(|entry| entry.1).sum();
            self.row(&format!("{start} to {}", start + step - 1), count, theme) + "\n"
        };
        let rows: String = (1..=longest).step_by(step).map(row).collect();
        format!("\nLength in moves: shortest {shortest}, median {median}, longest {longest}\n{rows}")
    }

    fn arrivals(&self, theme: &Theme) -> String {
        let arrivals = &self.tally.arrivals;
        let (all, most) = (arrivals.iter().sum::<u64>().max(1), arrivals.iter().copied().max().unwrap_or(0).max(1));
        let map = heat_map(theme, |square| {
            let count = arrivals[square.index()];
            ((1000 * count / all).to_string(), Some((6 * (most - count) / most) as usize))
        });
        format!("\nWhere moves ended, in tenths of a percent\n{map}")
    }

    fn kinds(&self) -> String {
        let width = self.rules.slots().map(|slot| self.rules.kind(slot).name().width()).max().unwrap_or(0).max(10);
        let rows = self.tally.kinds.iter().enumerate().map(|(slot, kind)| {
            let [moves, captures, captured] =
                [kind.moves, kind.captures, kind.captured].map(|count| count as f64 / self.tally.games() as f64);
            format!("  {} {moves:>7.1} {captures:>9.1} {captured:>12.1}\n", fitted(self.rules.kind(slot).name(), width))
        });
        format!("\n{}   moves  captures  is captured\n{}", fitted("In each game", width + 3), rows.collect::<String>())
    }

    fn verdict(&self) -> String {
        let (verdict, score) = (Verdict::of(&self.tally), Estimate::of_score(&self.tally));
        let mut text = format!("\nVerdict: {}.\n", verdict.in_words());
        if self.tally.games() >= Verdict::FEWEST_GAMES {
            text += &format!(
                "White scores {} (95% interval {} to {}).\n",
                percent(score.share),
                percent(score.low),
                percent(score.high)
            );
        }
        match (&*self.recipe.swaps, verdict) {
            (_, Verdict::TooFewGames) => {
                text += &format!("More games would tell: try --games {}.\n", (4 * self.tally.games()).max(200))
            }
            ([Swap { side: Some(side), old, new }], _) => {
                let worth = match verdict {
                    Verdict::Favours(favoured) if favoured == *side => "better than",
                    Verdict::Favours(_) => "worse than",
                    _ => "about as good as",
                };
                text += &format!("If the game is fair without the swap, the {new} is {worth} the {old}.\n");
            }
            _ => {}
        }
        text
    }
}
