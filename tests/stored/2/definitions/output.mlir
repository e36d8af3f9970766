module {
  "t.struct"() {a = [!shop.cup<label = "a\22b">, !shop.cup<label = "", volume = 5, lid = i1>]} : () -> ()
  "t.lists"() {a = [!shop.shelf<2, 3, f32>, !shop.shelf<, f32>]} : () -> ()
  "t.menu"() {a = #shop.menu<sizes =  small,  "no size", extras = <milk, ice>>} : () -> ()
  "t.defaults"() {a = [#shop.margin<1>, #shop.margin<1, 0, 3>, #shop.margin<1, 0, 0, 4>]} : () -> ()
  "t.generic"() {a = [!shop.pair<i1>, !shop.pair<i1 i2>, !shop.pair<generic left = [], right = [i2]>]} : () -> ()
  "t.self_type"() {a = [#shop.price<3> : i8, #shop.price<-4>]} : () -> ()
  "t.text"() {a = #shop.code<0x1 + what ever>} : () -> ()
  shop.order "tea" [1, 2] roast dark <white, ice>
  shop.order "tea" []
  shop.brew 80 "green" [1, 2] for 3 in "no size" stirred
  shop.brew -1 "" [] in name
}

