#include "ui/detail_control.h"

#include "engine/vec.h"
#include "text/util.h"

enum { ENOUGH_BYTES = 600 }; /* to judge a link by */

#define JUDGING_SECONDS 1.0
#define JITTER_SECONDS 0.002   /* so that a small frame cannot seem to have taken no time */
#define LONG_DELAY_SECONDS 0.3 /* more than a link's jitter explains */
#define FIRST_PATIENCE 3.0
#define MAX_PATIENCE 240.0
#define PROBATION_SECONDS 20.0 /* a return that lasts less has failed */
#define RGB_COST 1.85
#define HEADROOM 1.3

/* At 80x24 and in 256 colours. */
static const struct {
    double cost;    /* of the same scene, relative to the other levels */
    double least;   /* rate at which it is worth trying: a whole screen then takes about a second */
    double ceiling; /* on any link */
} LEVELS[DETAIL_LEVELS] = {
    [DETAIL_FULL] = {1, 4500, 18000},      [DETAIL_NO_HALOS] = {0.8, 4500, 22000},
    [DETAIL_COARSE] = {0.52, 4000, 26000}, [DETAIL_FLAT] = {0.36, 3500, INFINITY},
    [DETAIL_LEAN] = {0.33, 1200, 12000},   [DETAIL_BARE] = {0.18, 0, INFINITY},
};

void detail_control_count_frame(DetailControl *control, int bytes, bool late)
{
    control->sent.frames++;
    control->sent.late_frames += late;
    control->sent.bytes += bytes;
    control->sent.largest_frame = int_max(control->sent.largest_frame, bytes);
}

/* Queues and jitter only ever add delay, so the best sample is the nearest to the truth. */
void detail_control_count_reply(DetailControl *control, int bytes, double delay)
{
    control->heard.bytes += bytes;
    control->heard.fastest = greater(control->heard.fastest, bytes / (delay + JITTER_SECONDS));
    control->heard.longest_delay = greater(control->heard.longest_delay, delay);
}

static double color_cost(const DetailControl *control, int level)
{
    return control->limits.rgb && DETAILS[level].rich ? RGB_COST : 1;
}

/* What would be sent at that level, of a scene that takes `usage` at the present one. */
static double usage_at(const DetailControl *control, int level, double usage)
{
    const int now = (int)control->level;
    return usage * LEVELS[level].cost * color_cost(control, level) /
           (LEVELS[now].cost * color_cost(control, now));
}

static double least_rate(const DetailControl *control, int level)
{
    return LEVELS[level].least * color_cost(control, level) * control->limits.size;
}

static double ceiling(const DetailControl *control, int level)
{
    const double size = control->limits.size;
    return LEVELS[level].ceiling * color_cost(control, level) * size * size;
}

double detail_control_capacity(const DetailControl *control)
{
    return lesser(control->limits.rate > 0 ? (double)control->limits.rate : INFINITY,
                  control->link > 0 ? control->link : INFINITY);
}

static int first_affordable(const DetailControl *control, int level, double rate)
{
    while (level < (int)control->limits.worst && least_rate(control, level) > rate)
        level++;
    return level;
}

/* The level to go down to, or the present one. */
static int shed(const DetailControl *control, double seconds, double usage)
{
    const int level = (int)control->level;
    const int late = control->sent.late_frames;
    const bool strained = late >= 2 || control->heard.longest_delay > LONG_DELAY_SECONDS;
    /* One late frame follows any new screen, and a busy machine makes them on an idle link. */
    const bool full = late >= 2 && 12 * late >= control->sent.frames &&
                      control->sent.bytes / seconds > 0.4 * detail_control_capacity(control);
    int next = level;
    while (next < (int)control->limits.worst &&
           usage_at(control, next, usage) > ceiling(control, next))
        next++;
    next = int_max(next, level + full);
    return int_min(strained ? first_affordable(control, next, detail_control_capacity(control))
                            : next,
                   (int)control->limits.worst);
}

static bool would_fit(const DetailControl *control, int level, double usage)
{
    const int now = (int)control->level;
    const double need = HEADROOM * usage_at(control, level, usage);
    const double rate = detail_control_capacity(control);
    /* A quiet scene is no reason to change the look back; only a faster link is. */
    if (DETAILS[level].rich && !DETAILS[now].rich && rate < 2 * control->rich_failed)
        return false;
    return need <= lesser(rate, ceiling(control, level)) && least_rate(control, level) <= rate;
}

/* If the last return has failed, the next waits longer. */
static void lose_patience(double *patience, double *returned_at, double now)
{
    if (*returned_at > 0 && now < *returned_at + PROBATION_SECONDS)
        *patience = lesser(4 * *patience, MAX_PATIENCE);
    *returned_at = 0;
}

static void judge(DetailControl *control, double now)
{
    const double seconds = now - control->sent.start;
    const double usage = (control->sent.bytes - control->sent.largest_frame) / seconds;
    const int level = (int)control->level;
    const int lower = shed(control, seconds, usage);
    int higher = (int)control->limits.best;
    while (higher < level && !would_fit(control, higher, usage))
        higher++;
    const bool enriches = DETAILS[higher].rich != DETAILS[level].rich;
    control->calm = higher < level && lower == level ? control->calm + JUDGING_SECONDS : 0;
    if (DETAILS[lower].rich != DETAILS[level].rich) {
        control->rich_failed = detail_control_capacity(control);
        lose_patience(&control->look_patience, &control->enriched_at, now);
    }
    if (lower > level) {
        lose_patience(&control->detail_patience, &control->raised_at, now);
        control->level = (DetailLevel)lower;
    } else if (control->calm >= (enriches ? control->look_patience : control->detail_patience)) {
        control->calm = 0;
        control->raised_at = now;
        control->enriched_at = enriches ? now : control->enriched_at;
        control->level = (DetailLevel)higher;
    }
}

DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now)
{
    const DetailLimits old = control->limits;
    control->limits = limits;
    if (control->look_patience == 0 || limits.best != old.best || limits.worst != old.worst ||
        limits.rate != old.rate) {
        const double rate = limits.rate > 0 ? (double)limits.rate : INFINITY;
        *control = (DetailControl){.limits = limits,
                                   .sent.start = now,
                                   .detail_patience = FIRST_PATIENCE,
                                   .look_patience = FIRST_PATIENCE};
        control->level = (DetailLevel)first_affordable(control, (int)limits.best, rate);
    }
    if (now < control->sent.start + JUDGING_SECONDS)
        return control->level;
    const bool heard = control->heard.bytes >= ENOUGH_BYTES;
    if (heard)
        control->link = control->heard.fastest;
    judge(control, now);
    if (heard)
        control->heard = (DetailControl){0}.heard;
    control->sent = (DetailControl){.sent.start = now}.sent;
    return control->level;
}
