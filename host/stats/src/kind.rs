//! The ways in which a game stores a number.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use thiserror::Error;

/// Which end of a number comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// The least significant byte, as the PS2 has it.
    Little,
    /// The most significant byte.
    Big,
}

/// What the bytes of a number mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    /// Two's complement.
    Signed,
    /// Plain binary.
    Unsigned,
    /// IEEE single precision.
    Float,
    /// Two decimal digits a byte.
    Bcd,
    /// One decimal digit a byte, as text, with zeros in front.
    Ascii,
}

/// A stat's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StatKind {
    encoding: Encoding,
    order: Order,
    size: u8,
}

/// A name that is no type's.
#[derive(Debug, Error)]
#[error(
    "there is no type {0}; the types are INT, U8, I8, U16, U32, I32 (with BE after the wider \
     ones for big-endian), FLOAT, BCD2 to BCD8 (with LE after them) and ASCII1 to ASCII10"
)]
pub struct UnknownKind(String);

impl StatKind {
    /// The size of the longest type.
    pub const LONGEST: usize = 10;

    /// The type with these properties, if there is one. Any single byte counts as little-endian.
    pub fn new(encoding: Encoding, order: Order, size: usize) -> Option<Self> {
        let exists = match encoding {
            Encoding::Signed | Encoding::Unsigned => matches!(size, 1 | 2 | 4),
            Encoding::Float => size == 4 && order == Order::Little,
            Encoding::Bcd => matches!(size, 1..=4),
            Encoding::Ascii => {
                size == 1 || matches!(size, 2..=Self::LONGEST) && order == Order::Big
            }
        };
        let order = if size == 1 { Order::Little } else { order };
        exists.then_some(Self { encoding, order, size: size as u8 })
    }

    /// Every type, the narrowest first, and an unsigned one before its signed twin.
    pub fn all() -> impl Iterator<Item = Self> {
        use Encoding::*;
        (1..=Self::LONGEST).flat_map(|size| {
            [Order::Little, Order::Big].into_iter().take(size).flat_map(move |order| {
                let encodings = [Unsigned, Signed, Float, Bcd, Ascii].into_iter();
                encodings.filter_map(move |encoding| Self::new(encoding, order, size))
            })
        })
    }

    /// What its bytes mean.
    pub fn encoding(self) -> Encoding {
        self.encoding
    }

    /// Its byte order.
    pub fn order(self) -> Order {
        self.order
    }

    /// Its size in bytes.
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// Whether it is one of the types that processors compute with.
    pub fn is_binary(self) -> bool {
        !matches!(self.encoding, Encoding::Bcd | Encoding::Ascii)
    }

    /// The least and the greatest value that it holds.
    pub fn range(self) -> RangeInclusive<f64> {
        let values = (self.radix() as f64).powi(self.size.into());
        match self.encoding {
            Encoding::Signed => -values / 2.0..=values / 2.0 - 1.0,
            Encoding::Float => f32::MIN.into()..=f32::MAX.into(),
            _ => 0.0..=values - 1.0,
        }
    }

    /// Whether it can store `value`.
    pub fn holds(self, value: f64) -> bool {
        self.range().contains(&value) && (self.encoding == Encoding::Float || value.fract() == 0.0)
    }

    /// The number at `offset`, unless that is past the end or no number of this type.
    #[inline]
    pub fn read(self, bytes: &[u8], offset: usize) -> Option<f64> {
        let bytes = bytes.get(offset..)?.get(..self.size())?;
        let add = |sum: i64, &byte: &u8| {
            let digit = match self.encoding {
                Encoding::Bcd => {
                    (byte < 0xA0 && byte & 15 < 10).then(|| byte / 16 * 10 + byte % 16)?
                }
                Encoding::Ascii => byte.is_ascii_digit().then(|| byte - b'0')?,
                _ => byte,
            };
            Some(sum * self.radix() + i64::from(digit))
        };
        let sum = match self.order {
            Order::Little => bytes.iter().try_rfold(0, add)?,
            Order::Big => bytes.iter().try_fold(0, add)?,
        };
        let spare = 64 - 8 * bytes.len().min(8);
        match self.encoding {
            Encoding::Signed => Some((sum << spare >> spare) as f64),
            Encoding::Float => {
                Some(f32::from_bits(sum as u32).into()).filter(|x: &f64| x.is_finite())
            }
            _ => Some(sum as f64),
        }
    }

    /// The bytes that store `value`, if this type holds it.
    pub fn encode(self, value: f64) -> Option<Vec<u8>> {
        let mut rest = match self.encoding {
            _ if !self.holds(value) => return None,
            Encoding::Float => (value as f32).to_bits().into(),
            _ => value as i64,
        };
        let next = |_| {
            let digit = rest.rem_euclid(self.radix()) as u8;
            rest = rest.div_euclid(self.radix());
            match self.encoding {
                Encoding::Bcd => digit / 10 * 16 + digit % 10,
                Encoding::Ascii => b'0' + digit,
                _ => digit,
            }
        };
        let mut bytes: Vec<_> = (0..self.size).map(next).collect();
        if self.order == Order::Big {
            bytes.reverse();
        }
        Some(bytes)
    }

    /// How many values one byte stands for.
    fn radix(self) -> i64 {
        match self.encoding {
            Encoding::Bcd => 100,
            Encoding::Ascii => 10,
            _ => 256,
        }
    }
}

impl fmt::Display for StatKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size;
        let big = self.order == Order::Big;
        let suffix = if big { "BE" } else { "" };
        f.pad(&match self.encoding {
            Encoding::Signed if size == 2 && !big => "INT".into(),
            Encoding::Signed => format!("I{}{suffix}", 8 * size),
            Encoding::Unsigned => format!("U{}{suffix}", 8 * size),
            Encoding::Float => "FLOAT".into(),
            Encoding::Bcd => format!("BCD{}{}", 2 * size, if big || size == 1 { "" } else { "LE" }),
            Encoding::Ascii => format!("ASCII{size}"),
        })
    }
}

impl FromStr for StatKind {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        static NAMES: std::sync::LazyLock<Vec<(String, StatKind)>> =
            std::sync::LazyLock::new(|| {
                StatKind::all().map(|kind| (kind.to_string(), kind)).collect()
            });
        let name = if text.eq_ignore_ascii_case("I16") { "INT" } else { text };
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|&(_, kind)| kind).ok_or_else(|| UnknownKind(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_stores_a_number_in_its_own_way() {
        for (name, value, bytes) in [
            ("INT", -2.0, &b"\xFE\xFF"[..]),
            ("i16be", -2.0, b"\xFF\xFE"),
            ("U8", 200.0, b"\xC8"),
            ("U32", 1234.0, b"\xD2\x04\0\0"),
            ("U32BE", 1234.0, b"\0\0\x04\xD2"),
            ("FLOAT", 87.5, b"\0\0\xAF\x42"),
            ("BCD6", 1234.0, b"\0\x12\x34"),
            ("BCD4LE", 1234.0, b"\x34\x12"),
            ("ASCII5", 1234.0, b"01234"),
        ] {
            let kind: StatKind = name.parse().unwrap();
            assert_eq!(kind.encode(value).unwrap(), bytes, "{name}");
            assert_eq!(kind.read(bytes, 0), Some(value), "{name}");
        }
    }

    #[test]
    fn every_type_holds_its_whole_range_and_no_more() {
        for kind in StatKind::all() {
            assert_eq!(kind.to_string().parse::<StatKind>().unwrap(), kind);
            for (end, outward) in [(*kind.range().start(), -1.0), (*kind.range().end(), 1.0)] {
                assert_eq!(kind.read(&kind.encode(end).unwrap(), 0), Some(end), "{kind}");
                assert_eq!(kind.encode(end * (1.0 + 1e-15) + outward), None, "{kind}");
            }
        }
    }
}
