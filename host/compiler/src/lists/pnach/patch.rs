//! One `patch=place,cpu,address,type,data` line.

use crate::lists::draft::{Content, DraftLine, Role, Template};
use crate::lists::hex::hex;
use crate::lists::lines::SourceLine;
use crate::lists::problem::Problem;
use crate::lists::reporter::Reporter;
use crate::lists::text::{find_code, word};
use ps2cheat_engine::{Line, RAM_SIZE, Word};
use ps2cheat_list::Identity;

/// The lines of the patch that has these `fields`.
pub fn parse<'a>(fields: &str, source: SourceLine<'a>) -> Vec<DraftLine<'a>> {
    if let Some((role, line)) = usual_patch(fields) {
        return vec![DraftLine { source, content: line.into(), role }];
    }
    let broken = |problem: Problem| (Role::Extended, vec![problem.into()]);
    let (role, contents) = try_parse(fields).unwrap_or_else(broken);
    contents.into_iter().map(|content| DraftLine { source, content, role }).collect()
}

/// A quick reading of the two forms that nearly all patches have.
fn usual_patch(fields: &str) -> Option<(Role, Line)> {
    let (address, rest) = fields.strip_prefix("1,EE,")?.split_at_checked(8)?;
    let (kind, data) = rest.split_at_checked(rest.len().checked_sub(8)?)?;
    let line = Line::new(hex(address)?, hex(data)?);
    match kind {
        ",extended," => Some((Role::Extended, line)),
        ",word," if line.first.is_multiple_of(4) => {
            let store = stores(in_ram(line.first).ok()?, &line.second.to_le_bytes()).pop()?;
            Some((Role::PlainWrite, store))
        }
        _ => None,
    }
}

/// Plain writes of a small number that run into the next, as when `word` is written for `byte`.
#[derive(Default)]
pub struct Overlaps<'a> {
    /// Each one's address, size, value and line.
    writes: Vec<(u32, u32, u32, SourceLine<'a>)>,
}

impl<'a> Overlaps<'a> {
    pub fn add(&mut self, fields: &str, source: SourceLine<'a>) {
        let mut fields = fields.split(',').map(str::trim).skip(2);
        let address = fields.next().and_then(hex);
        let size = match fields.next() {
            Some("word") => 4,
            Some("short") => 2,
            _ => return,
        };
        if let Some((address, value)) = address.zip(fields.next().and_then(hex)) {
            self.writes.push((address, size, value, source));
        }
    }

    pub fn report(mut self, list: &Identity, reporter: &mut Reporter) {
        self.writes.sort_by_key(|write| write.0);
        for pair in self.writes.windows(2) {
            let (address, size, value, source) = pair[0];
            let gap = pair[1].0 - address;
            if (1..size).contains(&gap) && value >> (8 * gap) == 0 {
                let meant = if value <= 0xFF && gap % 2 == 1 { "byte" } else { "short" };
                let next = pair[1].3.number;
                let message =
                    format!("this overlaps the patch on line {next}; `{meant}` was probably meant");
                reporter.warn_of_game(source, list, message);
            }
        }
    }
}

fn try_parse(fields: &str) -> Result<(Role, Vec<Content<'static>>), Problem> {
    let malformed = |what: &str| {
        Problem::new(
            format!("this patch has {what}"),
            "write it as patch=1,EE,00123456,word,00000063",
        )
    };
    let fields: Vec<_> = fields.splitn(5, ',').map(str::trim).collect();
    let [place, cpu, address, kind, data] = fields[..] else {
        return Err(malformed("fewer than five fields"));
    };
    let once = match place {
        "0" | "3" => true,
        "1" | "2" => false,
        _ => return Err(malformed("a place other than 0 to 3")),
    };
    match cpu.to_ascii_uppercase().as_str() {
        "EE" => {}
        "IOP" => return Err(no_equivalent("it patches the I/O processor")),
        _ => return Err(malformed("a processor other than EE or IOP")),
    }
    let has_seven_digits = address.len() == 7;
    let later = data.split([';', '#']).next().and_then(|data| data.split_once([' ', '\t']));
    if later.is_some_and(|(_, later)| later.contains("patch=") || find_code(later).is_some()) {
        return Err(malformed("another code on its line"));
    }
    let (data, after) = data.split_once([' ', '\t', ';', '#']).unwrap_or((data, ""));
    if data.len() < 8
        && after
            .split(' ')
            .next()
            .is_some_and(|more| hex(more).is_some() && data.len() + more.len() == 8)
    {
        return Err(malformed("a space in its data"));
    }
    let address = digits(address).and_then(|digits| hex(low(digits, 8).filter(|l| l.0)?.1));
    let address = address.ok_or_else(|| malformed("an address that is not hex"))?;
    let data = digits(data);
    let data = data.ok_or_else(|| malformed("no data"))?;
    let kind = kind.to_ascii_lowercase();
    let extended = kind == "extended";
    // Each digit has then moved down a place, which makes any type a byte's store.
    if extended
        && has_seven_digits
        && hex(data).is_some_and(|value| value > 0xFF)
        && address >> 24 > 0
    {
        return Err(malformed("seven digits in its address"));
    }
    let size = match kind.trim_start_matches("be") {
        "byte" => 1,
        "short" => 2,
        "word" | "extended" => 4,
        "double" => 8,
        "bytes" if data.len() % 2 == 0 => data.len() / 2,
        "bytes" => return Err(malformed("half a byte")),
        _ => return Err(malformed("an unknown type")),
    };
    let data = format!("{:0>1$}", low(data, 2 * size).map_or(data, |low| low.1), 2 * size);
    let bytes = (0..size).map(|at| Some(hex(data.get(2 * at..2 * at + 2)?)? as u8));
    let contents = match bytes.collect::<Option<Vec<_>>>() {
        Some(bytes) if extended => {
            vec![
                Line::new(address, bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)))
                    .into(),
            ]
        }
        Some(mut bytes) => {
            if kind != "bytes" && !kind.starts_with("be") {
                bytes.reverse();
            }
            stores(in_ram(address)?, &bytes).into_iter().map(Content::from).collect()
        }
        None => {
            let first = if extended { address } else { size.ilog2() << 28 | in_ram(address)? };
            let is_one_number = size <= 4 && kind != "bytes" && !kind.starts_with("be");
            let blank = if is_one_number { with_blanks(first, &data) } else { None };
            vec![blank.ok_or_else(|| malformed("data that is not hex"))?]
        }
    };
    let role = if once {
        Role::AtStart
    } else if extended {
        Role::Extended
    } else {
        Role::PlainWrite
    };
    Ok((role, contents))
}

pub fn no_equivalent(what: &str) -> Problem {
    Problem::new(
        format!("{what}, which has no equivalent on a console"),
        "use this patch in PCSX2 itself",
    )
    .only_for_pcsx2()
}

fn digits(field: &str) -> Option<&str> {
    Some(field.strip_prefix("0x").unwrap_or(field))
        .filter(|digits| !digits.is_empty() && digits.is_ascii())
}

/// The last `count` digits, and whether those before them are zeros. `None` if they are not digits.
fn low(digits: &str, count: usize) -> Option<(bool, &str)> {
    let (high, low) = digits.split_at(digits.len().saturating_sub(count));
    high.bytes()
        .all(|byte| byte.is_ascii_hexdigit())
        .then(|| (high.bytes().all(|b| b == b'0'), low))
}

/// A plain patch has a virtual address, and RAM shows at several.
fn in_ram(address: u32) -> Result<u32, Problem> {
    let offset = address & 0x0FFF_FFFF;
    let is_ram = matches!(address >> 28, 0x0 | 0x2 | 0x3 | 0x8 | 0xA) && offset < RAM_SIZE;
    is_ram.then_some(offset).ok_or_else(|| {
        Problem::new(
            format!("{address:08X} is not in RAM"),
            "if this is a raw code, give it the type extended",
        )
        .only_for_pcsx2()
    })
}

/// The fewest aligned stores that put `bytes` at `address`.
pub fn stores(mut address: u32, mut bytes: &[u8]) -> Vec<Line> {
    let mut lines = Vec::new();
    while !bytes.is_empty() {
        let kind = address.trailing_zeros().min(bytes.len().ilog2()).min(2);
        let (value, rest) = bytes.split_at(1 << kind);
        let value = value.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        lines.push(Line::new(kind << 28 | address, value));
        address += 1 << kind;
        bytes = rest;
    }
    lines
}

fn with_blanks(first: u32, data: &str) -> Option<Content<'static>> {
    let padded = format!("{data:0>8}");
    let mut references = Vec::new();
    let second = word(&padded, Word::Second, &mut references).filter(|_| !padded.contains('$'))?;
    Some(Content::Code(Template { line: Line::new(first, second), references }).borrowed_from(""))
}
