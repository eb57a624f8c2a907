fn main() {
    let _ = shogi_core::pattern! {
          5
        | P | 六
        | P | 七
    };
}
