//! The commands that work on lists, one module each.

mod build;
mod check;
mod convert;
mod expand;
mod identify;
mod list;

use crate::lists::{self, Cipher, Library, Options, Severity};
use crate::output::counted;
use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use std::fs::{File, canonicalize};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Faults shown in full before a summary.
const FAULTS_SHOWN: usize = 3;

#[derive(Subcommand)]
pub enum Command {
    /// Build the bootable menu, with the cheats inside
    #[command(after_help = "Example:\n  ps2cheat build cheats.txt -o CHEATS.ELF")]
    Build(build::Build),
    /// Compile the cheat database alone
    #[command(after_help = "Example:\n  ps2cheat compile cheats.txt -o cheats.blob")]
    Compile(build::Compile),
    /// Report faults in lists; fails if any cheat is unusable
    #[command(after_help = "Example:\n  ps2cheat check cheats.txt")]
    Check(check::Check),
    /// List the games, or one game's cheats and maps
    #[command(after_help = "Example:\n  ps2cheat list cheats.txt --game \"Harbour Run\"")]
    List(list::List),
    /// Print the lines of chosen cheats, with their values filled in
    #[command(
        after_help = "Example:\n  ps2cheat expand cheats.txt --cheat \"Spawn a Car\" --pick Car=Stinger"
    )]
    Expand(expand::Expand),
    /// Write lists as our text, for OPL, or for PCSX2
    #[command(after_help = "Examples:
  ps2cheat convert cheats.cbc --to text --fold -o cheats.txt
  ps2cheat convert cheats.txt --to opl -o usb --cheat \"Spawn a Car\" --pick Car=Stinger
  ps2cheat convert cheats.txt --to pnach -o PCSX2/cheats --against game.iso")]
    Convert(convert::Convert),
    /// Print the serial, PCSX2 checksum and boot ELF of a disc image or ELF
    #[command(after_help = "Example:\n  ps2cheat identify game.iso")]
    Identify(identify::Identify),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build(command) => command.run(),
            Self::Compile(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Expand(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Identify(command) => command.run(),
        }
    }
}

/// The lists that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// Cheat lists in any format, blobs, folders or ZIPs; several are merged
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
    /// How the codes are written, where a list does not say and it is not plain to see
    #[arg(long)]
    cipher: Option<Cipher>,
    /// Join lists that are for one disc, by title or serial; a serial can also be given to a list
    #[arg(long = "link", value_name = "GAME=GAME")]
    links: Vec<String>,
}

impl Inputs {
    pub fn load(&self) -> Result<Library> {
        self.load_with(Options::default())
    }

    fn load_with(&self, options: Options) -> Result<Library> {
        lists::load(
            &self.paths,
            &Options { cipher: self.cipher, links: self.links.clone(), ..options },
        )
    }

    /// Fails if writing `output` would destroy an input. A blob or an ELF in an input folder is
    /// taken for an earlier result.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let Some(target) = canonicalize(output).ok().filter(|target| target.is_file()) else {
            return Ok(());
        };
        let mut head = [0; 8];
        let is_read = File::open(&target).and_then(|mut file| file.read_exact(&mut head)).is_ok();
        let is_result = is_read && (ps2cheat_blob::is_blob(&head) || head.starts_with(b"\x7FELF"));
        let mut inputs = self.paths.iter().filter_map(|input| canonicalize(input).ok());
        ensure!(
            !inputs.any(|input| input == target || target.starts_with(input) && !is_result),
            "{} is also an input; choose another output file",
            output.display()
        );
        Ok(())
    }
}

/// The inputs of a command that writes them out again.
#[derive(Args)]
struct Source {
    #[command(flatten)]
    inputs: Inputs,
    /// Fail if any cheat is unusable
    #[arg(long)]
    strict: bool,
}

impl Source {
    /// Reads the inputs for `output`, and gives a short account of their faults.
    fn load(&self, output: &Path) -> Result<Library> {
        self.inputs.protect(output)?;
        let library =
            self.inputs.load_with(Options { output: Some(output.into()), ..Options::default() })?;
        let of = |severity| library.diagnostics.iter().filter(move |d| d.severity == severity);
        let shown = of(Severity::Skipped)
            .take(FAULTS_SHOWN)
            .chain(of(Severity::Unusable).take(FAULTS_SHOWN));
        shown.for_each(|diagnostic| eprintln!("{diagnostic}"));
        let unusable = library.summary.unusable;
        if unusable > 0 {
            let message =
                format!("{} cannot be used; `ps2cheat check` says why", counted(unusable, "cheat"));
            ensure!(!self.strict, message);
            eprintln!("{message}");
        }
        Ok(library)
    }
}
