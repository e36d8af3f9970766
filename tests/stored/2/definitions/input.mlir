"t.struct"() {a = [!shop.cup<volume = 250, label = "a\"b">, !shop.cup<lid = i1, volume = 5, label = "">]} : () -> ()

"t.lists"() {a = [!shop.shelf<2, 3, f32>, !shop.shelf<, f32>]} : () -> ()
"t.menu"() {a = #shop.menu<extras = #shop.extras<ice, milk>, sizes = small, #shop<size "no size">>} : () -> ()

"t.defaults"() {a = [#shop.margin<1, 0, 0, 0>, #shop.margin<1, 0, 3, 0>, #shop.margin<1, 0, 0, 4>]} : () -> ()

"t.generic"() {a = [
  !shop.pair<generic left = [i1], right = []>, !shop.pair<i1 i2>, !shop.pair<generic left = [], right = [i2]>
]} : () -> ()

"t.self_type"() {a = [#shop.price<3> : i8, #shop.price<-4>]} : () -> ()

"t.text"() {a = #shop.code<0x1 + what ever>} : () -> ()

shop.order "tea" [1, 2] roast "dark" <ice, sugar, milk>
shop.order "tea" [] roast light

shop.brew 80 "green" [1, 2] for 3 in "no size" stirred
"shop.brew"() <{heat = -1 : i32, leaf = "", size = #shop<size name>, steps = array<i64>, stirred = false}> : () -> ()
