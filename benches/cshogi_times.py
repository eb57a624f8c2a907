"""Times cshogi for the `beside_cshogi` benchmark: reads `work<TAB>SFEN` lines, and prints each work
with its count and its seconds."""

import itertools
import sys
import time

import cshogi
import cshogi.dlshogi
import numpy

solver = cshogi.DfPn()
solver.set_max_search_node(50_000_000)
packed = numpy.zeros(1, cshogi.PackedSfen)
planes = [numpy.zeros((count, 9, 9), numpy.float32) for count in (62, 57)]


WORKS = {
    "within 3": lambda board: board.mate_move(3),
    "within 5": lambda board: board.mate_move(5),
    "solve": solver.search,
    "pack": lambda board: board.to_psfen(packed),
    "planes": lambda board: cshogi.dlshogi.make_input_features(board, *planes),
    # What the loop and a call into cshogi cost, which the benchmark takes off.
    "nothing": lambda board: board.is_check(),
}

lines = (line.rstrip("\n").split("\t") for line in sys.stdin)
for work, group in itertools.groupby(lines, lambda line: line[0]):
    call, count, seconds = WORKS[work], 0, 0.0
    while boards := [cshogi.Board(line[1]) for line in itertools.islice(group, 100)]:
        start = time.perf_counter()
        results = [call(board) for board in boards]
        seconds += time.perf_counter() - start
        count += sum(map(bool, results))
    print(count, seconds)
