#include "ui/picture/blocks.h"

#define ALL_SAMPLES UINT64_MAX
#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define LEFT_SAMPLES (FIRST_COLUMN * 0x0f)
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

/* Unicode numbers sextants and octants by their bits, and leaves out those that it had already. */
static uint32_t sextant_code(unsigned parts)
{
    enum { FIRST = 0x1fb00, LEFT_HALF = 0x15, RIGHT_HALF = 0x2a };
    if (parts % LEFT_HALF == 0)
        return U" ▌▐█"[parts / LEFT_HALF];
    return FIRST + parts - 1 - (parts > LEFT_HALF) - (parts > RIGHT_HALF);
}

static uint32_t octant_code(unsigned parts)
{
    enum { FIRST = 0x1cd00 };
    static const struct {
        unsigned parts;
        uint32_t code;
    } older[] = {
        {0x00, ' '},     {0x01, 0x1cea8}, {0x02, 0x1ceab}, {0x03, 0x1fb82}, {0x05, U'▘'},
        {0x0a, U'▝'},    {0x0f, U'▀'},    {0x14, 0x1fbe6}, {0x28, 0x1fbe7}, {0x3f, 0x1fb85},
        {0x40, 0x1cea3}, {0x50, U'▖'},    {0x55, U'▌'},    {0x5a, U'▞'},    {0x5f, U'▛'},
        {0x80, 0x1cea0}, {0xa0, U'▗'},    {0xa5, U'▚'},    {0xaa, U'▐'},    {0xaf, U'▜'},
        {0xc0, U'▂'},    {0xf0, U'▄'},    {0xf5, U'▙'},    {0xfa, U'▟'},    {0xfc, U'▆'},
        {0xff, U'█'},
    };
    unsigned skipped = 0;
    while (older[skipped].parts < parts)
        skipped++;
    return older[skipped].parts == parts ? older[skipped].code : FIRST + parts - skipped;
}

/* Fits a grid of two parts across, each of which is filled if the shape covers half of it. */
static Fit fit_grid(BlockMask mask, SolidCells cells)
{
    /* The samples of each row of parts. Three rows do not divide a cell's eight evenly. */
    static const BlockMask rows[][4] = {
        [CELLS_BLOCKS] = {0xffffffff, 0xffffffff00000000},
        [CELLS_SEXTANTS] = {0xffffff, 0xffff000000, 0xffffff0000000000},
        [CELLS_OCTANTS] = {0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000},
    };
    unsigned parts = 0;
    BlockMask fitted = 0;
    for (unsigned i = 0; i < 8 && rows[cells][i / 2]; i++) {
        const BlockMask part = rows[cells][i / 2] & (i % 2 ? ~LEFT_SAMPLES : LEFT_SAMPLES);
        if (2 * count_samples(mask & part) >= count_samples(part)) {
            parts |= 1U << i;
            fitted |= part;
        }
    }
    Fit fit = {0, false, fitted, count_samples(mask ^ fitted)};
    if (cells == CELLS_BLOCKS)
        fit.code = QUADRANT_CODES[parts];
    else
        fit.code = cells == CELLS_SEXTANTS ? sextant_code(parts) : octant_code(parts);
    return fit;
}

static void try_block(Fit *best, BlockMask mask, uint32_t code, BlockMask block)
{
    const int misses = count_samples(mask ^ block);
    if (misses < best->misses)
        *best = (Fit){code, false, block, misses};
    if (BLOCK_SAMPLES - misses < best->misses)
        *best = (Fit){code, true, ~block, BLOCK_SAMPLES - misses};
}

int blocks_put_finely(Cell *cell, SolidCells finest, BlockMask mask, Color color)
{
    Fit best = fit_grid(mask, CELLS_BLOCKS);
    if (finest != CELLS_BLOCKS && best.misses > 0) {
        const Fit finer = fit_grid(mask, finest);
        best = finer.misses < best.misses ? finer : best;
    }
    for (int eighths = 1; best.misses > 0 && eighths < BLOCK_SIDE; eighths++) {
        try_block(&best, mask, U'▀' + (uint32_t)eighths,
                  ALL_SAMPLES << BLOCK_SIDE * (BLOCK_SIDE - eighths));
        try_block(&best, mask, U'▐' - (uint32_t)eighths, FIRST_COLUMN * ((1U << eighths) - 1));
    }
    if (best.mask)
        *cell = cell_of(best.code, color, cell->back, best.reversed ? STYLE_REVERSE : STYLE_NORMAL);
    return count_samples(best.mask);
}

int blocks_put(Cell *cell, BlockMask mask, Color color)
{
    return blocks_put_finely(cell, CELLS_BLOCKS, mask, color);
}
