// The llvm dialect's debug info, loop annotations and alias info, with their aliases and distinct numbers.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

#file = #llvm.di_file<"a.c" in "/">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#unit = #llvm.di_compile_unit<id = distinct[7]<>, sourceLanguage = DW_LANG_C_plus_plus_14, file = #file,
                              isOptimized = true, emissionKind = Full>
#self = #llvm.di_composite_type<recId = distinct[3]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, dwarfAddressSpace = 0>
#node = #llvm.di_composite_type<recId = distinct[3]<>, tag = DW_TAG_structure_type, name = "node", file = #file,
                                flags = "Public|TypePassByValue", elements = #pointer, #llvm.di_subrange<count = 4>>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", encoding = DW_ATE_UTF,
                               stringLengthExp = <[DW_OP_push_object_address, DW_OP_plus_uconst(8)]>>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node, #string>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #llvm.di_module<name = "m">>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file,
                                subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import>
#variable = #llvm.di_local_variable<scope = #llvm.di_lexical_block<scope = #function>, name = "x", type = #int>
#global = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #int>

#group = #llvm.access_group<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[2]<>, domain = <id = "domain">>
#char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "root">, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#char, 1>}>
#tag = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1>
#loop = #llvm.loop_annotation<vectorize = <width = 4 : i32, followupAll = <mustProgress = true>>, unroll = <full = true>,
                              startLoc = loc(fused<#function>["a.c":2:3]), parallelAccesses = #group>

llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32

llvm.func @ranges(i8 {llvm.range = #llvm.constant_range<i8, 1, 200>}, i32 {llvm.range = #llvm.constant_range<i32, 1, -56>})

llvm.func @f(%p: !llvm.ptr) {
  llvm.intr.dbg.declare #variable = %p : !llvm.ptr loc(fused<#function>["a.c":1:1])
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_breg31(1), DW_OP_LLVM_convert(16, DW_ATE_signed),
                                                     DW_OP_LLVM_fragment(0, 16)]> = %p : !llvm.ptr
  llvm.intr.dbg.label #llvm.di_label<scope = #function, name = "l">
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^loop
^loop:
  %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag]} : !llvm.ptr -> i8
  llvm.store %0, %p {noalias_scopes = [#scope]} : i8, !llvm.ptr
  llvm.br ^loop {loop_annotation = #loop}
} loc(fused<#function>["a.c":1:0])
