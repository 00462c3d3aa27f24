//! Threads that take turns by priority, a semaphore and alarms. Each writes a letter as it runs, so
//! that a test can check the ROM's order.

#![no_std]
#![no_main]

use test_programs::mailbox::probe::DONE;
use test_programs::numbers::*;
use test_programs::poke;
use test_programs::raw::{call, report, take_trace, trace, traced};

const STACKS: u32 = 0x0060_0000;
const STACK_SIZE: u32 = 0x1000;
const OWN_PRIORITY: u32 = 10;

/// Starts the thread `number`, and returns its id.
fn spawn(number: u32, function: extern "C" fn(u32), priority: u32, argument: u32) -> u32 {
    let stack = STACKS + number * STACK_SIZE;
    let description = [0, function as usize as u32, stack, STACK_SIZE, 0, priority, 0, 0, 0];
    let id = call(CREATE_THREAD, [description.as_ptr() as u32, 0, 0, 0]);
    call(START_THREAD, [id, argument, 0, 0])
}

extern "C" fn urgent(semaphore: u32) {
    for letter in *b"uvw" {
        trace(letter);
        call(WAIT, [semaphore, 0, 0, 0]);
    }
}

extern "C" fn once(letter: u32) {
    trace(letter as u8);
    call(EXIT_THREAD, [0; 4]);
}

extern "C" fn sleeper(letter: u32) {
    loop {
        call(SLEEP, [0; 4]);
        trace(letter as u8);
    }
}

type Calls<'a> = &'a [(i32, [u32; 2])];

extern "C" fn ring(_id: u32, _time: u32, calls: &Calls) {
    for &(number, [first, second]) in *calls {
        call(number, [first, second, 0, 0]);
    }
    trace(b'!');
}

/// Has an alarm's handler make `calls`, and spins meanwhile.
fn in_handler(calls: Calls) {
    let length = traced();
    call(SET_ALARM, [100, ring as *const () as u32, &raw const calls as u32, 0]);
    while traced() == length {}
}

fn take_turns() {
    let description = [0_u32, 1, 0, 0, 0, 0];
    let semaphore = call(CREATE_SEMAPHORE, [description.as_ptr() as u32, 0, 0, 0]);
    spawn(0, once, OWN_PRIORITY + 1, b'z'.into());
    spawn(1, once, OWN_PRIORITY, b'e'.into());
    trace(b'a');
    spawn(2, urgent, OWN_PRIORITY - 1, semaphore);
    trace(b'b');
    call(SIGNAL, [semaphore, 0, 0, 0]);
    trace(b'c');
    call(ROTATE, [OWN_PRIORITY, 0, 0, 0]);
    in_handler(&[(SIGNAL_IN_HANDLER, [semaphore, 0])]);
    trace(b'd');
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY + 2, 0, 0]);
    report("turns", take_trace());
}

/// Reports whether the sleeper, `t`, runs before this thread, `m`, goes on from `step`.
fn race(name: &str, step: impl FnOnce()) {
    step();
    trace(b'm');
    // Any sleeper that is ready now runs.
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY + 5, 0, 0]);
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY, 0, 0]);
    report(name, take_trace());
}

fn pre_empt() {
    let own = call(OWN_ID, [0; 4]);
    let [better, equal, worse] = [-1, 0, 1]
        .map(|step| OWN_PRIORITY.wrapping_add_signed(step))
        .map(|priority| spawn(priority, sleeper, priority, b't'.into()));
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY, 0, 0]);
    let wake = |thread| (WAKE_IN_HANDLER, [thread, 0]);
    race("waking a better thread", || in_handler(&[wake(better)]));
    race("waking it outside a handler", || {
        call(WAKE_IN_HANDLER, [better, 0, 0, 0]);
        in_handler(&[]);
    });
    race("waking an equal and rotating", || {
        in_handler(&[wake(equal), (ROTATE_IN_HANDLER, [OWN_PRIORITY, 0])]);
    });
    race("waking an equal and lowering oneself", || {
        in_handler(&[wake(equal), (CHANGE_PRIORITY_IN_HANDLER, [own, OWN_PRIORITY + 1])]);
    });
    race("waking a worse thread and raising it", || {
        in_handler(&[wake(worse), (CHANGE_PRIORITY_IN_HANDLER, [worse, 0])]);
    });

    let mut status = [0; 12];
    call(DESCRIBE, [equal, status.as_mut_ptr() as u32, 0, 0]);
    let [state, place, stack, ..] = core::hint::black_box(status);
    // SAFETY: the kernel has reported an address in this program.
    let instruction_before = unsafe { *((place - 4) as *const u32) };
    report(
        "a sleeper's state, the instruction before its place, and its stack",
        [state, instruction_before, stack],
    );
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY, 0, 0]);
    take_turns();
    pre_empt();
    poke(DONE, 1);
    loop {
        core::hint::spin_loop();
    }
}
