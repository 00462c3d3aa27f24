//! Changing a target.

use super::{FileHome, StatTarget, Store, read_whole};
use crate::checksum::{RepairOutcome, SaveChecksum, repair};
use crate::error::Explain;
use crate::{PagedBytes, Result, TargetError, Upkeep};
use ps2cheat_files::output::OutputError::Stale;
use ps2cheat_files::output::{Change, Lineage, backup, commit, in_use};
use ps2cheat_files::{Observer, Tone, ensure};
use ps2cheat_pine::{Batch, direct};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

/// Bytes to put into one of a target's files.
pub struct Edit {
    /// Which file.
    pub file: usize,
    /// Where in it.
    pub offset: usize,
    /// What to put there.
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

impl StatTarget {
    /// Makes `edits` in order, and sees to the `upkeep` of checksums. Each file on disk is backed up, and
    /// then replaced whole.
    pub fn write(
        &mut self,
        edits: &[Edit],
        upkeep: &[Upkeep],
        observer: &dyn Observer,
    ) -> Result<()> {
        self.check_writable()?;
        let mut changed = BTreeMap::new();
        for edit @ Edit { file, offset, bytes } in edits {
            ensure!(self.writable().contains(offset), TargetError::InKernel(*offset));
            let contents = changed.entry(*file).or_insert_with(|| self.files[*file].bytes.clone());
            let place = contents.get_mut(edit.place());
            place.ok_or(TargetError::PastTheEnd)?.copy_from_slice(bytes);
        }
        let mut notes = Vec::new();
        for upkeep in upkeep.iter().filter(|upkeep| !upkeep.checksums.is_empty()) {
            notes.extend(self.keep_right(upkeep, edits, &mut changed));
        }
        if let Store::Live(pine) = &mut self.store {
            let mut batch = Batch::default();
            for edit in edits.iter() {
                batch.write_bytes(direct(edit.offset as u32), &edit.bytes);
            }
            pine.send(batch)?;
        } else if let Store::Held(homes, image) = &mut self.store {
            for (&file, contents) in &changed {
                replace(image, &homes[file], &self.files[file].bytes, contents)?;
            }
        } else if let Store::Disk(homes) = &self.store {
            changed.retain(|&file, contents| **contents != *self.files[file].bytes);
            let mut images = BTreeMap::<PathBuf, [PagedBytes; 2]>::new();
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
                prepare().or_cannot("write", &home.path)?;
            }
            let changes =
                Vec::from_iter(images.iter().map(|(path, [old, new])| Change { path, old, new }));
            for (change, backup) in changes.iter().zip(commit(&changes)?) {
                notes.push((Tone::Report, backup::written(change.path, backup)));
            }
            for (&file, contents) in changed.iter().filter(|_| !self.origin.is_memory) {
                Lineage::record(&homes[file].path, &self.files[file].bytes, contents);
            }
        }
        for (file, contents) in changed {
            self.files[file].bytes = contents;
        }
        for (tone, note) in notes {
            observer.tell(tone, &note);
        }
        Ok(())
    }

    /// Brings checksums up to date with the `changed` contents of files, and says what it did.
    fn keep_right(
        &self,
        upkeep: &Upkeep,
        edits: &[Edit],
        changed: &mut BTreeMap<usize, PagedBytes>,
    ) -> Vec<(Tone, String)> {
        let (indices, mut before) = self.save(upkeep.file);
        let mut after = before.clone();
        for (file, index) in after.iter_mut().zip(&indices) {
            if let Some(contents) = changed.get(index) {
                file.bytes.copy_from_slice(contents);
            }
        }
        // Setting a stat to the value that it has is how to repair its slot, so that counts as a change.
        for edit in edits.iter().filter(|edit| upkeep.regardless && edit.file == upkeep.file) {
            before[0].bytes[edit.offset] = !after[0].bytes[edit.offset];
        }
        let outcomes = repair(&upkeep.checksums, &before, &mut after, upkeep.regardless);
        changed.extend(indices.into_iter().zip(after.into_iter().map(|file| file.bytes)));
        let name = &before[0].name;
        let note = |(checksum, outcome): (&SaveChecksum, _)| {
            let checksum = checksum.summary();
            Some(match outcome {
                RepairOutcome::Unaffected => return None,
                RepairOutcome::Updated => {
                    (Tone::Report, format!("updated the {checksum} of {name}"))
                }
                RepairOutcome::WasWrong => (
                    Tone::Warning,
                    format!(
                        "the edit is in a slot of {name} that had no right checksum, and still has none"
                    ),
                ),
                RepairOutcome::Overwritten => (
                    Tone::Warning,
                    format!("the edit is in the {checksum} of {name}, which is now wrong"),
                ),
            })
        };
        upkeep.checksums.iter().zip(outcomes).filter_map(note).collect()
    }
}

/// Puts `new` in the place of `old`, provided that no one else has changed that meanwhile.
fn replace(image: &mut PagedBytes, home: &FileHome, old: &[u8], new: &[u8]) -> Result<()> {
    let Some(index) = home.member else {
        ensure!(**image == *old, Stale);
        image.copy_from_slice(new);
        return Ok(());
    };
    let format = ps2cheat_saves::recognise(image).ok_or(Stale)?;
    let members = format.unpack(image)?;
    ensure!(members.get(index).is_some_and(|member| member.contents.as_deref() == Ok(old)), Stale);
    *image = format.repack(image, index, new)?.into();
    Ok(())
}
