"""`odsc.compile`: what goes in, what comes out, and what is refused."""

import ctypes
import gc
import os
import threading

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import odsc
from odsgen.diagnostics import Diagnostic

ARRAYS = """
func.func @shift(%from: memref<?x4xf32>, %to: memref<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %from, %c0 : memref<?x4xf32>
  affine.for %i = 0 to %rows {
    affine.for %j = 1 to 4 {
      %x = affine.load %from[%i, %j - 1] : memref<?x4xf32>
      affine.store %x, %to[%i, %j] : memref<?x4xf32>
    }
  }
  return
}
func.func @gapped(%a: memref<2x2xi32, strided<[?, 3], offset: 5>>) -> i32 {
  %x = affine.load %a[1, 1] : memref<2x2xi32, strided<[?, 3], offset: 5>>
  affine.store %x, %a[0, 1] : memref<2x2xi32, strided<[?, 3], offset: 5>>
  return %x : i32
}
func.func private @clear(%a: memref<?xi8>) attributes {no_inline} {
  %zero = arith.constant 0 : i8
  affine.store %zero, %a[0] : memref<?xi8>
  return
}
func.func @clear_chosen(%first: i1, %a: memref<2xi8>, %b: memref<2xi8>, %unused: memref<2xi8>) {
  %chosen = scf.if %first -> memref<2xi8> { scf.yield %a : memref<2xi8> } else { scf.yield %b : memref<2xi8> }
  %cast = memref.cast %chosen : memref<2xi8> to memref<?xi8>
  call @clear(%cast) : (memref<?xi8>) -> ()
  return
}
func.func @tail(%a: memref<4xf64>) -> memref<2xf64, strided<[1], offset: 2>> {
  %view = memref.subview %a[2] [2] [1] : memref<4xf64> to memref<2xf64, strided<[1], offset: 2>>
  return %view : memref<2xf64, strided<[1], offset: 2>>
}
func.func @swap_parts(%z: memref<2xf32> {odsc.type = tensor<complex<f32>>},
                      %out: memref<2xf32> {bufferize.result, odsc.type = tensor<1x1xcomplex<f32>>}) {
  affine.for %i = 0 to 2 {
    %x = affine.load %z[%i] : memref<2xf32>
    affine.store %x, %out[1 - %i] : memref<2xf32>
  }
  return
}
func.func @scalars(%a: i1, %b: i8, %c: i5, %d: index, %e: f16, %f: bf16, %g: f32)
    -> (i1, i8, i5, index, f16, bf16, f32) {
  return %a, %b, %c, %d, %e, %f, %g : i1, i8, i5, index, f16, bf16, f32
}
func.func @lanes(%v: vector<4xf32>) { return }
"""


@pytest.fixture(scope="module")
def program():
    return odsc.compile(ARRAYS)


def rows(count=3):
    return np.arange(count * 4, dtype=np.float32).reshape(count, 4)


def read_only(array):
    array.flags.writeable = False
    return array


def test_arguments_change_in_place_and_inputs_may_be_read_only(program):
    out = np.zeros((3, 4), np.float32)
    assert program.shift(read_only(rows()), out) is None
    assert_array_equal(out[:, 1:], rows()[:, :3])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((rows().astype(np.float64), rows()), "argument #0 must have the dtype float32, .* not float64"),
        ((rows().astype(">f4"), rows()), "argument #0 must have the dtype float32"),
        ((rows(), rows().ravel()), "argument #1 must have the rank 2, .* not 1"),
        ((rows().T, rows()), r"argument #0 must have the shape of 'memref<\?x4xf32>', not \(4, 3\)"),
        ((rows(), read_only(rows())), "argument #1 is read-only"),
        ((rows(), rows().tolist()), "argument #1 must be an array"),
        ((None, rows()), "argument #0 must have the dtype float32"),
        ((rows(),), "takes 2 arguments, but got 1"),
    ],
)
def test_wrong_arguments_are_refused_before_anything_is_written(program, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        program.shift(*arguments)
    assert_array_equal(np.ravel(arguments[-1]), np.arange(12))


def test_writes_are_followed_through_branches_casts_and_calls(program):
    a, b, frozen = np.ones(2, np.uint8), np.ones(2, np.int8), read_only(np.ones(2, np.int8))
    program.clear_chosen(False, a, b, frozen)
    assert (a[0], b[0]) == (1, 0)
    with pytest.raises(ValueError, match="argument #1 is read-only"):
        program.clear_chosen(False, frozen, b, a)


def test_arrays_that_are_not_contiguous_or_aligned(program):
    source = np.zeros(49, np.uint8)[1:].view(np.float32).reshape(3, 4)
    source[...] = rows()
    whole = np.zeros((4, 6), np.float32)
    program.shift(source[::-1], whole[:, ::2].T)
    assert_array_equal(whole[1:, ::2].T, rows()[::-1, :3])
    assert not whole[:, 1::2].any()


@pytest.mark.parametrize("step", [1, 3])
def test_static_strides_and_offset(program, step):
    array = np.arange(16, dtype=np.int32).reshape(2, 8)[:, : 2 * step : step]
    assert program.gapped(array) == array[0, 1] == 8 + step


def test_overlapping_arguments_give_the_untransformed_result(program):
    array = rows()
    program.shift(array, array)
    assert_array_equal(array, rows()[:, :1].repeat(4, axis=1))


@pytest.mark.parametrize("step", [1, -1])
def test_overlap_is_also_found_by_the_test_for_many_arrays(monkeypatch, step):
    monkeypatch.setattr("odsc.program._FEW_PAIRS", 0)
    shift, array = odsc.compile(ARRAYS).shift, rows(6)
    for pair in [(array[::2], array[:3])[::step], (array[2:5], array[::-2])[::step]]:
        with pytest.raises(ValueError, match="overlapping"):
            shift(*pair)
    shift(array, array)
    assert_array_equal(array, rows(6)[:, :1].repeat(4, axis=1))


def test_overlap_that_a_copy_would_hide_is_refused(program):
    array = rows(6)
    with pytest.raises(ValueError, match="overlapping"):
        program.shift(array[::2], array[:3])
    assert_array_equal(array, rows(6))
    program.shift(array[::2], array[1::2])
    assert_array_equal(array[1::2, 1:], rows(6)[::2, :3])


def test_overlap_is_refused_where_other_code_would_not_share_the_globals():
    text, array = ARRAYS + "memref.global @state : memref<i32> = dense<0>", rows()
    with pytest.raises(ValueError, match="optimize=False"):
        odsc.compile(text).shift(array, array)
    odsc.compile(text, optimize=False).shift(array, array)
    assert_array_equal(array[:, 3], [0, 4, 8])


def test_a_call_inside_the_module_may_pass_one_buffer_twice():
    caller = """func.func @smear(%a: memref<?x4xf32>) {
      call @shift(%a, %a) {no_inline} : (memref<?x4xf32>, memref<?x4xf32>) -> ()
      return
    }"""
    array = rows()
    odsc.compile(ARRAYS + caller).smear(array)
    assert_array_equal(array[:, 3], [0, 4, 8])


def test_a_returned_view_shares_and_keeps_its_argument(program):
    array = np.arange(4.0)
    program.tail(array)[0] = 9
    assert array[2] == 9
    view = program.tail(read_only(np.arange(4.0)))
    gc.collect()
    assert view.tolist() == [2, 3]
    assert not view.flags.writeable


def test_results_allocated_by_the_caller(program):
    result = program.swap_parts(np.complex64(1 + 2j))
    assert (result.dtype, result.tolist()) == (np.complex64, [[2 + 1j]])


def test_scalars(program):
    results = program.scalars(True, 255, -3, np.int64(2**40), 0.1, np.float32(1.5), np.array(2))
    assert results == (True, -1, -3, 2**40, np.float16(0.1), 1.5, 2)
    assert [result.dtype.name for result in results[3:]] == ["int64", "float16", "bfloat16", "float32"]
    with pytest.raises(ValueError, match="argument #1 is 256, which does not fit 'i8'"):
        program.scalars(True, 256, 0, 0, 0, 0, 0)
    with pytest.raises(TypeError, match="argument #3 must be a number of type 'index', not a float"):
        program.scalars(True, 0, 0, 1.5, 0, 0, 0)
    with pytest.raises(ValueError, match="argument #6 is an integer too large for 'f32'"):
        program.scalars(True, 0, 0, 0, 0, 0, 10**400)


def test_functions_that_cannot_be_called(program):
    with pytest.raises(AttributeError, match="no public function 'shfit'; did you mean 'shift'"):
        _ = program.shfit
    assert not hasattr(program, "clear")
    with pytest.raises(Diagnostic, match="'lanes' cannot be called from outside: it has a 'vector<4xf32>'"):
        _ = program.lanes


@pytest.mark.parametrize("name", ["exp", "free", "abs", "main", 'we"ird \\ é\n', "llvm.sqrt", "odsc_fail"])
def test_any_name_works(name):
    spelled = "".join(f"\\{byte:02X}" for byte in name.encode())
    function = odsc.compile(f"""func.func @"{spelled}"(%x: f64) -> f64 {{
      %cell = memref.alloc() : memref<f64>
      memref.dealloc %cell : memref<f64>
      %y = math.exp %x : f64
      return %y : f64
    }}""")[name]
    gc.collect()
    assert function(1.0) == np.e


def test_a_global_of_the_llvm_dialect_may_have_the_name_of_a_c_function():
    program = odsc.compile("""llvm.mlir.global internal @exp(1.0 : f64) : f64
    func.func @main() -> f64 {
      %address = llvm.mlir.addressof @exp : !llvm.ptr
      %x = llvm.load volatile %address : !llvm.ptr -> f64
      %y = math.exp %x : f64
      return %y : f64
    }""")
    assert program.main() == np.e


def test_c_functions_are_found_or_named():
    text = """func.func private @{0}(f64, f64) -> f64
    func.func @main(%x: f64, %y: f64) -> f64 {{
      %r = call @{0}(%x, %y) : (f64, f64) -> f64
      return %r : f64
    }}"""
    assert odsc.compile(text.format("hypot")).main(3, 4) == 5
    with pytest.raises(Diagnostic, match="'nowhere' is declared, but neither") as refusal:
        odsc.compile(text.format("nowhere"))
    assert str(refusal.value.location) == "<string>:1:1"


ALLOCATING = """
func.func @leaky(%size: index, %fails: i1) -> (memref<?xf32>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  %one = arith.constant 1.0 : f32
  %first = memref.alloc(%size) : memref<?xf32>
  %last = scf.for %i = %c0 to %c40 step %c1 iter_args(%old = %first) -> memref<?xf32> {
    %new = memref.alloc(%size) : memref<?xf32>
    memref.store %one, %old[%c0] : memref<?xf32>
    memref.copy %old, %new : memref<?xf32> to memref<?xf32>
    scf.yield %new : memref<?xf32>
  }
  %true = arith.constant true
  %holds = arith.xori %fails, %true : i1
  cf.assert %holds, "100%s sure"
  return %last, %last : memref<?xf32>, memref<?xf32>
}
func.func @squares(%out: memref<?x?xi64>, %forbidden: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %out, %c0 : memref<?x?xi64>
  %columns = memref.dim %out, %c1 : memref<?x?xi64>
  scf.forall (%i, %j) = (1, 0) to (%rows, %columns) step (2, 1) {
    %cell = memref.alloc(%columns) : memref<?xindex>
    %square = arith.muli %i, %j : index
    memref.store %square, %cell[%j] : memref<?xindex>
    %is_allowed = arith.cmpi ne, %i, %forbidden : index
    cf.assert %is_allowed, "forbidden row"
    %old = memref.load %cell[%j] : memref<?xindex>
    %number = arith.index_cast %old : index to i64
    %before = memref.atomic_rmw addi %number, %out[%i, %j] : (i64, memref<?x?xi64>) -> i64
  }
  return
}
"""


@pytest.fixture(scope="module")
def allocating():
    return odsc.compile(ALLOCATING, threads=3)


def heap_in_use():
    if not hasattr(library := ctypes.CDLL(None), "mallinfo2"):
        pytest.skip("needs glibc to count the heap")

    class Counters(ctypes.Structure):
        _fields_ = [("all", ctypes.c_size_t * 10)]

    library.mallinfo2.restype = Counters
    counters = library.mallinfo2().all
    return counters[4] + counters[7]  # mapped blocks, and those in the arenas


def test_all_memory_is_freed_whether_dropped_returned_or_lost_to_a_failure(allocating):
    gc.collect()  # or another test's garbage might be freed meanwhile
    size, before = 250_000, heap_in_use()
    first, second = allocating.leaky(size, False)
    assert 3 * size < heap_in_use() - before < 8 * size
    del first
    assert second[0] == 1
    del second
    with pytest.raises(Diagnostic, match="100%s sure") as failure:
        allocating.leaky(size, True)
    assert str(failure.value.location) == "<string>:16:3"
    assert heap_in_use() - before < size


def test_running_out_of_memory_is_an_exception(allocating):
    with pytest.raises(Diagnostic, match="out of memory"):
        allocating.leaky(2**55, False)


def squares(program, rows=101):
    out = np.zeros((rows, 7), np.int64)
    program.squares(out, -1)
    return np.array_equal(out, np.outer(np.arange(rows) * (np.arange(rows) % 2), np.arange(7)))


@pytest.mark.parametrize("count", [0, 2, 5, 1001])
def test_each_iteration_of_a_parallel_loop_runs_once(allocating, count):
    assert squares(allocating, count)


def test_a_failure_on_any_thread_reaches_the_caller(allocating):
    for row in (1, 499, 999):
        with pytest.raises(Diagnostic, match="forbidden row"):
            allocating.squares(np.zeros((1000, 7), np.int64), row)
    assert squares(allocating)


def test_the_pool_is_shared_by_callers(allocating):
    outcomes = []
    callers = [threading.Thread(target=lambda: outcomes.extend(squares(allocating) for _ in range(50))) for _ in "abc"]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    assert outcomes == [True] * 150


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_starts_a_pool_of_its_own(allocating):
    assert squares(allocating)
    if (child := os.fork()) == 0:
        is_right = all(squares(allocating) for _ in range(5))
        os._exit(len(os.listdir("/proc/self/task")) if is_right else 0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 3


def test_a_function_takes_more_arguments_than_ctypes_can_pass():
    count = 1100
    arrays = ", ".join(f"%m{n}: memref<i16>" for n in range(count))
    stores = "\n".join(f"memref.store %i, %m{n}[] : memref<i16>" for n in range(2))
    function = odsc.compile(f"""
    func.func @f(%i: i16, %x: f32, %y: f64, %any: memref<*xi8>, {arrays}) -> (f32, f64, index, i16) {{
      {stores}
      %last = memref.load %m{count - 1}[] : memref<i16>
      %rank = memref.rank %any : memref<*xi8>
      return %x, %y, %rank, %last : f32, f64, index, i16
    }}""").f
    cells = [np.full((), 9, np.int16) for _ in range(count)]
    assert function(-3, 1.5, -2.25, np.zeros((1, 1, 1), np.int8), *cells) == (1.5, -2.25, 3, 9)
    assert cells == [-3] * 2 + [9] * (count - 2)
    assert function(7, 1e300, 0, np.zeros((), np.int8), *cells[:-1], cells[1]) == (np.inf, 0, 0, 7)


@pytest.mark.parametrize("alloca", ["() : memref<8388000xi8>", "() : memref<80000000xi8>", "(%n) : memref<?xi8>"])
def test_a_large_alloca_does_not_overflow_the_stack(alloca):
    type = alloca.partition(": ")[2]
    function = odsc.compile(f"""
    func.func @f(%n: index, %trips: index) -> index {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %total = scf.for %trip = %c0 to %trips step %c1 iter_args(%sum = %c0) -> index {{
        %m = memref.alloca{alloca}
        scf.for %i = %c0 to %trips step %c1 {{
          %byte = arith.index_cast %i : index to i8
          memref.store %byte, %m[%i] : {type}
        }}
        %byte = memref.load %m[%trip] : {type}
        %wide = arith.index_cast %byte : i8 to index
        %next = arith.addi %sum, %wide : index
        scf.yield %next : index
      }}
      return %total : index
    }}""").f
    assert function(80_000_000, 100) == sum(range(100))


def test_loops_over_integers_of_no_bits_are_refused():
    with pytest.raises(Diagnostic, match="the type 'i0' is not supported"):
        odsc.compile("""
        func.func @f(%a: memref<8x8xi0>, %b: memref<8x8xi0>) {
          affine.for %i = 0 to 8 {
            affine.for %j = 0 to 8 {
              %x = affine.load %a[%j, %i] : memref<8x8xi0>
              affine.store %x, %b[%i, %j] : memref<8x8xi0>
            }
          }
          return
        }""")
