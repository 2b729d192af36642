//! Offers, clocks, races and disagreements in board games.

use super::*;

fn offer(game: &mut NetworkGame, offer: Offer) {
    game.act(Action::Offer { offer }).unwrap();
}

fn result(game: &NetworkGame) -> String {
    game.session().unwrap().game.outcome().map(|outcome| outcome.to_string()).unwrap_or_default()
}

fn clocks(game: &NetworkGame) -> [u64; 2] {
    Side::BOTH.map(|side| game.session().unwrap().time_left(side).unwrap().as_secs())
}

#[test]
fn a_guest_learns_every_built_in_game_from_the_host() {
    let catalog = Catalog::built_in();
    for name in catalog.game_names() {
        let mut pair = Pair::new(board_terms(name, "", ""));
        assert!(pair.bob.session().unwrap().game.rules().plays_like(&catalog.rules(name).unwrap()), "{name}");
        for step in 0..40 {
            let mover = if pair.ann.is_own_turn() { &mut pair.ann } else { &mut pair.bob };
            let legal = mover.session().unwrap().game.legal_moves();
            if !mover.is_over() {
                mover.apply(PlayerAction::Move(legal[step * 7 % legal.len()])).unwrap();
            }
            pair.deliver().both(|game| game.session().unwrap().game.fen());
        }
    }
}

#[test]
fn a_draw_offer_survives_its_makers_move_but_not_the_reply() {
    let mut pair = Pair::chess("");
    offer(&mut pair.ann, Offer::Draw);
    assert!(pair.ann.act(Action::Offer { offer: Offer::Draw }).is_err());
    assert_eq!(pair.play("e4").both(NetworkGame::offer), Some((Role::Host, Offer::Draw)));
    assert_eq!(pair.play("e5").both(NetworkGame::offer), None);
    offer(&mut pair.bob, Offer::Draw);
    pair.deliver().ann.act(Action::Decline).unwrap();
    assert_eq!(pair.deliver().both(NetworkGame::offer), None);
    offer(&mut pair.bob, Offer::Draw);
    offer(&mut pair.ann, Offer::Draw);
    assert!(pair.deliver().both(result).starts_with("1/2-1/2"));
}

#[test]
fn an_accepted_draw_stands_against_its_makers_crossing_move() {
    let mut pair = Pair::chess("");
    offer(&mut pair.ann, Offer::Draw);
    pair.deliver().ann.apply(PlayerAction::Turn("e4")).unwrap();
    offer(&mut pair.bob, Offer::Draw);
    assert!(pair.deliver().both(result).starts_with("1/2-1/2"));
}

#[test]
fn a_turn_that_was_begun_again_in_time_lifts_a_claim() {
    let mut pair = Pair::new(board_terms("duck", "", "1+0"));
    pair.play("e4,d5 e5").cut().bob.apply(PlayerAction::Undo).unwrap();
    pair.bob.apply(PlayerAction::Turn("Nf6,a4")).unwrap();
    pair.wait(100).ann.act(Action::Claim).unwrap();
    assert_eq!((pair.connect().both(moves), pair.both(result)), ("e4,d5 Nf6,a4".to_owned(), String::new()));
}

#[test]
fn a_takeback_returns_to_the_askers_turn_with_its_clocks() {
    let mut pair = Pair::chess("1+0");
    assert!(pair.ann.apply(PlayerAction::Undo).is_err());
    pair.play("e4").wait(5).play("e5").wait(7).play("Nf3").wait(9).play("Nc6").ann.apply(PlayerAction::Undo).unwrap();
    assert_eq!(pair.deliver().both(moves), "e4 e5 Nf3 Nc6");
    offer(&mut pair.bob, Offer::Takeback);
    assert_eq!((pair.deliver().both(moves), pair.both(clocks)), ("e4 e5".to_owned(), [60, 55]));
    assert_eq!(pair.wait(2).both(clocks), [58, 55]);
}

#[test]
fn a_begun_turn_is_taken_back_without_asking_and_keeps_its_time() {
    let mut pair = Pair::new(board_terms("duck", "", "1+0"));
    pair.play("e4,d5").wait(4).play("e5").bob.apply(PlayerAction::Undo).unwrap();
    assert_eq!((pair.deliver().both(moves), pair.both(clocks)), ("e4,d5".to_owned(), [60, 56]));
}

#[test]
fn a_move_that_crosses_an_accepted_takeback_is_void_on_both_sides() {
    let mut pair = Pair::chess("");
    offer(&mut pair.play("e4 e5 Nf3").bob, Offer::Takeback);
    offer(&mut pair.deliver().ann, Offer::Takeback);
    pair.bob.apply(PlayerAction::Turn("Nc6")).unwrap();
    assert_eq!(pair.deliver().both(moves), "e4");
    assert!(pair.both(NetworkGame::is_present));
}

#[test]
fn a_rematch_changes_sides_and_keeps_the_score() {
    let mut pair = Pair::chess("");
    assert!(pair.ann.act(Action::Offer { offer: Offer::Rematch }).is_err());
    offer(&mut pair.play("f3 e5 g4 Qh4").ann, Offer::Rematch);
    offer(&mut pair.deliver().bob, Offer::Rematch);
    let white = pair.deliver().both(|game| game.session().unwrap().name_of(Side::White));
    assert_eq!((white.unwrap(), pair.bob.side()), ("Bob".to_owned(), Side::White));
    assert_eq!(pair.both(|game| Side::BOTH.map(|side| reopened(game).session().unwrap().points_of(side))), [1.0, 0.0]);
}

#[test]
fn nobody_is_charged_for_the_time_that_a_move_is_on_its_way() {
    let mut pair = Pair::chess("1+2");
    pair.play("e4").wait(10).bob.apply(PlayerAction::Turn("e5")).unwrap();
    assert_eq!(pair.wait(20).deliver().both(clocks), [62, 52]);
    pair.cut().wait(3).ann.apply(PlayerAction::Turn("Nf3")).unwrap();
    assert!(!pair.wait(500).ann.may_claim());
    assert_eq!(pair.connect().both(clocks), [61, 52]);
    assert_eq!(pair.wait(52).deliver().both(result), "1-0 (out of time)");
}

#[test]
fn the_clock_of_an_absent_player_runs_but_only_a_claim_ends_the_game() {
    let absent = || {
        let mut pair = Pair::chess("1+0");
        pair.bob = reopened(&pair.play("e4").wait(10).cut().bob);
        assert!(pair.wait(49).ann.act(Action::Claim).is_err());
        assert_eq!((clocks(&pair.wait(5000).ann), result(&pair.ann)), ([60, 0], String::new()));
        pair
    };
    assert_eq!(absent().connect().both(clocks), [60, 50]);
    let mut pair = absent();
    pair.ann.act(Action::Claim).unwrap();
    assert_eq!(pair.connect().both(result), "1-0 (out of time)");
}

#[test]
fn a_move_made_in_time_lifts_a_claim() {
    let mut pair = Pair::chess("1+0");
    pair.play("e4").cut().wait(10).bob.apply(PlayerAction::Turn("e5")).unwrap();
    pair.wait(100).ann.act(Action::Claim).unwrap();
    assert_eq!((pair.connect().both(result), pair.both(clocks)), (String::new(), [60, 50]));
    assert_eq!(pair.play("Nf3").both(moves), "e4 e5 Nf3");
}

#[test]
fn a_move_made_after_resuming_does_not_lift_a_claim() {
    for (before, late, outcome) in [("e4", "e5", "1-0 (out of time)"), ("e4 e5", "Nf3", "0-1 (out of time)")] {
        let mut pair = Pair::chess("1+0");
        let Pair { ann, bob, .. } = pair.play(before).cut();
        let (absent, waiting) = if ann.is_own_turn() { (ann, bob) } else { (bob, ann) };
        *absent = reopened(absent);
        waiting.pass_time(Duration::from_secs(60));
        waiting.act(Action::Claim).unwrap();
        absent.apply(PlayerAction::Turn(late)).unwrap();
        assert_eq!((pair.connect().both(result), pair.both(moves)), (outcome.to_owned(), before.to_owned()));
        assert!(pair.both(NetworkGame::is_present));
    }
}

#[test]
fn a_game_is_unfinished_until_its_last_move_is_delivered() {
    let is_finished = |game: &NetworkGame| Saved::Network(reopened(game).into()).is_finished();
    let mut pair = Pair::chess("");
    pair.play("f3 e5 g4").cut().bob.apply(PlayerAction::Turn("Qh4")).unwrap();
    assert!(!pair.both(is_finished));
    assert!(pair.connect().both(is_finished));
    let mut pair = Pair::chess("1+0");
    pair.play("e4").cut().ann.pass_time(Duration::from_secs(60));
    pair.ann.act(Action::Claim).unwrap();
    assert!(!pair.both(is_finished));
    assert!(pair.connect().both(is_finished));
}

#[test]
fn whatever_the_rules_forbid_is_refused_and_changes_nothing() {
    let mv = |text: &str| Action::Move { text: text.to_owned() };
    for (before, spent, action, cause) in [
        ("e4", 0, mv("e7e4"), "e7e4"),
        ("e4", 0, mv("--"), "--"),
        ("e4 e5", 0, mv("g1f3"), "not Black's turn"),
        ("e4", 60_000, mv("e7e5"), "run out"),
        ("e4", 0, Action::Claim, "not White's turn"),
        ("e4", 0, Action::Retract, "no such action"),
        ("e4", 0, Action::Fire { square: "A1".to_owned() }, "no such action"),
        ("e4", 0, Action::Name { text: "\x1b[2J".to_owned() }, "a name has"),
        ("e4", 0, Action::Chat { text: "a".repeat(201) }, "at most 200"),
    ] {
        let mut pair = Pair::chess("1+0");
        let stored = pair.play(before).ann.stored();
        forge(&mut pair.ann, spent, action);
        assert!(
            matches!(pair.ann.presence(), Presence::Faulty(text) if text.contains(cause)),
            "{:?}",
            pair.ann.presence()
        );
        assert_eq!(pair.ann.stored(), stored);
    }
}

#[test]
fn an_old_save_catches_up_with_its_own_later_moves() {
    let mut pair = Pair::chess("");
    let old = reopened(&pair.play("e4").bob);
    pair.play("e5 Nf3 Nc6").cut().bob = old;
    assert_eq!(pair.connect().play("Bb5 a6").both(moves), "e4 e5 Nf3 Nc6 Bb5 a6");
}

#[test]
fn moves_that_the_other_invents_in_ones_name_are_not_adopted() {
    let mut pair = Pair::chess("");
    forge(&mut pair.play("e4").cut().connect().ann, 0, Action::Resign);
    assert_eq!((result(&pair.cut().connect().bob), pair.bob.presence()), (String::new(), &Presence::Disagrees));
}

#[test]
fn copies_that_disagree_say_so_and_either_can_go_on() {
    for is_connected_first in [false, true] {
        let mut pair = Pair::chess("");
        let old = reopened(&pair.play("e4").bob);
        pair.play("e5 Nf3").cut().bob = old;
        if is_connected_first {
            pair.ann.connected();
            pair.bob.connected();
        }
        pair.bob.apply(PlayerAction::Turn("c5")).unwrap();
        if is_connected_first {
            pair.deliver()
        } else {
            pair.connect()
        };
        assert_eq!(pair.both(|game| game.presence().clone()), Presence::Disagrees);
        assert_eq!([moves(&pair.ann), moves(&pair.bob)], ["e4 e5 Nf3", "e4 c5"]);
        assert_eq!(pair.kept.iter().map(moves).collect::<Vec<_>>(), ["e4 e5 Nf3", "e4 c5"]);
        pair.bob = reopened(&pair.kept[0]);
        assert_eq!(pair.connect().play("Nc6").both(moves), "e4 e5 Nf3 Nc6");
    }
}

#[test]
fn a_log_stops_at_its_limit_with_the_remedy() {
    let mut pair = Pair::chess("");
    pair.ann.connected();
    let Some(Message::Hello(mut shared)) = pair.ann.take_outgoing().pop() else { panic!("no hello") };
    let line = log::Entry { seen: 1, spent: 0, untimed: false, action: Action::Chat { text: "王".repeat(200) } };
    shared.logs.guest.entries.extend(vec![line; 3500]);
    pair.ann.receive(Message::Hello(shared));
    assert!(matches!(pair.ann.presence(), Presence::Faulty(text) if text.contains("limit of 2 MiB")));
    assert!(Message::read(&vec![b' '; Message::LARGEST + 1]).unwrap_err().to_string().contains("limit"));
}
