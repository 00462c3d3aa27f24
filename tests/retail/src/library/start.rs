//! From the first instruction to `main`.

use super::kernel::{self, handler};
use super::{alarm_patch, patches};
use crate::hardware::{
    AlignedBuffer, SharedCell, enable_interrupts, read, without_interrupts, write,
};
use crate::layout::STACK;
use crate::mailbox::{Generation, Habits};
use core::arch::naked_asm;

// The linker script defines these. None is a function.
unsafe extern "C" {
    safe fn _base();
    safe fn _habits();
    safe fn _gp();
    safe fn _constructors();
    safe fn _constructors_end();
}

/// A count, 16 pointers and 256 bytes of text.
static ARGUMENTS: AlignedBuffer<0x144> = AlignedBuffer::new();

static HELPER_STACK: AlignedBuffer<0x400> = AlignedBuffer::new();
static HELPER_SEMAPHORE: SharedCell<u32> = SharedCell::new(0);
static THREAD_TO_WAKE: SharedCell<u32> = SharedCell::new(0);

const CLOCK_LINE: u32 = 11;
const CLOCK: u32 = 0x1000_1000;
static CLOCK_OVERFLOWS: SharedCell<u32> = SharedCell::new(0);

#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.start")]
extern "C" fn _start() -> ! {
    naked_asm!(
        "la $2, _variables",
        "la $3, _variables_end",
        "2: sw $zero, 0($2)",
        "addiu $2, $2, 4",
        "bne $2, $3, 2b",
        // SetupThread
        "la $4, _gp",
        "li $5, {stack}",
        "li $6, {stack_size}",
        "la $7, {arguments}",
        "la $8, {exit_thread}",
        "move $gp, $4",
        "addiu $3, $zero, 0x3C",
        "syscall",
        "addiu $sp, $2, -16",
        // SetupHeap, with all that is left.
        "la $4, _variables_end",
        "addiu $5, $zero, -1",
        "addiu $3, $zero, 0x3D",
        "syscall",
        "jal {set_up}",
        "jal {construct}",
        "j {main}",
        stack = const STACK.start,
        stack_size = const STACK.end - STACK.start,
        arguments = sym ARGUMENTS,
        exit_thread = sym kernel::exit_thread,
        set_up = sym set_up,
        construct = sym construct,
        main = sym crate::game::main,
    )
}

pub fn load_address() -> u32 {
    _base as *const () as u32
}

pub fn global_pointer() -> u32 {
    _gp as *const () as u32
}

/// The habits that the harness has put into the program's file.
pub fn first_habits() -> Habits {
    read(_habits as *const () as u32)
}

pub fn generation() -> Generation {
    first_habits().generation
}

extern "C" fn set_up() {
    match generation() {
        Generation::Early => {}
        Generation::Middle => {
            for number in 0x80..0x100 {
                kernel::set_syscall(number, 0);
            }
            alarm_patch::install();
            start_helper();
        }
        Generation::Late => {
            patches::find_table();
            alarm_patch::install();
            start_clock();
            start_helper();
            patches::install_for_first_rom();
            patches::install_for_tlb();
        }
    }
    kernel::flush_cache(0);
    enable_interrupts();
}

extern "C" fn construct() {
    let table = _constructors as *const () as u32.._constructors_end as *const () as u32;
    for entry in table.step_by(4) {
        read::<extern "C" fn()>(entry)();
    }
}

/// Starts the thread that does what a handler cannot, and puts the main thread below it.
fn start_helper() {
    extern "C" fn help() -> ! {
        loop {
            kernel::wait_sema(HELPER_SEMAPHORE.get());
            kernel::wakeup_thread(THREAD_TO_WAKE.get());
        }
    }
    HELPER_SEMAPHORE.set(kernel::new_semaphore(255));
    kernel::spawn(help, &HELPER_STACK, 0);
    kernel::change_thread_priority(kernel::get_thread_id(), 1);
}

/// Wakes a thread from a handler, and says whether it could. Only the helper can wake the one that
/// was interrupted.
pub fn wake_from_handler(thread: u32) -> bool {
    if generation() != Generation::Early && kernel::i_get_thread_id() == thread {
        THREAD_TO_WAKE.set(thread);
        kernel::i_signal_sema(HELPER_SEMAPHORE.get()).cast_signed() >= 0
    } else {
        kernel::i_wakeup_thread(thread).cast_signed() >= 0
    }
}

/// Has timer 2 count 256ths of the bus's clock, with an interrupt when it overflows.
fn start_clock() {
    const RUNNING: u32 = 0x382;
    const OVERFLOWED: u32 = 0x800;
    const REACHED: u32 = 0x400;
    extern "C" fn tick() -> i32 {
        let mode: u32 = read(CLOCK + 0x10);
        CLOCK_OVERFLOWS.set(CLOCK_OVERFLOWS.get() + u32::from(mode & OVERFLOWED != 0));
        write(CLOCK + 0x10, mode);
        0
    }
    kernel::checked(kernel::add_intc_handler(CLOCK_LINE, handler!(tick), 0, 0), "a handler");
    without_interrupts(|| {
        write(CLOCK, 0_u32);
        write(CLOCK + 0x20, 0xFFFF_u32);
        write(CLOCK + 0x10, RUNNING | OVERFLOWED | REACHED);
        kernel::enable_intc(CLOCK_LINE);
    });
}

/// Undoes what would reach into the next program.
pub fn shut_down() {
    if generation() == Generation::Late {
        kernel::disable_intc(CLOCK_LINE);
        write(CLOCK + 0x10, 0xC00_u32);
    }
}
