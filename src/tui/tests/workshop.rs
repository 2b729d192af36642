//! The piece editor, playtests on the screen, and games that are added to the user's file.

use std::fs;

use super::*;

const DRAGON: &str = "# Mine.\n[[piece]]\nname = 'dragon' # fierce\nsymbol = 'D'\nabout = 'Old.'\ndx = 1\ndy = 0\nrange = 2 # short\nfrom = 'a1-h4'\n\n# The end.\n";

/// This game is over in two moves, so a playtest of it is quick.
const RACE: &str =
    "[[game]]\nname = 'race'\npieces = ['breaker']\nstart = '8/8/8/p7/7P/8/8/8'\nwin = { reach = 'a8-h8' }\n";

impl Driver {
    /// Uses `file` as the user's pieces.toml, unless it is empty.
    fn designing(kind: Option<&str>, file: &str) -> Driver {
        let driver = Driver::launch_with(Saved::Sandbox(Box::default()), Catalog::built_in(), |launch| {
            (launch.first_screen, launch.catalog) =
                (FirstScreen::Design(kind.map(str::to_owned)), Catalog::parse("pieces.toml", file));
        });
        if !file.is_empty() {
            driver.write(file);
        }
        driver
    }

    fn write(&self, file: impl AsRef<[u8]>) {
        fs::write(self.path("pieces.toml"), file).unwrap();
    }

    fn file(&self) -> String {
        fs::read_to_string(self.path("pieces.toml")).unwrap()
    }

    fn catalog(&self) -> Catalog {
        Catalog::load(self.path("pieces.toml")).unwrap()
    }

    /// The square at this offset from the piece, at 80x24.
    fn click_square(&mut self, dx: i16, dy: i16) -> &mut Driver {
        self.click((15 + 2 * dx) as u16, (8 - dy) as u16)
    }
}

#[test]
fn one_mark_makes_a_five_key_piece_and_all_that_follows_shows_at_once() {
    let mut driver = Driver::designing(None, "");
    driver.shows("Never moves").keys("<Right><Right><Enter>3");
    insta::assert_snapshot!(driver.text());
    driver.keys("s").shows("Name the piece").keys("lancer<Enter>").shows("Saved `lancer` in").shows("pieces.toml");
    assert_eq!(driver.file(), "[[piece]]\nname = \"lancer\"\nsymbol = \"L\"\ndx = 2\ndy = 1\nrange = 3\n");
}

#[test]
fn keys_and_mouse_make_a_cannon_and_undo_brings_back_each_type_with_its_id() {
    let mut driver = Driver::designing(None, "");
    driver
        .click_square(1, 0)
        .click_on("symmetry")
        .click_on("path")
        .keys("0c")
        .shows("until blocked")
        .shows("only moves");
    let id = driver
        .text()
        .lines()
        .find_map(|line| Some(line.split_once("type id")?.1.split_once(" of")?.0.to_owned()))
        .unwrap();
    driver.keys("awwwcc").shows("Move 2 of 2").shows("over exactly one").hides(&format!("type id{id} of"));
    driver.keys("uuuuuu").shows(&format!("type id{id} of")).keys("UUUUUU");
    driver.keys("y炮<Enter>icannon<Enter>n砲<Enter>s");
    let kind = driver.catalog().kind("砲").unwrap();
    assert_eq!(
        (&*kind.notation(), kind.symbol(), kind.picture.as_ref().unwrap().name()),
        ("mR cpR", '炮', Some("cannon"))
    );
    driver.click_square(0, 3).shows("Move 2 of 2").shows("up to 3").click_square(0, 1).shows("Move (1,0)");
}

#[test]
fn saving_changes_one_block_and_keeps_the_rest_byte_for_byte() {
    let crlf = format!("\u{feff}{}", DRAGON.replace('\n', "\r\n").trim_end());
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (text, encode) in
        [(DRAGON, (|text| text.into()) as fn(&str) -> Vec<u8>), (&crlf, |text| text.into()), (&crlf, utf_16)]
    {
        let mut driver = Driver::designing(Some("Dragon"), DRAGON);
        driver.write(encode(text));
        driver.keys("5s").shows("Saved `dragon`");
        assert_eq!(fs::read(driver.path("pieces.toml")).unwrap(), encode(&text.replace("range = 2", "range = 5")));
    }
}

#[test]
fn saving_keeps_a_file_in_latin_1() {
    let latin_1 = |text: &str| [b"# R\xe9ti\n", text.as_bytes()].concat();
    let mut driver = Driver::designing(Some("dragon"), DRAGON);
    driver.write(latin_1(DRAGON));
    driver.keys("5s").shows("Saved `dragon`");
    assert_eq!(fs::read(driver.path("pieces.toml")).unwrap(), latin_1(&DRAGON.replace("range = 2", "range = 5")));
}

#[test]
fn an_edit_made_meanwhile_is_never_written_over() {
    let mut driver = Driver::designing(Some("dragon"), DRAGON);
    let with_more = format!("{DRAGON}[[piece]]\nname = 'new'\nsymbol = 'N'\nbetza = 'N'\n");
    driver.write(&with_more);
    driver.keys("3s");
    assert_eq!(driver.file(), with_more.replace("range = 2", "range = 3"));

    let theirs = DRAGON.replace("dy = 0", "dy = 1");
    driver.keys("4").write(&theirs);
    driver.reload(&theirs).keys("s").shows("was changed in the file meanwhile");
    assert_eq!(driver.file(), theirs);
    driver.keys("f").shows("Move (1,1)").keys("u").shows("Move (1,0)").keys("nwyrm<Enter>s");
    assert!(
        driver.file().starts_with(&theirs) && driver.catalog().kind("wyrm").unwrap().notation().contains("(1,0)×4")
    );
}

#[test]
fn a_file_with_mistakes_is_shown_and_left_alone_until_it_is_mended() {
    let broken = DRAGON.replace("dx = 1", "dx = x");
    let mut driver = Driver::designing(Some("dragon"), &broken);
    driver.shows("1 mistake").keys("<Esc>s").shows("Not saved").shows("has mistakes");
    assert_eq!(driver.file(), broken);
    driver.write(DRAGON);
    driver.reload(DRAGON).shows("dragon · saved").shows("Move (1,0)");
}

#[test]
fn a_built_in_kind_is_copied_and_replaced_only_after_a_question() {
    let mut driver = Driver::designing(Some("knight"), "");
    driver.shows("my-knight").keys("2sknight<Enter>").shows("Replace `knight`, which is built in?");
    driver.keys("n<Esc>s<Enter>");
    assert_eq!(driver.catalog().defined_by_file(), (1, 0));
    assert_eq!(["knight", "my-knight"].map(|name| driver.catalog().kind(name).unwrap().notation()), ["N", "*(2,1)×2"]);
    Driver::designing(Some("BN"), "").shows("Move 1 of 2");
    Driver::designing(Some("knigth"), "").shows("did you mean `knight`?");
}

#[test]
fn a_piece_is_not_left_unsaved_without_a_question() {
    let mut driver = Driver::designing(None, "");
    driver.keys("<Enter>q").shows("This piece is not saved").keys("b").shows("not saved");
    assert!(driver.app.close().unwrap().contains("`fairyboard resume` goes on with it"));
    driver.keys("msandbox<Enter>s<Enter>").shows("sandbox").keys("mmake<Enter>").shows("mine · saved");
    assert!(driver.file().contains("mine") && driver.saves().is_empty());
}

#[test]
fn a_piece_can_be_finished_later_or_given_up() {
    let mut driver = Driver::designing(Some("dragon"), DRAGON);
    driver
        .keys("5msandbox<Enter>l")
        .shows("sandbox")
        .keys("msaved<Enter>")
        .shows("the piece dragon, 1 move")
        .keys("<Enter>");
    driver.shows("dragon · not saved").shows("range = 5").write(DRAGON.replace("dy = 0", "dy = 1"));
    driver.keys("s").shows("was changed in the file meanwhile").keys("<Esc>qd");
    assert!(driver.app.close().unwrap().contains("range = 5") && driver.saves().is_empty());
}

#[test]
fn one_key_each_tries_it_plays_it_and_playtests_it() {
    let mut driver = Driver::designing(Some("WA"), RACE);
    driver.keys("bphoenix<Enter>").shows("sandbox").shows("[phoenix P] white at (3,3)");
    driver.keys("d").shows("phoenix · saved");
    driver.keys("p/chess").shows("‹ knight ›").keys("<Enter>").moves("b1d3");
    assert_eq!(driver.saved_game().choice.to_string(), "chess, knight=phoenix");
    driver.keys("mmake<Enter>trace<Tab><Right><Right><Enter>").shows("playing race, breaker=phoenix against itself");
    driver.until("Verdict: White wins in 2").shows("20 games of self-play, seed 1");
    driver.keys("g").shows("The shortest").keys("<Enter>");
    driver.shows("The report is in the menu").until("Review:").keys("mplaytest<Enter>r").shows("Verdict");
}

#[test]
fn a_playtest_can_be_stopped_and_reports_what_it_has() {
    Driver::playing("lineup", "").keys("mplaytest<Enter>t").shows("against itself").keys("s").until("stopped early");
}

#[test]
fn a_search_for_balance_can_be_stopped_and_a_version_played_and_kept() {
    let mut driver = Driver::playing("lineup", "");
    driver.keys("mbalance<Enter>t").shows("other starts and goals for lineup").until("Searching:");
    driver.keys("s").until("stopped early").shows("proved: White wins").shows("What changed");
    driver.keys("p").shows("Version 1").keys("<Enter>").shows("lineup-balanced");
    driver.keys("madd<Enter>").shows("Kept as");
    assert!(!driver.catalog().rules("lineup-balanced").unwrap().plays_like(&driver.catalog().rules("lineup").unwrap()));
}

#[test]
fn a_sandbox_becomes_a_game_with_no_base() {
    let mut driver = Driver::sandbox();
    driver
        .keys("/king<Enter>a<Right>/rook<Enter>ac<Up><Up><Up><Left>/king<Enter>acmkeep<Enter><Enter>")
        .shows("How are pieces captured?");
    driver.keys("r").shows("May a side drop").keys("n").shows("Checkmate the king").shows("Checkmate the rook");
    driver.keys("cending<Enter>").shows("Kept as `ending`");
    assert!(!driver.file().contains("base") && !driver.file().contains("[[piece]]"));
    let rules = driver.catalog().rules("ending").unwrap();
    assert!(
        Game::new(&rules).fen().starts_with("8/3k4/8/8/3KR3/") && rules.in_words()[0] == "To win: checkmate the king."
    );
    driver.keys("madd<Enter><Enter>nn").hides("Capture every").shows("To win by checkmate");
    driver.keys("fending<Enter>").shows("already a game named").keys("<Esc>madd<Enter><Enter>rcchouse<Enter>");
    let words = driver.shows("Kept as `house`").catalog().rules("house").unwrap().in_words().join(" ");
    assert!(words.contains("may drop a rook from the hand") && words.contains("goes to its captor's hand"), "{words}");
}

#[test]
fn a_game_is_shared_as_a_file_that_plays_alone() {
    let mut driver = Driver::playing("circe", "");
    let path = driver.path("sent.toml");
    driver.keys(&format!("mshare<Enter>{}<Enter>", path.display())).shows("Saved as");
    let sent = Catalog::standalone("sent", &std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(sent.rules("circe").unwrap().plays_like(&Catalog::built_in().rules("circe").unwrap()));
}

#[test]
fn a_game_from_elsewhere_is_added_with_a_question_for_each_name_that_is_taken() {
    let theirs = "[[piece]]\nname = 'dragon'\nsymbol = 'D'\nbetza = 'RF'\n[[game]]\nname = 'amazon'\nbase = 'chess'\nswap = { queen = 'dragon' }\nletters = { knight = 'S' }";
    let game = session(&Catalog::parse("", theirs).unwrap(), "amazon", "");
    let mut driver =
        Driver::launch(Saved::Game(game.clone().into()), Catalog::parse("", DRAGON).unwrap(), Palette::None, false);
    driver.write(DRAGON);
    driver
        .keys("madd<Enter>")
        .shows("another kind named `dragon`")
        .keys("rook<Enter>")
        .shows("another kind of this game");
    driver
        .keys("<Esc>madd<Enter><Enter>")
        .shows("another game named `amazon`")
        .keys("theirs<Enter>")
        .shows("Kept as `theirs`");
    let (catalog, rules) = (driver.catalog(), driver.catalog().rules("theirs").unwrap());
    assert!(driver.file().starts_with(DRAGON) && catalog.defined_by_file() == (2, 1));
    assert_eq!((Game::new(&rules).fen(), Game::new(&rules).perft(3)), (game.game.fen(), game.game.perft(3)));
    assert_eq!(catalog.kind("dragon-2").unwrap().notation(), "R F");
    let file = driver.file();
    driver
        .keys("madd<Enter>")
        .shows("Enter for dragon-2")
        .keys("<Enter>theirs<Enter>")
        .shows("You have this game already");
    assert_eq!(driver.file(), file);
    Driver::playing("chess", "").keys("m").hides("Add to your games");
}

#[test]
fn squares_in_a_line_make_one_longer_move_by_clicks_or_by_dragging() {
    let mut driver = Driver::designing(None, "");
    driver.keys("p").shows("no move yet").click_square(0, 1).click_square(0, 2).click_square(0, 3).shows("range = 3");
    driver.click_square(1, 1).send(Event::Drag { at: Position::new(23, 4), is_dropped: true });
    driver.shows("Move 2 of 2").shows("dx = 1, dy = 1, range = 4");
    driver.resize(60, 20).shows("n name").shows("Moves up to 3");
}

#[test]
fn marking_the_last_square_of_a_ride_shortens_it_and_a_drag_may_start_there() {
    let mut driver = Driver::designing(None, "");
    driver.click_square(1, 1).keys("3").click_square(3, 3).shows("range = 2");
    driver.send(Event::Drag { at: Position::new(23, 4), is_dropped: true });
    driver.shows("range = 4");
}

#[test]
fn a_new_symbol_leaves_a_game_the_letter_that_it_needs() {
    let file = format!("{DRAGON}[[game]]\nname = 'g'\npieces = ['dragon']\nstart = 'd7/8/8/8/8/8/8/D7'\n");
    let mut driver = Driver::designing(Some("dragon"), &file);
    driver.keys("yQ<Enter>s").shows("dragon · saved");
    assert!(driver.file().contains("letter = \"D\"") && driver.catalog().kind("dragon").unwrap().symbol() == 'Q');
}

#[test]
fn a_kind_that_a_joined_file_repeats_is_changed_in_each_place() {
    let mut driver = Driver::designing(Some("dragon"), &DRAGON.repeat(2));
    driver.keys("5s").shows("Saved `dragon`");
    assert_eq!(driver.file(), DRAGON.replace("range = 2", "range = 5").repeat(2));
}
