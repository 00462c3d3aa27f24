//! Damaged and forged CHDs.

use ps2cheat_disc::{ReadAt, UnpackedImage};
use std::io::{self, Cursor};

/// From `chdman createraw` and `createcd`, with a hunk in each of their codecs.
const SAMPLES: [&[u8]; 2] =
    [include_bytes!("fixtures/raw-codecs.chd"), include_bytes!("fixtures/cd-codecs.chd")];
const HEADER_SIZE: usize = 124;

fn unpack(file: &[u8]) -> io::Result<Vec<u8>> {
    let mut image = vec![0; 1 << 17];
    let count = UnpackedImage::open(Cursor::new(file))?.unwrap().read_at(0, &mut image)?;
    image.truncate(count);
    Ok(image)
}

/// A CHD of `size` bytes in hunks of 2,048, which has nothing but this `map`.
fn forged(size: u64, map: &[u8]) -> Vec<u8> {
    let mut file = SAMPLES[0][..HEADER_SIZE].to_vec();
    file[32..40].copy_from_slice(&size.to_be_bytes());
    file[40..48].copy_from_slice(&(HEADER_SIZE as u64).to_be_bytes());
    file[56..60].copy_from_slice(&2048_u32.to_be_bytes());
    file.extend(map);
    file
}

/// A compressed map that claims this `length` and `crc`, and whose numbers have eight bits.
fn map(length: u32, crc: u16, bits: &[u8]) -> Vec<u8> {
    [&length.to_be_bytes()[..], &[0; 6], &crc.to_be_bytes(), &[8, 8, 8, 0], bits].concat()
}

fn assert_damaged(file: &[u8]) {
    assert_eq!(unpack(file).unwrap_err().to_string(), "the compressed image is damaged or cut off");
}

#[test]
fn damage_is_an_error_or_changes_no_data() {
    let mut random = fastrand::Rng::with_seed(1);
    for sample in SAMPLES {
        let image = unpack(sample).unwrap();
        for place in 4..sample.len() {
            let mut file = sample.to_vec();
            file[place] ^= random.u8(1..);
            // The header's size of the image has no checksum, so the image may come out shorter.
            assert!(unpack(&file).ok().is_none_or(|read| image.starts_with(&read)), "{place}");
        }
    }
}

#[test]
fn a_chd_that_is_cut_off_is_an_error() {
    for sample in SAMPLES {
        for length in 4..sample.len() {
            assert_damaged(&sample[..length]);
        }
    }
}

#[test]
fn a_huge_map_is_refused_before_it_is_allocated() {
    /// Each code stands for itself, in four bits.
    const TREE: [u8; 8] = [0x44; 8];
    let hunks_for_8_gb = (8 << 30) / 12;
    assert_damaged(&forged(hunks_for_8_gb * 2048, &map(8, 0, &TREE)));
    assert_damaged(&forged(u64::MAX, &map(8, 0, &TREE)));
    assert_damaged(&forged(2048, &map(u32::MAX, 0, &TREE)));
}

#[test]
fn a_map_with_too_many_codes_is_an_error() {
    let too_long_a_run = [0x14, 0xF0];
    assert_damaged(&forged(2048, &map(2, 0, &too_long_a_run)));
    let sixteen_codes_of_one_bit = [0x11; 16];
    assert_damaged(&forged(2048, &map(16, 0, &sixteen_codes_of_one_bit)));
}

#[test]
fn a_hunk_that_is_a_copy_of_itself_is_an_error() {
    let tree_and_copy_of_hunk_0 = [0x44, 0x44, 0x44, 0x44, 0x44, 0x44, 0x44, 0x44, 0x50, 0x00];
    let file = forged(2048, &map(10, 0x8A58, &tree_and_copy_of_hunk_0));
    assert!(UnpackedImage::open(Cursor::new(&file)).is_ok());
    assert_damaged(&file);
}
