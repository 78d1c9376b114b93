//! Envelopes, compression, segments and messages, in both directions.
//!
//! The first byte picks the framing and the size of a read, and the rest is the stream.

use helenus_protocol::frame::{Compression, Deframer, Envelope, Framing, Incoming, flags};
use helenus_protocol::message::{Request, Response};

const FRAMINGS: [Framing; 5] = [
    Framing::Plain,
    Framing::Compressed(Compression::Lz4),
    Framing::Compressed(Compression::Snappy),
    Framing::Segments { lz4: false },
    Framing::Segments { lz4: true },
];
const LIMIT: usize = 1 << 16;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let seed = |(choice, envelope): (u8, Vec<u8>)| {
        let mut seed = vec![choice];
        framing(choice).wrap(&mut envelope.clone(), &mut seed);
        [seed, [&[choice], &envelope[..]].concat()]
    };
    (0..=u8::MAX).cycle().zip(crate::execution::traffic()).flat_map(seed).collect()
}

pub(crate) fn check(input: &[u8]) {
    let Some((&choice, stream)) = input.split_first() else { return };
    let (framing, read_size) = (framing(choice), usize::from(choice) + 1);
    deframe(framing, stream, read_size);

    // Checksums stop almost every change, so the stream also goes through with right ones.
    let mut rest = stream;
    let is_plain = |envelope: &Envelope<'_>| {
        !envelope.header.has(flags::COMPRESSED) && envelope.body.len() <= LIMIT / 2
    };
    let mut envelopes = Vec::new();
    std::iter::from_fn(|| Envelope::split_off(&mut rest))
        .take_while(is_plain)
        .for_each(|envelope| append(&envelope, &mut envelopes));
    let mut wire = Vec::new();
    framing.wrap(&mut envelopes.clone(), &mut wire);
    assert_eq!(deframe(framing, &wire, read_size), envelopes);
}

fn framing(choice: u8) -> Framing {
    FRAMINGS[usize::from(choice) % FRAMINGS.len()]
}

fn append(envelope: &Envelope<'_>, out: &mut Vec<u8>) {
    envelope.header.encode(out, |out| out.extend_from_slice(envelope.body));
}

/// The plain envelopes before the first error.
fn deframe(framing: Framing, wire: &[u8], read_size: usize) -> Vec<u8> {
    let (mut deframer, mut envelopes) = (Deframer::new(LIMIT), Vec::new());
    deframer.set_framing(framing);
    for read in wire.chunks(read_size) {
        deframer.buffer().extend_from_slice(read);
        loop {
            match deframer.next_envelope() {
                Ok(Some(Incoming::Envelope(envelope))) => {
                    assert!(envelope.body.len() <= LIMIT);
                    check_message(&envelope);
                    append(&envelope, &mut envelopes);
                }
                Ok(Some(Incoming::Oversized { size, .. })) => assert!(size > LIMIT),
                Ok(None) => break,
                Err(_) => return envelopes,
            }
        }
    }
    envelopes
}

/// What has been read can be written, and then reads and writes the same again.
fn check_message(envelope: &Envelope<'_>) {
    let Some(written) = rewrite(envelope) else { return };
    let again = Envelope::split_off(&mut &written[..]).and_then(|envelope| rewrite(&envelope));
    assert_eq!(again, Some(written));
}

fn rewrite(envelope: &Envelope<'_>) -> Option<Vec<u8>> {
    let (header, mut out) = (envelope.header, Vec::new());
    let (version, _) = header.expect(header.is_response).ok()?;
    if header.is_response {
        let (response, extras) = Response::decode(envelope).ok()?;
        response.encode(version, header.stream, &extras, &mut out);
    } else {
        let (request, extras) = Request::decode(envelope).ok()?;
        request.encode(version, header.stream, &extras, &mut out);
    }
    Some(out)
}
