//! Registers, memory that others change, and the instructions that Rust lacks.

use core::arch::asm;
use core::cell::UnsafeCell;
use core::fmt;

/// Added to an address, this goes around the data cache.
pub const UNCACHED: u32 = 0x2000_0000;
pub const INTC_STAT: u32 = 0x1000_F000;
pub const CYCLES_PER_MICROSECOND: u32 = 295;

pub fn read<T>(address: u32) -> T {
    // SAFETY: callers name a register of this size, or memory that holds this type.
    unsafe { (address as *const T).read_volatile() }
}

pub fn write<T>(address: u32, value: T) {
    // SAFETY: callers name a register of this size, or memory that is the game's.
    unsafe { (address as *mut T).write_volatile(value) }
}

/// Writes one of the GS's registers, which take only whole stores.
pub fn write_wide(address: u32, value: u64) {
    // SAFETY: it changes only the register and its own operands.
    unsafe {
        asm!(
            ".set push", ".set mips3", ".set noat",
            "dsll32 {high}, {high}, 0", "dsll32 {low}, {low}, 0", "dsrl32 {low}, {low}, 0",
            "or {low}, {low}, {high}", "sd {low}, 0({address})",
            ".set pop",
            address = in(reg) address,
            low = inout(reg) value as u32 => _,
            high = inout(reg) (value >> 32) as u32 => _,
        );
    }
}

/// A variable that threads and handlers share.
pub struct SharedCell<T>(UnsafeCell<T>);

// SAFETY: there is one processor, and every access is volatile.
unsafe impl<T> Sync for SharedCell<T> {}

impl<T: Copy> SharedCell<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    pub fn get(&self) -> T {
        read(self.0.get() as u32)
    }

    pub fn set(&self, value: T) {
        write(self.0.get() as u32, value);
    }
}

/// Memory for DMA or for a stack, in cache lines of its own.
#[repr(align(64))]
pub struct AlignedBuffer<const BYTES: usize>(SharedCell<[u8; BYTES]>);

impl<const BYTES: usize> AlignedBuffer<BYTES> {
    pub const fn new() -> Self {
        Self(SharedCell::new([0; BYTES]))
    }

    pub fn address(&self) -> u32 {
        self.0.0.get() as u32
    }

    pub fn uncached(&self) -> u32 {
        self.address() + UNCACHED
    }

    /// Fills it with `words` and then zeros.
    pub fn fill(&self, words: &[u32]) {
        for index in 0..BYTES / 4 {
            write(self.address() + 4 * index as u32, words.get(index).copied().unwrap_or(0));
        }
    }

    pub fn put_text(&self, offset: u32, text: &str) {
        for (address, byte) in (self.address() + offset..).zip(text.bytes()) {
            write(address, byte);
        }
    }

    /// A word that DMA has written.
    pub fn word(&self, index: u32) -> u32 {
        read(self.uncached() + 4 * index)
    }
}

/// Writes the cache lines of some memory back, and drops them.
pub fn write_back(address: u32, bytes: u32) {
    for line in (address & !63..address + bytes).step_by(64) {
        // SAFETY: memory reads the same afterwards.
        unsafe {
            asm!(
                ".set push", ".set mips3", "sync", "cache 0x18, 0($2)", "sync", ".set pop",
                in("$2") line,
            );
        }
    }
}

/// Runs `work` with interrupts off.
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    let were_on = are_interrupts_on();
    while are_interrupts_on() {
        // SAFETY: `di` and `sync.p` only hold interrupts back.
        unsafe { asm!(".word 0x42000039, 0x0000040F") };
    }
    let result = work();
    if were_on {
        enable_interrupts();
    }
    result
}

fn are_interrupts_on() -> bool {
    let status: u32;
    // SAFETY: it only reads.
    unsafe { asm!("mfc0 $2, $12", out("$2") status) };
    status & 1 << 16 != 0
}

pub fn enable_interrupts() {
    // SAFETY: this is `ei`. The game's handlers are ready before their lines are unmasked.
    unsafe { asm!("sync", ".word 0x42000038") };
}

fn cycles() -> u32 {
    let count;
    // SAFETY: it only reads.
    unsafe { asm!("mfc0 $2, $9", out("$2") count) };
    count
}

pub fn spin(microseconds: u32) {
    let start = cycles();
    while cycles().wrapping_sub(start) < microseconds * CYCLES_PER_MICROSECOND {}
}

/// Timer 3, which counts scan lines.
pub fn scan_line() -> u16 {
    read::<u32>(0x1000_1800) as u16
}

/// The serial port, which PCSX2 logs.
pub struct SerialLog;

impl fmt::Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            write(0x1000_F180, byte);
        }
        Ok(())
    }
}
