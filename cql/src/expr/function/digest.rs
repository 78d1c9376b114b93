//! `mask_hash`.

use super::{Arguments, Computed};

pub(super) fn hash(arguments: &Arguments<'_>) -> Computed {
    let name = arguments.text(1).unwrap_or("SHA-256".into());
    let Some((_, hash)) = HASHES
        .iter()
        .find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(&name)))
    else {
        let known: Vec<_> = HASHES.iter().map(|(names, _)| names[0]).collect();
        return Err(format!("there is no hash {name:?}; choose among [{}]", known.join(", ")));
    };
    Ok(arguments.bytes(0).map(|bytes| hash(bytes).into()))
}

type Hash = (&'static [&'static str], fn(&[u8]) -> Vec<u8>);

const HASHES: &[Hash] = {
    fn with<D: sha2::Digest>(bytes: &[u8]) -> Vec<u8> {
        D::digest(bytes).to_vec()
    }
    &[
        (&["MD2"], with::<md2::Md2>),
        (&["MD5"], |bytes| md5::compute(bytes).to_vec()),
        (&["SHA-1", "SHA1", "SHA"], with::<sha1::Sha1>),
        (&["SHA-224", "SHA224"], with::<sha2::Sha224>),
        (&["SHA-256", "SHA256"], with::<sha2::Sha256>),
        (&["SHA-384", "SHA384"], with::<sha2::Sha384>),
        (&["SHA-512", "SHA512"], with::<sha2::Sha512>),
        (&["SHA-512/224", "SHA512/224"], with::<sha2::Sha512_224>),
        (&["SHA-512/256", "SHA512/256"], with::<sha2::Sha512_256>),
        (&["SHA3-224"], with::<sha3::Sha3_224>),
        (&["SHA3-256"], with::<sha3::Sha3_256>),
        (&["SHA3-384"], with::<sha3::Sha3_384>),
        (&["SHA3-512"], with::<sha3::Sha3_512>),
    ]
};
