//! The memory of a running PCSX2.

use super::read::MEMORY;
use super::{StatTarget, Store};
use crate::{PagedBytes, Result, SearchOrigin, SearchedFile, TargetError, TargetSource};
use ps2cheat_abi::PCSX2_SUFFIX;
use ps2cheat_abi::map::PAGE;
use ps2cheat_abi::resident::MAGIC;
use ps2cheat_disc::serial_of;
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::{Observer, ensure};
use ps2cheat_pcsx2::{StartedMenu, disguised};
use ps2cheat_pine::{Batch, Pine, direct};
use std::ops::Range;

/// Bytes read between two updates of the progress bar.
const STEP: usize = 384 << 10;

pub fn open(
    slot: u16,
    wanted: Option<Vec<Range<usize>>>,
    observer: &dyn Observer,
) -> Result<StatTarget> {
    let mut pine = Pine::connect(slot)?;
    let game = pine.game()?;
    let title = pine.title()?;
    let mut bytes = PagedBytes::zeroed(RAM_SIZE as usize);
    let mut wanted = wanted.unwrap_or_else(|| std::iter::once(0..bytes.len()).collect());
    wanted.insert(0, PAGE as usize..PAGE as usize + size_of_val(&MAGIC));
    let split = |range: Range<usize>| {
        let end = range.end.min(RAM_SIZE as usize);
        (range.start..end).step_by(STEP).map(move |start| start..end.min(start + STEP))
    };
    let pieces: Vec<_> = wanted.into_iter().flat_map(split).collect();

    let total = pieces.iter().map(Range::len).sum();
    let mut read = 0;
    for group in pieces.chunk_by(|a, b| a.start / STEP == b.start / STEP) {
        let mut batch = Batch::default();
        for piece in group.iter() {
            batch.read_bytes(direct(piece.start as u32), piece.len());
        }
        let reply = pine.send(batch)?;
        ensure!(
            reply.len() == group.iter().map(Range::len).sum::<usize>(),
            TargetError::ShortReply
        );
        group.iter().fold(0, |done, piece| {
            bytes[piece.clone()].copy_from_slice(&reply[done..][..piece.len()]);
            done + piece.len()
        });
        read += reply.len();
        observer.progress("Reading PCSX2", read, total)?;
    }
    // PCSX2 adds the name of a booted ELF, or `[?]` for a disc that it does not know.
    let (title, booted) = title.rsplit_once(" [").unwrap_or((&title, ""));
    let checksum = game_checksum(game.checksum, booted.trim_end_matches(']'), &bytes);
    let serial = serial_of(&game.serial).map_or(game.serial, |serial| serial.to_string());
    let origin = SearchOrigin {
        source: TargetSource::Pcsx2(slot),
        is_memory: true,
        serial,
        title: title.into(),
        checksum,
    };
    let files = vec![SearchedFile { name: MEMORY.into(), bytes }];
    Ok(StatTarget { origin, files, named: 1, is_one_file: true, store: Store::Live(pine) })
}

/// The game's checksum, from the one that PCSX2 has `reported`. That is of the ELF that it `booted`
/// in the game's place, if there is one: its name without the suffix, or `?` if that is not known.
pub fn game_checksum(reported: u32, booted: &str, memory: &[u8]) -> Option<u32> {
    if let Some(menu) = StartedMenu::find(reported) {
        return menu.game_checksum;
    }
    match reported {
        0 => None,
        _ if format!("{booted}.ELF").ends_with(PCSX2_SUFFIX) => Some(disguised(reported)),
        _ if booted == "CHEATS" || !booted.is_empty() && has_our_engine(memory) => None,
        _ => Some(reported),
    }
}

/// Whether the game in `memory` was started from our menu.
fn has_our_engine(memory: &[u8]) -> bool {
    memory.get(PAGE as usize..).is_some_and(|page| page.starts_with(&MAGIC.to_le_bytes()))
}
