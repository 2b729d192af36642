use super::{Key, Requirement};
use crate::catalog::read::game::Name;
use crate::catalog::read::reader::{Reader, Value};
use crate::catalog::write::{keyword, said, some_names, table};
use crate::game::{Capture, Fate, Manner, Sandwich, Terms};

const DIRECTIONS: [(&str, bool); 2] = [("straight", false), ("all", true)];

pub(super) const CAPTURE: Key = Key {
    name: "capture",
    read: |reader, value, terms| read(reader, value).map(|rule| (terms.capture, terms.manner) = rule),
    replace: |base, child| (base.capture, base.manner) = (child.capture, child.manner.clone()),
    write: |terms| Some(write(terms)),
    requirements: &[],
};

pub(super) const CAPTURED: Key = Key {
    name: "captured",
    read: |reader, value, terms| reader.keyword("captured", value, &Fate::NAMES).map(|fate| terms.fate = fate),
    replace: |base, child| base.fate = child.fate,
    write: |terms| (terms.fate != Fate::Removed).then(|| keyword(&Fate::NAMES, terms.fate)),
    requirements: &[
        Requirement {
            is_broken: |terms| terms.fate != Fate::Removed && terms.capture == Capture::None,
            keys: &["captured", "capture"],
            message: "`captured` says what becomes of a captured piece, and nothing is ever captured",
            help: "set `capture`, or write `captured = false`",
        },
        Requirement {
            is_broken: |terms| terms.fate == Fate::Flipped && terms.capture == Capture::Replace,
            keys: &["captured", "capture"],
            message: "a flipped piece stays on its square, which `capture = \"replace\"` gives to its captor",
            help: "capture by `surround`, `touch` or `jump`, or choose another value for `captured`",
        },
        Requirement {
            is_broken: |terms| terms.fate == Fate::Hand && terms.drops.is_empty(),
            keys: &["captured", "drops"],
            message: "captured pieces go to a hand, and there are no `drops` to bring them back",
            help: "add `drops = true`, or write `captured = false`",
        },
    ],
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<(Capture, Manner<Name>)> {
    if !value.get_ref().is_table() {
        return Some((reader.keyword("capture", value, &Capture::NAMES)?, Manner::default()));
    }
    let fields = reader.fields(value, &["by", "blast", "spares", "directions", "longest", "chain"], "")?;
    let by =
        reader.required(&fields, "by", value, "\"replace\"").and_then(|by| reader.keyword("by", by, &Capture::NAMES));
    let owners = [
        ("blast", Capture::Replace),
        ("spares", Capture::Replace),
        ("directions", Capture::Surround),
        ("longest", Capture::Surround),
        ("chain", Capture::Jump),
    ];
    for (key, owner) in owners.into_iter().filter(|owner| by.is_some_and(|by| by != owner.1)) {
        if let Some(value) = fields.get(key) {
            reader.complain(
                value,
                format!("`{key}` belongs to `by = {}`", keyword(&Capture::NAMES, owner)),
                "remove it",
            );
        }
    }
    let [blast, chain] = ["blast", "chain"].map(|key| reader.flag(&fields, key));
    let spares = fields.get("spares").map_or(Some(Vec::new()), |value| reader.names(value));
    if let Some(value) = fields.get("spares").filter(|_| blast == Some(false) && by == Some(Capture::Replace)) {
        reader.complain(
            value,
            "`spares` names what a blast leaves standing, and there is none",
            "add `blast = true`, or remove it",
        );
    }
    let has_diagonals =
        fields.get("directions").map_or(Some(false), |value| reader.keyword("directions", value, &DIRECTIONS));
    let longest = fields
        .get("longest")
        .map_or(Some(None), |value| reader.integer("longest", value, 1..=14).map(|most| Some(most as u8)));
    let sandwich = Sandwich { has_diagonals: has_diagonals?, longest: longest? };
    Some((by?, Manner { blast: blast?, spares: spares?.into(), sandwich, chain: chain? }))
}

fn write(Terms { capture, manner, .. }: &Terms<&str>) -> String {
    let by = keyword(&Capture::NAMES, *capture);
    if *manner == Manner::default() {
        return by;
    }
    table([
        ("by", Some(by)),
        ("blast", said(manner.blast)),
        ("spares", some_names(&manner.spares)),
        ("directions", manner.sandwich.has_diagonals.then(|| keyword(&DIRECTIONS, true))),
        ("longest", manner.sandwich.longest.map(|most| most.to_string())),
        ("chain", said(manner.chain)),
    ])
}
