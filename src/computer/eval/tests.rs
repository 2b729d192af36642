//! Tests of the evaluation and its stored weights.

use super::features as feature;
use super::fingerprint::RulesFingerprint;
use super::sets::{Sets, check_set, completed, with_network};
use super::tally::{DANGER_DIVISORS, MAX_DANGER, Trace};
use super::weights::Weights;
use super::{Cache, Evaluator};
use crate::catalog::Catalog;
use crate::computer::score::Tapered;
use crate::game::{Game, Position, splitmix64};

const RETYPED_CHESS: &str = r#"
piece = [
  { name = "foot", symbol = "F", betza = "cfF imnfD mfW" },
  { name = "lady", symbol = "L", betza = "BR" },
  { name = "steed", symbol = "S", moves = [{ dx = 2, dy = 1, directions = "all" }] },
  { name = "tower", symbol = "T", betza = "WW" },
  { name = "sage", symbol = "G", betza = "FF" },
  { name = "chief", symbol = "C", betza = "FW" },
]

[[game]]
name = "mine"
pieces = ["steed", "foot", "tower", "chief", "sage", "lady"]
start = "tsglcgst/ffffffff/8/8/8/8/FFFFFFFF/TSGLCGST"
capture = "replace"
royal = "chief"
promotion = [{ piece = "foot", on = "last rank", to = ["sage", "steed", "lady", "tower"] }]

[[game]]
name = "chess"
base = "mine"
must_capture = true
"#;

fn score(game: &Game) -> i32 {
    Evaluator::new(game.rules()).evaluate(game.position(), &mut Cache::new(1))
}

#[test]
fn each_built_in_set_is_whole_and_is_for_the_rules_of_the_game_that_it_names() {
    let sets: Vec<String> = include_str!("weights.txt").split("\n[").skip(1).map(|set| format!("[{set}")).collect();
    assert!(sets.len() >= 14, "{}", sets.len());
    for set in sets {
        let name = set.lines().next().unwrap().split_once(' ').unwrap().1;
        let (rules, general) = (Catalog::built_in().rules(name).unwrap(), &Sets::built_in().general);
        let fingerprint = RulesFingerprint::of(&rules);
        let weights = Sets::built_in().for_rules(&fingerprint);
        assert_eq!(check_set(&set), Ok(()), "{name}");
        assert_eq!(fingerprint.set_text(fingerprint.of_rules, name, &weights, general).trim(), set.trim(), "{name}");
    }
}

#[test]
fn each_trained_set_is_whole_and_serves_only_the_game_that_it_names() {
    let sets = format!("\n{}", include_str!("trained.txt"));
    let sets: Vec<String> = sets.split("\n[").skip(1).map(|set| format!("[{}\n", set.trim())).collect();
    assert!(!sets.is_empty());
    for set in sets {
        let name = set.lines().next().unwrap().split_once(' ').unwrap().1;
        let rules = Catalog::built_in().rules(name).unwrap();
        let (fingerprint, evaluator) = (RulesFingerprint::of(&rules), Evaluator::new(&rules));
        let key = fingerprint.with_start(&Position::start(&rules));
        let weights = fingerprint.set_text(key, name, &evaluator.weights, &Sets::built_in().general);
        assert!(check_set(&set).is_ok() && set.len() < 200_000, "{name}");
        let whole = evaluator.network.map(|network| with_network(&weights, &network.parameters));
        assert_eq!(check_set(&set.replacen("\nnetwork ", "\nnetwork AAAA", 1)).is_err(), whole.is_some(), "{name}");
        assert!(completed(&whole.unwrap_or(weights)) == set, "{name}");
    }
    assert!(Evaluator::new(&Catalog::built_in().rules("lineup").unwrap()).network.is_none());
}

#[test]
fn weights_follow_the_rules_and_not_the_names() {
    let (own, built_in) = (Catalog::parse("", RETYPED_CHESS).unwrap(), Catalog::built_in());
    let at = |catalog: &Catalog, name, fen| score(&Game::from_fen(&catalog.rules(name).unwrap(), fen).unwrap());
    assert_eq!(
        at(&own, "mine", "t2l1tc1/ff2gfff/2s1fs2/3f4/3F2g1/2SG1S2/FFF2FFF/T1GLT1C1 b"),
        at(&built_in, "chess", "r2q1rk1/pp2bppp/2n1pn2/3p4/3P2b1/2NB1N2/PPP2PPP/R1BQR1K1 b"),
    );
    let weights = |name| Sets::built_in().for_game(&own.rules(name).unwrap()).0;
    assert!(weights("mine") != Sets::built_in().general && weights("chess") == Sets::built_in().general);
}

#[test]
fn the_trace_that_training_fits_adds_up_to_the_score_that_the_search_sees() {
    let catalog = Catalog::built_in();
    for name in catalog.game_names() {
        let rules = catalog.rules(name).unwrap();
        let (evaluator, mut position, mut cache) =
            (Evaluator::new(&rules).with_network(None), Position::start(&rules), Cache::new(64));
        for ply in 0..60 {
            let (trace, taper) = evaluator.trace(&position);
            let [white, black] = trace.map(|trace| {
                let danger = Trace { score: trace.danger.clone(), danger: Vec::new() }.sum(&evaluator.weights);
                let (early, late) = (danger.0.clamp(0, MAX_DANGER), danger.1.clamp(0, MAX_DANGER));
                trace.sum(&evaluator.weights) - Tapered(early * early / DANGER_DIVISORS.0, late / DANGER_DIVISORS.1)
            });
            let seen = evaluator.evaluate(&position, &mut cache) * position.turn().forward();
            // Each piece's sum is rounded by itself. Near level, the two may differ on who leads.
            let slack = 1 + position.board().pieces().len() as i32;
            let is_level = (white - black).1.abs() < 130;
            assert!(is_level || (taper.of(white - black) - seen).abs() <= slack, "{name} {}: {seen}", position.fen());
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(splitmix64(ply) as usize % moves.len().max(1)) else { break };
            position.make(mv);
        }
    }
}

#[test]
fn a_royal_sees_the_checks_of_cannons_hoppers_and_lame_leapers() {
    let has_check = |name, fen| {
        let game = Game::from_fen(&Catalog::built_in().rules(name).unwrap(), fen).unwrap();
        let dangers = feature::DANGER_SAFE_CHECK..feature::DANGER_SAFE_CHECK + feature::GROUPS;
        Evaluator::new(game.rules()).trace(game.position()).0[1].danger.iter().any(|note| dangers.contains(&note.0))
    };
    for (name, with, without) in [
        ("xiangqi", "4k4/4a4/9/9/9/C8/9/9/9/3K5 b", "4k4/9/3a5/9/9/C8/9/9/9/3K5 b"),
        ("xiangqi", "4k4/9/9/9/2N6/9/9/9/9/3K5 b", "4k4/9/9/2p6/1pNp5/9/9/9/9/3K5 b"),
        ("grasshopper", "4k3/4p3/8/8/G2P4/8/8/K7 b", "4k3/p7/8/8/G2P4/8/8/K7 b"),
    ] {
        assert!(has_check(name, with) && !has_check(name, without), "{name} {with}");
    }
}

#[test]
fn the_unguarded_squares_at_and_before_a_goal_are_counted() {
    let (gates, goals) = (feature::GATES + feature::APPROACHES, feature::OPEN_GOALS + 3);
    for (name, fen, feature, squares) in [
        ("breakthrough", "1pp2pp1/8/8/8/8/8/4P3/8 w", gates, 0),
        ("breakthrough", "1pp2p2/8/8/8/8/8/4P3/8 w", gates, 2),
        ("kingofthehill", "r3k3/8/8/8/8/8/8/4K3 w", goals, 4),
        ("kingofthehill", "3rk3/8/8/8/8/8/8/4K3 w", goals, 2),
    ] {
        let game = Game::from_fen(&Catalog::built_in().rules(name).unwrap(), fen).unwrap();
        let ([white, _], _) = Evaluator::new(game.rules()).trace(game.position());
        let hundredths: i32 = white.score.iter().filter(|note| note.0 == feature).map(|note| note.1).sum();
        assert_eq!(hundredths, 100 * squares, "{name} {fen}");
    }
}

#[test]
fn a_royal_threatens_to_reach_only_the_goal_squares_that_are_not_guarded() {
    let rules = Catalog::built_in().rules("kingofthehill").unwrap();
    for (fen, threats) in [("4k3/8/8/8/8/4K3/8/8 b", 2), ("3rk3/8/8/8/8/4K3/8/8 b", 1), ("4k3/8/8/8/r7/4K3/8/8 b", 0)] {
        let game = Game::from_fen(&rules, fen).unwrap();
        assert_eq!(Evaluator::new(&rules).winning_squares(game.position(), !game.turn()).len(), threats, "{fen}");
    }
}

#[test]
fn a_rook_wins_and_a_knight_does_not_on_a_small_board_too() {
    for (name, fen) in [("losalamos", "2k3/2p3/6/6/6/X1K3"), ("gardner", "2k2/2p2/5/5/X1K2")] {
        let rules = Catalog::built_in().rules(name).unwrap();
        let [rook, knight] = ["R", "N"].map(|piece| score(&Game::from_fen(&rules, &fen.replace('X', piece)).unwrap()));
        assert!(rook > 300 && knight < 50, "{name}: {rook} and {knight}");
    }
}

#[test]
fn weights_that_cannot_be_read_are_refused_by_name() {
    for (text, cause) in [
        ("tempi 1", "`tempi` is no feature"),
        ("kinds A\nB.value 1", "`B.value` is no feature"),
        ("centre 1 2", "`2` is no weight of `centre`"),
        ("centre 1/x", "`1/x` is no weight of `centre`"),
        ("centre 99999", "`99999` is no weight of `centre`"),
    ] {
        assert_eq!(Weights::zero().read(text, &[0]), Err(cause.to_owned()));
    }
}

#[test]
fn a_kind_is_valued_where_it_may_go_and_on_both_its_faces() {
    let values = |name| super::value::values_in_game(&Catalog::built_in().rules(name).unwrap());
    let [_, advisor, elephant, horse, ..] = values("xiangqi")[..] else { panic!() };
    assert!(
        [advisor, elephant].iter().all(|value| (horse / 8..horse / 2).contains(value)),
        "{advisor} {elephant} {horse}"
    );
    let kyoto = values("kyotoshogi");
    assert_eq!(kyoto[1..5], kyoto[5..]);
}
