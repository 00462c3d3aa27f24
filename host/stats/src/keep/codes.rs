//! The code lines of a kept cheat, and the range that they take their value from.

use super::list::write_code;
use super::{FoundStat, KeepRequest};
use crate::{Encoding, KeepError, Result, StatKind, StatReading};
use ps2cheat_files::{Tone, ensure};
use ps2cheat_list::CheatList;

/// The greatest value offered, unless the stat is beyond it already or its type cannot hold it.
const USUAL_MAX: f64 = 999_999.0;
/// The same for a float below 1.
const SMALL_MAX: f64 = 999.0;

impl KeepRequest {
    /// The cheat's code lines. The ranges and maps that they need are added to `definitions`.
    pub(super) fn codes(
        &self,
        game: &CheatList,
        find: &FoundStat,
        first: StatReading,
        later: Option<(StatReading, usize)>,
        definitions: &mut Vec<String>,
    ) -> Result<Vec<String>> {
        let offset = first.offset;
        let kind = first.kind;
        if !first.is_native() {
            ensure!(later.is_none() && self.map.is_none(), KeepError::NoCode(kind));
            let note = format!(
                "a code cannot fill in {kind} here, so this cheat holds one value: the greatest that is given, or else the present one"
            );
            find.observer.tell(Tone::Note, &note);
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
            ensure!(distance > 0 && distance % steps == 0, KeepError::NotInRecord(number));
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
            let map = self.copied_map()?.ok_or_else(|| KeepError::NoMap(name.clone()))?;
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

    fn range(&self, kind: StatKind, now: f64) -> Result<String> {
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
        ensure!(least <= most, KeepError::LimitsCrossed);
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
