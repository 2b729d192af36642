//! Random combinations of the keys, on boards small enough for them to meet.

use proptest::bool::weighted as chance;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::keys::{Aim, Drop, Goal, Keys};
use super::random::{region, rules, start};
use super::step::Step;
use super::{Castling, Position, Rules, Square};

prop_compose! {
    fn drop(size: Square)(
        letters in select(vec!["", "", "P", "P", "XY", "K"]),
        on in weighted(0.3, region(size)),
        white in weighted(0.15, any::<bool>()),
        needs in select(vec!["", "", "", "support", "capture", "friend"]),
        flags in subsequence(vec!["endless", "first", "one_per_file", "no_mate"], 0..=2),
    ) -> Drop {
        Drop { letters, on, white, needs, flags }
    }
}

prop_compose! {
    fn goal(size: Square)(
        aim in prop_oneof![region(size).prop_map(Aim::Reach), (3..=4).prop_map(Aim::Line), (1..=3_usize).prop_map(Aim::FewerThan), (1..=3_u8).prop_map(Aim::Checks)],
        letter in weighted(0.4, select(vec!['K', 'P'])),
        white in weighted(0.2, any::<bool>()),
        replies in select(vec![[false; 2], [false; 2], [true; 2], [false, true]]),
    ) -> Goal {
        let letter = if let Aim::Reach(_) = aim { Some('K') } else { letter.filter(|_| !matches!(aim, Aim::Checks(_))) };
        Goal { aim, letter, white: white.filter(|_| replies != [false, true]), replies }
    }
}

prop_compose! {
    fn keys(size: Square)(
        blast in weighted(0.3, select(vec!["", "P", "PK"])),
        (has_diagonals, longest, chain) in (any::<bool>(), weighted(0.4, 1..=2), chance(0.7)),
        captured in select(vec!["", "hand", "flipped", "hand"]),
        drops in vec(drop(size), 0..3),
        has_plus in chance(0.3),
        leaving in weighted(0.3, (region(size), select(vec!["PY", "X"]))),
        wall in weighted(0.2, (select(vec!["reach", "anywhere", "origin"]), any::<bool>())),
        (pass, no_moves) in (chance(0.15), select(vec!["", "", "pass", "pass", "win", "draw", "loss"])),
        (no_checks, no_facing, spare_royals) in (chance(0.2), chance(0.3), chance(0.2)),
        (win, lose) in (vec(goal(size), 0..2), weighted(0.2, goal(size))),
        repetition in weighted(0.8, (2..=3_usize, select(vec!["draw", "loss", "win"]), select(vec!["draw", "loss", "win"]))),
    ) -> Keys {
        let lose = lose.into_iter().map(|goal| Goal { replies: [false; 2], ..goal }).collect();
        Keys {
            blast, has_diagonals, longest, chain, captured, drops, has_plus, leaving, wall, pass, no_moves, no_checks,
            no_facing, spare_royals, win, lose, repetition,
        }
    }
}

/// Takes out what the manual says cannot go together, so that every other refusal is a fault.
fn fitted(mut rules: Rules, capture: &'static str, mut keys: Keys) -> Rules {
    let royal = rules.royal.filter(|_| capture == "replace");
    keys.blast.take_if(|_| capture != "replace");
    keys.longest.take_if(|_| capture != "surround");
    (keys.has_diagonals, keys.chain) = (keys.has_diagonals && capture == "surround", keys.chain && capture == "jump");
    [&mut keys.no_checks, &mut keys.no_facing, &mut keys.spare_royals]
        .into_iter()
        .for_each(|key| *key &= royal.is_some());
    let can_check = royal.is_some() && !keys.no_checks;
    [&mut keys.win, &mut keys.lose]
        .into_iter()
        .for_each(|goals| goals.retain(|goal| can_check || !matches!(goal.aim, Aim::Checks(_))));
    for entry in &mut keys.drops {
        let may_be_endless =
            keys.spare_royals || royal.is_none_or(|royal| !entry.letters.is_empty() && !entry.letters.contains(royal));
        entry.flags.retain(|&flag| (flag != "endless" || may_be_endless) && (flag != "no_mate" || royal.is_some()));
        if entry.needs == "capture" && !["surround", "touch"].contains(&capture) {
            entry.needs = "";
        }
    }
    if matches!((capture, keys.captured, &*keys.drops), ("none", ..) | ("replace", "flipped", _) | (_, "hand", [])) {
        keys.captured = "";
    }
    if keys.pass && keys.no_moves != "pass" {
        keys.no_moves = "";
    }
    keys.repetition = keys.repetition.map(|rule| if royal.is_some() { rule } else { (rule.0, rule.1, rule.1) });
    if capture == "jump" {
        let hop = |vector| Step {
            vector,
            range: 2,
            directions: "all",
            path: "hop",
            only: "capture",
            from: None,
            to: None,
            then: None,
        };
        rules
            .kinds
            .iter_mut()
            .filter(|kind| "PX".contains(*kind.0))
            .for_each(|kind| kind.1.extend([hop((1, 1)), hop((0, 1))]));
    }
    if keys.spare_royals && royal == Some('R') {
        rules.promotions.iter_mut().for_each(|rule| rule.1 = "RX");
    }
    Rules { capture, royal, keys, is_shuffled: false, ..rules }
}

pub fn game() -> impl Strategy<Value = (Rules, Position)> {
    let size = prop_oneof![6 => (3..=6, 3..=6), 1 => Just((8, 8)), 1 => select(vec![(9, 4), (4, 10), (10, 9)])];
    let capture = select(vec!["replace", "replace", "replace", "replace", "surround", "touch", "jump", "none"]);
    let rules = size.prop_flat_map(move |size| (Just(size), rules(size), capture.clone(), keys(size)));
    let hands = || vec(select("PPXYppxy".chars().collect::<Vec<_>>()), 0..4);
    rules.prop_flat_map(move |(size, rules, capture, keys)| {
        let start = start(size, matches!(rules.castling, Castling::Plain));
        (Just(fitted(rules, capture, keys)), start, hands(), chance(0.15)).prop_map(
            |(rules, mut start, hands, holds_king)| {
                if rules.keys.wall.is_some_and(|wall| wall.1) {
                    start.pieces.retain(|_, letter| *letter != '*');
                }
                if rules.has_hands() {
                    let king = start.squares_of(true).find(|square| holds_king && start.pieces[square] == 'K');
                    start.hands =
                        hands.into_iter().chain(king.and_then(|square| start.pieces.remove(&square))).collect();
                    start.hands.retain(|letter| !rules.is_endless(letter.to_ascii_uppercase(), letter.is_uppercase()));
                    start.hands.sort_unstable();
                }
                (rules.clone(), rules.with_rights(start))
            },
        )
    })
}
