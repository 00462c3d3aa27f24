//! Changing a target.

use super::{Home, Store, Target, read_whole};
use crate::backup;
use crate::output::{Change, Stale, commit, in_use};
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use ps2cheat_pine::{Batch, direct};
use ps2cheat_stat::{Bytes, Checksum, File, container};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

/// Bytes to put into one of a target's files.
pub struct Edit {
    pub file: usize,
    pub offset: usize,
    pub bytes: Vec<u8>,
}

impl Edit {
    fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.bytes.len()
    }

    /// Whether the two want different values in some byte.
    pub fn contradicts(&self, other: &Self) -> bool {
        let differs = |at: usize| self.bytes[at - self.offset] != other.bytes[at - other.offset];
        self.file == other.file && self.place().filter(|at| other.place().contains(at)).any(differs)
    }
}

#[derive(Args)]
pub struct Checksums {
    /// What to do with a sum or CRC-32 that the save seems to carry
    #[arg(long, value_name = "WHAT")]
    checksum: Option<Treatment>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Treatment {
    /// Keep it right, even if it is a single byte
    Keep,
    /// Leave those bytes as they are
    Ignore,
}

impl Checksums {
    /// The checksum to keep right in `file`. A doubtful one is none if it is among `stats`.
    pub fn of(
        &self,
        file: &File,
        is_memory: bool,
        stats: &[Range<usize>],
    ) -> Result<Option<Checksum>> {
        let is_stat = |sum: &Checksum| {
            sum.is_doubtful() && stats.iter().any(|stat| sum.overlaps(file.bytes.len(), stat))
        };
        let found = (!is_memory)
            .then(|| Checksum::detect(&file.bytes))
            .flatten()
            .filter(|sum| !is_stat(sum));
        match (found, self.checksum) {
            (_, Some(Treatment::Ignore)) => Ok(None),
            (Some(sum), None) if sum.is_doubtful() => bail!(
                "{} has what may be an {sum}, or may be chance. Give --checksum keep, or \
                 --checksum ignore; if the game refuses the result, go back to the backup and try the other",
                file.name
            ),
            (found, _) => Ok(found),
        }
    }
}

impl Target {
    /// Makes `edits` in order, keeps the `checksums` of files right, and returns what to tell the
    /// user. Each file on disk is backed up, and then replaced whole.
    pub fn write(
        &mut self,
        edits: &[Edit],
        checksums: &[(usize, Checksum)],
    ) -> Result<Vec<String>> {
        self.check_writable()?;
        let mut changed = BTreeMap::new();
        for edit @ Edit { file, offset, bytes } in edits {
            ensure!(self.writable().contains(offset), "0x{offset:X} is in the console's kernel");
            let contents = changed.entry(*file).or_insert_with(|| self.files[*file].bytes.clone());
            let place = contents.get_mut(edit.place());
            place.context("the edit lies past the end of the file")?.copy_from_slice(bytes);
        }
        let mut notes = Vec::new();
        for (file, checksum) in checksums {
            let Some(contents) = changed.get_mut(file).filter(|now| !checksum.is_right(now)) else {
                continue;
            };
            let length = contents.len();
            let name = &self.files[*file].name;
            let is_in_it =
                |edit: &Edit| edit.file == *file && checksum.overlaps(length, &edit.place());
            if edits.iter().any(is_in_it) {
                notes.push(format!(
                    "warning: the edit is in the {checksum} of {name}, which is now wrong"
                ));
            } else {
                let right = checksum.compute(contents);
                contents[checksum.field(length)].copy_from_slice(&right);
                notes.push(format!("updated the {checksum} of {name}"));
            }
        }
        if let Store::Live(pine) = &mut self.store {
            let mut batch = Batch::default();
            for edit in edits.iter() {
                batch.write_bytes(direct(edit.offset as u32), &edit.bytes);
            }
            pine.send(batch)?;
        } else if let Store::Disk(homes) = &self.store {
            changed.retain(|&file, contents| **contents != *self.files[file].bytes);
            let mut images = BTreeMap::<PathBuf, [Bytes; 2]>::new();
            for (&file, contents) in &changed {
                let home = &homes[file];
                let mut prepare = || {
                    if !images.contains_key(&home.path) {
                        let old = read_whole(&home.path)?;
                        in_use::check(&home.path, &old)?;
                        images.insert(home.path.clone(), [old.clone(), old]);
                    }
                    let [_, image] = images.get_mut(&home.path).expect("it was just added");
                    replace(image, home, &self.files[file].bytes, contents)
                };
                prepare().with_context(|| format!("cannot write {}", home.path.display()))?;
            }
            let changes =
                Vec::from_iter(images.iter().map(|(path, [old, new])| Change { path, old, new }));
            for (change, backup) in changes.iter().zip(commit(&changes)?) {
                notes.push(backup::written(change.path, backup));
            }
        }
        for (file, contents) in changed {
            self.files[file].bytes = contents;
        }
        Ok(notes)
    }
}

/// Puts `new` in the place of `old`, provided that no one else has changed that meanwhile.
fn replace(image: &mut Bytes, home: &Home, old: &[u8], new: &[u8]) -> Result<()> {
    let Some(index) = home.member else {
        ensure!(**image == *old, Stale);
        image.copy_from_slice(new);
        return Ok(());
    };
    let format = container::recognise(image).context(Stale)?;
    let members = format.unpack(image)?;
    ensure!(members.get(index).is_some_and(|member| member.contents.as_deref() == Ok(old)), Stale);
    *image = format.repack(image, index, new)?.into();
    Ok(())
}
