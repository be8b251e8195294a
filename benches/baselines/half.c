/* Counts the superqueens that a half turn leaves unchanged, with none of Queenly's code or search.
 * Usage: half N        (4 <= N <= 32)
 *
 * Rows are filled in pairs from the centre outwards, each queen with her image. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t u64;
static int n;

static u64 leaps(u64 last, u64 before) { return last << 2 | last >> 2 | before << 1 | before >> 1; }

/* `last` and `before` are the queens of the two rows above `row`. */
static u64 fill(int row, u64 open, u64 differences, u64 sums, u64 last, u64 before, u64 allowed) {
    if (row == n) return 1;
    u64 found = 0;
    for (u64 todo = open & allowed & ~(differences >> (n - 1 - row) | sums >> row | leaps(last, before)); todo; todo &= todo - 1) {
        int column = __builtin_ctzll(todo), difference = column + n - 1 - row, sum = column + row;
        u64 queen = 1ull << column, image = 1ull << (n - 1 - column);
        int is_innermost = 2 * row == n;
        /* A queen can attack her own image: on a long diagonal, or by a leap from the innermost row. */
        if (difference == n - 1 || sum == n - 1 || (2 * row - n < 2 && queen & leaps(is_innermost ? image : 0, is_innermost ? 0 : image)))
            continue;
        found += fill(row + 1, open & ~(queen | image), differences | 1ull << difference | 1ull << (2 * n - 2 - difference),
                      sums | 1ull << sum | 1ull << (2 * n - 2 - sum), queen, is_innermost ? image : last, ~0ull);
    }
    return found;
}

int main(int argc, char **argv) {
    if (argc != 2 || (n = atoi(argv[1])) < 4 || n > 32) return fputs("usage: half N\n", stderr), 2;
    u64 centre = (u64)(n % 2) << n / 2, diagonal = (u64)(n % 2) << (n - 1);
    /* A mirror gives those whose first queen is on the right. */
    u64 left = (1ull << n / 2) - 1;
    printf("%llu\n", 2 * (unsigned long long)fill((n + 1) / 2, ((1ull << n) - 1) ^ centre, diagonal, diagonal, centre, 0, left));
}
