//! Writing the parts of a saved search.

use super::{PIECE, VERSION};
use crate::search::Lane;
use crate::search::bits::Bits;
use crate::{SearchOrigin, SearchedFile, TargetSource};
use std::io::{Result, Write};
use std::sync::Arc;

pub struct Out<'a>(pub &'a mut dyn Write);

impl Out<'_> {
    pub fn number(&mut self, number: usize) -> Result<()> {
        self.0.write_all(&(number as u32).to_le_bytes())
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) -> Result<()> {
        for number in numbers {
            self.number(number)?;
        }
        Ok(())
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.number(bytes.as_ref().len())?;
        self.0.write_all(bytes.as_ref())
    }

    pub fn list<T>(
        &mut self,
        items: &[T],
        each: impl Fn(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        self.number(items.len())?;
        for item in items.iter() {
            each(self, item)?;
        }
        Ok(())
    }

    pub fn head(&mut self, magic: &[u8], origin: &SearchOrigin) -> Result<()> {
        let (slot, path) = match &origin.source {
            TargetSource::Path(path) => (0, path.to_string_lossy()),
            TargetSource::Pcsx2(slot) => (*slot, "".into()),
        };
        self.0.write_all(magic)?;
        self.numbers([VERSION, origin.is_memory.into(), slot.into()])?;
        for text in [&*path, &origin.serial, &origin.title] {
            self.bytes(text)?;
        }
        self.optional(origin.checksum.map(f64::from))
    }

    pub fn file(&mut self, file: &SearchedFile) -> Result<()> {
        self.bytes(&file.name)?;
        self.bytes(&*file.bytes)
    }

    /// A stat's value as text, which is empty for none.
    pub fn optional(&mut self, value: Option<f64>) -> Result<()> {
        self.bytes(value.map(|value| value.to_string()).unwrap_or_default())
    }

    /// Its places follow only if it is the first of `all` to have them.
    pub fn lane(&mut self, lane: &Lane, all: &[Lane]) -> Result<()> {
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

    /// The floats at the places of `lane` that are not in full spans, with no length before them.
    pub fn scattered_floats(&mut self, lane: &Lane, bytes: &[u8]) -> Result<()> {
        let mut floats = Vec::<[u8; 4]>::with_capacity(PIECE / 4);
        let mut outcome = Ok(());
        lane.places.each_scattered(|place| {
            let float = bytes.get(place * lane.stride..).and_then(<[u8]>::first_chunk);
            floats.push(float.copied().unwrap_or_default());
            if floats.len() == PIECE / 4 && outcome.is_ok() {
                outcome = self.0.write_all(floats.as_flattened());
                floats.clear();
            }
        });
        outcome?;
        self.0.write_all(floats.as_flattened())
    }

    /// Items of 64 bits, after their length in bytes.
    pub fn doubles<T>(&mut self, items: &[T], bits: impl Fn(&T) -> u64) -> Result<()> {
        self.number(8 * items.len())?;
        for piece in items.chunks(PIECE / 8) {
            self.0.write_all(
                Vec::from_iter(piece.iter().map(|item| bits(item).to_le_bytes())).as_flattened(),
            )?;
        }
        Ok(())
    }
}
