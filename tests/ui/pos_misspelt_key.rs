fn main() {
    let _ = shogi_core::pos! { 5 | k | a blakc: G };
}
