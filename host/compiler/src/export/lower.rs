//! Rewriting a cheat in the codes that another engine runs just as our engine runs the original.

use super::Obstacle;
use crate::Recipient;
use ps2cheat_engine::guards::{Part, assemble};
use ps2cheat_engine::{Action, Comparison, Line, Operation, Series, Test, Width, codes};
use ps2cheat_list::{Cheat, CheatList, Pick};

/// Lines that one cheat may grow to.
const LINE_LIMIT: usize = 20_000;

#[derive(Default)]
pub struct Lowered {
    /// Stores for when the game starts.
    pub once: Vec<Line>,
    pub lines: Vec<Line>,
}

impl Lowered {
    pub fn is_empty(&self) -> bool {
        self.once.is_empty() && self.lines.is_empty()
    }

    pub fn append(&mut self, more: Self) {
        self.once.extend(more.once);
        self.lines.extend(more.lines);
    }
}

/// The type C lines of a list's enable code, which guard its other cheats.
pub fn enabling_tests(list: &CheatList) -> Result<Vec<Line>, Obstacle> {
    let Some(cheat) = list.enable_code().and_then(|entry| list.entries[entry].cheat()) else {
        return Ok(Vec::new());
    };
    let lines = list.fill(cheat, &[]);
    let mut tests = Vec::new();
    let mut guarded_to = 0;
    for code in codes(&lines) {
        match code.action {
            Ok(Action::If { lines, .. }) => guarded_to = guarded_to.max(code.lines.end + lines),
            Ok(Action::Require(_)) if code.lines.start < guarded_to => {
                return Err(Obstacle::GuardedEnableCode);
            }
            Ok(Action::Require(_)) => tests.push(lines[code.lines.start]),
            _ => {}
        }
    }
    Ok(tests)
}

/// A cheat with its `picks` filled in, under the `tests` of its enable code, as `recipient` must have it.
pub fn lower(
    list: &CheatList,
    cheat: &Cheat,
    picks: &[Pick],
    tests: &[Line],
    recipient: Recipient,
) -> Result<Lowered, Obstacle> {
    if let Some(fault) = &cheat.fault {
        return Err(Obstacle::Unusable(fault.clone()));
    }
    if let Some(position) = list.too_wide(cheat, picks) {
        let parameter = &list.parameters[cheat.parameters()[position]];
        let value = parameter.label(picks[position]).into();
        return Err(Obstacle::TooWide { name: parameter.name.clone(), value });
    }
    let lines = [if cheat.enables { &[] } else { tests }, &list.fill(cheat, picks)].concat();
    crate::lists::check_lines(&lines, cheat.enables, |_| {})
        .map_err(|fault| Obstacle::Unusable(fault.what.to_string()))?;
    let cannot = |what| Obstacle::Cannot { by: recipient, what };
    let mut once = Vec::new();
    let mut parts = Vec::new();
    let mut guarded_to = 0;
    let mut count = 0;
    for code in codes(&lines) {
        let part = match code.action.map_err(|fault| Obstacle::Unusable(fault.to_string()))? {
            Action::If { test, .. } if recipient == Recipient::AetherSx2 && is_bitwise(test) => {
                return Err(cannot("test single bits"));
            }
            Action::If { test, lines } => Part::Guard { test, end: code.lines.end + lines },
            Action::Require(test) => Part::Guard { test, end: lines.len() },
            Action::StoreOnce { .. } if recipient.has_opls_engine() => {
                return Err(cannot("write only once"));
            }
            Action::StoreOnce { width: Width::Byte | Width::Half, .. }
                if recipient == Recipient::CodeBreaker =>
            {
                return Err(cannot("write less than a word only once"));
            }
            Action::StoreOnce { .. } if code.lines.start < guarded_to => {
                return Err(cannot("write once under a condition"));
            }
            Action::StoreOnce { address, width, value } => {
                once.push(Line::store(address, width, value));
                Part::Lines(Vec::new())
            }
            action => Part::Lines(rewrite(action, recipient).map_err(cannot)?),
        };
        match &part {
            Part::Guard { end, .. } => guarded_to = guarded_to.max(*end),
            Part::Lines(lines) => count += lines.len(),
        }
        if count > LINE_LIMIT {
            return Err(Obstacle::TooManyLines { limit: LINE_LIMIT });
        }
        parts.push((code.lines.start, part));
    }
    let lines = assemble(parts, lines.len()).map_err(Obstacle::Needs)?;
    Ok(Lowered { once, lines })
}

fn is_bitwise(test: Test) -> bool {
    matches!(test.comparison, Comparison::Nand | Comparison::And | Comparison::Nor | Comparison::Or)
}

/// No line may start with a word of zero, which OPL's loader drops.
fn rewrite(action: Action, recipient: Recipient) -> Result<Vec<Line>, &'static str> {
    Ok(match action {
        Action::Store { address, width, value } => vec![Line::store(address, width, value)],
        Action::Modify { address, width, operation } => modify(address, width, operation),
        Action::Series(series) => rewrite_series(series, recipient),
        Action::Copy { source, destination, length } => {
            vec![Line::new(0x5000_0000 | source, length), Line::new(destination, 0)]
        }
        Action::PointerStore { levels: 2.., .. } if recipient.has_opls_engine() => {
            return Err("follow more than one pointer");
        }
        Action::PointerStore { base, width, value, levels, operands } => {
            let mut lines = [&[Line::new(0x6000_0000 | base, value)], operands].concat();
            lines[1].first = width.bytes().ilog2() << 16 | levels as u32;
            if levels == 1 {
                return Ok(lines);
            }
            // After a null first pointer, PCSX2 would run the offsets as codes.
            let test = Test {
                address: base + 2,
                width: Width::Half,
                comparison: Comparison::Unequal,
                value: 0,
            };
            assemble(vec![(0, Part::Guard { test, end: 2 }), (1, Part::Lines(lines))], 2)?
        }
        Action::Delay { passes: 1.. } => return Err("make one cheat wait, as type B does"),
        _ => Vec::new(),
    })
}

fn modify(address: u32, width: Width, operation: Operation) -> Vec<Line> {
    let size = width.bytes().ilog2();
    let (kind, operand) = match operation {
        Operation::Add(0) => return Vec::new(),
        Operation::Add(amount) if width == Width::Word => {
            return vec![Line::new(0x3040_0000, address), Line::new(amount, 0)];
        }
        Operation::Add(amount) => {
            return vec![Line::new(0x3000_0000 | size << 21 | amount & width.mask(), address)];
        }
        Operation::Or(operand) => (0, operand),
        Operation::And(operand) => (2, operand),
        Operation::Xor(operand) => (4, operand),
    };
    vec![Line::new(0x7000_0000 | address, (kind + size) << 20 | operand)]
}

fn rewrite_series(series: Series, recipient: Recipient) -> Vec<Line> {
    let Series { address, width, count, stride, value, step } = series;
    let first = Line::store(address, width, value);
    if width == Width::Word && (value != 0 || !recipient.has_opls_engine()) {
        vec![Line::new(0x4000_0000 | address, count << 16 | (stride / 4)), Line::new(value, step)]
    } else if count > 3
        && step == 0
        && stride == width.bytes()
        && recipient != Recipient::CodeBreaker
    {
        // A copy goes up one byte at a time, so it repeats the element that it starts on.
        vec![
            first,
            Line::new(0x5000_0000 | address, (count - 1) * stride),
            Line::new(address + stride, 0),
        ]
    } else if count > 3 && step != 0 && width == Width::Word {
        let rest = Series { address: address + stride, count: count - 1, value: step, ..series };
        [vec![first], rewrite_series(rest, recipient)].concat()
    } else {
        series.stores().map(|(address, value)| Line::store(address, width, value)).collect()
    }
}
