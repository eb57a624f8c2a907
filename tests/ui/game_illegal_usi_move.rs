fn main() {
    let _ = shogi_core::game!(7g7f, 3c3d, 2h2f);
}
