//! A switch and a refusal show on the TV, though the game rewrites the display registers at each flip.

use super::*;

const MASTER: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);
/// A cheat that does not change the picture.
const UNSEEN: &str = "Unseen\n2027B000 00000064\n";
/// Has PCSX2's screenshots include the TV's border.
const BORDER: &str = "[EmuCore/GS]\npcrtc_offsets = true\npcrtc_overscan = true\n";
/// No sign lasts for more frames.
const SIGN_FRAMES: u32 = 70;

fn start(habits: Habits, choose: impl FnOnce(&mut Emulator) -> Result<()>) -> Result<RetailGame> {
    let console = RetailRelease::from(habits).console(UNSEEN)?;
    let settings = console.settings.clone() + BORDER;
    RetailGame::start(&Console { pictures: true, settings, ..console }, |emulator| {
        emulator.switch_all()?;
        choose(emulator)
    })
}

/// Presses `buttons`, and fails unless screenshots then show a sign and afterwards the usual picture.
/// A busy PC can miss a sign, so it has three tries.
fn expect_sign(game: &mut RetailGame, buttons: Buttons, name: &str) -> Result<()> {
    // PCSX2 may show the two fields of a still picture a line apart.
    let mut usual = Vec::new();
    for _ in 0..8 {
        usual.push(game.screenshot("sign-before")?.pixels);
    }
    let is_sign = |pixels: &[[u8; 3]]| {
        usual.iter().all(|usual| {
            let changed = pixels.iter().zip(usual).filter(|(new, old)| new != old).count();
            changed > usual.len() / 20
        })
    };
    let mut taken = 0;
    for _ in 0..3 {
        game.show_buttons(buttons)?;
        let end = game.frames_played()? + SIGN_FRAMES;
        let mut has_shown = false;
        while !has_shown && game.frames_played()? < end {
            has_shown = is_sign(&game.screenshot(name)?.pixels);
            taken += 1;
        }
        game.show_buttons(Buttons::empty())?;
        game.wait_frames(SIGN_FRAMES)?;
        if has_shown {
            ensure!(!is_sign(&game.screenshot("sign-after")?.pixels), "the sign stays");
            return Ok(());
        }
    }
    anyhow::bail!("there is no sign in {taken} screenshots")
}

fn cases(plain: Habits) -> [(&'static str, Habits); 5] {
    let callback = Habits { waiting: Waiting::Callback, ..plain };
    [
        ("callback", callback),
        ("polling", plain),
        ("pal", Habits { video: RetailVideo::Pal, ..callback }),
        ("480p", Habits { video: RetailVideo::Progressive, ..callback }),
        ("mode-0", Habits { video: RetailVideo::Mode0, ..callback }),
    ]
}

#[test]
fn a_switch_shows() -> Result<()> {
    let plain = Habits::of(Generation::Middle);
    let mut game = start(plain, |_| Ok(()))?;
    let mut findings = FailedCases::default();
    for (case, habits) in cases(plain) {
        game.adopt(habits)?;
        game.wait_frames(40)?;
        findings.note(case, expect_sign(&mut game, MASTER, &format!("sign-switch-{case}")));
    }
    findings.verdict()
}

/// The in-game menu refuses to open in a game that has a ring buffer for DMA.
#[test]
fn a_refusal_shows() -> Result<()> {
    let plain = Habits { uses_ring_buffer: YesOrNo::Yes, ..Habits::of(Generation::Middle) };
    let mut game = start(plain, |emulator| emulator.turn_on_panel("For this game"))?;
    let mut findings = FailedCases::default();
    for (case, habits) in [0, 1, 3].map(|index| cases(plain)[index]) {
        game.adopt(habits)?;
        game.wait_frames(40)?;
        findings.note(case, expect_sign(&mut game, OPENING, &format!("sign-refusal-{case}")));
    }
    findings.verdict()
}
