//! `build` and `compile`.

use crate::inputs::InputsToWrite;
use crate::output::write_whole;
use anyhow::Result;
use clap::Args;
use ps2cheat_compiler::{BootPath, Library};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    lists: InputsToWrite,
    /// The ELF to write
    #[arg(short, long, default_value = "CHEATS.ELF")]
    output: PathBuf,
    /// A loader for the menu to offer, by its path on the console, such as mc0:/APPS/OPL.ELF
    /// (mc?: is either card; may be repeated)
    #[arg(long = "boot", value_name = "PATH")]
    boot_paths: Vec<BootPath>,
}

#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    lists: InputsToWrite,
    /// The blob to write
    #[arg(short, long, default_value = "cheats.blob")]
    output: PathBuf,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let library = self.lists.load(&self.output)?;
        let elf = library.menu(&self.boot_paths)?;
        write(&self.output, &elf, library)
    }
}

impl Compile {
    pub fn run(self) -> Result<()> {
        let library = self.lists.load(&self.output)?;
        let blob = library.blob();
        write(&self.output, &blob, library)
    }
}

fn write(output: &Path, bytes: &[u8], library: Library) -> Result<()> {
    write_whole(output, bytes)?;
    eprintln!("wrote {} ({} bytes): {}", output.display(), bytes.len(), library.summary);
    // Freeing every cheat one by one would only take time.
    std::mem::forget(library);
    Ok(())
}
