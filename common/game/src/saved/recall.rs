//! Finding saved choices again, in lists that may have changed since.
//!
//! A choice is found by its lines. Failing that, it follows its title, but only within its own list.

use super::print::{SEED, edition, hash, joined_lines, live_cheats, only_map, prints, value_lines};
use super::values::{Agreement, find_picks};
use super::{ListKey, Print, SavedChoice, Trust, copies};
use crate::{EntryId, Game};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use ps2cheat_list::{Origin, Pick};

/// A cheat that a saved choice turns on.
pub struct Recalled {
    pub cheat: EntryId,
    pub picks: Vec<Pick>,
    /// Whether its lines have changed, so that only its title says it is the same.
    pub is_by_title: bool,
}

/// A usable cheat or one of its values, or several cheats that may have been one.
#[derive(Clone, Copy)]
struct Tickable {
    id: EntryId,
    /// The entry after its last.
    end: usize,
    print: Print,
    /// The value, and the hash of its label.
    value: Option<(Pick, u32)>,
}

/// What a cheat has in common with a saved choice beside its lines, the most telling first.
type Similarity = [bool; 5];

struct Seeker<'a> {
    game: &'a Game,
    /// The key of each list.
    keys: Vec<u32>,
    /// The cheats that choices have been found to be. Of twins, the next choice gets the other.
    taken: BTreeSet<EntryId>,
}

/// What each of `choices` turns on in `game`. That is nothing if it is not found.
pub fn find(choices: &[&SavedChoice], game: &Game) -> Vec<Vec<Recalled>> {
    let mut found: Vec<_> = choices.iter().map(|_| Vec::new()).collect();
    if choices.is_empty() {
        return found;
    }
    let keys = game.lists.iter().map(|list| ListKey::hash_of(&list.identity)).collect();
    let mut seeker = Seeker { game, keys, taken: BTreeSet::new() };
    let targets = targets_in(game);
    let titles: BTreeSet<_> = choices.iter().map(|choice| choice.print.title).collect();
    let mut namesakes = targets.clone();
    namesakes.retain(|target| titles.contains(&target.print.title));
    namesakes.sort_by_key(|target| target.print.title);

    // Filling in every value of every map takes long, and most choices are just where they were.
    for (candidates, is_unchanged_only) in [(&namesakes, true), (&targets, false)] {
        let lost = choices.iter().zip(&found).filter(|(_, found)| found.is_empty());
        let sought: BTreeSet<_> = lost.map(|(choice, _)| choice.print.lines).collect();
        if sought.is_empty() {
            return found;
        }
        let forms = forms_with_lines(candidates, &sought, game);
        for (choice, found) in choices.iter().zip(&mut found).filter(|(_, found)| found.is_empty())
        {
            let alike = equal_range(&forms, choice.print.lines, |form| form.print.lines);
            *found = seeker.by_lines(choice, alike, is_unchanged_only).unwrap_or_default();
        }
    }
    let lost = choices.iter().zip(&mut found).filter(|(_, found)| found.is_empty());
    let (lost, places): (Vec<_>, Vec<_>) = lost.map(|(&choice, found)| (choice, found)).unzip();
    for ((choice, found), copies) in lost.iter().zip(places).zip(copies::find(&lost, game)) {
        let mut copies = targets.iter().filter(|target| copies.contains(&target.id));
        let copy = copies
            .find(|copy| seeker.is_for_same_disc(choice, copy) && seeker.may_move(choice, copy));
        *found = copy.map(|copy| seeker.take(copy, Vec::new(), false)).unwrap_or_default();
    }
    for (choice, found) in choices.iter().zip(&mut found).filter(|(_, found)| found.is_empty()) {
        let alike = equal_range(&namesakes, choice.print.title, |target| target.print.title);
        *found = seeker.by_title(choice, alike).unwrap_or_default();
    }
    found
}

fn targets_in(game: &Game) -> Vec<Tickable> {
    let mut targets = Vec::new();
    for (number, list) in game.lists.iter().enumerate() {
        for (entry, mut print) in prints(list).into_iter().enumerate() {
            let row = &list.entries[entry];
            if !row.is_tickable() || list.fault(entry).is_some() {
                continue;
            }
            if row.item.goes_on_together() {
                print.lines = joined_lines(list, list.span(entry));
            }
            let id = EntryId { list: number, entry };
            targets.push(Tickable { id, end: list.span(entry).end, print, value: None });
        }
        // The cheats that comments set apart were one in release 0.1.0.
        let mut untitled = list.cheats().filter(|(_, cheat)| cheat.origin == Origin::Untitled);
        if let (Some((entry, _)), Some((last, _))) = (untitled.next(), untitled.last()) {
            let print = Print { lines: joined_lines(list, entry..last + 1), title: 0, groups: 0 };
            targets.push(Tickable {
                id: EntryId { list: number, entry },
                end: last + 1,
                print,
                value: None,
            });
        }
    }
    targets
}

/// Those of `targets` and their values whose lines are `sought`, in order of those. A value has the lines that
/// it had as a cheat of its own before folding.
fn forms_with_lines(targets: &[Tickable], sought: &BTreeSet<u32>, game: &Game) -> Vec<Tickable> {
    let mut forms = Vec::new();
    for &target in targets {
        if sought.contains(&target.print.lines) {
            forms.push(target);
        }
        let list = &game.lists[target.id.list];
        let Some(cheat) = list.entries[target.id.entry].cheat() else { continue };
        for (value, pick) in only_map(list, cheat).unwrap_or_default().iter().zip((0..).map(Pick)) {
            let lines = value_lines(list, cheat, pick);
            if sought.contains(&lines) {
                let print = Print { lines, ..target.print };
                forms.push(Tickable {
                    print,
                    value: Some((pick, hash(SEED, &value.label))),
                    ..target
                });
            }
        }
    }
    forms.sort_by_key(|form| form.print.lines);
    forms
}

/// The part of `sorted` that has the key `wanted`.
fn equal_range(sorted: &[Tickable], wanted: u32, key: fn(&Tickable) -> u32) -> &[Tickable] {
    let start = sorted.partition_point(|target| key(target) < wanted);
    &sorted[start..sorted.partition_point(|target| key(target) <= wanted)]
}

impl Seeker<'_> {
    /// Of `forms` that all have the lines of `choice`, the one that is most like it.
    fn by_lines(
        &mut self,
        choice: &SavedChoice,
        forms: &[Tickable],
        is_unchanged_only: bool,
    ) -> Option<Vec<Recalled>> {
        let mut best: Option<(Similarity, &Tickable, Vec<Pick>)> = None;
        for form in forms.iter().filter(|form| self.is_for_same_disc(choice, form)) {
            let is_unchanged = self.may_be_own_list(choice, form) && form.print == choice.print;
            if !is_unchanged && (is_unchanged_only || !self.may_move(choice, form)) {
                continue;
            }
            let picks = match form.value {
                Some((pick, _)) => choice.has_all_its_lines().then(|| vec![pick]),
                None if self.has_nothing_to_pick(form) => choice.has_all_its_lines().then(Vec::new),
                None => self.picks(choice, form, Agreement::Value),
            };
            let Some(picks) = picks else { continue };
            let likeness = self.likeness(choice, form);
            if best.as_ref().is_none_or(|(best, ..)| likeness > *best) {
                best = Some((likeness, form, picks));
            }
        }
        let (_, form, picks) = best?;
        Some(self.take(form, picks, false))
    }

    fn has_nothing_to_pick(&self, form: &Tickable) -> bool {
        self.game.lists[form.id.list].parameters(form.id.entry).is_empty()
    }

    /// A list that contradicts the disc has only the ticks that were made in it for that disc, and those are for
    /// no other.
    fn is_for_same_disc(&self, choice: &SavedChoice, target: &Tickable) -> bool {
        match &choice.source {
            Some(source) if source.trust == Trust::Contradicted => {
                source.disc == self.game.identity.checksum
            }
            Some(_) => !self.game.lists[target.id.list].is_contradicted,
            None => true,
        }
    }

    fn likeness(&self, choice: &SavedChoice, form: &Tickable) -> Similarity {
        // Folding makes a title into a label.
        let is_its_label = |label| match choice.picks.first() {
            Some(pick) => label == pick.label,
            None => label == choice.print.title,
        };
        [
            self.may_be_own_list(choice, form),
            form.print.title == choice.print.title,
            form.print.groups == choice.print.groups,
            is_its_label(form.value.map_or(form.print.title, |(_, label)| label)),
            !self.taken.contains(&form.id),
        ]
    }

    /// The only one of `namesakes` that can be the cheat of `choice` after an update of its list.
    fn by_title(&mut self, choice: &SavedChoice, namesakes: &[Tickable]) -> Option<Vec<Recalled>> {
        let may_follow = |target: &&Tickable| {
            target.print.groups == choice.print.groups
                && self.is_for_same_disc(choice, target)
                && match &choice.source {
                    Some(source) => {
                        source.may_follow_title
                            && self.is_own_list(choice, target)
                            && source.edition
                                == edition(&self.game.lists[target.id.list], target.id.entry)
                    }
                    None => !self.game.has_other_revisions && self.may_move(choice, target),
                }
        };
        let mut possible = namesakes.iter().filter(may_follow);
        let (Some(only), None) = (possible.next(), possible.next()) else { return None };
        let picks = self.picks(choice, only, Agreement::Label)?;
        Some(self.take(only, picks, true))
    }

    fn picks(
        &self,
        choice: &SavedChoice,
        target: &Tickable,
        agreement: Agreement,
    ) -> Option<Vec<Pick>> {
        find_picks(&self.game.lists[target.id.list], target.id.entry, &choice.picks, agreement)
    }

    fn is_own_list(&self, choice: &SavedChoice, target: &Tickable) -> bool {
        choice.source.as_ref().is_some_and(|source| source.list == self.keys[target.id.list])
    }

    fn may_be_own_list(&self, choice: &SavedChoice, target: &Tickable) -> bool {
        choice.source.is_none() || self.is_own_list(choice, target)
    }

    /// Whether `choice` may become a cheat that differs from it. It never goes to another revision, or to
    /// another list that is unproven.
    fn may_move(&self, choice: &SavedChoice, target: &Tickable) -> bool {
        let list = &self.game.lists[target.id.list];
        let revision = choice.source.as_ref().and_then(|source| source.revision);
        let is_same_revision =
            revision.zip(self.game.identity.checksum).is_none_or(|(its, own)| its == own);
        self.is_own_list(choice, target) || is_same_revision && !list.is_unproven
    }

    /// A cheat that was found, or each of several that were found as one.
    fn take(&mut self, found: &Tickable, picks: Vec<Pick>, is_by_title: bool) -> Vec<Recalled> {
        let Tickable { id, end, .. } = *found;
        self.taken.insert(id);
        if end == id.entry + 1 {
            return vec![Recalled { cheat: id, picks, is_by_title }];
        }
        let parts = live_cheats(&self.game.lists[id.list], id.entry..end);
        let usable = parts.filter(|(_, part)| part.fault.is_none() && part.references.is_empty());
        let recalled = |(entry, _)| Recalled {
            cheat: EntryId { entry, ..id },
            picks: Vec::new(),
            is_by_title,
        };
        usable.map(recalled).collect()
    }
}
