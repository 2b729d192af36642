use std::io::{BufRead, BufReader, Write};

use crate::Home;

const MINE: &str = "[[piece]]\nname = \"mine\"\nsymbol = \"M\"\ndx = 0\ndy = 2\nrange = 1\n";

#[test]
fn moves_replay_and_perft() {
    let home = Home::new();
    assert_eq!(home.output("moves chess --fen 7k/8/8/8/8/8/8/K7 Ka2"), "h8g7\nh8g8\nh8h7\n");
    assert_eq!(home.output("moves chess f3 e5 g4 Qh4#"), "");
    assert_eq!(
        home.output("replay CHESS 1. f3 e7-e5 2.G2G4 qh4"),
        "fen: rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3\nresult: 0-1 (checkmate)\n"
    );
    assert_eq!(
        ["perft lineup 3", "perft chess 4 --threads 2", "perft chess 0", "perft chess 4 --swap queen=amazon"]
            .map(|line| home.output(line)),
        ["46486\n", "197281\n", "1\n", "318185\n"]
    );
    assert_eq!(home.output("perft chess 2 --divide --fen 7k/8/8/8/8/8/8/K7"), "a1a2: 3\na1b1: 3\na1b2: 3\n9\n");
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let home = Home::new();
    for (line, code, message) in [
        ("play chses", 1, "did you mean `chess`?"),
        ("show knigth", 1, "did you mean `knight`?"),
        ("play --swap jumper=nothing", 1, "no kind named `nothing`"),
        ("play chess --fen 8/8", 1, "has 2 ranks"),
        ("moves chess e4 e4", 1, "move 2 of those given"),
        ("replay chess f3 e5 g4 Qh4 a3", 1, "the game is over"),
        ("replay gone.pgn", 1, "cannot open gone.pgn"),
        ("list --pieces gone.toml", 1, "cannot read gone.toml"),
        ("reach 2,1 --from z9", 1, "not a square"),
        ("reach 2,x", 1, "not a leap"),
        ("battleship --size 5 --fleet Long:6", 1, "6 squares long"),
        ("play battleship", 1, "run `fairyboard battleship`"),
        ("sandbox knight", 1, "it is a kind"),
        ("resume", 1, "no unfinished game"),
        ("show \x1b[2J", 1, "no kind or game"),
        ("", 1, "needs a terminal"),
        ("paly", 2, "play"),
        ("chess", 2, "fairyboard play chess"),
        ("--black computer", 2, "fairyboard play --black"),
        ("play --computer --white computer", 2, "cannot be used with"),
        ("play --level 9", 2, "--level"),
        ("play --clock soon", 2, "such as 5+3"),
        ("play --swap \x1b[2J", 2, "OLD=NEW"),
        ("battleship --size 27", 2, "--size"),
        ("reach --form", 2, "--form"),
    ] {
        home.refuses(line, code, message);
    }
}

#[test]
fn the_users_file_is_the_flag_then_the_working_folder_then_the_config_folder() {
    let home = Home::new();
    for (path, dy, flag) in
        [(".config/fairyboard/pieces.toml", 1, ""), ("pieces.toml", 2, ""), ("other.toml", 3, "--pieces other.toml")]
    {
        home.write(path, MINE.replace("dy = 2", &format!("dy = {dy}")));
        for line in
            [format!("{flag} moves lineup --swap jumper=mine"), format!("moves lineup --swap jumper=mine {flag}")]
        {
            assert!(home.output(&line).contains(&format!("b1b{}\n", 1 + dy)), "{path}");
        }
    }
    home.write("pieces.toml", MINE.replace("range", "rnage")).refuses("play", 1, "pieces.toml:6:1");
}

#[test]
fn distance_maps() {
    let home = Home::new();
    let (knight, ferz) = (home.output("reach 2,1"), home.output("reach 1,1"));
    assert!(
        knight.starts_with(" 0  3  2  3  2  3  4  5\n")
            && knight.ends_with(" 5  4  5  4  5  4  5  6\n")
            && knight.len() == 8 * 24
    );
    assert!(ferz.starts_with(" 0 --  2 --  4 --  6 --\n"));
    assert_eq!([home.output("reach -1,2"), home.output("reach knight")], [knight.clone(), knight.clone()]);
    for leap in ["8,2", "0,0", "-9223372036854775808,1", "99999999999999999999999,1"] {
        assert_eq!(home.output(&format!("reach {leap}")).matches("--").count(), 63);
    }
    assert!(home.output("reach runner --from B1").ends_with("--\n 1  0  1  1  1  1  1  1\n"));
    assert_eq!(home.feed("reach", "\u{feff} 2 , 1 \r\n\r\n1;1\n2 1").out, format!("{knight}\n{ferz}\n{knight}"));
    let ran = home.feed("reach", "2,1\n\n2,1,3\n1,1\n");
    assert_eq!((ran.code, ran.out), (1, knight));
    assert!(ran.err.contains("line 3"));
}

#[test]
fn reach_streams_and_a_closed_pipe_ends_it_quietly() {
    let home = Home::new();
    let mut child = home.command("reach").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"2,1\n").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        " 0  3  2  3  2  3  4  5"
    );
    while input.write_all(b"2,1\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn init_check_list_and_show() {
    let home = Home::new();
    home.output("init");
    assert_eq!(home.output("check"), "pieces.toml: 2 kinds and 1 game, no mistakes, 0 warnings\n");
    home.write("pieces.toml", format!("{MINE}{}", MINE.replace("mine", "rook"))).refuses("init", 1, "already exists");
    assert!(home.read("pieces.toml").starts_with(MINE));
    let list = home.output("list");
    assert!(
        list.contains("mine (added)")
            && list.contains("rook (changed)")
            && list.contains("  breakthrough ")
            && !list.contains('\x1b')
    );
    insta::assert_snapshot!(
        "show",
        ["show pawn", "show cannon", "show lineup"].map(|line| home.output(line)).join("\n")
    );
    let script = home.output("completions bash");
    assert!(["playtest", "kingofthehill", "archbishop"].iter().all(|word| script.contains(word)));
}

#[test]
fn the_derived_values_of_chess_are_near_the_classic_ones() {
    let home = Home::new();
    for (name, classic) in [("pawn", 1.0), ("knight", 3.0), ("bishop", 3.0), ("rook", 5.0), ("queen", 9.0)] {
        let value: f64 = home
            .output(&format!("show {name}"))
            .split("Value: about ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert!((value / classic - 1.0).abs() <= 0.25, "{name}: {value}");
    }
}

#[test]
fn show_says_what_each_kind_can_do_in_that_game() {
    let kinds =
        "piece = [{ name = 'calm', symbol = 'C', betza = 'mW' }, { name = 'hunter', symbol = 'H', betza = 'cW' }]";
    let words = |keys: &str| {
        let game =
            "[[game]]\nname = 'g'\npieces = ['calm', 'hunter', 'pawn']\nboard = '3x5'\nstart = 'c1h/3/1P1/3/C1H'";
        let text = Home::new().write("pieces.toml", format!("{kinds}\n{game}\n{keys}")).output("show g");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let [touch, jump, replace] = ["touch", "jump", "replace"].map(|way| words(&format!("capture = '{way}'")));
    assert!(!touch.contains("never captures") && touch.contains("never moves"), "{touch}");
    assert_eq!((jump.matches("never captures").count(), jump.contains("never moves")), (2, true), "{jump}");
    assert_eq!((replace.matches("never captures").count(), replace.contains("never moves")), (1, false), "{replace}");
    assert!(replace.contains("never stands on its rank 2 in this game"), "{replace}");
}

#[test]
fn check_warns_of_what_is_legal_but_seldom_meant() {
    let kind = "[[piece]]\nname = 'x'\nsymbol = 'X'\n";
    let game = "[[game]]\nname = 'g'\nbase = 'chess'\n";
    for (text, warning) in [
        (format!("{kind}moves = []"), "cannot move"),
        (format!("{kind}dx = 1\ndy = 0\nrange = 7\ndirections = 'all'"), "jumps over other pieces"),
        (format!("{kind}betza = 'W sfN'"), "each read `sfN` otherwise"),
        (format!("{kind}betza = 'mvrN'"), "each read `mvrN` otherwise"),
        (format!("{game}start = '2b1k3/8/8/8/8/8/8/4KB2'"), "drawn before it starts"),
        (format!("{game}start = '4k3/8/pppppppp/8/8/PPPPPPPP/8/4K3'"), "`pawn` loses a move in `g`"),
        (format!("{kind}betza = 'cW'\n[[game]]\nname = 'g'\nbase = 'ataxx'\nswap.blob = 'x'"), "`x` can never move"),
        (
            "game = { name = 'g', board = '3x3', pieces = ['camel', 'king'], start = 'l1k/3/K1L' }".to_owned(),
            "`camel` can never move",
        ),
        (
            "game = { name = 'g', base = 'checkers', swap.crowned-checker = 'rook' }".to_owned(),
            "`rook` can never capture",
        ),
        (format!("{kind}betza = 'fceF'"), "Betza's `e` does nothing"),
        (format!("{game}start = 'r3k3/8/8/8/8/8/8/4K3 w Kq'"), "rights for h1 are dropped"),
        (format!("{game}win = {{ reach = 'a8-h8', piece = 'pawn' }}"), "promoted on arriving"),
        (format!("{game}win = {{ line = 5, on = 'a3-d6' }}"), "region is too small"),
        (
            format!(
                "{game}swap = {{ black = {{ rook = 'camel' }} }}\npromotion = false\nwin = {{ reach = 'd4', piece = 'camel' }}"
            ),
            "White has no such piece",
        ),
        ("game = { name = 'g', base = 'lineup', capture = false }".to_owned(), "nothing is ever captured"),
        (
            "[[piece]]\nname = 'climber'\nsymbol = 'C'\nbetza = 'W'\n[[game]]\nname = 'chess'\nbase = 'lineup'"
                .to_owned(),
            "breaks the built-in game `amazon`",
        ),
    ] {
        let ran = Home::new().write("mine.toml", text).feed("check mine.toml", "");
        assert!(
            ran.code == 0
                && ran.err.starts_with("warning: ")
                && ran.err.contains(warning)
                && ran.err.contains("mine.toml:"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn battleship_as_a_games_name_points_to_its_command() {
    for line in ["play Battleship", "show battleship", "sandbox battleship", "playtest battleship"] {
        Home::new().refuses(line, 1, "`fairyboard battleship`");
    }
}

#[test]
fn what_is_said_of_kinds_and_games_is_so() {
    let home = Home::new();
    home.write("pieces.toml", r#"
        piece = [{ name = "jarl", symbol = "J", betza = "mKcpQ" }, { name = "foot", symbol = "F", betza = "mfW cfF imnfD" }]
        game = [
          { name = "hunt", base = "chess", swap = { queen = "jarl" }, win = { fewer_than = 1, piece = "jarl" } },
          { name = "late", base = "chess", start = "r2k3r/8/8/8/8/8/8/R2K3R" },
        ]"#);
    assert!(home.output("show jarl").contains("Moves one square in any direction, not to capture."));
    assert!(home.output("show king").contains("Moves one square in any direction."));
    assert!(home.output("replay hunt --fen '4k3/8/8/8/8/8/3j4/J3K3' Kxd2").ends_with("1-0 (no jarl left)\n"));
    assert!(!home.output("show late").contains("Castling") && home.output("show hunt").contains("Castling"));
    assert!(["pawn", "foot"].iter().all(|name| home.output(&format!("show {name}")).contains("about 1.0 pawns")));
}
