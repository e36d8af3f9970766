%0 = "calc.zero"() : () -> i32
%1 = "calc.add"(%0, %0) : (i32, i32) -> i32
%2 = "calc.neg"(%1) : (i32) -> i32
%3 = "calc.sum"(%0, %1, %2) : (i32, i32, i32) -> i32
"calc.print"(%3) : (i32) -> ()
