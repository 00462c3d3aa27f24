//! As much of SIF as it takes to reboot the IOP and call LOADFILE.

use crate::kernel::LoaderCall;
use core::ffi::CStr;

/// SIF's registers, and those that the kernel keeps from one program to the next.
const SUB_ADDRESS: u32 = 2;
const SUB_FLAGS: u32 = 4;
const KEPT_SUB_ADDRESS: u32 = 0x8000_0000;
const RPC_IS_STARTED: u32 = 0x8000_0002;

/// The IOP sets these flags, and the EE clears one by writing it.
const LINK_IS_UP: u32 = 0x1_0000;
const TAKES_COMMANDS: u32 = 0x2_0000;
const HAS_BOOTED: u32 = 0x4_0000;

const CHANGE_ADDRESS: u32 = 0x8000_0000;
const SET_REGISTER: u32 = 0x8000_0001;
const INIT: u32 = 0x8000_0002;
const RESET: u32 = 0x8000_0003;
const END: u32 = 0x8000_0008;
const BIND: u32 = 0x8000_0009;
const CALL: u32 = 0x8000_000A;

const LOADFILE: u32 = 0x8000_0006;
const LOAD_PROGRAM: u32 = 1;

const RECEIVING_CHANNEL: u32 = 5;
const RECEIVING_CONTROL: *const u32 = 0x1000_C000 as _;
const DMA_STATUS: *mut u32 = 0x1000_E010 as _;
const RUNNING: u32 = 0x100;

/// Memory for DMA, which is only ever reached around the cache.
#[repr(C, align(64))]
struct DmaBuffer([u32; 128]);

static mut BUFFERS: [DmaBuffer; 4] = [const { DmaBuffer([0; 128]) }; 4];

#[derive(Clone, Copy)]
enum DmaPlace {
    Inbox,
    Packet,
    Request,
    Result,
}

impl DmaPlace {
    fn address(self) -> u32 {
        &raw const BUFFERS as u32 + self as u32 * size_of::<DmaBuffer>() as u32
    }

    fn uncached<T>(self, offset: usize) -> *mut T {
        ((self.address() | 0x2000_0000) + offset as u32) as *mut T
    }

    fn read<const N: usize>(self) -> [u32; N] {
        // SAFETY: the buffer is longer than anything that is read.
        unsafe { self.uncached::<[u32; N]>(0).read_volatile() }
    }

    fn write<T: Copy>(self, offset: usize, items: &[T]) {
        assert!(offset + size_of_val(items) <= size_of::<DmaBuffer>(), "a request is too long");
        for (index, &item) in items.iter().enumerate() {
            // SAFETY: it was just seen to fit.
            unsafe { self.uncached::<T>(offset).add(index).write_volatile(item) };
        }
    }
}

fn wait_for_flag(flag: u32) {
    while LoaderCall::GetRegister.with(SUB_FLAGS, 0) & flag == 0 {}
}

/// Waits until the IOP has booted, and clears the flag, so that a game's own wait is a real one.
pub fn acknowledge_boot() {
    wait_for_flag(HAS_BOOTED);
    LoaderCall::SetRegister.with(SUB_FLAGS, HAS_BOOTED);
}

/// Gives the IOP time, after a command that has no answer.
fn pause() {
    for turn in 0..50_000 {
        core::hint::black_box(turn);
    }
}

/// Waits for a packet with `command`, and drops any other.
fn receive(command: u32) -> [u32; 16] {
    loop {
        // SAFETY: reading the channel's state has no effect.
        while unsafe { RECEIVING_CONTROL.read_volatile() } & RUNNING != 0 {}
        let packet = DmaPlace::Inbox.read::<16>();
        DmaPlace::Inbox.write(0, &[0_u32; 4]);
        // SAFETY: this acknowledges the channel, as its interrupt would.
        unsafe { DMA_STATUS.write_volatile(1 << RECEIVING_CHANNEL) };
        LoaderCall::StartReceiving.with(0, 0);
        if packet[2] == command {
            return packet;
        }
    }
}

/// A link to the IOP, with RPC started.
pub struct IopLink {
    /// Where it takes commands.
    inbox: u32,
}

impl IopLink {
    /// Leaves the receiving channel's interrupt masked.
    pub fn join() -> Self {
        LoaderCall::DisableChannel.with(RECEIVING_CHANNEL, 0);
        LoaderCall::FlushCache.with(0, 0);
        // SAFETY: as in `receive`.
        if unsafe { RECEIVING_CONTROL.read_volatile() } & RUNNING == 0 {
            LoaderCall::StartReceiving.with(0, 0);
        }
        let mut iop = Self { inbox: LoaderCall::GetRegister.with(KEPT_SUB_ADDRESS, 0) };
        let greeting = if iop.inbox == 0 { INIT } else { CHANGE_ADDRESS };
        if greeting == INIT {
            wait_for_flag(TAKES_COMMANDS);
            iop.inbox = LoaderCall::GetRegister.with(SUB_ADDRESS, 0);
            LoaderCall::SetRegister.with(KEPT_SUB_ADDRESS, iop.inbox);
        }
        iop.command(&[20, 0, greeting, 0, DmaPlace::Inbox.address()]);
        pause();
        if LoaderCall::GetRegister.with(RPC_IS_STARTED, 0) == 0 {
            iop.command(&[16, 0, INIT, 1]);
            receive(SET_REGISTER);
            LoaderCall::SetRegister.with(RPC_IS_STARTED, 1);
        }
        iop
    }

    pub fn reboot(self, argument: &str) -> Self {
        LoaderCall::StopReceiving.with(0, 0);
        LoaderCall::SetRegister.with(SUB_FLAGS, HAS_BOOTED);
        DmaPlace::Packet.write(24, &[0_u32; 20]);
        DmaPlace::Packet.write(24, argument.as_bytes());
        self.command(&[104, 0, RESET, 0, argument.len() as u32, 0]);
        for flag in [LINK_IS_UP, TAKES_COMMANDS] {
            LoaderCall::SetRegister.with(SUB_FLAGS, flag);
        }
        for register in [RPC_IS_STARTED, KEPT_SUB_ADDRESS] {
            LoaderCall::SetRegister.with(register, 0);
        }
        acknowledge_boot();
        Self::join()
    }

    /// Returns the program's entry point and `$gp`.
    pub fn load(&self, path: &CStr) -> Option<[u32; 2]> {
        const SIZE: u32 = 512;
        // A record in use, its address, a sequence number and a client. The IOP only echoes them.
        let [record, packet, client] = [5, DmaPlace::Packet.address(), DmaPlace::Result.address()];
        let [server, buffer] = loop {
            self.command(&[64, 0, BIND, 0, record, packet, 1, client, LOADFILE]);
            match receive(END) {
                [.., 0, _, _, _, _, _, _] => pause(),
                [.., server, buffer, _, _, _, _, _] => break [server, buffer],
            }
        };
        DmaPlace::Request.write(8, path.to_bytes_with_nul());
        DmaPlace::Request.write(260, b"all\0");
        let header = [64 | SIZE << 8, buffer, CALL, 0, record, packet, 2, client];
        DmaPlace::Packet.write(0, &header);
        DmaPlace::Packet
            .write(32, &[LOAD_PROGRAM, SIZE, DmaPlace::Result.address(), 16, 1, server]);
        send(&[[DmaPlace::Request.address(), buffer, SIZE, 0], self.transfer_of_packet()]);
        receive(END);
        Some(DmaPlace::Result.read()).filter(|[entry, _]| entry.cast_signed() > 0)
    }

    /// Sends the packet that starts with `words`, of which the first is its size.
    fn command(&self, words: &[u32]) {
        DmaPlace::Packet.write(0, words);
        send(&[self.transfer_of_packet()]);
    }

    fn transfer_of_packet(&self) -> [u32; 4] {
        const ENDS_WITH_INTERRUPT: u32 = 0x44;
        let [sizes] = DmaPlace::Packet.read();
        [DmaPlace::Packet.address(), self.inbox, sizes & 0xFF, ENDS_WITH_INTERRUPT]
    }
}

/// Each transfer is a source, a destination, a size and attributes.
fn send(transfers: &[[u32; 4]]) {
    let start = || LoaderCall::Send.with(transfers.as_ptr() as u32, transfers.len() as u32);
    let id = core::iter::repeat_with(start).find(|&id| id != 0).unwrap_or_default();
    while LoaderCall::SendingStatus.with(id, 0).cast_signed() >= 0 {}
}
