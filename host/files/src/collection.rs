//! Finding the discs in a folder of games, and examining each.

use crate::{Attempt, Drive, Error, Observer, Result, Tone, disc};
use ps2cheat_compiler::Library;
use ps2cheat_compiler::collection::OwnedDisc;
use ps2cheat_disc::usb_extreme::boot_file_of_first_part;
use ps2cheat_disc::{DiscError, IsoError};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

/// What PCSX2 and OPL take for a disc's image. A cue sheet only names one of these.
pub const SUFFIXES: [&str; 8] = ["iso", "bin", "img", "mdf", "chd", "cso", "zso", "gz"];

/// The games that somebody has.
#[derive(Default)]
pub struct Examined {
    /// Those that could be read.
    pub discs: Vec<OwnedDisc>,
    /// How many images are damaged. Each has been named in a warning.
    pub damaged: usize,
}

/// Examines each of `places` that is a file, and the images below each that is a folder. It is an error if
/// there is no game.
pub fn examine(
    drive: &impl Drive,
    places: &[PathBuf],
    library: &Library,
    observer: &dyn Observer,
) -> Result<Examined> {
    let mut examined = Examined::default();
    let mut leave_out = |error: Error| {
        examined.damaged += usize::from(!is_for_another_machine(&error));
        observer.tell(Tone::Warning, &error.to_string());
    };
    let (sheets, images): (Vec<_>, Vec<_>) = files_in(drive, places, observer)
        .into_iter()
        .partition(|file| has_suffix(file, &["cue"]) && !places.contains(file));
    let mut tracks = HashSet::new();
    for sheet in sheets {
        match disc::image_of(drive, &sheet).or_cannot("identify", &sheet) {
            Ok(track) => _ = tracks.insert(track),
            Err(error) => leave_out(error),
        }
    }

    let done = AtomicUsize::new(0);
    let examine = |image: &PathBuf| -> Result<Result<OwnedDisc>> {
        let title = disc::title_on(drive, image);
        let owned = disc::open_on(drive, image).map(|disc| library.examine(&title, image, &disc));
        observer.progress(
            "Reading discs",
            done.fetch_add(1, Ordering::Relaxed) + 1,
            images.len(),
        )?;
        Ok(owned)
    };
    let outcomes: Vec<_> = images.par_iter().map(examine).collect::<Result<_>>()?;
    let mut discs = Vec::new();
    for (image, outcome) in images.iter().zip(outcomes) {
        // A drive has many other files with this suffix, such as OPL's memory cards.
        let may_be_anything =
            has_suffix(image, &["bin"]) && !tracks.contains(image) && !places.contains(image);
        match outcome {
            Ok(disc) => discs.push(disc),
            Err(error) if places == std::slice::from_ref(image) => return Err(error),
            Err(error) if may_be_anything && !is_damaged_image(&error) => {}
            Err(error) => leave_out(error),
        }
    }
    ensure!(!discs.is_empty(), Error::NoGame(places.first().cloned().unwrap_or_default()));
    Ok(Examined { discs, ..examined })
}

/// Whether `error` is about a whole disc that is not a PS2 game.
fn is_for_another_machine(error: &Error) -> bool {
    use DiscError::{NoBootPath, NoSystemCnf};
    matches!(error.root(), Error::Disc(NoBootPath(_) | NoSystemCnf(IsoError::NoSuchFile(_))))
}

/// Whether `error` is about a file that starts as a disc image does.
fn is_damaged_image(error: &Error) -> bool {
    use DiscError::{Image, NoSystemCnf};
    use IsoError::{CutOff, Damaged};
    matches!(error.root(), Error::Disc(Image(CutOff | Damaged) | NoSystemCnf(CutOff | Damaged)))
}

/// The files among `places`, and the images and cue sheets below the folders.
fn files_in(drive: &impl Drive, places: &[PathBuf], observer: &dyn Observer) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for place in places {
        if !drive.is_folder(place) {
            files.push(place.clone());
            continue;
        }
        for found in drive.files_below(place) {
            match found {
                Ok(file) if is_image(&file) || has_suffix(&file, &["cue"]) => files.push(file),
                Ok(_) => {}
                Err(fault) => {
                    let message = format!("cannot read {}: {}", fault.path.display(), fault.error);
                    observer.tell(Tone::Warning, &message);
                }
            }
        }
    }
    files
}

/// The folder that OPL is given, if `image` lies where OPL would find it.
pub fn opl_folder_of(image: &Path) -> Option<&Path> {
    let folder = image.parent()?;
    if boot_file_of_first_part(&image.file_name()?.to_string_lossy()).is_some() {
        return Some(folder);
    }
    let name = folder.file_name()?;
    if name.eq_ignore_ascii_case("DVD") || name.eq_ignore_ascii_case("CD") {
        folder.parent()
    } else {
        None
    }
}

/// Whether the name of `file` is that of a disc's image.
pub fn is_image(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    has_suffix(file, &SUFFIXES) || boot_file_of_first_part(&name).is_some()
}

/// Whether the name of `file` ends in one of `suffixes`, in any letter case.
pub fn has_suffix(file: &Path, suffixes: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| suffixes.iter().any(|suffix| own.eq_ignore_ascii_case(suffix)))
}
