//! Hidden fleets, and lies about them.

use super::*;
use crate::battleship::{Berth, Phase};

fn fleet(berths: [&str; 2]) -> Vec<Option<Berth>> {
    berths.map(|text| text.parse().ok()).into()
}

fn fire(game: &mut NetworkGame, square: &str) {
    game.act(Action::Fire { square: square.to_owned() }).unwrap();
}

fn placed() -> Pair {
    let mut pair = Pair::new(battleship_terms("Tug:2,Raft:1", false));
    pair.ann.commit_fleet(&fleet(["A1 across", "C3 across"])).unwrap();
    pair.bob.commit_fleet(&fleet(["D4 down", "B2 across"])).unwrap();
    pair.deliver();
    pair
}

#[test]
fn neither_program_holds_the_others_fleet_before_the_end() {
    let (mut pair, save) = (placed(), |game: &NetworkGame| Saved::Network(game.clone().into()).to_text().unwrap());
    for (ann, bob) in [("D4", "A1"), ("B2", "E5")] {
        fire(&mut pair.ann, ann);
        fire(&mut pair.deliver().bob, bob);
        pair.deliver();
    }
    assert!(save(&pair.ann).contains("A1 across") && !save(&pair.ann).contains(" down"));
    assert!(save(&pair.bob).contains("D4 down") && !save(&pair.bob).contains("C3"));
    fire(&mut pair.ann, "E4");
    assert_eq!(pair.deliver().both(|game| game.duel().unwrap().phase()), Phase::Won(0));
    assert!(pair.both(|game| game.is_over() && game.cheat().is_none() && save(game).contains("D4 down")));
    assert_eq!((pair.ann.battleship_score(), pair.bob.battleship_score()), (Some([1, 0]), Some([0, 1])));
}

#[test]
fn a_false_answer_is_found_at_the_end_and_loses() {
    let mut pair = placed();
    // Bob's own copy ends here, which gives the true fleet and salt to send.
    pair.bob.act(Action::Resign).unwrap();
    let Some(Message::Append { entry: reveal, .. }) = pair.bob.take_outgoing().pop() else { panic!("no fleet") };
    let Action::Reveal { salt, .. } = reveal.action.clone() else { panic!("no fleet") };
    let moved = Action::Reveal { berths: vec!["A1 down".to_owned(), "B2 across".to_owned()], salt };
    for (reveal, lie) in [(reveal.action, "D4 was called MISS, but was HIT"), (moved, "not the one first placed")] {
        let mut ann = pair.ann.clone();
        fire(&mut ann, "D4");
        forge(&mut ann, 0, Action::Answer { hit: false, sunk: None });
        ann.act(Action::Resign).unwrap();
        assert_eq!(ann.duel().unwrap().phase(), Phase::Won(1));
        forge(&mut ann, 0, reveal);
        assert!(
            reopened(&ann).cheat().is_some_and(|cheat| cheat.0 == "Bob" && cheat.1.contains(lie)),
            "{:?}",
            ann.cheat()
        );
        assert_eq!(ann.duel().unwrap().phase(), Phase::Won(0));
    }
}

#[test]
fn a_defender_who_admits_no_hit_loses_when_the_squares_run_out() {
    let mut ann = placed().ann;
    let mut harmless = crate::battleship::Cell::all(5).skip(1);
    for cell in crate::battleship::Cell::all(5) {
        fire(&mut ann, &cell.to_string());
        forge(&mut ann, 0, Action::Answer { hit: false, sunk: None });
        harmless.next().into_iter().for_each(|cell| forge(&mut ann, 0, Action::Fire { square: cell.to_string() }));
    }
    assert_eq!((ann.duel().unwrap().phase(), ann.presence()), (Phase::Won(0), &Presence::Present));
}

#[test]
fn an_invented_resignation_gives_no_version_that_would_reveal_the_fleet() {
    let mut pair = placed();
    forge(&mut pair.ann, 0, Action::Resign);
    assert!(matches!(pair.cut().connect().bob.presence(), Presence::Faulty(cause) if cause.contains("never did")));
    assert!(pair.kept.is_empty() && pair.ann.duel().unwrap().view(0).enemy == [None; 2]);
}
