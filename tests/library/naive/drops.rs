//! Drops, and pieces that enter by a gate.

use std::collections::{BTreeMap, BTreeSet};

use super::captures::around;
use super::keys::Drop;
use super::turns::Arrival;
use super::{LETTERS, Position, Rules, Square, name, own};

impl Rules {
    /// The entries that cover a kind in hand, including those for gates.
    pub(super) fn drops_of(&self, letter: char, white: bool) -> impl Iterator<Item = &Drop> {
        let is_named = self.keys.drops.iter().any(|entry| entry.letters.contains(letter));
        let covers = move |entry: &&Drop| entry.letters.contains(letter) || (entry.letters.is_empty() && !is_named);
        self.keys.drops.iter().filter(covers).filter(move |entry| entry.white != Some(!white))
    }

    /// The letter that leaves the hand when this one is dropped, and the entries that allow it.
    fn source_of(&self, letter: char, white: bool) -> (char, Vec<&Drop>) {
        let entries = |letter| self.drops_of(letter, white).filter(|entry| entry.needs != "gate");
        let turned: Vec<_> = entries('P').filter(|entry| entry.flags.contains(&"either_face")).collect();
        if letter == 'Y' && self.keys.has_plus && !turned.is_empty() {
            ('P', turned)
        } else {
            (letter, entries(letter).collect())
        }
    }

    pub(super) fn is_endless(&self, letter: char, white: bool) -> bool {
        self.source_of(letter, white).1.iter().any(|entry| entry.flags.contains(&"endless"))
    }

    fn dropped(&self, position: &Position, letter: char, to @ (x, y): Square) -> Option<Arrival> {
        let (white, mut after) = (position.white_moves, position.next());
        let (held, entries) = self.source_of(letter, white);
        if !self.is_endless(letter, white) {
            after.hands.remove(position.hands.iter().position(|&other| other == own(held, white))?);
        }
        after.pieces.insert(to, own(letter, white));
        let victims = self.neighbours_taken(&after, to);
        victims.iter().for_each(|&square| self.take(&mut after, square, white));
        let allows = |entry: &&Drop| {
            let has_its_need = match entry.needs {
                "support" => y == 0 || position.pieces.contains_key(&(x, y - 1)),
                "capture" => !victims.is_empty(),
                "friend" => around(to).any(|square| position.holds(square, white)),
                _ => true,
            };
            let doubles =
                || position.pieces.iter().any(|(square, &other)| square.0 == x && other == own(letter, white));
            let mates = || {
                self.in_check(&after, !white)
                    && self.is_allowed(position, &after)
                    && !self.is_challenged(&after)
                    && self.first_parts(&after).is_empty()
            };
            entry.on.is_none_or(|region| region.holds(to, white, position.size))
                && has_its_need
                && !(entry.flags.contains(&"one_per_file") && doubles())
                && !(entry.flags.contains(&"no_mate") && mates())
        };
        let urgency =
            |entry: &Drop| u8::from(entry.flags.contains(&"first")) + 2 * u8::from(entry.flags.contains(&"only"));
        let drop = Some(entries.into_iter().filter(allows).map(urgency).max()?);
        Some(Arrival { after, from: to, to, letter, taken: victims.len(), victims, promotion: None, drop })
    }

    pub(super) fn add_drops(&self, position: &Position, moves: &mut BTreeMap<String, Arrival>) {
        for letter in LETTERS.into_iter().filter(|&letter| !self.source_of(letter, position.white_moves).1.is_empty()) {
            let text = |to| format!("{}@{}", self.keys.spelled(&letter.to_string()), name(to));
            moves.extend(
                position.empty_squares().filter_map(|to| Some((text(to), self.dropped(position, letter, to)?))),
            );
        }
    }

    fn gate_entries(&self, letter: char, white: bool) -> impl Iterator<Item = &Drop> {
        self.drops_of(letter, white).filter(|entry| entry.needs == "gate")
    }

    pub(super) fn can_ever_gate(&self, position: &Position, white: bool) -> bool {
        let can_enter = |letter: char, white| self.gate_entries(letter, white).next().is_some();
        let has_gates = LETTERS.into_iter().any(|letter| can_enter(letter, true) || can_enter(letter, false));
        (has_gates && self.keys.captured == "hand")
            || LETTERS
                .into_iter()
                .any(|letter| can_enter(letter, white) && position.hands.contains(&own(letter, white)))
    }

    pub(super) fn first_gates(&self, start: &Position) -> BTreeSet<Square> {
        let of_side =
            |white| start.squares_of(white).filter(move |square| square.1 == if white { 0 } else { start.size.1 - 1 });
        [true, false].into_iter().filter(|&white| self.can_ever_gate(start, white)).flat_map(of_side).collect()
    }

    /// The same move with each piece that could enter behind it, and that piece's letter.
    pub(super) fn gated(&self, position: &Position, plain: &Arrival) -> impl Iterator<Item = (String, Arrival)> {
        let (white, from) = (position.white_moves, plain.from);
        let is_open = position.gates.contains(&from)
            && !plain.after.gates.contains(&from)
            && self.is_allowed(position, &self.with_rebirth(position, plain.clone()).after);
        let enter = move |letter: char| {
            let is_here = |entry: &&Drop| entry.on.is_none_or(|region| region.holds(from, white, position.size));
            self.gate_entries(letter, white).find(is_here)?;
            let mut gated = plain.clone();
            let held = position.hands.contains(&own(letter, white)).then_some(own(letter, white))?;
            gated.after.hands.remove(plain.after.hands.iter().position(|&other| other == held)?);
            gated.after.pieces.insert(from, own(letter, white));
            Some((self.keys.spelled(&letter.to_lowercase().to_string()), self.with_rebirth(position, gated)))
        };
        LETTERS.into_iter().filter(move |_| is_open).filter_map(enter)
    }
}
