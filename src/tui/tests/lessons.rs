//! Taking a game's lessons.

use super::*;
use crate::tui::Exercises;

impl Driver {
    pub(super) fn exercising(name: &str, exercises: Exercises) -> Driver {
        let (catalog, sandbox) = (Catalog::built_in(), Saved::Sandbox(Box::default()));
        let first_screen = FirstScreen::Exercises(catalog.rules(name).unwrap(), GameChoice::plain(name), exercises);
        Driver::launch_with(sandbox, catalog, |launch| launch.first_screen = first_screen)
    }

    /// The first heading in the pane.
    fn heading(&self) -> String {
        let text = self.text();
        let before_rule =
            |line: &str| Some(line.trim_end_matches('─').strip_suffix(' ')?.rsplit("  ").next()?.to_owned());
        text.lines().find_map(before_rule).unwrap()
    }

    /// Plays what the hints say until the exercise on the screen is solved.
    #[track_caller]
    pub(super) fn follow_hints(&mut self) -> &mut Driver {
        for _ in 0..20 {
            if self.wait(400).text().contains("Enter next") {
                return self;
            }
            if self.keys("i").text().contains("i again") {
                self.keys("i");
            }
            let text = self.text();
            match text.split_once("Hint: ").and_then(|(_, rest)| rest.split_once(". ")) {
                Some((_, how)) if how.starts_with("Enter plays it") => self.keys("<Enter>"),
                Some((hint, how)) if how.starts_with("Press Enter, and choose") => self.moves(hint),
                _ => self.shows("Hint: pass").keys("p"),
            };
        }
        self.shows("Enter next")
    }
}

#[test]
fn every_lesson_of_every_built_in_game_can_be_played_to_its_end() {
    let mut all = String::new();
    for name in Catalog::built_in().game_names() {
        let mut driver = Driver::exercising(name, Exercises::Lessons);
        driver.resize(140, 24).until("lesson 1 of");
        let mut titles = Vec::new();
        while !driver.text().contains("The end") {
            driver.shows(&format!("lesson {} of", titles.len() + 1));
            titles.push(driver.heading());
            driver.follow_hints().keys("<Enter>");
        }
        all += &format!("{name}: {}\n", titles.join(", "));
    }
    insta::assert_snapshot!(all);
}

#[test]
fn the_first_card_and_the_help_lead_to_lessons_and_those_to_a_game() {
    let opening = Saved::Game(session(&Catalog::built_in(), "quintet", "").into());
    let mut driver = Driver::launch_with(opening, Catalog::built_in(), |launch| launch.is_first_run = true);
    driver.shows("z learn it").keys("z").until("lesson 1 of").shows("Land on each star").shows("★");

    let mut driver = Driver::playing("tictactoe", "");
    driver.moves("b2").keys("?").shows("z learn it").keys("z").until("lesson 1 of 3");
    assert_eq!(driver.saved_game().game.played().len(), 1);
    driver.keys("..,").shows("lesson 2 of 3").keys("..").shows("You can play tictactoe now");
    driver.keys("p").shows("computer, rated 800");
}

#[test]
fn a_long_way_to_the_stars_is_counted_and_can_be_tried_again() {
    let mut driver = Driver::exercising("breakthrough", Exercises::Lessons);
    driver.until("lesson 1 of").follow_hints().shows("in the fewest moves").keys("u").shows("★").hides("fewest");
}

#[test]
fn a_lesson_points_at_its_piece_and_counts_earlier_captures() {
    let mut driver = Driver::exercising("quintet", Exercises::Lessons);
    driver.until("lesson 1 of").shows("To move, drag").keys("...").shows("Capture with your climber").shows("[C]");
    driver.keys("............").shows("You have made 4").follow_hints().shows("Yes! That wins.");
}
