//! Running a visit as straight code, although the core calls it a step at a time.
//!
//! The visit has a stack of its own. [`ask`] leaves it for the core's, and the next step comes back.

use core::arch::global_asm;
use core::mem::MaybeUninit;
use ps2cheat_abi::overlay::{OverlayRequest, Visit};

const STACK_BYTES: usize = 6 << 10;

static mut STACK: MaybeUninit<[u64; STACK_BYTES / 8]> = MaybeUninit::uninit();
/// Where the registers are of the core, of the visit, and of the innermost [`attempt`].
static mut CORE: u32 = 0;
static mut TASK: u32 = 0;
static mut ATTEMPT: u32 = 0;
static mut VISIT: *mut Visit = core::ptr::null_mut();

type Work<'a> = &'a mut dyn FnMut();

unsafe extern "C" {
    /// Saves the registers that a function keeps and notes at `slot` where. Then takes up those at `saved`.
    fn switch(slot: *mut u32, saved: u32);
    /// Saves them likewise, and calls `function` on `stack`, or on the same stack if that is zero. Then
    /// takes up those that `slot` leads to by then.
    fn call_on(slot: *mut u32, stack: u32, work: *mut u8, function: unsafe extern "C" fn(*mut u8));
}

global_asm!(
    ".pushsection .text.switch, \"ax\"",
    ".set push",
    ".set noreorder",
    ".set noat",
    ".macro each_kept operation",
    ".irp n, 16,17,18,19,20,21,22,23",
    "\\operation $\\n, 4 * \\n - 64($sp)",
    ".endr",
    "\\operation $30, 32($sp)",
    "\\operation $31, 36($sp)",
    ".endm",
    ".macro save",
    "addiu $sp, $sp, -40",
    "each_kept sw",
    "sw $sp, 0($4)",
    ".endm",
    ".globl switch, call_on",
    "switch: save",
    "move $sp, $5",
    "2: each_kept lw",
    "jr $31",
    "addiu $sp, $sp, 40",
    "call_on: save",
    "beqz $5, 1f",
    "move $16, $4",
    "move $sp, $5",
    "1: move $4, $6",
    // A function may use 16 bytes above its stack.
    "jalr $7",
    "addiu $sp, $sp, -16",
    "b 2b",
    "lw $sp, 0($16)",
    ".set pop",
    ".popsection",
);

/// # Safety
/// `work` leads to a [`Work`].
unsafe extern "C" fn do_work(work: *mut u8) {
    // SAFETY: the caller vouches for it.
    unsafe { (*work.cast::<Work>())() }
}

/// Runs one step: the first of `whole`, or the next of the visit that is under way.
///
/// # Safety
/// Only the core calls this, always with the same `visit`, which it does not touch during a step.
pub unsafe fn step(visit: *mut Visit, whole: fn()) {
    // SAFETY: steps never overlap. A visit that was given up holds nothing, so its stack is free.
    unsafe {
        VISIT = visit;
        if !(*visit).is_new {
            return switch(&raw mut CORE, TASK);
        }
        unsafe extern "C" fn start(whole: *mut u8) {
            // SAFETY: it is the function that `step` was given.
            unsafe { core::mem::transmute::<*mut u8, fn()>(whole)() }
        }
        let top = &raw mut STACK as u32 + STACK_BYTES as u32;
        call_on(&raw mut CORE, top, whole as *mut u8, start);
    }
}

/// Reads or changes what the core has said. `act` must not [`ask`].
pub fn with_visit<T>(act: impl FnOnce(&mut Visit) -> T) -> T {
    // SAFETY: the core leaves it alone during a step, and the borrow ends within this one.
    act(unsafe { &mut *VISIT })
}

/// Ends this step with `request`, and returns in the next.
pub fn ask(request: OverlayRequest) {
    with_visit(|visit| visit.request = request);
    // SAFETY: the core's registers were saved when this step began.
    unsafe { switch(&raw mut TASK, CORE) }
}

/// What `work` returns, unless it panics, as it does when the heap runs out. Nothing is dropped then.
pub fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    let mut work = Some(work);
    let mut result = None;
    let mut call: Work = &mut || result = work.take().map(|work| work());
    // SAFETY: the frames that a panic leaves behind hold only memory of the heap, which starts afresh.
    unsafe {
        let outer = ATTEMPT;
        call_on(&raw mut ATTEMPT, 0, (&raw mut call).cast(), do_work);
        ATTEMPT = outer;
    }
    result
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    let mut abandoned = 0;
    loop {
        // SAFETY: every visit runs inside an attempt, whose frame is still there.
        unsafe { switch(&raw mut abandoned, ATTEMPT) }
    }
}
