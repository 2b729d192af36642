//! A game's lessons, one after another.

use std::sync::Arc;

use super::{Card, Course, Offer};
use crate::exercise::Lesson;
use crate::game::Rules;
use crate::tui::command::Command;
use crate::tui::dialog::{Item, Menu};
use crate::tui::play::view::HOW_TO_MOVE;
use crate::tui::{Context, Task};

pub(crate) struct Lessons {
    rules: Arc<Rules>,
    task: Task<Vec<Lesson>>,
    /// This is `None` until the task has found them.
    lessons: Option<Vec<Lesson>>,
    index: usize,
}

impl Lessons {
    pub(crate) fn new(rules: &Arc<Rules>, context: &Context) -> Lessons {
        let shared = Arc::clone(rules);
        let task = Task::start(&context.events, move |_, answer| answer(Lesson::all(&shared)));
        Lessons { rules: Arc::clone(rules), task, lessons: None, index: 0 }
    }

    fn first_words(&self) -> String {
        let how = if self.rules.has_moving_kinds() { HOW_TO_MOVE } else { "" };
        format!("In a game, {} starts. {how}", self.rules.side_name(self.rules.start.turn))
    }
}

impl Course for Lessons {
    fn poll(&mut self) {
        self.lessons = self.task.latest().or(self.lessons.take());
    }

    fn step(&mut self, step: isize, _: &mut Context) {
        self.index = self.index.saturating_add_signed(step).min(self.lessons.as_ref().map_or(0, Vec::len));
    }

    fn offer(&mut self, context: &mut Context) -> Offer {
        let Some(lessons) = &self.lessons else { return Offer::NotYet };
        if let Some(lesson) = lessons.get(self.index) {
            return Offer::Ready(lesson.exercise.clone().into());
        }
        let items = vec![
            Item::new('p', "Play the computer", "it starts gently, and then matches you", Command::PlayComputer),
            Item::new('z', "Puzzles", "find the one good move", Command::Puzzles(None)),
        ];
        context.offer(Menu::new(format!("You can play {} now", self.rules.name()), items));
        Offer::End
    }

    fn card(&self) -> Card {
        let Some(lessons) = &self.lessons else {
            return Card {
                place: "lessons".to_owned(), task: "Preparing the lessons…".to_owned(), ..Card::default()
            };
        };
        match lessons.get(self.index) {
            Some(Lesson { title, text, task, .. }) => Card {
                place: format!("lesson {} of {}", self.index + 1, lessons.len()),
                heading: title.clone(),
                text: text.clone(),
                task: task.clone(),
                footnote: if self.index == 0 { self.first_words() } else { String::new() },
            },
            None => Card {
                place: "lessons".to_owned(),
                heading: "The end".to_owned(),
                text: "Press ? at any time for all the rules, including those for draws.".to_owned(),
                ..Card::default()
            },
        }
    }

    fn is_puzzles(&self) -> bool {
        false
    }
}
