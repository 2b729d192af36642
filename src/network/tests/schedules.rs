//! Seeded schedules of delays, cuts, repeats and kills, under which both sides must end alike.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::battleship::{Cell, Phase};

/// One program, with its save and its end of the connection.
struct Machine {
    game: NetworkGame,
    disk: NetworkGame,
    /// What is on its way to the other machine.
    wire: VecDeque<Message>,
    /// What this connection has delivered to this machine.
    received: Vec<Message>,
}

impl Machine {
    fn save_and_send(&mut self, is_connected: bool) {
        self.disk = self.game.clone();
        self.wire.extend(self.game.take_outgoing().into_iter().filter(|_| is_connected));
    }

    fn receive(&mut self, message: Message) {
        self.received.push(message.clone());
        assert!(self.game.receive(message).is_none());
        assert!(matches!(self.game.presence(), Presence::Present), "{:?}", self.game.presence());
    }

    /// Makes a random move, places a fleet or fires, and returns whether that was allowed.
    fn play(&mut self, random: &mut Random) -> bool {
        let game = &mut self.game;
        match (game.session(), game.duel()) {
            (Some(session), _) => {
                session.game.legal_moves().choose(random).is_some_and(|&mv| game.apply(PlayerAction::Move(mv)).is_ok())
            }
            (_, Some(mut duel)) if duel.phase() == Phase::Placing(game.side().index()) => {
                duel.let_place(game.side().index(), random.random());
                duel.scatter();
                game.commit_fleet(&duel.view(game.side().index()).own).is_ok()
            }
            _ => {
                let cell = Cell { row: random.random_range(0..5), col: random.random_range(0..5) };
                game.act(Action::Fire { square: cell.to_string() }).is_ok()
            }
        }
    }

    fn act(&mut self, random: &mut Random, is_quarrelsome: bool) -> bool {
        let action = match (random.random_range(0..40), self.game.offer()) {
            (0, _) => Action::Chat { text: "hm".to_owned() },
            _ if !is_quarrelsome => return self.play(random),
            _ if self.game.may_claim() => Action::Claim,
            (1, _) => Action::Resign,
            (2, _) => Action::Decline,
            (3, _) => Action::Retract,
            (4..10, _) => {
                Action::Offer { offer: *[Offer::Draw, Offer::Takeback, Offer::Rematch].choose(random).unwrap() }
            }
            (10..22, Some((_, offer))) => Action::Offer { offer },
            _ => return self.play(random),
        };
        self.game.act(action).is_ok()
    }
}

fn connect(machines: &mut [Machine; 2]) {
    for machine in machines {
        machine.wire.clear();
        machine.received.clear();
        machine.game.connected();
        machine.save_and_send(true);
    }
}

fn deliver(machines: &mut [Machine; 2], to: usize) -> bool {
    let Some(message) = machines[1 - to].wire.pop_front() else { return false };
    machines[to].receive(Message::read(&message.to_bytes()).unwrap());
    true
}

fn settle(machines: &mut [Machine; 2]) {
    while (0..2).any(|to| deliver(machines, to)) {
        machines.iter_mut().for_each(|machine| machine.save_and_send(true));
    }
}

/// All that both players see.
fn shown(game: &NetworkGame) -> String {
    let board = game.session().map(|session| {
        let clocks = Side::BOTH.map(|side| (session.time_left(side), session.points_of(side), session.name_of(side)));
        (session.game.fen(), moves(game), session.game.outcome(), clocks)
    });
    let duel = game.duel().map(|duel| (duel.view(0), duel.view(1)));
    format!("{:?}", (board, duel, game.chat(), game.offer(), game.rematches(), game.cheat()))
}

#[test]
fn a_thousand_games_end_alike_on_both_sides() {
    let terms = [
        board_terms("chess", "", "1+1"),
        board_terms("quintet", "", ""),
        board_terms("checkers", "7p/8/3p1p2/8/3p4/2P5/8/8 w", "0.5+0"),
        board_terms("duck", "", "2+0"),
        board_terms("minishogi", "", ""),
        board_terms("reversi", "", "1+0"),
        board_terms("four-in-a-row", "", ""),
        battleship_terms("Tug:2,Tug:2,Raft:1", false),
        battleship_terms("Barge:4,Tug:2,Raft:1", true),
    ];
    let (mut rematches, mut kills, mut turns) = (0, 0, 0);
    for (seed, terms) in (0..1000).zip(terms.iter().cycle()) {
        let (random, Pair { ann, bob, .. }) = (&mut Random::seed_from_u64(seed), Pair::apart(terms.clone()));
        let machine =
            |game: NetworkGame| Machine { disk: game.clone(), game, wire: VecDeque::new(), received: Vec::new() };
        let (mut machines, mut is_connected) = ([ann, bob].map(machine), false);
        // Without offers and claims, no move that was saved may ever be lost.
        let (is_quarrelsome, mut longest) = (seed % 4 != 0, String::new());
        for _ in 0..250 {
            let who = random.random_range(0..2);
            match random.random_range(0..100) {
                0..8 if !is_connected => {
                    connect(&mut machines);
                    is_connected = true;
                }
                // One side may notice a cut long before the other.
                0..2 => {
                    machines[who].game.disconnected();
                    is_connected = false;
                }
                8..12 if is_connected && let Some(message) = machines[who].received.choose(random).cloned() => {
                    machines[who].receive(message)
                }
                12..18 => {
                    let elapsed = Duration::from_millis(random.random_range(0..20_000));
                    machines[who].game.pass_time(elapsed);
                }
                18..55 => _ = machines[who].act(random, is_quarrelsome),
                _ => _ = is_connected && deliver(&mut machines, who),
            }
            let machine = &mut machines[who];
            // A kill comes before the save, between the save and the sending, or not at all.
            match random.random_range(0..200) {
                kill @ 0..2 => {
                    machine.game = reopened(if kill == 0 { &machine.disk } else { &machine.game });
                    machine.disk = machine.game.clone();
                    (is_connected, kills) = (false, kills + 1);
                }
                _ => machine.save_and_send(is_connected),
            }
            if machine.disk.session().is_some() && moves(&machine.disk).len() > longest.len() {
                longest = moves(&machine.disk);
            }
        }
        connect(&mut machines);
        settle(&mut machines);
        while !machines[0].game.is_over() {
            for machine in &mut machines {
                let _ = machine.game.act(Action::Resign).is_ok() || machine.play(random);
                machine.save_and_send(true);
            }
            settle(&mut machines);
        }
        let [ann, bob] = machines.map(|machine| machine.game);
        assert_eq!(shown(&ann), shown(&bob), "seed {seed}");
        assert_eq!(shown(&ann), shown(&reopened(&bob)), "seed {seed}");
        assert!(ann.cheat().is_none() && !ann.has_undelivered() && !bob.has_undelivered(), "seed {seed}");
        assert!(is_quarrelsome || longest.is_empty() || moves(&ann) == longest, "seed {seed}");
        (rematches, turns) = (rematches + ann.rematches(), turns + longest.split(' ').count());
    }
    assert!(rematches > 100 && kills > 1000 && turns > 5000, "{rematches} rematches, {kills} kills, {turns} turns");
}
