//! FILEIO, in the protocol of the ROM's version.

use crate::devices::WritablePath;
use crate::files::{NO_SUCH_FILE, ReadableFile};
use crate::hardware::{self, c_string};
use crate::rpc::{RpcServer, RpcWords};
use crate::{IopState, devices, disc, host, link};

const BAD_DESCRIPTOR: i32 = -9;
const TOO_MANY_FILES: i32 = -24;
const NO_SPACE: i32 = -28;

/// Descriptors below this are the console's.
const FIRST_FILE: usize = 2;

/// The bytes that FILEIO fetches from the EE at a time.
const TRANSFER: u32 = 0x4000;

enum Handle {
    Reading(ReadableFile),
    /// On a full card a file that exists can be emptied, but takes no more.
    Writing {
        file: host::HostFile,
        is_full: bool,
    },
    Folder(host::HostFolder),
}

/// The open files. Few, so that a program that leaks them fails.
#[derive(Default)]
pub struct OpenFiles([Option<Handle>; 4]);

pub fn serve(iop: &mut IopState, function: u32, words: &RpcWords) -> i32 {
    let path = |at: usize| c_string(bytemuck::cast_slice(&words[at..at + 64]));
    let locate = |at| devices::locate(path(at), &iop.modules);
    let opened = match (function, words[0]) {
        (0, 1) => ReadableFile::open(path(1), &iop.modules).map(Handle::Reading),
        (0, 0x602) => locate(1).and_then(create),
        (0, flags) => panic!("opening with flags {flags:X} is not implemented"),
        // The ROM's version lacks a `break`, and so makes a folder in place of what it has removed.
        (6, _) => {
            let removed = locate(0).inspect(|place| _ = place.path.remove());
            return removed.map_or_else(|error| error, make_folder);
        }
        (7, _) => return locate(0).map_or_else(|error| error, make_folder),
        (8, _) => {
            let remove =
                |place: WritablePath| if place.path.remove_folder() { 0 } else { NO_SUCH_FILE };
            return locate(0).map_or_else(|error| error, remove);
        }
        (9, _) => locate(0).and_then(|place| {
            host::HostFolder::open(&place.path).map(Handle::Folder).ok_or(place.missing)
        }),
        _ => return use_handle(iop, function, words),
    };
    match (iop.files.0.iter().position(Option::is_none), opened) {
        (None, _) => TOO_MANY_FILES,
        (_, Err(error)) => error,
        (Some(descriptor), Ok(handle)) => {
            iop.files.0[descriptor] = Some(handle);
            (FIRST_FILE + descriptor) as i32
        }
    }
}

fn create(place: WritablePath) -> Result<Handle, i32> {
    assert!(!place.is("ps1"), "MCMAN would leave a stray save on this PS1 card");
    if place.is("full") && host::HostFile::open(&place.path, 1).is_none() {
        return Err(NO_SPACE);
    }
    let (file, _) = host::HostFile::open(&place.path, 0x602).ok_or(NO_SUCH_FILE)?;
    Ok(Handle::Writing { file, is_full: place.is("full") || place.is("cramped") })
}

/// MCMAN says the same of a folder that exists, a parent that does not, and a PS1 card.
fn make_folder(place: WritablePath) -> i32 {
    if place.is("ps1") || host::HostFolder::open(&place.path).is_some() {
        NO_SUCH_FILE
    } else if place.is("full") {
        NO_SPACE
    } else if place.path.make_folder() {
        0
    } else {
        NO_SUCH_FILE
    }
}

fn use_handle(iop: &mut IopState, function: u32, words: &RpcWords) -> i32 {
    let Some(index) = (words[0] as usize).checked_sub(FIRST_FILE) else {
        assert!(function == 3, "the console is only written to");
        return write(&iop.rpc, words, hardware::print);
    };
    let Some(slot @ Some(_)) = iop.files.0.get_mut(index) else {
        return BAD_DESCRIPTOR;
    };
    match (function, slot) {
        (1, slot @ Some(Handle::Reading(_) | Handle::Writing { .. }))
        | (10, slot @ Some(Handle::Folder(_))) => slot.take().map_or(BAD_DESCRIPTOR, |_| 0),
        (2, Some(Handle::Reading(file))) => read(file, words[1], words[2], words[3]) as i32,
        (3, Some(Handle::Writing { is_full: true, .. })) => 0,
        (3, Some(Handle::Writing { file, .. })) => {
            write(&iop.rpc, words, |bytes| file.append(bytes))
        }
        (4, Some(Handle::Reading(file))) => {
            let origin = [0, file.position(), file.size()][words[2] as usize];
            file.seek(origin.wrapping_add(words[1]));
            file.position() as i32
        }
        (11, Some(Handle::Folder(folder))) => {
            assert!(!iop.pad.is_reporting(), "reading a folder races with the pad's reports");
            let entry = folder.read();
            link::send(words[1], bytemuck::cast_slice(&entry.unwrap_or([0; 75])));
            entry.is_some().into()
        }
        _ => panic!("function {function:X} of FILEIO is unknown, or wrong for its descriptor"),
    }
}

/// Passes on the ragged head, which comes with the request, and then fetches the rest.
fn write(rpc: &RpcServer, words: &RpcWords, take: impl Fn(&[u8])) -> i32 {
    let [buffer, size, head] = [words[1], words[2], words[3]];
    take(&bytemuck::cast_slice(&words[4..8])[..head as usize]);
    for done in (head..size).step_by(TRANSFER as usize) {
        take(rpc.fetch(buffer + done, TRANSFER.min(size - done)));
    }
    size as i32
}

/// Sends the aligned middle to `buffer`, and the ragged ends to the block at `edges`. They are
/// marked out before the file's end is known, so stale bytes may land after it.
fn read(file: &mut ReadableFile, buffer: u32, size: u32, edges: u32) -> u32 {
    const STALE: u32 = 0xDEAD_BEEF;
    // No source says whether the ROM's driver reads parts of sectors. With `drive.whole` it does not.
    let is_whole = [file.position(), size].iter().all(|bytes| bytes.is_multiple_of(disc::SECTOR));
    let is_refused = file.is_on_disc() && !is_whole && devices::has_file(&["drive.whole"]);
    assert!(!is_refused, "a read of part of a sector");
    let count = size.min(file.size().saturating_sub(file.position()));
    let head = if size < 16 { size } else { buffer.wrapping_neg() % 16 };
    let middle = (size - head) & !15;
    let (head, tail) = (head.min(count), size - head - middle);
    let mut block = [STALE; 12];
    block[..4].copy_from_slice(&[head, tail, buffer, buffer + size - tail]);
    file.read(&mut bytemuck::cast_slice_mut(&mut block[4..8])[..head as usize]);
    let send = |done, bytes: &[u8]| link::send(buffer + head + done, bytes);
    file.read_chunks(middle.min(count - head), send);
    file.read(&mut bytemuck::cast_slice_mut(&mut block[8..])[..tail as usize]);
    link::send(edges, bytemuck::cast_slice(&block));
    count
}
