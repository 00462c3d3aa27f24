//! Finding the discs in a folder of games, and comparing each with the lists.

use crate::{Drive, Error, Observer, Result, Tone, disc};
use ps2cheat_compiler::collection::Owned;
use ps2cheat_disc::usb_extreme::boot_file_of_first_part;
use ps2cheat_list::CheatList;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

/// What PCSX2 and OPL take for a disc's image. A cue sheet only names one of these.
pub const SUFFIXES: [&str; 8] = ["iso", "bin", "img", "mdf", "chd", "cso", "zso", "gz"];

/// The games that somebody has.
#[derive(Default)]
pub struct Examined {
    /// Where each one is.
    pub images: Vec<PathBuf>,
    /// How the lists compare with each.
    pub owned: Vec<Owned>,
}

/// Compares `lists` with each of `places` that is a file, and with the images below each that is a
/// folder. It is an error if there is no game.
pub fn examine(
    drive: &impl Drive,
    places: &[PathBuf],
    lists: &[CheatList],
    observer: &dyn Observer,
) -> Result<Examined> {
    let images = images_in(drive, places, observer);
    let done = AtomicUsize::new(0);
    let examine = |image: &PathBuf| -> Result<Result<Owned>> {
        let title = disc::title_on(drive, image);
        let owned = disc::open_on(drive, image).map(|disc| Owned::examine(&title, &disc, lists));
        observer.progress(
            "Reading discs",
            done.fetch_add(1, Ordering::Relaxed) + 1,
            images.len(),
        )?;
        Ok(owned)
    };
    let outcomes: Vec<_> = images.par_iter().map(examine).collect::<Result<_>>()?;

    let mut examined = Examined::default();
    for (image, outcome) in images.into_iter().zip(outcomes) {
        match outcome {
            Ok(game) => {
                examined.images.push(image);
                examined.owned.push(game);
            }
            Err(error) if places.contains(&image) => return Err(error),
            // A drive has many other files with this suffix, such as OPL's memory cards.
            Err(_) if has_suffix(&image, &["bin"]) => {}
            Err(error) => observer.tell(Tone::Warning, &error.to_string()),
        }
    }
    ensure!(!examined.owned.is_empty(), Error::NoGame(places.first().cloned().unwrap_or_default()));
    Ok(examined)
}

fn images_in(drive: &impl Drive, places: &[PathBuf], observer: &dyn Observer) -> Vec<PathBuf> {
    let mut images = Vec::new();
    for place in places {
        if !drive.is_folder(place) {
            images.push(place.clone());
            continue;
        }
        for found in drive.files_below(place) {
            match found {
                Ok(file) if is_image(&file) => images.push(file),
                Ok(_) => {}
                Err(fault) => {
                    let message = format!("cannot read {}: {}", fault.path.display(), fault.error);
                    observer.tell(Tone::Warning, &message);
                }
            }
        }
    }
    images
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
