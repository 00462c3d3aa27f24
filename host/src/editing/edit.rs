//! `stat run`.

use super::checksums::Checksums;
use super::session::Session;
use super::targets::{Edit, Target, TargetArgs};
use super::text::TextFile;
use crate::output::{print, print_lines, refuse_to_overwrite, until_fresh};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use ps2cheat_stat::Reading;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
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
    checksums: Checksums,
}

impl Run {
    pub fn run(self) -> Result<()> {
        // Answers were given for the values that were shown, so only settings can be made again.
        if self.settings.is_empty() { self.edit() } else { until_fresh(|| self.edit()) }
    }

    fn edit(&self) -> Result<()> {
        let editor = TextFile::open(&self.editor)?.editor()?;
        ensure!(
            !editor.stats.is_empty(),
            "{} has no stats, which are lines such as INT:100:Gold; is it a cheat list?",
            self.editor.display()
        );
        for save in self.place.path.iter() {
            refuse_to_overwrite(&self.editor, save)?;
        }
        let mut target = Target::open(&self.place.required())?;
        let index = target.single(editor.file())?;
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
                return session.show();
            }
        } else {
            for warning in editor.warnings() {
                eprintln!("warning: {warning}");
            }
        }
        let known =
            editor.stats.iter().filter_map(|stat| editor.locate(stat, &vec![1; stat.depth]));
        let known: Vec<_> = known.map(Reading::bytes).collect();
        let upkeep = self.checksums.for_editor(&mut target, index, &editor.checksums, &known)?;

        let changes = if asks { session.ask_all()? } else { session.settle(&self.settings)? };
        let mut edits = Vec::<Edit>::new();
        let mut lines = Vec::new();
        for &(stat, reading, value) in &changes {
            let bytes = reading.kind.encode(value).context("the value does not fit its type")?;
            let edit = Edit { file: index, offset: reading.offset, bytes };
            if let Some(other) = edits.iter().position(|other| other.contradicts(&edit)) {
                bail!("{} and {} share bytes; set one at a time", changes[other].0.name, stat.name);
            }
            if stat.depth == 0 && !self.records.is_empty() {
                eprintln!(
                    "note: {} is above the editor's RECORD line, so all records share it",
                    stat.name
                );
            }
            let before = reading.value(&session.file.bytes);
            let after = Some(value);
            lines.push(format!(
                "{}: {} -> {}",
                stat.name,
                session.label(stat, before),
                session.label(stat, after)
            ));
            edits.push(edit);
        }
        let notes = target.write(&edits, &[upkeep])?;
        print_lines(&lines)?;
        for note in notes.iter() {
            eprintln!("{note}");
        }
        if edits.is_empty() {
            eprintln!("nothing was changed");
        }
        Ok(())
    }
}
