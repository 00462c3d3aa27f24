//! The TLB: what user mode can see.

use core::arch::asm;

const CACHED: u32 = 3;
const UNCACHED: u32 = 2;
const ACCELERATED: u32 = 7;
const SCRATCHPAD: u32 = 1 << 31;

/// The start and page size of each pair of pages in RAM. Nothing below 0x80000 is mapped.
const RAM: [(u32, u32); 9] = [
    (0x008_0000, 0x4_0000),
    (0x010_0000, 0x4_0000),
    (0x018_0000, 0x4_0000),
    (0x020_0000, 0x10_0000),
    (0x040_0000, 0x10_0000),
    (0x060_0000, 0x10_0000),
    (0x080_0000, 0x40_0000),
    (0x100_0000, 0x40_0000),
    (0x180_0000, 0x40_0000),
];

pub fn install() {
    // PCSX2 starts with all of RAM mapped, and unmaps only what an entry covered.
    map(0, 0, 0, 0x4_0000, CACHED);
    set(0, 0, 0x7000_0000, [SCRATCHPAD | 7, 7]);
    // Each entry has the index that it has on a console. Programs write them all again as they exit,
    // and would unmap their own code if it stood elsewhere.
    map(1, 0xFFFF_8000, 0x7_8000, 0x4000, CACHED);
    for pair in 0..8 {
        let registers = 0x1000_0000 + pair * 0x2000;
        map(2 + pair, registers, registers, 0x1000, UNCACHED);
    }
    map(10, 0x1100_0000, 0x1100_0000, 0x1_0000, UNCACHED);
    map(11, 0x1200_0000, 0x1200_0000, 0x1_0000, UNCACHED);
    map(12, 0x1E00_0000, 0x1E00_0000, 0x100_0000, UNCACHED);
    let aliases = [(0, CACHED, 0), (0x2000_0000, UNCACHED, 0), (0x3000_0000, ACCELERATED, 1)];
    let pairs = aliases.iter().flat_map(|&(base, mode, first)| {
        RAM[first..].iter().map(move |&(start, size)| (base + start, start, size, mode))
    });
    for (index, (address, physical, size, mode)) in (13..).zip(pairs) {
        map(index, address, physical, size, mode);
    }
}

fn map(index: u32, address: u32, physical: u32, size: u32, mode: u32) {
    const WRITABLE_VALID_GLOBAL: u32 = 7;
    let page = |start: u32| start >> 6 | mode << 3 | WRITABLE_VALID_GLOBAL;
    set(index, (size - 1) << 1 & !0x1FFF, address, [page(physical), page(physical + size)]);
}

fn set(index: u32, mask: u32, address: u32, [even, odd]: [u32; 2]) {
    // SAFETY: the kernel itself uses no mapped address.
    unsafe {
        asm!(
            ".set noat",
            "mtc0 {}, $0", "mtc0 {}, $5", "mtc0 {}, $10", "mtc0 {}, $2", "mtc0 {}, $3",
            ".word 0x0000040F", "tlbwi", ".word 0x0000040F",
            in(reg) index, in(reg) mask, in(reg) address, in(reg) even, in(reg) odd,
        );
    }
}
