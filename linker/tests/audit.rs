//! The audit catches each kind of fault, and passes the shipped menu.

use ps2cheat_linker::audit::{AuditFault, ProgramRole, audit, audit_code};
use ps2cheat_linker::audit::{lengthen_short_loops_in_code, reorder_unaligned_loads_in_code};

const NOP: u32 = 0;
const ADDIU_V0: u32 = 0x2442_0001;
const SYSCALL: u32 = 0x0000_000C;
const LUI_T0_KERNEL: u32 = 0x3C08_8003;
const LW_T1_T0: u32 = 0x8D09_0000;
/// `xori t2, t2, 0x18; mtc0 t2, Status`, and `mtc0 t3, Status`.
const ENTER_KERNEL: [u32; 2] = [0x394A_0018, 0x408A_6000];
const LEAVE_KERNEL: u32 = 0x408B_6000;

fn faults(role: ProgramRole, start: u32, words: &[u32]) -> Vec<AuditFault> {
    audit_code(start, words, role, Some(0x10_0400)).iter().map(|finding| finding.fault).collect()
}

fn in_program(words: &[u32]) -> Vec<AuditFault> {
    faults(ProgramRole::Program, 0x10_0000, words)
}

/// `bne v0, v1` back to the start of a loop of `length` instructions, its delay slot included.
fn looping(length: usize, slot: u32) -> Vec<u32> {
    let branch = 0x1443_0000 | (1 - length as i32) as u16 as u32;
    [vec![ADDIU_V0; length - 2], vec![branch, slot]].concat()
}

#[test]
fn opcodes_that_the_r5900_lacks_or_reads_differently_are_caught() {
    let foreign = [
        ("clz, which the R5900 reads as madd1", 0x7082_1020),
        ("mul", 0x7085_1002),
        ("dmult", 0x0085_001C),
        ("ddivu", 0x0085_001F),
        ("ll", 0xC082_0000),
        ("sc", 0xE082_0000),
        ("ldc1", 0xD482_0000),
        ("rotr", 0x0024_1042),
        ("teq", 0x00A0_01F4),
        ("add.d", 0x4622_0000),
        ("the linker's padding", 0x0417_0001),
    ];
    for (name, word) in foreign {
        assert_eq!(in_program(&[word]), [AuditFault::Opcode], "{name}");
    }
}

#[test]
fn mips32_bit_field_opcodes_are_caught_though_they_look_like_sq() {
    for (name, word) in [("ext", 0x7C82_3800), ("seb", 0x7C04_1420), ("ins", 0x7C82_3804)] {
        assert_eq!(in_program(&[word]), [AuditFault::Opcode], "{name}");
    }
}

#[test]
fn a_short_loop_gets_its_branch_elsewhere_while_there_is_room() {
    let mut words = [looping(3, ADDIU_V0), looping(2, ADDIU_V0), vec![NOP; 7]].concat();
    lengthen_short_loops_in_code(0x10_0000, &mut words, 5..12);
    // The loop jumps to word 5, which branches back six words from word 6, and else jumps to word 3.
    assert_eq!(words[..3], [ADDIU_V0, 0x0804_0005, NOP]);
    assert_eq!(words[5..9], [0x1443_FFFA, ADDIU_V0, 0x0804_0003, NOP]);
    assert_eq!(in_program(&words), [AuditFault::ShortLoop]);
}

#[test]
fn a_short_loop_is_caught_only_with_a_filled_slot_and_no_other_branch() {
    for length in 2..=6 {
        assert_eq!(in_program(&looping(length, ADDIU_V0)), [AuditFault::ShortLoop], "{length}");
        assert_eq!(in_program(&looping(length, NOP)), []);
    }
    assert_eq!(in_program(&looping(7, ADDIU_V0)), []);
    let mut with_exit = looping(5, ADDIU_V0);
    with_exit[0] = 0x1040_0010;
    assert_eq!(in_program(&with_exit), []);
}

#[test]
fn data_reached_through_gp_is_caught() {
    for word in [0x8F82_8010, 0xAF82_8010, 0x2782_8010] {
        assert_eq!(in_program(&[word]), [AuditFault::GlobalPointer]);
    }
}

#[test]
fn a_call_to_mcount_is_caught() {
    assert_eq!(in_program(&[0x0C04_0100, NOP]), [AuditFault::Profiling]);
    assert_eq!(in_program(&[0x0C04_0101, NOP]), []);
}

#[test]
fn resident_code_may_use_only_the_registers_that_it_saves() {
    let unsaved = [
        ("mtc1", 0x4482_0000),
        ("lwc1", 0xC480_0000),
        ("lq", 0x7882_0000),
        ("mthi1", 0x7040_0011),
        ("multu", 0x0085_0019),
        ("move k0", 0x0040_D025),
    ];
    for (name, word) in unsaved {
        assert_eq!(
            faults(ProgramRole::Resident, 0x8_0200, &[word]),
            [AuditFault::UnsavedRegister],
            "{name}"
        );
        assert_eq!(faults(ProgramRole::Bare, 0x8_0200, &[word]), [], "{name}");
    }
}

#[test]
fn kernel_addresses_are_allowed_only_in_kernel_mode() {
    let [clear, enter] = ENTER_KERNEL;
    assert_eq!(in_program(&[LUI_T0_KERNEL, LW_T1_T0]), [AuditFault::Privilege]);
    assert_eq!(in_program(&[LUI_T0_KERNEL, 0x0100_F809, NOP]), [AuditFault::Privilege], "jalr");
    assert_eq!(in_program(&[clear, enter, LUI_T0_KERNEL, LW_T1_T0, LEAVE_KERNEL]), []);
    assert_eq!(
        in_program(&[clear, enter, LUI_T0_KERNEL, LEAVE_KERNEL, LW_T1_T0]),
        [AuditFault::Privilege]
    );
}

#[test]
fn kernel_mode_cannot_be_lost_or_skipped() {
    let [clear, enter] = ENTER_KERNEL;
    assert_eq!(in_program(&[clear, enter, SYSCALL, LEAVE_KERNEL]), [AuditFault::Privilege]);
    assert_eq!(faults(ProgramRole::Resident, 0x8003_0000, &[SYSCALL]), [AuditFault::Privilege]);
    let skips_the_switch = [0x1040_0003, NOP, clear, enter, NOP, LEAVE_KERNEL];
    assert_eq!(in_program(&skips_the_switch), [AuditFault::Privilege]);
}

/// `lwl v0, offset(base)`.
fn lwl(offset: i16, base: u32) -> u32 {
    0x8802_0000 | base << 21 | u32::from(offset as u16)
}

/// `lwr v0, offset(base)`.
fn lwr(offset: i16, base: u32) -> u32 {
    0x9802_0000 | base << 21 | u32::from(offset as u16)
}

/// `addiu register, register, 1`.
fn change(register: u32) -> u32 {
    0x2400_0001 | register << 21 | register << 16
}

#[test]
fn an_unaligned_load_must_be_lwr_and_then_lwl() {
    let branch = 0x1485_0010;
    assert_eq!(in_program(&[lwr(0, 4), lwl(3, 4), ADDIU_V0]), []);
    for unsafe_pair in [
        &[lwl(3, 4), lwr(0, 4)][..],
        &[lwr(0, 4), ADDIU_V0, lwl(3, 4)],
        &[lwr(0, 4), lwl(3, 5)],
        &[branch, lwr(0, 4), lwl(3, 4)],
    ] {
        assert_eq!(in_program(unsafe_pair), [AuditFault::UnalignedLoad; 2], "{unsafe_pair:X?}");
    }
}

#[test]
fn unaligned_loads_are_reordered_around_what_stands_between_their_halves() {
    let to_v1 = |word: u32| word | 1 << 16;
    let cases = [
        (vec![lwl(3, 4), change(4), lwr(-80, 5)], vec![change(4), lwr(-80, 5), lwl(-77, 5)]),
        (vec![lwl(0, 2), change(5), lwr(0, 5)], vec![change(5), lwr(0, 5), lwl(3, 5)]),
        (
            vec![lwl(3, 4), to_v1(lwl(7, 4)), lwr(0, 4), to_v1(lwr(4, 4))],
            vec![lwr(0, 4), lwl(3, 4), to_v1(lwr(4, 4)), to_v1(lwl(7, 4))],
        ),
        // A half that is used is left for the audit to refuse.
        (vec![lwl(3, 4), ADDIU_V0, lwr(0, 4)], vec![lwl(3, 4), ADDIU_V0, lwr(0, 4)]),
    ];
    for (mut words, expected) in cases {
        for _ in 0..2 {
            reorder_unaligned_loads_in_code(&mut words);
            assert_eq!(words, expected);
        }
    }
}

#[test]
fn the_shipped_menu_is_clean_and_a_fault_planted_in_it_is_found() {
    let mut elf = ps2cheat_linker::MENU.to_vec();
    assert_eq!(audit(&elf, ProgramRole::Program).unwrap(), []);
    let (words, _) = elf.as_chunks_mut::<4>();
    let ret = words.iter_mut().find(|word| **word == 0x03E0_0008_u32.to_le_bytes()).unwrap();
    *ret = 0x7082_1020_u32.to_le_bytes();
    assert_eq!(audit(&elf, ProgramRole::Program).unwrap().len(), 1);
}
