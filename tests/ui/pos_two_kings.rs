fn main() {
    let _ = shogi_core::pos! {
          5 4 3
        | k . k | 三
    };
}
