//! Reads a variant's `startFen` as Fairy-Stockfish does.

use super::variant::{ImportError, Variant};
use crate::game::Setup;

pub(super) struct Start {
    pub(super) setup: Setup,
    /// The castling field, as it is written.
    pub(super) rights: String,
    /// How many checks each side has to give, if checks are counted.
    pub(super) checks: [u8; 2],
}

fn checks(field: &str) -> Option<[u8; 2]> {
    let (white, black) = field.split_once('+')?;
    Some([white.parse().ok()?, black.parse().ok()?])
}

impl Variant {
    /// Fairy-Stockfish lets any field after the turn be left out, and with no count a single check wins.
    pub(super) fn start(&self) -> Result<Start, ImportError> {
        let fen = self.text("startFen");
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let first_number = (1..fields.len()).find(|&at| fields[at].starts_with(|c: char| c.is_ascii_digit()));
        let (words, numbers) = fields.split_at(first_number.unwrap_or(fields.len()));
        let word = |place: usize, default| words.get(place).copied().unwrap_or(default);
        let checks = numbers.first().and_then(|field| checks(field));
        // Fairy-Stockfish takes the first number for the en passant field, if that field alone is missing.
        let is_skipped = words.len() == 3 || (checks.is_some() && self.flag("checkCounting"));
        let quiet = numbers.get(usize::from(is_skipped)).and_then(|field| field.split('+').next()).unwrap_or("0");
        let is_misshapen =
            words.len() > 4 || numbers.iter().skip(usize::from(words.len() != 3)).any(|field| field.contains('+'));
        let reason = "write it as `BOARD w KQkq - 0 1`, with any checks as `3+3` before the numbers";
        self.fail_if(is_misshapen, "startFen", reason)?;
        let has_count = words.len() == 3
            && self.text("countingRule") != "none"
            && numbers.first().is_some_and(|&limit| limit != "0");
        let passage = if has_count { numbers[0] } else { word(3, "-") };
        let text = format!("{} {} - {} {quiet} 1", word(0, ""), word(1, "w"), passage);
        let setup = Setup::read(&text, self.shape()).map_err(|error| self.error_at("startFen", &error.to_string()))?;
        Ok(Start { setup, rights: word(2, "-").to_owned(), checks: checks.unwrap_or([1; 2]) })
    }
}
