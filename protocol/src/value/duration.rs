use crate::wire::{Malformed, Reader, Result, Write};

/// A CQL `duration`. Its parts are apart because months and days vary in length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Duration {
    /// Whole months.
    pub months: i32,
    /// Whole days.
    pub days: i32,
    /// Nanoseconds.
    pub nanoseconds: i64,
}

impl Duration {
    /// Whether no part is positive while another is negative, as Cassandra demands.
    pub fn has_one_sign(self) -> bool {
        let parts = [self.months.into(), self.days.into(), self.nanoseconds];
        parts.iter().all(|&part| part >= 0) || parts.iter().all(|&part| part <= 0)
    }

    /// Appends the value's bytes.
    pub fn encode(self, out: &mut Vec<u8>) {
        out.vint(self.months.into());
        out.vint(self.days.into());
        out.vint(self.nanoseconds);
    }

    /// Reads a value. Like Cassandra, it ignores bytes after the third part.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let mut narrow = |part| {
            i32::try_from(reader.vint()?)
                .map_err(|_| Malformed::new(format!("a duration's {part} do not fit in 32 bits")))
        };
        let (months, days) = (narrow("months")?, narrow("days")?);
        let duration = Self { months, days, nanoseconds: reader.vint()? };
        if duration.has_one_sign() {
            Ok(duration)
        } else {
            Err(Malformed::new("a duration's months, days and nanoseconds differ in sign"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_zigzag_vints_of_one_sign() {
        let duration = Duration { months: 1, days: 2, nanoseconds: 3000 };
        let mut out = Vec::new();
        duration.encode(&mut out);
        assert_eq!(out, [0x02, 0x04, 0x97, 0x70]);
        assert_eq!(Duration::decode(&out), Ok(duration));
        assert!(Duration::decode(&[0x02, 0x01, 0x00]).is_err());
    }
}
