//! A weight for each feature, and their form as text.
//!
//! A line is a feature's name and its weights, each `early/late` or one number for both. `kinds` gives a label to
//! each kind, in the order of [`RulesFingerprint::slots`], and `N.rank` is then a feature of the kind `N`.

use std::fmt::Write;

use super::features::{Feature, GENERAL, GENERAL_WEIGHTS, KIND_WEIGHTS, OF_A_KIND};
use super::fingerprint::RulesFingerprint;
use crate::computer::score::Tapered;
use crate::text::quoted;

/// The most kinds that a [`KindSet`](crate::game::KindSet) holds.
const MAX_KINDS: usize = 32;
/// The number of weights is a power of two, so that an index is bounded with a mask and not a branch.
pub(super) const COUNT: usize = of_slot(MAX_KINDS).next_power_of_two();
/// This limit keeps every sum far from overflowing.
pub(crate) const MAX_WEIGHT: i32 = 3_000;

/// The general weights, and then each slot's own.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Deref, derive_more::DerefMut)]
pub(crate) struct Weights(Box<[Tapered; COUNT]>);

/// Returns the index of the first weight of a kind's own features.
pub(crate) const fn of_slot(slot: usize) -> usize {
    GENERAL_WEIGHTS + slot * KIND_WEIGHTS
}

impl Feature {
    /// Returns the feature's name in a file. A kind's own feature is written after the kind's label.
    pub(crate) fn written(&self) -> String {
        self.name.trim_start_matches("KIND_").to_ascii_lowercase()
    }
}

impl Weights {
    pub(crate) fn zero() -> Weights {
        Weights(Box::new([Tapered::default(); COUNT]))
    }

    /// Replaces the weights that `text` gives. `slots` are those of the kinds, in the order in which it lists them.
    pub(crate) fn read(&mut self, text: &str, slots: &[usize]) -> Result<(), String> {
        let mut labels = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut words = line.split_whitespace();
            let Some(name) = words.next().filter(|&name| name != "network") else { continue };
            if name == "kinds" {
                labels = words.collect();
                continue;
            }
            let (list, own_name, offset) = match name.rsplit_once('.') {
                None => (GENERAL, name, Some(0)),
                Some((label, name)) => {
                    let slot = labels.iter().position(|&other| other == label).and_then(|place| slots.get(place));
                    (OF_A_KIND, name, slot.map(|&slot| of_slot(slot)))
                }
            };
            let is_named = |feature: &&Feature| feature.name.trim_start_matches("KIND_").eq_ignore_ascii_case(own_name);
            let (feature, offset) =
                list.iter().find(is_named).zip(offset).ok_or_else(|| format!("{} is no feature", quoted(name)))?;
            let row = &mut self.0[offset + feature.first..][..feature.count];
            row.fill(Tapered::default());
            for (place, word) in words.enumerate() {
                let wrong = || format!("{} is no weight of {}", quoted(word), quoted(name));
                *row.get_mut(place).ok_or_else(wrong)? = read_weight(word).ok_or_else(wrong)?;
            }
        }
        Ok(())
    }

    /// Writes the features that differ from `base`, leaving out a row's trailing zeros.
    pub(crate) fn text(&self, base: &Weights, kinds: Option<&RulesFingerprint>) -> String {
        let mut text = String::new();
        let mut write_all = |list: &[Feature], offset: usize, prefix: &str| {
            for feature in list {
                let [row, base_row] = [self, base].map(|all| &all.0[offset + feature.first..][..feature.count]);
                if row != base_row {
                    let count = row.iter().rposition(|&weight| weight != Tapered::default()).map_or(0, |last| last + 1);
                    text += prefix;
                    text += &feature.written();
                    for &Tapered(early, late) in &row[..count] {
                        let _ = if early == late { write!(text, " {early}") } else { write!(text, " {early}/{late}") };
                    }
                    text.push('\n');
                }
            }
        };
        write_all(GENERAL, 0, "");
        let Some(RulesFingerprint { slots, labels, .. }) = kinds else { return text };
        for (&slot, label) in slots.iter().zip(labels) {
            write_all(OF_A_KIND, of_slot(slot), &format!("{label}."));
        }
        format!("kinds {}\n{text}", labels.join(" "))
    }
}

fn read_weight(word: &str) -> Option<Tapered> {
    let number = |text: &str| text.parse().ok().filter(|number| (-MAX_WEIGHT..=MAX_WEIGHT).contains(number));
    let (early, late) = word.split_once('/').unwrap_or((word, word));
    Some(Tapered(number(early)?, number(late)?))
}
