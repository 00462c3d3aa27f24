//! Finding checksums in seeded random files, and their lines in an editor.

use fastrand::Rng;
use ps2cheat_stat::SearchedFile;
use ps2cheat_stat::checksum::{RepairOutcome, SaveChecksum, find, repair};

fn save(bytes: Vec<u8>) -> Vec<SearchedFile> {
    vec![SearchedFile { name: "data".into(), bytes: bytes.into() }]
}

fn noise(random: &mut Rng) -> Vec<u8> {
    (0..0x400).map(|_| random.u8(..)).collect()
}

/// Noise in which `rule` is right.
fn sealed(random: &mut Rng, rule: &SaveChecksum) -> Vec<SearchedFile> {
    let before = save(vec![0; 0x400]);
    let mut after = save(noise(random));
    for at in (0..0x400).filter(|&at| rule.overlaps(&before, &(at..at + 1))) {
        after[0].bytes[at] = 0;
    }
    assert_eq!(
        repair(std::slice::from_ref(rule), &before, &mut after, true),
        [RepairOutcome::Updated]
    );
    after
}

#[test]
fn each_sort_of_rule_is_found_from_three_saves_and_prints_as_it_was_written() {
    let mut random = Rng::with_seed(1);
    for line in [
        "END-3:CRC-32 as U32BE from 100 to END-4",
        "100:SUM8 as U16 from 102 to END",
        "END:SUM8 as U8 from 100 to END-1",
        "108:CRC-32/BZIP2 as U32 from 100 to END skipping",
        "120:CRC-32/ISCSI as U32 from 100 to END",
        "END-7:CRC-16/GENIBUS as U16 from 140 to END-8",
        "104:SUM32 as U32BE from 108 to 2FF inverted",
        "110:CRC-16/ARC as U16 from 112 to 20B slots 4 every FC",
        "100:CRC-32 as U32 from 110 to 20B slots 4 every FC listed 4",
    ] {
        let line = format!("CHECKSUM:{line}");
        let rule: SaveChecksum = line.parse().unwrap();
        let saves = [(); 3].map(|()| sealed(&mut random, &rule));
        let found = find(&saves[0], &saves[1..]);
        assert_eq!(Vec::from_iter(found.iter().map(|found| found.checksum.to_string())), [line]);
    }
}

#[test]
fn methods_give_the_check_values_of_the_catalogue() {
    for (rule, value) in [
        ("CRC-16/XMODEM as U16BE", &[0x31, 0xC3][..]),
        ("crc32/mpeg-2 as U32BE", &[0x03, 0x76, 0xE6, 0xE7]),
        ("XOR8 as U8", &[0x31]),
        ("SUM8 as U16 negated", &[0x23, 0xFE]),
    ] {
        let rule: SaveChecksum = format!("CHECKSUM:109:{rule} from 100 to 108").parse().unwrap();
        assert!(rule.is_right(&save([b"123456789", value].concat())), "{rule}");
    }
}

#[test]
fn chance_and_copies_are_no_checksum() {
    let mut random = Rng::with_seed(2);
    for length in [0, 1, 2, 3, 5, 17, 64, 255] {
        assert_eq!(find(&save(vec![0; length]), &[save(vec![1; length])]), []);
    }
    let mut copy = vec![0; 64];
    copy[0] = 100;
    copy[4] = 100;
    assert_eq!(find(&save(copy), &[]), []);
    for _ in 0..10 {
        assert_eq!(find(&save(noise(&mut random)), &[save(noise(&mut random))]), []);
    }
}
