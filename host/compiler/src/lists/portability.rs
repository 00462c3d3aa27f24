//! What OPL or PCSX2 would run differently from our engine.

use ps2cheat_engine::{Action, Line, codes};

/// Lines that OPL's engine holds.
pub const OPL_LINE_LIMIT: usize = 250;

/// Reports each difference once, at the first line of a valid cheat that has it.
pub fn check(lines: &[Line], mut warn: impl FnMut(usize, &'static str)) {
    if lines.len() > OPL_LINE_LIMIT {
        warn(OPL_LINE_LIMIT, "OPL holds 250 lines, and cuts this cheat off here");
    }
    if lines.iter().all(|line| matches!(line.first, 1..0x3000_0000)) {
        return;
    }
    let mut said = Vec::new();
    for code in codes(lines) {
        let mut at = code.lines.start;
        let difference = match code.action {
            Ok(Action::PointerStore { levels: 2.., .. }) => {
                "OPL follows only the first pointer, and PCSX2 mishandles a null one"
            }
            Ok(Action::StoreOnce { .. }) => "OPL and PCSX2 ignore type A",
            Ok(Action::Delay { .. }) => "OPL and PCSX2 ignore type B, and start at once",
            Ok(Action::Require(_)) => "PCSX2 ignores type C, and in OPL it also stops later cheats",
            _ if let Some(zero) = code.lines.clone().find(|&line| lines[line].first == 0) => {
                at = zero;
                "OPL's loader drops a line that starts with 00000000"
            }
            _ => continue,
        };
        if !said.contains(&difference) {
            said.push(difference);
            warn(at, difference);
        }
    }
}
