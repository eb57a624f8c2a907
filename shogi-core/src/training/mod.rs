//! Training data: packed positions, PSV and HCPE files, and dlshogi's labels and input planes.
//! Needs the `training` feature.
//!
//! ```
//! use shogi_core::training::{Hcpe, Reader, Sample, Writer, policy_label};
//! # use shogi_core::{Color, Position, mv};
//! let start = Position::startpos();
//! let mut writer = Writer::new(Vec::new());
//! writer.write(&Hcpe::new(&start, 52, Some(mv!(7g7f)), Some(Color::BLACK))?)?;
//! let file = writer.finish()?;
//!
//! for sample in Reader::<Hcpe, _>::new(&file[..]).with_positions() {
//!     let (sample, position) = sample?;
//!     assert_eq!((position, sample.winner), (start, Some(Color::BLACK)));
//!     assert_eq!(policy_label(sample.mv.unwrap(), position.side_to_move()), 59);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod codes;
mod error;
mod files;
mod labels;
mod planes;
mod samples;

pub use error::{DataError, FileError};
pub use files::{Reader, Slice, Writer};
pub use labels::{POLICY_LABELS, move_for_label, policy_label};
pub use planes::{INPUT_PLANES, PlaneValue, input_planes, write_input_planes};
pub use samples::{Hcp, Hcpe, PackedSfen, Psv, Sample};
