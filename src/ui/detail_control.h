/* Chooses the level of detail, so that the picture fits the link, the cap that the user has set,
 * and a ceiling of its own that keeps a crowded scene light on any link.
 *
 * It judges a second at a time. Detail is shed at once, and comes back only after some seconds in
 * which it would have fitted; every return that fails makes that wait longer. */
#pragma once

#include "ui/picture/detail.h"

typedef struct {
    DetailLevel best, worst;
    int rate;    /* the user's cap, in bytes a second; 0 for none */
    bool rgb;    /* the rich look has direct colour, whose codes are longer */
    double size; /* the arena's side, as a multiple of that at 80x24 */
} DetailLimits;

/* Starts as {0}. Times are in seconds, and rates in bytes a second. */
typedef struct {
    DetailLevel level;
    DetailLimits limits;
    struct {
        double start;
        int frames, late_frames, bytes, largest_frame;
    } sent;
    struct {
        int bytes;
        double fastest, longest_delay;
    } heard;
    double link;        /* what it has lately been seen to carry; 0 if that is not known */
    double rich_failed; /* the rate at which the rich look last had to be given up */
    double calm;        /* for which more detail would have fitted */
    /* How long that must last: for more detail, and for the rich look. */
    double detail_patience, look_patience;
    double raised_at, enriched_at;
} DetailControl;

/* `late` if it had to wait for the link or the cap. */
void detail_control_count_frame(DetailControl *control, int bytes, bool late);

/* The terminal has taken a frame, `delay` later than it would have taken an empty one. */
void detail_control_count_reply(DetailControl *control, int bytes, double delay);

/* The lesser of the cap and what the link carries; infinite if neither is known. */
double detail_control_capacity(const DetailControl *control);

/* Call before each frame. */
DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now);
