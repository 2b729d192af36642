//! Changes one kind in the text of a pieces.toml, and nothing else. No comment is lost.

use toml_edit::{DocumentMut, Item, RawString, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::read::kind::MOVEMENT_KEYS;
use super::reader::standard_key;
use super::values::{is_same, multiline_list};
use super::write::{identity_fields, movement, movement_fields};
use super::{Design, folded};
use crate::piece::Movement;

/// Changes the kind `old` into `new` in `text`, whose line ends are `\n`. Returns `None` if it is not found.
pub(crate) fn rewritten(text: &str, old: &Design, new: &Design) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let count = (0..).take_while(|&nth| find(&mut document, old.kind.name(), nth).is_some()).count();
    (0..count.max(1)).try_fold(text.to_owned(), |text, nth| with_block_rewritten(&text, old, new, nth))
}

/// A file that was joined from others may repeat a kind, so `nth` says which of its blocks.
fn with_block_rewritten(text: &str, old: &Design, new: &Design, nth: usize) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let block = find(&mut document, old.kind.name(), nth)?;
    let [before, after] = [old, new].map(|design| identity_fields(&design.kind, design.letter, &design.about));
    for ((key, value), _) in after.into_iter().zip(before).filter(|(after, before)| !is_same(after, before)) {
        set(block, key, value);
    }
    if old.about != new.about {
        set(block, "description", None);
    }
    if old.kind.movements() != new.kind.movements() {
        set_moves(block, old.kind.movements(), new.kind.movements());
    }

    let (mut orphans, changed) = (comments(text), document.to_string());
    for kept in comments(&changed) {
        orphans.iter().position(|&comment| comment == kept).map(|place| orphans.remove(place));
    }
    if !orphans.is_empty() {
        let block = find(&mut document, new.kind.name(), nth)?;
        let anchor = ["dx", "moves", "betza"]
            .into_iter()
            .filter_map(|key| spelling(block, key))
            .find(|key| block.get(key).is_some_and(Item::is_value));
        let mut key = block.key_mut(&anchor.or_else(|| spelling(block, "symbol"))?)?;
        let lead = raw(key.leaf_decor().prefix()).to_owned();
        let indent = lead.rsplit('\n').next().unwrap_or_default();
        key.leaf_decor_mut()
            .set_prefix(orphans.iter().fold(lead.clone(), |lead, comment| format!("{lead}{comment}\n{indent}")));
    }
    Some(document.to_string())
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end()).collect()
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The spelling of `key` in this table, which may differ in case or dashes.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|entry| entry.0).find(|written| standard_key(written) == key).map(str::to_owned)
}

/// A kind's table, in any of the ways that kinds may be listed.
fn find<'a>(document: &'a mut DocumentMut, name: &str, nth: usize) -> Option<&'a mut dyn TableLike> {
    let is_it = |table: &dyn TableLike| {
        spelling(table, "name").and_then(|key| table.get(&key)?.as_str()).is_some_and(|own| folded(own) == folded(name))
    };
    let mut found: Vec<&mut dyn TableLike> = Vec::new();
    for (_, list) in document.iter_mut().filter(|(key, _)| ["piece", "pieces"].contains(&&*standard_key(key.get()))) {
        match list {
            Item::ArrayOfTables(tables) => {
                found.extend(tables.iter_mut().map(|table| table as &mut dyn TableLike).filter(|table| is_it(*table)))
            }
            Item::Value(Value::Array(values)) => {
                let tables =
                    values.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as &mut dyn TableLike));
                found.extend(tables.filter(|table| is_it(*table)))
            }
            _ => match list.as_table_like_mut() {
                Some(table) if is_it(table) => found.push(table),
                Some(table) => {
                    let named = table.iter_mut().filter(|(key, _)| folded(key.get()) == folded(name));
                    found.extend(named.filter_map(|(_, item)| item.as_table_like_mut()))
                }
                None => {}
            },
        }
    }
    found.into_iter().nth(nth)
}

/// Gives a key a value in its old place and with its old comments, or removes it.
fn set(block: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(block, key).unwrap_or_else(|| key.to_owned());
    match (value, block.get_mut(&key)) {
        (Some(mut new), Some(Item::Value(old))) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (new, _) => {
            block.remove(&key);
            new.and_then(|new| block.insert(&key, Item::Value(new)));
        }
    }
}

fn set_moves(block: &mut dyn TableLike, old: &[Movement], new: &[Movement]) {
    let has = |key| spelling(block, key).is_some();
    let before = if has("dx") && !has("moves") && !has("betza") { movement_fields(old) } else { Vec::new() };
    let after =
        if new.len() > 1 { vec![("moves", Some(commented_list(block, old, new)))] } else { movement_fields(new) };
    for key in MOVEMENT_KEYS.iter().chain(&["moves", "betza"]) {
        let [was, is] = [&before, &after].map(|fields| fields.iter().find(|field| field.0 == *key));
        if !was.zip(is).is_some_and(|(was, is)| is_same(was, is)) {
            set(block, key, is.and_then(|field| field.1.clone()));
        }
    }
}

/// Builds the list of `new` moves. A move whose vector was listed before keeps its comments.
fn commented_list(block: &dyn TableLike, old: &[Movement], new: &[Movement]) -> Value {
    let list = spelling(block, "moves").and_then(|key| block.get(&key)?.as_array());
    let gaps = list
        .into_iter()
        .flat_map(|list| list.iter().map(|value| raw(value.decor().prefix())).chain([raw(Some(list.trailing()))]));
    let gaps: Vec<(&str, &str)> = gaps.map(|gap| gap.split_once('\n').unwrap_or((gap, ""))).collect();
    let listed = old.iter().skip(usize::from(spelling(block, "dx").is_some()));
    let mut remarks: Vec<_> =
        listed.zip(gaps.windows(2)).map(|(movement, around)| (movement, (around[0].1, around[1].0))).collect();
    let mut list = multiline_list(new.iter().map(movement));
    // A comment at the end of a line belongs to the text before the next item.
    let mut line_end = "";
    for (item, each) in list.iter_mut().zip(new) {
        let same = remarks.iter().position(|remark| remark.0 == each);
        let changed =
            || remarks.iter().position(|(old, _)| (old.dx, old.dy) == (each.dx, each.dy) && !new.contains(old));
        let (above, beside) = same.or_else(changed).map(|place| remarks.remove(place).1).unwrap_or_default();
        let above: String = comments(above).iter().flat_map(|comment| ["\n  ", comment]).collect();
        item.decor_mut().set_prefix(format!("{line_end}{above}\n  "));
        line_end = beside.trim_end();
    }
    list.set_trailing(format!("{line_end}\n"));
    list.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    fn with_moves(text: &str, change: impl Fn(&mut Vec<Movement>)) -> String {
        let old = Catalog::parse("", text).unwrap().users_design("mine").unwrap();
        let mut movements = old.kind.movements().to_vec();
        change(&mut movements);
        let new = old.rebuilt("mine", 'Z', movements).unwrap();
        let changed = rewritten(text, &old, &new).unwrap();
        let catalog = Catalog::parse("", &changed).map_err(|error| error.to_string()).unwrap();
        assert_eq!(catalog.users_design("mine"), Some(new), "{changed}");
        changed
    }

    #[test]
    fn only_the_values_that_changed_are_written() {
        let text = "# top\n[[piece]]\n  Name='mine' # me\n  symbol = 'M'\n  DX = '1' # right\n  dy=0\n  range = 2 # far\n\n# next\n[[game]]\nname='g'\nbase='chess'\n";
        let expected = text.replace("2 # far", "5 # far").replace("'M'", "\"Z\"");
        assert_eq!(with_moves(text, |moves| moves[0].range = 5), expected);
    }

    #[test]
    fn a_comment_stays_with_its_move_and_outlives_it() {
        let text = "[[piece]]\nname = 'mine'\nsymbol = 'M'\nmoves = [\n  { dx = 1, dy = 0 }, # one\n  { dx = 2, dy = 0 }, # two\n  # far\n  { dx = 3, dy = 0 }, # three\n]\n";
        let changed = with_moves(text, |moves| {
            moves.remove(0);
            moves[1].range = 2;
        });
        let end =
            "# one\nmoves = [\n  { dx = 2, dy = 0 }, # two\n  # far\n  { dx = 3, dy = 0, range = 2 }, # three\n]\n";
        assert!(changed.ends_with(end), "{changed}");
    }

    #[test]
    fn every_way_of_listing_kinds_and_moves_is_rewritten_with_its_comments() {
        let other = "[[game]] # theirs\nname = 'g # no comment'\nbase = 'chess'\n";
        for text in [
            "[[pieces]] # a\nname = 'Other'\nsymbol = 'O'\nbetza = 'N'\n[[pieces]]\nname = 'mine'\nsymbol = 'M'\n# b\nbetza = 'RN' # c\n",
            "[piece.mine]\nsymbol = 'M'\ndx = 1 # a\ndy = 0 # b\nfrom = 'a2-h2' # c\nabout = 'Mine.'\nvalue = 3.5\npicture = ['#.', '.#']\n",
            "[piece]\nname = 'mine' # a\nsymbol = 'M'\ndx = 1 # b\ndy = 0\nbetza = 'N' # c\n",
            "[piece]\nmine.symbol = 'M' # a\n# b\nmine.dx = 1\nmine.dy = 0 # c\n",
            "piece = [ # a\n{ name = 'mine', symbol = 'M', dx = 1, # b\n dy = 0 }, # c\n]\n",
            "[[piece]]\nname = 'mine'\nsymbol = 'M'\n# a\n[[piece.moves]] # b\ndx = 1\ndy = 0 # c\n",
        ] {
            let changes: [fn(&mut Vec<Movement>); 4] = [
                Vec::clear,
                |moves| moves.push(Movement::plain(2, 2, 3)),
                |moves| *moves = vec![Movement::plain(0, 3, 1)],
                |_| {},
            ];
            for change in changes {
                let changed = with_moves(&format!("{text}{other}"), change);
                let mut kept = comments(&changed);
                kept.sort_unstable();
                assert!(kept == ["# a", "# b", "# c", "# theirs"] && changed.ends_with(other), "{changed}");
            }
        }
    }
}
