//! `apply` on the game in PCSX2.

use anyhow::Result;
use ps2cheat_list::counted;
use ps2cheat_live::{FRAME, Live, LiveState};
use std::sync::mpsc;
use std::time::Instant;

/// Applies the selection for `frames` frames, or until Ctrl-C, which takes it back. Our own engine is only
/// given it.
pub fn apply(mut live: Live, frames: Option<u32>) -> Result<()> {
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || _ = interrupt.send(()))?;
    let mut passes = 0;
    let mut told = LiveState::Idle;
    let mut due = Instant::now();
    let ending = loop {
        if frames == Some(passes) {
            break "done";
        }
        if interrupted.recv_timeout(due.saturating_duration_since(Instant::now())).is_ok() {
            break if live.stop()? {
                "stopped, and put back the code that was patched"
            } else {
                "stopped"
            };
        }
        due = (due + FRAME).max(Instant::now());
        let state = live.step()?;
        let is_news = std::mem::replace(&mut told, state) != state;
        passes += u32::from(state == LiveState::Applying);
        match state {
            LiveState::Ended => break "the game has ended",
            LiveState::Resident { had_menu } => {
                eprintln!(
                    "the engine in the game now applies these cheats, in place of those that it had"
                );
                if had_menu {
                    eprintln!(
                        "note: the in-game menu is off until the game is started from the menu again"
                    );
                }
                return Ok(());
            }
            LiveState::Applying if is_news => eprintln!("applying the cheats; Ctrl-C stops"),
            LiveState::Waiting(absence) if is_news => eprintln!("{absence}"),
            LiveState::Paused if is_news => eprintln!("waiting while PCSX2 is paused"),
            _ => {}
        }
    };
    eprintln!("{ending}; the cheats ran for {}", counted(passes as usize, "frame"));
    Ok(())
}
