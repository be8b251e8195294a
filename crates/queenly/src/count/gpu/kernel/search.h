// One colour's search, as one lane sees it. With its rows in order, the first class on top, it equals:
//
//     search(row, state):
//         for each open square of the row:
//             if the row is the last: leaf(d, the even columns used)
//             else: search(row + 1, state with a queen there)
//
// Plain backtracking walks the upper rows and lists the states it reaches, the seeds. A pipeline takes the
// last STAGES rows, which hold nearly all the nodes. Lanes meet only in atomic additions, so nothing here
// depends on the width of a warp or on which lanes run together.

#define STAGES 7
// A class with fewer rows than stages is padded with rows of one square, past every real column.
#define PADDING_COLUMN 24

typedef struct {
    u32 open;
    // A shift takes the diagonals to this row's squares, and a product takes a square to its diagonals.
    u32 sum_shift, difference_shift, sum_factor, difference_factor;
} Row;

typedef struct __attribute__((aligned(16))) {
    // The squares still to try in the next row. With none, the state is spent.
    u32 open;
    u32 sums, differences;
    // First class: the odd columns that are taken or outside d. Second: slot of d << width | even columns.
    u32 used;
} State;

typedef struct {
    u32 first_rows, second_rows;
    // The rows above the seeds, and how many of them a task fixes.
    u32 upper_rows, fixed_rows;
    u32 width, tasks;
} Tree;

FUNCTION u32 lowest(u32 squares) { return squares & (0 - squares); }

FUNCTION State facing(State state, Row row) {
    u32 attacked = state.sums >> row.sum_shift | state.differences >> row.difference_shift;
    state.open = row.open & ~(attacked | state.used);
    return state;
}

// Her diagonals are free, so adding sets their bits, and a GPU multiplies and adds in one instruction.
FUNCTION State with_queen(State state, Row row, u32 queen) {
    state.sums += queen * row.sum_factor;
    state.differences += queen * row.difference_factor;
    state.used += queen;
    return state;
}

// A lane's place in the upper rows. It outlasts a full list of seeds.
typedef struct {
    State state;
    u32 task, depth, tag;
    bool started;
    // The columns of the queens below the fixed rows, 22 at most, four bits each, the latest lowest.
    u32 path;
    u64 older_path;
} Walk;

FUNCTION State below(State state, u32 queen, u32 depth, u32 tag, Tree tree, LOCAL const Row *rows) {
    state = with_queen(state, rows[depth], queen);
    if (depth + 1 == tree.first_rows) state.used = tag;
    return facing(state, rows[depth + 1]);
}

// A task's digits name a d, and then a free column of it for each fixed row.
FUNCTION void start_task(Walk *walk, Tree tree, LOCAL const Row *rows, LOCAL const u32 *sets, u32 set_count) {
    u32 slot = walk->task % set_count, digits = walk->task / set_count;
    walk->tag = slot << tree.width;
    State state = {0, 0, 0, tree.first_rows ? ~sets[slot] : walk->tag};
    state = facing(state, rows[0]);
    for (u32 depth = 0; depth < tree.fixed_rows && state.open; depth++) {
        u32 columns = ~state.used, choices = tree.first_rows - depth;
        for (u32 skipped = digits % choices; skipped; skipped--) columns &= columns - 1;
        digits /= choices;
        state.open &= lowest(columns);
        if (state.open) state = below(state, state.open, depth, walk->tag, tree, rows);
    }
    walk->state = state;
    walk->depth = tree.fixed_rows;
    walk->started = true;
}

FUNCTION void step_up(Walk *walk, Tree tree, LOCAL const Row *rows) {
    u32 queen = 1u << (walk->path & 15);
    walk->path = walk->path >> 4 | (u32)walk->older_path << 28;
    walk->older_path >>= 4;
    if (walk->depth == tree.first_rows) walk->state.used = ~0u;
    Row row = rows[--walk->depth];
    // Adding a queen's negative takes her off.
    walk->state = facing(with_queen(walk->state, row, 0 - queen), row);
    walk->state.open &= 0 - 2 * queen;
}

FUNCTION void step_down(Walk *walk, Tree tree, LOCAL const Row *rows) {
    u32 queen = lowest(walk->state.open);
    walk->state.open ^= queen;
    State child = below(walk->state, queen, walk->depth, walk->tag, tree, rows);
    if (child.open) {
        walk->state = child;
        walk->depth++;
        walk->older_path = walk->older_path << 4 | walk->path >> 28;
        walk->path = walk->path << 4 | COUNT_ONES(queen - 1);
    }
}

// Walks to the end of the task, or to a seed that does not fit. Then `listed` is past `room`.
FUNCTION bool finish_task(Walk *walk, Tree tree, LOCAL const Row *rows, GLOBAL State *seeds, u32 room,
                          LOCAL u32 *listed, u32 *steps) {
    for (;; ++*steps) {
        if (walk->state.open && walk->depth == tree.upper_rows) {
            u32 place = ATOMIC_ADD(listed, 1u);
            if (place >= room) return false;
            seeds[place] = walk->state;
            walk->state.open = 0;
        }
        if (!walk->state.open) {
            if (walk->depth == tree.fixed_rows) return true;
            step_up(walk, tree, rows);
        }
        if (walk->state.open) step_down(walk, tree, rows);
    }
}

// A count of 96 bits.
typedef struct {
    u64 low;
    u32 high;
} Total;

// Stage s holds a whole state with s + 1 rows left, in registers. Whenever the stage below is spent it
// refills it with its next child, without waiting for the stages further down:
//
//     seeds -> 6 -> 5 -> 4 -> 3 -> 2 -> 1 -> 0 -> table
//
// So there is no stack, and all lanes run the same instructions in the same order. That order, the pace,
// decides how often a lane has nothing to do, and never the result.
typedef struct {
    State stage[STAGES];
    Row row[STAGES];
    // Of the current round: the leaves tallied, or the sum of their cells.
    u32 leaves;
    u64 gain;
} Pipeline;

// Choosing between values, where a branch would read better, lets a GPU overlap one stage with the next.
FUNCTION void advance(Pipeline *line, int s) {
    State parent = line->stage[s], old = line->stage[s - 1];
    u32 queen = lowest(parent.open);
    bool moves = (queen != 0) & (old.open == 0);
    State child = with_queen(parent, line->row[s], queen);
    child.sums = moves ? child.sums : old.sums;
    child.differences = moves ? child.differences : old.differences;
    child.used = moves ? child.used : old.used;
    child = facing(child, line->row[s - 1]);
    child.open = moves ? child.open : old.open;
    line->stage[s].open = moves ? parent.open - queen : parent.open;
    line->stage[s - 1] = child;
}

// A cell's number is `used` without its lowest column, which the number of columns implies. The second
// colour needs the cell of the columns that it leaves, so it reads the table backwards from its last cell.
// A lane with no leaf still names a cell of the table, and adds nothing.
FUNCTION void take_leaf(Pipeline *line, bool tallies, LOCAL u32 *table) {
    u32 queen = lowest(line->stage[0].open), found = min(queen, 1u);
    u32 bytes = 2 * ((line->stage[0].used | queen) & ((1u << PADDING_COLUMN) - 2));
    line->stage[0].open -= queen;
    if (tallies) {
        ATOMIC_ADD((LOCAL u32 *)((LOCAL char *)table + bytes), found);
        line->leaves += found;
    } else {
        line->gain += (u64)found * *(LOCAL u32 *)((LOCAL char *)table - bytes);
    }
}

// Either tallies each leaf in the table and counts the leaves, or adds up their cells.
FUNCTION void run_pipeline(bool tallies, LOCAL const Row *rows, Pace pace, GLOBAL const State *seeds,
                           u32 seed_count, LOCAL u32 *taken, LOCAL u32 *table, Total *total, u32 *steps) {
    Pipeline line;
#pragma unroll
    for (int s = 0; s < STAGES; s++) {
        State spent = {0, 0, 0, 0};
        line.stage[s] = spent;
        line.row[s] = rows[STAGES - 1 - s];
    }
    State *top = &line.stage[STAGES - 1];
    // Where seeds are few, each is dealt out in four parts, so that the lanes end together.
    u32 part_bits = seed_count < 16 * LANES ? 2 : 0, first_part = part_bits ? 0x11111111u : ~0u;
    u32 parts = seed_count << part_bits, part_columns = 0;
    bool more = true;
    for (u32 busy = 1; more || busy; *steps += pace.middle * pace.bottom) {
        // A seed is first looked at a round after it was asked for, by when it has arrived.
        top->open &= part_columns;
        advance(&line, 6);
        busy = top->open;
        if (more && !busy) {
            u32 part = ATOMIC_ADD(taken, 1u);
            more = part < parts;
            if (more) *top = seeds[part >> part_bits];
            part_columns = first_part << (part & ((1u << part_bits) - 1));
        }
        line.gain = line.leaves = 0;
        u32 middle = pace.middle;
#pragma unroll 1
        do {
            advance(&line, 5);
            advance(&line, 4);
            advance(&line, 3);
            u32 bottom = pace.bottom;
#pragma unroll 1
            do {
                advance(&line, 2);
                advance(&line, 1);
                take_leaf(&line, tallies, table);
                advance(&line, 1);
                take_leaf(&line, tallies, table);
            } while (--bottom);
        } while (--middle);
        u64 gain = line.gain + line.leaves;
        total->low += gain;
        total->high += total->low < gain;
#pragma unroll
        for (int s = 0; s < STAGES - 1; s++) busy |= line.stage[s].open;
    }
}
