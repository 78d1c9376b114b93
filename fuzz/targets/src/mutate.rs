//! A blind mutator, which gives `cargo test` the same inputs on every run.

use std::panic::{catch_unwind, resume_unwind};

use fastrand::Rng;

const INPUTS: usize = 500;

pub(crate) fn run(check: fn(&[u8]), seeds: &[Vec<u8>]) {
    let mut random = Rng::with_seed(1);
    for _ in 0..INPUTS {
        let [mut input, donor] = [(); 2].map(|()| seeds[random.usize(..seeds.len())].clone());
        (0..random.u8(..4)).for_each(|_| damage(&mut input, &donor, &mut random));
        if let Err(panic) = catch_unwind(|| check(&input)) {
            eprintln!("the input was b\"{}\"", input.escape_ascii());
            resume_unwind(panic);
        }
    }
}

fn damage(input: &mut Vec<u8>, donor: &[u8], random: &mut Rng) {
    let mut piece = |bytes: &[u8]| {
        let start = random.usize(..=bytes.len());
        start..bytes.len().min(start + random.usize(..8))
    };
    let (place, gift) = (piece(input), piece(donor));
    let replacement = match random.u8(..4) {
        0 => Vec::new(),
        1 => donor[gift].to_vec(),
        2 => vec![[0, 0x7F, 0x80, 0xFF][random.usize(..4)]; place.len()],
        _ => place.clone().map(|_| random.u8(..)).collect(),
    };
    input.splice(place, replacement);
}
