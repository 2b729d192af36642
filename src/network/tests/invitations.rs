//! The invitation's text.

use super::*;
use crate::network::contact::Address;
use crate::network::keys::Bytes;

fn invitation(relay: &str, sockets: &[&str]) -> Invitation {
    let sockets = sockets.iter().map(|text| text.parse().unwrap()).collect();
    Invitation { secret: Bytes([7; 12]), address: Address { relay: relay.parse().ok(), sockets } }
}

#[test]
fn an_invitation_is_one_short_word_that_survives_pasting() {
    for (invitation, length) in [
        (invitation("https://euc1-1.relay.n0.iroh.link.", &[]), 29),
        (invitation("", &["127.0.0.1:50000"]), 40),
        (invitation("https://relay.example.org", &[]), 71),
    ] {
        let word = invitation.to_string();
        assert_eq!((word.len(), word.chars().all(|c| c.is_ascii_alphanumeric())), (length, true));
        let (start, end) = word.split_at(11);
        for text in [format!(" {}\r\n\u{a0}{end} ", start.to_uppercase()), format!("`fairyboard join {word}`.")] {
            assert_eq!(text.parse(), Ok(invitation.clone()));
        }
    }
}

#[test]
fn a_changed_or_shortened_invitation_is_refused() {
    let word = invitation("", &["127.0.0.1:50000"]).to_string();
    for at in 0..word.len() {
        let other = if &word[at..=at] == "a" { "b" } else { "a" };
        for text in [word[..at].to_owned(), format!("{}{other}{}", &word[..at], &word[at + 1..])] {
            assert!(text.parse::<Invitation>().unwrap_err().contains("copy it again"), "{text}");
        }
    }
}

#[test]
fn a_guest_uses_only_the_hosts_relay_and_none_if_either_says_so() {
    let relay = |invitation: &Invitation, own: &str| {
        let options = Options { relay: own.parse().ok(), ..Options::default() };
        Contact::of_guest(invitation, &options)
            .map(|contact| contact.relay.to_string())
            .map_err(|error| error.to_string())
    };
    let (direct, relayed) = (invitation("", &["127.0.0.1:1"]), invitation("http://127.0.0.1:2", &[]));
    assert_eq!(relay(&direct, ""), Ok("none".to_owned()));
    assert_eq!(relay(&relayed, ""), Ok("http://127.0.0.1:2/".to_owned()));
    assert!(relay(&relayed, "none").unwrap_err().contains("only through a relay"));
}
