//! `inet` as text. No name is ever looked up.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::expr::Outcome;
use crate::expr::number::fixed;

pub(super) fn parse_inet(text: &str) -> Outcome<Vec<u8>> {
    let address = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(bracketed) => version_six(bracketed),
        None if text.eq_ignore_ascii_case("localhost") => Some(Ipv4Addr::LOCALHOST.into()),
        None => version_four(text).map(IpAddr::V4).or_else(|| version_six(text)),
    };
    address
        .map(octets)
        .ok_or_else(|| "expected an IPv4 or IPv6 address; host names are not looked up".into())
}

pub(crate) fn read_inet(bytes: &[u8]) -> Outcome<IpAddr> {
    fixed::<4>(bytes)
        .map(IpAddr::from)
        .or_else(|_| fixed::<16>(bytes).map(|six| Ipv6Addr::from(six).to_canonical()))
}

pub(crate) fn octets(address: IpAddr) -> Vec<u8> {
    match address {
        IpAddr::V4(four) => four.octets().to_vec(),
        IpAddr::V6(six) => six.octets().to_vec(),
    }
}

/// Every group of an IPv6 address is written out.
pub(super) fn show_inet(address: IpAddr) -> String {
    match address {
        IpAddr::V4(four) => four.to_string(),
        IpAddr::V6(six) => six.segments().map(|group| format!("{group:x}")).join(":"),
    }
}

/// Up to four decimal numbers, of which the last fills the bytes that are left.
fn version_four(text: &str) -> Option<Ipv4Addr> {
    if text.len() > 15 || text.contains('+') {
        return None;
    }
    let parts = text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let (last, leading) = parts.split_last().filter(|(_, leading)| leading.len() < 4)?;
    let mut address = last.to_be_bytes();
    for (byte, part) in address.iter_mut().zip(leading) {
        *byte = u8::try_from(*part).ok().filter(|_| *byte == 0)?;
    }
    Some(address.into())
}

/// A numeric scope is dropped, and groups may have more leading zeros than the standard allows.
fn version_six(text: &str) -> Option<IpAddr> {
    let (address, scope) = text.split_once('%').unwrap_or((text, "0"));
    scope.parse::<u32>().ok()?;
    let groups = address.split(':').map(|group| match version_four(group) {
        Some(four) if group.matches('.').count() == 3 => four.to_string(),
        _ if group.len() > 4 => format!("{:0>4}", group.trim_start_matches('0')),
        _ => group.to_owned(),
    });
    groups.collect::<Vec<_>>().join(":").parse().ok().map(|six: Ipv6Addr| six.to_canonical())
}
