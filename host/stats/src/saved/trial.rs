//! Trials: each candidate gets its own number, so that one look at the game tells which is real.

use super::steps::merged;
use crate::checksum::worth_searching;
use crate::{
    ChecksumSurvey, Checksums, Edit, Result, SavedSearch, Search, SearchError, SearchedFile, Shown,
    StatError, StatTarget, TargetSource, Trial, Upkeep, few,
};
use ps2cheat_files::{Observer, Tone, ensure};
use ps2cheat_list::counted;
use ps2cheat_pine::PineError::{Absent, Refused};

/// The most candidates in a trial. Each wrong one is some other data of the game's.
const LIMIT: usize = 250;

impl SavedSearch {
    /// Takes the trial's numbers out again. If the user `saw` one of them in the game, only its candidate
    /// is left, and that search is returned.
    pub fn end_trial(&self, saw: Option<Shown>, observer: &dyn Observer) -> Result<Option<Search>> {
        let trial = self.trial()?.ok_or(SearchError::NoTrial)?;
        let verdict = saw.map(|seen| trial.verdict(seen));
        ensure!(verdict.as_ref().is_none_or(|kept| !kept.is_empty()), SearchError::NotGiven);
        let search = self.search();
        let restored = restore(&trial, observer).map_err(|cause| SearchError::NotRestored {
            cause: cause.into(),
            folder: self.folder.clone(),
        })?;
        self.forget_trial()?;
        let Some(kept) = verdict else { return Ok(None) };
        let mut search = search?;
        let later = search.files().map(|file| {
            let now = restored.iter().flatten().find(|now| now.name == file.name);
            Some(now.unwrap_or(file).clone())
        });
        let later = later.collect();
        search = search.narrow(None, trial.origin, later);
        search.retain(&kept);
        self.add(&search)?;
        Ok(Some(search))
    }

    /// Gives each candidate its number, in `source` or else in what was looked at last.
    pub fn start_trial(
        &self,
        source: Option<TargetSource>,
        treatment: Checksums,
        observer: &dyn Observer,
    ) -> Result<(Search, Trial)> {
        self.check_no_trial()?;
        let search = self.search()?;
        few(&search, LIMIT, "a trial")?;
        let (mut target, places) = StatTarget::follow(&search, source, observer)?;
        target.check_writable()?;
        let later = places.iter().map(|&place| Some(target.files[place?].clone())).collect();
        let origin = merged(&search.origin, target.origin.clone());
        let mut search = search.narrow(None, origin, later);
        target.show_to(&mut search);
        let places: Vec<_> = places.into_iter().flatten().collect();
        for &place in &places {
            target.check_is_game_data(place)?;
        }

        // The readings of one candidate may have come to differ since the last look.
        let candidates = few(&search, 4 * LIMIT, "a trial")?;
        let mut checksums = Vec::new();
        for (index, file) in search.files().enumerate() {
            if search.origin.is_memory {
                checksums.push(Vec::new());
                continue;
            }
            let survey = || match search.looks(index).last() {
                Some(last) if *last[0].bytes == *file.bytes => {
                    ChecksumSurvey::of_search(&search, index, None)
                }
                _ => ChecksumSurvey::new(&worth_searching(&target.files, places[index]), &[], &[]),
            };
            let own = candidates.iter().filter(|candidate| candidate.file == index);
            let edited: Vec<_> = own.map(|own| own.readings[0].bytes()).collect();
            checksums.push(treatment.settle(&file.name, survey, &edited, observer)?);
        }
        let trial = Trial::plan(&search, &candidates, &checksums, target.writable());
        ensure!(!trial.patches.is_empty(), SearchError::NothingToTry);

        // What is needed to take the trial back is on disk before anything is changed.
        self.add(&search)?;
        self.store_trial(&trial)?;
        let edits = trial.patches.iter().map(|patch| Edit {
            file: places[patch.file],
            offset: patch.offset,
            bytes: patch.after.clone(),
        });
        let upkeep = upkeep(&trial, places.iter().copied().map(Some));
        if let Err(error) = target.write(&Vec::from_iter(edits), &upkeep, observer) {
            drop(target);
            restore(&trial, observer)?;
            self.forget_trial()?;
            // The step before may have had to make room. This one is then as good.
            let _ = self.undo();
            return Err(error);
        }
        if let waiting @ 1.. = candidates.len() - trial.patches.len() {
            let note = format!(
                "{} could not have a number now; if the game shows none of these, say what it shows",
                counted(waiting, "candidate")
            );
            observer.tell(Tone::Report, &note);
        }
        Ok((search, trial))
    }
}

/// The checksums of the trial's files, which have these `places` in a target.
fn upkeep(trial: &Trial, places: impl Iterator<Item = Option<usize>>) -> Vec<Upkeep> {
    let files = places.zip(&trial.files);
    let upkeep = files.filter_map(|(place, (_, checksums))| {
        Some(Upkeep { file: place?, checksums: checksums.clone(), regardless: false })
    });
    upkeep.collect()
}

/// Puts back each of the trial's numbers that is still there, and returns the files as they then
/// are. There are none if the game that was tried is no longer running.
fn restore(trial: &Trial, observer: &dyn Observer) -> Result<Option<Vec<SearchedFile>>> {
    let mut target = match StatTarget::open(&trial.origin.source, observer) {
        Ok(target)
            if trial.origin.serial == target.origin.serial || target.origin.serial.is_empty() =>
        {
            target
        }
        Err(error) if !matches!(error, StatError::Pine(Absent(_) | Refused)) => {
            return Err(error);
        }
        _ => {
            observer
                .tell(Tone::Note, "the game is no longer running, so there is nothing to put back");
            return Ok(None);
        }
    };
    let place = |(name, _): &(String, _)| target.position(name);
    let places: Vec<_> = trial.files.iter().map(place).collect();
    let mut images: Vec<_> =
        places.iter().map(|&place| Some(target.files[place?].bytes.clone())).collect();
    let mut edits = Vec::new();
    let mut moved_on = 0;
    for patch in trial.patches.iter().rev() {
        let bytes = patch.offset..patch.offset + patch.after.len();
        match (
            places[patch.file],
            images[patch.file].as_mut().and_then(|image| image.get_mut(bytes)),
        ) {
            (Some(file), Some(now)) if *now == *patch.after => {
                now.copy_from_slice(&patch.before);
                edits.push(Edit { file, offset: patch.offset, bytes: patch.before.clone() });
            }
            (_, Some(now)) if *now == *patch.before => {}
            _ => moved_on += 1,
        }
    }
    target.write(&edits, &upkeep(trial, places.into_iter()), observer)?;
    if !edits.is_empty() {
        observer.tell(Tone::Report, &format!("put back {}", counted(edits.len(), "candidate")));
    }
    if moved_on > 0 {
        let left = counted(moved_on, "candidate");
        observer.tell(Tone::Note, &format!("left {left} that the game has changed since"));
    }
    Ok(Some(target.files))
}
