//! `.psv` saves: a signed header, the folder's entry, each file's entry, then the contents.

use super::{Codec, OpenedSave};
use crate::save::CLUSTER;
use crate::{Damage, EntryDetails, GameSave, Stamp, field, put, put_word, word};
use aes::Aes128;
use aes::cipher::BlockCipherDecrypt;
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;

const MAGIC: &[u8] = b"\0VSP";
/// Offsets in the header.
const SEED: usize = 0x08;
const SIGNATURE: usize = 0x1C;
const SIGNATURE_LENGTH: usize = 20;
const SECTION_SIZE: usize = 0x38;
const CONSOLE: usize = 0x3C;
const SIZE_ON_CARD: usize = 0x40;
/// Where `icon.sys` and each of the three icons start, and their lengths.
const ICONS: usize = 0x44;
const FILE_COUNT: usize = 0x64;
const FOLDER: usize = 0x68;
const PS2_SECTION_SIZE: usize = 0x2C;
const PS2: usize = 2;
/// Offsets in an entry. The folder's has no start.
const CREATED: usize = 0x00;
const MODIFIED: usize = 0x08;
const LENGTH: usize = 0x10;
const MODE: usize = 0x14;
const NAME: usize = 0x18;
const START: usize = 0x38;
const ENTRY: usize = 0x3C;
const FIRST_FILE: usize = FOLDER + START;
/// The seed, deciphered with these by AES-CBC, is the key of the signature's HMAC-SHA1.
const SEED_KEY: u128 = 0xEA02CEEF_5BB4D299_8F611910_D77F51C6;
const SEED_IV: u128 = 0xB30FFEED_B7DC5EB7_133DA60D_1B6B2CDC;
/// The region and the serial at the start of a folder's name, as in `BASLUS-20062`.
const SERIAL_LENGTH: usize = 12;

pub struct Psv;

/// The only name under which a PlayStation 3 takes `save` as a `.psv`.
pub fn psv_file_name(save: &GameSave) -> String {
    let name = &save.folder.name;
    let (serial, rest) = name.split_at(name.len().min(SERIAL_LENGTH));
    let rest: String = rest.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("{}{rest}.PSV", String::from_utf8_lossy(serial))
}

impl Codec for Psv {
    fn recognises(&self, image: &[u8]) -> bool {
        image.starts_with(MAGIC)
    }

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage> {
        if word(image, CONSOLE)? != PS2 {
            return Err(Damage::OtherConsole);
        }
        let mut opened = OpenedSave::new(image.into(), details(&field::<START>(image, FOLDER)?)?);
        for index in 0..word(image, FILE_COUNT)? {
            let entry: [u8; ENTRY] = field(image, FIRST_FILE + index * ENTRY)?;
            opened.add(details(&entry)?, word(&entry, START)?, word(&entry, LENGTH)?)?;
        }
        Ok(opened)
    }

    fn close(&self, _: &[u8], opened: OpenedSave) -> Result<Vec<u8>, Damage> {
        Ok(signed(opened.body))
    }

    fn write(&self, save: &GameSave) -> Vec<u8> {
        let mut image = vec![0; FIRST_FILE + save.files.len() * ENTRY];
        put(&mut image, 0, MAGIC);
        put(&mut image, SEED, b"ps2cheat");
        put_word(&mut image, SECTION_SIZE, PS2_SECTION_SIZE);
        put_word(&mut image, CONSOLE, PS2);
        put_word(&mut image, SIZE_ON_CARD, save.kilobytes() * CLUSTER);
        put_word(&mut image, FILE_COUNT, save.files.len());
        put_entry(&mut image[FOLDER..], &save.folder, save.files.len() + 2);
        let icons = save.icon_files();
        for (index, file) in save.files.iter().enumerate() {
            let start = image.len();
            let entry = &mut image[FIRST_FILE + index * ENTRY..];
            put_entry(entry, &file.details, file.contents.len());
            put_word(entry, START, start);
            for role in (0..icons.len()).filter(|&role| icons[role] == Some(index)) {
                put_word(&mut image, ICONS + 8 * role, start);
                put_word(&mut image, ICONS + 8 * role + 4, file.contents.len());
            }
            image.extend(&file.contents);
        }
        signed(image)
    }

    fn has_lenient_sum(&self) -> bool {
        true
    }
}

fn details(entry: &[u8]) -> Result<EntryDetails, Damage> {
    Ok(EntryDetails {
        created: Stamp(field(entry, CREATED)?),
        modified: Stamp(field(entry, MODIFIED)?),
        ..EntryDetails::new(&entry[NAME..], u16::from_le_bytes(field(entry, MODE)?))
    })
}

fn put_entry(entry: &mut [u8], details: &EntryDetails, length: usize) {
    put(entry, CREATED, &details.created.0);
    put(entry, MODIFIED, &details.modified.0);
    put_word(entry, LENGTH, length);
    put_word(entry, MODE, details.mode.into());
    put(entry, NAME, &details.name);
}

fn signed(mut image: Vec<u8>) -> Vec<u8> {
    // The seed is a block and a part of another, which the blank signature fills up.
    put(&mut image, SIGNATURE, &[0; SIGNATURE_LENGTH]);
    let cipher = Aes128::new(&SEED_KEY.to_be_bytes().into());
    let mut key = Vec::new();
    let mut previous = SEED_IV.to_be_bytes();
    for &block in &image[SEED..].as_chunks::<16>().0[..2] {
        let mut plain = block.into();
        cipher.decrypt_block(&mut plain);
        key.extend(plain.iter().zip(previous).map(|(byte, mask)| byte ^ mask));
        previous = block;
    }
    let signer = Hmac::<Sha1>::new_from_slice(&key[..SIGNATURE_LENGTH]);
    let signature = signer.expect("HMAC takes a key of any length").chain_update(&image).finalize();
    put(&mut image, SIGNATURE, &signature.into_bytes());
    image
}
