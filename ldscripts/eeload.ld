/* The test ROM's loader of programs, with its stack among its variables. */
ENTRY(start)
PHDRS { image PT_LOAD; }
SECTIONS {
  .text 0x82000 : { KEEP(*(.text.first)) *(.text .text.*) } :image =0
  .rodata : { *(.rodata .rodata.*) } :image
  .data : ALIGN(4096) { *(.data .data.* .sdata .sdata.*) } :image
  .bss : ALIGN(64) { variables = .; *(.sbss .sbss.* .bss .bss.*) . = ALIGN(64); } :image
  variables_end = .;
  ASSERT(. <= 0x92000, "EELOAD outgrows its place in the ROM")
  INCLUDE discard.ld
}
