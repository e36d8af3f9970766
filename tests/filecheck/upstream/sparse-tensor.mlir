// sparse_tensor's encoding, and its loops over iteration spaces.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 8}>
#coordinates = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa, nonordered)), explicitVal = 1.0 : f32, implicitVal = 0.0 : f32}>
#blocks = #sparse_tensor.encoding<{map = {ib, jb, ii, jj} (i = ib * 2 + ii, j = jb * 3 + jj) -> (ib = i floordiv 2 : dense, jb = j floordiv 3 : loose_compressed, ii = i mod 2 : dense, jj = j mod 3 : dense)}>
#two_of_four = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>
#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 2)>, j : #sparse_tensor<slice(?, 4, ?)>) -> (j : batch, i : compressed)}>
#symbolic = #sparse_tensor.encoding<{map = [s](i, j) -> (s * 3 * i : dense, i : dense, j : compressed)}>
!space = !sparse_tensor.iter_space<#rows, lvls = 0 to 2>

func.func private @types(tensor<?x?xf32, #coordinates>, tensor<4x6xf32, #blocks>, tensor<4x8xf16, #two_of_four>,
                         tensor<?x4xf32, #slice>, tensor<?x?xf32, #symbolic>)

func.func @loops(%t: tensor<4x8xf32, #rows>, %zero: index) {
  %values = sparse_tensor.values %t : tensor<4x8xf32, #rows> to memref<?xf32>
  %whole = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #rows> -> !space
  %outer = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #rows> -> !sparse_tensor.iter_space<#rows, lvls = 0>
  %0 = sparse_tensor.iterate %it in %whole at(_, %j) iter_args(%sum = %zero) : !space -> index {
    sparse_tensor.yield %j : index
  }
  sparse_tensor.iterate %it in %outer : !sparse_tensor.iter_space<#rows, lvls = 0> {
  }
  %1 = sparse_tensor.coiterate (%whole, %whole) at(%i, _) iter_args(%sum = %zero) : (!space, !space) -> index
  case %left, _ {
    sparse_tensor.yield %i : index
  }
  case %left, %right {
    sparse_tensor.yield %sum : index
  }
  return
}
