#include "go_asm.h"
#include "textflag.h"

// A row's sums stay in registers while its entries are walked. EACHn(OP, m) applies OP to
// n vectors at the address in register m; the last lies at the offset in R8.
#define EACHNARROW(OP, m) OP((m)(R8*1), X0, X15); OP((m), X1, X15)
#define EACH1(OP, m) OP((m)(R8*1), Y0, Y15)
#define EACH2(OP, m) EACH1(OP, m); OP(0(m), Y1, Y15)
#define EACH3(OP, m) EACH2(OP, m); OP(32(m), Y2, Y15)
#define EACH4(OP, m) EACH3(OP, m); OP(64(m), Y3, Y15)
#define EACH5(OP, m) EACH4(OP, m); OP(96(m), Y4, Y15)
#define EACH6(OP, m) EACH5(OP, m); OP(128(m), Y5, Y15)
#define EACH7(OP, m) EACH6(OP, m); OP(160(m), Y6, Y15)
#define EACH8(OP, m) EACH7(OP, m); OP(192(m), Y7, Y15)

// FETCHn asks for n cache lines of the dense row that will be needed 24 entries later.
#define FETCH1 PREFETCHT0 (R11)(AX*1)
#define FETCH2 FETCH1; PREFETCHT0 64(R11)(AX*1)
#define FETCH3 FETCH2; PREFETCHT0 128(R11)(AX*1)
#define FETCH4 FETCH3; PREFETCHT0 192(R11)(AX*1)
#define FETCH5 FETCH4; PREFETCHT0 256(R11)(AX*1)

#define LOAD(mem, sum, value) VMOVUPD mem, sum
#define ADD(mem, sum, value) VFMADD231PD mem, value, sum
#define STORE(mem, sum, value) VMOVUPD sum, mem

// GATHER takes the panel in DI and leaves 1 in AX, or 0 if an index is out of range.
//
//	SI  start of the row     BX  entry          CX  end of the row
//	R9  index                R10 value          R11 dense
//	R12 stride               R13 dst            DX  rows left
#define GATHER(EACH, FETCH) \
	MOVQ  panel_start(DI), SI; \
	MOVQ  panel_rows(DI), DX; \
	MOVQ  panel_lastVector(DI), R8; \
	MOVQ  panel_index(DI), R9; \
	MOVQ  panel_dense(DI), R11; \
	MOVQ  panel_stride(DI), R12; \
	MOVQ  panel_dst(DI), R13; \
	MOVQ  (SI), BX; \
	MOVQ  BX, R10; \
	IMULQ panel_valueStep(DI), R10; \
	ADDQ  panel_value(DI), R10; \
row: \
	MOVQ  8(SI), CX; \
	CMPQ  CX, panel_entries(DI); \
	JHI   malformed; \
	MOVQ  panel_base(DI), AX; \
	TESTQ AX, AX; \
	CMOVQEQ R13, AX; \
	EACH(LOAD, AX); \
	CMPQ  BX, CX; \
	JHI   malformed; \
	JEQ   store; \
entry: \
	LEAQ  24(BX), AX; \
	CMPQ  AX, panel_entries(DI); \
	CMOVQCC BX, AX; \
	MOVL  (R9)(AX*4), AX; \
	IMULQ R12, AX; \
	FETCH; \
	MOVL  (R9)(BX*4), AX; \
	CMPQ  AX, panel_denseRows(DI); \
	JCC   malformed; \
	IMULQ R12, AX; \
	ADDQ  R11, AX; \
	VBROADCASTSD (R10), Y15; \
	ADDQ  panel_valueStep(DI), R10; \
	EACH(ADD, AX); \
	INCQ  BX; \
	CMPQ  BX, CX; \
	JNE   entry; \
store: \
	EACH(STORE, R13); \
	ADDQ  R12, R13; \
	ADDQ  $8, SI; \
	DECQ  DX; \
	JNZ   row; \
	MOVL  $1, AX; \
	JMP   done; \
malformed: \
	XORL  AX, AX; \
done: \
	VZEROUPPER

TEXT ·gatherNarrow(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACHNARROW, FETCH1)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather1(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH1, FETCH1)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather2(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH2, FETCH2)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather3(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH3, FETCH2)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather4(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH4, FETCH3)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather5(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH5, FETCH3)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather6(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH6, FETCH4)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather7(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH7, FETCH4)
	MOVB AX, ret+8(FP)
	RET

TEXT ·gather8(SB), NOSPLIT, $0-9
	MOVQ p+0(FP), DI
	GATHER(EACH8, FETCH5)
	MOVB AX, ret+8(FP)
	RET
