//! Open PS2 Loader's `CHT/<boot file>.cht`.

use super::lower::{Engine, enabling_tests, lower};
use super::text::is_plain_title;
use super::{File, Job, one_line, titled};
use crate::lists::portability::OPL_LINE_LIMIT;
use crate::select::exclusive_groups;
use anyhow::{Context, Result, anyhow, ensure};
use ps2cheat_blob::{Identity, Values};
use ps2cheat_engine::Hook;
use std::collections::HashSet;
use std::fmt::Write;

const HOOK_LIMIT: usize = 5;
/// Hooks and codes together that OPL hands to its engine, and the titles that it holds.
const HANDOVER_LIMIT: usize = 254;
const TITLE_LIMIT: usize = 250;
const TITLE_LENGTH: usize = 120;

/// The file for the disc `identity`, whose hooks it takes.
pub fn write(job: &mut Job, identity: &Identity) -> Result<File> {
    let serial = identity.serial.context(
        "OPL finds a list by the disc's serial, which this one lacks; \
         give --against GAME.iso, or --link \"TITLE=SLUS-12345\"",
    )?;
    let hooks = identity.hooks.iter().filter(|hook| matches!(hook, Hook::Checked { .. }));
    let hooks: Vec<_> = hooks.take(HOOK_LIMIT).collect();
    ensure!(
        !hooks.is_empty(),
        "OPL runs nothing without a type 9 master code, and no input has one for this revision of {serial}; \
         add a list that does, such as a pack of master codes, or give --against GAME.iso"
    );
    let mut text =
        format!("\"{} /ID {}\"\n", spell(&identity.title).replace('"', "'"), serial.file_name());
    identity.checksum.iter().try_for_each(|checksum| writeln!(text, "//ELF CRC {checksum:08X}"))?;
    text += "\nMastercode\n";
    hooks.iter().try_for_each(|hook| writeln!(text, "{}", hook.line()))?;

    let game = job.game;
    let tests = enabling_tests(game).map_err(|reason| anyhow!(reason))?;
    let (room, mut lines, mut titles) = (OPL_LINE_LIMIT.min(HANDOVER_LIMIT - hooks.len()), 0, 1);
    let mut groups_used = HashSet::new();
    for request in std::mem::take(&mut job.requests) {
        let (entry, cheat) = (request.entry, job.cheat(request.entry));
        let picks = match request.complete(game) {
            Err(error) if job.is_exact => return Err(error),
            Err(_) => {
                let maps = cheat.parameters().into_iter().map(|index| &game.parameters[index]);
                let mut maps = maps.filter(|parameter| matches!(parameter.values, Values::Map(_)));
                let name = maps.next().map_or("MAP", |parameter| &parameter.name);
                job.omit(
                    entry,
                    &format!("OPL has no value maps; choose with --pick {name}=LABEL"),
                )?;
                continue;
            }
            Ok(choice) => choice.picks,
        };
        // OPL switches everything on, so an either-or group gets only its first cheat.
        if !job.is_exact && exclusive_groups(game, entry).any(|group| !groups_used.insert(group)) {
            job.omit(
                entry,
                "OPL would run it together with its alternatives; choose with --cheat",
            )?;
            continue;
        }
        match lower(game, cheat, &picks, &tests, Engine::Opl) {
            Ok(lowered) if lowered.lines.is_empty() => {}
            Ok(lowered) => {
                (lines, titles) = (lines + lowered.lines.len(), titles + 1);
                if lines <= room {
                    let title = title(&game.entries[entry].title, &job.labels(cheat, &picks));
                    writeln!(text, "\n{title}")?;
                    lowered.lines.iter().try_for_each(|line| writeln!(text, "{line}"))?;
                }
            }
            Err(reason) => job.omit(entry, &reason)?,
        }
    }
    ensure!(
        lines <= room,
        "it takes {lines} lines, and OPL holds {room}; choose fewer with --cheat"
    );
    ensure!(titles <= TITLE_LIMIT, "OPL holds {TITLE_LIMIT} titles; choose fewer with --cheat");
    ensure!(titles > 1 || game.cheats().next().is_none(), "none of its cheats can be exported");
    Ok(File { name: format!("CHT/{}.cht", serial.file_name()), text })
}

/// OPL starts a comment at any `#` or `//`, and splits long lines.
fn spell(text: &str) -> String {
    let line = one_line(&text.replace('#', "No."));
    line[..line.floor_char_boundary(TITLE_LENGTH)].trim_end().into()
}

fn title(title: &str, labels: &[String]) -> String {
    let title = spell(&titled(title, labels));
    let looks_like_code =
        title.chars().all(|c| c.is_ascii_hexdigit() || c == ' ') && title.len() >= 16;
    let is_visible = title.contains(|c: char| c.is_ascii_graphic());
    if is_plain_title(&title) && is_visible && !looks_like_code {
        title
    } else {
        format!("Cheat {title}")
    }
}
