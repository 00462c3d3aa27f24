/* The in-game menu's program. The link defines its addresses, from common/abi/src/map.rs. */
ENTRY(step)
PHDRS { code PT_LOAD; }
SECTIONS {
  .text _code : { KEEP(*(.text.first)) *(.text .text.*) } :code =0
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } :code
  ASSERT(. <= _variables, "the overlay's code reaches into its variables")

  .bss _variables (NOLOAD) : { KEEP(*(.bss.first)) *(.sbss .sbss.* .bss .bss.*) } :NONE
  .data : { *(.data .data.* .sdata .sdata.*) } :NONE
  ASSERT(SIZEOF(.data) == 0, "the overlay's variables must start as zeros")
  ASSERT(. <= _variables_end, "the overlay's variables reach into the core's")
  INCLUDE discard.ld
}
