use std::path::PathBuf;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::Home;

const SAVES: &str = ".local/state/fairyboard/saves";
const GAME: &str = include_str!("../data/format-1/game.toml");

impl Home {
    /// The saves' files, oldest first.
    pub fn save_paths(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path(SAVES)).into_iter().flatten().map(|entry| entry.unwrap().path());
        let mut paths: Vec<PathBuf> =
            entries.filter(|path| path.extension().is_some_and(|extension| extension == "toml")).collect();
        paths.sort();
        paths
    }

    fn saves(&self) -> Vec<String> {
        let mut saves: Vec<String> =
            self.save_paths().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
        saves.sort();
        saves
    }
}

#[test]
fn format_1_opens_whole() {
    let home = Home::new();
    home.write("pieces.toml", "broken").write("game.toml", GAME);
    home.write("sandbox.toml", include_str!("../data/format-1/sandbox.toml"))
        .write("battleship.toml", include_str!("../data/format-1/battleship.toml"));
    home.write(".config/fairyboard/settings.toml", include_str!("../data/format-1/settings.toml"));
    assert_eq!(
        home.output("replay game.toml"),
        "fen: rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBDKBNR b KQkq - 0 2\nresult: 1-0 (resignation)\n"
    );
    let mut game = home.open("resume game.toml");
    game.sees("chess, white:queen=dragon · White wins: resignation").send("s").sees("D  dragon").sees("K  king");
    game.send("mopponent\r").sees("3 of 8").send("m");
    game.send("u").sees("Black to move").send("U").sees("White wins: resignation");
    game.send("U").sees("2. exd5       Qxd5").sees("White  5:0").sees("30 pieces");
    home.open("resume sandbox.toml")
        .sees("2 pieces share 2 types")
        .sees("dragon")
        .send("U")
        .sees("1 piece ")
        .send("uuuu")
        .sees("1 piece shares 1 type");
    home.open("resume battleship.toml")
        .sees("Pass to Player 2")
        .send("\r")
        .sees("Player 2 to fire, 1 shot left")
        .sees("A1: SUNK Skiff, E5: MISS");
    assert_eq!(home.read("game.toml"), GAME);
}

#[test]
fn the_saves_in_the_manual_open() {
    let examples: Vec<&str> = include_str!("../../docs/saves.md")
        .split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let home = Home::new();
    home.write("a.toml", examples[0]).write(".config/fairyboard/settings.toml", examples[1]);
    assert!(!home.open("resume a.toml").sees("Black to move").sees("? help").text().contains("settings"));
}

#[test]
fn a_game_comes_back_with_its_history_after_its_file_has_gone() {
    let home = Home::new();
    home.open("play chess").sees("to move").send("\r\tq").exit();
    assert!(home.saves().is_empty());
    home.output("init");
    home.open("play dragon-chess").sees("to move").moves("e4 e5 De2").send("uq").exit();
    std::fs::remove_file(home.path("pieces.toml")).unwrap();
    home.open("").sees("Unfinished: dragon-chess, 1 move");
    home.open("resume")
        .sees("1. e4         e5")
        .send("U")
        .sees("2. De2")
        .send("uuu")
        .sees("Moves")
        .moves("d4")
        .sees("1. d4");
    assert_eq!(home.saves().len(), 1);
}

#[test]
fn two_copies_of_one_game_keep_both_continuations() {
    let home = Home::new();
    let mut first = home.open("play chess");
    first.sees("to move").moves("e4").sees("1. e4");
    let mut second = home.open("resume");
    second.sees("1. e4").moves("c5").sees("c5");
    first.moves("e5").sees("e5").send("q").exit();
    second.moves("Nf3").sees("Nf3").send("q").exit();
    let saves = home.saves();
    assert!(
        saves.len() == 2
            && saves[0].contains(r#"["e2e4", "e7e5"]"#)
            && saves[1].contains(r#"["e2e4", "c7c5", "g1f3"]"#),
        "{saves:?}"
    );
}

#[test]
fn every_move_shown_survives_a_kill() {
    let moves: Vec<String> = ('a'..='h').flat_map(|file| [format!("{file}3"), format!("{file}6")]).collect();
    for seed in 0..8 {
        let (home, mut random) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut terminal = home.open("play chess");
        terminal.sees("to move").moves(&moves[0]).sees("1. a3");
        for text in &moves[1..random.random_range(2..moves.len())] {
            terminal.moves(text);
            std::thread::sleep(std::time::Duration::from_micros(random.random_range(0..4000)));
        }
        terminal.signal(Signal::KILL).exit();
        let (screen, save) = (terminal.text(), home.saves().remove(0));
        assert!(
            moves.iter().all(|text| !screen.contains(text) || save.contains(&format!("{text}\""))),
            "{screen}\n{save}"
        );
        home.open("resume").sees("to move");
    }
}

#[test]
fn a_bad_save_is_named_left_alone_and_hides_no_other() {
    let cut = &GAME[..GAME.find("[game.declared]").unwrap()];
    for (text, cause) in [
        ("", "is empty"),
        (cut, "cut off"),
        (&GAME.replace("format = 1", "format = 99"), "newer than"),
        (&GAME.replace("e4d5", "e4e6").replace("finished = true", "finished = false"), "damaged (move 2"),
        (&GAME.replace("level = 3", "level = ]"), "damaged (line"),
    ] {
        let home = Home::new();
        home.open("play chess").sees("to move").moves("h4").send("q").exit();
        let bad = format!("{SAVES}/9999999999999.toml");
        home.write(&bad, text).refuses(&format!("resume {bad}"), 1, cause);
        home.open("resume").sees("1. h4").sees("passed over").send("msaved\r").sees("chess, 1 move");
        assert_eq!(home.read(&bad), text);
    }
}

#[test]
fn when_writes_fail_play_goes_on_and_the_last_good_save_survives() {
    let home = Home::new();
    home.open("play chess").sees("to move").moves("e4").send("q").exit();
    let before = home.saves();
    let mut terminal = home.open_in_shell("ulimit -f 1; exec \"$0\" resume");
    terminal.sees("1. e4").moves("e5 d4").sees("2. d4").sees("Not saved").send("q").sees("Quit without it");
    terminal.send("d").sees("the game was not saved");
    assert_eq!(home.saves(), before);
}

#[test]
fn settings_outlive_the_program_and_a_mistake_in_them_is_reported() {
    let home = Home::new();
    home.open("play chess").sees("♔").send("mtheme\rl\x03").exit();
    home.open("play chess").sees("K  king");
    home.write(".config/fairyboard/settings.toml", "\ntheme = 'plaid'").open("").sees("settings.toml, line 2");
}

#[test]
fn a_pgn_file_is_resumed() {
    Home::new()
        .write("a.pgn", "1. e4 *\n\n1. d4 *")
        .open("resume a.pgn")
        .sees("first of several")
        .moves("e5")
        .sees("1. e4        ▸e5");
}

#[test]
fn format_2_opens_whole() {
    let home = Home::new();
    home.write("imported.toml", include_str!("../data/format-2/imported.toml"))
        .write("rematch.toml", include_str!("../data/format-2/rematch.toml"))
        .write("battleship.toml", include_str!("../data/format-2/battleship.toml"));
    let moves = "{ Before. } 1. e4 $1 { Best by \"test\". } 1... e5 2. Qh5 $6 $14 1-0";
    assert!(home.output("replay imported.toml --pgn").contains(moves));
    assert!(home.output("replay rematch.toml --pgn").contains(r###"picture = ["..#..", ".###.","###));
    home.open("resume rematch.toml").sees("Player 1 (1)").send("U").sees("agreement · Player 2 0.5, Player 1 1.5");
    home.open("resume battleship.toml").sees("Computer wins by resignation");
}

#[test]
fn format_3_opens_whole() {
    let home = Home::new();
    home.write("game.toml", include_str!("../data/format-3/game.toml"))
        .write("sandbox.toml", include_str!("../data/format-3/sandbox.toml"));
    assert_eq!(
        home.output("replay game.toml"),
        "fen: r3k3rg/1ppppppppp/10/p9/4**4/4**4/9P/10/PPPPPPPPP1/1KR5RG b kq - 1 2\nresult: *\n"
    );
    home.open("resume game.toml").sees("2. O-O-O").send("U").sees("b7");
    home.open("resume sandbox.toml")
        .sees("k  l")
        .sees("f6 · empty")
        .send("j")
        .sees("f5 · a wall")
        .send("Ukhh")
        .sees("d6 · a griffon");

    home.write("pieces.toml", include_str!("../data/format-3/pieces.toml"));
    assert!(home.output("check").contains("no mistakes, 0 warnings"));
}

#[test]
fn format_4_opens_whole_in_the_middle_of_a_turn() {
    let home = Home::new();
    home.write("game.toml", include_str!("../data/format-4/game.toml"));
    assert_eq!(
        home.output("replay game.toml"),
        "fen: rnb1kbnr/ppp1pppp/8/3q4/4P3/*7/PPPP1PPP/RNBQKBNR[p] w KQkq - 1 3 e4,*\nresult: *\n"
    );
    home.open("resume game.toml").sees("wall");
}

/// Older releases wrote a rook's range as 7, and the pawn's rank as its squares.
#[test]
fn a_game_with_kinds_for_8x8_alone_is_still_the_built_in_one() {
    let home = Home::new();
    home.write("old.toml", include_str!("../data/format-2/pieces.toml"));
    assert_eq!(home.output("--pieces old.toml perft amazon 3"), home.output("perft amazon 3"));
    assert!(!home.output("--pieces old.toml replay amazon e4 --pgn").contains("%fairyboard"));
}

#[test]
fn format_2_keeps_tags_and_a_game_played_here_has_its_date() {
    let home = Home::new();
    let export = home.write("a.toml", include_str!("../data/format-2/game.toml")).output("replay a.toml --pgn");
    assert!(
        ["[Event \"Club \\\"Winter\\\" Cup\"]", "[Date \"2026.12.25\"]", "[ECO \"B01\"]"]
            .iter()
            .all(|tag| export.contains(tag))
    );
    home.write("a.pgn", "[White \"Ann\"] [ECO \"B00\"] e4")
        .open("resume a.pgn")
        .sees("1.▸e4")
        .moves("e5")
        .send("q")
        .exit();
    home.open("play chess").sees("to move").moves("d4").send("q").exit();
    let exports: Vec<String> = home.saves().iter().map(|save| home.feed("replay - --pgn", save).out).collect();
    let of = |mv| exports.iter().find(|export| export.contains(mv)).unwrap();
    assert!(
        ["[Date \"????.??.??\"]", "[White \"Ann\"]", "[ECO \"B00\"]"].iter().all(|tag| of("1. e4 e5").contains(tag))
    );
    assert!(of("1. d4").contains("[Date \"2"));
}

#[test]
fn saved_is_true_even_after_the_folder_was_deleted() {
    let home = Home::new();
    let delete = || std::fs::remove_dir_all(home.path(".local/state")).unwrap();
    let mut first = home.open("play chess");
    first.sees("to move").moves("e4").sees("1. e4");
    delete();
    first.send("q").sees("Saved.").exit();

    let mut first = home.open("resume");
    first.sees("1. e4");
    delete();
    first.moves("e5").sees("e5");
    home.open("resume").sees("e5").moves("d4").send("q").exit();
    first.moves("Nf3").send("q").exit();
    let saves = home.saves();
    assert!(saves.len() == 2 && saves[0].contains("g1f3") != saves[1].contains("g1f3"), "{saves:?}");
    assert!(saves.iter().any(|save| save.contains("d2d4")));
}

#[test]
fn a_game_that_cannot_be_saved_is_not_left_without_a_question() {
    let home = Home::new();
    let mut terminal = home.write(".local/state", "a file").open("play chess");
    terminal.sees("to move").moves("e4").sees("Not saved").send("mnew\rquintet\r").sees("This game is not saved");
    terminal.send("b").moves("e5").sees("1. e4         e5").send("mnew\rquintet\r").sees("Go on without it");
    terminal.send("wfirst.toml\r").sees("quintet · White to move").moves("a2b2").send("\x03").sees("Quit without it");
    terminal.send("wsecond.toml\r").sees("Saved in the file that you named").exit();
    assert!(home.read("first.toml").contains("e7e5") && home.read("second.toml").contains("a2b2"));
}

#[test]
fn what_a_killed_run_leaves_is_cleared_but_not_what_a_live_one_holds() {
    let home = Home::new();
    let names = |folder: &str| std::fs::read_dir(home.path(".local/state/fairyboard").join(folder)).unwrap().count();
    let mut live = home.open("play chess");
    live.sees("to move").moves("d4").sees("1. d4");
    home.open("play chess").sees("to move").moves("e4").sees("1. e4").signal(Signal::KILL).exit();
    home.write(&format!("{SAVES}/.1-2.toml.Ab3dEf"), "half");
    assert_eq!((names("locks"), names("saves")), (2, 3));
    home.open("").sees("to move");
    assert_eq!((names("locks"), names("saves")), (1, 2));
}

#[test]
fn format_5_keeps_the_time_to_think() {
    let home = Home::new();
    home.write("game.toml", include_str!("../data/format-5/game.toml"));
    assert!(home.output("replay game.toml --pgn").contains("[Black \"fairyboard 0.05 seconds a move\"]"));
    let mut game = home.open("resume game.toml");
    game.sees("1. e4").moves("a3").sees("2. a3").sees("White to move");
    game.send("mopponent\r").sees("0.05 seconds a move").send("l3").sees("3 of 8");
    game.send("t").sees("on all cores").send("\r").sees("1 second a move (in use)");
    assert!(home.saves()[0].contains("\nthink = 1000\n"));
    home.refuses("play chess --think 0", 2, "seconds from 0.01 to 3600");
    home.refuses("play chess --think 5 --level 3", 2, "cannot be used with");
}

#[test]
fn an_older_save_keeps_its_rules_and_takes_the_names_and_notation_of_its_game() {
    let home = Home::new();
    home.write("game.toml", include_str!("../data/format-5/xiangqi.toml"));
    home.open("resume game.toml").sees("C2=5").sees("Red to move").moves("H2+3").sees("Black to move");
    let save = &home.saves()[0];
    assert!(save.contains("notation = \"wxf\"") && !save.contains("chase"), "{save}");
}

#[test]
fn format_6_keeps_names_looks_and_the_classics_endings() {
    for (save, seen, mv, next, key) in [
        (include_str!("../data/format-6/xiangqi.toml"), "楚", "H2+3", "Black to move", "chase"),
        (include_str!("../data/format-6/shogi.toml"), "P-7f", "P-3d", "Sente to move", "impasse"),
        (include_str!("../data/format-6/makruk.toml"), "khon", "e5", "White to move", "counting"),
    ] {
        let home = Home::new();
        home.write("game.toml", save).open("resume game.toml").sees(seen).moves(mv).sees(next);
        assert!(home.saves()[0].contains(&format!("\n{key} = ")), "{key}");
    }
}

#[test]
fn a_read_only_save_goes_on_in_a_new_file() {
    let (home, save) = (Home::new(), format!("{SAVES}/1.toml"));
    home.write(&save, GAME).chmod(&save, 0o444);
    home.open(&format!("resume {save}")).sees("resignation").send("q").exit();
    assert_eq!(home.saves(), [GAME]);
    home.open(&format!("resume {save}")).sees("resignation").send("uq").sees("Saved.").exit();
    assert_eq!((home.saves().len(), &*home.read(&save)), (2, GAME));
}

#[test]
fn each_damaged_file_is_named_on_the_screen() {
    let home = Home::new();
    home.open("play chess").sees("to move").moves("h4").send("q").exit();
    home.write(&format!("{SAVES}/9999999999998.toml"), "").write(&format!("{SAVES}/9999999999999.toml"), &GAME[..99]);
    home.write(".config/fairyboard/settings.toml", "theme = ").write(".cache/fairyboard/weights/cut.txt", "[00");
    for line in ["resume", ""] {
        let mut terminal = home.open(line);
        terminal.sees("4 files cannot be used");
        for name in ["9999999999998.toml", "9999999999999.toml", "settings.toml, line 1", "cut.txt"] {
            terminal.sees(name);
        }
    }
}

#[test]
fn a_piece_in_the_making_survives_a_hang_up_and_a_kill() {
    let home = Home::new();
    home.open("design").sees("Never moves").send("\r3nyak\r").sees("yak · not saved").close().exit();
    home.open("").sees("Unfinished: the piece yak, 1 move");
    home.open("design knight").sees("my-knight").send("q").exit();
    home.open("resume")
        .sees("yak · not saved")
        .sees("range = 3")
        .send("5")
        .sees("range = 5")
        .signal(Signal::KILL)
        .exit();
    let mut terminal = home.open("design");
    terminal.sees("as you left it").sees("range = 5").send("u").sees("range = 3").send("s").sees("Saved `yak`");
    assert!(home.read("pieces.toml").contains("range = 3") && home.saves().is_empty());
}

#[test]
fn format_6_opens_a_piece_with_its_steps() {
    let home = Home::new();
    home.write("piece.toml", include_str!("../data/format-6/piece.toml"));
    let mut terminal = home.open("resume piece.toml");
    terminal.sees("yak · not saved").sees("range = 4").send("U").sees("range = 5").send("uu").sees("range = 3");
}

#[test]
fn format_8_opens_whole() {
    let home = Home::new();
    home.write("study.toml", include_str!("../data/format-8/study.toml"))
        .write("setup.toml", include_str!("../data/format-8/setup.toml"));
    let moves = "1. e4 { [%clk 0:05:00] } 1... e5 2. Nf3 ( { Also good is } 2. Bc4 Nf6 ( 2... Bc5 $5 ) ) \
        2... d6 { Philidor. } ( 2... Nc6 { 1-0 } ) *";
    assert!(home.output("replay study.toml --pgn").replace('\n', " ").contains(moves));
    home.open("resume study.toml").sees("chess, game 1 · after 2. Nf3");
    home.open("resume setup.toml").sees("setting up crazyhouse").sees("0+2").sees("[ ] White may play O-O");
}

#[test]
fn format_10_opens_whole() {
    let saves = [
        ("seirawan", include_str!("../data/format-10/seirawan.toml"), "/RNBQKBHR[Eeh] w KQBCDFkqbcdfg - 0 2\n"),
        ("marseillais", include_str!("../data/format-10/marseillais.toml"), "/RNBQKBNR b KQkq e6 0 1 1,\n"),
        ("janggi", include_str!("../data/format-10/janggi.toml"), "/1CN4C1/4K4/R1BA1ABNR w - - 2 2 pass\n"),
        ("international", include_str!("../data/format-10/international.toml"), "/p1p1p1P1p1/10/10/1P3P1P1P/"),
        ("kyotoshogi", include_str!("../data/format-10/kyotoshogi.toml"), "/4+P/+LSK+N1[] b - - 0 1\n"),
    ];
    for (name, save, position) in saves {
        let home = Home::new();
        home.write("game.toml", save);
        assert!(home.output("replay game.toml").contains(position), "{name}");
        home.open("resume game.toml").sees(name);
    }
}

#[test]
fn a_record_of_a_further_variant_carries_its_rules() {
    let home = Home::new();
    home.write("game.pgn", "[Variant \"courier\"]\n1. b3 *");
    assert!(home.output("replay game.pgn --pgn").contains("%fairyboard name = \"courier\""));
}

#[test]
fn a_study_is_resumed_and_exported() {
    let home = Home::new();
    home.write("two.pgn", "[White \"Ann\"]\n1. d4 *\n\n[White \"Bo\"]\n1. e4 e5 2. Nf3 1-0\n");
    let mut study = home.open("study two.pgn");
    study.sees("Games in two.pgn").send("bo\r").sees("the start").send(".").moves("c5 Nf3").send(",").moves("c3");
    study.send(";Alapin\r").sees("2. c3 Alapin").send("q").exit();
    home.open("resume").sees("2. c3 Alapin").send("mexport\rout.pgn\r").sees("Saved as out.pgn");
    assert!(home.read("out.pgn").contains("1. e4 e5 ( 1... c5 2. Nf3 ( 2. c3 { Alapin } ) ) 2. Nf3 1-0"));
    home.open("study shogi").sees("shogi study").moves("P-7f P-3d").sees("P-3d");
    home.refuses("study chss", 1, "did you mean `chess`");
}
