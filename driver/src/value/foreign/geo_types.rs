//! DataStax Enterprise's geospatial types, which are stored as well-known binary (WKB).

use geo_types::{Coord, LineString, Point, Polygon};
use helenus_protocol::Malformed;
use helenus_protocol::wire::Reader;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, cell, kind};

const LITTLE_ENDIAN: u8 = 1;

macro_rules! geometries {
    ($($geometry:ident $code:literal $put:ident $get:expr;)*) => {$(
        impl ValueType for $geometry {
            type Kind = kind::$geometry;
        }

        impl Encode for $geometry {
            fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                out.push(LITTLE_ENDIAN);
                out.extend_from_slice(&u32::to_le_bytes($code));
                $put(self, out).map(|()| Written::Bytes)
            }
        }

        impl Decode<'_> for $geometry {
            fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                Wkb::read(bytes, $code, $get).map_err(ValueError::malformed)
            }
        }
    )*};
}

geometries! {
    Point 1 put_point |wkb| wkb.coord().map(Point);
    LineString 2 put_line Wkb::line;
    Polygon 3 put_polygon Wkb::polygon;
}

fn put_point(point: &Point, out: &mut Vec<u8>) -> Result<(), ValueError> {
    if !(point.x().is_finite() && point.y().is_finite()) {
        return Err(ValueError::invalid("a coordinate is infinite or not a number"));
    }
    out.extend(point.x().to_le_bytes().into_iter().chain(point.y().to_le_bytes()));
    Ok(())
}

fn put_line(line: &LineString, out: &mut Vec<u8>) -> Result<(), ValueError> {
    out.extend(cell::length(line.0.len())?.to_le_bytes());
    line.points().try_for_each(|point| put_point(&point, out))
}

fn put_polygon(polygon: &Polygon, out: &mut Vec<u8>) -> Result<(), ValueError> {
    let is_empty = polygon.exterior().0.is_empty() && polygon.interiors().is_empty();
    let exterior = (!is_empty).then(|| polygon.exterior());
    let mut rings = exterior.into_iter().chain(polygon.interiors());
    out.extend(cell::length(rings.clone().count())?.to_le_bytes());
    rings.try_for_each(|ring| put_line(ring, out))
}

struct Wkb<'a> {
    reader: Reader<'a>,
    little_endian: bool,
}

impl<'a> Wkb<'a> {
    fn read<T>(
        bytes: &'a [u8],
        code: u32,
        body: impl FnOnce(&mut Self) -> Result<T, Malformed>,
    ) -> Result<T, Malformed> {
        let mut reader = Reader::new(bytes);
        let order = reader.u8()?;
        let mut wkb = Self { reader, little_endian: order == LITTLE_ENDIAN };
        if order > LITTLE_ENDIAN || u32::from_be_bytes(wkb.number()?) != code {
            return Err(Malformed::new("they are not the WKB of this geometry"));
        }
        let geometry = body(&mut wkb)?;
        wkb.reader.finish().map(|()| geometry)
    }

    /// The next number's bytes, big end first.
    fn number<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let mut bytes = self.reader.array()?;
        if self.little_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    fn counted<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Malformed> {
        (0..u32::from_be_bytes(self.number()?)).map(|_| item(self)).collect()
    }

    fn coord(&mut self) -> Result<Coord, Malformed> {
        Ok(Coord { x: f64::from_be_bytes(self.number()?), y: f64::from_be_bytes(self.number()?) })
    }

    fn line(&mut self) -> Result<LineString, Malformed> {
        self.counted(Self::coord).map(LineString)
    }

    fn polygon(&mut self) -> Result<Polygon, Malformed> {
        let mut rings = self.counted(Self::line)?.into_iter();
        Ok(Polygon::new(rings.next().unwrap_or(LineString(Vec::new())), rings.collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{from_bytes, to_bytes};

    fn custom(name: &str) -> CqlType {
        CqlType::Custom(format!("{}.{name}Type", helenus_protocol::MARSHAL_PACKAGE).into())
    }

    #[test]
    fn a_point_is_read_in_either_byte_order() {
        let (point, ty) = (Point::new(1.0, 2.0), custom("Point"));
        let little = [&[1, 1, 0, 0, 0][..], &1_f64.to_le_bytes(), &2_f64.to_le_bytes()].concat();
        let big = [&[0, 0, 0, 0, 1][..], &1_f64.to_be_bytes(), &2_f64.to_be_bytes()].concat();
        assert_eq!(to_bytes(&point, &ty).unwrap().unwrap(), little);
        assert_eq!(from_bytes::<Point>(&ty, Some(&little)).unwrap(), point);
        assert_eq!(from_bytes::<Point>(&ty, Some(&big)).unwrap(), point);
        assert!(to_bytes(&point, &custom("Polygon")).is_err());
        assert!(to_bytes(&Point::new(f64::NAN, 0.0), &ty).is_err());
    }

    #[test]
    fn a_polygon_keeps_its_holes_and_cut_bytes_are_refused() {
        let ring = |side: f64| LineString::from(vec![(0.0, 0.0), (side, 0.0), (side, side)]);
        let ty = custom("Polygon");
        for polygon in [Polygon::new(ring(9.0), vec![ring(1.0)]), Polygon::empty()] {
            let bytes = to_bytes(&polygon, &ty).unwrap().unwrap();
            assert_eq!(from_bytes::<Polygon>(&ty, Some(&bytes)).unwrap(), polygon);
            assert!(
                (0..bytes.len())
                    .all(|cut| from_bytes::<Polygon>(&ty, Some(&bytes[..cut])).is_err())
            );
        }
    }
}
