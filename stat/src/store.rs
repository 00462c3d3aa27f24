//! Searches and trials as they are saved between commands.
//!
//! Each starts with its magic text and a version. Numbers are little-endian words, and a list or
//! a text is its length followed by its items. The functions below give the order of the fields.

use crate::search::bits::{Bits, Span};
use crate::search::{Lane, Searched};
use crate::{Bytes, Checksum, File, Mark, Origin, Patch, Reading, Search, Source, Trial};
use std::io::{Error, ErrorKind, Read, Result, Write};
use std::path::PathBuf;
use std::sync::Arc;

const SEARCH: &[u8; 16] = b"ps2cheat search\n";
const TRIAL: &[u8; 16] = b"ps2cheat trial\n\0";
const VERSION: usize = 1;
/// No offset or length is greater.
const LIMIT: usize = 1 << 28;
/// A piece of a file that is all zeros is left out.
const PIECE: usize = 1 << 16;

impl Search {
    /// Saves it, with only the bytes that the next step needs.
    pub fn save(&self, out: &mut dyn Write) -> Result<()> {
        let mut out = Out(out);
        out.head(SEARCH, &self.origin)?;
        out.number(self.has_number.into())?;
        out.optional(self.number)?;
        out.list(&self.files, |out, searched| {
            let File { name, bytes } = &searched.file;
            out.bytes(name)?;
            out.number(bytes.len())?;
            let unknown = searched.covering(|lane| self.number.is_none() || lane.is_float());
            let pieces = unknown
                .into_iter()
                .flat_map(|range| range.clone().step_by(PIECE).zip(bytes[range].chunks(PIECE)));
            let pieces: Vec<_> =
                pieces.filter(|(_, piece)| **piece != [0; PIECE][..piece.len()]).collect();
            out.list(&pieces, |out, &(start, piece)| out.number(start).and(out.bytes(piece)))?;
            out.list(&searched.lanes, |out, lane| out.lane(lane, &searched.lanes))
        })
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(input: &mut dyn Read) -> Result<Self> {
        let mut input = In(input);
        let origin = input.head(SEARCH)?;
        let has_number = input.number()? != 0;
        let number = input.optional()?;
        let files = input.list(|input| {
            let name = input.text()?;
            let mut bytes = Bytes::zeroed(input.number()?);
            input.list(|input| {
                let start = input.number()?;
                let length = input.number()?;
                input.0.read_exact(bytes.get_mut(start..start + length).ok_or_else(damaged)?)
            })?;
            let mut searched = Searched { file: File { name, bytes }, lanes: Vec::new() };
            for _ in 0..input.number()? {
                searched.lanes.push(input.lane(&searched.lanes)?);
            }
            if let Some(number) = number {
                searched.fill_in(number);
            }
            Ok(searched)
        })?;
        Ok(Self { origin, has_number, number, files })
    }
}

impl Trial {
    /// Saves it.
    pub fn save(&self, out: &mut dyn Write) -> Result<()> {
        let mut out = Out(out);
        out.head(TRIAL, &self.origin)?;
        out.list(&self.files, |out, (name, checksum)| {
            out.bytes(name).and(out.bytes(checksum.map(Checksum::code).unwrap_or_default()))
        })?;
        out.list(&self.patches, |out, patch| {
            out.numbers([patch.file, patch.offset])?;
            out.bytes(&patch.before).and(out.bytes(&patch.after))
        })?;
        out.list(&self.marks, |out, mark| {
            out.numbers([mark.file, mark.reading.offset, mark.is_tried.into()])?;
            out.bytes(mark.reading.kind.to_string())?;
            out.optional(mark.shows)
        })
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(input: &mut dyn Read) -> Result<Self> {
        let mut input = In(input);
        let origin = input.head(TRIAL)?;
        let files = input.list(|input| Ok((input.text()?, Checksum::named(&input.text()?))))?;
        let patches = input.list(|input| {
            let file = input.number()?;
            let offset = input.number()?;
            let before = input.bytes()?;
            let after = input.bytes()?;
            let is_whole = file < files.len() && before.len() == after.len();
            is_whole.then_some(Patch { file, offset, before, after }).ok_or_else(damaged)
        })?;
        let marks = input.list(|input| {
            let file = input.number()?;
            let offset = input.number()?;
            let is_tried = input.number()? != 0;
            let reading = Reading { offset, kind: input.text()?.parse().map_err(|_| damaged())? };
            Ok(Mark { file, reading, shows: input.optional()?, is_tried })
        })?;
        Ok(Self { origin, files, patches, marks })
    }
}

fn damaged() -> Error {
    Error::new(ErrorKind::InvalidData, "it is damaged")
}

struct Out<'a>(&'a mut dyn Write);

impl Out<'_> {
    fn number(&mut self, number: usize) -> Result<()> {
        self.0.write_all(&(number as u32).to_le_bytes())
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) -> Result<()> {
        for number in numbers {
            self.number(number)?;
        }
        Ok(())
    }

    fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.number(bytes.as_ref().len())?;
        self.0.write_all(bytes.as_ref())
    }

    fn list<T>(&mut self, items: &[T], each: impl Fn(&mut Self, &T) -> Result<()>) -> Result<()> {
        self.number(items.len())?;
        for item in items.iter() {
            each(self, item)?;
        }
        Ok(())
    }

    fn head(&mut self, magic: &[u8], origin: &Origin) -> Result<()> {
        let (slot, path) = match &origin.source {
            Source::Path(path) => (0, path.to_string_lossy()),
            Source::Pcsx2(slot) => (*slot, "".into()),
        };
        self.0.write_all(magic)?;
        self.numbers([VERSION, origin.is_memory.into(), slot.into()])?;
        for text in [&*path, &origin.serial, &origin.title] {
            self.bytes(text)?;
        }
        Ok(())
    }

    /// A stat's value as text, which is empty for none.
    fn optional(&mut self, value: Option<f64>) -> Result<()> {
        self.bytes(value.map(|value| value.to_string()).unwrap_or_default())
    }

    /// Its places follow only if it is the first of `all` to have them.
    fn lane(&mut self, lane: &Lane, all: &[Lane]) -> Result<()> {
        let owner =
            all.iter().position(|other| Arc::ptr_eq(&other.places, &lane.places)).unwrap_or(0);
        self.bytes(lane.kind.to_string())?;
        self.numbers([lane.stride, owner])?;
        if all[owner].kind != lane.kind {
            return Ok(());
        }
        let Bits { spans, stored } = &*lane.places;
        self.doubles(spans, |span| {
            u64::from(span.length << 1 | u32::from(span.full)) << 32 | u64::from(span.start)
        })?;
        self.doubles(stored, |&word| word)
    }

    /// Items of 64 bits, after their length in bytes.
    fn doubles<T>(&mut self, items: &[T], bits: impl Fn(&T) -> u64) -> Result<()> {
        self.number(8 * items.len())?;
        for piece in items.chunks(PIECE / 8) {
            self.0.write_all(
                Vec::from_iter(piece.iter().map(|item| bits(item).to_le_bytes())).as_flattened(),
            )?;
        }
        Ok(())
    }
}

struct In<'a>(&'a mut dyn Read);

impl In<'_> {
    fn number(&mut self) -> Result<usize> {
        let mut word = [0; 4];
        self.0.read_exact(&mut word)?;
        Some(u32::from_le_bytes(word) as usize).filter(|&n| n <= LIMIT).ok_or_else(damaged)
    }

    fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.number()?];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn text(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(|_| damaged())
    }

    fn list<T>(&mut self, mut each: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number()?).map(|_| each(self)).collect()
    }

    fn head(&mut self, magic: &[u8; 16]) -> Result<Origin> {
        let mut found = [0; 16];
        self.0.read_exact(&mut found)?;
        if found != *magic {
            return Err(damaged());
        }
        if self.number()? > VERSION {
            return Err(Error::new(ErrorKind::Unsupported, "a later release of ps2cheat saved it"));
        }
        let is_memory = self.number()? != 0;
        let slot = self.number()? as u16;
        let source = match self.text()? {
            path if path.is_empty() => Source::Pcsx2(slot),
            path => Source::Path(PathBuf::from(path)),
        };
        Ok(Origin { source, is_memory, serial: self.text()?, title: self.text()? })
    }

    fn optional(&mut self) -> Result<Option<f64>> {
        Ok(self.text()?.parse().ok())
    }

    fn lane(&mut self, earlier: &[Lane]) -> Result<Lane> {
        let kind: crate::Kind = self.text()?.parse().map_err(|_| damaged())?;
        let stride =
            Some(self.number()?).filter(|&n| n == 1 || n == kind.size() && matches!(n, 2 | 4));
        let places = match earlier.get(self.number()?) {
            Some(owner) => owner.places.clone(),
            None => self.bits()?.into(),
        };
        Ok(Lane { kind, stride: stride.ok_or_else(damaged)?, places })
    }

    fn bits(&mut self) -> Result<Bits> {
        let spans = self.doubles(|both| Span {
            start: both as u32,
            length: (both >> 33) as u32,
            full: both >> 32 & 1 != 0,
        })?;
        let end = spans.iter().try_fold(0, |end, span| {
            if span.start < end { None } else { span.start.checked_add(span.length) }
        });
        end.filter(|&end| end as usize <= LIMIT / 64).ok_or_else(damaged)?;
        Ok(Bits { spans, stored: self.doubles(|word| word)? })
    }

    fn doubles<T>(&mut self, item: impl Fn(u64) -> T) -> Result<Vec<T>> {
        Ok(self
            .bytes()?
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| item(u64::from_le_bytes(bytes)))
            .collect())
    }
}
