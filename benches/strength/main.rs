//! Matches that measure the computer. Each opening is played with both colours.
//!
//! ```text
//! cargo bench --bench strength -- MODE [--games N] [--millis N] [--only GAME,...] [--seed N] [--ours PATH]
//!
//! engine PATH [--elo N]   a sequential test of whether this build is N Elo above another, over ten unlike games
//! stockfish [ELO]         against Fairy-Stockfish
//! ratings [--at N,...]    each rating in chess against Stockfish at the same UCI_Elo
//! ladder [--at N,...]     each rating against the one 200 below
//! random                  level 5 against random moves
//! ```
//!
//! With `--variants FILE`, `engine`, `stockfish` and `ladder` play the games of a variants.ini.
//! With `--peer=PATH`, `stockfish` and `ratings` play that program, and not the installed one.

mod contest;
mod options;
mod players;
mod score;
#[path = "../uci_engine/mod.rs"]
mod uci_engine;

use std::process::Command;

use contest::{Contest, Opening};
use fairyboard::Catalog;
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
const LADDER_GAMES: &str = "chess quintet reversi checkers minishogi breakthrough";

fn row(game: &str, title: &str, score: &Score) {
    println!("| {game} | {title} | {score} |");
}

/// The games of `--only` as one group, or else those of [`known_games`].
fn games_to_play(variants: Option<&str>, usual: &[&str]) -> (Catalog, Vec<String>) {
    let (catalog, groups) = known_games(variants, usual);
    (catalog, option("--only").map_or(groups, |only| vec![only.replace(',', " ")]))
}

/// The games of a variants.ini as one group, or else the `usual` groups of built-in games.
fn known_games(variants: Option<&str>, usual: &[&str]) -> (Catalog, Vec<String>) {
    let built_in = Catalog::built_in();
    let Some(file) = variants else { return (built_in, usual.iter().map(|&group| group.to_owned()).collect()) };
    let imported = Command::new(our_program()).args(["import", file]).output().expect("the program").stdout;
    let own = Catalog::parse(file, &String::from_utf8_lossy(&imported)).expect("variants that can be imported");
    let new: Vec<&str> = own.game_names().into_iter().filter(|name| !built_in.game_names().contains(name)).collect();
    let group = new.join(" ");
    (own, vec![group])
}

fn against_another_build(path: &str) {
    let variants = option("--variants");
    let (catalog, groups) = games_to_play(variants.as_deref(), &[UNLIKE_GAMES]);
    let (names, gain): (Vec<&str>, _) = (groups[0].split(' ').collect(), number("--elo", 20) as f64);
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
        format!("against Fairy-Stockfish at {}", elo.map_or("full strength".to_owned(), |elo: u16| elo.to_string()));
    let (catalog, groups) = games_to_play(variants.as_deref(), &SHARED_WITH_THE_PEER);
    for group in groups {
        let names: Vec<&str> = group.split(' ').collect();
        let players = || {
            [
                Player::build(&our_program(), variants.as_deref()),
                Player::peer("fairy-stockfish", elo, variants.as_deref()),
            ]
        };
        let scores =
            Contest::new(&catalog, &names, names.len() as u64 * number("--games", 200)).hold(players, |_| false);
        names.iter().zip(&scores).for_each(|(name, score)| row(name, &title, score));
        if names.len() > 1 {
            row("all of those", &title, &scores.into_iter().sum());
        }
    }
}

fn ratings(usual: &str) -> Vec<u16> {
    option("--at").as_deref().unwrap_or(usual).split(',').map(|text| text.parse().expect("a rating")).collect()
}

/// Rated players vary their own openings.
fn up_the_ladder() {
    let (catalog, groups) = games_to_play(option("--variants").as_deref(), &[LADDER_GAMES]);
    for name in groups[0].split(' ') {
        let contest = Contest { opening: Opening::None, ..Contest::new(&catalog, &[name], number("--games", 200)) };
        let mut scores = Vec::new();
        for rating in ratings("600,1000,1400,1800") {
            let score = contest.hold(|| [rating, rating - 200].map(Player::rated), |_| false)[0];
            row(name, &format!("{rating} against {}", rating - 200), &score);
            scores.push(score);
        }
        row(name, "all of those", &scores.into_iter().sum());
    }
}

fn one_match(name: &str, players: impl Fn() -> [Player; 2] + Sync) -> Score {
    let contest =
        Contest { opening: Opening::None, ..Contest::new(&Catalog::built_in(), &[name], number("--games", 100)) };
    contest.hold(players, |_| false).into_iter().sum()
}

fn main() {
    if let Some(path) = option("engine") {
        against_another_build(&path);
    }
    if asked("stockfish") {
        against_the_peer();
    }
    if asked("ladder") {
        up_the_ladder();
    }
    for elo in ratings("1400,1600,1800,2000,2200,2400").into_iter().filter(|_| asked("ratings")) {
        let players = || [Player::rated(elo), Player::peer("stockfish", Some(elo), None)];
        let score = one_match("chess", players);
        row("chess", &format!("{elo} against Stockfish, which makes it {:.0}", f64::from(elo) + score.elo()), &score);
    }
    for name in Catalog::built_in().game_names().into_iter().filter(|name| asked("random") && is_wanted(name)) {
        let score = one_match(name, || [Player::level(5), Player::Random]);
        row(name, "level 5 against random moves", &score);
    }
}
