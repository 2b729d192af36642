//! A kind's moves in plain words, from its owner's seat.

use super::{ConcretePieceType, Directions, LONGEST_RANGE, Movement, Only, Path};
use crate::grid::{Region, Side};
use crate::text::{listed, with_article};

impl ConcretePieceType {
    /// One phrase for each way of moving, such as `moves along its rank, over any piece`.
    pub(crate) fn moves_in_words(&self) -> Vec<String> {
        if self.movements().is_empty() {
            return vec!["never moves".to_owned()];
        }
        let alike = |a: &Movement, b: &Movement| {
            (a.range, a.path, a.only, a.from, a.legs().0) == (b.range, b.path, b.only, b.from, b.legs().0)
        };
        let limited = self.movements().iter().any(|movement| movement.only.is_some());
        let can_capture = self.movements().iter().any(Movement::may_capture);
        let groups = self.movements().chunk_by(alike);
        let mut phrases: Vec<String> = groups.map(|group| phrase(group, limited, can_capture)).collect();
        if !can_capture {
            phrases.push("never captures".to_owned());
        }
        phrases
    }

    /// All of its moves in one clause: `a runner moves along its rank, over any piece`.
    pub(crate) fn moves_in_a_clause(&self) -> String {
        format!("{} {}", with_article(self.name()), self.moves_in_words().join("; "))
    }
}

/// Movements that differ only in their course. In a `limited` kind, moving and capturing are told apart.
fn phrase(group: &[Movement], limited: bool, can_capture: bool) -> String {
    let first = &group[0];
    let verb = match first.only {
        None if limited => "moves or captures",
        None | Some(Only::Move) => "moves",
        Some(Only::Capture) => "captures",
    };
    let everywhere =
        |legs| group.iter().any(|movement| movement.directions == Directions::All && movement.legs() == legs);
    let course = if group.len() == 2 && everywhere((1, 0)) && everywhere((1, 1)) {
        "in any direction".to_owned()
    } else {
        listed(group.iter().map(course), "or")
    };
    let single_steps = first.legs().0 == 1;
    let mut phrase = match (single_steps, first.range) {
        (true, 1) => format!("{verb} one square {course}"),
        (true, LONGEST_RANGE) | (false, 1) => format!("{verb} {course}"),
        (true, range) => format!("{verb} up to {range} squares {course}"),
        (false, LONGEST_RANGE) => format!("{verb} {course}, again and again in a line"),
        (false, range) => format!("{verb} {course}, up to {range} times in a line"),
    };
    phrase += match first.path {
        _ if single_steps && first.range == 1 => "",
        Path::Over => ", over any piece",
        Path::Clear if first.range == 1 => ", over any piece",
        Path::Clear => ", until blocked",
        Path::Lame => ", if the way is empty",
        Path::Screen => ", over exactly one piece",
        Path::Hop => ", landing just behind the first piece",
    };
    if first.only == Some(Only::Move) && can_capture {
        phrase += ", not to capture";
    }
    match first.from {
        Region::ANYWHERE => {}
        from if from.is_facing() => phrase += &format!(", only from its {}", from.of(Side::White).in_words()),
        from => phrase += &format!(", only from {}", from.in_words()),
    }
    phrase
}

fn course(movement: &Movement) -> String {
    let Movement { dx, dy, directions, .. } = *movement;
    let (long, short) = movement.legs();
    let (ahead, behind) = if dy > 0 { ("forward", "back") } else { ("back", "forward") };
    let (aside, opposite) = if dx > 0 { ("right", "left") } else { ("left", "right") };
    if short != 0 && short != long {
        let (up, across) = (dy.abs(), dx.abs());
        return match directions {
            Directions::All => format!("in an L, {long} by {short}"),
            Directions::Mirror => format!("{up} {ahead} and {across} to either side"),
            Directions::Single => format!("{up} {ahead} and {across} {aside}"),
            Directions::Line => format!("{up} {ahead} and {across} {aside}, or {up} {behind} and {across} {opposite}"),
        };
    }
    let way = match (directions, dx, dy) {
        (Directions::All, ..) if short == 0 => "along its rank or file".to_owned(),
        (Directions::All, ..) => "diagonally".to_owned(),
        (Directions::Line | Directions::Mirror, _, 0) => "along its rank".to_owned(),
        (Directions::Line, 0, _) => "along its file".to_owned(),
        (Directions::Line, ..) => format!("diagonally {ahead}-{aside} or {behind}-{opposite}"),
        (Directions::Single | Directions::Mirror, 0, _) => ahead.to_owned(),
        (Directions::Single, _, 0) => aside.to_owned(),
        (Directions::Mirror, ..) => format!("diagonally {ahead}"),
        (Directions::Single, ..) => format!("diagonally {ahead}-{aside}"),
    };
    if long == 1 { way } else { format!("{long} squares {way}") }
}
