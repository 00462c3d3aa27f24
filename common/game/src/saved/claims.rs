//! Between the ticks of an open game and the choices that are saved.
//!
//! A saved choice stays where it was first saved. Each game that has its cheat shows it as ticked, and it is
//! removed when the player unticks it in any of them.

use super::recall::{Recalled, find};
use super::{ListKey, Profile, Saved, SavedChoice, Trust, print};
use crate::{EntryId, Game, GameList, Lineup, Lists};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;
use ps2cheat_list::{Checklist, Choice, Entry, Identity, Pick};

/// A cheat that is on, and how it would be saved.
type SavedTick = (EntryId, SavedChoice);

/// A saved choice that concerns a game, and what has become of it there.
#[derive(Clone)]
pub(crate) struct Claim {
    /// The [`Profile::name`] that it is saved under.
    owner: String,
    saved: SavedChoice,
    fate: Fate,
}

#[derive(Clone)]
enum Fate {
    /// It is on, as these ticks.
    On(Vec<SavedTick>),
    /// A later choice for one of these entries has taken its place, which they had then.
    Displaced { list: usize, entries: Range<usize>, choices: Vec<Choice> },
    /// No list has its cheat.
    Missing,
    /// The player has given it up.
    Forgotten,
}

/// What saved choices know the lists of a game by.
#[derive(Default)]
struct ListKeys {
    all: BTreeSet<u32>,
    proven: BTreeSet<u32>,
}

impl ListKeys {
    fn add(&mut self, list: &Identity, is_unproven: bool) {
        let key = ListKey::hash_of(list);
        // The title finds choices from before version 3, and from before the list was given a serial.
        self.all.extend([key, ListKey::hash_of_title(&list.title)]);
        if !is_unproven {
            self.proven.insert(key);
        }
    }
}

impl Saved {
    /// The choices that may be for a `game` that has `lists`, each with its profile.
    fn offered_to(&self, game: &Identity, lists: &ListKeys) -> Vec<(&Profile, &SavedChoice)> {
        let mut offered = Vec::new();
        for profile in self.games.iter().rev() {
            let is_own = profile.is_for(game);
            let is_other_serial = !is_own && profile.serial.is_some() && game.serial.is_some();
            let is_named_after_a_list = lists.all.contains(&ListKey::hash_of_title(&profile.title));
            for choice in &profile.choices {
                let has_its_list = match &choice.source {
                    // One list may fit many games, so a choice leaves its serial only if that was a guess.
                    Some(source) if is_other_serial => {
                        source.trust == Trust::Unproven && lists.proven.contains(&source.list)
                    }
                    Some(source) => lists.all.contains(&source.list) || is_named_after_a_list,
                    None => is_named_after_a_list && !is_other_serial,
                };
                if is_own || has_its_list {
                    offered.push((profile, choice));
                }
            }
        }
        offered
    }

    /// Whether any choice may be for the game of `lineup`.
    pub fn may_have_choices_for(&self, lineup: &Lineup, lists: &impl Lists) -> bool {
        if !self.for_all().kinds.is_empty() {
            return true;
        }
        let mut keys = ListKeys::default();
        for member in &lineup.members {
            keys.add(&lists.identity(member.id), member.is_unproven);
        }
        !self.offered_to(&lineup.identity, &keys).is_empty()
    }

    /// Brings the choices that `game` has recalled up to date with its lists and its ticks. Adds none.
    pub fn renew(&mut self, game: &mut Game) {
        let ticks = game.ticks();
        let mut renewed = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for claim in core::mem::take(&mut game.claims) {
            let claims = game.renewed(&claim, &ticks);
            let choices = claims.iter().map(|claim| claim.saved.clone());
            renewed.entry(claim.owner).or_default().entry(claim.saved).or_default().extend(choices);
            game.claims.extend(claims);
        }
        for profile in &mut self.games {
            let Some(renewed) = renewed.get_mut(&profile.name()) else { continue };
            for choice in core::mem::take(&mut profile.choices) {
                match renewed.get_mut(&choice) {
                    Some(replacements) => profile.choices.append(replacements),
                    None => profile.choices.push(choice),
                }
            }
        }
    }

    /// Saves the settings and the ticks of `game`, and makes it the latest.
    pub fn remember(&mut self, game: &mut Game) {
        self.renew(game);
        game.profile.declined = game.declined();
        let mut profile = game.profile.clone();
        if let Some(known) = self.take_profile_like(&profile) {
            profile.choices = known.choices;
        }
        let mut unsaved = game.own_ticks();
        for claim in &game.claims {
            for tick in claim.ticks() {
                unsaved.all.remove(tick);
            }
        }
        for tick in unsaved.in_order {
            if unsaved.all.contains(&tick) {
                let saved = tick.1.clone();
                profile.choices.push(saved.clone());
                game.claims.push(Claim {
                    owner: profile.name(),
                    saved,
                    fate: Fate::On(vec![tick]),
                });
            }
        }
        self.games.insert(0, profile);
    }
}

/// What is on in a game.
struct Ticks {
    in_order: Vec<SavedTick>,
    all: BTreeSet<SavedTick>,
}

impl Game {
    /// Takes its settings and its ticks from `saved`, in place of those that it has.
    pub fn recall(&mut self, saved: &Saved) {
        let known = saved.games.iter().find(|known| known.is_for(&self.identity));
        self.take_settings(known.cloned().unwrap_or_default());
        let mut keys = ListKeys::default();
        for list in &self.lists[..self.lists.len() - 1] {
            keys.add(&list.identity, list.is_unproven);
        }
        let offered = saved.offered_to(&self.identity, &keys);
        let choices: Vec<_> = offered.iter().map(|&(_, choice)| choice).collect();
        let found = find(&choices, self);

        let mut wanted = Vec::new();
        for (choice, found) in choices.iter().zip(&found) {
            wanted.extend(found.iter().map(|recalled| (recalled, *choice)));
        }
        // A cheat that another needs goes first, or that one would switch it on with its default values. Of cheats
        // that have been folded into one, the last in the list was in force, so it goes last.
        wanted.sort_by_cached_key(|(Recalled { cheat, picks, .. }, choice)| {
            let needs = self.lists[cheat.list].needed_by(cheat.entry).count();
            (
                needs,
                !choice.picks.is_empty(),
                picks.first().filter(|_| choice.picks.is_empty()).copied(),
            )
        });
        self.updated.clear();
        for (Recalled { cheat, picks, is_by_title }, choice) in wanted {
            let switch = self.switch_for(choice.switch);
            self.lists[cheat.list].add(Choice { entry: cheat.entry, picks: picks.clone(), switch });
            if *is_by_title {
                self.updated.push(self.entry(*cheat).title.clone());
            }
        }

        let ticks = self.ticks_by_picks();
        self.claims.clear();
        for ((profile, choice), found) in offered.into_iter().zip(found) {
            let tick_of =
                |found: &Recalled| ticks.get(&(found.cheat, found.picks.clone())).cloned();
            let fate = match (found.first(), found.iter().map(tick_of).collect()) {
                (None, _) if self.is_of_other_revision(choice) => continue,
                (None, _) => Fate::Missing,
                (Some(_), Some(ticks)) => Fate::On(ticks),
                (Some(first), None) => self.displaced(first.cheat),
            };
            self.claims.push(Claim { owner: profile.name(), saved: choice.clone(), fate });
        }
        self.recommend(&saved.for_all());
    }

    /// Takes the ticks of `earlier`, which was read from an earlier state of the same text. Of the cheats
    /// that are new since, all go on that need no value.
    pub fn tick_all_since(&mut self, earlier: &Self) {
        self.recall(&Saved { games: vec![earlier.snapshot()], ..Saved::default() });
        let known = || earlier.lists.iter().flat_map(|list| &list.entries);
        let known_lines: BTreeSet<_> = known().filter_map(lines_of).collect();
        // A title alone is a heading until its first code is typed.
        let usable = known().filter(|entry| is_usable(entry));
        let known_titles: BTreeSet<_> = usable.map(|entry| &entry.title).collect();
        self.change_all(|list| {
            let mut all = Checklist::new(list.list.clone());
            all.add_all();
            for choice in all.choices {
                let entry = &list.entries[choice.entry];
                let has_known_lines = lines_of(entry).is_some_and(|own| known_lines.contains(&own));
                if !has_known_lines && !known_titles.contains(&entry.title) {
                    list.add(choice);
                }
            }
        });
    }

    /// Its settings and its own ticks, as a profile that needs no other.
    pub fn snapshot(&self) -> Profile {
        let choices = self.own_ticks().in_order.into_iter().map(|(_, choice)| choice).collect();
        Profile { choices, declined: self.declined(), ..self.profile.clone() }
    }

    /// The saved choices for it that are not on, because their cheats are gone.
    pub fn missing(&self) -> impl Iterator<Item = &SavedChoice> {
        self.claims.iter().filter(|claim| claim.is_missing()).map(|claim| &claim.saved)
    }

    /// The saved choices whose cheats it has, each with the name of the profile that has it.
    pub(super) fn found(&self) -> impl Iterator<Item = (&str, &SavedChoice)> {
        let found = self
            .claims
            .iter()
            .filter(|claim| matches!(claim.fate, Fate::On(_) | Fate::Displaced { .. }));
        found.map(|claim| (claim.owner.as_str(), &claim.saved))
    }

    /// Gives up the choices that are [missing](Self::missing).
    pub fn forget_missing(&mut self) {
        for claim in self.claims.iter_mut().filter(|claim| claim.is_missing()) {
            claim.fate = Fate::Forgotten;
        }
    }

    /// Whether `choice` was made for another revision, in a list that is not for both.
    fn is_of_other_revision(&self, choice: &SavedChoice) -> bool {
        let Some(source) = &choice.source else { return false };
        let is_other = source.disc.zip(self.identity.checksum).is_some_and(|(its, own)| its != own);
        is_other && (source.trust == Trust::Contradicted || !self.has_list(source.list))
    }

    fn displaced(&self, cheat: EntryId) -> Fate {
        let list = &self.lists[cheat.list];
        let group = list.exclusive_group(cheat.entry);
        let entries = group.map_or(cheat.entry..cheat.entry + 1, |group| list.members(group));
        let choices = choices_among(list, &entries).to_vec();
        Fate::Displaced { list: cheat.list, entries, choices }
    }

    fn ticks(&self) -> Ticks {
        let in_order: Vec<_> = print::saved_choices(self)
            .into_iter()
            .map(|(cheat, _, saved)| (cheat, saved))
            .collect();
        Ticks { all: in_order.iter().cloned().collect(), in_order }
    }

    /// Its ticks without the patches that are on only because they are for all games. Those are not saved, so that
    /// they follow the setting and the lists.
    fn own_ticks(&self) -> Ticks {
        let mut in_order = self.ticks().in_order;
        for patch in self.on_unasked() {
            let parts = self.lists[patch.list].span(patch.entry);
            in_order.retain(|(cheat, _)| cheat.list != patch.list || !parts.contains(&cheat.entry));
        }
        Ticks { all: in_order.iter().cloned().collect(), in_order }
    }

    /// Whether a saved choice has switched on any of these `entries` of a list.
    pub(crate) fn has_saved_tick(&self, list: usize, entries: Range<usize>) -> bool {
        let mut ticks = self.claims.iter().flat_map(Claim::ticks);
        ticks.any(|(cheat, _)| cheat.list == list && entries.contains(&cheat.entry))
    }

    fn ticks_by_picks(&self) -> BTreeMap<(EntryId, Vec<Pick>), SavedTick> {
        let saved = print::saved_choices(self).into_iter();
        saved
            .map(|(cheat, choice, saved)| ((cheat, choice.picks.clone()), (cheat, saved)))
            .collect()
    }

    /// What is to be saved in place of `claim`, now that `ticks` are on.
    fn renewed(&self, claim: &Claim, ticks: &Ticks) -> Vec<Claim> {
        match &claim.fate {
            Fate::On(own) if own.iter().all(|tick| ticks.all.contains(tick)) => {
                let restated: Vec<_> = own.iter().map(|tick| self.restated(claim, tick)).collect();
                let stays = restated.iter().all(|new| new.saved == claim.saved);
                if stays { vec![claim.clone()] } else { restated }
            }
            Fate::Displaced { list, entries, choices }
                if choices_among(&self.lists[*list], entries) == choices =>
            {
                vec![claim.clone()]
            }
            Fate::Missing => vec![claim.clone()],
            Fate::On(_) | Fate::Displaced { .. } | Fate::Forgotten => Vec::new(),
        }
    }

    /// `claim`, which is on as `tick`, in terms of today's lists.
    fn restated(&self, claim: &Claim, tick: &SavedTick) -> Claim {
        let mut saved = tick.1.clone();
        if let Some((fresh, old)) = saved.source.as_mut().zip(claim.saved.source.as_ref()) {
            // These say how it was ticked, whichever game shows it now.
            fresh.revision = old.revision;
            fresh.disc = old.disc;
            fresh.trust = old.trust;
            fresh.may_follow_title &= old.may_follow_title;
            // Another list shows the cheat, as both have it. It still belongs to its own.
            if old.list != fresh.list && self.has_list(old.list) {
                saved = claim.saved.clone();
            }
        }
        Claim { owner: claim.owner.clone(), saved, fate: Fate::On(vec![tick.clone()]) }
    }

    fn has_list(&self, key: u32) -> bool {
        self.lists
            .iter()
            .any(|list| !list.is_contradicted && ListKey::hash_of(&list.identity) == key)
    }
}

impl Claim {
    fn ticks(&self) -> &[SavedTick] {
        if let Fate::On(ticks) = &self.fate { ticks } else { &[] }
    }

    fn is_missing(&self) -> bool {
        matches!(self.fate, Fate::Missing)
    }
}

fn lines_of(entry: &Entry) -> Option<u32> {
    Some(print::hash_of_lines(&entry.cheat()?.lines))
}

fn is_usable(entry: &Entry) -> bool {
    entry.cheat().is_some_and(|cheat| cheat.fault.is_none())
}

fn choices_among<'a>(list: &'a GameList, entries: &Range<usize>) -> &'a [Choice] {
    &list.choices[list.chosen_among(entries.clone())]
}
