//! One frame, in each of the ways that games have.

use crate::gs::*;
use crate::kernel::{await_transfer, await_vblank};
use crate::screen::{TEXTURES, page_at};
use ps2cheat_abi::CYCLES_PER_SECOND;
use ps2cheat_sys::cpu::count;
use test_programs::mailbox::scene::Habit;
use test_programs::poke;

const DMA_CTRL: u32 = 0x1000_E000;
/// More of VIF1's commands, and the bit that makes one interrupt and stall.
const STCYCL: u32 = 0x01 << 24 | 0x0101;
const MSKPATH3: u32 = 0x06 << 24;
const MSCAL: u32 = 0x14 << 24;
const MPG: u32 = 0x4A << 24;
const UNPACK_V4_32: u32 = 0x6C << 24;
const STALLING: u32 = 1 << 31;

fn mask_path3(is_masked: bool) {
    ScenePacket::new(1).words([MSKPATH3 | u32::from(is_masked) << 15, 0, 0, 0]).send(VIF1_CHANNEL);
}

/// Sets the hardware up for `habit`, or puts it back.
pub fn set(habit: Habit, is_on: bool) {
    const ENABLED: u32 = 1;
    const VIF1_DRAINS_RING: u32 = 2 << 2;
    match habit {
        Habit::MaskedPath3 => mask_path3(is_on),
        Habit::Mfifo => poke(DMA_CTRL, if is_on { ENABLED | VIF1_DRAINS_RING } else { ENABLED }),
        Habit::Vu1 => {
            const NOP: [u32; 2] = [0x8000_033C, 0x0000_02FF];
            const XGKICK: u32 = 0x8000_06FC;
            const END: u32 = 1 << 30;
            let mut packet = ScenePacket::new(1);
            packet.words([0, 0, STCYCL, MPG | 4 << 16]);
            packet.words([XGKICK, NOP[1], NOP[0], NOP[1]]).words([
                NOP[0],
                NOP[1] | END,
                NOP[0],
                NOP[1],
            ]);
            packet.send(VIF1_CHANNEL);
        }
        _ => {}
    }
}

/// Sends what `draw` writes, and waits for the vblank. Returns anything that it has read of the GS.
pub fn frame(
    habit: Habit,
    draw: impl Fn(&mut ScenePacket),
    random: &mut impl FnMut() -> u32,
) -> u32 {
    let whole = |packet: &mut ScenePacket| {
        draw(packet);
        packet.close();
    };
    let wait = || await_vblank(habit, || {});
    let packet = &mut ScenePacket::new(0);
    let texture = page_at(TEXTURES + random() % 190);
    match habit {
        Habit::Vif1Stalls => packet.words([0, STALLING, 0, 0]).direct(whole).send(VIF1_CHANNEL),
        Habit::HalfSetDma => {
            packet.direct(whole).prepare(VIF1_CHANNEL);
            wait();
            run(VIF1_CHANNEL, SEND_BLOCK);
            return 0;
        }
        Habit::Vu1 => {
            packet.wrap(|length| [0, 0, FLUSH, UNPACK_V4_32 | length << 16], whole);
            packet.words([MSCAL, FLUSH, 0, 0]).send(VIF1_CHANNEL);
        }
        Habit::OpenPath3 | Habit::OpenPath2 => {
            let mut send = |fill: &dyn Fn(&mut ScenePacket)| match habit {
                Habit::OpenPath2 => ScenePacket::new(0).direct(fill).send(VIF1_CHANNEL),
                _ => {
                    *packet = ScenePacket::new(0);
                    fill(packet);
                    packet.send(GIF_CHANNEL);
                }
            };
            send(&draw);
            wait();
            send(&|packet| _ = packet.close());
            return 0;
        }
        _ => {
            whole(packet);
            if habit == Habit::MaskedPath3 {
                mask_path3(false);
            }
            packet.send(GIF_CHANNEL);
        }
    }
    let mut read = 0;
    match habit {
        Habit::MaskedPath3 => mask_path3(true),
        Habit::Downloads => read = download(texture, [0, 0, 64, 32]),
        Habit::DmaHandler => await_transfer(),
        Habit::UploadsInPieces | Habit::WaitsInUpload => {
            packet_by_packet(texture, random, habit == Habit::WaitsInUpload);
            if habit == Habit::WaitsInUpload {
                return 0;
            }
        }
        _ => {}
    }
    let mut sent = 0;
    await_vblank(habit, || {
        sent += 1;
        keep_busy(habit, sent);
    });
    read
}

/// Uploads a page in sixteen packets, with 0.7 ms between them.
fn packet_by_packet(texture: FrameBuffer, random: &mut impl FnMut() -> u32, waits_halfway: bool) {
    let packet = &mut ScenePacket::new(1);
    packet.transfer(texture, [0, 0, 64, 32], 0).send(GIF_CHANNEL);
    for piece in 0..16 {
        let start = count();
        while count().wrapping_sub(start) < CYCLES_PER_SECOND / 1400 && !waits_halfway {}
        if piece == 8 && waits_halfway {
            await_vblank(Habit::Plain, || {});
        }
        packet.skip(0).image(32, random).send(GIF_CHANNEL);
    }
}

/// Sends something that changes nothing, from a place of its own.
fn keep_busy(habit: Habit, number: u32) {
    const END_TAG: u32 = 7 << 28;
    let mut packet = ScenePacket::new(2);
    packet.skip(number % 1000 * 4);
    if habit == Habit::PiecesWithoutRest {
        packet.close().send(GIF_CHANNEL);
    } else {
        packet.wrap(|length| [END_TAG | length, 0, 0, 0], |packet| _ = packet.close());
        poke(GIF_CHANNEL + 0x30, packet.start & 0x0FFF_FFFF);
        poke(GIF_CHANNEL + 0x20, 0);
        run(GIF_CHANNEL, SEND_CHAIN);
    }
    let start = count();
    while count().wrapping_sub(start) < CYCLES_PER_SECOND / 10_000 {}
}
