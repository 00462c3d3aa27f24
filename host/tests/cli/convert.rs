//! `convert`. The scenario `exports` shows that exported codes act as the originals do.

use crate::Folder;
use fastrand::Rng;
use std::fs;

const HEAD: &str = "\"G /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\n";
const HOOK: &str = "M\n90100100 0C040000\n";
const CARS: &str = "[Car]\n82=Van\n84=Stinger\nCars\nSpawn #1 // fast\n20275FB4 2404$Car\n";

/// Checks that list → blob → text → blob gives the same games.
pub fn assert_text_is_lossless(folder: &Folder, input: &str) {
    folder.out(&["compile", input, "-o", "one.blob"]);
    folder.ok("convert one.blob --to text -o back.txt");
    folder.ok("compile back.txt -o two.blob");
    let games = |name: &str| {
        let bytes = fs::read(folder.path(name)).unwrap();
        Vec::from_iter(ps2cheat_blob::Blob::open(&bytes).unwrap().lists())
    };
    assert!(games("one.blob") == games("two.blob"));
}

#[test]
fn text_loses_nothing_even_when_titles_look_like_syntax() {
    assert_text_is_lossless(
        &Folder::with_list(include_str!("../../../examples/showcase.txt")),
        "list.txt",
    );
    let texts = [
        "",
        " x",
        "a\nb",
        "\"Q\"",
        "20100000 00000001",
        "[M]",
        "01=One",
        "// c",
        "a // b",
        "/* c",
        "*/",
        "range 0 to 1",
        "T /ID SLUS_200.62",
        "#",
        "//@end",
        "Enable Code",
        "patch=1",
        "é",
    ];
    let lines = [
        "20100000 00000001",
        "20100002 00000001",
        "2010000 00000001",
        "20100000 12$M",
        "20100000 $None",
        "90100100 0C040000",
        "E001${M} 00100000",
        "1A11330E 000003E7",
        "00100000 000000??",
    ];
    let mut rng = Rng::with_seed(1);
    let line = |_| {
        let text = serde_json::Value::from(texts[rng.usize(..texts.len())]);
        match rng.u8(..16) {
            0 => format!("//@game {text}\n[M]\n//@entry 1 {text}\n"),
            kind @ 1..8 => format!(
                "//@{} {text}\n",
                ["group", "either", "end", "cheat", "cheat", "note", "author"]
                    [usize::from(kind - 1)]
            ),
            8 => "Heading\n".into(),
            _ => format!("{}\n", lines[rng.usize(..lines.len())]),
        }
    };
    assert_text_is_lossless(
        &Folder::with_list((0..5000).map(line).collect::<String>()),
        "list.txt",
    );
}

#[test]
fn folding_names_the_map_and_shares_it() {
    let cheat =
        |slot: u8, (value, item)| format!("Slot {slot} Has {item}\n2010000{slot} 2404000{value}\n");
    let cheats = [0, 4].map(|slot| {
        (1..).zip(["Rope", "Flare", "Oar"]).map(|item| cheat(slot, item)).collect::<String>()
    });
    let folder = Folder::with_list(format!("\"G\"\n{}", cheats.concat()));
    folder.ok("convert list.txt --to text --fold -o out.txt");
    assert_eq!(
        folder.text("out.txt"),
        "\"G\"\n\n[Slot_0_Has]\n01=Rope\n02=Flare\n03=Oar\n\n\
         Slot 0 Has...\n20100000 2404$Slot_0_Has\nSlot 4 Has...\n20100004 2404$Slot_0_Has\n"
    );
}

#[test]
fn text_can_be_cut_down_to_a_selection() {
    let folder = Folder::with_list(format!("\"G\"\nOther\n20100000 00000001\n{CARS}"));
    folder.ok("convert list.txt --to text -o out.txt --cheat @3 --pick Car=Van");
    assert_eq!(folder.text("out.txt"), "\"G\"\nCars\nSpawn #1 (Van)\n20275FB4 24040082\n");
}

#[test]
fn opl_gets_the_chosen_value_and_a_hook_from_another_list() {
    let folder = Folder::with_list(format!("{HEAD}{CARS}"));
    let convert = "convert list.txt --to opl -o usb --game G --cheat @2 --pick Car=Stinger";
    folder.fails(convert, "type 9 master code");
    folder.write("masters/SLUS_200.62.cht", HOOK);
    folder.ok(&convert.replace("list.txt", "list.txt masters"));
    assert_eq!(
        folder.text("usb/CHT/SLUS_200.62.cht"),
        format!(
            "{HEAD}\nMastercode\n90100100 0C040000\n\nSpawn No.1 (Stinger)\n20275FB4 24040084\n"
        )
    );
}

#[test]
fn what_opl_cannot_run_is_refused_with_the_reason() {
    let cases = [
        ("60100000 00000001\n00020002 00000004\n00000008 00000000", "more than one pointer"),
        ("A0100000 00000001", "only once"),
        ("B0000000 00000010\n20100000 00000001", "type B"),
        ("40100000 01000002\n00000000 00000000", "256 lines, and OPL's limit is 250"),
        ("80100000 FFFF0002\n00000001 00000001", "more than 20000 lines"),
        ("20100002 00000001", "not a multiple"),
    ];
    for (lines, reason) in cases {
        let folder = Folder::with_list(format!("{HEAD}{HOOK}C\n{lines}\n"));
        folder.fails("convert list.txt --to opl -o usb --cheat C", reason);
        assert!(!folder.path("usb").exists());
    }
    let folder =
        Folder::with_list(format!("{HEAD}{HOOK}Good\n20100000 00000001\nOnce\n{}\n", cases[1].0));
    folder.fails("convert list.txt --to opl -o usb --strict", "only once");
    assert!(folder.run(&["check", "list.txt"]).err.contains("OPL and PCSX2 ignore type A"));
    folder.ok("convert list.txt --to opl -o usb");
}

#[test]
fn a_pnach_has_a_group_for_each_map_and_no_label_twice() {
    let twins = "//@cheat \"A\\\\B\\npatch=//x\"\n20100000 00000001\n".repeat(2);
    let folder = Folder::with_list(format!("{HEAD}{HOOK}{twins}{CARS}"));
    folder.ok("convert list.txt --to pnach -o cheats");
    let text = folder.text("cheats/SLUS-20062_7EA439F5_ps2cheat.pnach");
    let labels: Vec<_> = text.lines().filter(|line| line.starts_with('[')).collect();
    assert_eq!(
        labels,
        [
            "[A/B patch=/x]",
            "[A/B patch=/x (2)]",
            "[Cars\\Spawn #1\\Van]",
            "[Cars\\Spawn #1\\Stinger]"
        ]
    );
    assert!(
        text.ends_with("patch=1,EE,20275FB4,extended,24040084\n") && !text.contains("90100100")
    );
}

#[test]
fn a_vast_or_nameless_export_is_refused() {
    let entries: String = (0..256).map(|value| format!("{value:02X}=Value {value}\n")).collect();
    let maps = ["A", "B", "C"].map(|name| format!("[{name}]\n{entries}")).concat();
    let folder = Folder::with_list(format!("{HEAD}{maps}C\n20100000 00${{A:2}}${{B:2}}${{C:2}}\n"));
    folder.fails("convert list.txt --to pnach -o cheats", "more than 20000 combinations");
    folder.ok("convert list.txt --to pnach -o cheats --pick A=1 --pick B=2");
    Folder::with_list(format!("\"G\"\n{CARS}"))
        .fails("convert list.txt --to pnach -o cheats", "--against");
}

#[test]
fn a_pnach_lists_every_record_but_only_the_default_of_a_long_range() {
    let folder = Folder::with_list(include_str!("../../../examples/showcase.txt"));
    folder.ok("convert list.txt --to pnach -o out.pnach --link TEST-00001=TEST-00001_12345678");
    let text = folder.text("out.pnach");
    assert_eq!(text.matches("[Cargo\\Slot Holds Item\\").count(), 99 * 4);
    assert!(text.matches("Set Money").count() == 1 && text.contains("[World\\Set Money\\1000]"));
}

#[test]
fn a_file_that_an_export_finds_in_its_folder_is_kept_as_a_backup() {
    let folder = Folder::with_list(format!("{HEAD}{HOOK}New\n20100000 00000001\n"));
    let mine = "Mine\n20200000 00000001\n";
    for (to, name) in
        [("opl", "CHT/SLUS_200.62.cht"), ("pnach", "SLUS-20062_7EA439F5_ps2cheat.pnach")]
    {
        folder.write(&format!("{to}/{name}"), mine);
        for _ in 0..2 {
            folder.ok(&format!("convert list.txt --to {to} -o {to}"));
        }
        assert_eq!(folder.text(&format!("{to}/{name}.1.bak")), mine);
        assert!(!folder.path(&format!("{to}/{name}.2.bak")).exists());
        assert!(folder.ok(&format!("check {to}")).starts_with("1 game, 1 cheat,"));
    }
}
