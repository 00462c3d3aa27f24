//! The game's side of the mailbox.

use crate::hardware::read;
use crate::library::start::first_habits;
use crate::mailbox::CarAndMoney;

/// The address of a field of the mailbox, around the data cache.
macro_rules! field {
    ($($name:ident).+) => {
        $crate::layout::MAILBOX
            + $crate::hardware::UNCACHED
            + core::mem::offset_of!($crate::mailbox::Mailbox, $($name).+) as u32
    };
}
pub(super) use field;

pub fn count(field: u32, happened: bool) {
    crate::hardware::write(field, read::<u32>(field) + u32::from(happened));
}

pub fn keep_largest(field: u32, value: u32) {
    crate::hardware::write(field, read::<u32>(field).max(value));
}

/// The car and the money as they are now.
pub fn look() -> CarAndMoney {
    let habits = first_habits();
    CarAndMoney { car: read(habits.car), money: read(habits.money) }
}
