//! The game's own alarms, and how late they come.

use super::report::{count, field, keep_largest};
use crate::hardware::{
    AlignedBuffer, SharedCell, read, scan_line, spin, without_interrupts, write,
};
use crate::library::kernel::{self, handler};

const SHORT: u16 = 60;
const LONG: u16 = 30_000;

const BUSY_LINE: u32 = 10;
const BUSY_TIMER: u32 = 0x1000_0800;

/// Timer 0, which times the alarms, in case something meddles with their own.
const CLOCK: u32 = 0x1000_0000;

/// By how much the alarms' timer was ahead of it when the latest was set.
static CLOCK_OFFSET: SharedCell<u16> = SharedCell::new(0);
static STREAM_STACK: AlignedBuffer<0x1000> = AlignedBuffer::new();
static STREAM_THREAD: SharedCell<Option<u32>> = SharedCell::new(None);
static IS_STREAMING: SharedCell<bool> = SharedCell::new(false);
/// The frame in which the sleep that goes on began.
static ASLEEP_SINCE: SharedCell<Option<u32>> = SharedCell::new(None);
static LONG_ALARM_SINCE: SharedCell<Option<u32>> = SharedCell::new(None);

fn frame() -> u32 {
    read(field!(frames))
}

fn set(lines: u16, handler: u32, argument: u32) {
    const COUNTING_LINES: u32 = 0x83;
    without_interrupts(|| {
        count(field!(tally.alarms_set), true);
        write(CLOCK + 0x10, COUNTING_LINES);
        CLOCK_OFFSET.set(scan_line().wrapping_sub(read::<u32>(CLOCK) as u16));
    });
    kernel::set_alarm(lines, handler, argument);
}

/// The timer has 16 bits, so only the frames that have passed show a whole turn of it.
fn record_lateness(lines: u16, target: u32, since: Option<u32>) {
    const LINES_IN_A_FRAME: u32 = 262;
    let now = (read::<u32>(CLOCK) as u16).wrapping_add(CLOCK_OFFSET.get());
    // A line may pass between the two readings that give the offset.
    let late = u32::from(now.wrapping_add(1).wrapping_sub(target as u16)).saturating_sub(1);
    let passed = since.map_or(0, |since| (frame() - since) * LINES_IN_A_FRAME);
    let turns = (passed + 0x8000).saturating_sub(u32::from(lines) + late) >> 16;
    keep_largest(field!(tally.worst_lateness), late + (turns << 16));
    count(field!(tally.alarms_fired), true);
}

/// Sleeps for 60 lines, as a blocking wait for the disc does.
pub fn sleep() {
    extern "C" fn wake(_id: u32, target: u32, semaphore: u32) {
        record_lateness(SHORT, target, ASLEEP_SINCE.get());
        kernel::i_signal_sema(semaphore);
    }
    let semaphore = kernel::new_semaphore(1);
    ASLEEP_SINCE.set(Some(frame()));
    set(SHORT, handler!(wake), semaphore);
    kernel::wait_sema(semaphore);
    ASLEEP_SINCE.set(None);
    kernel::delete_sema(semaphore);
}

/// The alarms' part of each frame.
pub fn attend(keeps_long_alarm: bool) {
    extern "C" fn ring(_id: u32, target: u32) {
        record_lateness(LONG, target, LONG_ALARM_SINCE.get());
        LONG_ALARM_SINCE.set(None);
    }
    if let Some(since) = without_interrupts(|| ASLEEP_SINCE.get()) {
        keep_largest(field!(tally.longest_sleep), frame() - since);
    }
    if keeps_long_alarm && LONG_ALARM_SINCE.get().is_none() {
        LONG_ALARM_SINCE.set(Some(frame()));
        set(LONG, handler!(ring), 0);
    }
}

/// Starts or stops a thread that sleeps without pause, and a handler that takes 200 µs in every 4 ms.
pub fn set_streaming(is_on: bool) {
    /// 256ths of the bus's clock, with an interrupt and a new start at the limit.
    const PERIODIC: u32 = 0x5C2;
    const FOUR_MILLISECONDS: u32 = 2304;
    extern "C" fn stream() -> ! {
        loop {
            while IS_STREAMING.get() {
                sleep();
            }
            kernel::sleep_thread();
        }
    }
    extern "C" fn be_busy() -> i32 {
        write(BUSY_TIMER + 0x10, PERIODIC);
        spin(200);
        0
    }
    if is_on == IS_STREAMING.get() {
        return;
    }
    IS_STREAMING.set(is_on);
    if !is_on {
        without_interrupts(|| kernel::disable_intc(BUSY_LINE));
        return write(BUSY_TIMER + 0x10, 0xC00_u32);
    }
    if let Some(thread) = STREAM_THREAD.get() {
        kernel::wakeup_thread(thread);
    } else {
        kernel::checked(kernel::add_intc_handler(BUSY_LINE, handler!(be_busy), 0, 0), "a handler");
        STREAM_THREAD.set(Some(kernel::spawn(stream, &STREAM_STACK, 0)));
    }
    write(BUSY_TIMER, 0_u32);
    write(BUSY_TIMER + 0x20, FOUR_MILLISECONDS);
    write(BUSY_TIMER + 0x10, PERIODIC);
    without_interrupts(|| kernel::enable_intc(BUSY_LINE));
}
