//! Labels, and the groups that they make.

use crate::lists::draft::{DraftEntry, EntryKind};
use crate::lists::lines::TextLines;
use ps2cheat_list::Group;
use std::collections::BTreeSet;

/// Stray characters that may stand before a label's bracket.
const STRAYS: usize = 3;

/// What stands in a label's brackets.
#[derive(PartialEq, Eq)]
pub struct Label(String);

impl Label {
    /// Reads `[Title]`, or a line that nearly is one. PCSX2 passes over those, and so runs two cheats
    /// as one.
    pub fn parse(line: &str) -> Option<Self> {
        let (before, rest) = line.split_once('[')?;
        if before.is_empty()
            && let Some(exact) = rest.strip_suffix(']')
        {
            return Some(Self(exact.into()));
        }
        let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
        let after = after.split([';', '#']).next().unwrap_or_default().trim();
        let label = format!("{} {after}", inside.trim());
        (before.chars().count() <= STRAYS).then(|| Self(label.trim().into()))
    }

    pub fn exact(text: &str) -> Self {
        Self(text.into())
    }

    pub fn is(&self, text: &str) -> bool {
        self.0 == text
    }
}

/// The groups that are open.
#[derive(Default)]
pub struct Tree {
    open: Vec<String>,
    /// What starts every label, where a file groups with `/` as if it were `\`.
    slashed: String,
}

impl Tree {
    pub fn new(text: &str) -> Self {
        let labels = TextLines::new(text).filter_map(|line| line.text.strip_prefix('['));
        let labels: BTreeSet<_> = labels.collect();
        let first = labels.first().and_then(|label| label.split_inclusive('/').next());
        // `[Buy/Sell For Max Money]` alone is a title.
        let is_shared =
            |start: &&str| labels.len() > 2 && labels.iter().all(|label| label.starts_with(start));
        let slashed = first.filter(is_shared).unwrap_or("Cheats/").into();
        Self { open: Vec::new(), slashed }
    }

    /// Adds `entry` under its label's title, after the groups that the label opens and closes.
    pub fn add<'a>(
        &mut self,
        label: &Label,
        mut entry: DraftEntry<'a>,
        entries: &mut Vec<DraftEntry<'a>>,
    ) {
        let is_slashed = label.0.starts_with(&self.slashed);
        let path = if is_slashed { label.0.replacen('/', "\\", 1) } else { label.0.clone() };
        let mut groups: Vec<_> = path.split('\\').map(|title| title.trim().to_owned()).collect();
        entry.title = groups.pop().unwrap_or_default().into();
        entry.is_labelled = true;

        let group = EntryKind::Group(Group::default());
        let kept = groups.iter().zip(&self.open).take_while(|(one, other)| one == other).count();
        entries.extend(self.open.drain(kept..).map(|_| DraftEntry::new(EntryKind::End, "")));
        entries.extend(groups[kept..].iter().map(|title| DraftEntry::new(group, title.clone())));
        self.open = groups;
        let has_comment_patch = entry.comments.iter().any(|comment| !comment.codes.is_empty());
        if entry.lines.is_empty() && entry.pcsx2_settings.is_empty() && !has_comment_patch {
            entry.kind = group;
            self.open.push(entry.title.clone().into());
        }
        entries.push(entry);
    }
}
