//! Keeping a find as a stat of an editor.

use super::{FoundStat, KeepRequest};
use crate::editor::{NewStat, NotAmended, StatValues, amend, append, heading};
use crate::target::ends_with_path;
use crate::{KeepError, Result, TextFile};
use ps2cheat_files::Tone;

impl KeepRequest {
    /// The editor's text with the stat in it, and the lines to show.
    pub(super) fn stat(&self, file: &TextFile, find: &FoundStat) -> Result<(String, String)> {
        let range = find.reading.kind.range();
        let values = match (&self.map, self.min, self.max) {
            (Some(name), ..) => StatValues::Map(name.clone()),
            (None, None, None) => StatValues::Any,
            (None, min, max) => StatValues::Range(
                min.map_or(find.value.min(0.0), |min| min.value)
                    ..=max.map_or(*range.end(), |max| max.value),
            ),
        };
        let record = if find.later.is_none() { self.record.map(usize::from) } else { None };
        let first = NewStat {
            name: self.name.clone(),
            reading: find.reading,
            values,
            map: self.copied_map()?,
            record,
            replace: self.replace,
        };
        let text = match file.text.trim() {
            "" => {
                let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
                heading(
                    self.title(find).unwrap_or(&stem),
                    (!find.origin.is_memory).then_some(find.file),
                )
            }
            _ => file.text.clone(),
        };
        let editor = file.editor()?;
        let is_elsewhere = |usual: &&str| {
            !find.origin.is_memory
                && !ends_with_path(usual, find.file)
                && !ends_with_path(find.file, usual)
        };
        let mut lines = self.checksums.lines(&find.survey, find.save, &editor.checksums);
        lines.retain(|line| !text.contains(line));
        if let Some(usual) = editor.file().filter(is_elsewhere) {
            // A copy under another name has the same checksums, and another file does not.
            if usual.contains('/') && find.file.contains('/') {
                lines.clear();
            }
            let note = format!(
                "this find is in {}, and the editor says that it is for {usual}",
                find.file
            );
            find.observer.tell(Tone::Note, &note);
        }
        let refused = |refusal: NotAmended| KeepError::Editor { path: file.path.clone(), refusal };
        let mut amended = amend(&text, first.clone()).map_err(refused)?;
        if let Some((reading, number)) = find.later {
            let second = NewStat { reading, record: Some(number), replace: false, ..first };
            amended = amend(&amended.text, second).map_err(refused)?;
        }
        let record = amended.record_size.map(|size| format!("a record has 0x{size:X} bytes\n"));
        let text = append(&amended.text, &lines).map_err(refused)?;
        for line in &lines {
            find.observer.tell(Tone::Note, &format!("the editor also gets the line\n    {line}"));
        }
        Ok((text, format!("{}{}", record.unwrap_or_default(), amended.stat)))
    }
}
