//! The pad drivers that games bring with them: the later PADMAN, and DBCMAN for libpad2.

use crate::pad::{LATER_LIBPAD, LIBPAD2, Port, ROM_LIBPAD};
use crate::rpc::RpcWords;

/// The ports that are open.
#[derive(Default)]
pub struct Driver([Option<Port>; 2]);

impl Driver {
    pub fn report(&mut self) {
        for port in self.0.iter_mut().flatten() {
            port.report();
        }
    }

    pub fn brings_packets(&self) -> bool {
        self.0.iter().flatten().any(|port| port.brings_packets)
    }

    /// Only games open the second port, even with the ROM's PADMAN.
    pub fn open_second_port_of_rom(&mut self, words: &mut RpcWords) {
        self.0[1] = Some(Port::opened(1, [words[4], words[4] + 64], ROM_LIBPAD));
        words[3] = 1;
    }

    /// Serves the later PADMAN.
    pub fn serve_ports(&mut self, words: &mut RpcWords) {
        const OPEN: u32 = 1;
        const INIT: u32 = 0x10;
        const VERSION: u32 = 0x12;
        let [command, port, slot, _, area, ..] = *words;
        words[3] = match command {
            OPEN => {
                assert!(slot == 0, "there is no multitap");
                self.0[port as usize] = Some(Port::opened(port, [area, area + 128], LATER_LIBPAD));
                1
            }
            INIT => 1,
            VERSION => 0x0422,
            _ => panic!("unknown command {command:X} of a game's PADMAN"),
        };
    }

    /// Serves DBCMAN. A socket that names no port gets the first that is free.
    pub fn serve_sockets(&mut self, function: u32, words: &mut RpcWords) {
        const CREATE: u32 = 1;
        const FIND_DRIVER: u32 = 3;
        const SET_CONNECTIONS: u32 = 4;
        const VERSION: u32 = 0x63;
        const NAMES_PORT: u32 = 2;
        match function {
            CREATE => {
                let free = self.0.iter().position(Option::is_none).expect("both pads are taken");
                let port = if words[0] & NAMES_PORT != 0 { words[2] } else { free as u32 };
                words[9] = self.0.iter().flatten().count() as u32;
                self.0[port as usize] = Some(Port::opened(port, [words[10], words[11]], LIBPAD2));
            }
            FIND_DRIVER => words[1] = 0,
            SET_CONNECTIONS => words[0] = 0,
            VERSION => words[0] = 0x0310,
            _ => panic!("unknown function {function:X} of DBCMAN"),
        }
    }
}
