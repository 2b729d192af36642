//! Two real programs play each other on loopback, directly or through a relay that the test starts.

use std::net::{Ipv4Addr, UdpSocket};
use std::os::unix::fs::PermissionsExt;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use rustix::process::Signal;

use crate::Home;
use crate::pty::Terminal;

const DIRECT: &str = "--relay none --listen 127.0.0.1:0";

struct Relay {
    flags: String,
    _running: (Server, tokio::runtime::Runtime),
}

impl Relay {
    fn start() -> Relay {
        let (runtime, mut config) = (tokio::runtime::Runtime::new().unwrap(), ServerConfig::default());
        config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
        let server = runtime.block_on(Server::spawn(config)).unwrap();
        let flags = format!("--relay http://{} --listen 127.0.0.1", server.http_addr().unwrap());
        Relay { flags, _running: (server, runtime) }
    }
}

impl Home {
    fn host(&self, line: &str) -> (Terminal, String) {
        let mut host = self.open(&format!("host {line} --name Ann --invite invitation"));
        host.sees("Waiting for your friend");
        (host, self.read("invitation").trim().to_owned())
    }

    fn saved_value(&self, key: &str) -> String {
        let text = std::fs::read_to_string(&self.save_paths()[0]).unwrap();
        text.lines().find_map(|line| line.strip_prefix(&format!("{key} = "))).unwrap().trim_matches('"').to_owned()
    }
}

fn meet([ann, bob]: &[Home; 2], game: &str, flags: &str) -> (Terminal, Terminal) {
    let (mut host, invitation) = ann.host(&format!("{game} {flags}"));
    let mut guest = bob.open(&format!("join {invitation} --name Bob {flags}"));
    host.sees("You are playing Bob");
    guest.sees("You are playing Ann");
    (host, guest)
}

fn homes() -> [Home; 2] {
    [Home::new(), Home::new()]
}

fn kill(mut terminal: Terminal) {
    terminal.signal(Signal::KILL).exit();
}

#[test]
fn two_programs_play_talk_bargain_and_play_again() {
    let (relay, homes) = (Relay::start(), homes());
    let (mut ann, mut bob) = meet(&homes, "chess --clock 10+5", &relay.flags);
    bob.moves("e5").sees("Premove: e5");
    ann.moves("f3")
        .sees("1. f3 ")
        .sees("e5")
        .send("i")
        .sees("hints and threats are off")
        .send("a")
        .sees("analysis is off");
    ann.send("/good luck\r").moves("a3");
    bob.sees("Ann says: good luck").sees("a3");
    ann.send("u").sees("Waiting for Bob");
    bob.sees("Ann asks to take a move back").send("y");
    ann.sees("The move is taken back").send("mdraw\r");
    bob.sees("Ann offers a draw").send("x");
    ann.sees("Bob declines").moves("g4");
    bob.sees("g4").moves("Qh4");
    ann.sees("GAME OVER").sees("Ann 0, Bob 1").send("v").sees("g4??").send("n");
    bob.sees("Ann offers a rematch").send("y").sees("Bob (1)").moves("d4");
    ann.sees("1. d4").sees("Ann (0)").send("mresign\ry");
    bob.sees("Bob 2, Ann 0");
    for home in &homes {
        let first = home.output(&format!("replay {} --pgn", home.save_paths()[1].display()));
        assert!(["[White \"Ann\"]", "[Black \"Bob\"]", "Qh4#"].iter().all(|part| first.contains(part)), "{first}");
    }
}

#[test]
fn killed_programs_meet_again_at_the_relay_and_deliver_what_was_played_meanwhile() {
    let (relay, homes) = (Relay::start(), homes());
    let (mut ann, mut bob) = meet(&homes, "chess", &relay.flags);
    ann.moves("e4");
    bob.sees("1. e4");
    kill(ann);
    bob.moves("c5").sees("1. e4 ").sees("c5");
    kill(bob);
    // With both old ports taken, only the relay can bring the two together.
    let take_ports = || homes.each_ref().map(|home| UdpSocket::bind(format!("127.0.0.1:{}", home.saved_value("port"))));
    let _taken = take_ports();
    let mut ann = homes[0].open("resume");
    ann.sees("Bob is away");
    let mut bob = homes[1].open("resume");
    ann.sees("c5").moves("Nf3");
    bob.sees("Nf3").send("q").sees("`fairyboard resume` goes on").exit();
    ann.sees("Bob is away").send("q").exit();

    drop(relay);
    let (relay, _taken) = (Relay::start(), take_ports());
    let [mut ann, mut bob] = homes.each_ref().map(|home| home.open(&format!("resume {}", relay.flags)));
    bob.sees("Nf3").moves("Nc6");
    ann.sees("Nc6");
}

#[test]
fn without_a_relay_a_host_with_a_new_port_finds_the_guest() {
    let homes = homes();
    let (ann, mut bob) = meet(&homes, "four-in-a-row --side black", DIRECT);
    kill(ann);
    let _taken = UdpSocket::bind(format!("127.0.0.1:{}", homes[0].saved_value("port")));
    bob.send("4").sees("1. 4");
    let mut ann = homes[0].open("resume");
    ann.sees("1. 4").send("3");
    bob.until("the answer", |bob| bob.text().split_whitespace().collect::<String>().contains("1.43"));
}

#[test]
fn a_guest_needs_no_definitions_and_can_keep_the_hosts_game() {
    let homes = homes();
    let yak = "[[piece]]\nname = 'yak'\nsymbol = 'Y'\nbetza = 'W2'\n";
    homes[0].write("pieces.toml", format!("{yak}[[game]]\nname = 'herd'\nbase = 'chess'\nswap = {{ rook = 'yak' }}"));
    let (mut ann, mut bob) = meet(&homes, "herd --swap knight=amazon --fen '4k3/8/8/8/8/8/8/Y3K3 w'", DIRECT);
    ann.moves("a1a3");
    bob.sees("Ya3").send("madd\r").sees("Kept as");
    assert!(homes[1].output("list").contains("herd-amazon (added)"));
}

#[test]
fn the_invitation_admits_one_guest_and_the_keys_stay_private() {
    let (homes, late) = (homes(), Home::new());
    let (mut ann, invitation) = homes[0].host(&format!("chess {DIRECT}"));
    ann.sees(&invitation).send("c").sees("Copied");
    let encoded = data_encoding::BASE64.encode(invitation.as_bytes());
    assert!(String::from_utf8_lossy(&ann.written).contains(&format!("\x1b]52;c;{encoded}")));
    let (start, end) = invitation.split_at(9);
    let join = format!("join {} {end} {DIRECT}", start.to_uppercase());
    let mut bob = homes[1].open(&join);
    ann.sees("You are playing Guest").moves("e4");
    bob.sees("1. e4").send("q").exit();
    late.open(&join).sees("already admitted another guest");
    assert!(!late.path(".local/state/fairyboard/saves").exists());
    let mut bob = homes[1].open(&join);
    bob.sees("1. e4").moves("e5");
    homes[1].open(&join).sees("open in another fairyboard");

    ann.sees("e5").send("msave as\rcopy.toml\r").sees("Saved as").send("mexport\rcopy.pgn\r").sees("copy.pgn");
    ann.until("the export", |_| homes[0].path("copy.pgn").exists());
    let keys = ["secret", "private_key", "peer_key"].map(|key| homes[0].saved_value(key));
    assert!(["copy.toml", "copy.pgn"].iter().all(|name| keys.iter().all(|key| !homes[0].read(name).contains(key))));
    assert_eq!(homes[0].output("replay copy.toml"), homes[0].output("replay chess e4 e5"));
    for path in [&homes[0].save_paths()[0], &homes[1].save_paths()[0], &homes[0].path("invitation")] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_menu_invites_into_the_game_in_hand_and_joins_by_the_settings() {
    let homes = homes();
    for (home, name) in homes.iter().zip(["Ann", "Bob"]) {
        home.write(
            ".config/fairyboard/settings.toml",
            format!("name = '{name}'\nrelay = 'none'\nlisten = '127.0.0.1'"),
        );
    }
    let mut ann = homes[0].open("play chess");
    let text =
        ann.sees("White to move").moves("e4 e5").send("mplay a friend\rb").sees("Waiting for your friend").text();
    let invitation = text.split_whitespace().max_by_key(|word| word.is_ascii().then_some(word.len())).unwrap();
    let mut bob = homes[1].open("play");
    bob.sees("to move")
        .send(&format!("mplay a friend\rj\x1b[200~{invitation}\n\x1b[201~\r"))
        .sees("You are playing Ann")
        .moves("Nf3");
    ann.sees("2. Nf3").sees("Bob");
}

#[test]
fn copies_that_disagree_say_so_and_both_are_kept() {
    let homes = homes();
    let (mut ann, mut bob) = meet(&homes, "chess", DIRECT);
    ann.moves("e4");
    bob.sees("1. e4").send("q").exit();
    let save = &homes[1].save_paths()[0];
    std::fs::write(save, std::fs::read_to_string(save).unwrap().replace("\"e2e4\"", "\"d2d4\"")).unwrap();
    let mut bob = homes[1].open("resume");
    ann.sees("disagree").sees("1. e4").send("msaved\r").sees("Bob's version of chess");
    bob.sees("disagree").sees("1. d4");
    let first_moves = |home: &Home| {
        home.save_paths().iter().map(|path| home.output(&format!("replay {}", path.display()))).collect::<Vec<_>>()
    };
    let [e4, d4] = ["e4", "d4"].map(|mv| homes[0].output(&format!("replay chess {mv}")));
    assert_eq!((first_moves(&homes[0]), first_moves(&homes[1])), (vec![e4.clone(), d4.clone()], vec![d4, e4]));

    bob.send("msaved\r").sees("Ann's version").send("version\r").sees("1. e4").moves("e5");
    ann.send("\x03").exit();
    let mut ann = homes[0].open("resume");
    ann.sees("e5").send("mresign\ry").sees("GAME OVER");
    bob.sees("GAME OVER").send("q").exit();
    homes[1].refuses("resume", 1, "no unfinished game");
}

#[test]
fn battleship_hides_the_fleets_across_a_kill_and_checks_them_at_the_end() {
    let homes = homes();
    let (mut ann, mut bob) = meet(&homes, "battleship --size 5 --fleet Tug:2", DIRECT);
    ann.moves("A1").sees("The fleet is placed").send("\r").sees("Bob is placing");
    bob.moves("C2").sees("The fleet is placed").send("\r");
    ann.sees("Ann to fire").moves("C2").sees("You fired at C2: HIT");
    bob.sees("Bob to fire").moves("E5").sees("You fired at E5: MISS");
    kill(bob);
    assert!(!std::fs::read_to_string(&homes[0].save_paths()[0]).unwrap().contains("C2 across"));
    ann.sees("Ann to fire").moves("C3");
    let mut bob = homes[1].open("resume");
    ann.sees("Ann wins").sees("Every answer was true. You 1, Bob 0").send("n");
    bob.sees("Ann offers a rematch");
    ann.send("/again?\r");
    bob.sees("Ann says: again?").sees("Ann offers a rematch").send("y").sees("Bob, place your fleet");
}

#[test]
fn format_7_opens_whole_and_its_two_sides_agree() {
    for (host, guest, seen) in [
        (include_str!("../data/format-7/host.toml"), include_str!("../data/format-7/guest.toml"), "Bob (1.5)"),
        (
            include_str!("../data/format-7/fleet-host.toml"),
            include_str!("../data/format-7/fleet-guest.toml"),
            "D4: HIT",
        ),
    ] {
        let homes = homes();
        let mut ann = homes[0].write("game.toml", host).open("resume game.toml");
        ann.sees("Bob is away").sees(seen).send("/back\r").sees("Ann says: back");
        // The guest's save names a port that is no longer the host's, so it is given the present one.
        let port = |text: &str| text.lines().find_map(|line| line.strip_prefix("port = ")).unwrap().to_owned();
        let guest = guest.replace(&format!(":{}\"", port(host)), &format!(":{}\"", homes[0].saved_value("port")));
        homes[1].write("game.toml", guest).open("resume game.toml").sees("Ann says: back");
    }
}

#[test]
fn mistakes_are_refused_before_the_network_is_touched() {
    let home = Home::new();
    home.write("notes.txt", "mine");
    for (line, code, cause) in [
        ("join abc", 1, "not a whole invitation"),
        ("host chess --invite notes.txt", 1, "holds something else"),
        ("host battleship --clock 5", 1, "for board games"),
        ("host chess --salvo", 1, "`host battleship`"),
        ("host chess --name ' '", 1, "a name has"),
        ("host chess --side left", 2, "random"),
    ] {
        home.refuses(&format!("{line} {DIRECT}"), code, cause);
    }
    home.refuses("host --relay example --listen 127.0.0.1", 2, "is no relay");
    home.refuses("host --relay none --listen here", 2, "is no address");
    home.write(".config/fairyboard/settings.toml", "relay = none").refuses(
        &format!("host {DIRECT}"),
        1,
        "settings.toml",
    );
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    Home::new().open(&format!("host --relay none --listen {}", taken.local_addr().unwrap())).sees("Cannot listen on");
}
