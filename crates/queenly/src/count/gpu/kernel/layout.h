// What the host and the device exchange. layout.rs has the same structures, with their meaning.

#define MAX_SIZE 32
#define MAX_SLOTS 16
#define MAX_MEMBERS 4
#define SHARED_ROWS 3
#define SUM_LIMBS 6

enum { WHITE, BLACK };
enum { PLAIN, ODD_BOARD, EVEN_BOARD };

typedef struct {
    u32 open;
    u32 sum_view, difference_view, sum_factor, difference_factor;
} Row;

typedef struct {
    u32 size, symmetry;
    Row rows[2][MAX_SIZE];
    u32 even_sets[1 << 16];
} Board;

typedef struct {
    u32 next_job, jobs, budget, steps, states_per_group;
} Queue;

typedef struct {
    u32 rank, key, place;
} Half;

typedef struct {
    Row shared_rows[SHARED_ROWS], last_rows[MAX_MEMBERS];
    Half members[MAX_MEMBERS];
    u32 member_count;
} Branch;

typedef struct {
    u32 turns, tallies;
} Pace;

typedef struct {
    u32 serial, colour, odd_columns, odd_key, stem;
    u32 first_branch, branch_count, first_set, set_count;
    u32 first_cell, slot_stride, member_stride;
    Pace pace;
    u32 slot_count;
    Half slots[MAX_SLOTS];
} Job;

typedef struct {
    u32 serial, overflows;
    u32 sum[SUM_LIMBS];
} Outcome;
