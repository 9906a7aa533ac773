#include "ui/picture/blocks.h"

#define ALL_SAMPLES UINT64_MAX
#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define TOP_LEFT UINT64_C(0x0f0f0f0f)

typedef struct {
    uint32_t code;
    bool reversed; /* Unicode has lower and left eighths, but not the upper and right ones */
    BlockMask mask;
    int misses; /* the samples in which the block differs from the shape */
} Fit;

static const uint32_t QUADRANT_CODES[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

static int count_samples(BlockMask mask)
{
    return __builtin_popcountll(mask);
}

BlockMask blocks_of_quadrants(unsigned quadrants)
{
    return (quadrants & 1) * TOP_LEFT | (quadrants >> 1 & 1) * TOP_LEFT << 4 |
           (quadrants >> 2 & 1) * TOP_LEFT << 32 | (quadrants >> 3 & 1) * TOP_LEFT << 36;
}

unsigned blocks_quadrants_in(uint32_t code)
{
    for (unsigned quadrants = 0; QUADRANT_CODES[quadrants]; quadrants++)
        if (QUADRANT_CODES[quadrants] == code)
            return quadrants;
    return 0;
}

static Fit fit_quadrants(BlockMask mask)
{
    unsigned quadrants = 0;
    for (unsigned bit = 1; bit < 16; bit <<= 1)
        if (count_samples(mask & blocks_of_quadrants(bit)) >= BLOCK_SAMPLES / 8)
            quadrants |= bit;
    const BlockMask fitted = blocks_of_quadrants(quadrants);
    return (Fit){QUADRANT_CODES[quadrants], false, fitted, count_samples(mask ^ fitted)};
}

static void try_block(Fit *best, BlockMask mask, uint32_t code, BlockMask block)
{
    const int misses = count_samples(mask ^ block);
    if (misses < best->misses)
        *best = (Fit){code, false, block, misses};
    if (BLOCK_SAMPLES - misses < best->misses)
        *best = (Fit){code, true, ~block, BLOCK_SAMPLES - misses};
}

int blocks_put(Cell *cell, BlockMask mask, Color color)
{
    Fit best = fit_quadrants(mask);
    for (int eighths = 1; best.misses > 0 && eighths < BLOCK_SIDE; eighths++) {
        try_block(&best, mask, U'▀' + (uint32_t)eighths,
                  ALL_SAMPLES << BLOCK_SIDE * (BLOCK_SIDE - eighths));
        try_block(&best, mask, U'▐' - (uint32_t)eighths, FIRST_COLUMN * ((1U << eighths) - 1));
    }
    if (best.mask)
        *cell = cell_of(best.code, color, cell->back, best.reversed ? STYLE_REVERSE : STYLE_NORMAL);
    return count_samples(best.mask);
}
