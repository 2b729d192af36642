//! Confidence intervals for the results of games, and the verdicts that they support.

use crate::computer::Results;
use crate::grid::Side;

/// Standard deviations for 95% confidence.
const Z: f64 = 1.96;

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A measured share, and the range that the true one is in with 95% confidence.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Estimate {
    pub(crate) share: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// Wilson's interval, which holds for few games and for shares near 0 and 1.
    pub(super) fn of_count(count: u64, games: u64) -> Estimate {
        let (count, games) = (count as f64, games as f64);
        let share = count / games.max(1.0);
        let middle = (count + Z * Z / 2.0) / (games + Z * Z);
        let spread = Z * (count * (1.0 - share) + Z * Z / 4.0).sqrt() / (games + Z * Z);
        Estimate { share, low: (middle - spread).max(0.0), high: (middle + spread).min(1.0) }
    }

    /// Estimates the first contestant's score. Two pseudo-wins for each side widen the interval for few games.
    pub(crate) fn of_score(results: &Results) -> Estimate {
        let ([white, black], even) = (results.wins.map(|wins| wins as f64), results.undecided() as f64);
        let games = white + black + even + 4.0;
        let middle = (white + 2.0 + even / 2.0) / games;
        let spread = Z * (((white + 2.0 + even / 4.0) / games - middle * middle) / games).sqrt();
        let share = if results.games() == 0 { 0.5 } else { (white + even / 2.0) / (games - 4.0) };
        Estimate { share, low: (middle - spread).max(0.0), high: (middle + spread).min(1.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Verdict {
    Fair,
    #[strum(to_string = "favours {0}")]
    Favours(Side),
    Drawish,
    #[strum(to_string = "too few games to tell")]
    TooFewGames,
}

impl Verdict {
    pub(super) const MIN_GAMES: u64 = 10;

    pub(super) fn of(results: &Results) -> Verdict {
        let score = Estimate::of_score(results);
        match score {
            _ if results.games() < Verdict::MIN_GAMES => Verdict::TooFewGames,
            Estimate { share: 0.55.., low: 0.5.., .. } => Verdict::Favours(Side::White),
            Estimate { share: ..=0.45, high: ..=0.5, .. } => Verdict::Favours(Side::Black),
            _ if Estimate::of_count(results.undecided(), results.games()).low > 0.5 => Verdict::Drawish,
            Estimate { low: 0.38.., high: ..=0.62, .. } => Verdict::Fair,
            _ => Verdict::TooFewGames,
        }
    }
}

/// What stronger play does to the lead of the side that has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Trend {
    #[strum(to_string = "{0}'s edge grows with skill")]
    Grows(Side),
    #[strum(to_string = "{0}'s edge shrinks with skill")]
    Shrinks(Side),
    #[strum(to_string = "no edge is shown to grow with skill")]
    Unclear,
}

impl Trend {
    pub(super) fn of(weaker: &Results, stronger: &Results) -> Trend {
        let [before, after] = [weaker, stronger].map(Estimate::of_score);
        let noise = (before.high - before.low).hypot(after.high - after.low) / 2.0;
        let side_above = |level: f64, share: f64| if share > level { Side::White } else { Side::Black };
        let gainer = side_above(before.share, after.share);
        if weaker.games().min(stronger.games()) < Verdict::MIN_GAMES || (after.share - before.share).abs() <= noise {
            Trend::Unclear
        } else if gainer == side_above(0.5, after.share) && (after.share - 0.5).abs() > (before.share - 0.5).abs() {
            Trend::Grows(gainer)
        } else {
            Trend::Shrinks(!gainer)
        }
    }
}

/// Says whether skill matters, from the games of a stronger player against a weaker.
pub(super) fn skill_in_words(results: &Results) -> &'static str {
    match Estimate::of_score(results) {
        _ if results.games() < Verdict::MIN_GAMES => "too few games show whether skill tells",
        Estimate { low: 0.5.., share: 0.6.., .. } => "skill tells",
        Estimate { high: ..0.7, .. } => "skill hardly tells, which makes a poor game",
        _ => "too few games show whether skill tells",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilsons_interval_for_half_of_a_hundred() {
        let Estimate { low, high, .. } = Estimate::of_count(50, 100);
        assert_eq!(format!("{low:.3} {high:.3}"), "0.404 0.596");
    }

    #[test]
    fn trends_and_skill_claim_no_more_than_the_games_show() {
        let results = |wins| Results { wins, ..Results::default() };
        for (weaker, stronger, trend) in [
            ([50, 50], [58, 42], Trend::Unclear),
            ([2, 2], [4, 0], Trend::Unclear),
            ([55, 45], [85, 15], Trend::Grows(Side::White)),
            ([55, 45], [20, 80], Trend::Grows(Side::Black)),
            ([15, 85], [45, 55], Trend::Shrinks(Side::Black)),
        ] {
            assert_eq!(Trend::of(&results(weaker), &results(stronger)), trend, "{weaker:?} {stronger:?}");
        }
        assert_eq!(skill_in_words(&results([32, 8])), "skill tells");
        assert!(skill_in_words(&results([20, 20])).starts_with("skill hardly tells"));
        assert!([[4, 0], [12, 8]].iter().all(|&wins| skill_in_words(&results(wins)).starts_with("too few")));
    }

    #[test]
    fn verdicts_claim_no_more_than_the_games_show() {
        for (wins, draws, verdict) in [
            ([0, 0], 0, Verdict::TooFewGames),
            ([4, 0], 0, Verdict::TooFewGames),
            ([12, 8], 0, Verdict::TooFewGames),
            ([80, 74], 46, Verdict::Fair),
            ([130, 50], 20, Verdict::Favours(Side::White)),
            ([1, 19], 0, Verdict::Favours(Side::Black)),
            ([12, 10], 178, Verdict::Drawish),
        ] {
            assert_eq!(Verdict::of(&Results { wins, draws, unfinished: 0 }), verdict, "{wins:?} {draws}");
        }
    }
}
