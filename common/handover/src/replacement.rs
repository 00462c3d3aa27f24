//! A selection from the PC, to take the place of a game that the resident engine has.

use crate::Refusal;
use alloc::vec::Vec;
use bytemuck::{Zeroable, cast_slice, pod_read_unaligned};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{GameHeader, Rules, Signature};
use ps2cheat_engine::{Programs, Selected, plan};

/// The words of a game that is recognised as the `old` one is, and applies `cheats` in those of its
/// programs that are `running`. They have no switches of their own, and no in-game menu.
pub fn replacement(
    old: &[u32],
    cheats: &[Selected],
    running: Programs,
) -> Result<Vec<u32>, Refusal> {
    const HEADER_WORDS: usize = size_of::<GameHeader>() / 4;
    let header: GameHeader = pod_read_unaligned(cast_slice(&old[..HEADER_WORDS]));
    let run_words = (header.operation_words + 3 * header.journal_records) as usize;
    let signature_words = header.plan_words() as usize - run_words;
    let (signatures, sightings) = old[HEADER_WORDS + run_words..].split_at(signature_words);

    let known = cast_slice::<_, Signature>(signatures).iter().map(|signature| signature.programs);
    let all = known.fold(header.rules.boot_programs, |all, programs| all | programs);
    let adapt = |cheat: &Selected| Selected {
        switch: None,
        program: (all != running.0).then_some(running),
        beside_loader: header.rules.loader_end != 0,
        ..cheat.clone()
    };
    let plan = plan(&Vec::from_iter(cheats.iter().map(adapt))).map_err(Refusal::DoesNotFit)?;

    let body = [plan.operations(), plan.journal().as_flattened(), signatures].concat();
    let switches = Zeroable::zeroed();
    let mut header = GameHeader {
        rules: Rules { switches, menu_buttons: Buttons::empty(), catalogue: 0, ..header.rules },
        operation_words: plan.operations().len() as u32,
        journal_records: plan.journal().len() as u32,
        ..header
    };
    header.checksum = header.sum(&body);
    Ok([cast_slice(&[header]), &body[..], sightings].concat())
}
