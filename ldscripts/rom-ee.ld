/* The test ROM's reset code, and the EE kernel that it copies to the start of RAM. */
ENTRY(reset)
PHDRS { kernel PT_LOAD; reset PT_LOAD; }
SECTIONS {
  .vectors 0x80000000 : { KEEP(*(.vectors)) } :kernel =0
  .text 0x80001000 : { *(.text .text.*) } :kernel =0
  .rodata : { *(.rodata .rodata.*) } :kernel
  .data : ALIGN(4096) { *(.data .data.* .sdata .sdata.*) } :kernel
  ASSERT(. <= 0x80010000, "the kernel outgrows its place in the ROM")
  /* Above the tables and the stack, in RAM that is blank at power-on. */
  .bss 0x8001A000 (NOLOAD) : { *(.sbss .sbss.* .bss .bss.*) } :NONE
  ASSERT(. <= 0x80030000, "the kernel's variables reach the hole")
  .reset 0xBFC00000 : { KEEP(*(.reset)) } :reset =0
  INCLUDE discard.ld
}
