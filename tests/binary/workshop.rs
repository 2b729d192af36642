//! `design`, inline kinds, `value`, `balance` and `export`.

use serde_json::Value;

use crate::Home;

/// White has two more, and the side that runs out has lost.
const UNEVEN: &str = "[[game]]\nname = 'uneven'\npieces = ['wazir']\nstart = '8/8/8/2ww4/8/2WWWW2/8/8'\ncapture = 'replace'\nwin = [{ reach = 'a8-h8' }]\n";

#[cfg(unix)]
#[test]
fn a_newcomer_plays_their_own_piece_within_twenty_five_keys() {
    let home = Home::new();
    let (mut terminal, mut keys) = (home.open(""), 0);
    // Each key is one that the screen offers at that moment.
    for (offer, typed) in [
        ("o your own piece", vec!["o"]),
        ("press Enter or click", vec!["\x1b[A", "\x1b[C", "\r"]),
        ("d symmetry", vec!["d"]),
        ("p play", vec!["p"]),
        ("Name the piece", vec!["y", "a", "k", "\r"]),
        ("Enter start", vec!["\r"]),
    ] {
        terminal.sees(offer).send(&typed.concat());
        keys += typed.len();
    }
    terminal.sees("White to move").sees("yak").send(":b1c3\r").sees("1. Ybc3").send("q").exit();
    assert!(keys + ":b1c3\r".len() < 25);
    assert!(home.output("show yak").contains("in an L, 2 by 1"));
}

#[cfg(unix)]
#[test]
fn the_inventors_screens_open_on_a_file_with_mistakes() {
    let home = Home::new();
    home.write("pieces.toml", "[[piece]]\nname = 'yak'\nsymbol = 'Y'\ndx = 19\ndy = 0\n");
    for line in ["sandbox", "sandbox chess", "design", "design yak"] {
        assert!(home.open(line).sees("`dx` cannot be `19`").send("\rq").exit().success(), "{line}");
    }
    home.open("design --pieces new.toml").sees("Never moves").send("\rs\r").sees("Saved `mine`").send("q").exit();
    assert!(home.read("new.toml").contains("mine"));
}

#[test]
fn betza_stands_for_a_kind_unless_a_kind_has_that_name() {
    let home = Home::new();
    let moves = |text: String| text.lines().skip(1).map(|line| line.replace('A', "X")).collect::<Vec<_>>();
    assert_eq!(moves(home.output("show BN")), moves(home.output("show archbishop")));
    assert_eq!(home.output("reach (2,1)"), home.output("reach knight"));
    assert_eq!(home.output("perft chess 3 --swap Q=QN"), home.output("perft amazon 3"));
    let pgn = home.output("replay chess --swap knight=FN --swap bishop=fN b1c3 --pgn");
    assert_eq!(home.feed("replay -", &pgn).out, home.output("replay chess --swap knight=FN --swap bishop=fN b1c3"));
    home.refuses("show BXN", 1, "as Betza, column 2");
    home.refuses("moves chess --swap knight=Camle", 1, "did you mean `camel`?");
    home.write("pieces.toml", "[[piece]]\nname = 'bn'\nsymbol = 'W'\nbetza = 'W'");
    assert_eq!(home.output("reach BN"), home.output("reach wazir"));
}

#[test]
fn a_value_key_overrides_the_estimate_and_travels_with_the_game() {
    let home = Home::new();
    home.write("pieces.toml", "[[piece]]\nname = 'yak'\nsymbol = 'Y'\nbetza = 'W'\nvalue = 12.5");
    assert!(home.output("show yak").contains("Value: 12.5 pawns"));
    assert!(home.output("export chess --swap rook=yak").contains("value = 12.5"));
    // It can take the queen or the yak, and nothing takes back.
    home.write(
        "pieces.toml",
        home.read("pieces.toml") + "\n[[game]]\nname = 'g'\nbase = 'chess'\nswap = { rook = 'yak' }",
    );
    let said = home
        .converse("setoption name UCI_Variant value g\nposition fen 7k/6pp/8/1q1y4/2P5/8/6PP/7K w\ngo depth 1\n", 1);
    assert!(said.contains("bestmove c4d5"), "{said}");
    home.write("pieces.toml", "[[piece]]\nname = 'yak'\nsymbol = 'Y'\nbetza = 'W'\nvalue = 'much'");
    home.refuses("check", 1, "write a number of pawns");
}

#[test]
fn value_corrects_a_wrong_belief_and_repeats_with_a_seed() {
    let home = Home::new();
    let game = "[[game]]\nname = 'small'\npieces = ['knight', 'breaker']\nstart = '8/1nn2nn1/1pppppp1/8/8/1PPPPPP1/1NN2NN1/8'\n\
        capture = 'replace'\nwin = { reach = 'a8-h8', piece = 'breaker' }";
    home.write("pieces.toml", format!("[[piece]]\nname = 'twin'\nsymbol = 'T'\nbetza = 'N'\nvalue = 1\n{game}"));
    let report: Value =
        serde_json::from_str(&home.output("value twin --in small --games 300 --seed 1 --json")).unwrap();
    let [low, pawns, high] = ["low", "pawns", "high"].map(|key| report[key].as_f64().unwrap());
    assert!(1.0 < low && low < pawns && pawns < high && (2.0..4.5).contains(&pawns), "{report}");
    let few = "value WA --games 2 --seed 1";
    assert!(home.output(few) == home.output(few) && home.output(few).contains("too few games"));
    home.refuses("value king", 1, "is the royal of chess");
    home.refuses("value breaker --in breakthrough", 1, "no other pieces");
}

#[test]
fn balance_that_is_out_of_time_claims_nothing() {
    let home = Home::new();
    let report = home.write("pieces.toml", UNEVEN).output("balance uneven --minutes 0.0001 --seed 1");
    assert!(
        report.contains("original") && report.contains("It found nothing") && !report.contains("[[game]]"),
        "{report}"
    );
    home.refuses("balance uneven --minutes 0", 2, "minutes above 0");
}

#[cfg(unix)]
#[test]
fn balance_reports_on_ctrl_c() {
    let home = Home::new();
    let mut terminal = home.open("balance chess --minutes 60");
    terminal.sees("Ctrl-C reports").send("\x03").sees("stopped early").sees("original");
    assert!(terminal.exit().success());
}

#[test]
fn every_game_exports_as_a_file_that_plays_the_same_whatever_is_built_in() {
    let (home, other) = (Home::new(), Home::new());
    for name in fairyboard::Catalog::built_in().game_names() {
        let file = home.output(&format!("export {name}"));
        other.write("pieces.toml", file.replace(&format!("[[game]]\nname = \"{name}\""), "[[game]]\nname = \"copy\""));
        assert!(!file.contains("base =") && other.output("check").contains("no mistakes"), "{name}");
        let turns: u32 = home.output(&format!("perft {name} 1")).trim().parse().unwrap();
        let depth = [3, 2, 1][usize::from(turns > 100) + usize::from(turns > 1000)];
        assert_eq!(
            other.output(&format!("perft copy {depth}")),
            home.output(&format!("perft {name} {depth}")),
            "{name}"
        );
    }
    assert!(home.output("export chess --swap queen=RF").contains("name = \"chess-RF\""));
}

#[test]
fn a_page_holds_everything_and_keeps_users_text_as_text() {
    let home = Home::new();
    let file = "[[piece]]\nname = '<b>\"&'\nsymbol = '<'\nabout = '</pre><script>x</script>'\nbetza = 'N'\n\
        [[game]]\nname = 'g'\nabout = '<img src=x>'\nbase = 'chess'\nswap = { knight = '<b>\"&' }";
    let page = home.write("pieces.toml", file).output("export g --page");
    for wanted in ["&lt;b&gt;&quot;&amp;", "&lt;img src=x&gt;", "Checkmate the king", "in an L, 2 by 1", "[[game]]"] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert_eq!(page.matches("<svg").count(), 7);
    assert!(["<script", "<img", "<b>", "href", "url("].iter().all(|unwanted| !page.contains(unwanted)));
}
