//! The kernel's call numbers.

/// A system call. A negative number keeps the caller's mode and never switches threads. It has the same
/// entry in the kernel's [table](crate::table) as its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[expect(missing_docs, reason = "these are the kernel's own names")]
pub enum Syscall {
    ResetEe = 0x01,
    SetGsCrt = 0x02,
    LoadExecPs2 = 0x06,
    ExecPs2 = 0x07,
    AddIntcHandler = 0x10,
    EnableIntc = 0x14,
    DisableIntc = 0x15,
    SetAlarm = 0x18,
    ReleaseAlarm = 0x19,
    InterruptEnableIntc = -0x1A,
    InterruptDisableIntc = -0x1B,
    InterruptSetAlarm = -0x1E,
    InterruptReleaseAlarm = -0x1F,
    CreateThread = 0x20,
    StartThread = 0x22,
    ChangeThreadPriority = 0x29,
    SleepThread = 0x32,
    InterruptWakeupThread = -0x34,
    SetupThread = 0x3C,
    FlushCache = 0x64,
    InterruptFlushCache = -0x68,
    SifStopDma = 0x6B,
    GsPutImr = 0x71,
    SetSyscall = 0x74,
    SifDmaStat = 0x76,
    SifSetDma = 0x77,
    SifSetDChain = 0x78,
    InterruptSifSetDChain = -0x78,
    SifSetReg = 0x79,
    SifGetReg = 0x7A,
}

impl Syscall {
    /// The number of its entry in the kernel's table.
    pub const fn entry(self) -> u32 {
        (self as i32).unsigned_abs()
    }
}
