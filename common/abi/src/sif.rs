//! The link between the EE and the IOP, and the remote procedure calls that run over it.
#![expect(missing_docs, reason = "the fields follow ps2sdk's")]

use bytemuck::{Pod, Zeroable};

/// Registers of `SifGetReg` and `SifSetReg`.
pub mod register {
    pub const IOP_BUFFER: u32 = 2;
    pub const IOP_FLAGS: u32 = 4;
    pub const KEPT_IOP_BUFFER: u32 = 0x8000_0000;
    pub const RPC_READY: u32 = 0x8000_0002;
}

/// Bits of [`register::IOP_FLAGS`]. Writing one clears it.
pub mod flag {
    pub const SIF_READY: u32 = 0x1_0000;
    pub const COMMANDS_READY: u32 = 0x2_0000;
    pub const BOOTED: u32 = 0x4_0000;
}

/// Values of [`PacketHeader::command`].
pub mod command {
    pub const CHANGE_ADDRESS: u32 = 0x8000_0000;
    pub const SET_REGISTER: u32 = 0x8000_0001;
    pub const INIT: u32 = 0x8000_0002;
    pub const RESET: u32 = 0x8000_0003;
    pub const REPLY: u32 = 0x8000_0008;
    pub const BIND: u32 = 0x8000_0009;
    pub const CALL: u32 = 0x8000_000A;
    pub const FETCH: u32 = 0x8000_000C;
}

/// The [`Transfer::attributes`] of a command packet: it ends the IOP's DMA and interrupts it.
pub const PACKET_ATTRIBUTES: u32 = 0x44;

/// What `SifSetDma` takes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Transfer {
    pub source: u32,
    pub destination: u32,
    pub size: u32,
    pub attributes: u32,
}

/// The start of every packet.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PacketHeader {
    /// The packet's size in the low byte, and its payload's above.
    pub sizes: u32,
    pub payload_destination: u32,
    pub command: u32,
    pub option: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Reset {
    pub header: PacketHeader,
    pub argument_length: u32,
    pub mode: u32,
    pub argument: [u8; 80],
}

/// The start of every RPC packet. A real IOP echoes only `packet` and `client`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Rpc {
    pub header: PacketHeader,
    pub record: u32,
    pub packet: u32,
    pub sequence: u32,
    pub client: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bind {
    pub rpc: Rpc,
    pub service: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Call {
    pub rpc: Rpc,
    pub function: u32,
    pub send_size: u32,
    pub reply_buffer: u32,
    pub reply_size: u32,
    pub wants_reply: u32,
    pub server: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Reply {
    pub rpc: Rpc,
    pub answers: u32,
    /// Zero while the service does not exist.
    pub server: u32,
    pub server_buffer: u32,
    pub client_buffer: u32,
}

/// The IOP's request for some of the EE's memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fetch {
    pub rpc: Rpc,
    pub source: u32,
    pub destination: u32,
    pub size: u32,
}
