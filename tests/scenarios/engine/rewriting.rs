//! Words that the game keeps rewriting.

use super::tick_all;
use anyhow::Result;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Cpu};
use testbed::mailbox::overlay::*;
use testbed::product::build_text;
use testbed::rig::FAST;

#[test]
fn data_is_held_without_cache_upkeep_and_code_never_is() -> Result<()> {
    let list = format!(
        "\"Test /ID TEST_000.01\"\nAll\n2{CODE:07X} {PATCH:08X}\n2{DATA:07X} {PATCH:08X}\n{:08X} {LIVES:08X}\n",
        DATA + LIVES_OFFSET
    );
    let console = Console::new(build_text(&list)?, TestDisc::booting("overlay")?);
    let mut emulator =
        tick_all(&Console { cpu: Cpu::InterpreterWithCache, settings: FAST.into(), ..console })?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_word(RESULTS + 20, 1)?;
    let [patched, held, cached, waited, patched_later] = emulator.read_words(RESULTS, 5)?[..]
    else {
        unreachable!()
    };
    assert_eq!([patched, held, patched_later], [ROUNDS; 3]);
    assert!(cached > ROUNDS * 9 / 10, "only {cached} stores went without cache upkeep");
    assert!(waited <= 64, "code over data waited {waited} frames");
    Ok(())
}
