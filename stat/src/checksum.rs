//! The checksums that a save can be seen to carry.

use crate::Order;
use std::fmt;
use std::ops::Range;

/// A sum proves nothing unless this many bytes go into it: with fewer, it is more likely a stat
/// that equals another, or the total of two.
const LEAST_SUMMED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Crc32,
    /// The sum of units of this many bytes.
    Sum(usize),
}

/// A number at the very start or end of a file that is computed from all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum {
    method: Method,
    size: usize,
    order: Order,
    at_end: bool,
}

impl Checksum {
    /// Every kind, the hardest to match by chance first.
    fn all() -> impl Iterator<Item = Self> {
        use Method::*;
        let forms = [
            (Crc32, 4),
            (Sum(1), 4),
            (Sum(4), 4),
            (Sum(2), 4),
            (Sum(1), 2),
            (Sum(2), 2),
            (Sum(1), 1),
        ];
        forms.into_iter().flat_map(|(method, size)| {
            [Order::Little, Order::Big].into_iter().take(size).flat_map(move |order| {
                [true, false].map(|at_end| Self { method, size, order, at_end })
            })
        })
    }

    /// The checksum that `file` carries, if any.
    pub fn detect(file: &[u8]) -> Option<Self> {
        Self::all().find(|checksum| {
            file.len() > checksum.size && {
                let (field, body) = checksum.split(file);
                let summed = body.iter().filter(|&&byte| byte != 0).take(LEAST_SUMMED).count();
                let telling = summed == LEAST_SUMMED && field.iter().any(|&byte| byte != 0);
                (telling || checksum.method == Method::Crc32) && checksum.is_right(file)
            }
        })
    }

    /// The checksum that prints as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|checksum| checksum.code() == name)
    }

    /// A short name that saved trials use, and which must therefore never change.
    pub(crate) fn code(self) -> String {
        let method = match self.method {
            Method::Crc32 => "crc".into(),
            Method::Sum(unit) => format!("sum{unit}"),
        };
        let order = if self.order == Order::Big { "be" } else { "le" };
        format!("{method}/{}{order}/{}", self.size, if self.at_end { "end" } else { "start" })
    }

    /// Whether it is so short that one file in about a hundred seems to have it by chance.
    pub fn is_doubtful(self) -> bool {
        self.size == 1
    }

    /// Where it lies in a file of `length` bytes.
    pub fn field(self, length: usize) -> Range<usize> {
        if self.at_end {
            length.saturating_sub(self.size)..length
        } else {
            0..self.size.min(length)
        }
    }

    /// Whether it overlaps `bytes` in a file of `length` bytes.
    pub fn overlaps(self, length: usize, bytes: &Range<usize>) -> bool {
        let field = self.field(length);
        field.start < bytes.end && bytes.start < field.end
    }

    /// Whether it fits the rest of `file`.
    pub fn is_right(self, file: &[u8]) -> bool {
        self.split(file).0 == self.compute(file)
    }

    /// What its field should hold.
    pub fn compute(self, file: &[u8]) -> Vec<u8> {
        let body = self.split(file).1;
        let value = match self.method {
            Method::Crc32 => crc32fast::hash(body),
            Method::Sum(1) => self.sum::<1>(body),
            Method::Sum(2) => self.sum::<2>(body),
            Method::Sum(_) => self.sum::<4>(body),
        };
        match self.order {
            Order::Little => value.to_le_bytes()[..self.size].into(),
            Order::Big => value.to_be_bytes()[4 - self.size..].into(),
        }
    }

    /// A last unit that is cut short is filled with zeros.
    fn sum<const N: usize>(self, body: &[u8]) -> u32 {
        let (units, rest) = body.as_chunks::<N>();
        let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        let join = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        let values = units.iter().chain([&last]).map(|unit| match self.order {
            Order::Little => unit.iter().rfold(0, join),
            Order::Big => unit.iter().fold(0, join),
        });
        values.fold(0, u32::wrapping_add)
    }

    /// The field, and the rest.
    fn split(self, file: &[u8]) -> (&[u8], &[u8]) {
        let field = self.field(file.len());
        (&file[field.clone()], if self.at_end { &file[..field.start] } else { &file[field.end..] })
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Crc32 => write!(f, "CRC-32")?,
            Method::Sum(_) => write!(f, "{}-bit sum", 8 * self.size)?,
        }
        write!(f, " at the {}", if self.at_end { "end" } else { "start" })
    }
}
