//! The in-game menu's whole proof, of which the scenarios run a part.

use anyhow::Result;
use testbed::emulator::{Console, Cpu};
use testbed::mailbox::scene::{Habit, Video};
use testbed::scene::{Scene, harmless_habits};

const OPENINGS: u32 = 50;
/// How often each habit but the plain one is tried in the interpreter, which is slow.
const INTERPRETED_OPENINGS: u32 = 3;

pub fn run() -> Result<()> {
    for cpu in [Cpu::Recompiler, Cpu::InterpreterWithCache] {
        for (opengl, renderer) in [(false, "software"), (true, "OpenGL")] {
            let mut scene = Scene::start_plain(|console| Console { cpu, opengl, ..console })?;
            let plain = Video::ALL.map(|video| (video, Habit::Plain));
            let others = Video::ALL.into_iter().cycle().zip(harmless_habits().skip(1));
            for (video, habit) in plain.into_iter().chain(others) {
                let is_quick = cpu == Cpu::Recompiler || habit == Habit::Plain;
                let times = if is_quick { OPENINGS } else { INTERPRETED_OPENINGS };
                let verdict = match scene.prove(video, habit, times)? {
                    0 => "opened".into(),
                    frames => format!("declined within {frames} frames"),
                };
                println!(
                    "{cpu:?}, {renderer}, {video:?}, {habit:?}: {verdict} {times} times, with no harm"
                );
            }
        }
    }
    Ok(())
}
