//! The keys that turn a [`Constraint`] on or off.

use super::{Key, Requirement};
use crate::catalog::values::flag;
use crate::game::Constraint::{Bikjang, MostCaptures, MustCapture, NoChecks, NoFacing, NoFacingOnRanks};
use crate::game::{Chain, Constraint, Passing};

pub(super) const MUST_CAPTURE: Key = Key {
    name: "must_capture",
    read: |reader, value, rule_set| {
        let constraints: [&[_]; 3] = [&[], &[MustCapture], &[MustCapture, MostCaptures]];
        reader.flag_or("must_capture", value, &["most"]).map(|choice| rule_set.constraints.extend(constraints[choice]))
    },
    replace: |base, child| [MustCapture, MostCaptures].into_iter().for_each(|rule| base.set(rule, child.has(rule))),
    write: |rule_set| if rule_set.has(MostCaptures) { Some("most".into()) } else { flag(rule_set.has(MustCapture)) },
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.has(MostCaptures) && rule_set.capture_options.jumps.chain == Chain::Optional,
        keys: &["must_capture", "capture"],
        message: "a side that must capture the most cannot stop a chain early",
        help: "write `chain = true`, or `must_capture = true`",
    }],
};

pub(super) const CHECKS: Key = Key {
    name: "checks",
    read: |reader, value, rule_set| reader.boolean("checks", value).map(|allows| rule_set.set(NoChecks, !allows)),
    replace: |base, child| base.set(NoChecks, child.has(NoChecks)),
    write: |rule_set| rule_set.has(NoChecks).then(|| false.into()),
    requirements: &[Requirement {
        is_broken: |rule_set| rule_set.has(NoChecks) && rule_set.royals.is_empty(),
        keys: &["checks", "royal"],
        message: "`checks = false` needs a `royal`",
        help: "name one, or write `checks = true`",
    }],
};

const FACING_RULES: [Constraint; 3] = [NoFacing, NoFacingOnRanks, Bikjang];
const FACING_WORDS: [&str; 2] = ["never", "challenge"];
/// The rules for `false`, `true` and each of the words.
const FACINGS: [&[Constraint]; 4] = [&[NoFacing], &[], &[NoFacing, NoFacingOnRanks], &[Bikjang]];

pub(super) const FACING: Key = Key {
    name: "facing",
    read: |reader, value, rule_set| {
        let chosen = FACINGS[reader.flag_or("facing", value, &FACING_WORDS)?];
        FACING_RULES.into_iter().for_each(|rule| rule_set.set(rule, chosen.contains(&rule)));
        Some(())
    },
    replace: |base, child| FACING_RULES.into_iter().for_each(|rule| base.set(rule, child.has(rule))),
    write: |rule_set| match FACING_RULES.map(|rule| rule_set.has(rule)) {
        [_, true, _] => Some(FACING_WORDS[0].into()),
        [_, _, true] => Some(FACING_WORDS[1].into()),
        [is_forbidden, ..] => is_forbidden.then(|| false.into()),
    },
    requirements: &[
        Requirement {
            is_broken: |rule_set| FACING_RULES.into_iter().any(|rule| rule_set.has(rule)) && rule_set.royals.is_empty(),
            keys: &["facing", "royal"],
            message: "a rule on `facing` needs a `royal`",
            help: "name one, or write `facing = true`",
        },
        Requirement {
            is_broken: |rule_set| {
                let has_plain_turns = rule_set.series.is_none() && rule_set.wall.is_none();
                rule_set.has(Bikjang) && !(has_plain_turns && rule_set.pass == Passing::TwoEnd)
            },
            keys: &["facing", "pass", "moves_per_turn", "wall"],
            message: "a challenge is answered by one move, or accepted by a pass that ends the game",
            help: "write `pass = \"two end the game\"`, and leave out `moves_per_turn` and `wall`",
        },
    ],
};
