fn main() {
    let _ = shogi_core::game!(7六歩 3四歩 3三角成 8四歩);
}
