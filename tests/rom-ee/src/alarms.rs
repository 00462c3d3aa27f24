//! Alarms, which count the TV's lines on timer 3.
//!
//! A program's library replaces all of this with its own code at start-up, unless an alarm is pending.

use crate::hardware::{read, write};
use crate::interrupts::Callback;
use crate::kernel;
use crate::vectors::{call_in_user_mode, restore_handler_of_line};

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
    set_at: u16,
    lines: u16,
    callback: Callback,
}

impl Alarm {
    fn lines_left(self, now: u16) -> u16 {
        self.lines.saturating_sub(now.wrapping_sub(self.set_at))
    }
}

/// By id.
pub struct Alarms([Option<Alarm>; ALARM_COUNT]);

fn now() -> u16 {
    read(COUNT) as u16
}

impl Alarms {
    pub const fn new() -> Self {
        Self([None; ALARM_COUNT])
    }

    pub fn reset(&mut self) {
        *self = Self::new();
        restore_handler_of_line(LINE, ring);
        self.set_timer();
    }

    pub fn set(&mut self, lines: u16, callback: Callback) -> Option<u32> {
        let id = self.0.iter().position(Option::is_none)?;
        self.0[id] = Some(Alarm { set_at: now(), lines, callback });
        self.set_timer();
        Some(id as u32)
    }

    pub fn release(&mut self, id: u32) -> Option<u32> {
        self.0.get_mut(id as usize)?.take()?;
        self.set_timer();
        Some(id)
    }

    fn set_timer(&self) {
        let now = now();
        match self.0.iter().flatten().map(|alarm| alarm.lines_left(now)).min() {
            Some(lines) => {
                // The count may pass a nearer line before the timer is set.
                write(COMPARE, now.wrapping_add(lines.max(2)).into());
                write(MODE, COUNTING | INTERRUPT_WHEN_REACHED);
            }
            None => write(MODE, COUNTING),
        }
    }
}

/// The kernel's handler of the timer's interrupt.
pub extern "C" fn ring() {
    let now = now();
    for id in 0..ALARM_COUNT {
        if let Some(alarm) = kernel().alarms.0[id].take_if(|alarm| alarm.lines_left(now) == 0) {
            let Callback { function, argument, gp } = alarm.callback;
            let due = alarm.set_at.wrapping_add(alarm.lines);
            call_in_user_mode(function, [id as u32, due.into(), argument], gp);
        }
    }
    kernel().alarms.set_timer();
}
