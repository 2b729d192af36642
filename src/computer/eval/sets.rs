//! Selects a game's weights: a trained set for its rules and start, else the set for its rules, else the general ones.
//!
//! A set is a line such as `[00c0ffee00c0ffee] a note`, with a [`RulesFingerprint`] between the brackets, and then its weights.
//! A trained set may have a line that begins with `network`.

use std::sync::{Arc, LazyLock, OnceLock};

use super::features::OF_A_KIND;
use super::fingerprint::RulesFingerprint;
use super::network::Parameters;
use super::weights::Weights;
use crate::game::{Position, Rules};

/// The general weights, and then the sets of built-in games. `examples/tune.rs` writes it.
const BUILT_IN: &str = include_str!("weights.txt");
/// The files that `train` wrote for some built-in games, one after another.
const BUILT_IN_TRAINED: &str = include_str!("trained.txt");

/// The sets that the user has trained. Only the binary loads them, so this stays unset for users of the library.
static TRAINED: OnceLock<String> = OnceLock::new();

pub(crate) fn use_trained(sets: String) {
    TRAINED.get_or_init(|| sets);
}

fn heading(key: u64) -> String {
    format!("[{key:016x}]")
}

/// Returns the text before the first heading.
fn before_next_heading(text: &str) -> &str {
    text.split_once("\n[").map_or(text, |(first, _)| first)
}

fn find(sets: &str, key: u64) -> Option<&str> {
    let after = sets.split_once(&*heading(key))?.1;
    Some(before_next_heading(&after[after.find('\n')?..]))
}

/// Returns the text of a set's network.
fn network_in(set: &str) -> Option<&str> {
    set.lines().find_map(|line| line.strip_prefix("network ")).map(str::trim)
}

/// Puts a network after the heading of a set, so that the last row still shows whether the set is whole.
pub(crate) fn with_network(set: &str, network: &Parameters) -> String {
    set.replacen('\n', &format!("\nnetwork {}\n", network.text()), 1)
}

impl RulesFingerprint {
    /// Writes one set for these rules, listing only what differs from the `general` weights.
    pub(crate) fn set_text(&self, key: u64, note: &str, weights: &Weights, general: &Weights) -> String {
        format!("{} {note}\n{}", heading(key), weights.text(general, Some(self)))
    }
}

/// The name of the last row that `set` can have: the last feature of its last kind.
fn last_row(set: &str) -> Option<String> {
    let label = set.lines().find_map(|line| line.strip_prefix("kinds "))?.split_whitespace().last()?;
    Some(format!("{label}.{}", OF_A_KIND.last()?.written()))
}

/// Whether `set` has the whole of its last row, which a truncated file lacks.
pub(crate) fn is_complete(set: &str) -> bool {
    let rows = set.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    last_row(set).is_some_and(|last| rows.filter_map(|row| row.split_whitespace().next()).any(|name| name == last))
}

/// Adds the last row to `set` if it was left out for being all zeros.
pub(crate) fn completed(set: &str) -> String {
    last_row(set).filter(|_| !is_complete(set)).map_or_else(|| set.to_owned(), |last| format!("{set}{last} 0\n"))
}

/// Checks that `set` can be read as one set.
pub(crate) fn check_set(set: &str) -> Result<(), String> {
    let (first, weights) = set.split_once('\n').unwrap_or((set, ""));
    let key = first.get(1..17).and_then(|digits| u64::from_str_radix(digits, 16).ok());
    if !key.is_some_and(|key| first.starts_with(&heading(key))) {
        return Err("its first line does not say which game it is for".to_owned());
    }
    if network_in(weights).is_some_and(|text| Parameters::read(text).is_none()) {
        return Err("its network is damaged".to_owned());
    }
    // The game is unknown here, so supply enough slots for the kinds of any game.
    Weights::zero().read(weights, &Vec::from_iter(0..32))
}

/// A text in the format of weights.txt: the general weights, and then a set of weights for each of some games.
pub(crate) struct Sets<'a> {
    text: &'a str,
    pub(crate) general: Weights,
}

impl<'a> Sets<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Sets<'a>, String> {
        let mut general = Weights::zero();
        general.read(before_next_heading(text), &[])?;
        Ok(Sets { text, general })
    }

    pub(crate) fn built_in() -> &'static Sets<'static> {
        static SETS: LazyLock<Sets> = LazyLock::new(|| Sets::read(BUILT_IN).expect("weights that a test has read"));
        &SETS
    }

    /// Returns `None` for a set with more kinds than the game, which is another game's with the same key by chance.
    fn weights_in(&self, set: &str, fingerprint: &RulesFingerprint) -> Option<Weights> {
        let mut weights = self.general.clone();
        weights.read(set, &fingerprint.slots).is_ok().then_some(weights)
    }

    /// Returns the weights for these rules, whatever the start.
    pub(crate) fn for_rules(&self, fingerprint: &RulesFingerprint) -> Weights {
        let own = find(self.text, fingerprint.of_rules).and_then(|set| self.weights_in(set, fingerprint));
        own.unwrap_or_else(|| self.general.clone())
    }

    /// Returns the weights and the network that were trained for this game, or else [`Sets::for_rules`].
    pub(crate) fn for_game(&self, rules: &Arc<Rules>) -> (Weights, Option<Parameters>) {
        let fingerprint = RulesFingerprint::of(rules);
        let key = fingerprint.with_start(&Position::start(rules));
        let set = TRAINED.get().and_then(|sets| find(sets, key)).or_else(|| find(BUILT_IN_TRAINED, key));
        set.and_then(|set| Some((self.weights_in(set, &fingerprint)?, network_in(set).and_then(Parameters::read))))
            .unwrap_or_else(|| (self.for_rules(&fingerprint), None))
    }
}
