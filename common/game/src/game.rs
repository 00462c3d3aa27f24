//! The open game: its lists, and what is switched on in them.

use crate::recommend::Recommendation;
use crate::{Claim, GameList, Link, ListKey, Profile, TypedCode, conflicts, variants};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::{Switch, Usage};
use ps2cheat_handover::{Controls, Picked, Refusal};
use ps2cheat_list::{Choice, Entry, Identity};

/// More lists than this start closed, so that all their headings are in sight.
const FEW_LISTS: usize = 3;

/// An entry of one of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId {
    /// Its index in [`Game::lists`].
    pub list: usize,
    /// Its index among that list's entries.
    pub entry: usize,
}

/// All the lists that fit a disc, and what is switched on in them.
#[derive(Clone)]
pub struct Game {
    /// Its disc and master codes.
    pub identity: Identity,
    /// Its settings. The choices here are empty: they are in the lists.
    pub profile: Profile,
    /// Its lists. The last is that of the typed codes.
    pub lists: Vec<GameList>,
    /// Whether lists were left out because they are for other revisions of its disc.
    pub has_other_revisions: bool,
    /// The titles of the cheats that [`Self::recall`] ticked although their lines have changed.
    pub updated: Vec<String>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) recommendations: Vec<Recommendation>,
    switches: [Buttons; Switch::COUNT],
    /// What the selection asks of the engine, or why the engine refuses it.
    pub usage: Result<Usage, String>,
    /// Each cheat that another overwrites or is overwritten by, with that other, in order.
    conflicts: Vec<(EntryId, EntryId)>,
}

/// A refusal as a sentence.
pub fn explain(refusal: Refusal) -> String {
    match refusal {
        Refusal::Unusable { .. } => format!("{refusal}."),
        Refusal::ArgumentsTooLong => format!("It cannot start: {refusal}."),
        _ => format!("Too many cheats are on: {refusal}."),
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Identity::default(), Vec::new())
    }
}

impl Game {
    /// The game of `lists`, with nothing ticked.
    pub fn new(identity: Identity, mut lists: Vec<GameList>) -> Self {
        if lists.iter().filter(|list| !list.entries.is_empty()).count() > FEW_LISTS {
            for list in &mut lists {
                list.is_closed = true;
            }
        }
        lists.push(GameList::typed(&[]));
        let mut game = Self {
            identity,
            profile: Profile::default(),
            lists,
            has_other_revisions: false,
            updated: Vec::new(),
            claims: Vec::new(),
            recommendations: Vec::new(),
            switches: Default::default(),
            usage: Ok(Usage::default()),
            conflicts: Vec::new(),
        };
        game.take_settings(Profile::default());
        game
    }

    /// Takes all of `profile` except its choices, and unticks everything.
    pub(crate) fn take_settings(&mut self, mut profile: Profile) {
        self.lists.pop();
        // Lists with the game's serial are found afresh each time.
        profile.links.retain(|(list, link)| *link != Link::Matched || list.serial.is_none());
        let mut linked: BTreeSet<_> = profile.links.iter().map(|(key, _)| key.clone()).collect();
        for list in &mut self.lists {
            list.choices.clear();
            let key = ListKey::of(&list.identity);
            if key.serial.is_none() && !list.is_unproven && linked.insert(key.clone()) {
                profile.links.push((key, Link::Matched));
            }
        }
        self.lists.push(GameList::typed(&profile.typed));
        let Identity { title, serial, checksum, .. } = self.identity.clone();
        let checksum = checksum.or(profile.checksum);
        self.profile = Profile { title, serial, checksum, choices: Vec::new(), ..profile };
    }

    /// False for the default, which stands for no game.
    pub fn is_open(&self) -> bool {
        !self.profile.title.is_empty()
    }

    /// A cheat or a group.
    pub fn entry(&self, place: EntryId) -> &Entry {
        &self.lists[place.list].entries[place.entry]
    }

    /// How many cheats it has.
    pub fn count_cheats(&self) -> usize {
        self.lists.iter().map(|list| list.wholes().count()).sum()
    }

    /// How many choices are on.
    pub fn count_on(&self) -> usize {
        self.lists.iter().map(|list| list.count_on()).sum()
    }

    /// What the engine is to run.
    pub fn picked(&self) -> Vec<Picked<'_>> {
        self.lists.iter().map(|list| Picked { list: &list.list, choices: &list.choices }).collect()
    }

    /// When it is to run that, and which buttons switch it.
    pub fn controls(&self) -> Controls {
        let switches = core::array::from_fn(|index| match self.is_in_use(index) {
            true => self.switches[index],
            false => Buttons::empty(),
        });
        Controls { mode: self.profile.mode, master_switch: self.profile.master_switch, switches }
    }

    /// Changes what is on in a list. A patch that goes on puts its other variants off.
    pub fn change(&mut self, list: usize, change: impl FnOnce(&mut GameList)) {
        self.change_lists(|lists| change(&mut lists[list]));
    }

    /// Changes what is on in every list.
    pub fn change_all(&mut self, change: impl FnMut(&mut GameList)) {
        self.change_lists(|lists| lists.iter_mut().for_each(change));
    }

    fn change_lists(&mut self, change: impl FnOnce(&mut [GameList])) {
        let before = variants::patches_on(&self.lists);
        let unasked = self.on_unasked();
        change(&mut self.lists);
        variants::keep_one(&mut self.lists, &before);
        self.give_way(&unasked);
        self.review();
    }

    /// Works out what the ticks ask of the engine, and which of them conflict.
    pub fn review(&mut self) {
        let plan = ps2cheat_handover::plan(&self.picked());
        self.usage = plan.map(|plan| plan.usage()).map_err(explain);
        self.conflicts = conflicts::find(&self.lists);
    }

    /// A cheat that writes another value to an address that the one at `place` writes to.
    pub fn rival(&self, place: EntryId) -> Option<EntryId> {
        let found = self.conflicts.binary_search_by_key(&place, |&(cheat, _)| cheat);
        Some(self.conflicts[found.ok()?].1)
    }

    /// The combination that switches a cheat in the game; empty for none.
    pub fn buttons(&self, choice: &Choice) -> Buttons {
        choice.switch.map_or(Buttons::empty(), |switch| self.switches[switch.index()])
    }

    fn is_in_use(&self, switch: usize) -> bool {
        let mut choices = self.lists.iter().flat_map(|list| &list.choices);
        choices.any(|choice| choice.switch == Switch::new(switch))
    }

    /// The switch that `buttons` work, if it exists or one is free.
    pub(crate) fn switch_for(&mut self, buttons: Buttons) -> Option<Switch> {
        if buttons.is_empty() {
            return None;
        }
        let known = self.switches.iter().position(|&known| known == buttons);
        let index = known.or_else(|| (0..Switch::COUNT).find(|&index| !self.is_in_use(index)))?;
        self.switches[index] = buttons;
        Switch::new(index)
    }

    /// Has `buttons` switch a list's choice number `choice`. False if every switch is taken.
    pub fn assign(&mut self, list: usize, choice: usize, buttons: Buttons) -> bool {
        let before = self.lists[list].choices[choice].switch.take();
        let switch = self.switch_for(buttons);
        let worked = switch.is_some() || buttons.is_empty();
        self.change(list, |list| {
            list.choices[choice].switch = if worked { switch } else { before }
        });
        worked
    }

    /// Replaces typed code number `index`, or adds one after the last, or with `None` deletes it.
    pub fn set_typed(&mut self, index: usize, code: Option<TypedCode>) {
        let is_new = index == self.profile.typed.len();
        let deletes = code.is_none();
        self.profile.typed.splice(index..index + usize::from(!is_new), code);
        let fresh = GameList::typed(&self.profile.typed);
        self.change(self.lists.len() - 1, |list| {
            let choices = core::mem::take(&mut list.choices).into_iter();
            *list = fresh;
            for choice in choices.filter(|choice| !deletes || choice.entry != index) {
                let entry = choice.entry - usize::from(deletes && choice.entry > index);
                list.add(Choice { entry, ..choice });
            }
        });
    }
}
