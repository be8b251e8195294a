// What the host and the device exchange. layout.rs has the same structures, with their meaning.

#define MAX_SIZE 32
#define MAX_SETS 64
#define SUM_LIMBS 6
#define BALANCE_LIMBS 4

enum { PLAIN, ODD_BOARD, EVEN_BOARD };

typedef struct {
    u32 size, symmetry, odd_rows;
    u32 row_numbers[MAX_SIZE];
    u32 open[MAX_SIZE][2];
    u32 sets[1 << 16];
    u32 keys[1 << 16];
} Board;

typedef struct {
    u32 next_job, jobs, budget, seeds_per_group;
} Queue;

typedef struct {
    u32 middle, bottom;
} Pace;

typedef struct {
    u32 serial, largest_key, odd_rows, first_set, sets, first_colour;
    u32 rows[2];
    Pace pace[2];
} Job;

typedef struct {
    u32 serial, overflows;
    u32 sum[SUM_LIMBS];
    u32 balance[BALANCE_LIMBS];
} Outcome;
