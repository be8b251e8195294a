// Sums jobs. A job is a row set with a few d, and one group takes it from start to end:
//
//     1. tally one colour's placements in local memory, in a table with a cell for each d and c
//     2. multiply each cell by its weight
//     3. let each placement of the other colour add its cell
//
// Every barrier is reached by all lanes: a loop that holds one tests a value that all of them read
// after an earlier barrier, and that changes only after a later one.

#define MAX_WEIGHT 24
#define LARGEST_CELL (~0u / MAX_WEIGHT)

typedef struct {
    Row rows[MAX_SIZE];
    // This colour's odd columns for each slot, and the slot's weight where c does not tie and where it does.
    u32 sets[MAX_SETS], weights[MAX_SETS][2];
    // The seeds listed and taken, and the most steps that any lane has made in this launch.
    u32 job, listed, taken, steps;
    Outcome outcome;
} Shared;

FUNCTION u32 first_bits(u32 count) { return (1u << count) - 1; }

// As weights.rs. `b` and `d` carry their reversal in the upper half.
FUNCTION u32 weight(GLOBAL const Board *board, u32 all, u32 largest_key, u32 b, u32 d, u32 c_ties) {
    u32 symmetry = board->symmetry;
    if (symmetry == PLAIN) return 1;
    if (symmetry == ODD_BOARD) return 1u << ((b >> 16 != (b & all)) + (d >> 16 != (d & all)) + (d != b));
    // The reverse of a set of odd lines is a set of even lines of the same rank.
    u32 ties = (board->keys[b >> 16] == largest_key) + (board->keys[d >> 16] == largest_key) + c_ties;
    return MAX_WEIGHT / (1 + ties);
}

// `own` and `first` are sets of rows, from the centre outwards: the colour's, and its first class's.
FUNCTION Tree tree_of(u32 own, u32 first, u32 size, u32 set_count) {
    Tree tree;
    tree.first_rows = COUNT_ONES(first);
    tree.second_rows = COUNT_ONES(own ^ first);
    tree.upper_rows = tree.first_rows + max(tree.second_rows, (u32)STAGES) - STAGES;
    tree.fixed_rows = min(tree.first_rows, tree.first_rows < 8 ? 2u : 3u);
    tree.width = (size + 1) / 2;
    tree.tasks = set_count;
    for (u32 depth = 0; depth < tree.fixed_rows; depth++) tree.tasks *= tree.first_rows - depth;
    return tree;
}

// Padding follows the pipeline's first row, so that the parts of a seed divide real squares.
FUNCTION void lay_rows(GLOBAL const Board *board, u32 own, u32 first, Tree tree, LOCAL Row *rows) {
    u32 padding = STAGES - min(tree.second_rows, (u32)STAGES);
    for (u32 index = LANE; index < padding; index += LANES) {
        Row row = {1u << (PADDING_COLUMN + index), 31, 31, 0, 0};
        rows[tree.upper_rows + (tree.second_rows != 0) + index] = row;
    }
    for (u32 index = LANE; index < board->size; index += LANES) {
        if (!(own >> index & 1)) continue;
        u32 odd_columns = first >> index & 1, number = board->row_numbers[index];
        u32 place = odd_columns ? COUNT_ONES(first & first_bits(index))
                                : COUNT_ONES((own ^ first) & first_bits(index)) + tree.first_rows;
        u32 sum = (number + odd_columns) / 2, difference = (board->size - 1 - number + odd_columns) / 2;
        Row row = {board->open[index][odd_columns], sum, difference, 1u << sum, 1u << difference};
        rows[place > tree.upper_rows ? place + padding : place] = row;
    }
}

// The second colour reads the table backwards, so its slots are in reverse.
FUNCTION void lay_sets(GLOBAL const Board *board, GLOBAL const Job *job, u32 turn, LOCAL Shared *shared) {
    u32 all = first_bits(board->size / 2);
    for (u32 slot = LANE; slot < job->sets; slot += LANES) {
        u32 d = board->sets[job->first_set + (turn ? job->sets - 1 - slot : slot)];
        shared->sets[slot] = (turn == job->first_colour ? d : ~d) & all;
#pragma unroll 1
        for (u32 ties = 0; ties < 2 && turn == 0; ties++)
            shared->weights[slot][ties] = weight(board, all, job->largest_key, job->odd_rows, d, ties);
    }
}

// Multiplies this lane's share of the cells by their weights, and returns their sum beforehand.
FUNCTION u64 weigh(LOCAL u32 *table, u32 cells, Tree tree, GLOBAL const Board *board, u32 largest_key,
                   LOCAL Shared *shared) {
    u64 placements = 0;
    u32 largest = 0;
    for (u32 cell = LANE; cell < cells; cell += LANES) {
        u32 count = table[cell], all = first_bits(tree.width), c = cell << 1 & all;
        u32 key = board->keys[c | (COUNT_ONES(c) != tree.second_rows)];
        u32 factor = shared->weights[cell >> (tree.width - 1)][key == largest_key];
        table[cell] = key > largest_key ? 0 : count * factor;
        placements += count;
        largest = max(largest, count);
    }
    if (largest > LARGEST_CELL) ATOMIC_ADD(&shared->outcome.overflows, 1u);
    return placements;
}

// Adds 16 bits to each word, so that the lanes of a group cannot wrap one.
FUNCTION void add_limbs(LOCAL u32 *limbs, u64 value) {
#pragma unroll 1
    for (; value; value >>= 16) ATOMIC_ADD(limbs++, (u32)value & 0xffff);
}

KERNEL count(GLOBAL const Board *board, GLOBAL Queue *queue, GLOBAL const Job *jobs, GLOBAL Outcome *outcomes,
             GLOBAL State *all_seeds TABLE_PARAMETER) {
    DECLARE_TABLE
    DECLARE_LOCAL Shared shared;
    u32 size = board->size, room = queue->seeds_per_group, steps = 0;
    GLOBAL State *seeds = all_seeds + GROUP * room;
    if (LANE == 0) shared.steps = 0;
    for (;;) {
        // Steps are the group's clock: past the budget, the other jobs wait for the next launch.
        if (LANE == 0) {
            Outcome nothing = {0, 0, {0}, {0}};
            shared.outcome = nothing;
            shared.job = shared.steps < queue->budget ? ATOMIC_ADD(&queue->next_job, 1u) : ~0u;
        }
        BARRIER();
        u32 number = shared.job;
        if (number >= queue->jobs) break;
        GLOBAL const Job *job = &jobs[number];
        u32 set_count = job->sets, cells = set_count << (size - 1) / 2;
        for (u32 cell = LANE; cell < cells; cell += LANES) table[cell] = 0;
        steps += cells / LANES;

#pragma unroll 1
        for (u32 turn = 0; turn < 2; turn++) {
            u32 own = job->rows[turn];
            u32 first = own & (turn == job->first_colour ? board->odd_rows : ~board->odd_rows);
            Tree tree = tree_of(own, first, size, set_count);
            lay_rows(board, own, first, tree, shared.rows);
            lay_sets(board, job, turn, &shared);
            Walk walk = {{0, 0, 0, 0}, LANE, 0, 0, false, 0, 0};
            Total total = {0, 0};
            u32 listed;
            do {
                if (LANE == 0) shared.listed = shared.taken = 0;
                BARRIER();
                for (; walk.task < tree.tasks; walk.task += LANES, walk.started = false) {
                    if (!walk.started) start_task(&walk, tree, shared.rows, shared.sets, set_count);
                    if (!finish_task(&walk, tree, shared.rows, seeds, room, &shared.listed, &steps)) break;
                }
                BARRIER();
                listed = shared.listed;
                LOCAL const Row *rows = &shared.rows[tree.upper_rows];
                LOCAL u32 *taken = &shared.taken, *last_cell = &table[cells - 1];
                Pace pace = job->pace[turn];
                u32 kept = min(listed, room);
                if (turn == 0) run_pipeline(true, rows, pace, seeds, kept, taken, table, &total, &steps);
                else run_pipeline(false, rows, pace, seeds, kept, taken, last_cell, &total, &steps);
                BARRIER();
            } while (listed > room);

            if (turn == 0) {
                // A cell that wrapped, or an addition that was lost, leaves the table short of the leaves.
                u64 placements = weigh(table, cells, tree, board, job->largest_key, &shared);
                add_limbs(shared.outcome.balance, total.low - placements);
            } else {
                add_limbs(shared.outcome.sum, total.low);
                add_limbs(shared.outcome.sum + 4, total.high);
                ATOMIC_MAX(&shared.steps, steps);
            }
            BARRIER();
        }
        if (LANE == 0) {
            shared.outcome.serial = job->serial;
            outcomes[number] = shared.outcome;
        }
    }
}
