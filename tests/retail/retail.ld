/* One segment, as a retail game has: code, data, and then variables that the file leaves out.
   src/layout.rs explains the symbols that the link defines. */
ENTRY(_start)
PHDRS { image PT_LOAD; }
SECTIONS {
  . = _base;
  .start : { LONG(0) LONG(0) KEEP(*(.text.start)) } :image =0
  .habits _habits : { LONG(0) . = _send_command; } :image =0
  .send_command _send_command : { KEEP(*(.text.send_command)) } :image =0
  .send_packet _send_packet : { KEEP(*(.text.send_packet)) } :image =0
  .ballast _ballast : { LONG(0) . = _ballast_end; } :image =0
  .text : { *(.text .text.*) } :image =0
  .rodata : { *(.rodata .rodata.*) } :image
  .ctors : ALIGN(4) { _constructors = .; KEEP(*(.ctors)) _constructors_end = .; } :image
  .data : { *(.data .data.* .sdata .sdata.*) } :image
  .padding : { LONG(0) . = _variables; } :image =0
  .bss _variables : { *(.sbss .sbss.* .bss .bss.*) . = _variables_end; } :image
  _gp = _variables + 0x7FF0;
  /DISCARD/ : { *(.MIPS.abiflags .reginfo .MIPS.options .pdr .mdebug.* .eh_frame* .comment .got) }
}
