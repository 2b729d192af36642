use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::{Imported, read, write, write_pdn};
use crate::catalog::{Catalog, GameChoice};
use crate::game::Game;
use crate::grid::Side;
use crate::session::{Seating, Session};
use crate::store::error_message;

fn opened(text: &str, game: Option<&str>) -> Result<Imported, String> {
    read(text.as_bytes(), 1, game, &Catalog::built_in()).map_err(|error| error_message(&error))
}

fn session(text: &str) -> Session {
    let imported = opened(text, None).unwrap();
    assert!(!imported.has_more && imported.warnings.is_empty(), "{text}");
    imported.session
}

#[test]
fn a_game_may_be_named_from_outside_but_not_against_a_tag() {
    let ataxx = opened("[Black \"A\"] [White \"B\"] 1. a7c5 a2", Some("ataxx")).unwrap().session;
    assert_eq!((ataxx.game.played().len(), ataxx.tags.get("White")), (2, Some("A")));
    assert!(opened("[GameType \"21\"] 1. 11-15", Some("draughts")).is_ok());
    let refusal = opened("\n[Variant \"Atomic\"] 1. e4", Some("chess")).err().unwrap();
    assert_eq!(refusal, "line 2: its Variant tag names `Atomic`, not chess; leave out the game");
}

#[test]
fn pdn_is_read_in_every_spelling() {
    let expected = session("[Variant \"checkers\"] f6e5 c3d4 e5c3 b2d4 e7f6").game.fen();
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 3. 7-11 *",
        "11-15 22-18 15:22 25-18 07-11",
        "[GameType \"21,B,8,8,N1,0\"]\n1.11 - 15 22 -18 2.15x\n22 25 x 18 3. 7- 11 0-0",
        "1. 11-15!? 22-18(?) 2. 15X22* 25×18* 3. 7-11*",
        "[FEN \"B:W21-32:B1-12.\"] 1... 11-15 2. 22-18 15x22 3. 25x18 3. ... 7-11",
        "/FEN \"B:W21-32:B1-12\"/ 11-15 22-18 15x22 25x18 7-11",
    ] {
        assert_eq!(session(text).game.fen(), expected, "{text}");
    }
}

#[test]
fn pdn_gives_the_first_players_score_first_and_our_pgn_gives_whites() {
    let [black, white] = [Side::Black, Side::White].map(Some);
    for (text, winner) in [
        ("1. 11-15 1-0", black),
        ("1. 11-15 2-0", black),
        ("1. 11-15 0-2", white),
        ("1. 11-15 1-1", None),
        ("[Result \"0-1\"] [FEN \"W:W21:B1\"] *", white),
        ("[FEN \"B:W6,32:B1\"] 1. 1-10 1 - 0", black),
        ("[Variant \"checkers\"] [GameType \"21\"] 1... f6e5 1-0", white),
    ] {
        let read = session(text);
        for again in [session(&write(&read)), session(&write_pdn(&read).unwrap()), read] {
            assert_eq!(again.game.outcome().map(|outcome| outcome.winner), Some(winner), "{text}");
        }
    }
}

#[test]
fn other_kinds_of_draughts_are_refused_with_the_cause() {
    for (text, cause) in [
        ("[GameType \"22\"] 1. 21-17", "line 1: its GameType tag: this is a game of Italian draughts"),
        ("[GameType \"99\"] *", "PDN has no game type 99"),
        ("[GameType \"21,B,8,8,N2,1\"] *", "read only with the layout `B,8,8,N1,0`"),
        ("\n1. 32-28 19-22", "line 2: move 1... `19-22`"),
        ("[FEN \"W:Wc3:Bf6\"] 1. c3-d4", "add a GameType tag"),
        ("[FEN \"?:W21:B1\"] *", "does not say who moves"),
        ("1. 11-15 22-18\n2. 9-13", "line 2: move 2. `9-13`"),
    ] {
        let refusal = opened(text, None).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn pdn_is_written_with_its_game_type_and_numbers() {
    let text = write_pdn(&session("[Black \"A\"] 1. 11-15! {best} 22-18 2. 15x22 2-0")).unwrap();
    let end = "[Black \"A\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 $1 { best } 22-18 2. 15x22 1-0\n\n";
    assert!(text.ends_with(end), "{text}");
    assert!(write_pdn(&session("1. e4")).is_err());
}

#[test]
fn random_games_read_back_from_pdn() {
    for name in ["checkers", "international", "russian", "brazilian"] {
        let (rules, mut random) = (Catalog::built_in().rules(name).unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
        let mut game = Game::new(&rules);
        while let Some(&mv) = game.legal_moves().choose(&mut random).filter(|_| game.outcome().is_none()) {
            game.play(mv).unwrap();
        }
        for plies in (0..game.played().len()).step_by(7) {
            let mut rest = Game::from_fen(&rules, &game.after(plies).fen()).unwrap();
            game.history().skip(plies).for_each(|text| rest.play_text(text).unwrap());
            let text = write_pdn(&Session::new(rest, GameChoice::plain(name), Seating::hot_seat(), None)).unwrap();
            assert_eq!(session(&text).game.fen(), game.fen(), "{text}");
        }
    }
}

#[test]
fn fifty_squares_or_a_game_type_tell_the_kind_of_draughts() {
    for (text, game) in [
        ("1. 32-28 19-23", "international"),
        ("[FEN \"W:W31-50:B1-20\"] *", "international"),
        ("[GameType \"25\"] 1. c3-d4 f6-e5 2. d4:f6", "russian"),
        ("[GameType \"26\"] [FEN \"B:Wc3,Kb2:Bf6\"] 1... f6-e5", "brazilian"),
        ("1. 11-15", "checkers"),
    ] {
        assert_eq!(session(text).choice.game, game, "{text}");
    }
}
