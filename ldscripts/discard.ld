/* Sections that no PS2 loader reads. */
/DISCARD/ : { *(.MIPS.abiflags .reginfo .MIPS.options .pdr .mdebug.* .eh_frame* .comment .got) }
