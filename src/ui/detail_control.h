/* Chooses the level of detail, so that the picture fits the link, the user's limit on the rate, and
 * a budget that keeps a crowded scene light on any link.
 *
 * The choice is reviewed once a second. Detail is lowered at once, and raised only after some
 * seconds in which more would have fitted. Each raise that has to be undone makes that delay
 * longer.
 *
 * The budget holds for any BUDGET_SECONDS. Before it runs out, what moves loses detail, but the
 * backdrop and the look stay, so the detail can return as soon as the scene is calmer. If even the
 * least detail is too much, the crowd moves only in some frames, and at worst frames wait. */
#pragma once

#include "ui/picture/look.h"

enum {
    BUDGET_SECONDS = 4,
    BUDGET_SLOTS_A_SECOND = 10,
    BUDGET_SLOTS = BUDGET_SECONDS * BUDGET_SLOTS_A_SECOND + 1
};

typedef struct {
    DetailLevel best, worst;
    int rate;         /* the user's limit, in bytes a second; 0 for none */
    bool rgb;         /* the rich look uses RGB colour, whose codes are longer */
    double size;      /* the arena's side, as a multiple of its side at 80x24 */
    bool rgb_offered; /* it may use RGB colour if the link has room */
    int fps;          /* the user's limit; above the usual 30, the budget grows with it */
    bool sparse;      /* the screen is a game in which few things move, whose budget is smaller */
} DetailLimits;

/* Starts as {0}. Times are in seconds, and rates in bytes a second. */
typedef struct {
    DetailLevel level;
    DetailLevel moving_level; /* for the budget's sake, what moves has no more detail than this */
    double moving_changed_at;
    bool rgb; /* the offer of RGB colour is taken */
    DetailLimits limits;
    struct {
        double start;
        int frames, late_frames, bytes, largest_frame;
    } sent; /* since the last review */
    struct {
        int replies, bytes;
        double max_rate, least_delay, max_delay;
    } delivered;             /* the frames that replies have confirmed since link_rate was set */
    double link_rate;        /* the link's measured speed; 0 if unknown */
    double rich_failed_rate; /* the speed at which the rich look last had to be given up */
    double spare_seconds;    /* how long more detail would have fitted */
    /* The spare seconds that are needed to raise the detail, and to return to the rich look. */
    double raise_delay, rich_delay;
    double raised_at, rich_restored_at; /* when each of those last happened */
    double wide_seconds;                /* how long the link has had ample room for RGB colour */
    int slow_seconds;                   /* how long the link has been too slow for the rich look */
    struct {
        long slot; /* the present time, in slots */
        /* What was sent in that slot and in each one before it, in seconds' worth of the budget of
         * the time. So a window that shrinks owes nothing for having been large. */
        double spent[BUDGET_SLOTS];
        double crowd_moved_at; /* the time of the last frame in which the crowd moved */
        double held_until;     /* the crowd stands still until this time */
        double spent_until;    /* the budget allows no frame before this time */
    } budget;
} DetailControl;

/* Counts the first frame, as detail_control_count_reply() would, and takes the link's speed from it
 * alone. Call it before the first choice. */
void detail_control_count_first_reply(DetailControl *control, int bytes, double delay);

/* Forgets what has been spent, so that a repaint which the player has caused never waits. */
void detail_control_renew_budget(DetailControl *control);

/* Counts bytes against the budget. */
void detail_control_spend(DetailControl *control, int bytes, double now);

/* Returns whether the budget allows only a frame in which the crowd stands still. */
bool detail_control_holds_crowd(const DetailControl *control, double now);

/* Returns the most bytes that the next write should have, for the link's sake and the budget's. */
double detail_control_slice(const DetailControl *control, double now);

/* Returns whether the link, or the user's limit, is too slow for the rich look. */
bool detail_control_is_slow(const DetailControl *control);

/* Counts a frame that was sent. It is `late` if it had to wait for the link or the user's limit. */
void detail_control_count_frame(DetailControl *control, int bytes, bool late);

/* Counts a frame that reached the terminal, `delay` seconds later than an empty frame
 * would have. */
void detail_control_count_reply(DetailControl *control, int bytes, double delay);

/* Returns the lesser of the user's limit and the link's speed, or INFINITY if neither is known. */
double detail_control_capacity(const DetailControl *control);

/* Returns the level for the next frame. Call it before each frame. */
DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now);
