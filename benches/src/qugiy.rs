//! Qugiy, the way to find a ray's first blocker by a subtraction and an XOR on `raw_bits`, as a baseline
//! for the library's tables.
//!
//! Taking 1 from the blockers on a ray flips every bit up to the first, so the XOR is the squares
//! attacked. That works only towards higher bits, so the other rays work on the board turned round.

use shogi_core::{Bitboard, Direction, Square, SquareTable};

/// The rays that run towards higher bits: those of a rook, then those of a bishop.
const RISING: [Direction; 4] =
    [Direction::Down, Direction::Left, Direction::DownLeft, Direction::UpLeft];

/// A square's eight rays, each lane side by side so that one wide register holds it for all. The last
/// four are the falling ones, with their bits reversed.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays {
    low: [u64; 8],
    high: [u64; 8],
}

/// The rays of every square.
pub struct Qugiy(SquareTable<Rays>);

impl Default for Qugiy {
    fn default() -> Self {
        let ray = |from: Square, direction| {
            let steps = std::iter::successors(Some(Bitboard::from(from)), |it| {
                Some(it.shift(direction)).filter(|it| it.any())
            });
            steps.skip(1).fold(Bitboard::EMPTY, Bitboard::or)
        };
        Self(SquareTable::new(Square::ALL.map(|from| {
            let rays: [u128; 8] = std::array::from_fn(|index| match RISING.get(index) {
                Some(&direction) => ray(from, direction).raw_bits(),
                None => ray(from.inverse(), RISING[index - 4]).inverse().raw_bits().reverse_bits(),
            });
            Rays { low: rays.map(|it| it as u64), high: rays.map(|it| (it >> 64) as u64) }
        })))
    }
}

impl Qugiy {
    /// What a rook and what a bishop attack from a square: the rays that pins and checkers need.
    #[inline]
    pub fn attacks(&self, from: Square, occupied: Bitboard) -> [Bitboard; 2] {
        let (rays, [low, high]) = (&self.0[from], occupied.parts());
        let boards = [[low, high], [high.reverse_bits(), low.reverse_bits()]];
        let mut reached = *rays;
        for ray in 0..8 {
            let (low, high) =
                (rays.low[ray] & boards[ray / 4][0], rays.high[ray] & boards[ray / 4][1]);
            reached.low[ray] &= low ^ low.wrapping_sub(1);
            reached.high[ray] &= high ^ high.wrapping_sub(u64::from(low == 0));
        }
        let pair = |ray: usize| {
            u128::from(reached.low[ray] | reached.low[ray + 1])
                | u128::from(reached.high[ray] | reached.high[ray + 1]) << 64
        };
        [0, 2].map(|ray| Bitboard::from_raw_bits(pair(ray) | pair(ray + 4).reverse_bits()))
    }
}

#[test]
fn each_ray_stops_at_its_first_blocker() {
    use shogi_core::{
        attacks::{bishop_attacks, rook_attacks},
        bb, sq,
    };
    let (qugiy, mut rng) = (Qugiy::default(), fastrand::Rng::with_seed(0));
    let occupied = bb! {
          9 8 7 6 5
        | . . . . X | 三
        | . . X . . | 四
        | X . * X . | 五
        | . X . . . | 六
        | . . X . X | 七
    };
    let rook = bb! {
          9 8 7 6 5
        | . . . . . | 三
        | . . X . . | 四
        | X X * X . | 五
        | . . X . . | 六
        | . . X . . | 七
    };
    let bishop = bb! {
          9 8 7 6 5
        | X . . . X | 三
        | . X . X . | 四
        | . . * . . | 五
        | . X . X . | 六
        | . . . . X | 七
    };
    assert_eq!(qugiy.attacks(sq!(7五), occupied), [rook, bishop]);
    for from in Square::ALL.repeat(50) {
        let occupied = Bitboard::from_packed_bits(rng.u128(..) & rng.u128(..));
        assert_eq!(
            qugiy.attacks(from, occupied),
            [rook_attacks(from, occupied), bishop_attacks(from, occupied)]
        );
    }
}
