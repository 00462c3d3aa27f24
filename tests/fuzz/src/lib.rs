//! What each fuzz target does with its input. None may panic, hang or fill memory.
//!
//! Run one with `cargo fuzz run --sanitizer none NAME`. Without `cargo fuzz`, a target replays the
//! files that it is given.

use ps2cheat_blob::Blob;
use ps2cheat_compiler::{export, fold, lists_in};
use ps2cheat_disc::Disc;
use ps2cheat_list::CheatList;

/// Makes a binary of the function `$check`.
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|data: &[u8]| ps2cheat_fuzz::$check(data));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            for file in std::env::args_os().skip(1) {
                ps2cheat_fuzz::$check(&std::fs::read(file)?);
            }
            Ok(())
        }
    };
}

fn read(bytes: &[u8]) -> Vec<CheatList> {
    lists_in("list", bytes).unwrap_or_default()
}

fn as_text(lists: &[CheatList]) -> String {
    let mut text = String::new();
    for list in lists.iter() {
        export::text::write(&mut text, list);
    }
    text
}

/// Whatever is read must come back from our text unchanged, folded or not.
fn survives_as_text(mut lists: Vec<CheatList>) {
    for _ in 0..2 {
        let text = as_text(&lists);
        assert_eq!(read(text.as_bytes()), lists, "{text}");
        if lists.iter_mut().map(fold).sum::<usize>() == 0 {
            break;
        }
    }
}

/// A text list, with its ciphers and blanks.
pub fn text(data: &[u8]) {
    if !ps2cheat_blob::is_blob(data) {
        survives_as_text(read(data));
    }
}

/// A pnach file.
pub fn pnach(data: &[u8]) {
    survives_as_text(read(&[b"gametitle=\n", data].concat()));
}

/// The input as a CDB, as the body of a CodeBreaker file, and as a `.cbc` and a ZIP.
pub fn container(data: &[u8]) {
    let packed = |bytes: &[u8]| miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0);
    survives_as_text(read(&packed(&[b"CDB\0\x02\0", data].concat())));
    survives_as_text(read(&[&b"CFU\0\0\0\x01\0"[..], &packed(data)].concat()));
    read(&[b"CFU\x01", data].concat());
    read(&[b"PK\x03\x04", data].concat());
}

/// A blob whose checksums are made right, so that the damage reaches the decoder. Whatever it holds
/// must expand, and come back from a new blob.
pub fn blob(data: &[u8]) {
    let mut bytes = data.to_vec();
    let mut rest = bytes.get_mut(12..).unwrap_or_default();
    while let Some((header, after)) = std::mem::take(&mut rest).split_first_chunk_mut::<8>() {
        let length = u32::from_le_bytes([header[0], header[1], header[2], header[3]]);
        let Some((section, after)) = after.split_at_mut_checked(length as usize) else { break };
        header[4..].copy_from_slice(&crc32fast::hash(section).to_le_bytes());
        rest = after;
    }
    let Ok(blob) = Blob::open(&bytes) else { return };
    for list in blob.lists().take(8).map_while(Result::ok).filter(|list| list.size() < 1 << 16) {
        for (_, cheat) in list.cheats() {
            drop(list.fill(cheat, &[]));
        }
        as_text(std::slice::from_ref(&list));
        let written = ps2cheat_blob::write(std::slice::from_ref(&list));
        assert_eq!(Blob::open(&written).and_then(|blob| blob.list(0)), Ok(list));
    }
}

/// An ELF, and a disc image from its sixteenth sector on.
pub fn disc(data: &[u8]) {
    for start in [&b"\x7FELF"[..], &[0; 16 * 2048]] {
        if let Ok(disc) = Disc::read(&mut [start, data].concat().as_slice(), "game") {
            disc.program.word_at(0x10_0100);
            disc.program.usual_hook();
        }
    }
}

#[test]
fn the_targets_accept_the_examples() {
    let showcase = include_bytes!("../../../examples/showcase.txt");
    let lists = read(showcase);
    assert_eq!(lists.len(), 1);
    for target in [text, pnach, container, blob, disc] {
        target(showcase);
        target(&ps2cheat_blob::write(&lists));
    }
}
