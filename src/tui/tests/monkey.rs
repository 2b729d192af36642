//! Seeded random input on every screen, at every size.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::Side;
use crate::session::PlayerAction;
use crate::text::is_hidden;
use crate::tui::Exercises;

const ODD_KINDS: &str = "[[piece]]\nname = '王王王王王王王王王王王王王王王王王王王王王王王王王王王王王王王王'\nsymbol = '🐉'\nletter = 'Z'\nbetza = '(7,1)gQ'\n\
    [[piece]]\nname = 'rook'\nsymbol = '王'\nbetza = 'R'";

const THIN: &str = "[[game]]\nname = 'thin'\nbase = 'gardner'\nboard = '11x1'\nstart = 'KR2*2Q1rk'";

#[test]
fn no_input_panics_any_screen_or_lets_a_control_character_through() {
    let catalog = Catalog::parse("", &[ODD_KINDS, boards::LARGEST, THIN].join("\n")).unwrap();
    let wide =
        Duel::new(Format { size: 26, salvo: true, fleet: "王:26,b:1".parse().unwrap(), computer: None, seed: 1 })
            .unwrap();
    let games = ["lineup", "chess", "antichess", "vast", "thin", "chess960"]
        .map(|name| Saved::Game(session(&catalog, name, "").into()));
    // Random keys would seldom get as far as a full hand, a chain or a wall, so these games start there.
    let under_way = [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[NNPbq] w", "N@f3"),
        ("checkers", "7p/8/3p1p2/8/3p4/2P5/8/8 w", "c3e5"),
        ("duck", "", "e4"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b RB2G2SNL9Prb2gp 1", "P*5e"),
        ("xiangqi", "", "C2=5"),
        ("four-in-a-row", "", "4"),
    ]
    .map(|(name, fen, mv)| {
        let mut session = session(&catalog, name, fen);
        session.apply(Side::White, PlayerAction::Turn(mv)).unwrap();
        Saved::Game(session.into())
    });
    let openings = games.into_iter().chain(under_way).chain([
        Saved::Sandbox(Box::default()),
        Saved::Battleship(duel(Some(Skill::Reckoner)).into()),
        Saved::Battleship(wide.into()),
    ]);
    let keys: Vec<&str> = KEY_NAMES
        .iter()
        .map(|key| key.0)
        .chain(
            "<Enter> <Enter> <Tab> <Enter><Tab><Enter> a a c d x u U r t f n e [ ] / : ? m<Down><Right> m<Esc> g o s b l p 1 3 王 w b3x12<Enter> , , . v i y N ; ! + = < > z , . mresign<Enter> mstudy<Enter>t mset<Enter>t".split(' '),
        )
        .collect();
    for (seed, opening) in (0..).zip(openings.cycle().take(60)) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let palette = [Palette::TrueColour, Palette::None, Palette::Basic, Palette::Indexed][seed as usize / 15];
        let mut driver = Driver::launch(opening, catalog.clone(), palette, seed % 5 == 0);
        for _ in 0..525 {
            let area = driver.area;
            match random.random_range(0..100) {
                0 => driver.resize(random.random_range(1..=500), random.random_range(1..=160)),
                1..10 => driver.resize(random.random_range(1..=130), random.random_range(1..=40)),
                10..24 => driver.click(random.random_range(0..=area.width), random.random_range(0..=area.height)),
                24 => driver.send(Event::Paste("\x1b[2J\u{202e}\u{9b}王\r\n".repeat(50))),
                25 => driver.reload(["", ODD_KINDS, "\x1b[2J = \u{202e}"].choose(&mut random).unwrap()),
                26..28 => driver.send(Event::Scroll(random.random_range(-1..=1_i8).into())),
                34..40 => {
                    let at = Position::new(random.random_range(0..=area.width), random.random_range(0..=area.height));
                    driver.send(Event::Drag { at, is_dropped: random.random() })
                }
                28..34 => driver.wait(400),
                _ => driver.keys(keys.choose(&mut random).unwrap()),
            };
            let text = driver.text();
            assert!(!text.contains(|c| c != '\n' && is_hidden(c)), "seed {seed}:\n{text}");
            // A file name would lead outside the test's folder.
            if driver.app.is_asking_for_a_file() {
                driver.keys("<Esc>");
            }
        }
        assert!(driver.saves().iter().all(|saved| saved.to_text().is_ok()));
    }
}

#[test]
fn no_input_panics_a_lesson_or_a_puzzle() {
    let keys = "<Enter> <Enter> <Tab> <Up> <Left> <Esc> i ii<Enter> ii<Enter> u , . d p r f ?<Esc> :a1<Enter>";
    let keys: Vec<&str> = keys.split(' ').collect();
    let lessons = ["minishogi", "checkers", "reversi"].map(|name| (name, Exercises::Lessons, "lesson 1"));
    for (name, exercises, ready) in lessons.into_iter().chain([("gardner", Exercises::Puzzles(None, 1), "rating")]) {
        let (mut driver, mut random) = (Driver::exercising(name, exercises), Xoshiro256PlusPlus::seed_from_u64(1));
        driver.until(ready);
        for _ in 0..600 {
            let area = driver.area;
            match random.random_range(0..10) {
                0 => driver.resize(random.random_range(1..=130), random.random_range(2..=40)),
                1 => driver.click(random.random_range(0..area.width), random.random_range(0..area.height - 1)),
                2 => driver.wait(400),
                _ => driver.keys(keys.choose(&mut random).unwrap()),
            };
            assert!(!driver.text().trim().is_empty(), "{name} at {area}");
        }
    }
}

#[test]
fn every_small_size_draws_every_dialog() {
    for keys in [
        "",
        "m",
        "?",
        "mfen<Enter>8/8<Enter>",
        ":e2",
        "msandbox<Enter>e",
        "mbattleship<Enter>p",
        "mbattleship<Enter>3a<Enter>",
        "mnew<Enter><Tab>",
        ":e4<Enter>msaved<Enter>",
        ":e4<Enter>mresign<Enter>a,",
        "mmake<Enter>",
        "mmake<Enter><Enter>7v",
        "mmake<Enter>o",
        "mmake<Enter>i",
        "mplaytest<Enter>g",
        "mbattleship<Enter>pa<Enter>",
        "mplay a friend<Enter>",
        "mset<Enter>t",
        "mstudy<Enter>t:e4<Enter>,:d4<Enter>,",
        "mplay a friend<Enter>h",
        "mplay a friend<Enter>w",
    ] {
        let mut driver = Driver::playing("chess", "");
        driver.keys(keys);
        for (width, height) in (1..=45).flat_map(|width| (1..=16).map(move |height| (width, height))) {
            assert!(!driver.resize(width, height).text().trim().is_empty(), "{keys} at {width}x{height}");
        }
    }
}

#[test]
fn no_input_to_the_editor_panics_or_saves_a_file_that_does_not_load() {
    let keys: Vec<&str> = "<Enter> <Enter> <Enter> <Up> <Down> <Left> <Right> <Right> <Tab> <Esc> <Esc> a x r d w c 1 7 0 u U v ? y王<Enter> \
        n王<Enter> nrook<Enter>y o<Down><Down><Enter> opawn<Enter> i<Down><Enter> s<Enter> s".split(' ').collect();
    for (seed, palette) in (0..).zip([Palette::TrueColour, Palette::None, Palette::Basic]) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut driver = Driver::launch_with(Saved::Sandbox(Box::default()), Catalog::built_in(), |launch| {
            (launch.first_screen, launch.capabilities) =
                (FirstScreen::Design(None), Capabilities { ascii: seed == 1, ..Capabilities::with(palette) })
        });
        for step in 0..1000 {
            // Clicks stay above the key bar, since that leads to other screens.
            let area = driver.area;
            match random.random_range(0..10) {
                0 => driver.resize(random.random_range(20..=140), random.random_range(9..=34)),
                1 | 2 => driver.click(random.random_range(0..area.width), random.random_range(0..area.height - 1)),
                _ => driver.keys(keys.choose(&mut random).unwrap()),
            };
            assert!(!driver.text().contains("Not saved"), "seed {seed}:\n{}", driver.text());
            if step % 20 == 0 {
                assert!(driver.saves().iter().all(|saved| matches!(saved, Saved::Piece(_))));
            }
        }
        assert!(Catalog::load(driver.path("pieces.toml")).unwrap().defined_by_file().0 > 0);
    }
}
