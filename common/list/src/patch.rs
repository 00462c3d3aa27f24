//! Patches, such as widescreen. One is a single cheat, or a group of parts that go on together.

use crate::{Cheat, CheatList, Entry, Origin, plain_letter};
use alloc::string::String;
use core::ops::Range;

/// What a patch is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is shown by its name")]
pub enum PatchKind {
    Widescreen,
    SixtyFps,
    FiftyFps,
    NoInterlacing,
    ProgressiveScan,
}

impl PatchKind {
    /// The kind that a title, a comment or a folder's name speaks of.
    pub fn named_by(text: &str) -> Option<Self> {
        const WORDS: [(&str, PatchKind); 12] = [
            ("widescreen", PatchKind::Widescreen),
            ("ultrawide", PatchKind::Widescreen),
            ("aspectratio", PatchKind::Widescreen),
            ("16:9", PatchKind::Widescreen),
            ("16x9", PatchKind::Widescreen),
            ("16:10", PatchKind::Widescreen),
            ("21:9", PatchKind::Widescreen),
            ("60fps", PatchKind::SixtyFps),
            ("50fps", PatchKind::FiftyFps),
            ("interlac", PatchKind::NoInterlacing),
            ("progressive", PatchKind::ProgressiveScan),
            ("480p", PatchKind::ProgressiveScan),
        ];
        let letters = text.chars().filter(|symbol| !matches!(symbol, ' ' | '_' | '-'));
        let letters: String = letters.map(plain_letter).collect();
        let is_named = |word: &str| {
            letters.contains(word)
                && (!word.starts_with(char::is_numeric) || stands_alone(word, text))
        };
        WORDS.iter().find(|(word, _)| is_named(word)).map(|&(_, kind)| kind)
    }

    /// What such a patch is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Widescreen => "Widescreen",
            Self::SixtyFps => "60 FPS",
            Self::FiftyFps => "50 FPS",
            Self::NoInterlacing => "No Interlacing",
            Self::ProgressiveScan => "Progressive Scan",
        }
    }
}

/// Whether `text` has `word`, which starts with a number, other than inside a longer number or word, as "480 Potions"
/// has "480p".
fn stands_alone(word: &str, text: &str) -> bool {
    let starts = text.char_indices().filter(|&(at, _)| !text[..at].ends_with(char::is_numeric));
    starts.map(|(at, _)| text[at..].chars()).any(|mut rest| {
        let mut next_letter =
            || rest.find(|symbol| !matches!(symbol, ' ' | '_' | '-')).map(plain_letter);
        let is_there = word.chars().all(|letter| next_letter() == Some(letter));
        let goes_on = |next: char| match word.ends_with(char::is_numeric) {
            true => next.is_numeric(),
            false => next.is_lowercase(),
        };
        is_there && !rest.next().is_some_and(goes_on)
    })
}

impl Entry {
    /// What it is for, if it is a patch.
    pub fn patch_kind(&self) -> Option<PatchKind> {
        PatchKind::named_by(&self.title).filter(|_| self.is_tickable())
    }

    /// Whether it has a box to tick: it is a cheat, or a patch in parts.
    pub fn is_tickable(&self) -> bool {
        self.cheat().is_some() || self.item.goes_on_together()
    }
}

impl CheatList {
    /// What has a row of its own to tick: the patches in parts, and the cheats outside them.
    pub fn wholes(&self) -> impl Iterator<Item = usize> {
        let mut next = 0;
        core::iter::from_fn(move || {
            let whole = (next..self.entries.len()).find(|&at| self.entries[at].is_tickable())?;
            next = self.span(whole).end;
            Some(whole)
        })
    }

    /// The cheat or patch at `whole`, with all that it holds.
    pub fn span(&self, whole: usize) -> Range<usize> {
        match self.entries[whole].cheat() {
            Some(_) => whole..whole + 1,
            None => whole..self.members(whole).end,
        }
    }

    /// The cheats that a tick on `whole` stands for. Of a patch, those that are commented out are no part.
    pub fn parts(&self, whole: usize) -> impl Iterator<Item = (usize, &Cheat)> + Clone {
        self.span(whole).filter_map(move |entry| {
            let cheat = self.entries[entry].cheat()?;
            (entry == whole || cheat.origin != Origin::SwitchedOff).then_some((entry, cheat))
        })
    }

    /// Why the cheat or patch at `whole` cannot be used.
    pub fn fault(&self, whole: usize) -> Option<&str> {
        self.parts(whole).find_map(|(_, cheat)| cheat.fault.as_deref())
    }
}
