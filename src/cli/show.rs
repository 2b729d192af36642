//! `show`: a kind or a game, drawn and in words.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::arguments::Show;
use crate::catalog::{Catalog, KindEntry};
use crate::computer::{derived_value, values_in_game};
use crate::game::Game;
use crate::grid::{Shape, Side, Square, SquareSet};
use crate::piece::Mark;
use crate::reach::reachable;
use crate::text::{capitalised, counted, fitted, pawns, quoted, suggestion, wrapped};
use crate::tui::Theme;

/// A name may be both a kind's and a game's, and then both are shown.
pub(super) fn run(catalog: &Catalog, Show { name, board }: &Show, theme: &Theme, out: &mut impl Write) -> Result<()> {
    let is_game = catalog.has_game(name)
        || (catalog.kind_entry(name).is_none() && (catalog.game_called(name).is_some() || catalog.rules(name).is_ok()));
    let is_kind = catalog.kind_entry(name).is_some() || (!is_game && catalog.looks_like_betza(name));
    let entry = is_kind.then(|| catalog.named_or_inline(name)).transpose()?;
    let kind = entry.map(|entry| kind(&entry, board.shape.unwrap_or(entry.kind.fitting_shape()), theme));
    ensure!(
        is_kind || board.shape.is_none() || !is_game,
        "a game has its own board; leave out --board, or give the game a `board` in pieces.toml"
    );
    if let Some(text) = &kind {
        write!(out, "{}", theme.transliterate(text))?;
    }
    if is_game {
        let text = game(&Game::new(&catalog.rules(name)?));
        write!(out, "{}{}", if kind.is_some() { "\n" } else { "" }, theme.transliterate(&text))?;
    } else if kind.is_none() {
        let names = catalog.kind_names().into_iter().chain(catalog.game_names());
        let help = suggestion(name, names, "`fairyboard list` shows them all");
        bail!("there is no kind or game named {}; {help}", quoted(name));
    }
    Ok(())
}

fn kind(entry: &KindEntry, shape: Shape, theme: &Theme) -> String {
    let KindEntry { kind, letter, origin, .. } = entry;
    let symbol = if theme.letters { letter.character } else { kind.symbol() };
    let mut text =
        format!("{}{}: a kind, with the symbol {symbol} and the letter {letter}\n", kind.name(), origin.mark());
    if !entry.about.is_empty() {
        text += &wrapped("", &entry.about);
    }
    text.extend(kind.diagram(symbol, kind.diagram_radius().max(2)).iter().map(|row| format!("\n  {}", row.trim_end())));
    text += &format!("\n\n  {}; forward is up\n\n", Mark::LEGEND);
    text.extend(kind.moves_in_words(shape).iter().map(|phrase| wrapped("", &format!("{}.", capitalised(phrase)))));

    let tables = kind.tables(shape, crate::Side::White);
    let reach = |targets: &dyn Fn(Square) -> SquareSet| {
        shape.squares().map(|from| reachable(from, targets).len()).max().unwrap_or(1)
    };
    let (alone, helped) =
        (reach(&|at| tables.targets(at, SquareSet::EMPTY).quiet), reach(&|at| tables.stops(at).either()));
    let with_help = if helped > alone {
        format!(" on an empty board, and {helped} by capturing or hopping")
    } else {
        String::new()
    };
    let board = if shape == Shape::STANDARD { String::new() } else { format!(" of {shape}") };
    let area = shape.area();
    let sentence = format!("From its best start it can ever reach {alone} of the {area} squares{board}{with_help}.");
    text += &wrapped("", &sentence);
    let promoting = if kind.only_goes_forward() { ", if it promotes as in chess" } else { "" };
    let derived = format!("about {} pawns, derived from its moves{promoting}", pawns(derived_value(kind)));
    text + &match kind.value {
        Some(value) => {
            wrapped("", &format!("Value: {} pawns, by its `value` key; {derived}.", f64::from(value) / 100.0))
        }
        None => format!("Value: {derived}.\n"),
    }
}

fn game(game: &Game) -> String {
    let (rules, setup) = (game.rules(), game.position().setup());
    let count = game.board().piece_count();
    let pieces = if count == 0 { "pieces that are dropped".to_owned() } else { counted(count, "piece") };
    let mut text = format!("{}: a game of {pieces}\n", rules.name());
    if !rules.about().is_empty() {
        text += &wrapped("", rules.about());
    }
    let shape = rules.shape();
    let row = |mark: &dyn Fn(i32) -> String| (0..shape.files()).map(|x| format!("{:>2}", mark(x))).collect::<String>();
    let (notation, mut ranks) = (rules.notation(), (0..shape.ranks()).rev().collect_vec());
    if rules.presentation.look.has_rank_1_at_top {
        ranks.reverse();
    }
    for y in ranks {
        let marks = row(&|x| setup.mark_at(Square::at(x, y)).map_or("·".to_owned(), |mark| mark.to_string()));
        text += &format!("\n {:>2} {marks}", notation.rank_name(Square::at(0, y), shape));
    }
    let files = row(&|x| notation.file_name(Square::at(x, 0), shape));
    let walls = if setup.walls.any() { ", and * is a wall" } else { "" };
    let called = Some(rules.side_name(Side::White)).filter(|_| rules.presentation.sides.is_some());
    let (called, first) =
        (called.map_or(String::new(), |name| format!(", here called {name}")), rules.side_name(game.turn()));
    text += &format!("\n    {files}\n\n  Capitals are White{called}{walls}. {first} moves first.\n\n");
    if !setup.hands.is_empty() {
        text += &wrapped("In hand: ", &setup.hands.iter().join(" "));
    }
    text.extend(rules.in_words().iter().map(|sentence| wrapped("", sentence)));
    let width = rules.slots().map(|slot| rules.kind(slot).name().width()).fold(4, usize::max);
    text += &format!("\n    {} value\n", fitted("kind", width));
    for (slot, value) in values_in_game(rules).into_iter().enumerate() {
        let value = if rules.is_royal(slot) { "royal".to_owned() } else { pawns(value) };
        let (letter, name) = (rules.letter(slot).to_string(), fitted(rules.kind(slot).name(), width));
        text += &wrapped(&format!("{letter:>3} {name} {value:>5}  "), &rules.moves_in_words(slot).join("; "));
    }
    text
}
