//! Tests that options become rules, and each way in which a variant is left out.

use super::{Import, is_variants_ini};
use crate::catalog::{Catalog, Source};
use crate::game::Game;

fn source(name: &str, text: &str) -> Source {
    Source::checked(name, text.as_bytes()).unwrap()
}

fn imported(text: &str) -> Import {
    Import::of(&source("v.ini", text), &[])
}

/// The variant named `v`, from `fen` or its start, after `moves`.
fn played(text: &str, fen: &str, moves: &str) -> Game {
    let import = imported(text);
    assert!(import.is_whole(), "{:?}", import.messages);
    let rules = import.added_to(Catalog::built_in()).unwrap().rules("v").unwrap();
    let mut game = if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn legal(game: &Game, prefix: &str) -> String {
    let moves = game.legal_moves().into_iter().filter_map(|mv| game.coordinates(mv));
    let moves: std::collections::BTreeSet<_> = moves.filter(|mv| mv.starts_with(prefix)).collect();
    Vec::from_iter(moves).join(" ")
}

fn result(game: &Game) -> String {
    game.outcome().map_or("*".to_owned(), |outcome| outcome.to_string().split(' ').take(1).collect())
}

#[test]
fn a_child_of_a_built_in_game_has_only_the_keys_that_differ() {
    assert_eq!(imported("[v:chess]\nnMoveRule = 50").text, "[[game]]\nname = \"v\"\nbase = \"chess\"\n");
    assert_eq!(
        imported("[a:crazyhouse]\nmustCapture = true\n[b:a]\nnFoldRule = 0").text,
        "[[game]]\nname = \"a\"\nbase = \"crazyhouse\"\nmust_capture = true\n\
         quiet_limit = { moves = 50, piece = [\"pawn\"] }\n\n\
         [[game]]\nname = \"b\"\nbase = \"a\"\nrepetition = false\n"
    );
}

#[test]
fn a_custom_piece_takes_the_place_of_the_one_with_its_letter() {
    let text = "[v:chess]\ncustomPiece1 = n:WD";
    assert_eq!(legal(&played(text, "", ""), "b1"), "b1b3");
    assert_eq!(legal(&played(text, "7k/P7/8/8/8/8/8/K7 w", ""), "a7"), "a7a8b a7a8q a7a8r");
}

#[test]
fn a_piece_with_a_built_in_kinds_moves_is_that_kind() {
    let text = imported("[v:chess]\ncustomPiece1 = q:QN\npromotionPieceTypes = qrbn").text;
    assert!(text.contains("swap = { queen = \"amazon\" }") && !text.contains("[[piece]]"), "{text}");
}

#[test]
fn options_become_rules() {
    let stones = "[v]\nimmobile = p\nmaxFile = 3\nmaxRank = 3\nstartFen = 3/3/3[PPPPPpppp]\npieceDrops = true\n";
    let endings = [
        ("[v:chess]\nflagPiece = k\nflagRegion = e2", "", "e4 e5 Ke2", "1-0"),
        ("[v:chess]\ncheckCounting = true", "", "e4 f5 Qh5", "1-0"),
        ("[v:chess]\nextinctionValue = loss\nextinctionPieceTypes = q", "", "e4 d5 Qg4 Bxg4", "0-1"),
        ("[v:chess]\nstalemateValue = win", "k7/8/8/1Q6/8/8/8/K7 w", "Qb6", "0-1"),
        ("[v:chess]\nnFoldRule = 2\nnFoldValue = win", "", "Nf3 Nf6 Ng1 Ng8", "1-0"),
        ("[v:chess]\nnMoveRule = 1\nnMoveRuleTypes = -", "", "e4 e5", "1/2-1/2"),
        ("[v:chess]\nnMoveRule = 1", "", "e4 e5", "*"),
        ("[v:misere]", "", "f3 e5 g4 Qh4", "1-0"),
        ("[v:armageddon]", "k7/8/8/1Q6/8/8/8/K7 w", "Qb6", "0-1"),
        ("[v:chess]\nflagRegion = d5\nflagPieceSafe = true", "", "Nc3 e6 Nd5", "*"),
        ("[v:chess]\nflagRegion = d5\nflagPieceSafe = true", "", "Nc3 e5 Nd5", "1-0"),
        ("[v:jesonmor]", "", "b1c3 a9b7 c3b5 b7a9 b5d4 a9b7 h1g3 b7a9 e1f3 a9b7 f3e5 b7a9", "1-0"),
        (&format!("{stones}connectN = 3\nconnectVertical = false"), "", "a1 b1 a2 b2 a3", "*"),
        (&format!("{stones}connectN = 3"), "", "a1 b1 a2 b2 a3", "1-0"),
        (&format!("{stones}connectN = 3\nconnectValue = loss"), "", "a1 b1 a2 b2 a3", "0-1"),
    ];
    for (text, fen, moves, expected) in endings {
        assert_eq!(result(&played(text, fen, moves)), expected, "{text}");
    }
    let choices = [
        ("[v:chess]\ndoubleStep = false", "", "", "e2", "e2e3"),
        ("[v:chess]\nmustCapture = true", "", "e4 d5", "", "e4d5"),
        ("[v:chess]\nmobilityRegionWhiteKnight = a* b*", "", "", "b1", "b1a3"),
        ("[v:chess]\npromotionRank = 4\npromotionPieceTypes = r\nenPassantRegion = -", "", "", "e2", "e2e3 e2e4r"),
        ("[v:chess]\npromotedPieceType = n:q", "7k/8/N7/8/8/8/8/K7 w", "", "a6b8", "a6b8 a6b8+"),
        ("[v:crazyhouse]\ndropRegionWhite = a3 e8", "", "e4 d5 exd5 Qxd5", "P@", "P@a3"),
        ("[v:chess]\npromotionLimit = q:1 r:2", "7k/P7/8/8/8/8/8/KQR5 w", "", "a7", "a7a8b a7a8n a7a8r"),
        ("[v:chess]\npromotionPieceTypes = -", "1r5k/P7/8/8/8/8/8/K7 w", "", "a7", ""),
        ("[v:crazyhouse]\ndropChecks = false", "k7/8/8/8/8/8/8/7K[R] w", "", "R@a", ""),
        ("[v:coregal]", "7k/8/8/8/8/8/r7/1Q5K w", "", "b1a", "b1a2"),
        ("[v:makpong]", "7k/8/8/8/8/8/R7/K5r1 w", "", "a1", ""),
        ("[v:torishogi]", "6k/7/7/S6/SS5/7/K6[S] w", "", "S@a", ""),
        ("[v:shouse]", "", "", "b1a3", "b1a3 b1a3e b1a3h"),
        (&format!("{stones}enclosingDrop = top"), "", "a1", "", "P@a2 P@b1 P@c1"),
    ];
    for (text, fen, moves, prefix, expected) in choices {
        assert_eq!(legal(&played(text, fen, moves), prefix), expected, "{text}");
    }
}

#[test]
fn what_cannot_be_played_alike_is_left_out_with_its_line_and_option() {
    let cases = [
        (
            "[v:chess]\n\ntwoBoards = true",
            "v.ini:3: `v` is left out: `twoBoards`: fairyboard has no game on two boards",
        ),
        ("[v:chess]\nmustCaptrue = true", "did you mean `mustCapture`?"),
        ("[v:chess]\ncastling = no", "`castling` cannot be `no`; write true or false"),
        ("[v:chess]\ncastling", "has no `=`"),
        ("[v:ches]", "did you mean `chess`?"),
        ("[v:shatar]", "v.ini:1: `v` is left out: its parent's `shatarMateRule`: fairyboard has no mate that"),
        ("[v:chess", "has no `]`"),
        ("[v:chess]\ncheckmateValue = draw", "v.ini:2: `v` is left out: `checkmateValue`"),
        ("[v:coregal]\nflyingGeneral = true", "v.ini:2: `v` is left out: `flyingGeneral`"),
        ("[v:chess]\ncustomPiece1 = n:CC", "v.ini:2: `v` is left out: `customPiece1`"),
        ("[v:chess]\nmobilityRegionWhitePawn = *2 *4 *5", "v.ini:2: `v` is left out: `mobilityRegionWhitePawn`"),
        ("[v:atomic]\ncustomPiece1 = k:W", "never in play"),
        ("[v:chess]\ncastling = # off", "`castling` has no value"),
        ("[fogofwar:chess]", "hides pieces"),
        ("[Jieqi:xiangqi]", "hides pieces"),
        ("[v:shoshogi]", "a promotion to a spare royal"),
        ("[v:makruk]\ncountingRule = asean", "counts only as makruk does"),
        ("[v:micro]\nmandatoryPiecePromotion = false", "turns over on every square"),
        ("[v:shogi]\ndragonHorse = -", "a type that has no letter"),
        ("[v:shatranj]\nstalemateValue = draw", "`extinctionClaim`"),
        ("[v:atomic]\nextinctionPieceCount = 1", "when its royal is blown up"),
        ("[v:kinglet]\npromotionRank = 5\nenPassantRegion = -", "decides the game both ways"),
        ("[v:chess]\npromotionPieceTypes = *", "list the letters"),
        ("[v:chess]\ncastlingRookPieces = *", "name the pieces that castle"),
        ("[v:chess]\nstartFen = r5rk/8/8/8/8/8/8/R5RK w KQkq", "one side of a king"),
        ("[v:duck]\ncastlingKingsideFile = e", "castles away from its partner"),
        ("[v:grasshopper]\nstartFen = r5kr/2g5/8/8/8/8/2G5/R5KR w KQkq", "a piece that hops"),
        ("[v:berolina]\nenPassantRegion = *3 *6", "`enPassantRegion`"),
        ("[v:chess]\nmobilityRegionBlackPawn = *4 *5 *6", "no square that a pawn may not enter"),
        ("[v:knightmate]\nnMoveRule = 0\nnMoveRuleTypes = k", "overlooks a repetition"),
        ("[v:duck]\nimmobilityIllegal = true", "would offer other walls"),
        ("[v:minixiangqi]\nsoldierPromotionRank = 8", "beyond `maxRank`"),
        ("[v:gardner]\npromotionRank = 8", "write a rank from 1 to 5"),
        ("[v:chess]\nsilver = n\nnMoveRuleTypes = n", "overlooks a repetition"),
        ("[v:chess]\nnMoveRuleTypes = k", "would restart the count"),
        ("[v:3check]\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 10+10", "only 1 to 9 checks"),
        ("[v:chess]\nstartFen = 4k3/8/8/8/8/8/8/4KZ2", "no piece has the letter `Z`"),
    ];
    for (text, message) in cases {
        let import = imported(text);
        assert_eq!((import.imported, &*import.text), (0, ""), "{text}");
        assert!(import.messages.concat().contains(message), "{text}: {:?}", import.messages);
    }
}

#[test]
fn a_child_of_crazyhouse_keeps_the_fifty_move_rule() {
    let fen = "4k3/8/8/8/8/8/8/R3K3[N] w - - 99 80";
    assert_eq!(["Ra2", "N@a2"].map(|mv| result(&played("[v:crazyhouse]", fen, mv))), ["1/2-1/2", "*"]);
}

#[test]
fn a_dash_and_a_star_mean_what_they_do_in_fairy_stockfish() {
    let endings = [
        ("flagPiece = -\nflagRegion = e4", "e4", "1-0"),
        ("flagPiece = k\nflagRegion = e3 - e2", "e4 e5 Ke2", "*"),
        ("extinctionValue = loss\nextinctionPieceTypes = r-q", "e4 d5 Qg4 Bxg4", "*"),
    ];
    for (options, moves, expected) in endings {
        assert_eq!(result(&played(&format!("[v:chess]\n{options}"), "", moves)), expected, "{options}");
    }
    let line = |types| {
        let text = format!("[v:chess]\nstartFen = 4k3/8/8/8/8/8/8/N3N2K\nconnectN = 2\nconnectPieceTypes = {types}");
        result(&played(&text, "", "e1c2 e8e7 a1b3"))
    };
    assert_eq!(line("*"), "*");
    assert_eq!(line("n"), "1-0");
}

#[test]
fn the_old_options_for_the_double_step_are_read_one_at_a_time() {
    let steps = |text: &str| legal(&played(text, "4k3/8/8/8/8/2P5/1P6/P3K3 w", ""), "");
    for (text, doubles) in [
        ("[v:chess]\ndoubleStepRankMin = 1", [true, true, false]),
        ("[v:chess]\ndoubleStepRankMin = 3\ndoubleStepRank = 3", [false, true, true]),
        ("[a:chess]\ndoubleStepRank = 3\n[v:a]\ndoubleStepRankMin = 2", [false, true, false]),
    ] {
        assert_eq!(["a1a3", "b2b4", "c3c5"].map(|mv| steps(text).contains(mv)), doubles, "{text}");
    }
}

#[test]
fn castling_needs_the_option_and_a_right_in_the_start() {
    let castles = |text| legal(&played(text, "", "e4 e5 Nf3 Nf6 Be2 Be7"), "e1").contains("e1g1");
    assert!(!castles("[v:nocastle]\ncastling = true"));
    assert!(!castles("[v:georgian]\ncastling = true"));
    assert!(!castles("[a:nocastle]\n[v:a]\ncastling = true"));
    assert!(castles("[v:chess]\ncastling ="));
    assert!(!castles("[v:chess]\ncastling = false\ncastling ="));
}

#[test]
fn a_promoted_piece_goes_to_the_hand_as_the_last_pawn_type() {
    let text = "[v:crazyhouse]\ncustomPiece1 = x:W\npromotionPawnTypes = xp";
    assert!(played(text, "1r2k3/P7/8/8/8/8/8/4K3 w", "a8=N Rxa8").fen().contains("[p]"));
    assert!(imported(&text.replace("xp", "px")).messages[0].contains("is left out: `promotionPawnTypes`"));
}

#[test]
fn a_piece_that_would_face_only_walls_is_not_dropped_there() {
    let text = "[v:gorogoro]\nstartFen = k4/4*/5/5/5/K4[P] w\npromotionRegionWhite = *4 *5 *6";
    assert_eq!(legal(&played(text, "", ""), "P@e"), "P@e1 P@e2 P@e3");
}

#[test]
fn a_race_with_no_captures_counts_quiet_moves_as_they_come() {
    let text = "[v]\ncustomPiece1 = s:mW\nstartFen = 7s/8/8/8/8/8/8/S7\nflagRegion = e5\nnMoveRule = 2";
    assert_eq!(result(&played(text, "", "a1b1 h8h7 b1b2 h7h6")), "1/2-1/2");
}

#[test]
fn the_count_of_quiet_moves_starts_as_in_fairy_stockfish() {
    for (fields, count) in [("w - - 7 9", " 7 1"), ("w 7 9", " 7 1"), ("w - 7 9", " 9 1")] {
        let fen = played(&format!("[v:chess]\nstartFen = 4k3/8/8/8/8/8/8/R3K3 {fields}"), "", "").fen();
        assert!(fen.ends_with(count), "{fields}: {fen}");
    }
}

#[test]
fn a_range_that_fairy_stockfish_plays_otherwise_is_left_out() {
    let comes = |betza| imported(&format!("[v:chess]\ncustomPiece1 = n:{betza}")).is_whole();
    for betza in ["lD1", "A1", "nN1", "RW1", "R10", "WW2", "gR0"] {
        assert!(!comes(betza), "{betza}");
    }
    for betza in ["W1", "N1", "R2B3", "W0"] {
        assert!(comes(betza), "{betza}");
    }
}

#[test]
fn a_line_that_fairy_stockfish_would_misread_is_pointed_out() {
    for line in ["mustCapture = true # always", "mustCapture = true ", "  mustCapture = true"] {
        let import = imported(&format!("[v:chess]\n{line}"));
        assert!(
            import.messages[0].starts_with("v.ini:2: `v` is imported, but Fairy-Stockfish would misread"),
            "{line}"
        );
    }
    assert!(imported("[v:chess]\r\nmustCapture = true\r\nnMoveRule = 9 # short\r\n").messages.is_empty());
}

#[test]
fn a_child_is_left_out_with_its_parent_unless_it_undoes_the_option() {
    let import = imported("[a:chess]\ngating = true\n[b:a]\n[c:a]\ngating = false");
    assert_eq!(import.summary(), "1 variant imported, 2 left out");
    assert!(import.messages[1].starts_with("v.ini:2: `b` is left out") && import.text.contains("\"c\""));
}

#[test]
fn another_programs_display_and_evaluation_are_passed_over() {
    let import = imported("[v:chess]\npieceToCharTable = PNBRQ\npieceValueMg = p:90\nvariantTemplate = fairy");
    assert_eq!((import.text, import.messages), (imported("[v:chess]").text, Vec::new()));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let plain = imported("[v:chess]\nmustCapture = true\n").text;
    for text in [
        "\u{feff}[v:chess]\r\nmustCapture = true\r\n",
        "; mine\n# [old]\n  [ v : chess ]  ; why\n\n\tmustCapture=true # always",
    ] {
        assert_eq!(imported(text).text, plain, "{text:?}");
    }
}

#[test]
fn a_variant_that_is_left_out_never_plays_as_the_built_in_game_of_its_name() {
    let catalog = imported("[atomic:chess]\ngating = true").added_to(Catalog::built_in()).unwrap();
    assert!(catalog.rules("atomic").unwrap_err().to_string().contains("`gating`"));
}

#[test]
fn a_variant_with_a_built_in_games_name_does_not_change_the_children_of_that_game() {
    let game = played("[v:kingofthehill]\n[chess:nocastle]\nmustCapture = true", "", "e4 d5");
    assert_eq!(legal(&game, "e4"), "e4d5 e4e5");
}

#[test]
fn a_parent_that_we_have_is_the_base() {
    for name in ["chess", "crazyhouse", "atomic", "antichess", "horde", "racingkings", "capablanca", "xiangqi", "shogi"]
    {
        let text = imported(&format!("[v:{name}]")).text;
        assert!(text.contains(&format!("base = \"{name}\"")), "{text}");
    }
}

#[test]
fn the_endings_of_xiangqi_minishogi_shogi_and_makruk_are_inherited_and_can_be_changed() {
    let chase = ("2ba5/9/5k2b/3r4P/1C7/P4nP2/2P1p4/4R4/5K3/3A2BN1 b", "d7b7 b6d6 b7d7 d6b6 ".repeat(2));
    let repetition = ("", "a1b2 e5d4 b2a1 d4e5 ".repeat(3));
    let count = ("8/8/8/k7/8/8/8/1RR1K3 w - 16 16 9", "e1e2".to_owned());
    let impasse = ("K8/+R+BS6/+P+P+P+P+P+P+P2/9/9/9/9/9/8k[RB] b - - 0 1", "i1h1".to_owned());
    for (text, (fen, moves), expected) in [
        ("[v:xiangqi]", &chase, "1-0"),
        ("[v:xiangqi]\nchasingRule = none", &chase, "1/2-1/2"),
        ("[v:manchu]", &chase, "1/2-1/2"),
        ("[v:manchu]\nchasingRule = axf", &chase, "1-0"),
        ("[v:minishogi]", &repetition, "0-1"),
        ("[v:minishogi]\nnFoldValue = win", &repetition, "1-0"),
        ("[v:minishogi]\nnFoldValue = draw", &repetition, "1/2-1/2"),
        ("[v:makruk]", &count, "1/2-1/2"),
        ("[v:chess]\ncountingRule = makruk", &count, "1/2-1/2"),
        ("[v:shogi]", &impasse, "1-0"),
    ] {
        assert_eq!(result(&played(text, fen, moves)), expected, "{text}");
    }
}

#[test]
fn an_inherited_ending_that_does_not_fit_is_pointed_out() {
    let import = imported("[v:makruk]\npieceDrops = true\ncapturesToHand = true");
    assert!(import.is_whole() && import.messages[0].contains("is imported, but it has no counting"));
    assert!(imported("[a:makruk]\n[b:xiangqi]\n[c:minishogi]").messages.is_empty());
}

#[test]
fn the_two_formats_are_told_apart_by_their_contents() {
    assert!(is_variants_ini(&source("mine.txt", "[v:chess]")));
    assert!(is_variants_ini(&source("empty.INI", "")));
    assert!(!is_variants_ini(&source("pieces.ini", "[game.v]\nbase = 'chess'\ncastling = false")));
    assert!(!is_variants_ini(&source("pieces.toml", "[peice]\nname = 'x'")));
}

/// `INSTA_UPDATE=always` writes the file afresh.
#[test]
fn the_further_games_are_the_parents_that_can_be_imported_and_are_not_built_in() {
    let built_in = Catalog::built_in();
    let names = super::parents::PARENTS.keys().filter(|name| built_in.game_called(name).is_none());
    let sections = std::collections::BTreeSet::from_iter(names.map(|name| format!("[{name}:{name}]\n")));
    let header =
        "# Variants that play by name, as `import` translates them from parents.ini. A test keeps this file so.";
    let text = format!("{header}\n\n{}", imported(&String::from_iter(sections)).text);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/variants.toml");
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_further_game_plays_by_name_unless_the_user_has_one_of_that_name() {
    assert_eq!(Game::new(&Catalog::built_in().rules("Courier").unwrap()).legal_moves().len(), 26);
    let own = Catalog::parse("mine", "game = { name = 'courier', base = 'gardner' }").unwrap();
    assert_eq!(Game::new(&own.rules("courier").unwrap()).legal_moves().len(), 7);
    assert_eq!(Game::new(&own.rules("minixiangqi").unwrap()).legal_moves().len(), 19);
    assert!(own.rules("minixiangq").unwrap_err().to_string().contains("did you mean `minixiangqi`?"));
}
