/* A user-mode program in one segment: the menu, a test game, or a loader.
   The link defines _base, _stack (-1 for the top of RAM) and _stack_size. */
ENTRY(_start)
PHDRS { image PT_LOAD; }
SECTIONS {
  . = _base;
  .monitor : { KEEP(*(.monitor)) } :image
  .text : { KEEP(*(.text.first)) *(.text .text.*) } :image =0
  .rodata : { *(.rodata .rodata.*) } :image
  .data : { *(.data .data.* .sdata .sdata.*) } :image
  .bss : ALIGN(64) { _bss = .; *(.sbss .sbss.* .bss .bss.*) . = ALIGN(64); } :image
  /* `ps2cheat build` puts the blob here. */
  _end = .;
  INCLUDE discard.ld
}
