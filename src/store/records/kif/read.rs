//! Reads KIF.

use anyhow::{Context, Result, bail, ensure};

use super::{FILES, HEADERS, NUMERALS, SIDES, TEN};
use crate::grid::{Shape, Side, Square};
use crate::piece::Letter;
use crate::session::Note;
use crate::store::pgn::Place;
use crate::store::records::codes::codes_of;
use crate::store::records::lines::{Line, lines, split_games};
use crate::store::records::parsed::Parsed;
use crate::store::records::shogi::{self, PIECES, Termination};
use crate::text::quoted;

const SIDE_SIGNS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];

fn digit(c: char) -> Option<u32> {
    let index = FILES.iter().position(|&file| file == c).or(NUMERALS.iter().position(|&numeral| numeral == c));
    index.map(|index| index as u32 + 1).or(c.to_digit(10))
}

/// The piece whose name `text` starts with, and the rest of it.
fn split_piece(text: &str) -> Option<(Letter, &str)> {
    let after = |names: &[&str]| names.iter().find_map(|name| text.strip_prefix(name));
    PIECES
        .iter()
        .find_map(|piece| Some((after(piece.2)?, piece.0)))
        .and_then(|(rest, letter)| Some((Letter::read(letter)?, rest)))
}

/// The side whose name `text` starts with, and the rest of it.
fn split_side(text: &str) -> Option<(Side, &str)> {
    Side::BOTH
        .into_iter()
        .find_map(|side| Some((side, SIDES[side.index()].iter().find_map(|name| text.strip_prefix(name))?)))
}

/// The number of a move's line, and the rest of it.
fn split_number(line: &str) -> Option<(u32, &str)> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    Some((number, rest.strip_prefix(|c: char| c.is_whitespace() || c == '.')?.trim_start()))
}

fn split_header(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(['：', ':'])?;
    let is_header = !line.starts_with(['*', '#', '&']) && split_number(line).is_none() && !key.is_empty();
    is_header.then(|| (key.trim(), value.trim()))
}

pub(in crate::store::records) fn is_marker(line: &str) -> bool {
    let is_key = |key: &str| ["手合割", "開始日時"].contains(&key) || key.ends_with("手の持駒");
    let is_move =
        |text: &str| !text.is_ascii() && text.contains(['(', '打']) && read_move(text, None, Shape::LARGEST).is_some();
    line.starts_with("#KIF")
        || line.starts_with("手数--")
        || line.strip_prefix(SIDE_SIGNS).is_some_and(|rest| rest.starts_with(FILES))
        || split_header(line).is_some_and(|header| is_key(header.0))
        || split_number(line).is_some_and(|numbered| is_move(numbered.1))
}

pub(in crate::store::records) fn games(text: &str) -> impl Iterator<Item = Result<Parsed>> {
    // KIF holds one game, but people join files.
    let is_first_key = |key: &str| ["手合割", "開始日時", "棋戦"].contains(&key) || split_side(key).is_some();
    let is_start = move |line: &str| split_header(line).is_some_and(|header| is_first_key(header.0));
    let is_body =
        |line: &str| line.starts_with("手数--") || split_number(line).is_some_and(|move_line| !move_line.1.is_ascii());
    split_games(lines(text), is_body, is_start).map(move |lines| {
        let is_move = |line: &Line| is_body(line.0) || line.0.starts_with(SIDE_SIGNS);
        let (head, body) = lines.split_at(lines.iter().position(is_move).unwrap_or(lines.len()));
        let mut parsed = Parsed::at(lines.first().map_or(1, |line| line.1));
        let shape = read_head(head, &mut parsed)?;
        read_body(body, shape, &mut parsed)?;
        Ok(parsed)
    })
}

/// Reads a rank of the diagram, between its bars.
fn row_in(text: &str) -> Option<Vec<Option<Letter>>> {
    let (mut row, mut rest) = (Vec::new(), text.split('|').nth(1)?.trim());
    while !rest.is_empty() {
        let side = if rest.starts_with(['v', 'V']) { Side::Black } else { Side::White };
        let piece = split_piece(rest.trim_start_matches(['v', 'V', '^']));
        row.push(piece.map(|piece| piece.0.of(side)));
        rest = piece.map(|piece| piece.1).or(rest.strip_prefix(['・', '･']))?.trim_start();
    }
    Some(row)
}

/// Reads a hand such as `飛　歩十二`.
fn hand_in(text: &str) -> Option<Vec<Letter>> {
    let (mut hand, mut rest) = (Vec::new(), if text == "なし" { "" } else { text });
    while !rest.is_empty() {
        let (letter, after) = split_piece(rest)?;
        let (count, after) = after.split_at(after.find(|c| c != TEN && digit(c).is_none()).unwrap_or(after.len()));
        let number =
            |digits: &str| digits.chars().try_fold(0_u8, |sum, c| sum.checked_mul(10)?.checked_add(digit(c)? as u8));
        let count = match count.split_once(TEN) {
            Some((tens, units)) => number(tens)?.max(1).checked_mul(10)?.checked_add(number(units)?)?,
            None if count.is_empty() => 1,
            None => number(count)?,
        };
        hand.extend(std::iter::repeat_n(letter, count.into()));
        rest = after.trim_start();
        // No board has room for more, so a longer hand is only a way to fill the memory.
        (hand.len() <= Shape::LARGEST.area()).then_some(())?;
    }
    Some(hand)
}

/// Reads the headers and any diagram, and returns the board's shape.
fn read_head(lines: &[Line], parsed: &mut Parsed) -> Result<Shape> {
    let (mut rows, mut hands, mut turn, mut handicap) = (Vec::new(), [Vec::new(), Vec::new()], None, None);
    let mut holder_of_rest = None;
    for &(text, line) in lines {
        let refusal = |what: &str| format!("line {line}: {} is not {what}", quoted(text));
        match (split_header(text), split_side(text)) {
            _ if text.starts_with('*') => parsed.add_comment(&text[1..]),
            _ if text.starts_with('|') => {
                rows.push((row_in(text).with_context(|| refusal("a rank of pieces and `・`"))?, line))
            }
            (Some((key, "残り全部" | "残り駒全部")), Some((side, _))) if key.ends_with("の持駒") => {
                holder_of_rest = Some(side)
            }
            (Some((key, value)), Some((side, _))) if key.ends_with("の持駒") => {
                let hand = hand_in(value).with_context(|| refusal("a hand; write it like 飛　歩二, or なし"))?;
                hands[side.index()] = hand.into_iter().map(|letter| letter.of(side)).collect();
            }
            (Some((key, value)), Some((side, _))) if SIDES[side.index()].contains(&key) => {
                parsed.add_tag(side.into(), value, line)
            }
            (Some(("手合割", value)), _) => handicap = Some((value, line)).filter(|_| !value.is_empty()),
            (Some(("開始日時" | "対局日", value)), _) => parsed.add_date(value, line),
            (Some((key, value)), _) => {
                parsed.add_tag(
                    HEADERS.iter().find(|header| header.0 == key).map_or(key, |header| header.1),
                    value,
                    line,
                );
            }
            (None, Some((side, "番"))) => turn = Some(side),
            _ if is_layout(text) => {}
            _ => parsed.pass_over((text, line)),
        }
    }
    let (mut setup, line) = match rows.first() {
        Some(first) => (shogi::setup_of(&rows)?, first.1),
        None => {
            let line = handicap.map_or(parsed.line, |handicap| handicap.1);
            let known = codes_of("KIF").find(|entry| handicap.is_none_or(|handicap| handicap.0 == entry.code));
            let name = quoted(handicap.unwrap_or_default().0);
            let refusal = || format!("line {line}: {name} is no known handicap or game; add a diagram of the start");
            (shogi::handicap_start(&known.with_context(refusal)?)?, line)
        }
    };
    (setup.hands, setup.turn) = (hands.concat(), turn.unwrap_or(setup.turn));
    if let Some(side) = holder_of_rest {
        shogi::give_the_rest(&mut setup, side)
            .with_context(|| format!("line {line}: this board has no usual set of pieces; list those in each hand"))?;
    }
    (parsed.game, parsed.start) = (shogi::game_on(setup.shape), Some((shogi::fen_of(&setup), line)));
    Ok(setup.shape)
}

/// Whether the line says nothing about the game: a remark, a bookmark, a heading, or the frame of a diagram.
fn is_layout(text: &str) -> bool {
    text.starts_with(['#', '&'])
        || ["+--", "手数", "盤面反転", "盤面回転"].iter().any(|start| text.starts_with(start))
        || text.chars().all(|c| c.is_whitespace() || digit(c).is_some())
}

/// Reads a move, and returns its text and its target. `last` is the square that 同 means.
fn read_move(text: &str, last: Option<Square>, shape: Shape) -> Option<(String, Square)> {
    let text = text.trim_start_matches(SIDE_SIGNS);
    let mut characters = text.chars();
    let to = match characters.next()? {
        '同' => last?,
        file => shogi::square(digit(file)?, digit(characters.next()?)?, shape)?,
    };
    let (letter, rest) = split_piece(characters.as_str().trim_start_matches('同').trim_start())?;
    // Some programs add the words by which KI2 tells pieces apart.
    let rest = rest.trim_start_matches(['右', '左', '直', '上', '寄', '引', '行']);
    let rest = rest.strip_prefix("不成").or(rest.strip_prefix('生')).unwrap_or(rest);
    let (promotes, rest) = rest.strip_prefix('成').map_or((false, rest), |rest| (true, rest));
    let from = match rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((digits, _)) if digits != "00" => Some(shogi::square_in(digits, shape)?),
        origin => (!promotes && (origin.is_some() || rest.starts_with('打'))).then_some(None)?,
    };
    Some((shogi::move_text(letter, from, to, promotes, shape), to))
}

/// The seconds that a move took, from `( 0:16/00:01:05)`.
fn seconds_in(text: &str) -> Option<u64> {
    let (spent, _) = text.rsplit_once('(')?.1.split_once('/')?;
    spent.split(':').try_fold(0_u64, |sum, part| sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?))
}

/// Reads the closing line, such as `まで64手で後手の勝ち`.
fn read_summary(text: &str, line: u64, parsed: &mut Parsed) {
    let named = text.char_indices().find_map(|(at, _)| split_side(&text[at..]));
    parsed.result = match named {
        Some((side, rest)) if rest.ends_with("勝ち") => Some((Some(side), line)),
        Some((side, rest)) if rest.ends_with("負け") => Some((Some(!side), line)),
        _ => None,
    };
    // Some programs write no ending among the moves.
    let word = named.map_or(text.rsplit('で').next().unwrap_or_default(), |named| named.1.trim_start_matches('の'));
    let word = if text.contains("時間切れ") { "時間切れ" } else { word };
    parsed.termination = parsed.termination.or(Termination::called(word).map(|termination| (termination, line)));
}

/// A place among the moves: how many came before it, and the square of the last, which 同 means.
#[derive(Clone, Copy)]
struct Point {
    place: Place,
    plies: usize,
    last: Option<Square>,
}

/// Reads the main line and then the variations.
struct Body<'a> {
    parsed: &'a mut Parsed,
    shape: Shape,
    present: Point,
    /// For each move number, the point before the latest move that had it. A variation replaces that move.
    forks: Vec<Point>,
    /// The comments before a variation's first move, until that comes.
    introduction: Option<Note>,
}

impl Body<'_> {
    fn begin_variation(&mut self, number: &str) -> Option<()> {
        let number: u32 = number.trim_end_matches('手').trim().parse().ok()?;
        self.present = *self.forks.get(number.checked_sub(self.parsed.first_ply?)? as usize)?;
        (self.parsed.variation, self.introduction) = (Some(self.present.place), Some(Note::default()));
        Some(())
    }

    fn read_numbered(&mut self, number: u32, text: &str, line: u64) -> Result<()> {
        let (parsed, Point { plies, last, .. }) = (&mut *self.parsed, self.present);
        self.forks.resize(self.forks.len().max(plies + 1), self.present);
        self.forks[plies] = self.present;
        let word = text.split(|c: char| c.is_whitespace() || "(+".contains(c)).next().unwrap_or_default();
        if let Some(termination) = Termination::called(word) {
            if parsed.variation.is_none() {
                parsed.termination = Some((termination, line));
            } else if termination.is_final() && self.introduction.is_none() {
                parsed.add_comment(word);
            }
            return Ok(());
        }
        let refusal = || format!("line {line}: {} is not a move; write it like ７六歩(77) or ５五角打", quoted(text));
        let (mv, to) = read_move(text, last, self.shape).with_context(refusal)?;
        let due = u64::from(*parsed.first_ply.get_or_insert(number)) + plies as u64;
        ensure!(due == u64::from(number), "line {line}: move {number} stands where move {due} is due; mend the list");
        parsed.add_move(mv, line)?;
        self.present = Point { place: parsed.place(), plies: plies + 1, last: Some(to) };
        self.introduction.take().into_iter().for_each(|note| parsed.note().start_with(note));
        seconds_in(text).into_iter().for_each(|seconds| parsed.add_time(seconds));
        Ok(())
    }
}

fn read_body(lines: &[Line], shape: Shape, parsed: &mut Parsed) -> Result<()> {
    let present = Point { place: Place::Main(0), plies: 0, last: None };
    let mut body = Body { parsed, shape, present, forks: Vec::new(), introduction: None };
    for &(text, line) in lines {
        match split_number(text) {
            _ if let Some(("変化", number)) = split_header(text) => body
                .begin_variation(number)
                .with_context(|| format!("line {line}: {} replaces no move; mend its number", quoted(text)))?,
            Some((number, rest)) if !is_layout(text) => body.read_numbered(number, rest, line)?,
            _ if let Some(comment) = text.strip_prefix('*') => match &mut body.introduction {
                Some(introduction) => introduction.extend_comment('\n', comment.trim()),
                None => body.parsed.add_comment(comment),
            },
            _ if text.starts_with("まで") && body.parsed.variation.is_none() => read_summary(text, line, body.parsed),
            _ if text.starts_with(SIDE_SIGNS) => {
                bail!("line {line}: these moves are in KI2, which cannot be read; save the game as KIF or CSA")
            }
            _ if is_layout(text) || text.starts_with("まで") => {}
            _ if text.starts_with(|c| c == '同' || digit(c).is_some()) => {
                bail!("line {line}: {} is not a numbered move; write it like `1 ７六歩(77)`", quoted(text))
            }
            _ => body.parsed.pass_over((text, line)),
        }
    }
    Ok(())
}
