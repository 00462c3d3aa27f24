//! What `run` hands to PCSX2, for which a script stands in.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;
use testbed::pine_stand_in::{self, SCORE};

const CHD: &[u8] = include_bytes!("fixtures/dvd.chd");
/// The checksum of its game, and the one that the menu then gets.
const GAME: &str = "4A71452B";
const MENU: &str = "B58EBAD4";
/// Prints its arguments, and keeps the ELF.
const SCRIPT: &str = "#!/bin/sh\nprintf '%s\\n' \"$@\"\n\
    while [ \"$1\" != -elf ]; do shift; done; /bin/cp \"$2\" menu.elf";

/// A user's home folder, which is also their `PATH`.
struct Home {
    path: PathBuf,
    _folder: TempDir,
}

impl Home {
    /// With a list, a CHD, and a PCSX2 that has been set up.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Self { path: folder.path().canonicalize().unwrap(), _folder: folder };
        home.write("list.txt", "\"Game\"\nRich\n20276000 00000063\n");
        home.write("game.chd", CHD);
        home.write("data/PCSX2/inis/PCSX2.ini", "");
        home.install("pcsx2");
        home
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path.join(name).parent().unwrap()).unwrap();
        fs::write(self.path.join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path.join(name)).ok()
    }

    fn install(&self, name: &str) {
        self.install_script(name, SCRIPT);
    }

    fn install_script(&self, name: &str, script: &str) {
        self.write("script", script);
        // Another test's child could inherit a file that this process has open, and keep it busy.
        fs::create_dir_all(self.path.join(name).parent().unwrap()).unwrap();
        let mut copy = Command::new("cp");
        testbed::run(copy.args(["script", name]).current_dir(&self.path)).unwrap();
        fs::set_permissions(self.path.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn ps2cheat(&self, arguments: &str) -> anyhow::Result<String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ps2cheat"));
        command.current_dir(&self.path).envs([("HOME", &self.path), ("PATH", &self.path)]);
        command.envs([("XDG_RUNTIME_DIR", &self.path), ("TMPDIR", &self.path)]);
        command.env("XDG_CONFIG_HOME", self.path.join("data"));
        let printed = testbed::output(command.args(arguments.split(' ')))?;
        Ok(printed.replace(self.path.to_str().unwrap(), "~"))
    }

    fn run(&self, disc: &str) -> anyhow::Result<String> {
        self.ps2cheat(&format!("run list.txt --emulator pcsx2 --disc {disc}"))
    }

    fn menu_checksum(&self) -> String {
        let identity = self.ps2cheat("identify menu.elf").unwrap();
        identity.lines().find_map(|line| line.strip_prefix("checksum  ")).unwrap().into()
    }
}

#[test]
fn a_gzip_image_gets_its_settings_by_way_of_a_flatpaks_game_list() {
    let home = Home::new();
    let data = |name: &str| format!(".var/app/net.pcsx2.PCSX2/config/PCSX2/{name}");
    home.install("flatpak");
    home.write("a:b/Game1.gz", [0x1F, 0x8B, 8, 0]);
    home.write(&data("inis/PCSX2.ini"), "[Folders]\nGameSettings = mine\n");
    home.write(
        &data("cache/gamelist.cache"),
        "GLCE\x22\0\0\0\x0B\0\0\0/x/Game1.gz\x0A\0\0\0SLUS-20062",
    );
    home.write(&data("mine/SLUS-20062_5E115FB6.ini"), "[Patches]\nEnable = Wide\n");

    let given =
        home.ps2cheat("run list.txt --disc a:b/Game1.gz --emulator flatpak -- -batch").unwrap();
    let given: Vec<_> = given.lines().collect();
    let menu = format!("{}/CHEATS.PCSX2.ELF", given[1].strip_prefix("--filesystem=").unwrap());
    let rest = [
        "--filesystem=~/a\\:b",
        "net.pcsx2.PCSX2",
        "-batch",
        "-elf",
        &menu,
        "--",
        "~/a:b/Game1.gz",
    ];
    assert_eq!(given[2..], rest);
    assert_eq!(home.menu_checksum(), "A1EEA049");
    assert_eq!(home.read(&data("mine/A1EEA049.ini")).unwrap(), "[Patches]\nEnable = Wide\n");
}

/// PCSX2 names savestates by that checksum.
#[test]
fn the_menus_checksum_does_not_change_with_the_list() {
    let home = Home::new();
    home.write("unread.gz", [0x1F, 0x8B, 8, 0]);
    let checksums = |list: &str| {
        home.write("list.txt", list);
        ["game.chd", "unread.gz"].map(|disc| {
            home.run(disc).unwrap();
            home.menu_checksum()
        })
    };
    let before = checksums("\"Game\"\nRich\n20276000 00000063\n");
    assert_eq!(before[0], MENU);
    assert_eq!(checksums("\"Game\"\nRicher\n20276000 000003E7\n"), before);
}

#[test]
fn the_copy_of_a_games_settings_goes_with_them_unless_the_player_changed_it() {
    let home = Home::new();
    let own = format!("data/PCSX2/gamesettings/TEST-00001_{GAME}.ini");
    let copy = format!("data/PCSX2/gamesettings/{MENU}.ini");
    for change in [None, Some("[Patches]\nEnable = Tall\n")] {
        home.write(&own, "[Patches]\nEnable = Wide\n");
        home.run("game.chd").unwrap();
        assert_eq!(home.read(&copy), home.read(&own));
        if let Some(change) = change {
            home.write(&copy, change);
            home.run("game.chd").unwrap();
        }
        fs::remove_file(home.path.join(&own)).unwrap();
        home.run("game.chd").unwrap();
        assert_eq!(home.read(&copy).as_deref(), change);
    }
}

#[test]
fn nothing_is_started_in_hardcore_mode() {
    let home = Home::new();
    let refusal = |result: anyhow::Result<String>| result.unwrap_err().to_string();
    home.write(
        "data/PCSX2/inis/PCSX2.ini",
        "[Achievements]\r\nEnabled = true\r\nChallengeMode = true\r\n",
    );
    assert!(refusal(home.run("game.chd")).contains("hardcore mode is on"));
    assert!(!home.path.join("menu.elf").exists());

    // A game's own settings count first, either way.
    let own = format!("data/PCSX2/gamesettings/TEST-00001_{GAME}.ini");
    home.write(&own, "[Achievements]\nChallengeMode = false\n");
    home.run("game.chd").unwrap();
    home.write("other/PCSX2/inis/PCSX2.ini", "[Achievements]\nEnabled = true\n");
    home.write(&own.replace("data", "other"), "[achievements]\nchallengemode=True\n");
    let elsewhere = "run list.txt --emulator pcsx2 --disc game.chd -- -datapath other";
    assert!(refusal(home.ps2cheat(elsewhere)).contains("hardcore mode is on"));
}

#[test]
fn a_link_to_a_portable_pcsx2_leads_to_its_own_settings() {
    let home = Home::new();
    home.install("portable/pcsx2-qt");
    home.write("portable/portable.ini", "");
    home.write("portable/inis/PCSX2.ini", "");
    home.write(&format!("portable/gamesettings/TEST-00001_{GAME}.ini"), "[Mine]\n");
    fs::create_dir(home.path.join("bin")).unwrap();
    symlink("../portable/pcsx2-qt", home.path.join("bin/link")).unwrap();
    home.ps2cheat("run list.txt --emulator bin/link --disc game.chd").unwrap();
    assert_eq!(home.read(&format!("portable/gamesettings/{MENU}.ini")).unwrap(), "[Mine]\n");
}

#[test]
fn pcsx2_gets_the_image_that_a_cue_sheet_names() {
    let home = Home::new();
    home.write("game.cue", "FILE \"C:\\Rips\\GAME.CHD\" BINARY \r\n");
    assert!(home.run("game.cue").unwrap().trim_end().ends_with("~/game.chd"));
}

#[test]
fn a_stat_kept_while_pcsx2_runs_the_menu_has_the_checksum_of_the_game() {
    let home = Home::new();
    pine_stand_in::serve(&home.path, MENU.into()).unwrap();
    let stat = format!("'{}' stat", env!("CARGO_BIN_EXE_ps2cheat"));
    let steps =
        format!("{stat} search {SCORE} --pcsx2 && {stat} keep Score --candidate 1 --to kept.txt");
    home.install_script("pcsx2", &format!("#!/bin/sh\n{steps}"));
    home.run("game.chd").unwrap();
    assert!(home.read("kept.txt").unwrap().contains(&format!("//ELF CRC {GAME}")));
    home.ps2cheat("check kept.txt --against game.chd").unwrap();
}
