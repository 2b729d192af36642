//! Variations and comments in every format that has them.

use std::fs;

use encoding_rs::{UTF_8, UTF_16LE, WINDOWS_1252};

use super::{Imported, write};
use crate::catalog::Catalog;
use crate::encoding::encode;
use crate::session::{NodeId, Session};
use crate::store::{ExportFormat, RecordFile, Saved, write_back};

fn opened(bytes: impl AsRef<[u8]>, number: usize) -> Imported {
    RecordFile::open(bytes.as_ref(), None, &Catalog::built_in()).unwrap().read(number).unwrap()
}

fn move_text(session: &Session) -> String {
    write(session).split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Checks the moves of a record, also after a save and an export in `format`.
#[track_caller]
fn assert_kept(text: &str, format: ExportFormat, expected: &str) {
    let Imported { session, warnings, .. } = opened(text, 1);
    assert_eq!((&*move_text(&session), warnings), (expected, Vec::new()));
    let Saved::Game(resumed) = Saved::from_text(&Saved::Game(session.into()).to_text().unwrap()).unwrap() else {
        panic!("not a game")
    };
    assert_eq!(move_text(&opened(format.write(&resumed, None).unwrap().bytes, 1).session), expected);
}

#[test]
fn pgn_keeps_variations_with_their_order_marks_and_comments() {
    assert_kept(
        "{Intro} 1.e4 ($142 {Or} 1.d4!? d5 (1...f5 $2 {bad}) (1...d5) 2 c4 +=) (1.c4 (1.Nf3)) {main} {[%clk 0:01:00]} e5 (1...--) 1-0",
        ExportFormat::Pgn,
        "{ Intro } 1. e4 { main } { [%clk 0:01:00] } ( $142 { Or } 1. d4 $5 d5 ( 1... f5 $2 { bad } ) ( 1... d5 ) 2. c4 $14 ) ( 1. c4 ) ( 1. Nf3 ) 1... e5 ( 1... -- ) 1-0",
    );
}

#[test]
fn a_comment_keeps_its_own_spaces_and_line_breaks() {
    let comment = format!("two  spaces\n\n[a] {}", "long ".repeat(40));
    assert!(write(&opened(format!("1. e4 {{ {comment} }} *").replace('\n', "\r\n"), 1).session).contains(&comment));
}

#[test]
fn brackets_that_hold_no_variation_become_a_comment() {
    let read = opened("1. e4 (best by test) e5 (1... c5 2. Ke3 {oops} Nc6) ({only words}) 1-0 (forfeit)", 1);
    assert_eq!(
        move_text(&read.session),
        "1. e4 { best by test } 1... e5 { only words } ( 1... c5 { Ke3 oops Nc6 } ) 1-0"
    );
    assert!(read.warnings[0].starts_with("line 1: `best` in a variation") && !read.has_more, "{:?}", read.warnings);
}

#[test]
fn variations_nest_to_any_depth() {
    let moves = ["Nf6", "Ng1", "Ng8", "Nf3"].repeat(2500);
    let nested: String = moves.iter().map(|mv| format!("{mv} ({mv} ")).collect();
    let session = opened(format!("1. Nf3 {nested} {} *", ")".repeat(moves.len())), 1).session;
    let Saved::Game(resumed) = Saved::from_text(&Saved::Game(session.into()).to_text().unwrap()).unwrap() else {
        panic!("not a game")
    };
    assert_eq!(write(&resumed).matches('(').count(), moves.len());
}

#[test]
fn kif_pdn_and_sgf_keep_variations() {
    assert_kept(
        "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)+\n3 ２六歩(27)+\n4 投了\n\n変化：3手\n3 ２二角成(88)\n4 同　銀(31)+\n\
         \n変化：4手\n*先に\n4 同　飛(82)\n*疑問\n\n変化：2手\n2 ８四歩(83)\n3 中断\n",
        ExportFormat::Kif,
        "1. c4 g6 ( 1... b6 ) 2. h4 ( 2. Bxh8=+B Sxh8 ( { 先に } 2... Rxh8 { 疑問 } ) ) 1-0",
    );
    assert_kept(
        "1. 11-15 (1. 9-13 22-18 (1... 21-17)) 22-18 (22-17!) *",
        ExportFormat::Pdn,
        "1... fe5 ( 1... a5 2. cd4 ( 2. ab4 ) ) 2. cd4 ( 2. cb4 $1 ) *",
    );
    assert_kept(
        "(;GM[4]SZ[15];B[hh](;W[hi](;B[ii])(;B[gg]C[calm]))(;W[ig];B[aa]))",
        ExportFormat::Pgn,
        "1... h8 2. h7 ( 2. i9 a15 ) 2... i7 ( 2... g9 { calm } ) *",
    );
}

#[test]
fn writing_back_changes_no_byte_of_another_game() {
    let games =
        ["\u{feff}[White \"Réti\"]\n1.Nf3   *\n", "\nSome prose.\n\n", "1. d4 {é}\n d5 *\n", "\n[A \"b\"]\n1.c4 *"];
    for (encoding, line_end) in [(UTF_8, "\n"), (UTF_16LE, "\r\n"), (WINDOWS_1252, "\r\n"), (UTF_8, "\r")] {
        let bytes_of = |parts: &[&str]| {
            let text = parts.concat().replace('\n', line_end);
            encode(if encoding == WINDOWS_1252 { text.trim_start_matches('\u{feff}') } else { &text }, encoding)
                .unwrap()
        };
        for (number, part) in [(1, 0), (2, 2), (3, 3)] {
            let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), bytes_of(&games));
            fs::write(&file, &bytes).unwrap();
            let mut session = opened(bytes, number).into_session_of(file.path(), None, number);
            for comment in ["déjà vu", "Müller"] {
                session.tree.note_mut(NodeId::ROOT).set_prose(comment);
                write_back(&mut session, &Catalog::built_in()).unwrap();
                let bytes = fs::read(&file).unwrap();
                assert!(bytes.starts_with(&bytes_of(&games[..part])) && bytes.ends_with(&bytes_of(&games[part + 1..])));
                assert_eq!(write(&opened(bytes, number).session), write(&session));
            }
            session.tree.note_mut(NodeId::ROOT).set_prose("象");
            assert_eq!(write_back(&mut session, &Catalog::built_in()).is_err(), encoding == WINDOWS_1252);
        }
    }
    assert!(opened("1. e4 * 1. d4 *", 1).lines.is_none() && opened("1. e4 * 1. d4 *", 2).lines.is_none());
}

#[test]
fn writing_back_leaves_the_text_around_a_game_in_its_place() {
    let (before, after) = ("; Mine\n% Escaped\n\n", "\nRound two was in Riga.\n\n{Notes}\n[Event \"B\"]\n1. d4 *\n");
    let (file, text) =
        (tempfile::NamedTempFile::new().unwrap(), format!("{before}[Event \"A\"]\n1. e4 * {{own}}\n{after}"));
    fs::write(&file, &text).unwrap();
    let mut session = opened(text, 1).into_session_of(file.path(), None, 1);
    write_back(&mut session, &Catalog::built_in()).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with(before) && text.ends_with(&format!("\n\n1. e4 {{ own }} *\n{after}")), "{text}");
}
