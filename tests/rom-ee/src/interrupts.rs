//! The handlers of the interrupt controller's lines and of the DMA channels.

use crate::context::Context;
use crate::hardware::{DMA_STAT, INTC_MASK, INTC_STAT, read, write};
use crate::vectors::{call_in_user_mode, kernel_handler_of_line};
use crate::{alarms, kernel};

/// Lines that stay enabled when a program starts: the IOP's, and the alarms' timer.
const KERNELS_OWN_LINES: u32 = 1 << 1 | 1 << alarms::LINE;
const HANDLER_COUNT: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Line(u32),
    Channel(u32),
}

/// A function of a program, with what it needs in order to be called.
#[derive(Clone, Copy)]
pub struct Callback {
    pub function: u32,
    pub argument: u32,
    pub gp: u32,
}

#[derive(Clone, Copy)]
struct Handler {
    id: u32,
    cause: Cause,
    callback: Callback,
    is_enabled: bool,
}

/// Every handler, each cause's in the order that they run.
pub struct Handlers(heapless::Vec<Handler, HANDLER_COUNT>);

impl Handlers {
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// No handler and no interrupt that a program enabled outlives it.
    pub fn reset(&mut self) {
        self.0.clear();
        write(INTC_MASK, read(INTC_MASK) ^ KERNELS_OWN_LINES);
        // Writing a 1 toggles a channel's mask, and clears its status.
        write(DMA_STAT, read(DMA_STAT));
    }

    /// Puts a handler first if `next` is 0, last if it is -1, and otherwise before that handler.
    pub fn add(&mut self, cause: Cause, callback: Callback, next: u32) -> Option<u32> {
        let place = match next {
            0 => 0,
            u32::MAX => self.0.len(),
            _ => self.position(next)?,
        };
        let id = (1..).find(|&id| self.position(id).is_none())?;
        self.0.insert(place, Handler { id, cause, callback, is_enabled: true }).ok()?;
        Some(id)
    }

    /// Returns how many handlers the cause has left.
    pub fn remove(&mut self, cause: Cause, id: u32) -> Option<u32> {
        self.0.remove(self.position(id)?);
        Some(self.0.iter().filter(|handler| handler.cause == cause).count() as u32)
    }

    pub fn set_enabled(&mut self, id: u32, is_enabled: bool) -> Option<u32> {
        let place = self.position(id)?;
        self.0[place].is_enabled = is_enabled;
        Some(0)
    }

    fn position(&self, id: u32) -> Option<usize> {
        self.0.iter().position(|handler| handler.id == id)
    }
}

impl Cause {
    /// Unmasks or masks it, and returns 1 if that changed anything.
    pub fn set_enabled(self, is_enabled: bool) -> u32 {
        let (register, bit) = match self {
            Self::Line(line) => (INTC_MASK, 1 << line),
            Self::Channel(channel) => (DMA_STAT, 1 << (16 + channel)),
        };
        let changes = (read(register) & bit != 0) != is_enabled;
        if changes {
            write(register, bit);
        }
        changes.into()
    }

    /// The first that is pending and enabled. It is acknowledged before its handlers run.
    fn take_pending() -> Option<Self> {
        let lines = read(INTC_STAT) & read(INTC_MASK);
        let channels = read(DMA_STAT) & read(DMA_STAT) >> 16;
        if lines != 0 {
            write(INTC_STAT, 1 << lines.trailing_zeros());
            Some(Self::Line(lines.trailing_zeros()))
        } else if channels != 0 {
            write(DMA_STAT, 1 << channels.trailing_zeros());
            Some(Self::Channel(channels.trailing_zeros()))
        } else {
            None
        }
    }
}

/// Serves one interrupt.
pub extern "C" fn serve() {
    match Cause::take_pending() {
        // A program's library may have put a handler of its own in the kernel's place.
        Some(Cause::Line(alarms::LINE)) => kernel_handler_of_line(alarms::LINE)(),
        Some(cause) => run_handlers(cause),
        None => {}
    }
}

/// A negative result ends the list.
fn run_handlers(cause: Cause) {
    let (Cause::Line(number) | Cause::Channel(number)) = cause;
    let mut place = 0;
    while let Some(&handler) = kernel().handlers.0.get(place) {
        if handler.cause == cause && handler.is_enabled {
            let Callback { function, argument, gp } = handler.callback;
            if call_in_user_mode(function, [number, argument, Context::interrupted_at()], gp) < 0 {
                return;
            }
        }
        place += 1;
    }
}
