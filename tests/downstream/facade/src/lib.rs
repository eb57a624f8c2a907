//! Re-exports the library, which its users then do not name.

pub use inner::*;
