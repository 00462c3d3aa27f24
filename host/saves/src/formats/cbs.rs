//! `.cbs` saves: a header, then each file's entry and contents under zlib and RC4.

use super::{Codec, OpenedSave};
use crate::save::USUAL_FOLDER;
use crate::{Damage, EntryDetails, GameSave, LARGEST_SAVE, Stamp, field, put, put_word, word};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// The word after the letters is 8000 in the saves that have been seen.
const MAGIC: &[u8] = b"CFU\0";
const VERSION: usize = 8000;
/// Offsets in the header.
const HEADER_SIZE: usize = 0x08;
const UNPACKED_SIZE: usize = 0x0C;
/// Some writers count the header in this, and some do not.
const PACKED_SIZE: usize = 0x10;
const FOLDER: usize = 0x14;
const FOLDER_CREATED: usize = 0x34;
const FOLDER_MODIFIED: usize = 0x3C;
const FOLDER_MODE: usize = 0x48;
const TITLE: usize = 0x5C;
const TITLE_LENGTH: usize = 72;
const USUAL_HEADER: usize = 0x128;
/// Offsets in an entry.
const CREATED: usize = 0x00;
const MODIFIED: usize = 0x08;
const LENGTH: usize = 0x10;
const MODE: usize = 0x14;
const NAME: usize = 0x20;
const ENTRY: usize = 0x40;
const ZLIB_LEVEL: u8 = 9;
/// RC4's state at the start. The format has this in place of a key.
const STATE: [u128; 16] = [
    0x5F1F856F_31AA3B18_21B9CE1C_074C9CB4,
    0x81B8EF98_59AEF926_E380A329_2D735162,
    0x7C6446F4_341AF6E1_BA3A0D82_790A5C16,
    0x71498EAC_8C9F3519_45943F56_0C91000B,
    0xD7B0DD39_66A17652_1357F3BB_4EE5DCF0,
    0x6584B2D6_DF153C63_1D8914BD_D236FEB1,
    0xCA8BA4C6_9E674737_426D6A03_9270057D,
    0x962F4090_C4F13E3D_01F7681E_C3FC72B5,
    0x54CFE741_E44D8355_12220978_FADEA706,
    0x0823BF0F_CCC19761_C54AE6A0_11C2EA74,
    0x0287D5D1_9DB77E38_6053958D_2577105E,
    0x9B7FD86E_DAA22E20_4FCD8FCB_BE5AE0ED,
    0x2C9AD4E2_AFD0A9E8_AD7ABCA8_F2EEEBF5,
    0xA6992824_6C2B755D_F8D38617_FBC07BB3,
    0x58DBC74B_FF0450E9_8869C92A_ABFD5B1B,
    0x8AD9EC27_440E33C8_6B933248_B63043A5,
];

pub struct CodeBreaker;

impl Codec for CodeBreaker {
    fn recognises(&self, image: &[u8]) -> bool {
        image.starts_with(MAGIC)
    }

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage> {
        let (header, packed) = split(image)?;
        let body = decompress_to_vec_zlib_with_limit(&cipher(packed), LARGEST_SAVE);
        let mut folder = EntryDetails {
            mode: u16::from_le_bytes(field(header, FOLDER_MODE)?),
            created: Stamp(field(header, FOLDER_CREATED)?),
            modified: Stamp(field(header, FOLDER_MODIFIED)?),
            ..EntryDetails::new(&header[FOLDER..], 0)
        };
        if !folder.is_folder() {
            folder.mode = USUAL_FOLDER;
        }
        let mut opened = OpenedSave::new(body.map_err(|_| Damage::Packing)?, folder);
        let mut next = 0;
        while next < opened.body.len() {
            let entry: [u8; ENTRY] = field(&opened.body, next)?;
            let details = EntryDetails {
                created: Stamp(field(&entry, CREATED)?),
                modified: Stamp(field(&entry, MODIFIED)?),
                ..EntryDetails::new(&entry[NAME..], u16::from_le_bytes(field(&entry, MODE)?))
            };
            next = opened.add(details, next + ENTRY, word(&entry, LENGTH)?)?;
        }
        Ok(opened)
    }

    fn close(&self, image: &[u8], opened: OpenedSave) -> Result<Vec<u8>, Damage> {
        let (header, _) = split(image)?;
        let counts_header = word(header, PACKED_SIZE)? == image.len();
        Ok(packed(header, &opened.body, counts_header))
    }

    fn write(&self, save: &GameSave) -> Vec<u8> {
        let mut header = [0; USUAL_HEADER];
        put(&mut header, 0, MAGIC);
        put_word(&mut header, MAGIC.len(), VERSION);
        put_word(&mut header, HEADER_SIZE, USUAL_HEADER);
        put(&mut header, FOLDER, &save.folder.name);
        put(&mut header, FOLDER_CREATED, &save.folder.created.0);
        put(&mut header, FOLDER_MODIFIED, &save.folder.modified.0);
        put_word(&mut header, FOLDER_MODE, save.folder.mode.into());
        put(&mut header, TITLE, &save.ascii_title(TITLE_LENGTH));
        let mut body = Vec::new();
        for file in &save.files {
            let mut entry = [0; ENTRY];
            put(&mut entry, CREATED, &file.details.created.0);
            put(&mut entry, MODIFIED, &file.details.modified.0);
            put_word(&mut entry, LENGTH, file.contents.len());
            put_word(&mut entry, MODE, file.details.mode.into());
            put(&mut entry, NAME, &file.details.name);
            body.extend(entry);
            body.extend(&file.contents);
        }
        packed(&header, &body, false)
    }
}

/// The header, and the rest.
fn split(image: &[u8]) -> Result<(&[u8], &[u8]), Damage> {
    match word(image, HEADER_SIZE)? {
        ..TITLE => Err(Damage::Packing),
        size => image.split_at_checked(size).ok_or(Damage::CutShort),
    }
}

fn packed(header: &[u8], body: &[u8], counts_header: bool) -> Vec<u8> {
    let packed = cipher(&compress_to_vec_zlib(body, ZLIB_LEVEL));
    let mut image = [header, &packed].concat();
    let size = if counts_header { image.len() } else { packed.len() };
    put_word(&mut image, UNPACKED_SIZE, body.len());
    put_word(&mut image, PACKED_SIZE, size);
    image
}

/// Enciphers or deciphers. Libraries start RC4 from a key only, and no key for this state is known.
fn cipher(bytes: &[u8]) -> Vec<u8> {
    let mut state = STATE.map(u128::to_be_bytes);
    let state = state.as_flattened_mut();
    let mut other = 0u8;
    let mut result = Vec::with_capacity(bytes.len());
    for (byte, count) in bytes.iter().zip(1usize..) {
        let own = count % state.len();
        other = other.wrapping_add(state[own]);
        state.swap(own, other.into());
        result.push(byte ^ state[usize::from(state[own].wrapping_add(state[usize::from(other)]))]);
    }
    result
}
