//! The key `drops`.

use super::{Key, Requirement};
use crate::catalog::reader::{Name, Reader, Value, as_boolean};
use crate::catalog::values::{flag, keyword, list, region, some_names, string, table};
use crate::game::{Capture, DropOptions, DropRule, Kinds, Need};
use crate::grid::Region;

pub(super) const DROPS: Key = Key {
    name: "drops",
    read: |reader, value, rule_set| reader.tables("drops", value, read).map(|rules| rule_set.drops = rules.into()),
    replace: |base, child| base.drops.clone_from(&child.drops),
    write: |rule_set| (!rule_set.drops.is_empty()).then(|| list(rule_set.drops.iter().map(write))),
    requirements: &[
        Requirement {
            is_broken: |rule_set| {
                let is_like_chess = rule_set.capture == Capture::Replace
                    && !rule_set.capture_options.blast
                    && rule_set.castling.free.is_none()
                    && rule_set.wall.is_none();
                !is_like_chess && rule_set.drops.iter().any(|rule| rule.options.needs == Some(Need::Gate))
            },
            keys: &["drops", "capture", "castling", "wall"],
            message: "gates go only with plain captures by `replace`, plain castling and no `wall`",
            help: "change those keys, or remove `needs = \"gate\"`",
        },
        Requirement {
            is_broken: |rule_set| {
                !matches!(rule_set.capture, Capture::Surround | Capture::Touch)
                    && rule_set.drops.iter().any(|rule| rule.options.needs == Some(Need::Capture))
            },
            keys: &["drops", "capture"],
            message: "a drop that `needs` a capture could never be made, since drops capture only by `surround` and `touch`",
            help: "capture in one of those ways, or remove `needs`",
        },
        Requirement {
            is_broken: |rule_set| rule_set.royals.is_empty() && rule_set.drops.iter().any(|rule| rule.options.no_mate),
            keys: &["drops", "royal"],
            message: "`no_mate` needs a `royal`",
            help: "name one, or remove `no_mate`",
        },
        Requirement {
            is_broken: |rule_set| {
                let is_endless = |royal| {
                    rule_set.drops.iter().any(|rule| rule.options.is_endless && rule.covers(&royal, &rule_set.drops))
                };
                !rule_set.spare_royals.are_allowed() && rule_set.royals.iter().copied().any(is_endless)
            },
            keys: &["drops", "royal"],
            message: "these `endless` drops would give a side several royals",
            help: "name other kinds in `piece`, or add `spare_royals = true`",
        },
    ],
};

fn read(reader: &mut Reader<'_>, table: Value<'_>) -> Option<DropRule<Name>> {
    if as_boolean(table) == Some(true) {
        let options = DropOptions::default();
        return Some(DropRule { kinds: Kinds::default(), on: Region::Anywhere, side: None, options });
    }
    let keys = ["piece", "on", "side", "endless", "needs", "first", "one_per_file", "no_mate", "either_face"];
    let fields =
        reader.fields(table, &keys, "{ piece = \"pawn\", on = \"ranks 2-7\" }, or `true` for any piece anywhere")?;
    let kinds = fields.get("piece").map_or(Some(Vec::new()), |value| reader.some_names(value));
    let (on, side) = (reader.region_or_anywhere(&fields, "on"), reader.side(&fields));
    let needs = fields.optional("needs", |value| reader.keyword("needs", value));
    let first = fields.get("first").map_or(Some(0), |value| reader.flag_or("first", value, &["only"]));
    let flags = ["endless", "one_per_file", "no_mate", "either_face"].map(|key| reader.flag(&fields, key));
    let [Some(is_endless), Some(one_per_file), Some(no_mate), Some(either_face)] = flags else {
        return None;
    };
    let options = DropOptions {
        is_endless,
        needs: needs?,
        comes_first: first? > 0,
        opens: first? > 1,
        one_per_file,
        no_mate,
        either_face,
    };
    if options.needs == Some(Need::Gate) && options != (DropOptions { needs: options.needs, ..DropOptions::default() })
    {
        let help = "keep only `piece`, `on` and `side` beside it";
        return reader.refuse(
            table,
            "a piece that enters by a gate is part of a move, and not a drop of its own",
            help,
        );
    }
    Some(DropRule { kinds: kinds?.into(), on: on?, side: side?, options })
}

fn write(DropRule { kinds, on, side, options }: &DropRule<&str>) -> toml_edit::Value {
    table([
        ("piece", some_names(kinds)),
        ("on", region(*on)),
        ("side", side.map(|side| string(side.owner()))),
        ("endless", flag(options.is_endless)),
        ("needs", options.needs.map(keyword)),
        ("first", if options.opens { Some(string("only")) } else { flag(options.comes_first) }),
        ("one_per_file", flag(options.one_per_file)),
        ("no_mate", flag(options.no_mate)),
        ("either_face", flag(options.either_face)),
    ])
}
