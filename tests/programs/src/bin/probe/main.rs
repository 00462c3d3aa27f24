//! Finds out how the ROM behaves, so that tests can show it to be as strict as it claims. Each finding
//! is a line of the log.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod alarms;
mod calls;
mod interrupts;
mod starting;

use ps2cheat_abi::pad;
use ps2cheat_sys::gs::wait_for_vsync;
use ps2cheat_sys::start::arguments;
use test_programs::mailbox::probe::*;
use test_programs::raw::{call, report};
use test_programs::{connect, peek, poke, take_request};

fn report_services() {
    let sif = connect();
    let before = sif.bind(pad::SERVICE).is_ok();
    report(
        "pad service before and after its module",
        [before, ps2cheat_sys::pad::Pad::open(&sif).is_ok()],
    );
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    starting::report_inheritance();
    poke(DONE, 1);
    let path = arguments().next().unwrap_or_default();
    loop {
        match take_request() {
            0 => continue,
            EXAMINE => {
                calls::examine();
                interrupts::examine();
                alarms::examine();
                report_services();
            }
            READ_LOW_MEMORY => _ = peek(0x7_0000),
            CALL_UNKNOWN => _ = call(0x03, [0; 4]),
            EXEC => starting::exec_again(),
            LOAD_EXEC => starting::load_exec_with_arguments(path),
            EXIT => _ = call(0x04, [0; 4]),
            LATER_ALARM_CALLS => alarms::examine_later_calls(),
            UNMASK_WITHOUT_HANDLER => _ = call(0x14, [3, 0, 0, 0]),
            LAUNCH_CARELESSLY => starting::launch_carelessly(),
            request => panic!("unknown request {request}"),
        }
        wait_for_vsync();
        poke(DONE, 1);
    }
}
