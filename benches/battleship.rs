//! Shots needed to sink seeded random standard fleets, and the longest pause before one.

use std::time::{Duration, Instant};

use fairyboard::battleship::{BattleshipGame, Gunner, Ship, Skill};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

const FLEET: [(&str, usize); 5] =
    [("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)];

/// Starts over at any clash, so that every arrangement is equally likely. Ships may touch.
fn random_game(size: usize, fleet: &[Ship], random: &mut Random) -> BattleshipGame {
    loop {
        let mut game = BattleshipGame::with_size(size).expect("a size");
        let board = game.setup_player_board(1).expect("a new board");
        let mut place = |ship| {
            game[board].place_ship(
                ship,
                random.random_range(0..size as i32),
                random.random_range(0..size as i32),
                random.random(),
            )
        };
        if fleet.iter().all(|ship| place(ship).is_ok()) {
            return game;
        }
    }
}

fn sink(size: usize, skill: Skill, seed: u64) -> (f64, Duration) {
    let fleet = FLEET.map(|(name, size)| Ship::new(name, size));
    let mut game = random_game(size, &fleet, &mut Random::seed_from_u64(seed));
    let mut gunner = Gunner::new(size, &fleet, skill, seed).expect("a fleet that fits");
    let (mut shots, mut slowest) = (0.0, Duration::ZERO);
    while !game.is_game_over() {
        let start = Instant::now();
        let (row, col) = gunner.aim().expect("a square left");
        slowest = slowest.max(start.elapsed());
        gunner.observe(row, col, &game.make_attack(2, 1, row, col).expect("a new square")).expect("a new square");
        shots += 1.0;
    }
    (shots, slowest)
}

fn main() {
    println!("| grid | level | fleets | mean shots | slowest shot |\n|---|---|---|---|---|");

    for (size, skill, fleets) in [
        (10, Skill::Random, 10_000),
        (10, Skill::Hunter, 10_000),
        (10, Skill::Reckoner, 10_000),
        (26, Skill::Reckoner, 200),
    ] {
        let results: Vec<(f64, Duration)> = (0..fleets).into_par_iter().map(|seed| sink(size, skill, seed)).collect();
        let mean = results.iter().map(|result| result.0).sum::<f64>() / fleets as f64;
        let error = results.iter().map(|result| (result.0 - mean).powi(2)).sum::<f64>().sqrt() / fleets as f64;
        let slowest = results.iter().map(|result| result.1).max().unwrap_or_default();
        println!("| {size} | {skill:?} | {fleets} | {mean:.2} ± {error:.2} | {slowest:.1?} |");
    }
}
