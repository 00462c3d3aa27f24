//! Seeing whether kept stats are still in their places, and looking for one that has moved.

use crate::editor::{Editor, EditorStat};
use crate::keep::as_editor;
use crate::{
    Clue, Result, SavedSearch, Search, SearchError, SearchOrigin, Shown, StatForm, StatReading,
    StatTarget, TextFile,
};
use ps2cheat_files::ensure;

/// A kept stat, and what the game shows for it now.
#[derive(Clone, Copy)]
pub struct SeenStat<'a> {
    /// The stat.
    pub stat: &'a EditorStat,
    /// Where it was kept, in the chosen record.
    pub reading: StatReading,
    /// What the game shows.
    pub shown: Shown,
}

impl TextFile {
    /// The stats that were kept in this editor, or in this cheat list for the game at `origin`.
    pub fn kept_stats(&self, origin: &SearchOrigin) -> Result<Editor> {
        match self.editor() {
            Ok(editor) if !editor.stats.is_empty() => Ok(editor),
            other => as_editor(self, origin).map_or(other, Ok),
        }
    }
}

impl<'a> StatForm<'a> {
    /// Takes `text`, a number or a label, as what the game shows for `stat`.
    pub fn seen(&self, stat: &'a EditorStat, text: &str) -> Result<SeenStat<'a>> {
        let shown = match self.editor.value(stat, text) {
            Ok(value) if !self.editor.choices(stat).is_empty() => Shown::whole(value),
            _ => text.parse()?,
        };
        Ok(SeenStat { stat, reading: self.locate(stat)?, shown })
    }

    /// Whether the stat's place holds something other than what the game shows.
    pub fn has_moved(&self, seen: &SeenStat) -> bool {
        !self.holds_at(seen, seen.reading.offset)
    }

    /// `Gold is still at 0x00000010`, or what that place holds instead.
    pub fn whereabouts(&self, seen: &SeenStat) -> String {
        let name = &seen.stat.name;
        let offset = seen.reading.offset;
        if self.has_moved(seen) {
            let found = self.label(seen.stat, seen.reading.value(&self.file.bytes));
            format!("{name} has moved: 0x{offset:08X} holds {found}")
        } else {
            format!("{name} is still at 0x{offset:08X}")
        }
    }

    fn holds_at(&self, seen: &SeenStat, offset: usize) -> bool {
        Clue::Is(seen.shown).holds(seen.reading.kind, &[], &self.file.bytes, offset)
    }

    /// Whether `other` would be in its place if it had moved as far as `lost` has to reach `found`.
    fn moved_along(&self, other: &SeenStat, lost: &SeenStat, found: StatReading) -> bool {
        let offset = (other.reading.offset + found.offset).checked_sub(lost.reading.offset);
        offset.is_some_and(|offset| self.holds_at(other, offset))
    }
}

impl SavedSearch {
    /// Starts a search for `lost` in the file of `form`, which is one of `target`'s. Stats mostly
    /// move together, so it prefers places that have the `others` as far away as before.
    pub fn find_again(
        &self,
        lost: &SeenStat,
        others: &[SeenStat],
        form: &StatForm,
        target: &StatTarget,
    ) -> Result<Search> {
        let kind = lost.reading.kind;
        let files = vec![form.file.clone()];
        let mut search = Search::start(target.origin.clone(), files, Some(lost.shown), &[kind]);
        ensure!(!search.is_empty(), SearchError::Nowhere { stat: lost.stat.name.clone(), kind });
        if !others.is_empty() && search.candidates().is_ok() {
            let mut readings = search.readings();
            readings.retain(|&(_, found)| {
                others.iter().all(|other| form.moved_along(other, lost, found))
            });
            if !readings.is_empty() {
                search.retain(&readings);
            }
        }
        target.finish_step(&mut search);
        self.start(&search)?;
        Ok(search)
    }
}
