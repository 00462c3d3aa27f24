//! Choosing the checksums to keep right.

use crate::checksum::{FoundChecksum, SaveChecksum, worth_searching};
use crate::editor::{ChecksumClaim, Editor, WARNING_NOTE};
use crate::survey::overlap;
use crate::target::StatTarget;
use crate::{Certainty, ChecksumSurvey, ChecksumVerdict, FormError, Result, SearchedFile};
use ps2cheat_files::{Observer, Tone, ensure};
use std::ops::Range;

const NOTHING_TO_COMPARE: &str = "the other save settles nothing, since one was edited from the \
                                  other, or it has another size, or no stat differs";

/// What to do with a checksum that a save seems to carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checksums {
    /// Keep it right if it is sure, and fail if it is in doubt, so that the user can say.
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

/// What the user has said about an edit, beside its values.
#[derive(Default)]
pub struct EditTerms {
    /// What to do with a checksum.
    pub checksums: Checksums,
    /// Other saves of the game, as [`StatTarget::comparable`] gives them.
    pub other_saves: Vec<Vec<SearchedFile>>,
    /// Whether to go on although the save's values do not fit the editor.
    pub accepts_misfit: bool,
}

impl EditTerms {
    /// For a change to the bytes `edited` of `file`, by an `editor` whose stats are at `stats`: the rules
    /// that it declares, and where those do not cover the edit, what the save can be seen to carry.
    pub(crate) fn upkeep(
        &self,
        target: &mut StatTarget,
        file: usize,
        editor: &Editor,
        [stats, edited]: [&[Range<usize>]; 2],
        observer: &dyn Observer,
    ) -> Result<Upkeep> {
        let mut upkeep = Upkeep { file, checksums: Vec::new(), regardless: false };
        if target.origin.is_memory {
            return Ok(upkeep);
        }
        let name = target.files[file].name.clone();
        let declared = &editor.checksums;
        if !declared.is_empty() && self.checksums != Checksums::Ignore {
            upkeep.regardless = self.checksums == Checksums::Keep;
            let reach = checked_reach(target, file, declared, upkeep.regardless)?;
            let mut touched = if edited.is_empty() { stats } else { edited }.iter();
            if touched.all(|bytes| reach.iter().any(|own| overlap(own, bytes))) {
                covered(&name, declared).tell(observer);
                return Ok(Upkeep { checksums: declared.clone(), ..upkeep });
            }
        }
        let survey = || {
            let save = worth_searching(&target.files, file);
            let lineage = target.lineage(file);
            let mut others = self.other_saves.clone();
            others.retain(|other| !lineage.are_one_save(&other[0].bytes, &save[0].bytes));
            let survey =
                ChecksumSurvey::besides(declared, &save, &others, stats).with_claim(editor.claim);
            let is_settled = survey.has_compared() || survey.verdict(edited).is_sure();
            if !self.other_saves.is_empty() && !is_settled {
                observer.tell(Tone::Warning, NOTHING_TO_COMPARE);
            }
            survey
        };
        upkeep.checksums = self.checksums.settle(&name, survey, edited, observer)?;
        Ok(upkeep)
    }
}

/// The bytes of `file` that an editor's `rules` cover. Fails if one does not fit the save, or is wrong
/// now and is not to be computed `regardless`.
fn checked_reach(
    target: &mut StatTarget,
    file: usize,
    rules: &[SaveChecksum],
    regardless: bool,
) -> Result<Vec<Range<usize>>> {
    for other in rules.iter().flat_map(SaveChecksum::other_files) {
        target.add_neighbour(file, other)?;
    }
    let (_, save) = target.save(file);
    for rule in rules {
        let (file, checksum) = (save[0].name.clone(), rule.summary());
        ensure!(rule.lies_within(&save), FormError::ChecksumPastTheEnd { file, checksum });
        ensure!(regardless || rule.is_right(&save), FormError::WrongChecksum { file, checksum });
    }
    Ok(rules.iter().flat_map(|rule| rule.reach(&save)).collect())
}

fn covered(file: &str, rules: &[SaveChecksum]) -> ChecksumVerdict {
    let kept = rules.iter().map(SaveChecksum::summary).collect();
    ChecksumVerdict { file: file.into(), kept, certainty: Certainty::Covered }
}

impl Checksums {
    /// The rules to keep right when the bytes `edited` of `file` change, by what `survey` finds. It tells
    /// the user how things stand, or fails if that is in doubt and they have not said what to do.
    pub(crate) fn settle(
        self,
        file: &str,
        survey: impl FnOnce() -> ChecksumSurvey,
        edited: &[Range<usize>],
        observer: &dyn Observer,
    ) -> Result<Vec<SaveChecksum>> {
        if self == Self::Ignore {
            let certainty = Certainty::Ignored;
            ChecksumVerdict { file: file.into(), kept: Vec::new(), certainty }.tell(observer);
            return Ok(Vec::new());
        }
        let survey = survey();
        let verdict = survey.verdict(edited);
        ensure!(self == Self::Keep || !verdict.is_in_doubt(), FormError::Checksum(verdict));
        let rules = survey.rules();
        match verdict.certainty {
            Certainty::Covered | Certainty::DoubtfulRule(_) => {
                covered(file, &rules).tell(observer);
                survey.warn(observer);
            }
            _ => verdict.tell(observer),
        }
        Ok(rules)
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
        if !declared.is_empty() {
            return lines;
        }
        if let Some(warning) = survey.unexplained() {
            let warning = warning.to_string().replace(char::is_control, "?");
            lines.push(format!("; {WARNING_NOTE} {warning}"));
        }
        // A single save would show neither again.
        let claim = match survey.verdict(&[]).certainty {
            Certainty::NoneSeen(_) if survey.findings.is_empty() => Some(ChecksumClaim::NotNeeded),
            Certainty::Changed(_) => Some(ChecksumClaim::Unknown),
            Certainty::DoubtfulRule(_) if self == Self::Sure && survey.has_compared() => {
                Some(ChecksumClaim::Unknown)
            }
            _ => None,
        };
        lines.extend(claim.map(|claim| claim.to_string()));
        lines
    }
}
