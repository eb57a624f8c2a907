//! Packed positions and records: any bytes give a valid position or an error, and are written back
//! as they were.

#![no_main]

use shogi_core::training::{Hcp, Hcpe, PackedSfen, Psv, Reader, Sample, Writer, input_planes};

fn check<S: Sample>(bytes: &[u8]) {
    for (sample, chunk) in Reader::<S, _>::new(bytes).zip(bytes.chunks(S::SIZE)) {
        let Ok(sample) = sample else { continue };
        let mut writer = Writer::new(Vec::new());
        writer.write(&sample).unwrap();
        assert_eq!(writer.finish().unwrap(), chunk);
        if let Ok(position) = sample.position() {
            assert_eq!(position.to_setup().validate(), Ok(()));
            assert_eq!(PackedSfen::new(&position).unwrap().position(), Ok(position));
            assert_eq!(Hcp::new(&position).unwrap().position(), Ok(position));
            assert_eq!(input_planes(&position)[118].any(), position.in_check());
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<PackedSfen>(bytes);
    check::<Hcp>(bytes);
    check::<Psv>(bytes);
    check::<Hcpe>(bytes);
});
