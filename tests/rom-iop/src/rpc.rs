//! SIF commands, and the RPC services behind them.

use crate::hardware::read;
use crate::{IopState, fileio, link, loadfile, reboot};
use core::ops::ControlFlow;

const CHANGE_ADDRESS: u32 = 0x8000_0000;
const SET_REGISTER: u32 = 0x8000_0001;
const INIT: u32 = 0x8000_0002;
const RESET: u32 = 0x8000_0003;
const END: u32 = 0x8000_0008;
const BIND: u32 = 0x8000_0009;
const CALL: u32 = 0x8000_000A;
const FETCH: u32 = 0x8000_000C;

/// Fills the words of a reply that a real IOP leaves as they were.
const STALE: u32 = 0xDEAD_BEEF;
/// Each service's arguments arrive in 4 KiB of its own, from here up.
const BUFFERS: u32 = 0x11_0000;

/// What [`RpcServer::starting`] begins at: less than a millisecond's worth.
const STARTING: u32 = 400;

/// A call's arguments, and then its result.
pub type RpcWords = [u32; 256];

#[derive(Clone, Copy, Debug)]
enum RpcService {
    FileIo,
    LoadFile,
    DriveInit,
    DriveStatus,
    DriveReady,
    DriveSearch,
    DriveRead,
    Pad,
    /// The modules that games bring with them.
    GamePad,
    /// DBCMAN, by its number.
    Sockets(u32),
    Sound,
}

const SERVICES: [(u32, RpcService); 14] = [
    (0x8000_0001, RpcService::FileIo),
    (0x8000_0006, RpcService::LoadFile),
    (0x8000_0592, RpcService::DriveInit),
    (0x8000_0593, RpcService::DriveStatus),
    (0x8000_059A, RpcService::DriveReady),
    (0x8000_010F, RpcService::Pad),
    (0x8000_0100, RpcService::GamePad),
    (0x8000_0900, RpcService::Sockets(0x8000_0900)),
    (0x8000_1300, RpcService::Sockets(0x8000_1300)),
    (0x8000_011F, RpcService::Pad),
    (0x8000_0101, RpcService::GamePad),
    (0x8000_0595, RpcService::DriveRead),
    (0x8000_0597, RpcService::DriveSearch),
    (0x8000_0701, RpcService::Sound),
];

#[derive(Default)]
pub struct RpcServer {
    ee_inbox: Option<u32>,
    started: bool,
    /// Servers that were bound since the last reset, one bit each.
    bound: u32,
    /// Turns of the main loop that the servers' threads need at a stretch before they are ready.
    /// They do not begin until the first bind, so that one always comes too early.
    starting: Option<u32>,
}

/// Serves one command. Breaks if the IOP is to reboot, with the frames that this adds to a boot.
pub fn handle(iop: &mut IopState, packet: [u32; 32]) -> ControlFlow<u32> {
    match (packet[2], packet[3]) {
        (RESET, _) => {
            return ControlFlow::Break(reboot::frames_for(&packet, &iop.modules));
        }
        (CHANGE_ADDRESS, _) => {
            assert!(iop.rpc.ee_inbox.is_some(), "the address was changed before it was set");
            iop.rpc.ee_inbox = Some(packet[4]);
        }
        (INIT, 0) => iop.rpc.ee_inbox = Some(packet[4]),
        (INIT, _) => {
            iop.rpc.started = true;
            iop.rpc.send(&[24, 0, SET_REGISTER, 0, 0, 1]);
        }
        (BIND, _) => {
            // Binds are served in an interrupt, so a stream of them starves the threads.
            let is_early = iop.rpc.starting != Some(0);
            if is_early {
                iop.rpc.starting = Some(STARTING);
            }
            let exists = |service| match service {
                _ if is_early => false,
                RpcService::Pad => iop.modules.padman || iop.modules.later_padman,
                RpcService::GamePad => iop.modules.later_padman || iop.modules.games_padman,
                RpcService::Sockets(_) => iop.modules.dbcman,
                RpcService::Sound => iop.modules.sound,
                _ => true,
            };
            let found =
                SERVICES.iter().position(|&(id, service)| id == packet[8] && exists(service));
            let server = found.map_or(0, |index| BUFFERS + 0x1000 * index as u32);
            iop.rpc.bound |= found.map_or(0, |index| 1 << index);
            iop.rpc.end(&packet, [server, server]);
        }
        (CALL, _) => call(iop, &packet),
        (command, _) => panic!("unknown SIF command {command:08X}"),
    }
    ControlFlow::Continue(())
}

fn call(iop: &mut IopState, packet: &[u32; 32]) {
    let [function, size, reply_buffer, reply_size, wants_reply, server] = packet[8..14] else {
        unreachable!()
    };
    let index = server.wrapping_sub(BUFFERS) / 0x1000;
    assert!(iop.rpc.bound.unbounded_shr(index) & 1 != 0, "a call to a server that is not bound");
    assert!(size == 0 || packet[1] == server, "the arguments went to the wrong buffer");
    assert!(wants_reply == 1, "calls without a reply packet are not implemented");
    let mut words: RpcWords = read(server);
    match (SERVICES[index as usize].1, function) {
        (RpcService::FileIo, _) if iop.modules.fileio_is_stalled => return,
        (RpcService::FileIo, _) => words[0] = fileio::serve(iop, function, &words).cast_unsigned(),
        (RpcService::LoadFile, _) => loadfile::serve(iop, function, &mut words),
        (RpcService::DriveInit, 0) => iop.drive.init(),
        (RpcService::DriveSearch, 0) => words[0] = iop.drive.search(&words, size).into(),
        (RpcService::DriveRead, 1) => iop.drive.read_to_ee(&words),
        // Starting the sound driver, and setting one of its parameters.
        (RpcService::Sound, 0x8000 | 0x8010) => words[0] = 0,
        (RpcService::DriveStatus, 3) => words[0] = iop.drive.kind(),
        (RpcService::DriveReady, 0) => words[0] = iop.drive.readiness(words[0]),
        // It opens a port and never reports. A close waits for threads that have gone.
        (RpcService::Pad, 1) if iop.modules.padman_is_ended && words[0] == 0x8000_010D => return,
        (RpcService::Pad, 1) if iop.modules.padman_is_ended => words[3] = 1,
        (RpcService::Pad | RpcService::GamePad, 1) if iop.modules.later_padman => {
            iop.pad.serve_later(&mut words);
        }
        (RpcService::Pad, 1) if words[..2] == [0x8000_0100, 1] => {
            iop.game_pads.open_second_port_of_rom(&mut words);
        }
        (RpcService::Pad, 1) => iop.pad.serve(&mut words),
        (RpcService::GamePad, 1) => iop.game_pads.serve_ports(&mut words),
        (RpcService::Sockets(first), _) => {
            iop.game_pads.serve_sockets(function - first, &mut words)
        }
        (service, _) => panic!("unknown function {function:X} of {service:?}"),
    }
    link::send(reply_buffer, &bytemuck::cast_slice(&words)[..reply_size as usize]);
    iop.rpc.end(packet, [STALE; 2]);
}

impl RpcServer {
    pub fn let_threads_run(&mut self) {
        self.starting = self.starting.map(|turns| turns.saturating_sub(1));
    }

    /// Sends a command of one of the launcher's modules, which does not know that it has gone.
    pub fn call_the_launcher(&self) {
        self.send(&[16, 0, 0x14, 0]);
    }

    /// Asks the EE for some of its memory, as `sceSifGetOtherData` does.
    pub fn fetch(&self, source: u32, size: u32) -> &'static [u8] {
        const LANDING: u32 = 0x14_0000;
        const TICKET: u32 = 0x1_2340;
        assert!(source.is_multiple_of(16), "DMA from {source:08X} on the EE, which is not aligned");
        let mut request = [STALE; 16];
        request[..3].copy_from_slice(&[64, 0, FETCH]);
        request[7..11].copy_from_slice(&[TICKET, source, LANDING, size]);
        self.send(&request);
        let reply = core::iter::repeat_with(link::receive).flatten().next().unwrap_or_default();
        let answer = [reply[0] >> 8, reply[1], reply[2], reply[7], reply[8]];
        assert!(answer == [size, LANDING, END, TICKET, FETCH], "a wrong answer to a fetch");
        // SAFETY: DMA has filled this, and callers are done with it before they fetch again.
        unsafe { core::slice::from_raw_parts(LANDING as _, size as usize) }
    }

    fn send(&self, packet: &[u32]) {
        link::send_packet(self.ee_inbox.expect("the EE has not said where replies go"), packet);
    }

    /// Answers a request, echoing only its packet address and client.
    fn end(&self, request: &[u32; 32], [server, buffer]: [u32; 2]) {
        assert!(self.started, "RPC was used before it was started");
        let mut reply = [STALE; 16];
        reply[..3].copy_from_slice(&[64, 0, END]);
        reply[5] = request[5];
        reply[7] = request[7];
        reply[8] = request[2];
        reply[9] = server;
        reply[10] = buffer;
        self.send(&reply);
    }
}
