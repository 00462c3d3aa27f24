//! Putting the resident engine in place, and starting a program under it.

use alloc::vec::Vec;
use core::convert::Infallible;
use ps2cheat_abi::map::PAGE;
use ps2cheat_abi::resident::{Entry, MAGIC, Page};
use ps2cheat_abi::{PCSX2_SUFFIX, Syscall};
use ps2cheat_handover::{Block, Launch, ResidentCode};
use ps2cheat_sys::Error;
use ps2cheat_sys::cpu::kernel_copy;
use ps2cheat_sys::kernel::{flush_caches, handler, syscall};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::start::{arguments, arguments_address};

const RESIDENT: ResidentCode = ResidentCode {
    stubs: include_bytes!(env!("RESIDENT_STUBS")),
    core: include_bytes!(env!("RESIDENT_CORE")),
};

pub fn start(launch: &Launch) -> Result<Infallible, Error> {
    let hooks = Hooks::survey();
    let image = launch.memory_image(RESIDENT, hooks.originals).ok_or(Error::PathTooLong)?;

    // SAFETY: the image's places are the engine's. An earlier copy cannot run meanwhile: its interrupt
    // is off, and its hooks fire only on calls that are not made here. `Launch` never returns.
    unsafe {
        syscall(Syscall::DisableIntc, [VBLANK_END, 0, 0, 0]);
        for Block { address, words } in &image {
            kernel_copy(*address, words.as_ptr() as u32, 4 * words.len());
        }
        flush_caches();
        for (entry, call) in hooks.missing {
            syscall(Syscall::SetSyscall, [call as u32, entry.address(), 0, 0]);
        }
        if is_for_pcsx2() && launch.executable.path.starts_with("cdrom0:") {
            syscall(Syscall::LoadExecPs2, [Launch::ARGV, 0, 0, 0]);
        }
        core::mem::transmute::<usize, extern "C" fn() -> !>(Entry::Launch.address() as usize)()
    }
}

fn is_for_pcsx2() -> bool {
    arguments().next().is_some_and(|path| path.ends_with(PCSX2_SUFFIX))
}

/// The state of the system calls that the engine watches.
struct Hooks {
    /// The handlers that the hooks must pass calls on to.
    originals: [u32; 3],
    /// The calls that still need hooking.
    missing: Vec<(Entry, Syscall)>,
}

impl Hooks {
    fn survey() -> Self {
        // SAFETY: the page is mapped, and any bytes are a valid `Page`.
        let earlier = unsafe { (PAGE as *const Page).read_volatile() };
        // If an earlier engine saw this very program start, its hooks are still in the chain, perhaps
        // under a loader's. Hooking again would close that chain into a loop.
        if earlier.magic == MAGIC && earlier.arguments == arguments_address() {
            return Self { originals: earlier.originals, missing: Vec::new() };
        }
        let originals = Entry::HOOKS.map(|(_, call)| handler(call));
        let mut missing = Vec::new();
        for ((entry, call), original) in Entry::HOOKS.into_iter().zip(originals) {
            // Without an original, only `SetupThread` can be hooked: its stub repeats the call itself.
            if original != 0 || call == Syscall::SetupThread {
                missing.push((entry, call));
            }
        }
        Self { originals, missing }
    }
}
