//! What a tally of games does and does not show.

use crate::computer::Tally;
use crate::grid::Side;

/// Standard deviations for 95% confidence.
const Z: f64 = 1.96;

/// A measured share, and the range that the true one is in with 95% confidence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) share: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    /// Wilson's interval, which holds for few games and for shares near 0 and 1.
    pub(super) fn of_count(count: u64, games: u64) -> Estimate {
        let (count, games) = (count as f64, games as f64);
        let share = count / games.max(1.0);
        let (middle, spread) = (
            (count + Z * Z / 2.0) / (games + Z * Z),
            Z * (count * (1.0 - share) + Z * Z / 4.0).sqrt() / (games + Z * Z),
        );
        Estimate { share, low: (middle - spread).max(0.0), high: (middle + spread).min(1.0) }
    }

    /// White's score, with half a point for a game that nobody won. Two imagined wins a side keep the range honest for few games.
    pub(super) fn of_score(tally: &Tally) -> Estimate {
        let ([white, black], even) = (tally.wins.map(|wins| wins as f64), (tally.draws + tally.unfinished) as f64);
        let games = white + black + even + 4.0;
        let middle = (white + 2.0 + even / 2.0) / games;
        let spread = Z * (((white + 2.0 + even / 4.0) / games - middle * middle) / games).sqrt();
        let share = if tally.games() == 0 { 0.5 } else { (white + even / 2.0) / (games - 4.0) };
        Estimate { share, low: (middle - spread).max(0.0), high: (middle + spread).min(1.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Fair,
    Favours(Side),
    Drawish,
    TooFewGames,
}

impl Verdict {
    pub(super) const FEWEST_GAMES: u64 = 10;

    pub(super) fn of(tally: &Tally) -> Verdict {
        let score = Estimate::of_score(tally);
        match score {
            _ if tally.games() < Verdict::FEWEST_GAMES => Verdict::TooFewGames,
            Estimate { share: 0.55.., low: 0.5.., .. } => Verdict::Favours(Side::White),
            Estimate { share: ..=0.45, high: ..=0.5, .. } => Verdict::Favours(Side::Black),
            _ if Estimate::of_count(tally.draws + tally.unfinished, tally.games()).low > 0.5 => Verdict::Drawish,
            Estimate { low: 0.38.., high: ..=0.62, .. } => Verdict::Fair,
            _ => Verdict::TooFewGames,
        }
    }

    pub(super) fn in_words(self) -> String {
        match self {
            Verdict::Fair => "fair".to_owned(),
            Verdict::Favours(side) => format!("favours {side}"),
            Verdict::Drawish => "drawish".to_owned(),
            Verdict::TooFewGames => "too few games to tell".to_owned(),
        }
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
            assert_eq!(Verdict::of(&Tally { wins, draws, ..Tally::new(0) }), verdict, "{wins:?} {draws}");
        }
    }
}
