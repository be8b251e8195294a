// Works through a queue of jobs. One group takes a job from start to end:
//
//     while there are seeds to list:
//         list some
//         for each branch: tally its members' placements in local memory, and empty the tables
//
// Lanes meet only in barriers and atomic additions, so nothing depends on the width of a warp.
// Every barrier is reached by all lanes: a loop that holds one tests a value that all of them read
// after an earlier barrier, and that changes only after a later one.

typedef struct {
    Term terms[MAX_SLOTS * MAX_MEMBERS];
    Row rows[MAX_SIZE];
    u32 lengths[MAX_SIZE];
    // The seeds taken, and the most steps that any lane has made in this launch.
    u32 job, taken, steps;
    Outcome outcome;
} Shared;

// The slot's rows on the odd columns, in the upper half, and the stem.
FUNCTION u32 rows_to_seed(GLOBAL const Board *board, GLOBAL const Job *job, u32 slot) {
    u32 rank = job->slots[slot].rank;
    return (job->colour == WHITE ? rank : first_bits((board->size + 1) / 2) - rank) << 16 | job->stem;
}

// Starts the lists with an empty board for each slot.
FUNCTION Lists start_lists(GLOBAL const Board *board, GLOBAL const Job *job, GLOBAL State *states, u32 room,
                           LOCAL Shared *shared) {
    u32 depth = COUNT_ONES(rows_to_seed(board, job, 0)), width = (board->size + 1) / 2;
    Lists lists = {states, shared->lengths, (u32)COUNT_ONES(job->odd_columns), depth, width,
                   room / 2 / max(depth, 1u), room / 2};
    for (u32 place = LANE; place < MAX_SIZE; place += LANES) {
        shared->rows[place] = board->rows[job->colour][place];
        shared->lengths[place] = place ? 0 : job->slot_count;
    }
    u32 closed = lists.first_class ? first_bits(width) - job->odd_columns : 0;
    for (u32 slot = LANE; slot < job->slot_count; slot += LANES) {
        State empty = {rows_to_seed(board, job, slot), 0, 0, rotated_left(slot << width | closed, FIRST_COLUMN)};
        states[slot] = empty;
    }
    return lists;
}

// Adds 16 bits to each word, so that the lanes of a group cannot wrap one.
FUNCTION void add_limbs(LOCAL u32 *limbs, u64 value) {
#pragma unroll 1
    for (; value; value >>= 16) ATOMIC_ADD(limbs++, (u32)value & 0xffff);
}

KERNEL count(GLOBAL const Board *board, GLOBAL Queue *queue, GLOBAL const Job *jobs,
             GLOBAL const Branch *branches, GLOBAL Outcome *outcomes, GLOBAL State *states,
             GLOBAL u32 *white_table, u32 members, u32 member_cells TABLES_PARAMETER) {
    DECLARE_TABLES
    Tables tables = {table_cells, members, member_cells};
    DECLARE_LOCAL Shared shared;
    u32 room = queue->states_per_group, steps = 0;
    if (LANE == 0) shared.steps = shared.taken = 0;
    for (;;) {
        // Steps are the clock. Once any group is past the budget, the other jobs wait for the next launch.
        if (LANE == 0) {
            Outcome nothing = {0, 0, {0}};
            shared.outcome = nothing;
            u32 most_steps = max(ATOMIC_MAX(&queue->steps, shared.steps), shared.steps);
            shared.job = most_steps < queue->budget ? ATOMIC_ADD(&queue->next_job, 1u) : ~0u;
        }
        BARRIER();
        u32 number = shared.job;
        if (number >= queue->jobs) break;
        GLOBAL const Job *job = &jobs[number];
        Lists lists = start_lists(board, job, states + GROUP * room, room, &shared);
        for (u32 cell = LANE; cell < members * member_cells; cell += LANES) table_cells[cell] = 0;
        Total total = {0, 0};
        // White's first pass overwrites what is held, so there is one even if there is no seed.
        bool has_passed = job->colour == BLACK;
        for (;;) {
            BARRIER();
            u32 queens = next_list(lists);
            if (queens > lists.depth && has_passed) break;
            queens = min(queens, lists.depth);
            u32 end = shared.lengths[queens], slice = queens < lists.depth ? slice_of(lists, queens) : end;
            BARRIER();
            if (LANE == 0) shared.lengths[queens] = end - slice;
            steps += 1 + slice / LANES;
            if (queens < lists.depth) {
                extend(lists, queens, end - slice, end, shared.rows);
                continue;
            }
            Seeds seeds = {list_at(lists, queens), slice, &shared.taken};
            for (u32 place = job->first_branch; place < job->first_branch + job->branch_count; place++) {
                Branch branch = branches[place];
                lay_terms(board, job, &branches[place], shared.terms);
                steps += run_pipeline(job->pace, &branch, seeds, tables);
                BARRIER();
                if (LANE == 0) shared.taken = 0;
                Cells cells = {&board->even_sets[job->first_set], job->set_count, job->slot_count, lists.width};
                if (job->colour == BLACK) add_black(tables, cells, shared.terms, white_table, &total);
                else if (store_white(tables, cells, shared.terms, white_table, has_passed))
                    ATOMIC_ADD(&shared.outcome.overflows, 1u);
                steps += job->slot_count * job->set_count / LANES;
                BARRIER();
            }
            has_passed = true;
        }
        add_limbs(shared.outcome.sum, total.low);
        add_limbs(shared.outcome.sum + 4, total.high);
        ATOMIC_MAX(&shared.steps, steps);
        BARRIER();
        if (LANE == 0) {
            shared.outcome.serial = job->serial;
            outcomes[number] = shared.outcome;
        }
        // Without it a compiler may join the first lane's two branches, and part that lane from the others.
        BARRIER();
    }
}
