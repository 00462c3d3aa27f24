//! Patches for all games: the one widescreen or 60 FPS patch that each game gets unasked.

mod wording;

use crate::{EntryId, Game, GameList, variants};
use alloc::{format, string::String, vec::Vec};
use core::fmt;
use ps2cheat_engine::{Action, Line, codes};
use ps2cheat_list::{Cheat, Choice, FoundIn, Origin, PatchKind};

/// The patches that every game is to have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ForAll {
    /// Some of [`Self::KINDS`], in that order.
    pub kinds: Vec<PatchKind>,
    /// Where the games are played.
    pub played_on: PlayedOn,
}

/// What patches are chosen for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayedOn {
    /// A real PS2.
    #[default]
    Console,
    /// PCSX2, or an emulator that is made from it.
    Pcsx2,
}

/// The best patch of a kind that a game has.
#[derive(Clone, Debug)]
pub(crate) struct Recommendation {
    kind: PatchKind,
    patch: Result<EntryId, NoPatch>,
}

/// Why a game has none. Of several reasons, the later is the more telling.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum NoPatch {
    InNoList,
    NotForThisRevision,
    OnlyAdditions,
    Unproven,
    OtherRatio,
    NeedsEmulator,
    Obstacle(String),
}

impl ForAll {
    /// The kinds that can be had for all games.
    pub const KINDS: [PatchKind; 2] = [PatchKind::Widescreen, PatchKind::SixtyFps];

    /// Adds `kind` or takes it out.
    pub fn set(&mut self, kind: PatchKind, is_on: bool) {
        let is_wanted =
            |own: &PatchKind| if *own == kind { is_on } else { self.kinds.contains(own) };
        self.kinds = Self::KINDS.into_iter().filter(is_wanted).collect();
    }
}

impl PlayedOn {
    /// What the player calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Console => "a PS2",
            Self::Pcsx2 => "PCSX2",
        }
    }

    /// Patches that were made for it come first.
    fn rank(self, list: &GameList, patch: usize) -> usize {
        let order = match self {
            Self::Console => [FoundIn::OPL, FoundIn::LIST, FoundIn::PNACH],
            Self::Pcsx2 => [FoundIn::PNACH, FoundIn::OPL, FoundIn::LIST],
        };
        order.iter().take_while(|&&kind| !list.entries[patch].found_in.contains(kind)).count()
    }
}

impl fmt::Display for NoPatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InNoList => "no list has one",
            Self::NotForThisRevision => "no list for this revision of the disc has one",
            Self::OnlyAdditions => "the lists have only additions to one",
            Self::Unproven => "the only one is in an unproven list",
            Self::OtherRatio => "none is for 16:9",
            Self::NeedsEmulator => "it needs an overclock or the emulator",
            Self::Obstacle(why) => why,
        })
    }
}

/// Whether a patch of the kind `own` will do for `wanted`. A PAL game's full rate is 50 FPS.
fn serves(own: PatchKind, wanted: PatchKind) -> bool {
    own == wanted || (own, wanted) == (PatchKind::FiftyFps, PatchKind::SixtyFps)
}

impl Game {
    /// Ticks the best patch of each kind that is `for_all`, unless the game has one on or has declined it.
    pub fn recommend(&mut self, for_all: &ForAll) {
        self.recommend_unless(for_all, |game, patch| {
            game.lists[patch.list].fault(patch.entry).map(String::from)
        });
    }

    /// The same for another program than our engine. `obstacle` says why that cannot run a patch.
    pub fn recommend_unless(
        &mut self,
        for_all: &ForAll,
        obstacle: impl Fn(&Self, EntryId) -> Option<String>,
    ) {
        self.recommendations.clear();
        for &kind in &for_all.kinds {
            let patch = self.best_patch(kind, for_all.played_on, &obstacle);
            self.recommendations.push(Recommendation { kind, patch: patch.clone() });
            if let Ok(patch) = patch
                && self.patch_on(kind).is_none()
                && !self.profile.declined.contains(&kind)
            {
                self.tick_patch(patch);
            }
        }
        self.review();
    }

    /// Ticks all the parts of `patch`, even those that only PCSX2 can run.
    pub fn tick_patch(&mut self, patch: EntryId) {
        let list = &mut self.lists[patch.list];
        for part in list.parts(patch.entry).map(|(part, _)| part).collect::<Vec<_>>() {
            list.add(Choice::new(part));
        }
    }

    fn best_patch(
        &self,
        kind: PatchKind,
        played_on: PlayedOn,
        obstacle: impl Fn(&Self, EntryId) -> Option<String>,
    ) -> Result<EntryId, NoPatch> {
        let mut reason =
            if self.has_other_revisions { NoPatch::NotForThisRevision } else { NoPatch::InNoList };
        let mut candidates = Vec::new();
        for (patch, own) in variants::patches(&self.lists).filter(|&(_, own)| serves(own, kind)) {
            let list = &self.lists[patch.list];
            match objection(list, patch.entry, own, played_on) {
                Some(objection) => reason = reason.max(objection),
                None => {
                    let length = wording::length(&self.entry(patch).title);
                    let writes_once =
                        played_on == PlayedOn::Console && writes_once(list, patch.entry);
                    let source = played_on.rank(list, patch.entry);
                    let is_pcsx2s_own = list
                        .parts(patch.entry)
                        .any(|(_, part)| part.display_settings().next().is_some());
                    candidates
                        .push(((own != kind, source, writes_once, !is_pcsx2s_own, length), patch));
                }
            }
        }
        candidates.sort_unstable();
        for (_, patch) in candidates {
            match obstacle(self, patch) {
                Some(why) => reason = reason.max(NoPatch::Obstacle(why)),
                None => return Ok(patch),
            }
        }
        Err(reason)
    }

    /// The patch of a kind that is on, whoever ticked it. Of several, it is the last, which wins.
    pub fn patch_on(&self, kind: PatchKind) -> Option<EntryId> {
        self.patches_on(kind).pop()
    }

    fn patches_on(&self, kind: PatchKind) -> Vec<EntryId> {
        let is_it = |&(patch, own): &(EntryId, PatchKind)| {
            let replaces_best = || {
                self.variants_of(patch)
                    .into_iter()
                    .any(|other| self.recommended().any(|best| best == other))
            };
            serves(own, kind)
                && (!wording::is_addition(&self.entry(patch).title) || replaces_best())
        };
        variants::patches_on(&self.lists)
            .into_iter()
            .filter(is_it)
            .map(|(patch, _)| patch)
            .collect()
    }

    /// Whether it was to be given a patch of this kind.
    pub fn is_for_all(&self, kind: PatchKind) -> bool {
        self.recommendations.iter().any(|best| best.kind == kind)
    }

    /// What it has of a kind that is for all games, or why it has nothing.
    pub fn describe_patch(&self, kind: PatchKind) -> String {
        let best = self.recommendations.iter().find(|best| best.kind == kind);
        match (self.patch_on(kind), best.map(|best| &best.patch)) {
            (Some(patch), _) if self.lists[patch.list].is_partly_on(patch.entry) => {
                format!("{}, with the parts that you chose", self.entry(patch).title)
            }
            (Some(patch), Some(best)) if *best == Ok(patch) => {
                format!("{}, from {}", self.entry(patch).title, self.entry(patch).found_in)
            }
            (Some(patch), _) => format!("{}, your own choice", self.entry(patch).title),
            (None, Some(Err(reason))) => format!("None: {reason}"),
            (None, _) => "None: switched off for this game".into(),
        }
    }

    /// The best patch of each kind that is for all games, whether or not it is on.
    pub(crate) fn recommended(&self) -> impl Iterator<Item = EntryId> {
        self.recommendations.iter().filter_map(|best| best.patch.clone().ok())
    }

    /// The recommended patches that are on just as [`Self::recommend`] would tick them, and are not saved as ticks.
    pub(crate) fn on_unasked(&self) -> Vec<EntryId> {
        let is_unasked = |best: &Recommendation| {
            let patch = best.patch.clone().ok()?;
            let list = &self.lists[patch.list];
            let parts = list.span(patch.entry);
            let is_untouched = self.patches_on(best.kind) == [patch]
                && !list.is_partly_on(patch.entry)
                && list.choices[list.chosen_among(parts.clone())]
                    .iter()
                    .all(|part| part.switch.is_none())
                && !self.has_saved_tick(patch.list, parts);
            is_untouched.then_some(patch)
        };
        self.recommendations.iter().filter_map(is_unasked).collect()
    }

    /// Unticks those of the patches that were on `unasked` of whose kind the player has now ticked another.
    pub(crate) fn give_way(&mut self, unasked: &[EntryId]) {
        for &patch in unasked {
            let Some(kind) = self.entry(patch).patch_kind() else { continue };
            let list = &self.lists[patch.list];
            let parts = list.span(patch.entry);
            let is_needed = list
                .choices
                .iter()
                .any(|on| list.needed_by(on.entry).any(|needed| parts.contains(&needed)));
            if self.patches_on(kind).len() > 1 && !is_needed {
                let list = &mut self.lists[patch.list];
                let places = list.chosen_among(parts);
                list.remove(places);
            }
        }
    }

    /// Ticks the patches that it does without, and returns whether there were any.
    pub fn tick_declined(&mut self) -> bool {
        let declined =
            self.recommendations.iter().filter(|best| self.patch_on(best.kind).is_none());
        let patches: Vec<_> = declined.filter_map(|best| best.patch.clone().ok()).collect();
        for &patch in &patches {
            self.tick_patch(patch);
        }
        !patches.is_empty()
    }

    /// The kinds that it does without although they are for all games. It keeps those that are not at present.
    pub(crate) fn declined(&self) -> Vec<PatchKind> {
        let has_one =
            |kind| self.recommendations.iter().any(|best| best.kind == kind && best.patch.is_ok());
        let is_declined = |&kind: &PatchKind| {
            (has_one(kind) || self.profile.declined.contains(&kind))
                && self.patch_on(kind).is_none()
        };
        ForAll::KINDS.into_iter().filter(is_declined).collect()
    }
}

/// Why the patch at `whole` is not ticked unasked.
fn objection(
    list: &GameList,
    whole: usize,
    kind: PatchKind,
    played_on: PlayedOn,
) -> Option<NoPatch> {
    let mut parts = list.parts(whole).peekable();
    let is_plain = parts.peek().is_some()
        && parts.all(|(_, part)| part.references.is_empty() && part.origin != Origin::SwitchedOff);
    if wording::is_addition(&list.entries[whole].title) {
        Some(NoPatch::OnlyAdditions)
    } else if list.is_unproven {
        Some(NoPatch::Unproven)
    } else if kind == PatchKind::Widescreen && !wording::is_16_by_9(list, whole) {
        Some(NoPatch::OtherRatio)
    } else if played_on == PlayedOn::Console && wording::needs_emulator(list, whole) {
        Some(NoPatch::NeedsEmulator)
    } else if list
        .parts(whole)
        .any(|(_, part)| part.lines.iter().any(is_word_in_a_byte) && is_only_stores(part))
    {
        Some(NoPatch::Obstacle("it gives a word to a code that writes a byte".into()))
    } else if !is_plain {
        Some(NoPatch::Obstacle("its list has it commented out, or it needs a value".into()))
    } else {
        None
    }
}

/// Whether a line is a mistyped write of a word, which writes only a zero.
fn is_word_in_a_byte(line: &Line) -> bool {
    line.first >> 28 == 0 && line.second != 0 && line.second & 0xFFFF == 0
}

fn is_only_stores(cheat: &Cheat) -> bool {
    cheat.lines.iter().all(|line| line.first >> 28 <= 2)
}

/// OPL cannot run such a patch.
fn writes_once(list: &GameList, whole: usize) -> bool {
    let mut all = list.parts(whole).flat_map(|(_, part)| codes(&part.lines));
    all.any(|code| matches!(code.action, Ok(Action::StoreOnce { .. })))
}
