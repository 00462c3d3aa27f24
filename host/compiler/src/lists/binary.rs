//! The binary lists: Cheat Device's CDB, CodeBreaker's `.cbc` and memory card files, and Action Replay
//! MAX's `.bin`.

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, TitleSource};
use super::lines::{SourceLine, trim};
use super::sink::Sink;
use crate::Cipher;
use crate::ReadError;
use encoding_rs::{UTF_16LE, WINDOWS_1252};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use ps2cheat_engine::Line;
use rc4::{KeyInit, Rc4, StreamCipher};

/// The most that one of these files may inflate to. Cheat Device's own limit is 5 MB.
const INFLATED_LIMIT: usize = 64 << 20;
const CDB_MAGIC: &[u8] = b"CDB\0";
const MAX_MAGIC: &[u8] = b"PS2_CODELIST";
/// Where a MAX list gives the size and the CRC-32 of its body, which follows them.
const MAX_SIZE_AT: usize = 20;
/// The title that a version 7 file starts with, and where a later one gives its body's offset.
const CBC7_HEADER: usize = 64;
const CBC8_OFFSET_AT: usize = 336;
/// The part of CodeBreaker's file key that RC4 uses.
const CBC_KEY: [u128; 16] = [
    0x2BF32C6A_7333CCD6_018F2826_F0D6AFBF,
    0xEB7CCF96_AD403516_B1848D29_088678E5,
    0x06867DCC_A5459D26_B50E9787_CB45EA61,
    0xC0C213EB_4434B8B7_17FB2A06_B419B3AD,
    0x3F98EBCC_F121B589_823752AF_19F6F955,
    0x252EF06B_B27A3724_DA0FA650_9EF01366,
    0xB960B731_3D9F89E3_104004EA_7387335D,
    0xFAA8476B_5BF27D64_042E824E_1C197E42,
    0xC6E00D5E_1D2CBD39_D5135D3F_58F17CA1,
    0x2744E6D6_34F39F8D_611278FA_D83C04A8,
    0x5009EE59_EC5AD44F_FB2BB4D5_BE4ED28D,
    0xD60726AC_24111D5B_7CD4ECD4_1DBEB16E,
    0x72930E37_CE97CD8D_AAB4AA48_0DEDB294,
    0x25DF701E_B234FEDF_2EF78D4C_086FE0E8,
    0x436F7079_72696768_74203230_303320A9,
    0x2050656C_6963616E_20416363_6573736F,
];

#[derive(Clone, Copy)]
pub enum BinaryFormat {
    Cdb,
    Card,
    Cbc7,
    Cbc8,
    Max,
}

impl BinaryFormat {
    pub fn of(head: &[u8]) -> Option<Self> {
        let inflated =
            || decompress_to_vec_zlib_with_limit(head, 16).unwrap_or_else(|cut| cut.output);
        let repeats_its_title = || {
            let (header, body) = head.split_at_checked(CBC7_HEADER)?;
            let title = UnreadBytes(header).terminated().filter(|title| !title.is_empty())?;
            Some(decipher(body.get(..title.len())?) == title)
        };
        match head {
            [b'C', b'F', b'U', 0, ..] => Some(Self::Card),
            [b'C', b'F', b'U', 1, ..] => Some(Self::Cbc8),
            _ if head.starts_with(MAX_MAGIC) => Some(Self::Max),
            [0x78, ..] if inflated().starts_with(CDB_MAGIC) => Some(Self::Cdb),
            _ => repeats_its_title()?.then_some(Self::Cbc7),
        }
    }
}

pub fn read(format: BinaryFormat, bytes: &[u8], sink: &mut Sink) -> Result<(), ReadError> {
    let from = |offset: usize| bytes.get(offset..).ok_or(ReadError::Damaged);
    let body = match format {
        BinaryFormat::Cdb => return read_cdb(&inflate(bytes)?, sink),
        BinaryFormat::Max => return read_max(from(MAX_SIZE_AT)?, sink),
        BinaryFormat::Card => inflate(from(8)?)?,
        BinaryFormat::Cbc7 => decipher(from(CBC7_HEADER)?),
        BinaryFormat::Cbc8 => decipher(from(
            UnreadBytes(from(CBC8_OFFSET_AT)?).number::<4>().ok_or(ReadError::Damaged)?,
        )?),
    };
    let mut body = UnreadBytes(&body);
    while !matches!(body.0, [] | [0xFF, 0xFF, ..]) {
        sink.add(body.codebreaker_game().ok_or(ReadError::Damaged)?, None)?;
    }
    Ok(())
}

fn inflate(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    match decompress_to_vec_zlib_with_limit(bytes, INFLATED_LIMIT) {
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(ReadError::TooLarge { limit: INFLATED_LIMIT as u64 })
        }
        inflated => inflated.or(Err(ReadError::Damaged)),
    }
}

fn decipher(bytes: &[u8]) -> Vec<u8> {
    let mut plain = bytes.to_vec();
    let cipher = Rc4::new_from_slice(CBC_KEY.map(u128::to_be_bytes).as_flattened());
    cipher.expect("RC4 takes a key of 256 bytes").apply_keystream(&mut plain);
    plain
}

fn read_cdb(file: &[u8], sink: &mut Sink) -> Result<(), ReadError> {
    let (header, rest) = file.split_first_chunk::<16>().ok_or(ReadError::Damaged)?;
    if header[4] != 2 {
        return Err(ReadError::CdbVersion(header[4]));
    }
    let mut index = UnreadBytes(rest);
    for _ in 0..u16::from_le_bytes([header[6], header[7]]) {
        sink.add(index.cdb_game(file).ok_or(ReadError::Damaged)?, None)?;
    }
    Ok(())
}

/// Each cheat has a checksum of its own, so the file's is not needed.
fn read_max(bytes: &[u8], sink: &mut Sink) -> Result<(), ReadError> {
    let mut bytes = UnreadBytes(bytes.get(8..).ok_or(ReadError::Damaged)?);
    let lists = bytes.number::<4>().ok_or(ReadError::Damaged)?;
    let _cheats = bytes.number::<4>();
    for _ in 0..lists {
        sink.add(bytes.max_game().ok_or(ReadError::Damaged)?, None)?;
    }
    Ok(())
}

/// The devices' own letters are Western. CodeBreaker's button pictures and other control characters become spaces.
fn title(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into);
    trim(&text.replace(|c: char| c.is_ascii_control(), " ")).into()
}

struct UnreadBytes<'a>(&'a [u8]);

impl<'a> UnreadBytes<'a> {
    fn number<const SIZE: usize>(&mut self) -> Option<usize> {
        let bytes = self.0.split_off(..SIZE)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn terminated(&mut self) -> Option<&'a [u8]> {
        let length = memchr::memchr(0, self.0)?;
        Some(&self.0.split_off(..=length)?[..length])
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number::<1>()?;
        self.0.split_off(..length)
    }

    fn entry(&mut self, name: &[u8], lines: usize) -> Option<DraftEntry<'static>> {
        let mut line = || {
            let line = Line::new(self.number::<4>()? as u32, self.number::<4>()? as u32);
            Some(DraftLine::new(SourceLine::default(), line.into()))
        };
        let lines = (0..lines).map(|_| line()).collect::<Option<_>>()?;
        Some(DraftEntry {
            lines,
            title_source: TitleSource::Line,
            ..DraftEntry::new(EntryKind::Plain, title(name))
        })
    }

    fn cdb_game(&mut self, file: &[u8]) -> Option<DraftGame<'static>> {
        let mut list = DraftGame::titled(title(self.counted()?));
        let count = self.number::<2>()?;
        let _lines = self.number::<2>()?;
        let mut entries = UnreadBytes(file.get(self.number::<4>()?..)?);
        for _ in 0..count {
            let name = entries.counted()?;
            let lines = entries.number::<1>()?;
            list.entries.push(entries.entry(name, lines)?);
        }
        Some(list)
    }

    /// UTF-16, ended by a zero.
    fn wide_text(&mut self) -> Option<String> {
        let length = self.0.chunks_exact(2).position(|unit| unit == [0, 0])?;
        let bytes = &self.0.split_off(..2 * length + 2)?[..2 * length];
        Some(title(UTF_16LE.decode(bytes).0.as_bytes()))
    }

    fn max_game(&mut self) -> Option<DraftGame<'static>> {
        let _number = self.number::<4>()?;
        let mut list = DraftGame::titled(self.wide_text()?);
        let _comment = self.wide_text()?;
        for _ in 0..self.number::<4>()? {
            let _number = self.number::<4>()?;
            let mut entry = DraftEntry::new(EntryKind::Plain, self.wide_text()?);
            entry.note = self.wide_text()?;
            let _flags = self.number::<3>()?;
            for _ in 0..self.number::<4>()? / 2 {
                let bits = (self.number::<4>()? as u64) << 32 | self.number::<4>()? as u64;
                entry.lines.push(DraftLine::new(SourceLine::default(), Content::Max(bits)));
            }
            list.entries.push(entry);
        }
        Some(list)
    }

    fn codebreaker_game(&mut self) -> Option<DraftGame<'static>> {
        let mut list =
            DraftGame { cipher: Some(Cipher::Cb1), ..DraftGame::titled(title(self.terminated()?)) };
        for _ in 0..self.number::<2>()? {
            let name = self.terminated()?;
            let _tag = self.number::<1>()?;
            let lines = self.number::<2>()?;
            list.entries.push(self.entry(name, lines)?);
        }
        Some(list)
    }
}
