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
    // The columns of the queens above, four bits each, the latest lowest.
    u64 path, older_path;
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
    u32 queen = 1u << ((u32)walk->path & 15);
    walk->path = walk->path >> 4 | walk->older_path << 60;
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
        walk->older_path = walk->older_path << 4 | walk->path >> 60;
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
        if (walk->state.open && walk->depth != tree.upper_rows) step_down(walk, tree, rows);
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
#define ADVANCE(s)                                                             \
    if (stage[s].open && !stage[s - 1].open) {                                 \
        u32 queen = lowest(stage[s].open);                                     \
        stage[s].open ^= queen;                                                \
        stage[s - 1] = facing(with_queen(stage[s], row[s], queen), row[s - 1]); \
    }

// The number of columns in c is known, so the lowest one need not be part of its cell's number.
#define LEAF()                                       \
    if (stage[0].open) {                             \
        u32 queen = lowest(stage[0].open);           \
        stage[0].open ^= queen;                      \
        u32 cell = (stage[0].used ^ queen ^ flip) >> 1; \
        if (tallies) {                               \
            ATOMIC_ADD(&table[cell], 1u);            \
            leaves++;                                \
        } else {                                     \
            gain += table[cell];                     \
        }                                            \
    }

// Either tallies each leaf in the table and counts the leaves, or adds up their entries.
FUNCTION void run_pipeline(bool tallies, LOCAL const Row *rows, u32 flip, u32 pace, GLOBAL const State *seeds,
                           u32 seed_count, LOCAL u32 *taken, LOCAL u32 *table, Total *total, u32 *steps) {
    Row row[STAGES];
    State stage[STAGES];
#pragma unroll
    for (int s = 0; s < STAGES; s++) {
        State spent = {0, 0, 0, 0};
        row[s] = rows[STAGES - 1 - s];
        stage[s] = spent;
    }
    // Where seeds are few, each is dealt out in four parts, so that the lanes end together.
    u32 part_bits = seed_count < 16 * LANES ? 2 : 0, part_columns = part_bits ? 0x11111111u : ~0u;
    u32 parts = seed_count << part_bits, middle_turns = pace >> 8, bottom_turns = pace & 255;
    u32 columns = 0;
    bool more = true;
    for (u32 busy = 1; more || busy; *steps += middle_turns * bottom_turns) {
        // A seed is first looked at a round after it was asked for, by when it has arrived.
        stage[6].open &= columns;
        ADVANCE(6)
        busy = stage[6].open;
        if (more && !busy) {
            u32 part = ATOMIC_ADD(taken, 1u);
            more = part < parts;
            if (more) stage[6] = seeds[part >> part_bits];
            columns = part_columns << (part & ((1u << part_bits) - 1));
        }
        u32 leaves = 0;
        u64 gain = 0;
        ADVANCE(5)
#pragma unroll 1
        for (u32 middle = middle_turns; middle; middle--) {
            ADVANCE(4) ADVANCE(3)
#pragma unroll 1
            for (u32 bottom = bottom_turns; bottom; bottom--) {
                ADVANCE(2) ADVANCE(1) LEAF() ADVANCE(1) LEAF()
            }
        }
        gain += leaves;
        total->low += gain;
        total->high += total->low < gain;
#pragma unroll
        for (int s = 0; s < STAGES - 1; s++) busy |= stage[s].open;
    }
}
