//! Reading a blob, one game at a time.

use crate::format::{MAGIC, UNPACKED_LIMIT, VERSION, flag};
use crate::{
    Cheat, Entry, Game, Group, Identity, Item, MapEntry, NumberKind, NumberRange, Parameter, Pick,
    Serial, Unread, Values,
};
use alloc::{string::String, vec::Vec};
use ps2cheat_engine::{Action, Hook, Line, Placement, Reference, Word, codes};
use thiserror::Error;

/// Why a blob cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum BlobError {
    #[error("this is not a cheat database")]
    NotABlob,
    #[error("the cheat database has format {0}, which needs a newer ps2cheat")]
    UnknownVersion(u32),
    #[error("the cheat database is damaged")]
    Damaged,
}

/// An open blob: its index is read, its games are not.
pub struct Blob<'a> {
    index: Vec<(Identity, usize)>,
    sections: &'a [u8],
}

impl<'a> Blob<'a> {
    /// Checks the header and reads the index.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BlobError> {
        let mut file = Decoder(bytes.strip_prefix(&MAGIC).ok_or(BlobError::NotABlob)?);
        match file.word().ok_or(BlobError::Damaged)? {
            VERSION => {}
            version => return Err(BlobError::UnknownVersion(version)),
        }
        let index = file.section(|index| index.list(|d| Some((d.identity()?, d.number()?))));
        Ok(Self { index: index.ok_or(BlobError::Damaged)?, sections: file.0 })
    }

    /// How many games it holds. They are numbered from 0 in order of title.
    pub fn game_count(&self) -> usize {
        self.index.len()
    }

    /// The title of game `number`.
    pub fn title(&self, number: usize) -> &str {
        &self.index[number].0.title
    }

    /// The serial of game `number`.
    pub fn serial(&self, number: usize) -> Option<Serial> {
        self.index[number].0.serial
    }

    /// The master codes of game `number`.
    pub fn hooks(&self, number: usize) -> impl Iterator<Item = Hook> {
        self.index[number].0.hooks.iter().copied()
    }

    /// Which disc game `number` is for.
    pub fn identity(&self, number: usize) -> Identity {
        self.index[number].0.clone()
    }

    /// Checks and reads game `number` alone.
    pub fn game(&self, number: usize) -> Result<Game, BlobError> {
        let mut file = Decoder(self.sections.get(self.index[number].1..).unwrap_or_default());
        let game = file.section(|body| {
            let parameters = body.list(Decoder::parameter)?;
            let entries = body.list(|body| body.entry(parameters.len()))?;
            Some(Game { identity: self.identity(number), parameters, entries })
        });
        game.ok_or(BlobError::Damaged)
    }
}

struct Decoder<'a>(&'a [u8]);

impl<'a> Decoder<'a> {
    fn section<T>(&mut self, read: impl FnOnce(&mut Decoder) -> Option<T>) -> Option<T> {
        let (length, checksum) = (self.word()?, self.word()?);
        let packed = self.bytes(length as usize).filter(|b| crc32fast::hash(b) == checksum)?;
        let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, UNPACKED_LIMIT);
        read(&mut Decoder(&bytes.ok()?))
    }

    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes(4)?.try_into().ok()?))
    }

    fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()?;
        Some(str::from_utf8(self.bytes(length)?).ok()?.into())
    }

    fn list<T>(&mut self, mut each: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number::<usize>()?).map(|_| each(self)).collect()
    }

    fn line(&mut self) -> Option<Line> {
        Some(Line::new(self.word()?, self.word()?))
    }

    fn identity(&mut self) -> Option<Identity> {
        Some(Identity {
            title: self.text()?,
            serial: Serial::parse(&self.text()?),
            checksum: self.list(Self::number)?.pop(),
            hooks: self.list(|d| match codes(&[d.line()?]).next()?.action {
                Ok(Action::Hook(hook)) => Some(hook),
                _ => None,
            })?,
        })
    }

    fn parameter(&mut self) -> Option<Parameter> {
        let name = self.text()?;
        let kind = match self.number::<u8>()? {
            0 => {
                let entries =
                    self.list(|d| Some(MapEntry { value: d.number()?, label: d.text()? }));
                let entries = entries.filter(|entries| !entries.is_empty())?;
                return Some(Parameter { name, values: Values::Map(entries) });
            }
            1 => NumberKind::Integer,
            kind => NumberKind::Float { decimals: kind - 2 },
        };
        let values = Values::Range(NumberRange {
            kind,
            first: self.number::<u64>()? as i64,
            step: self.number().filter(|&step| step > 0)?,
            last: Pick(self.number()?),
            default: Pick(self.number()?),
        });
        Some(Parameter { name, values })
    }

    fn entry(&mut self, parameters: usize) -> Option<Entry> {
        let (title, depth) = (self.text()?, self.number()?);
        let (note, author) = (self.text()?, self.text()?);
        let flags: u64 = self.number()?;
        let marked = flags & flag::MARKED != 0;
        let item = if flags & flag::CHEAT == 0 {
            Item::Group(Group { exclusive: marked })
        } else {
            Item::Cheat(Cheat {
                lines: self.list(Self::line)?,
                references: self.list(|d| d.reference().filter(|r| r.parameter < parameters))?,
                unread: self.list(|d| Some(Unread { position: d.number()?, text: d.text()? }))?,
                fault: if flags & flag::FAULTY == 0 { None } else { Some(self.text()?) },
                enables: marked,
            })
        };
        Some(Entry { title, depth, note, author, item })
    }

    fn reference(&mut self) -> Option<Reference> {
        let (word, parameter): (usize, _) = (self.number()?, self.number()?);
        let placement = match [self.number::<u32>()?, self.number()?, self.number()?] {
            [0, ..] => Placement::LowBytes,
            [1, shift, bits] => Placement::Field { shift: shift as u8, bits: bits as u8 },
            [2, origin, stride] => Placement::Record { origin, stride },
            _ => return None,
        };
        let side = if word % 2 == 0 { Word::First } else { Word::Second };
        Some(Reference { line: word / 2, word: side, parameter, placement })
    }
}
