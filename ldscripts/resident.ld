/* The resident engine. The addresses are those of console/abi/src/resident.rs. */
ENTRY(stubs)
PHDRS { stubs PT_LOAD; core PT_LOAD; }
SECTIONS {
  .stubs 0x00080200 : { KEEP(*(.stubs)) } :stubs =0
  /* The last 256 bytes of the page are the stack of a launch. */
  ASSERT(. <= 0x00080F00, "the stubs outgrow their page")

  .text 0x80030000 : { *(.text .text.*) } :core =0
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } :core
  /* Variables get a page of their own: emulators slow down on writes beside code. */
  .bss 0x80035000 (NOLOAD) : { *(.sbss .sbss.* .bss .bss.*) } :NONE
  .data : { *(.data .data.* .sdata .sdata.*) } :NONE
  ASSERT(SIZEOF(.data) == 0, "the core's variables must start as zeros")
  ASSERT(. <= 0x80035800, "the core's variables reach into its stack")
  INCLUDE discard.ld
}
