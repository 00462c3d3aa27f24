//! An editor at work on one file: where its stats are, what they hold, and changing them.

use crate::editor::{Editor, EditorStat, StatValues};
use crate::{
    Edit, EditTerms, FormError, PrintedNumber, Result, SearchedFile, StatReading, StatTarget,
    Upkeep,
};
use ps2cheat_files::{Observer, Tone, ensure};
use std::fmt;

/// How many values a doubt names.
const VALUES_NAMED: usize = 3;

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
#[derive(Clone)]
pub struct Setting<'a> {
    /// The stat.
    pub stat: &'a EditorStat,
    /// The records that it is in.
    pub records: Vec<usize>,
    /// Where it is in those.
    pub reading: StatReading,
    /// What it is to hold.
    pub value: f64,
}

/// Present values that an editor would not allow, as those of another game or version would be.
#[derive(Clone, Debug)]
pub struct Misfit {
    file: String,
    /// Each stat with its value and its limits.
    values: Vec<String>,
    /// Whether they are at least half of those that have limits. An edit then waits for the user.
    pub is_grave: bool,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = &self.values[..self.values.len().min(VALUES_NAMED)];
        write!(
            f,
            "{} may not be the save that the editor is for: {}",
            self.file,
            named.join("; ")
        )?;
        match self.values.len() - named.len() {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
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
        self.records = self.shown_records();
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
        let reading = self.inside(stat)?;
        Ok(Setting { stat, records: self.records[..stat.depth].into(), reading, value })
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

    /// The chosen records, and the first wherever none has been chosen.
    fn shown_records(&self) -> Vec<usize> {
        let mut records = self.records.clone();
        records.resize(self.editor.records.len(), 1);
        records
    }

    /// The values of those records that lie outside their limits or their maps, if any do.
    pub fn misfit(&self) -> Option<Misfit> {
        let records = self.shown_records();
        let mut limited = 0;
        let mut values = Vec::new();
        for stat in &self.editor.stats {
            let Some(reading) = self.editor.locate(stat, &records) else { continue };
            let has_limits = stat.values != StatValues::Any || !reading.kind.is_binary();
            if !has_limits || reading.bytes().end > self.file.bytes.len() {
                continue;
            }
            limited += 1;
            let value = reading.value(&self.file.bytes);
            if !value.is_some_and(|value| self.editor.allows(stat, value)) {
                let name = self.editor.name_in(stat, &records);
                let now = self.label(stat, value);
                values.push(format!("{name} is {now}, where it takes {}", self.limits(stat)));
            }
        }
        let is_grave = 2 * values.len() >= limited;
        (!values.is_empty()).then(|| Misfit { file: self.file.name.clone(), values, is_grave })
    }

    /// Tells the user of a [misfit](Self::misfit). Fails if that is grave, unless the `terms` accept it.
    pub fn check_fit(&self, terms: &EditTerms, observer: &dyn Observer) -> Result<()> {
        if let Some(misfit) = self.misfit() {
            ensure!(terms.accepts_misfit || !misfit.is_grave, FormError::Misfit(misfit));
            observer.tell(Tone::Warning, &misfit.to_string());
        }
        Ok(())
    }

    /// The checksums to keep right through `settings`, or with none through any edit, where the form's
    /// file is number `file` of `target`. The user is told how things stand.
    pub fn upkeep(
        &self,
        target: &mut StatTarget,
        file: usize,
        settings: &[Setting],
        terms: &EditTerms,
        observer: &dyn Observer,
    ) -> Result<Upkeep> {
        let records = self.shown_records();
        let shown = self.editor.stats.iter().filter_map(|stat| self.editor.locate(stat, &records));
        let edited: Vec<_> = settings.iter().map(|setting| setting.reading.bytes()).collect();
        let stats: Vec<_> = shown.map(StatReading::bytes).chain(edited.clone()).collect();
        terms.upkeep(target, file, self.editor, [&stats, &edited], observer)
    }

    /// What makes `settings` in a target whose file number `file` is the form's.
    pub fn edits(&self, settings: &[Setting], file: usize) -> Result<Vec<Edit>> {
        let mut edits = Vec::<Edit>::new();
        for Setting { stat, reading, value, .. } in settings {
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

    /// `Gold: 1175 -> 9999`, or `Level of character 2: 3 -> 99`.
    pub fn describe(&self, Setting { stat, records, reading, value }: &Setting) -> String {
        let before = self.label(stat, reading.value(&self.file.bytes));
        let after = self.label(stat, Some(*value));
        format!("{}: {before} -> {after}", self.editor.name_in(stat, records))
    }
}
