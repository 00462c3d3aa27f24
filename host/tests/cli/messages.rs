//! Commands speak of what was asked, and say what they leave out.

use crate::Folder;

const TWO_GAMES: &str = "\"Sound /ID SLUS_299.02\"\nM\n90100100 0C040000\nOars\n20310000 00000063\n\
                         \"Faulty /ID SLUS_299.03\"\nM\n90100100 0C040000\nOars\n20310002 00000063\n\
                         Sails\n10310004 000003E7\n";

fn said(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.run(&arguments.split(' ').collect::<Vec<_>>());
    assert!(outcome.code == 0 && !outcome.err.contains("error:"), "{}", outcome.err);
    outcome.err
}

#[test]
fn a_command_about_one_game_or_cheat_reports_on_that_alone() {
    let folder = Folder::with_list(TWO_GAMES);
    for format in ["text", "opl", "neutrino"] {
        let call =
            |more| said(&folder, &format!("convert list.txt --to {format} -o {format}-{}", more));
        assert!(call("all").contains("not a multiple of 4"));
        assert!(!call("one --game Sound --strict").contains("warning"));
        assert!(!call("cheat --game Faulty --cheat Sails --strict").contains("warning"));
    }
    assert_eq!(said(&folder, "check list.txt --game Sound"), "");
    folder.fails("check list.txt --game Faulty", "list.txt:10: error");
    assert!(said(&folder, "compile list.txt").contains("list.txt:10: warning"));
}

#[test]
fn master_codes_and_display_settings_that_opl_cannot_take_are_named() {
    let hooks: String = (1..=6).map(|n| format!("901{n}0000 0C040000\n")).collect();
    let list = format!(
        "\"G /ID SLUS_299.02\"\nM\n{hooks}Wide\n//@pcsx2 gsaspectratio=16:9\n20310000 3F400000\n"
    );
    let said = said(&Folder::with_list(list), "convert list.txt --to opl -o usb");
    assert!(
        said.contains("left out: 90160000 0C040000") && said.contains("gsaspectratio"),
        "{said}"
    );
}

#[test]
fn neutrino_gets_its_hook_and_lines_as_one_array() {
    let folder = Folder::with_list(TWO_GAMES);
    let outcome = folder.run(&["convert", "list.txt", "--to=neutrino", "-ousb", "--game=Sound"]);
    assert!(outcome.err.contains("1.8.0 and earlier ignore cheats"), "{}", outcome.err);
    let text = folder.text("usb/config/SLUS-29902.toml");
    let array: String = text.lines().map(str::trim).filter(|line| !line.starts_with('#')).collect();
    assert_eq!(array, "eecore.cheats = [0x90100100, 0x0C040000,0x20310000, 0x00000063,]");
}

#[test]
fn a_pnach_goes_to_a_pnach_whole_even_by_way_of_a_blob() {
    let sections = [
        "[Wide]\ngsaspectratio=16:9\npatch=0,EE,10310002,extended,00003F40\n",
        "[Sharp]\ngsinterlacemode=1\n",
        "[Fast]\ndpatch=0,1,1,0,1,0,2\npatch=1,EE,00310004,word,1\n",
        "[Sound]\npatch=1,IOP,00001000,word,1\n",
        "[Early]\npatch=2,EE,00310008,word,1\n",
        "[Title]\npatch=0,EE,D0310000,extended,2\npatch=0,EE,10310000,extended,3\n",
    ];
    let pnach = format!("gametitle=G\n\n{}", sections.join("\n"));
    let folder = Folder::with_list("");
    folder.write("0BADF00D.pnach", &pnach);
    folder.ok("compile 0BADF00D.pnach -o a.blob");
    folder.ok("convert a.blob --to text -o a.txt");
    folder.ok("convert a.txt --to pnach -o out --strict");
    assert_eq!(folder.text("out/0BADF00D_ps2cheat.pnach"), pnach);
}
