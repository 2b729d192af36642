//! Describes a kind's moves in plain words, as its owner sees them.

use super::{ConcretePieceType, Directions, LONGEST_LEG, Leg, Movement, Only, Path};
use crate::grid::{Region, Shape, Side};
use crate::text::{listed, with_article};

impl ConcretePieceType {
    /// One phrase for each way of moving, such as `moves along its rank, over any piece`.
    pub(crate) fn moves_in_words(&self, shape: Shape) -> Vec<String> {
        // A game may still let it capture, by a sandwich or a touch.
        self.phrases(shape, "does not capture by moving onto a piece")
    }

    /// One phrase for each way of moving, followed by `if_harmless` if no move may capture.
    pub(crate) fn phrases(&self, shape: Shape, if_harmless: &str) -> Vec<String> {
        if self.movements().is_empty() {
            return vec!["never moves".to_owned()];
        }
        let alike = |a: &Movement, b: &Movement| {
            (a.range, a.path, a.only, a.from, a.to, a.legs().0) == (b.range, b.path, b.only, b.from, b.to, b.legs().0)
                && a.then.or(b.then).is_none()
        };
        let limited = self.movements().iter().any(|movement| movement.only.is_some());
        let can_capture = self.movements().iter().any(Movement::may_capture);
        let groups = self.movements().chunk_by(alike);
        let mut phrases: Vec<String> = groups.map(|group| phrase(group, shape, limited, can_capture)).collect();
        if !can_capture {
            phrases.push(if_harmless.to_owned());
        }
        phrases
    }

    /// All of its moves in one clause: `a runner moves along its rank, over any piece`.
    pub(crate) fn moves_in_a_clause(&self, shape: Shape) -> String {
        format!("{} {}", with_article(self.name()), self.moves_in_words(shape).join("; "))
    }
}

/// Describes movements that differ only in direction. A `limited` kind tells moving and capturing apart.
fn phrase(group: &[Movement], shape: Shape, limited: bool, can_capture: bool) -> String {
    let first = &group[0];
    let verb = match first.only {
        None if limited => "moves or captures",
        None | Some(Only::Move) => "moves",
        Some(Only::Capture) => "captures",
    };
    let everywhere =
        |legs| group.iter().any(|movement| movement.directions == Directions::All && movement.legs() == legs);
    let direction = if group.len() == 2 && everywhere((1, 0)) && everywhere((1, 1)) {
        "in any direction".to_owned()
    } else {
        listed(group.iter().map(direction), "or")
    };
    let single_steps = first.legs().0 == 1;
    let mut phrase = format!("{verb} {}", extent(first, &direction, shape));
    phrase += match first.path {
        _ if single_steps && first.range == 1 => "",
        Path::Over => ", over any piece",
        Path::Clear if first.range == 1 => ", over any piece",
        Path::Clear => ", until blocked",
        Path::Lame => ", if the way is empty",
        Path::Screen => ", over exactly one piece",
        Path::Hop => ", landing just behind the first piece",
    };
    phrase.extend(first.then.map(|leg| second_leg(first, leg, shape)));
    if first.only == Some(Only::Move) && can_capture {
        phrase += ", not to capture";
    }
    for (preposition, region) in [("from", first.from), ("to", first.to)] {
        phrase.extend(region_in_words(region, shape).map(|place| format!(", only {preposition} {place}")));
    }
    phrase
}

/// Says how far the movement goes in `direction`.
fn extent(movement: &Movement, direction: &str, shape: Shape) -> String {
    let is_endless = movement.range >= LONGEST_LEG || movement.range == shape.longest_slide();
    match (movement.legs().0 == 1, movement.range) {
        (true, 1) => format!("one square {direction}"),
        (false, 1) => direction.to_owned(),
        (true, _) if is_endless => direction.to_owned(),
        (true, range) => format!("up to {range} squares {direction}"),
        (false, _) if is_endless => format!("{direction}, again and again in a line"),
        (false, range) => format!("{direction}, up to {range} times in a line"),
    }
}

fn second_leg(first: &Movement, Leg { dx, dy, range }: Leg, shape: Shape) -> String {
    let (leg, along, across) =
        (Movement { dx, dy, range, ..*first }, first.dx * dx + first.dy * dy, first.dx * dy - first.dy * dx);
    let turn = match (along.signum(), across) {
        (1, 0) => "go straight on",
        (1, _) => "bend outward and go",
        (0, _) => "turn square and go",
        _ => "turn back and go",
    };
    let (stop, end) =
        (if first.range > 1 { "first stop" } else { "stop" }, if range > 1 { ", until blocked" } else { "" });
    format!(", and if that {stop} is empty may {turn} {}{end}", extent(&leg, &direction(&leg), shape))
}

/// Describes a region, or returns `None` for the whole board.
pub(crate) fn region_in_words(region: Region, shape: Shape) -> Option<String> {
    let zone = region.on(shape);
    Some(match region {
        _ if zone.is_everywhere() => return None,
        Region::Facing(area) if area.squares.is_empty() && zone.of(Side::White).any() => format!("its {area}"),
        _ if zone.is_facing() => format!("its {}", zone.words_for(Side::White)),
        _ => zone.in_words(),
    })
}

fn direction(movement: &Movement) -> String {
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
