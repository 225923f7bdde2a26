# A 32-bit x86 program that exits with 7. It needs a loader, and no library.
	.globl _start
_start:
	movl $1, %eax
	movl $7, %ebx
	int $0x80
