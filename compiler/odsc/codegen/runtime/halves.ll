; The f16 and bf16 conversions that LLVM calls where a CPU has no instruction. All round to nearest, ties to even.

define weak float @__extendhfsf2(half %x) {
  %narrow = bitcast half %x to i16
  %bits = zext i16 %narrow to i32
  %sign_bit = and i32 %bits, 32768
  %sign = shl i32 %sign_bit, 16
  %size = and i32 %bits, 32767
  %placed = shl i32 %size, 13
  ; Scaling by 2^112 corrects the exponent's bias, and makes a subnormal number normal.
  %tiny = bitcast i32 %placed to float
  %scaled = fmul float %tiny, 0x46F0000000000000
  %finite = bitcast float %scaled to i32
  %special = or i32 %placed, u0x7F800000
  %is_special = icmp uge i32 %size, u0x7C00
  %unsigned = select i1 %is_special, i32 %special, i32 %finite
  %signed = or i32 %unsigned, %sign
  %result = bitcast i32 %signed to float
  ret float %result
}

define weak double @__extendhfdf2(half %x) {
  %single = call float @__extendhfsf2(half %x)
  %result = fpext float %single to double
  ret double %result
}

define weak half @__truncsfhf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %sign = and i32 %high, 32768
  %size = and i32 %bits, u0x7FFFFFFF
  %rebiased = sub i32 %size, u0x38000000
  %rounded = call i32 @odsc.drop_bits(i32 %rebiased, i32 13)
  %normal = call i32 @llvm.umin.i32(i32 %rounded, i32 u0x7C00)
  ; The last bit of 0.5 is worth as much as that of a subnormal half, so adding it rounds to those.
  %magnitude = bitcast i32 %size to float
  %shifted = fadd float %magnitude, 0.5
  %shifted_bits = bitcast float %shifted to i32
  %subnormal = sub i32 %shifted_bits, u0x3F000000
  %is_small = icmp ult i32 %size, u0x38800000
  %number = select i1 %is_small, i32 %subnormal, i32 %normal
  %is_nan = fcmp uno float %x, %x
  %unsigned = select i1 %is_nan, i32 u0x7E00, i32 %number
  %signed = or i32 %unsigned, %sign
  %narrow = trunc i32 %signed to i16
  %result = bitcast i16 %narrow to half
  ret half %result
}

define weak bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %number = call i32 @odsc.drop_bits(i32 %bits, i32 16)
  %high = lshr i32 %bits, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %x, %x
  %chosen = select i1 %is_nan, i32 %quiet, i32 %number
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

define weak half @__truncdfhf2(double %x) {
  %single = call float @odsc.round_to_odd(double %x)
  %result = call half @__truncsfhf2(float %single)
  ret half %result
}

define weak bfloat @__truncdfbf2(double %x) {
  %single = call float @odsc.round_to_odd(double %x)
  %result = call bfloat @__truncsfbf2(float %single)
  ret bfloat %result
}

define internal i32 @odsc.drop_bits(i32 %bits, i32 %count) {
  %kept = lshr i32 %bits, %count
  %is_odd = and i32 %kept, 1
  %unit = shl i32 1, %count
  %half = lshr i32 %unit, 1
  %under_half = sub i32 %half, 1
  %bias = add i32 %under_half, %is_odd
  %biased = add i32 %bits, %bias
  %result = lshr i32 %biased, %count
  ret i32 %result
}

; Truncates, and sets the last bit if that lost anything. A second, coarser rounding is then still exact.
define internal float @odsc.round_to_odd(double %x) {
  %nearest = fptrunc double %x to float
  %back = fpext float %nearest to double
  %before = call double @llvm.fabs.f64(double %x)
  %after = call double @llvm.fabs.f64(double %back)
  %has_grown = fcmp ogt double %after, %before
  %is_inexact = fcmp one double %after, %before
  %step = zext i1 %has_grown to i32
  %sticky = zext i1 %is_inexact to i32
  %bits = bitcast float %nearest to i32
  %truncated = sub i32 %bits, %step
  %odd = or i32 %truncated, %sticky
  %result = bitcast i32 %odd to float
  ret float %result
}
