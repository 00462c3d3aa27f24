//! `stat trial`.

use super::checksums::{Checksums, Survey, Upkeep};
use super::report::{Report, SHOWN, few, places};
use super::search::merged;
use super::state::State;
use super::targets::{Edit, Target, TargetArgs};
use crate::output::print;
use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use ps2cheat_blob::counted;
use ps2cheat_pine::Error::{Absent, Refused};
use ps2cheat_stat::checksum::worth_searching;
use ps2cheat_stat::{File, Number, Search, Shown, Trial};

/// The most candidates in a trial. Each wrong one is some other data of the game's.
const LIMIT: usize = 250;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Try {
    #[command(flatten)]
    place: TargetArgs,
    /// End the trial: the game showed this number
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["path", "pcsx2", "cancel"])]
    saw: Option<Shown>,
    /// End the trial without a result
    #[arg(long, conflicts_with_all = ["path", "pcsx2"])]
    cancel: bool,
    #[command(flatten)]
    checksums: Checksums,
    #[command(flatten)]
    state: State,
}

impl Try {
    pub fn run(self) -> Result<()> {
        if self.saw.is_none() && !self.cancel {
            return self.start();
        }
        let trial = self.state.trial()?.context("no trial is under way")?;
        let verdict = self.saw.map(|seen| trial.verdict(seen));
        ensure!(
            verdict.as_ref().is_none_or(|kept| !kept.is_empty()),
            "no candidate was given that number. If the game shows its old one, none of them is \
             the stat; `ps2cheat stat trial --cancel` puts everything back"
        );
        let search = self.state.search();
        let restored = restore(&trial).map_err(|error| {
            let folder = self.state.folder.display();
            anyhow!("{error:#}\nThe trial goes on. Try again, or delete {folder} to leave its numbers in")
        })?;
        self.state.end_trial()?;
        let Some(kept) = verdict else { return Ok(()) };
        let mut search = search?;
        let later = search.files().map(|file| {
            let now = restored.iter().flatten().find(|now| now.name == file.name);
            Some(now.unwrap_or(file).clone())
        });
        let later = later.collect();
        search = search.narrow(None, trial.origin, later);
        search.retain(&kept);
        self.state.add(&search)?;
        Report::default().show(&search, SHOWN)
    }

    fn start(self) -> Result<()> {
        self.state.check_no_trial()?;
        let search = self.state.search()?;
        few(&search, LIMIT, "a trial")?;
        let (mut target, places) = Target::follow(&search, self.place.source())?;
        target.check_writable()?;
        let later = places.iter().map(|&place| Some(target.files[place?].clone())).collect();
        let origin = merged(&search.origin, target.origin.clone());
        let mut search = search.narrow(None, origin, later);
        search.remember(&target.files);
        let places: Vec<_> = places.into_iter().flatten().collect();

        // The readings of one candidate may have come to differ since the last look.
        let candidates = few(&search, 4 * LIMIT, "a trial")?;
        let mut checksums = Vec::new();
        for (index, file) in search.files().enumerate() {
            let survey = match search.looks(index).last() {
                _ if search.origin.is_memory => Survey::default(),
                Some(last) if *last[0].bytes == *file.bytes => Survey::of_search(&search, index),
                _ => Survey::new(&worth_searching(&target.files, places[index]), &[], &[]),
            };
            survey.warn();
            checksums.push(self.checksums.among(survey, &file.name)?);
        }
        let trial = Trial::plan(&search, &candidates, &checksums, target.writable());
        ensure!(
            !trial.patches.is_empty(),
            "no candidate can be tried: each is a checksum, or in the kernel"
        );

        // What is needed to take the trial back is on disk before anything is changed.
        self.state.add(&search)?;
        self.state.start_trial(&trial)?;
        let edits = trial.patches.iter().map(|patch| Edit {
            file: places[patch.file],
            offset: patch.offset,
            bytes: patch.after.clone(),
        });
        let upkeep = upkeep(&trial, places.iter().copied().map(Some));
        match target.write(&Vec::from_iter(edits), &upkeep) {
            Ok(notes) => {
                for note in notes.iter() {
                    eprintln!("{note}");
                }
            }
            Err(error) => {
                drop(target);
                restore(&trial)?;
                self.state.end_trial()?;
                self.state.undo()?;
                return Err(error);
            }
        }
        show(&search, &trial)?;
        if let waiting @ 1.. = candidates.len() - trial.patches.len() {
            eprintln!(
                "{} could not have a number now; if the game shows none of these, say what it shows",
                counted(waiting, "candidate")
            );
        }
        eprintln!("next: look at the stat in the game, then `ps2cheat stat trial --saw NUMBER`");
        Ok(())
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

fn show(search: &Search, trial: &Trial) -> Result<()> {
    let mut marks: Vec<_> = trial.marks.iter().filter(|mark| mark.is_tried).collect();
    marks.sort_by(|a, b| a.shows.unwrap_or(0.0).total_cmp(&b.shows.unwrap_or(0.0)));
    marks.dedup_by_key(|mark| mark.shows);
    let place = places(search);
    print(|out| {
        for mark in marks.iter() {
            let place = place(mark.file, mark.reading);
            writeln!(out, "{:>6}  {}", Number(mark.shows.unwrap_or(0.0)), place.trim_end())?;
        }
        Ok(())
    })
}

/// Puts back each of the trial's numbers that is still there, and returns the files as they then
/// are. There are none if the game that was tried is no longer running.
fn restore(trial: &Trial) -> Result<Option<Vec<File>>> {
    let mut target = match Target::open(&trial.origin.source) {
        Ok(target)
            if trial.origin.serial == target.origin.serial || target.origin.serial.is_empty() =>
        {
            target
        }
        Err(error) if !matches!(error.downcast_ref(), Some(Absent(_) | Refused)) => {
            return Err(error);
        }
        _ => {
            eprintln!("note: the game is no longer running, so there is nothing to put back");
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
    for note in target.write(&edits, &upkeep(trial, places.into_iter()))?.iter() {
        eprintln!("{note}");
    }
    if !edits.is_empty() {
        eprintln!("put back {}", counted(edits.len(), "candidate"));
    }
    if moved_on > 0 {
        eprintln!("note: left {} that the game has changed since", counted(moved_on, "candidate"));
    }
    Ok(Some(target.files))
}
