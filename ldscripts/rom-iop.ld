/* The test ROM's IOP program, which the reset code copies to 0x10000. */
ENTRY(_start)
PHDRS { image PT_LOAD; }
SECTIONS {
  .text 0x00010000 : { KEEP(*(.text.first)) *(.text .text.*) } :image =0
  .rodata : { *(.rodata .rodata.*) } :image
  .data : { *(.data .data.* .sdata .sdata.*) } :image
  ASSERT(. <= 0x00020000, "the IOP program outgrows its place in the ROM")
  .bss 0x00020000 (NOLOAD) : { *(.sbss .sbss.* .bss .bss.*) } :NONE
  INCLUDE discard.ld
}
