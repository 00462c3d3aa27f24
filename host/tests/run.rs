//! What `run` hands to a Flatpak of PCSX2, for which a script stands in.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

#[test]
fn a_compressed_disc_gets_its_settings_by_way_of_the_game_list() {
    let home = tempfile::tempdir().unwrap();
    let home = &home.path().canonicalize().unwrap();
    let data = |name: &str| format!(".var/app/net.pcsx2.PCSX2/config/PCSX2/{name}");
    for (name, contents) in [
        ("list.txt".into(), "\"Game\"\nRich\n20276000 00000063\n"),
        ("a:b/Game.chd".into(), "MComprHD"),
        ("flatpak".into(), "#!/bin/sh\nprintf '%s\\n' \"$@\"; /bin/cp \"$7\" menu.elf"),
        (data("inis/PCSX2.ini"), "[Folders]\nGameSettings = mine\n"),
        (data("cache/gamelist.cache"), "GLCE\x22\0\0\0\x0B\0\0\0/x/Game.chd\x0A\0\0\0SLUS-20062"),
        (data("mine/SLUS-20062_5E115FB6.ini"), "[Patches]\nEnable = Wide\n"),
    ] {
        fs::create_dir_all(home.join(&name).parent().unwrap()).unwrap();
        fs::write(home.join(&name), contents).unwrap();
    }
    fs::set_permissions(home.join("flatpak"), fs::Permissions::from_mode(0o755)).unwrap();
    let ps2cheat = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ps2cheat"));
        command.current_dir(home).envs([("HOME", home), ("PATH", home)]);
        testbed::output(command.args(arguments.split(' '))).unwrap()
    };
    let run = "run list.txt --disc a:b/Game.chd --emulator flatpak -- -batch";

    let given = ps2cheat(run).replace(home.to_str().unwrap(), "~");
    let given: Vec<_> = given.lines().collect();
    let menu = format!("{}/CHEATS.PCSX2.ELF", given[1].strip_prefix("--filesystem=").unwrap());
    let rest = [
        "--filesystem=~/a\\:b",
        "net.pcsx2.PCSX2",
        "-batch",
        "-elf",
        &menu,
        "--",
        "~/a:b/Game.chd",
    ];
    assert_eq!(given[2..], rest);
    assert!(ps2cheat("identify menu.elf").contains("A1EEA049"));

    // What the player changes while the menu's copy is in use is not lost.
    let copy = home.join(data("mine/A1EEA049.ini"));
    assert_eq!(fs::read_to_string(&copy).unwrap(), "[Patches]\nEnable = Wide\n");
    fs::write(&copy, "changed").unwrap();
    ps2cheat(run);
    assert_eq!(fs::read_to_string(&copy).unwrap(), "changed");
}
