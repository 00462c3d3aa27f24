//! Reading a blob, one list at a time.

use crate::codec::{Block, CONTEXTS, Shared, Words, range};
use crate::format::{INFLATED_LIMIT, MAGIC, VERSION, WORD_MARK, flag, packing};
use crate::{Release, releases};
use alloc::{borrow::Cow, string::String, vec::Vec};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use ps2cheat_engine::{Hook, Line, WRITABLE};
use ps2cheat_list::{CheatList, Identity, Serial};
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

/// An open blob: its index is read, its lists are not.
pub struct Blob<'a> {
    version: u32,
    index: Cow<'a, [u8]>,
    rows: Vec<IndexRow>,
    shared: Shared,
    blocks: &'a [u8],
    releases: Vec<Release>,
}

/// Where a list's title and details are in the index, and where its block is.
struct IndexRow {
    title: u32,
    details: u32,
    block: u32,
}

struct IndexedDetails<'a> {
    flags: usize,
    serial: &'a [u8],
    checksum: &'a [u8],
    hooks: &'a [u8],
}

type OpenBlock<'a> = Block<'a, range::Decoder<'a>>;

impl<'a> Blob<'a> {
    /// Checks the header, and reads the index and the dictionary.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BlobError> {
        let mut file = Bytes(bytes.strip_prefix(&MAGIC).ok_or(BlobError::NotABlob)?);
        match file.word().ok_or(BlobError::Damaged)? {
            version @ 1..=VERSION => Self::read_head(file, version).ok_or(BlobError::Damaged),
            version => Err(BlobError::UnknownVersion(version)),
        }
    }

    fn read_head(mut file: Bytes<'a>, version: u32) -> Option<Self> {
        let index = file.packed_section()?;
        let shared = Bytes(&file.packed_section()?).shared()?;
        let mut titles = Bytes(&index);
        let count = titles.number()?;
        let titles_length = titles.number()?;
        let mut details = Bytes(titles.0.get(titles_length..)?);
        let mut rows = Vec::with_capacity(count.min(titles_length));
        let mut block = 0;
        let mut next_block = file;
        let mut releases = Vec::new();
        for _ in 0..count {
            let [title, at] = [titles, details].map(|rest| (index.len() - rest.0.len()) as u32);
            titles.counted()?;
            let flags = details.details()?.flags;
            if flags & flag::BODY != 0 {
                releases.push(Release { list: rows.len(), ..Release::default() });
            }
            if flags & flag::STARTS_BLOCK != 0 {
                block = (file.0.len() - next_block.0.len()) as u32;
                let length = next_block.word()? as usize;
                next_block.take(length.checked_add(4)?)?;
            }
            rows.push(IndexRow { title, details: at, block });
        }
        if version > 1 && !next_block.0.is_empty() {
            releases = releases::read(Bytes(&next_block.packed_section()?), rows.len())?;
        }
        Some(Self { version, index, rows, shared, blocks: file.0, releases })
    }

    /// The releases of each game that has cheats, in order of the games' titles. In a blob that does not
    /// say, each list is a game.
    pub fn releases(&self) -> &[Release] {
        &self.releases
    }

    /// How many lists it holds. They are numbered from 0 in order of title.
    pub fn list_count(&self) -> usize {
        self.rows.len()
    }

    /// The title of list `number`.
    pub fn title(&self, number: usize) -> &str {
        let title = Bytes(&self.index[self.rows[number].title as usize..]).counted();
        str::from_utf8(title.unwrap_or_default()).unwrap_or_default()
    }

    #[inline]
    fn details(&self, number: usize) -> IndexedDetails<'_> {
        let details = Bytes(&self.index[self.rows[number].details as usize..]).details();
        details.unwrap_or(IndexedDetails { flags: 0, serial: &[], checksum: &[], hooks: &[] })
    }

    /// The serial of list `number`.
    pub fn serial(&self, number: usize) -> Option<Serial> {
        Serial::from_symbols(self.details(number).serial.try_into().ok()?)
    }

    /// The numbers of the lists that have `serial`.
    pub fn with_serial(&self, serial: Serial) -> Vec<usize> {
        let symbols = serial.symbols().as_bytes();
        // Most serials differ in their last digit.
        let has_it = |&number: &usize| {
            let own = self.details(number).serial;
            own.last() == symbols.last() && own == symbols
        };
        (0..self.list_count()).filter(has_it).collect()
    }

    /// The checksum of list `number`.
    pub fn checksum(&self, number: usize) -> Option<u32> {
        Bytes(self.details(number).checksum).word()
    }

    /// Whether list `number` has more than master codes.
    pub fn has_cheats(&self, number: usize) -> bool {
        self.details(number).flags & flag::BODY != 0
    }

    /// The master codes of list `number`.
    pub fn hooks(&self, number: usize) -> impl Iterator<Item = Hook> {
        let mut words = Bytes(self.details(number).hooks);
        let lines = core::iter::from_fn(move || Some(Line::new(words.word()?, words.word()?)));
        lines.filter_map(|Line { first, second }| {
            let address = Some(first & 0x0FFF_FFFF).filter(|address| WRITABLE.contains(address))?;
            Some(match first >> 28 {
                9 => Hook::Checked { address: address & !3, word: second },
                _ => Hook::Unchecked { address, mode: second },
            })
        })
    }

    /// Which disc list `number` is for.
    pub fn identity(&self, number: usize) -> Identity {
        Identity {
            title: self.title(number).into(),
            serial: self.serial(number),
            checksum: self.checksum(number),
            hooks: self.hooks(number).collect(),
        }
    }

    /// Checks and reads list `number`, and those before it in its block.
    pub fn list(&self, number: usize) -> Result<CheatList, BlobError> {
        let flags = |number: &usize| self.details(*number).flags;
        let mut block = None;
        if flags(&number) & flag::BODY != 0 {
            let first = (0..=number).rfind(|earlier| flags(earlier) & flag::STARTS_BLOCK != 0);
            for earlier in first.unwrap_or(number)..number {
                self.next_body(earlier, &mut block)?;
            }
        }
        Ok(CheatList { identity: self.identity(number), ..self.next_body(number, &mut block)? })
    }

    /// Every list in order, which is quicker than asking for each.
    pub fn lists(&self) -> impl Iterator<Item = Result<CheatList, BlobError>> {
        let mut block = None;
        (0..self.list_count()).map(move |number| {
            Ok(CheatList { identity: self.identity(number), ..self.next_body(number, &mut block)? })
        })
    }

    /// Reads list `number` from `block`, which must have been read up to it.
    fn next_body<'b>(
        &'b self,
        number: usize,
        block: &mut Option<OpenBlock<'b>>,
    ) -> Result<CheatList, BlobError> {
        let flags = self.details(number).flags;
        if flags & flag::STARTS_BLOCK != 0 {
            let bytes = Bytes(&self.blocks[self.rows[number].block as usize..]).section();
            let decoder = |bytes| range::Decoder::new(bytes, &self.shared.priors);
            *block = bytes.map(|bytes| Block::new(decoder(bytes), &self.shared, self.version));
        }
        let blank = CheatList::default();
        if flags & flag::BODY == 0 {
            return Ok(blank);
        }
        block.as_mut().and_then(|block| block.list(&blank)).ok_or(BlobError::Damaged)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline]
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    #[inline]
    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    #[inline]
    pub fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.0.split_off_first()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number as usize);
            }
        }
        None
    }

    #[inline]
    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    fn section(&mut self) -> Option<&'a [u8]> {
        let length = self.word()?;
        let checksum = self.word()?;
        self.take(length as usize).filter(|bytes| crc32fast::hash(bytes) == checksum)
    }

    fn packed_section(&mut self) -> Option<Cow<'a, [u8]>> {
        match self.section()? {
            [packing::STORED, bytes @ ..] => Some(bytes.into()),
            [packing::DEFLATED, bytes @ ..] => {
                decompress_to_vec_with_limit(bytes, INFLATED_LIMIT).ok().map(Cow::Owned)
            }
            _ => None,
        }
    }

    #[inline]
    fn details(&mut self) -> Option<IndexedDetails<'a>> {
        let flags = self.number()?;
        let serial = self.take(if flags & flag::SERIAL == 0 { 0 } else { 9 })?;
        let checksum = self.take(if flags & flag::CHECKSUM == 0 { 0 } else { 4 })?;
        Some(IndexedDetails { flags, serial, checksum, hooks: self.take(flags / flag::HOOK * 8)? })
    }

    fn shared(&mut self) -> Option<Shared> {
        let stored = self.take(CONTEXTS)?;
        let meanings: [u16; 256] = core::array::from_fn(|byte| range::prior(byte as u8));
        let priors = stored.iter().map(|&byte| meanings[usize::from(byte)]).collect();
        let values = self.counted()?.as_chunks().0.iter().map(|&v| u32::from_be_bytes(v)).collect();
        let mut text = Vec::with_capacity(2 * self.0.len());
        let mut ends = Vec::new();
        let mut start = 0;
        for &byte in self.0 {
            if byte >= WORD_MARK {
                text.push(byte);
                continue;
            }
            let end = text.len();
            ends.push(end as u32);
            for place in start..start + usize::from(byte) {
                text.push(*text.get(place)?);
            }
            start = end;
        }
        Some(Shared { words: Words::new(String::from_utf8(text).ok()?, ends), values, priors })
    }
}
