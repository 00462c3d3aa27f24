//! Boot paths, programs and the rule for whether a list fits.

use ps2cheat_disc::{
    Checksum, Disc, DiscError, Fit, IsoError, Misfit, NoBootPath, Observed, Proof, boot_path,
    serial_of, signatures,
};
use ps2cheat_engine::Hook;
use ps2cheat_list::{Identity, Serial};

const BASE: u32 = 0x10_0000;

/// An ELF that loads `code` at [`BASE`].
fn program(code: &[u32]) -> Vec<u8> {
    let size = 4 * code.len() as u32;
    let header = [0x464C_457F, 0x1_0101, 0, 0, 0x8_0002, 1, BASE, 52, 0, 0, 0x20_0034, 1, 0];
    let segment = [1, 84, BASE, BASE, size, size, 7, 4];
    [&header[..], &segment, code].concat().into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn a_boot_path_is_read_however_it_is_spaced_and_ended() {
    for text in
        ["BOOT2 = cdrom0:\\A;1\r\n", "VER=1\nboot2=cdrom0:\\A;1\0\0", "BOOT2\t=cdrom0:\\A;1"]
    {
        assert_eq!(boot_path(text.as_bytes()).as_deref(), Ok("cdrom0:\\A;1"));
    }
    assert_eq!(boot_path(b"BOOT2 = cdrom0:A;1").as_deref(), Ok("cdrom0:\\A;1"));
    assert_eq!(boot_path(b"BOOT = cdrom:\\A;1"), Err(NoBootPath::Ps1));
    assert_eq!(boot_path(b"VER = 1.00"), Err(NoBootPath::Missing));
}

#[test]
fn a_serial_is_the_start_of_the_boot_files_name() {
    for path in ["cdrom0:\\SLUS_200.62;1", "cdrom0:slus_200.62", "SLUS_200.62.ELF", "SLUS20062"] {
        assert_eq!(serial_of(path), Serial::parse("SLUS-20062"), "{path}");
    }
    assert_eq!(serial_of("cdrom0:\\MAIN.ELF;1"), None);
}

#[test]
fn the_right_checksum_outranks_a_master_code_that_is_not_in_the_boot_program() {
    let disc = Observed {
        serial: Serial::parse("SLUS-20062"),
        checksum: Some(7),
        has_master_code: Some(false),
    };
    let hooks = vec![Hook::Checked { address: 0x50_0000, word: 9 }];
    let mut list = Identity { serial: disc.serial, hooks, ..Identity::default() };
    assert_eq!(Fit::of(&list, disc).misfits, [Misfit::MasterCode { address: 0x50_0000, word: 9 }]);

    list.checksum = disc.checksum;
    assert_eq!(Fit::of(&list, disc).proofs, [Proof::Serial, Proof::Checksum]);
    assert!(Fit::of(&list, disc).is_proven());
    assert!(!Fit::of(&Identity::default(), disc).is_proven());
}

#[test]
fn every_word_is_found_at_its_address_and_counts_in_the_checksum() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let code: Vec<_> = (0..random.usize(1..40)).map(|_| random.u32(..)).collect();
        let disc = Disc::read(&mut program(&code).as_slice(), "game").unwrap();
        for (address, &word) in (BASE..).step_by(4).zip(&code) {
            assert_eq!(disc.program.word_at(address), Some(word));
        }
        for outside in [BASE - 4, BASE + 4 * code.len() as u32 - 1] {
            assert_eq!(disc.program.word_at(outside), None);
        }
        let mut checksum = Checksum::of(&program(&vec![0; code.len()]));
        checksum.add(code);
        assert_eq!(disc.program.checksum(), checksum.0);
    }
}

#[test]
fn no_damage_to_a_programs_headers_causes_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..2000 {
        let mut file = program(&[0x0060_402D, 0x0160_482D, 0x0C04_0000]);
        for _ in 0..3 {
            file[random.usize(4..84)] = [0xFF, random.u8(..)][random.usize(..2)];
        }
        match Disc::read(&mut file.as_slice(), "game") {
            Ok(disc) => {
                for [address, word] in signatures(disc.program.usual_hook().as_slice()) {
                    assert_eq!(disc.program.word_at(address), Some(word));
                }
            }
            Err(_) => refused += 1,
        }
    }
    assert!((1..2000).contains(&refused));
}

/// A CD in raw sectors: the root folder in 17, `SYSTEM.CNF` in 18, the program in 19, a folder in 20,
/// and its file in 21 and 22. Padding follows up to 30, and then an audio track that is not in the image.
fn raw_cd() -> Vec<u8> {
    fn record(name: &str, sector: u32, length: usize, flags: u8, extension: &[u8]) -> Vec<u8> {
        let mut record = vec![0; 33];
        record[2..6].copy_from_slice(&sector.to_le_bytes());
        record[10..14].copy_from_slice(&(length as u32).to_le_bytes());
        record[25] = flags;
        record[32] = name.len() as u8;
        record.extend(name.bytes());
        record.resize(record.len().next_multiple_of(2), 0);
        record.extend(extension);
        record[0] = record.len() as u8;
        record
    }
    let root = record("\0", 17, 2048, 2, &[]);
    let mut sectors = vec![Vec::new(); 30];
    sectors[16] = b"\x01CD001".to_vec();
    sectors[16].resize(156, 0);
    sectors[16][80] = 40;
    sectors[16].extend(&root);
    sectors[18] = b"BOOT2=cdrom0:\\GAME;1".to_vec();
    sectors[19] = program(&[7]);
    sectors[17] = [
        root.repeat(2),
        record("SYSTEM.CNF;1", 18, sectors[18].len(), 0, &[]),
        record("GAME;1", 19, sectors[19].len(), 0, &[]),
        record("DATA", 20, 2048, 2, &[]),
        record("SONG.DA;1", 30, 10 * 2048, 0, b"\0\0\0\0\x45\x55XA\0\0\0\0\0\0"),
    ]
    .concat();
    sectors[20] = [root.repeat(2), record("LEVEL;1", 21, 3000, 0, &[])].concat();
    let mut image = Vec::new();
    for data in sectors {
        image.extend([&[0][..], &[255; 10], &[0; 13], &data].concat());
        image.resize(image.len().next_multiple_of(2352), 0);
    }
    image
}

#[test]
fn an_image_is_cut_off_unless_it_only_lacks_padding_and_audio() {
    let image = raw_cd();
    for length in (392..=image.len()).step_by(392) {
        let is_whole = length >= 23 * 2352 && length % 2352 == 0;
        let expected = (!is_whole).then_some(DiscError::Image(IsoError::CutOff));
        assert_eq!(Disc::read(&mut &image[..length], "game.bin").err(), expected, "{length}");
    }
}
