//! Keeping a find in memory as a cheat.

use super::list::{checksum_line, games, inserted, moved, sections, stats, with_checksum};
use super::{FoundStat, KeepRequest};
use crate::{KeepError, Result, TextFile};
use ps2cheat_engine::WRITABLE;
use ps2cheat_files::{Tone, ensure};
use ps2cheat_list::{CheatList, Identity, Serial};
use std::ops::Range;

impl KeepRequest {
    /// The list's text with the cheat in it, and the lines to show.
    pub(super) fn cheat(&self, file: &TextFile, find: &FoundStat) -> Result<(String, String)> {
        ensure!(find.origin.is_memory, KeepError::NotInMemory);
        ensure!(WRITABLE.contains(&(find.reading.offset as u32)), KeepError::InKernel);
        let before = games(file, &file.text)?;
        let index = self.game_among(&before, find)?;
        let (text, added) = self.cheat_of(file, &before, index, find)?;
        let lacks_checksum = index.is_none_or(|index| before[index].identity.checksum.is_none());
        let marked = match (index, find.origin.checksum) {
            (Some(index), Some(checksum)) if lacks_checksum => {
                with_checksum(file, &text, index, checksum)
            }
            (_, None) if lacks_checksum => {
                let note = "the game's CRC is not known, so a pnach of this needs the game's disc";
                find.observer.tell(Tone::Note, note);
                None
            }
            _ => None,
        };
        Ok((marked.unwrap_or(text), added))
    }

    /// The same for the game `index` of those that the list had `before`, or for a new one.
    fn cheat_of(
        &self,
        file: &TextFile,
        before: &[CheatList],
        index: Option<usize>,
        find: &FoundStat,
    ) -> Result<(String, String)> {
        let game = index.map(|index| &before[index]);
        let empty = CheatList::default();
        let own = game.unwrap_or(&empty);
        let earlier = stats(own).find(|stat| stat.name.to_lowercase() == self.name.to_lowercase());
        let mut title = self.name.clone();
        let mut first = find.reading;
        let mut later = find.later;
        match (earlier, self.record) {
            (_, Some(2..)) if self.replace && later.is_none() => {
                return Err(KeepError::MovesLaterRecord.into());
            }
            (Some(earlier), _)
                if self.replace
                    && let Some(index) = index =>
            {
                return moved(file, index, &earlier, find.reading);
            }
            (Some(earlier), Some(number @ 2..)) => {
                later = Some((find.reading, number.into()));
                first.offset = earlier.reading.offset;
                title += " by Character";
            }
            (None, Some(_)) if later.is_none() => return Err(KeepError::FirstRecordMissing.into()),
            _ => {}
        }
        let is_taken = own
            .cheats()
            .any(|(index, _)| own.entries[index].title.to_lowercase() == title.to_lowercase());
        let taken = match later {
            Some(_) => KeepError::RecordsTaken(title.clone()),
            None => KeepError::Taken(title.clone()),
        };
        ensure!(!is_taken, taken);

        let mut lines = vec![String::new()];
        if game.is_none() {
            let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
            let name =
                self.title(find).unwrap_or(&stem).replace(char::is_control, " ").replace('"', "'");
            let serial = Serial::parse(&find.origin.serial)
                .map(|serial| format!(" /ID {}", serial.file_name()));
            lines.push(format!("\"{name}{}\"", serial.unwrap_or_default()));
            lines.extend(find.origin.checksum.map(checksum_line));
            lines.push(String::new());
        }
        let is_own = |section: &Range<usize>| {
            let alone = games(file, &file.text[section.clone()]).unwrap_or_default();
            matches!(&alone[..], [only] if only.identity == own.identity)
        };
        let mut sections = sections(&file.text, game);
        let end = sections.remove(sections.iter().position(is_own).unwrap_or(0)).end;
        // Left in the list's last group, the cheat could be taken for an alternative to those.
        if let Some(last) = own.entries.last() {
            let open = usize::from(last.depth) + usize::from(last.cheat().is_none());
            let is_closed = |ends: &usize| {
                let probe =
                    format!("{}//@cheat probe\n20100000 00000000\n", "//@end\n".repeat(*ends));
                let after = games(file, &inserted(&file.text, end, &probe)).unwrap_or_default();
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
            let text = inserted(&file.text, end, &added);
            let after = games(file, &text).ok()?;
            let count =
                |games: &[CheatList]| games.iter().map(|game| game.cheats().count()).sum::<usize>();
            let is_ours = |listed: &CheatList| {
                game.is_none_or(|game| game.identity == listed.identity)
                    && listed.cheats().any(|(index, cheat)| {
                        let written =
                            listed.fill(cheat, &[]).first().map(|line| line.first & 0x0FFF_FFFF);
                        listed.entries[index].title == title
                            && cheat.fault.is_none()
                            && written == Some(first.offset as u32)
                    })
            };
            (count(&after) == count(before) + 1 && after.iter().any(is_ours))
                .then_some((text, added))
        };
        titled.iter().find_map(attempt).ok_or_else(|| {
            let listing = [lines.clone(), codes.clone()].concat().join("\n    ");
            KeepError::Unusable { path: file.path.clone(), listing }.into()
        })
    }

    /// The index of the game to add to, or none if it is new to the list.
    fn game_among(&self, games: &[CheatList], find: &FoundStat) -> Result<Option<usize>> {
        let serial = Serial::parse(&find.origin.serial);
        let checksum = find.origin.checksum;
        ensure!(
            self.game.is_some() || serial.is_some() || checksum.is_some() || games.len() < 2,
            KeepError::GameNeeded
        );
        let may_be_it = |own: &Identity| {
            let is_named = match &self.game {
                Some(title) => own.title.to_lowercase() == title.to_lowercase(),
                None if serial.is_some() => own.serial == serial,
                None => games.len() == 1 || own.checksum == checksum,
            };
            is_named
                && own.serial.zip(serial).is_none_or(|(own, wanted)| own == wanted)
                && own.checksum.zip(checksum).is_none_or(|(own, wanted)| own == wanted)
        };
        let mut fitting =
            Vec::from_iter((0..games.len()).filter(|&index| may_be_it(&games[index].identity)));
        // What is known to be this disc comes before what only may be.
        let doubt = |&index: &usize| {
            let own = &games[index].identity;
            [
                checksum.is_none() || own.checksum != checksum,
                serial.is_none() || own.serial != serial,
            ]
        };
        fitting.sort_by_key(doubt);
        if let [first, second, ..] = &fitting[..] {
            ensure!(
                doubt(first) != doubt(second)
                    || games[*first].identity.serial == games[*second].identity.serial,
                KeepError::SeveralDiscs
            );
        }
        Ok(fitting.first().copied())
    }
}
