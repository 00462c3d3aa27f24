//! The system calls that the test ROM knows.

use crate::hardware::{self, GS_IMR, INTC_MASK, read, write};
use crate::vectors::{HANDLERS, syscall_table};
use crate::{kernel, sif};

/// Serves call `number`, whose sign is gone.
pub extern "C" fn serve(a: u32, b: u32, c: u32, d: u32, number: u32) -> u32 {
    let kernel = kernel();
    match number {
        0x02 => hardware::set_video(a, b, c),
        0x06 => kernel.arguments.start_loader(Some(a), b, c),
        0x07 => kernel.arguments.exec(a, c, d),
        0x10 => return add_handler(a, [b, d], c),
        0x14 | 0x15 => {
            let changes = (read(INTC_MASK) >> a & 1 == 0) == (number == 0x14);
            write(INTC_MASK, u32::from(changes) << a);
            return changes.into();
        }
        0x3C => return kernel.arguments.set_up_thread(b, c, d),
        // PCSX2 has no instruction cache to flush.
        0x64 | 0x68 if a == 2 => {}
        0x64 | 0x68 if a == 0 => hardware::flush_data_cache(),
        0x6B => sif::stop_receiving(),
        0x71 => hardware::write_wide(GS_IMR, a.into()),
        0x74 if a < 0x80 => write(syscall_table as *const () as u32 + 4 * a, b),
        0x76 => return if kernel.sif.is_sending() { 0 } else { u32::MAX },
        0x77 => return kernel.sif.send(a, b),
        0x78 => sif::start_receiving(),
        0x79 => kernel.sif.set(a, b),
        0x7A => return kernel.sif.get(a),
        _ => panic!("unknown system call {number:X}({a:X}, {b:X}, {c:X}, {d:X})"),
    }
    0
}

/// Puts a handler at the front of a line's list if `next` is 0, or at its end if it is -1.
fn add_handler(line: u32, handler: [u32; 2], next: u32) -> u32 {
    let handlers = &raw mut HANDLERS;
    // SAFETY: interrupts are off.
    let list = unsafe { &mut (*handlers)[line as usize] };
    let count = list.iter().take_while(|[address, _]| *address != 0).count();
    assert!(count + 1 < list.len(), "too many handlers on line {line}");
    list[count] = handler;
    match next {
        0 => list[..=count].rotate_right(1),
        u32::MAX => {}
        _ => panic!("inserting a handler before another is not implemented"),
    }
    8 * line + count as u32 + 1
}
