//! `stat keep`.

mod cheat;
mod codes;
pub mod list;
mod stat;

use super::checksums::{Checksums, Survey};
use super::report::check_is_for_number;
use super::state::State;
use super::text::TextFile;
use crate::lists;
use crate::output::{print, until_fresh};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use ps2cheat_blob::Values as ListValues;
use ps2cheat_stat::editor::Map;
use ps2cheat_stat::{Candidate, File, Kind, Number, Origin, Reading, Shown};
use std::path::PathBuf;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Keep {
    /// What to call the stat
    name: String,
    /// A .CHT editor, or for a find in memory a cheat list; it is made if it does not exist
    #[arg(long, short = 'o', value_name = "FILE")]
    to: PathBuf,
    /// Which candidate, if several are left. Give two for the same stat of two characters
    #[arg(long = "candidate", value_name = "N", value_delimiter = ',')]
    candidates: Vec<usize>,
    /// Which of the candidate's types, if not the first
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<Kind>,
    /// The least value to offer
    #[arg(long, value_name = "NUMBER")]
    min: Option<Shown>,
    /// The greatest value to offer
    #[arg(long, value_name = "NUMBER")]
    max: Option<Shown>,
    /// Take the values from this value map
    #[arg(long, value_name = "NAME", conflicts_with_all = ["min", "max"])]
    map: Option<String>,
    /// The cheat list to copy that map from
    #[arg(long, value_name = "LIST", requires = "map")]
    from: Option<PathBuf>,
    /// The find belongs to this character, counted from 1; keep the first one's without this
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    record: Option<u16>,
    /// Move a stat of this name that was kept before
    #[arg(long)]
    replace: bool,
    /// The game's title, for a new editor or to choose in a list
    #[arg(long, value_name = "TITLE")]
    game: Option<String>,
    #[command(flatten)]
    checksums: Checksums,
    #[command(flatten)]
    state: State,
}

/// What is to be kept.
struct Find<'a> {
    reading: Reading,
    value: f64,
    /// The same stat of a later character, and which that is.
    later: Option<(Reading, usize)>,
    file: &'a str,
    origin: &'a Origin,
    /// The save that it was last seen in, and what is known of that one's checksums.
    save: &'a [File],
    survey: Survey,
}

impl Keep {
    pub fn run(mut self) -> Result<()> {
        self.state.check_no_trial()?;
        self.name = self.name.trim().into();
        ensure!(
            !self.name.is_empty() && !self.name.contains(char::is_control),
            "a name is one line of text"
        );
        let search = self.state.search()?;
        check_is_for_number(&search)?;
        let all = search.candidates().unwrap_or_default();
        let mut chosen = match self.candidates[..] {
            [] if all.len() == 1 => vec![&all[0]],
            [] => bail!(
                "several candidates are left; narrow the search, try `ps2cheat stat trial`, or give --candidate N"
            ),
            [_, _, _, ..] => bail!("give at most two candidates"),
            _ => {
                let numbered = |&n: &usize| {
                    all.get(n.wrapping_sub(1))
                        .with_context(|| format!("`ps2cheat stat list` has no candidate {n}"))
                };
                self.candidates.iter().map(numbered).collect::<Result<_>>()?
            }
        };
        chosen.sort_by_key(|candidate| candidate.readings[0].offset);
        let first = chosen[0];
        let second = chosen.get(1).copied();
        ensure!(
            second.is_none_or(|second| second.file == first.file),
            "those are in different files"
        );
        let (reading, twin) = self.reading(first, second)?;
        let find = Find {
            reading,
            value: first.value,
            later: twin.map(|twin| (twin, self.record.unwrap_or(2).into())),
            file: &search.files().nth(first.file).context("the search is damaged")?.name,
            origin: &search.origin,
            save: search.looks(first.file).last().map_or(&[], Vec::as_slice),
            survey: Survey::of_search(&search, first.file),
        };

        let (added, written) = until_fresh(|| self.add(&find))?;
        print(|out| writeln!(out, "{}", added.trim()))?;
        eprintln!("{written}");
        let narrower =
            first.readings.iter().filter(|other| other.kind.size() < reading.kind.size());
        if let (Some(other), None) = (narrower.into_iter().next(), self.kind) {
            eprintln!(
                "note: it may be as narrow as {}; `ps2cheat stat trial` tells, and --type chooses",
                other.kind
            );
        }
        Ok(())
    }

    /// Adds `find` to the file. Returns the lines to show, and what became of the file.
    fn add(&self, find: &Find) -> Result<(String, String)> {
        let file = TextFile::open_or_new(&self.to)?;
        let suffix = self.to.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            suffix != "pnach",
            "a pnach cannot hold a range; keep the find in a .txt list, then `ps2cheat convert --to pnach`"
        );
        let is_cht = suffix == "cht";
        let has_stats = file.editor().is_ok_and(|editor| !editor.stats.is_empty());
        let may_become_one = !is_cht && find.origin.is_memory && !file.text.contains('\0');
        let is_list = !has_stats && (list::has_cheats(&file) || may_become_one);
        ensure!(
            is_list || is_cht || has_stats || file.text.is_empty(),
            "{} is not an editor or a text list, so it is left as it is",
            self.to.display()
        );
        let (text, added) =
            if is_list { self.cheat(&file, find)? } else { self.stat(&file, find)? };
        Ok((added, file.save(&text)?))
    }

    /// The likeliest reading that has the type and holds the limits asked for, and its twin.
    fn reading(
        &self,
        first: &Candidate,
        second: Option<&Candidate>,
    ) -> Result<(Reading, Option<Reading>)> {
        let limits = || [self.min, self.max].into_iter().flatten().map(|limit| limit.value);
        let fitting = first.readings.iter().filter(|reading| {
            self.kind.is_none_or(|kind| kind == reading.kind)
                && limits().all(|limit| reading.kind.holds(limit))
        });
        let with_twin = |&reading: &Reading| match second {
            Some(second) => Some((
                reading,
                Some(*second.readings.iter().find(|twin| twin.kind == reading.kind)?),
            )),
            None => Some((reading, None)),
        };
        fitting.filter_map(with_twin).next().ok_or_else(|| {
            let describe = |Reading { kind, .. }: &Reading| {
                format!(
                    "{kind} ({} to {})",
                    Number(*kind.range().start()),
                    Number(*kind.range().end())
                )
            };
            anyhow!(
                "that fits none of the candidate's types: {}",
                Vec::from_iter(first.readings.iter().map(describe)).join(", ")
            )
        })
    }

    fn title<'a>(&'a self, find: &'a Find) -> Option<&'a str> {
        self.game.as_deref().or(Some(&*find.origin.title).filter(|title| !title.is_empty()))
    }

    /// The map that `--map` and `--from` name.
    fn copied_map(&self) -> Result<Option<Map>> {
        let (Some(name), Some(path)) = (&self.map, &self.from) else { return Ok(None) };
        let library = lists::load(std::slice::from_ref(path), &Default::default(), None)?;
        let is_meant =
            |title: &str| self.game.as_ref().is_none_or(|game| game.eq_ignore_ascii_case(title));
        let games = library.games.iter().filter(|game| is_meant(&game.identity.title));
        let maps = games.flat_map(|game| &game.parameters).filter_map(|parameter| match &parameter
            .values
        {
            ListValues::Map(entries) if parameter.name.eq_ignore_ascii_case(name) => Some(entries),
            _ => None,
        });
        let [entries] = Vec::from_iter(maps)[..] else {
            bail!(
                "{} has no map [{name}], or has one for several games; --game chooses",
                path.display()
            )
        };
        let entries =
            entries.iter().map(|entry| (entry.value, entry.label.replace(char::is_control, " ")));
        Ok(Some(Map { name: name.clone(), entries: entries.collect() }))
    }
}
