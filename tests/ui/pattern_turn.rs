fn main() {
    let _ = shogi_core::pattern! {
          5
        | G | 五
        turn: black
    };
}
