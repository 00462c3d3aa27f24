//! Runs of the scene, the game that the in-game menu is tried on.

use crate::disc::TestDisc;
use crate::emulator::{Buttons, Console, Emulator, OPENING};
use crate::mailbox::scene::*;
use crate::mailbox::{FRAMES, REQUEST};
use crate::product::build_text;
use crate::rig::FAST;
use anyhow::{Context, Result, ensure};
use ps2cheat_abi::overlay::Decline;
use std::ops::{Deref, DerefMut};

/// PCSX2 with the scene running.
pub struct Scene(pub Emulator);

impl Deref for Scene {
    type Target = Emulator;

    fn deref(&self) -> &Emulator {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Emulator {
        &mut self.0
    }
}

/// A console with the scene's disc, and a list for it that holds `cheats`.
pub fn console(cheats: &str) -> Result<Console> {
    let disc = TestDisc::booting("scene")?.with("PAD.IRX", "the test ROM only looks for it");
    let elf = build_text(&format!("\"Harbour Run /ID TEST_000.01\"\n{cheats}"))?;
    Ok(Console { pictures: true, ..Console::new(elf, disc) })
}

/// The habits that the menu must not harm.
pub fn harmless_habits() -> impl Iterator<Item = Habit> {
    Habit::ALL.into_iter().filter(|&habit| habit != Habit::WaitsInUpload)
}

/// Why the menu declines a game with `habit`, if it does.
fn decline_for(habit: Habit) -> Option<Decline> {
    match habit {
        Habit::PiecesWithoutRest | Habit::OpenPath2 => Some(Decline::Busy),
        Habit::OpenPath3 => Some(Decline::Stalled),
        Habit::Mfifo => Some(Decline::DmaMode),
        Habit::NoStructure => Some(Decline::NoPicture),
        _ => None,
    }
}

impl Scene {
    /// Starts it with the in-game menu on, after `choose` has worked the main menu.
    pub fn start(
        console: &Console,
        choose: impl FnOnce(&mut Emulator) -> Result<()>,
    ) -> Result<Self> {
        let mut emulator = console.start()?;
        emulator.open_game("Harbour Run")?;
        emulator.turn_on_panel("For this game")?;
        choose(&mut emulator)?;
        emulator.press(Buttons::START)?;
        emulator.wait_for_game()?;
        Ok(Self(emulator))
    }

    /// The same, with one cheat on that changes nothing of the game's, and as fast as PCSX2 can.
    pub fn start_plain(change: impl FnOnce(Console) -> Console) -> Result<Self> {
        let console = console("One\n2027B000 00000001\nTwo\n2027B004 00000002\n")?;
        let console = change(Console { settings: FAST.into(), ..console });
        Self::start(&console, |emulator| emulator.choose("One"))
    }

    /// Starts a run, and waits until the game can be paused.
    pub fn play(&mut self, video: SceneVideo, habit: Habit) -> Result<()> {
        self.write(&[
            [VIDEO, video as u32],
            [HABIT, habit as u32],
            [LAST_FRAME, 0],
            [REQUEST, PLAY],
        ])?;
        self.wait_for_word(IS_PLAYING, 1)?;
        self.wait_frames(12)
    }

    /// Waits until the game has had `frames` more.
    pub fn wait_frames(&mut self, frames: u32) -> Result<()> {
        let start = self.read(FRAMES)?;
        self.wait("some frames", |e| Ok(e.read(FRAMES)? >= start + frames))
    }

    /// Asks for the menu `times` times in one run. Fails unless it opens or declines as it should with
    /// `habit`, declines within half a second, and leaves the game as a run without it does. Returns the
    /// most frames that declining took.
    pub fn prove(&mut self, video: SceneVideo, habit: Habit, times: u32) -> Result<u32> {
        self.try_menu(video, habit, times).with_context(|| format!("with {habit:?} in {video:?}"))
    }

    fn try_menu(&mut self, video: SceneVideo, habit: Habit, times: u32) -> Result<u32> {
        let half_second = if video == SceneVideo::Pal { 25 } else { 30 };
        let mut slowest = 0;
        // After a change of mode, PCSX2's OpenGL renderer may draw the first run into a target of the old size.
        self.play(video, Habit::Plain)?;
        self.stop()?;
        self.play(video, habit)?;
        for _ in 0..times {
            let outcome = self.visit(OPENING)?;
            let expected = decline_for(habit).map(|reason| reason as u32);
            ensure!(outcome == expected, "the outcome is {outcome:?}, not {expected:?}");
            if outcome.is_none() {
                self.press_in_panel(&[Buttons::DOWN])?;
                self.close_panel()?;
            }
            self.wait_frames(3)?;
            if outcome.is_some() {
                slowest = slowest.max(self.read(VISIT_LENGTH)?);
                ensure!(slowest <= half_second, "declining took {slowest} frames");
            }
        }
        let odd_frames = self.compare_with_unpaused()?;
        // Only the wait for chains in flight lets the game's clocks run without its threads.
        ensure!(
            odd_frames == 0 || habit == Habit::ChainsWithoutRest,
            "{odd_frames} frames were odd"
        );
        Ok(slowest)
    }

    fn stop(&mut self) -> Result<()> {
        self.write(&[[REQUEST, STOP]])?;
        self.wait_for_word(IS_PLAYING, 0)
    }

    /// Ends the run, and repeats it with no pause. Fails unless both leave the same state and the same
    /// video memory. Returns how many frames of the first the game found odd.
    pub fn compare_with_unpaused(&mut self) -> Result<u32> {
        self.stop()?;
        let paused = self.read_words(RESULTS, 3)?;
        let odd_frames = self.read(ODD_FRAMES)?;
        self.write(&[[RESULTS, 0], [LAST_FRAME, paused[0]], [REQUEST, PLAY]])?;
        self.wait("the same run", |e| Ok(e.read(RESULTS)? != 0 && e.read(IS_PLAYING)? == 0))?;
        let unpaused = self.read_words(RESULTS, 3)?;
        ensure!(paused[1] == unpaused[1], "the game's state differs after {} frames", paused[0]);
        ensure!(paused[2] == unpaused[2], "video memory differs after {} frames", paused[0]);
        Ok(odd_frames)
    }
}
