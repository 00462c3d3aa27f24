//! `hex` and the questions of `stat run`, in a real terminal.

#![cfg(unix)]

use crate::editors::party;
use crate::{Folder, PS2CHEAT, save, summed, with};
use std::process::Command;
use std::time::{Duration, Instant};

/// A tmux server of our own with one command in it, which prints `ended` with its status.
struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    fn start(folder: &'a Folder, arguments: &str) -> Self {
        testbed::setup::system_program("tmux", "tmux").unwrap();
        let terminal = Self(folder);
        let script = format!("'{PS2CHEAT}' {arguments}; echo ended $?; read _");
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.current_dir(&self.0.0).args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("tmux"));
        testbed::output(tmux.args(arguments)).unwrap_or_default()
    }

    /// Presses `keys`, as tmux names them, and waits until the screen has `text`.
    #[track_caller]
    fn press(&self, keys: &str, text: &str) {
        self.tmux(&Vec::from_iter(["send-keys"].into_iter().chain(keys.split_whitespace())));
        let start = Instant::now();
        while let screen = self.tmux(&["capture-pane", "-p"])
            && !screen.contains(text)
        {
            assert!(start.elapsed() < Duration::from_secs(60), "no {text:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn the_hex_editor_finds_edits_undoes_and_saves() {
    let folder = Folder::new();
    let body = save(0x1000, &[(0x10, b"Hero"), (0x800, &[0x04, 0xD2]), (0xF00, b"Hero")]);
    folder.write("a.sav", summed(body.clone()));
    let terminal = Terminal::start(&folder, "hex a.sav");
    terminal.press("", "00000010  48 65 72 6F EE EE EE EE  EE EE EE EE EE EE EE EE  Hero....");
    terminal.press("C-f 1234 Enter", "found 1234 as I16BE");
    terminal.press("270f", "00000800  27 0F EE");
    terminal.press("C-f Tab Hero Enter", "0x00000F00");
    terminal.press("C-n", "0x00000010");
    terminal.press("Tab Zany C-z C-z C-z C-y", "Zaro");
    terminal.press("C-g 2000 Enter", "from 0 to 1003");
    terminal.press("C-g 0xfff Enter", "0x00000FFF");
    terminal.press("C-q", "Save before leaving?");
    assert_eq!(folder.read("a.sav"), summed(body.clone()));
    terminal.press("y", "ended 0");
    assert_eq!(
        folder.read("a.sav"),
        summed(with(body.clone(), &[(0x10, b"Za"), (0x800, &[0x27, 0x0F])]))
    );
    assert_eq!(folder.read("a.sav.1.bak"), summed(body));
    folder.fails("hex a.sav", "needs a terminal");
}

#[test]
fn the_hex_editor_does_not_write_over_a_newer_save() {
    let folder = Folder::new();
    folder.write("a.sav", [1, 2]);
    let terminal = Terminal::start(&folder, "hex a.sav");
    terminal.press("", "01 02");
    folder.write("a.sav", [1, 3]);
    terminal.press("ff C-s", "has changed since it was read");
    terminal.press("C-q n", "ended 0");
    assert_eq!(folder.read("a.sav"), [1, 3]);
}

#[test]
fn an_editor_asks_until_each_answer_is_right_and_writes_after_the_last() {
    let (folder, bytes) = party();
    let terminal = Terminal::start(&folder, "stat run P.CHT p.sav");
    terminal.press("", "Gold (-32768 to 32767) [-2]:");
    terminal.press("500 Enter", "Which character (1-3):");
    terminal.press("4 Enter", "there is no record 4");
    terminal.press("2 Enter", "Hit Points (-32768 to 32767) [20]:");
    terminal.press("Enter", "Level: now (1 to 99) [2]:");
    terminal.press("100 Enter", "from 1 to 99");
    terminal.press("50 Enter", "Weapon (Fists, Épée) [Épée]:");
    assert_eq!(folder.read("p.sav"), bytes);
    terminal.press("fists Enter", "ended 0");
    assert_eq!(folder.read("p.sav"), with(bytes, &[(0, &[0xF4, 1]), (0x22, &[50, 0])]));
}

#[test]
fn the_hex_editor_names_what_looks_like_a_checksum_before_it_saves() {
    let folder = Folder::new();
    let bytes = save(0x100, &[(8, &[0xE4, 0x71, 0x3C, 0x9A])]);
    folder.write("a.sav", &bytes);
    let terminal = Terminal::start(&folder, "hex a.sav");
    terminal.press("", "E4 71 3C 9A");
    terminal.press("01 C-s", "Save again to go ahead");
    assert_eq!(folder.read("a.sav"), bytes);
    terminal.press("C-s", "wrote a.sav");
    assert_eq!(folder.read("a.sav"), with(bytes, &[(0, &[1])]));
}

#[test]
fn an_editor_says_how_the_checksum_stands_for_the_record_that_was_chosen() {
    let folder = Folder::new();
    let rules = "CHECKSUM:UNKNOWN\nCHECKSUM:100:SUM8 as U8 from 101 to 10F";
    folder.write("P.CHT", format!("{rules}\nRECORD:10:Which hero\nU8:104:Level"));
    folder.write("p.sav", [0; 32]);
    let terminal = Terminal::start(&folder, "stat run P.CHT p.sav");
    terminal.press("", "Which hero");
    terminal.press("2 Enter 9 Enter", "ended 1");
    assert_eq!(folder.read("p.sav"), [0; 32]);
}
