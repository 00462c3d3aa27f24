//! The ways of waiting for a field.

use crate::hardware::{SharedCell, read, without_interrupts, write};
use crate::library::graphics::{self, VBLANK_END, VBLANK_START};
use crate::library::kernel::{self, handler};
use crate::library::start::wake_from_handler;
use crate::mailbox::Waiting;

static FIELDS: SharedCell<u32> = SharedCell::new(0);
static OWN_HANDLER: SharedCell<Option<u32>> = SharedCell::new(None);
static SLEEPER: SharedCell<Option<u32>> = SharedCell::new(None);

extern "C" fn count_field() -> i32 {
    FIELDS.set(FIELDS.get() + 1);
    0
}

/// A result of -1 keeps the handlers after it from running.
extern "C" fn wake_and_end_list() -> i32 {
    count_field();
    if SLEEPER.get().is_some_and(wake_from_handler) {
        SLEEPER.set(None);
    }
    -(FIELDS.get() % 2).cast_signed()
}

/// Removes the handlers of the last way, and adds those of this one.
pub fn prepare(waiting: Waiting) {
    graphics::set_callback(None);
    if let Some(id) = OWN_HANDLER.get() {
        without_interrupts(|| kernel::disable_intc(VBLANK_START));
        kernel::remove_intc_handler(VBLANK_START, id);
        OWN_HANDLER.set(None);
    }
    match waiting {
        Waiting::Polling | Waiting::PollingEnd => {}
        Waiting::Callback => graphics::set_callback(Some(handler!(count_field))),
        Waiting::GreedyHandler => {
            let id = kernel::add_intc_handler(VBLANK_START, handler!(wake_and_end_list), 0, 0);
            OWN_HANDLER.set(Some(kernel::checked(id, "a handler")));
            without_interrupts(|| kernel::enable_intc(VBLANK_START));
        }
        Waiting::BriefInterrupt => {
            let id = kernel::add_intc_handler(VBLANK_START, handler!(count_field), 0, 0);
            OWN_HANDLER.set(Some(kernel::checked(id, "a handler")));
        }
    }
}

pub fn wait(waiting: Waiting) {
    match waiting {
        Waiting::Polling | Waiting::Callback => graphics::wait_for_field(),
        Waiting::PollingEnd => graphics::poll(VBLANK_END),
        Waiting::GreedyHandler => {
            let thread = kernel::get_thread_id();
            without_interrupts(|| SLEEPER.set(Some(thread)));
            kernel::sleep_thread();
        }
        Waiting::BriefInterrupt => wait_with_brief_interrupt(),
    }
}

fn wait_with_brief_interrupt() {
    const INTC_STAT: u32 = 0x1000_F000;
    const SCAN_LINES: u32 = 0x1000_1800;
    const WORKING_LINES: u32 = 170;
    let before = FIELDS.get();
    write(INTC_STAT, 1_u32 << VBLANK_START);
    without_interrupts(|| kernel::enable_intc(VBLANK_START));
    while FIELDS.get() == before {}
    without_interrupts(|| kernel::disable_intc(VBLANK_START));
    let start = read::<u32>(SCAN_LINES);
    while read::<u32>(SCAN_LINES).wrapping_sub(start) & 0xFFFF < WORKING_LINES {}
}
