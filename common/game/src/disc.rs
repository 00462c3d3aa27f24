//! What is known of a disc, which may be no more than its serial.

use crate::ListId;
use alloc::{string::String, vec::Vec};
use core::ops::Range;
use ps2cheat_disc::{Disc, Fit, Layout, Observed, signatures};
use ps2cheat_engine::Hook;
use ps2cheat_list::{Identity, Serial};

/// A disc, or one revision of it.
#[derive(Clone, Debug, Default)]
pub struct KnownDisc {
    /// Its title. If this is empty, one of its lists gives the title.
    pub title: String,
    /// Its serial.
    pub serial: Option<Serial>,
    /// PCSX2's checksum of its boot program.
    pub checksum: Option<u32>,
    /// What is in that program, if it has been read.
    pub program: Option<ProgramFacts>,
    /// What else is known of lists. The greatest hint about a list counts.
    pub hints: Vec<(ListId, Hint)>,
}

/// What a game's program says about master codes.
#[derive(Clone, Debug, Default)]
pub struct ProgramFacts {
    /// The address and word of each list's master code that it has.
    pub master_codes: Vec<[u32; 2]>,
    /// The memory that it fills.
    pub loaded: Vec<Range<u32>>,
    /// A call in it that can serve as a master code if no list has one.
    pub usual_hook: Option<Hook>,
}

/// Evidence about a list that comparing it with the disc cannot give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    /// It has fitted the disc before, or shares a checksum or master code with a list that fits.
    Fits,
    /// It may be for the disc, for example because it has the same title and region.
    Unproven,
    /// The player says that it is for the disc.
    Added,
    /// The player says that it is not.
    Removed,
}

impl ProgramFacts {
    /// A program with this `layout`, in which no master code has been found yet.
    pub fn of_layout(layout: &Layout) -> Self {
        let mut facts = Self::default();
        for segment in &layout.segments {
            facts.loaded.push(segment.address..segment.address.saturating_add(segment.length));
        }
        facts
    }

    /// Whether it has the word that `hook` expects.
    pub fn has(&self, hook: &Hook) -> bool {
        matches!(*hook, Hook::Checked { address, word } if self.master_codes.contains(&[address, word]))
    }

    /// Whether it may unpack or start the program that `list` is for. Such a program has nothing at the
    /// addresses of the list's master codes.
    fn may_start_program_of(&self, list: &Identity) -> bool {
        let is_loaded = |address| self.loaded.iter().any(|range| range.contains(&address));
        !signatures(&list.hooks).any(|[address, _]| is_loaded(address))
    }
}

impl KnownDisc {
    /// A `disc` that has been read whole. `master_codes` are those of all lists.
    pub fn read(title: &str, disc: &Disc, master_codes: impl Iterator<Item = [u32; 2]>) -> Self {
        let is_in_program =
            |&[address, word]: &[u32; 2]| disc.program.word_at(address) == Some(word);
        let program = ProgramFacts {
            master_codes: master_codes.filter(is_in_program).collect(),
            usual_hook: disc.program.usual_hook(),
            ..ProgramFacts::of_layout(disc.program.layout())
        };
        Self {
            title: title.into(),
            serial: disc.serial,
            checksum: Some(disc.program.checksum()),
            program: Some(program),
            hints: Vec::new(),
        }
    }

    /// Compares what a list says of its disc with this one.
    pub fn fit(&self, list: &Identity) -> Fit {
        self.hinted_fit(list, None)
    }

    /// As [`Self::fit`]. A packed program cannot speak against a list that has its serial, or of which there is a `hint`.
    pub fn hinted_fit(&self, list: &Identity, hint: Option<Hint>) -> Fit {
        let is_expected = hint.is_some() || self.serial.is_some() && list.serial == self.serial;
        let program = self.program.as_ref();
        let telling =
            program.filter(|program| !(is_expected && program.may_start_program_of(list)));
        let observed = Observed {
            serial: self.serial,
            checksum: self.checksum,
            has_master_code: telling.map(|program| list.hooks.iter().any(|hook| program.has(hook))),
        };
        Fit::of(list, observed)
    }
}
