//! Alarms, which count the TV's lines on timer 3.
//!
//! They are a queue of 16-bit targets, of which the timer is given the first. Nothing checks whether
//! that has passed, so an alarm that is armed late rings 65,536 lines later.

use crate::hardware::{INTC_STAT, read, write};
use crate::interrupts::{Callback, Cause};
use crate::kernel;

/// The timer's interrupt line.
pub const LINE: u32 = 12;
const ALARM_COUNT: usize = 64;

const COUNT: u32 = 0xB000_1800;
const MODE: u32 = 0xB000_1810;
const COMPARE: u32 = 0xB000_1820;
/// The mode that counts lines, and forgets that the count has been reached.
const COUNTING: u32 = 0x483;
const INTERRUPT_WHEN_REACHED: u32 = 0x100;

#[derive(Clone, Copy)]
struct Alarm {
    id: u32,
    target: u16,
    callback: Callback,
}

/// In the order that they ring.
pub struct Alarms(heapless::Vec<Alarm, ALARM_COUNT>);

fn arm(alarm: Option<&Alarm>) {
    match alarm {
        Some(alarm) => {
            write(COMPARE, alarm.target.into());
            write(MODE, COUNTING | INTERRUPT_WHEN_REACHED);
        }
        None => write(MODE, COUNTING),
    }
}

impl Alarms {
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub fn reset(&mut self) {
        self.0.clear();
        Cause::Line(LINE).set_enabled(true);
    }

    /// One whose target has just passed counts as the furthest away.
    pub fn set(&mut self, lines: u16, callback: Callback) -> Option<u32> {
        let now = read(COUNT) as u16;
        let id = (0..).find(|&id| self.position(id).is_none())?;
        let later = self.0.iter().position(|alarm| lines < alarm.target.wrapping_sub(now));
        let alarm = Alarm { id, target: now.wrapping_add(lines), callback };
        self.0.insert(later.unwrap_or(self.0.len()), alarm).ok()?;
        arm(self.0.first());
        Some(id)
    }

    /// It fails once the alarm's interrupt is pending.
    pub fn release(&mut self, id: u32) -> Option<u32> {
        let place = self.position(id)?;
        if u32::from(self.0[place].target) == read(COMPARE) && read(INTC_STAT) & 1 << LINE != 0 {
            return None;
        }
        self.0.remove(place);
        if place == 0 {
            arm(self.0.first());
        }
        Some(id)
    }

    fn position(&self, id: u32) -> Option<usize> {
        self.0.iter().position(|alarm| alarm.id == id)
    }

    fn take_first_at(&mut self, target: u16) -> Option<Alarm> {
        (self.0.first()?.target == target).then(|| self.0.remove(0))
    }
}

/// The kernel's handler of the timer's interrupt. It rings the first alarm, whatever the time, and
/// those with the same target.
pub extern "C" fn ring() {
    let queue = &kernel().alarms.0;
    let target = queue.first().expect("timer 3 interrupts, and the kernel has no alarm").target;
    arm(queue.iter().find(|alarm| alarm.target != target));
    while let Some(Alarm { id, callback, .. }) = kernel().alarms.take_first_at(target) {
        callback.call([id, target.into(), callback.argument]);
    }
}
