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
        Self::besides(&[], save, earlier, stats)
    }

    /// The same, where an editor has `declared` some rules already.
    pub(crate) fn besides(
        declared: &[SaveChecksum],
        save: &[SearchedFile],
        earlier: &[Vec<SearchedFile>],
        stats: &[Range<usize>],
    ) -> Self {
        let mut findings = find(save, earlier);
        // If one save alone proves a rule that the other breaks, someone has edited the other.
        let has_rule = |one: &[SearchedFile]| find(one, &[]).iter().any(|own| !own.is_doubtful);
        if let Some(then) = earlier.last().filter(|_| findings.is_empty() && !stats.is_empty())
            && (has_rule(save) || has_rule(then))
        {
            return Self::besides(declared, save, &[], stats);
        }
        let is_stat =
            |found: &FoundChecksum| stats.iter().any(|stat| found.checksum.overlaps(save, stat));
        findings.retain(|found| !found.is_doubtful || !is_stat(found));
        findings
            .retain(|found| !declared.iter().any(|own| own.shares_field(&found.checksum, save)));
        let as_found = |rule| FoundChecksum { checksum: rule, is_doubtful: false };
        findings.splice(..0, declared.iter().cloned().map(as_found));
        let known: Vec<_> = findings.iter().map(|found| found.checksum.clone()).collect();
        let sure = findings.iter().filter(|found| !found.is_doubtful);
        let mut lookalikes = lookalikes(save);
        lookalikes.retain(|own| !known.iter().any(|checksum| checksum.overlaps(save, &own.bytes)));
        let mut changed = suspects(save, earlier, &known);
        for lookalike in lookalikes.iter().filter(|own| is_renewed(&own.bytes, save, earlier)) {
            if !changed.iter().any(|own| own.file == 0 && overlap(&own.bytes, &lookalike.bytes)) {
                changed.push(lookalike.clone());
            }
        }
        Self {
            file: save[0].name.clone(),
            stats: stats.into(),
            covered: sure.flat_map(|found| found.checksum.reach(save)).collect(),
            saves: 1 + earlier.iter().filter(|then| differs(&then[0], &save[0], stats)).count(),
            changed: places(changed, save, stats),
            lookalikes: places(lookalikes, save, stats),
            claim: None,
            findings,
        }
    }

    /// Of the saves that `search` has seen for one of its files.
    ///
    /// Only candidates with the stat's `value` are taken for the stat, since any other may be the
    /// checksum. Where that is not known, they must all agree.
    pub fn of_search(search: &Search, file: usize, value: Option<f64>) -> Self {
        let Some((save, earlier)) = search.looks(file).split_last() else { return Self::default() };
        let few = search.candidates().ok().filter(|all| all.len() <= LIKELY_STATS);
        let mut candidates = few.unwrap_or_default();
        candidates.retain(|own| own.file == file && value.is_none_or(|value| own.value == value));
        if candidates.iter().any(|own| own.value != candidates[0].value) {
            candidates.clear();
        }
        let stats: Vec<_> = candidates.iter().map(|own| own.readings[0].bytes()).collect();
        Self::new(save, earlier, &stats)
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

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Whether most of `bytes` differ in one of the `earlier` saves. A clock moves only its lowest.
fn is_renewed(bytes: &Range<usize>, save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) -> bool {
    let now = &save[0].bytes;
    let mut olds = earlier.iter().map(|then| &then[0].bytes).filter(|old| old.len() == now.len());
    olds.any(|old| 4 * bytes.clone().filter(|&at| old[at] != now[at]).count() >= 3 * bytes.len())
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
            ChecksumSurvey::of_search(search, file, None).warn(observer);
        }
    }
}
