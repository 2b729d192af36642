//! Any rules survive being written and read, and being inherited.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::KEYS;
use crate::catalog::read::document::Document;
use crate::catalog::{Catalog, Source, rules_document};
use crate::game::{
    Aim, Capture, Castling, Definition, EnPassant, FreeCastling, GoalRule, Kinds, NoMoves, Promotion, Rules, Terms,
    distinct,
};
use crate::grid::{Area, Bits, Region, Shape, Side, Square};

/// The kinds of chess.
const SLOTS: [usize; 6] = [0, 1, 2, 3, 4, 5];

fn slot() -> impl Strategy<Value = usize> {
    select(&SLOTS[..])
}

fn slots(least: usize) -> impl Strategy<Value = Vec<usize>> {
    subsequence(&SLOTS[..], least..=3).prop_shuffle()
}

fn kinds(least: usize) -> impl Strategy<Value = Kinds<usize>> {
    slots(least).prop_map(Kinds::from)
}

fn side() -> impl Strategy<Value = Option<Side>> {
    option::of(select(&Side::BOTH[..]))
}

fn area() -> impl Strategy<Value = Area> {
    let squares = vec((0..256_usize).prop_map(Square::from_index), 0..6).prop_map(Bits::from_iter);
    (squares, any::<[u16; 4]>(), 0..4_u8).prop_map(|(squares, [a, b, c, d], last_ranks)| Area {
        squares,
        ranks: a & b,
        files: c & d,
        last_ranks,
    })
}

fn region() -> impl Strategy<Value = Region> {
    prop_oneof![area().prop_map(Region::Facing), [area(), area()].prop_map(Region::Sided)]
}

fn region_or_anywhere() -> impl Strategy<Value = Region> {
    prop_oneof![Just(Region::Anywhere), region()]
}

fn goal() -> impl Strategy<Value = GoalRule> {
    let aim = prop_oneof![
        (region(), 1..=256_usize).prop_map(|(region, count)| Aim::Reach { region, count }),
        (2..=16_usize, region_or_anywhere()).prop_map(|(length, on)| Aim::Line { length, on }),
        (1..=256_usize).prop_map(Aim::FewerThan),
    ];
    (aim, kinds(0), side()).prop_map(|(aim, kinds, side)| GoalRule { aim, kinds, side })
}

fn promotion() -> impl Strategy<Value = Promotion> {
    (slot(), region(), slots(1), side()).prop_map(|(piece, on, to, side)| Promotion { piece, on, to: to.into(), side })
}

fn castling() -> impl Strategy<Value = Castling> {
    let free =
        (kinds(0), option::of((0..8, 8..16))).prop_map(|(king, to)| FreeCastling { king, to: to.map(Into::into) });
    prop_oneof![
        Just(Castling::default()),
        (kinds(1), option::of(free)).prop_map(|(with, free)| Castling { with, free })
    ]
}

fn en_passant() -> impl Strategy<Value = EnPassant> {
    prop_oneof![
        Just(EnPassant::default()),
        (kinds(1), region_or_anywhere()).prop_map(|(kinds, on)| EnPassant { kinds, on })
    ]
}

prop_compose! {
    /// It names every field, so that a new one cannot be left out.
    fn terms()(
        shape in (1..=16_usize, 1..=16_usize).prop_filter_map("a size", |(files, ranks)| Shape::new(files, ranks)),
        capture in select(Capture::NAMES.map(|name| name.1).to_vec()),
        must_capture in any::<bool>(),
        royal in option::of(slot()),
        castling in castling(),
        shuffle in option::of(area().prop_map(Region::Facing)),
        en_passant in en_passant(),
        promotions in vec(promotion(), 0..3).prop_map(Arc::from),
        goals in vec(goal(), 0..3).prop_map(Arc::from),
        no_moves in select(NoMoves::NAMES.map(|name| Some(name.1)).to_vec()),
        quiet_limit in 0..200_u32,
    ) -> Terms {
        Terms { shape, shuffle, capture, must_capture, royal, castling, en_passant, promotions, goals, no_moves, quiet_limit }
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1000))]

    /// The keys need not fit together, so the document is only read, and not checked.
    #[test]
    fn any_terms_are_read_as_they_were_written_and_replace_any_others(terms in terms(), base in terms()) {
        let chess = Catalog::built_in().rules("chess").unwrap();
        let terms = Terms { promotions: distinct(terms.promotions.iter().cloned()).into(), ..terms };
        let text = rules_document(&Rules::new(Definition { terms: terms.clone(), ..chess.definition() }));
        let mut problems = Vec::new();
        let document = Document::read(&Source::new("written", &text), &mut problems);
        prop_assert_eq!(problems, []);

        let written = &document.games[0];
        let read = written.terms.map_kinds(|_, name| chess.slots().filter(|&slot| chess.kind(slot).name() == name.value).collect());
        let (mut alone, mut child) = (Terms::default(), base);
        KEYS.iter().filter(|key| written.gives(key.name)).for_each(|key| (key.replace)(&mut alone, &read));
        KEYS.iter().for_each(|key| (key.replace)(&mut child, &read));
        prop_assert_eq!((&alone, &child), (&terms, &terms), "{}", text);
    }
}
