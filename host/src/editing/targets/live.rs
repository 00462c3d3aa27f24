//! The memory of a running PCSX2.

use super::read::MEMORY;
use super::{Store, Target};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_pine::{Batch, Pine, direct};
use ps2cheat_stat::{Bytes, File, Origin, Source};
use std::ops::Range;

/// Bytes read between two updates of the progress bar.
const STEP: usize = 384 << 10;

pub fn open(slot: u16, wanted: Option<Vec<Range<usize>>>) -> Result<Target> {
    let mut pine = Pine::connect(slot)?;
    let serial = pine.game()?.serial;
    let title = pine.title()?;
    let mut bytes = Bytes::zeroed(RAM_SIZE as usize);
    let wanted = wanted.unwrap_or_else(|| std::iter::once(0..bytes.len()).collect());
    let split = |range: Range<usize>| {
        let end = range.end.min(RAM_SIZE as usize);
        (range.start..end).step_by(STEP).map(move |start| start..end.min(start + STEP))
    };
    let pieces: Vec<_> = wanted.into_iter().flat_map(split).collect();

    let bar = ProgressBar::new(pieces.iter().map(|piece| piece.len() as u64).sum())
        .with_style(ProgressStyle::with_template("Reading PCSX2 {bar:40} {percent}%")?)
        .with_finish(ProgressFinish::AndClear);
    for group in pieces.chunk_by(|a, b| a.start / STEP == b.start / STEP) {
        let mut batch = Batch::default();
        for piece in group.iter() {
            batch.read_bytes(direct(piece.start as u32), piece.len());
        }
        let reply = pine.send(batch)?;
        ensure!(
            reply.len() == group.iter().map(Range::len).sum::<usize>(),
            "PCSX2's reply is cut short"
        );
        group.iter().fold(0, |done, piece| {
            bytes[piece.clone()].copy_from_slice(&reply[done..][..piece.len()]);
            done + piece.len()
        });
        bar.inc(reply.len() as u64);
    }
    // PCSX2 adds the name of a booted ELF, or `[?]` for a disc that it does not know.
    let title = title.rsplit_once(" [").map_or(&*title, |(title, _)| title).into();
    let origin = Origin { source: Source::Pcsx2(slot), is_memory: true, serial, title };
    Ok(Target {
        origin,
        files: vec![File { name: MEMORY.into(), bytes }],
        store: Store::Live(pine),
    })
}
