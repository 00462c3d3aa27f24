//! `identify`, and `--against`.

use crate::Folder;
use testbed::disc::{BOOT_FILE, TestDisc};

fn elf() -> Vec<u8> {
    program(&[0x0C04_0000, 1])
}

/// An ELF that loads `code` at 00100100, and ends in two stray bytes.
pub fn program(code: &[u32]) -> Vec<u8> {
    let size = 4 * code.len() as u32;
    let header =
        [0x464C_457F, 0x0001_0101, 0, 0, 0x0008_0002, 1, 0x10_0100, 52, 0, 0, 0x0020_0034, 1, 0];
    let segment = [1, 84, 0x10_0100, 0x10_0100, size, size, 7, 4];
    let words = header.into_iter().chain(segment).chain(code.iter().copied());
    words.flat_map(u32::to_le_bytes).chain([0xAA, 0xBB]).collect()
}

const CHECKSUM: &str = "4A71452B";

fn with_disc(list: &str) -> Folder {
    let folder = Folder::with_list(list);
    let settings = format!("BOOT2=cdrom0:\\{};1\r\nVER = 1.00\r\n", BOOT_FILE.to_lowercase());
    folder.write(
        "game.iso",
        TestDisc::ps1().with("SYSTEM.CNF", settings).with(BOOT_FILE, elf()).image().unwrap(),
    );
    folder
}

#[test]
fn an_iso_a_raw_cd_and_an_elf_are_the_same_game() {
    let folder = with_disc("");
    let iso = std::fs::read(folder.path("game.iso")).unwrap();
    folder.write(
        "My Game.bin",
        iso.chunks(2048).flat_map(|data| [&[7; 24], data, &[7; 280]].concat()).collect::<Vec<_>>(),
    );
    folder.write("game.cue", "FILE \"My Game.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n");
    folder.write(BOOT_FILE, elf());
    for file in ["game.iso", "game.cue", BOOT_FILE] {
        let out = folder.ok(&format!("identify {file}"));
        assert!(
            out.starts_with(&format!("serial    TEST-00001\nchecksum  {CHECKSUM}\nboot ELF  ")),
            "{out}"
        );
    }
    folder.write("ps1.iso", TestDisc::ps1().image().unwrap());
    folder.fails("identify ps1.iso", "PS1 disc");
    folder.write("cut.iso", &iso[..17 * 2048]);
    folder.fails("identify cut.iso", "cut off");
    folder.fails("identify list.txt", "neither a disc image nor an ELF");
}

/// The fixtures are `game.iso` as `chdman` packs it: with `createcd` from raw sectors, with `createcd` from
/// plain ones, and with `createraw` as for a DVD.
#[test]
fn each_kind_of_chd_is_the_same_game() {
    let folder = Folder::with_list("");
    let images: [&[u8]; 3] = [
        include_bytes!("../fixtures/raw-cd.chd"),
        include_bytes!("../fixtures/plain-cd.chd"),
        include_bytes!("../fixtures/dvd.chd"),
    ];
    for image in images {
        folder.write("game.chd", image);
        assert!(
            folder.ok("identify game.chd").contains(&format!("TEST-00001\nchecksum  {CHECKSUM}"))
        );
        folder.write("game.chd", &image[..image.len() / 2]);
        folder.fails("identify game.chd", "damaged or cut off");
    }
}

#[test]
fn a_cue_sheet_is_read_as_people_save_it() {
    let folder = with_disc("");
    std::fs::rename(folder.path("game.iso"), folder.path("Café Game.bin")).unwrap();
    let sheets: [&[u8]; 6] = [
        "FILE \"Café Game.bin\" BINARY \r\n".as_bytes(),
        "\u{FEFF}file\t\"CAFÉ GAME.BIN\"\tbinary\n".as_bytes(),
        "REM FILE \"other.bin\" BINARY\rFILE Café Game.bin BINARY\r".as_bytes(),
        "FILE \"D:\\My Rips\\Café Game.bin\" BINARY\r\n".as_bytes(),
        "FILE \"Café Game.bin\" BINARY\nFILE \"Track 2.bin\" BINARY\n".as_bytes(),
        b"FILE \"Caf\xE9 Game.bin\" BINARY\r\n",
    ];
    for sheet in sheets {
        folder.write("game.CUE", sheet);
        assert!(folder.ok("identify game.CUE").contains(CHECKSUM), "{}", sheet.escape_ascii());
    }
    folder.write("game.cue", "FILE \"gone.bin\" BINARY\n");
    folder.fails("identify game.cue", "names gone.bin, which is not beside it");
}

#[test]
fn check_says_what_does_not_suit_the_disc() {
    let cases = [
        ("TEST_000.01", CHECKSUM, "0C040000", "matches game.iso: serial, CRC, master code"),
        ("SLES_500.00", CHECKSUM, "0C040000", "another disc or region: this is TEST-00001"),
        ("TEST_000.01", "11111111", "0C040000", "another revision"),
        (
            "TEST_000.01",
            "",
            "0C040001",
            "expects 0C040001 at 00100100, where this game has 0C040000",
        ),
    ];
    for (serial, checksum, word, message) in cases {
        let folder =
            with_disc(&format!("\"G /ID {serial}\"\n//ELF CRC {checksum}\nM\n90100100 {word}\n"));
        let outcome = folder.run(&["check", "list.txt", "--against", "game.iso"]);
        assert!(
            outcome.code == 0 && (outcome.out.clone() + &outcome.err).contains(message),
            "{}{}",
            outcome.out,
            outcome.err
        );
    }
}

#[test]
fn an_export_is_named_after_the_disc_unless_the_list_contradicts_it() {
    let folder = with_disc("\"G\"\nM\n90100100 0C040000\nC\n20100000 00000001\n");
    folder.ok("convert list.txt --to pnach -o out --against game.iso");
    folder.ok("convert list.txt --to opl -o out --against game.iso");
    assert!(folder.path(&format!("out/TEST-00001_{CHECKSUM}_ps2cheat.pnach")).exists());
    assert!(folder.path("out/CHT/TEST_000.01.cht").exists());
    folder.fails(
        "convert list.txt --to opl -o out --against game.iso --link G=SLES-50000",
        "another disc",
    );
}

#[test]
fn opl_gets_a_hook_from_the_game_when_no_list_has_one() {
    let folder = Folder::with_list("\"G\"\nC\n20100000 00000001\n");
    folder.write(BOOT_FILE, program(&[0, 0x0060_402D, 0x0160_482D, 0xFFBF_0000, 0x0C04_0010]));
    folder.ok(&format!("convert list.txt --to opl -o out.cht --against {BOOT_FILE}"));
    assert!(folder.text("out.cht").contains("Mastercode\n90100110 0C040010\n"));
}

#[test]
fn the_right_checksum_suits_though_the_master_code_is_in_a_later_program() {
    let list = format!("\"G /ID TEST_000.01\"\n//ELF CRC {CHECKSUM}\nM\n90500000 0C140000\n");
    let folder = with_disc(&format!("{list}C\n20600000 00000001\n"));
    assert!(
        folder.ok("check list.txt --against game.iso").contains("matches game.iso: serial, CRC")
    );
    folder.ok("convert list.txt --to opl -o out.cht --against game.iso");
    assert!(folder.text("out.cht").contains("Mastercode\n90500000 0C140000\n"));
}

#[test]
fn a_pnach_has_the_letter_that_ends_a_serial_as_pcsx2_does() {
    let folder = Folder::with_list("\"G /ID SLUS_217.82\"\nC\n20100000 00000001\n");
    let disc = TestDisc::ps1().with("SYSTEM.CNF", "BOOT2 = cdrom0:\\SLUS_217.82B;1\r\n");
    folder.write("game.iso", disc.with("SLUS_217.82B", elf()).image().unwrap());
    folder.ok("convert list.txt --to pnach -o out --against game.iso");
    assert!(folder.path(&format!("out/SLUS-21782B_{CHECKSUM}_ps2cheat.pnach")).exists());
    folder.ok("convert list.txt --to pnach -o all --against .");
    assert!(folder.path(&format!("all/SLUS-21782B_{CHECKSUM}_ps2cheat.pnach")).exists());
}

#[test]
fn a_gzipped_image_is_read_as_the_plain_one_is() {
    use std::io::Write;
    let folder = Folder::with_list("\"Quay /ID SLUS_200.62\"\nMoney\n20300000 00000063\n");
    let disc =
        TestDisc::ps1().with("A.BIN", vec![7; 300_000]).with("SLUS_200.62", program(&[1, 2]));
    let image = disc.with("SYSTEM.CNF", "BOOT2 = cdrom0:\\SLUS_200.62;1\r\n").image().unwrap();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&image).unwrap();
    let packed = packer.finish().unwrap();
    folder.write("plain.iso", image);
    folder.write("games/Quay.iso.gz", &packed);
    assert_eq!(folder.ok("identify games/Quay.iso.gz"), folder.ok("identify plain.iso"));
    assert!(folder.ok("list list.txt --against games").contains(" Quay ["));
    folder.write("cut.gz", &packed[..packed.len() / 8]);
    folder.fails("identify cut.gz", "damaged or cut off");
}
