//! pieces.toml as people write it: what reads the same, and what is refused.

use fairyboard::{Catalog, Game};

use crate::{catalog, legal};

const CLEAN: &str = r#"[[piece]]
name = "mine"
symbol = "M"
dx = 1
dy = 2
range = 7
path = "clear"

[[game]]
name = "ours"
base = "chess"
swap = { queen = "mine" }
must_capture = true
en_passant = ["pawn"]
"#;

fn load(bytes: &[u8]) -> Result<Catalog, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pieces.toml"), bytes).unwrap();
    Catalog::load(folder.path().join("pieces.toml")).map_err(|error| error.to_string())
}

fn lines_named(error: &str) -> Vec<&str> {
    error.lines().filter_map(|line| line.split_once("pieces.toml:")?.1.split(':').next()).collect()
}

fn meaning(catalog: &Catalog) -> (String, Vec<String>, String) {
    let rules = catalog.rules("ours").unwrap();
    (
        format!("{:?}", catalog.kind("mine").unwrap()).to_lowercase(),
        legal(&Game::new(&rules)),
        rules.in_words().concat().to_lowercase(),
    )
}

#[test]
fn lenient_forms_read_the_same_as_the_clean_file() {
    let respellings = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("name", "NAME"),
        ("\"mine\"\n", "\" Mine \"\n"),
        ("\"clear\"", "\" CLEAR \""),
        ("queen", "Queen"),
        ("must_capture", "Must-Capture"),
        ("= 7", "= \"7\""),
        ("= 7", "= 7.0"),
        ("= 7", "= 0x7"),
        ("true", "\"True\""),
        ("[[piece]]", "[[Pieces]]"),
        ("[[game]]", "[[games]]"),
        ("[[piece]]\nname = \"mine\"", "[piece.mine]"),
        ("[[game]]", "[game]"),
        ("[\"pawn\"]", "\"pawn\""),
        ("[\"pawn\"]", "[\"pawn\", \"PAWN\"]"),
        ("dx", "description = \"new 👩\u{200d}🚀\"\ndx"),
        ("dx = 1\ndy = 2\nrange = 7\npath = \"clear\"", "moves = { dx = 1, dy = 2, range = 7, path = \"clear\" }"),
    ];
    let (piece, game) = CLEAN.split_once("\n\n").unwrap();
    let marked = format!("\u{feff}{CLEAN}");
    let mut files: Vec<Vec<u8>> = respellings.iter().map(|(old, new)| CLEAN.replace(old, new).into_bytes()).collect();
    files.extend([format!("{game}{piece}").into_bytes(), marked.clone().into_bytes()]);
    for text in [CLEAN, &marked] {
        files.extend([u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect()));
    }
    files.push([b"# caf\xe9\n", CLEAN.as_bytes()].concat());
    for file in files {
        let read = load(&file).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(meaning(&read), meaning(&catalog(CLEAN)), "{}", String::from_utf8_lossy(&file));
    }
    assert_eq!(load(b"").unwrap().game_names(), Catalog::built_in().game_names());
}

#[test]
fn each_mistake_is_one_error_with_its_place_and_remedy() {
    for (old, new, place, words) in [
        ("range", "rnage", "6:1", "did you mean `range`?"),
        ("\"clear\"", "\"claer\"", "7:8", "did you mean `clear`?"),
        ("dx = 1", "dx = 16", "4:6", "from -15 to 15"),
        ("dx = 1", "dx = 1.5", "4:6", "whole number"),
        ("dx = 1\ndy = 2", "dx = 0\ndy = 0", "4:6", "both 0"),
        ("dy = 2\n", "", "1:1", "`dy` is missing"),
        ("range = 7", "range = 0", "6:9", "from 1 up"),
        ("range = 7\npath = \"clear\"", "path = \"hop\"", "6:8", "could never arrive"),
        ("dx = 1\ndy = 2\nrange = 7", "betza = \"N\"", "5:8", "belongs to a vector"),
        ("\"M\"", "\"MM\"", "3:10", "one visible character"),
        ("\"M\"", "\"\\u001b\"", "3:10", "control character U+001B"),
        ("\"M\"", "“M”", "3:10", "straight quotes"),
        ("\"M\"", "M", "3:10", "in quotes"),
        ("dy = 2", "dy = 2 // up", "5:8", "write `#` instead"),
        ("dy = 2", "dy = 2, # up", "5:7", "does not end with `,`"),
        ("\"M\"", "\"M\";", "3:13", "does not end with `;`"),
        ("\"M\"", "\"M // N,", "3:18", "straight quote"),
        ("range = 7", "range = infinite", "6:9", "\"any\" in quotes"),
        ("dy = 2", "dy = two", "5:6", "`dy` takes a number"),
        ("range = 7", "directions = \"forward\"", "6:14", "\"single\" (one way)"),
        ("queen = \"mine\"", "mine = \"queen\"", "12:10", "comes first: `queen=mine`"),
        ("must_capture = true", "start = \"8\\n7\"", "13:9", "one a line"),
        ("must_capture = true", "start = \"k9/10/9K\"", "13:9", "or write `board = \"10x3\"`"),
        ("must_capture = true", "board = \"0x8\"", "13:9", "1 to 16 files"),
        ("must_capture = true", "board = \"8x17\"", "13:9", "cannot be 8x17"),
        ("must_capture = true", "board = 10", "13:9", "files by ranks"),
        ("must_capture = true", "board = \"10x8\"", "13:9", "a `start` of its own"),
        ("must_capture = true", "win = { reach = \"a9\" }", "13:7", "a9, off the 8x8 board"),
        ("must_capture = true", "win = { reach = \"files h-j\" }", "13:7", "files i-j, off the 8x8 board"),
        ("must_capture = true", "win = { reach = \"rank 0\" }", "13:17", "a rank from 1 to 16"),
        ("must_capture = true", "shuffle = \"rank 4\"", "13:11", "fewer than two"),
        ("must_capture = true", "shuffle = true", "13:11", "as in \"rank 1\""),
        ("must_capture = true", "castling = { with = \"rook\", to = [\"c\", \"j\"] }", "13:12", "off the board"),
        ("must_capture = true", "castling = { with = \"rook\", to = \"c\" }", "13:34", "not two files"),
        ("\"clear\"", "\"hop\"\nthen = { dx = 1, dy = 0 }", "8:8", "never arrives"),
        (
            "must_capture = true",
            "win = { reach = \"e1\", side = \"black\" }",
            "13:7",
            "Black's goal to get a piece to d8",
        ),
        ("dy = 2", "dy = 2\nDY = 2", "6:1", "given twice"),
        ("dy = 2", "dy = 2\nfrom = \"a1-q9\"", "6:8", "`q9` is not a square"),
        ("[[game]]", "[[piece]]\nname = \"MINE\"\nsymbol = \"M\"\nmoves = []\n[[game]]", "10:8", "defined twice"),
        ("[[game]]", "[[game]", "9:8", "close each"),
        ("[\"pawn\"]", "[\"pawn\"", "14:21", "close each"),
        ("[[game]]", "[[gmae]]", "9:3", "did you mean `game`?"),
        ("\"chess\"", "\"chses\"", "11:8", "did you mean `chess`?"),
        ("\"chess\"", "\"ours\"", "11:8", "cycle"),
        ("= \"mine\" }", "= \"mnie\" }", "12:10", "did you mean `mine`?"),
        ("queen =", "amazon =", "12:10", "has no `amazon`"),
        ("{ queen = \"mine\" }", "{ black = { king = \"mine\" } }", "12:20", "one side alone"),
        ("must_capture = true", "letters = { mine = \"K\" }", "13:11", "both have the letter K"),
        ("must_capture = true", "royal = false", "13:9", "`castling` needs a `royal`"),
        ("must_capture = true", "start = \"4k3/8/8/8/8/8/8/4K3\"", "13:9", "already over"),
        ("must_capture = true", "start = \"4k3/8/8/8/8/8/8/4KQ2\"", "13:9", "the letter `Q`"),
        ("must_capture = true", "win = { line = 17 }", "13:16", "from 2 to 16"),
        ("must_capture = true", "win = { line = 3, reach = \"a1\" }", "13:7", "exactly one of"),
        ("[\"pawn\"]", "[\"king\"]", "14:14", "the royal cannot"),
        ("[\"pawn\"]", "[\"camel\"]", "14:14", "not among the game's `pieces`"),
    ] {
        let error = load(CLEAN.replacen(old, new, 1).as_bytes()).expect_err(new);
        assert!(
            error.contains(&format!("pieces.toml:{place}\n")) && error.contains(words) && error.contains("= help: "),
            "{new}:\n{error}"
        );
        assert_eq!(error.matches("error: ").count(), 1, "{new}:\n{error}");
    }
}

#[test]
fn every_mistake_is_reported_in_one_run_even_beside_broken_syntax() {
    let text = CLEAN.replace("range", "rnage").replace("\"clear\"", "\"x\"").replace("\"chess\"", "\"chses\"")
        + "[[piece]]\nname = \"open\n[[piece]]\nname = 'b'\nbetza = 'N'";
    let error = load(text.as_bytes()).unwrap_err();

    assert_eq!(lines_named(&error), ["6", "7", "11", "16", "17"], "{error}");
}

#[test]
fn a_slip_of_syntax_hides_no_other_mistake_in_its_block() {
    let text = CLEAN
        .replacen("\"mine\"", "mine", 1)
        .replace("\"M\"", "“M”")
        .replace("dx =", "dx")
        .replace("range", "rnage")
        .replace("\"chess\"", "chess")
        .replace("true", "7");
    let error = load(text.as_bytes()).unwrap_err();
    assert_eq!(lines_named(&error), ["2", "3", "4", "6", "11", "13"], "{error}");
}

#[test]
fn betza_that_is_not_understood_is_refused_with_its_column() {
    for (betza, column) in [
        ("Knight", 4),
        ("n", 1),
        ("R16", 2),
        ("zB", 1),
        ("N # wizard", 3),
        ("(0,0)", 1),
        ("(16,1)", 1),
        ("fhW", 2),
        ("sbK", 2),
        ("pN", 1),
        ("m N", 1),
        ("W[F]", 2),
        ("", 1),
    ] {
        let error = load(format!("[[piece]]\nname = 'x'\nsymbol = 'X'\nbetza = '{betza}'").as_bytes()).unwrap_err();
        assert!(error.contains(&format!("Betza, column {column}:")), "{error}");
        assert!(betza.is_empty() || error.contains(&format!(":4:{}\n", 9 + column)), "{error}");
    }
}

#[test]
fn no_text_from_a_file_is_shown_as_a_control_sequence() {
    for hostile in ["\x1b[2J", "\\u001b[2J", "\u{9b}2J", "\u{202e}", "\0"] {
        for (old, new) in [
            ("mine\"\ns", "@\"\ns"),
            ("path", "\"@\""),
            ("clear", "@"),
            ("[[game]]", "@"),
            ("base", "about = \"@\"\nbase"),
        ] {
            let error = load(CLEAN.replacen(old, &new.replace('@', hostile), 1).as_bytes()).unwrap_err();
            assert!(!error.contains(['\x1b', '\u{9b}', '\u{202e}', '\0']), "{error:?}");
        }
    }
    assert!(load(b"# caf\xc3\xa9\n# caf\xe9\n").unwrap_err().contains("save the file as UTF-8"));
}

#[test]
fn files_at_the_limits_load_and_those_past_them_are_refused_by_name() {
    let games = |count: usize| {
        (0..count)
            .map(|n| {
                format!(
                    "[[game]]\nname = 'g{}'\nbase = '{}'\n",
                    n + 1,
                    if n == 0 { "chess".to_owned() } else { format!("g{n}") }
                )
            })
            .rev()
            .collect::<String>()
    };
    let kinds = |count: usize| {
        (0..count).map(|n| format!("[[piece]]\nname = 'k{n}'\nsymbol = 'K'\nbetza = 'N'\n")).collect::<String>()
    };
    let vectors = |groups: usize| format!("[[piece]]\nname = 'x'\nsymbol = 'X'\nbetza = '{}'\n", "N ".repeat(groups));
    assert_eq!(Game::new(&catalog(&(games(1000) + &kinds(999) + &vectors(32))).rules("g1000").unwrap()).perft(2), 400);
    for (text, limit) in [
        (games(1001), "1,000 games"),
        (kinds(1001), "1,000 kinds"),
        (vectors(33), "limit of 256"),
        ("#".repeat((1 << 20) + 1), "1 MiB"),
        (format!("a = {}", "[".repeat(100_000)), "error: "),
    ] {
        assert!(load(text.as_bytes()).unwrap_err().contains(limit), "{limit}");
    }
}

#[test]
fn a_replacement_that_breaks_a_built_in_game_is_an_error_only_when_that_game_is_used() {
    let catalog = catalog("[[game]]\nname = 'chess'\nbase = 'lineup'");
    assert!(catalog.rules("chess").is_ok());
    assert!(catalog.rules("amazon").unwrap_err().to_string().contains("has no `queen`"));
}

#[test]
fn every_toml_example_in_the_docs_loads() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut loaded = 0;
    for page in
        pages.filter(|page| page.extension().is_some_and(|extension| extension == "md") && !page.ends_with("saves.md"))
    {
        // The examples of a page build on each other, as a reader's file would.
        let mut file = String::new();
        for example in std::fs::read_to_string(page).unwrap().split("```toml").skip(1) {
            file += example.split("```").next().unwrap();
            catalog(&file);
            loaded += 1;
        }
    }
    assert!(loaded >= 7, "{loaded}");
}

#[test]
fn it_stops_after_a_hundred_mistakes() {
    let error = load("[[piece]]\nname = ?\n".repeat(5000).as_bytes()).unwrap_err();
    assert_eq!(error.matches("error: ").count(), 100);
    assert!(error.ends_with("Stopped after 100 mistakes; mend these to see any others."));
}
