fn main() {
    let _ = shogi_core::pattern! {
          5 4 3
        | B b B | 五
    };
}
