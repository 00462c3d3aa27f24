//! The rules for every format: ciphers, blanks, nesting, master codes and faults.

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, Role};
use super::lines::SourceLine;
use super::problem::Problem;
use super::references::{Resolver, too_wide, try_values};
use super::sink::{Sink, Unkept};
use super::{blanks, cipher, comments, needs, pnach, portability, remarks};
use crate::ReadError;
use ps2cheat_engine::{Action, Fault, Hook, Line, Located, Warning, check, codes};
use ps2cheat_list::{Cheat, CheatList, Entry, FoundIn, Group, Item, Origin, Unread};

/// Groups inside one another. Deeper ones stand beside the last of these.
const DEPTH_LIMIT: usize = 32;
/// Maps and ranges that one cheat may use.
const PARAMETER_LIMIT: usize = 64;

/// The groups that are open.
#[derive(Default)]
struct OpenGroups {
    groups: usize,
    under_heading: bool,
}

impl OpenGroups {
    fn depth(&self) -> u8 {
        (self.groups + usize::from(self.under_heading)).min(DEPTH_LIMIT) as u8
    }

    /// Opens a group or a heading, and returns its own depth.
    fn open(&mut self, kind: EntryKind) -> u8 {
        let depth = self.groups.min(DEPTH_LIMIT - 1) as u8;
        self.under_heading = kind == EntryKind::Plain;
        self.groups += usize::from(!self.under_heading);
        depth
    }
}

impl Sink<'_> {
    /// `theme` is what the folder of the game's file says that its patches are for.
    pub fn add(&mut self, mut draft: DraftGame, theme: Option<&str>) -> Result<(), ReadError> {
        draft.cipher = draft.cipher.or(self.cipher);
        remarks::find_titles(&mut draft.entries);
        comments::split(&mut draft, theme);
        cipher::decipher(&mut draft, &mut self.reporter);
        comments::rejoin(&mut draft);
        if draft.is_pnach {
            pnach::translate(&mut draft, &mut self.reporter);
        }
        blanks::fill(&mut draft, &mut self.reporter);
        remarks::make_notes(&mut draft.entries);
        let DraftGame { identity, parameters, entries, is_pnach, found_in: file_kind, .. } = draft;
        let resolver = Resolver::new(&parameters);
        let mut list = CheatList { identity, parameters, entries: Vec::new() };
        let is_wanted = self.wants_entries(&list.identity)
            || entries.iter().any(|entry| !entry.needs.is_empty());
        if is_wanted {
            list.entries.reserve_exact(entries.len());
        }
        let mut unkept = Unkept::default();
        let mut nesting = OpenGroups::default();
        let mut enable_code_seen = false;
        let mut cheat_seen = false;
        // That of the patch whose parts these are.
        let mut patch_depth = None;
        let mut wishes = Vec::new();
        for mut entry in entries {
            let (depth, item) = if entry.kind == EntryKind::End {
                nesting =
                    OpenGroups { groups: nesting.groups.saturating_sub(1), under_heading: false };
                continue;
            } else if entry.lines.is_empty() {
                let group =
                    if let EntryKind::Group(group) = entry.kind { group } else { Group::default() };
                (nesting.open(entry.kind), Item::Group(group))
            } else {
                let has_hook =
                    entry.fault.is_none() && take_hooks(&mut entry.lines, &mut list.identity.hooks);
                // A pnach has no master code for its enable code to stand beside.
                let leads_a_pnach = is_pnach && !cheat_seen;
                cheat_seen = true;
                entry.enables |= (has_hook || leads_a_pnach)
                    && !enable_code_seen
                    && is_enable_title(&entry.title)
                    && !entry.lines.iter().any(DraftLine::has_references);
                enable_code_seen |= entry.enables;
                if entry.lines.is_empty() {
                    continue;
                }
                let Some(cheat) = self.cheat(&list, &resolver, &mut entry) else { continue };
                (nesting.depth(), Item::Cheat(cheat))
            };
            let DraftEntry { title, note, author, found_in, needs, .. } = entry;
            for (source, name) in needs {
                wishes.push(needs::NeedsLine { entry: list.entries.len(), source, name });
            }
            let mut entry = Entry { note, author, ..Entry::new(title, depth, item) };
            patch_depth = patch_depth.filter(|&outer| outer < depth);
            if let Some(found_in) = found_in {
                entry.found_in = found_in;
            } else if file_kind != FoundIn::LIST
                && patch_depth.is_none()
                && entry.patch_kind().is_some()
            {
                entry.found_in = file_kind;
            }
            patch_depth = patch_depth.or(entry.item.goes_on_together().then_some(depth));
            if is_wanted {
                list.entries.push(entry);
            } else {
                unkept.count(&entry);
            }
        }
        list.identity.hooks = distinct(list.identity.hooks);
        needs::resolve(&mut list, &wishes, &mut self.reporter);
        self.keep(list, unkept)
    }

    /// `None` for commented codes that turn out faulty: they stay comments.
    fn cheat(
        &mut self,
        list: &CheatList,
        resolver: &Resolver,
        entry: &mut DraftEntry,
    ) -> Option<Cheat> {
        let lines = Vec::with_capacity(entry.lines.len());
        let mut cheat =
            Cheat { lines, enables: entry.enables, origin: entry.origin, ..Cheat::default() };
        let mut fault = entry.fault.take().map(|fault| *fault);
        for draft in &entry.lines {
            if let Err(mut problem) = add_line(&mut cheat, draft, resolver) {
                let text = problem.line.take().unwrap_or_else(|| draft.source.text.into());
                cheat.unread.push(Unread { position: cheat.lines.len(), text });
                fault.get_or_insert((draft.source, problem));
            }
        }
        let fault = fault.or_else(|| self.judge(list, &cheat, entry).err());
        if fault.is_some() && entry.origin == Origin::SwitchedOff {
            return None;
        }
        cheat.pcsx2_lines = std::mem::take(&mut entry.pcsx2_settings);
        // Our lines cannot say that a patch is also for the game's start, or for when it is switched on.
        let has_other_place =
            |line: &str| line.starts_with("patch=2") || line.starts_with("patch=3");
        let says_more = match &fault {
            Some((_, problem)) => problem.is_only_on_console,
            None => {
                !entry.pcsx2_patches.is_empty() && entry.pcsx2_patches.lines().any(has_other_place)
            }
        };
        if says_more {
            cheat.pcsx2_lines += &entry.pcsx2_patches;
        }
        cheat.fault = fault.map(|(source, problem)| {
            self.reporter.unusable(source, &list.identity, &entry.title, &problem);
            problem.reason
        });
        Some(cheat)
    }

    /// Checks a cheat all of whose lines were read.
    fn judge<'a>(
        &mut self,
        list: &CheatList,
        cheat: &Cheat,
        entry: &DraftEntry<'a>,
    ) -> Result<(), (SourceLine<'a>, Problem)> {
        let source = |line: usize| entry.lines[line].source;
        let mut used: Vec<_> = cheat.references.iter().map(|r| r.parameter).collect();
        used.sort_unstable();
        used.dedup();
        if used.len() > PARAMETER_LIMIT {
            let reason = format!("it uses more than {PARAMETER_LIMIT} maps and ranges");
            return Err((source(0), Problem::new(reason, "split it into several cheats")));
        }
        let filled = (!used.is_empty()).then(|| list.fill(cheat, &[]));
        let lines = filled.as_ref().unwrap_or(&cheat.lines);
        let mut warn = |line, what: &dyn std::fmt::Display| {
            if entry.origin != Origin::SwitchedOff {
                self.reporter.warn_of_cheat(source(line), &list.identity, &entry.title, what);
            }
        };
        check_lines(lines, cheat.enables, |warning| warn(warning.line, &warning.what)).map_err(
            |fault| (source(fault.line), cipher::explain(fault.what, lines[fault.line]).into()),
        )?;
        if filled.is_some() {
            try_values(list, cheat).map_err(|(line, problem)| (source(line), problem))?;
            for index in used {
                let parameter = &list.parameters[index];
                let line =
                    cheat.references.iter().find(|r| r.parameter == index).map_or(0, |r| r.line);
                for column in 0..=parameter.columns.len() as u8 {
                    match too_wide(parameter, column, cheat.room_for(index, column)) {
                        Ok(None) => {}
                        Ok(Some(what)) => warn(line, &what),
                        Err(problem) => return Err((source(line), problem)),
                    }
                }
            }
        }
        // A pnach's patches for the game's start are written back as such.
        if self.options.checks_portability && entry.lines[0].role != Role::AtStart {
            portability::check(lines, |line, what| warn(line, &what));
        }
        Ok(())
    }
}

/// As [`check`], but a cheat that `enables` its list need not write if it holds the others back.
pub fn check_lines(
    lines: &[Line],
    enables: bool,
    warn: impl FnMut(Located<Warning>),
) -> Result<(), Located<Fault>> {
    let holds_back = |action| matches!(action, Ok(Action::Require(_) | Action::Delay { .. }));
    match check(lines, warn) {
        Err(Located { what: Fault::NoEffect, .. })
            if enables && codes(lines).any(|code| holds_back(code.action)) =>
        {
            Ok(())
        }
        result => result,
    }
}

/// "Mastercode" is not among these titles, because OPL files keep their patch under it.
fn is_enable_title(title: &str) -> bool {
    const MARKS: [&str; 13] = [
        "enable code",
        "must be on",
        "(m)",
        "<m>",
        "[m]",
        "マスターコード",
        "必须码",
        "必須碼",
        "마스터 코드",
        "мастер код",
        "мастеркод",
        "codigo maestro",
        "codigo mestre",
    ];
    let title = title.to_lowercase().replace('-', " ").replace('ó', "o");
    MARKS.iter().any(|mark| title.contains(mark))
}

/// Each hook once, in order of first appearance.
pub fn distinct(mut hooks: Vec<Hook>) -> Vec<Hook> {
    let mut seen = std::collections::BTreeSet::new();
    hooks.retain(|&hook| seen.insert(hook));
    hooks
}

/// Moves the plausible, unconditional master codes of a cheat to `hooks`; true if there were any.
fn take_hooks(lines: &mut Vec<DraftLine>, hooks: &mut Vec<Hook>) -> bool {
    let readable = lines.iter().map_while(DraftLine::template);
    if !readable.clone().any(|template| matches!(template.line.first >> 28, 0x9 | 0xF)) {
        return false;
    }
    let plain: Vec<_> = readable.map(|template| template.line).collect();
    let is_fixed = |line: &DraftLine| line.template().is_some_and(|t| t.references.is_empty());
    let mut taken = Vec::new();
    let mut guarded_to = 0;
    for code in codes(&plain) {
        let start = code.lines.start;
        match code.action {
            Ok(Action::If { lines, .. }) => guarded_to = guarded_to.max(code.lines.end + lines),
            Ok(Action::Hook(hook)) if start >= guarded_to && is_fixed(&lines[start]) => {
                taken.push(start);
                hooks.push(hook);
            }
            _ => {}
        }
    }
    let mut positions = 0..;
    lines.retain(|_| positions.next().is_some_and(|at| taken.binary_search(&at).is_err()));
    !taken.is_empty()
}

fn add_line(cheat: &mut Cheat, draft: &DraftLine, resolver: &Resolver) -> Result<(), Problem> {
    let template = match &draft.content {
        Content::Code(template) => template,
        Content::Broken(problem) => return Err((**problem).clone()),
        Content::Max(_) => {
            let reason = "an Action Replay MAX line was not translated";
            return Err(Problem::new(reason, "use the raw form of this code"));
        }
    };
    if !template.references.is_empty() {
        let references = template.references.iter().map(|r| resolver.resolve(r, cheat.lines.len()));
        cheat.references.extend(references.collect::<Result<Vec<_>, _>>()?);
    }
    cheat.lines.push(template.line);
    Ok(())
}
