/* Turns frames of placed sprites into SVG that SMIL moves, with no script.
 *
 * A sprite is a piece of SVG, which is defined once. A frame says only where its sprites are, so
 * each is matched with the nearest one like it in the frame before. That makes a track. A sprite
 * that jumps ends its track and begins another, and so is never seen on the way between. Of a
 * track's positions, only those are written that a straight line would miss. */
#pragma once

#include "engine/vec.h"
#include "store/theme.h"

/* From the back to the front. */
typedef enum {
    PLANE_GLOW,
    PLANE_TRAIL,
    PLANE_ZONE,
    PLANE_TERRAIN,
    PLANE_BODY,
    PLANE_CRAFT,
    PLANE_SIGN,
    PLANE_PAGE, /* from here on, nothing is cut off at the edge of the arena */
    PLANE_BANNER,
    PLANE_COUNT,
} Plane;

typedef enum {
    MOTION_PLAIN,
    MOTION_FLAME, /* the heading flickers, and is averaged; its length then scales the sprite */
    MOTION_BURST, /* the sprite grows and fades for as long as it shows */
    MOTION_TRAIL, /* there is no sprite, but a fading line along the way that it has come */
} Motion;

/* One sprite in one frame. Positions are in the picture's units, with y down. */
typedef struct {
    uint64_t sprite; /* any number that stands for the sprite's looks; for a trail, its Rgb */
    Plane plane;
    Motion motion;
    Vec at;
    Vec heading; /* the direction that the sprite's x axis is turned to; zero leaves it unturned */
    Vec scale;   /* along and across that axis; zero leaves the size as it is */
} Placement;

typedef struct Animation Animation;

/* Returns NULL if memory runs out. */
Animation *animation_new(void);
void animation_free(Animation *animation);

/* Returns NULL if the sprite is known. Otherwise, append its SVG to the buffer that is returned,
 * before the next call. */
Buffer *animation_define(Animation *animation, uint64_t sprite);

void animation_place(Animation *animation, Placement placement);

/* Says that what has been placed since the last call is the picture from that tick on. Ticks must
 * rise, from 0. */
void animation_end_frame(Animation *animation, long tick);

/* Returns the bytes that have been made so far. */
size_t animation_size(const Animation *animation);

/* Ends the last frame at that tick, after which the animation starts again. Appends the clock, the
 * sprites and the planes. The picture must have a clipping path whose id is `arena`. */
void animation_write(Animation *animation, long tick, Buffer *out);
