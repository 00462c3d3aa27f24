//! One list of the open game.

use crate::library::ListId;
use crate::recognise::misfit_warning;
use crate::save::TypedCode;
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;
use ps2cheat_blob::{Cheat, Choice, Entry, Game, Item, Origin, Parameter, Pick, Values};
use ps2cheat_disc::Fit;

/// The groups of a list with more entries than this start closed.
const LONG: usize = 200;

pub struct List {
    /// Where it is from, unless it holds the typed codes.
    pub id: Option<ListId>,
    pub game: Game,
    /// How it compares with the disc in the drive.
    pub fit: Fit,
    /// By entry.
    pub choices: Vec<Choice>,
    /// Whether the whole list is folded away.
    pub is_closed: bool,
    /// Whether each entry is a group that is folded away.
    pub closed: Vec<bool>,
    /// By entry.
    shape: Vec<Nesting>,
    enable_code: Option<usize>,
}

/// Where an entry stands among the groups.
struct Nesting {
    /// The group that it is in.
    parent: Option<u32>,
    /// The first later entry that it does not hold.
    end: u32,
}

impl List {
    pub fn new(id: Option<ListId>, game: Game) -> Self {
        let count = game.entries.len();
        let mut shape = Vec::<Nesting>::with_capacity(count);
        let mut open_groups = Vec::new();
        for (entry, index) in game.entries.iter().zip(0..) {
            let ends = |group: &mut u32| game.entries[*group as usize].depth >= entry.depth;
            while let Some(group) = open_groups.pop_if(ends) {
                shape[group as usize].end = index;
            }
            let parent = open_groups.last().copied();
            if entry.cheat().is_some() {
                shape.push(Nesting { parent, end: index + 1 });
            } else {
                shape.push(Nesting { parent, end: count as u32 });
                open_groups.push(index);
            }
        }
        Self {
            id,
            fit: Fit::default(),
            choices: Vec::new(),
            is_closed: false,
            closed: alloc::vec![count > LONG; count],
            shape,
            enable_code: game.enable_code(),
            game,
        }
    }

    /// How it differs from the disc in the drive, if it does.
    pub fn misfit(&self) -> Option<String> {
        misfit_warning(&self.fit)
    }

    pub fn typed(codes: &[TypedCode]) -> Self {
        let entry = |code: &TypedCode| {
            let cheat = Cheat { lines: code.lines.clone(), ..Cheat::default() };
            Entry::new(&code.title, 0, Item::Cheat(cheat))
        };
        let mut game = Game { entries: codes.iter().map(entry).collect(), ..Game::default() };
        game.identity.title = "Typed codes".into();
        Self::new(None, game)
    }

    /// The entries that a group holds.
    pub fn members(&self, group: usize) -> Range<usize> {
        group + 1..self.shape[group].end as usize
    }

    /// The groups around an entry, innermost first.
    pub fn groups(&self, entry: usize) -> impl Iterator<Item = usize> {
        let parent = |&entry: &usize| self.shape[entry].parent.map(|group| group as usize);
        core::iter::successors(parent(&entry), parent)
    }

    /// The outermost either-or group around an entry.
    pub fn exclusive_group(&self, entry: usize) -> Option<usize> {
        let is_exclusive = |&group: &usize| match self.game.entries[group].item {
            Item::Group(group) => group.exclusive,
            Item::Cheat(_) => false,
        };
        self.groups(entry).filter(is_exclusive).last()
    }

    /// Where in [`Self::choices`] those of `entries` are.
    pub fn chosen_among(&self, entries: Range<usize>) -> Range<usize> {
        let before = |entry| self.choices.partition_point(|choice| choice.entry < entry);
        before(entries.start)..before(entries.end)
    }

    /// Where in [`Self::choices`] the copies of a cheat are.
    pub fn chosen(&self, entry: usize) -> Range<usize> {
        self.chosen_among(entry..entry + 1)
    }

    /// Whether `entry` is the enable code, and goes on because another cheat is.
    pub fn is_implied(&self, entry: usize) -> bool {
        self.enable_code == Some(entry) && self.choices.iter().any(|choice| choice.entry != entry)
    }

    pub fn is_repeatable(&self, entry: usize) -> bool {
        self.game.entries[entry].cheat().is_some_and(Cheat::is_repeatable)
    }

    pub fn parameters(&self, entry: usize) -> Vec<&Parameter> {
        let numbers = self.game.entries[entry].cheat().map(Cheat::parameters).unwrap_or_default();
        numbers.into_iter().map(|number| &self.game.parameters[number]).collect()
    }

    /// The values of a choice, as the player knows them. Among several, a number is named.
    pub fn labels(&self, choice: &Choice) -> String {
        let parameters = self.parameters(choice.entry);
        let label = |(parameter, &pick): (&&Parameter, _)| match parameter.values {
            Values::Range(_) if parameters.len() > 1 => {
                format!("{} {}", parameter.name, parameter.label(pick))
            }
            _ => parameter.label(pick).into(),
        };
        parameters.iter().zip(&choice.picks).map(label).collect::<Vec<_>>().join(" · ")
    }

    /// A cheat with the values that are offered first.
    pub fn default_choice(&self, entry: usize) -> Choice {
        let picks = self.parameters(entry).into_iter().map(Parameter::default_pick).collect();
        Choice { picks, ..Choice::new(entry) }
    }

    /// Switches a cheat on, and off those that cannot be on with it.
    pub fn add(&mut self, choice: Choice) {
        let entry = choice.entry;
        let repeats = self.is_repeatable(choice.entry);
        if let Some(group) = self.exclusive_group(entry) {
            let members = self.members(group);
            self.choices.retain(|other| other.entry == entry || !members.contains(&other.entry));
        }
        let copies = self.chosen(entry);
        if !repeats {
            self.choices.splice(copies, [choice]);
        } else if self.choices[copies.clone()].iter().all(|copy| copy.picks != choice.picks) {
            self.choices.insert(copies.end, choice);
        }
    }

    /// Whether the cheat at `entry` has room for all of `picks`.
    pub fn fits(&self, entry: usize, picks: &[Pick]) -> bool {
        let cheat = self.game.entries[entry].cheat();
        cheat.is_some_and(|cheat| self.game.too_wide(cheat, picks).is_none())
    }

    /// Switches on every usable cheat that needs no value and does not put another off, unless its list
    /// has it switched off.
    pub fn add_all(&mut self) {
        self.add_among(0..self.game.entries.len());
    }

    /// Switches off the cheats of a group if any is on, and otherwise switches them on.
    pub fn toggle_group(&mut self, group: usize) {
        let chosen = self.chosen_among(self.members(group));
        if chosen.is_empty() {
            self.add_among(self.members(group));
        } else {
            self.choices.drain(chosen);
        }
    }

    fn add_among(&mut self, entries: Range<usize>) {
        for entry in entries {
            let rivals = self.exclusive_group(entry).map_or(entry..entry + 1, |g| self.members(g));
            let is_ready =
                |cheat: &Cheat| cheat.fault.is_none() && cheat.origin != Origin::SwitchedOff;
            let choice = self.default_choice(entry);
            if self.game.entries[entry].cheat().is_some_and(is_ready)
                && !self.parameters(entry).into_iter().any(Parameter::needs_pick)
                && self.fits(entry, &choice.picks)
                && self.chosen_among(rivals).is_empty()
            {
                self.add(choice);
            }
        }
    }
}
