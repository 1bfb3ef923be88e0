#include "go_asm.h"
#include "textflag.h"

DATA laneNumbers<>+0(SB)/8, $0
DATA laneNumbers<>+8(SB)/8, $1
DATA laneNumbers<>+16(SB)/8, $2
DATA laneNumbers<>+24(SB)/8, $3
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $32

// COLUMN loads the column of entry BX+n, or of the entry at limit if that comes first.
#define COLUMN(n, limit, reg) \
	LEAQ    n(BX), reg; \
	CMPQ    reg, limit(DI); \
	CMOVQGT limit(DI), reg; \
	MOVL    (AX)(reg*4), reg

#define ADDRESS(reg) \
	IMULQ CX, reg; \
	ADDQ  apportionJob_other(DI), reg

#define PARTNER(n, reg) \
	COLUMN(n, apportionJob_last, reg); \
	CMPQ reg, apportionJob_otherRows(DI); \
	JCC  malformed; \
	ADDRESS(reg)

#define AHEAD(n, reg) \
	COLUMN(n, apportionJob_lastAhead, reg); \
	ADDRESS(reg)

// Four entries go together, so that one division and one pass over sum serve them all.
// Lanes beyond the row's end repeat its last entry with the value 0.
//
//	BX entry   CX stride   SI own   DX sum   AX offset in a dense row
//	R8-R11 the entries' rows of other   R12-R15 rows to prefetch
//	Y12 the row's length   Y13 the lanes' entries   Y14 4   Y15 0
//
// func apportionAVX2(job *apportionJob) bool
TEXT ·apportionAVX2(SB), NOSPLIT, $0-9
	MOVQ         job+0(FP), DI
	MOVQ         apportionJob_stride(DI), CX
	MOVQ         apportionJob_own(DI), SI
	MOVQ         apportionJob_sum(DI), DX
	VXORPD       Y15, Y15, Y15
	VMOVDQU      laneNumbers<>(SB), Y13
	MOVQ         $4, AX
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14
	MOVQ         apportionJob_last(DI), AX
	INCQ         AX
	VMOVQ        AX, X12
	VPBROADCASTQ X12, Y12
	XORL         BX, BX
	XORL         AX, AX

clear:
	VMOVUPD Y15, (DX)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JCS     clear

four:
	MOVQ apportionJob_index(DI), AX
	PARTNER(0, R8)
	PARTNER(1, R9)
	PARTNER(2, R10)
	PARTNER(3, R11)
	AHEAD(16, R12)
	AHEAD(17, R13)
	AHEAD(18, R14)
	AHEAD(19, R15)
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	XORL   AX, AX

dot:
	// A cache line is two vectors long, so two rows take turns at one prefetch.
	PREFETCHT0  (R12)(AX*1)
	XCHGQ       R12, R13
	VMOVUPD     (SI)(AX*1), Y4
	VFMADD231PD (R8)(AX*1), Y4, Y0
	VFMADD231PD (R9)(AX*1), Y4, Y1
	VFMADD231PD (R10)(AX*1), Y4, Y2
	VFMADD231PD (R11)(AX*1), Y4, Y3
	ADDQ        $32, AX
	CMPQ        AX, CX
	JCS         dot

	VHADDPD    Y1, Y0, Y0
	VHADDPD    Y3, Y2, Y2
	VPERM2F128 $0x21, Y2, Y0, Y1
	VBLENDPD   $0x0c, Y2, Y0, Y0
	VADDPD     Y1, Y0, Y0                 // the four totals
	MOVQ       apportionJob_totals(DI), AX
	VMOVUPD    Y0, (AX)(BX*8)
	VPCMPGTQ   Y13, Y12, Y1
	MOVQ       apportionJob_value(DI), AX
	VMASKMOVPD (AX)(BX*8), Y1, Y2
	VCMPPD     $0x1e, Y15, Y0, Y1         // total > 0
	VDIVPD     Y0, Y2, Y2
	VANDPD     Y1, Y2, Y3
	VPERMPD    $0x00, Y3, Y0
	VPERMPD    $0x55, Y3, Y1
	VPERMPD    $0xaa, Y3, Y2
	VPERMPD    $0xff, Y3, Y3
	XORL       AX, AX

add:
	PREFETCHT0  (R14)(AX*1)
	XCHGQ       R14, R15
	VMOVUPD     (DX)(AX*1), Y4
	VFMADD231PD (R8)(AX*1), Y0, Y4
	VFMADD231PD (R9)(AX*1), Y1, Y4
	VFMADD231PD (R10)(AX*1), Y2, Y4
	VFMADD231PD (R11)(AX*1), Y3, Y4
	VMOVUPD     Y4, (DX)(AX*1)
	ADDQ        $32, AX
	CMPQ        AX, CX
	JCS         add

	VPADDQ Y14, Y13, Y13
	ADDQ   $4, BX
	CMPQ   BX, apportionJob_last(DI)
	JLE    four

	MOVQ         apportionJob_dst(DI), R8
	VBROADCASTSD apportionJob_floor(DI), Y2
	XORL         AX, AX

store:
	VMOVUPD (DX)(AX*1), Y0
	VMULPD  (SI)(AX*1), Y0, Y0
	VCMPPD  $0x1e, Y15, Y0, Y1
	VMAXPD  Y2, Y0, Y0
	VANDPD  Y1, Y0, Y0
	VMOVUPD Y0, (R8)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JCS     store
	VZEROUPPER
	MOVB    $1, ret+8(FP)
	RET

malformed:
	VZEROUPPER
	MOVB $0, ret+8(FP)
	RET
