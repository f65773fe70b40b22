#include "src/diff/align.h"

#include "src/base/table.h"

/* Each level of recursion may pass over everything once, so this bounds the time. */
enum { MOST_LEVELS = 16 };

typedef struct {
    size_t a, a_end, b, b_end;
} Region;

typedef struct {
    Arena scratch;
    Sequence a, b;
    size_t *partners;
} Aligner;

/* Where one text stands in a region. */
typedef struct {
    size_t in_a, in_b;
    size_t untaken; /* its first index in b that has no partner yet */
} Occurrences;

typedef struct {
    size_t a, b;
    bool is_unique;
    size_t previous; /* in the longest rising chain that ends here */
} Candidate;

typedef struct {
    Candidate *items;
    size_t count;
} Candidates;

static Candidates pair_occurrences(Aligner *aligner, Region region) {
    Arena *arena = &aligner->scratch;
    Table texts = {0};
    size_t *next_in_b = arena_array(arena, region.b_end - region.b, sizeof(size_t));
    for (size_t b = region.b_end; b-- > region.b;) {
        Occurrences *seen = table_get(&texts, aligner->b.items[b]);
        if (!seen) {
            seen = ARENA_NEW(arena, Occurrences);
            table_put(&texts, aligner->b.items[b], seen);
        }
        next_in_b[b - region.b] = seen->in_b++ ? seen->untaken : NO_PARTNER;
        seen->untaken = b;
    }
    Candidates pairs = {arena_array(arena, region.a_end - region.a, sizeof(Candidate)), 0};
    for (size_t a = region.a; a < region.a_end; a++) {
        Occurrences *seen = table_get(&texts, aligner->a.items[a]);
        if (seen && seen->in_a++ < seen->in_b) {
            pairs.items[pairs.count++] = (Candidate){.a = a, .b = seen->untaken};
            seen->untaken = next_in_b[seen->untaken - region.b];
        }
    }
    for (size_t i = 0; i < pairs.count; i++) {
        const Occurrences *seen = table_get(&texts, aligner->a.items[pairs.items[i].a]);
        pairs.items[i].is_unique = seen->in_a == 1 && seen->in_b == 1;
    }
    table_free(&texts);
    return pairs;
}

/* Returns the last candidate of the longest chain that rises in b, or NO_PARTNER. */
static size_t longest_chain(Arena *arena, Candidates pairs, bool only_unique) {
    size_t *ends = arena_array(arena, pairs.count, sizeof(size_t)); /* the best, by length */
    size_t longest = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        if (only_unique && !pairs.items[i].is_unique)
            continue;
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (pairs.items[ends[middle]].b < pairs.items[i].b)
                low = middle + 1;
            else
                high = middle;
        }
        pairs.items[i].previous = low ? ends[low - 1] : NO_PARTNER;
        ends[low] = i;
        longest += low == longest;
    }
    return longest ? ends[longest - 1] : NO_PARTNER;
}

static bool is_open(Region region) {
    return region.a < region.a_end && region.b < region.b_end;
}

static Region take_equal_ends(Aligner *aligner, Region region) {
    const Text *a = aligner->a.items;
    const Text *b = aligner->b.items;
    while (is_open(region) && text_equal(a[region.a], b[region.b]))
        aligner->partners[region.a++] = region.b++;
    while (is_open(region) && text_equal(a[region.a_end - 1], b[region.b_end - 1]))
        aligner->partners[--region.a_end] = --region.b_end;
    return region;
}

static void align_region(Aligner *aligner, Region region, int level) {
    region = take_equal_ends(aligner, region);
    if (!is_open(region) || level == MOST_LEVELS)
        return;
    Candidates pairs = pair_occurrences(aligner, region);
    size_t last = longest_chain(&aligner->scratch, pairs, true);
    if (last == NO_PARTNER)
        last = longest_chain(&aligner->scratch, pairs, false);
    if (last == NO_PARTNER)
        return;
    for (size_t i = last; i != NO_PARTNER; i = pairs.items[i].previous) {
        Candidate anchor = pairs.items[i];
        aligner->partners[anchor.a] = anchor.b;
        align_region(aligner, (Region){anchor.a + 1, region.a_end, anchor.b + 1, region.b_end},
                     level + 1);
        region.a_end = anchor.a;
        region.b_end = anchor.b;
    }
    align_region(aligner, region, level + 1);
}

static Aligner start(Arena *arena, Sequence a, Sequence b) {
    Aligner aligner = {.a = a, .b = b, .partners = arena_array(arena, a.count, sizeof(size_t))};
    for (size_t i = 0; i < a.count; i++)
        aligner.partners[i] = NO_PARTNER;
    return aligner;
}

size_t *align(Arena *arena, Sequence a, Sequence b) {
    Aligner aligner = start(arena, a, b);
    align_region(&aligner, (Region){0, a.count, 0, b.count}, 0);
    arena_free(&aligner.scratch);
    return aligner.partners;
}

size_t *align_unordered(Arena *arena, Sequence a, Sequence b) {
    Aligner aligner = start(arena, a, b);
    Candidates pairs = pair_occurrences(&aligner, (Region){0, a.count, 0, b.count});
    for (size_t i = 0; i < pairs.count; i++)
        aligner.partners[pairs.items[i].a] = pairs.items[i].b;
    arena_free(&aligner.scratch);
    return aligner.partners;
}
