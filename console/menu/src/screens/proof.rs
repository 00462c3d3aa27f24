//! The second half of "Test this console": trying the engine from inside a program that acts like a game.

mod steps;

use super::self_test::SUBJECTS;
use super::{Context, Screen, Transition};
use crate::draw::theme::{LEFT, RIGHT};
use crate::draw::{Mark, Note, Painter, Rect, Row, atlas};
use crate::input::Press;
use crate::state::State;
use alloc::{format, string::String, vec, vec::Vec};
use steps::{Opening, SwitchProgress};

/// Frames that are let go by before a count, and those that are counted.
const SETTLING_FRAMES: u32 = 30;
const COUNTED_FRAMES: u32 = 120;
/// Frames without an alarm that show a stall. The test's alarms come four times in each.
const STALL_FRAMES: u32 = 3;

#[derive(Default)]
pub struct ConsoleTestScreen {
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
    /// The sleeps of the test's thread so far, the frames since the last, and the most such frames.
    sleeps: u32,
    sleepless_frames: u32,
    longest_stall: u32,
    /// The visits that have ended. One follows each combination that the engine takes.
    visits: u32,
    /// Whether the player has pressed one during this count, and so may have switched the cheat off.
    is_disturbed: bool,
    switch: SwitchProgress,
    opening: Opening,
}

/// Draws the test's heading, what the menu found, and `results` below that.
pub fn draw_findings(painter: &mut Painter, findings: &[String], results: Vec<Row>) {
    const LEAST_ROWS: usize = 10;
    let version = concat!("ps2cheat ", env!("CARGO_PKG_VERSION"));
    painter.heading("Test this console", &Note::plain(version), "");
    let area = painter.panel();
    let pitch = (area.height - 8) / (findings.len() + results.len()).max(LEAST_ROWS) as i32;
    let found = SUBJECTS.iter().zip(findings);
    let rows =
        found.map(|(&subject, finding)| Row::new(Mark::Icon(atlas::RIGHT), subject, finding));
    for (index, row) in (0..).zip(rows.chain(results)) {
        let place = Rect::between([LEFT + 4, RIGHT - 4], area.y + 4 + pitch * index, pitch);
        painter.row(&row, place, false);
    }
}

fn verdict(is_right: bool) -> Mark {
    if is_right { Mark::Check(true) } else { Mark::Unusable }
}

/// `frames` after one more, or zero if `count` has changed to `now`.
fn frames_since_change(frames: u32, count: &mut u32, now: u32) -> u32 {
    if core::mem::replace(count, now) == now { frames.saturating_add(1) } else { 0 }
}

impl ConsoleTestScreen {
    pub fn new(findings: Vec<String>) -> Self {
        Self { findings, ..Self::default() }
    }

    fn count_row(&self, title: &'static str, index: usize) -> Row<'static> {
        let Some(&passes) = self.counts.get(index) else {
            return Row::new(Mark::Check(false), title, "Counting…");
        };
        // The count may begin or end just beside a pass.
        let is_right = passes.abs_diff(COUNTED_FRAMES) <= 1;
        Row::new(verdict(is_right), title, format!("{passes} in {COUNTED_FRAMES} frames"))
    }

    /// Whether the count waits for the player to switch the cheat on again.
    fn is_held_up(&self) -> bool {
        self.is_disturbed && self.silent_frames > 1
    }

    /// What the player is to do now, and the buttons for it.
    fn instruction(&self) -> (&'static str, String) {
        if self.is_held_up() {
            ("The test's cheat is off. Switch it on again.", SwitchProgress::hint())
        } else if self.is_busy() {
            ("Press nothing yet.", String::new())
        } else if !matches!(self.switch, SwitchProgress::NotDue | SwitchProgress::OnAgain) {
            ("Now try the switch. If nothing happens, photograph this.", SwitchProgress::hint())
        } else if matches!(self.opening, Opening::Untried(_) | Opening::Pressed(_)) {
            ("Now open the menu. If nothing happens, photograph this.", Opening::hint())
        } else {
            ("Photograph this screen for a report, then switch the console off.", String::new())
        }
    }

    fn alarm_row(&self) -> Row<'static> {
        let is_right = self.longest_stall < STALL_FRAMES;
        let stall = format!("Stalled for {} frames", self.longest_stall);
        Row::new(
            verdict(is_right),
            "A game's alarms",
            if is_right { "On time".into() } else { stall },
        )
    }
}

impl Screen for ConsoleTestScreen {
    fn press(&mut self, _: Press, context: &mut Context) -> Transition {
        self.tick(context)
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        let platform = &mut context.state.platform;
        let (_, passes) = platform.spare_word();
        self.silent_frames = frames_since_change(self.silent_frames, &mut self.passes, passes);
        self.sleepless_frames =
            frames_since_change(self.sleepless_frames, &mut self.sleeps, platform.sleeps());
        self.longest_stall = self.longest_stall.max(self.sleepless_frames);
        if !self.is_busy() {
            self.switch = self.switch.next(context.held, self.silent_frames);
            if self.switch == SwitchProgress::OnAgain {
                self.opening = self.opening.next(context.held, platform.visits());
            }
            return Transition::Stay;
        }
        let visits = platform.visits().0.visits;
        let is_pressed = core::mem::replace(&mut self.visits, visits) != visits;
        self.is_disturbed |= is_pressed;
        self.frames = if is_pressed || self.is_held_up() { 0 } else { self.frames + 1 };
        if self.frames == SETTLING_FRAMES {
            self.passes_before = passes;
        } else if self.frames == SETTLING_FRAMES + COUNTED_FRAMES {
            self.counts.push(passes.wrapping_sub(self.passes_before));
            self.frames = 0;
            self.is_disturbed = false;
            if self.is_busy() {
                platform.handle_vblank();
            } else if self.silent_frames == 0 {
                self.switch = SwitchProgress::Untried;
            }
        }
        Transition::Stay
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        let mut results = vec![
            self.count_row("Passes while polling", 0),
            self.count_row("Passes at vsync", 1),
            self.alarm_row(),
            self.switch.row(),
        ];
        results.extend(self.opening.rows());
        draw_findings(painter, &self.findings, results);
        let (instruction, buttons) = self.instruction();
        let is_off = self.is_held_up() || self.switch == SwitchProgress::Off;
        let remedy = "If you unticked the cheat in the in-game menu, start the test afresh";
        painter.status(&Note::plain(instruction), RIGHT);
        painter.hints([&[&buttons], &[if is_off { remedy } else { "" }]]);
    }

    fn is_busy(&self) -> bool {
        self.counts.len() < 2
    }
}
