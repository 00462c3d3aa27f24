//! Keeping the stubs in their page, which other programs use too.

use crate::ram::Ram;
use crate::stubs::call_goes_on;
use crate::{World, kernel};
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{STUBS, STUBS_COPY};
use ps2cheat_abi::resident::{MAGIC, leads_into_page};
use ps2cheat_engine::{Memory, Width};

/// Whether another program has put something there that is in use.
pub fn is_taken() -> bool {
    leads_into_page(kernel::function(Syscall::SetGsCrt.entry()))
}

/// Puts back whatever a launcher has overwritten of the stubs.
pub fn restore(world: &mut World) {
    let jump = call_goes_on as *const () as u32;
    for address in (STUBS..jump + 8).step_by(4) {
        let word = Ram.load(STUBS_COPY + (address - STUBS), Width::Word);
        // The jump is left as it is, for a call that an earlier start has redirected.
        if address != jump && Ram.load(address, Width::Word) != word {
            Ram.store(address, Width::Word, word);
        }
    }
    world.page.magic = MAGIC;
    world.page.armed = 0;
    world.page.generation = 0;
}
