//! Reading the parts of a saved search.

use super::{LIMIT, VERSION, damaged};
use crate::search::Lane;
use crate::search::bits::{Bits, WordSpan};
use crate::{SearchOrigin, SearchedFile, TargetSource};
use std::io::{Error, ErrorKind, Read, Result};
use std::path::PathBuf;

pub struct In<'a> {
    pub source: &'a mut dyn Read,
    /// The version that wrote it, once its head has been read.
    pub version: usize,
}

impl In<'_> {
    pub fn number(&mut self) -> Result<usize> {
        let mut word = [0; 4];
        self.source.read_exact(&mut word)?;
        Some(u32::from_le_bytes(word) as usize).filter(|&n| n <= LIMIT).ok_or_else(damaged)
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.number()?];
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn text(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(|_| damaged())
    }

    pub fn list<T>(&mut self, mut each: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number()?).map(|_| each(self)).collect()
    }

    pub fn head(&mut self, magic: &[u8; 16]) -> Result<SearchOrigin> {
        let mut found = [0; 16];
        self.source.read_exact(&mut found)?;
        if found != *magic {
            return Err(damaged());
        }
        self.version = self.number()?;
        if self.version > VERSION {
            return Err(Error::new(ErrorKind::Unsupported, "a later release of ps2cheat saved it"));
        }
        let is_memory = self.number()? != 0;
        let slot = self.number()? as u16;
        let source = match self.text()? {
            path if path.is_empty() => TargetSource::Pcsx2(slot),
            path => TargetSource::Path(PathBuf::from(path)),
        };
        let serial = self.text()?;
        let title = self.text()?;
        let checksum = if self.version > 1 { self.optional()? } else { None };
        Ok(SearchOrigin {
            source,
            is_memory,
            serial,
            title,
            checksum: checksum.map(|sum| sum as u32),
        })
    }

    pub fn file(&mut self) -> Result<SearchedFile> {
        Ok(SearchedFile { name: self.text()?, bytes: self.bytes()?.into() })
    }

    pub fn optional(&mut self) -> Result<Option<f64>> {
        Ok(self.text()?.parse().ok())
    }

    pub fn lane(&mut self, earlier: &[Lane]) -> Result<Lane> {
        let kind: crate::StatKind = self.text()?.parse().map_err(|_| damaged())?;
        let stride =
            Some(self.number()?).filter(|&n| n == 1 || n == kind.size() && matches!(n, 2 | 4));
        let places = match earlier.get(self.number()?) {
            Some(owner) => owner.places.clone(),
            None => self.bits()?.into(),
        };
        Ok(Lane { kind, stride: stride.ok_or_else(damaged)?, places })
    }

    /// Puts the floats that follow into the places of `lane` that are not in full spans.
    pub fn scattered_floats(&mut self, lane: &Lane, bytes: &mut [u8]) -> Result<()> {
        let count: u64 = lane.places.stored.iter().map(|word| u64::from(word.count_ones())).sum();
        let mut stored = Vec::new();
        if self.source.take(4 * count).read_to_end(&mut stored)? as u64 != 4 * count {
            return Err(damaged());
        }
        let mut floats = stored.as_chunks::<4>().0.iter();
        lane.places.each_scattered(|place| {
            let room = bytes.get_mut(place * lane.stride..).and_then(<[u8]>::first_chunk_mut);
            if let (Some(room), Some(float)) = (room, floats.next()) {
                *room = *float;
            }
        });
        Ok(())
    }

    fn bits(&mut self) -> Result<Bits> {
        let spans = self.doubles(|both| WordSpan {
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

    pub fn doubles<T>(&mut self, item: impl Fn(u64) -> T) -> Result<Vec<T>> {
        Ok(self
            .bytes()?
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| item(u64::from_le_bytes(bytes)))
            .collect())
    }
}
