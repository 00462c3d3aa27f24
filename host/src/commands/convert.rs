//! `convert`.

use super::Source;
use crate::backup;
use crate::disc::Disc;
use crate::export::{self, File, Job};
use crate::lists::fold;
use crate::output::{counted, spare, write_whole};
use crate::select::{Selection, describe_game};
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use ps2cheat_blob::{Game, Identity, Serial};
use rayon::{ThreadPoolBuilder, prelude::*};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

/// Omissions shown in full before the summary.
const OMISSIONS_SHOWN: usize = 10;
/// Bytes that one run may write for other programs.
const EXPORT_LIMIT: usize = 256 << 20;
/// Files written at once. Each mostly waits for the disk.
const WRITERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Our own syntax, which loses nothing
    Text,
    /// CHT/SLUS_123.45.cht, for Open PS2 Loader
    Opl,
    /// SLUS-12345_89ABCDEF.pnach, for PCSX2
    Pnach,
}

#[derive(Args)]
#[command(mut_arg("cheats", |cheats| cheats.required(false)))]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// A file for text; a folder for opl and pnach, unless it ends in .cht or .pnach
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Turn runs of cheats that differ in one value into one cheat with a map
    #[arg(long)]
    fold: bool,
    /// Take the serial, the checksum and if need be a master code from this disc image or ELF
    #[arg(long, value_name = "GAME")]
    against: Option<PathBuf>,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        self.against.iter().try_for_each(|game| spare(game, &self.output))?;
        let disc = self.against.as_deref().map(Disc::open).transpose()?;
        let mut library = self.source.load(&self.output)?;
        if self.fold {
            let folded: usize = library.games.iter_mut().map(fold).sum();
            eprintln!("folded {} into maps", counted(folded, "cheat"));
        }
        let mut games: Vec<_> = self.selection.games(&library.games)?.iter().collect();
        if let Some(disc) = disc.as_ref().filter(|_| games.len() > 1) {
            games.retain(|game| {
                let fit = disc.fit(&game.identity);
                !fit.signs.is_empty() && fit.doubts.is_empty()
            });
            ensure!(!games.is_empty(), "no list is known to suit that game; name one with --game");
        }
        if self.to == Format::Text {
            return self.write_text(&games, disc.as_ref());
        }
        games.retain(|game| game.cheats().next().is_some() || library.games.len() == 1);
        let (files, omissions) = self.export(&games, &library.games, disc.as_ref())?;
        warn_of(&omissions);
        if omissions.len() > OMISSIONS_SHOWN {
            eprintln!(
                "and {} more; --game shows those of one game",
                omissions.len() - OMISSIONS_SHOWN
            );
        }
        ensure!(!files.is_empty(), "nothing can be exported");
        ensure!(omissions.is_empty() || !self.source.strict, "not everything can be exported");
        self.write_files(&files)
    }

    fn write_text(&self, games: &[&Game], disc: Option<&Disc>) -> Result<()> {
        let mut text = String::new();
        for &game in games {
            let mut changed = None;
            if let Some(disc) = disc {
                changed =
                    Some(Game { identity: on_disc(game.identity.clone(), disc)?, ..game.clone() });
            }
            if self.selection.narrows() {
                let game = changed.as_ref().unwrap_or(game);
                changed = Some(export::excerpt(game, self.selection.requests(game)?));
            }
            export::text::write(&mut text, changed.as_ref().unwrap_or(game));
        }
        write_whole(&self.output, text.as_bytes())?;
        eprintln!("wrote {}: {}", self.output.display(), counted(games.len(), "game"));
        Ok(())
    }

    /// The files by name, and what had to be left out of them.
    fn export(
        &self,
        games: &[&Game],
        all: &[Game],
        disc: Option<&Disc>,
    ) -> Result<(BTreeMap<String, String>, Vec<String>)> {
        let mut by_serial = HashMap::<Option<Serial>, Vec<&Identity>>::new();
        all.iter().for_each(|game| {
            by_serial.entry(game.identity.serial).or_default().push(&game.identity)
        });
        let (mut files, mut omissions, mut size) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), 0);
        for game in games {
            let mut job =
                Job::new(game, self.selection.requests(game)?, self.selection.names_cheats());
            let file = identity(game, &by_serial, disc).and_then(|identity| match self.to {
                Format::Opl => export::opl::write(&mut job, &identity),
                _ => export::pnach::write(&mut job, &identity),
            });
            let name = describe_game(&game.identity);
            omissions.extend(job.omissions.iter().map(|omission| format!("{name}: {omission}")));
            match file {
                Ok(File { name: file, text }) => {
                    size += text.len();
                    files.entry(file).or_default().push((name, text));
                }
                Err(error) if games.len() > 1 => {
                    omissions.push(format!("{name} is left out: {error}"))
                }
                Err(error) => {
                    warn_of(&omissions);
                    return Err(error.context(format!("cannot export {name}")));
                }
            }
            ensure!(
                size <= EXPORT_LIMIT,
                "the files would pass the limit of {} MB",
                EXPORT_LIMIT >> 20
            );
        }
        let only = |(file, mut lists): (String, Vec<(String, String)>)| {
            if lists.len() > 1 {
                let names: Vec<_> = lists.drain(..).map(|(name, _)| name).collect();
                let advice = "choose one with --game, or join them with --link";
                omissions.push(format!("{} would all be {file}; {advice}", names.join(" and ")));
            }
            Some((file, lists.pop()?.1))
        };
        Ok((files.into_iter().filter_map(only).collect(), omissions))
    }

    fn write_files(&self, files: &BTreeMap<String, String>) -> Result<()> {
        let suffix = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let is_file = (suffix == "cht" || suffix == "pnach") && !self.output.is_dir();
        ensure!(
            !is_file || files.len() == 1,
            "there are {} files to write; give a folder",
            files.len()
        );
        let in_cht = self.output.file_name().is_some_and(|name| name.eq_ignore_ascii_case("CHT"));
        let path = |name: &str| match is_file {
            true => self.output.clone(),
            false => self.output.join(if in_cht { name.trim_start_matches("CHT/") } else { name }),
        };
        let paths: Vec<_> = files.keys().map(|name| path(name)).collect();
        paths.iter().try_for_each(|path| self.source.inputs.protect(path))?;
        let texts: Vec<_> = files.values().collect();
        let write = |(path, text): (&PathBuf, &String)| write_file(path, text, is_file);
        let writers = ThreadPoolBuilder::new().num_threads(WRITERS.min(paths.len())).build()?;
        writers.install(|| paths.par_iter().zip(texts).try_for_each(write))?;
        match &paths[..] {
            [path] => eprintln!("wrote {}", path.display()),
            _ => eprintln!("wrote {} files in {}", paths.len(), self.output.display()),
        }
        Ok(())
    }
}

fn warn_of(omissions: &[String]) {
    omissions.iter().take(OMISSIONS_SHOWN).for_each(|omission| eprintln!("warning: {omission}"));
}

/// A file that the user did not name may hold cheats of their own, so it is backed up.
fn write_file(path: &Path, text: &str, is_named: bool) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    if !is_named && path.is_file() {
        let old = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        if old == text.as_bytes() {
            return Ok(());
        }
        let backup = backup::keep(path, &old)?;
        eprintln!("the earlier {} is now {}", path.display(), backup.display());
    }
    write_whole(path, text.as_bytes())
}

/// A list's identity, completed from the user's disc, which it must not contradict.
fn on_disc(identity: Identity, disc: &Disc) -> Result<Identity> {
    if let Some(doubt) = disc.fit(&identity).doubts.first() {
        bail!("{doubt}");
    }
    Ok(Identity {
        serial: disc.serial.or(identity.serial),
        checksum: Some(disc.program.checksum()),
        ..identity
    })
}

/// A game's identity, with the hooks of the other lists for its serial. A hook checks the word that
/// it replaces, so one from another revision does no harm.
fn identity(
    game: &Game,
    by_serial: &HashMap<Option<Serial>, Vec<&Identity>>,
    disc: Option<&Disc>,
) -> Result<Identity> {
    let mut identity = game.identity.clone();
    if let Some(disc) = disc {
        identity = on_disc(identity, disc)?;
    }
    let others = by_serial.get(&identity.serial).filter(|_| identity.serial.is_some());
    for other in others.into_iter().flatten() {
        if other.checksum.zip(identity.checksum).is_none_or(|(theirs, ours)| theirs == ours) {
            identity.hooks.extend(&other.hooks);
        }
    }
    if let Some(disc) = disc.filter(|disc| !identity.hooks.iter().any(|hook| disc.has(hook))) {
        identity.hooks.extend(disc.usual_hook());
    }
    identity.hooks = crate::lists::distinct(identity.hooks);
    identity.hooks.sort_by_key(|hook| disc.is_some_and(|disc| !disc.has(hook)));
    Ok(identity)
}
