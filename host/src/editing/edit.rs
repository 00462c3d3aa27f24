//! `stat run`.

use super::options::{ChecksumArgs, TargetArgs};
use super::session::Session;
use crate::output::{Terminal, print, print_lines, until_fresh};
use anyhow::Result;
use clap::Args;
use ps2cheat_stat::{EditTerms, StatTarget, TargetSource, TextFile};
use std::path::PathBuf;

#[derive(Args)]
pub struct RunEditor {
    /// A UGCS editor
    #[arg(value_name = "EDITOR.CHT")]
    editor: PathBuf,
    #[command(flatten)]
    place: TargetArgs,
    /// The record, such as a character, counted from 1; once for each RECORD line
    #[arg(long = "record", value_name = "N")]
    records: Vec<usize>,
    /// A stat and its new value, or a label of its map; may repeat
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    #[command(flatten)]
    checksums: ChecksumArgs,
    /// Another save that the game has written, to tell whether it has a checksum; may repeat
    #[arg(long = "compare", value_name = "SAVE")]
    other_saves: Vec<PathBuf>,
    /// Edit the save even though its values lie outside the editor's limits
    #[arg(long)]
    force: bool,
}

impl RunEditor {
    pub fn run(self) -> Result<()> {
        // Answers were given for the values that were shown, so only settings can be made again.
        if self.settings.is_empty() { self.edit() } else { until_fresh(|| self.edit()) }
    }

    /// For an edit of the file `name`.
    fn terms(&self, name: &str) -> Result<EditTerms> {
        let mut other_saves = Vec::new();
        for path in &self.other_saves {
            let other = StatTarget::open(&TargetSource::Path(path.clone()), &Terminal)?;
            other_saves.push(other.comparable(name)?);
        }
        let checksums = self.checksums.treatment();
        Ok(EditTerms { checksums, other_saves, accepts_misfit: self.force })
    }

    fn edit(&self) -> Result<()> {
        let editor = TextFile::open(&self.editor)?.working_editor()?;
        for save in self.place.path.iter() {
            StatTarget::check_is_not_editor(&self.editor, save)?;
        }
        let mut target = self.place.open()?;
        let index = target.file_for(&editor, None)?;
        let file = target.files[index].clone();
        let mut session = Session::new(&editor, &file, &self.records)?;
        let asks =
            self.settings.is_empty() && session.is_interactive && target.check_writable().is_ok();
        if self.settings.is_empty() {
            let notes = editor.notes.join("\n");
            print(|out| {
                for note in notes.trim_end().lines().chain([""]) {
                    writeln!(out, "{note}")?;
                }
                Ok(())
            })?;
            if !asks {
                if let Some(misfit) = session.form.misfit() {
                    eprintln!("warning: {misfit}");
                }
                return session.show();
            }
        } else {
            for warning in editor.warnings() {
                eprintln!("warning: {warning}");
            }
        }
        let terms = self.terms(&file.name)?;

        // Any doubt is raised before the user has answered for every stat.
        let mut settings = session.settle(&self.settings)?;
        session.form.check_fit(&terms, &Terminal)?;
        let mut upkeep = session.form.upkeep(&mut target, index, &settings, &terms, &Terminal)?;
        if asks {
            settings = session.ask_all()?;
            // The record that has been chosen may lie beyond a checksum of the first.
            if !settings.is_empty() && session.form.records() != self.records {
                upkeep = session.form.upkeep(&mut target, index, &settings, &terms, &Terminal)?;
            }
        }
        let edits = session.form.edits(&settings, index)?;
        for setting in &settings {
            if setting.stat.depth == 0 && !self.records.is_empty() {
                let name = &setting.stat.name;
                eprintln!(
                    "note: {name} is above the editor's RECORD line, so all records share it"
                );
            }
        }
        target.write(&edits, &[upkeep], &Terminal)?;
        print_lines(&Vec::from_iter(
            settings.iter().map(|setting| session.form.describe(setting)),
        ))?;
        if edits.is_empty() {
            eprintln!("nothing was changed");
        }
        Ok(())
    }
}
