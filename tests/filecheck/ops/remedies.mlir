// RUN: ods-opt --allow-unregistered-dialect --defs %S/remedies.td %s | diff - <(grep -v '^ *//\|^$' %s; echo)

module {
  %0 = "ext.n"() : () -> i32
  %1 = "ext.t"() : () -> tensor<?xf32>

  // The parser looks further ahead.
  d.keyed x, b 2
  d.kinds x, "text"
  d.last %0, %0, %1 : i32, i32, tensor<?xf32>
  d.last , %1 : , tensor<?xf32>
  d.lists %0, %0, 
  d.lists , 
  d.trailing
  "ext.next"() : () -> ()
  d.named module
  d.named
  module {
  }

  // The printer shows a default, a space or a label.
  d.shifted 0 0 3
  d.shifted 1
  d.glued up now
  d.glued down(now
  d.block {
  ^bb0:
  }

  // Only the ops that the format cannot express are generic.
  d.twins 1 2
  "d.twins"() <{b = 2 : i64}> : () -> ()
  "d.lists"(%0, %0) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32, i32) -> ()
  d.dropped a 1 u
  "d.dropped"() <{u}> : () -> ()
  d.bare 1  2
  "d.bare"() <{b = #d<bare 2>}> : () -> ()
  d.value [1]
  d.value {note} {a}
  "d.value"() <{v = {a}}> : () -> ()
  d.unplaced
  "d.unplaced"() <{p = 1 : i64}> : () -> ()
  %2 = d.same %1 %1 : tensor<?xf32>
  %3 = "ext.t"() : () -> tensor<4xf32>
  %4 = "d.same"(%1, %3) : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>

  // A type without its name begins like the group before it.
  %5 = d.box<u> <1>
  %6 = "d.box"() : () -> !d.box<1>
}
