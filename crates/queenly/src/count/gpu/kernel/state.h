// A partial placement of one colour.
//
// A row's squares are bits 16 and up, one for each column of its class. A product then takes a word of
// diagonals to the squares that they cross, and NVIDIA's GPUs multiply beside their logic.

#define FIRST_COLUMN 16

typedef struct __attribute__((aligned(16))) {
    // In a list, the rows still to fill, as in `Board::rows`. In the pipeline, the squares still to try.
    u32 left;
    u32 sums, differences;
    // The columns taken. The slot's number follows the last column, and wraps round to the lowest bits.
    u32 used;
} State;

FUNCTION u32 first_bits(u32 count) { return (1u << count) - 1; }

FUNCTION u32 lowest(u32 squares) { return squares & (0 - squares); }

// `by` is from 1 to 31.
FUNCTION u32 rotated_left(u32 word, u32 by) { return word << by | word >> (32 - by); }

FUNCTION u32 safe_squares(State state, Row row) {
    return row.open & ~(state.sums * row.sum_view | state.differences * row.difference_view | state.used);
}

FUNCTION u32 off_the_diagonals(State state, Row row) {
    return without(row.open, state.sums * row.sum_view, state.differences * row.difference_view);
}

// Her diagonals are free, so adding sets their bits.
FUNCTION State with_queen(State state, Row row, u32 queen) {
    state.sums += (queen >> FIRST_COLUMN) * row.sum_factor;
    state.differences += (queen >> FIRST_COLUMN) * row.difference_factor;
    state.used += queen;
    return state;
}
