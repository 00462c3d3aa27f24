//! Rebooting the IOP, and having it load modules and programs.

use super::kernel;
use super::sif::{self, Client, IOP_FLAGS};
use super::start::generation;
use crate::hardware::{AlignedBuffer, write_back};
use crate::mailbox::Generation;

const HAS_SIF: u32 = 0x1_0000;
const HAS_BOOTED: u32 = 0x4_0000;

static LOADER: Client = Client::new();
static REQUEST: AlignedBuffer<512> = AlignedBuffer::new();

/// Has the IOP reboot with the modules of an image, such as `cdrom0:\IOPRP.IMG;1`.
pub fn begin_reboot(image: &str) {
    const RESET: u32 = 0x8000_0003;
    const BYTES: u32 = 104;
    const UPDATER: &str = "rom0:UDNL ";
    sif::start();
    sif::stop();
    kernel::sif_stop_dma();
    let inbox = kernel::sif_get_reg(sif::KEPT_IOP_ADDRESS);
    REQUEST.fill(&[BYTES, 0, RESET, 0, (UPDATER.len() + image.len()) as u32]);
    REQUEST.put_text(24, UPDATER);
    REQUEST.put_text(24 + UPDATER.len() as u32, image);
    write_back(REQUEST.address(), BYTES);
    if generation() != Generation::Early {
        kernel::sif_set_reg(IOP_FLAGS, HAS_BOOTED);
    }
    let transfer = [REQUEST.address(), inbox, BYTES, sif::INTERRUPT_IOP];
    while kernel::sif_set_dma(transfer.as_ptr() as u32, 1) == 0 {}
    kernel::sif_set_reg(IOP_FLAGS, HAS_SIF);
    kernel::sif_set_reg(IOP_FLAGS, sif::TAKES_COMMANDS);
    kernel::sif_set_reg(sif::KEPT_RPC_STARTED, 0);
    kernel::sif_set_reg(sif::KEPT_IOP_ADDRESS, 0);
}

pub fn has_rebooted() -> bool {
    let has_booted = kernel::sif_get_reg(IOP_FLAGS) & HAS_BOOTED != 0;
    if has_booted && generation() == Generation::Early {
        kernel::sif_set_reg(IOP_FLAGS, HAS_BOOTED);
    }
    has_booted
}

/// Binds the loader's service, which each reboot forgets.
pub fn bind_loader() {
    LOADER.bind(0x8000_0006);
}

/// Whether the module has loaded.
pub fn load_module(path: &str) -> bool {
    REQUEST.fill(&[]);
    REQUEST.put_text(8, path);
    LOADER.call(0, &REQUEST, 512, 8);
    REQUEST.word(0).cast_signed() >= 0
}

/// Loads a program into the EE's memory, and returns its entry point and its `$gp`.
pub fn load_program(path: &str) -> [u32; 2] {
    REQUEST.fill(&[]);
    REQUEST.put_text(8, path);
    REQUEST.put_text(260, "all");
    kernel::flush_cache(0);
    LOADER.call(1, &REQUEST, 512, 16);
    assert!(REQUEST.word(0).cast_signed() > 0, "{path} does not load");
    [REQUEST.word(0), REQUEST.word(1)]
}
