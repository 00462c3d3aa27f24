//! Taking another selection from a PC.

use crate::engine::Engine;
use crate::{World, games};
use ps2cheat_abi::offer::{Offer, RELEASE};
use ps2cheat_abi::overlay::VisitStage;

impl Engine {
    /// Tells a PC that the engine is at work, and in which programs.
    pub fn invite_offers(&self, world: &mut World) {
        let programs = self.conditions.absent.others().0;
        world.setup.offer =
            Offer { release: RELEASE, programs, bell: self.quick.bell(), ..world.setup.offer };
    }

    /// Puts back what the game in use has patched, and goes over to the one that is offered.
    #[cold]
    #[inline(never)]
    pub fn take_offer(&mut self, world: &mut World) {
        if world.setup.overlay.stage != VisitStage::Idle as u32 || !games::is_in_bounds(world.setup)
        {
            return;
        }
        self.undo(None, world);
        games::replace(world.setup);
        world.setup.offer.bytes = 0;
        self.held_values = world.cheats().journal.len() as u32;
        self.all_off = false;
        self.quick.disable();
    }
}
