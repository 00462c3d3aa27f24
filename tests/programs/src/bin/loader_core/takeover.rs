//! Taking EELOAD's place, by changing two sequences of instructions in `LoadExecPS2`.

use ps2cheat_sys::cpu::{kernel_copy, kernel_word};
use ps2cheat_sys::kernel::flush_caches;

const KERNEL: core::ops::Range<u32> = 0x8000_1000..0x8003_0000;
const LUI: u32 = 0x0F << 26;
const ORI: u32 = 0x0D << 26;
const A0: u32 = 4;
const S2: u32 = 18;

/// `lw $v1, 16($sp); daddu $a2, $s2, $zero; lw $a1, 20($sp); lw $a3, 12($v1); blez $a3, +9`, which
/// comes before the copying of EELOAD to the entry point `$s2`.
const COPYING: [u32; 5] = [0x8FA3_0010, 0x0240_302D, 0x8FA5_0014, 0x8C67_000C, 0x18E0_0009];
/// `li $a3, 0`, which leaves nothing to copy.
const NO_LENGTH: u32 = 0x2407_0000;

/// Three instructions of the kernel as they were.
#[derive(Clone, Copy)]
pub struct Original {
    address: u32,
    words: [u32; 3],
}

impl Original {
    pub const NONE: Self = Self { address: 0, words: [0; 3] };

    fn at(address: u32) -> Self {
        Self { address, words: words_at(address) }
    }

    fn replace(self, words: [u32; 3]) {
        // SAFETY: `LoadExecPS2` is not running.
        unsafe { kernel_copy(self.address, words.as_ptr() as u32, size_of_val(&words)) };
        flush_caches();
    }

    pub fn restore(self) {
        self.replace(self.words);
    }
}

fn words_at<const N: usize>(address: u32) -> [u32; N] {
    core::array::from_fn(|index| kernel_word(address + 4 * index as u32))
}

fn find<const N: usize>(is_it: impl Fn([u32; N]) -> bool) -> u32 {
    KERNEL.step_by(4).find(|&at| is_it(words_at(at))).expect("the kernel is not a known one")
}

/// The two instructions that put `value` in `register`.
fn loading(register: u32, value: u32) -> [u32; 2] {
    [LUI | register << 16 | value >> 16, ORI | register << 21 | register << 16 | value & 0xFFFF]
}

/// Has `LoadExecPS2` wipe only from `spared_to` on, and then start `entry`.
pub fn take_over(entry: u32, spared_to: u32) -> [Original; 2] {
    const JAL: u32 = 3;
    let is_wipe =
        |[high, call, low]: [u32; 3]| [high, low] == loading(A0, 0x8_2000) && call >> 26 == JAL;
    let wipe = Original::at(find(is_wipe));
    let copy = Original::at(find(|words| words == COPYING) + 4);
    let [high, low] = loading(A0, spared_to);
    wipe.replace([high, wipe.words[1], low]);
    let [high, low] = loading(S2, entry);
    copy.replace([high, low, NO_LENGTH]);
    [wipe, copy]
}
