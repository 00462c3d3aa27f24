//! Enciphered codes are deciphered when that is plainly right, and raw ones never are.

use crate::Folder;
use codebreaker::{Codebreaker, cb1};
use des::cipher::{BlockCipherEncrypt, KeyInit};
use fastrand::Rng;
use serde_json::{Value, json};

type Pair = (u32, u32);

fn show((first, second): Pair) -> String {
    format!("{first:08X} {second:08X}")
}

/// Writes of every width, of which half have values that say nothing.
fn writes(seed: u64, count: usize) -> Vec<Pair> {
    let mut rng = Rng::with_seed(seed);
    let write = |_| {
        let kind = rng.u32(..3);
        let value = if rng.bool() { rng.u32(..) >> (32 - (8 << kind)) } else { rng.u32(..100) };
        (kind << 28 | rng.u32(0x10_0000..0x80_0000) & !3, value)
    };
    (0..count).map(write).collect()
}

/// A list with one cheat for each line.
fn list(header: &str, lines: impl IntoIterator<Item = Pair>) -> Folder {
    let cheats: String = lines.into_iter().map(|line| format!("Cheat\n{}\n", show(line))).collect();
    Folder::with_list(format!("\"G\"\n{header}\n{cheats}"))
}

fn shown(lines: &[Pair]) -> Value {
    lines.iter().map(|&line| json!([show(line)])).collect()
}

fn v7(lines: &[Pair]) -> Vec<Pair> {
    let mut cipher = Codebreaker::new_v7();
    lines.iter().map(|&(first, second)| cipher.encrypt_code(first, second)).collect()
}

#[test]
fn whole_lists_are_recognised_with_or_without_their_key() {
    let raw = writes(1, 400);
    let v1 = raw.iter().map(|&(first, second)| cb1::encrypt_code(first, second));
    assert_eq!(list("", v1).cheats("lines"), shown(&raw));
    assert_eq!(list("", v7(&raw)).cheats("lines"), shown(&raw));

    let mut cipher = Codebreaker::new();
    let keyed =
        [(0xBEEF_C0DE, 0x1234_5678)].iter().chain(&raw).map(|&(a, b)| cipher.encrypt_code(a, b));
    assert_eq!(list("", keyed).cheats("lines"), shown(&raw));
}

#[test]
fn raw_codes_stay_raw_beside_enciphered_ones_and_under_any_cipher() {
    let secret = writes(2, 50);
    let raw = writes(3, 600);
    let mixed = list("", v7(&secret).into_iter().chain(raw.clone()));
    assert_eq!(mixed.cheats("lines"), shown(&[secret, raw.clone()].concat()));
    for header in ["", "//@cipher cb1", "//@cipher cb7"] {
        assert_eq!(list(header, raw.clone()).cheats("lines"), shown(&raw), "{header}");
    }
}

#[test]
fn noise_is_left_alone_and_the_message_says_how_to_name_a_cipher() {
    let mut rng = Rng::with_seed(4);
    let noise: Vec<_> = (0..300).map(|_| (rng.u32(..0x9000_0000), rng.u32(..))).collect();
    let folder = list("", noise.clone());
    assert_eq!(folder.cheats("lines"), shown(&noise));
    assert!(
        folder
            .cheats("unusable")
            .as_array()
            .unwrap()
            .iter()
            .filter(|reason| reason.is_null())
            .count()
            < 3
    );

    let doubtful = list("", v7(&[(0x2012_3458, 0x1234_5678)]));
    doubtful.fails("check list.txt", "--cipher cb7");
    assert_eq!(doubtful.ok("expand list.txt --cheat Cheat --cipher cb7"), "20123458 12345678\n");
    list("", [(0x1A11_330E, 0x3E7)]).fails("check list.txt --cipher raw", "enciphered");
    assert_eq!(list("", [(0x1A11_330E, 0x3E7)]).expand("Cheat", &[]), "1023CED8 000003E7\n");
}

#[test]
fn a_raw_code_that_some_tool_deciphered_is_restored() {
    let raw = [(0x2030_0000, 1), (0x2030_0010, 2), (0x1030_0022, 99)];
    let spoilt = [raw[0], cb1::decrypt_code(raw[1].0, 2), cb1::decrypt_code(raw[2].0, 99)];
    assert_eq!(list("", spoilt).cheats("lines"), shown(&raw));
}

/// An Action Replay MAX cheat of `codes`, as a list prints it.
fn max(codes: &[Pair]) -> String {
    let scramble = |word: u32, key: u32, xor: bool| {
        let byte = |(byte, key): (u8, u8)| byte.wrapping_sub(key) ^ if xor { key } else { 0 };
        let bytes: Vec<_> =
            word.to_be_bytes().into_iter().zip(key.to_be_bytes()).map(byte).collect();
        u32::from_le_bytes(bytes.try_into().unwrap())
    };
    let mut words = vec![0x0123_4567, 0x0080_0000];
    words.extend(
        codes
            .iter()
            .flat_map(|&(a, b)| [scramble(a, 0x694F_7B45, true), scramble(b, 0x4457_657D, false)]),
    );
    let bits = words.iter().flat_map(|word| (0..32).map(move |bit| word >> bit & 1));
    let crc = bits.fold(0, |crc, bit| crc >> 1 ^ (((crc ^ bit) & 1) * 0x8408));
    words[0] |= (crc ^ crc >> 4 ^ crc >> 8 ^ crc >> 12) << 28;
    let line = |&[first, second]: &[u32; 2]| {
        let mut block = (u64::from(second) << 32 | u64::from(first)).to_le_bytes().into();
        des::Des::new(&0x1D2E_7A85_3FAB_D946_u64.to_be_bytes().into()).encrypt_block(&mut block);
        let bits = u128::from(u64::from_le_bytes(block.into()).rotate_left(32));
        let bits = bits << 1 | u128::from(bits.count_ones() % 2);
        let symbol = |place: usize| {
            b"0123456789ABCDEFGHJKMNPQRTUVWXYZ"[(bits >> (5 * place) & 31) as usize] as char
        };
        let text: String = (0..13).rev().map(symbol).collect();
        format!("{}-{}-{}\n", &text[..4], &text[4..8], &text[8..])
    };
    words.as_chunks().0.iter().map(line).collect()
}

fn max_list(lines: &str) -> Folder {
    Folder::with_list(format!("\"G\"\nC\n{lines}"))
}

#[test]
fn action_replay_max_codes_are_translated() {
    let cases: [(&[Pair], &str); 9] = [
        (
            &[(0x0010_0001, 0x63), (0x0310_0002, 0x3E7), (0x0410_0004, 7)],
            "00100001 00000063,11100002 000003E7,20100004 00000007",
        ),
        (
            &[(0x0A10_0000, 0xFBFF), (0x8410_0004, 5)],
            "E002FBFF 00100000,30400000 00100004,00000005 00000000",
        ),
        (
            &[(0x0C10_0000, 0x1122_3344), (0x8010_0004, 1)],
            "E0023344 00100000,E0011122 00100002,30000001 00100004",
        ),
        (
            &[(0x9010_0000, 1), (0x0010_0004, 2), (0, 0x4000_0000), (0x0010_0005, 3)],
            "E1010001 10100000,00100004 00000002,00100005 00000003",
        ),
        (&[(0x0010_0001, 0x0000_0463)], "00100001 00000063,50100001 00000004,00100002 00000000"),
        (&[(0x0210_0002, 0x0002_03E7)], "10100002 000003E7,50100002 00000004,00100004 00000000"),
        (&[(0x4210_0000, 0x0012_03E7)], "60100000 000003E7,00010001 00000024"),
        (&[(0x4010_0000, 0x0012_3463)], "60100000 00000063,00000001 00001234"),
        (&[(0, 0x8410_0000), (9, 0x0110_0002)], "40100000 00100002,00000009 00000001"),
    ];
    for (codes, raw) in cases {
        assert_eq!(max_list(&max(codes)).expand("C", &[]).trim().replace('\n', ","), raw);
    }
    let master = max_list(&max(&[(0x0C10_0100, 0x0C04_0000), (0xC410_0100, 0x0003_FF00)]));
    assert_eq!(master.game()["hooks"], json!(["90100100 0C040000"]));
}

#[test]
fn a_max_code_that_is_mistyped_or_has_no_raw_form_is_refused() {
    max_list(&max(&[(0x1A10_0000, 1), (0x0410_0004, 7)])).fails("check list.txt", "a signed test");
    let sound = max(&[(0x0410_0004, 7), (0x0410_0008, 8)]);
    max_list(&sound[..32]).fails("check list.txt", "checksum is wrong");
    max_list(&format!("{}O{}", &sound[..17], &sound[18..])).fails("check list.txt", "mistyped");
}

#[test]
fn an_action_replay_max_code_list_is_read() {
    let wide =
        |text: &str| text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut lines = Vec::new();
    for line in max(&[(0x0410_0004, 7)]).lines() {
        let value = |symbol| "0123456789ABCDEFGHJKMNPQRTUVWXYZ".find(symbol).map(|at| at as u128);
        let bits = line.chars().filter_map(value).fold(0, |bits, value| bits << 5 | value) >> 1;
        lines.extend([(bits >> 32) as u32, bits as u32]);
    }
    let head =
        [&b"PS2_CODELIST"[..], &words(&[0xD00D_B00B, 0, 0, 0, 1, 1, 9]), &wide("Quay"), &wide("")];
    let cheat =
        [words(&[1, 5]), wide("Oars"), wide("At sea"), vec![0; 3], words(&[4]), words(&lines)];
    let file = [head.concat(), cheat.concat()].concat();
    let folder = Folder::with_list(&file);
    assert_eq!(folder.expand("Oars", &[]), "20100004 00000007\n");
    assert_eq!(folder.cheats("note"), json!(["At sea"]));
    Folder::with_list(&file[..file.len() - 1]).fails("check list.txt", "damaged");
}

#[test]
fn another_converters_codes_come_back() {
    let Some(path) = testbed::shared("data/cipher-vectors.json") else { return };
    let vectors: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for vector in vectors {
        let lines = |name: &str| vector[name].as_array().unwrap().clone();
        let written = [lines("key_lines"), lines("enciphered")].concat();
        let cheats = written.iter().map(|line| format!("Cheat\n{}\n", line.as_str().unwrap()));
        let raw: Value = lines("raw").into_iter().map(|line| json!([line])).collect();
        assert_eq!(
            Folder::with_list(cheats.collect::<String>()).cheats("lines"),
            raw,
            "{}",
            vector["cipher"]
        );
    }
}

#[test]
fn a_code_that_could_be_either_of_two_is_refused_with_both() {
    let (first, second) = cb1::decrypt_code(0x2035_81D4, 0x2402_0001);
    let folder = list("", [(0x2023_1BF8, 1), (first, second), (0x203D_C704, 2)]);
    folder.fails("check list.txt", "could be 203581D4 24020001 as");
    folder.fails("check list.txt", ", or 208579F8 24020001 as");
}

#[test]
fn type_c_is_a_pointer_code_where_the_enable_code_makes_it_one() {
    let folder = Folder::with_list(
        "\"G\"\nEnable Code\n90100100 0C040000\nE0038C86 000802E6\n200802E8 00050C02\n\
         200802EC 00C13021\n200802F4 A4C50000\nOars\nE0011234 10310000\nC0310000 015E03E7\n",
    );
    let lines = json!([["E0021234 10310000", "60310000 000003E7", "00010001 0000015E"]]);
    assert_eq!(folder.cheats("lines"), lines);
}
