//! Running a plan on a memory dump.

use crate::output::{print, refuse_to_overwrite, write_whole};
use anyhow::{Context, Result};
use ps2cheat_engine::{Conditions, Memory, Plan, RAM_SIZE, RamImage, Width};
use ps2cheat_list::counted;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Runs `frames` passes on the dump `input`, and prints each word that they changed.
pub fn apply(mut plan: Plan, input: &Path, output: Option<&Path>, frames: u32) -> Result<()> {
    let mut bytes = Vec::with_capacity(RAM_SIZE as usize + 1);
    File::open(input)
        .and_then(|file| file.take(u64::from(RAM_SIZE) + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", input.display()))?;
    let ram = RamImage::new(&mut bytes).with_context(|| {
        format!("{} is not a dump of PS2 memory, which has {RAM_SIZE} bytes", input.display())
    })?;
    let mut watched = Watched { ram, originals: BTreeMap::new() };
    for _ in 0..frames {
        plan.runner().pass(&mut watched, &Conditions::default());
    }
    let Watched { mut ram, originals } = watched;
    let changes: Vec<_> = (originals.into_iter())
        .map(|(address, before)| (address, before, ram.load(address, Width::Word)))
        .filter(|(_, before, after)| before != after)
        .collect();
    if let Some(output) = output {
        refuse_to_overwrite(input, output)?;
        write_whole(output, &bytes)?;
    }
    print(|out| {
        for (address, before, after) in changes.iter() {
            writeln!(out, "{address:08X}: {before:08X} -> {after:08X}")?;
        }
        Ok(())
    })?;
    eprintln!(
        "{} changed in {}",
        counted(changes.len(), "word"),
        counted(frames as usize, "frame")
    );
    Ok(())
}

/// Memory that remembers what each word held before its first store.
struct Watched<'a> {
    ram: RamImage<'a>,
    originals: BTreeMap<u32, u32>,
}

impl Memory for Watched<'_> {
    fn load(&mut self, address: u32, width: Width) -> u32 {
        self.ram.load(address, width)
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        let word = address & !3;
        self.originals.entry(word).or_insert_with(|| self.ram.load(word, Width::Word));
        self.ram.store(address, width, value);
    }
}
