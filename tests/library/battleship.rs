use fairyboard::battleship::{BattleshipGame, Board, Error, Gunner, Ship, Shot, Skill};
use rand::RngExt;

use crate::seeded;

fn results(game: &mut BattleshipGame, squares: &[(i32, i32)]) -> Vec<String> {
    squares.iter().map(|&(row, col)| game.make_attack(2, 1, row, col).unwrap().to_string()).collect()
}

#[test]
fn hit_sunk_and_a_miss_after_the_end() {
    let mut game = BattleshipGame::new();
    let first = game.setup_player_board(1).unwrap();
    game.setup_player_board(2).unwrap();
    game[first].place_ship(&Ship::new("Destroyer", 2), 0, 0, true).unwrap();
    assert_eq!(results(&mut game, &[(0, 0), (0, 1), (0, 2)]), ["HIT", "SUNK", "MISS"]);
}

#[test]
fn a_ship_lies_inside_the_grid_and_may_touch_but_not_overlap() {
    let (mut board, ship) = (Board::new(10).unwrap(), Ship::new("Battleship", 4));
    assert_eq!(board.place_ship(&ship, 0, 8, true), Err(Error::OffGrid));
    assert_eq!(board.place_ship(&ship, 0, 6, true), Ok(()));
    assert_eq!(board.place_ship(&ship, 0, 7, false), Err(Error::Overlap("Battleship".to_owned())));
    assert_eq!(board.place_ship(&ship, 1, 7, false), Ok(()));
    assert_eq!(
        board.ships().iter().map(|placed| (placed.origin(), placed.is_horizontal())).collect::<Vec<_>>(),
        [((0, 6), true), ((1, 7), false)]
    );
    assert_eq!(board.place_ship(&Ship::new("", usize::MAX), 9, 1, true), Err(Error::OffGrid));
    assert_eq!(board.place_ship(&ship, i32::MIN, 0, true), Err(Error::OffGrid));
    assert_eq!(board.place_ship(&Ship::new("", 0), 9, 0, true), Err(Error::EmptyShip));
    assert_eq!([0, usize::MAX].map(|size| Board::new(size).unwrap_err()), [Error::Size(0), Error::Size(usize::MAX)]);
}

#[test]
fn one_board_is_enough_and_an_empty_one_has_not_lost() {
    let mut game = BattleshipGame::new();
    assert!(!game.is_game_over());
    let board = game.setup_player_board(1).unwrap();
    assert!(!game.is_game_over());
    game[board].place_ship(&Ship::new("Destroyer", 2), 5, 5, false).unwrap();
    assert_eq!(results(&mut game, &[(5, 5), (6, 5)]), ["HIT", "SUNK"]);
    assert!(game.is_game_over());
}

#[test]
fn a_refused_attack_changes_nothing_and_the_right_ship_is_named() {
    let mut game = BattleshipGame::with_size(5).unwrap();
    let (board, ships) = (game.setup_player_board(1).unwrap(), [Ship::new("Left", 2), Ship::new("Right", 2)]);
    game[board].place_ship(&ships[0], 0, 0, true).unwrap();
    game[board].place_ship(&ships[1], 0, 2, true).unwrap();
    assert_eq!(results(&mut game, &[(0, 1), (0, 2)]), ["HIT", "HIT"]);
    for (attacker, defender, col, error) in [
        (2, 1, 1, Error::AlreadyAttacked),
        (2, 1, 5, Error::OffGrid),
        (1, 1, 0, Error::OwnBoard),
        (1, 2, 0, Error::NoBoard(2)),
        (0, 1, 0, Error::Player(0)),
    ] {
        assert_eq!(game.make_attack(attacker, defender, 0, col), Err(error));
    }
    assert_eq!(game.setup_player_board(1), Err(Error::AlreadySetUp(1)));
    assert_eq!(game.make_attack(2, 1, 0, 3), Ok(Shot::Sunk(ships[1].clone())));
    assert!(!game.is_game_over());
}

#[test]
fn each_skill_sinks_a_fleet_sooner_than_the_one_below() {
    let fleet = [5, 4, 3, 3, 2].map(|size| Ship::new("ship", size));
    let shots = |skill, seed| {
        let (mut game, mut random) = (BattleshipGame::new(), seeded(seed));
        let board = game.setup_player_board(1).unwrap();
        for ship in &fleet {
            while game[board]
                .place_ship(ship, random.random_range(0..10), random.random_range(0..10), random.random())
                .is_err()
            {}
        }
        let mut gunner = Gunner::new(10, &fleet, skill, seed).unwrap();
        let fire = |_: &u32| {
            let (row, col) = gunner.aim().unwrap();
            gunner.observe(row, col, &game.make_attack(2, 1, row, col).unwrap()).unwrap();
            game.is_game_over()
        };
        (1..=100).find(fire).unwrap()
    };
    let [random, hunter, reckoner] = [Skill::Random, Skill::Hunter, Skill::Reckoner]
        .map(|skill| (0..200).map(|seed| shots(skill, seed)).sum::<u32>() / 200);
    assert!(random > 90 && (48..60).contains(&hunter) && reckoner < 46, "{random} {hunter} {reckoner}");
}
