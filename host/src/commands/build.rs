//! `build` and `compile`.

use super::Inputs;
use crate::lists::Severity;
use crate::output::{counted, write_whole};
use anyhow::{Result, bail, ensure};
use clap::Args;
use std::fs::canonicalize;
use std::path::{Path, PathBuf};

/// Faults shown in full before the summary.
const FAULTS_SHOWN: usize = 3;

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    source: Source,
    /// The ELF to write
    #[arg(short, long, default_value = "CHEATS.ELF")]
    output: PathBuf,
    /// A loader for the menu to offer, by its path on the console, such as mc0:/APPS/OPL.ELF
    #[arg(long = "boot", value_name = "PATH")]
    boot_paths: Vec<String>,
}

#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    source: Source,
    /// The blob to write
    #[arg(short, long, default_value = "cheats.blob")]
    output: PathBuf,
}

#[derive(Args)]
struct Source {
    #[command(flatten)]
    inputs: Inputs,
    /// Fail if any cheat is unusable
    #[arg(long)]
    strict: bool,
}

impl Build {
    pub fn run(self) -> Result<()> {
        self.source.write(&self.output, |blob| Ok(ps2cheat_linker::join(&blob, &self.boot_paths)?))
    }
}

impl Compile {
    pub fn run(self) -> Result<()> {
        self.source.write(&self.output, Ok)
    }
}

impl Source {
    fn write(&self, output: &Path, wrap: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>) -> Result<()> {
        if let Ok(target) = canonicalize(output)
            && self.inputs.paths.iter().any(|input| canonicalize(input).is_ok_and(|p| p == target))
        {
            bail!("{} is also an input; choose another output file", output.display());
        }
        let library = self.inputs.load()?;
        let faults = library.diagnostics.iter().filter(|d| d.severity == Severity::Unusable);
        faults.take(FAULTS_SHOWN).for_each(|fault| eprintln!("{fault}"));
        let summary = library.summary();
        if summary.unusable > 0 {
            let unusable = counted(summary.unusable, "cheat");
            ensure!(!self.strict, "{unusable} cannot be used; `ps2cheat check` says why");
            eprintln!("{unusable} will be greyed out; `ps2cheat check` says why");
        }
        let bytes = wrap(ps2cheat_blob::write(&library.games))?;
        write_whole(output, &bytes)?;
        eprintln!("wrote {} ({} bytes): {summary}", output.display(), bytes.len());
        Ok(())
    }
}
