//! Keeping the stubs in their page, which other programs use too.

use crate::ram::Ram;
use crate::stubs::call_goes_on;
use crate::{World, kernel};
use core::ops::Range;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{STUBS, STUBS_COPY};
use ps2cheat_abi::resident::{MAGIC, leads_into_page};
use ps2cheat_engine::{Memory, Width};

/// Puts back whatever a launcher has overwritten of the stubs. False if what it put there is in use.
pub fn restore(world: &mut World) -> bool {
    if leads_into_page(kernel::handler(world.setup, Syscall::SetGsCrt as u32)) {
        return false;
    }
    let jump = call_goes_on as *const () as u32;
    // The jump is left as it is, for a call that an earlier start has redirected.
    copy(STUBS_COPY, STUBS..jump);
    copy(STUBS_COPY + (jump + 4 - STUBS), jump + 4..jump + 8);
    world.page.magic = MAGIC;
    true
}

/// Makes the code at `places` the same as that at `source`.
#[inline(never)]
#[optimize(size)]
pub fn copy(source: u32, places: Range<u32>) {
    for address in places.clone().step_by(4) {
        let word = Ram.load(source + (address - places.start), Width::Word);
        if Ram.load(address, Width::Word) != word {
            Ram.store(address, Width::Word, word);
        }
    }
}
