//! Invented games, which seal their saves with checksums by code of their own.

use crc::Crc;
use fastrand::Rng;
use ps2cheat_stat::SearchedFile;
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum PlantedLayout {
    Header,
    Trailer,
    Part,
    Slots,
    OtherFile,
}

impl PlantedLayout {
    pub const ALL: [Self; 5] =
        [Self::Header, Self::Trailer, Self::Part, Self::Slots, Self::OtherFile];

    pub fn name(self) -> &'static str {
        match self {
            Self::Header => "In the first 64 bytes",
            Self::Trailer => "In the last 32 bytes",
            Self::Part => "In the header, for a part",
            Self::Slots => "In each of 2 to 10 slots",
            Self::OtherFile => "In another file",
        }
    }
}

#[derive(Clone, Copy)]
pub enum PlantedFamily {
    Simple32,
    Crc32,
    Simple16,
    Crc16,
}

impl PlantedFamily {
    pub const ALL: [Self; 4] = [Self::Simple32, Self::Crc32, Self::Simple16, Self::Crc16];

    fn pick(self, random: &mut Rng) -> PlantedMethod {
        use crc::*;
        let words =
            [&CRC_32_ISO_HDLC, &CRC_32_BZIP2, &CRC_32_JAMCRC, &CRC_32_MPEG_2, &CRC_32_ISCSI];
        let halfwords = [&CRC_16_XMODEM, &CRC_16_IBM_3740, &CRC_16_ARC, &CRC_16_USB, &CRC_16_DNP];
        let simple =
            |unit| [PlantedMethod::Sum(1), PlantedMethod::Sum(unit), PlantedMethod::Xor(unit)];
        match self {
            Self::Simple32 => simple(4)[random.usize(..3)],
            Self::Simple16 => simple(2)[random.usize(..3)],
            Self::Crc32 => PlantedMethod::Crc32(words[random.usize(..words.len())]),
            Self::Crc16 => PlantedMethod::Crc16(halfwords[random.usize(..halfwords.len())]),
        }
    }
}

#[derive(Clone, Copy)]
enum PlantedMethod {
    Sum(usize),
    Xor(usize),
    Crc16(&'static crc::Algorithm<u16>),
    Crc32(&'static crc::Algorithm<u32>),
}

impl PlantedMethod {
    fn of(self, bytes: &[u8]) -> u32 {
        let value =
            |unit: &[u8]| unit.iter().rfold(0u32, |value, &byte| value << 8 | u32::from(byte));
        match self {
            Self::Sum(unit) => bytes.chunks(unit).map(value).fold(0, u32::wrapping_add),
            Self::Xor(unit) => bytes.chunks(unit).map(value).fold(0, |all, unit| all ^ unit),
            Self::Crc16(algorithm) => Crc::<u16>::new(algorithm).checksum(bytes).into(),
            Self::Crc32(algorithm) => Crc::<u32>::new(algorithm).checksum(bytes),
        }
    }
}

pub struct PlantedGame {
    pub length: usize,
    method: PlantedMethod,
    size: usize,
    /// Each field with its range.
    places: Vec<(usize, Range<usize>)>,
    is_in_other_file: bool,
}

impl PlantedGame {
    pub fn new(
        random: &mut Rng,
        layout: PlantedLayout,
        family: PlantedFamily,
        mut length: usize,
    ) -> Self {
        let size =
            if matches!(family, PlantedFamily::Simple32 | PlantedFamily::Crc32) { 4 } else { 2 };
        let early = 4 * random.usize(..16);
        let late = length - size - 4 * random.usize(..8);
        let places = match layout {
            PlantedLayout::Header => {
                vec![(early, if random.bool() { early + size..length } else { 0..length })]
            }
            PlantedLayout::Trailer => vec![(late, 0..late)],
            PlantedLayout::Part => {
                vec![(early, early + size..4 * random.usize(length / 8..length / 4))]
            }
            PlantedLayout::OtherFile => vec![(early, 0..length)],
            PlantedLayout::Slots => {
                let header = 16 * random.usize(..32);
                let count = random.usize(2..=10);
                let stride = (length / count).next_multiple_of(16);
                length = header + count * stride;
                let leads = random.bool();
                let place = |start: usize| match start + stride {
                    end if leads => (start, start + size..end),
                    end => (end - size, start..end - size),
                };
                (header..length).step_by(stride).map(place).collect()
            }
        };
        let is_in_other_file = matches!(layout, PlantedLayout::OtherFile);
        Self { length, method: family.pick(random), size, places, is_in_other_file }
    }

    /// The offset of a stat that a checksum covers.
    pub fn stat(&self) -> usize {
        let (_, range) = &self.places[self.places.len() / 2];
        range.start.midpoint(range.end) & !3
    }

    /// The save that the game would write with `body`.
    pub fn sealed(&self, body: Vec<u8>) -> Vec<SearchedFile> {
        let mut files = vec![body];
        if self.is_in_other_file {
            files.push(save_like(&mut Rng::with_seed(self.length as u64), 128));
        }
        let holder = files.len() - 1;
        for (field, range) in &self.places {
            files[holder][*field..][..self.size].fill(0);
            let value = self.method.of(&files[0][range.clone()]).to_le_bytes();
            files[holder][*field..][..self.size].copy_from_slice(&value[..self.size]);
        }
        let file = |(bytes, name): (Vec<u8>, &str)| SearchedFile {
            name: name.into(),
            bytes: bytes.into(),
        };
        files.into_iter().zip(["data", "index"]).map(file).collect()
    }
}

/// Runs of zeros, small numbers, flags, floats, text and noise.
pub fn save_like(random: &mut Rng, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let sort = random.u8(..8);
        for _ in 0..random.usize(1..24) {
            bytes.extend(match sort {
                0 | 1 => [0; 4],
                2 | 3 => (random.u32(..) >> random.u32(12..32)).to_le_bytes(),
                4 => [0; 4].map(|_| random.u8(..2)),
                5 => (random.f32() * 2000.0 - 1000.0).to_le_bytes(),
                6 => [0; 4].map(|_| random.alphabetic() as u8),
                _ => random.u32(..).to_le_bytes(),
            });
        }
    }
    bytes.truncate(length);
    bytes
}

/// Changes the `stat`, and a few bytes near it.
pub fn play(random: &mut Rng, body: &mut [u8], stat: usize) {
    body[stat..][..2].copy_from_slice(&random.u16(100..10_000).to_le_bytes());
    for _ in 0..random.usize(..6) {
        body[stat + random.usize(4..32)] = random.u8(..);
    }
}
