// The hand-written syntax of emitc.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global extern @unset : !emitc.array<2x3xf32>
emitc.global static const @table : !emitc.array<2xi8> = dense<[1, 2]>
emitc.global @count : i32 = 3
emitc.global @text : !emitc.opaque<"char"> = #emitc.opaque<"'a'">

emitc.class @Box {
  emitc.field @width : i32 = 4
  emitc.field @cells : !emitc.array<1xf32> {note}
  emitc.func @get() -> i32 {
    %0 = get_field @width : i32
    return %0 : i32
  }
}

emitc.func private @declared(i32) attributes {specifiers = ["extern"]}

emitc.file "unit" {
  func @f(%a: i32, %b: i32, %c: i1, %i: index, %n: !emitc.size_t, %p: !emitc.ptr<i32>) -> i32 {
    %0 = expression %a, %b : (i32, i32) -> i32 {
      %sum = add %a, %b : (i32, i32) -> i32
      yield %sum : i32
    }
    %cell = subscript %p[%i] : (!emitc.ptr<i32>, index) -> !emitc.lvalue<i32>
    for %k = %i to %i step %i {
      assign %0 : i32 to %cell : <i32>
    }
    for %k = %n to %n step %n : !emitc.size_t {
    } {note}
    if %c {
      verbatim "// {}" args %a : i32
    } else {
      call_opaque "g"(%a) {args = [0 : index, "text"], template_args = [i32]} : (i32) -> ()
    }
    if %c {
    }
    switch %a : i32
    case 1 {
      yield
    }
    case -2 {
      verbatim "g();"
      yield
    }
    default {
      yield
    }
    do {
      verbatim "step();"
    } while {
      %go = expression %a, %b : (i32, i32) -> i1 {
        %less = cmp lt, %a, %b : (i32, i32) -> i1
        yield %less : i1
      }
      yield %go : i1
    }
    return %0 : i32
  }
}
