//! `identify`.

use crate::disc;
use crate::output::print;
use anyhow::Result;
use clap::Args;
use ps2cheat_disc::Disc;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Identify {
    /// A DVD or CD image (ISO, BIN, CUE, CHD, CSO, ZSO or GZ), or an ELF
    game: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn run(self) -> Result<()> {
        let Disc { boot_path, serial, program } = disc::open(&self.game)?;
        let serial = serial.map(|serial| serial.to_string());
        let size = program.size();
        let checksum = format!("{:08X}", program.checksum());
        print(|out| {
            if self.json {
                let json = json!({ "serial": serial, "checksum": checksum, "elf": boot_path, "size": size });
                return writeln!(out, "{json:#}");
            }
            writeln!(out, "serial    {}", serial.as_deref().unwrap_or("none"))?;
            writeln!(out, "checksum  {checksum}\nboot ELF  {boot_path} ({size} bytes)")
        })
    }
}
