fn main() {
    let _ = shogi_core::game!(7六歩 3四歩 5八金);
}
