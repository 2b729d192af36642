//! Xiangqi's PGN, in its three notations and its encodings.

use encoding_rs::{BIG5, GB18030, UTF_8};

use crate::Home;

#[test]
fn every_notation_is_read_with_or_without_tags() {
    let home = Home::new();
    let expected = home.output("replay xiangqi h3e3 h10g8 h1g3");
    for text in [
        "[Game \"Chinese Chess\"] [Format \"ICCS\"] 1. H2-E2 H9-G7 2. H0-G2",
        "[Format \"iccs\"] 1. h2e2 h9g7 2. h0g2",
        "[Red \"A\"] 1. h2e2 h9g7 2. h0g2",
        "[Variant \"xiangqi\"] 1. h3e3 h10g8 2. h1g3",
        "1. C2.5 H8+7 2.N2+3",
        "炮二平五 马８进７ 马二进三",
        "1．炮二平五　馬8進7\n2、傌二進三",
    ] {
        assert_eq!(home.write("a.pgn", text).output("replay a.pgn"), expected, "{text}");
    }
}

#[test]
fn a_soldier_that_is_named_by_digits_has_no_move_number() {
    let (home, fen) = (Home::new(), "3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/4K4 w");
    let expected = home.output(&format!("replay xiangqi --fen '{fen}' g8f8 d10d9 c7b7"));
    for moves in ["1. 13.4 K4+1 2. 27.8", "1.13=4 K4+1 2.27=8", "1. 前兵三平四 将４进１ 2. 后兵平八"] {
        home.write("a.pgn", format!("[Game \"Xiangqi\"] [FEN \"{fen}\"] {moves}"));
        assert_eq!(home.output("replay a.pgn"), expected, "{moves}");
    }
}

#[test]
fn ranks_that_could_count_from_0_or_1_are_refused_with_the_choices() {
    let home = Home::new();
    let record = |rest| format!("[Variant \"xiangqi\"] [FEN \"3k5/9/9/9/9/9/9/R8/R8/4K4 w\"]\n{rest}");
    let refusal = "line 2: move 1. `a2b2`: more than one move fits; write R-=8 or R+=8, or add the tag [Format";
    home.write("a.pgn", record("1. a2b2")).refuses("replay a.pgn", 1, refusal);
    assert!(home.write("a.pgn", record("[Format \"ICCS\"] 1. a2b2")).output("replay a.pgn").contains("/1R7/R8/"));
    assert!(home.write("a.pgn", record("1. a2b2 d10d9")).output("replay a.pgn").contains("/R8/1R7/"));
    home.write("a.pgn", "[Game \"Xiangqi\"] 1. h2e2 h9g7\n2. h0h1").refuses(
        "replay a.pgn",
        1,
        "line 2: move 2. `h0h1`",
    );
}

#[test]
fn a_record_plays_on_past_a_perpetual_check_and_keeps_its_result() {
    let (home, cycle) = (Home::new(), "R9+1 K4+1 R9-1 K4-1 ");
    home.write("a.pgn", format!("[FEN \"3k5/R8/9/9/9/9/9/9/9/4K4 w\"] {} R9-1 1-0", cycle.repeat(4)));
    let read = home.output("replay a.pgn");
    assert!(read.starts_with("fen: 3k5/9/R8/") && read.ends_with("result: 1-0 (as recorded)\n"), "{read}");
}

#[test]
fn joined_games_may_each_have_their_own_encoding() {
    // In Big5, 許 ends in a backslash and 開 in a closing brace. In GBK, 謝 ends in `x` and 倉 in a closing brace.
    let text = "[Red \"許\"]\n[Black \"謝\"]\n1. 炮二平五 {開倉} 馬８進７ *\n";
    let (home, encodings) = (Home::new(), [GB18030, UTF_8, BIG5]);
    home.write("a.pgn", encodings.map(|encoding| encoding.encode(text).0).concat());
    for number in 1..=encodings.len() {
        let export = home.output(&format!("replay a.pgn --game {number} --pgn"));
        assert!(export.contains("[White \"許\"]\n[Black \"謝\"]"), "{export}");
        assert!(export.ends_with("1. Che3 { 開倉 } 1... Ng8 *\n\n"), "{export}");
    }
}

#[test]
fn a_line_of_gbk_that_is_also_utf_8_is_read_as_gbk() {
    let bytes = GB18030.encode("1. 帅5进1\n将5进1\n2. 帅5平4\n").0;
    let home = Home::new();
    assert_eq!(home.write("a.pgn", bytes).output("replay a.pgn"), home.output("replay xiangqi e1e2 e10e9 e2f2"));
}
