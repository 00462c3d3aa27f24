//! `apply --memory`.

use crate::Folder;
use std::fs;

const LIST: &str = "\"Game\"\n[Car]\n83=Taxi\n84=Stinger\n\
    Car\n20275FB4 2404$Car\nEarn\n30200005 00276002\nBroken\n20275FB5 00000001\n\
    Flood\n40100000 FFFF0020\n00000001 00000000\n";

fn folder() -> Folder {
    let folder = Folder::with_list(LIST);
    fs::write(folder.path("ram.bin"), vec![0x11; 32 << 20]).unwrap();
    folder
}

fn apply<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["apply", "list.txt", "--memory", "ram.bin"], more].concat()
}

#[test]
fn only_the_reported_words_change() {
    let folder = folder();
    let cheats = ["--cheat", "Car", "--pick", "Car=Stinger", "--cheat", "Earn"];
    let report = folder.out(&apply(&[&cheats[..], &["--frames", "3", "-o", "out.bin"]].concat()));
    assert_eq!(report, "00275FB4: 11111111 -> 24040084\n00276000: 11111111 -> 11201111\n");
    let mut expected = fs::read(folder.path("ram.bin")).unwrap();
    expected[0x27_5FB4..][..4].copy_from_slice(&0x2404_0084_u32.to_le_bytes());
    expected[0x27_6002] = 0x20;
    assert!(fs::read(folder.path("out.bin")).unwrap() == expected);
}

#[test]
fn what_cannot_run_whole_is_refused_and_nothing_is_written() {
    let folder = folder();
    let refusal = |cheat, output| {
        let outcome = folder.run(&apply(&["--cheat", "Earn", "--cheat", cheat, "-o", output]));
        assert_eq!((outcome.code, outcome.out.as_str()), (1, ""));
        outcome.err
    };
    assert!(refusal("Broken", "out.bin").contains("not a multiple of 4"));
    assert!(refusal("Flood", "out.bin").contains("a quarter of each frame"));
    assert!(refusal("Earn", "ram.bin").contains("is the input"));
    fs::write(folder.path("ram.bin"), [0; 100]).unwrap();
    assert!(refusal("Earn", "out.bin").contains("33554432 bytes"));
    assert!(!folder.path("out.bin").exists());
}
