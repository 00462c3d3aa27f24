/* IOPBOOT, which runs in the ROM, and the jump to it that the reset code copies to 0x10000. */
ENTRY(_start)
PHDRS { power_on PT_LOAD; image PT_LOAD; }
SECTIONS {
  .power_on 0x00010000 : { KEEP(*(.power_on)) } :power_on =0
  .text 0xBFC80000 : { KEEP(*(.text.first)) *(.text .text.*) } :image =0
  .rodata : { *(.rodata .rodata.*) } :image
  .data : { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.*) } :image
  ASSERT(SIZEOF(.data) == 0, "a program in the ROM can have no variables")
  INCLUDE discard.ld
}
