//! Each code type, by example.

use crate::cheat;
use crate::ram::SparseRam;
use ps2cheat_engine::{Fault, Selected, Warning, check, plan};

const BASE: u32 = 0x40_0000;

/// The words at `BASE` after `passes`, if they started as `before`.
fn after<const N: usize>(cheats: &[Selected], before: [u32; N], passes: u32) -> [u32; N] {
    let mut plan = plan(cheats).unwrap();
    let mut ram = SparseRam::with((BASE..).step_by(4).zip(before));
    for _ in 0..passes {
        ram.pass(&mut plan);
    }
    let after = std::array::from_fn(|index| ram.get(BASE + 4 * index as u32, 4));
    assert_eq!(ram, SparseRam::with((BASE..).step_by(4).zip(after)), "something else was written");
    after
}

fn once<const N: usize>(lines: &str, before: [u32; N]) -> [u32; N] {
    after(&[cheat(lines)], before, 1)
}

#[test]
fn stores_drop_surplus_bits_and_a_zero_line_ends_nothing() {
    let lines = "00400001 123456AB / 00000000 00000001 / 10400006 1234CDEF / 20400008 01020304";
    assert_eq!(once(lines, [!0; 3]), [0xFFFF_ABFF, 0xCDEF_FFFF, 0x0102_0304]);
}

#[test]
fn additions_wrap_within_their_width_on_every_pass() {
    let lines = "30000080 00400000 / 30100001 00400002 / 30208001 00400004 / 30300001 00400006 / \
                 30400000 00400008 / 80000001 00000000 / 30500000 0040000C / 00000002 00000000";
    assert_eq!(after(&[cheat(lines)], [0; 4], 3), [0x00FD_0080, 0xFFFD_8003, 0x8000_0003, !5]);
}

#[test]
fn a_series_steps_its_address_and_value() {
    assert_eq!(once("40400000 00030002 / FFFFFFFF 00000002", [9; 5]), [!0, 9, 1, 9, 3]);
    assert_eq!(once("40400000 00000001 / 00000007 00000001", [0; 2]), [7, 0]);
    assert_eq!(once("80400001 00030002 / 000000FF 00000002", [0; 2]), [0x0100_FF00, 0x0300]);
    assert_eq!(once("80400002 00020001 / 10001234 00000101", [0; 2]), [0x1234_0000, 0x1335]);
    let long = once("40400000 012C0001 / 00000001 00000001", [0; 300]);
    assert_eq!(long, std::array::from_fn(|index| index as u32 + 1));
}

#[test]
fn a_copy_goes_up_byte_by_byte() {
    assert_eq!(once("50400000 00000004 / 00400004 00000000", [5, 6]), [5, 5]);
    let repeated = once("50400000 00000005 / 00400002 00000000", [0x4433_2211, 0]);
    assert_eq!(repeated, [0x2211_2211, 0x0011_2211]);
    assert_eq!(once("50400000 00000000 / 00400004 00000000", [!0, 0]), [!0, 0xFF]);
}

#[test]
fn pointers_are_followed_through_any_alias_of_ram() {
    let lines = "60400000 0000BEEF / 00010003 00000004 / FFFFFFFC 00000002";
    let before = [0x2040_0003, 0x8040_000C, 0x3040_000C, 0];
    assert_eq!(once(lines, before)[3], 0xBEEF_0000);
    assert_eq!(once("60400000 12345678 / 00070000 00000004", [BASE, 0]), [BASE, 0x1234_5678]);
}

#[test]
fn a_bad_pointer_skips_only_its_own_code() {
    let lines = "60400000 00000001 / 00020002 00000000 / 00000000 00000000 / 20400008 00000002";
    let bad = [0, 0x8000_0000, 0x8_0000, 0x8003_0000, 0x200_0000, 0x1000_F000, 0x7000_0000, !0];
    for pointer in bad {
        assert_eq!(once(lines, [pointer, 0, 0]), [pointer, 0, 2]);
        assert_eq!(once(lines, [BASE + 4, pointer, 0]), [BASE + 4, pointer, 2]);
    }
    assert_eq!(once("60400000 00000001 / 00020001 00000006", [BASE, 0, 0]), [BASE, 0, 0]);
    assert_eq!(once("60400000 00000001 / 00020001 00400004", [0, 0]), [0, 0]);
}

#[test]
fn bitwise_codes_touch_only_their_width() {
    let results = [0xFCFF, 0xFFFF, 0xFC0C, 0x0C0C, 0xFCF3, 0xF3F3, 0xFCF3, 0xF3F3];
    for (kind, result) in results.into_iter().enumerate() {
        assert_eq!(once(&format!("70400000 00{kind}00F0F"), [0x1234_FCFC]), [0x1234_0000 | result]);
    }
}

#[test]
fn write_once_acts_once_for_each_start_of_the_game() {
    let mut plan = plan(&[cheat("A0400000 00000063")]).unwrap();
    let mut ram = SparseRam::default();
    ram.pass(&mut plan);
    assert_eq!(ram.get(BASE, 4), 99);
    ram.set(BASE, 4, 50);
    ram.pass(&mut plan);
    assert_eq!(ram.get(BASE, 4), 50);
    plan.runner().rewind();
    ram.pass(&mut plan);
    assert_eq!(ram.get(BASE, 4), 99);
}

#[test]
fn types_b_and_c_hold_back_their_own_cheat_or_what_an_enable_code_covers() {
    let count = |address: u32| cheat(&format!("30000001 {address:08X}"));
    for (guard, counted) in [("B0000000 00000003", 2), ("C0400000 00000001", 0)] {
        let guard = cheat(&format!("{guard} / 30000001 00400004"));
        let mut cheats = [guard, count(BASE + 8), count(BASE + 12)];
        assert_eq!(after(&cheats, [0; 4], 5), [0, counted, 5, 5]);
        cheats[0].covers = 1;
        assert_eq!(after(&cheats, [0; 4], 5), [0, counted, counted, 5]);
    }
}

#[test]
fn each_test_is_unsigned_in_both_spellings_and_widths() {
    let holds = [false, true, false, true, true, false, false, true];
    for (test, holds) in holds.into_iter().enumerate() {
        for condition in [
            format!("D0400002 00{test}00001"),
            format!("D0400003 00{test}10001"),
            format!("E0010001 {test}0400002"),
            format!("E1010001 {test}0400003"),
        ] {
            let [_, wrote] = once(&format!("{condition} / 20400004 00000001"), [0x8000_0001, 0]);
            assert_eq!(wrote == 1, holds, "{condition}");
        }
    }
}

#[test]
fn a_condition_counts_lines_and_stops_at_the_end_of_its_cheat() {
    let stacked = "D0400000 00000001 / D0400000 00000001 / 20400004 00000001";
    assert_eq!(once(stacked, [0, 0]), [0, 1]);
    let hooked = "E0020001 00400000 / 90100000 0C040008 / 20400004 00000001 / 20400008 00000001";
    assert_eq!(once(hooked, [0; 3]), [0, 0, 1]);
    let cheats = ["E0FF0001 00400000 / 20400004 00000001", "20400008 00000001"].map(cheat);
    assert_eq!(after(&cheats, [0; 3], 1), [0, 0, 1]);
}

#[test]
fn later_cheats_win() {
    let cheats = ["20400000 11111111", "10400002 00002222", "00400003 00000033"].map(cheat);
    assert_eq!(after(&cheats, [0], 2), [0x3322_1111]);
}

#[test]
fn what_would_crash_another_engine_is_a_fault() {
    for (lines, fault) in [
        ("22400000 00000000", Fault::Enciphered(0x2240_0000)),
        ("20400002 00000000", Fault::Misaligned { address: BASE + 2, size: 4 }),
        ("20081FFC 00000000", Fault::Forbidden(0x8_1FFC)),
        ("30600001 00400000", Fault::UnknownOperation(6)),
        ("41FFFFFC 00020001 / 00000000 00000000", Fault::PastEnd),
        ("50400000 00000002 / 01FFFFFF 00000000", Fault::PastEnd),
        ("60400000 00000000 / 00000002 00000000", Fault::CutOff { needed: 3 }),
        ("D0400000 00000000 / 40400000 00010001 / 00000000 00000000", Fault::SplitsCode),
        ("90000010 00000000", Fault::ImplausibleHook),
        ("D0400000 00000000 / F0100008 00000000", Fault::NoEffect),
    ] {
        assert_eq!(check(&cheat(lines).lines, |_| {}).unwrap_err().what, fault, "{lines}");
    }
}

#[test]
fn what_engines_disagree_on_is_a_warning() {
    for (lines, expected) in [
        ("00400000 00000100", Warning::SurplusBits),
        ("40400000 00000001 / 00000000 00000000", Warning::ZeroCount),
        ("60400000 00000000 / 00030001 00000000", Warning::UnknownSize),
        ("70400000 00600000", Warning::UnknownOperation),
        ("80400000 00010001 / 00000000 00000000", Warning::NotPortable),
        ("D0400000 10000000 / 20400000 00000000", Warning::Overrun),
        ("D0400000 00800000 / 20400000 00000000", Warning::UnknownTest),
    ] {
        let mut warnings = Vec::new();
        check(&cheat(lines).lines, |warning| warnings.push(warning.what)).unwrap();
        assert_eq!(warnings, [expected], "{lines}");
    }
}
