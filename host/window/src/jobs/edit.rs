//! Opening a save with an editor, and changing it.

use super::sort::EDITOR_LIMIT;
use super::{Job, Workshop};
use crate::platform::{self, Files};
use crate::wording::{Failure, Outcome};
use ps2cheat_files::{Observer, Tone, Transcript, start_of};
use ps2cheat_stat::editor::Editor;
use ps2cheat_stat::{
    Checksums, EditTerms, StatError, StatForm, StatTarget, TargetError, TargetSource, TextFile,
};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// An editor, and what it is to work on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenForm {
    pub editor: PathBuf,
    pub save: Edited,
    /// Which of its files, if the user has said.
    pub file: Option<String>,
    /// More saves of the game, by which to tell its checksum.
    pub other_saves: Vec<PathBuf>,
    #[serde(with = "SentChecksums")]
    pub checksums: Checksums,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Edited {
    Save(PathBuf),
    /// The game in the PCSX2 that has this PINE slot.
    Game(u16),
}

impl From<Edited> for TargetSource {
    fn from(edited: Edited) -> Self {
        match edited {
            Edited::Save(path) => Self::Path(path),
            Edited::Game(slot) => Self::Pcsx2(slot),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct OpenedForm {
    pub editor_text: String,
    /// The names of the files that could be edited.
    pub files: Vec<String>,
    /// The name and the contents of the one that is, unless the user must choose.
    pub file: Option<(String, Vec<u8>)>,
    /// What an edit would do to its checksum.
    pub remarks: Vec<Remark>,
}

#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub text: String,
    pub is_warning: bool,
}

/// The text of the editor `path`, and what it says.
pub fn read_editor(path: &Path) -> Outcome<(String, Editor)> {
    let unreadable = |error| Failure(format!("cannot read {}: {error}", path.display()));
    let bytes = start_of(&Files, path, EDITOR_LIMIT).map_err(unreadable)?;
    let file = TextFile::decode(path, &bytes);
    let editor = file.working_editor()?;
    Ok((file.text, editor))
}

impl OpenForm {
    /// For a file about which the user has said nothing yet.
    pub fn new(editor: PathBuf, save: Edited, file: Option<String>) -> Self {
        Self { editor, save, file, other_saves: Vec::new(), checksums: Checksums::default() }
    }

    fn target(&self, observer: &dyn Observer) -> Outcome<StatTarget> {
        if let Edited::Save(save) = &self.save {
            StatTarget::check_is_not_editor(&self.editor, save)?;
        }
        platform::open_target(&self.save.clone().into(), observer)
    }

    /// The terms for an edit of the file `name`.
    fn terms(&self, name: &str, observer: &dyn Observer) -> Outcome<EditTerms> {
        let mut terms = EditTerms { checksums: self.checksums, ..EditTerms::default() };
        for path in &self.other_saves {
            let other = platform::open_target(&TargetSource::Path(path.clone()), observer)?;
            terms.other_saves.push(other.comparable(name)?);
        }
        Ok(terms)
    }

    fn remarks(
        &self,
        editor: &Editor,
        target: &mut StatTarget,
        index: usize,
        observer: &dyn Observer,
    ) -> Outcome<Vec<Remark>> {
        let file = target.files[index].clone();
        let terms = self.terms(&file.name, observer)?;
        let told = Transcript::default();
        let form = StatForm::new(editor, &file, &[])?;
        if let Err(doubt) = form.upkeep(target, index, &[], &terms, &told) {
            told.tell(Tone::Warning, &Failure::from(doubt).0);
        }
        let remark = |(tone, text)| Remark { text, is_warning: tone == Tone::Warning };
        Ok(told.take().into_iter().map(remark).collect())
    }
}

impl Job for OpenForm {
    type Output = OpenedForm;

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<OpenedForm> {
        let (editor_text, editor) = read_editor(&self.editor)?;
        let mut target = self.target(observer)?;
        let offered = target.files_for(&editor);
        let files = offered.iter().map(|&index| target.files[index].name.clone()).collect();
        let mut opened = OpenedForm { editor_text, files, file: None, remarks: Vec::new() };
        let index = match target.file_for(&editor, self.file.as_deref()) {
            Err(StatError::Target(
                TargetError::OtherFile { .. } | TargetError::SeveralFiles { .. },
            )) if !offered.is_empty() => return Ok(opened),
            index => index?,
        };
        opened.remarks = self.remarks(&editor, &mut target, index, observer)?;
        opened.file = Some((target.files[index].name.clone(), target.files[index].bytes.to_vec()));
        Ok(opened)
    }
}

/// What the user has typed or picked for a stat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    /// The stat's place in the editor.
    pub stat: usize,
    /// The records that it is in.
    pub records: Vec<usize>,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct ApplyEdit {
    pub form: OpenForm,
    /// The editor as it was shown.
    pub editor_text: String,
    pub answers: Vec<Answer>,
    /// The records that are shown.
    pub records: Vec<usize>,
    pub accepts_misfit: bool,
}

/// How [`Checksums`] cross to the worker.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Checksums")]
enum SentChecksums {
    Sure,
    Keep,
    Ignore,
}

impl Job for ApplyEdit {
    type Output = ();

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<()> {
        let editor: Editor = self.editor_text.parse().map_err(Failure::of)?;
        let mut target = self.form.target(observer)?;
        let index = target.file_for(&editor, self.form.file.as_deref())?;
        let file = target.files[index].clone();
        let terms = EditTerms {
            accepts_misfit: self.accepts_misfit,
            ..self.form.terms(&file.name, observer)?
        };
        let mut settings = Vec::new();
        for Answer { stat, records, text } in &self.answers {
            let form = StatForm::new(&editor, &file, records)?;
            settings.push(form.setting(&editor.stats[*stat], text)?);
        }

        let form = StatForm::new(&editor, &file, &self.records)?;
        form.check_fit(&terms, observer)?;
        let upkeep = form.upkeep(&mut target, index, &settings, &terms, observer)?;
        let edits = form.edits(&settings, index)?;
        observer.progress("Saving", 1, 2)?;
        target.write(&edits, &[upkeep], observer)?;
        let changes = Vec::from_iter(settings.iter().map(|setting| form.describe(setting)));
        observer.tell(Tone::Report, &changes.join(", "));
        platform::deliver_target(&target, observer);
        Ok(())
    }
}
