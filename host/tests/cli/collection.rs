//! `--against` with a drive full of games.

use crate::Folder;
use ps2cheat::lists::load;
use ps2cheat_compiler::Options;
use ps2cheat_compiler::collection::TitleIndex;
use ps2cheat_disc::territory;
use ps2cheat_list::Serial;
use testbed::disc::TestDisc;

const LISTS: &str = "\
\"Harbour Run /ID SLES_500.01\"\nMoney\n20300000 00000063\nAmmo\n20300004 00000009\n\
\"HR by another /ID SLES_500.01\"\nCash\n20300000 00000063\n\
\"HR Wide\"\nMaster\n90100100 0C040001\nWide\n20300008 00003F40\n\
\"HR old /ID SLES_500.01\"\n//ELF CRC 11111111\nOld\n2030000C 00000001\n\
\"Harbour Run II PAL\"\nBoat\n20300010 00000001\n\
\"Harbour Run 2 [NTSC-U]\"\nCar\n20300014 00000001\n\
\"Harbour Run 2: Empires PAL\"\nShip\n20300020 00000001\n\
\"Harbour Run 3 PAL\"\nPlane\n20300018 00000001\n\
\"Quay /ID SLUS_200.03\"\nLives\n2030001C 00000009\n";

pub fn image(boot_file: &str, word: u32) -> Vec<u8> {
    let settings = format!("BOOT2 = cdrom0:\\{boot_file};1\r\n");
    let program = crate::discs::program(&[word, 0]);
    TestDisc::ps1().with("SYSTEM.CNF", settings).with(boot_file, program).image().unwrap()
}

/// With a drive as OPL has it.
fn with_drive() -> Folder {
    let folder = Folder::with_list(LISTS);
    folder.write("usb/DVD/SLES_500.01.Harbour Run.iso", image("SLES_500.01", 0x0C04_0001));
    folder.write("usb/DVD/Harbour Run 2 (Europe).ISO", image("SLES_500.02", 0x0C04_0002));
    folder.write("usb/CD/Nobody's Game.iso", image("SLUS_200.04", 0x0C04_0004));
    folder.write("usb/CD/Old.iso", TestDisc::ps1().image().unwrap());
    folder.write("usb/VMC/card.bin", [0xFF; 100]);
    let split = image("SLUS_200.03", 0x0C04_0003);
    let (first, second) = split.split_at(16 * 2048 + 3);
    folder.write("usb/ul.12345678.SLUS_200.03.00", first);
    folder.write("usb/ul.12345678.SLUS_200.03.01", second);
    folder.write("usb/ul.cfg", format!("{:\0<32}{:\0<32}", "Quay Quest", "ul.SLUS_200.03"));
    folder
}

#[test]
fn a_drive_gets_one_game_for_each_disc_and_a_table() {
    let folder = with_drive();
    let outcome = folder.run(&["compile", "list.txt", "--against", "usb", "-o", "my.blob"]);
    let table = "\
game                    serial      cheats  matched by           notes
Harbour Run             SLES-50001       3  serial, master code  1 for other revisions (left out)
Harbour Run 2 (Europe)  SLES-50002       0                       1 unproven (only if chosen)
Nobody's Game           SLUS-20004       0                       no matching list
Quay Quest              SLUS-20003       1  serial
";
    assert!(outcome.err.contains(table), "{}", outcome.err);
    assert!(outcome.err.contains("Old.iso: it is a PS1 disc") && !outcome.err.contains("card.bin"));

    let games = folder.ok("list my.blob");
    let titles: Vec<_> =
        games.lines().map(|line| line[7..].split(['[', '(']).next().unwrap().trim()).collect();
    assert_eq!(titles, ["Harbour Run", "Harbour Run 2", "Quay"]);
    let cheats = folder.ok("list my.blob --game @1");
    assert!(["Money", "Ammo", "Wide"].iter().all(|title| cheats.contains(title)), "{cheats}");
    assert!(!cheats.contains("Cash"));
}

#[test]
fn each_game_is_exported_as_one_file_without_what_is_unproven() {
    let folder = with_drive();
    folder.ok("convert list.txt --against usb --to pnach -o out");
    let mut files: Vec<_> = std::fs::read_dir(folder.path("out")).unwrap().flatten().collect();
    files.sort_by_key(std::fs::DirEntry::file_name);
    let names: Vec<_> =
        files.iter().map(|file| file.file_name().to_string_lossy()[..10].to_owned()).collect();
    assert_eq!(names, ["SLES-50001", "SLUS-20003"]);
    let pnach = std::fs::read_to_string(files[0].path()).unwrap();
    assert_eq!(pnach.matches("patch=").count(), 3, "{pnach}");

    folder
        .ok("convert list.txt --against usb --to opl -o usb --cheat Money --cheat Wide --game @1");
    let cht = folder.text("usb/CHT/SLES_500.01.cht");
    assert!(
        ["90100100 0C040001", "20300000 00000063", "20300008"]
            .iter()
            .all(|line| cht.contains(line))
    );
    folder.fails("build list.txt --against usb/CD", "no list matches those games");
    folder.fails("build list.txt --against usb/VMC", "there is no PS2 game in usb/VMC");
}

#[test]
fn a_title_finds_its_game_however_it_is_written_and_never_a_sequel_or_another_region() {
    let serial = |number: usize| Serial::parse(&format!("SLES-5000{number}")).unwrap();
    let titles = [
        "Grand Harbour Run III",
        "Grand Harbour Run III - Empires",
        "Captain Quay's Lost Anchor",
        "The Ferry & the Tide 2 - Low Water",
        "Pókernight Championship 2004",
        "Tide X",
        "Tide X-2",
    ];
    let catalogue = TitleIndex::new(titles.into_iter().zip((0..).map(serial)));
    for (title, wanted) in [
        ("GHR 3 PAL", Some(0)),
        ("grand_harbour_run_3 (E) [sles_500.00]", Some(0)),
        ("Grand Harbour Run 3: Empires Pal", Some(1)),
        ("Lost Anchor, The PAL", Some(2)),
        ("Ferry and Tide Two PAL/US", Some(3)),
        ("Poker Night Championship 04", Some(4)),
        ("Pokernight Champoinship 2004", Some(4)),
        ("Tide 10 PAL", Some(5)),
        ("Grand Harbour Run PAL", None),
        ("Grand Harbour Run 4 PAL", None),
        ("Grand Harbour Run 3 (USA)", None),
        ("Tide X JAP", None),
        ("PAL", None),
    ] {
        assert_eq!(catalogue.serials(title), Vec::from_iter(wanted.map(serial)), "{title}");
    }
}

/// How many of `hidden` find their own serial by title and region among the `known`, and how many only
/// another.
fn found_and_wrong(hidden: &[&Titled], known: &[&Titled]) -> (usize, usize) {
    let catalogue = TitleIndex::new(known.iter().map(|list| (list.title.as_str(), list.serial)));
    let mut found = 0;
    let mut wrong = 0;
    for Titled { title, serial, .. } in hidden {
        let serials = catalogue.serials(&format!("{title} ({})", territory(*serial).unwrap_or("")));
        if serials.contains(serial) {
            found += 1;
        } else if !serials.is_empty() {
            println!("{title}, {serial}, is taken for {}", serials[0]);
            wrong += 1;
        }
    }
    println!("{found} of {} found, and {wrong} wrong", hidden.len());
    (found, wrong)
}

struct Titled {
    title: String,
    serial: Serial,
    collection: &'static str,
    has_cheats: bool,
}

/// Of the lists that have cheats, a title and a serial, 500 are given only their title and region.
#[test]
fn real_lists_find_their_games_by_title() {
    const PATCHES: &str = "pnach/patches-sample.zip";
    let Some(corpus) = testbed::shared("corpus") else { return };
    let mut lists = Vec::new();
    for collection in
        ["opl/mastercodes.zip", "cheat-device/WIDESCREEN.zip", PATCHES, "pnach/named-sample.zip"]
    {
        for game in load(&[corpus.join(collection)], &Options::default(), None).unwrap().lists {
            let has_cheats = game.cheats().next().is_some();
            let title = game.identity.title;
            let is_named = Serial::parse(&title[..title.floor_char_boundary(10)]).is_none();
            if let Some(serial) = game.identity.serial.filter(|_| is_named) {
                lists.push(Titled { title, serial, collection, has_cheats });
            }
        }
    }
    fastrand::Rng::with_seed(2).shuffle(&mut lists);
    // A game that no other list names cannot be found by any rule.
    let is_findable = |list: &&Titled| {
        let names_it =
            |other: &Titled| other.serial == list.serial && other.collection != list.collection;
        list.has_cheats && lists.iter().any(names_it)
    };
    let findable = || lists.iter().filter(is_findable);

    let hidden = Vec::from_iter(findable().take(500));
    let is_hidden = |list: &Titled| hidden.iter().any(|&other| std::ptr::eq(other, list));
    let others = Vec::from_iter(lists.iter().filter(|list| !is_hidden(list)));
    let (found, wrong) = found_and_wrong(&hidden, &others);
    assert!(found >= 450 && wrong < 5);

    // PCSX2's patches have the freest titles, and here none of their own collection to go by.
    let patches = Vec::from_iter(findable().filter(|list| list.collection == PATCHES).take(500));
    let others = Vec::from_iter(lists.iter().filter(|list| list.collection != PATCHES));
    let (found, wrong) = found_and_wrong(&patches, &others);
    assert!(found >= 440 && wrong <= 15);
}
