//! Naming a search's find, and adding it to an editor or a cheat list.

mod cheat;
mod codes;
mod list;
mod stat;

pub use list::as_editor;

use crate::editor::ValueLabels;
use crate::{
    ChecksumSurvey, Checksums, KeepError, PrintedNumber, Result, SavedSearch, SearchOrigin,
    SearchedFile, Shown, StatCandidate, StatError, StatKind, StatReading, TextFile,
    check_is_for_number,
};
use ps2cheat_files::output::until_fresh;
use ps2cheat_files::{Observer, Tone, ensure, lists};
use ps2cheat_list::Values as ListValues;
use std::path::PathBuf;

/// What to make of a find.
#[derive(Clone, Default)]
pub struct KeepRequest {
    /// What to call the stat.
    pub name: String,
    /// A .CHT editor, or for a find in memory a cheat list; it is made if it does not exist.
    pub to: PathBuf,
    /// Which candidate, if several are left. Give two for the same stat of two characters.
    pub candidates: Vec<usize>,
    /// Which of the candidate's types, if not the first.
    pub kind: Option<StatKind>,
    /// The least value to offer.
    pub min: Option<Shown>,
    /// The greatest value to offer.
    pub max: Option<Shown>,
    /// Take the values from this value map.
    pub map: Option<String>,
    /// The cheat list to copy that map from.
    pub from: Option<PathBuf>,
    /// The find belongs to this character, counted from 1; keep the first one's without this.
    pub record: Option<u16>,
    /// Move a stat of this name that was kept before.
    pub replace: bool,
    /// The game's title, for a new editor or to choose in a list.
    pub game: Option<String>,
    /// What an editor says of the save's checksums.
    pub checksums: Checksums,
}

/// What has been kept.
pub struct Kept {
    /// The lines that were added.
    pub lines: String,
    /// A narrower type that the stat may have, unless one was asked for.
    pub narrower: Option<StatKind>,
}

/// What is to be kept.
struct FoundStat<'a> {
    reading: StatReading,
    value: f64,
    /// The same stat of a later character, and which that is.
    later: Option<(StatReading, usize)>,
    file: &'a str,
    origin: &'a SearchOrigin,
    /// The save that it was last seen in, and what is known of that one's checksums.
    save: &'a [SearchedFile],
    survey: ChecksumSurvey,
    observer: &'a dyn Observer,
}

impl KeepRequest {
    /// Keeps what `saved` has found.
    pub fn keep(mut self, saved: &SavedSearch, observer: &dyn Observer) -> Result<Kept> {
        saved.check_no_trial()?;
        self.name = self.name.trim().into();
        ensure!(!self.name.is_empty() && !self.name.contains(char::is_control), KeepError::BadName);
        let search = saved.search()?;
        check_is_for_number(&search)?;
        let all = search.candidates().unwrap_or_default();
        let mut chosen = match self.candidates[..] {
            [] if all.len() == 1 => vec![&all[0]],
            [] => return Err(KeepError::SeveralLeft.into()),
            [_, _, _, ..] => return Err(KeepError::TooManyGiven.into()),
            _ => {
                let numbered =
                    |&n: &usize| all.get(n.wrapping_sub(1)).ok_or(KeepError::NoCandidate(n));
                self.candidates.iter().map(numbered).collect::<Result<_, _>>()?
            }
        };
        chosen.sort_by_key(|candidate| candidate.readings[0].offset);
        let first = chosen[0];
        let second = chosen.get(1).copied();
        ensure!(second.is_none_or(|second| second.file == first.file), KeepError::DifferentFiles);
        let (reading, twin) = self.reading(first, second)?;
        let find = FoundStat {
            reading,
            value: first.value,
            later: twin.map(|twin| (twin, self.record.unwrap_or(2).into())),
            file: &search.files().nth(first.file).expect("a candidate is in a file").name,
            origin: &search.origin,
            save: search.looks(first.file).last().map_or(&[], Vec::as_slice),
            survey: ChecksumSurvey::of_search(&search, first.file, Some(first.value)),
            observer,
        };

        let (lines, written) = until_fresh(|| self.add(&find), StatError::is_stale)?;
        observer.tell(Tone::Report, &written);
        let is_narrower =
            |kind: &StatKind| self.kind.is_none() && kind.size() < reading.kind.size();
        let narrower = first.readings.iter().map(|other| other.kind).find(is_narrower);
        Ok(Kept { lines: lines.trim().into(), narrower })
    }

    /// Adds `find` to the file. Returns the lines to show, and what became of the file.
    fn add(&self, find: &FoundStat) -> Result<(String, String)> {
        let file = TextFile::open_or_new(&self.to)?;
        let suffix = self.to.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(suffix != "pnach", KeepError::Pnach);
        let is_cht = suffix == "cht";
        let has_stats = file.editor().is_ok_and(|editor| !editor.stats.is_empty());
        let may_become_one = !is_cht && find.origin.is_memory && !file.text.contains('\0');
        let is_list = !has_stats && (list::has_cheats(&file) || may_become_one);
        ensure!(
            is_list || is_cht || has_stats || file.text.is_empty(),
            KeepError::OtherFile(self.to.clone())
        );
        let (text, added) =
            if is_list { self.cheat(&file, find)? } else { self.stat(&file, find)? };
        Ok((added, file.save(&text)?))
    }

    /// The likeliest reading that has the type and holds the limits asked for, and its twin.
    fn reading(
        &self,
        first: &StatCandidate,
        second: Option<&StatCandidate>,
    ) -> Result<(StatReading, Option<StatReading>)> {
        let limits = || [self.min, self.max].into_iter().flatten().map(|limit| limit.value);
        let fitting = first.readings.iter().filter(|reading| {
            self.kind.is_none_or(|kind| kind == reading.kind)
                && limits().all(|limit| reading.kind.holds(limit))
        });
        let with_twin = |&reading: &StatReading| match second {
            Some(second) => Some((
                reading,
                Some(*second.readings.iter().find(|twin| twin.kind == reading.kind)?),
            )),
            None => Some((reading, None)),
        };
        fitting.filter_map(with_twin).next().ok_or_else(|| {
            let describe = |StatReading { kind, .. }: &StatReading| {
                format!(
                    "{kind} ({} to {})",
                    PrintedNumber(*kind.range().start()),
                    PrintedNumber(*kind.range().end())
                )
            };
            KeepError::NoTypeFits(Vec::from_iter(first.readings.iter().map(describe)).join(", "))
                .into()
        })
    }

    fn title<'a>(&'a self, find: &'a FoundStat) -> Option<&'a str> {
        self.game.as_deref().or(Some(&*find.origin.title).filter(|title| !title.is_empty()))
    }

    /// The map that [`Self::map`] and [`Self::from`] name.
    fn copied_map(&self) -> Result<Option<ValueLabels>> {
        let (Some(name), Some(path)) = (&self.map, &self.from) else { return Ok(None) };
        let library = lists::load(std::slice::from_ref(path), &Default::default(), None)?;
        let is_meant =
            |title: &str| self.game.as_ref().is_none_or(|game| game.eq_ignore_ascii_case(title));
        let games = library.lists.iter().filter(|game| is_meant(&game.identity.title));
        let maps = games.flat_map(|game| &game.parameters).filter_map(|parameter| match &parameter
            .values
        {
            ListValues::Map(entries) if parameter.name.eq_ignore_ascii_case(name) => Some(entries),
            _ => None,
        });
        let [entries] = Vec::from_iter(maps)[..] else {
            return Err(KeepError::NoMapToCopy { path: path.clone(), name: name.clone() }.into());
        };
        let entries =
            entries.iter().map(|entry| (entry.value, entry.label.replace(char::is_control, " ")));
        Ok(Some(ValueLabels { name: name.clone(), entries: entries.collect() }))
    }
}
