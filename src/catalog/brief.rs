//! Kinds and games written as a person would write them: in Betza, on a base, and with no key at its default.

use std::sync::Arc;

use itertools::chain;
use toml_edit::Value;

use super::keys::KEYS;
use super::values::{Field, block, multiline_list, string, table};
use super::write::{identity_fields, movement_fields, names};
use crate::game::{Position, RuleSet, Rules, Setup};
use crate::piece::{ConcretePieceType, Letter};

const LONGEST_LINE: usize = 100;

pub(crate) fn brief_kind_block(kind: &ConcretePieceType, letter: Letter) -> String {
    let identity = identity_fields(kind, Some(letter).filter(|&letter| letter != Letter::plain(kind.symbol())), "");
    // Our extensions to Betza are hard to type, and keys say the same.
    let notation = kind.notation();
    let is_standard = notation.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ') && !kind.movements().is_empty();
    let moves = if is_standard { vec![("betza", Some(string(notation)))] } else { movement_fields(kind.movements()) };
    block("piece", chain(identity, moves))
}

fn slot_named(rules: &Rules, name: &str) -> Option<usize> {
    rules.slots().find(|&slot| rules.kind(slot).name() == name)
}

/// Maps each slot of `base` to the same kind in `rules`, or to a new kind that has its letter.
fn replacements(rules: &Rules, base: &Rules) -> Vec<Option<usize>> {
    let successor =
        |slot| rules.slot_of(base.letter(slot)).filter(|&new| slot_named(base, rules.kind(new).name()).is_none());
    base.slots().map(|slot| slot_named(rules, base.kind(slot).name()).or_else(|| successor(slot))).collect()
}

/// Whether `rules` would begin from `setup` as it does from its own start.
fn starts_alike(rules: &Arc<Rules>, setup: &Setup) -> bool {
    Position::new(rules, setup).is_ok_and(|position| position.fen() == Position::start(rules).fen())
}

fn brief_start(rules: &Arc<Rules>) -> String {
    let full = Setup { checks: None, shows_hands: false, ..Position::start(rules).setup() };
    let bare = Setup {
        castling: None,
        en_passant: None,
        count_limit: None,
        halfmove_clock: 0,
        move_number: 1,
        ..full.clone()
    };
    if starts_alike(rules, &bare) { bare.to_string().trim_end_matches(" w").to_owned() } else { full.to_string() }
}

/// Shortens `[{}]` to `true`, and gives each table of a long list a line of its own.
fn laid_out(value: Value) -> Value {
    let is_long = value.to_string().len() > LONGEST_LINE;
    match value.as_array().into_iter().flatten().collect::<Vec<_>>()[..] {
        [Value::InlineTable(only)] if only.is_empty() => true.into(),
        ref tables @ [Value::InlineTable(_), _, ..] if is_long => {
            multiline_list(tables.iter().copied().cloned()).into()
        }
        _ => value,
    }
}

/// The keys in which `rules` differs from what it would inherit.
fn changed_keys(rules: &Rules, inherited: &RuleSet) -> Vec<Field<'static>> {
    let fixed = |rule_set: &RuleSet| rule_set.map_regions(|_, region| region.fixed_on(rules.shape()));
    // A quiet limit need not be written where the inherited one would come to the same.
    let with_inherited_limit = RuleSet { quiet_limit: inherited.quiet_limit, ..rules.rule_set().clone() };
    let limit = |rule_set: &RuleSet| (rule_set.quiet_limit(), rule_set.counts_progress());
    let rule_set =
        if limit(&with_inherited_limit) == limit(rules.rule_set()) { &with_inherited_limit } else { rules.rule_set() };
    let named = rules.rule_set().map_kinds(|_, &slot| vec![rules.kind(slot).name()]);
    let (off_board, own, inherited) =
        (RuleSet { shape: rules.shape(), ..inherited.clone() }.regions_off_board(), fixed(rule_set), fixed(inherited));
    let changed = KEYS.iter().filter(|key| {
        let mut replaced = inherited.clone();
        (key.replace)(&mut replaced, &own);
        replaced != inherited || off_board.iter().any(|mistake| mistake.0 == key.name)
    });
    // A key that is left out has its default, which is `true` if turning it off has to be written.
    let default = |write: fn(&RuleSet<&str>) -> Option<Value>| write(&RuleSet::none()).is_some().into();
    changed.map(|key| (key.name, Some((key.write)(&named).map_or_else(|| default(key.write), laid_out)))).collect()
}

/// Writes `rules` as a `[[game]]` on `base`. `own_letter` gives the letter that a kind has outside any game.
pub(crate) fn brief_game_block(
    rules: &Arc<Rules>,
    base: Option<&Rules>,
    own_letter: impl Fn(&str) -> Option<Letter>,
) -> String {
    let replacements = base.map(|base| replacements(rules, base)).unwrap_or_default();
    let name = |slot: usize| rules.kind(slot).name();
    let from_base = || base.into_iter().flat_map(|base| base.slots().map(move |slot| (base, slot))).zip(&replacements);
    let swaps = from_base().filter_map(|((base, old), &new)| {
        Some((base.kind(old).name(), Some(string(Some(name(new?)).filter(|&new| new != base.kind(old).name())?))))
    });
    let inherited_letter = |slot| {
        base.and_then(|base| Some(base.letter(slot_named(base, name(slot))?))).or_else(|| own_letter(name(slot)))
    };
    let letters = rules.slots().filter(|&slot| inherited_letter(slot) != Some(rules.letter(slot)));
    let has_same_kinds = replacements.len() == rules.slots().len() && replacements.iter().all(Option::is_some);
    let keeps_start = base.is_some_and(|base| starts_alike(rules, &base.start))
        && from_base().all(|((base, old), new)| {
            let letter = base.letter(old);
            let is_used = base.start.pieces().any(|piece| piece.1 == letter)
                || base.start.hands.iter().any(|held| held.capital() == letter);
            !is_used || new.is_some_and(|new| rules.letter(new) == letter)
        });

    let mut inherited = base.map_or_else(RuleSet::default, |base| {
        base.rule_set().map_kinds(|_, &slot| vec![replacements[slot].unwrap_or(usize::MAX)])
    });
    // Unless the base gives it, `no_moves` follows from whether there is a royal.
    let by_default = RuleSet { no_moves: None, ..rules.rule_set().clone() }.no_moves();
    if base.is_none()
        || (inherited.royals.is_empty() != rules.royals().is_empty()
            && inherited.no_moves() == RuleSet { no_moves: None, ..inherited.clone() }.no_moves())
    {
        inherited.no_moves = base.is_none().then_some(by_default);
    }
    let some_table = |fields: Vec<_>| (!fields.is_empty()).then(|| table(fields));
    let mut keys = changed_keys(rules, &inherited);
    let board = keys.iter().position(|key| key.0 == "board").map(|place| keys.remove(place));
    let fields = [
        ("name", Some(string(rules.name()))),
        ("about", (!rules.about().is_empty()).then(|| string(rules.about()))),
        ("base", base.map(|base| string(base.name()))),
        ("swap", some_table(swaps.collect())),
        board.unwrap_or_default(),
        ("pieces", (!has_same_kinds).then(|| names(rules, rules.slots()))),
        ("letters", some_table(letters.map(|slot| (name(slot), Some(string(rules.letter(slot))))).collect())),
        ("start", (!keeps_start).then(|| string(brief_start(rules)))),
    ];
    block("game", chain(fields, keys))
}
