fn main() {
    let _ = shogi_core::pattern! {
          5 4
        | G * | 五
    };
}
