//! The command, run as a user runs it.

mod apply;
mod boot;
mod ciphers;
mod collection;
mod commands;
mod convert;
mod corpus;
mod discs;
mod finding;
mod folding;
mod for_all;
mod games;
mod inputs;
mod messages;
mod pasted;
mod patches;
mod pnach;
mod read_back;
mod recipients;
mod remarks;
mod slips;
mod syntax;
mod text;
mod value_maps;

use std::path::PathBuf;
use tempfile::TempDir;
use testbed::product::under_test;

/// A folder to run in, which starts with one list, `list.txt`.
struct Folder(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with_list(list: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        std::fs::write(folder.path("list.txt"), list).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// As [`Self::out`], for arguments that have no spaces.
    fn ok(&self, arguments: &str) -> String {
        self.out(&arguments.split(' ').collect::<Vec<_>>())
    }

    /// What a command that must succeed says on standard error.
    fn says(&self, arguments: &str) -> String {
        let outcome = self.run(&arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        outcome.err
    }

    /// Runs a command that must fail and say `reason`.
    fn fails(&self, arguments: &str, reason: &str) {
        let outcome = self.run(&arguments.split(' ').collect::<Vec<_>>());
        assert!(outcome.code == 1 && outcome.err.contains(reason), "not {reason}: {}", outcome.err);
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let mut command = under_test(env!("CARGO_BIN_EXE_ps2cheat"));
        let output = command.current_dir(&self.0).args(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {err}", output.status));
        Outcome { code, out, err }
    }

    /// What a command that must succeed prints.
    fn out(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        outcome.out
    }

    fn expand(&self, cheat: &str, picks: &[&str]) -> String {
        let picks = picks.iter().flat_map(|pick| ["--pick", pick]);
        self.out(
            &["expand", "list.txt", "--cheat", cheat].into_iter().chain(picks).collect::<Vec<_>>(),
        )
    }

    /// The first game, as `list --json` gives it.
    fn game(&self) -> serde_json::Value {
        serde_json::from_str(&self.out(&["list", "list.txt", "--game", "@1", "--json"])).unwrap()
    }

    /// One field of each cheat of the first game.
    fn cheats(&self, field: &str) -> serde_json::Value {
        self.game()["cheats"].as_array().unwrap().iter().map(|cheat| cheat[field].clone()).collect()
    }
}
