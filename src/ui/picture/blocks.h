/* Chooses the Unicode block element that best fits the part of a cell that a shape covers. Besides
 * quadrants it uses eighths, so an edge can lie at any eighth of a cell and curves look round.
 * Where the terminal draws them, sextants or octants follow corners more closely. */
#pragma once

#include "ui/picture/canvas.h"

enum { BLOCK_SIDE = 8, BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE };

/* Bit 8 * row + column is set where that sample of the cell is covered; 0 is the top left. */
typedef uint64_t BlockMask;

/* Returns the mask of some quadrants. Bits 0 to 3 stand for the top left, top right, bottom left
 * and bottom right. */
BlockMask blocks_of_quadrants(unsigned quadrants);

/* Returns the quadrants that a character fills, or 0 if it is not made of quadrants. */
unsigned blocks_quadrants_in(uint32_t code);

/* Shows the mask in that colour on the cell's background, and returns how many samples the chosen
 * block covers. If that is none, the cell stays as it is. */
int blocks_put(Cell *cell, BlockMask mask, Color color);

/* Does what blocks_put() does, and may use sextants or octants as well. */
int blocks_put_finely(Cell *cell, SolidCells finest, BlockMask mask, Color color);
