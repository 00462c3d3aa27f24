//! The in-game menu's whole proof, of which the scenarios run a part.

use anyhow::Result;
use testbed::emulator::{Console, Cpu};
use testbed::mailbox::scene::{Habit, SceneVideo};
use testbed::scene::{Scene, harmless_habits};

/// The runs that have fifty openings.
const LONG_RUNS: [(SceneVideo, Habit); 3] = [
    (SceneVideo::Ntsc, Habit::Plain),
    (SceneVideo::Pal, Habit::PollsIntc),
    (SceneVideo::Progressive, Habit::Vif1Stalls),
];

pub fn run(part: &str) -> Result<()> {
    for (cpu, openings) in [(Cpu::Recompiler, 5), (Cpu::InterpreterWithCache, 2)] {
        for (opengl, renderer) in [(false, "software"), (true, "OpenGL")] {
            let name = format!("{cpu:?}, {renderer}");
            let mut runs = Vec::from(LONG_RUNS.map(|(video, habit)| (video, habit, 50)));
            for (video, habit) in SceneVideo::ALL.into_iter().cycle().zip(harmless_habits()) {
                runs.push((video, habit, openings));
            }
            runs.retain(|(.., times)| format!("{name}, {times} times").contains(part));
            if runs.is_empty() {
                continue;
            }
            let mut scene = Scene::start_plain(|console| Console { cpu, opengl, ..console })?;
            for (video, habit, times) in runs {
                let verdict = match scene.prove(video, habit, times)? {
                    0 => "opened".into(),
                    frames => format!("declined within {frames} frames"),
                };
                println!("{name}, {video:?}, {habit:?}: {verdict} {times} times, with no harm");
            }
        }
    }
    Ok(())
}
