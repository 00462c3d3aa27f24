//! The saves in a ZIP: packed ones, those on cards, and folders of loose files.

use super::holder::{container_of, saves_in};
use super::{HeldSave, LARGEST_HOLDER, SaveError, folder, format_for, is_named_as_card};
use crate::{Attempt, Observer, Result};
use ps2cheat_archive::{Zip, ZipMember};
use ps2cheat_saves::folder_card::FolderCardFile;
use ps2cheat_saves::{Damage, ICON_SYS};
use std::collections::BTreeMap;
use std::path::Path;

/// Whether the names in the ZIP `bytes` are those of saves or cards.
pub fn has_saves(bytes: &[u8]) -> bool {
    let is_save = |name: &str| {
        let path = Path::new(name);
        format_for(path).is_some()
            || is_named_as_card(path)
            || save_folder(name).is_some_and(|folder| super::game_of(last_part(folder)).is_some())
    };
    Zip::open(bytes).is_ok_and(|zip| members(&zip).iter().any(|(name, _)| is_save(name)))
}

fn members<'a>(zip: &'a Zip) -> Vec<(String, &'a ZipMember)> {
    let named =
        |member: &'a ZipMember| (String::from_utf8_lossy(&member.name).replace('\\', "/"), member);
    let all = zip.members.iter().map(named);
    all.filter(|(name, _)| !name.split('/').any(folder::is_hidden_work)).collect()
}

/// The folder that the member `name` shows to be a save.
fn save_folder(name: &str) -> Option<&str> {
    name.strip_suffix(ICON_SYS)?.strip_suffix('/')
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// The saves in the ZIP `path`, which holds `bytes`. Other members are passed over.
pub fn saves(path: &Path, bytes: &[u8], observer: &dyn Observer) -> Result<Vec<HeldSave>> {
    let zip = Zip::open(bytes).map_err(SaveError::from)?;
    let members = members(&zip);
    let total = members.iter().fold(0u64, |total, (_, member)| total.saturating_add(member.size));
    ensure!(total <= LARGEST_HOLDER, SaveError::TooLarge);
    let folders = members.iter().filter_map(|(name, _)| save_folder(name));
    let mut folders: BTreeMap<_, _> = folders.map(|folder| (folder, Vec::new())).collect();
    let mut saves = Vec::new();
    for (name, member) in &members {
        let place = path.join(name.trim_start_matches('/'));
        let contents =
            zip.read(member).map_err(SaveError::from).or_cannot("read", name.as_ref())?;
        let owner = name.match_indices('/').map(|(at, _)| &name[..at]);
        let owner = owner.rev().find(|folder| folders.contains_key(folder));
        if let Some(owner) = owner {
            let file =
                FolderCardFile { path: name[owner.len() + 1..].into(), contents: contents.into() };
            folders.entry(owner).or_default().push(file);
            continue;
        }
        let found = match container_of(&place, &contents, observer) {
            Ok(None) => continue,
            Ok(Some(container)) => saves_in(&place, container, &contents),
            Err(_) => Err(Damage::Packing),
        };
        let name = last_part(name).into();
        saves.extend(
            found.unwrap_or_else(|damage| vec![HeldSave { path: place, name, save: Err(damage) }]),
        );
    }
    for (name, mut stored) in folders {
        let place = path.join(name.trim_start_matches('/'));
        folder::leave_out_backups(&mut stored, &place, observer);
        saves.push(folder::of_files(place, last_part(name).into(), &stored));
    }
    Ok(saves)
}
