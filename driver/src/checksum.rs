//! The checksum in cursors and in the migrations table. Users store both, so it cannot change.

pub(crate) static CHECKSUM: crc::Crc<u64, crc::Table<16>> =
    crc::Crc::<u64, crc::Table<16>>::new(&crc::CRC_64_XZ);
