//! A kind in the making: its design, the move in hand, and the steps that undo goes back through.

use crate::catalog::Design;
use crate::piece::{Directions, KindError, Movement, Only, Path, Picture, UNLIMITED};
use crate::text::is_visible;

/// One change to the move in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Range(i32),
    NextRange,
    NextDirections,
    NextPath,
    NextOnly,
}

impl Setting {
    /// Those that have a key. Marking a square further along gives any other.
    pub(crate) const RANGES: [i32; 8] = [1, 2, 3, 4, 5, 6, 7, UNLIMITED];
}

#[derive(Clone, Copy)]
pub(crate) enum Marking {
    Add,
    /// Takes the move at this place in hand.
    Take(usize),
    Remove,
    /// Makes the move in hand end there.
    Range(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sketch {
    pub(crate) design: Design,
    /// The move in hand, if there are any.
    pub(crate) selected: usize,
    /// What the first move will be like.
    first: Movement,
    /// Whether the user chose its name. Until then, saving asks for one.
    pub(crate) is_named: bool,
    /// Until the user gives it a symbol, that follows its name.
    pub(crate) has_own_symbol: bool,
}

fn next<T: Copy + PartialEq>(values: &[T], present: T) -> T {
    values[values.iter().position(|&value| value == present).map_or(0, |place| (place + 1) % values.len())]
}

impl Sketch {
    /// One of the user's kinds, to be changed.
    pub(crate) fn of(design: Design) -> Sketch {
        Sketch { design, selected: 0, first: Movement::plain(0, 1, 1), is_named: true, has_own_symbol: true }
    }

    /// A new kind that starts as `model` does.
    pub(crate) fn after(model: Design, proposed_name: &str) -> Result<Sketch, KindError> {
        let (kind, picture) =
            (&model.kind, model.kind.picture.clone().or_else(|| Picture::of_symbol(model.kind.symbol())));
        let plain =
            model.rebuilt(kind.name(), kind.symbol(), kind.movements().iter().map(Movement::simplified).collect())?;
        let model = Sketch { has_own_symbol: false, ..Sketch::of(Design { letter: None, ..plain.pictured(picture) }) };
        Ok(Sketch { is_named: false, ..model.named(proposed_name)? })
    }

    pub(crate) fn movements(&self) -> &[Movement] {
        self.design.kind.movements()
    }

    pub(crate) fn in_hand(&self) -> Movement {
        self.movements().get(self.selected).copied().unwrap_or(self.first)
    }

    pub(crate) fn named(&self, name: &str) -> Result<Sketch, KindError> {
        let initial = name.chars().flat_map(char::to_uppercase).find(|&c| is_visible(c));
        let symbol = initial.filter(|_| !self.has_own_symbol).unwrap_or(self.design.kind.symbol());
        Ok(Sketch { design: self.design.rebuilt(name, symbol, self.movements().to_vec())?, is_named: true, ..*self })
    }

    pub(crate) fn with_symbol(&self, symbol: char) -> Result<Sketch, KindError> {
        let design = self.design.rebuilt(self.design.kind.name(), symbol, self.movements().to_vec())?;
        Ok(Sketch { design, has_own_symbol: true, ..*self })
    }

    pub(crate) fn with_picture(&self, picture: Option<Picture>) -> Sketch {
        Sketch { design: self.design.pictured(picture), ..*self }
    }

    fn with_movements(&self, movements: Vec<Movement>, selected: usize) -> Result<Sketch, KindError> {
        let (kind, selected) = (&self.design.kind, selected.min(movements.len().saturating_sub(1)));
        Ok(Sketch { design: self.design.rebuilt(kind.name(), kind.symbol(), movements)?, selected, ..*self })
    }

    /// A further move is a single step, with the symmetry of the one in hand.
    pub(crate) fn with_vector(&self, dx: i32, dy: i32) -> Result<Sketch, KindError> {
        let like = match self.movements() {
            [] => self.first,
            _ => Movement { directions: self.in_hand().directions, ..Movement::plain(dx, dy, 1) },
        };
        self.with_movements([self.movements(), &[Movement { dx, dy, ..like }]].concat(), usize::MAX)
    }

    pub(crate) fn without(&self, place: usize) -> Result<Sketch, KindError> {
        let others = self.movements().iter().enumerate().filter(|entry| entry.0 != place).map(|entry| *entry.1);
        self.with_movements(others.collect(), place.saturating_sub(1))
    }

    /// A path that passes another piece gets a range that lets it arrive, and a range of 1 a path that does.
    pub(crate) fn set(&self, setting: Setting) -> Result<Sketch, KindError> {
        let mut movement = self.in_hand();
        match setting {
            Setting::Range(range) => movement.range = range,
            Setting::NextRange => {
                movement.range = Setting::RANGES.into_iter().find(|&range| range > movement.range).unwrap_or(1)
            }
            Setting::NextDirections => {
                let order = [Directions::Line, Directions::All, Directions::Mirror, Directions::Single];
                movement.directions = next(&order, movement.directions);
            }
            Setting::NextPath => {
                // A second leg starts from the first stop, where a move that passes a piece never arrives.
                let paths = <Path as strum::VariantArray>::VARIANTS
                    .iter()
                    .copied()
                    .filter(|path| movement.then.is_none() || !path.needs_hurdle());
                movement.path = next(&paths.collect::<Vec<_>>(), movement.path);
            }
            Setting::NextOnly => movement.only = next(&[None, Some(Only::Move), Some(Only::Capture)], movement.only),
        }
        match (movement.path.needs_hurdle() && movement.range == 1, setting) {
            (true, Setting::NextPath) => movement.range = UNLIMITED,
            (true, _) => movement.path = Path::Over,
            _ => {}
        }
        let mut movements = self.movements().to_vec();
        match movements.get_mut(self.selected) {
            Some(old) => *old = movement,
            None => return Ok(Sketch { first: movement, ..self.clone() }),
        }
        self.with_movements(movements, self.selected)
    }

    /// The range that would take the move in hand to this offset.
    pub(crate) fn range_to(&self, dx: i32, dy: i32) -> Option<i32> {
        Movement { range: UNLIMITED, ..*self.movements().get(self.selected)? }.steps_to(dx, dy)
    }

    /// What marking this offset does.
    pub(crate) fn marking(&self, dx: i32, dy: i32) -> Marking {
        match (self.move_to(dx, dy), self.range_to(dx, dy)) {
            (None, Some(range)) if range - 1 == self.in_hand().range => Marking::Range(range),
            (None, _) => Marking::Add,
            (Some((place, _)), _) if place != self.selected => Marking::Take(place),
            (Some((_, 1)), _) => Marking::Remove,
            (Some((_, steps)), _) => Marking::Range(steps.min(self.in_hand().range - 1)),
        }
    }

    /// The move that stops at this offset, and after how many steps; the one in hand, if that does.
    pub(crate) fn move_to(&self, dx: i32, dy: i32) -> Option<(usize, i32)> {
        let stop = |place: usize| Some((place, self.movements().get(place)?.steps_to(dx, dy)?));
        stop(self.selected).or_else(|| (0..self.movements().len()).find_map(stop))
    }
}

/// Every state that a sketch has been in, and how it stands to the user's file.
#[derive(Clone, Debug)]
pub(crate) struct Sketchbook {
    pub(crate) present: Sketch,
    pub(crate) earlier: Vec<Sketch>,
    pub(crate) undone: Vec<Sketch>,
    /// What the file said of each kind when it was opened or saved here. Only that may be written over.
    pub(crate) known: Vec<Design>,
    /// The design that it started from or last saved, which can be left without a question.
    pub(crate) clean: Design,
}

impl Sketchbook {
    pub(crate) fn new(present: Sketch) -> Sketchbook {
        let clean = present.design.clone();
        Sketchbook { present, earlier: Vec::new(), undone: Vec::new(), known: Vec::new(), clean }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.known.contains(&self.present.design)
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.present.design != self.clean && !self.is_saved()
    }

    pub(crate) fn turn_to(&mut self, sketch: Sketch) {
        if sketch != self.present {
            self.earlier.push(std::mem::replace(&mut self.present, sketch));
            self.undone.clear();
        }
    }

    pub(crate) fn undo(&mut self) -> bool {
        self.earlier.pop().map(|sketch| self.undone.push(std::mem::replace(&mut self.present, sketch))).is_some()
    }

    pub(crate) fn redo(&mut self) -> bool {
        self.undone.pop().map(|sketch| self.earlier.push(std::mem::replace(&mut self.present, sketch))).is_some()
    }
}
