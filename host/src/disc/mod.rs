//! What a user's disc is, and whether a list is for it.

mod iso;

use crate::select::describe_game;
use anyhow::{Context, Result, bail, ensure};
use ps2cheat_blob::{Identity, Serial};
use ps2cheat_engine::{Hook, WRITABLE};
use ps2cheat_linker::GameProgram;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

/// The largest boot program, with its debugging sections, and the largest `SYSTEM.CNF` or cue sheet.
const PROGRAM_LIMIT: u64 = 256 << 20;
const TEXT_LIMIT: u64 = 64 << 10;

/// A game's disc, or just its program.
pub struct Disc {
    /// The boot program's path on the disc, or its file's name.
    pub boot_path: String,
    /// The serial that the boot program is named after.
    pub serial: Option<Serial>,
    /// The boot program.
    pub program: GameProgram,
}

/// How well a list suits a disc.
#[derive(Default)]
pub struct Fit {
    /// What shows that the list is for this disc.
    pub signs: Vec<&'static str>,
    /// What speaks against it.
    pub doubts: Vec<String>,
}

impl Disc {
    /// Reads an ELF, a DVD or CD image, or the image that a cue sheet names.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut image = path.to_owned();
            if path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("cue")) {
                let mut sheet = Vec::new();
                File::open(path)?.take(TEXT_LIMIT).read_to_end(&mut sheet)?;
                let sheet = String::from_utf8_lossy(&sheet);
                let mut names =
                    sheet.lines().filter_map(|line| line.split_once("FILE ")?.1.rsplit_once(' '));
                let name = names.next().context("the cue sheet names no file")?.0;
                image.set_file_name(name.trim().trim_matches('"'));
            }
            Self::read(
                File::open(&image)?,
                &image.file_name().unwrap_or_default().to_string_lossy(),
            )
        };
        open().with_context(|| format!("cannot identify {}", path.display()))
    }

    /// Reads an ELF or an image from a file called `name`.
    pub fn read(mut file: impl Read + Seek, name: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        file.by_ref().take(4).read_to_end(&mut bytes)?;
        let boot_path = match &bytes[..] {
            b"\x7FELF" => {
                ensure!(
                    file.seek(std::io::SeekFrom::End(0))? <= PROGRAM_LIMIT,
                    "it is too large for a PS2 program"
                );
                file.seek(std::io::SeekFrom::Start(4))?;
                file.read_to_end(&mut bytes)?;
                name.into()
            }
            b"MCom" | b"CISO" | b"ZISO" | [0x1F, 0x8B, ..] => {
                bail!("it is a compressed image; unpack it to an ISO, or give its boot ELF")
            }
            _ => {
                let mut image = iso::Image::open(file)?;
                let settings =
                    image.file("SYSTEM.CNF", TEXT_LIMIT).context("it is not a PS2 game")?;
                let path = boot_path(&String::from_utf8_lossy(&settings))?;
                bytes = image
                    .file(path.split_once(':').map_or(&path, |(_, path)| path), PROGRAM_LIMIT)?;
                path
            }
        };
        let file_name = boot_path.rsplit(['\\', '/', ':']).next().unwrap_or_default();
        let serial = file_name.get(..11).and_then(Serial::parse);
        Ok(Self { serial, boot_path, program: GameProgram::parse(bytes)? })
    }

    /// Whether the boot program has the word that `hook` expects.
    pub fn has(&self, hook: &Hook) -> bool {
        matches!(*hook, Hook::Checked { address, word } if self.program.word_at(address) == Some(word))
    }

    /// The usual master code: the call inside the SDK's `sceSifSendCmd`, which games make in every
    /// frame. It closely follows two moves of arguments.
    pub fn usual_hook(&self) -> Option<Hook> {
        const MOVES: [u32; 2] = [0x0060_402D, 0x0160_482D];
        const CALL: u32 = 0x0C;
        let start = self.program.find(&MOVES)?;
        (2..6).map(|offset| start + 4 * offset).find_map(|address| {
            let word = self.program.word_at(address).filter(|word| word >> 24 == CALL)?;
            WRITABLE.contains(&address).then_some(Hook::Checked { address, word })
        })
    }

    /// Compares what a list says of its disc with this one.
    pub fn fit(&self, list: &Identity) -> Fit {
        let mut fit = Fit::default();
        let mut doubt =
            |what: String| fit.doubts.push(format!("\"{}\" {what}", describe_game(list)));
        match (list.serial, self.serial) {
            (Some(theirs), Some(ours)) if theirs == ours => fit.signs.push("serial"),
            (Some(_), Some(ours)) => {
                doubt(format!("is for another disc or region: this is {ours}"))
            }
            _ => {}
        }
        match (list.checksum, self.program.checksum()) {
            (Some(theirs), ours) if theirs == ours => fit.signs.push("checksum"),
            (Some(_), ours) => {
                doubt(format!("is for another revision: this has checksum {ours:08X}"))
            }
            (None, _) => {}
        }
        let mut checked = list.hooks.iter().filter_map(|hook| match *hook {
            Hook::Checked { address, word } => Some((address, word)),
            Hook::Unchecked { .. } => None,
        });
        if list.hooks.iter().any(|hook| self.has(hook)) {
            fit.signs.push("master code");
        } else if let Some((address, word)) = checked.next() {
            let found = self
                .program
                .word_at(address)
                .map_or("nothing".into(), |word| format!("{word:08X}"));
            doubt(format!(
                "has a master code that expects {word:08X} at {address:08X}, where this game has {found}"
            ));
        }
        fit
    }
}

fn boot_path(settings: &str) -> Result<String> {
    let setting = |name: &str| {
        let mut settings =
            settings.split(['\r', '\n', '\0']).filter_map(|line| line.split_once('='));
        settings
            .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    };
    match setting("BOOT2") {
        Some(path) => Ok(path.into()),
        None if setting("BOOT").is_some() => bail!("it is a PS1 disc"),
        None => bail!("its SYSTEM.CNF names no program"),
    }
}
