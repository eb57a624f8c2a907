fn main() {
    let _ = shogi_core::game!(7六歩 3四歩 2五歩 8四歩);
}
