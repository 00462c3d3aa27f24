//! The numbers of the system calls that the test programs make. A negative one is for handlers.

#![expect(missing_docs, reason = "each is named for its call")]

pub const ADD_HANDLER: i32 = 0x10;
pub const REMOVE_HANDLER: i32 = 0x11;
pub const ADD_CHANNEL_HANDLER: i32 = 0x12;
pub const UNMASK: i32 = 0x14;
pub const MASK: i32 = 0x15;
pub const UNMASK_CHANNEL: i32 = 0x16;
pub const MASK_CHANNEL: i32 = 0x17;
pub const SET_ALARM: i32 = 0x18;
pub const CREATE_THREAD: i32 = 0x20;
pub const DELETE_THREAD: i32 = 0x21;
pub const START_THREAD: i32 = 0x22;
pub const EXIT_THREAD: i32 = 0x23;
pub const TERMINATE_THREAD: i32 = 0x25;
pub const CHANGE_PRIORITY: i32 = 0x29;
pub const CHANGE_PRIORITY_IN_HANDLER: i32 = -0x2A;
pub const ROTATE: i32 = 0x2B;
pub const ROTATE_IN_HANDLER: i32 = -0x2C;
pub const OWN_ID: i32 = 0x2F;
pub const DESCRIBE: i32 = 0x30;
pub const SLEEP: i32 = 0x32;
pub const WAKE_IN_HANDLER: i32 = -0x34;
pub const CREATE_SEMAPHORE: i32 = 0x40;
pub const SIGNAL: i32 = 0x42;
pub const SIGNAL_IN_HANDLER: i32 = -0x43;
pub const WAIT: i32 = 0x44;
pub const POLL: i32 = 0x45;
pub const SET_VSYNC_FLAG: i32 = 0x73;
pub const SET_SYSCALL: i32 = 0x74;
pub const RECEIVE_AGAIN: i32 = -0x78;
pub const LATER_SET_ALARM: i32 = 0xFC;
