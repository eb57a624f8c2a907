//! Bitboards against plain sets of squares.

use fastrand::Rng;
use shogi_core::{Bitboard, Color, Direction, File, Rank, Square, assert_bb_eq, bb, sq};

use crate::support::{as_people_save_it, error_of, random_squares};

fn squares_where(holds: impl Fn(Square) -> bool) -> Bitboard {
    Square::ALL.into_iter().filter(|&square| holds(square)).collect()
}

fn samples() -> impl Iterator<Item = Bitboard> {
    let mut rng = Rng::with_seed(1);
    let random = (0..500).map(move |_| random_squares(&mut rng));
    [bb!(), Bitboard::ALL_SQUARES].into_iter().chain(Square::ALL.map(Bitboard::from)).chain(random)
}

#[test]
fn the_lanes_split_between_files_7_and_8() {
    assert_eq!((size_of::<Bitboard>(), align_of::<Bitboard>()), (16, 16));
    assert_eq!(bb!(7九, 8一).parts(), [1 << 62, 1]);
    assert_eq!((bb!(8一).packed_bits(), bb!(8一).raw_bits()), (1 << 63, 1 << 64));
    assert_eq!(Bitboard::from_raw_bits(u128::MAX).parts(), [(1 << 63) - 1, (1 << 18) - 1]);
    assert_bb_eq!(Bitboard::from_packed_bits(u128::MAX), Bitboard::ALL_SQUARES);
}

#[test]
fn vector_and_portable_operations_agree_with_sets() {
    for (a, b) in samples().zip(samples().skip(7)) {
        let expect = |rule: fn(bool, bool) -> bool| {
            [squares_where(|it| rule(a.contains(it), b.contains(it))); 2]
        };
        assert_eq!([a & b, a.and(b)], expect(|a, b| a && b));
        assert_eq!([a | b, a.or(b)], expect(|a, b| a || b));
        assert_eq!([a ^ b, a.xor(b)], expect(|a, b| a != b));
        assert_eq!([a & !b, a.and_not(b)], expect(|a, b| a && !b));
        assert_eq!((!a).count(), 81 - a.count());
        assert_eq!(a.intersects(b), a.and(b).any());
        assert_eq!(a.more_than_one(), a.count() > 1);
        assert_eq!(
            [Bitboard::from_raw_bits(a.raw_bits()), Bitboard::from_packed_bits(a.packed_bits())],
            [a; 2]
        );
    }
}

#[test]
fn a_square_is_an_operand_on_either_side() {
    let mut squares = sq!(1一) | bb!(2二) | sq!(3三);
    squares ^= sq!(2二);
    squares &= bb!(1段..=3段);
    assert_bb_eq!(squares, bb!(1一, 3三));
}

#[test]
fn shifts_drop_what_leaves_the_board() {
    let steps = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)];
    for set in samples() {
        for (direction, (files, ranks)) in Direction::ALL.into_iter().zip(steps) {
            assert_bb_eq!(
                set.shift(direction),
                set.iter().filter_map(|it| it.offset(files, ranks)).collect()
            );
        }
        for by in [0, 1, 9, 17, 63, 64, 80, 81, 128, 1000] {
            let moved = |by: isize| {
                set.iter()
                    .filter_map(|it| Square::from_index(it.to_index().wrapping_add_signed(by)))
                    .collect()
            };
            assert_eq!([set << by, set >> by], [moved(by as isize), moved(-(by as isize))]);
        }
        assert_bb_eq!(set.inverse(), set.iter().map(Square::inverse).collect());
        assert_bb_eq!(set.horizontal_flip(), set.iter().map(Square::horizontal_flip).collect());
    }
}

#[test]
fn iteration_goes_in_order_from_both_ends() {
    for set in samples() {
        let squares: Vec<_> = Square::ALL
            .into_iter()
            .filter(|&it| set.packed_bits() >> it.to_index() & 1 == 1)
            .collect();
        assert!(
            set.iter().eq(squares.iter().copied())
                && set.iter().rev().eq(squares.iter().rev().copied())
        );
        assert_eq!(
            (set.lsb(), set.msb(), set.iter().len()),
            (squares.first().copied(), squares.last().copied(), squares.len())
        );
    }
    let mut squares = bb!(1一, 7九, 8一, 9九).iter();
    let ends = [
        squares.next_back(),
        squares.next(),
        squares.next_back(),
        squares.next(),
        squares.next_back(),
    ];
    assert_eq!(ends, [Some(sq!(9九)), Some(sq!(1一)), Some(sq!(8一)), Some(sq!(7九)), None]);
}

#[test]
fn masks() {
    for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
        assert_bb_eq!(Bitboard::file_mask(file), squares_where(|it| it.file() == file));
        assert_bb_eq!(Bitboard::rank_mask(rank), squares_where(|it| it.rank() == rank));
    }
    assert_eq!(Color::ALL.map(Bitboard::promotion_zone), [bb!(1段..=3段), bb!(7段..=9段)]);
}

#[test]
fn nifu_and_open_files() {
    for set in samples() {
        let on_file = |file| (set & Bitboard::file_mask(file)).count();
        assert_bb_eq!(set.open_files(), squares_where(|it| on_file(it.file()) == 0));
        assert_eq!(set.has_double_pawn(), File::ALL.into_iter().any(|file| on_file(file) > 1));
    }
}

#[test]
fn output_reads_back() {
    assert_eq!(format!("{:?}", bb!(5五, 1一)), "bb!(1一, 5五)");
    for set in samples() {
        for text in [format!("{set}"), format!("{set:?}"), format!("{set:#?}")] {
            assert_eq!(text.parse(), Ok(set), "{text}");
        }
    }
    for text in as_people_save_it(&format!("{:#?}\n", bb!(2二..=8八))) {
        assert_eq!(text.parse(), Ok(bb!(2二..=8八)), "{text}");
    }
}

#[test]
fn line_breaks_can_reject_a_diagram_but_never_change_it() {
    let rows =
        |lengths: &[usize]| lengths.iter().map(|&it| ". ".repeat(it) + "\n").collect::<String>();
    assert_eq!(rows(&[81]).parse(), Ok(bb!()));
    assert_eq!(rows(&[18, 9, 54]).parse(), Ok(bb!()));
    let uneven = rows(&[9, 9, 8, 10, 9, 9, 9, 9, 9]);
    assert_eq!(
        error_of::<Bitboard>(&uneven),
        "line 3, column 1: rank 三 has 8 squares, expected 9"
    );
}

#[test]
fn a_failed_assertion_draws_both_boards() {
    let panic =
        std::panic::catch_unwind(|| assert_bb_eq!(bb!(9一, 1一), bb!(8一, 1一), "move {}", 7))
            .unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.starts_with("assertion `left == right` failed: move 7\n"), "{message}");
    assert!(
        message.contains(" X . . . . . . . X    . X . . . . . . X    < > . . . . . . .   一\n"),
        "{message}"
    );
    assert!(message.ends_with("< only in left:  bb!(9一)\n> only in right: bb!(8一)"), "{message}");
}

#[test]
#[allow(unsafe_code)]
fn popping_unchecked_takes_the_lowest_square_of_either_lane() {
    let mut squares = bb!(7九, 8一);
    // SAFETY: the set has two squares.
    let popped = unsafe { [squares.pop_lsb_unchecked(), squares.pop_lsb_unchecked()] };
    assert_eq!((popped, squares), ([sq!(7九), sq!(8一)], bb!()));
}
