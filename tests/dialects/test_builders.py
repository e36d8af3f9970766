"""The builders make valid IR, with terminators and composed maps."""

from textwrap import dedent

from ods_dialects import arith, func, scf
from odsc.dialects._utils import builders
from odsgen.ir import AffineDim, MemRefType, VectorType, f32, i1, i32, index, to_text, verify


def text_of(function):
    verify(function)
    return to_text(function, local_scope=True).strip()


def test_affine_nest():
    function = builders.function("shift", [MemRefType([8, 9], f32), index], private=True)
    buffer, n = function.body.entry.arguments
    with builders.inside(function):
        loop = builders.affine_for(0, n, 2)
        func.ReturnOp([])
    with builders.inside(loop):
        i = builders.induction_variable(loop)
        assert builders.affine_apply(AffineDim(0) * 2 - AffineDim(1), [i, i]) is i
        following = builders.affine_apply(AffineDim(0) + 1, [i])
        builders.affine_store(builders.affine_load(buffer, [n, following]), buffer, [3, i])
    assert text_of(function) == dedent("""\
        func.func private @shift(%arg0: memref<8x9xf32>, %arg1: index) {
          affine.for %arg2 = 0 to %arg1 step 2 {
            %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
            %1 = affine.load %arg0[symbol(%arg1), %arg2 + 1] : memref<8x9xf32>
            affine.store %1, %arg0[3, %arg2] : memref<8x9xf32>
          }
          return
        }""")


def test_structured_control_flow():
    vector = VectorType([2], f32)
    function = builders.function("sum", [i32, i1], [vector])
    n, flag = function.body.entry.arguments
    with builders.inside(function):
        loop = builders.scf_for(0, n, inits=[builders.constant(vector, 0.5)])
        func.ReturnOp(loop.results)
    with builders.inside(loop):
        builders.scf_if(flag, with_else=True)
        total = loop.region.entry.arguments[1]
        scf.YieldOp([arith.AddFOp(total, total)])
    assert text_of(function) == dedent("""\
        func.func @sum(%arg0: i32, %arg1: i1) -> vector<2xf32> {
          %cst = arith.constant dense<5.000000e-01> : vector<2xf32>
          %c0_i32 = arith.constant 0 : i32
          %c1_i32 = arith.constant 1 : i32
          %0 = scf.for %arg2 = %c0_i32 to %arg0 step %c1_i32 iter_args(%arg3 = %cst) -> (vector<2xf32>)  : i32 {
            scf.if %arg1 {
            } else {
            }
            %1 = arith.addf %arg3, %arg3 : vector<2xf32>
            scf.yield %1 : vector<2xf32>
          }
          return %0 : vector<2xf32>
        }""")
