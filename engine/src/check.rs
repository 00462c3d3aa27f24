//! Judging a cheat as a whole.

use crate::{Action, Fault, Line, Located, Warning, codes};

/// Finds the first reason why a cheat cannot run, and reports the oddities before it to `warn`.
pub fn check(lines: &[Line], mut warn: impl FnMut(Located<Warning>)) -> Result<(), Located<Fault>> {
    let mut writes = false;
    let mut remaining = codes(lines);
    while let Some(code) = remaining.next() {
        let line = code.lines.start;
        let action = code.action.map_err(|what| Located { line, what })?;
        writes |= action.writes();
        if let Some(what) = code.warning {
            warn(Located { line, what });
        }
        if let Action::If { lines: guarded, .. } = action {
            let end = code.lines.end + guarded;
            match remaining.clone().find(|later| later.lines.end >= end) {
                None => warn(Located { line, what: Warning::Overrun }),
                Some(last) if last.lines.end > end => {
                    return Err(Located { line, what: Fault::SplitsCode });
                }
                Some(_) => {}
            }
        }
    }
    writes.then_some(()).ok_or(Located { line: 0, what: Fault::NoEffect })
}
