//! Random boards, kinds and rules.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::keys::Keys;
use super::step::{Region, Step};
use super::{Castling, LETTERS, Position, Rules, Square};

fn size() -> impl Strategy<Value = Square> {
    prop_oneof![
        3 => Just((8, 8)),
        3 => (3..=8, 3..=8),
        4 => (7..=12, 7..=12),
        2 => (1..=16, 1..=16),
        1 => select(vec![(1, 1), (1, 16), (16, 1), (16, 16), (16, 16)]),
    ]
}

fn square((files, ranks): Square) -> impl Strategy<Value = Square> {
    (0..files, 0..ranks)
}

pub(super) fn region(size @ (files, ranks): Square) -> impl Strategy<Value = Region> {
    prop_oneof![
        (0..ranks, 0..ranks).prop_map(|(a, b)| Region::Ranks(a, b)),
        (0..files, 0..files).prop_map(|(a, b)| Region::Files(a, b)),
        (1..=ranks).prop_map(Region::LastRanks),
        (square(size), square(size)).prop_map(|(a, b)| Region::Rectangle(a, b)),
    ]
}

fn vector() -> impl Strategy<Value = Square> {
    let usual =
        [(1, 0), (0, 1), (1, 1), (0, 1), (1, 1), (0, 2), (2, 2), (2, 0), (1, 2), (-1, 2), (3, 1), (0, -3), (-1, -1)];
    prop_oneof![9 => select(usual.to_vec()), 1 => (-15..=15, 1..=15)]
}

prop_compose! {
    /// Its regions may go beyond the board.
    fn step(size: Square)(
        vector in vector(),
        range in select(vec![1, 1, 1, 2, 3, 7, 9, 0, 0]),
        directions in select(vec!["line", "single", "mirror", "all", "all"]),
        path in select(vec!["over", "clear", "clear", "lame", "screen", "hop"]),
        only in select(vec!["", "", "", "move", "capture"]),
        from in weighted(0.2, region(((size.0 + 1).min(16), size.1))),
        to in weighted(0.15, region((size.0, (size.1 + 1).min(16)))),
        then in weighted(0.2, (vector(), select(vec![1, 2, 0]))),
    ) -> Step {
        let passes = ["screen", "hop"].contains(&path);
        let (range, then) = (if passes && range == 1 { 0 } else { range }, then.filter(|_| !passes));
        Step { vector, range, directions, path, only, from, to, then }
    }
}

fn castling((files, _): Square) -> BoxedStrategy<Castling> {
    let table = (0..files.max(2) - 1, 1..files.max(2)).prop_map(|(a, b)| Castling::Table([a.min(b), a.max(b)]));
    if files < 2 { Just(Castling::Plain).boxed() } else { prop_oneof![1 => Just(Castling::Plain), 2 => table].boxed() }
}

prop_compose! {
    pub(super) fn rules(size: Square)(
        kinds in vec(vec(step(size), 1..4), LETTERS.len()),
        capture in select(vec!["replace", "replace", "replace", "replace", "surround", "none"]),
        royal in weighted(0.8, select(vec!['K', 'K', 'K', 'R'])),
        must_capture in proptest::bool::weighted(0.2),
        castling in castling(size),
        is_shuffled in proptest::bool::weighted(0.2),
        crossings in weighted(0.3, region(size)),
        promotions in vec((region(size), select(vec!["X", "XY", "PY"]), weighted(0.3, any::<bool>())), 0..3),
    ) -> Rules {
        let (kinds, royal) = (LETTERS.into_iter().zip(kinds).collect(), royal.filter(|_| capture == "replace"));
        Rules { kinds, capture, royal, must_capture, castling, is_shuffled, crossings, promotions, keys: Keys::default() }
    }
}

/// Each side has at most one K and one R, and mostly partners on its king's rank.
pub(super) fn start(size @ (files, ranks): Square, is_plain: bool) -> impl Strategy<Value = Position> {
    let others =
        vec((square(size), select("PPXYppxy*".chars().collect::<Vec<_>>())), 0..=(files * ranks / 3).min(30) as usize);
    let home = || (0..files, 0..ranks.min(2), vec(0..files, 0..4), square(size));
    (others, [home(), home()]).prop_map(move |(others, homes)| {
        let mut pieces: BTreeMap<Square, char> = others.into_iter().collect();
        for (white, (x, y, mut partners, royal)) in [true, false].into_iter().zip(homes) {
            let own = |letter: char| if white { letter } else { letter.to_ascii_lowercase() };
            let (x, y) = if is_plain { (4.min(files - 1), 0) } else { (x, y) };
            let y = if white { y } else { ranks - 1 - y };
            pieces.retain(|square, letter| square.1 != y || square.0 % 3 == 2 || "KRkr".contains(*letter));
            partners.extend(if is_plain { vec![0, files - 1] } else { Vec::new() });
            pieces.extend(
                partners.into_iter().map(|x| ((x, y), own('X'))).chain([(royal, own('R')), ((x, y), own('K'))]),
            );
        }
        Position { size, pieces, white_moves: true, ..Position::default() }
    })
}

pub fn game() -> impl Strategy<Value = (Rules, Position)> {
    size().prop_flat_map(|size| (Just(size), rules(size))).prop_flat_map(|(size, rules)| {
        let start = start(size, matches!(rules.castling, Castling::Plain));
        (Just(rules), start).prop_map(|(rules, start)| (rules.clone(), rules.with_rights(start)))
    })
}
