//! The protocol without sockets: two copies of a game, and the messages between them.

mod battleship;
mod invitations;
mod rules;
mod schedules;

use std::time::Duration;

use super::log::Action;
use super::*;
use crate::battleship::Format;
use crate::catalog::{Catalog, GameChoice};
use crate::game::Game;
use crate::grid::Side;
use crate::session::{PlayerAction, Seating, Session};
use crate::store::Saved;

fn board_terms(name: &str, fen: &str, clock: &str) -> Terms {
    let rules = Catalog::built_in().rules(name).unwrap();
    let game = if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
    Terms::of_game(&Session::new(game, GameChoice::plain(name), Seating::hot_seat(), clock.parse().ok()), Side::White)
}

fn battleship_terms(fleet: &str, salvo: bool) -> Terms {
    Terms::of_battleship(&Format { size: 5, fleet: fleet.parse().unwrap(), salvo, ..Format::default() }, Side::White)
}

/// The game as `resume` would find it.
fn reopened(game: &NetworkGame) -> NetworkGame {
    let text = Saved::Network(game.clone().into()).to_text().unwrap();
    let Saved::Network(game) = Saved::from_text(&text).unwrap() else { panic!("not a network game") };
    *game
}

fn moves(game: &NetworkGame) -> String {
    game.session().unwrap().game.history().collect::<Vec<_>>().join(" ")
}

/// Ann hosts with White, and Bob joins.
struct Pair {
    ann: NetworkGame,
    bob: NetworkGame,
    /// The versions that disputes have set aside.
    kept: Vec<NetworkGame>,
}

impl Pair {
    fn apart(terms: Terms) -> Pair {
        let named = |name: &str| Options { name: Some(name.to_owned()), ..Options::default() };
        let ann = NetworkGame::host(terms, &named("Ann")).unwrap();
        let invitation = Invitation { secret: ann.contact().secret, address: Default::default() };
        Pair { bob: NetworkGame::join(&invitation, &named("Bob")).unwrap(), ann, kept: Vec::new() }
    }

    fn new(terms: Terms) -> Pair {
        let mut pair = Pair::apart(terms);
        pair.connect();
        pair
    }

    fn chess(clock: &str) -> Pair {
        Pair::new(board_terms("chess", "", clock))
    }

    fn connect(&mut self) -> &mut Pair {
        self.ann.connected();
        self.bob.connected();
        self.deliver()
    }

    fn cut(&mut self) -> &mut Pair {
        self.ann.disconnected();
        self.bob.disconnected();
        self
    }

    fn deliver(&mut self) -> &mut Pair {
        loop {
            let (from_ann, from_bob) = (self.ann.take_outgoing(), self.bob.take_outgoing());
            if from_ann.is_empty() && from_bob.is_empty() {
                return self;
            }
            for (game, messages) in [(&mut self.bob, from_ann), (&mut self.ann, from_bob)] {
                let read = messages.iter().map(|message| Message::read(&message.to_bytes()).unwrap());
                self.kept.extend(read.filter_map(|message| game.receive(message)));
            }
        }
    }

    /// Plays each move on the side whose turn it is, and delivers it.
    fn play(&mut self, moves: &str) -> &mut Pair {
        for text in moves.split(' ') {
            let mover = if self.ann.is_own_turn() { &mut self.ann } else { &mut self.bob };
            mover.apply(PlayerAction::Turn(text)).unwrap();
            self.deliver();
        }
        self
    }

    fn wait(&mut self, seconds: u64) -> &mut Pair {
        self.ann.pass_time(Duration::from_secs(seconds));
        self.bob.pass_time(Duration::from_secs(seconds));
        self
    }

    /// What both sides show, which must be the same.
    #[track_caller]
    fn both<T: PartialEq + std::fmt::Debug>(&self, shown: impl Fn(&NetworkGame) -> T) -> T {
        assert_eq!(shown(&self.ann), shown(&self.bob));
        shown(&self.ann)
    }
}

/// Hands `game` an entry that the other's program would never write.
fn forge(game: &mut NetworkGame, spent: u32, action: Action) {
    let (role, mut copy) = (game.role(), game.clone());
    copy.connected();
    let Some(Message::Hello(shared)) = copy.take_outgoing().pop() else { panic!("no hello") };
    let entry = log::Entry { seen: shared.logs[role].entries.len(), spent, untimed: false, action };
    game.receive(Message::Append { index: shared.logs[!role].entries.len(), entry, mac: Default::default() });
}
