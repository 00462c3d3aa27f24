//! The rules for every format: references, master codes and faults.

use super::diagnostic::{Problem, Reporter};
use super::draft::{DraftEntry, DraftGame, DraftLine, Source};
use ps2cheat_blob::{Cheat, Entry, Game, Group, Item, Parameter, Unread};
use ps2cheat_engine::{Action, Hook, Reference, check, codes};

/// Bytes of a map's name that Cheat Device looks at.
const SIGNIFICANT_NAME_LENGTH: usize = 15;

pub fn finish(draft: DraftGame, reporter: &mut Reporter) -> Game {
    let DraftGame { identity, parameters, entries } = draft;
    let mut game = Game { identity, parameters, entries: Vec::with_capacity(entries.len()) };
    let (mut depth, mut enable_code_seen) = (0, false);
    for DraftEntry { title, mut lines } in entries {
        if lines.is_empty() {
            game.entries.push(Entry::new(title, 0, Item::Group(Group::default())));
            depth = 1;
            continue;
        }
        let has_hook = take_hooks(&mut lines, &mut game.identity.hooks);
        let enables = has_hook && !enable_code_seen && is_enable_title(title);
        enable_code_seen |= enables;
        if !lines.is_empty() {
            let cheat = Cheat { enables, ..cheat(&game, title, lines, reporter) };
            game.entries.push(Entry::new(title, depth, Item::Cheat(cheat)));
        }
    }
    game
}

/// "Mastercode" is not among these titles, because OPL files keep their patch under it.
fn is_enable_title(title: &str) -> bool {
    let title = title.to_lowercase();
    ["enable code", "must be on", "(m)"].iter().any(|mark| title.contains(mark))
}

/// Moves the plausible, unconditional master codes of a cheat to `hooks`; true if there were any.
fn take_hooks(lines: &mut Vec<DraftLine>, hooks: &mut Vec<Hook>) -> bool {
    let readable = lines.iter().map_while(|line| line.content.as_ref().ok());
    if !readable.clone().any(|template| matches!(template.line.first >> 28, 0x9 | 0xF)) {
        return false;
    }
    let plain: Vec<_> = readable.map(|template| template.line).collect();
    let is_fixed = |line: &DraftLine| line.content.as_ref().is_ok_and(|t| t.references.is_empty());
    let (mut taken, mut guarded_to) = (Vec::new(), 0);
    for code in codes(&plain) {
        let start = code.lines.start;
        match code.action {
            Ok(Action::If { lines, .. }) => guarded_to = guarded_to.max(code.lines.end + lines),
            Ok(Action::Hook(hook)) if start >= guarded_to && is_fixed(&lines[start]) => {
                taken.push(start);
                if !hooks.contains(&hook) {
                    hooks.push(hook);
                }
            }
            _ => {}
        }
    }
    let mut positions = 0..;
    lines.retain(|_| positions.next().is_some_and(|at| taken.binary_search(&at).is_err()));
    !taken.is_empty()
}

fn cheat(game: &Game, title: &str, lines: Vec<DraftLine>, reporter: &mut Reporter) -> Cheat {
    let mut cheat = Cheat { lines: Vec::with_capacity(lines.len()), ..Cheat::default() };
    let mut fault: Option<(Source, Problem)> = None;
    for draft in &lines {
        if let Err(problem) = add_line(&mut cheat, draft, &game.parameters) {
            let text = draft.source.text.into();
            cheat.unread.push(Unread { position: cheat.lines.len(), text });
            fault.get_or_insert((draft.source, problem));
        }
    }
    if fault.is_none() {
        let verdict = check(&game.fill(&cheat, &[]), |warning| {
            reporter.warn(lines[warning.line].source, format!("\"{title}\": {}", warning.what));
        });
        fault = verdict.err().map(|fault| (lines[fault.line].source, fault.what.into()));
    }
    cheat.fault = fault.map(|(source, problem)| {
        reporter.unusable(source, title, &problem);
        problem.reason
    });
    cheat
}

fn add_line(cheat: &mut Cheat, draft: &DraftLine, parameters: &[Parameter]) -> Result<(), Problem> {
    let template = draft.content.as_ref().map_err(Problem::clone)?;
    let line = cheat.lines.len();
    let references = template.references.iter().map(|named| {
        let parameter = find_parameter(parameters, named.name).ok_or_else(|| Problem {
            reason: format!("this game has no value map called {}", named.name),
            advice: "define it as [Name], followed by lines such as 01=Label",
        })?;
        Ok(Reference { line, word: named.word, parameter, placement: named.placement })
    });
    cheat.references.extend(references.collect::<Result<Vec<_>, Problem>>()?);
    cheat.lines.push(template.line);
    Ok(())
}

/// The parameter called `name`, or else the only one that differs just in case or in the part of
/// a long name that Cheat Device ignores.
fn find_parameter(parameters: &[Parameter], name: &str) -> Option<usize> {
    fn significant(name: &str) -> &[u8] {
        &name.as_bytes()[..name.len().min(SIGNIFICANT_NAME_LENGTH)]
    }
    parameters.iter().position(|parameter| parameter.name == name).or_else(|| {
        let mut similar = (0..parameters.len())
            .filter(|&i| significant(&parameters[i].name).eq_ignore_ascii_case(significant(name)));
        similar.next().filter(|_| similar.next().is_none())
    })
}
