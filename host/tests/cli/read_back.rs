//! Whatever we write reads back as the same cheats.

use crate::Folder;
use crate::convert::assert_text_is_lossless;
use fastrand::Rng;
use ps2cheat::lists::load;
use ps2cheat_compiler::Options;
use ps2cheat_engine::Line;
use std::fmt::Write;

const HEAD: &str = "\"G /ID SLUS_299.02\"\n//ELF CRC 0BADF00D\nMastercode\n90100100 0C040000\n";
const PIECES: [&str; 40] = [
    "Oars",
    "Boat Codes",
    "1280x720",
    "(2044013c 00088144 07010046)",
    "20310000 00000063",
    "20310014 nop",
    "2O310000",
    "SLPM-66679",
    "/ID SLUS_200.62",
    "Press L1 to activate.",
    "(Hold R2)",
    "Code:",
    "[UNKNOWN]",
    "Codebreaker v7+",
    "by Ann",
    "Thanks",
    "when you are in the",
    "boat",
    "Note:",
    "\"",
    "[Bait]",
    "01=Worm",
    "range 0 to 9",
    "//",
    "/*",
    "*/",
    "#",
    ";",
    "\\",
    "<b>",
    "**",
    "1\t",
    "patch=1,EE,",
    "Mastercode",
    "CRYPT_RAW",
    "!!",
    "^",
    "金",
    "GH7U-0ZJ4-3RT9P",
    "CRC: 12345678",
];

fn title(rng: &mut Rng) -> String {
    let pieces: Vec<_> = (0..rng.usize(1..4)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
    serde_json::to_string(&pieces.join(if rng.u8(..4) == 0 { "" } else { " " })).unwrap()
}

/// A list of `count` cheats, some in groups, whose titles look like syntax.
fn hostile_list(rng: &mut Rng, count: u32) -> String {
    let mut list = HEAD.to_owned();
    for number in 0..count {
        if rng.u8(..3) == 0 {
            writeln!(list, "//@end\n//@group {}", title(rng)).unwrap();
        }
        let line = Line::new(0x2031_0000 + 4 * number, 99);
        writeln!(list, "//@cheat {}\n{line}", title(rng)).unwrap();
    }
    list
}

/// The lines of each cheat in a file, which has one list and no unusable cheat.
fn cheats(folder: &Folder, name: &str) -> Vec<Vec<Line>> {
    let library = load(&[folder.path(name)], &Options::default(), None).unwrap();
    assert!(library.lists.len() == 1 && library.summary.unusable == 0, "{}", folder.text(name));
    library.lists[0].cheats().map(|(_, cheat)| cheat.lines.clone()).collect()
}

#[test]
fn hostile_titles_survive_every_format() {
    for seed in 0..12 {
        let folder = Folder::with_list(hostile_list(&mut Rng::with_seed(seed), 200));
        assert_text_is_lossless(&folder, "list.txt");
        for (format, name) in
            [("opl", "back.cht"), ("pnach", "back.pnach"), ("aethersx2", "old.pnach")]
        {
            folder.ok(&format!("convert list.txt --to {format} -o {name}"));
            assert!(cheats(&folder, name) == cheats(&folder, "list.txt"), "{}", folder.text(name));
        }
        folder.ok("convert list.txt --to codebreaker -o device.txt");
        let [mut read, mut original] = ["device.txt", "list.txt"].map(|name| cheats(&folder, name));
        read.sort_by_key(|lines| lines[0].first);
        original.sort_by_key(|lines| lines[0].first);
        assert!(read == original, "{}", folder.text("device.txt"));
        folder.ok("compile list.txt --fold -o folded.blob");
        assert_text_is_lossless(&folder, "folded.blob");
    }
}

#[test]
fn a_map_may_be_named_as_a_disc_is() {
    let folder = Folder::with_list(format!(
        "{HEAD}[SLPM_66679_In]\n00=Rope\n01=Oar\nHold\n00310000 $SLPM_66679_In\n"
    ));
    assert_eq!(folder.expand("Hold", &["SLPM_66679_In=Oar"]), "00310000 00000001\n");
    assert_text_is_lossless(&folder, "list.txt");
}

#[test]
fn digits_in_parentheses_are_part_of_a_title() {
    let folder = Folder::with_list("Wide (3c013f80 44810800 00000000)\n20310000 3C013F40\n");
    assert_eq!(folder.cheats("lines"), serde_json::json!([["20310000 3C013F40"]]));
}
