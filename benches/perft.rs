//! Leaves counted a second, on one thread with no cache, beside cozy-chess and Fairy-Stockfish.
//! `cargo bench --bench perft -- chess,shogi` measures only those games.

mod uci_engine;

use std::time::Instant;

use fairyboard::{Catalog, Game};
use uci_engine::Engine;

const ROUNDS: usize = 5;
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MIDDLE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const QUIET_MIDDLE: &str = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10";
const HOPPERS_MIDDLE: &str = "rnb1kbn1/ggg4r/pp1qpGpp/1g1pg1G1/G7/PPPPgP1P/Gg4GG/RNBQKBNR b KQq - 0 1";

const CAPABLANCA_MIDDLE: &str = "r4kbc1r/Q2a1ppp1p/2p1p4n/1p4n3/4qP1p1P/PP1P2C3/2P1PAPPP1/RN1B1K2NR w KQkq - 6 18";
/// Without castling, where Fairy-Stockfish 11.1 overlooks a check that the rook was screening.
const SHAKO_MIDDLE: &str = "ceb3r1c1/1r1qk1b2e/p2pnp2p1/4NE4/1p5p1p/6pnPP/P2P4R1/N1P1PPPP2/1R1B1KB1CE/2Q5C1 b - - 2 29";

/// A game, a position from its middle, and the depths for its start and for that.
const VARIANTS: [(&str, &str, [u32; 2]); 10] = [
    ("crazyhouse", "r4knr/P7/bRQ1B~ppp/p1P3Pp/P1NPp2N/1BP1P2p/1P2K2b/R1BN4[Q] w - - 2 56", [5, 4]),
    ("3check", "rn1qk2r/1ppb1p1p/p2ppbp1/8/1P1P3P/2Q4R/P1P1PPP1/1RB1KBN1 w kq - 3+3 1 11", [5, 4]),
    ("horde", "2rqkbnr/p3pppp/PPp2P2/P1pPn1PP/1PPP1P2/1PPPPPPP/PPPPPPPP/PPPPPPPP b k - 0 9", [6, 5]),
    ("racingkings", "1B6/2r5/2N5/2b2n2/Q2R4/1rkb3K/8/2qnN2B w - - 4 42", [5, 4]),
    ("xiangqi", "3aka1nr/r1c6/n3b4/pCp1p1p1p/9/5c2P/P1P1P1P2/N3B4/5K3/R2A1ABNR w - - 2 10", [4, 4]),
    ("shogi", "ln1g+B1knl/r2s3b1/p2ppp1s1/2p3gpp/1pP1P4/6PPP/PP1P1PS2/1RKG3G1/LNS4NL[P] w - - 13 24", [5, 4]),
    ("janggi", "rnb1aabn1/4k4/7c1/1ppp2p1p/1c7/P5r2/1P3PP1P/2N2C1C1/R3K4/1NBA1AB1R w - - 24 13", [5, 5]),
    ("grand", "2r1q2r2/1nb1kc2n1/p2p1pp1bp/1pp1pa1p2/8p1/P6P2/9N/1PPPPPP1PP/1NB1KCAB2/3Q2R2R w - - 2 13", [4, 4]),
    ("seirawan", "h1bk1ber/rp1pq1p1/n1pp2Pp/5p1n/p1P5/1P5N/P2PPPBP/ERBQKH1R[] w K - 0 13", [5, 5]),
    ("kyotoshogi", "pk3/2+s2/5/L4/1n1KP[Nls] w - - 0 13", [7, 5]),
];
const USER_FILE: &str = r#"
piece = [
  { name = "chief", symbol = "K", moves = [{ dx = 1, dy = 0, directions = "all" }, { dx = 1, dy = 1, directions = "all" }] },
  { name = "lady", symbol = "Q", betza = "RB" },
  { name = "tower", symbol = "R", dx = 0, dy = 1, range = 7, directions = "all", path = "clear" },
  { name = "elder", symbol = "B", betza = "FF" },
  { name = "rider", symbol = "N", dx = 1, dy = 2, directions = "all" },
  { name = "serf", symbol = "P", betza = "fmW fcF ifmW2" },
]
[[game]]
name = "retyped"
base = "chess"
swap = { king = "chief", queen = "lady", rook = "tower", bishop = "elder", knight = "rider", pawn = "serf" }
[[game]]
name = "cannons"
base = "chess"
swap = { rook = "cannon", knight = "horse" }
letters = { cannon = "R", horse = "N" }
[[game]]
name = "16x16"
base = "chess"
board = "16x16"
castling = false
start = "rnbrnbqqkqbnrbnr/pppppppppppppppp/16/16/16/16/16/16/16/16/16/16/16/16/PPPPPPPPPPPPPPPP/RNBRNBQQKQBNRBNR"
"#;

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    leaves
}

fn stockfish_perft(engine: &mut Engine, depth: u32) -> u64 {
    engine.send(&format!("go perft {depth}"));
    engine.wait_for("Nodes searched:").trim().parse().expect("a count")
}

/// The count, and millions of leaves a second.
fn measure(count: impl FnOnce() -> u64) -> (u64, f64) {
    let start = Instant::now();
    let leaves = count();
    (leaves, leaves as f64 / start.elapsed().as_secs_f64() / 1e6)
}

fn main() {
    let catalog = Catalog::parse("bench", USER_FILE).expect("a sound file");
    let mut stockfish = Engine::installed("fairy-stockfish");
    let amazons = |fen: &str| fen.replacen(['q', 'Q'], "\0", 2).replacen('\0', "a", 1).replacen('\0', "A", 1);
    let start = |name| Game::new(&catalog.rules(name).expect("a game")).fen();
    let mut work = vec![("chess", "quiet middle", QUIET_MIDDLE.to_owned(), 5)];
    for name in ["chess", "retyped", "amazon", "hoppelpoppel", "nightrider", "cannons"] {
        let fen = |fen: &str| if name == "amazon" { amazons(fen) } else { fen.to_owned() };
        work.extend([(name, "start", fen(START), 6), (name, "middle", fen(MIDDLE), 5)]);
    }
    work.extend([
        ("grasshopper", "start", start("grasshopper"), 5),
        ("grasshopper", "middle", HOPPERS_MIDDLE.to_owned(), 5),
    ]);

    work.extend([
        ("capablanca", "start", start("capablanca"), 5),
        ("capablanca", "middle", CAPABLANCA_MIDDLE.to_owned(), 4),
        ("shako", "start", start("shako"), 4),
        ("shako", "middle", SHAKO_MIDDLE.to_owned(), 4),
        ("16x16", "start", start("16x16"), 5),
    ]);
    for (name, middle, depths) in VARIANTS {
        work.extend([(name, "start", start(name), depths[0]), (name, "middle", middle.to_owned(), depths[1])]);
    }
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    work.retain(|row| only.as_ref().is_none_or(|only| only.split(',').any(|name| name == row.0)));

    // Each round goes through all the work, so that a slow spell of the machine hits no row alone.
    let mut best = vec![[0.0_f64; 3]; work.len()];
    for round in 0..ROUNDS {
        for (&(name, _, ref fen, depth), best) in work.iter().zip(&mut best) {
            let game = Game::from_fen(&catalog.rules(name).expect("a game"), fen).expect("a position");
            let ours = measure(|| game.perft(depth));
            let cozy = (name == "chess").then(|| measure(|| cozy_perft(&fen.parse().expect("a position"), depth)));
            let is_known = ["chess", "amazon", "hoppelpoppel", "capablanca", "shako"].contains(&name)
                || VARIANTS.iter().any(|row| row.0 == name);
            let theirs = stockfish.as_mut().filter(|_| is_known && round == 0).map(|engine| {
                engine.send(&format!("setoption name UCI_Variant value {name}\nposition fen {fen}\nisready"));
                engine.wait_for("readyok");
                measure(|| stockfish_perft(engine, depth))
            });
            for (best, (count, rate)) in
                best.iter_mut().zip([Some(ours), cozy, theirs]).filter_map(|(best, result)| Some((best, result?)))
            {
                // A peer that does not know the game silently plays another.
                assert_eq!(count, ours.0, "a peer counts differently in {name}");
                *best = best.max(rate);
            }
        }
    }
    println!("| game | position | depth | fairyboard | cozy-chess | Fairy-Stockfish |\n|---|---|---|---|---|---|");
    for ((name, label, _, depth), [ours, cozy, theirs]) in work.into_iter().zip(best) {
        let beside = |rate: f64| if rate > 0.0 { format!("{rate:.0} ({:.1}×)", ours / rate) } else { String::new() };
        println!("| {name} | {label} | {depth} | {ours:.0} | {} | {} |", beside(cozy), beside(theirs));
    }
}
