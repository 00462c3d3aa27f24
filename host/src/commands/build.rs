//! `build` and `compile`.

use super::Source;
use crate::output::write_whole;
use anyhow::Result;
use clap::Args;
use std::path::{Path, PathBuf};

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
        let library = self.load(output)?;
        let summary = library.summary;
        let bytes = wrap(ps2cheat_blob::write(&library.games))?;
        write_whole(output, &bytes)?;
        eprintln!("wrote {} ({} bytes): {summary}", output.display(), bytes.len());
        // Freeing every cheat one by one would only take time.
        std::mem::forget(library);
        Ok(())
    }
}
