//! Text in constants, where `format!` and `==` do not work.

/// Stops the compilation with the pieces joined, cut short if they are very long.
#[track_caller]
pub(crate) const fn refuse(pieces: &[&str]) -> ! {
    let mut buffer = [0; 1024];
    let (mut length, mut index) = (0, 0);
    while index < pieces.len() {
        let free = buffer.split_at_mut(length).1;
        let piece = pieces[index].split_at(pieces[index].floor_char_boundary(free.len())).0;
        free.split_at_mut(piece.len()).0.copy_from_slice(piece.as_bytes());
        length += piece.len();
        index += 1;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}

pub(crate) const fn same(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    if left.len() != right.len() {
        return false;
    }
    while let ([one, left_rest @ ..], [other, right_rest @ ..]) = (left, right) {
        if *one != *other {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    true
}
