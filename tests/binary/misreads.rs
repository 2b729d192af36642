//! Records from other programs are read rightly or refused, and never taken for another game.

use crate::Home;

fn last_position(text: &str) -> String {
    let ran = Home::new().feed("replay -", text);
    assert_eq!((ran.code, &*ran.err), (0, ""), "{text}");
    ran.out
}

#[test]
fn records_of_other_programs_are_read_rightly_or_refused_with_their_place() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/foreign");
    for row in include_str!("../data/foreign/expected.tsv").lines() {
        let (home, fields) = (Home::new(), row.split('\t').collect::<Vec<_>>());
        let command = format!("replay {}", fields[0]);
        home.write(fields[0], std::fs::read(folder.join(fields[0])).unwrap());
        if let Some(refusal) = fields.get(2) {
            home.refuses(&command, 1, refusal);
            continue;
        }
        let read = home.output(&command);
        assert!(read.starts_with(&format!("fen: {}", fields[1])), "{row}: {read}");
        assert_eq!(last_position(&home.output(&format!("{command} --pgn"))), read, "{row}");
    }
}

#[test]
fn a_word_that_may_be_a_move_is_never_passed_over() {
    for (text, refusal) in [
        ("1. e4 5754 2. Nf3", "move 1... `5754`"),
        ("1. e4 e5 2. 7193 *", "move 2. `7193`"),
        ("1. e4 e5 2. Nf3 2837 *", "move 2... `2837`"),
        ("1.5255 5755", "move 1. `5255`"),
        ("[Event \"?\"]\n5255 5755", "move 1. `5255`"),
        ("[Variant \"four-in-a-row\"]\n1. 4 9", "move 1... `9`"),
        ("[Event \"?\"]\n11-15 23-20", "move 1... `23-20`"),
        ("1. e4 % e5 2. Nf3", "move 1... `%`"),
        ("[Variant \"shogi\"]\n1. c4 g6 2. Bxh8+ Sxh8 3. N*5e", "move 3. `N*5e`"),
        ("1. e4 d5 2. Exd5", "E is no piece of chess"),
        ("[Game \"Sittuyin\"]\n1. e4", "line 1: its Game tag"),
        ("[GameType \"22\"]\n1. c2-c4", "line 1: its GameType tag"),
    ] {
        Home::new().write("a.pgn", text).refuses("replay a.pgn", 1, refusal);
    }
}

#[test]
fn digits_alone_are_moves_but_a_heading_is_not() {
    let expected = last_position("1. e4 e5 2. Nf3");
    for text in
        ["1 5254 5755 2 7163", "1. 5254 5755 2. 7163 *", "1 5254 {a} 5755 2 7163", "1858\n[Event \"?\"] e4 e5 Nf3"]
    {
        assert_eq!(last_position(text), expected, "{text}");
    }
    assert_eq!(last_position("10-12 May\n[Event \"?\"] e4 e5 Nf3"), expected);
    assert!(Home::new().feed("replay - --pgn", "5254 5755 {a} 7163").out.contains("1. e4 e5 { a } 2. Nf3"));
}

#[test]
fn promoted_pieces_are_read_by_the_letters_of_pychess() {
    let record = |moves| format!("[Variant \"shogi\"] [FEN \"k8/9/9/2P1R1B2/9/9/9/9/4K4[] w\"] {moves}");
    assert_eq!(
        last_position(&record("Pc7=G Ka8 Bh7=H Ka9 Re7=D Ka8 Gd7 Ka9 Hh6 Ka8 Df6")),
        last_position(&record("c6c7+ Ka8 g6h7+ Ka9 e6e7+ Ka8 c7d7 Ka9 h7h6 Ka8 e7f6"))
    );
    Home::new().write("a.pgn", record("Re7=H")).refuses("replay a.pgn", 1, "not a promotion on offer");
}

#[test]
fn a_game_is_inferred_only_if_no_other_fits() {
    let home = Home::new();
    assert_eq!(last_position("P-7f P-3d"), home.output("replay shogi c3c4 g7g6"));
    assert_eq!(last_position("1. P-5c"), home.output("replay minishogi a2a3"));
    for (text, refusal) in [
        ("1. P-7e", "(it names no game, and was read as shogi)"),
        ("1. c3-d4", "(it names no game, and was read as chess)"),
        ("[Variant \"shogi\"] 1. c4 g6 2. Bxh8 i6 3. Bg7+ K@e5", "move 3... `K@e5`"),
    ] {
        home.write("a.pgn", text).refuses("replay a.pgn", 1, refusal);
    }
}

#[test]
fn the_black_player_of_ataxx_programs_is_our_first() {
    let home = Home::new();
    let players = "[Black \"First\"] [White \"Second\"]";
    let export = home.feed("replay - --pgn", format!("{players} [FEN \"x5o/7/7/7/7/7/o5x x\"] 1. a7c5 a2 1-0")).out;
    assert!(export.contains("[White \"First\"]\n[Black \"Second\"]\n[Result \"1-0\"]"), "{export}");
    assert_eq!(home.feed("replay - --pgn", &export).out, export);
}

#[test]
fn a_built_in_game_with_other_names_needs_no_definitions() {
    let home = Home::new();
    home.write("pieces.toml", "game = { name = 'shogi', base = 'shogi', sides = ['Up', 'Down'] }");
    assert!(!home.output("replay shogi P-7f --pgn").contains("%fairyboard"));
    home.write("a.pgn", "[Variant \"shogi\"] 1. P-3d").refuses("replay a.pgn", 1, "Up");
}

#[test]
fn move_numbers_need_no_dots_and_other_tags_can_name_the_game() {
    let expected = last_position("1. e4 e5 2. Nf3 Nc6");
    for text in
        ["1 e4 e5 2 Nf3 Nc6 3", "[Game \"7\"]\n1 e4 1 ... e5\n  % 2 d4\n2 . Nf3 Nc6", "[Game \"Chess\"] e4 e5 Nf3 Nc6"]
    {
        assert_eq!(last_position(text), expected, "{text}");
    }
    assert_eq!(last_position("[Game \"Xiangqi\"] 1. Che3"), Home::new().output("replay xiangqi Che3"));
    let export = Home::new().feed("replay - --pgn", "[Game \"Friendly\"] [Variant \"Standard\"] e4 e5 Nf3 Nc6").out;
    assert_eq!(last_position(&export), expected);
}

#[test]
fn a_plus_that_could_check_or_promote_is_told_by_the_rest_of_the_record() {
    let [declined, promoted] =
        ["c4 g6 b2h8 i6 h8g7", "c4 g6 b2h8 i6 h8g7+"].map(|moves| Home::new().output(&format!("replay shogi {moves}")));
    let record = |moves: &str| format!("[Variant \"shogi\"]\n{moves}");
    assert_eq!(last_position(&record("1. c4 g6 2. Bxh8 i6 3. Bg7+")), declined, "as our exports had it");
    assert_eq!(last_position(&record("1. c4 g6 2. Bxh8 i6 3. Bg7=B+")), declined);
    assert_eq!(last_position(&record("1. c4 g6 2. Bxh8 i6 3. Bg7=+B+")), promoted);
    let (home, refusal) = (Home::new(), "more than one move fits; write Bg7=B or Bg7=+B");
    home.write("a.pgn", record("1. Pc4 Pg6 2. Bxh8 Pi6 3. Bg7+")).refuses("replay a.pgn", 1, refusal);
    home.refuses("replay shogi c4 g6 Bxh8 i6 Bg7+", 1, refusal);
}

#[test]
fn a_record_of_a_built_in_game_is_played_by_the_built_in_rules() {
    let (home, record) = (Home::new(), "1. Nf3 Nf6");
    home.write(
        "pieces.toml",
        "piece = [{ name = 'knight', symbol = 'N', betza = 'C' }, { name = 'mine', symbol = 'M', betza = 'W' }]",
    );
    for tag in ["", "[Variant \"Standard\"]", "[Variant \"Atomic\"]"] {
        assert_eq!(home.feed("replay -", format!("{tag} {record}")).out, last_position(record), "{tag}");
    }
    assert!(!home.feed("replay - --pgn", record).out.contains("%fairyboard"));
    assert_eq!(home.feed("replay -", "[Variant \"breakthrough\"] [Swap \"breaker=mine\"] 1. Ma3").code, 0);
    assert!(home.feed("replay -", "[Swap \"rook=mine\"] 1. Nf3").err.contains("its Swap tag"));
}

#[test]
fn an_export_has_its_marks_as_nags_and_its_tags_in_the_standard_order() {
    let text = "[WhiteElo \"1\"] [Variant \"Atomic\"] [ECO \"A00\"] [Black \"B\"] [FEN \"k7/7p/8/8/8/8/8/KR6 w\"] 1. Rb2± $5 h6?? *";
    let export = Home::new().feed("replay - --pgn", text).out;
    let tags: Vec<&str> = export.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(tags.join(" "), "Event Site Date Round White Black Result ECO FEN SetUp Variant WhiteElo");
    assert!(export.ends_with("\n1. Rb2 $5 $16 h6 $4 *\n\n"), "{export}");
}
