//! Fuzz targets for each of our parsers, which the tests also run on seeded mutations. A parser must not panic, and
//! whatever it accepts must survive being written and read again.

use std::sync::{Arc, LazyLock};

use crate::catalog::{Catalog, GameChoice, Source, kind_block, rules_document};
use crate::cli::uci::{Host, serve};
use crate::computer::{Computer, Level};
use crate::game::{Game, Rules};
use crate::import::Import;
use crate::session::{Seating, Session};
use crate::store::{self, Saved};
use crate::text::{exportable, is_hidden};

/// Each target takes any bytes. `fuzz/run` knows them by these names.
pub const PARSERS: [(&str, Parser); 8] = [
    ("pieces", pieces),
    ("ini", ini),
    ("betza", betza),
    ("fen", fen),
    ("moves", moves),
    ("pgn", pgn),
    ("saves", save),
    ("uci", uci),
];

type Parser = fn(&[u8]);

/// Every built-in game, compiled once.
static GAMES: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
    let catalog = Catalog::built_in();
    catalog.game_names().into_iter().filter_map(|name| catalog.rules(name).ok()).collect()
});

/// Valid inputs for the parser with this name, for mutation to start from.
pub fn samples(parser: &str) -> &'static [&'static str] {
    match parser {
        "pieces" => &[
            include_str!("../../assets/starter.toml"),
            include_str!("../../pieces.toml"),
            include_str!("../../assets/games.toml"),
            include_str!("../../tests/data/format-3/pieces.toml"),
        ],
        "ini" => &[
            "[a:chess]\ncustomPiece1 = n:WmDifA\nmaxFile = 9\nstartFen = rnbqkqbnr/ppppppppp/9/9/9/9/PPPPPPPPP/RNBQKQBNR w KQkq\n\
             flagPiece = k\nflagRegionWhite = *8 e4\npromotionPieceTypes = qn\n[b:a]\ncheckCounting = true\n",
            "[c:minishogi]\npromotedPieceType = p:s\ndropRegionWhite = *1 *2\n[d]\nimmobile = p\nmaxRank = 4\nmaxFile = 4\n\
             startFen = 4/4/4/4[PPPPpppp] w - - 0 1\npieceDrops = true\nconnectN = 3\nenclosingDrop = top\n",
        ],
        "betza" => {
            &["mfW cfF imnfD hrN (1,4)2 gQ", "mRcpR ffN nZ sW3", "*(1,1)×1~(0,1)×any@rank_2:last_3_ranks (12,1) W12"]
        }
        "fen" => &[
            "1r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9",
            "0cvbsbsjc/8/8/r6r/R6R/8/8/CJSBSBVC b - - 7 30",
            "<1r4kr/8/8/8/8/8/8/RR4KR w HBhb - 0 1",
            ">c8c/1r3k2r1/10/10/3pP5/4**4/10/10/1R3K2R1/C8C[-] w KQkq d7 0 9",
            "Gr3k2r/1P6/8/3pP3/8/5Q~2/8/R3K2R[NPbp] w KQkq d6 0 9",
            "H4k3/8/8/8/8/8/8/R3K3 w Q - 1+2 0 9",
            "I4k3/3pp3/8/4N3/8/8/3q4/R3K3 w Q - 0 9",
            "L4k3/8/8/3*4/4P3/8/8/4K3 w - - 0 1 e4,*",
            "Pk4/1P3/2G2/+r4/KR3[Sp] w 0 1",
            "V7p/8/3p1p2/4P3/8/8/8/8 w - - 0 1 e5,",
        ],
        "moves" => &[
            "1e4 d5 exd5 c6 dxc6 Nf6 cxb7 e7-e6 bxa8=Q Bc5 Nf3 O-O Be2 a6 e1g1",
            "0a4d4 Ch6 Rh4-e4",
            ">e5 Cab10 Qe4 j6 Bf3 Cji10 Nd4 e8e7 Nj4 a7 O-O",
            "Ge4 d5 exd5 Qxd5 @e4 P@e5",
            "Le4,d5 e7e5 e5h6 Nf3,a3",
            "Oc3c4 g7g6 b2h8+ Sxh8 B@e5",
            "Td3 c3 -- P@c4",
            "Wd1d5,d5i5 d10d6 d6c6",
        ],
        "pgn" => &[
            "[White \"A \\\"B\\\"\"]\n[Variant \"amazon\"]\n[Swap \"rook=cannon\"]\n1. e4 {a} (1. d4) e5 $1 2. Af3 1-0",
            "[Variant \"g\"]\n[FEN \"k7/8/8/8/8/8/8/7K b\"]\n[Termination \"time forfeit\"]\n\
             %fairyboard piece = [{ name = 'k', symbol = 'K', betza = 'K' }]\n\
             %fairyboard game = [{ name = 'g', pieces = ['k'], start = 'k7/8/8/8/8/8/8/K7' }]\n1... Kb8 0-1",
            "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5 *",
            "[Variant \"checkers\"]\n[FEN \"7p/8/5p2/8/3p4/2P5/8/8 w\"]\n1. cxe5,exg7 *",
        ],
        "saves" => &[
            include_str!("../../tests/data/format-1/game.toml"),
            include_str!("../../tests/data/format-1/sandbox.toml"),
            include_str!("../../tests/data/format-1/battleship.toml"),
            include_str!("../../tests/data/format-3/game.toml"),
            include_str!("../../tests/data/format-3/sandbox.toml"),
            include_str!("../../tests/data/format-4/game.toml"),
            include_str!("../../tests/data/format-6/piece.toml"),
        ],
        _ => &[
            "setoption name UCI_Variant value lineup\nposition startpos moves a4b4\ngo depth 2 wtime 10\n",
            "setoption name UCI_Variant value duck\nposition startpos moves e2e4,e4d5\ngo depth 2\n",
            "uci\nisready\nposition fen 7k/8/6K1/8/8/8/8/R7 w\ngo infinite searchmoves a1a8 mate 1\nstop\nquit\n",
        ],
    }
}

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
    exported(seated(game));
}

fn pgn(bytes: &[u8]) {
    if let Ok(imported) = store::pgn::read(bytes, 1, None, &Catalog::built_in()) {
        exported(imported.session);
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

fn seated(game: Game) -> Session {
    let choice = GameChoice::plain(game.rules().name());
    Session::new(game, choice, Seating::hot_seat(), None)
}

fn exported(session: Session) {
    let written = store::pgn::write(&session);
    assert!(written.lines().all(|line| exportable(line) == line), "{written:?}");
    let reread = store::pgn::read(written.as_bytes(), 1, None, &Catalog::built_in());
    assert_eq!(reread.ok().map(|reread| reread.session.game.fen()), Some(session.game.fen()));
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

    #[test]
    fn mutated_samples_are_refused_or_survive_a_round_trip() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let pairs =
            PARSERS.into_iter().flat_map(|(name, parser)| samples(name).iter().map(move |sample| (parser, sample)));
        for (parser, sample) in pairs.collect::<Vec<_>>().repeat(400) {
            let mut input = sample.as_bytes().to_vec();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..=input.len());
                let end = (at + random.random_range(0..3)).min(input.len());
                let patch = ["", "0", "9", "-", "\"", "\n", "é", "\x1b", "[", "}", " ", "K", "4294967295"]
                    .choose(&mut random)
                    .unwrap();
                input.splice(at..end, patch.bytes());
            }
            parser(&input);
        }
    }
}
