//! The keys `royal` and `spare_royals`.

use strum::VariantArray;

use super::{Key, Requirement};
use crate::catalog::values::{flag_or, some_names, string};
use crate::game::{Capture, SpareRoyals};

pub(super) const ROYAL: Key = Key {
    name: "royal",
    read: |reader, value, rule_set| reader.some_names(value).map(|royals| rule_set.royals = royals),
    replace: |base, child| base.royals.clone_from(&child.royals),
    write: |rule_set| {
        if let [royal] = rule_set.royals[..] { Some(string(royal)) } else { some_names(&rule_set.royals) }
    },
    requirements: &[
        Requirement {
            is_broken: |rule_set| !rule_set.royals.is_empty() && rule_set.capture != Capture::Replace,
            keys: &["royal", "capture"],
            message: "a `royal` needs `capture = \"replace\"`",
            help: "set that, or write `royal = false`",
        },
        Requirement {
            is_broken: |rule_set| {
                let spared = rule_set.royals.iter().filter(|royal| rule_set.capture_options.spares.contains(royal));
                (1..rule_set.royals.len()).contains(&spared.count())
            },
            keys: &["royal", "capture"],
            message: "a blast must spare every royal kind, or none",
            help: "change `spares`",
        },
    ],
};

const SPARE_WORDS: [&str; 2] = ["all safe", "one safe"];

pub(super) const SPARE_ROYALS: Key = Key {
    name: "spare_royals",
    read: |reader, value, rule_set| {
        let choice = reader.flag_or("spare_royals", value, &SPARE_WORDS);
        choice.map(|choice| rule_set.spare_royals = SpareRoyals::VARIANTS[choice])
    },
    replace: |base, child| base.spare_royals = child.spare_royals,
    write: |rule_set| flag_or(rule_set.spare_royals as usize, &SPARE_WORDS),
    requirements: &[
        Requirement {
            is_broken: |rule_set| rule_set.spare_royals.are_allowed() && rule_set.royals.is_empty(),
            keys: &["spare_royals", "royal"],
            message: "`spare_royals` needs a `royal`",
            help: "name one, or write `spare_royals = false`",
        },
        Requirement {
            is_broken: |rule_set| {
                rule_set.capture_options.blast
                    && matches!(rule_set.spare_royals, SpareRoyals::AllSafe | SpareRoyals::OneSafe)
            },
            keys: &["spare_royals", "capture"],
            message: "where a blast can take several royals at once, only the last can be kept safe",
            help: "write `spare_royals = true`, or remove `blast`",
        },
    ],
};
