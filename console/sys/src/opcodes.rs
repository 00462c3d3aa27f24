//! Assembly for what LLVM lacks: the R5900's own instructions, and changing the processor's mode.
//!
//! COP0 register 12 is Status. Its bits 3 and 4 (KSU) are zero in kernel mode, and its bit 16 (EIE)
//! allows interrupts.

/// `sync.p`, which waits until earlier changes to COP0 and the caches have taken effect.
#[macro_export]
macro_rules! sync_p {
    () => {
        ".word 0x0000040F\n"
    };
}

/// `ei`, which sets EIE.
#[macro_export]
macro_rules! enable_interrupts {
    () => {
        ".word 0x42000038\n"
    };
}

/// `di`, which clears EIE.
#[macro_export]
macro_rules! disable_interrupts {
    () => {
        ".word 0x42000039\n"
    };
}

/// Disables interrupts and enters kernel mode. `$saved` receives the old Status for
/// [`leave_kernel_mode!`](crate::leave_kernel_mode). The audit recognises this sequence.
#[macro_export]
macro_rules! enter_kernel_mode {
    ($saved:literal, $scratch:literal) => {
        concat!(
            concat!("mfc0 ", $saved, ", $12\n"),
            // `di` can be overtaken by an interrupt, so it is repeated until EIE, shifted into the
            // sign, shows it.
            "97: ",
            $crate::disable_interrupts!(),
            $crate::sync_p!(),
            concat!("mfc0 ", $scratch, ", $12\n"),
            concat!("sll ", $scratch, ", ", $scratch, ", 15\n"),
            concat!("bltz ", $scratch, ", 97b\n"),
            "nop\n",
            // Clear KSU.
            concat!("mfc0 ", $scratch, ", $12\n"),
            concat!("ori ", $scratch, ", ", $scratch, ", 0x18\n"),
            concat!("xori ", $scratch, ", ", $scratch, ", 0x18\n"),
            concat!("mtc0 ", $scratch, ", $12\n"),
            $crate::sync_p!(),
        )
    };
}

/// Restores the Status saved by [`enter_kernel_mode!`](crate::enter_kernel_mode).
#[macro_export]
macro_rules! leave_kernel_mode {
    ($saved:literal) => {
        concat!("mtc0 ", $saved, ", $12\n", $crate::sync_p!())
    };
}
