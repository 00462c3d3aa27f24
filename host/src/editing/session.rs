//! Showing an editor's stats, and taking new values from options or from the terminal.

use crate::output::print_lines;
use anyhow::{Context, Result, anyhow, bail, ensure};
use ps2cheat_stat::editor::{Editor, Stat};
use ps2cheat_stat::{File, Number, Reading};
use std::io::{self, IsTerminal};

/// An editor at work on one file.
pub struct Session<'a> {
    pub editor: &'a Editor,
    pub file: &'a File,
    /// The answers so far to the editor's `RECORD` lines.
    records: Vec<usize>,
    pub is_interactive: bool,
}

impl<'a> Session<'a> {
    pub fn new(editor: &'a Editor, file: &'a File, records: &[usize]) -> Result<Self> {
        let is_interactive = io::stdin().is_terminal() && io::stderr().is_terminal();
        let mut session = Self { editor, file, records: Vec::new(), is_interactive };
        for &number in records {
            session.check_record(number)?;
            session.records.push(number);
        }
        Ok(session)
    }

    /// Splits `NAME=VALUE`, where both may hold `=`, and finds the stat. `NAME#2` is the second of
    /// that name.
    pub fn named<'t>(&self, setting: &'t str) -> Result<(&'a Stat, &'t str)> {
        let called = |name: &str| -> Vec<&'a Stat> {
            let name = name.trim().to_lowercase();
            self.editor.stats.iter().filter(|stat| stat.name.to_lowercase() == name).collect()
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
        let names = Vec::from_iter(self.editor.stats.iter().map(|stat| &*stat.name)).join("\n  ");
        bail!("\"{setting}\" is not NAME=VALUE with one of these names:\n  {names}")
    }

    /// Where `stat` is, after asking for its record if need be. That may be past the end.
    pub fn locate(&mut self, stat: &Stat) -> Result<Reading> {
        while self.records.len() < stat.depth {
            let question = &self.editor.records[self.records.len()].question;
            ensure!(self.is_interactive, "{} needs --record N: {question}", stat.name);
            let number = ask(question, |answer| {
                let number = answer.parse().context("answer with a number, from 1")?;
                self.check_record(number).map(|()| number)
            })?;
            self.records.push(number);
        }
        self.editor.locate(stat, &self.records).context("that record lies past the end")
    }

    fn inside(&mut self, stat: &Stat) -> Result<Reading> {
        let reading = self.locate(stat)?;
        let File { name, bytes } = self.file;
        ensure!(
            reading.bytes().end <= bytes.len(),
            "{} lies past the end of {name}, which has {} bytes; is this the right save?",
            stat.name,
            bytes.len()
        );
        Ok(reading)
    }

    /// Whether `number` can answer the next `RECORD` line.
    fn check_record(&self, number: usize) -> Result<()> {
        let record = self.editor.records.get(self.records.len());
        let record = record.context("the editor has fewer RECORD lines than --record options")?;
        ensure!(number > 0, "records count from 1");
        ensure!(
            record.count().is_none_or(|last| number <= last),
            "there is no record {number}: {}",
            record.question
        );
        let numbers = [&self.records[..], &[number]].concat();
        for stat in self.editor.stats.iter().filter(|stat| stat.depth == numbers.len()) {
            let end = self.editor.locate(stat, &numbers).map(|reading| reading.bytes().end);
            let is_inside = end.is_some_and(|end| end <= self.file.bytes.len());
            ensure!(is_inside, "record {number} lies past the end of {}", self.file.name);
        }
        Ok(())
    }

    pub fn settle(&mut self, settings: &[String]) -> Result<Vec<(&'a Stat, Reading, f64)>> {
        let settle = |setting: &String| {
            let (stat, text) = self.named(setting)?;
            let value = self.editor.value(stat, text).map_err(anyhow::Error::msg)?;
            Ok((stat, self.inside(stat)?, value))
        };
        settings.iter().map(settle).collect()
    }

    pub fn ask_all(&mut self) -> Result<Vec<(&'a Stat, Reading, f64)>> {
        eprintln!("Enter keeps a value. Nothing is written before the last answer.");
        let mut changes = Vec::new();
        for stat in &self.editor.stats {
            let reading = self.inside(stat)?;
            let now = self.label(stat, reading.value(&self.file.bytes));
            let value = ask(&format!("{} ({}) [{now}]", stat.name, self.limits(stat)), |answer| {
                let value = (!answer.is_empty()).then(|| self.editor.value(stat, answer));
                value.transpose().map_err(anyhow::Error::msg)
            })?;
            changes.extend(value.map(|value| (stat, reading, value)));
        }
        Ok(changes)
    }

    /// Prints each stat with its value and limits, from the first record unless another was named.
    pub fn show(&mut self) -> Result<()> {
        self.records.resize(self.editor.records.len(), 1);
        let width = self
            .editor
            .stats
            .iter()
            .map(|stat| stat.name.chars().count())
            .max()
            .unwrap_or(0)
            .min(60);
        let mut lines = Vec::new();
        let mut depth = 0;
        for stat in &self.editor.stats {
            let records =
                self.editor.records.iter().zip(&self.records).take(stat.depth).skip(depth);
            lines.extend(records.map(|(record, number)| format!("{}: {number}", record.question)));
            depth = stat.depth;
            let value = self.inside(stat)?.value(&self.file.bytes);
            lines.push(format!(
                "{:width$}  {:>10}  ({})",
                stat.name,
                self.label(stat, value),
                self.limits(stat)
            ));
        }
        print_lines(&lines)
    }

    /// A value, by its label if it has one.
    pub fn label(&self, stat: &Stat, value: Option<f64>) -> String {
        let label = self.editor.choices(stat).into_iter().find(|choice| Some(choice.0) == value);
        let number = || value.map_or("no number".into(), |value| Number(value).to_string());
        label.map_or_else(number, |(_, label)| label.into())
    }

    fn limits(&self, stat: &Stat) -> String {
        /// A longer map is shown in full after a wrong answer.
        const LABELS: usize = 6;
        let labels = Vec::from_iter(self.editor.choices(stat).into_iter().map(|(_, label)| label));
        match labels.len() {
            0 => format!("{} to {}", Number(*stat.range().start()), Number(*stat.range().end())),
            1..=LABELS => labels.join(", "),
            count => format!("{} and {} more", labels[..LABELS].join(", "), count - LABELS),
        }
    }
}

/// Asks on the terminal until `read` accepts the answer.
fn ask<T>(question: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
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
