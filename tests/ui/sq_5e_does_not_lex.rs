fn main() {
    let _ = shogi_core::sq!(5e);
}
