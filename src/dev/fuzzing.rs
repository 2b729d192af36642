//! Fuzz targets for each of our parsers, which the tests also run on seeded mutations. A parser must not panic, and
//! whatever it accepts must survive being written and read again.

use std::sync::{Arc, LazyLock};

pub use super::samples::samples;
use crate::battleship::Format;
use crate::catalog::{Catalog, GameChoice, Source, kind_block, rules_document};
use crate::cli::uci::{Host, serve};
use crate::computer::{Computer, Level};
use crate::game::{Game, Rules};
use crate::grid::Side;
use crate::import::Import;
use crate::network::{Invitation, Message, NetworkGame, Options, Terms};
use crate::session::{NodeId, Seating, Session};
use crate::store::{self, ExportFormat, RecordFile, Saved};
use crate::text::{exportable, is_hidden};

/// Each target takes any bytes. `fuzz/run` knows them by these names.
pub const PARSERS: [(&str, Parser); 16] = [
    ("pieces", pieces),
    ("ini", ini),
    ("betza", betza),
    ("fen", fen),
    ("moves", moves),
    ("pgn", pgn),
    ("pdn", record),
    ("kif", record),
    ("csa", record),
    ("sgf", record),
    ("usi", record),
    ("transcript", record_of_a_game),
    ("saves", save),
    ("uci", uci),
    ("messages", messages),
    ("invitation", invitation),
];

type Parser = fn(&[u8]);

/// Every built-in game, compiled once.
static GAMES: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
    let catalog = Catalog::built_in();
    catalog.game_names().into_iter().filter_map(|name| catalog.rules(name).ok()).collect()
});

fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_hidden(c)), "{text:?}");
}

fn pieces(bytes: &[u8]) {
    let catalog = match Source::checked("fuzzed", bytes).and_then(|source| Catalog::built_in().joined_by(source)) {
        Ok(catalog) => catalog,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_printable(&catalog.warnings().render(false, 76));
    for rules in catalog.game_names().into_iter().take(2).filter_map(|name| catalog.rules(name).ok()) {
        assert_printable(&rules.in_words().concat());
        let reread =
            Catalog::standalone("written", &rules_document(&rules)).and_then(|catalog| catalog.rules(rules.name()));
        assert!(reread.is_ok_and(|reread| reread.plays_like(&rules)), "{rules:?}");
        let mut game = Game::new(&rules);
        let mv = Level::new(1).and_then(|level| Computer::new(level, 1).choose(&game));
        assert!(mv.is_some_and(|mv| game.play_on(mv).is_ok()));
    }
}

fn ini(bytes: &[u8]) {
    let Ok(source) = Source::checked("fuzzed", bytes) else { return };
    let import = Import::of(&source, &[]);
    import.messages.iter().for_each(|message| assert_printable(message));
    let catalog = Catalog::parse("imported", &import.text);
    assert!(catalog.is_ok(), "{}", import.text);
}

fn betza(bytes: &[u8]) {
    let text = format!("[[piece]]\nname = 'x'\nsymbol = 'X'\nbetza = '{}'", String::from_utf8_lossy(bytes));
    match Catalog::standalone("fuzzed", &text).and_then(|catalog| catalog.kind("x")) {
        Ok(kind) => {
            assert_printable(&(kind.moves_in_a_clause(kind.fitting_shape()) + &kind.notation()));
            let reread = Catalog::standalone("written", &kind_block(&kind, kind.initial()))
                .and_then(|catalog| catalog.kind("x"));
            assert_eq!(reread.ok(), Some(kind));
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// The first byte chooses a game, counting from `0`.
fn game_and_text(bytes: &[u8]) -> (&'static Arc<Rules>, String) {
    let (choice, text) = bytes.split_first().unwrap_or((&b'0', &[]));
    (&GAMES[usize::from(choice.wrapping_sub(b'0')) % GAMES.len()], String::from_utf8_lossy(text).into_owned())
}

fn fen(bytes: &[u8]) {
    let (rules, text) = game_and_text(bytes);
    match Game::from_fen(rules, &text) {
        Ok(mut game) => {
            assert_eq!(Game::from_fen(rules, &game.fen()).ok().map(|reread| reread.fen()), Some(game.fen()));
            for mv in game.legal_moves() {
                assert!(game.play_on(mv).is_ok());
                let written = game.history().collect::<String>();
                assert!(game.undo());
                assert_eq!(game.read_move(&written), Ok(mv));
            }
            exported(seated(game));
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

fn moves(bytes: &[u8]) {
    let (rules, text) = game_and_text(bytes);
    let mut game = Game::new(rules);
    text.split(' ')
        .filter_map(|word| game.play_text(word).err())
        .for_each(|error| assert_printable(&error.to_string()));
    let mut again = Game::new(rules);
    assert!(game.history().all(|written| again.play_text(written).is_ok()));
    assert_eq!(again.fen(), game.fen());
    let mut again = Game::new(rules);
    assert!(game.written_history().all(|written| again.play_text(written).is_ok()));
    assert_eq!(again.fen(), game.fen());
    exported(seated(game));
}

fn pgn(bytes: &[u8]) {
    if let Ok(imported) = store::pgn::read(bytes, 1, None, &Catalog::built_in()) {
        exported(imported.session);
    }
}

fn record(bytes: &[u8]) {
    read_record(bytes, None);
}

fn record_of_a_game(bytes: &[u8]) {
    read_record(bytes.get(1..).unwrap_or_default(), Some(game_and_text(bytes).0.name()));
}

fn read_record(bytes: &[u8], game: Option<&str>) {
    let catalog = Catalog::built_in();
    let open = || RecordFile::open(bytes, game, &catalog);
    for number in 1..=open().map_or(0, |file| file.list(2).len()).max(1) {
        match open().and_then(|mut file| file.replay(number)) {
            Ok(imported) => {
                imported.warnings.iter().for_each(|warning| assert_printable(warning));
                exported(imported.session);
            }
            Err(error) => assert!(!store::error_message(&error).is_empty()),
        }
    }
}

fn save(bytes: &[u8]) {
    if let Ok(saved) = Saved::from_text(&String::from_utf8_lossy(bytes)) {
        resaved(&saved);
    }
}

fn uci(bytes: &[u8]) {
    let host = Host { say: assert_printable, largest_hash: 1, most_nodes: 50 };
    assert!(serve(Catalog::built_in(), bytes, host).is_ok());
}

/// The first byte chooses who receives them: a host of chess, a host of Battleship, or a guest. Each line is a message.
fn messages(bytes: &[u8]) {
    static RECEIVERS: LazyLock<Vec<NetworkGame>> = LazyLock::new(|| {
        let session =
            Session::new(Game::new(&GAMES[1]), GameChoice::plain("chess"), Seating::hot_seat(), "1+1".parse().ok());
        let (options, format) =
            (Options::default(), Format { size: 5, fleet: "Raft:1".parse().unwrap_or_default(), ..Format::default() });
        let terms = [Terms::of_game(&session, Side::Black), Terms::of_battleship(&format, Side::Black)];
        let hosts = terms.into_iter().filter_map(|terms| NetworkGame::host(terms, &options).ok());
        let guest =
            samples("invitation")[0].parse().ok().and_then(|invitation| NetworkGame::join(&invitation, &options).ok());
        hosts.chain(guest).collect()
    });
    let (choice, lines) = bytes.split_first().unwrap_or((&b'0', &[]));
    let mut game = RECEIVERS[usize::from(choice.wrapping_sub(b'0')) % 3].clone();
    let _ = game.commit_fleet(&["A1 across".parse().ok()]);
    game.connected();
    for message in lines.split(|&byte| byte == b'\n').filter_map(|line| Message::read(line).ok()) {
        assert_eq!(Message::read(&message.to_bytes()).ok().as_ref(), Some(&message));
        game.receive(message).into_iter().for_each(|theirs| resaved(&Saved::Network(theirs.into())));
    }
    game.chat().iter().for_each(|line| assert_printable(&line.1));
    game.duel().iter().for_each(|duel| drop(duel.view(game.side().index()).certain_wrecks()));
    let saved = Saved::Network(game.into());
    assert_printable(&saved.title());
    resaved(&saved);
}

fn invitation(bytes: &[u8]) {
    if let Ok(invitation) = String::from_utf8_lossy(bytes).parse::<Invitation>() {
        assert_eq!(invitation.to_string().parse(), Ok(invitation));
    }
}

fn seated(game: Game) -> Session {
    let choice = GameChoice::plain(game.rules().name());
    Session::new(game, choice, Seating::hot_seat(), None)
}

fn exported(session: Session) {
    let written = store::pgn::write(&session);
    assert!(written.lines().all(|line| exportable(line) == line), "{written:?}");
    let reread = store::pgn::read(written.as_bytes(), 1, None, &Catalog::built_in());
    let moves_of = |session: &Session| (session.game.fen(), session.to_study().tree.size_from(NodeId::ROOT));
    assert_eq!(reread.ok().map(|reread| moves_of(&reread.session)), Some(moves_of(&session)), "{written}");
    // A native format may refuse a game, such as one with a null move, but what it writes must read back.
    let native = ExportFormat::native_to(session.game.rules()).and_then(|format| format.write(&session, None).ok());
    assert_eq!(native.and_then(|native| native.warning), None);
    resaved(&Saved::Game(session.into()));
}

fn resaved(saved: &Saved) {
    let text = saved.to_text().ok();
    assert!(text.is_some());
    assert_eq!(text.as_ref().and_then(|text| Saved::from_text(text).ok()?.to_text().ok()), text);
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::{PARSERS, pgn, samples};

    #[test]
    fn a_variant_tag_in_another_letter_case_is_saved_under_the_games_own_name() {
        pgn(b"[Variant \"amAzon\"]\n1. e4 e5 1-0");
    }

    /// `FAIRYBOARD_SEED=2 FAIRYBOARD_PARSER=kif` tries other mutations, on one parser.
    #[test]
    fn mutated_samples_are_refused_or_survive_a_round_trip() {
        let [seed, only] = ["SEED", "PARSER"].map(|name| std::env::var(format!("FAIRYBOARD_{name}")).ok());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.map_or(1, |seed| seed.parse().unwrap()));
        let parsers = PARSERS.into_iter().filter(|parser| only.as_ref().is_none_or(|only| only == parser.0));
        let pairs = parsers.flat_map(|(name, parser)| samples(name).iter().map(move |sample| (parser, sample)));
        for (parser, sample) in pairs.collect::<Vec<_>>().repeat(400) {
            let mut input = sample.as_bytes().to_vec();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..=input.len());
                let end = (at + random.random_range(0..3)).min(input.len());
                let patch = [
                    "",
                    "0",
                    "9",
                    "-",
                    "\"",
                    "\n",
                    "é",
                    "\x1b",
                    "[",
                    "}",
                    " ",
                    "K",
                    "4294967295",
                    "+",
                    "(",
                    "]",
                    "/",
                    "同",
                    "十",
                ]
                .choose(&mut random)
                .unwrap();
                input.splice(at..end, patch.bytes());
            }
            parser(&input);
        }
    }
}
