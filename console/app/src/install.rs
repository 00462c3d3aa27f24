//! Putting the resident engine in place, and starting a program under it.

use alloc::vec::Vec;
use bytemuck::{Zeroable, cast_slice};
use core::convert::Infallible;
use core::mem::offset_of;
use ps2cheat_abi::map::{CORE, PAGE, PLAN, SETUP, STUBS};
use ps2cheat_abi::resident::{Entry, MAGIC, Page, Setup, checksum};
use ps2cheat_abi::{PCSX2_SUFFIX, Syscall};
use ps2cheat_menu::Launch;
use ps2cheat_sys::cpu::kernel_copy;
use ps2cheat_sys::kernel::{flush_caches, handler, syscall};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::start::{arguments, arguments_address};
use ps2cheat_sys::{Error, c_string};

const STUB_CODE: &[u8] = include_bytes!(env!("RESIDENT_STUBS"));
const CORE_CODE: &[u8] = include_bytes!(env!("RESIDENT_CORE"));

pub fn start(launch: &Launch) -> Result<Infallible, Error> {
    let Launch { executable, plan, rules, .. } = launch;
    let (operations, journal) = (plan.operations(), plan.journal().as_flattened());
    let mut setup = Setup {
        rules: *rules,
        operation_words: operations.len() as u32,
        journal_records: plan.journal().len() as u32,
        plan_checksum: checksum(operations.iter().chain(journal)),
        staged: executable.bytes.as_ptr() as u32,
        ..Setup::zeroed()
    };
    setup.segments[..executable.segments.len()].copy_from_slice(&executable.segments);

    let mut core = words(CORE_CODE);
    let (originals, to_hook) = survey_hooks();
    let page = Page {
        magic: MAGIC,
        originals,
        core_end: CORE + 4 * core.len() as u32,
        core_checksum: checksum(&core),
        entry: executable.entry,
        argv: PAGE + offset_of!(Page, path) as u32,
        path: c_string(&executable.path)?,
        ..Page::zeroed()
    };
    // The core's variables start as zeros.
    core.resize((SETUP - CORE) as usize / 4, 0);

    // SAFETY: these places are the engine's. An earlier copy cannot run meanwhile: its interrupt
    // is off, and its hooks fire only on calls that are not made here. `Launch` never returns.
    unsafe {
        syscall(Syscall::DisableIntc, [VBLANK_END, 0, 0, 0]);
        place(PAGE, cast_slice(&[page]));
        place(STUBS, &words(STUB_CODE));
        place(CORE, &core);
        place(SETUP, cast_slice(&[setup]));
        place(PLAN, operations);
        place(PLAN + 4 * setup.operation_words, journal);
        flush_caches();
        for (entry, call) in to_hook {
            syscall(Syscall::SetSyscall, [call as u32, entry.address(), 0, 0]);
        }
        if is_for_pcsx2() && executable.path.starts_with("cdrom0:") {
            syscall(Syscall::LoadExecPs2, [page.argv, 0, 0, 0]);
        }
        core::mem::transmute::<usize, extern "C" fn() -> !>(Entry::Launch.address() as usize)()
    }
}

fn is_for_pcsx2() -> bool {
    arguments().next().is_some_and(|path| path.ends_with(PCSX2_SUFFIX))
}

/// The handlers that the hooks must pass calls on to, and the calls that still need hooking.
fn survey_hooks() -> ([u32; 3], Vec<(Entry, Syscall)>) {
    // SAFETY: the page is mapped, and any bytes are a valid `Page`.
    let earlier = unsafe { (PAGE as *const Page).read_volatile() };
    // If an earlier engine saw this very program start, its hooks are still in the chain, perhaps
    // under a loader's. Hooking again would close that chain into a loop.
    if earlier.magic == MAGIC && earlier.arguments == arguments_address() {
        return (earlier.originals, Vec::new());
    }
    let originals = Entry::HOOKS.map(|(_, call)| handler(call));
    // Without an original, only `SetupThread` can be hooked: its stub repeats the call itself.
    let hookable = Entry::HOOKS.into_iter().zip(originals);
    let hookable =
        hookable.filter(|&((_, call), original)| original != 0 || call == Syscall::SetupThread);
    (originals, hookable.map(|(hook, _)| hook).collect())
}

fn words(code: &[u8]) -> Vec<u32> {
    code.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// # Safety
/// As for [`kernel_copy`].
unsafe fn place(address: u32, words: &[u32]) {
    // SAFETY: the source is a live slice, and the caller vouches for the destination.
    unsafe { kernel_copy(address, words.as_ptr() as u32, size_of_val(words)) }
}
