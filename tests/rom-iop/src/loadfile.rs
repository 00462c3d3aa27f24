//! LOADFILE: modules and programs.

use crate::files::{NO_SUCH_FILE, ReadableFile};
use crate::hardware::{SerialLog, c_string};
use crate::rpc::RpcWords;
use crate::{IopState, devices, link};
use core::cell::Cell;
use core::fmt::Write;

/// What the module loader answers for a missing import, and for a missing file.
const LINK_ERROR: i32 = -200;
const NOT_FOUND: i32 = -203;

/// The modules that are loaded, beyond the default ones.
#[derive(Default)]
pub struct Modules {
    sio2man: bool,
    pub padman: bool,
    /// What games bring with them.
    pub games_padman: bool,
    pub dbcman: bool,
    sound_library: bool,
    pub sound: bool,
    pub mcman: bool,
    /// A USB driver, and the later SIO2MAN and PADMAN, which only a launcher brings.
    pub usb: bool,
    later_sio2man: bool,
    pub later_padman: bool,
    /// Whether the launcher has ended the ROM's PADMAN, whose threads never run again.
    pub padman_is_ended: bool,
    /// Whether the launcher's FILEIO takes requests and never answers.
    pub fileio_is_stalled: bool,
    pub has_said_unformatted: Cell<bool>,
}

pub fn serve(iop: &mut IopState, function: u32, words: &mut RpcWords) {
    let path = c_string(bytemuck::cast_slice(&words[2..65]));
    let result = match function {
        0 if path == "rom0:XPARAM" && ReadableFile::open(path, &iop.modules).is_ok() => {
            let arguments = &bytemuck::cast_slice(&words[65..128])[..words[0] as usize];
            let _ = writeln!(SerialLog, "XPARAM has set up for {}.", c_string(arguments));
            Ok(30)
        }
        0 => iop.modules.load(path),
        1 => {
            if !core::mem::replace(&mut iop.has_launched, true) {
                iop.modules = Modules::of_launcher();
            }
            load_program(path, &iop.modules)
        }
        _ => panic!("unknown function {function:X} of LOADFILE"),
    };
    (words[0], words[1]) = (result.unwrap_or_else(i32::cast_unsigned), 0);
}

impl Modules {
    /// What the first program finds. If there is a USB drive, or the file `launcher.usb`, a launcher
    /// has left its drivers. With `launcher.padless` the pad's is not among them, with `launcher.ended`
    /// it is the ROM's and has been ended, and with `launcher.stalled` FILEIO does not answer.
    fn of_launcher() -> Self {
        let is = |name| devices::has_file(&["launcher.", name]);
        let usb = devices::has_folder("mass") || is("usb");
        let is_ended = is("ended");
        Self {
            usb,
            mcman: usb,
            sio2man: is_ended,
            padman: is_ended,
            padman_is_ended: is_ended,
            later_sio2man: usb && !is_ended,
            later_padman: usb && !is_ended && !is("padless"),
            fileio_is_stalled: is("stalled"),
            ..Self::default()
        }
    }

    fn load(&mut self, path: &str) -> Result<u32, i32> {
        let loaded = match path {
            // It finds its library taken, and does not stay.
            "rom0:SIO2MAN" if self.later_sio2man => return Ok(30),
            "rom0:SIO2MAN" => &mut self.sio2man,
            "rom0:PADMAN" | "rom0:MCMAN" if !self.sio2man => return Err(LINK_ERROR),
            "rom0:MCMAN" => &mut self.mcman,
            "rom0:PADMAN" => &mut self.padman,
            _ if ReadableFile::open(path, self).is_err() => return Err(NOT_FOUND),
            "cdrom0:\\SIO2MAN.IRX;1" => &mut self.sio2man,
            "cdrom0:\\PADMAN.IRX;1" | "cdrom0:\\DBCMAN.IRX;1" if !self.sio2man => {
                return Err(LINK_ERROR);
            }
            "cdrom0:\\PADMAN.IRX;1" => &mut self.games_padman,
            "cdrom0:\\DBCMAN.IRX;1" => &mut self.dbcman,
            // Both drivers in one, for programs that try each library in turn.
            "cdrom0:\\PAD.IRX;1" => {
                self.dbcman = true;
                &mut self.games_padman
            }
            "cdrom0:\\LIBSD.IRX;1" => &mut self.sound_library,
            "cdrom0:\\SDRDRV.IRX;1" if !self.sound_library => return Err(LINK_ERROR),
            "cdrom0:\\SDRDRV.IRX;1" => &mut self.sound,
            _ => return Err(NOT_FOUND),
        };
        assert!(!core::mem::replace(loaded, true), "{path} was loaded twice");
        Ok(30)
    }
}

/// Sends a program's segments to EE RAM, and returns its entry point.
fn load_program(path: &str, modules: &Modules) -> Result<u32, i32> {
    let mut file = ReadableFile::open(path, modules)?;
    let mut header = [0_u32; 13];
    file.read(bytemuck::cast_slice_mut(&mut header));
    if header[0] != u32::from_le_bytes(*b"\x7FELF") {
        return Err(NO_SUCH_FILE);
    }
    for index in 0..header[11] & 0xFFFF {
        let mut segment = [0_u32; 8];
        file.seek(header[7] + 32 * index);
        file.read(bytemuck::cast_slice_mut(&mut segment));
        if let [1, offset, address, _, size, ..] = segment {
            file.seek(offset);
            file.read_chunks(size, |done, bytes| link::send(address + done, bytes));
        }
    }
    Ok(header[6])
}
