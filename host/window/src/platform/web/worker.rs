//! The worker's side of the browser. `page/worker.js` has what is called here.

use super::Files;
use crate::jobs::{Job, Workshop, edit, loading, paste, sort, tally, write};
use crate::settings::Sources;
use crate::wording::{Failure, Outcome};
use ps2cheat_files::{Cancelled, Observer, Tone, start_of};
use ps2cheat_stat::{StatTarget, TargetSource};
use serde::{Deserialize, Serialize};
use std::any::type_name;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;
use wasm_bindgen::prelude::*;

/// No memory card is larger.
const SAVE_LIMIT: u64 = 80 << 20;
/// How often progress is reported in one task, at most.
const PROGRESS_STEPS: usize = 100;

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    fn post(event: Vec<u8>, is_last: bool);
    fn download(name: &str, bytes: Vec<u8>);
}

/// What the worker tells the page of a job.
#[derive(Serialize, Deserialize)]
pub enum Event {
    Told(#[serde(with = "Sound")] Tone, String),
    Progress {
        task: String,
        done: usize,
        total: usize,
    },
    /// With its [`Outcome`], encoded.
    Ended(Vec<u8>),
}

/// How a [`Tone`] crosses to the page.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Tone")]
enum Sound {
    Report,
    Note,
    Warning,
}

pub fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("a page's paths are text")
}

struct PageObserver;

impl Observer for PageObserver {
    fn tell(&self, tone: Tone, message: &str) {
        post(encoded(&Event::Told(tone, message.into())), false);
    }

    fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Cancelled> {
        if done.is_multiple_of(total.div_ceil(PROGRESS_STEPS).max(1)) {
            post(encoded(&Event::Progress { task: task.into(), done, total }), false);
        }
        Ok(())
    }
}

/// Does the `job`, whose type is called `name`.
#[wasm_bindgen]
pub fn work(name: &str, job: &[u8]) {
    let attempts = [
        attempt::<edit::ApplyEdit>,
        attempt::<edit::OpenForm>,
        attempt::<paste::ReadPaste>,
        attempt::<loading::LoadLibrary>,
        attempt::<loading::OpenRow>,
        attempt::<sort::Sort>,
        attempt::<tally::CountTicks>,
        attempt::<write::WriteExports>,
        attempt::<write::WriteMenu>,
    ];
    let outcome = attempts.iter().find_map(|attempt| attempt(name, job));
    post(encoded(&Event::Ended(outcome.expect("every job is listed here"))), true);
}

fn attempt<J: Job>(name: &str, job: &[u8]) -> Option<Vec<u8>> {
    static WORKSHOP: LazyLock<Workshop> = LazyLock::new(Workshop::default);
    if name != type_name::<J>() {
        return None;
    }
    let job = postcard::from_bytes::<J>(job).map_err(Failure::of);
    Some(encoded(&job.and_then(|job| job.run(&WORKSHOP, &PageObserver))))
}

fn offer(path: &Path, bytes: &[u8], observer: &dyn Observer) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    download(&name, bytes.into());
    observer.tell(Tone::Report, &format!("{name} is among your downloads"));
}

/// Gives a result as a download.
pub fn write_result(
    path: &Path,
    bytes: &[u8],
    _: &Sources,
    observer: &dyn Observer,
) -> Outcome<()> {
    offer(path, bytes, observer);
    Ok(())
}

/// Gives another program's `files` as a download: a ZIP, if there are several.
pub fn write_exports(
    _: &Path,
    files: &BTreeMap<String, String>,
    _: &Sources,
    observer: &dyn Observer,
) -> Outcome<()> {
    match Vec::from_iter(files)[..] {
        [(name, text)] => offer(Path::new(name), text.as_bytes(), observer),
        _ => offer(Path::new("cheats.zip"), &zipped(files).map_err(Failure::of)?, observer),
    }
    Ok(())
}

fn zipped(files: &BTreeMap<String, String>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, config) = archive.new_file(name).start()?;
        let mut contents = config.wrap(&mut entry);
        contents.write_all(text.as_bytes())?;
        let (_, descriptor) = contents.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

/// A copy of a save.
pub fn open_target(source: &TargetSource, observer: &dyn Observer) -> Outcome<StatTarget> {
    let TargetSource::Path(path) = source else { return Err("a page cannot reach PCSX2".into()) };
    let unreadable =
        |cause: &dyn std::fmt::Display| Failure(format!("cannot read {}: {cause}", path.display()));
    let bytes = start_of(&Files, path, SAVE_LIMIT + 1).map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > SAVE_LIMIT {
        return Err(unreadable(&"it is larger than any memory card"));
    }
    Ok(StatTarget::held(path, bytes, observer)?)
}

/// Gives the edited copy as a download.
pub fn deliver_target(target: &StatTarget, observer: &dyn Observer) {
    if let (TargetSource::Path(path), Some(bytes)) = (&target.origin.source, target.held_bytes()) {
        offer(path, bytes, observer);
    }
}
