//! Showing what a search has left.

use crate::output::print;
use anyhow::{Result, bail, ensure};
use clap::Args;
use ps2cheat_list::counted;
use ps2cheat_stat::editor::{Editor, append, trial_editor};
use ps2cheat_stat::{
    CandidateListing, ChecksumSurvey, Checksums, Match, Search, TextFile, check_is_for_number, few,
};
use std::path::{Path, PathBuf};

/// Candidates, or files, that are shown without being asked for.
pub const SHOWN: usize = 20;
/// The most candidates in a `TRIAL.CHT`.
const TRIAL_EDITOR_LIMIT: usize = 1000;

#[derive(Args, Default)]
pub struct ReportArgs {
    /// Also write the candidates as a UGCS editor, such as TRIAL.CHT
    #[arg(long, value_name = "FILE")]
    cht: Option<PathBuf>,
}

impl ReportArgs {
    /// Prints how many candidates there are and where, and the first `shown` of them.
    pub fn show(&self, search: &Search, shown: usize) -> Result<()> {
        if search.is_for_pattern() {
            show_matches(search, shown)?;
            return self.cht.as_ref().map_or(Ok(()), |_| Ok(check_is_for_number(search)?));
        }
        let candidates = search.candidates();
        let (qualifier, counts) = match &candidates {
            Ok(all) => {
                let mut counts = vec![0; search.files().len()];
                for candidate in all.iter() {
                    counts[candidate.file] += 1;
                }
                ("", counts)
            }
            Err(counts) => ("at least ", counts.clone()),
        };
        let total = counts.iter().sum();
        let names = file_names(search);
        let listed = candidates.as_deref().unwrap_or_default();
        let listing = CandidateListing::of(search);
        print(|out| {
            write!(out, "{qualifier}{}", counted(total, "candidate"))?;
            match &names[..] {
                _ if search.origin.is_memory => writeln!(out)?,
                [only] => writeln!(out, " in {only}")?,
                _ => writeln!(out, " in {}", counted(names.len(), "file"))?,
            }
            if names.len() > 1 && listed.len() != total.min(shown) {
                for (count, name) in counts.iter().zip(&names).take(shown) {
                    writeln!(out, "{count:>9} in {name}")?;
                }
                return Ok(());
            }
            for (candidate, number) in listed.iter().zip(1..).take(shown) {
                writeln!(out, "{number:>4}  {}", listing.candidate(candidate))?;
            }
            Ok(())
        })?;
        match listed.len() {
            1 => eprintln!("next: `ps2cheat stat keep NAME --to FILE`"),
            2..=SHOWN => eprintln!(
                "next: change the stat and `ps2cheat stat narrow`, or `ps2cheat stat trial`"
            ),
            _ => eprintln!("next: change the stat in the game, then `ps2cheat stat narrow`"),
        }
        self.cht.as_ref().map_or(Ok(()), |path| write_trial_editor(path, search))
    }
}

fn show_matches(search: &Search, shown: usize) -> Result<()> {
    let files = Vec::from_iter(search.files());
    let width = files.iter().map(|file| file.name.chars().count()).max().unwrap_or(0);
    print(|out| {
        write!(out, "{}", counted(search.matches().count(), "place"))?;
        match &files[..] {
            _ if search.origin.is_memory => writeln!(out)?,
            [only] => writeln!(out, " in {}", only.name)?,
            _ => writeln!(out, " in {}", counted(files.len(), "file"))?,
        }
        for ((file, Match { bytes, spelling }), number) in search.matches().zip(1..).take(shown) {
            let file = files[file];
            let name =
                if files.len() > 1 { format!("{:width$}  ", file.name) } else { String::new() };
            let now = spelling.show(file.bytes.get(bytes.clone()).unwrap_or_default());
            writeln!(out, "{number:>4}  {name}0x{:08X}  {spelling:<5}  {now}", bytes.start)?;
        }
        Ok(())
    })?;
    eprintln!("next: `ps2cheat stat narrow`, or `ps2cheat hex` and Ctrl-G to edit there");
    Ok(())
}

fn file_names(search: &Search) -> Vec<&str> {
    search.files().map(|file| &*file.name).collect()
}

fn write_trial_editor(path: &Path, search: &Search) -> Result<()> {
    let candidates = few(search, TRIAL_EDITOR_LIMIT, "a trial editor")?;
    let [name] = file_names(search)[..] else {
        bail!("an editor is for one file; narrow the search, or start it again on that file alone")
    };
    let file = TextFile::open_or_new(path)?;
    let is_trial = |editor: Editor| {
        !editor.stats.is_empty() && editor.stats.iter().all(|stat| stat.name.starts_with("Trial "))
    };
    ensure!(
        file.text.is_empty() || file.text.parse().is_ok_and(is_trial),
        "{} is not from an earlier trial, so it is left as it is; choose another name",
        path.display()
    );
    let name = (!search.origin.is_memory).then_some(name);
    let text = trial_editor(name, candidates.iter().map(|candidate| candidate.readings[0]));
    let save = search.looks(0).last().map_or(&[][..], Vec::as_slice);
    let checksums =
        Checksums::default().lines(&ChecksumSurvey::of_search(search, 0, None), save, &[]);
    eprintln!("{}", file.save(&append(&text, &checksums)?)?);
    Ok(())
}
