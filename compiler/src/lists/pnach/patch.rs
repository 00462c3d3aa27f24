//! One `patch=place,cpu,address,type,data` line.

use crate::lists::draft::{Content, DraftLine, DraftReference, Target, Template};
use crate::lists::hex::hex;
use crate::lists::lines::SourceLine;
use crate::lists::problem::Problem;
use crate::lists::text::word;
use ps2cheat_engine::{Line, RAM_SIZE, Word};

pub struct Patch<'a> {
    /// Whether it is applied only when the game starts.
    pub once: bool,
    /// Whether it is a raw code's line, which conditions count and skip.
    pub extended: bool,
    pub lines: Vec<DraftLine<'a>>,
}

impl<'a> Patch<'a> {
    pub fn parse(fields: &str, source: SourceLine<'a>) -> Self {
        Self::try_parse(fields, source).unwrap_or_else(|problem| Self::broken(problem, source))
    }

    /// A line that only an emulator can carry out.
    pub fn foreign(what: &str, source: SourceLine<'a>) -> Self {
        Self::broken(no_equivalent(what), source)
    }

    fn broken(problem: Problem, source: SourceLine<'a>) -> Self {
        Self {
            once: false,
            extended: true,
            lines: vec![DraftLine { source, content: problem.into() }],
        }
    }

    pub fn has_blank(&self) -> bool {
        self.lines.iter().any(DraftLine::has_blank)
    }

    fn try_parse(fields: &str, source: SourceLine<'a>) -> Result<Self, Problem> {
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
        let address = digits(address).and_then(|digits| hex(low(digits, 8).filter(|l| l.0)?.1));
        let address = address.ok_or_else(|| malformed("an address that is not hex"))?;
        let data = digits(data.split([' ', '\t', ';', '#']).next().unwrap_or(data));
        let data = data.ok_or_else(|| malformed("no data"))?;
        let kind = kind.to_ascii_lowercase();
        let extended = kind == "extended";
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
                    Line::new(
                        address,
                        bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)),
                    )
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
        let lines = contents.into_iter().map(|content| DraftLine { source, content }).collect();
        Ok(Self { once, extended, lines })
    }
}

pub fn no_equivalent(what: &str) -> Problem {
    Problem::new(
        format!("{what}, which has no equivalent on a console"),
        "use this patch in PCSX2 itself",
    )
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
    let mut found = Vec::new();
    let second = word(&padded, Word::Second, &mut found)?;
    let references =
        found.into_iter().map(|DraftReference { word, target, placement }| match target {
            Target::Blank(symbol) => {
                Some(DraftReference { word, target: Target::Blank(symbol), placement })
            }
            _ => None,
        });
    Some(Content::Code(Template {
        line: Line::new(first, second),
        references: references.collect::<Option<_>>()?,
    }))
}
