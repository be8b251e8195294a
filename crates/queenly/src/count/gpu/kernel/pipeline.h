// Places the last four queens of every seed, for all the members of a branch. It equals:
//
//     for each seed, and each way to put a queen on each of the branch's three shared rows:
//         for each member, and each safe square of its last row:
//             tables[member][slot][the even columns used] += 1
//
// Each lane keeps one state for each row in registers. A stage refills the next with its next child as soon
// as that one is spent, without waiting for the stages further down:
//
//     seeds -> top -> middle -> bottom -> leaves -> tables
//
// So there is no stack, and all lanes run the same instructions in the same order. A round refills the middle and
// the top, and then has some turns. A turn refills the bottom and the leaves, and then tallies some leaves of each
// member. Those two numbers, the pace, decide how often a lane has nothing to do, and never the result.

// Below the top, a state has no diagonals. It has the squares still to try in its own row, and those that its
// queens leave in the later rows.
typedef struct {
    // The later rows still have the columns that are `used`.
    u32 left, offset, used, next, last[MAX_MEMBERS];
} Middle;

typedef struct {
    u32 left, offset, last[MAX_MEMBERS];
} Bottom;

// Their squares are shifted to line up with the bits of the offset.
typedef struct {
    u32 offset, last[MAX_MEMBERS];
} Leaves;

// Choosing between values, where a branch would read better, lets a GPU overlap one stage with the next.
#define SET_IF(condition, target, value) target = (condition) ? (value) : target

// A queen's bit of an offset, times this, is what she attacks in another row. That bit is twice her column's.
FUNCTION u32 attack_factor(Row from, Row to) {
    return (from.sum_factor * to.sum_view + from.difference_factor * to.difference_view + (1u << FIRST_COLUMN)) / 2;
}

typedef struct {
    u32 middle_on_next, middle_on_last[MAX_MEMBERS], bottom_on_last[MAX_MEMBERS];
} Attacks;

FUNCTION Attacks attacks_of(const Branch *branch) {
    Attacks attacks;
    attacks.middle_on_next = attack_factor(branch->shared_rows[1], branch->shared_rows[2]);
    EACH_MEMBER {
        attacks.middle_on_last[member] = attack_factor(branch->shared_rows[1], branch->last_rows[member]);
        attacks.bottom_on_last[member] = attack_factor(branch->shared_rows[2], branch->last_rows[member]);
    }
    return attacks;
}

FUNCTION void refill_middle(State *top, Middle *middle, const Branch *branch) {
    u32 queen = lowest(middle->left ? 0 : top->left);
    State child = with_queen(*top, branch->shared_rows[0], queen);
    top->left -= queen;
    SET_IF(queen, middle->left, safe_squares(child, branch->shared_rows[1]));
    SET_IF(queen, middle->offset, offset_of(child));
    SET_IF(queen, middle->used, child.used);
    SET_IF(queen, middle->next, off_the_diagonals(child, branch->shared_rows[2]));
    EACH_MEMBER SET_IF(queen, middle->last[member], off_the_diagonals(child, branch->last_rows[member]));
}

FUNCTION void refill_bottom(Middle *middle, Bottom *bottom, const Attacks *attacks) {
    u32 queen = lowest(bottom->left ? 0 : middle->left), bit = queen >> TO_OFFSET;
    middle->left -= queen;
    SET_IF(queen, bottom->left, without(middle->next, middle->used, bit * attacks->middle_on_next));
    SET_IF(queen, bottom->offset, middle->offset - bit);
    EACH_MEMBER {
        u32 attacked = bit * attacks->middle_on_last[member];
        SET_IF(queen, bottom->last[member], without(middle->last[member], middle->used, attacked));
    }
}

#if MAX_MEMBERS != 4
#error any_leaf must name every member
#endif

// The sum cannot wrap, and takes an instruction less than a union.
FUNCTION u32 any_leaf(const Leaves *leaves) {
    return (leaves->last[0] + leaves->last[1] + leaves->last[2]) | leaves->last[3];
}

FUNCTION void refill_leaves(Bottom *bottom, Leaves *leaves, const Attacks *attacks) {
    u32 queen = lowest(any_leaf(leaves) ? 0 : bottom->left), bit = queen >> TO_OFFSET;
    bottom->left -= queen;
    SET_IF(queen, leaves->offset, (bottom->offset - bit) & ~3u);
    EACH_MEMBER {
        u32 safe = bottom->last[member] & ~(bit * attacks->bottom_on_last[member]);
        SET_IF(queen, leaves->last[member], safe >> TO_OFFSET);
    }
}

// Tallies one leaf of each member. A lane with none uses the idle cell, where that costs less than a branch.
FUNCTION void tally_leaves(Leaves *leaves, Tables tables, bool is_first) {
    EACH_MEMBER {
        u32 negated = 0 - leaves->last[member], bit = leaves->last[member] & negated;
        leaves->last[member] -= bit;
#ifndef MERGES_INCREMENTS
        if (!bit) continue;
#endif
        // With no leaf, `negated` is 0, the idle cell's offset, and choosing it spares an instruction. Subtracting
        // spares the logic units, but a first leaf may be on the lowest column, whose bit is already clear.
        add_one(tables, member, !bit ? negated : is_first ? leaves->offset & ~bit : leaves->offset - bit);
    }
}

typedef struct {
    GLOBAL const State *states;
    u32 count;
    LOCAL u32 *taken;
} Seeds;

FUNCTION u32 run_at(u32 turns, u32 tallies, const Branch *branch, Seeds seeds, Tables tables) {
    Attacks attacks = attacks_of(branch);
    State top = {0, 0, 0, 0};
    Middle middle = {0, 0, 0, 0, {0}};
    Bottom bottom = {0, 0, {0}};
    Leaves leaves = {0, {0}};
    // Where seeds are few, each is dealt out in four parts, so that the lanes end together.
    u32 part_bits = seeds.count < 8 * LANES ? 2 : 0, first_part = part_bits ? 0x11111111u : ~0u;
    u32 parts = seeds.count << part_bits, part = 0, steps = 0;
    do {
        // A seed is first looked at a round after it was asked for, by when it has arrived.
        top.left &= safe_squares(top, branch->shared_rows[0]);
        refill_middle(&top, &middle, branch);
        if (part < parts && !top.left) {
            part = ATOMIC_ADD(seeds.taken, 1u);
            if (part < parts) {
                top = seeds.states[part >> part_bits];
                top.left = first_part << (part & first_bits(part_bits));
            }
        }
        u32 turns_left = turns;
#pragma unroll 1
        do {
            refill_bottom(&middle, &bottom, &attacks);
            refill_leaves(&bottom, &leaves, &attacks);
#pragma unroll
            for (u32 tally = 0; tally < tallies; tally++) tally_leaves(&leaves, tables, tally == 0);
        } while (--turns_left);
        steps += turns;
    } while (part < parts || (middle.left | bottom.left | any_leaf(&leaves)));
    return steps;
}

// Returns the steps that this lane made. Each number of tallies gets a copy, in which they are unrolled.
FUNCTION u32 run_pipeline(Pace pace, const Branch *branch, Seeds seeds, Tables tables) {
    if (pace.tallies == 1) return run_at(pace.turns, 1, branch, seeds, tables);
    if (pace.tallies == 2) return run_at(pace.turns, 2, branch, seeds, tables);
    return run_at(pace.turns, 3, branch, seeds, tables);
}
