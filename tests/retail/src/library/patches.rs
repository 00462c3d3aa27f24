//! How the libraries put code into the kernel, and the patches that only later ones have.
//!
//! Those two replace calls that this game never makes. They take the same memory and the same table
//! entries as the real ones, and their calls only fail.

use super::kernel;
use core::arch::naked_asm;

const COPY: u32 = 0x5A;
const FIND_ENTRY: u32 = 0x5B;
const FIND: u32 = 0x83;
const KERNEL_START: u32 = 0x8000_0000;
const KERNEL_END: u32 = 0x8008_0000;

/// Call 0x5A. It runs in kernel mode where it lies, in the game.
#[unsafe(naked)]
extern "C" fn copy() {
    naked_asm!(
        "addu $6, $6, $5",
        "2: lw $2, 0($5)",
        "sw $2, 0($4)",
        "addiu $5, $5, 4",
        "addiu $4, $4, 4",
        "bne $5, $6, 2b",
        "move $2, $zero",
        "jr $31",
    )
}

/// Call 0x83: the address of the first word with a value, or zero.
#[unsafe(naked)]
extern "C" fn find() {
    naked_asm!(
        "2: lw $2, 0($4)",
        "beq $2, $6, 3f",
        "addiu $4, $4, 4",
        "bne $4, $5, 2b",
        "move $4, $zero",
        "3: move $2, $4",
        "jr $31",
    )
}

/// Copies each `[destination, source, bytes]`. The first is the patch, which starts with a function
/// that gives its entry for each of `calls`.
pub fn install(pieces: &[[u32; 3]], calls: &[u32]) {
    kernel::set_syscall(COPY, copy as *const () as u32);
    for &[destination, source, bytes] in pieces {
        kernel::copy_in_kernel(destination, source, bytes);
    }
    kernel::flush_cache(0);
    kernel::flush_cache(2);
    kernel::set_syscall(FIND_ENTRY, pieces[0][0]);
    for &number in calls {
        kernel::set_syscall(number, kernel::find_entry_of_patch(number));
    }
}

/// Finds the table of system calls: the one place where two new entries lie at the right distance.
pub fn find_table() {
    let entries = [(FIND, find as *const () as u32), (COPY, copy as *const () as u32)];
    for (number, function) in entries {
        kernel::set_syscall(number, function);
    }
    let table_from = |start, (number, function): (u32, u32)| {
        let entry = kernel::find_in_kernel(start, KERNEL_END, function);
        assert!(entry != 0, "the table of system calls is not to be found");
        entry - 4 * number
    };
    let mut tables = entries.map(|entry| table_from(KERNEL_START, entry));
    while tables[0] != tables[1] {
        let lower = usize::from(tables[1] < tables[0]);
        tables[lower] = table_from(tables[lower] + 4 * entries[lower].0 + 4, entries[lower]);
    }
}

/// A patch for `address`, whose every entry returns -1.
const fn failing_patch<const WORDS: usize>(address: u32) -> [u32; WORDS] {
    const RETURN: u32 = 0x03E0_0008;
    let mut words = [RETURN; WORDS];
    let entry = address + 12;
    // lui $v0; jr $ra; ori $v0; and the entry: jr $ra; li $v0, -1
    words[0] = 0x3C02_0000 | entry >> 16;
    words[2] = 0x3442_0000 | entry & 0xFFFF;
    words[4] = 0x2402_FFFF;
    words
}

pub fn install_for_tlb() {
    const ADDRESS: u32 = 0x8007_5000;
    static PATCH: [u32; 204] = failing_patch(ADDRESS);
    let piece = [ADDRESS, PATCH.as_ptr() as u32, size_of_val(&PATCH) as u32];
    install(&[piece], &[0x55, 0x56, 0x57, 0x58, 0x59]);
}

/// The first ROM shows itself by forgetting the version of the console's settings.
pub fn install_for_first_rom() {
    const ADDRESS: u32 = 0x8007_4000;
    const VERSION: u32 = 7 << 13;
    static PATCH: [u32; 490] = failing_patch(ADDRESS);
    let settings = || {
        let mut word = 0_u32;
        kernel::get_osd_config(&raw mut word as u32);
        word
    };
    let set = |word: u32| kernel::set_osd_config(&raw const word as u32);
    let before = settings();
    set(before & !VERSION | 1 << 13);
    let has_forgotten = settings() & VERSION == 0;
    set(before);
    if has_forgotten {
        install(&[[ADDRESS, PATCH.as_ptr() as u32, size_of_val(&PATCH) as u32]], &[]);
    }
}
