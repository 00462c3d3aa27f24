//! The words of a rule that spell a CRC out: `polynomial 1021 start FFFF final 0 reflected`.

use super::BadChecksum;
use super::method::{CrcParameters, SumMethod};
use std::fmt;

/// What a rule has said of its CRC.
#[derive(Default, PartialEq)]
pub struct SpelledCrc {
    pub polynomial: Option<u32>,
    pub initial: Option<u32>,
    pub final_xor: Option<u32>,
    pub is_reflected: bool,
}

impl SpelledCrc {
    /// The method that a rule means by `name` and these words.
    pub fn method(self, name: &str) -> Result<SumMethod, BadChecksum> {
        let width = match &*name.to_uppercase().replace(['-', '_'], "") {
            "CRC8" => Some(8),
            "CRC16" => Some(16),
            "CRC32" => Some(32),
            _ => None,
        };
        if self == Self::default() {
            let unknown = || BadChecksum::Method(name.into());
            return SumMethod::named(name)
                .ok_or_else(|| width.map_or_else(unknown, |_| BadChecksum::Crc));
        }
        let (Some(width), Some(polynomial)) = (width, self.polynomial) else {
            return Err(BadChecksum::Crc);
        };
        let [initial, final_xor] = [self.initial, self.final_xor].map(Option::unwrap_or_default);
        if u64::from(polynomial | initial | final_xor) >> width != 0 {
            return Err(BadChecksum::Crc);
        }
        if polynomial % 2 == 0 {
            return Err(BadChecksum::Reversed(polynomial.reverse_bits() >> (32 - width)));
        }
        let is_reflected = self.is_reflected;
        Ok(SumMethod::Declared(CrcParameters {
            width,
            polynomial,
            initial,
            final_xor,
            is_reflected,
        }))
    }
}

impl fmt::Display for CrcParameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { polynomial, initial, final_xor, is_reflected, .. } = self;
        write!(f, "polynomial {polynomial:X} start {initial:X} final {final_xor:X}")?;
        f.write_str(if *is_reflected { " reflected" } else { "" })
    }
}
