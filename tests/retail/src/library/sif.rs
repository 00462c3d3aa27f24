//! Commands to the IOP, and remote calls on top of them. Replies come by an interrupt.

use super::kernel::{self, handler};
use crate::hardware::{
    AlignedBuffer, SharedCell, read, spin, without_interrupts, write, write_back,
};
use core::arch::naked_asm;

const CHANGE_ADDRESS: u32 = 0x8000_0000;
const SET_REGISTER: u32 = 0x8000_0001;
const INIT: u32 = 0x8000_0002;
const END: u32 = 0x8000_0008;
const BIND: u32 = 0x8000_0009;
const CALL: u32 = 0x8000_000A;

/// Registers of `sif_get_reg`. The kernel keeps the last three from one program to the next.
const IOP_ADDRESS: u32 = 2;
pub const IOP_FLAGS: u32 = 4;
pub const KEPT_IOP_ADDRESS: u32 = 0x8000_0000;
const KEPT_EE_ADDRESS: u32 = 0x8000_0001;
pub const KEPT_RPC_STARTED: u32 = 0x8000_0002;
/// In [`IOP_FLAGS`].
pub const TAKES_COMMANDS: u32 = 0x2_0000;
/// The attributes of a transfer that ends with a packet.
pub const INTERRUPT_IOP: u32 = 0x44;

const CHANNEL: u32 = 5;

static INBOX: AlignedBuffer<128> = AlignedBuffer::new();
static GREETINGS: [AlignedBuffer<64>; 2] = [const { AlignedBuffer::new() }; 2];
static IOP_INBOX: SharedCell<u32> = SharedCell::new(0);
static HANDLER: SharedCell<Option<u32>> = SharedCell::new(None);
static HAS_IOP_STARTED_RPC: SharedCell<bool> = SharedCell::new(false);
static REQUESTS: SharedCell<u32> = SharedCell::new(0);

/// What goes ahead of a packet: its source, its destination on the IOP, and its size.
type SifPayload = [u32; 3];

/// Sends a packet. Master codes most often name the call in here.
#[unsafe(naked)]
#[unsafe(link_section = ".text.send_command")]
extern "C" fn send_command(command: u32, packet: u32, bytes: u32, payload: &SifPayload) -> u32 {
    naked_asm!(
        "addiu $sp, $sp, -32",
        "sw $31, 16($sp)",
        "jal {}",
        "lw $31, 16($sp)",
        "addiu $sp, $sp, 32",
        "jr $31",
        sym send_packet,
    )
}

#[unsafe(link_section = ".text.send_packet")]
extern "C" fn send_packet(command: u32, packet: u32, bytes: u32, payload: &SifPayload) -> u32 {
    let [source, destination, size] = *payload;
    write(packet, [size << 8 | bytes, destination, command]);
    write_back(packet, bytes);
    let transfers =
        [[source, destination, size, 0], [packet, IOP_INBOX.get(), bytes, INTERRUPT_IOP]];
    let transfers = &transfers[usize::from(size == 0)..];
    kernel::sif_set_dma(transfers.as_ptr() as u32, transfers.len() as u32)
}

fn send(command: u32, packet: u32, bytes: u32, payload: SifPayload) {
    assert!(send_command(command, packet, bytes, &payload) != 0, "the SIF's queue is full");
}

extern "C" fn receive() -> i32 {
    if read::<u8>(INBOX.uncached()) == 0 {
        return 0;
    }
    let packet: [u32; 12] = read(INBOX.uncached());
    write(INBOX.uncached(), 0_u8);
    kernel::i_sif_set_dchain();
    match packet[2] {
        SET_REGISTER if packet[4] == 0 => HAS_IOP_STARTED_RPC.set(packet[5] != 0),
        // SAFETY: the IOP echoes the address of the client that asked, which is a static.
        END => unsafe { &*(packet[7] as *const Client) }.finish(&packet),
        _ => {}
    }
    0
}

/// Joins the IOP, unless that is done.
pub fn start() {
    const DMA_STATUS: u32 = 0x1000_E010;
    const CHANNEL_CONTROL: u32 = 0x1000_C000;
    if HANDLER.get().is_some() {
        return;
    }
    HAS_IOP_STARTED_RPC.set(false);
    kernel::flush_cache(0);
    write(DMA_STATUS, read::<u32>(DMA_STATUS) & 1 << CHANNEL);
    if read::<u32>(CHANNEL_CONTROL) & 0x100 == 0 {
        kernel::sif_set_dchain();
    }
    let id = kernel::add_dmac_handler(CHANNEL, handler!(receive), 0, 0);
    HANDLER.set(Some(kernel::checked(id, "a handler")));
    without_interrupts(|| kernel::enable_dmac(CHANNEL));

    let [commands, calls] = &GREETINGS;
    commands.fill(&[0, 0, 0, 0, INBOX.address()]);
    IOP_INBOX.set(kernel::sif_get_reg(KEPT_IOP_ADDRESS));
    if IOP_INBOX.get() == 0 {
        while kernel::sif_get_reg(IOP_FLAGS) & TAKES_COMMANDS == 0 {}
        IOP_INBOX.set(kernel::sif_get_reg(IOP_ADDRESS));
        kernel::sif_set_reg(KEPT_IOP_ADDRESS, IOP_INBOX.get());
        kernel::sif_set_reg(KEPT_EE_ADDRESS, INBOX.address());
        send(INIT, commands.address(), 20, [0; 3]);
    } else {
        send(CHANGE_ADDRESS, commands.address(), 20, [0; 3]);
    }
    if kernel::sif_get_reg(KEPT_RPC_STARTED) == 0 {
        calls.fill(&[0, 0, 0, 1]);
        send(INIT, calls.address(), 16, [0; 3]);
        while !HAS_IOP_STARTED_RPC.get() {}
        kernel::sif_set_reg(KEPT_RPC_STARTED, 1);
    }
}

pub fn stop() {
    if let Some(id) = HANDLER.get() {
        without_interrupts(|| kernel::disable_dmac(CHANNEL));
        kernel::remove_dmac_handler(CHANNEL, id);
        HANDLER.set(None);
    }
}

/// The EE's end of one service.
pub struct Client {
    packet: AlignedBuffer<64>,
    server: SharedCell<u32>,
    server_buffer: SharedCell<u32>,
    is_busy: SharedCell<bool>,
    /// The semaphore on which the caller waits, if it does.
    waiter: SharedCell<Option<u32>>,
}

impl Client {
    pub const fn new() -> Self {
        Self {
            packet: AlignedBuffer::new(),
            server: SharedCell::new(0),
            server_buffer: SharedCell::new(0),
            is_busy: SharedCell::new(false),
            waiter: SharedCell::new(None),
        }
    }

    /// Asks for a service until it exists.
    pub fn bind(&'static self, service: u32) {
        self.server.set(0);
        self.wait_for(|| self.request(BIND, [service, 0, 0, 0, 0, 0], [0; 3]));
        while self.server.get() == 0 {
            spin(2000);
            self.wait_for(|| self.request(BIND, [service, 0, 0, 0, 0, 0], [0; 3]));
        }
    }

    /// Sends `sent` bytes of `buffer`, and sleeps until `received` bytes have come back into it.
    pub fn call<const BYTES: usize>(
        &'static self,
        function: u32,
        buffer: &AlignedBuffer<BYTES>,
        sent: u32,
        received: u32,
    ) {
        self.call_into(function, buffer, sent, buffer, received);
    }

    /// The same with a buffer of its own for the reply.
    pub fn call_into<const BYTES: usize, const REPLY: usize>(
        &'static self,
        function: u32,
        buffer: &AlignedBuffer<BYTES>,
        sent: u32,
        reply: &AlignedBuffer<REPLY>,
        received: u32,
    ) {
        self.wait_for(|| self.begin_into(function, buffer, sent, reply, received));
    }

    /// [`Self::call`] without waiting.
    pub fn begin<const BYTES: usize>(
        &'static self,
        function: u32,
        buffer: &AlignedBuffer<BYTES>,
        sent: u32,
        received: u32,
    ) {
        self.begin_into(function, buffer, sent, buffer, received);
    }

    fn begin_into<const BYTES: usize, const REPLY: usize>(
        &'static self,
        function: u32,
        buffer: &AlignedBuffer<BYTES>,
        sent: u32,
        reply: &AlignedBuffer<REPLY>,
        received: u32,
    ) {
        write_back(buffer.address(), BYTES as u32);
        let body = [function, sent, reply.address(), received, 1, self.server.get()];
        self.request(CALL, body, [buffer.address(), self.server_buffer.get(), sent]);
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy.get()
    }

    fn request(&'static self, command: u32, body: [u32; 6], payload: SifPayload) {
        /// The first record of a table, in use.
        const RECORD: u32 = 5;
        let packet = self.packet.address();
        REQUESTS.set(REQUESTS.get() + 1);
        write(packet + 16, [RECORD, packet, REQUESTS.get(), core::ptr::from_ref(self) as u32]);
        write(packet + 32, body);
        self.is_busy.set(true);
        send(command, packet, 64, payload);
    }

    fn wait_for(&self, request: impl FnOnce()) {
        let semaphore = kernel::new_semaphore(1);
        self.waiter.set(Some(semaphore));
        request();
        kernel::wait_sema(semaphore);
        kernel::delete_sema(semaphore);
        self.waiter.set(None);
    }

    fn finish(&self, reply: &[u32; 12]) {
        if reply[8] == BIND {
            self.server.set(reply[9]);
            self.server_buffer.set(reply[10]);
        }
        self.is_busy.set(false);
        if let Some(semaphore) = self.waiter.get() {
            kernel::i_signal_sema(semaphore);
        }
    }
}
