//! The text of the driver's cursors, which comes back from browsers.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use helenus::Cursor;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let contents = [1; 40];
    vec![contents.to_vec(), sealed(&contents).into()]
}

pub(crate) fn check(input: &[u8]) {
    for text in [String::from_utf8_lossy(input).into_owned(), sealed(input)] {
        if let Ok(cursor) = text.parse::<Cursor>() {
            assert_eq!(cursor.to_string(), text);
        }
    }
}

/// The text of a cursor with these contents and a right digest.
fn sealed(contents: &[u8]) -> String {
    let digest = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(contents);
    BASE64_URL_SAFE_NO_PAD.encode([contents, &digest.to_be_bytes()].concat())
}
