//! The command, given the files that the window has.

use super::world::{Cheat, cheats};
use crate::user::{Files, files_below};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use testbed::output;
use testbed::product::ps2cheat;

#[derive(Default)]
pub struct Inputs {
    pub lists: Vec<PathBuf>,
    pub disc_folders: Vec<PathBuf>,
    pub is_unfolded: bool,
}

/// A game as `list` shows it.
#[derive(Debug)]
pub struct ListedGame {
    /// What `--game` calls it.
    number: String,
    pub title: String,
    pub serial: Option<String>,
    pub checksum: Option<String>,
    /// Its rows. A folded cheat is one.
    pub cheat_count: usize,
    pub cheats: Vec<Cheat>,
}

/// Games, each with the cheats that are ticked in it.
pub type Selection<'a> = [(&'a ListedGame, Vec<Cheat>)];

impl Inputs {
    fn unfolded(&self, name: &str) -> Command {
        let mut command = ps2cheat().unwrap();
        command.arg(name).args(&self.lists);
        for folder in &self.disc_folders {
            command.arg("--against").arg(folder);
        }
        command
    }

    fn command(&self, name: &str, selection: &Selection) -> Command {
        let mut command = self.unfolded(name);
        command.args((!self.is_unfolded).then_some("--fold"));
        for (game, ticked) in selection {
            command.args(["--game", &game.number]);
            for cheat in ticked {
                command.args(["--cheat", cheat.name]);
            }
        }
        command
    }

    /// The games. There are none if no list is for any of the discs.
    pub fn games(&self) -> Vec<ListedGame> {
        let listed = self.command("list", &[]).arg("--json").output().unwrap();
        let complaint = String::from_utf8_lossy(&listed.stderr);
        if !listed.status.success() && complaint.contains("no matching list") {
            return Vec::new();
        }
        let summaries: Vec<Value> = serde_json::from_slice(&listed.stdout).expect(&complaint);
        summaries.iter().zip(1..).map(|(summary, number)| self.game(summary, number)).collect()
    }

    fn game(&self, summary: &Value, number: usize) -> ListedGame {
        let number = format!("@{number}");
        let whole = output(self.unfolded("list").args(["--json", "--game", &number])).unwrap();
        let mut cheats = cheats();
        cheats.retain(|cheat| whole.contains(&format!("\"2{:07X} ", cheat.address)));
        let text = |field: &str| summary[field].as_str().map(String::from);
        ListedGame {
            number,
            title: text("title").unwrap(),
            serial: text("serial"),
            checksum: text("checksum"),
            cheat_count: summary["cheat_count"].as_u64().unwrap() as usize,
            cheats,
        }
    }

    pub fn build(&self, selection: &Selection) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let elf = folder.path().join("CHEATS.ELF");
        let mut command = self.command("build", selection);
        command.args((!selection.is_empty()).then_some("--all-games"));
        output(command.arg("-o").arg(&elf)).unwrap();
        fs::read(elf).unwrap()
    }

    /// The files in `format`. A game that lacks what their names need gets none.
    pub fn convert(&self, format: &str, selection: &Selection) -> Files {
        let folder = tempfile::tempdir().unwrap();
        let mut command = self.command("convert", selection);
        command.args(["--to", format, "-o"]).arg(folder.path()).output().unwrap();
        files_below(folder.path())
    }
}
