#include "textflag.h"

// VECTOR defines a constant repeated in four lanes.
#define VECTOR(name, v) \
	DATA  name<>+0(SB)/8, v; \
	DATA  name<>+8(SB)/8, v; \
	DATA  name<>+16(SB)/8, v; \
	DATA  name<>+24(SB)/8, v; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

VECTOR(one, $1.0)
VECTOR(minusInf, $0xfff0000000000000)
VECTOR(ln2, $0.6931471805599453)
VECTOR(ln2Rest, $2.3190468138462996e-17)
VECTOR(log2e, $1.4426950408889634)
VECTOR(smallestNormal, $0x0010000000000000)
VECTOR(sqrtHalf, $0x3fe6a09e667f3bcd)
VECTOR(oneLessSqrtHalf, $0x00095f619980c433) // the difference of their bit patterns
VECTOR(mantissa, $0x000fffffffffffff)
VECTOR(two52, $4503599627370496.0)
VECTOR(two52Biased, $4503599627371519.0)     // 2⁵² + 1023
VECTOR(fiftyTwo, $52.0)
VECTOR(underflow, $-700.0)

// 2/(2n+1), the series of log((1+s)/(1−s)).
VECTOR(log3, $0.6666666666666666)
VECTOR(log5, $0.4)
VECTOR(log7, $0.2857142857142857)
VECTOR(log9, $0.2222222222222222)
VECTOR(log11, $0.18181818181818182)
VECTOR(log13, $0.15384615384615385)
VECTOR(log15, $0.13333333333333333)
VECTOR(log17, $0.11764705882352941)
VECTOR(log19, $0.10526315789473684)

// 1/n!, the series of exp.
VECTOR(exp2, $0.5)
VECTOR(exp3, $0.16666666666666666)
VECTOR(exp4, $0.041666666666666664)
VECTOR(exp5, $0.008333333333333333)
VECTOR(exp6, $0.001388888888888889)
VECTOR(exp7, $0.0001984126984126984)
VECTOR(exp8, $2.48015873015873e-05)
VECTOR(exp9, $2.7557319223985893e-06)
VECTOR(exp10, $2.755731922398589e-07)
VECTOR(exp11, $2.505210838544172e-08)
VECTOR(exp12, $2.08767569878681e-09)
VECTOR(exp13, $1.6059043836821613e-10)

// The 32 bytes from offset 32−8n select the first n lanes.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
DATA lanes<>+32(SB)/8, $0
DATA lanes<>+40(SB)/8, $0
DATA lanes<>+48(SB)/8, $0
DATA lanes<>+56(SB)/8, $0
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// SPLIT takes a slice in SI and CX. It leaves in DI the end of the whole vectors,
// in CX the number of elements after them, and in Y15 their mask.
#define SPLIT \
	MOVQ    CX, DI; \
	ANDQ    $-4, DI; \
	LEAQ    (SI)(DI*8), DI; \
	ANDQ    $3, CX; \
	LEAQ    lanes<>+32(SB), AX; \
	IMUL3Q  $-8, CX, BX; \
	VMOVUPD (AX)(BX*1), Y15

// LOG sets Y0 to its logarithm. With x = 2ᵉm, √½ ≤ m < √2 and s = (m−1)/(m+1),
// log x = e log 2 + 2s + s³(2/3 + 2s²/5 + …). Subnormal numbers are scaled by 2⁵² first.
#define LOG \
	VXORPD      Y6, Y6, Y6; \
	VCMPPD      $0, Y6, Y0, Y6; \
	VCMPPD      $1, smallestNormal<>(SB), Y0, Y5; \
	VMULPD      two52<>(SB), Y0, Y1; \
	VBLENDVPD   Y5, Y1, Y0, Y0; \
	VANDPD      fiftyTwo<>(SB), Y5, Y5; \
	VPADDQ      oneLessSqrtHalf<>(SB), Y0, Y0; \
	VPSRLQ      $52, Y0, Y1; \
	VPOR        two52<>(SB), Y1, Y1; \
	VSUBPD      two52Biased<>(SB), Y1, Y1; \
	VSUBPD      Y5, Y1, Y1; \
	VPAND       mantissa<>(SB), Y0, Y0; \
	VPADDQ      sqrtHalf<>(SB), Y0, Y0; \
	VADDPD      one<>(SB), Y0, Y2; \
	VSUBPD      one<>(SB), Y0, Y0; \
	VDIVPD      Y2, Y0, Y0; \
	VMULPD      Y0, Y0, Y2; \
	VMULPD      Y2, Y2, Y5; \
	VMOVUPD     log19<>(SB), Y3; \
	VMOVUPD     log17<>(SB), Y4; \
	VFMADD213PD log15<>(SB), Y5, Y3; \
	VFMADD213PD log13<>(SB), Y5, Y4; \
	VFMADD213PD log11<>(SB), Y5, Y3; \
	VFMADD213PD log9<>(SB), Y5, Y4; \
	VFMADD213PD log7<>(SB), Y5, Y3; \
	VFMADD213PD log5<>(SB), Y5, Y4; \
	VFMADD213PD log3<>(SB), Y5, Y3; \
	VFMADD231PD Y2, Y4, Y3; \
	VMULPD      Y0, Y2, Y2; \
	VADDPD      Y0, Y0, Y0; \
	VFMADD231PD Y2, Y3, Y0; \
	VFMADD231PD ln2<>(SB), Y1, Y0; \
	VBLENDVPD   Y6, minusInf<>(SB), Y0, Y0

// func logAVX2(x []float64)
TEXT ·logAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	SPLIT
	JMP  test

vector:
	VMOVUPD (SI), Y0
	LOG
	VMOVUPD Y0, (SI)
	ADDQ    $32, SI

test:
	CMPQ       SI, DI
	JNE        vector
	TESTQ      CX, CX
	JZ         done
	VMASKMOVPD (DI), Y15, Y0
	LOG
	VMASKMOVPD Y0, Y15, (DI)

done:
	VZEROUPPER
	RET

// EXP sets Y0 to exp(t), t = Y13·(Y0 − Y14) ≤ 0. With t = n log 2 + r and n whole, that is 2ⁿ exp r.
#define EXP \
	VSUBPD       Y14, Y0, Y0; \
	VMULPD       Y13, Y0, Y0; \
	VCMPPD       $1, underflow<>(SB), Y0, Y6; \
	VMOVUPD      two52Biased<>(SB), Y1; \
	VFMADD231PD  log2e<>(SB), Y0, Y1; \
	VSUBPD       two52Biased<>(SB), Y1, Y2; \
	VPSLLQ       $52, Y1, Y1; \
	VFNMADD231PD ln2<>(SB), Y2, Y0; \
	VFNMADD231PD ln2Rest<>(SB), Y2, Y0; \
	VMULPD       Y0, Y0, Y2; \
	VMOVUPD      exp13<>(SB), Y3; \
	VMOVUPD      exp12<>(SB), Y4; \
	VFMADD213PD  exp11<>(SB), Y2, Y3; \
	VFMADD213PD  exp10<>(SB), Y2, Y4; \
	VFMADD213PD  exp9<>(SB), Y2, Y3; \
	VFMADD213PD  exp8<>(SB), Y2, Y4; \
	VFMADD213PD  exp7<>(SB), Y2, Y3; \
	VFMADD213PD  exp6<>(SB), Y2, Y4; \
	VFMADD213PD  exp5<>(SB), Y2, Y3; \
	VFMADD213PD  exp4<>(SB), Y2, Y4; \
	VFMADD213PD  exp3<>(SB), Y2, Y3; \
	VFMADD213PD  exp2<>(SB), Y2, Y4; \
	VFMADD231PD  Y0, Y3, Y4; \
	VFMADD231PD  Y2, Y4, Y0; \
	VFMADD213PD  Y1, Y1, Y0; \
	VANDNPD      Y0, Y6, Y0

// SPREAD combines the four lanes of y with OP and leaves the result in each.
#define SPREAD(OP, y) \
	VPERM2F128 $1, y, y, Y0; \
	OP         Y0, y, y; \
	VPERMILPD  $5, y, Y0; \
	OP         Y0, y, y

// func softmaxAVX2(x []float64, beta float64) (top, sum float64)
//
// Y11 holds the elements after the whole vectors, padded with −∞; Y12 the sum; Y14 the maximum.
TEXT ·softmaxAVX2(SB), NOSPLIT, $0-48
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSD beta+24(FP), Y13
	SPLIT
	VMOVUPD      minusInf<>(SB), Y11
	TESTQ        CX, CX
	JZ           padded
	VMASKMOVPD   (DI), Y15, Y0
	VBLENDVPD    Y15, Y0, Y11, Y11

padded:
	VMOVUPD Y11, Y14
	MOVQ    SI, AX
	JMP     testMax

max:
	VMAXPD (AX), Y14, Y14
	ADDQ   $32, AX

testMax:
	CMPQ     AX, DI
	JNE      max
	SPREAD(VMAXPD, Y14)
	VMOVUPD  one<>(SB), Y12
	VUCOMISD minusInf<>(SB), X14
	JEQ      done
	VXORPD   Y12, Y12, Y12
	TESTQ    CX, CX
	JZ       whole
	VMOVUPD  Y11, Y0
	EXP
	VMOVUPD  Y0, Y11
	VMOVUPD  Y0, Y12

whole:
	MOVQ SI, AX
	JMP  testExp

exp:
	VMOVUPD (AX), Y0
	EXP
	VMOVUPD Y0, (AX)
	VADDPD  Y0, Y12, Y12
	ADDQ    $32, AX

testExp:
	CMPQ AX, DI
	JNE  exp
	SPREAD(VADDPD, Y12)
	JMP  testDivide

divide:
	VMOVUPD (SI), Y0
	VDIVPD  Y12, Y0, Y0
	VMOVUPD Y0, (SI)
	ADDQ    $32, SI

testDivide:
	CMPQ       SI, DI
	JNE        divide
	TESTQ      CX, CX
	JZ         done
	VDIVPD     Y12, Y11, Y11
	VMASKMOVPD Y11, Y15, (DI)

done:
	VMOVSD X14, top+32(FP)
	VMOVSD X12, sum+40(FP)
	VZEROUPPER
	RET
