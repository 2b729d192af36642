//! Random combinations of the keys, on boards small enough for them to meet.

use proptest::bool::weighted as chance;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::keys::{Aim, Ban, Drop, Effect, Goal, Keys, Test};
use super::random::{region, rules, start};
use super::step::Step;
use super::{Castling, Position, Rules, Square};

prop_compose! {
    fn drop(size: Square)(
        letters in select(vec!["", "", "P", "P", "XY", "K"]),
        on in weighted(0.3, region(size)),
        white in weighted(0.15, any::<bool>()),
        needs in select(vec!["", "", "", "support", "capture", "friend", "gate"]),
        flags in subsequence(vec!["endless", "first", "one_per_file", "no_mate", "either_face", "only"], 0..=2),
    ) -> Drop {
        let mut flags = if needs == "gate" { Vec::new() } else { flags };
        if flags.contains(&"first") {
            flags.retain(|&flag| flag != "only");
        }
        Drop { letters, on, white, needs, flags }
    }
}

/// One of `words`, or mostly none.
fn seldom(probability: f64, words: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    weighted(probability, select(words)).prop_map(Option::unwrap_or_default)
}

fn aim(size: Square) -> impl Strategy<Value = Aim> {
    let reach = (region(size), 1..=2_usize, select(&["false", "false", "true", "for a turn"][..]), any::<bool>());
    let line = (2..=4, select(&["all", "all", "straight", "diagonal", "ranks", "files"][..]), chance(0.3));
    prop_oneof![
        2 => reach.prop_map(|(region, count, safe, blocked)| Aim::Reach(region, count, safe, blocked)),
        1 => line.prop_map(|(length, directions, exact)| Aim::Line(length, directions, exact)),
        2 => (1..=3_usize).prop_map(Aim::FewerThan),
        4 => (1..=2_u8).prop_map(Aim::Checks),
    ]
}

/// A goal so easy that a reply often meets it too, which a random goal seldom is.
const RACE: Goal = Goal { aim: Aim::Line(2, "diagonal", false), letter: None, white: None, replies: [true; 2] };

prop_compose! {
    fn goal(size: Square)(
        aim in aim(size),
        letter in weighted(0.4, select(vec!['K', 'P'])),
        white in weighted(0.2, any::<bool>()),
        replies in select(vec![[false; 2], [false; 2], [true; 2], [false, true]]),
    ) -> Goal {
        let letter = if let Aim::Reach(_, 1, ..) = aim { Some('K') } else { letter.filter(|_| !matches!(aim, Aim::Checks(_))) };
        let mut goal = Goal { aim, letter, white: white.filter(|_| replies != [false, true]), replies };
        goal.replies = replies.map(|replies| replies && goal.safe() == "false");
        goal
    }
}

fn test(size: Square) -> impl Strategy<Value = Test> {
    let kinds = &["piece", "takes", "hops", "like", "attacked_by", "guarded_by", "becomes"][..];
    prop_oneof![
        5 => (select(kinds), select(&["P", "X", "PY", "KR", "RXY"][..])).prop_map(|(key, letters)| Test::Kinds(key, letters)),
        1 => select(&["quiet", "capture", "drop", "promotion", "en passant"][..]).prop_map(Test::Move),
        2 => (select(&["from", "to"][..]), region(size)).prop_map(|(key, region)| Test::Place(key, region)),
        1 => (select(&["having", "having_on_file"][..]), 1..=2_usize).prop_map(|(key, count)| Test::Count(key, count)),
        2 => (select(&["in_check", "gives_check", "takes_checker"][..]), any::<bool>()).prop_map(|(key, flag)| Test::Flag(key, flag)),
    ]
}

prop_compose! {
    fn ban(size: Square)(mut tests in vec(test(size), 1..=2), unless in weighted(0.3, test(size)), white in weighted(0.15, any::<bool>())) -> Ban {
        tests.dedup_by_key(|test| test.key());
        Ban { tests, unless, white }
    }
}

fn effects() -> impl Strategy<Value = Vec<Effect>> {
    let effect = |letters, after, what| Effect { letters, after, what };
    let retyping = [
        effect("", "move", "turns over"),
        effect("PY", "capture", "turns over"),
        effect("P", "capture", "X"),
        effect("P", "move", "Y"),
    ];
    let others = [
        effect("", "capture", "changes side"),
        effect("XR", "move", "changes side"),
        effect("", "capture", "stays"),
        effect("KP", "capture", "stays"),
    ];
    (weighted(0.15, select(retyping.to_vec())), weighted(0.2, select(others.to_vec())))
        .prop_map(|(one, other)| one.into_iter().chain(other).collect())
}

prop_compose! {
    fn capturing(size: Square)(
        blast in weighted(0.25, select(vec!["", "P", "PKR"])),
        (has_diagonals, longest, hostile) in (any::<bool>(), weighted(0.4, 1..=2), weighted(0.4, region(size))),
        (chain, turning) in (seldom(0.8, &["true", "true", "optional"]), seldom(0.4, &["not back", "never"])),
        chain_promotion in seldom(0.6, &["continues", "waits"]),
        (flying, remove_last, takes_the_most, stays_promoted) in (chance(0.5), chance(0.5), chance(0.15), chance(0.2)),
        captured in select(vec!["", "hand", "flipped", "hand", "reborn"]),
        (bans, effects) in (weighted(0.35, vec(ban(size), 1..=2)).prop_map(Option::unwrap_or_default), effects()),
    ) -> Keys {
        Keys {
            blast, has_diagonals, longest, hostile, chain, turning, chain_promotion, flying, remove_last, takes_the_most,
            stays_promoted, captured, bans, effects, ..Keys::default()
        }
    }
}

prop_compose! {
    fn keys(size: Square)(
        capturing in capturing(size),
        drops in vec(drop(size), 0..3),
        (has_plus, leaving) in (chance(0.3), weighted(0.3, (region(size), select(vec!["PY", "X"])))),
        wall in weighted(0.2, (select(vec!["reach", "anywhere", "origin"]), any::<bool>())),
        series in weighted(0.15, (select(vec![vec![2], vec![1, 2], vec![1, 3, 1]]), chance(0.2))),
        pass in seldom(0.25, &["true", "two end the game", "when stuck"]),
        no_moves in select(vec!["", "", "pass", "pass", "win", "draw", "loss"]),
        (no_checks, facing) in (chance(0.15), seldom(0.4, &["false", "false", "never", "challenge"])),
        (spare_royals, has_two_royals) in (seldom(0.35, &["true", "all safe", "one safe"]), chance(0.6)),
        (checkmate, tiebreak) in (seldom(0.1, &["win"]), seldom(0.2, &["black wins", "pieces", "points"])),
        (win, lose) in (prop_oneof![19 => vec(goal(size), 0..2), 1 => Just(vec![RACE])], weighted(0.2, goal(size))),
        repetition in weighted(0.8, (2..=3_usize, select(vec!["draw", "loss", "win"]), select(vec!["draw", "loss", "win"]))),
    ) -> Keys {
        let lose = lose.into_iter().map(|goal| Goal { replies: [false; 2], ..goal }).collect();
        Keys {
            drops, has_plus, leaving, wall, series, pass, no_moves, no_checks, facing, spare_royals, has_two_royals,
            checkmate, tiebreak, win, lose, repetition, ..capturing
        }
    }
}

fn clear_if(condition: bool, word: &mut &'static str) {
    if condition {
        *word = "";
    }
}

/// Takes out the options that belong to another way of capturing.
fn fit_captures(keys: &mut Keys, capture: &str) {
    keys.blast.take_if(|_| capture != "replace");
    keys.longest.take_if(|_| capture != "surround");
    keys.hostile.take_if(|_| capture != "surround");
    (keys.has_diagonals, keys.flying) = (keys.has_diagonals && capture == "surround", keys.flying && capture == "jump");
    clear_if(capture != "jump" && (capture, keys.chain) != ("none", "optional"), &mut keys.chain);
    let is_chained = capture == "jump" && !keys.chain.is_empty();
    keys.remove_last &= is_chained;
    keys.takes_the_most &= keys.chain != "optional";
    clear_if(!is_chained, &mut keys.turning);
    clear_if(!is_chained || (keys.chain, keys.chain_promotion) == ("optional", "waits"), &mut keys.chain_promotion);
    let is_plain = capture == "replace" && keys.blast.is_none();
    let cannot_be =
        matches!((capture, keys.captured, &*keys.drops), ("none", ..) | ("replace", "flipped", _) | (_, "hand", []));
    clear_if(cannot_be || (keys.captured == "reborn" && !is_plain), &mut keys.captured);
    keys.effects.retain(|_| is_plain || capture == "none");
    keys.wall.take_if(|_| !keys.effects.is_empty() || (is_chained && keys.chain == "optional"));
    keys.series.take_if(|_| is_chained || keys.wall.is_some());
    keys.bans.retain(|ban| !is_chained || ban.all_tests().all(Test::is_about_the_board));
    keys.bans.retain(|ban| capture == "replace" || !ban.all_tests().any(|test| test.key().ends_with("_by")));
    [&mut keys.win, &mut keys.lose]
        .into_iter()
        .for_each(|goals| goals.retain(|goal| is_plain || goal.safe() != "true"));
}

fn fit_royals(keys: &mut Keys, has_royal: bool) {
    keys.no_checks &= has_royal;
    [&mut keys.facing, &mut keys.spare_royals, &mut keys.checkmate]
        .into_iter()
        .for_each(|key| clear_if(!has_royal, key));
    clear_if(keys.blast.is_some() && keys.spare_royals != "true", &mut keys.spare_royals);
    keys.has_two_royals &= !keys.spare_royals.is_empty();
    clear_if(keys.facing == "challenge" && (keys.series.is_some() || keys.wall.is_some()), &mut keys.facing);
    if keys.facing == "challenge" {
        keys.pass = "two end the game";
    }
    let can_check = has_royal && !keys.no_checks;
    [&mut keys.win, &mut keys.lose]
        .into_iter()
        .for_each(|goals| goals.retain(|goal| can_check || !matches!(goal.aim, Aim::Checks(_))));
    keys.bans.retain(|ban| has_royal || !ban.all_tests().any(|test| matches!(test, Test::Flag(..))));
    keys.repetition = keys.repetition.map(|rule| if has_royal { rule } else { (rule.0, rule.1, rule.1) });
}

/// Takes out what the manual says cannot go together, so that every other refusal is a fault.
fn fitted(mut rules: Rules, capture: &'static str, mut keys: Keys) -> Rules {
    let mut royal = rules.royal.filter(|_| capture == "replace");
    // Gates with castling are compared with another program instead.
    if keys.drops.iter().any(|entry| entry.needs == "gate") {
        (rules.castling, royal) = (Castling::Plain, royal.and(Some('R')));
        (keys.blast, keys.wall) = (None, None);
        keys.drops.retain(|entry| entry.needs != "gate" || capture == "replace");
    }
    fit_captures(&mut keys, capture);
    fit_royals(&mut keys, royal.is_some());
    for entry in &mut keys.drops {
        let may_be_endless = !keys.spare_royals.is_empty()
            || royal.is_none_or(|royal| !entry.letters.is_empty() && !entry.letters.contains(royal));
        entry.flags.retain(|&flag| (flag != "endless" || may_be_endless) && (flag != "no_mate" || royal.is_some()));
        clear_if(entry.needs == "capture" && !["surround", "touch"].contains(&capture), &mut entry.needs);
    }
    clear_if(["true", "two end the game"].contains(&keys.pass) && keys.no_moves != "pass", &mut keys.no_moves);
    if capture == "jump" || !keys.chain.is_empty() {
        let hop = |vector| Step {
            vector,
            range: if keys.flying && vector == (1, 1) { 0 } else { 2 },
            directions: "all",
            path: if keys.flying && vector == (1, 1) { "screen" } else { "hop" },
            only: if capture == "jump" { "capture" } else { "" },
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
    if !keys.spare_royals.is_empty() && royal == Some('R') {
        rules.promotions.iter_mut().for_each(|rule| rule.1 = "RX");
    }
    Rules { capture, royal, keys, is_shuffled: false, ..rules }
}

pub fn game() -> impl Strategy<Value = (Rules, Position)> {
    let size = prop_oneof![6 => (3..=6, 3..=6), 1 => Just((8, 8)), 1 => select(vec![(9, 4), (4, 10), (10, 9)])];
    let capture = select(vec!["replace", "replace", "replace", "replace", "surround", "touch", "jump", "jump", "none"]);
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
