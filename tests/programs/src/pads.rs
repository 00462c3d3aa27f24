//! Opening the pad with the requests that games' libraries send.

use crate::mailbox::request::{LIBPAD, LIBPAD2_DBCMAN2, LIBPAD2_DBCMAN3, OLD_LIBPAD};
use crate::reset_iop;
use ps2cheat_abi::pad;
use ps2cheat_sys::loadfile::load_module;

/// Reboots the IOP, loads the modules of `library`, and has reports for port 1 sent to `area`.
pub fn open(library: u32, area: u32) {
    let sif = reset_iop();
    let driver = if library == OLD_LIBPAD { "rom0:PADMAN" } else { "cdrom0:\\PAD.IRX;1" };
    for module in ["rom0:SIO2MAN", driver] {
        load_module(&sif, module).expect("a pad module does not load");
    }
    let bind = |service| sif.bind(service).expect("there is no pad service");
    let port = |command| request::<32>(&[(0, command), (4, area)]);
    let socket = [(0, 3), (1, 1), (10, area), (11, area + 128)];
    let reply: Result<[u32; 4], _> = match library {
        OLD_LIBPAD => bind(pad::SERVICE).call(pad::FUNCTION, port(pad::OPEN)),
        LIBPAD => bind(0x8000_0100).call(pad::FUNCTION, port(1)),
        LIBPAD2_DBCMAN2 => bind(0x8000_0900).call(0x8000_0901, request::<256>(&socket)),
        LIBPAD2_DBCMAN3 => bind(0x8000_1300).call(0x8000_1301, request::<36>(&socket)),
        _ => panic!("unknown request {library}"),
    };
    reply.expect("the pad service does not answer");
}

fn request<const WORDS: usize>(fields: &[(usize, u32)]) -> [u32; WORDS] {
    let mut words = [0; WORDS];
    for &(index, word) in fields.iter() {
        words[index] = word;
    }
    words
}
