fn main() {
    let _ = shogi_core::pattern! {
          5 4
        | ? l | 九
    };
}
