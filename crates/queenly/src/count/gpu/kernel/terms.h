// Empties a branch's tables. White's counts go to white's table with their weights, and black's multiply
// what is there.

#define MAX_WEIGHT 24

// One row set: a slot with a member. One that is not kept has no weight.
typedef struct __attribute__((aligned(16))) {
    u32 offset;
    // The largest key of a c that is kept, and the weights below that key and at it.
    u32 top, weight, tied_weight;
} Term;

// A count of 96 bits.
typedef struct {
    u64 low;
    u32 high;
} Total;

// On an odd board, the ranks of mirrored lines are neighbouring digits.
FUNCTION u32 is_lopsided(u32 rank, u32 all) { return ((rank ^ rank >> 1) & 0x5555 & all >> 1) != 0; }

// As weights.rs, from the keys of a, b and d. On an odd board those of b and d are their ranks.
FUNCTION Term term_of(GLOBAL const Board *board, u32 offset, Half even, Half odd, u32 d) {
    u32 all = first_bits(board->size / 2), a = even.key / 2, b = odd.key / 2;
    Term term = {offset, 0, 1, 1};
    if (board->symmetry == ODD_BOARD) {
        term.weight = term.tied_weight = (u32)(d <= b) << (is_lopsided(b, all) + is_lopsided(d, all) + (d != b));
    } else if (board->symmetry == EVEN_BOARD) {
        u32 ties = 1 + (b == a) + (d == a), whole = MAX_WEIGHT / 2 << even.key % 2;
        term.top = a;
        term.weight = max(b, d) <= a ? whole / ties : 0;
        term.tied_weight = whole / (ties + 1);
    }
    return term;
}

FUNCTION void lay_terms(GLOBAL const Board *board, GLOBAL const Job *job, GLOBAL const Branch *branch,
                        LOCAL Term *terms) {
    for (u32 place = LANE; place < job->slot_count * MAX_MEMBERS; place += LANES) {
        Half slot = job->slots[place / MAX_MEMBERS], member = branch->members[place % MAX_MEMBERS];
        bool white = job->colour == WHITE;
        Half a = white ? member : slot, b = white ? slot : member;
        u32 offset = job->first_cell + slot.place * job->slot_stride + member.place * job->member_stride;
        Term term = term_of(board, offset, a, b, job->odd_key);
        if (place % MAX_MEMBERS >= branch->member_count) term.weight = 0;
        terms[place] = term;
    }
}

// The cells to empty in each table: one for each c of a job.
typedef struct {
    GLOBAL const u32 *sets;
    u32 set_count, slot_count, width;
} Cells;

// The first seeds of a job overwrite what is held, and later ones add to it. Says whether a cell wrapped.
FUNCTION bool store_white(Tables tables, Cells cells, LOCAL const Term *terms, GLOBAL u32 *white_table, bool adds) {
    bool wrapped = false;
    for (u32 place = LANE; place < cells.set_count; place += LANES) {
        u32 columns = cells.sets[place] & 0xffff, key = cells.sets[place] >> 16;
#pragma unroll 1
        for (u32 slot = 0; slot < cells.slot_count; slot++) EACH_MEMBER {
            Term term = terms[slot * MAX_MEMBERS + member];
            u32 weight = key < term.top ? term.weight : key == term.top ? term.tied_weight : 0;
            u32 gain = take_count(tables, member, (slot << cells.width | columns) / 2) * weight;
            if (!term.weight) continue;
            u32 sum = adds ? white_table[term.offset + place] + gain : gain;
            white_table[term.offset + place] = sum;
            wrapped |= sum < gain;
        }
    }
    return wrapped;
}

FUNCTION void add_black(Tables tables, Cells cells, LOCAL const Term *terms, GLOBAL const u32 *white_table, Total *total) {
    for (u32 place = LANE; place < cells.set_count; place += LANES) {
        u32 columns = ~cells.sets[place] & first_bits(cells.width);
        u64 gain = 0;
#pragma unroll 1
        for (u32 slot = 0; slot < cells.slot_count; slot++) {
            u32 white[MAX_MEMBERS];
            EACH_MEMBER {
                Term term = terms[slot * MAX_MEMBERS + member];
                white[member] = term.weight ? white_table[term.offset + place] : 0;
            }
            EACH_MEMBER gain += (u64)white[member] * take_count(tables, member, (slot << cells.width | columns) / 2);
        }
        total->low += gain;
        total->high += total->low < gain;
    }
}
