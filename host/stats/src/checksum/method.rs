//! The ways of computing a checksum.

use crate::Order;
use crc::{Algorithm, Crc};
use std::fmt;

macro_rules! catalogue {
    {$($name:ident,)*} => { &[$((stringify!($name), &crc::$name)),*] };
}

pub const CRC_16: &[(&str, &Algorithm<u16>)] = catalogue! {
    CRC_16_ARC, CRC_16_CDMA2000, CRC_16_CMS, CRC_16_DDS_110, CRC_16_DECT_R, CRC_16_DECT_X,
    CRC_16_DNP, CRC_16_EN_13757, CRC_16_GENIBUS, CRC_16_GSM, CRC_16_IBM_3740, CRC_16_IBM_SDLC,
    CRC_16_ISO_IEC_14443_3_A, CRC_16_KERMIT, CRC_16_LJ1200, CRC_16_M17, CRC_16_MAXIM_DOW,
    CRC_16_MCRF4XX, CRC_16_MODBUS, CRC_16_NRSC_5, CRC_16_OPENSAFETY_A, CRC_16_OPENSAFETY_B,
    CRC_16_PROFIBUS, CRC_16_RIELLO, CRC_16_SPI_FUJITSU, CRC_16_T10_DIF, CRC_16_TELEDISK,
    CRC_16_TMS37157, CRC_16_UMTS, CRC_16_USB, CRC_16_XMODEM,
};
pub const CRC_32: &[(&str, &Algorithm<u32>)] = catalogue! {
    CRC_32_AIXM, CRC_32_AUTOSAR, CRC_32_BASE91_D, CRC_32_BZIP2, CRC_32_CD_ROM_EDC, CRC_32_CKSUM,
    CRC_32_ISCSI, CRC_32_ISO_HDLC, CRC_32_JAMCRC, CRC_32_MEF, CRC_32_MPEG_2, CRC_32_XFER,
};
/// The CRC-32 of ZIP and PNG, which goes by that name alone.
const USUAL_CRC: &str = "CRC_32_ISO_HDLC";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumMethod {
    /// The sum of units of this many bytes.
    Sum(usize),
    /// Their XOR.
    Xor(usize),
    /// The sum of halfwords with its carries added back in, as in an IP header.
    Folded,
    /// With its index in [`CRC_16`].
    Crc16(usize),
    /// With its index in [`CRC_32`].
    Crc32(usize),
    /// A CRC that an editor spells out.
    Declared(CrcParameters),
}

/// A CRC, as the catalogues describe one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrcParameters {
    /// In bits: 8, 16 or 32.
    pub width: u32,
    /// With its highest term left out, and the next in the highest bit.
    pub polynomial: u32,
    pub initial: u32,
    pub final_xor: u32,
    /// Whether each byte and the result are taken lowest bit first.
    pub is_reflected: bool,
}

impl CrcParameters {
    fn of<W: crc::Width + Copy + Into<u32>>(crc: &Algorithm<W>) -> Self {
        Self {
            width: crc.width.into(),
            polynomial: crc.poly.into(),
            initial: crc.init.into(),
            final_xor: crc.xorout.into(),
            is_reflected: crc.refin,
        }
    }

    /// The `crc` crate takes only parameters that are known when it is compiled.
    fn compute(self, bytes: &[u8]) -> u32 {
        let spare_bits = 32 - self.width;
        let mut state = self.initial << spare_bits;
        for &byte in bytes {
            state ^= u32::from(if self.is_reflected { byte.reverse_bits() } else { byte }) << 24;
            for _ in 0..8 {
                state = state << 1 ^ ((state >> 31) * (self.polynomial << spare_bits));
            }
        }
        let result = if self.is_reflected { state.reverse_bits() } else { state >> spare_bits };
        result ^ self.final_xor
    }
}

/// What is done to the result before it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Plain,
    Inverted,
    Negated,
}

impl SumMethod {
    pub fn all() -> impl Iterator<Item = Self> {
        let simple = [1, 2, 4].into_iter().flat_map(|unit| [Self::Sum(unit), Self::Xor(unit)]);
        simple
            .chain([Self::Folded])
            .chain((0..CRC_32.len()).map(Self::Crc32))
            .chain((0..CRC_16.len()).map(Self::Crc16))
    }

    pub fn usual_crc() -> Self {
        Self::named(USUAL_CRC).expect("it is in the catalogue")
    }

    /// The method that prints as `name`, whatever its case and punctuation.
    pub fn named(name: &str) -> Option<Self> {
        let plain = |name: &str| name.to_uppercase().replace(['-', '_', '/'], "");
        let wanted = plain(name);
        let is_it = |method: &Self| {
            plain(&method.to_string()) == wanted
                || method.entry().is_some_and(|own| plain(own) == wanted)
        };
        Self::all().find(is_it)
    }

    /// A CRC's name in the catalogue.
    pub fn entry(self) -> Option<&'static str> {
        match self {
            Self::Sum(_) | Self::Xor(_) | Self::Folded | Self::Declared(_) => None,
            Self::Crc16(index) => Some(CRC_16[index].0),
            Self::Crc32(index) => Some(CRC_32[index].0),
        }
    }

    /// Those of a CRC.
    pub fn parameters(self) -> Option<CrcParameters> {
        match self {
            Self::Sum(_) | Self::Xor(_) | Self::Folded => None,
            Self::Crc16(index) => Some(CrcParameters::of(CRC_16[index].1)),
            Self::Crc32(index) => Some(CrcParameters::of(CRC_32[index].1)),
            Self::Declared(parameters) => Some(parameters),
        }
    }

    pub fn is_crc(self) -> bool {
        !matches!(self, Self::Sum(_) | Self::Xor(_) | Self::Folded)
    }

    /// How many bytes it takes at a time.
    pub fn unit(self) -> usize {
        match self {
            Self::Sum(unit) | Self::Xor(unit) => unit,
            Self::Folded => 2,
            Self::Crc16(_) | Self::Crc32(_) | Self::Declared(_) => 1,
        }
    }

    /// Its result for `bytes`, whose units are in `order`.
    pub fn compute(self, bytes: &[u8], order: Order) -> u32 {
        let units = bytes.chunks(self.unit()).map(|unit| number(unit, self.unit(), order));
        match self {
            Self::Sum(_) => units.fold(0, u32::wrapping_add),
            Self::Folded => folded(units.fold(0, u32::wrapping_add)),
            Self::Xor(_) => units.fold(0, |all, unit| all ^ unit),
            Self::Crc16(index) => Crc::<u16>::new(CRC_16[index].1).checksum(bytes).into(),
            Self::Crc32(index) => Crc::<u32>::new(CRC_32[index].1).checksum(bytes),
            Self::Declared(parameters) => parameters.compute(bytes),
        }
    }
}

pub fn folded(sum: u32) -> u32 {
    let once = (sum >> 16) + (sum & 0xFFFF);
    (once >> 16) + (once & 0xFFFF)
}

/// The number of `size` bytes that starts with `bytes`, and goes on with zeros.
#[inline]
pub fn number(bytes: &[u8], size: usize, order: Order) -> u32 {
    let little = bytes.iter().rfold(0, |value: u32, &byte| value << 8 | u32::from(byte));
    match order {
        Order::Little => little,
        Order::Big => little.swap_bytes() >> (32 - 8 * size),
    }
}

impl Finish {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Inverted, Self::Negated];

    /// Each is its own reverse.
    pub fn apply(self, value: u32) -> u32 {
        match self {
            Self::Plain => value,
            Self::Inverted => !value,
            Self::Negated => value.wrapping_neg(),
        }
    }
}

impl fmt::Display for SumMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.entry().unwrap_or_default()) {
            (Self::Sum(unit), _) => write!(f, "SUM{}", 8 * unit),
            (Self::Xor(unit), _) => write!(f, "XOR{}", 8 * unit),
            (Self::Folded, _) => f.write_str("FOLD16"),
            (Self::Declared(crc), _) => write!(f, "CRC-{}", crc.width),
            (_, USUAL_CRC) => f.write_str("CRC-32"),
            (_, entry) => {
                f.write_str(&entry.replacen('_', "-", 1).replacen('_', "/", 1).replace('_', "-"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_crc_of_the_catalogue_is_the_same_when_it_is_spelled_out() {
        let mut random = fastrand::Rng::with_seed(1);
        for method in SumMethod::all().filter(|method| method.is_crc()) {
            let bytes: Vec<_> = (0..random.usize(..300)).map(|_| random.u8(..)).collect();
            let spelled_out = method.parameters().unwrap().compute(&bytes);
            assert_eq!(spelled_out, method.compute(&bytes, Order::Little), "{method}");
        }
    }
}
