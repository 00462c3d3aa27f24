//! FILEIO, in the protocol of the ROM's version.

use crate::files::File;
use crate::hardware::c_string;
use crate::rpc::Words;
use crate::{Iop, link};

const BAD_DESCRIPTOR: i32 = -9;
const TOO_MANY_FILES: i32 = -24;

/// The open files. Few, so that a program that leaks them fails.
#[derive(Default)]
pub struct Table([Option<File>; 4]);

pub fn serve(iop: &mut Iop, function: u32, words: &Words) -> i32 {
    let table = &mut iop.files.0;
    if function == 0 {
        assert!(words[0] == 1, "opening with flags {:X} is not implemented", words[0]);
        let path = c_string(bytemuck::cast_slice(&words[1..65]));
        return match (table.iter().position(Option::is_none), File::open(path)) {
            (None, _) => TOO_MANY_FILES,
            (_, Err(error)) => error,
            (Some(descriptor), Ok(file)) => {
                table[descriptor] = Some(file);
                descriptor as i32
            }
        };
    }
    let Some(slot @ Some(_)) = table.get_mut(words[0] as usize) else {
        return BAD_DESCRIPTOR;
    };
    match (function, slot) {
        (1, slot) => slot.take().map_or(BAD_DESCRIPTOR, |_| 0),
        (2, Some(file)) => read(file, words[1], words[2], words[3]) as i32,
        (4, Some(file)) => {
            let origin = [0, file.position(), file.size()][words[2] as usize];
            file.seek(origin.wrapping_add(words[1]));
            file.position() as i32
        }
        _ => panic!("unknown function {function:X} of FILEIO"),
    }
}

/// Sends the aligned middle to `buffer`, and the ragged ends to the block at `edges`.
fn read(file: &mut File, buffer: u32, size: u32, edges: u32) -> u32 {
    let size = size.min(file.size().saturating_sub(file.position()));
    let head = if size < 16 { size } else { buffer.wrapping_neg() % 16 };
    let middle = (size - head) & !15;
    let tail = size - head - middle;
    let mut block = [head, tail, buffer, buffer + head + middle, 0, 0, 0, 0, 0, 0, 0, 0];
    file.read(&mut bytemuck::cast_slice_mut(&mut block[4..8])[..head as usize]);
    file.read_chunks(middle, |done, bytes| link::send(buffer + head + done, bytes));
    file.read(&mut bytemuck::cast_slice_mut(&mut block[8..])[..tail as usize]);
    link::send(edges, bytemuck::cast_slice(&block));
    size
}
