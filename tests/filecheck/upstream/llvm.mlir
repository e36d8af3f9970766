// Each type, and each op of the llvm dialect whose syntax is a hook or whose definition we bundle.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

!b = !llvm.struct<"b", (f32, array<2 x struct<"a", (i32, struct<"b">)>>)>
!a = !llvm.struct<"a", (i32, struct<"b", (f32, array<2 x struct<"a">>)>)>

llvm.func @types(!llvm.struct<()>, !llvm.struct<packed (i8, ptr<3>)>, !llvm.struct<"", (i1)>, !llvm.struct<"o", opaque>,
                 !llvm.struct<"q\"\0A", packed ()>, !a, !b, !llvm.struct<"a", (i32, !b)>, !llvm.token, !llvm.metadata,
                 !llvm.label, !llvm.x86_amx, !llvm.ppc_fp128, !llvm.target<"t">, !llvm.target<"t", 1>,
                 !llvm.target<"t", ptr, i32, 1, 2>, !llvm.array<0 x array<2 x vector<[4]xf32>>>, vector<2x!llvm.ptr>)
  attributes {a = !llvm.func<void ()>, b = !llvm.func<ptr (...)>, c = !llvm.func<struct<(i1)> (ptr, i32, ...)>}

llvm.func @recursive(%a: !a, %p: !llvm.ptr) -> !a {
  %b = llvm.extractvalue %a[1] : !a
  %again = llvm.extractvalue %b[1, 0] : !b
  %c = llvm.insertvalue %b, %again[1] : !a
  %q = llvm.getelementptr %p[0, 1, 1, 0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !a
  llvm.return %c : !a
}

llvm.comdat @group {
  llvm.comdat_selector @any any
}
llvm.mlir.global @plain() : i32
llvm.mlir.global private constant @text("hi\00")
llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr constant @all(1 : i8) comdat(@group::@any)
  {addr_space = 2 : i32, alignment = 8, dso_local, externally_initialized, section = "s"} : i8
llvm.mlir.global internal protected unnamed_addr @computed() : !llvm.ptr {
  %0 = llvm.mlir.addressof @plain : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias private thread_local unnamed_addr @alias {dso_local} : i32 {
  %0 = llvm.mlir.addressof @plain : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external hidden @callable : !llvm.func<void ()> {
  %0 = llvm.mlir.addressof @nothing : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolver() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @nothing : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolver
llvm.mlir.ifunc linkonce protected unnamed_addr @chosen_too : !llvm.func<void ()>, !llvm.ptr @resolver
llvm.mlir.global_ctors ctors = [@nothing], priorities = [0 : i32], data = [#llvm.zero]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]

llvm.func @nothing() {
  llvm.return
}
llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.signext})
llvm.func extern_weak fastcc @fast(i32) -> i32
llvm.func linkonce_odr hidden local_unnamed_addr cc_10 @described(%p: !llvm.ptr {llvm.byval = !a})
    vscale_range(1, 16) comdat(@group::@any) attributes {
  alignment = 16, always_inline, arm_streaming, convergent, denormal_fp_math = "ieee", dso_local, extra = 1,
  frame_pointer = #llvm.framePointerKind<all>, function_entry_count = 3, garbageCollector = "gc", no_infs_fp_math = true,
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none,
                                        targetMem0 = none, targetMem1 = none>,
  passthrough = ["cold", ["key", "value"]], reqd_work_group_size = array<i32: 1, 2, 3>, sym_visibility = "private",
  target_cpu = "x86-64", target_features = #llvm.target_features<["+sse"]>, uwtable_kind = #llvm.uwtableKind<sync>,
  vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>
} {
  llvm.unreachable
}

llvm.func @arithmetic(%i: i32, %f: f32, %v: vector<[4]xf32>, %w: vector<2xi32>, %l: !llvm.ppc_fp128, %n: i64) {
  %0 = llvm.add %i, %i overflow<nsw, nuw> : i32
  %1 = "llvm.mul"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32
  %2 = llvm.or disjoint %i, %i : i32
  %3 = llvm.udiv exact %i, %i : i32
  %4 = llvm.zext nneg %i : i32 to i64
  %5 = llvm.uitofp nneg %i : i32 to f32
  %6 = llvm.trunc %i overflow<nsw> : i32 to i8
  %7 = llvm.inttoptr %n dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
  %8 = llvm.icmp "ult" %w, %w {extra} : vector<2xi32>
  %9 = llvm.fcmp "_true" %v, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<[4]xf32>
  %10 = llvm.fadd %l, %l : !llvm.ppc_fp128
  %11 = llvm.shufflevector %w, %w [0, -1, 3] : vector<2xi32>
  %12 = llvm.shufflevector %v, %v [0, 0] : vector<[4]xf32>
  %13 = llvm.intr.powi(%f, %i) {fastmathFlags = #llvm.fastmath<none>} : (f32, i32) -> f32
  %14 = llvm.intr.powi(%f, %i) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, i32) -> f32
  %15 = llvm.intr.vector.extract %v[0] : vector<4xf32> from vector<[4]xf32>
  %16 = llvm.intr.vector.insert %15, %v[0] : vector<4xf32> into vector<[4]xf32>
  %17 = "llvm.intr.vector.interleave2"(%w, %w) : (vector<2xi32>, vector<2xi32>) -> vector<4xi32>
  %18 = llvm.mlir.constant(1 : i32) : i64
  %19 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %20 = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
  %21 = llvm.mlir.constant(dense<1.0> : tensor<2x3xf32>) : !llvm.array<2 x vector<3xf32>>
  %22 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %23 = llvm.mlir.none : !llvm.token
  llvm.return
}

llvm.func @memory(%p: !llvm.ptr, %i: i32, %m: vector<2xi1>, %ps: vector<2x!llvm.ptr>) {
  %0 = llvm.alloca %i x f32 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %i x !a {alignment = 8} : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !a
  %3 = llvm.getelementptr nusw %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %4 = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
  %5 = llvm.load %p invariant invariant_group dereferenceable<bytes = 8> {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %i, %p atomic release invariant_group {alignment = 4} : i32, !llvm.ptr
  %6 = llvm.atomicrmw volatile _and %p, %i syncscope("one") seq_cst {alignment = 4} : !llvm.ptr, i32
  %7 = llvm.cmpxchg weak volatile %p, %i, %i syncscope("one") acq_rel monotonic : !llvm.ptr, i32
  %8 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<2xi1>) -> vector<2xi32>
  %9 = llvm.intr.masked.gather %ps, %m {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<2xi32>
  llvm.intr.masked.scatter %9, %ps, %m {alignment = 4 : i32} : vector<2xi32>, vector<2xi1> into vector<2x!llvm.ptr>
  llvm.intr.masked.store %9, %p, %m {alignment = 4 : i32} : vector<2xi32>, vector<2xi1> into !llvm.ptr
  llvm.fence syncscope("one") acquire
  llvm.return
}

llvm.func @calls(%p: !llvm.ptr, %i: i32, %c: i1) attributes {personality = @printf} {
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<1 x ptr>
  llvm.call @nothing() [] : () -> ()
  llvm.call tail @chosen() {convergent, no_unwind} : () -> ()
  %0 = llvm.call fastcc musttail @fast(%i) {fastmathFlags = #llvm.fastmath<nnan>} : (i32) -> i32
  %1 = llvm.call %p(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) ["one"(%i, %p : i32, !llvm.ptr), "two"()]
      : !llvm.ptr, (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.signext})
  %2 = llvm.call_intrinsic "llvm.abs"(%i, %c) ["one"(%i : i32)] : (i32 {llvm.signext}, i1) -> i32
  llvm.call_intrinsic "llvm.trap"() : () -> ()
  llvm.intr.assume %c : i1
  llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i32)] : i1
  %3 = llvm.inline_asm has_side_effects asm_dialect = intel "nop", "=r,r" %i : (i32) -> i32
  llvm.inline_asm tail_call_kind = <tail> "nop", "" : () -> ()
  %4 = llvm.invoke fastcc @fast(%i) to ^next(%i : i32) unwind ^caught ["one"(%i : i32)] : (i32) -> i32
^next(%x: i32):
  llvm.invoke %p(%i) to ^end unwind ^cleaned vararg(!llvm.func<void (...)>) {extra} : !llvm.ptr, (i32) -> ()
^caught:
  %5 = llvm.landingpad (catch %null : !llvm.ptr) (filter %none : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %5 : !llvm.struct<(ptr, i32)>
^cleaned:
  %6 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^end
^end:
  llvm.return
}

llvm.func @branches(%i: i8, %c: i1, %p: !llvm.ptr) {
  llvm.switch %i : i8, ^a(%i : i8) [-1: ^b, 200: ^a(%i : i8)] {branch_weights = array<i32: 1, 2, 3>}
^a(%x: i8):
  llvm.switch %x : i8, ^b []
^b:
  llvm.switch %c : i1, ^c [1: ^c]
^c:
  llvm.cond_br %c weights([1, 2]), ^d, ^a(%i : i8)
^d:
  llvm.indirectbr %p : !llvm.ptr, [^a(%i : i8), ^e]
^e:
  llvm.indirectbr %p : !llvm.ptr, []
}
