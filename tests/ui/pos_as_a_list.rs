fn main() {
    let _ = shogi_core::pos! { 5一: k };
}
