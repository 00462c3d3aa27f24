//! The handlers of the interrupt controller's lines and of the DMA channels.

use crate::delivery::interrupted_at;
use crate::hardware::{DMA_STAT, GS_CSR, INTC_MASK, INTC_STAT, read, write};
use crate::kernel;
use crate::rom::{self, KernelReading};
use crate::tables::{CHANNELS, LINES};

const HANDLER_COUNT: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Puts a handler first if `next` is 0, last if it is -1, and otherwise before that handler.
    pub fn add(&mut self, cause: Cause, callback: Callback, next: u32) -> Option<u32> {
        if matches!(cause, Cause::Line(Cause::IOP_LINE | 15..) | Cause::Channel(16..)) {
            return None;
        }
        let place = match next {
            0 => 0,
            u32::MAX => self.0.len(),
            _ => self.position(next)?,
        };
        let id = (1..).find(|&id| self.position(id).is_none())?;
        self.0.insert(place, Handler { id, cause, callback, is_enabled: true }).ok()?;
        Some(id)
    }

    pub fn remove(&mut self, id: u32) -> Option<u32> {
        Some(self.0.remove(self.position(id)?).id)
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
    pub const IOP_LINE: u32 = 1;
    pub const VBLANK_START_LINE: u32 = 2;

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

    /// Acknowledges the one to serve next: a channel before a line, and the highest of either.
    fn take_pending() -> Option<Self> {
        let choose = |pending: u32| match rom::reading() {
            KernelReading::First => pending.checked_ilog2(),
            KernelReading::Second => (pending != 0).then(|| pending.trailing_zeros()),
        };
        if let Some(channel) = choose(read(DMA_STAT) & read(DMA_STAT) >> 16) {
            write(DMA_STAT, 1 << channel);
            return Some(Self::Channel(channel));
        }
        let line = choose(read(INTC_STAT) & read(INTC_MASK))?;
        write(INTC_STAT, 1 << line);
        Some(Self::Line(line))
    }
}

/// Serves one interrupt, by its entry in the tables, which a program's library may have replaced.
pub extern "C" fn serve() {
    let (table, number) = match Cause::take_pending() {
        Some(Cause::Line(line)) => (LINES, line),
        Some(Cause::Channel(channel)) => (CHANNELS, channel),
        None => return,
    };
    // SAFETY: the entry is one of the kernel's functions, or what a program has put in its place.
    let entry: extern "C" fn(u32) = unsafe { core::mem::transmute(table.get(number) as usize) };
    entry(number);
}

/// The kernel's own entry for a line. What `SetVSyncFlag` asked for is done once, before any handler.
pub extern "C" fn run_line(line: u32) {
    if line == Cause::VBLANK_START_LINE {
        let [flag, status] = core::mem::take(&mut kernel().vsync_flags);
        if flag != 0 {
            write(flag, 1);
        }
        if status != 0 {
            write(status, read(GS_CSR));
            write(status + 4, 0);
        }
    }
    run_handlers(Cause::Line(line), line);
}

/// The kernel's own entry for a channel.
pub extern "C" fn run_channel(channel: u32) {
    run_handlers(Cause::Channel(channel), channel);
}

/// A negative result ends the list.
fn run_handlers(cause: Cause, number: u32) {
    let mut is_handled = false;
    let mut place = 0;
    while let Some(&Handler { cause: own, callback, is_enabled, .. }) =
        kernel().handlers.0.get(place)
    {
        is_handled |= own == cause;
        if own == cause && is_enabled {
            let result = callback.call([number, callback.argument, interrupted_at()]);
            if result < 0 {
                return;
            }
        }
        place += 1;
    }
    assert!(is_handled, "an interrupt with no handler: {cause:?}");
}
