fn main() {
    let _ = shogi_core::pos! {
          5 4
          k .  三
    };
}
