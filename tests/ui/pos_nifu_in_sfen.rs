fn main() {
    let _ = shogi_core::pos!("4k4/9/4P4/9/9/9/4P4/9/4K4 b - 1");
}
