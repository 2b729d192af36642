//! Writes a game as KIF.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{FILES, HEADERS, NUMERALS, SIDES, TEN};
use crate::game::{Ending, Move, Outcome, Position, Rules, Setup};
use crate::grid::{Side, Square};
use crate::piece::Letter;
use crate::session::{NodeId, Note, Session, TreeCursor, prose_of};
use crate::store::records::codes::{built_in_start, codes_of};
use crate::store::records::shogi::{self, Cause, PIECES, TERMINATIONS};
use crate::text::{exportable, fitted};

/// The tags that other lines already express.
const WRITTEN_ELSEWHERE: [&str; 5] = ["White", "Black", "Date", "Time", "Termination"];

fn names_of(letter: Letter) -> &'static [&'static str] {
    PIECES.iter().find(|piece| Letter::read(piece.0) == Some(letter.capital())).map_or(&[], |piece| piece.2)
}

/// Whether KIF has a board and names for this game.
pub(in crate::store::records) fn fits(rules: &Rules) -> bool {
    let has_names = rules.slots().all(|slot| !names_of(rules.letter(slot)).is_empty());
    has_names && rules.has_hands() && shogi::game_on(rules.shape()).is_some()
}

/// Whether these are the rules that KIF means by their board, from any start.
fn are_standard(rules: &Rules) -> bool {
    let on = |shape| Some(built_in_start(shogi::game_on(shape)?).ok()?.rules());
    let Some((standard, usual)) = on(rules.shape()).zip(on(shogi::usual_shape())) else { return false };
    let (mut own, theirs) = (rules.definition(), standard.definition());
    own.start = theirs.start;
    // Older saves have no impasse, and shogi's rule on repetition on either board.
    own.rule_set.impasse = own.rule_set.impasse.or(theirs.rule_set.impasse);
    if own.rule_set.repetition == usual.definition().rule_set.repetition {
        own.rule_set.repetition = theirs.rule_set.repetition;
    }
    Rules::new(own).plays_like(standard)
}

/// `encoding` is the name of the encoding in which the text will be stored.
pub(in crate::store::records) fn write(session: &Session, encoding: &str) -> Result<String> {
    let session = &session.to_study();
    let (game, start) = (&session.game, session.game.start());
    ensure!(fits(game.rules()), "KIF holds only shogi and minishogi; export {} as PGN", game.rules().name());
    ensure!(are_standard(game.rules()), "KIF cannot hold the rules of {}; export it as PGN", session.choice);
    let is_start =
        |other: Setup| (&other.letters, &other.hands, other.turn) == (&start.letters, &start.hands, start.turn);
    let handicap = codes_of("KIF").find(|entry| shogi::handicap_start(entry).is_ok_and(is_start));
    let sides = SIDES.map(|names| names[usize::from(handicap.as_ref().is_some_and(|entry| !entry.emptied.is_empty()))]);
    let mut lines = vec![format!("#KIF version=2.0 encoding={encoding}")];
    lines.extend(headers(session));
    lines.extend(handicap.map_or_else(|| diagram(start), |entry| vec![format!("手合割：{}", entry.code)]));
    for side in Side::BOTH {
        let name = session.tags.get(side.into()).filter(|&name| name != "?");
        lines.push(format!("{}：{}", sides[side.index()], name.unwrap_or_default()));
    }
    lines.push("手数----指手---------消費時間--".to_owned());
    let tree = &session.tree;
    let mut writer = Writer { session, cursor: TreeCursor::new(game.clone(), tree), totals: Vec::new() };
    lines.extend(note_lines(&tree[NodeId::ROOT].note));
    if let Some(&first) = tree.main_line().get(1) {
        lines.extend(writer.line_from(first)?);
    }
    lines.extend(game.outcome().into_iter().flat_map(|outcome| ending(session, outcome, sides)));
    for first in tree.variations() {
        lines.extend([String::new(), format!("変化：{}手", tree[first].ply)]);
        lines.extend(writer.line_from(first)?);
    }
    Ok(lines.iter().map(|line| exportable(line) + "\n").collect())
}

fn headers(Session { tags, .. }: &Session) -> impl Iterator<Item = String> {
    let date = tags.get("Date").filter(|date| !date.contains('?')).map(|date| date.replace('.', "/"));
    let start = date.map(|date| format!("開始日時：{}", [&*date].into_iter().chain(tags.get("Time")).join(" ")));
    let others = tags
        .iter()
        .filter(|tag| tag.1 != "?" && !WRITTEN_ELSEWHERE.iter().any(|name| name.eq_ignore_ascii_case(tag.0)));
    start.into_iter().chain(others.map(|(name, value)| {
        let key = HEADERS.iter().find(|header| header.1.eq_ignore_ascii_case(name)).map_or(name, |header| header.0);
        format!("{key}：{value}")
    }))
}

fn hand(setup: &Setup, side: Side) -> String {
    let entries = PIECES.iter().filter_map(|piece| {
        let count = setup
            .hands
            .iter()
            .filter(|&&held| Some(held) == Letter::read(piece.0).map(|letter| letter.of(side)))
            .count();
        let numeral = |number: usize| NUMERALS.get(number.wrapping_sub(1)).copied();
        let tens = [numeral(count / 10).filter(|_| count >= 20), (count >= 10).then_some(TEN)];
        let number: String = tens.into_iter().chain([numeral(count % 10).filter(|_| count > 1)]).flatten().collect();
        (count > 0).then(|| format!("{}{number}", piece.2[0]))
    });
    let entries = entries.collect_vec();
    format!(
        "{}の持駒：{}",
        SIDES[side.index()][0],
        if entries.is_empty() { "なし".to_owned() } else { entries.join("　") }
    )
}

fn diagram(setup: &Setup) -> Vec<String> {
    let (files, ranks) = (setup.shape.files(), setup.shape.ranks());
    let cell = |square: Square| match setup.letters[square]
        .and_then(|letter| Some((letter.side(), names_of(letter).last()?)))
    {
        Some((side, name)) => format!("{}{name}", if side == Side::White { ' ' } else { 'v' }),
        None => " ・".to_owned(),
    };
    let edge = format!("+{}+", "---".repeat(files as usize));
    let mut lines =
        vec![hand(setup, Side::Black), format!("  {}", FILES[..files as usize].iter().rev().join(" ")), edge.clone()];
    for (y, numeral) in (0..ranks).rev().zip(NUMERALS) {
        lines.push(format!("|{}|{numeral}", (0..files).map(|x| cell(Square::at(x, y))).join("")));
    }
    lines.extend([edge, hand(setup, Side::White)]);
    lines.extend((setup.turn == Side::Black).then(|| "後手番".to_owned()));
    lines
}

fn move_text(position: &Position, mv: Move, last: Option<Square>) -> Option<String> {
    let (rules, shape) = (position.rules(), position.shape());
    let numbers = |square: Square| ((shape.files() - square.x()) as usize, (shape.ranks() - square.y()) as usize);
    let (file, rank) = numbers(mv.to());
    let to =
        if last == Some(mv.to()) { "同　".to_owned() } else { format!("{}{}", FILES[file - 1], NUMERALS[rank - 1]) };
    if let Some(slot) = mv.dropped() {
        return Some(format!("{to}{}打", names_of(rules.letter(slot)).first()?));
    }
    let (letter, (file, rank)) = (mv.moves_a_piece().then(|| position.letter_at(mv.from()))?, numbers(mv.from()));
    let promotes = mv.promotion().is_some_and(|slot| rules.letter(slot) != letter);
    Some(format!("{to}{}{}({file}{rank})", names_of(letter).first()?, if promotes { "成" } else { "" }))
}

/// The lines of some comments, with `signs` before the first.
fn comment_lines(signs: &[&str], comments: &[String]) -> Vec<String> {
    let lines = comments.iter().flat_map(|comment| comment.lines());
    let prose = lines.map(prose_of).filter(|line| !line.is_empty()).join("\n");
    let parts = signs.iter().copied().chain([&*prose]);
    parts.filter(|part| !part.is_empty()).join(" ").lines().map(|line| format!("*{line}")).collect()
}

fn note_lines(note: &Note) -> Vec<String> {
    comment_lines(&[note.judgement(), &note.assessment()], &note.comments)
}

/// Writes the main line and then each variation, and keeps count of the time used along the way.
struct Writer<'a> {
    session: &'a Session,
    cursor: TreeCursor,
    /// The seconds that the mover had used in all, after each ply of the present line.
    totals: Vec<u64>,
}

impl Writer<'_> {
    fn line_from(&mut self, first: NodeId) -> Result<Vec<String>> {
        let (tree, mut lines) = (&self.session.tree, Vec::new());
        for id in tree.line_from(first) {
            let (node, note) = (&tree[id], self.session.note_for_export(id));
            self.cursor.go_to(tree, node.parent);
            let last = tree[node.parent].turn.moves().last().map(Move::to);
            let text =
                node.turn.moves().exactly_one().ok().and_then(|mv| move_text(self.cursor.game.position(), mv, last));
            let text = text.with_context(|| {
                let number = self.session.game.move_number(node.ply - 1);
                format!("KIF cannot hold move {number} {}; export the game as PGN", node.turn.written)
            })?;
            let time = self.time(node.ply, note.time("emt").map(|spent| spent.as_secs()));
            // A plus says that a further variation replaces this move.
            let plus = if tree[node.parent].children.last() == Some(&id) { "" } else { "+" };
            lines.extend(comment_lines(&[], &note.starting_comments));
            lines.push(format!("{:>4} {}{time}{plus}", node.ply, fitted(&text, 14)).trim_end().to_owned());
            lines.extend(note_lines(&note));
        }
        Ok(lines)
    }

    fn time(&mut self, ply: usize, spent: Option<u64>) -> String {
        self.totals.truncate(ply - 1);
        let earlier = ply.checked_sub(3).map_or(0, |index| self.totals[index]);
        let total = earlier.saturating_add(spent.unwrap_or(0));
        self.totals.push(total);
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        let written =
            |spent: u64| format!("({:>2}:{:02}/{hours:02}:{minutes:02}:{seconds:02})", spent / 60, spent % 60);
        spent.map(written).unwrap_or_default()
    }
}

/// Why the game ended. A result that came with no reason is taken for a resignation, or for a draw by impasse.
fn cause(Session { game, tags, .. }: &Session, outcome: Outcome) -> Cause {
    let tagged = TERMINATIONS
        .iter()
        .map(|ending| ending.cause)
        .find(|cause| tags.get("Termination") == Some(&cause.to_string()));
    match outcome.ending {
        Ending::Checkmate | Ending::NoMoves => Cause::Checkmate,
        Ending::Repetition => Cause::Repetition,
        Ending::PerpetualCheck | Ending::PerpetualChase => Cause::Foul,
        Ending::Timeout => Cause::Time,
        Ending::Recorded if let Some(cause) = tagged => cause,
        _ if outcome.winner.is_some() && game.declared().is_some() => Cause::Resignation,
        _ => Cause::Impasse,
    }
}

/// The word in the place of the next move, and the closing line. Each word speaks of the side to move, so a result
/// that none can express, such as a resignation out of turn, has only the closing line.
fn ending(session: &Session, outcome: Outcome, sides: [&str; 2]) -> impl Iterator<Item = String> {
    let (cause, plies, to_move) = (cause(session, outcome), session.game.played().len(), session.game.turn());
    let mut fitting =
        TERMINATIONS.iter().filter(|ending| ending.result(to_move).is_none_or(|winner| winner == outcome.winner));
    let word = fitting.find(|ending| ending.cause == cause && ending.is_final()).map(|ending| ending.words[0]);
    let summary = match (outcome.winner, word) {
        (Some(winner), Some(word @ ("反則勝ち" | "入玉勝ち"))) => format!("{}の{word}", sides[winner.index()]),
        (Some(winner), Some(word @ "反則負け")) => format!("{}の{word}", sides[(!winner).index()]),
        (Some(winner), _) => format!("{}の勝ち", sides[winner.index()]),
        (None, word) => word.unwrap_or("持将棋").to_owned(),
    };
    word.map(|word| format!("{:>4} {word}", plies + 1)).into_iter().chain([format!("まで{plies}手で{summary}")])
}
