//! `build` and `compile`.

use super::Source;
use crate::output::write_whole;
use anyhow::{Result, ensure};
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
    /// (mc?: is either card; may be repeated)
    #[arg(long = "boot", value_name = "PATH", value_parser = boot_path)]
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

/// A path as the console's drivers spell it.
fn boot_path(text: &str) -> Result<String> {
    const DEVICES: [&str; 9] =
        ["mc0", "mc1", "mc?", "mass", "mass0", "mass1", "host", "host0", "cdrom0"];
    let (device, file) = text.trim().split_once(':').unwrap_or_default();
    let device = device.to_ascii_lowercase();
    ensure!(
        DEVICES.contains(&device.as_str()) && !file.is_empty() && !file.ends_with(['/', '\\']),
        "give a file's path on the console, starting with mc0:, mc1:, mc?:, mass:, host: or cdrom0:"
    );
    let path = match device.as_str() {
        "cdrom0" => {
            let file = file.trim_end_matches(";1").replace('/', "\\").to_ascii_uppercase();
            format!("cdrom0:\\{};1", file.trim_start_matches('\\'))
        }
        _ => format!("{device}:{}", file.replace('\\', "/")),
    };
    ensure!(path.len() < 256, "the console takes paths of up to 255 bytes");
    ensure!(!path.contains(char::is_control), "a path cannot hold control characters");
    Ok(path)
}

impl Build {
    pub fn run(self) -> Result<()> {
        let on_each_card = |path: &String| match path.strip_prefix("mc?") {
            Some(rest) => vec![format!("mc0{rest}"), format!("mc1{rest}")],
            None => vec![path.clone()],
        };
        let paths: Vec<_> = self.boot_paths.iter().flat_map(on_each_card).collect();
        self.source.write(&self.output, |blob| Ok(ps2cheat_linker::join(&blob, &paths)?))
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
