//! The screens of a network game, between two drivers on loopback.

use super::*;

/// Lets both take in events until `wanted` is on the first one's screen.
#[track_caller]
fn exchange<'a>(first: &'a mut Driver, second: &mut Driver, wanted: &str) -> &'a mut Driver {
    for _ in 0..6000 {
        second.wait(0);
        if first.wait(0).text().contains(wanted) {
            break;
        }
        let _ = first.events.recv_timeout(Duration::from_millis(5));
    }
    first.shows(wanted)
}

/// The host presses `keys` in a game of chess, and the guest joins.
fn meet(keys: &str) -> (Driver, Driver) {
    let (mut host, mut guest) = (Driver::playing("chess", ""), Driver::sandbox());
    let text = host.keys(keys).until("Waiting for your friend").text();
    let invitation = text.split_whitespace().filter(|word| word.is_ascii()).max_by_key(|word| word.len()).unwrap();
    host.keys(&format!("mplay a friend<Enter>j{invitation}<Enter>")).shows("your own invitation").keys("<Esc>");
    guest.keys(&format!("mplay a friend<Enter>j{invitation}<Enter>"));
    exchange(&mut guest, &mut host, "You are playing Host");
    exchange(&mut host, &mut guest, "You are playing Guest");
    (host, guest)
}

#[test]
fn the_screen_says_what_the_clock_does_while_the_other_is_away() {
    let (mut host, mut guest) = meet("mplay a friend<Enter>h<Tab><Tab>1+0<Enter>");
    exchange(&mut guest, host.moves("e4"), "1. e4").keys("/door<Enter>/brb<Enter>");
    exchange(&mut host, &mut guest, "Guest says (and 1 more in m, Chat): brb");
    drop(guest);
    host.until("Guest is away. Their clock runs on").keys("y").shows("no offer");
    host.wait(31_000).hides("brb").shows("0:29").wait(3_600_000).keys("<Esc>").shows("y claims the game");
    assert_eq!(host.app.timeout(), None);
    host.keys("y").shows("White wins: out of time").keys("mchat<Enter>").shows("Guest  brb");
    assert!(host.saves()[0].title().contains("out of time"));
}

#[test]
fn the_computer_gives_no_help_until_the_game_is_over() {
    let (mut host, mut guest) = meet("mplay a friend<Enter>w");
    for key in ["i", "t", "a", "v"] {
        host.keys(key).shows("Not possible");
    }
    host.keys("m")
        .hides("Hint")
        .hides("Opponent")
        .hides("Restart")
        .keys("resign<Enter>y")
        .shows("Black wins: resignation");
    exchange(&mut guest, &mut host, "GAME OVER").keys("a").hides("Not possible");
    host.keys("mnew<Enter><Enter>").moves("e4 e5").shows("White to move").hides("Guest");
}

#[test]
fn a_cancelled_invitation_leaves_no_save() {
    let mut host = Driver::playing("chess", "");
    assert_eq!(
        host.keys("mplay a friend<Enter>w").until("Waiting for your friend").keys("nAnn<Enter>").saves().len(),
        1
    );
    assert!(host.shows("your name is Ann").keys("x").shows("White to move").saves().is_empty());
    assert_eq!(std::fs::read_to_string(host.path("config/settings.toml")).unwrap(), "name = \"Ann\"\n");
}

#[test]
fn no_input_on_either_side_panics_or_parts_the_two_games() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let keys: Vec<&str> = "<Enter> <Tab><Enter><Tab><Enter> <Tab><Enter><Tab><Enter> <Tab><Enter><Tab><Enter> <Enter> \
        <Right><Enter> <Down><Enter> <Esc> u U y y x n a , . <End> /王<Enter> mr<Down><Enter><Esc><Esc> md<Esc><Esc>"
        .split(' ')
        .collect();
    for (seed, opening) in (0..).zip([
        "mplay a friend<Enter>w",
        "mplay a friend<Enter>s",
        "mplay a friend<Enter>hduck<Enter>",
        "mplay a friend<Enter>hcrazy<Enter>",
    ]) {
        let (host, guest) = meet(opening);
        let (mut drivers, mut random) = ([host, guest], rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..150 {
            let driver = &mut drivers[random.random_range(0..2)];
            driver
                .keys(keys.choose(&mut random).unwrap())
                .resize(random.random_range(1..120), random.random_range(1..40))
                .text();
        }
        let [host, guest] = &mut drivers;
        // Of two lines that cross, the guest's is shown, so the guest speaks first.
        guest.resize(80, 24).keys("<Esc><Esc><Esc>/one<Enter>");
        exchange(host.resize(80, 24).keys("<Esc><Esc><Esc>"), guest, ": one").keys("/two<Enter>");
        exchange(guest, host, ": two").keys("/three<Enter>");
        exchange(host, guest, ": three").hides("refused").hides("disagree");
        let [own, theirs] = drivers.map(|driver| {
            let is_open = |saved| if let Saved::Network(game) = saved { Some(game) } else { None };
            let game = driver.saves().into_iter().find_map(is_open).unwrap();
            (game.revision(), game.session().map(|session| session.game.fen()))
        });
        assert_eq!(own, theirs, "seed {seed}");
    }
}
