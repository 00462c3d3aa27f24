//! The files that the user has given the page, as the worker reads them: a slice at a time.

use ps2cheat_compiler::is_clutter;
use ps2cheat_files::{Drive, Unreachable};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;

/// Bytes that are fetched at once, at least. Each fetch is a round trip through the browser.
const SLICE: usize = 64 << 10;

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    fn size_of(path: &str) -> Option<f64>;
    /// The paths that start with `prefix`.
    fn paths_from(prefix: &str) -> Vec<String>;
    #[wasm_bindgen(catch)]
    fn read_slice(path: &str, offset: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
}

/// A file's path is its name, after those of any folders that were given with it.
pub struct Files;

pub struct Slices {
    path: String,
    size: u64,
    position: u64,
}

fn below(folder: &Path) -> Vec<PathBuf> {
    let prefix = folder.join("").to_string_lossy().into_owned();
    paths_from(&prefix).into_iter().map(PathBuf::from).collect()
}

impl Drive for Files {
    type File = BufReader<Slices>;

    fn open(&self, path: &Path) -> io::Result<(Self::File, u64)> {
        let path = path.to_string_lossy().into_owned();
        let size = size_of(&path).ok_or(io::ErrorKind::NotFound)? as u64;
        Ok((BufReader::with_capacity(SLICE, Slices { path, size, position: 0 }), size))
    }

    fn is_folder(&self, path: &Path) -> bool {
        size_of(&path.to_string_lossy()).is_none() && !below(path).is_empty()
    }

    fn files_below(&self, root: &Path) -> impl Iterator<Item = Result<PathBuf, Unreachable>> {
        let mut files = below(root);
        let depth = root.iter().count();
        files.retain(|file| {
            !file.iter().skip(depth).any(|name| is_clutter(&name.to_string_lossy()))
        });
        files.sort();
        files.into_iter().map(Ok)
    }

    fn files_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut files = below(folder);
        files.retain(|file| file.parent() == Some(folder));
        Ok(files)
    }
}

impl Read for Slices {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let count = read_slice(&self.path, self.position as f64, buffer)
            .map_err(|_| io::Error::other("it has changed since it was added; add it again"))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Slices {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
