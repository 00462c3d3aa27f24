//! `stat` and `hex`, run as a user runs them.

mod bounds;
mod cards;
mod checksums;
mod editors;
mod formats;
mod interrupted;
mod keeping;
mod managing;
mod right_file;
mod searching;
mod terminal;
mod writing;

use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;
use testbed::product::under_test;

const PS2CHEAT: &str = env!("CARGO_BIN_EXE_ps2cheat");
const RAM: usize = 32 << 20;

/// A folder to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Runs a command whose arguments are split at spaces, with `_` for a space within one. It
    /// looks for PCSX2 in this folder only.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = under_test(PS2CHEAT);
        command.current_dir(&self.0).env("XDG_RUNTIME_DIR", self.0.path());
        let output =
            command.args(arguments.split(' ').map(|word| word.replace('_', " "))).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {err}", output.status));
        (code, out, err)
    }

    /// What a command that must succeed prints, with one space between words.
    #[track_caller]
    fn out(&self, arguments: &str) -> String {
        let (code, out, err) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {err}");
        out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ") + "\n").collect()
    }

    /// What a command that must succeed says on standard error.
    #[track_caller]
    fn said(&self, arguments: &str) -> String {
        let (code, _, err) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {err}");
        err
    }

    /// The names in a folder, in order.
    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().flatten();
        let mut names: Vec<_> = entries.map(|own| own.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Makes the loose save `folder` with an icon and this `data`.
    fn loose_save(&self, folder: &str, data: impl AsRef<[u8]>) {
        self.write(&format!("{folder}/icon.sys"), [0; 964]);
        self.write(&format!("{folder}/data"), data);
    }

    /// Makes the formatted folder card `name`.
    fn folder_card(&self, name: &str) {
        self.write(&format!("{name}/_pcsx2_superblock"), "Sony PS2 Memory Card Format 1.2.0.0");
    }

    /// Checks that a command fails with `message`.
    #[track_caller]
    fn fails(&self, arguments: &str, message: &str) {
        let (code, _, err) = self.run(arguments);
        assert!(code == 1 && err.contains(message), "{arguments} ended with {code}: {err}");
    }
}

/// `length` bytes that hold no small number, with `pieces` put at their offsets.
fn save(length: usize, pieces: &[(usize, &[u8])]) -> Vec<u8> {
    with(vec![0xEE; length], pieces)
}

fn with(mut bytes: Vec<u8>, pieces: &[(usize, &[u8])]) -> Vec<u8> {
    for (offset, piece) in pieces {
        bytes[*offset..][..piece.len()].copy_from_slice(piece);
    }
    bytes
}

/// `body` with the 32-bit sum of its bytes after it.
fn summed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(body.iter().map(|&byte| u32::from(byte)).sum::<u32>().to_le_bytes());
    body
}
