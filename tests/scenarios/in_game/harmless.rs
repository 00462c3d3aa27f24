//! Pausing leaves no trace, and what cannot be paused is declined.

use super::*;
use ps2cheat_abi::map::{OVERLAY, PLAN_END};
use ps2cheat_abi::overlay::Decline;
use testbed::emulator::Cpu;
use testbed::scene::harmless_habits;

/// What the cheat of [`Scene::start_plain`] holds at 1.
const HELD: u32 = 0x27_B000;
/// A value of PCSX2's setting `HWDownloadMode`.
const IGNORE_DOWNLOADS: u32 = 4;

#[test]
fn no_habit_of_a_game_is_harmed_in_any_video_mode() -> Result<()> {
    let mut scene = Scene::start_plain(|console| console)?;
    scene.prove(SceneVideo::Ntsc, Habit::Plain, 50)?;
    for (video, habit) in SceneVideo::ALL.into_iter().cycle().zip(harmless_habits()) {
        scene.prove(video, habit, 3)?;
    }
    Ok(())
}

#[test]
fn nor_is_it_with_the_data_cache() -> Result<()> {
    let mut scene =
        Scene::start_plain(|console| Console { cpu: Cpu::InterpreterWithCache, ..console })?;
    scene.prove(SceneVideo::Pal, Habit::Vif1Stalls, 1).map(drop)
}

#[test]
fn nor_under_opengl_which_is_declined_if_it_ignores_downloads() -> Result<()> {
    let mut scene = Scene::start_plain(|console| Console { opengl: true, ..console })?;
    scene.prove(SceneVideo::Progressive, Habit::Plain, 5)?;
    drop(scene);

    let settings = format!("{FAST}[EmuCore/GS]\nHWDownloadMode = {IGNORE_DOWNLOADS}\n");
    let mut scene = Scene::start_plain(|console| Console { opengl: true, settings, ..console })?;
    scene.play(SceneVideo::Ntsc, Habit::Plain)?;
    assert_eq!(scene.visit(OPENING)?, Some(Decline::NoReadback as u32));
    Ok(())
}

#[test]
fn a_wrong_guess_and_a_troubled_pad_are_got_over_but_a_waiting_upload_is_harmed() -> Result<()> {
    let mut scene = Scene::start_plain(|console| console.with_file("host:pad.troubled", ""))?;
    scene.play(SceneVideo::Ntsc, Habit::Decoy)?;
    scene.open_panel()?;
    let hidden = scene.screenshot("panel-hidden")?.bright_pixels();
    scene.hold(Buttons::SELECT)?;
    scene
        .wait("the panel", |e| Ok(e.screenshot("panel-found")?.bright_pixels() > hidden + 500))
        .and(scene.press_in_panel(&[Buttons::empty()]))?;

    // Each of the IOP's packets stops its channel until the game's handler has taken it.
    let packets = scene.read(PACKETS)?;
    scene.hold(Buttons::L3)?;
    scene.wait("some packets", |e| Ok(e.read(PACKETS)? > packets + 20))?;
    scene.press_in_panel(&[Buttons::DOWN])?;

    scene.hold(Buttons::R3)?;
    scene.wait_frames(3)?;
    scene.hold(Buttons::empty())?;
    assert_eq!(scene.overlay()?.outcome, Decline::NoPad as u32);
    assert_eq!(scene.compare_with_unpaused()?, 0);

    // This is the harm that the docs warn of. It also shows that the comparison can fail.
    let harm = scene.prove(SceneVideo::Ntsc, Habit::WaitsInUpload, 1).unwrap_err();
    assert!(format!("{harm:#}").contains("video memory differs"), "{harm:#}");
    Ok(())
}

#[test]
fn declining_shows_a_sign_and_leaves_the_switches_working() -> Result<()> {
    let mut scene = Scene::start_plain(|console| Console { settings: String::new(), ..console })?;
    scene.play(SceneVideo::Ntsc, Habit::NoStructure)?;
    // The sign stretches the picture, so that the road at its foot is out of sight.
    let foot = |scene: &mut Emulator| -> Result<_> {
        Ok(scene.screenshot("panel-declined")?.pixels[640 * 440])
    };
    let road = foot(&mut scene)?;
    scene.wait("the sign", |e| Ok(e.visit(OPENING)?.is_some() && foot(e)? != road))?;

    scene.write(&[[OVERLAY + 0x100, !0]])?;
    scene.wait_frames(3)?;
    assert_eq!(scene.visit(OPENING)?, Some(Decline::Missing as u32));
    for expected in [0, 1] {
        scene.wait_frames(3)?;
        scene.visit(MASTER)?;
        scene.wait_for_word(HELD, expected)?;
    }
    Ok(())
}

#[test]
fn nothing_of_it_is_installed_until_it_is_turned_on() -> Result<()> {
    let mut emulator =
        Console { pictures: false, ..console("One\n2027B000 00000001\n")? }.start()?;
    emulator.choose("One")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(HELD, 1)?;
    assert!(emulator.read_words(OVERLAY, (PLAN_END - OVERLAY) / 4)?.iter().all(|&word| word == 0));
    Ok(())
}
