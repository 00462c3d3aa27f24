//! Sharing out the memory that the plans leave among the games' in-game menus.

use crate::catalogue::{MenuOffer, Taken};
use crate::{Armed, Controls, Room};
use alloc::vec::Vec;
use ps2cheat_abi::map::{OVERLAY, OVERLAY_WORKSPACE};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_engine::Programs;
use thiserror::Error;

/// Bytes by which the plans can grow, beyond the overlay's workspace.
const GROWTH: u32 = 6 << 10;
/// Bytes that planning takes at most for a line that is on. A scenario tries the dearest kind.
const PLANNING_BYTES_PER_LINE: u32 = 280;

/// A game's wish for the in-game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MenuWish {
    pub offer: MenuOffer,
    /// For each list, the program that its cheats wait for.
    pub gates: Vec<Option<Programs>>,
    /// The lines that are on.
    pub lines: usize,
    pub obstacle: Option<NoMenu>,
}

/// Why a game does not get the in-game menu that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum NoMenu {
    #[error("the cheats that are on leave no room for it")]
    NoRoom,
    #[error("it cannot open while cheats run from the master code")]
    HookMode,
    #[error("its buttons are those of a switch")]
    ButtonsTaken,
    #[error("the game's lists are for more than {} programs", Programs::COUNT)]
    TooManyPrograms,
}

/// What keeps a game from having a menu that opens with `buttons`, however much room there is.
pub(crate) fn obstacle(
    controls: Controls,
    buttons: Buttons,
    has_too_many_programs: bool,
) -> Option<NoMenu> {
    let is_taken = buttons == controls.master_switch || controls.switches.contains(&buttons);
    if controls.mode == Mode::Hook {
        Some(NoMenu::HookMode)
    } else if is_taken && !buttons.is_empty() {
        Some(NoMenu::ButtonsTaken)
    } else {
        has_too_many_programs.then_some(NoMenu::TooManyPrograms)
    }
}

/// What a game's in-game menu will hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuContents {
    taken: Taken,
    /// How many cheats.
    pub cheats: usize,
    /// How many usable cheats the game has.
    pub of: usize,
}

impl MenuContents {
    /// Whether it has them all.
    pub fn is_whole(&self) -> bool {
        self.cheats == self.of
    }

    /// Whether it has an entry of a list.
    pub fn has(&self, list: usize, entry: usize) -> bool {
        self.taken.has(list, entry)
    }
}

/// For each of `games` that wishes for a menu, what it gets. The cheats that are on come first, in the
/// order of the games; then those that are marked; then the rest.
pub fn share_out(games: &[&Armed], room: Room) -> Vec<Option<Result<MenuContents, NoMenu>>> {
    let plans: u32 = games.iter().map(|game| game.header().bytes()).sum();
    let mut free = OVERLAY.saturating_sub(room.start + plans) as usize;
    let mut workspace = 0;
    let mut shares = Vec::new();
    for game in games {
        shares.push(game.wish.as_ref().map(|wish| {
            if let Some(obstacle) = wish.obstacle {
                return Err(obstacle);
            }
            let taken = Taken::of_choices(&wish.offer).ok_or(NoMenu::NoRoom)?;
            let planning = PLANNING_BYTES_PER_LINE.saturating_mul(wish.lines as u32);
            let needed = workspace.max((OVERLAY_WORKSPACE.max(planning) + GROWTH) as usize);
            free = free.checked_sub(taken.bytes() + needed - workspace).ok_or(NoMenu::NoRoom)?;
            workspace = needed;
            Ok((&wish.offer, taken))
        }));
    }
    for add in [Taken::add_marked, Taken::add_others] {
        for (offer, taken) in shares.iter_mut().flatten().flatten() {
            let limit = taken.bytes() + free;
            add(taken, offer, limit);
            free = limit - taken.bytes();
        }
    }
    shares.into_iter().map(|share| Some(share?.map(contents))).collect()
}

fn contents((offer, taken): (&MenuOffer, Taken)) -> MenuContents {
    let mut cheats = 0;
    for (number, list) in offer.lists.iter().enumerate() {
        cheats += list.usable().filter(|&whole| taken.has(number, whole)).count();
    }
    MenuContents { taken, cheats, of: offer.cheat_count() }
}

impl Armed {
    /// What its in-game menu would hold if it were the only game, unless it wishes for none.
    pub fn menu_alone(&self, room: Room) -> Option<Result<MenuContents, NoMenu>> {
        share_out(&[self], room).pop().flatten()
    }

    /// The game as it lies among the plans, and its catalogue, which ends `below` words under the
    /// overlay.
    pub(crate) fn words_with_menu(&self, contents: &MenuContents, below: usize) -> [Vec<u32>; 2] {
        let Some(MenuWish { offer, gates, .. }) = &self.wish else {
            return [self.words(), Vec::new()];
        };
        let mut header = self.header();
        let catalogue = offer.write(&contents.taken, gates, self.rules.loader_end != 0, |words| {
            header.rules.catalogue = (below + words) as u16;
            header.sum(&self.parts().concat())
        });
        [self.words_under(header), catalogue]
    }
}
