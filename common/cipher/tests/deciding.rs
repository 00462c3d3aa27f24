//! Each device's codes come back as they were, or are refused.

use fastrand::Rng;
use ps2cheat_cipher::encipher::{Printer, key_line};
use ps2cheat_cipher::{Scheme, Verdict, decide};
use ps2cheat_engine::Line;

fn lines(text: &str) -> Vec<Line> {
    let words = text.split([' ', ',']).map(|word| u32::from_str_radix(word, 16).unwrap());
    let words: Vec<_> = words.collect();
    words.chunks(2).map(|pair| Line::new(pair[0], pair[1])).collect()
}

/// The raw lines of each cheat, or `None` for one that is refused.
fn read(cheats: &[Vec<Line>], named: Option<Scheme>) -> Vec<Option<Vec<Line>>> {
    let outcome = |(verdict, written): (Verdict, &Vec<Line>)| match verdict {
        Verdict::Raw => Some(written.clone()),
        Verdict::Read(reading) => Some(reading.raw_lines()),
        Verdict::Doubtful(_) => None,
    };
    decide(cheats, named).into_iter().zip(cheats).map(outcome).collect()
}

/// Cheats of the usual kinds, all over a game's memory.
fn cheats(seed: u64, count: usize) -> Vec<Vec<Line>> {
    let mut rng = Rng::with_seed(seed);
    let mut cheats = Vec::new();
    for _ in 0..count {
        let at = rng.u32(0x10_0000..0x100_0000) & !3;
        let half = rng.u32(..0x1_0000);
        let text = match rng.u8(..8) {
            0 => format!("0{at:07X} {:X}", half >> 8),
            1 => format!("1{at:07X} {half:X}"),
            2 => format!("2{at:07X} 2402{half:04X}"),
            3 => format!("2{at:07X} 42C80000"),
            4 => format!("D{at:07X} FBFF,3020{half:04X} {at:X}"),
            5 => format!("4{at:07X} 00100001,{half:X} 0"),
            6 => format!("6{at:07X} {half:X},00010001 24"),
            _ => format!("30500000 {at:X},{half:X} 0"),
        };
        cheats.push(lines(&text));
    }
    cheats
}

#[test]
fn a_list_comes_back_whole_and_a_lone_cheat_is_right_or_refused() {
    let raw = cheats(1, 150);
    for printer in Printer::ALL {
        let printed: Vec<_> = raw.iter().map(|cheat| printer.print(cheat).unwrap()).collect();
        assert!(read(&printed, None).into_iter().eq(raw.iter().cloned().map(Some)), "{printer:?}");
        for named in [None, Some(Scheme::CodeBreaker7), Some(Scheme::ActionReplay1)] {
            for (printed, raw) in printed.chunks(1).zip(&raw) {
                let lone = read(printed, named).remove(0);
                assert!(lone.is_none_or(|lone| lone == *raw), "{printer:?} {raw:X?}");
            }
        }
    }
}

#[test]
fn devices_are_told_apart_within_one_list() {
    let raw = cheats(2, 90);
    let printers = Printer::ALL.into_iter().flat_map(|printer| [printer; 10]);
    let printed: Vec<_> = printers.zip(&raw).filter_map(|(one, cheat)| one.print(cheat)).collect();
    assert!(read(&printed, None).into_iter().eq(raw.into_iter().map(Some)));
}

#[test]
fn any_action_replay_key_is_followed_and_noise_comes_of_none() {
    let mut rng = Rng::with_seed(3);
    let raw = cheats(3, 12);
    for _ in 0..40 {
        let key = rng.u32(..) & 0x071F_071F;
        let print = |cheat: &Vec<Line>| Printer::ActionReplay(key).print(cheat).unwrap();
        let mut printed: Vec<_> = raw.iter().map(print).collect();
        printed[0].insert(0, key_line(key));
        assert!(read(&printed, None).into_iter().eq(raw.iter().cloned().map(Some)), "{key:08X}");
    }
    let noise: Vec<_> = (0..300).map(|_| vec![Line::new(rng.u32(..), rng.u32(..))]).collect();
    for named in [None, Some(Scheme::CodeBreaker7), Some(Scheme::GameShark3)] {
        assert!(read(&noise, named).iter().all(Option::is_none), "{named:?}");
    }
}

#[test]
fn each_devices_own_code_types_are_translated() {
    // Key 0 changes no digit.
    let as_printed = |text| [vec![key_line(0)], lines(text)].concat();
    let cases = [
        ("30100005 00300010", "30000005 00300010"),
        ("30600000 00300010,00000100 00000000", "30500000 00300010,00000100 00000000"),
        ("62300010 01000000,00000024 000F423F", "61300010 000F423F,00020001 00000024"),
        ("80120001 00120000,0C048100 00000000", "90120000 0C048100"),
    ];
    for (printed, raw) in cases {
        assert_eq!(read(&[as_printed(printed)], None), [Some(lines(raw))]);
    }
}

#[test]
fn a_gameshark_checksum_refuses_a_mistyped_cheat() {
    let mut printed = Printer::GameShark5.print(&lines("20300010 000F423F")).unwrap();
    printed[1].second ^= 1;
    assert_eq!(read(&[printed], None), [None]);
}
