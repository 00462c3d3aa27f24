//! Opening a save with an editor, and changing it.

use super::sort::EDITOR_LIMIT;
use super::{Job, Workshop};
use crate::platform::{self, Files};
use crate::wording::{Failure, Outcome};
use ps2cheat_files::output::{OutputError, refuse_to_overwrite};
use ps2cheat_files::{Observer, Tone, start_of};
use ps2cheat_saves::is_icon;
use ps2cheat_stat::editor::Editor;
use ps2cheat_stat::{Checksums, StatForm, StatTarget, TargetSource, TextFile};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// An editor, and what it is to work on.
#[derive(Clone, Serialize, Deserialize)]
pub struct OpenForm {
    pub editor: PathBuf,
    pub save: Edited,
    /// Which of its files, if the user has said.
    pub file: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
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
}

impl OpenForm {
    fn editor(&self) -> Outcome<(String, Editor)> {
        let unreadable = |error| Failure(format!("cannot read {}: {error}", self.editor.display()));
        let bytes = start_of(&Files, &self.editor, EDITOR_LIMIT).map_err(unreadable)?;
        let file = TextFile::decode(&self.editor, &bytes);
        let editor = file.working_editor()?;
        Ok((file.text, editor))
    }

    /// The target, and the file in it if that is known.
    fn target(
        &self,
        editor: &Editor,
        observer: &dyn Observer,
    ) -> Outcome<(StatTarget, Option<usize>)> {
        if let Edited::Save(save) = &self.save {
            refuse_to_overwrite(&self.editor, save)?;
        }

        let target = platform::open_target(&self.save.clone().into(), observer)?;
        let index = match (&self.file, editor.file()) {
            (Some(name), _) => target.position(name),
            (None, None) => target.game_data(None).ok(),
            (None, usual) => target.single(usual).ok(),
        };
        Ok((target, index))
    }
}

impl Job for OpenForm {
    type Output = OpenedForm;

    fn run(self, _: &Workshop, observer: &dyn Observer) -> Outcome<OpenedForm> {
        let (editor_text, editor) = self.editor()?;
        let (target, index) = self.target(&editor, observer)?;
        let names = target.files[..target.named].iter().map(|file| file.name.clone());
        let file = index.map(|index| &target.files[index]);
        Ok(OpenedForm {
            editor_text,
            files: names.filter(|name| !is_icon(name)).collect(),
            file: file.map(|file| (file.name.clone(), file.bytes.to_vec())),
        })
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
    #[serde(with = "SentChecksums")]
    pub checksums: Checksums,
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
        let (mut target, index) = self.form.target(&editor, observer)?;
        let index =
            index.ok_or(Failure(format!("cannot edit the save: {}", OutputError::Stale)))?;
        let file = target.files[index].clone();
        let mut settings = Vec::new();
        for Answer { stat, records, text } in &self.answers {
            settings
                .push(StatForm::new(&editor, &file, records)?.setting(&editor.stats[*stat], text)?);
        }

        let form = StatForm::new(&editor, &file, &[])?;
        let upkeep = form.upkeep(&mut target, index, self.checksums)?;
        let edits = form.edits(&settings, index)?;
        observer.progress("Saving", 1, 2)?;
        target.write(&edits, &[upkeep], observer)?;
        let changes = Vec::from_iter(settings.iter().map(|setting| form.describe(setting)));
        observer.tell(Tone::Report, &changes.join(", "));
        platform::deliver_target(&target, observer);
        Ok(())
    }
}
