//! The second half of "Test this console": counting the engine's passes from inside a program.

use super::combination::Combination;
use super::self_test::SUBJECTS;
use super::{Context, Screen, Transition};
use crate::draw::theme::{LEFT, RIGHT};
use crate::draw::{Mark, Note, Painter, Rect, Row, atlas};
use crate::input::Press;
use crate::state::State;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_handover::Controls;

/// Frames that are let go by before a count, and those that are counted.
const SETTLING_FRAMES: u32 = 30;
const COUNTED_FRAMES: u32 = 120;
/// Frames without a pass that show that the cheats are off.
const SILENT_FRAMES: u32 = 10;

/// How far the player has got with the switch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Switch {
    Untried,
    /// Its buttons have been down, and passes still come.
    Pressed,
    Off,
    OnAgain,
}

pub struct Proof {
    findings: Vec<String>,
    /// Passes in the counted frames: with both vblank interrupts masked, and then with one on.
    counts: Vec<u32>,
    /// Frames since the last count ended.
    frames: u32,
    /// Passes before the present count began.
    passes_before: u32,
    /// Passes so far, and frames since the last.
    passes: u32,
    silent_frames: u32,
    switch: Switch,
}

/// Draws the test's heading, what the menu found, and `results` below that.
pub fn draw_findings<const N: usize>(
    painter: &mut Painter,
    findings: &[String],
    results: [Row; N],
) {
    const ROWS: i32 = 8;
    let version = concat!("ps2cheat ", env!("CARGO_PKG_VERSION"));
    painter.heading("Test this console", &Note::plain(version), "");
    let area = painter.panel();
    let pitch = (area.height - 8) / ROWS;
    let found = SUBJECTS.iter().zip(findings);
    let rows =
        found.map(|(&subject, finding)| Row::new(Mark::Icon(atlas::RIGHT), subject, finding));
    for (index, row) in (0..).zip(rows.chain(results)) {
        let place = Rect::between([LEFT + 4, RIGHT - 4], area.y + 4 + pitch * index, pitch);
        painter.row(&row, place, false);
    }
}

impl Proof {
    pub fn new(findings: Vec<String>) -> Self {
        Self {
            findings,
            counts: Vec::new(),
            frames: 0,
            passes_before: 0,
            passes: 0,
            silent_frames: 0,
            switch: Switch::Untried,
        }
    }

    fn count_row(&self, title: &'static str, index: usize) -> Row<'static> {
        let Some(&passes) = self.counts.get(index) else {
            return Row::new(Mark::Check(false), title, "Counting…");
        };
        // The count may begin or end just beside a pass.
        let is_right = passes.abs_diff(COUNTED_FRAMES) <= 1;
        let mark = if is_right { Mark::Check(true) } else { Mark::Unusable };
        Row::new(mark, title, format!("{passes} in {COUNTED_FRAMES} frames"))
    }
}

impl Screen for Proof {
    fn press(&mut self, _: Press, context: &mut Context) -> Transition {
        self.tick(context)
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        let platform = &mut context.state.platform;
        let (_, passes) = platform.spare_word();
        let has_passed = core::mem::replace(&mut self.passes, passes) != passes;
        self.silent_frames = if has_passed { 0 } else { self.silent_frames.saturating_add(1) };
        if !self.is_busy() {
            let is_held = context.held == Controls::default().master_switch;
            self.switch = match self.switch {
                Switch::Untried if is_held => Switch::Pressed,
                Switch::Pressed if passes != 0 && self.silent_frames >= SILENT_FRAMES => {
                    Switch::Off
                }
                Switch::Off if has_passed => Switch::OnAgain,
                unchanged => unchanged,
            };
            return Transition::Stay;
        }
        self.frames += 1;
        if self.frames == SETTLING_FRAMES {
            self.passes_before = passes;
        } else if self.frames == SETTLING_FRAMES + COUNTED_FRAMES {
            self.counts.push(passes.wrapping_sub(self.passes_before));
            self.frames = 0;
            platform.unmask_vblank_end();
        }
        Transition::Stay
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        let buttons = Combination::spell(Controls::default().master_switch);
        let (mark, switch) = match self.switch {
            Switch::Untried if self.is_busy() => (Mark::Check(false), String::new()),
            Switch::Untried => (Mark::Check(false), format!("Press {buttons}")),
            Switch::Pressed => (Mark::Unusable, "Pressed, with no effect".into()),
            Switch::Off => (Mark::Check(false), "Off. Press them again".into()),
            Switch::OnAgain => (Mark::Check(true), "Went off and on".into()),
        };
        let results = [
            self.count_row("Passes by timer", 0),
            self.count_row("Passes at vsync", 1),
            Row::new(mark, "In-game switch", switch),
        ];
        draw_findings(painter, &self.findings, results);
        let help = "Photograph this screen for a report, then switch the console off.";
        painter.status(&Note::plain(if self.is_busy() { "" } else { help }), RIGHT);
        painter.hints([&[], &[]]);
    }

    fn is_busy(&self) -> bool {
        self.counts.len() < 2
    }
}
