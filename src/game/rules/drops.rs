//! Putting a piece on an empty square, from a hand or from a supply with no end.

use itertools::Itertools;

use crate::game::sink::MoveSink;
use crate::game::{KindSet, Kinds, Move, Position, RuleSet, Rules};
use crate::grid::{Bits, Region, Side, Square, SquareSet, WIDE};
use crate::piece::Letter;
use crate::text::{listed, with_article};

/// What a square must have for a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Need {
    Support,
    Capture,
    Friend,
    /// The piece enters with a move, on the square of the first rank that an unmoved piece leaves.
    Gate,
}

impl Need {
    fn in_words(self) -> &'static str {
        match self {
            Need::Support => "on rank 1 or on top of another piece",
            Need::Capture => "where it captures",
            Need::Friend => "next to a piece of yours",
            Need::Gate => "where an unmoved piece of your first rank has just stood",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DropOptions {
    pub(crate) is_endless: bool,
    pub(crate) needs: Option<Need>,
    pub(crate) comes_first: bool,
    /// Whether it comes before other drops too, and so makes an opening phase.
    pub(crate) opens: bool,
    pub(crate) one_per_file: bool,
    pub(crate) no_mate: bool,
    /// Whether a piece in hand may also be dropped as the kind that has its letter with a plus.
    pub(crate) either_face: bool,
}

/// One entry of `drops`, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DropRule<Kind = usize> {
    /// The kinds that it covers. If there are none, it covers every kind that no other entry names.
    pub(crate) kinds: Kinds<Kind>,
    pub(crate) on: Region,
    pub(crate) side: Option<Side>,
    pub(crate) options: DropOptions,
}

impl<Kind: Eq> DropRule<Kind> {
    /// Whether this entry covers `kind`, given `all` the entries of the game.
    pub(crate) fn covers(&self, kind: &Kind, all: &[Self]) -> bool {
        self.kinds.contains(kind) || (self.kinds.is_empty() && !all.iter().any(|other| other.kinds.contains(kind)))
    }
}

/// How one side drops one kind.
pub(crate) struct DropTable {
    pub(crate) slot: usize,
    /// The kind that leaves the hand. It differs from `slot` for a piece that is dropped on its other face.
    pub(crate) held_as: usize,
    pub(crate) is_endless: bool,
    /// The squares and options of each entry that covers the kind. A drop is allowed if any of them allows it.
    entries: Vec<(SquareSet, DropOptions)>,
}

impl DropTable {
    /// The tables of the entries that need a gate, or else of all the others. `letters` has each kind's letter.
    pub(super) fn of_side(rule_set: &RuleSet, letters: &[Letter], side: Side, by_gates: bool) -> Vec<DropTable> {
        let RuleSet { drops, shape, .. } = rule_set;
        let entries_of = |slot: usize| {
            let is_wanted =
                |rule: &&DropRule| rule.side != Some(!side) && (rule.options.needs == Some(Need::Gate)) == by_gates;
            let rules = drops.iter().filter(is_wanted).filter(|rule| rule.covers(&slot, drops));
            rules.map(|rule| (rule.on.on(*shape).of(side), rule.options)).unique().collect_vec()
        };
        let of_kind = |slot: usize| {
            let plain = letters
                .iter()
                .position(|&other| letters[slot].has_plus && other == Letter::plain(letters[slot].character));
            let turned = plain
                .map(|plain| (plain, entries_of(plain).into_iter().filter(|entry| entry.1.either_face).collect_vec()));
            let (held_as, entries) =
                turned.filter(|turned| !turned.1.is_empty()).unwrap_or_else(|| (slot, entries_of(slot)));
            let is_endless = entries.iter().any(|entry| entry.1.is_endless);
            (!entries.is_empty()).then_some(DropTable { slot, held_as, is_endless, entries })
        };
        (0..letters.len()).filter_map(of_kind).collect()
    }

    /// The squares of all its entries.
    pub(super) fn squares(&self) -> SquareSet {
        self.entries.iter().fold(SquareSet::EMPTY, |all, entry| all | entry.0)
    }

    pub(crate) fn needs(&self, need: Need) -> bool {
        self.entries.iter().all(|entry| entry.1.needs == Some(need))
    }
}

impl Position {
    /// The drop tables of the kinds that `side` has in hand or in endless supply.
    #[inline(always)]
    pub(crate) fn droppable(&self, side: Side) -> impl Iterator<Item = &DropTable> {
        self.rules
            .drop_tables(side)
            .iter()
            .filter(move |kind| kind.is_endless || self.board.held(kind.held_as, side) > 0)
    }

    /// The tables of the kinds that `side` has in hand and may bring in by a gate.
    pub(super) fn gateable(&self, side: Side) -> impl Iterator<Item = &DropTable> {
        self.rules.gate_tables[side.index()].iter().filter(move |kind| self.board.held(kind.slot, side) > 0)
    }

    #[inline(always)]
    fn files_of<const N: usize>(&self, slot: usize, side: Side) -> Bits<N> {
        let pieces = self.board.of_type(slot, side).resized::<N>();
        pieces.into_iter().fold(Bits::EMPTY, |files, piece| files | Bits::file(piece.x()))
    }

    fn squares_with(&self, need: Need, side: Side) -> SquareSet {
        match need {
            Need::Support => self.board.blockers().stepped(0, 1) | SquareSet::rank(0),
            Need::Capture => self.capturing_squares(side),
            Need::Friend => self.board.of_side(side).grown(),
            Need::Gate => SquareSet::EMPTY,
        }
    }

    /// The squares on which one entry allows a drop, before the royal's safety is considered.
    #[inline(always)]
    fn entry_squares<const N: usize>(&self, slot: usize, side: Side, entry: &(SquareSet, DropOptions)) -> Bits<N> {
        let mut squares = (entry.0 - self.board.blockers()).resized();
        if let Some(need) = entry.1.needs {
            squares &= self.squares_with(need, side).resized();
        }
        if entry.1.one_per_file { squares - self.files_of(slot, side) } else { squares }
    }

    /// Where `side` could drop a kind for which `counts` is true, if it were to move. Some of those drops may be illegal.
    pub(crate) fn drop_squares(&self, side: Side, counts: impl Fn(usize) -> bool) -> SquareSet {
        let entries = self.droppable(side).filter(|kind| counts(kind.slot));
        let entries = entries.flat_map(|kind| kind.entries.iter().map(|entry| (kind.slot, entry)));
        entries.fold(SquareSet::EMPTY, |all, (slot, entry)| all | self.entry_squares(slot, side, entry))
    }

    #[inline(always)]
    pub(in crate::game) fn emit_drops<const N: usize>(&self, sink: &mut impl MoveSink, allowed: Bits<N>) {
        for kind in self.droppable(self.turn) {
            let mut targets = Bits::EMPTY;
            for entry in &kind.entries {
                let squares = self.entry_squares(kind.slot, self.turn, entry) & allowed;
                let mates = if entry.1.no_mate { self.mating_drops(kind.slot, squares.resized()) } else { Bits::EMPTY };
                targets |= squares - mates.resized();
            }
            sink.drops(kind.slot, targets);
        }
    }

    fn mating_drops(&self, slot: usize, squares: SquareSet) -> SquareSet {
        let rules = &self.rules;
        // Only with a screen or a blast can a drop give check from where it does not attack.
        let checking = match self.royal(!self.turn) {
            _ if rules.has_hurdles || rules.lane_checked_royal.is_none() => squares,
            Some(royal) => squares & rules.roles(self.turn)[slot].tables.sources(royal).any(),
            None => SquareSet::EMPTY,
        };
        checking.into_iter().filter(|&to| self.mates(Move::drop(slot, to))).collect()
    }

    /// Whether a drop is allowed by an entry with `first = true`, which makes dropping compulsory.
    pub(in crate::game) fn is_compulsory_drop(&self, mv: Move) -> bool {
        self.is_allowed_by(mv, |options| options.comes_first)
    }

    /// Whether a drop is allowed by an entry with `first = "only"`, which rules out every other move and drop.
    pub(in crate::game) fn is_opening_drop(&self, mv: Move) -> bool {
        self.is_allowed_by(mv, |options| options.opens)
    }

    fn is_allowed_by(&self, mv: Move, counts: fn(DropOptions) -> bool) -> bool {
        let Some(kind) = mv.dropped().and_then(|slot| self.rules.drop_table(slot, self.turn)) else { return false };
        kind.entries.iter().filter(|entry| counts(entry.1)).any(|entry| {
            self.entry_squares::<WIDE>(kind.slot, self.turn, entry).has(mv.to) && !(entry.1.no_mate && self.mates(mv))
        })
    }

    pub(crate) fn must_drop_now(&self) -> bool {
        self.rules.has_compulsory_drops() && self.legal_moves().into_iter().any(|mv| self.is_compulsory_drop(mv))
    }

    /// The reason that a drop is not legal.
    pub(crate) fn why_no_drop(&self, slot: usize, to: Square) -> String {
        let (side, name, mv) = (self.turn, self.rules.kind_name(slot), Move::drop(slot, to));
        let (one, kind) = (with_article(name), self.rules.drop_table(slot, side));
        let (owner, target) = (self.rules.side_name(side), self.rules.square_name(to));
        let Some(kind) = kind else {
            return match self.gateable(side).find(|kind| kind.slot == slot) {
                Some(_) => format!("{one} enters only with a move, {}", Need::Gate.in_words()),
                None => format!("{owner} cannot drop {one} in {}", self.rules.name()),
            };
        };
        if let Some(refusal) = self.refusal_by_chain(to, to) {
            return refusal;
        }
        let entries = || kind.entries.iter().filter(|entry| entry.0.has(to));
        let is_open = entries().any(|entry| self.entry_squares::<WIDE>(slot, side, entry).has(to));
        match entries().next().map(|entry| entry.1) {
            _ if !kind.is_endless && self.board.held(kind.held_as, side) == 0 => {
                format!("{owner} has no {name} in hand")
            }
            _ if self.board.has_wall(to) => format!("{target} is a wall"),
            _ if self.board.pieces().has(to) => format!("{target} is occupied"),
            None => format!("{one} cannot be dropped on {target}"),
            Some(DropOptions { needs: Some(need), .. }) if !is_open && !self.squares_with(need, side).has(to) => {
                format!("{one} must be dropped {}", need.in_words())
            }
            _ if !is_open => {
                format!("you have {one} on the {}-file already", self.rules.notation().file_name(to, self.shape()))
            }
            _ => self.refusal(mv).unwrap_or_else(|| format!("{one} may not be dropped to give checkmate")),
        }
    }

    /// Where a piece that needs support, as in four-in-a-row, comes to rest in the file of `square`.
    pub(crate) fn resting_place(&self, square: Square) -> Square {
        let falls = self.rules.drop_tables(self.turn).iter().all(|kind| kind.needs(Need::Support));
        let places = self.drop_squares(self.turn, |_| falls) & SquareSet::file(square.x());
        places.into_iter().min_by_key(|place| (place.y() > square.y(), place.distance(square))).unwrap_or(square)
    }
}

impl Rules {
    #[inline(always)]
    pub(crate) fn drop_tables(&self, side: Side) -> &[DropTable] {
        &self.drop_tables[side.index()]
    }

    pub(in crate::game) fn drop_table(&self, slot: usize, side: Side) -> Option<&DropTable> {
        self.drop_tables(side).iter().find(|kind| kind.slot == slot)
    }

    pub(crate) fn is_endless(&self, slot: usize, side: Side) -> bool {
        self.drop_table(slot, side).is_some_and(|kind| kind.is_endless)
    }

    pub(in crate::game) fn has_compulsory_drops(&self) -> bool {
        self.rule_set.drops.iter().any(|rule| rule.options.comes_first)
    }

    /// The kind that `side` drops, if there is just one.
    pub(crate) fn sole_drop(&self, side: Side) -> Option<&DropTable> {
        if let [only] = self.drop_tables(side) { Some(only) } else { None }
    }

    pub(crate) fn drop_in_words(&self, rule: &DropRule) -> String {
        let kinds: KindSet = self.slots().filter(|slot| rule.covers(slot, &self.rule_set.drops)).collect();
        let (options, zone) = (rule.options, rule.on.on(self.shape()));
        let piece = match (rule.kinds.is_empty() && kinds.len() > 1, kinds.len() == self.slots().len()) {
            (true, true) => "any piece".to_owned(),
            (true, false) => "any other piece".to_owned(),
            (false, _) => with_article(&self.names(kinds)),
        };
        let region = self.zone_name(zone, rule.side);
        if options.needs == Some(Need::Gate) {
            let mover = rule.side.map_or("a piece".to_owned(), |side| format!("a piece of {}", self.side_name(side)));
            let is_whole_rank =
                |side| (SquareSet::rank(self.shape().home_rank(side)) & self.squares & !zone.of(side)).is_empty();
            let place = if Side::BOTH.into_iter().all(is_whole_rank) {
                String::new()
            } else {
                format!(", if that is on {region}")
            };
            return format!(
                "When {mover} on the first rank moves for the first time, {piece} from the hand may enter on the square that it leaves{place}."
            );
        }
        let limits = [
            options.either_face.then(|| "on either face".to_owned()),
            options.needs.map(|need| need.in_words().to_owned()),
            options.one_per_file.then(|| "on a file where you have no other".to_owned()),
            options.no_mate.then(|| "without giving checkmate".to_owned()),
        ];
        let limits = listed(limits.into_iter().flatten(), "and");
        format!(
            "{} may drop {piece}{} on an empty square{}{}{limits}.{}{}",
            rule.side.map_or("As a turn, you".to_owned(), |side| self.side_name(side).to_owned()),
            if options.is_endless { "" } else { " from the hand" },
            if zone.is_everywhere() { String::new() } else { format!(" of {region}") },
            if limits.is_empty() { "" } else { ", " },
            if options.is_endless { " They never run out." } else { "" },
            match (options.comes_first, options.opens) {
                (_, true) => " While that is possible, nothing else is allowed.",
                (true, _) => " While that is possible, only drops are allowed.",
                _ => "",
            },
        )
    }
}
