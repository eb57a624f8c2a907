fn main() {
    let _ = shogi_core::pos! {
          2 1
        | N . | b
    };
}
