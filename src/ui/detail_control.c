#include "ui/detail_control.h"

#include "engine/vec.h"
#include "text/util.h"

enum { MIN_SAMPLE_BYTES = 600 }; /* fewer bytes than this do not show the speed of a link */

#define REVIEW_SECONDS 1.0
#define JITTER_SECONDS 0.002   /* added to each delay, so that no frame seems to take no time */
#define LONG_DELAY_SECONDS 0.3 /* a longer delay is a backlog, and not jitter */
/* The bounds of the delay before detail is raised. Short delays recover sooner, but flicker. */
#define MIN_RAISE_DELAY_SECONDS 3.0
#define MAX_RAISE_DELAY_SECONDS 240.0
#define FAILED_RAISE_SECONDS 20.0 /* a raise that is undone within this time has failed */
#define RGB_COST 1.85             /* the bytes of a frame in RGB, over those in 256 colours */
#define HEADROOM 1.3 /* a raise needs this multiple of the estimated rate, so that it lasts */

/* The figures are for 80x24 and 256 colours. Rates are in bytes a second. */
static const struct {
    double cost;     /* the bytes of a scene, relative to DETAIL_FULL */
    double min_rate; /* the slowest usable link: a whole screen then takes about a second */
    double max_rate; /* the most that this level may send, however fast the link */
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
    control->delivered.bytes += bytes;
    control->delivered.max_rate =
        greater(control->delivered.max_rate, bytes / (delay + JITTER_SECONDS));
    control->delivered.max_delay = greater(control->delivered.max_delay, delay);
}

static double color_cost(const DetailControl *control, int level)
{
    return control->limits.rgb && DETAILS[level].rich ? RGB_COST : 1;
}

/* Estimates the rate at `level` of a scene that sends `usage` bytes a second at the
 * current level. */
static double usage_at(const DetailControl *control, int level, double usage)
{
    const int now = (int)control->level;
    return usage * LEVELS[level].cost * color_cost(control, level) /
           (LEVELS[now].cost * color_cost(control, now));
}

static double min_rate(const DetailControl *control, int level)
{
    return LEVELS[level].min_rate * color_cost(control, level) * control->limits.size;
}

static double max_rate(const DetailControl *control, int level)
{
    const double size = control->limits.size;
    return LEVELS[level].max_rate * color_cost(control, level) * size * size;
}

double detail_control_capacity(const DetailControl *control)
{
    return lesser(control->limits.rate > 0 ? (double)control->limits.rate : INFINITY,
                  control->link_rate > 0 ? control->link_rate : INFINITY);
}

static int first_level_within(const DetailControl *control, int level, double rate)
{
    while (level < (int)control->limits.worst && min_rate(control, level) > rate)
        level++;
    return level;
}

/* Returns the level to go down to, or the current level if that fits. */
static int lowered_level(const DetailControl *control, double seconds, double usage)
{
    const int level = (int)control->level;
    const int late = control->sent.late_frames;
    const bool congested = late >= 2 || control->delivered.max_delay > LONG_DELAY_SECONDS;
    /* One late frame follows any new screen, and a busy machine makes late frames on an
     * idle link. */
    const bool full = late >= 2 && 12 * late >= control->sent.frames &&
                      control->sent.bytes / seconds > 0.4 * detail_control_capacity(control);
    int next = level;
    while (next < (int)control->limits.worst &&
           usage_at(control, next, usage) > max_rate(control, next))
        next++;
    next = int_max(next, level + full);
    return int_min(congested ? first_level_within(control, next, detail_control_capacity(control))
                             : next,
                   (int)control->limits.worst);
}

static bool would_fit(const DetailControl *control, int level, double usage)
{
    const int now = (int)control->level;
    const double need = HEADROOM * usage_at(control, level, usage);
    const double rate = detail_control_capacity(control);
    /* A quiet scene is no reason to change the look back; only a faster link is. */
    if (DETAILS[level].rich && !DETAILS[now].rich && rate < 2 * control->rich_failed_rate)
        return false;
    return need <= lesser(rate, max_rate(control, level)) && min_rate(control, level) <= rate;
}

/* Lengthens the delay before the next raise, if the last raise has failed. */
static void back_off(double *delay, double *raised_at, double now)
{
    if (*raised_at > 0 && now < *raised_at + FAILED_RAISE_SECONDS)
        *delay = lesser(4 * *delay, MAX_RAISE_DELAY_SECONDS);
    *raised_at = 0;
}

static void review_level(DetailControl *control, double now)
{
    const double seconds = now - control->sent.start;
    const double usage = (control->sent.bytes - control->sent.largest_frame) / seconds;
    const int level = (int)control->level;
    const int lower = lowered_level(control, seconds, usage);
    int higher = (int)control->limits.best;
    while (higher < level && !would_fit(control, higher, usage))
        higher++;
    const bool restores_rich = DETAILS[higher].rich != DETAILS[level].rich;
    control->spare_seconds =
        higher < level && lower == level ? control->spare_seconds + REVIEW_SECONDS : 0;
    if (DETAILS[lower].rich != DETAILS[level].rich) {
        control->rich_failed_rate = detail_control_capacity(control);
        back_off(&control->rich_delay, &control->rich_restored_at, now);
    }
    if (lower > level) {
        back_off(&control->raise_delay, &control->raised_at, now);
        control->level = (DetailLevel)lower;
    } else if (control->spare_seconds >=
               (restores_rich ? control->rich_delay : control->raise_delay)) {
        control->spare_seconds = 0;
        control->raised_at = now;
        control->rich_restored_at = restores_rich ? now : control->rich_restored_at;
        control->level = (DetailLevel)higher;
    }
}

DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now)
{
    const DetailLimits old = control->limits;
    control->limits = limits;
    if (control->rich_delay == 0 || limits.best != old.best || limits.worst != old.worst ||
        limits.rate != old.rate) {
        const double rate = limits.rate > 0 ? (double)limits.rate : INFINITY;
        *control = (DetailControl){.limits = limits,
                                   .sent.start = now,
                                   .raise_delay = MIN_RAISE_DELAY_SECONDS,
                                   .rich_delay = MIN_RAISE_DELAY_SECONDS};
        control->level = (DetailLevel)first_level_within(control, (int)limits.best, rate);
    }
    if (now < control->sent.start + REVIEW_SECONDS)
        return control->level;
    const bool measured = control->delivered.bytes >= MIN_SAMPLE_BYTES;
    if (measured)
        control->link_rate = control->delivered.max_rate;
    review_level(control, now);
    if (measured)
        control->delivered = (DetailControl){0}.delivered;
    control->sent = (DetailControl){.sent.start = now}.sent;
    return control->level;
}
