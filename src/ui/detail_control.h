/* Chooses the level of detail, so that the picture fits the link, the user's limit on the rate, and
 * a built-in limit that keeps a crowded scene light on any link.
 *
 * The choice is reviewed once a second. Detail is lowered at once, and raised only after some
 * seconds in which more would have fitted. Each raise that has to be undone makes that delay
 * longer. */
#pragma once

#include "ui/picture/look.h"

typedef struct {
    DetailLevel best, worst;
    int rate;    /* the user's limit, in bytes a second; 0 for none */
    bool rgb;    /* the rich look uses RGB colour, whose codes are longer */
    double size; /* the arena's side, as a multiple of its side at 80x24 */
} DetailLimits;

/* Starts as {0}. Times are in seconds, and rates in bytes a second. */
typedef struct {
    DetailLevel level;
    DetailLimits limits;
    struct {
        double start;
        int frames, late_frames, bytes, largest_frame;
    } sent; /* since the last review */
    struct {
        int bytes;
        double max_rate, max_delay;
    } delivered;             /* the frames that replies have confirmed since link_rate was set */
    double link_rate;        /* the link's measured speed; 0 if unknown */
    double rich_failed_rate; /* the speed at which the rich look last had to be given up */
    double spare_seconds;    /* how long more detail would have fitted */
    /* The spare seconds that are needed to raise the detail, and to return to the rich look. */
    double raise_delay, rich_delay;
    double raised_at, rich_restored_at; /* when each of those last happened */
} DetailControl;

/* Counts a frame that was sent. It is `late` if it had to wait for the link or the user's limit. */
void detail_control_count_frame(DetailControl *control, int bytes, bool late);

/* Counts a frame that reached the terminal, `delay` seconds later than an empty frame
 * would have. */
void detail_control_count_reply(DetailControl *control, int bytes, double delay);

/* Returns the lesser of the user's limit and the link's speed, or INFINITY if neither is known. */
double detail_control_capacity(const DetailControl *control);

/* Returns the level for the next frame. Call it before each frame. */
DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now);
