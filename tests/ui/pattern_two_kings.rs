fn main() {
    let _ = shogi_core::pattern! {
          5 4 3
        | K ? K | h
    };
}
