//! Values of the native types: small ones, extreme ones and any.

use std::net::{Ipv4Addr, Ipv6Addr};

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::{quote_string, value};
use num_bigint::BigInt;

use super::Generator;
use super::value::Sample;

const TEXTS: &[&str] =
    &["", "a", "b", "A", "ab", "a b", "it's", "\"q\" \\", "0", "é", "東京", "🦀"];
const ASCII_TEXTS: usize = 9;
const ODD_FLOATS: &[f64] = &[0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
/// Before 1583 Cassandra adds months by the Julian calendar.
const MILLIS: std::ops::Range<i64> = -9_000_000_000_000..9_000_000_000_000;

impl Generator {
    pub(super) fn scalar(&mut self, ty: &CqlType) -> Sample {
        match ty {
            Tinyint => self.integer(1),
            Smallint => self.integer(2),
            Int => self.integer(4),
            Bigint | Counter => self.integer(8),
            Varint => {
                let number = self.big_integer();
                number_sample(number.to_string(), number.to_signed_bytes_be())
            }
            Decimal => {
                let (digits, scale) = (self.big_integer(), self.rng.i32(-3..9));
                // Cassandra may show a key in the form of an equal one that was deleted.
                let scale = if digits.bits() == 0 { 2 } else { scale };
                let bytes = [&scale.to_be_bytes()[..], &digits.to_signed_bytes_be()].concat();
                bare(format!("{digits}e{}", -scale), bytes)
            }
            Float | Double => self.floating(ty),
            Boolean => {
                let truth = self.rng.bool();
                number_sample(truth.to_string(), [u8::from(truth)])
            }
            Ascii | Text => {
                let text = self.pick(if *ty == Ascii { &TEXTS[..ASCII_TEXTS] } else { TEXTS });
                quoted(text.to_owned(), text)
            }
            Blob => {
                let bytes: Vec<u8> =
                    (0..self.rng.u8(..4)).map(|_| self.pick(&[0, 1, 0x7f, 0x80, 0xff])).collect();
                bare(format!("0x{}", hex::encode(&bytes)), bytes)
            }
            Inet if self.rng.bool() => {
                let address = Ipv4Addr::new(127, self.rng.u8(..), 0, 1);
                quoted(address.to_string(), address.octets())
            }
            Inet => {
                let address =
                    Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, self.rng.u16(..2), self.rng.u16(..));
                quoted(address.to_string(), address.octets())
            }
            Uuid | Timeuuid => self.uuid(*ty == Timeuuid),
            _ => self.temporal(ty),
        }
    }

    fn integer(&mut self, width: usize) -> Sample {
        let unused_bits = 64 - 8 * width;
        let any = self.rng.i64(..);
        let number = if self.chance(70) {
            self.rng.i64(-3..10)
        } else {
            self.pick(&[i64::MIN, i64::MAX, any, any]) >> unused_bits
        };
        number_sample(number.to_string(), &number.to_be_bytes()[8 - width..])
    }

    fn big_integer(&mut self) -> BigInt {
        BigInt::from(self.rng.i128(..) >> self.pick(&[0, 60, 100, 118, 124, 124]))
    }

    #[expect(clippy::cast_possible_truncation, reason = "any nearby float will do")]
    fn floating(&mut self, ty: &CqlType) -> Sample {
        let number = match self.rng.u8(..10) {
            0 => self.pick(ODD_FLOATS),
            1..5 => f64::from(self.rng.i8(..)) / 4.0,
            _ => {
                f64::from(self.rng.i32(..) >> self.rng.u8(..28))
                    * 10_f64.powi(self.rng.i32(-14..18))
            }
        };
        let (text, bytes) = match ty {
            Float => (format!("{:?}", number as f32), (number as f32).to_be_bytes().to_vec()),
            _ => (format!("{number:?}"), number.to_be_bytes().to_vec()),
        };
        if number.is_finite() {
            number_sample(text, bytes)
        } else {
            bare(text.replace("inf", "Infinity"), bytes)
        }
    }

    fn uuid(&mut self, holds_time: bool) -> Sample {
        let mut bytes = self.rng.u128(..).to_be_bytes();
        if holds_time || self.rng.bool() {
            // Near the present, and often within one tick of each other.
            bytes[..8].copy_from_slice(&[
                self.pick(&[0, 0x80]),
                0,
                0,
                0,
                self.pick(&[1, 0xc8]),
                0,
                0x11,
                0xee,
            ]);
        }
        bare(uuid::Uuid::from_bytes(bytes).to_string(), bytes)
    }

    fn temporal(&mut self, ty: &CqlType) -> Sample {
        let moment = chrono::DateTime::from_timestamp_millis(self.rng.i64(MILLIS))
            .expect("it is within chrono's range");
        let millis = moment.timestamp_millis();
        match ty {
            Timestamp if self.rng.bool() => number_sample(millis.to_string(), millis.to_be_bytes()),
            Timestamp => quoted(format!("{}Z", moment.naive_utc()), millis.to_be_bytes()),
            Date => {
                let days = moment.date_naive().to_epoch_days() ^ i32::MIN;
                quoted(moment.date_naive().to_string(), days.to_be_bytes())
            }
            Time => quoted(
                moment.time().to_string(),
                (millis.rem_euclid(86_400_000) * 1_000_000).to_be_bytes(),
            ),
            _ => {
                let (months, days, minutes) =
                    (self.pick(&[0, 0, 1, 14]), self.rng.i32(0..40), self.pick(&[0, 0, 90]));
                let mut bytes = Vec::new();
                value::Duration { months, days, nanoseconds: minutes * 60_000_000_000 }
                    .encode(&mut bytes);
                bare(format!("{months}mo{days}d{minutes}m"), bytes)
            }
        }
    }
}

/// Without quotes in CQL and in JSON.
fn number_sample(text: String, bytes: impl Into<Vec<u8>>) -> Sample {
    Sample { cql: text.clone(), json: text, bytes: bytes.into() }
}

/// Without quotes in CQL.
fn bare(text: String, bytes: impl Into<Vec<u8>>) -> Sample {
    Sample {
        json: serde_json::Value::from(text.as_str()).to_string(),
        ..number_sample(text, bytes)
    }
}

fn quoted(text: String, bytes: impl Into<Vec<u8>>) -> Sample {
    Sample { cql: quote_string(&text), ..bare(text, bytes) }
}
