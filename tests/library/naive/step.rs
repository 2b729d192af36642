//! One move of a kind, walked square by square.

use super::{Position, Square};

#[derive(Clone, Copy, Debug)]
pub enum Region {
    Ranks(i32, i32),
    Files(i32, i32),
    LastRanks(i32),
    Rectangle(Square, Square),
}

impl Region {
    pub fn toml(self) -> String {
        let file = |x: i32| (b'a' + x as u8) as char;
        match self {
            Region::Ranks(a, b) => format!("'ranks {}-{}'", a + 1, b + 1),
            Region::Files(a, b) => format!("'files {}-{}'", file(a), file(b)),
            Region::LastRanks(count) => format!("'last {count} ranks'"),
            Region::Rectangle(a, b) => format!("'{}-{}'", super::name(a), super::name(b)),
        }
    }

    pub fn holds(self, (x, y): Square, white: bool, (files, ranks): Square) -> bool {
        let (x, y) = if white { (x, y) } else { (files - 1 - x, ranks - 1 - y) };
        let spans = |a: i32, b: i32, at: i32| a.min(b) <= at && at <= a.max(b);
        match self {
            Region::Ranks(a, b) => spans(a, b, y),
            Region::Files(a, b) => spans(a, b, x),
            Region::LastRanks(count) => y >= ranks - count,
            Region::Rectangle(a, b) => spans(a.0, b.0, x) && spans(a.1, b.1, y),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub vector: Square,
    /// 0 for any.
    pub range: i32,
    pub directions: &'static str,
    pub path: &'static str,
    pub only: &'static str,
    pub from: Option<Region>,
    pub to: Option<Region>,
    pub then: Option<(Square, i32)>,
}

fn leg((dx, dy): Square, range: i32) -> String {
    format!("dx = {dx}, dy = {dy}, range = {}", if range == 0 { "'any'".to_owned() } else { range.to_string() })
}

fn counts(range: i32) -> impl Iterator<Item = i32> {
    1..=if range == 0 { 16 } else { range }
}

impl Step {
    pub fn toml(&self) -> String {
        let fields = [
            Some(format!(
                "{}, directions = '{}', path = '{}'",
                leg(self.vector, self.range),
                self.directions,
                self.path
            )),
            (!self.only.is_empty()).then(|| format!("only = '{}'", self.only)),
            self.from.map(|region| format!("from = {}", region.toml())),
            self.to.map(|region| format!("to = {}", region.toml())),
            self.then.map(|(vector, range)| format!("then = {{ {} }}", leg(vector, range))),
        ];
        format!("{{ {} }}", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    /// `vector` in each of its directions, in an order that is the same for any.
    fn turns(&self, vector: Square, white: bool) -> Vec<Square> {
        let (a, b) = if white { vector } else { (-vector.0, -vector.1) };
        match self.directions {
            "single" => vec![(a, b)],
            "line" => vec![(a, b), (-a, -b)],
            "mirror" => vec![(a, b), (-a, b)],
            _ => vec![(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)],
        }
    }

    /// The occupied stop before `to`, by each of its directions that arrives there.
    pub fn hurdles(&self, position: &Position, from: Square, to: Square, white: bool) -> Vec<Square> {
        let arrives = |&(dx, dy): &Square| {
            let vector = if white { (dx, dy) } else { (-dx, -dy) };
            Step { vector, directions: "single", ..self.clone() }.arrivals(position, from, white).contains(&to)
        };
        let hurdle = |(dx, dy): Square| {
            (1..16).map(|k| (to.0 - k * dx, to.1 - k * dy)).find(|stop| position.pieces.contains_key(stop))
        };
        self.turns(self.vector, white).into_iter().filter(arrives).filter_map(hurdle).collect()
    }

    pub fn arrivals(&self, position: &Position, (x, y): Square, white: bool) -> Vec<Square> {
        let inside_of =
            |region: Option<Region>, square| region.is_none_or(|region| region.holds(square, white, position.size));
        let mut arrivals = Vec::new();
        for (turn, (dx, dy)) in self.turns(self.vector, white).into_iter().enumerate() {
            let stop = |k: i32| (x + k * dx, y + k * dy);
            let mut earlier = Vec::new();
            for k in counts(self.range).take_while(|&k| position.has(stop(k))) {
                earlier.extend(Some(k - 1).filter(|&j| j > 0 && position.pieces.contains_key(&stop(j))));
                let long = dx.abs().max(dy.abs());
                let inside = |j: i32, i: i32| {
                    (
                        stop(j).0 + dx.signum() * (i - long + dx.abs()).max(0),
                        stop(j).1 + dy.signum() * (i - long + dy.abs()).max(0),
                    )
                };
                let arrives = match self.path {
                    "over" => true,
                    "clear" => earlier.is_empty(),
                    "lame" => {
                        earlier.is_empty()
                            && (0..k).all(|j| (1..long).all(|i| !position.pieces.contains_key(&inside(j, i))))
                    }
                    "screen" => earlier.len() == 1,
                    _ => earlier == [k - 1],
                };
                arrivals.extend(arrives.then_some(stop(k)));
                if let Some((vector, range)) = self.then.filter(|_| k == 1 && arrives) {
                    let (second, bend) = (self.turns(vector, white)[turn], stop(1));
                    let onward = |k: i32| (bend.0 + k * second.0, bend.1 + k * second.1);
                    let is_open = |&k: &i32| position.has(onward(k)) && !position.pieces.contains_key(&onward(k - 1));
                    arrivals.extend(counts(range).take_while(is_open).map(onward));
                }
            }
        }
        arrivals.retain(|&to| inside_of(self.from, (x, y)) && inside_of(self.to, to));
        arrivals
    }
}
