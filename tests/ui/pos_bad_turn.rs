fn main() {
    let _ = shogi_core::pos! {
          5
        | k | 三
        turn: red
    };
}
