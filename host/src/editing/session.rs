//! Showing an editor's stats, and taking new values from options or from the terminal.

use crate::output::print_lines;
use anyhow::{Context, Result, anyhow, bail};
use ps2cheat_stat::editor::{Editor, EditorStat};
use ps2cheat_stat::{SearchedFile, Setting, StatForm, StatReading};
use std::io::{self, IsTerminal};

/// A form, and whether questions can be asked.
pub struct Session<'a> {
    pub form: StatForm<'a>,
    pub is_interactive: bool,
}

impl<'a> Session<'a> {
    pub fn new(editor: &'a Editor, file: &'a SearchedFile, records: &[usize]) -> Result<Self> {
        let is_interactive = io::stdin().is_terminal() && io::stderr().is_terminal();
        Ok(Self { form: StatForm::new(editor, file, records)?, is_interactive })
    }

    /// Splits `NAME=VALUE`, where both may hold `=`, and finds the stat. `NAME#2` is the second of
    /// that name.
    pub fn named<'t>(&self, setting: &'t str) -> Result<(&'a EditorStat, &'t str)> {
        let called = |name: &str| -> Vec<&'a EditorStat> {
            let name = name.trim().to_lowercase();
            self.form.editor.stats.iter().filter(|stat| stat.name.to_lowercase() == name).collect()
        };
        for (at, _) in setting.rmatch_indices('=') {
            let name = &setting[..at];
            let value = &setting[at + 1..];
            let nth = name.rsplit_once('#').and_then(|(name, nth)| {
                called(name).get(nth.parse::<usize>().ok()?.checked_sub(1)?).copied()
            });
            match (&called(name)[..], nth) {
                (&[stat], _) | (&[], Some(stat)) => return Ok((stat, value)),
                ([], None) => {}
                (all, _) => bail!(
                    "{} stats are called \"{name}\"; say which, as in \"{name}#2={value}\"",
                    all.len()
                ),
            }
        }
        let names =
            Vec::from_iter(self.form.editor.stats.iter().map(|stat| &*stat.name)).join("\n  ");
        bail!("\"{setting}\" is not NAME=VALUE with one of these names:\n  {names}")
    }

    /// Where `stat` is, after asking for its record if need be. That may be past the end.
    pub fn locate(&mut self, stat: &EditorStat) -> Result<StatReading> {
        while self.is_interactive
            && let Some(question) = self.form.open_question(stat)
        {
            ask(question, |answer| {
                let number = answer.parse().context("answer with a number, from 1")?;
                Ok(self.form.choose_record(number)?)
            })?;
        }
        Ok(self.form.locate(stat)?)
    }

    pub fn settle(&mut self, settings: &[String]) -> Result<Vec<Setting<'a>>> {
        let settle = |setting: &String| {
            let (stat, text) = self.named(setting)?;
            self.locate(stat)?;
            Ok(self.form.setting(stat, text)?)
        };
        settings.iter().map(settle).collect()
    }

    pub fn ask_all(&mut self) -> Result<Vec<Setting<'a>>> {
        eprintln!("Enter keeps a value. Nothing is written before the last answer.");
        let mut settings = Vec::new();
        for stat in &self.form.editor.stats {
            self.locate(stat)?;
            let form = &self.form;
            let now = form.label(stat, form.inside(stat)?.value(&form.file.bytes));
            let question = format!("{} ({}) [{now}]", stat.name, form.limits(stat));
            settings.extend(ask(&question, |answer| {
                Ok((!answer.is_empty()).then(|| form.setting(stat, answer)).transpose()?)
            })?);
        }
        Ok(settings)
    }

    /// Prints each stat with its value and limits, from the first record unless another was named.
    pub fn show(&mut self) -> Result<()> {
        self.form.choose_first_records();
        let form = &self.form;
        let width = form
            .editor
            .stats
            .iter()
            .map(|stat| stat.name.chars().count())
            .max()
            .unwrap_or(0)
            .min(60);
        let mut lines = Vec::new();
        let mut depth = 0;
        for stat in &form.editor.stats {
            let records =
                form.editor.records.iter().zip(form.records()).take(stat.depth).skip(depth);
            lines.extend(records.map(|(record, number)| format!("{}: {number}", record.question)));
            depth = stat.depth;
            let value = form.inside(stat)?.value(&form.file.bytes);
            lines.push(format!(
                "{:width$}  {:>10}  ({})",
                stat.name,
                form.label(stat, value),
                form.limits(stat)
            ));
        }
        print_lines(&lines)
    }
}

/// Asks on the terminal until `read` accepts the answer.
fn ask<T>(question: &str, mut read: impl FnMut(&str) -> Result<T>) -> Result<T> {
    loop {
        eprint!("{}: ", question.trim_end_matches(':'));
        let answer = io::stdin()
            .lines()
            .next()
            .ok_or_else(|| anyhow!("no answer, so nothing was changed"))??;
        match read(answer.trim()) {
            Ok(value) => return Ok(value),
            Err(error) => eprintln!("  {error}"),
        }
    }
}
