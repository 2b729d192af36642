//! Matches that measure the computer. Each opening is played with both colours.
//!
//! ```text
//! cargo bench --bench strength -- MODE [--games N] [--millis N] [--only GAME,...] [--seed N] [--ours PATH]
//!
//! engine PATH [--elo N]   a sequential test of whether this build is N Elo above another, over ten unlike games
//! stockfish [ELO]         against Fairy-Stockfish
//! levels                  each level against the one below
//! ratings                 each level of chess against Fairy-Stockfish's UCI_Elo
//! random                  the default level against random moves
//! ```
//!
//! With `--variants FILE`, the first two play the games of a variants.ini.

mod contest;
mod options;
mod players;
mod score;
#[path = "../uci_engine/mod.rs"]
mod uci_engine;

use std::process::Command;

use contest::{Contest, Opening};
use fairyboard::{Catalog, Level};
use options::{asked, is_wanted, number, option, our_program};
use players::Player;
use score::{Score, Verdict};

/// Games that differ in what wins, how pieces are taken, and the size of the board.
const UNLIKE_GAMES: &str =
    "chess capablanca antichess breakthrough 3check racingkings crazyhouse xiangqi reversi checkers";
const SHARED_WITH_THE_PEER: [&str; 3] = [
    "chess amazon hoppelpoppel knightmate capablanca",
    "antichess breakthrough kingofthehill 3check horde racingkings",
    "crazyhouse xiangqi minishogi",
];
/// The `UCI_Elo` that each level plays: near its own, where a match tells the most.
const RATED_AGAINST: [u32; 8] = [500, 500, 1000, 1700, 2300, 2550, 2750, 2850];

fn row(game: &str, title: &str, score: &Score) {
    println!("| {game} | {title} | {score} |");
}

/// The games of a variants.ini as one group, or else the `usual` groups of built-in games.
fn games_to_play(variants: Option<&str>, usual: &[&str]) -> (Catalog, Vec<String>) {
    let built_in = Catalog::built_in();
    let Some(file) = variants else { return (built_in, usual.iter().map(|&group| group.to_owned()).collect()) };
    let imported = Command::new(our_program()).args(["import", file]).output().expect("the program").stdout;
    let own = Catalog::parse(file, &String::from_utf8_lossy(&imported)).expect("variants that can be imported");
    let new: Vec<&str> = own.game_names().into_iter().filter(|name| built_in.rules(name).is_err()).collect();
    let group = new.join(" ");
    (own, vec![group])
}

fn against_another_build(path: &str) {
    let variants = option("--variants");
    let (catalog, groups) = games_to_play(variants.as_deref(), &[UNLIKE_GAMES]);
    let names = option("--only").map_or(groups.join(" "), |only| only.replace(',', " "));
    let (names, gain): (Vec<&str>, _) = (names.split(' ').collect(), number("--elo", 20) as f64);
    let contest = Contest::new(&catalog, &names, number("--games", 20_000));
    let players = || [&our_program(), path].map(|program| Player::build(program, variants.as_deref()));
    let scores = contest.hold(players, |all| all.verdict(gain) != Verdict::Open);
    names.iter().zip(&scores).for_each(|(name, score)| row(name, "against the other build", score));
    let all: Score = scores.into_iter().sum();
    row("all", &format!("{} (log-likelihood ratio {:.2})", all.verdict(gain).in_words(gain), all.evidence(gain)), &all);
}

fn against_the_peer() {
    let (elo, variants) = (option("stockfish").map(|elo| elo.parse().expect("a rating")), option("--variants"));
    let title =
        format!("against Fairy-Stockfish at {}", elo.map_or("full strength".to_owned(), |elo: u32| elo.to_string()));
    let (catalog, groups) = games_to_play(variants.as_deref(), &SHARED_WITH_THE_PEER);
    for group in groups {
        let names: Vec<&str> = group.split(' ').filter(|name| is_wanted(name)).collect();
        let players = || [Player::build(&our_program(), variants.as_deref()), Player::peer(elo, variants.as_deref())];
        let scores =
            Contest::new(&catalog, &names, names.len() as u64 * number("--games", 200)).hold(players, |_| false);
        names.iter().zip(&scores).for_each(|(name, score)| row(name, &title, score));
        if names.len() > 1 {
            row("all of those", &title, &scores.into_iter().sum());
        }
    }
}

fn one_match(name: &str, opening: Opening, players: impl Fn() -> [Player; 2] + Sync) -> Score {
    let contest = Contest { opening, ..Contest::new(&Catalog::built_in(), &[name], number("--games", 100)) };
    contest.hold(players, |_| false).into_iter().sum()
}

fn main() {
    if let Some(path) = option("engine") {
        against_another_build(&path);
    }
    if asked("stockfish") {
        against_the_peer();
    }
    let levels =
        |least: u8| (least..=8).filter(|level| option("--levels").is_none_or(|only| only.contains(&level.to_string())));
    for name in
        ["chess", "quintet", "reversi", "checkers"].into_iter().filter(|name| asked("levels") && is_wanted(name))
    {
        for level in levels(2) {
            let score = one_match(name, Opening::Varied, || [Player::level(level), Player::level(level - 1)]);
            row(name, &format!("level {level} against {}", level - 1), &score);
        }
    }
    for level in levels(1).filter(|_| asked("ratings")) {
        let elo = RATED_AGAINST[usize::from(level - 1)];
        let score = one_match("chess", Opening::Varied, || [Player::level(level), Player::peer(Some(elo), None)]);
        row(
            "chess",
            &format!("level {level} against {elo}, which makes it {:.0}", f64::from(elo) + score.elo()),
            &score,
        );
    }
    for name in Catalog::built_in().game_names().into_iter().filter(|name| asked("random") && is_wanted(name)) {
        let score = one_match(name, Opening::None, || [Player::level(Level::default().number()), Player::Random]);
        row(name, "default level against random moves", &score);
    }
}
