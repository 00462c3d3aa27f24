//! Cards and saves in the page. A change is a download, and the page goes on with the changed copy.

use super::Files;
use super::worker::offer;
use crate::wording::Outcome;
use ps2cheat_files::saves::{
    CardChange, SaveError, SaveHolder, card_format_for, distinct, packed_for,
};
use ps2cheat_files::{Attempt, Drive, Observer, Result, Tone, start_of};
use ps2cheat_saves::Stamp;
use ps2cheat_saves::card::{self, CardSize};
use ps2cheat_stat::{StatTarget, TargetSource};
use std::io;
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;

/// No memory card is larger.
const SAVE_LIMIT: u64 = 80 << 20;

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    /// Makes `bytes` the contents of `path` for later jobs.
    fn keep(path: &str, bytes: &[u8]);
    fn seconds_since_1970() -> f64;
}

/// What a console's clock says now.
pub fn now() -> Stamp {
    Stamp::at(seconds_since_1970() as i64)
}

/// A download has a name, and no folder.
pub fn usual_folder() -> PathBuf {
    PathBuf::new()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        if Files.is_folder(path) {
            return Err(io::Error::other("the page cannot open a folder; the window can"));
        }
        let bytes = start_of(&Files, path, SAVE_LIMIT + 1)?;
        if bytes.len() as u64 > SAVE_LIMIT {
            return Err(io::Error::other("it is larger than any memory card"));
        }
        Ok(bytes)
    };
    read().or_cannot("read", path)
}

fn deliver(path: &Path, bytes: &[u8], observer: &dyn Observer) {
    keep(&path.to_string_lossy(), bytes);
    offer(path, bytes, observer);
}

/// A copy of a save.
pub fn open_target(source: &TargetSource, observer: &dyn Observer) -> Outcome<StatTarget> {
    let TargetSource::Path(path) = source else { return Err("a page cannot reach PCSX2".into()) };
    Ok(StatTarget::held(path, read(path)?, observer)?)
}

/// Gives the edited copy as a download.
pub fn deliver_target(target: &StatTarget, observer: &dyn Observer) {
    if let (TargetSource::Path(path), Some(bytes)) = (&target.origin.source, target.held_bytes()) {
        deliver(path, bytes, observer);
    }
}

/// The saves in the file `path`.
pub fn open_saves(path: &Path, observer: &dyn Observer) -> Result<SaveHolder> {
    SaveHolder::of(path, &read(path)?, observer).or_cannot("read", path)
}

/// Gives the changed card as a download.
pub fn change_card(card: &Path, change: &CardChange, observer: &dyn Observer) -> Result<()> {
    let image = change.applied_to(&read(card)?).or_cannot("change", card)?;
    observer.tell(Tone::Report, &change.report());
    deliver(card, &image, observer);
    Ok(())
}

/// Gives the only save of `holder` as a download.
pub fn export_save(holder: SaveHolder, to: &Path, observer: &dyn Observer) -> Result<()> {
    for (_, save) in distinct(vec![holder], now())? {
        offer(to, &packed_for(to, &save, observer)?, observer);
    }
    Ok(())
}

/// Gives an empty card as a download.
pub fn new_card(path: &Path, size: CardSize, observer: &dyn Observer) -> Result<()> {
    let format = card_format_for(path)?;
    if Files.open(path).is_ok() {
        return Err(SaveError::Exists).or_cannot("make", path);
    }
    deliver(path, &card::blank(size, format, now()), observer);
    Ok(())
}
