//! What is done while the game is paused.

use crate::hardware::{milliseconds, wait};
use crate::pad;
use crate::task::{ask, attempt, with_visit};
use crate::transfer::Transfers;
use crate::workspace::{PaintSpace, Workspace};
use core::mem::MaybeUninit;
use ps2cheat_abi::map::{LOW_MEMORY, RAM_SIZE};
use ps2cheat_abi::overlay::{Decline, Errand, OverlayRequest};
use ps2cheat_handover::Unfit;
use ps2cheat_handover::catalogue::{Catalogue, Ledger, PackedSelection, TICK_LIMIT, Tick};
use ps2cheat_panel::input::Input;
use ps2cheat_panel::{
    AfterPress, Bookmark, InGameMenu, PanelPainter, PanelRow, Picture, Pictures, ROWS, Switching,
    sign,
};
use ps2cheat_sys::cpu::count;

/// How long the word for a switch stays.
const SIGN_TIME: u32 = milliseconds(400);

/// What lasts from one visit to the next. It starts as zeros.
#[repr(C)]
struct Lasting {
    /// What the panel shows.
    rows: [PanelRow; ROWS],
    /// The buttons that the menu has acted on, for tests to read.
    buttons: u32,
    /// The catalogue that the rest is about.
    catalogue: usize,
    /// Which of the pictures the player sees.
    picture: usize,
    bookmark: Bookmark,
    ticks: [Tick; TICK_LIMIT],
}

#[unsafe(link_section = ".bss.first")]
static mut MEMORY: MaybeUninit<Lasting> = MaybeUninit::zeroed();

/// Does the errand that the core has.
pub fn run(
    workspace: &mut Workspace,
    catalogue: Catalogue,
    ledger: &mut Ledger,
) -> Result<(), Decline> {
    // SAFETY: visits do not overlap, and all zeros are a valid `Memory`.
    let memory = unsafe { &mut *(&raw mut MEMORY).cast::<Lasting>() };
    if memory.catalogue != catalogue.entries.as_ptr() as usize {
        memory.catalogue = catalogue.entries.as_ptr() as usize;
        memory.picture = 0;
        memory.bookmark = Bookmark::default();
    }
    memory.buttons = u32::MAX;
    let pictures = find_pictures();
    let switched = match with_visit(|visit| visit.errand) {
        Errand::Menu => return show_menu(workspace, &pictures, catalogue, ledger, memory),
        Errand::AllSwitched => None,
        Errand::SomeSwitched => Some(with_visit(|visit| visit.switched)),
    };
    let picture = pictures.get(memory.picture).ok_or(Decline::NoPicture)?;
    let row = sign(&catalogue, ledger.ticks(), switched, switching(), picture.columns());
    with_panel(workspace.canvas(), picture, &mut memory.rows[..1], &mut |show| {
        show(&[row])?;
        let start = count();
        wait(2 * SIGN_TIME, &mut || count().wrapping_sub(start) > SIGN_TIME)?;
        Ok(AfterPress::Resume)
    })?;
    Ok(())
}

fn switching() -> Switching {
    with_visit(|visit| Switching { is_all_off: visit.is_all_off, off: visit.off })
}

fn find_pictures() -> Pictures {
    /// The kernel's cached view of RAM.
    const KERNEL_SEGMENT: u32 = 0x8000_0000;
    /// Bytes that are scanned between two chances for interrupts.
    const STRETCH: u32 = 128 << 10;
    let is_half_height = with_visit(|visit| visit.is_half_height);
    let mut pictures = Pictures::default();
    ask(OverlayRequest::FlushData);
    for start in (LOW_MEMORY.end..RAM_SIZE).step_by(STRETCH as usize) {
        // Each stretch starts early, so that no structure of four doublewords falls between two.
        let first = (KERNEL_SEGMENT + start - 24) as *const [u32; 2];
        // SAFETY: this is RAM, which is only read. What the IOP writes meanwhile is no picture's.
        pictures.scan(
            unsafe { core::slice::from_raw_parts(first, 3 + STRETCH as usize / 8) },
            is_half_height,
        );
        // No line may stay in the cache while DMA fills the memory behind it.
        ask(OverlayRequest::FlushData);
    }
    pictures
}

/// Puts rows on the panel.
type RowShower<'a> = &'a mut dyn FnMut(&[PanelRow]) -> Result<(), Decline>;

/// Lets `act` show rows over `picture`, and then puts the picture back, whatever has become of `act`.
fn with_panel(
    canvas: PaintSpace,
    picture: &Picture,
    rows: &mut [PanelRow],
    act: &mut dyn FnMut(RowShower) -> Result<AfterPress, Decline>,
) -> Result<AfterPress, Decline> {
    let mut transfers = Transfers::open(canvas.packet)?;
    let mut painter = PanelPainter::new(picture, rows, canvas.kept);
    if !painter.can_read(&mut transfers)? {
        return Err(Decline::NoReadback);
    }
    let outcome = attempt(|| act(&mut |rows| painter.show(rows, &mut transfers)));
    painter.erase(&mut transfers)?;
    outcome.unwrap_or(Err(Decline::Fault))
}

fn show_menu(
    workspace: &mut Workspace,
    pictures: &Pictures,
    catalogue: Catalogue,
    ledger: &mut Ledger,
    memory: &mut Lasting,
) -> Result<(), Decline> {
    let earlier = ledger.ticks();
    let selection = PackedSelection::new(catalogue, &mut memory.ticks[..ledger.room()], earlier);
    let mut menu = InGameMenu::new(selection, earlier, switching(), memory.bookmark);
    // The combination is still down, and none of its buttons is a press.
    let mut input = Input::default();
    input.held = with_visit(|visit| visit.buttons);
    let (checksum, ending) = loop {
        let picture = pictures.get(memory.picture).ok_or(Decline::NoPicture)?;
        let size = [picture.columns(), workspace.rows()];
        let outcome =
            with_panel(workspace.canvas(), picture, &mut memory.rows[..size[1]], &mut |show| {
                take_presses(&mut menu, &mut input, size, show, &mut memory.buttons)
            });
        if outcome == Ok(AfterPress::TryAnotherPicture) {
            memory.picture += 1;
            continue;
        }
        if menu.ticks() == earlier {
            break (None, outcome);
        }
        match workspace.replan(&catalogue, [earlier, menu.ticks()]) {
            Ok(checksum) => break (Some(checksum), outcome),
            Err(_) if outcome.is_err() => break (None, outcome),
            Err(Unfit::Unusable) => menu.refuse("A value spoils its code. Nothing changed."),
            Err(Unfit::TooMuch) => menu.refuse("Too many cheats. Nothing changed."),
        }
    };
    memory.bookmark = menu.bookmark();
    let now = menu.switching();
    let count = menu.ticks().len();
    if let Some(checksum) = checksum {
        ledger.record(&memory.ticks[..count], checksum);
    }
    if checksum.is_some() || now != switching() {
        with_visit(|visit| {
            visit.is_all_off = now.is_all_off;
            visit.off = now.off;
        });
        ask(OverlayRequest::Apply);
    }
    ending?;
    pad::await_release();
    Ok(())
}

/// Works the menu until it is to be closed or moved.
fn take_presses(
    menu: &mut InGameMenu,
    input: &mut Input,
    [columns, count]: [usize; 2],
    show: RowShower,
    seen: &mut u32,
) -> Result<AfterPress, Decline> {
    let rows = &mut [PanelRow::BLANK; ROWS][..count];
    loop {
        menu.draw(rows, columns);
        show(rows)?;
        let press = loop {
            // SAFETY: it is a reference. Nothing in this program reads it.
            unsafe { core::ptr::write_volatile(seen, input.held.bits().into()) };
            if let Some(press) = input.update(Some(pad::next_report()?)) {
                break press;
            }
        };
        match menu.press(press) {
            AfterPress::Stay => {}
            outcome => return Ok(outcome),
        }
    }
}
