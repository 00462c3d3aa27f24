//! The kernel's call numbers.

/// A system call. A negative number keeps the caller's mode and never switches threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[expect(missing_docs, reason = "these are the kernel's own names")]
pub enum Syscall {
    SetGsCrt = 0x02,
    LoadExecPs2 = 0x06,
    ExecPs2 = 0x07,
    AddIntcHandler = 0x10,
    EnableIntc = 0x14,
    DisableIntc = 0x15,
    InterruptSetAlarm = -0x1E,
    CreateThread = 0x20,
    StartThread = 0x22,
    InterruptChangeThreadPriority = -0x2A,
    InterruptRotateThreadReadyQueue = -0x2C,
    InterruptReferThreadStatus = -0x31,
    SleepThread = 0x32,
    InterruptWakeupThread = -0x34,
    SetupThread = 0x3C,
    FlushCache = 0x64,
    SifStopDma = 0x6B,
    GsPutImr = 0x71,
    SetSyscall = 0x74,
    SifDmaStat = 0x76,
    SifSetDma = 0x77,
    SifSetDChain = 0x78,
    InterruptSifSetDChain = -0x78,
    SifSetReg = 0x79,
    SifGetReg = 0x7A,
    /// What takes the place of `InterruptSetAlarm` once a program's library has patched the kernel.
    PatchedInterruptSetAlarm = -0xFD,
}
