//! The key `look`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Key;
use crate::catalog::reader::{Reader, Value, items};
use crate::catalog::values::{flag, keyword, list, string, table};
use crate::game::{BoardStyle, Colour, Look, PieceStyle};
use crate::text::{as_symbol, quoted};

pub(super) const LOOK: Key = Key {
    name: "look",
    read: |reader, value, game| read(reader, value).map(|look| game.presentation.look = look),
    replace: |base, child| base.look.clone_from(&child.look),
    write: |rules| Some(&rules.presentation.look).filter(|&look| *look != Look::default()).map(write),
};

fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Look> {
    let keys = ["board", "colour", "pieces", "piece_colours", "star_points", "rank_1_at_top", "symbols", "river"];
    let fields = reader.fields(value, &keys, "{ board = \"ruled\", colour = \"green\" }")?;
    let board = fields.optional("board", |value| reader.keyword("board", value));
    let colour = fields.optional("colour", |value| reader.keyword("colour", value));
    let pieces = fields.optional("pieces", |value| reader.keyword("pieces", value));
    let piece_colours = fields.optional("piece_colours", |value| read_piece_colours(reader, value));
    let [has_star_points, has_rank_1_at_top] = ["star_points", "rank_1_at_top"].map(|key| reader.flag(&fields, key));
    let symbols = fields.optional("symbols", |value| read_symbols(reader, value));
    let river = fields.optional("river", |value| reader.name(value).map(|words| words.value));
    Some(Look {
        board: board?.unwrap_or_default(),
        colour: colour?,
        pieces: pieces?.unwrap_or_default(),
        piece_colours: piece_colours?,
        has_star_points: has_star_points?,
        has_rank_1_at_top: has_rank_1_at_top?,
        symbols: symbols?.unwrap_or_default(),
        river: river?,
    })
}

fn read_piece_colours(reader: &mut Reader<'_>, value: Value<'_>) -> Option<[Colour; 2]> {
    let help = "write two different colours, White's first, as in [\"red\", \"black\"]";
    let [white, black] = items(value)[..] else { return reader.invalid("piece_colours", value, help) };
    let [white, black] = [white, black].map(|colour| reader.keyword("piece_colours", colour));
    if white? == black? { reader.invalid("piece_colours", value, help) } else { Some([white?, black?]) }
}

fn read_symbols(reader: &mut Reader<'_>, value: Value<'_>) -> Option<BTreeMap<char, [char; 2]>> {
    let (example, mut symbols) = ("{ \"將\" = \"帥將\" }", BTreeMap::new());
    for (own, pair) in reader.table(value, example)? {
        let sided = reader.text(pair)?.chars().filter_map(|symbol| as_symbol(&symbol.to_string())).collect_array();
        let help = format!("after a kind's symbol, write White's and then Black's, as in {example}");
        match as_symbol(own.get_ref()).zip(sided) {
            Some((own, sided)) => _ = symbols.insert(own, sided),
            None => reader.add_error(own, format!("the entry for {} cannot be read", quoted(own.get_ref())), help),
        }
    }
    Some(symbols)
}

fn write(look: &Look) -> toml_edit::Value {
    let symbols = look.symbols.iter().map(|(own, sided)| (own.to_string(), string(String::from_iter(sided))));
    table([
        ("board", (look.board != BoardStyle::default()).then(|| keyword(look.board))),
        ("colour", look.colour.map(keyword)),
        ("pieces", (look.pieces != PieceStyle::default()).then(|| keyword(look.pieces))),
        ("piece_colours", look.piece_colours.map(|colours| list(colours.map(keyword)))),
        ("star_points", flag(look.has_star_points)),
        ("rank_1_at_top", flag(look.has_rank_1_at_top)),
        ("symbols", (!look.symbols.is_empty()).then(|| symbols.collect())),
        ("river", look.river.as_ref().map(string)),
    ])
}
