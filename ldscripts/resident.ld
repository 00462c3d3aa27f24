/* The resident engine. The link defines its addresses, from common/abi/src/map.rs. */
ENTRY(stubs)
PHDRS { stubs PT_LOAD; core PT_LOAD; hooks PT_LOAD; }
SECTIONS {
  .stubs _stubs : { KEEP(*(.stubs)) } :stubs =0
  ASSERT(SIZEOF(.stubs) <= _hooks - _stubs_copy, "the stubs outgrow their copy")

  /* Loops that are too short for the R5900 get their ends in the room that follows the code. */
  .text _core : { *(.text .text.*) _loop_room = .; . += 8 * 16; _loop_room_end = .; } :core =0
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } :core
  ASSERT(. <= _stubs_copy, "the core's code reaches into the copy of the stubs")
  .hooks _hooks : { KEEP(*(.hooks)) } :hooks =0
  ASSERT(. <= _anchor, "the hooks reach into their anchor")

  .bss _core_variables (NOLOAD) : { *(.sbss .sbss.* .bss .bss.*) } :NONE
  .data : { *(.data .data.* .sdata .sdata.*) } :NONE
  ASSERT(SIZEOF(.data) == 0, "the core's variables must start as zeros")
  ASSERT(. <= _core_stack, "the core's variables reach into its stack")
  ASSERT((_core_variables + 0x8000) >> 16 == (_hooks + 0x8000) >> 16, "the core's addresses must share their upper half")
  INCLUDE discard.ld
}
