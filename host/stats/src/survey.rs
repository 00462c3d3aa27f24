//! What the saves at hand show of a file's checksums.

use crate::checksum::{FoundChecksum, SaveChecksum, Suspect, find, lookalikes, suspects};
use crate::editor::ChecksumClaim;
use crate::{Certainty, ChecksumVerdict, Search, SearchedFile};
use ps2cheat_files::Observer;
use std::ops::Range;

/// How many places a warning names.
const SUSPECTS_NAMED: usize = 4;
/// While a search has more candidates, a checksum may well be among them.
const LIKELY_STATS: usize = 20;

/// What is known of the checksums of a save.
#[derive(Default)]
pub struct ChecksumSurvey {
    /// Those that have a rule.
    pub findings: Vec<FoundChecksum>,
    file: String,
    /// The stats that it was made for.
    stats: Vec<Range<usize>>,
    /// The bytes that the sure findings cover.
    covered: Vec<Range<usize>>,
    /// How many saves have been seen in which the stats differ.
    saves: usize,
    /// Bytes of no known rule that change as a checksum does, and that merely look like one.
    changed: Option<String>,
    lookalikes: Option<String>,
    claim: Option<ChecksumClaim>,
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
        let known: Vec<_> = findings.iter().map(|found| found.checksum.clone()).collect();
        let sure = findings.iter().filter(|found| !found.is_doubtful);
        let mut lookalikes = lookalikes(save);
        lookalikes.retain(|own| !known.iter().any(|checksum| checksum.overlaps(save, &own.bytes)));
        Self {
            file: save[0].name.clone(),
            stats: stats.into(),
            covered: sure.flat_map(|found| found.checksum.reach(save)).collect(),
            saves: 1 + earlier.iter().filter(|then| differs(&then[0], &save[0], stats)).count(),
            changed: places(suspects(save, earlier, &known), save, stats),
            lookalikes: places(lookalikes, save, stats),
            claim: None,
            findings,
        }
    }

    /// Of the saves that `search` has seen for one of its files.
    pub fn of_search(search: &Search, file: usize) -> Self {
        let Some((save, earlier)) = search.looks(file).split_last() else { return Self::default() };
        let candidates = search.candidates().ok().filter(|all| all.len() <= LIKELY_STATS);
        let own = candidates.into_iter().flatten().filter(|candidate| candidate.file == file);
        Self::new(save, earlier, &own.map(|own| own.readings[0].bytes()).collect::<Vec<_>>())
    }

    /// Takes in what an editor says. If that has no use for a checksum, a doubtful one is chance.
    pub(crate) fn with_claim(mut self, claim: Option<ChecksumClaim>) -> Self {
        if claim == Some(ChecksumClaim::NotNeeded) && self.saves == 1 {
            self.findings.retain(|found| !found.is_doubtful);
        }
        Self { claim, ..self }
    }

    /// What becomes of the checksums when the bytes `edited` change. With none, that is any of the stats.
    pub fn verdict(&self, edited: &[Range<usize>]) -> ChecksumVerdict {
        let edited = if edited.is_empty() { &self.stats } else { edited };
        let is_covered = |bytes: &Range<usize>| self.covered.iter().any(|own| overlap(own, bytes));
        let doubtful = self.findings.iter().find(|found| found.is_doubtful);
        let certainty = if let Some(found) = doubtful {
            Certainty::DoubtfulRule(found.checksum.summary())
        } else if !self.findings.is_empty() && edited.iter().all(is_covered) {
            Certainty::Covered
        } else if let Some(bytes) = &self.changed {
            Certainty::Changed(bytes.clone())
        } else if self.saves > 1 {
            Certainty::NoneSeen(self.saves)
        } else {
            match (self.claim, &self.lookalikes) {
                (Some(ChecksumClaim::NotNeeded), _) => Certainty::NoneDeclared,
                (Some(ChecksumClaim::Unknown), _) => Certainty::UnknownDeclared,
                (None, Some(bytes)) => Certainty::Lookalike(bytes.clone()),
                (None, None) => Certainty::Unknown,
            }
        };
        let sure = self.findings.iter().filter(|found| !found.is_doubtful);
        let kept = sure.map(|found| found.checksum.summary()).collect();
        ChecksumVerdict { file: self.file.clone(), kept, certainty }
    }

    /// Whether it rests on more than one save.
    pub(crate) fn has_compared(&self) -> bool {
        self.saves > 1
    }

    /// The rules that have been found, sure or not.
    pub fn rules(&self) -> Vec<SaveChecksum> {
        self.findings.iter().map(|found| found.checksum.clone()).collect()
    }

    /// The warning that bytes have changed as a checksum of no known rule would, if they have.
    pub(crate) fn unexplained(&self) -> Option<ChecksumVerdict> {
        let certainty = Certainty::Changed(self.changed.clone()?);
        Some(ChecksumVerdict { file: self.file.clone(), kept: Vec::new(), certainty })
    }

    /// Says so if bytes have changed as a checksum of no known rule would.
    pub fn warn(&self, observer: &dyn Observer) {
        if let Some(verdict) = self.unexplained() {
            verdict.tell(observer);
        }
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Whether two files can be compared, and differ in one of `stats`, or anywhere if none is known.
fn differs(then: &SearchedFile, now: &SearchedFile, stats: &[Range<usize>]) -> bool {
    let is_changed =
        |stat: &Range<usize>| then.bytes.get(stat.clone()) != now.bytes.get(stat.clone());
    then.bytes.len() == now.bytes.len()
        && if stats.is_empty() { *then.bytes != *now.bytes } else { stats.iter().any(is_changed) }
}

/// Where those of `suspects` are that are none of `stats`, in words.
fn places(
    mut suspects: Vec<Suspect>,
    save: &[SearchedFile],
    stats: &[Range<usize>],
) -> Option<String> {
    suspects.retain(|own| own.file != 0 || !stats.iter().any(|stat| overlap(stat, &own.bytes)));
    let place = |Suspect { file, bytes }: &Suspect| {
        format!("{} bytes at 0x{:X} of {}", bytes.len(), bytes.start, save[*file].name)
    };
    let places: Vec<_> = suspects.iter().take(SUSPECTS_NAMED).map(place).collect();
    (!places.is_empty()).then(|| places.join(", "))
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
