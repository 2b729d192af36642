//! A condition as a sentence, which serves both in the rules and as the reason for a refusal.

use itertools::Itertools;

use super::{Condition, MovePattern, MoveSort};
use crate::game::{KindSet, Rules};
use crate::grid::{Region, Side};
use crate::text::{number_in_words, with_article};

impl Rules {
    fn one_of(&self, kinds: &[usize]) -> Option<String> {
        (!kinds.is_empty()).then(|| with_article(&self.names(KindSet::of(kinds))))
    }

    /// What the move does, as a verb and what follows it.
    fn deed_in_words(&self, pattern: &MovePattern, side: Option<Side>) -> (&'static str, Vec<String>) {
        let kinds = |lead: &str, kinds| self.one_of(kinds).map(|kinds| format!("{lead}{kinds}"));
        let place = |lead: &str, region: Region| {
            (region != Region::Anywhere).then(|| format!("{lead} {}", self.region_name(region, side)))
        };
        let is_promotion = pattern.sort == Some(MoveSort::Promotion) || !pattern.becomes.is_empty();
        let is_capture =
            matches!(pattern.sort, Some(MoveSort::Capture | MoveSort::EnPassant)) || !pattern.takes.is_empty();
        let verb = match pattern.sort {
            _ if is_promotion => "promote",
            Some(MoveSort::Drop) => "drop",
            _ if is_capture => "capture",
            _ => "move",
        };
        let taking = if verb == "capture" { "" } else { "taking " };
        let parts = [
            kinds("to ", &pattern.becomes),
            kinds(taking, &pattern.takes).or_else(|| (is_capture && is_promotion).then(|| "by a capture".to_owned())),
            (pattern.sort == Some(MoveSort::Quiet)).then(|| "without capturing".to_owned()),
            (pattern.sort == Some(MoveSort::EnPassant)).then(|| "en passant".to_owned()),
            kinds("like ", &pattern.like),
            kinds("over ", &pattern.hops),
            place("from", pattern.from),
            place(if verb == "move" { "to" } else { "on" }, pattern.to),
            pattern.gives_check.map(|gives| if gives { "with check" } else { "without giving check" }.to_owned()),
            pattern
                .takes_checker
                .map(|takes| format!("{} take the only checking piece", if takes { "to" } else { "but to" })),
        ];
        (verb, parts.into_iter().flatten().collect())
    }

    /// The state of the board that the pattern asks for, as clauses.
    fn circumstances_in_words(&self, pattern: &MovePattern) -> Vec<String> {
        let having = |count: Option<u8>, place: &str| {
            count.map(|count| format!("you have {} of that kind {place}", number_in_words(count.into())))
        };
        let clauses = [
            self.one_of(&pattern.attacked_by).map(|kinds| format!("{kinds} attacks it")),
            self.one_of(&pattern.guarded_by).map(|kinds| format!("{kinds} guards it")),
            having(pattern.having, "on the board"),
            having(pattern.having_on_file, "on that file"),
            pattern.in_check.map(|is_so| format!("you are {}in check", if is_so { "" } else { "not " })),
        ];
        clauses.into_iter().flatten().collect()
    }

    /// The condition as a sentence that has no capital and no full stop.
    pub(crate) fn condition_in_words(&self, Condition { pattern, unless, side }: &Condition) -> String {
        let piece = match (side, self.one_of(&pattern.piece)) {
            (None, piece) => piece.unwrap_or_else(|| "a piece".to_owned()),
            (Some(side), piece) => format!("{} of {}", piece.unwrap_or("a piece".to_owned()), self.side_name(*side)),
        };
        let ((verb, parts), circumstances) = (self.deed_in_words(pattern, *side), self.circumstances_in_words(pattern));
        let mut words = vec![piece, "may not".to_owned(), if verb == "drop" { "be dropped" } else { verb }.to_owned()];
        words.extend(parts);
        words.extend((!circumstances.is_empty()).then(|| format!("while {}", circumstances.join(" and "))));
        let exception = unless.iter().map(|unless| {
            let (verb, parts) = self.deed_in_words(unless, *side);
            let verb = if verb == "drop" { "is dropped".to_owned() } else { format!("{verb}s") };
            let deed = (verb != "moves" || !parts.is_empty())
                .then(|| format!("it {}", [verb].into_iter().chain(parts).format(" ")));
            let kind = self.one_of(&unless.piece).map(|kinds| format!("it is {kinds}"));
            format!(
                ", unless {}",
                kind.into_iter().chain(deed).chain(self.circumstances_in_words(unless)).format(" and ")
            )
        });
        words.join(" ") + &exception.collect::<String>()
    }
}
