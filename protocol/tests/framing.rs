//! Envelopes survive every framing, however the bytes are cut.

use helenus_protocol::frame::{Compression, Deframer, Framing, Header, Incoming, MAX_BODY_SIZE};
use helenus_protocol::message::{Response, ResponseExtras};
use helenus_protocol::{Malformed, Version};

const FRAMINGS: [Framing; 5] = [
    Framing::Plain,
    Framing::Compressed(Compression::Lz4),
    Framing::Compressed(Compression::Snappy),
    Framing::Segments { lz4: false },
    Framing::Segments { lz4: true },
];

fn wrap(framing: Framing, bodies: &[Vec<u8>]) -> Vec<u8> {
    let (mut envelopes, mut wire) = (Vec::new(), Vec::new());
    for body in bodies {
        Header { version: 4, ..Header::default() }.encode(&mut envelopes, |out| out.extend(body));
    }
    framing.wrap(&mut envelopes, &mut wire);
    wire
}

/// The bodies in `wire`, with `None` for each that is over `limit`.
fn unwrap(
    framing: Framing,
    limit: usize,
    wire: &[u8],
    read_size: usize,
) -> Result<Vec<Option<Vec<u8>>>, Malformed> {
    let mut deframer = Deframer::new(limit);
    deframer.set_framing(framing);
    let mut bodies = Vec::new();
    for read in wire.chunks(read_size) {
        deframer.buffer().extend_from_slice(read);
        while let Some(incoming) = deframer.next_envelope()? {
            bodies.push(match incoming {
                Incoming::Envelope(envelope) => {
                    let (body, mut moved) = (envelope.body.to_vec(), Vec::new());
                    if !body.len().is_multiple_of(3) {
                        deframer.move_body(body.len(), &mut moved);
                        assert!(moved.ends_with(&body));
                    }
                    Some(body)
                }
                Incoming::Oversized { .. } => None,
            });
        }
    }
    Ok(bodies)
}

#[test]
fn ready_has_the_bytes_that_cassandra_sends() {
    let ready = |version, framing: Framing| {
        let (mut envelopes, mut wire) = (Vec::new(), Vec::new());
        Response::Ready.encode(version, 1, &ResponseExtras::default(), &mut envelopes);
        framing.wrap(&mut envelopes, &mut wire);
        hex::encode(&wire)
    };
    let segments = |lz4| ready(Version::V5, Framing::Segments { lz4 });
    assert_eq!(segments(false), "090002a4c8c1850000010200000000ea890152");
    assert_eq!(segments(true), "0900000004c2b895850000010200000000ea890152");
    let lz4 = Framing::Compressed(Compression::Lz4);
    assert_eq!(ready(Version::V4, lz4), "8401000102000000050000000000");
}

#[test]
fn bodies_of_any_size_arrive_whole() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sizes = [0, 1, 40, 131_061, 131_062, 131_063, 7, 400_000, 9];
    for (framing, spread) in FRAMINGS.into_iter().flat_map(|f| [(f, 1), (f, 255)]) {
        let bodies = sizes.map(|size| (0..size).map(|_| rng.u8(..=spread)).collect::<Vec<_>>());
        let wire = wrap(framing, &bodies);
        for read_size in [7, 5000, wire.len()] {
            let read = unwrap(framing, MAX_BODY_SIZE, &wire, read_size).unwrap();
            assert!(read == bodies.clone().map(Some), "{framing:?} in reads of {read_size}");
        }
    }
}

#[test]
fn an_oversized_body_is_skipped_and_the_stream_goes_on() {
    for framing in [Framing::Plain, Framing::Segments { lz4: false }] {
        let wire = wrap(framing, &[vec![1], vec![2; 300_000], vec![3]]);
        assert_eq!(unwrap(framing, 100, &wire, 999), Ok(vec![Some(vec![1]), None, Some(vec![3])]));
    }
}

#[test]
fn a_body_cannot_grow_past_the_limit_by_decompression() {
    for compression in Compression::ALL.iter().copied().map(Framing::Compressed) {
        let wire = wrap(compression, &[vec![0; 5000], vec![3]]);
        assert_eq!(unwrap(compression, 1000, &wire, 99), Ok(vec![None, Some(vec![3])]));
    }
}

#[test]
fn a_self_contained_segment_holds_only_whole_messages() {
    let (framing, mut wire) = (Framing::Segments { lz4: false }, Vec::new());
    let mut cut = wrap(Framing::Plain, &[vec![5; 50]]);
    cut.pop();
    framing.wrap(&mut cut, &mut wire);
    assert!(unwrap(framing, 100, &wire, 99).unwrap_err().to_string().contains("part of a message"));
}

#[test]
fn every_flipped_bit_of_a_segment_is_noticed() {
    for framing in [false, true].map(|lz4| Framing::Segments { lz4 }) {
        let wire = wrap(framing, &[vec![5; 50]]);
        for bit in 0..wire.len() * 8 {
            let mut broken = wire.clone();
            broken[bit / 8] ^= 1 << (bit % 8);
            assert!(unwrap(framing, 100, &broken, 9).is_err(), "bit {bit} of {framing:?}");
        }
    }
}
