//! `stat recheck`.

use super::options::{SearchArgs, TargetArgs};
use super::report::{Report, SHOWN};
use super::session::Session;
use crate::output::print_lines;
use anyhow::{Result, bail, ensure};
use clap::Args;
use ps2cheat_list::counted;
use ps2cheat_stat::editor::Stat;
use ps2cheat_stat::{Reading, Search, Shown, Test, TextFile, as_editor};
use std::path::PathBuf;

#[derive(Args)]
pub struct Recheck {
    /// A .CHT editor, or a cheat list that `stat keep` has added to
    #[arg(value_name = "KEPT")]
    kept: PathBuf,
    #[command(flatten)]
    place: TargetArgs,
    /// A stat and what the game shows for it now; may repeat
    #[arg(long, value_name = "NAME=VALUE", required = true)]
    shows: Vec<String>,
    /// The record, such as a character, counted from 1; once for each RECORD line
    #[arg(long = "record", value_name = "N")]
    records: Vec<usize>,
    #[command(flatten)]
    state: SearchArgs,
}

impl Recheck {
    pub fn run(self) -> Result<()> {
        let saved = self.state.saved();
        saved.check_no_trial()?;
        let kept = TextFile::open(&self.kept)?;
        let target = self.place.open()?;
        let editor = match kept.editor() {
            Ok(editor) if !editor.stats.is_empty() => editor,
            other => as_editor(&kept, &target.origin).map_or(other, Ok)?,
        };
        let file = &target.files[target.single(editor.file())?];
        let mut session = Session::new(&editor, file, &self.records)?;
        let holds =
            |Reading { offset, kind }, shown| Test::Is(shown).holds(kind, &[], &file.bytes, offset);

        let mut lines = Vec::new();
        let mut moved = Vec::<(&Stat, Reading, Shown)>::new();
        for setting in &self.shows {
            let (stat, text) = session.named(setting)?;
            let shown = match editor.value(stat, text) {
                Ok(value) if !editor.choices(stat).is_empty() => Shown::whole(value),
                _ => text.parse()?,
            };
            let reading = session.locate(stat)?;
            let name = &stat.name;
            let offset = reading.offset;
            lines.push(if holds(reading, shown) {
                format!("{name} is still at 0x{offset:08X}")
            } else {
                moved.push((stat, reading, shown));
                let found = session.form.label(stat, reading.value(&file.bytes));
                format!("{name} has moved: 0x{offset:08X} holds {found}")
            });
        }
        print_lines(&lines)?;
        let Some(&(stat, first, shown)) = moved.first() else { return Ok(()) };

        let mut search =
            Search::start(target.origin.clone(), vec![file.clone()], Some(shown), &[first.kind]);
        ensure!(
            !search.is_empty(),
            "{} is nowhere here as {}; start a new search",
            stat.name,
            first.kind
        );
        if moved.len() > 1 && search.candidates().is_ok() {
            // Stats mostly move together, so prefer places where the others are as far off as before.
            let mut readings = search.readings();
            readings.retain(|(_, found)| {
                moved.iter().all(|&(_, old, shown)| {
                    let offset = (old.offset + found.offset).checked_sub(first.offset);
                    offset.is_some_and(|offset| holds(Reading { offset, ..old }, shown))
                })
            });
            if !readings.is_empty() {
                search.retain(&readings);
            }
        }
        target.finish_step(&mut search);
        saved.start(&search)?;
        Report::default().show(&search, SHOWN)?;
        bail!(
            "{} moved. The search is now for {}; `ps2cheat stat keep` with --replace stores its new place",
            counted(moved.len(), "stat"),
            stat.name
        )
    }
}
