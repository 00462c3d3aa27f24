//! `SYSTEM.CNF`, which names the program that a disc boots.

use alloc::string::String;
use ps2cheat_list::Serial;
use thiserror::Error;

/// Characters in a serial as a boot file spells it: `SLUS_200.62`.
const SERIAL_LENGTH: usize = 11;

/// Why a `SYSTEM.CNF` is not a PS2 game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum NoBootPath {
    #[error("it is a PS1 disc")]
    Ps1,
    #[error("its SYSTEM.CNF names no program")]
    Missing,
}

/// The path that the contents of a `SYSTEM.CNF` give, such as `cdrom0:\SLUS_200.62;1`.
pub fn boot_path(system_cnf: &[u8]) -> Result<String, NoBootPath> {
    let text = String::from_utf8_lossy(system_cnf);
    let mut error = NoBootPath::Missing;
    for line in text.split(['\r', '\n', '\0']) {
        let Some((key, value)) = line.split_once('=') else { continue };
        if key.trim().eq_ignore_ascii_case("BOOT2") {
            return Ok(with_backslash(value.trim()));
        }
        if key.trim().eq_ignore_ascii_case("BOOT") {
            error = NoBootPath::Ps1;
        }
    }
    Err(error)
}

/// The drive finds a file only if a backslash follows the device's name.
fn with_backslash(path: &str) -> String {
    match path.split_once(':') {
        Some((device, name)) if device.starts_with("cdrom") && !name.starts_with('\\') => {
            [device, ":\\", name.trim_start_matches('/')].concat()
        }
        _ => path.into(),
    }
}

/// `SLUS_200.62` for `cdrom0:\SLUS_200.62;1`.
pub fn file_name(path: &str) -> &str {
    let name = &path[folder_of(path).len()..];
    name.split(';').next().unwrap_or(name)
}

/// `mc0:/APPS/` for `mc0:/APPS/CHEATS.ELF`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['\\', '/', ':']).map_or(0, |at| at + 1)]
}

/// The serial that a program's file name starts with, as those of retail discs do. PCSX2's spelling of
/// it is read too.
pub fn serial_of(path: &str) -> Option<Serial> {
    let name = file_name(path);
    let without_letters = name.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    Serial::parse(without_letters).or_else(|| Serial::parse(name.get(..SERIAL_LENGTH)?))
}

/// The serial by which PCSX2 names the files of the disc that boots `path`. It keeps whatever follows
/// the digits: `SLUS_217.82B` is `SLUS-21782B`.
pub fn pcsx2_serial(path: &str) -> Option<String> {
    let name = file_name(path);
    let is_serial = matches!(name.as_bytes(), [_, _, _, _, b'_' | b'-', _, _, _, b'.', _, _, ..]);
    is_serial.then(|| name.replace('.', "").replace('_', "-").to_ascii_uppercase())
}
