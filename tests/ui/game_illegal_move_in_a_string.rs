fn main() {
    let _ = shogi_core::game!("▲７六歩△３五歩");
}
