//! DataStax Enterprise's points, line strings and polygons: well-known text (WKT) in CQL, binary (WKB) as values.

use bytes::{Buf, BufMut};

use super::Outcome;
use super::text::Cursor;

/// A geospatial type, numbered as in WKB. A value nests one list less than its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Point = 1,
    LineString = 2,
    Polygon = 3,
}

type Point = [f64; 2];

const LITTLE_ENDIAN: u8 = 1;

impl Shape {
    fn keyword(self) -> &'static str {
        match self {
            Self::Point => "POINT",
            Self::LineString => "LINESTRING",
            Self::Polygon => "POLYGON",
        }
    }

    /// WKT to WKB.
    pub(super) fn parse(self, text: &str) -> Outcome<Vec<u8>> {
        let text = text.to_ascii_uppercase();
        let mut paths = self.read_text(&mut Cursor(&text)).ok_or_else(|| {
            let example = ["(1 2)", "(0 0, 1 1)", "((0 0, 1 0, 1 1, 0 0))"][self as usize - 1];
            format!("expected a shape in two dimensions such as '{} {example}'", self.keyword())
        })?;
        if self == Self::Polygon {
            paths.iter_mut().enumerate().for_each(|(index, ring)| close_and_turn(ring, index == 0));
        }
        self.check(&paths)?;
        Ok(self.write_binary(&paths))
    }

    /// WKB to WKT, which also proves the value valid.
    pub(super) fn show(self, mut bytes: &[u8]) -> Outcome<String> {
        let paths = self.read_binary(&mut bytes).filter(|_| bytes.is_empty());
        let paths =
            paths.ok_or_else(|| format!("the bytes are not the WKB of a {}", self.keyword()))?;
        self.check(&paths)?;
        let list = |items: Vec<String>| format!("({})", items.join(", "));
        let mut texts =
            paths.iter().map(|path| list(path.iter().map(|[x, y]| format!("{x} {y}")).collect()));
        let body = match self {
            _ if paths.iter().flatten().flatten().all(|ordinate| ordinate.is_nan()) => {
                "EMPTY".to_owned()
            }
            Self::Polygon => list(texts.collect()),
            _ => texts.next().unwrap_or_default(),
        };
        Ok(format!("{} {body}", self.keyword()))
    }

    fn check(self, paths: &[Vec<Point>]) -> Outcome<()> {
        let is_valid = |path: &Vec<Point>| match self {
            Self::Point => path.len() == 1,
            Self::LineString => path.len() != 1,
            Self::Polygon => path.len() >= 4 && path.first() == path.last(),
        };
        let rule = "a point has one position, a line string at least two, and a ring at least three and closes";
        if paths.iter().all(is_valid) { Ok(()) } else { Err(rule.into()) }
    }

    fn read_text(self, cursor: &mut Cursor<'_>) -> Option<Vec<Vec<Point>>> {
        token(cursor, self.keyword())?;
        let paths = match (self, token(cursor, "EMPTY")) {
            (Self::Point, Some(())) => vec![vec![[f64::NAN; 2]]],
            (Self::LineString, Some(())) => vec![Vec::new()],
            (Self::Polygon, Some(())) => Vec::new(),
            (Self::Polygon, None) => text_list(cursor, |cursor| text_list(cursor, text_point))?,
            (_, None) => vec![text_list(cursor, text_point)?],
        };
        cursor.0.trim().is_empty().then_some(paths)
    }

    fn read_binary(self, bytes: &mut &[u8]) -> Option<Vec<Vec<Point>>> {
        let little =
            bytes.try_get_u8().ok().filter(|order| *order <= LITTLE_ENDIAN)? == LITTLE_ENDIAN;
        let count = |bytes: &mut &[u8]| {
            if little { bytes.try_get_u32_le() } else { bytes.try_get_u32() }.ok()
        };
        let ordinate = |bytes: &mut &[u8]| {
            if little { bytes.try_get_f64_le() } else { bytes.try_get_f64() }.ok()
        };
        count(bytes).filter(|kind| *kind == self as u32)?;
        let path = |bytes: &mut &[u8]| {
            let points = if self == Self::Point { 1 } else { count(bytes)? };
            (0..points).map(|_| Some([ordinate(bytes)?, ordinate(bytes)?])).collect()
        };
        let paths = if self == Self::Polygon { count(bytes)? } else { 1 };
        (0..paths).map(|_| path(bytes)).collect()
    }

    fn write_binary(self, paths: &[Vec<Point>]) -> Vec<u8> {
        let count = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let mut bytes = vec![LITTLE_ENDIAN];
        bytes.put_u32_le(self as u32);
        if self == Self::Polygon {
            bytes.put_u32_le(count(paths.len()));
        }
        for path in paths {
            if self != Self::Point {
                bytes.put_u32_le(count(path.len()));
            }
            path.iter().flatten().for_each(|ordinate| bytes.put_f64_le(*ordinate));
        }
        bytes
    }
}

/// The outer ring runs counter-clockwise and holes run clockwise, as DataStax's drivers expect.
fn close_and_turn(ring: &mut Vec<Point>, is_outer: bool) {
    if ring.first() != ring.last() {
        ring.push(ring[0]);
    }
    let area: f64 =
        ring.windows(2).map(|edge| edge[0][0] * edge[1][1] - edge[1][0] * edge[0][1]).sum();
    if (area < 0.0) == is_outer {
        ring.reverse();
    }
}

fn token(cursor: &mut Cursor<'_>, text: &str) -> Option<()> {
    cursor.take_while(char::is_whitespace);
    cursor.expect(text)
}

fn text_list<T>(
    cursor: &mut Cursor<'_>,
    item: impl Fn(&mut Cursor<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    token(cursor, "(")?;
    let mut items = vec![item(cursor)?];
    while token(cursor, ",").is_some() {
        items.push(item(cursor)?);
    }
    token(cursor, ")").map(|()| items)
}

fn text_point(cursor: &mut Cursor<'_>) -> Option<Point> {
    let mut ordinates = cursor.take_while(|c| c != ',' && c != ')').split_whitespace();
    let mut ordinate =
        || ordinates.next()?.parse().ok().filter(|ordinate: &f64| ordinate.is_finite());
    Some([ordinate()?, ordinate()?]).filter(|_| ordinates.next().is_none())
}
