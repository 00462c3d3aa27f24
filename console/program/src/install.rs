//! Putting the resident engine in place, and starting a program under it.

use core::convert::Infallible;
use ps2cheat_abi::map::ANCHOR;
use ps2cheat_abi::resident::{Anchor, EntryPoint, HOOKED, MAGIC, hook};
use ps2cheat_abi::{PCSX2_SUFFIX, Syscall};
use ps2cheat_handover::{Kernel, Launch, PlacedWords, ResidentCode};
use ps2cheat_sys::IopError;
use ps2cheat_sys::cpu::{kernel_copy, kernel_word};
use ps2cheat_sys::kernel::{flush_caches, handler, syscall, table};
use ps2cheat_sys::start::{arguments, arguments_address};

const RESIDENT: ResidentCode = ResidentCode {
    stubs: include_bytes!(env!("RESIDENT_STUBS")),
    core: include_bytes!(env!("RESIDENT_CORE")),
    hooks: include_bytes!(env!("RESIDENT_HOOKS")),
    overlay: include_bytes!(env!("OVERLAY_CODE")),
};

pub fn start(launch: &Launch) -> Result<Infallible, IopError> {
    let earlier = earlier_originals();
    let originals = earlier.unwrap_or_else(|| HOOKED.map(handler));
    let image = launch.memory_image(RESIDENT, Kernel { table: table(), originals });

    // SAFETY: the image's places are the engine's. Its first blocks stop an earlier copy's passes, and
    // that copy's hooks fire only on calls that are not made here. `Launch` never returns.
    unsafe {
        for PlacedWords { address, words } in &image {
            kernel_copy(*address, words.as_ptr() as u32, 4 * words.len());
        }
        flush_caches();
        if earlier.is_none() {
            for (index, call) in HOOKED.into_iter().enumerate() {
                syscall(Syscall::SetSyscall, [call as u32, hook(index), 0, 0]);
            }
        }
        if is_for_pcsx2() && launch.executable.path.starts_with("cdrom0:") {
            syscall(Syscall::LoadExecPs2, [Launch::ARGV, 0, 0, 0]);
        }
        core::mem::transmute::<usize, extern "C" fn() -> !>(EntryPoint::Launch.address() as usize)()
    }
}

fn is_for_pcsx2() -> bool {
    arguments().next().is_some_and(|path| path.ends_with(PCSX2_SUFFIX))
}

/// The handlers under an earlier engine's hooks, if that engine saw this very program start. Its hooks
/// are then still in the chain, perhaps under a loader's, and hooking again would close a loop.
fn earlier_originals() -> Option<[u32; 3]> {
    let words: [u32; size_of::<Anchor>() / 4] =
        core::array::from_fn(|index| kernel_word(ANCHOR + 4 * index as u32));
    let anchor: Anchor = bytemuck::cast(words);
    (anchor.magic == MAGIC && anchor.arguments == arguments_address()).then_some(anchor.originals)
}
