//! Ticking cheats in a catalogue, by the rules of a `Checklist`.

use super::{Catalogue, NONE, PackedKind, Tick};
use alloc::vec::Vec;
use core::ops::Range;
use ps2cheat_engine::{Programs, Selected, Switch};
use ps2cheat_list::{Pick, Steps, Towards};

/// A selection has no room for another choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full;

/// What is on, in order of entry, in memory that is given to it.
pub struct PackedSelection<'a> {
    /// The cheats.
    pub catalogue: Catalogue<'a>,
    room: &'a mut [Tick],
    count: usize,
}

impl<'a> PackedSelection<'a> {
    /// Starts with `ticks`, which fit in `room`.
    pub fn new(catalogue: Catalogue<'a>, room: &'a mut [Tick], ticks: &[Tick]) -> Self {
        let mut selection = Self { catalogue, room, count: 0 };
        selection.reset(ticks);
        selection
    }

    /// Goes back to `ticks`.
    pub fn reset(&mut self, ticks: &[Tick]) {
        self.room[..ticks.len()].copy_from_slice(ticks);
        self.count = ticks.len();
    }

    /// Every tick.
    pub fn ticks(&self) -> &[Tick] {
        &self.room[..self.count]
    }

    /// Where among [`Self::ticks`] those of a cheat are.
    pub fn chosen(&self, entry: u16) -> Range<usize> {
        Tick::places(self.ticks(), entry)
    }

    /// Whether a cheat is on, or any in a group.
    pub fn is_on(&self, entry: u16) -> bool {
        let next = self.ticks().get(self.chosen(entry).start);
        next.is_some_and(|next| next.entry == entry || self.catalogue.is_within(next.entry, entry))
    }

    /// Where the value `pick` of a cheat that takes any number is, or else where it would go.
    pub fn place_of_value(&self, entry: u16, pick: u32) -> Result<usize, usize> {
        self.ticks().binary_search_by_key(&(entry, pick), |tick| (tick.entry, tick.pick))
    }

    /// Adds a choice of a cheat, with the cheats that it needs and without those that cannot be on
    /// with them. Its first pick is `first`, if that is given. Nothing changes on a failure.
    pub fn add(&mut self, entry: u16, first: Option<u32>) -> Result<(), Full> {
        let needs = self.catalogue.needs(entry);
        let mut wanted = self.ticks_in_choice(entry);
        for &needed in needs {
            wanted += if self.is_on(needed) { 0 } else { self.ticks_in_choice(needed) };
        }
        if self.count + wanted > self.room.len() {
            return Err(Full);
        }
        for &needed in needs {
            if !self.is_on(needed) {
                self.insert(needed, None);
            }
        }
        self.insert(entry, first);
        self.remove_unmet();
        Ok(())
    }

    /// Switches off the choices whose ticks are at `places`, and the cheats that needed them.
    pub fn remove(&mut self, places: Range<usize>) {
        self.drain(places);
        self.remove_unmet();
    }

    /// Changes the pick at `place`, which is not of a cheat that takes any number.
    pub fn repick(&mut self, place: usize, pick: u32) {
        self.room[place].pick = pick;
    }

    /// Steps the pick at `place`, which is not of a cheat that takes any number.
    pub fn step(&mut self, place: usize, towards: Towards) {
        let Tick { entry, position, pick, .. } = self.room[place];
        let parameter = self.catalogue.parameter(entry, position);
        let steps = Steps { last: Pick(parameter.last), is_map: parameter.range().is_none() };
        let fits = |Pick(pick)| self.catalogue.fits(entry, position, pick);
        self.repick(place, steps.after(Pick(pick), towards, fits).0);
    }

    /// Switches off the cheats of a group if any is on, and otherwise on those that leave nothing to
    /// decide.
    pub fn toggle_group(&mut self, group: u16) -> Result<(), Full> {
        let catalogue = self.catalogue;
        let was_on = self.is_on(group);
        for entry in (group + 1..catalogue.all().end).take_while(|&e| catalogue.is_within(e, group))
        {
            let is_blocked = self.has_rival(entry)
                || catalogue.needs(entry).iter().any(|&needed| self.has_rival(needed));
            if was_on {
                self.remove(self.chosen(entry));
            } else if catalogue.entry(entry).is_ready == 0 || is_blocked {
                continue;
            } else if catalogue.entry(entry).kind() == PackedKind::AnyNumber {
                for pick in 0..=catalogue.parameter(entry, 0).last {
                    self.add_value(entry, pick)?;
                }
            } else if !self.is_on(entry) {
                self.add(entry, None)?;
            }
        }
        Ok(())
    }

    /// Switches on one value of a cheat that takes any number, if its codes have room for that.
    pub fn add_value(&mut self, entry: u16, pick: u32) -> Result<(), Full> {
        if self.place_of_value(entry, pick).is_err() && self.catalogue.fits(entry, 0, pick) {
            self.add(entry, Some(pick))?;
        }
        Ok(())
    }

    /// How many ticks one choice of a cheat has.
    pub fn ticks_in_choice(&self, entry: u16) -> usize {
        self.catalogue.entry(entry).picks.max(1).into()
    }

    fn has_rival(&self, entry: u16) -> bool {
        self.rival(entry).is_some()
    }

    /// Another cheat of its either-or group that is on.
    fn rival(&self, entry: u16) -> Option<u16> {
        let group = self.catalogue.entry(entry).exclusive_group;
        let is_rival = |other: u16| self.catalogue.entry(other).exclusive_group == group;
        let mut others = self.ticks().iter().map(|tick| tick.entry);
        others.find(|&other| group != NONE && other != entry && is_rival(other))
    }

    /// A cheat that is on in another variant of its patch.
    fn variant(&self, entry: u16) -> Option<u16> {
        let catalogue = self.catalogue;
        let set = catalogue.entry(entry).variants;
        let mut others = self.ticks().iter().map(|tick| tick.entry);
        others.find(|&other| {
            set != 0
                && catalogue.entry(other).variants == set
                && catalogue.whole_of(other) != catalogue.whole_of(entry)
        })
    }

    fn insert(&mut self, entry: u16, first: Option<u32>) {
        while let Some(rival) = self.rival(entry).or_else(|| self.variant(entry)) {
            self.drain(self.chosen(rival));
        }
        let record = self.catalogue.entry(entry);
        let default = |position| match record.picks {
            0 => 0,
            _ => self.catalogue.parameter(entry, position).default,
        };
        let first = first.unwrap_or(default(0));
        let place = match (record.kind(), self.place_of_value(entry, first)) {
            (PackedKind::AnyNumber, Ok(place) | Err(place)) => place,
            _ => self.chosen(entry).end,
        };
        let length = self.ticks_in_choice(entry);
        self.room.copy_within(place..self.count, place + length);
        self.count += length;
        for (position, tick) in (0..).zip(&mut self.room[place..place + length]) {
            let pick = if position == 0 { first } else { default(position) };
            *tick = Tick { entry, position, switch: record.switch, pick };
        }
    }

    fn drain(&mut self, places: Range<usize>) {
        self.room.copy_within(places.end..self.count, places.start);
        self.count -= places.len();
    }

    fn remove_unmet(&mut self) {
        let is_unmet = |this: &Self, tick: &Tick| {
            this.catalogue.needs(tick.entry).iter().any(|&needed| !this.is_on(needed))
        };
        while let Some(tick) = self.ticks().iter().find(|tick| is_unmet(self, tick)) {
            self.drain(self.chosen(tick.entry));
        }
    }
}

impl Tick {
    /// Where among `ticks` those of a cheat are.
    pub fn places(ticks: &[Self], entry: u16) -> Range<usize> {
        let start = ticks.partition_point(|tick| tick.entry < entry);
        start..start + ticks[start..].iter().take_while(|tick| tick.entry == entry).count()
    }

    /// `ticks`, a choice at a time.
    pub fn choices(ticks: &[Self]) -> impl Iterator<Item = &[Self]> {
        ticks.chunk_by(|_, next| next.position != 0)
    }

    /// The switch of its choice.
    pub fn switch(&self) -> Option<Switch> {
        Switch::new(self.switch.into())
    }
}

impl Catalogue<'_> {
    /// The cheats of `ticks` with their values filled in, as a launch would plan them.
    pub fn expand(&self, ticks: &[Tick]) -> Vec<Selected> {
        let mut cheats = Vec::with_capacity(Tick::choices(ticks).count() + self.lists.len());
        for list in self.lists {
            let own =
                &ticks[Tick::places(ticks, list.start).start..Tick::places(ticks, list.end).start];
            let mut add = |entry: u16, choice: &[Tick]| {
                cheats.push(Selected {
                    lines: self.fill(entry, choice),
                    covers: 0,
                    switch: choice.first().and_then(Tick::switch),
                    program: (list.program != 0).then_some(Programs(list.program)),
                    beside_loader: list.beside_loader != 0,
                });
                cheats.len()
            };
            // Enable codes go first, and cover all that follow them.
            let mut enabling = 0..0;
            for enables in [true, false] {
                for entry in list.start..list.end {
                    if (self.entry(entry).enables != 0) != enables {
                        continue;
                    }
                    let chosen = &own[Tick::places(own, entry)];
                    let is_implied =
                        entry == list.enable_code && chosen.is_empty() && !own.is_empty();
                    for choice in Tick::choices(chosen).chain(is_implied.then_some(chosen)) {
                        let count = add(entry, choice);
                        if enables {
                            enabling = count - 1 - enabling.len()..count;
                        }
                    }
                }
            }
            for index in enabling {
                cheats[index].covers = cheats.len() - index - 1;
            }
        }
        cheats
    }
}
