//! The ways of waiting for a field.

use crate::hardware::{Shared, without_interrupts};
use crate::library::graphics::{self, VBLANK_END, VBLANK_START};
use crate::library::kernel::{self, handler};
use crate::library::start::wake_from_handler;
use crate::mailbox::Waiting;

static FIELDS: Shared<u32> = Shared::new(0);
static GREEDY_HANDLER: Shared<Option<u32>> = Shared::new(None);
static SLEEPER: Shared<Option<u32>> = Shared::new(None);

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
    if let Some(id) = GREEDY_HANDLER.get() {
        without_interrupts(|| kernel::disable_intc(VBLANK_START));
        kernel::remove_intc_handler(VBLANK_START, id);
        GREEDY_HANDLER.set(None);
    }
    match waiting {
        Waiting::Polling | Waiting::PollingEnd => {}
        Waiting::Callback => graphics::set_callback(Some(handler!(count_field))),
        Waiting::GreedyHandler => {
            let id = kernel::add_intc_handler(VBLANK_START, handler!(wake_and_end_list), 0, 0);
            GREEDY_HANDLER.set(Some(kernel::checked(id, "a handler")));
            without_interrupts(|| kernel::enable_intc(VBLANK_START));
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
    }
}
