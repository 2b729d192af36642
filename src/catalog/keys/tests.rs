//! Tests that any rule set survives being written, read and inherited.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use strum::VariantArray;

use super::KEYS;
use crate::catalog::read::document::Document;
use crate::catalog::{Catalog, Source, rules_document};
use crate::game::{
    BareLimit, Capture, CaptureOptions, CapturedTo, Castling, Chain, ChainPromotion, Chase, Condition, Constraint,
    Counting, Definition, DropOptions, DropRule, EffectRule, EnPassant, Endgame, FreeCastling, GoalOptions, GoalRule,
    Impasse, Jumps, Kinds, MovePattern, MoverEffect, Need, NoMoves, Objective, Passing, Promotion, Repetition,
    RepetitionResult, Reply, RuleSet, Rules, Sandwich, Series, Tiebreak, Turning, WallRule, WallSite,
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
    let fields = (squares, any::<[u16; 4]>(), 0..4_u8, any::<bool>());
    fields.prop_map(|(squares, [a, b, c, d], last_ranks, is_inverted)| Area {
        squares,
        ranks: a & b,
        files: c & d,
        last_ranks,
        is_inverted,
    })
}

fn region() -> impl Strategy<Value = Region> {
    prop_oneof![area().prop_map(Region::Facing), [area(), area()].prop_map(Region::Sided)]
}

fn region_or_anywhere() -> impl Strategy<Value = Region> {
    prop_oneof![Just(Region::Anywhere), region()]
}

fn goal() -> impl Strategy<Value = GoalRule> {
    let objective = prop_oneof![
        (region(), 1..=256_usize).prop_map(|(region, count)| Objective::Reach { region, count }),
        (2..=16_usize, region_or_anywhere()).prop_map(|(length, on)| Objective::Line { length, on }),
        (1..=256_usize).prop_map(Objective::FewerThan),
        (1..=99_u8).prop_map(Objective::Checks)
    ];
    let options = (variant(), variant(), any::<bool>());
    (objective, kinds(0), side(), 0..3_usize, options).prop_map(
        |(objective, kinds, side, reply, (directions, arrival, flag))| GoalRule {
            options: match objective {
                Objective::Reach { .. } => GoalOptions { arrival, counts_blocked: flag, ..GoalOptions::default() },
                Objective::Line { .. } => GoalOptions { directions, is_exact: flag, ..GoalOptions::default() },
                _ => GoalOptions::default(),
            },
            kinds: if matches!(objective, Objective::Checks(_)) { Kinds::default() } else { kinds },
            reply: [Reply::None, Reply::Both, Reply::Only(side.map_or(Side::Black, |side| !side))][reply],
            objective,
            side,
        },
    )
}

fn promotion() -> impl Strategy<Value = Promotion> {
    let fields = (slot(), region(), option::of(region()), slots(1), side());
    fields.prop_map(|(piece, on, from, to, side)| Promotion { piece, on, from, to: to.into(), side })
}

fn variant<T: Clone + std::fmt::Debug + VariantArray>() -> impl Strategy<Value = T> {
    select(T::VARIANTS)
}

fn capture() -> impl Strategy<Value = (Capture, CaptureOptions)> {
    let chains = (any::<[bool; 3]>(), variant::<Turning>(), variant::<ChainPromotion>()).prop_map(
        |([may_stop, is_flying, removes_last], turning, promotion)| {
            let chain =
                if may_stop && promotion != ChainPromotion::Waits { Chain::Optional } else { Chain::Compulsory };
            Jumps { chain, is_flying, removes_last, turning, promotion }
        },
    );
    (variant::<Capture>(), any::<bool>(), kinds(0), option::of(1..=14_u8), option::of(region()), chains).prop_map(
        |(capture, flag, spares, longest, hostile, jumps)| {
            let options = match capture {
                Capture::Replace if flag => CaptureOptions { blast: true, spares, ..CaptureOptions::default() },
                Capture::Surround => CaptureOptions {
                    sandwich: Sandwich { has_diagonals: flag, longest },
                    hostile,
                    ..CaptureOptions::default()
                },
                Capture::Jump if flag => CaptureOptions { jumps, ..CaptureOptions::default() },
                _ => CaptureOptions::default(),
            };
            (capture, options)
        },
    )
}

/// Some constraints are values of one key, and come only with the one that they refine.
fn constraints() -> impl Strategy<Value = BTreeSet<Constraint>> {
    use Constraint::*;
    let duties: &[&[Constraint]] = &[&[], &[MustCapture], &[MustCapture, MostCaptures]];
    let facings: &[&[Constraint]] = &[&[], &[NoFacing], &[NoFacing, NoFacingOnRanks], &[Bikjang]];
    (subsequence(&[NoChecks][..], 0..=1), select(facings), select(duties))
        .prop_map(|(checks, facing, duties)| [&checks, facing, duties].concat().into_iter().collect())
}

fn drop_rule() -> impl Strategy<Value = DropRule> {
    let options = (option::of(variant::<Need>()), any::<[bool; 5]>()).prop_map(|(needs, flags)| {
        let [is_endless, comes_first, one_per_file, no_mate, either_face] =
            flags.map(|flag| flag && needs != Some(Need::Gate));
        DropOptions {
            is_endless,
            needs,
            comes_first,
            opens: comes_first && no_mate,
            one_per_file,
            no_mate,
            either_face,
        }
    });
    let fields = (kinds(0), region_or_anywhere(), side(), options);
    fields.prop_map(|(kinds, on, side, options)| DropRule { kinds, on, side, options })
}

prop_compose! {
    fn pattern()(
        [takes, hops, like, attacked_by, guarded_by, becomes] in [(); 6].map(|()| kinds(0)),
        (piece, sort) in (kinds(1), option::of(variant())),
        [from, to] in [region_or_anywhere(), region_or_anywhere()],
        [having, having_on_file] in [option::of(1..9_u8), option::of(1..9_u8)],
        [in_check, gives_check, takes_checker] in any::<[Option<bool>; 3]>(),
    ) -> MovePattern {
        MovePattern {
            piece, sort, from, to, takes, hops, like, attacked_by, guarded_by, becomes, having, having_on_file,
            in_check, gives_check, takes_checker,
        }
    }
}

fn effect() -> impl Strategy<Value = EffectRule> {
    let others = select(&[MoverEffect::TurnsOver, MoverEffect::ChangesSide, MoverEffect::Stays][..]);
    (kinds(0), any::<bool>(), prop_oneof![slot().prop_map(MoverEffect::Becomes), others]).prop_map(
        |(kinds, flag, effect)| EffectRule { kinds, needs_capture: flag || effect == MoverEffect::Stays, effect },
    )
}

fn condition() -> impl Strategy<Value = Condition> {
    (pattern(), option::of(pattern()), side()).prop_map(|(pattern, unless, side)| Condition { pattern, unless, side })
}

fn repetition() -> impl Strategy<Value = Repetition> {
    (2..=10_u8, variant::<RepetitionResult>(), option::of(variant()))
        .prop_map(|(count, result, perpetual_check)| Repetition { count, result, perpetual_check })
}

fn chase() -> impl Strategy<Value = Arc<Chase>> {
    (kinds(0), kinds(0), region_or_anywhere(), vec(kinds(0), 0..3).prop_map(Arc::from))
        .prop_map(|(may_chase, exempt, exempt_on, tiers)| Chase { may_chase, exempt, exempt_on, tiers }.into())
}

fn impasse() -> impl Strategy<Value = Arc<Impasse>> {
    (region(), any::<u8>(), [0..=9999_u16, 0..=9999], kinds(0))
        .prop_map(|(on, pieces, points, major)| Impasse { on, pieces, points, major }.into())
}

fn counting() -> impl Strategy<Value = Arc<Counting>> {
    let limit = (kinds(0), 1..=255_u8, 1..=127_u8).prop_map(|(kinds, count, moves)| BareLimit { kinds, count, moves });
    (kinds(0), 1..=127_u8, vec(limit, 0..3).prop_map(Arc::from))
        .prop_map(|(without, moves, bare)| Counting { without, moves, bare }.into())
}

fn tiebreak() -> impl Strategy<Value = Tiebreak> {
    let points = (slots(0), 0..=99_u8, -2000..=2000_i16).prop_map(|(slots, each, komi)| Tiebreak::Points {
        points: slots.into_iter().map(|slot| (slot, each)).collect(),
        komi,
    });
    prop_oneof![select(&Side::BOTH[..]).prop_map(Tiebreak::Winner), points]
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
    /// This strategy names every field, so that a new one cannot be left out.
    fn rule_set()(
        shape in (1..=16_usize, 1..=16_usize).prop_filter_map("a size", |(files, ranks)| Shape::new(files, ranks)),
        (capture, capture_options) in capture(),
        (captured_to, effects) in (variant::<CapturedTo>(), vec(effect(), 0..3).prop_map(Arc::from)),
        (spare_royals, tiebreak, [demotes, mated_side_wins]) in (variant(), option::of(tiebreak()), any::<[bool; 2]>()),
        pass in select(&[Passing::Never, Passing::Always, Passing::TwoEnd, Passing::WhenStuck][..]),
        series in option::of((vec(2..9_u8, 1..4), any::<bool>()).prop_map(|(all, grows)| Series { lengths: all.into(), grows })),
        (constraints, conditions) in (constraints(), vec(condition(), 0..2).prop_map(Arc::from)),
        drops in vec(drop_rule(), 0..3).prop_map(Arc::from),
        wall in option::of((variant::<WallSite>(), any::<bool>()).prop_map(|(on, moves)| WallRule { on, moves })),
        losses in vec(goal(), 0..2).prop_map(Arc::from),
        (repetition, chase) in (option::of(repetition()), option::of(chase())),
        (impasse, counting) in (option::of(impasse()), option::of(counting())),
        royals in slots(0),
        castling in castling(),
        shuffle in option::of(area().prop_map(Region::Facing)),
        en_passant in en_passant(),
        promotions in vec(promotion(), 0..3).prop_map(Arc::from),
        goals in vec(goal(), 0..3).prop_map(Arc::from),
        no_moves in variant::<NoMoves>().prop_map(Some),
        quiet_limit in (0..200_u32).prop_map(Some),
        (zeroing_kinds, endgames) in (option::of(kinds(0)), vec((1..9_u8, 1..99_u8, region_or_anywhere()), 0..3)),
    ) -> RuleSet {
        let endgames = endgames.into_iter().filter(|_| zeroing_kinds.is_some());
        let endgames = endgames.map(|(against, moves, on)| Endgame { against, moves, on }).collect();
        RuleSet {
            shape, shuffle, capture, capture_options, captured_to, constraints, drops, wall, pass, royals, spare_royals,
            castling, en_passant, promotions, goals, losses, repetition, chase, impasse, counting, no_moves,
            quiet_limit, zeroing_kinds, endgames, conditions, effects, demotes, series, mated_side_wins, tiebreak,
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1000))]

    /// The keys need not fit together, so the document is only read, and not checked.
    #[test]
    fn any_keys_are_read_as_they_were_written_and_replace_any_others(rule_set in rule_set(), base in rule_set()) {
        let chess = Catalog::built_in().rules("chess").unwrap();
        let rule_set = RuleSet { promotions: rule_set.promotions.iter().unique().cloned().collect(), ..rule_set };
        let text = rules_document(&Rules::new(Definition { rule_set: rule_set.clone(), ..chess.definition() }));
        let mut problems = Vec::new();
        let document = Document::read(&Source::new("written", &text), &mut problems);
        prop_assert_eq!(problems, []);

        let written = &document.games[0];
        let slots_named = |name: &str| chess.slots().filter(|&slot| chess.kind(slot).name() == name).collect();
        let read = written.rule_set.map_kinds(|_, name| slots_named(&name.value));
        let (mut alone, mut child) = (RuleSet::default(), base);
        KEYS.iter().filter(|key| written.gives(key.name)).for_each(|key| (key.replace)(&mut alone, &read));
        KEYS.iter().for_each(|key| (key.replace)(&mut child, &alone));
        prop_assert_eq!((&alone, &child), (&rule_set, &rule_set), "{}", text);
    }
}
