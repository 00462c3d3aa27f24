//! Threads that take turns by priority, a semaphore and an alarm. Each writes a letter as it runs, so
//! that a test can check the ROM's order.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::arch::naked_asm;
use test_programs::mailbox::probe::DONE;
use test_programs::{peek, poke};

/// The letters so far, a word each, and how many there are.
const TRACE: u32 = 0x2050_0004;
const TRACE_LENGTH: u32 = 0x2050_0000;
const STACKS: u32 = 0x0060_0000;
const STACK_SIZE: u32 = 0x1000;

const SET_ALARM: i32 = 0x18;
const CREATE_THREAD: i32 = 0x20;
const START_THREAD: i32 = 0x22;
const EXIT_THREAD: i32 = 0x23;
const CHANGE_PRIORITY: i32 = 0x29;
const ROTATE: i32 = 0x2B;
const CREATE_SEMAPHORE: i32 = 0x40;
const SIGNAL: i32 = 0x42;
const SIGNAL_IN_HANDLER: i32 = -0x43;
const WAIT: i32 = 0x44;

/// The calls reach only this program's threads, and the kernel keeps what a function must.
#[unsafe(naked)]
extern "C" fn enter_kernel(first: u32, second: u32, third: u32, number: i32) -> u32 {
    naked_asm!("move $3, $7", "syscall", "jr $31")
}

fn call(number: i32, [first, second, third]: [u32; 3]) -> u32 {
    enter_kernel(first, second, third, number)
}

fn trace(letter: u8) {
    let length = peek(TRACE_LENGTH);
    poke(TRACE + 4 * length, letter.into());
    poke(TRACE_LENGTH, length + 1);
}

/// Starts the thread `number`.
fn spawn(number: u32, function: extern "C" fn(u32), priority: u32, argument: u32) {
    let stack = STACKS + number * STACK_SIZE;
    let description = [0, function as usize as u32, stack, STACK_SIZE, 0, priority, 0, 0, 0];
    let id = call(CREATE_THREAD, [description.as_ptr() as u32, 0, 0]);
    call(START_THREAD, [id, argument, 0]);
}

extern "C" fn urgent(semaphore: u32) {
    for letter in *b"uvw" {
        trace(letter);
        call(WAIT, [semaphore, 0, 0]);
    }
}

extern "C" fn once(letter: u32) {
    trace(letter as u8);
    call(EXIT_THREAD, [0; 3]);
}

extern "C" fn ring(_id: u32, _time: u32, semaphore: u32) {
    call(SIGNAL_IN_HANDLER, [semaphore, 0, 0]);
    trace(b'!');
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    const OWN_PRIORITY: u32 = 10;
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY, 0]);
    let description = [0_u32, 1, 0, 0, 0, 0];
    let semaphore = call(CREATE_SEMAPHORE, [description.as_ptr() as u32, 0, 0]);
    spawn(0, once, OWN_PRIORITY + 1, b'z'.into());
    spawn(1, once, OWN_PRIORITY, b'e'.into());
    trace(b'a');
    spawn(2, urgent, OWN_PRIORITY - 1, semaphore);
    trace(b'b');
    call(SIGNAL, [semaphore, 0, 0]);
    trace(b'c');
    call(ROTATE, [OWN_PRIORITY, 0, 0]);
    let length = peek(TRACE_LENGTH);
    call(SET_ALARM, [100, ring as *const () as u32, semaphore]);
    while peek(TRACE_LENGTH) == length {}
    trace(b'd');
    call(CHANGE_PRIORITY, [0, OWN_PRIORITY + 2, 0]);
    poke(DONE, 1);
    loop {
        core::hint::spin_loop();
    }
}
