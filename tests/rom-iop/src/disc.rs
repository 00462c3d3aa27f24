//! The disc drive, and the ISO 9660 directories on a CD.

use crate::hardware::{c_string, is_busy, read, write};
use crate::rpc::RpcWords;
use crate::{devices, link};

const COMMAND: u32 = 0x1F40_2004;
const PARAMETERS: u32 = 0x1F40_2005;
const INTERRUPTS: u32 = 0x1F40_2008;
const DISC_TYPE: u32 = 0x1F40_200F;
const DMA_ADDRESS: u32 = 0x1F80_10B0;
const DMA_BLOCK: u32 = 0x1F80_10B4;
const DMA_CONTROL: u32 = 0x1F80_10B8;
const DMA_ENABLE: u32 = 0x1F80_10F0;

pub const SECTOR: u32 = 2048;
/// Where sectors land in IOP RAM, and how many at a time.
const LANDING: u32 = 0x12_0000;
const LANDING_SECTORS: u32 = 32;

/// The drive, as CDVDFSV reports it.
#[derive(Default)]
pub struct DiscDrive {
    is_initialised: bool,
    /// Frames for which it still takes the disc for a film. It starts so if `drive.settling` exists.
    settling: u32,
    /// The value of `settling` when its type was last asked for.
    last_asked: Option<u32>,
}

impl DiscDrive {
    pub fn init(&mut self) {
        const SETTLING: u32 = 200;
        self.is_initialised = true;
        self.settling = if devices::has_file(&["drive.settling"]) { SETTLING } else { 0 };
    }

    pub fn pass_frame(&mut self) {
        self.settling = self.settling.saturating_sub(1);
    }

    pub fn kind(&mut self) -> u32 {
        const FILM: u32 = 0xFE;
        assert!(self.is_initialised, "the drive was used before it was initialised");
        if self.settling == 0 {
            return kind().into();
        }
        let frames_since = self.last_asked.replace(self.settling).map(|last| last - self.settling);
        assert!(frames_since.is_none_or(|frames| frames >= 45), "a settling drive was pestered");
        FILM
    }

    /// Sends a file's first sector and size to the EE, if it exists.
    pub fn search(&self, request: &RpcWords, size: u32) -> bool {
        assert!(self.is_initialised, "the drive was used before it was initialised");
        assert!(size == 0x124, "only the first form of a search is implemented");
        let path = c_string(bytemuck::cast_slice(&request[8..72]));
        let Some((sector, size)) = find(path) else { return false };
        link::send(request[72], bytemuck::cast_slice(&[sector, size, 0, 0, 0, 0, 0, 0]));
        true
    }

    /// Sends sectors to the EE, and then a block that says that the buffer had no unaligned ends.
    pub fn read_to_ee(&self, request: &RpcWords) {
        let [first, count, buffer, _, ends, progress] = request[..6] else { unreachable!() };
        assert!(self.is_initialised, "the drive was used before it was initialised");
        assert!(buffer.is_multiple_of(64), "reads with unaligned ends are not implemented");
        for done in (0..count).step_by(LANDING_SECTORS as usize) {
            let sectors = read_sectors(first + done, LANDING_SECTORS.min(count - done));
            link::send(buffer + done * SECTOR, sectors);
        }
        link::send(progress, &(count * SECTOR).to_le_bytes());
        link::send(ends, &[0; 144]);
    }

    pub fn readiness(&self, mode: u32) -> u32 {
        assert!(mode == 1, "waiting for the drive locks up when it has no disc");
        if self.settling == 0 && kind() != 0 { 2 } else { 6 }
    }
}

fn kind() -> u8 {
    read(DISC_TYPE)
}

fn read_sectors(first: u32, count: u32) -> &'static [u8] {
    write(INTERRUPTS, 0xFF_u8);
    write(DMA_ENABLE, read::<u32>(DMA_ENABLE) | 0x8000);
    write(DMA_ADDRESS, LANDING);
    write(DMA_BLOCK, (16 * count) << 16 | 32);
    write(DMA_CONTROL, 0x4100_0200_u32);
    let parameters = first.to_le_bytes().into_iter().chain(count.to_le_bytes()).chain([0, 0x83, 0]);
    for byte in parameters {
        write(PARAMETERS, byte);
    }
    write(COMMAND, 6_u8);
    while is_busy(DMA_CONTROL) || read::<u8>(INTERRUPTS) & 3 == 0 {}
    // SAFETY: DMA has filled this, and callers are done with it before they read again.
    unsafe { core::slice::from_raw_parts(LANDING as _, (count * SECTOR) as usize) }
}

/// Reads from `position` bytes into the file that starts at `sector`.
pub fn read_bytes(sector: u32, mut position: u32, buffer: &mut [u8]) {
    for chunk in buffer.chunks_mut(((LANDING_SECTORS - 1) * SECTOR) as usize) {
        let skip = position % SECTOR;
        let length = chunk.len() as u32;
        let sectors = read_sectors(sector + position / SECTOR, (skip + length).div_ceil(SECTOR));
        chunk.copy_from_slice(&sectors[skip as usize..][..length as usize]);
        position += length;
    }
}

/// The first sector and the size of a file such as `\DIR\NAME.EXT;1`. The match is exact,
/// and a path must start with a backslash.
pub fn find(path: &str) -> Option<(u32, u32)> {
    const ROOT_RECORD: usize = 156;
    if !(0x10..=0x14).contains(&kind()) {
        return None;
    }
    let extent = |record: &[u8]| {
        let word = |at| bytemuck::pod_read_unaligned::<u32>(&record[at..at + 4]);
        (word(2), word(10))
    };
    let root = extent(&read_sectors(16, 1)[ROOT_RECORD..]);
    path.strip_prefix('\\')?.split('\\').try_fold(root, |(sector, _), name| {
        let mut records = read_sectors(sector, 1);
        while let length @ 1.. = usize::from(*records.first()?) {
            if &records[33..][..records[32].into()] == name.as_bytes() {
                return Some(extent(records));
            }
            records = &records[length..];
        }
        None
    })
}
