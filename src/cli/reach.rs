//! `reach`: distance maps.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::num::IntErrorKind;

use anyhow::{Context as _, Result, ensure};

use super::arguments::Reach;
use super::{Context, print_message};
use crate::grid::{Shape, Square};
use crate::reach::DistanceMap;
use crate::text::quoted;
use crate::tui::{Theme, heat_map};

const LONGEST_LINE: u64 = 1 << 16;
/// A leg of this length or more leaves every board.
const OFF_THE_BOARD: u64 = 16;

/// Parses `A,B`, `A B` or `A;B` as the lengths of a leap's two legs.
fn leap(text: &str) -> Option<(i64, i64)> {
    let leg = |text: &str| match text.trim().parse::<i64>() {
        Ok(number) => Some(number.unsigned_abs().min(OFF_THE_BOARD) as i64),
        Err(error) => matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
            .then_some(OFF_THE_BOARD as i64)
            .filter(|_| text.trim()[1..].bytes().all(|byte| byte.is_ascii_digit())),
    };
    let text = text.trim();
    let (a, b) = text.split_once([',', ';']).or_else(|| text.split_once(char::is_whitespace))?;
    leg(a).zip(leg(b))
}

fn drawn(map: &DistanceMap, theme: &Theme) -> String {
    if !theme.has_colour() {
        return map.to_string();
    }
    heat_map(theme, map.shape(), |square| {
        (map.distance(square).map_or("--".to_owned(), |distance| distance.to_string()), map.distance(square))
    })
}

pub(super) fn run(context: &Context, Reach { piece, from, board }: &Reach, out: &mut impl Write) -> Result<()> {
    let (theme, shape) = (context.output_theme(), board.shape.unwrap_or(Shape::STANDARD));
    let from = from.as_ref().map_or(Ok(Square::at(0, shape.ranks() - 1)), |text| shape.read_square(text))?;
    let map = match piece.as_deref().map(|piece| (piece, leap(piece))) {
        None => return stream(shape, from, &theme, out),
        Some((_, Some((a, b)))) => DistanceMap::of_leaper_on(shape, a, b, from),
        Some((name, None)) => {
            let catalog = context.catalog()?;
            let is_kind = catalog.kind_entry(name).is_some() || catalog.looks_like_betza(name);
            ensure!(is_kind || !name.contains([',', ';']), not_a_leap(name));
            DistanceMap::of_kind_on(shape, &catalog.named_or_inline(name)?.kind, from)
        }
    };
    Ok(out.write_all(drawn(&map, &theme).as_bytes())?)
}

fn not_a_leap(text: &str) -> String {
    format!("{} is not a leap; write two whole numbers, such as 2,1", quoted(text))
}

fn stream(shape: Shape, from: Square, theme: &Theme, out: &mut impl Write) -> Result<()> {
    if io::stdin().is_terminal() {
        print_message("Type one leap a line, such as 2,1. Ctrl-D ends.");
    }
    // At most 289 maps differ, so remembering them takes constant memory.
    let (mut input, mut line, mut maps) = (BufReader::new(io::stdin().lock()), Vec::new(), HashMap::new());
    for number in 1_u64.. {
        line.clear();
        if input.buffer().is_empty() {
            out.flush()?;
        }
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let is_whole = (line.len() as u64) < LONGEST_LINE;
        ensure!(is_whole, "line {number}: it is over the limit of 64 KiB; write one leap a line");
        let line = String::from_utf8_lossy(&line);
        let texts = line.split('\r').map(|text| text.trim_start_matches('\u{feff}').trim());
        for text in texts.filter(|text| !text.is_empty()) {
            let (a, b) = leap(text).with_context(|| format!("line {number}: {}", not_a_leap(text)))?;
            out.write_all(if maps.is_empty() { b"" } else { b"\n" })?;
            let draw = || drawn(&DistanceMap::of_leaper_on(shape, a, b, from), theme);
            out.write_all(maps.entry((a, b)).or_insert_with(draw).as_bytes())?;
        }
    }
    Ok(())
}
