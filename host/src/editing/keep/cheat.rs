//! Keeping a find in memory as a cheat.

use super::list::{games, inserted, moved, stats, write_code};
use super::{Find, Keep};
use crate::editing::text::TextFile;
use anyhow::{Context, Result, bail, ensure};
use ps2cheat_blob::{Game, Serial};
use ps2cheat_engine::WRITABLE;
use ps2cheat_stat::{Encoding, Kind, Reading};

/// The greatest value offered, unless the stat is beyond it already or its type cannot hold it.
const USUAL_MAX: f64 = 999_999.0;
/// The same for a float below 1.
const SMALL_MAX: f64 = 999.0;

impl Keep {
    /// The list's text with the cheat in it, and the lines to show.
    pub(super) fn cheat(&self, file: &TextFile, find: &Find) -> Result<(String, String)> {
        ensure!(
            find.origin.is_memory,
            "a cheat needs a find in memory; keep a save's stat in a .CHT editor"
        );
        ensure!(
            WRITABLE.contains(&(find.reading.offset as u32)),
            "that place is in the console's kernel, where no cheat may write"
        );
        let before = games(file, &file.text)?;
        let game = self.game_among(&before, find)?;
        let empty = Game::default();
        let own = game.unwrap_or(&empty);
        let earlier = stats(own).find(|stat| stat.name.to_lowercase() == self.name.to_lowercase());
        let mut title = self.name.clone();
        let mut first = find.reading;
        let mut later = find.later;
        match (earlier, self.record) {
            (_, Some(2..)) if self.replace && later.is_none() => {
                bail!("--replace takes the first character's place, without --record")
            }
            (Some(earlier), _) if self.replace => return moved(file, &earlier, find.reading),
            (Some(earlier), Some(number @ 2..)) => {
                later = Some((find.reading, number.into()));
                first.offset = earlier.reading.offset;
                title += " by Character";
            }
            (None, Some(_)) if later.is_none() => {
                bail!("keep this stat of the first character first, without --record")
            }
            _ => {}
        }
        let is_taken = own
            .cheats()
            .any(|(index, _)| own.entries[index].title.to_lowercase() == title.to_lowercase());
        let advice = match later {
            Some(_) => "for more characters, widen its range in the list",
            None => "give --replace to move it, or another name",
        };
        ensure!(!is_taken, "the list has a cheat \"{title}\" already; {advice}");

        let mut lines = vec![String::new()];
        if game.is_none() {
            let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
            let name =
                self.title(find).unwrap_or(&stem).replace(char::is_control, " ").replace('"', "'");
            let serial = Serial::parse(&find.origin.serial)
                .map(|serial| format!(" /ID {}", serial.file_name()));
            lines.extend([format!("\"{name}{}\"", serial.unwrap_or_default()), String::new()]);
        }
        // Left in the list's last group, the cheat could be taken for an alternative to those.
        if let Some(last) = own.entries.last() {
            let open = usize::from(last.depth) + usize::from(last.cheat().is_none());
            let is_closed = |ends: &usize| {
                let probe =
                    format!("{}//@cheat probe\n20100000 00000000\n", "//@end\n".repeat(*ends));
                let after = games(file, &inserted(&file.text, game, &probe)).unwrap_or_default();
                let mut lasts = after.iter().filter_map(|game| game.entries.last());
                lasts.any(|entry| entry.title == "probe" && entry.depth == 0)
            };
            let ends = (0..open).find(is_closed).unwrap_or(open);
            lines.splice(..0, vec!["//@end".into(); ends]);
        }
        let codes = self.codes(own, find, first, later, &mut lines)?;
        let titled = [title.clone(), format!("//@cheat {}", serde_json::Value::from(&*title))];
        let attempt = |title_line: &String| {
            let added =
                [&lines[..], std::slice::from_ref(title_line), &codes].concat().join("\n") + "\n";
            let text = inserted(&file.text, game, &added);
            let after = games(file, &text).ok()?;
            let count =
                |games: &[Game]| games.iter().map(|game| game.cheats().count()).sum::<usize>();
            let is_ours = |listed: &Game| {
                game.is_none_or(|game| game.identity == listed.identity)
                    && listed.cheats().any(|(index, cheat)| {
                        let written =
                            listed.fill(cheat, &[]).first().map(|line| line.first & 0x0FFF_FFFF);
                        listed.entries[index].title == title
                            && cheat.fault.is_none()
                            && written == Some(first.offset as u32)
                    })
            };
            (count(&after) == count(&before) + 1 && after.iter().any(is_ours))
                .then_some((text, added))
        };
        titled.iter().find_map(attempt).with_context(|| {
            format!(
                "this would not be a usable cheat in {}:{}",
                file.path.display(),
                [lines.clone(), codes.clone()].concat().join("\n    ")
            )
        })
    }

    /// The game to add to, or none if it is new to the list.
    fn game_among<'a>(&self, games: &'a [Game], find: &Find) -> Result<Option<&'a Game>> {
        Ok(match (&self.game, Serial::parse(&find.origin.serial), games) {
            (Some(title), serial, _) => games.iter().find(|game| {
                game.identity.title.to_lowercase() == title.to_lowercase()
                    && game.identity.serial.zip(serial).is_none_or(|(own, wanted)| own == wanted)
            }),
            (None, serial @ Some(_), _) => games.iter().find(|game| game.identity.serial == serial),
            (None, None, [] | [_]) => games.first(),
            (None, None, _) => bail!("the list has several games; say which with --game TITLE"),
        })
    }

    /// The cheat's code lines. The ranges and maps that they need are added to `definitions`.
    fn codes(
        &self,
        game: &Game,
        find: &Find,
        first: Reading,
        later: Option<(Reading, usize)>,
        definitions: &mut Vec<String>,
    ) -> Result<Vec<String>> {
        let offset = first.offset;
        let kind = first.kind;
        if !first.is_native() {
            ensure!(
                later.is_none() && self.map.is_none(),
                "a code cannot fill in {kind} here; keep it in a .CHT editor"
            );
            eprintln!(
                "note: a code cannot fill in {kind} here, so this cheat holds one value; --max sets it"
            );
            let bytes =
                kind.encode(self.max.map_or(find.value, |max| max.value)).unwrap_or_default();
            return Ok((offset..)
                .zip(bytes)
                .map(|(at, byte)| format!("{} {byte:08X}", write_code(at, 1)))
                .collect());
        }
        let fresh = |wish: &str| {
            let stem: String = wish.chars().filter(char::is_ascii_alphanumeric).collect();
            let stem =
                if stem.starts_with(char::is_alphabetic) { stem } else { format!("Value{stem}") };
            let mut names =
                std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}{n}")));
            names
                .find(|name| game.parameters.iter().all(|p| !p.name.eq_ignore_ascii_case(name)))
                .unwrap_or_default()
        };
        let mut address = write_code(offset, kind.size());
        if let Some((twin, number)) = later {
            let distance = twin.offset.saturating_sub(offset);
            let steps = number.max(2) - 1;
            ensure!(
                distance > 0 && distance % steps == 0,
                "this place cannot be in record {number}"
            );
            let name = fresh(&format!("{}Character", self.name));
            definitions.extend([
                format!("[{name}]"),
                format!("range 1 to {number}"),
                String::new(),
            ]);
            address += &format!("+${{{name}}}*{:X}", distance / steps);
        }
        let name = self.map.clone().unwrap_or_else(|| fresh(&self.name));
        if self.map.is_none() {
            definitions.extend([format!("[{name}]"), self.range(kind, find.value)?, String::new()]);
        } else if game.parameters.iter().all(|parameter| parameter.name != name) {
            let map = self
                .copied_map()?
                .with_context(|| format!("the game has no map [{name}]; --from copies one"))?;
            definitions.push(format!("[{name}]"));
            let entry = |(value, label): &(u32, String)| {
                format!("//@entry {value:02X} {}", serde_json::Value::from(&**label))
            };
            definitions.extend(map.entries.iter().map(entry).chain([String::new()]));
        }
        Ok(vec![match 4 - kind.size() {
            0 => format!("{address} ${name}"),
            spare => format!("{address} {}${{{name}}}", "00".repeat(spare)),
        }])
    }

    fn range(&self, kind: Kind, now: f64) -> Result<String> {
        let nines = 10f64.powf((now.abs() + 1.0).log10().ceil()) - 1.0;
        // A small float needs fine steps, and a range has only so many.
        let is_small = now != 0.0 && now.abs() < 1.0;
        let usual = if is_small { SMALL_MAX } else { USUAL_MAX };
        let most = self.max.map_or(usual.max(nines).min(*kind.range().end()), |max| max.value);
        let least = self
            .min
            .map_or(if now < 0.0 { (-nines).max(*kind.range().start()) } else { 0.0 }, |min| {
                min.value
            });
        ensure!(least <= most, "--min is above --max");
        let own = if is_small { 10f64.powf(now.abs().log10().floor() - 1.0) } else { 0.1 };
        let finest =
            [self.min, self.max].into_iter().flatten().map(|limit| limit.unit).fold(own, f64::min);
        let coarsest = 10f64.powf(((most - least) / f64::from(u32::MAX)).log10().ceil());
        let (step, decimals) = match kind.encoding() {
            Encoding::Float => (finest.max(coarsest), -finest.log10().round() as usize),
            _ => (1.0, 0),
        };
        let now = least
            + ((now - least) / step).round().clamp(0.0, ((most - least) / step + 1e-6).floor())
                * step;
        Ok(format!(
            "range {least:.decimals$} to {most:.decimals$} step {step:.decimals$} default {now:.decimals$}"
        ))
    }
}
