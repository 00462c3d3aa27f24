//! Remote procedure calls to the IOP, one at a time.

use crate::cpu::{self, count};
use crate::dma::UncachedBuffer;
use crate::idle::{self, wait_for};
use crate::kernel::{flush_data_cache, syscall};
use crate::register::{RUNNING, SIF0_CHCR};
use crate::{IopError, c_string, rom};
use bytemuck::{Pod, Zeroable};
use core::cell::Cell;
use ps2cheat_abi::sif::{
    Bind, Call, Fetch, PACKET_ATTRIBUTES, PacketHeader, Reply, Reset, Rpc, Transfer, command, flag,
    register,
};
use ps2cheat_abi::{CYCLES_PER_SECOND, Syscall};

/// Seconds for the IOP to answer a command, or start a service.
const PROMPT: u32 = 5;
/// Seconds for a call, which may have to wait for a disc to spin up.
const PATIENT: u32 = 20;
/// Seconds for it to boot. Some drivers take more than 15 to shut down.
const BOOTING: u32 = 60;
/// Bytes in every RPC packet.
const RPC_PACKET: u32 = 64;
/// Marks a packet as in use, in slot 0 of the sender's table.
const RECORD_IN_USE: u32 = 5;

static INBOX: UncachedBuffer<32> = UncachedBuffer::new();
static PACKET: UncachedBuffer<32> = UncachedBuffer::new();
static PAYLOAD: UncachedBuffer<256> = UncachedBuffer::new();
static RESULT: UncachedBuffer<32> = UncachedBuffer::new();

/// A working link to the IOP. Whatever is bound through it borrows it, and so cannot outlive a
/// [`Sif::reset_iop`].
pub struct Sif {
    iop_buffer: u32,
    requests: Cell<u32>,
    /// The request whose reply has not come, and may come late.
    unanswered: Cell<Option<Rpc>>,
    /// Seconds for a call.
    patience: Cell<u32>,
}

/// A bound service.
#[derive(Clone, Copy)]
pub struct Service<'a> {
    sif: &'a Sif,
    server: u32,
    buffer: u32,
}

fn get(register: u32) -> u32 {
    // SAFETY: reading a SIF register has no effect.
    unsafe { syscall(Syscall::SifGetReg, [register, 0, 0, 0]) }
}

fn set(register: u32, value: u32) {
    // SAFETY: these registers hold only the state of the link.
    unsafe { syscall(Syscall::SifSetReg, [register, value, 0, 0]) };
}

fn wait_for_flag(flag: u32) -> Result<(), IopError> {
    wait_for(BOOTING, || (get(register::IOP_FLAGS) & flag != 0).then_some(()))
}

/// Leaves the IOP alone for a millisecond.
fn pause() {
    let start = count();
    idle::during(|| while count().wrapping_sub(start) < CYCLES_PER_SECOND / 1000 {});
}

/// Sends `transfers`, and returns the number by which the kernel knows them.
fn start(transfers: &[Transfer]) -> Result<u32, IopError> {
    let arguments = [transfers.as_ptr() as u32, transfers.len() as u32, 0, 0];
    // SAFETY: the sources are our static buffers, and the destinations are the IOP's.
    let send = || unsafe { syscall(Syscall::SifSetDma, arguments) };
    wait_for(PROMPT, || Some(send()).filter(|&id| id != 0))
}

/// Sends `transfers`, and waits until their buffers may be used again.
fn transfer(transfers: &[Transfer]) -> Result<(), IopError> {
    let id = start(transfers)?;
    // SAFETY: this only asks.
    let pending = || unsafe { syscall(Syscall::SifDmaStat, [id, 0, 0, 0]) }.cast_signed() >= 0;
    wait_for(PROMPT, || (!pending()).then_some(()))
}

fn packet_transfer(destination: u32, size: u32) -> Transfer {
    Transfer { source: PACKET.address(), destination, size, attributes: PACKET_ATTRIBUTES }
}

/// Takes the packet that has arrived, if one has.
fn receive() -> Option<Reply> {
    // The size is the first thing to arrive, and the channel stops after the last.
    if INBOX.read::<u32>() & 0xFF == 0 || SIF0_CHCR.read() & RUNNING != 0 {
        return None;
    }
    let packet = INBOX.read();
    INBOX.write(0_u32);
    // SAFETY: the IOP sends only to addresses that we gave it.
    unsafe { syscall(Syscall::InterruptSifSetDChain, [0; 4]) };
    Some(packet)
}

impl Sif {
    /// Joins the IOP as it is, with whatever modules the launcher left on it.
    pub fn connect() -> Result<Self, IopError> {
        flush_data_cache();
        INBOX.write(0_u32);
        if SIF0_CHCR.read() & RUNNING == 0 {
            // SAFETY: as in `receive`.
            unsafe { syscall(Syscall::SifSetDChain, [0; 4]) };
        }
        let iop_buffer = get(register::KEPT_IOP_BUFFER);
        let mut sif = Self {
            iop_buffer,
            requests: Cell::new(0),
            unanswered: Cell::new(None),
            patience: Cell::new(PATIENT),
        };
        if sif.iop_buffer == 0 {
            wait_for_flag(flag::COMMANDS_READY)?;
            sif.iop_buffer = get(register::IOP_BUFFER);
            set(register::KEPT_IOP_BUFFER, sif.iop_buffer);
            sif.introduce(command::INIT, 0)?;
        } else {
            sif.introduce(command::CHANGE_ADDRESS, 0)?;
        }
        if get(register::RPC_READY) == 0 {
            sif.introduce(command::INIT, 1)?;
            wait_for(PROMPT, || {
                receive().filter(|p| p.rpc.header.command == command::SET_REGISTER)
            })?;
            set(register::RPC_READY, 1);
        }
        Ok(sif)
    }

    /// Reboots the IOP with only the ROM's default modules, and joins it again.
    pub fn reset_iop(self) -> Result<Self, IopError> {
        self.reboot("")
    }

    /// Reboots it as the kernel's own loader does before a program. The first ROMs have no list for that.
    pub fn reset_iop_for_program(self) -> Result<Self, IopError> {
        self.reboot(if rom::has_file("EELOADCNF") { "rom0:UDNL rom0:EELOADCNF" } else { "" })
    }

    fn reboot(self, argument: &str) -> Result<Self, IopError> {
        let [size, argument_length] = [size_of::<Reset>(), argument.len()].map(|size| size as u32);
        let header =
            PacketHeader { sizes: size, command: command::RESET, ..PacketHeader::zeroed() };
        PACKET.write(Reset { header, argument_length, mode: 0, argument: c_string(argument)? });
        // SAFETY: no reply is awaited any more.
        unsafe { syscall(Syscall::SifStopDma, [0; 4]) };
        set(register::IOP_FLAGS, flag::BOOTED);
        start(&[packet_transfer(get(register::KEPT_IOP_BUFFER), size)])?;
        set(register::IOP_FLAGS, flag::SIF_READY);
        set(register::IOP_FLAGS, flag::COMMANDS_READY);
        set(register::RPC_READY, 0);
        set(register::KEPT_IOP_BUFFER, 0);
        wait_for_flag(flag::BOOTED)?;
        // Early games wait for this flag after their own reboot, without clearing it first.
        set(register::IOP_FLAGS, flag::BOOTED);
        Self::connect()
    }

    /// Does `work`, whose calls are soon given up on, since none of them waits for a disc.
    pub fn briskly<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.patience.replace(PROMPT);
        let result = work();
        self.patience.set(before);
        result
    }

    /// Binds a service, waiting a little for its module to start.
    pub fn bind(&self, service: u32) -> Result<Service<'_>, IopError> {
        let attempt = || {
            // The IOP answers in an interrupt, so a stream of these would keep the module waiting.
            self.find(service).transpose().or_else(|| {
                pause();
                None
            })
        };
        cpu::wait_for(PROMPT, attempt).or(Err(IopError::NoService(service)))?
    }

    /// Binds a service if its module is running.
    pub fn find(&self, service: u32) -> Result<Option<Service<'_>>, IopError> {
        let rpc = self.rpc(command::BIND)?;
        PACKET.write(Bind { rpc, service });
        transfer(&[packet_transfer(self.iop_buffer, RPC_PACKET)])?;
        let Reply { server, server_buffer: buffer, .. } = self.reply_to(rpc, PROMPT)?;
        Ok((server != 0).then_some(Service { sif: self, server, buffer }))
    }

    /// Sends a command that carries the address of our inbox.
    fn introduce(&self, command: u32, option: u32) -> Result<(), IopError> {
        const SIZE: u32 = 20;
        PACKET.write([SIZE, 0, command, option, INBOX.address()]);
        transfer(&[packet_transfer(self.iop_buffer, SIZE)])?;
        // These commands have no reply, and the IOP has room for one packet at a time.
        pause();
        Ok(())
    }

    /// Takes a packet that came late or unasked. Until then nothing else, such as the pad's
    /// reports, can arrive.
    pub(crate) fn attend(&self) {
        // Nobody waits for such a packet, so nobody can be told that serving it failed.
        let _ = receive().map(|packet| self.handle(packet));
    }

    /// Begins a request. A server that is still at work on one has no room for another.
    fn rpc(&self, command: u32) -> Result<Rpc, IopError> {
        self.attend();
        if self.unanswered.get().is_some() {
            return Err(IopError::Silent);
        }
        self.requests.set(self.requests.get() + 1);
        Ok(Rpc {
            header: PacketHeader { sizes: RPC_PACKET, command, ..PacketHeader::zeroed() },
            record: RECORD_IN_USE,
            packet: PACKET.address(),
            sequence: self.requests.get(),
            // The IOP only echoes this, so it can tell our reply from one to an earlier program.
            client: self.requests.get() << 4,
        })
    }

    /// Waits for the reply to `request`.
    fn reply_to(&self, request: Rpc, seconds: u32) -> Result<Reply, IopError> {
        self.unanswered.set(Some(request));
        loop {
            let packet = wait_for(seconds, receive)?;
            self.handle(packet)?;
            if self.unanswered.get().is_none() {
                return Ok(packet);
            }
        }
    }

    /// Sends the IOP what it asks for, or notes that it has answered.
    fn handle(&self, packet: Reply) -> Result<(), IopError> {
        let Some(request) = self.unanswered.get() else { return Ok(()) };
        match packet.rpc.header.command {
            command::FETCH => self.supply(bytemuck::pod_read_unaligned(
                &bytemuck::bytes_of(&packet)[..size_of::<Fetch>()],
            ))?,
            command::REPLY
                if packet.rpc.client == request.client
                    && packet.answers == request.header.command =>
            {
                self.unanswered.set(None);
            }
            _ => {}
        }
        Ok(())
    }

    fn supply(&self, Fetch { rpc, source, destination, size }: Fetch) -> Result<(), IopError> {
        let header = PacketHeader {
            sizes: RPC_PACKET | size << 8,
            payload_destination: destination,
            command: command::REPLY,
            option: 0,
        };
        let rpc = Rpc { header, ..rpc };
        PACKET.write(Reply { rpc, answers: command::FETCH, ..Reply::zeroed() });
        let payload = Transfer { source, destination, size, attributes: 0 };
        transfer(&[payload, packet_transfer(self.iop_buffer, RPC_PACKET)])
    }
}

impl Service<'_> {
    /// Calls `function` with `arguments`, and waits for its result.
    pub fn call<A: Pod, R: Pod>(&self, function: u32, arguments: A) -> Result<R, IopError> {
        let size = size_of::<A>() as u32;
        let mut rpc = self.sif.rpc(command::CALL)?;
        rpc.header.sizes |= size << 8;
        rpc.header.payload_destination = if size == 0 { 0 } else { self.buffer };
        PAYLOAD.write(arguments);
        PACKET.write(Call {
            rpc,
            function,
            send_size: size,
            reply_buffer: RESULT.address(),
            reply_size: size_of::<R>() as u32,
            wants_reply: 1,
            server: self.server,
        });
        let transfers = [
            Transfer { source: PAYLOAD.address(), destination: self.buffer, size, attributes: 0 },
            packet_transfer(self.sif.iop_buffer, RPC_PACKET),
        ];
        start(&transfers[usize::from(size == 0)..])?;
        self.sif.reply_to(rpc, self.sif.patience.get())?;
        Ok(RESULT.read())
    }
}
