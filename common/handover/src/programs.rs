//! Tying each list to its own program, of the several that a disc may have.

use crate::{Picked, Refusal, Route};
use alloc::{string::String, vec::Vec};
use ps2cheat_disc::{file_name, serial_of, signatures};
use ps2cheat_engine::Programs;
use ps2cheat_list::Identity;

/// How the engine recognises a list's program. Any one of these will do.
#[derive(Clone, PartialEq, Eq)]
struct Recognition {
    /// By being the boot program.
    is_boot: bool,
    /// By the words of master codes that are not known to be in the boot program, in order.
    elsewhere: Vec<[u32; 2]>,
}

/// The programs that a selection is for.
pub struct Ties<'a> {
    route: Route<'a>,
    /// The boot program's file name, if it is known.
    pub boot_name: Option<String>,
    /// The programs, by number.
    programs: Vec<Recognition>,
    /// For each list that is in use, the number of its program, if that can be recognised.
    numbers: Vec<Option<usize>>,
    /// The program of all the cheats that are on, if there are other programs only for the in-game menu.
    required: Option<usize>,
}

impl<'a> Ties<'a> {
    /// With `is_for_all`, lists that have nothing on yet are tied too.
    pub fn new(lists: &[Picked], route: Route<'a>, is_for_all: bool) -> Result<Self, Refusal> {
        let boot_name = match route {
            Route::Direct(executable) => Some(file_name(&executable.path).into()),
            Route::Loader(serial) => {
                let listed = lists.iter().find_map(|list| list.identity.serial);
                serial.or(listed).map(|serial| serial.file_name())
            }
        };
        let own: Vec<_> = lists.iter().map(|list| route.recognition(&list.identity)).collect();
        let borrowed = borrowed_recognition(lists, &own, route);

        let mut ties =
            Self { route, boot_name, programs: Vec::new(), numbers: Vec::new(), required: None };
        for (list, own) in lists.iter().zip(&own) {
            let is_in_use = !list.choices.is_empty() || is_for_all && !list.entries.is_empty();
            let number = match own.as_ref().or(borrowed.as_ref()) {
                Some(recognition) if is_in_use => Some(ties.number(recognition)),
                _ => None,
            };
            ties.numbers.push(number);
        }
        if ties.programs.len() > Programs::COUNT {
            return Err(Refusal::TooManyPrograms);
        }
        let with_choices =
            lists.iter().zip(&ties.numbers).filter(|(list, _)| !list.choices.is_empty());
        let mut numbers = with_choices.filter_map(|(_, &number)| number);
        let first = numbers.next();
        if ties.programs.len() > 1 && numbers.all(|number| Some(number) == first) {
            ties.required = first;
        }
        Ok(ties)
    }

    fn number(&mut self, recognition: &Recognition) -> usize {
        self.programs.iter().position(|known| known == recognition).unwrap_or_else(|| {
            self.programs.push(recognition.clone());
            self.programs.len() - 1
        })
    }

    /// Whether the engine has any way to recognise the game.
    pub fn is_recognisable(&self) -> bool {
        !self.programs.is_empty()
    }

    /// The program that a list's cheats must wait for. With only one there is no need, since the
    /// engine sleeps in all others.
    pub fn gate(&self, list: usize) -> Option<Programs> {
        let needs_gate = self.programs.len() > 1 && self.numbers[list] != self.required;
        if needs_gate { self.numbers[list].map(Programs::numbered) } else { None }
    }

    /// The program that the engine must wait for, so that the in-game menu costs its cheats no gate.
    pub fn required(&self) -> Programs {
        self.required.map_or(Programs::NONE, Programs::numbered)
    }

    /// Whether a list is in use, and will not run in the boot program.
    pub fn is_for_another_program(&self, list: usize) -> bool {
        self.numbers[list].is_some_and(|number| !self.programs[number].is_boot)
    }

    /// The programs that are running once the boot program is.
    pub fn of_boot(&self) -> Programs {
        self.those(|program| program.is_boot)
    }

    /// The programs that are running once a master code's word is in memory.
    pub fn of_signature(&self, signature: [u32; 2]) -> Programs {
        if self.route.has(signature) {
            return self.of_boot();
        }
        self.those(|program| program.elsewhere.binary_search(&signature).is_ok())
    }

    fn those(&self, test: impl Fn(&Recognition) -> bool) -> Programs {
        let mut found = Programs::NONE;
        for (number, program) in self.programs.iter().enumerate() {
            if test(program) {
                found.0 |= Programs::numbered(number).0;
            }
        }
        found
    }
}

impl Route<'_> {
    fn has(self, [address, word]: [u32; 2]) -> bool {
        matches!(self, Self::Direct(executable) if executable.word_at(address) == Some(word))
    }

    /// Whether it counts against `list` that the boot program lacks its master codes. An unpacker or a
    /// launcher has nothing at all at their addresses, and no master code of another list either.
    pub(crate) fn speaks_against(self, list: usize, lists: &[Picked]) -> bool {
        let Self::Direct(executable) = self else { return false };
        let identity = &lists[list].identity;
        let mut all = lists.iter().flat_map(|list| signatures(&list.identity.hooks));
        identity.serial.is_none()
            || identity.serial != serial_of(&executable.path)
            || signatures(&identity.hooks).any(|[address, _]| executable.word_at(address).is_some())
            || all.any(|signature| self.has(signature))
    }

    /// What a list itself says of its program. Master codes decide where there are any.
    fn recognition(self, list: &Identity) -> Option<Recognition> {
        let (in_boot, mut elsewhere): (Vec<_>, Vec<_>) =
            signatures(&list.hooks).partition(|&signature| self.has(signature));
        elsewhere.sort_unstable();
        if !in_boot.is_empty() || !elsewhere.is_empty() {
            return Some(Recognition { is_boot: !in_boot.is_empty(), elsewhere });
        }
        let is_loaded = matches!(self, Self::Direct(_));
        let names_boot = list.serial.is_some() || is_loaded && list.checksum.is_some();
        names_boot.then_some(Recognition::BOOT)
    }
}

impl Recognition {
    const BOOT: Self = Self { is_boot: true, elsewhere: Vec::new() };
}

/// The program for lists that say nothing of theirs, such as typed codes: that of the first list with
/// cheats on. Failing that it is the boot program, unless every list is for another.
fn borrowed_recognition(
    lists: &[Picked],
    own: &[Option<Recognition>],
    route: Route,
) -> Option<Recognition> {
    let in_use = lists.iter().zip(own).filter(|(list, _)| !list.choices.is_empty());
    let first_in_use = in_use.flat_map(|(_, own)| own).next();
    let first_for_boot = own.iter().flatten().find(|own| own.is_boot);
    match first_in_use.or(first_for_boot).or(own.iter().flatten().next()) {
        Some(recognition) => Some(recognition.clone()),
        None => (route != Route::Loader(None)).then_some(Recognition::BOOT),
    }
}
