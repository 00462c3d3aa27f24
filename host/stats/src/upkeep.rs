//! Choosing the checksums to keep right.

use crate::checksum::{FoundChecksum, SaveChecksum, Suspect, find, suspects, worth_searching};
use crate::editor::WARNING_NOTE;
use crate::target::StatTarget;
use crate::{FormError, Result, Search, SearchedFile};
use ps2cheat_files::{Observer, Tone, ensure};
use std::ops::Range;

/// How many places a warning names.
const SUSPECTS_NAMED: usize = 4;
/// While a search has more candidates, a checksum may well be among them.
const LIKELY_STATS: usize = 20;

/// What to do with a checksum that a save seems to carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checksums {
    /// Keep it right if it is sure, and otherwise fail, so that the user can say.
    #[default]
    Sure,
    /// Keep it right, even if it may be chance, or is an editor's and is wrong now.
    Keep,
    /// Leave those bytes as they are.
    Ignore,
}

/// The checksums to keep right when one of a target's files is edited.
#[derive(Clone)]
pub struct Upkeep {
    /// Its index in the target.
    pub file: usize,
    /// Its checksums.
    pub checksums: Vec<SaveChecksum>,
    /// Whether to compute them even where they were wrong before.
    pub regardless: bool,
}

/// What is known of the checksums of a save.
#[derive(Default)]
pub struct ChecksumSurvey {
    /// Those that have a rule.
    pub findings: Vec<FoundChecksum>,
    /// Where there may be one of no known rule.
    unknown: Option<String>,
}

impl ChecksumSurvey {
    /// Of one save, with `earlier` ones to compare. Nothing among `stats` is in doubt.
    pub fn new(
        save: &[SearchedFile],
        earlier: &[Vec<SearchedFile>],
        stats: &[Range<usize>],
    ) -> Self {
        let mut findings = find(save, earlier);
        let is_stat =
            |found: &FoundChecksum| stats.iter().any(|stat| found.checksum.overlaps(save, stat));
        findings.retain(|found| !found.is_doubtful || !is_stat(found));
        let known = Vec::from_iter(findings.iter().map(|found| found.checksum.clone()));
        let mut suspects = suspects(save, earlier, &known);
        suspects.retain(|Suspect { file, bytes }| {
            *file != 0
                || stats.iter().all(|stat| stat.end <= bytes.start || bytes.end <= stat.start)
        });
        let place = |Suspect { file, bytes }: &Suspect| {
            format!("{} bytes at 0x{:X} of {}", bytes.len(), bytes.start, save[*file].name)
        };
        let places = Vec::from_iter(suspects.iter().take(SUSPECTS_NAMED).map(place)).join(", ");
        let unknown = (!suspects.is_empty()).then(|| {
            format!(
                "{places} changed between saves, and may be a checksum of an unknown kind. \
                 The game may call an edited save corrupt"
            )
        });
        Self { findings, unknown }
    }

    /// Of the saves that `search` has seen for one of its files.
    pub fn of_search(search: &Search, file: usize) -> Self {
        let Some((save, earlier)) = search.looks(file).split_last() else { return Self::default() };
        let candidates = search.candidates().ok().filter(|all| all.len() <= LIKELY_STATS);
        let own = candidates.into_iter().flatten().filter(|candidate| candidate.file == file);
        Self::new(save, earlier, &Vec::from_iter(own.map(|own| own.readings[0].bytes())))
    }

    /// Says so if there may be one that cannot be kept right.
    pub fn warn(&self, observer: &dyn Observer) {
        if let Some(unknown) = &self.unknown {
            observer.tell(Tone::Warning, unknown);
        }
    }
}

/// Says so if the saves that `search` has seen may have a checksum that cannot be kept right.
pub fn warn_of_unknown(search: &Search, observer: &dyn Observer) {
    /// Looking for rules takes time, and with more files left no edit is near.
    const FILES: usize = 4;
    if search.files().len() > FILES {
        return;
    }
    for file in 0..search.files().len() {
        let looks = search.looks(file).split_last();
        if looks.is_some_and(|(save, earlier)| !suspects(save, earlier, &[]).is_empty()) {
            ChecksumSurvey::of_search(search, file).warn(observer);
        }
    }
}

impl Checksums {
    /// Those of `survey` to keep right in the file `name`. One that is in doubt is asked about.
    pub(crate) fn among(self, survey: ChecksumSurvey, name: &str) -> Result<Vec<SaveChecksum>> {
        if self == Self::Ignore {
            return Ok(Vec::new());
        }
        let doubtful = survey.findings.iter().find(|found| found.is_doubtful);
        if let (Some(FoundChecksum { checksum, .. }), Self::Sure) = (doubtful, self) {
            let summary = checksum.summary();
            let article = if summary.starts_with('8') { "an" } else { "a" };
            return Err(FormError::DoubtfulChecksum {
                file: name.into(),
                checksum: format!("{article} {summary}"),
            }
            .into());
        }
        Ok(survey.findings.into_iter().map(|found| found.checksum).collect())
    }

    /// For an edit of `file` by an editor with these `stats`: what it has `declared`, or else what
    /// the save can be seen to carry.
    pub(crate) fn for_editor(
        self,
        target: &mut StatTarget,
        file: usize,
        declared: &[SaveChecksum],
        stats: &[Range<usize>],
    ) -> Result<Upkeep> {
        let mut upkeep = Upkeep { file, checksums: Vec::new(), regardless: false };
        if target.origin.is_memory || self == Self::Ignore {
            return Ok(upkeep);
        }
        let name = target.files[file].name.clone();
        if declared.is_empty() {
            let survey = ChecksumSurvey::new(&worth_searching(&target.files, file), &[], stats);
            upkeep.checksums = self.among(survey, &name)?;
            return Ok(upkeep);
        }
        for other in declared.iter().flat_map(SaveChecksum::other_files) {
            target.add_neighbour(file, other)?;
        }
        upkeep.regardless = self == Self::Keep;
        let (_, save) = target.save(file);
        for checksum in declared {
            ensure!(
                checksum.lies_within(&save),
                FormError::ChecksumPastTheEnd { file: name, checksum: checksum.summary() }
            );
            ensure!(
                upkeep.regardless || checksum.is_right(&save),
                FormError::WrongChecksum { file: name, checksum: checksum.summary() }
            );
        }
        upkeep.checksums = declared.into();
        Ok(upkeep)
    }

    /// The lines by which an editor passes on what `survey` has found in `save`, unless it has
    /// `declared` something in the same place.
    pub fn lines(
        self,
        survey: &ChecksumSurvey,
        save: &[SearchedFile],
        declared: &[SaveChecksum],
    ) -> Vec<String> {
        let mut lines = Vec::new();
        if self == Self::Ignore {
            return lines;
        }
        for FoundChecksum { checksum, is_doubtful } in &survey.findings {
            if declared.iter().any(|known| known.shares_field(checksum, save)) {
                continue;
            }
            lines.push(if *is_doubtful && self == Self::Sure {
                format!(
                    "; {WARNING_NOTE} if the game refuses an edited save, add the line {checksum}"
                )
            } else {
                checksum.to_string()
            });
        }
        if let (Some(unknown), []) = (&survey.unknown, declared) {
            lines.push(format!("; {WARNING_NOTE} {}", unknown.replace(char::is_control, "?")));
        }
        lines
    }
}
