//! Finding checksums in seeded random files, and their lines in an editor.

use fastrand::Rng;
use ps2cheat_stat::checksum::{RepairOutcome, SaveChecksum, Suspect, find, lookalikes, repair};
use ps2cheat_stat::{Certainty, ChecksumSurvey, SearchedFile};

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

/// Small numbers and zeros.
fn stats(random: &mut Rng) -> Vec<u8> {
    (0..0x400).map(|at| if at % 4 < 2 { random.u8(..90) } else { 0 }).collect()
}

#[test]
fn a_16_bit_checksum_near_an_end_holds_up_an_edit_of_one_save_or_is_kept_right() {
    let mut random = Rng::with_seed(3);
    let methods = ["SUM8", "SUM16", "XOR16", "CRC-16/XMODEM", "CRC-16/ARC", "CRC-16/DNP"];
    for method in methods {
        let early = 0x100 + 4 * random.usize(1..16);
        let late = 4 * random.usize(1..8) + 1;
        for line in [
            format!("CHECKSUM:{early:X}:{method} as U16 from {:X} to END", early + 2),
            format!("CHECKSUM:END-{late:X}:{method} as U16 from 100 to END-{:X}", late + 1),
        ] {
            let rule: SaveChecksum = line.parse().unwrap();
            let before = save(stats(&mut random));
            let mut after = before.clone();
            after[0].bytes[0x200] ^= 0x80;
            repair(std::slice::from_ref(&rule), &before, &mut after, true);
            let survey = ChecksumSurvey::new(&after, &[], &[]);
            assert!(survey.verdict(&[]).is_in_doubt() || survey.rules() == [rule], "{line}");
        }
    }
}

#[test]
fn a_crc_16_that_is_padded_to_a_word_holds_up_an_edit_of_one_save() {
    for (field, start) in [("100", "104"), ("108", "10C")] {
        let line = format!("CHECKSUM:{field}:CRC-16/IBM-3740 as U16 from {start} to END");
        let rule: SaveChecksum = line.parse().unwrap();
        let before = save(stats(&mut Rng::with_seed(4)));
        let mut after = before.clone();
        repair(std::slice::from_ref(&rule), &before, &mut after, true);
        let survey = ChecksumSurvey::new(&after, &[], &[]);
        assert!(survey.verdict(&[]).is_in_doubt() && survey.rules() == [rule], "{line}");
    }
}

#[test]
fn one_save_never_shows_that_no_checksum_is_needed_and_two_do() {
    let gold = [0x200..0x202, 0x204..0x206];
    let first = save((0..0x400).map(|at| (at % 7) as u8).collect());
    let mut second = first.clone();
    second[0].bytes[0x300] ^= 1;
    let certainty = |now: &[SearchedFile], earlier: &[Vec<SearchedFile>]| {
        ChecksumSurvey::new(now, earlier, &gold).verdict(&[]).certainty
    };
    assert_eq!(certainty(&first, &[]), Certainty::Unknown);
    // They may differ only where a checksum does not reach.
    assert_eq!(certainty(&second, std::slice::from_ref(&first)), Certainty::Unknown);
    second[0].bytes[0x200] += 50;
    assert_eq!(certainty(&second, &[first]), Certainty::NoneSeen(2));
}

#[test]
fn a_crc_is_declared_by_its_polynomial_start_and_final_values() {
    for (rule, value) in [
        ("CRC-8 as U8 from 100 to 108 polynomial 7 start 0 final 55", &[0xA1][..]),
        ("CRC-16 as U16BE from 100 to 108 polynomial 1021 start FFFF final 0", &[0x29, 0xB1]),
        (
            "CRC-32 as U32BE from 100 to 108 polynomial 4C11DB7 start FFFFFFFF final FFFFFFFF reflected",
            &[0xCB, 0xF4, 0x39, 0x26],
        ),
    ] {
        let line = format!("CHECKSUM:109:{rule}");
        let rule: SaveChecksum = line.parse().unwrap();
        assert!(rule.is_right(&save([b"123456789", value].concat())), "{line}");
        assert_eq!(rule.to_string(), line);
    }
    for (words, advice) in [
        ("CRC-32 polynomial EDB88320", "polynomial 4C11DB7 reflected"),
        ("CRC-16", "a CRC of your own"),
        ("CRC-16 polynomial 11021", "a CRC of your own"),
        ("CRC-32 start 0", "a CRC of your own"),
        ("SUM8 polynomial 7", "a CRC of your own"),
    ] {
        let line = format!("CHECKSUM:109:{words} as U32 from 100 to 108");
        let error = line.parse::<SaveChecksum>().unwrap_err().to_string();
        assert!(error.contains(advice), "{line}: {error}");
    }
}

#[test]
fn a_lone_random_word_or_a_hash_looks_like_a_checksum_and_packed_data_does_not() {
    let mut random = Rng::with_seed(5);
    let mut noticed = 0;
    let mut mistaken = 0;
    for _ in 0..500 {
        let mut bytes = stats(&mut random);
        let place = random.choice([0..4, 8..12, 60..64, 0x3FC..0x400, 4..20]).unwrap();
        assert_eq!(lookalikes(&save(bytes.clone())), []);
        random.fill(&mut bytes[place.clone()]);
        noticed += usize::from(lookalikes(&save(bytes)) == [Suspect { file: 0, bytes: place }]);
        mistaken += lookalikes(&save(noise(&mut random))).len();
    }
    assert!(noticed > 425 && mistaken < 5, "{noticed} noticed, {mistaken} mistaken");
}
