//! Exports arrive where their programs look, and hold only what those can run.

use crate::Folder;
use serde_json::json;

const LIST: &str = "\"Quay /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\n[Car]\n83=Taxi\n84=Stinger\n\n\
    Mastercode\n90100100 0C040001\nWidescreen\n20300010 3F400000\nMoney\n20300000 00000063\n\
    Drive\n20300004 2404$Car\nJump\nD0300008 00400008\n2030000C 00000001\nStart\nA0300014 00000001\n";
const OURS: &str = "out/SLUS-20062_7EA439F5_ps2cheat.pnach";

#[test]
fn our_pnach_leaves_the_players_own_and_its_labels_in_force() {
    let folder = Folder::with_list(LIST);
    let theirs = "[Money]\r\npatch=1,EE,00400000,word,00000001\r\n";
    folder.write("out/SLUS-20062_7EA439F5.pnach", theirs);
    folder.write("out/SLUS-20063_11111111.pnach", "[Jump]\n");
    for _ in 0..2 {
        folder.ok("convert list.txt --to pnach -o out");
        let ours = folder.text(OURS);
        assert!(ours.contains("[Money (ps2cheat)]") && ours.contains("[Jump]"), "{ours}");
    }
    assert_eq!(folder.text("out/SLUS-20062_7EA439F5.pnach"), theirs);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 3);
}

#[test]
fn aethersx2_gets_only_what_is_chosen_with_no_label_and_no_code_that_it_lacks() {
    const FILE: &str = "out/7EA439F5_ps2cheat.pnach";
    let folder = Folder::with_list(LIST);
    folder.ok("convert list.txt --to aethersx2 -o out --cheat Drive --pick Car=Taxi --cheat Start");
    assert_eq!(
        folder.text(FILE),
        "gametitle=Quay\n\n//@cheat Drive (Taxi)\npatch=1,EE,20300004,extended,24040083\n\n\
         //@cheat Start\npatch=0,EE,20300014,extended,00000001\n"
    );
    folder.fails(
        "convert list.txt --to aethersx2 -o out --cheat Jump",
        "AetherSX2 cannot test single bits",
    );
    let said = folder.says("convert list.txt --to aethersx2 -o out");
    assert!(said.contains("AetherSX2 has no value maps"), "{said}");
    let back = Folder::with_list(folder.text(FILE));
    assert_eq!(back.cheats("title"), json!(["Widescreen", "Money", "Start"]));
}

#[test]
fn codebreaker_codes_are_encrypted_and_read_back_as_they_were() {
    let folder = Folder::with_list(LIST);
    folder.ok("convert list.txt --to codebreaker -o out --strict");
    let text = folder.text("out/SLUS-20062_7EA439F5.txt");
    assert!(
        text.contains("(Must Be On)\nB4336FA9 4DFEFB79\n") && !text.contains("20300000"),
        "{text}"
    );
    let back = Folder::with_list(text);
    assert_eq!(
        back.cheats("title"),
        json!(["Widescreen", "Money", "Drive (Taxi)", "Drive (Stinger)", "Jump", "Start"])
    );
    assert_eq!(back.expand("Drive (Stinger)", &[]), "20300004 24040084\n");
    assert_eq!(back.expand("Start", &[]), "A0300014 00000001\n");
    back.ok("convert list.txt --to opl -o a.cht --cheat Money");
    assert!(back.text("a.cht").contains("90100100 0C040001"));
    Folder::with_list("Money\n20300000 00000063\n")
        .fails("convert list.txt --to codebreaker -o out", "master code");
}

#[test]
fn we_encrypt_as_codebreakers_own_files_are() {
    let Some(files) = testbed::shared("corpus/codebreaker/cbc7") else { return };
    let folder = Folder::with_list(std::fs::read(files.join("sim2.txt")).unwrap());
    folder.ok("convert list.txt --to codebreaker -o ours.txt");
    let theirs = std::fs::read_to_string(files.join("sim2.enc")).unwrap();
    let ours = folder.text("ours.txt");
    let codes: Vec<_> =
        ours.lines().filter(|line| line.len() == 17 && line.find(' ') == Some(8)).collect();
    // Tests are rewritten as type E, and so differ.
    let same = codes.iter().filter(|code| theirs.contains(*code)).count();
    assert!(same > 5 && 2 * same > codes.len(), "{same} of {}", codes.len());
}
