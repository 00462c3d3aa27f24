//! `--for-all`.

use crate::Folder;
use crate::collection::image;
use ps2cheat::lists::load;
use ps2cheat_compiler::select::Runner;
use ps2cheat_compiler::{Options, Selection};
use ps2cheat_game::{GameList, PlayedOn};
use ps2cheat_list::{Origin, PatchKind};

/// A folder with a disc `SLUS_200.0N` for each of `lists`, which are the text after a game's title.
fn drive(lists: &[&str]) -> Folder {
    let folder = Folder::with_list("");
    for (number, list) in (1..).zip(lists) {
        let boot_file = format!("SLUS_200.0{number}");
        folder
            .write(&format!("usb/DVD/Game_{number}.iso"), image(&boot_file, 0x0C04_0000 + number));
        let master_code = format!("Mastercode\n90100100 0C04000{number}\n");
        folder.write(
            &format!("lists/{boot_file}.cht"),
            format!("\"G{number} /ID {boot_file}\"\n{master_code}{list}"),
        );
    }
    folder
}

fn add_pnach(folder: &Folder, number: u32, text: &str) {
    let disc = folder.ok(&format!("identify --json usb/DVD/Game_{number}.iso"));
    let disc: serde_json::Value = serde_json::from_str(&disc).unwrap();
    let [serial, checksum] = ["serial", "checksum"].map(|field| disc[field].as_str().unwrap());
    folder.write(&format!("lists/{serial}_{checksum}.pnach"), text);
}

fn line_of<'a>(table: &'a str, game: &str) -> &'a str {
    table.lines().find(|line| line.starts_with(game)).unwrap_or_else(|| panic!("{table}"))
}

#[test]
fn each_game_gets_one_patch_and_one_table_says_which_or_why_not() {
    let folder = drive(&[
        "Money\n20300000 00000063\n21:9\n20300010 3F100000\nWidescreen 16:9\n20300010 3F400000\n",
        "Widescreen 16:10\n20300010 3F555555\n",
        "HUD fix for widescreen\n20300010 3F400000\n",
        "Widescreen\n//@note Needs an EE overclock.\n20300010 3F400000\n",
        "Money\n20300000 00000063\n",
        "Widescreen\n20300012 3F400000\n",
        "Widescreen\n//@note Does not need an overclock.\n20300010 3F400000\n60 FPS\n20300020 00000001\n",
    ]);
    let table = folder.says("convert lists --against usb --for-all widescreen --to opl -o usb");
    let said = [
        "Widescreen 16:9, from an OPL file",
        "None: none is for 16:9",
        "None: the lists have only additions",
        "None: it needs an overclock",
        "None: no list has one",
        "None: address 00300012 is not a multiple of 4",
        "Widescreen, from",
    ];
    for (number, text) in (1..).zip(said) {
        assert!(line_of(&table, &format!("Game_{number}")).contains(text), "{table}");
    }
    assert!(table.contains("Widescreen: 2 of 7 games") && !table.contains("matched by"), "{table}");
    assert_eq!(std::fs::read_dir(folder.path("usb/CHT")).unwrap().count(), 2);
    assert!(
        folder
            .text("usb/CHT/SLUS_200.01.cht")
            .ends_with("0C040001\n\nWidescreen 16:9\n20300010 3F400000\n")
    );

    folder.ok("convert lists --against usb --for-all 60fps --for-all widescreen --to opl -o usb");
    assert!(
        folder.text("usb/CHT/SLUS_200.07.cht").ends_with("3F400000\n\n60 FPS\n20300020 00000001\n")
    );
    let table = folder.says("convert lists --against usb --for-all widescreen --to pnach -o pcsx2");
    assert!(line_of(&table, "Game_4").contains("Widescreen, from"), "{table}");
}

#[test]
fn a_console_gets_opls_patch_and_pcsx2_its_own() {
    let folder = drive(&["//Widescreen hack\n20300010 3F400000\n"]);
    add_pnach(
        &folder,
        1,
        "[Widescreen 16:9]\ngsaspectratio=16:9\npatch=1,EE,00300020,word,3F400000\n",
    );
    for (format, file, line) in [
        ("opl", "a.cht", "20300010"),
        ("pnach", "a.pnach", "20300020"),
        ("aethersx2", "b.pnach", "20300020"),
    ] {
        folder.ok(&format!(
            "convert lists --against usb --for-all widescreen --to {format} -o {file} --strict"
        ));
        let text = folder.text(file);
        assert!(text.contains(line) && text.matches("3F400000").count() == 1, "{text}");
    }
    assert_eq!(folder.ok("expand lists --against usb --for-all widescreen"), "20300010 3F400000\n");
}

#[test]
fn a_patch_that_the_target_cannot_run_gives_way_to_the_next() {
    let folder = drive(&["Widescreen\nA0300010 3F400000\n"]);
    folder.fails(
        "convert lists --against usb --for-all widescreen --to opl -o out",
        "None: OPL cannot write only once",
    );
    add_pnach(&folder, 1, "[Widescreen 16:9]\npatch=1,EE,00300020,word,3F400000\n");
    folder.ok("convert lists --against usb --for-all widescreen --to opl -o a.cht");
    assert!(folder.text("a.cht").contains("20300020"));
}

#[test]
fn a_game_can_differ_from_the_others() {
    let list = "Money\n20300000 00000063\nWidescreen\n20300010 3F400000\n21:9\n20300010 3F100000\n";
    let folder = drive(&[list; 3]);
    let convert = "convert lists --against usb --for-all widescreen --to opl -o out";
    let table = folder.says(&format!("{convert} --game G1 --cheat 21:9 --game G2 --cheat Money"));
    assert!(line_of(&table, "Game_1").contains("21:9, your own choice"), "{table}");
    assert!(!folder.text("out/CHT/SLUS_200.01.cht").contains("3F400000"));
    assert!(
        folder
            .text("out/CHT/SLUS_200.02.cht")
            .ends_with("00000063\n\nWidescreen\n20300010 3F400000\n")
    );
    let table = folder.says(&format!("{convert} --except G3"));
    assert!(line_of(&table, "Game_3").contains("switched off"), "{table}");
    assert!(!folder.path("out/CHT/SLUS_200.03.cht").exists());
    let table = folder.says(&format!("{convert} --game G1 --cheat 21:9 --all-games"));
    assert!(
        table.contains("3 of 3 games") && folder.path("out/CHT/SLUS_200.03.cht").exists(),
        "{table}"
    );

    let said = folder.says(&format!("{convert} --except G3 --except G1"));
    assert!(
        !folder.path("out/CHT/SLUS_200.03.cht").exists() && said.contains("removed "),
        "{said}"
    );
    assert!(
        folder.text("out/CHT/SLUS_200.01.cht").contains("21:9") && said.contains("may still have"),
        "{said}"
    );
}

#[test]
fn an_unproven_patch_is_not_taken() {
    let folder = drive(&["", ""]);
    folder.write("lists/stray.txt", "\"G1 (USA)\"\nWidescreen\n20300010 3F400000\n");
    folder.fails(
        "convert lists --against usb --for-all widescreen --to opl -o out",
        "in an unproven list",
    );
    folder.fails("expand lists --game G1 --for-all widescreen", "no such patch");
}

#[test]
fn nearly_every_real_disc_with_a_usable_patch_gets_one_and_none_gets_two() {
    let Some(corpus) = testbed::shared("corpus") else { return };
    let library = load(&[corpus], &Options::default(), None).unwrap();
    for played_on in [PlayedOn::Console, PlayedOn::Pcsx2] {
        let runner = Runner::Engine(played_on);
        let selection =
            Selection { for_all: vec![PatchKind::Widescreen], runner, ..Selection::default() };
        let [mut having, mut getting] = [0; 2];
        for game in &library.games {
            let game = selection.choose_in(&library, game).unwrap().game;
            having += usize::from(game.lists.iter().filter(|list| !list.is_unproven).any(|list| {
                let is_wide = |&whole: &usize| {
                    list.entries[whole].patch_kind() == Some(PatchKind::Widescreen)
                };
                list.wholes().filter(is_wide).any(|whole| list.fault(whole).is_none())
            }));
            getting += game.count_on();
            assert!(game.count_on() <= 1, "{:?}", game.identity);
        }
        println!("for {}: {getting} of {having}", played_on.name());
        assert!(having > 3000 && 100 * getting >= 97 * having);
    }
}

#[test]
fn a_named_variant_keeps_the_recommended_one_off_whatever_its_title() {
    let folder =
        Folder::with_list("Widescreen\n20300010 3F400000\n21:9 (no HUD fix)\n20300010 3F100000\n");
    assert_eq!(folder.ok("expand list.txt --cheat @2 --for-all widescreen"), "20300010 3F100000\n");
    Folder::with_list("Widescreen\n00300010 3F400000\n")
        .fails("expand list.txt --for-all widescreen", "writes a byte");
}

#[test]
fn the_patch_of_a_real_opl_file_is_all_of_that_file() {
    let Some(zip) = testbed::shared("corpus/opl/widescreen-sample.zip") else { return };
    let library = load(&[zip], &Options::default(), None).unwrap();
    let selection = Selection { for_all: vec![PatchKind::Widescreen], ..Selection::default() };
    let mut partial = Vec::new();
    for game in &library.games {
        let game = selection.choose_in(&library, game).unwrap().game;
        let is_left_off = |list: &GameList| {
            let mut live = list.cheats().filter(|(_, cheat)| cheat.origin != Origin::SwitchedOff);
            live.any(|(entry, _)| {
                list.chosen(entry).is_empty()
                    && list.entries[list.whole_of(entry)].patch_kind().is_none()
            })
        };
        if game.count_on() > 0 && game.lists.iter().any(is_left_off) {
            partial.push(game.identity.serial.unwrap().to_string());
        }
    }
    assert!(partial.is_empty(), "{partial:?}");
}
