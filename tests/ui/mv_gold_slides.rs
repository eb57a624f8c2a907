fn main() {
    let _ = shogi_core::mv!(5五金(11));
}
