//! A stand-in for the IOP's ROM: the RPC services of its modules, in one polling loop.
//!
//! It shares no code or constant with the console program. It is compiled for the EE's target,
//! whose integer code PCSX2's IOP also runs; a real IOP would not, for want of load delay slots.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod devices;
mod disc;
mod fileio;
mod files;
mod game_pads;
mod hardware;
mod host;
mod link;
mod loadfile;
mod pad;
mod reboot;
mod rpc;

use core::arch::naked_asm;
use core::fmt::Write;
use core::ops::ControlFlow;

/// Frames that a reset takes if the file `reset.slow` exists, as with ps2sdk's CDVDMAN.
const SLOW_RESET: u32 = 16 * 60;

/// Everything that a reset forgets.
#[derive(Default)]
struct IopState {
    rpc: rpc::RpcServer,
    modules: loadfile::Modules,
    files: fileio::OpenFiles,
    pad: pad::Port,
    game_pads: game_pads::Driver,
    drive: disc::DiscDrive,
    /// Whether a program has been loaded since power-on. A reset does not forget this.
    has_launched: bool,
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.first")]
extern "C" fn _start() -> ! {
    naked_asm!("lui $sp, 0x1F", "j {}", sym main)
}

extern "C" fn main() -> ! {
    let mut iop = IopState::default();
    let mut frames_to_boot = 0;
    loop {
        iop = IopState { has_launched: iop.has_launched, ..IopState::default() };
        if iop.has_launched && devices::has_file(&["reset.slow"]) {
            frames_to_boot = SLOW_RESET;
        }
        for _ in 0..frames_to_boot {
            while !hardware::take_vblank() {}
        }
        link::start();
        loop {
            if hardware::take_vblank() {
                iop.pad.report();
                iop.game_pads.report();
                iop.drive.pass_frame();
                if iop.modules.later_padman && iop.pad.is_about_to_wake()
                    || iop.pad.brings_packets
                    || iop.game_pads.brings_packets()
                {
                    iop.rpc.call_the_launcher();
                }
            }
            iop.rpc.let_threads_run();
            if let Some(packet) = link::receive()
                && let ControlFlow::Break(frames) = rpc::handle(&mut iop, packet)
            {
                frames_to_boot = frames;
                break;
            }
        }
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(hardware::SerialLog, "ROM FAULT: IOP: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}
