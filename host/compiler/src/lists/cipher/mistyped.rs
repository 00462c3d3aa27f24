//! Telling a raw code with a wrong digit from an enciphered one.

use crate::lists::draft::DraftEntry;
use crate::lists::problem::Problem;
use ps2cheat_cipher::{Verdict, is_in_range, plausibility};
use ps2cheat_engine::{Line, check};

/// How close two addresses are for one to bear the other out.
const NEAR: u32 = 0x1_0000;
/// Bits of evidence from which a line looks raw by itself.
const USUAL: i32 = 15;
/// Cheats on either side whose addresses count.
const NEIGHBOURS: usize = 2;

/// Which line of the cheat at `index` has a wrong digit, if the cheats around it are raw. Where a cipher
/// makes sense of it too, the digits that are left must put it beside one of their addresses.
pub fn find(cheats: &[Vec<Line>], verdicts: &[Verdict], index: usize) -> Option<usize> {
    let has_reading = match &verdicts[index] {
        Verdict::Raw => return None,
        Verdict::Read(reading) if reading.is_declared => return None,
        Verdict::Read(_) => true,
        Verdict::Doubtful(readings) => !readings.is_empty(),
    };
    let around = index.saturating_sub(NEIGHBOURS)..cheats.len().min(index + NEIGHBOURS + 1);
    if around.clone().any(|other| other != index && verdicts[other] != Verdict::Raw) {
        return None;
    }
    let own = &cheats[index];
    let at = own.iter().position(|line| !is_in_range(&[*line]) && line.first >> 28 < 3)?;
    let mut mended = own.clone();
    mended[at].first &= !Line::SPARE_BITS;
    if is_in_range(own) || check(&mended, |_| {}).is_err() {
        return None;
    }
    let mut others = cheats[around].iter().flatten().filter(|&&line| line != own[at]).peekable();
    let distance = |line: &Line| (line.first & 0xFF_FFFF).abs_diff(own[at].first & 0xFF_FFFF);
    let is_usual = !has_reading && plausibility(&mended[at..=at]) >= USUAL;
    let is_borne_out =
        others.peek().is_some() && (is_usual || others.any(|line| distance(line) < NEAR));
    is_borne_out.then_some(at)
}

/// Makes `cheat` unusable because of its code line `at`.
pub fn refuse(cheat: &mut DraftEntry, at: usize) {
    let Some(line) = cheat.lines.iter().filter(|line| line.template().is_some()).nth(at) else {
        return;
    };
    let word = line.line_or_nothing().first;
    let reason = format!("{word:08X} is not a PS2 address, and seems to have a mistyped digit");
    let advice = "in a raw code the second digit is 0 or 1; compare the line with its source";
    cheat.refuse(line.source, Problem::new(reason, advice));
}
