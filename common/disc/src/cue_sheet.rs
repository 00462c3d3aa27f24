//! Cue sheets, which name the files of a CD's tracks.

/// The file of the first track, as the `sheet` spells it.
pub fn cue_sheet_file(sheet: &str) -> Option<&str> {
    sheet.split(['\r', '\n']).find_map(|line| {
        let (command, rest) = line.trim().split_once(char::is_whitespace)?;
        if !command.eq_ignore_ascii_case("FILE") {
            return None;
        }
        let rest = rest.trim_start();
        let name = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next().unwrap_or(quoted),
            None => rest.rsplit_once(char::is_whitespace).map_or(rest, |(name, _kind)| name),
        };
        Some(name.trim())
    })
}
