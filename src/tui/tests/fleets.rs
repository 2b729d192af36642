//! The Battleship screens.

use super::*;
use crate::battleship::{Berth, Cell, Phase};

/// Each fleet lies across rows A to E from the first column, but for one player's last ship.
fn arranged(computer: Option<Skill>, mover: usize, destroyer: &str) -> Duel {
    let mut duel = duel(computer);
    for player in 0..2 {
        for ship in 0..5 {
            let bow =
                if (player, ship) == (mover, 4) { destroyer.parse().unwrap() } else { Cell { row: ship, col: 0 } };
            duel.place(ship, Berth { bow, horizontal: true }).unwrap();
        }
        assert!(duel.commit_fleet());
    }
    duel
}

fn showing(duel: Duel) -> Driver {
    Driver::showing(Saved::Battleship(duel.into()))
}

impl Driver {
    fn take_over(&mut self) -> &mut Driver {
        self.wait(1000).shows("Pass to Player").keys("<Enter>").wait(1000).hides("Pass to Player")
    }

    fn saved_duel(&self) -> Duel {
        let Saved::Battleship(duel) = self.saves().remove(0) else { panic!("not a match") };
        *duel
    }
}

#[test]
fn screens_do_not_depend_on_the_enemys_unhit_ships() {
    let [mut one, mut other] = ["H3", "J8"].map(|destroyer| showing(arranged(None, 1, destroyer)));
    for (mine, theirs) in [("A1", "A1"), ("D1", "J1"), ("D2", "B2"), ("D3", "F6"), ("G7", "C1")] {
        for keys in [String::new(), format!(":{mine}<Enter>")] {
            for driver in [&mut one, &mut other] {
                if keys.is_empty() {
                    driver.take_over()
                } else {
                    driver.keys(&keys)
                };
            }
            for (width, height) in [(160, 50), (40, 14), (80, 24)] {
                assert_eq!(one.resize(width, height).app.render(), other.resize(width, height).app.render());
            }
        }
        for driver in [&mut one, &mut other] {
            driver.take_over().moves(theirs);
        }
    }
}

#[test]
fn the_computers_shots_do_not_depend_on_unhit_ships() {
    for skill in Skill::ALL {
        let [mut one, mut other] = ["H3", "J8"].map(|destroyer| arranged(Some(skill), 0, destroyer));
        let mut compared = 0;
        for cell in Cell::all(10).skip(50) {
            let [a, b] = [&mut one, &mut other].map(|duel| {
                duel.fire(cell).unwrap();
                duel.let_computer_play();
                duel.view(1).fired.pop().unwrap()
            });
            assert_eq!(a.cell, b.cell);
            compared += 1;
            if a.shot != b.shot {
                break;
            }
        }
        assert!(compared > 3, "{skill:?}");
    }
}

#[test]
fn nothing_but_a_deliberate_enter_leaves_the_hand_over() {
    let mut driver = showing(arranged(None, 1, "H3"));
    for (width, height) in [(160, 50), (30, 12), (80, 24)] {
        driver
            .resize(width, height)
            .keys(" <Tab>jar<Esc>:")
            .click(10, 10)
            .wait(1000)
            .shows("Pass to Player 1")
            .hides("Carrier");
    }
    // Held from the shot on, with and without a repeat at once: the first repeat comes late, and the rest quickly.
    for keys in [":J1<Enter>", ":J1<Enter><Enter>"] {
        driver.take_over().keys(keys).wait(500);
        for _ in 0..60 {
            driver.keys("<Enter>").wait(40).shows("Pass to Player").hides("Carrier");
        }
    }
    showing(driver.saved_duel()).shows("Pass to Player 1").take_over().shows("Player 2 fired at J1: MISS");
}

#[test]
fn the_enter_that_ends_a_hand_over_fires_nothing_and_loses_no_key() {
    for first_repeat in [250, 500, 660] {
        let mut driver = showing(arranged(None, 1, "H3"));
        driver.keys("<Enter>").wait(first_repeat);
        for _ in 0..30 {
            driver.keys("<Enter>").wait(30).shows("Player 1 to fire").hides("fired at");
        }
        driver.wait(1000).keys("<Enter>").shows("Player 1 fired at A1");
    }
    showing(arranged(None, 1, "H3")).keys("<Enter>").wait(50).moves("C5").shows("Player 1 fired at C5");
}

#[test]
fn only_the_fire_key_fires_and_a_second_shot_at_a_square_costs_no_turn() {
    let mut driver = showing(arranged(Some(Skill::Hunter), 1, "H3"));
    driver.keys(" xfar<Esc>u<Tab><Enter><Tab>").hides("fired at");
    driver.keys("<Enter>").shows("You fired at A1: HIT").keys("<Enter>").shows("A1: that square has been fired at");
    driver.moves("K1").shows("off the grid").moves("zz").shows("is not a square");
    assert_eq!(driver.saved_duel().record().1.count(), 2);
}

#[test]
fn picking_up_and_randomising_keeps_the_number_of_ships() {
    let mut driver = showing(duel(None));
    driver.moves("A8").shows("does not fit at A8: that is off the grid").shows("[!]");
    driver.moves("A1 B1 A3").shows("In hand: Carrier").keys("a").shows("Replace the ships");
    driver.keys("<Enter>").shows("In hand: Carrier").keys("ay").shows("[ Ready ]").keys("a").hides("Replace the ships");
    let view = driver.saved_duel().view(0);
    assert_eq!(view.chart(&view.own).iter().flatten().count(), 17);
    driver.keys("<Enter>").take_over().shows("Player 2, place your fleet").shows("In hand: Carrier");
}

#[test]
fn each_ship_comes_to_hand_on_open_water() {
    let mut driver = showing(duel(None));
    for _ in 0..5 {
        driver.shows("[+]").keys("<Enter>");
    }
    driver.shows("The fleet is placed").shows("[ Ready ]");
}

#[test]
fn the_end_reveals_both_fleets_with_shots_and_accuracy() {
    let mut driver = showing(arranged(Some(Skill::Random), 1, "E1"));
    driver.moves("J9 D1 D2 C1 C2 C3").shows("C3: SUNK Cruiser").moves("D3").shows("D3: SUNK Submarine");
    driver.moves("A1 A2 A3 A4 A5 B1 B2 B3 B4 E1 E2").shows("Player 1 wins").shows("Computer's fleet");
    driver.shows("Player 1: 18 shots, 17 hits, 94% accuracy").keys("n").shows("place your fleet");
}

#[test]
fn a_salvo_is_one_shot_for_each_ship_afloat() {
    let mut duel =
        Duel::new(Format { salvo: true, fleet: "Skiff:1,Barge:2".parse().unwrap(), ..duel(None).format().clone() })
            .unwrap();
    for _ in 0..2 {
        (0..2).for_each(|ship| duel.place(ship, Berth { bow: Cell { row: ship, col: 0 }, horizontal: true }).unwrap());
        duel.commit_fleet();
    }
    for (cell, player, shots_left) in [("A1", 0, 1), ("J1", 1, 1), ("J1", 0, 2)] {
        duel.fire(cell.parse().unwrap()).unwrap();
        assert_eq!(duel.phase(), Phase::Firing { player, shots_left });
    }
}

#[test]
fn tight_fleets_are_placed_or_refused_with_the_reason() {
    let attempt = |size, fleet: String| {
        Duel::new(Format { size, fleet: fleet.parse().unwrap(), ..duel(Some(Skill::Reckoner)).format().clone() })
    };
    for (size, fleet, squares) in [
        (5, "a:5,".repeat(5), 25),
        (5, "a:3,".repeat(8), 24),
        (6, "a:4,".repeat(8), 32),
        (5, "a:5,b:4,c:3,d:3,e:2".to_owned(), 17),
        (12, "a:2,".repeat(72), 144),
    ] {
        let mut duel = attempt(size, fleet).unwrap();
        duel.scatter();
        assert_eq!(duel.view(0).chart(&duel.view(0).own).iter().flatten().count(), squares);
        assert!(duel.commit_fleet());
        duel.let_computer_play();
        for cell in Cell::all(size) {
            drop(duel.fire(cell));
            duel.let_computer_play();
        }
        assert!(matches!(duel.phase(), Phase::Won(_)));
    }
    for (size, fleet, reason) in [
        (5, "a:6".to_owned(), "6 squares long"),
        (5, "a:4,".repeat(7), "covers 28 squares"),
        (6, "a:4,".repeat(9), "cannot be arranged"),
        (14, "a:4,".repeat(49), "too tight"),
    ] {
        assert!(attempt(size, fleet).unwrap_err().contains(reason), "{reason}");
    }
}

#[test]
fn a_large_grid_follows_the_cursor_in_a_small_terminal() {
    let mut driver = showing(Duel::new(Format { size: 26, ..duel(Some(Skill::Reckoner)).format().clone() }).unwrap());
    driver.keys("a<Enter>").moves("Z26").shows("Target, K16-Z26").resize(30, 12).shows("Z26");
    driver.keys("<Tab>").shows("Your waters");
}

#[test]
fn a_sunken_ship_is_shown_whole_where_the_shots_prove_its_squares() {
    let mut driver = showing(arranged(Some(Skill::Random), 1, "H3"));
    driver.moves("H3 H4 J1").shows("H  ·  ·  #  #  · ");
    // The cruiser lies on C1-C3, but from these shots it could as well lie on A1-C1.
    driver.moves("A1 B1 C3 C2 C1 J2").shows("C  #  X  X  · ");
}

#[test]
fn a_player_resigns_after_a_question_and_the_save_remembers() {
    let mut driver = showing(arranged(None, 1, "H3"));
    driver.take_over().keys("mresign<Enter>").shows("Resign this match?").keys("<Enter>").shows("Player 1 to fire");
    driver.keys("mresign<Enter>y").shows("Player 2 wins by resignation").shows("Player 2's fleet");
    showing(driver.saved_duel()).shows("Player 2 wins by resignation");
}
