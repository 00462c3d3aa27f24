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
    let header: GameHeader = pod_read_unaligned(cast_slice(&old[..GameHeader::WORDS]));
    let signature_words = header.plan_words() as usize - header.run_words();
    let (signatures, sightings) =
        old[GameHeader::WORDS + header.run_words()..].split_at(signature_words);

    let known = cast_slice::<_, Signature>(signatures).iter().map(|signature| signature.programs);
    let all = known.fold(header.rules.boot_programs, |all, programs| all | programs);
    let adapt = |cheat: &Selected| Selected {
        switch: None,
        program: (all != running.0).then_some(running),
        beside_loader: header.rules.loader_end != 0,
        ..cheat.clone()
    };
    let plan = plan(&Vec::from_iter(cheats.iter().map(adapt))).map_err(Refusal::DoesNotFit)?;

    let switches = Zeroable::zeroed();
    let rules = Rules { switches, menu_buttons: Buttons::empty(), catalogue: 0, ..header.rules };
    let header =
        GameHeader { rules, ..header }.replanned(plan.operations(), plan.journal(), signatures);
    let journal = plan.journal().as_flattened();
    Ok([cast_slice(&[header]), plan.operations(), journal, signatures, sightings].concat())
}
