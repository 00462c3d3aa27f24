//! Real lists, which are kept outside the project.

use crate::Folder;
use crate::convert::assert_text_is_lossless;
use ps2cheat::lists::load;
use ps2cheat_compiler::{Cipher, Library, Options};
use ps2cheat_engine::{Fault, Line, codes};
use ps2cheat_list::{Cheat, CheatList};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use testbed::shared;

fn library(path: &Path) -> Library {
    load(&[path.into()], &Options::default(), None).unwrap()
}

#[test]
fn the_stock_list_is_small_and_usable() {
    let Some(stock) = shared("corpus/cheat-device/stock.txt") else { return };
    let Library { lists, summary, .. } = library(&stock);
    assert!(100 * summary.unusable < lists.iter().map(|game| game.cheats().count()).sum());
    assert!(ps2cheat_blob::write(&lists).len() <= 560_000);
}

#[test]
fn the_whole_corpus_fits_one_blob_and_survives_as_text() {
    let Some(corpus) = shared("corpus") else { return };
    let folder = Folder::with_list("");
    assert_text_is_lossless(&folder, corpus.to_str().unwrap());
    folder.ok("compile one.blob --fold -o folded.blob");
    assert_text_is_lossless(&folder, "folded.blob");
}

#[test]
fn codebreaker_files_read_as_their_deciphered_listings() {
    let Some(folder) = shared("corpus/codebreaker") else { return };
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|suffix| suffix != "txt")).collect();
    assert!(!files.is_empty());
    for file in files {
        assert!(
            library(&file).lists == library(&file.with_extension("txt")).lists,
            "{}",
            file.display()
        );
    }
}

/// The lines of a text that start with two words of eight hex digits, or are a raw patch.
fn code_lines(text: &str) -> impl Iterator<Item = Line> {
    text.lines().filter_map(|line| {
        let line = line.trim_start_matches("patch=1,EE,").replace(",extended,", " ");
        let mut words = line
            .split([' ', '\t', '/'])
            .map(|word| u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8));
        Some(Line::new(words.next()??, words.next()??))
    })
}

/// Takes from `missing` every line that `game` holds, in a cheat or as a hook.
fn tick_off(game: &CheatList, missing: &mut HashMap<Line, usize>) {
    let in_cheats = game.cheats().flat_map(|(_, cheat)| cheat.lines.iter().copied());
    for line in in_cheats {
        missing.entry(line).and_modify(|count| *count = count.saturating_sub(1));
    }
    for hook in game.identity.hooks.iter().map(|hook| hook.line()) {
        for low in 0..4 {
            _ = missing.remove(&Line { first: hook.first | low, ..hook });
        }
    }
}

#[test]
fn no_code_line_of_any_text_is_lost() {
    let Some(corpus) = shared("corpus") else { return };
    let options = Options { cipher: Some(Cipher::Raw), ..Options::default() };
    let files = walkdir::WalkDir::new(corpus).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files
        .filter(|path| path.extension().is_some_and(|suffix| suffix == "zip" || suffix == "txt"))
    {
        let bytes = std::fs::read(&file).unwrap();
        let texts = match rawzip::ZipArchive::from_slice(&bytes) {
            Err(_) => vec![bytes.clone()],
            Ok(zip) => Vec::from_iter(zip.entries().map(|member| {
                let data = zip.get_entry(member.unwrap().wayfinder()).unwrap().data();
                miniz_oxide::inflate::decompress_to_vec(data).unwrap_or(data.into())
            })),
        };
        let mut missing = HashMap::new();
        let mut rewritten = HashSet::new();
        for text in texts {
            let lines: Vec<_> = code_lines(&String::from_utf8_lossy(&text)).collect();
            for &line in &lines {
                *missing.entry(line).or_default() += 1;
            }
            // Around a misaligned patch or a patch of CodeBreaker's engine, lines become others.
            let is_pnach = text.windows(6).any(|word| word == b"patch=");
            let is_odd = |at: usize| {
                let action = codes(&lines[at..]).next().map(|code| code.action);
                is_pnach && matches!(action, Some(Err(Fault::Misaligned { .. })))
            };
            for at in 0..lines.len() {
                let is_for_engine =
                    lines[at].first >> 28 == 0xC || lines[at].first >> 16 & 0xFFF == 8;
                if is_odd(at) || is_for_engine {
                    rewritten.extend(lines[at.saturating_sub(2)..].iter().take(4));
                }
                if matches!(lines[at].first >> 28, 0xD | 0xE) && is_pnach {
                    rewritten.insert(lines[at]);
                }
            }
        }
        assert!(!missing.is_empty());
        for game in load(std::slice::from_ref(&file), &options, None).unwrap().lists.iter() {
            tick_off(game, &mut missing);
        }
        missing.retain(|line, count| *count > 0 && !rewritten.contains(line));
        assert!(missing.is_empty(), "{}: {missing:X?}", file.display());
    }
}

/// The number of each cheat's lines in one of our exports, in which a blank line stands before each title.
fn lengths_as_written(text: &str) -> Vec<usize> {
    let is_code = |line: &&str| {
        line.starts_with("patch=") || line.len() == 17 && code_lines(line).count() == 1
    };
    let cheats = text
        .split("\n\n")
        .skip(1)
        .filter(|cheat| !cheat.starts_with("Mastercode\n") && !cheat.contains("B4336FA9 4DFEFB79"));
    let with_codes = cheats.filter(|cheat| cheat.trim_end().contains('\n'));
    with_codes.map(|cheat| cheat.lines().skip(1).filter(is_code).count()).collect()
}

#[test]
fn every_export_of_the_corpus_reads_back_as_the_same_cheats() {
    let Some(corpus) = shared("corpus") else { return };
    for format in ["opl", "pnach", "aethersx2", "codebreaker"] {
        let folder = Folder::with_list("");
        folder.run(&["convert", corpus.to_str().unwrap(), "--to", format, "-o", "out"]);
        let files = walkdir::WalkDir::new(folder.path("out")).into_iter().map(Result::unwrap);
        let files: Vec<_> = files.filter(|file| file.file_type().is_file()).collect();
        assert!(files.len() > 500);
        let mut wrong = Vec::new();
        for file in files {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let written = lengths_as_written(&text);
            let lists = library(file.path()).lists;
            let read: Vec<_> =
                lists.iter().flat_map(CheatList::cheats).map(|(_, cheat)| cheat).collect();
            // What only PCSX2 runs is written as it came, and has no lines to compare.
            let is_same = |(cheat, &length): (&&Cheat, &usize)| {
                cheat.fault.is_none() && cheat.lines.len() == length
                    || format == "pnach" && !cheat.pcsx2_lines.is_empty()
            };
            let raw: HashSet<_> = code_lines(&text).collect();
            let mut lines = read.iter().flat_map(|cheat| &cheat.lines);
            let has_its_lines = format != "opl" || lines.all(|line| raw.contains(line));
            if lists.len() != 1
                || read.len() != written.len()
                || !read.iter().zip(&written).all(is_same)
                || !has_its_lines
            {
                wrong.push(file.file_name().to_owned());
            }
        }
        assert!(wrong.is_empty(), "{format}: {wrong:?}");
    }
}
