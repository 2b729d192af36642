//! What the lessons cover. `tui/tests/lessons.rs` plays them all on the screen.

use super::*;
use crate::catalog::Catalog;
use crate::exercise::{Verdict, after};
use crate::solver::Halt;

fn lessons(catalog: &Catalog, name: &str) -> Vec<Lesson> {
    Lesson::all(&catalog.rules(name).unwrap())
}

fn titles(lessons: &[Lesson]) -> String {
    lessons.iter().map(|lesson| &*lesson.title).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_new_game_gets_a_lesson_for_each_kind_rule_and_win() {
    let text = "[[game]]\nname = 'mine'\npieces = ['rook']\nboard = '7x7'\nstart = 'rrrrrrr/7/7/7/7/7/RRRRRRR'\n\
        capture = 'surround'\nwin = { fewer_than = 4 }\nlose = { reach = 'd4' }";
    let catalog = Catalog::parse("", text).unwrap();
    let [first, again] = ["mine"; 2].map(|name| lessons(&catalog, name));
    assert!(
        titles(&first).starts_with("The rook, The rook captures, Avoiding a sandwich, Winning in one, Winning in two")
    );
    assert!(titles(&first).ends_with("Avoiding a loss"), "{}", titles(&first));
    assert!(first.iter().zip(&again).all(|(one, other)| one.exercise.start.fen() == other.exercise.start.fen()));
}

#[test]
fn each_lesson_that_can_be_failed_tells_wrong_moves_from_right_ones() {
    for lesson in lessons(&Catalog::built_in(), "gardner") {
        let exercise = &lesson.exercise;
        let verdict = |mv| exercise.judge(&after(&exercise.start, &[mv]), &Halt::default()).verdict;
        assert_ne!(verdict(exercise.solution[0]), Verdict::Wrong, "{}", lesson.title);
        if ["Check", "Promotion", "Winning in one", "Winning in two"].contains(&&*lesson.title) {
            assert!(exercise.start.legal_moves().into_iter().any(|mv| verdict(mv) == Verdict::Wrong), "{lesson:?}");
        }
    }
}
