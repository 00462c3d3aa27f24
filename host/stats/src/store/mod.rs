//! Searches and trials as they are saved between commands.
//!
//! Each starts with its magic text and a version. Numbers are little-endian words, and a list or
//! a text is its length followed by its items. The functions below give the order of the fields.
//!
//! Version 2 added the game's checksum, scattered floats, matches and whole saves, and gives a
//! trial's checksums as the lines of an editor.

mod read;
mod write;

use crate::checksum::SaveChecksum;
use crate::search::bits::WordSpan;
use crate::search::{Lane, Searched};
use crate::{
    Match, PagedBytes, Search, SearchedFile, Spelling, StatReading, Trial, TrialMark, TrialPatch,
};
use read::In;
use std::io::{Error, ErrorKind, Read, Result, Write};
use write::Out;

const SEARCH: &[u8; 16] = b"ps2cheat search\n";
const TRIAL: &[u8; 16] = b"ps2cheat trial\n\0";
const VERSION: usize = 2;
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
            let SearchedFile { name, bytes } = &searched.file;
            out.bytes(name)?;
            out.number(bytes.len())?;
            // After a number, only floats are unknown. Those that are scattered follow their lane.
            let is_unknown = |lane: &Lane, span: &WordSpan| {
                self.number.is_none() || lane.is_float() && span.full
            };
            let unknown = searched.covering(is_unknown);
            let pieces = unknown
                .into_iter()
                .flat_map(|range| range.clone().step_by(PIECE).zip(bytes[range].chunks(PIECE)));
            let pieces: Vec<_> =
                pieces.filter(|(_, piece)| **piece != [0; PIECE][..piece.len()]).collect();
            out.list(&pieces, |out, &(start, piece)| out.number(start).and(out.bytes(piece)))?;
            out.list(&searched.lanes, |out, lane| out.lane(lane, &searched.lanes))?;
            for lane in
                searched.lanes.iter().filter(|lane| self.number.is_some() && lane.is_float())
            {
                out.scattered_floats(lane, bytes)?;
            }
            out.list(&searched.matches, |out, found| {
                out.numbers([found.bytes.start, found.bytes.end, found.spelling as usize])
            })?;
            out.list(&searched.looks, |out, look| out.list(look, Out::file))
        })
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(input: &mut dyn Read) -> Result<Self> {
        let mut input = In { source: input, version: 0 };
        let origin = input.head(SEARCH)?;
        let has_number = input.number()? != 0;
        let number = input.optional()?;
        let files = input.list(|input| {
            let name = input.text()?;
            let mut bytes = PagedBytes::zeroed(input.number()?);
            input.list(|input| {
                let start = input.number()?;
                let length = input.number()?;
                input.source.read_exact(bytes.get_mut(start..start + length).ok_or_else(damaged)?)
            })?;
            let mut searched =
                Searched { file: SearchedFile { name, bytes }, ..Searched::default() };
            for _ in 0..input.number()? {
                searched.lanes.push(input.lane(&searched.lanes)?);
            }
            if input.version > 1 {
                for lane in searched.lanes.iter().filter(|lane| number.is_some() && lane.is_float())
                {
                    input.scattered_floats(lane, &mut searched.file.bytes)?;
                }
                searched.matches = input.list(|input| {
                    let bytes = input.number()?..input.number()?;
                    let spelling = *Spelling::ALL.get(input.number()?).ok_or_else(damaged)?;
                    searched.file.bytes.get(bytes.clone()).ok_or_else(damaged)?;
                    Ok(Match { bytes, spelling })
                })?;
                searched.looks = input.list(|input| input.list(In::file))?;
                searched.looks.retain(|look| !look.is_empty());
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
        out.list(&self.files, |out, (name, checksums)| {
            out.bytes(name)?;
            out.list(checksums, |out, checksum| out.bytes(checksum.to_string()))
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
        let mut input = In { source: input, version: 0 };
        let origin = input.head(TRIAL)?;
        let files = input.list(|input| {
            let name = input.text()?;
            let checksums = match input.version {
                ..=1 => Vec::from_iter(SaveChecksum::from_version_1(&input.text()?)),
                _ => input.list(|input| input.text()?.parse().map_err(|_| damaged()))?,
            };
            Ok((name, checksums))
        })?;
        let patches = input.list(|input| {
            let file = input.number()?;
            let offset = input.number()?;
            let before = input.bytes()?;
            let after = input.bytes()?;
            let is_whole = file < files.len() && before.len() == after.len();
            is_whole.then_some(TrialPatch { file, offset, before, after }).ok_or_else(damaged)
        })?;
        let marks = input.list(|input| {
            let file = input.number()?;
            let offset = input.number()?;
            let is_tried = input.number()? != 0;
            let reading =
                StatReading { offset, kind: input.text()?.parse().map_err(|_| damaged())? };
            Ok(TrialMark { file, reading, shows: input.optional()?, is_tried })
        })?;
        Ok(Self { origin, files, patches, marks })
    }
}

fn damaged() -> Error {
    Error::new(ErrorKind::InvalidData, "it is damaged")
}
