//! An editor at work on one file: where its stats are, what they hold, and changing them.

use crate::editor::{Editor, EditorStat};
use crate::{
    Checksums, Edit, FormError, PrintedNumber, Result, SearchedFile, StatReading, StatTarget,
    Upkeep,
};
use ps2cheat_files::ensure;

/// An editor, a file, and the records that have been chosen.
pub struct StatForm<'a> {
    /// What names the stats.
    pub editor: &'a Editor,
    /// What holds them.
    pub file: &'a SearchedFile,
    /// The answers so far to the editor's `RECORD` lines.
    records: Vec<usize>,
}

/// A new value for a stat.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The stat.
    pub stat: &'a EditorStat,
    /// Where it is, in the chosen record.
    pub reading: StatReading,
    /// What it is to hold.
    pub value: f64,
}

impl<'a> StatForm<'a> {
    /// `records` answer the editor's first `RECORD` lines.
    pub fn new(editor: &'a Editor, file: &'a SearchedFile, records: &[usize]) -> Result<Self> {
        let mut form = Self { editor, file, records: Vec::new() };
        for &number in records {
            form.choose_record(number)?;
        }
        Ok(form)
    }

    /// The answers so far.
    pub fn records(&self) -> &[usize] {
        &self.records
    }

    /// Answers the next `RECORD` line.
    pub fn choose_record(&mut self, number: usize) -> Result<()> {
        let record =
            self.editor.records.get(self.records.len()).ok_or(FormError::TooManyRecords)?;
        ensure!(number > 0, FormError::RecordZero);
        ensure!(
            record.count().is_none_or(|last| number <= last),
            FormError::NoRecord { number, question: record.question.clone() }
        );
        let numbers = [&self.records[..], &[number]].concat();
        for stat in self.editor.stats.iter().filter(|stat| stat.depth == numbers.len()) {
            let end = self.editor.locate(stat, &numbers).map(|reading| reading.bytes().end);
            let is_inside = end.is_some_and(|end| end <= self.file.bytes.len());
            ensure!(
                is_inside,
                FormError::RecordPastTheEnd { number, file: self.file.name.clone() }
            );
        }
        self.records = numbers;
        Ok(())
    }

    /// Takes the first record wherever none has been chosen.
    pub fn choose_first_records(&mut self) {
        self.records.resize(self.editor.records.len(), 1);
    }

    /// What must be answered next before `stat` can be found, if anything.
    pub fn open_question(&self, stat: &EditorStat) -> Option<&'a str> {
        let open = self.editor.records[..stat.depth].get(self.records.len())?;
        Some(&open.question)
    }

    /// Where `stat` is. That may be past the end.
    pub fn locate(&self, stat: &EditorStat) -> Result<StatReading> {
        if let Some(question) = self.open_question(stat) {
            let stat = stat.name.clone();
            return Err(FormError::RecordNeeded { stat, question: question.into() }.into());
        }
        Ok(self.editor.locate(stat, &self.records).ok_or_else(|| self.past_the_end(stat))?)
    }

    /// Where `stat` is, which must be in the file.
    pub fn inside(&self, stat: &EditorStat) -> Result<StatReading> {
        let reading = self.locate(stat)?;
        ensure!(reading.bytes().end <= self.file.bytes.len(), self.past_the_end(stat));
        Ok(reading)
    }

    fn past_the_end(&self, stat: &EditorStat) -> FormError {
        let SearchedFile { name, bytes } = self.file;
        FormError::StatPastTheEnd { stat: stat.name.clone(), file: name.clone(), size: bytes.len() }
    }

    /// The setting that `text`, a number or a label, means for `stat`.
    pub fn setting(&self, stat: &'a EditorStat, text: &str) -> Result<Setting<'a>> {
        let value = self.editor.value(stat, text).map_err(FormError::BadValue)?;
        Ok(Setting { stat, reading: self.inside(stat)?, value })
    }

    /// A value, by its label if it has one.
    pub fn label(&self, stat: &EditorStat, value: Option<f64>) -> String {
        let label = self.editor.choices(stat).into_iter().find(|choice| Some(choice.0) == value);
        let number = || value.map_or("no number".into(), |value| PrintedNumber(value).to_string());
        label.map_or_else(number, |(_, label)| label.into())
    }

    /// What `stat` may be set to, in a few words.
    pub fn limits(&self, stat: &EditorStat) -> String {
        /// A longer map is shown in full after a wrong answer.
        const LABELS: usize = 6;
        let labels = Vec::from_iter(self.editor.choices(stat).into_iter().map(|(_, label)| label));
        match labels.len() {
            0 => format!(
                "{} to {}",
                PrintedNumber(*stat.range().start()),
                PrintedNumber(*stat.range().end())
            ),
            1..=LABELS => labels.join(", "),
            count => format!("{} and {} more", labels[..LABELS].join(", "), count - LABELS),
        }
    }

    /// The checksums to keep right, where the form's file is number `file` of `target`.
    pub fn upkeep(
        &self,
        target: &mut StatTarget,
        file: usize,
        checksums: Checksums,
    ) -> Result<Upkeep> {
        let first = |stat: &EditorStat| self.editor.locate(stat, &vec![1; stat.depth]);
        let stats =
            Vec::from_iter(self.editor.stats.iter().filter_map(first).map(StatReading::bytes));
        checksums.for_editor(target, file, &self.editor.checksums, &stats)
    }

    /// What makes `settings` in a target whose file number `file` is the form's.
    pub fn edits(&self, settings: &[Setting], file: usize) -> Result<Vec<Edit>> {
        let mut edits = Vec::<Edit>::new();
        for Setting { stat, reading, value } in settings {
            let misfit = || FormError::BadValue("the value does not fit its type".into());
            let bytes = reading.kind.encode(*value).ok_or_else(misfit)?;
            let edit = Edit { file, offset: reading.offset, bytes };
            if let Some(other) = edits.iter().position(|other| other.contradicts(&edit)) {
                let other = settings[other].stat.name.clone();
                return Err(FormError::SharedBytes(other, stat.name.clone()).into());
            }
            edits.push(edit);
        }
        Ok(edits)
    }

    /// `Gold: 1175 -> 9999`.
    pub fn describe(&self, Setting { stat, reading, value }: &Setting) -> String {
        let before = self.label(stat, reading.value(&self.file.bytes));
        format!("{}: {before} -> {}", stat.name, self.label(stat, Some(*value)))
    }
}
