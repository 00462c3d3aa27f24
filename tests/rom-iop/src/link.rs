//! The IOP's end of the link to the EE.

use crate::hardware::{is_busy, read, write};

const SUB_ADDRESS: u32 = 0x1D00_0010;
const SUB_FLAGS: u32 = 0x1D00_0030;
const SEND_BLOCK: u32 = 0x1F80_1524;
const SEND_CONTROL: u32 = 0x1F80_1528;
const SEND_TAG: u32 = 0x1F80_152C;
const RECEIVE_BLOCK: u32 = 0x1F80_1534;
const RECEIVE_CONTROL: u32 = 0x1F80_1538;
const DMA_ENABLE: u32 = 0x1F80_1570;

/// Fixed places in IOP RAM: where commands arrive, and what is being sent.
const INBOX: u32 = 0x10_0000;
const TAG: u32 = 0x10_0100;
const OUTBOX: u32 = 0x10_1000;
const OUTBOX_SIZE: usize = 0x8000;

/// Flags that the IOP can only set, and the EE only clear.
const HAS_SIF: u32 = 0x1_0000;
const TAKES_COMMANDS: u32 = 0x2_0000;
const HAS_BOOTED: u32 = 0x4_0000;

/// Lets the time pass in which some modules start. It is enough for the EE to clear the flags.
fn start_modules() {
    for _ in 0..25_000 {
        _ = read::<u32>(INBOX);
    }
}

/// Boots, and sets each flag as its module starts.
pub fn start() {
    start_modules();
    write(SUB_FLAGS, HAS_SIF);
    start_modules();
    write(DMA_ENABLE, 0x8800_u32);
    if !is_busy(RECEIVE_CONTROL) {
        listen();
    }
    write(SUB_ADDRESS, INBOX);
    write(SUB_FLAGS, TAKES_COMMANDS);
    start_modules();
    write(SUB_FLAGS, HAS_BOOTED);
}

fn listen() {
    write(INBOX, 0_u32);
    write(RECEIVE_BLOCK, 32_u32);
    write(RECEIVE_CONTROL, 0x4100_0300_u32);
}

/// The command packet that has arrived, if one has.
pub fn receive() -> Option<[u32; 32]> {
    (!is_busy(RECEIVE_CONTROL)).then(|| {
        let packet: [u32; 32] = read(INBOX);
        assert!(packet[0] & 0xFF != 0, "a transfer ended without a command packet");
        listen();
        packet
    })
}

/// Writes `bytes` to EE RAM, in whole quadwords as DMA does.
pub fn send(address: u32, bytes: &[u8]) {
    for (chunk, address) in bytes.chunks(OUTBOX_SIZE).zip((address..).step_by(OUTBOX_SIZE)) {
        transfer(address, chunk, 0);
    }
}

/// Sends a command packet, which stops the EE's channel until it is started again.
pub fn send_packet(address: u32, packet: &[u32]) {
    transfer(address, bytemuck::cast_slice(packet), 1 << 31);
}

fn transfer(address: u32, bytes: &[u8], interrupt: u32) {
    assert!(address.is_multiple_of(16), "DMA to {address:08X} on the EE, which is not aligned");
    let quadwords = bytes.len().div_ceil(16) as u32;
    // SAFETY: the outbox is ours, and the last transfer from it is over.
    unsafe { core::ptr::copy_nonoverlapping(bytes.as_ptr(), OUTBOX as *mut u8, bytes.len()) };
    let for_ee = interrupt | 1 << 28 | quadwords;
    write(TAG, [1 << 31 | OUTBOX, 4 * quadwords, for_ee, address & 0x1FFF_FFFF]);
    write(SEND_TAG, TAG);
    write(SEND_BLOCK, 32_u32);
    write(SEND_CONTROL, 0x0100_0701_u32);
    while is_busy(SEND_CONTROL) {}
}
