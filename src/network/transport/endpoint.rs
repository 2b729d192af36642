//! Sets up iroh's endpoint so that it contacts nobody but the chosen relay and the other player.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Result, anyhow};
use iroh::endpoint::{QuicTransportConfig, presets};
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, RelayUrl, SecretKey};
use itertools::Itertools;
use url::Url;

use crate::network::contact::{Address, Contact, Relay};
use crate::network::log::Role;

pub(super) const ALPN: &[u8] = b"fairyboard";
const KEEP_ALIVE: Duration = Duration::from_secs(2);
/// After this long without a packet, the other player counts as away.
const IDLE_TIME: Duration = Duration::from_secs(8);

/// The key by which a guest finds the host. Anyone with the invitation can derive it, so it proves nothing.
pub(super) fn meeting_key(contact: &Contact) -> SecretKey {
    SecretKey::from_bytes(&contact.secret.keyed_hash("fairyboard meeting", &[]).0)
}

async fn bind_to(contact: &Contact, port: u16) -> Result<Endpoint> {
    let transport = QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(Some(IDLE_TIME.try_into()?))
        .max_concurrent_bidi_streams(1_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .datagram_receive_buffer_size(None);
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .alpns(vec![ALPN.to_vec()])
        .transport_config(transport.build())
        .net_report_config(probes)
        .secret_key(match contact.role {
            Role::Host => meeting_key(contact),
            Role::Guest => SecretKey::from_bytes(&contact.private_key.0),
        })
        .relay_mode(match &contact.relay {
            Relay::Public => RelayMode::Default,
            Relay::None => RelayMode::Disabled,
            // A relay without a certificate has no QUIC, and probing for that would take three seconds.
            Relay::Url(url) if url.scheme() == "http" => {
                RelayMode::Custom(RelayConfig::new(url.clone().into(), None).into())
            }
            Relay::Url(url) => RelayMode::custom([url.clone().into()]),
        });
    let builder = match contact.listen {
        Some(listen) => builder.clear_ip_transports().bind_addr(SocketAddr::new(listen.0.ip(), port))?,
        None => builder.bind_addr(SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)))?,
    };
    Ok(builder.bind().await?)
}

/// Binds to the user's port, or else to the last one if that is still free, and records the port in `contact`.
pub(super) async fn bind(contact: &mut Contact) -> Result<Endpoint> {
    let chosen = contact.listen.map(|listen| listen.0.port()).filter(|&port| port != 0);
    let bound = match bind_to(contact, chosen.or(contact.port).unwrap_or(0)).await {
        Err(_) if chosen.is_none() && contact.port.is_some() => bind_to(contact, 0).await,
        bound => bound,
    };
    let endpoint = bound.map_err(|error| {
        let place = contact.listen.map_or("the network".to_owned(), |listen| listen.0.to_string());
        anyhow!("cannot listen on {place}: {}; choose another address with --listen", error.root_cause())
    })?;
    contact.port = endpoint.bound_sockets().iter().min_by_key(|socket| socket.is_ipv6()).map(SocketAddr::port);
    Ok(endpoint)
}

/// Forgets the other public relays. Nothing would tell an absent player if iroh moved to one of them.
pub(super) async fn keep_to_relay(endpoint: &Endpoint, home: &Url) {
    for url in RelayMode::Default.relay_map().urls::<Vec<RelayUrl>>().iter().filter(|url| ***url != *home) {
        endpoint.remove_relay(url).await;
    }
}

pub(super) fn address(endpoint: &Endpoint, contact: &Contact) -> Address {
    // Only a few addresses are kept, so those of a home network (192) come first, and those of containers (172) last.
    let rank = |socket: &SocketAddr| match socket.ip() {
        IpAddr::V4(ip) if ip.octets()[0] == 192 => 0,
        IpAddr::V4(ip) if ip.octets()[0] != 172 => 1,
        _ => 2,
    };
    let known = endpoint.addr();
    let sockets = known.ip_addrs().copied().sorted_by_key(rank).take(Address::MOST_SOCKETS);
    let relay = contact.relay.url().cloned().or_else(|| known.relay_urls().next().cloned().map(Url::from));
    Address { relay, sockets: sockets.collect() }
}
