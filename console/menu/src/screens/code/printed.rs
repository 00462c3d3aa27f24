//! From the symbols of a printed code to its raw lines.

use alloc::{format, string::String, vec::Vec};
use ps2cheat_cipher::{Verdict, decide, max};
use ps2cheat_engine::{Line, check};

/// How a code's lines are spelt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `AAAAAAAA VVVVVVVV`.
    Hex,
    /// `XXXX-XXXX-XXXXX`.
    Max,
}

/// Raw lines, and the device that they were printed for.
type Decrypted = (Vec<Line>, Option<&'static str>);

impl Form {
    /// Symbols in a line.
    pub fn symbols(self) -> usize {
        match self {
            Self::Hex => 16,
            Self::Max => max::SYMBOLS,
        }
    }

    /// The mark between a line's groups, and the symbols that it stands before.
    fn breaks(self) -> (char, &'static [usize]) {
        match self {
            Self::Hex => (' ', &[8]),
            Self::Max => ('-', &[4, 8]),
        }
    }

    /// Where in a line the symbol `index` is shown.
    pub fn column(self, index: usize) -> usize {
        index + self.breaks().1.iter().filter(|&&start| start <= index).count()
    }

    /// The line that `symbols` start with, with dots for those that are missing.
    pub fn spelt(self, symbols: &str) -> String {
        let (mark, starts) = self.breaks();
        let mut text = String::new();
        let padded = symbols.chars().chain(core::iter::repeat('·'));
        for (index, symbol) in padded.take(self.symbols()).enumerate() {
            if starts.contains(&index) {
                text.push(mark);
            }
            text.push(symbol);
        }
        text
    }

    /// The error is for the player.
    pub fn read(self, symbols: &str) -> Result<Decrypted, String> {
        let width = self.symbols();
        if symbols.is_empty() || !symbols.len().is_multiple_of(width) {
            return Err(format!("Line {} needs all {width} digits.", symbols.len() / width + 1));
        }
        let rows = (0..symbols.len()).step_by(width).map(|start| &symbols[start..start + width]);
        let (lines, device) = match self {
            Self::Hex => read_hex(rows)?,
            Self::Max => read_max(rows)?,
        };
        check(&lines, |_| {})
            .map_err(|fault| format!("Line {}: {}.", fault.line + 1, fault.what))?;
        Ok((lines, device))
    }
}

fn read_hex<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Decrypted, String> {
    let word = |digits| u32::from_str_radix(digits, 16).unwrap_or_default();
    let typed: Vec<_> = rows.map(|row| Line::new(word(&row[..8]), word(&row[8..]))).collect();
    match &decide(core::slice::from_ref(&typed), None)[..] {
        [Verdict::Read(reading)] => Ok((reading.raw_lines(), Some(reading.scheme.device()))),
        [Verdict::Doubtful(readings)] if let Some(reading) = readings.first() => {
            let line = reading.lines.iter().flatten().next().copied().unwrap_or_default();
            Err(format!("Unsure. As {}, it starts {line}.", reading.scheme.device()))
        }
        _ => Ok((typed, None)),
    }
}

fn read_max<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Decrypted, String> {
    let mut bits = Vec::new();
    for (row, number) in rows.zip(1..) {
        bits.push(max::bits(row.as_bytes()).ok_or_else(|| format!("Line {number} is mistyped."))?);
    }
    let translation = max::translate(&bits).map_err(|error| format!("Not kept: {error}."))?;
    Ok((translation.lines, Some("Action Replay MAX")))
}
