// The tables in which a group tallies a branch's placements.
//
// A cell's number is its slot and its columns without the lowest, which their number implies. Each member's
// cells run backwards from an idle cell, so a cell's offset from there is -4 * (number + 1) bytes. That has a set bit
// for each free column, from bit 2 up. The lowest column is bit 1, which is cleared before the offset is used.

// A row's squares move down so far to meet the bits of an offset.
#define TO_OFFSET (FIRST_COLUMN - 1)

#define EACH_MEMBER _Pragma("unroll") for (u32 member = 0; member < MAX_MEMBERS; member++)

typedef struct {
    LOCAL u32 *cells;
    u32 members, member_cells;
} Tables;

// A member for which there is no room has no leaves, and borrows another's.
FUNCTION LOCAL u32 *idle_cell(Tables tables, u32 member) {
    return tables.cells + min(member + 1, tables.members) * tables.member_cells - 1;
}

// Its two lowest bits are still to be cleared. The squares of padding rows land in the top bits, which must be set.
FUNCTION u32 offset_of(State state) { return ~rotated_left(state.used, 32 - TO_OFFSET) | 0xff000000u; }

FUNCTION void add_one(Tables tables, u32 member, u32 offset) {
    ATOMIC_ADD((LOCAL u32 *)((LOCAL char *)idle_cell(tables, member) + (int)offset), 1u);
}

FUNCTION u32 take_count(Tables tables, u32 member, u32 number) {
    if (member >= tables.members) return 0;
    LOCAL u32 *cell = idle_cell(tables, member) - 1 - number;
    u32 count = *cell;
    *cell = 0;
    return count;
}
