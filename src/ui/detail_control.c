#include "ui/detail_control.h"

#include "engine/vec.h"
#include "text/util.h"

enum { MIN_SAMPLE_BYTES = 600, MIN_SAMPLES = 3 }; /* fewer do not show the speed of a link */
/* The budget's slots that must be busy before things move more coarsely, and calm before they move
 * more finely again. */
enum { BUSY_SLOTS = 2, CALM_SLOTS = 15 };
enum { TINY_FRAME_BYTES = 64 }; /* even a slow link delays so few bytes only faintly */

#define REVIEW_SECONDS 1.0
#define JITTER_SECONDS 0.002   /* added to each delay, so that no frame seems to take no time */
#define LONG_DELAY_SECONDS 0.3 /* a longer delay is a backlog, and not jitter */
/* The bounds of the delay before detail is raised. Short delays recover sooner, but flicker. */
#define MIN_RAISE_DELAY_SECONDS 3.0
#define MAX_RAISE_DELAY_SECONDS 240.0
#define FAILED_RAISE_SECONDS 20.0 /* a raise that is undone within this time has failed */
#define RGB_COST 1.85             /* the bytes of a frame in RGB, over those in 256 colours */
#define HEADROOM 1.3 /* a raise needs this multiple of the estimated rate, so that it lasts */

/* A write may occupy a slow link for this long. More adds lag, and less splits more frames. */
#define SLICE_SECONDS 0.14
#define LONGEST_JITTER_SECONDS 0.15 /* the most by which a poor but fast link delays a reply */
#define FAINT_DELAY_SECONDS 0.03    /* a shorter delay can be jitter, even on a good link */

/* Rates are in bytes a second, at 80x24. `assured` is the share of a second's budget that no burst
 * may take from any second after it. A sparse scene's bursts are new rounds, which a countdown
 * follows, so it needs little. */
static const struct {
    double lean, rich, rgb, assured;
} BUDGETS[] = {[false] = {8000, 16000, 30000, 0.75}, [true] = {4000, 5000, 15000, 0.3}};

#define USUAL_FPS 30.0
#define FIRST_RGB_RATE 24000.0  /* the slowest link on which to start in RGB colour, if offered */
#define LATER_RGB_RATE 100000.0 /* and to change to it, which sends the whole picture again */

/* These are shares of a second's budget. */
#define BUSY_SHARE 0.75  /* a scene that sends more is using up what is left */
#define CALM_SHARE 0.68  /* detail returns only if it would send less, so that it stays */
#define LOW_SHARE 0.6    /* with less than this left to spend, things move more coarsely */
#define CROWD_SHARE 0.35 /* with less than this, the crowd stands still */
#define FRAME_SHARE 0.08 /* and with less than this, frames wait */

#define MAX_HOLD_SECONDS 0.4 /* frames also wait if they would keep the crowd still for longer */
#define SLICE_OVERSHOOT 1.5  /* a slice can turn out this many times as large as was asked */

/* The figures are for 80x24 and 256 colours. */
static const struct {
    double cost;     /* the bytes of a scene, relative to DETAIL_FULL */
    double min_rate; /* the slowest usable link: a whole screen then takes about a second */
} LEVELS[DETAIL_LEVELS] = {
    [DETAIL_FULL] = {1, 4500},    [DETAIL_NO_HALOS] = {0.8, 4500}, [DETAIL_COARSE] = {0.52, 4000},
    [DETAIL_FLAT] = {0.36, 3500}, [DETAIL_LEAN] = {0.33, 1200},    [DETAIL_BARE] = {0.18, 0},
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
    const double jitter = bytes < TINY_FRAME_BYTES ? FAINT_DELAY_SECONDS : JITTER_SECONDS;
    control->delivered.replies++;
    if (control->delivered.replies == 1 || delay < control->delivered.least_delay)
        control->delivered.least_delay = delay;
    control->delivered.bytes += bytes;
    control->delivered.max_rate = greater(control->delivered.max_rate, bytes / (delay + jitter));
    control->delivered.max_delay = greater(control->delivered.max_delay, delay);
}

void detail_control_count_first_reply(DetailControl *control, int bytes, double delay)
{
    if (delay > FAINT_DELAY_SECONDS)
        control->link_rate = bytes / delay;
}

static bool uses_rgb(const DetailControl *control, int level)
{
    return (control->limits.rgb || control->rgb) && DETAILS[level].rich;
}

static double color_cost(const DetailControl *control, int level)
{
    return uses_rgb(control, level) ? RGB_COST : 1;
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

/* Returns the bytes a second that the level may send, however fast the link. A higher limit of the
 * user's own takes its place. */
static double budget(const DetailControl *control, int level)
{
    const DetailLimits *limits = &control->limits;
    const double rich =
        uses_rgb(control, level) ? BUDGETS[limits->sparse].rgb : BUDGETS[limits->sparse].rich;
    const double scale = limits->size * limits->size * greater(1, limits->fps / USUAL_FPS);
    return greater(scale * (DETAILS[level].rich ? rich : BUDGETS[limits->sparse].lean),
                   limits->rate);
}

static double assured_share(const DetailControl *control)
{
    return BUDGETS[control->limits.sparse].assured;
}

/* Returns the bytes that may be sent now. Each span of BUDGET_SECONDS that has begun must stay
 * within the budget, with the share `kept` held back for the part of it that is still to come. */
static double bytes_left(const DetailControl *control, double now, double kept)
{
    const double rate = budget(control, (int)control->level);
    double left = rate * BUDGET_SECONDS * (1 - kept);
    double sent = 0;
    for (int age = 0; age < BUDGET_SLOTS; age++) {
        const double slot_end = (double)(control->budget.slot - age + 1) / BUDGET_SLOTS_A_SECOND;
        const double to_come = slot_end + BUDGET_SECONDS - now;
        sent += rate * control->budget.spent[age];
        if (to_come > 0)
            left = lesser(left, rate * (BUDGET_SECONDS - kept * to_come) - sent);
    }
    return left;
}

bool detail_control_holds_crowd(const DetailControl *control, double now)
{
    return now < control->budget.held_until;
}

void detail_control_renew_budget(DetailControl *control)
{
    control->budget = (DetailControl){0}.budget;
}

void detail_control_spend(DetailControl *control, int bytes, double now)
{
    const double rate = budget(control, (int)control->level);
    const long slot = (long)(now * BUDGET_SLOTS_A_SECOND);
    const long passed = slot - control->budget.slot;
    double *spent = control->budget.spent;
    for (int age = BUDGET_SLOTS - 1; age >= 0; age--)
        spent[age] = age >= passed ? spent[age - passed] : 0;
    spent[0] += bytes / rate;
    control->budget.slot = slot;
    if (!detail_control_holds_crowd(control, now))
        control->budget.crowd_moved_at = now;
    const double left = bytes_left(control, now, assured_share(control));
    const double held_until = now + (CROWD_SHARE * rate - left) / (assured_share(control) * rate);
    const bool affordable = left >= FRAME_SHARE * rate &&
                            held_until < control->budget.crowd_moved_at + MAX_HOLD_SECONDS;
    control->budget.held_until = held_until;
    control->budget.spent_until = affordable ? 0 : held_until;
}

double detail_control_slice(const DetailControl *control, double now)
{
    const double least = FRAME_SHARE * budget(control, (int)control->level);
    return lesser(SLICE_SECONDS * detail_control_capacity(control),
                  greater(least, bytes_left(control, now, 0)) / SLICE_OVERSHOOT);
}

double detail_control_capacity(const DetailControl *control)
{
    return lesser(control->limits.rate > 0 ? (double)control->limits.rate : INFINITY,
                  control->link_rate > 0 ? control->link_rate : INFINITY);
}

bool detail_control_is_slow(const DetailControl *control)
{
    return detail_control_capacity(control) < min_rate(control, DETAIL_FULL) &&
           control->level > DETAIL_NO_HALOS;
}

static int first_level_within(const DetailControl *control, int level, double rate)
{
    while (level < (int)control->limits.worst && min_rate(control, level) > rate)
        level++;
    return level;
}

/* Returns the level to go down to, or the current level if that fits. */
static int lowered_level(const DetailControl *control, double now)
{
    const double seconds = now - control->sent.start;
    const int level = (int)control->level;
    const int late = control->sent.late_frames;
    const bool congested = late >= 2 || control->delivered.max_delay > LONG_DELAY_SECONDS;
    /* One late frame follows any new screen, and a busy machine makes late frames on an
     * idle link. */
    const bool full = late >= 2 && 12 * late >= control->sent.frames &&
                      control->sent.bytes / seconds > 0.4 * detail_control_capacity(control);
    const int next = level + full;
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
    return need <= rate && min_rate(control, level) <= rate;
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
    const int lower = lowered_level(control, now);
    int higher = (int)control->limits.best;
    while (higher < level && !would_fit(control, higher, usage))
        higher++;
    const bool restores_rich = DETAILS[higher].rich != DETAILS[level].rich;
    control->spare_seconds =
        higher < level && lower == level ? control->spare_seconds + REVIEW_SECONDS : 0;
    if (DETAILS[lower].rich != DETAILS[level].rich) {
        control->rich_failed_rate = detail_control_capacity(control);
        control->rgb = false; /* the whole picture is sent again anyway */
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

/* Samples without a clear delay show only that the link is at least so fast. With small frames,
 * jitter also looks like a slow link, so more is asked before the link is first called slow. */
static void measure_link(DetailControl *control)
{
    const double rate = control->delivered.max_rate;
    const double slowest_rich = min_rate(control, DETAIL_FULL);
    const bool gave_up_rich = DETAILS[control->limits.best].rich && !DETAILS[control->level].rich;
    /* Jitter can delay a few frames clearly, but seldom many. */
    const bool beyond_jitter =
        control->delivered.max_delay > LONGEST_JITTER_SECONDS ||
        control->delivered.least_delay >
            FAINT_DELAY_SECONDS + LONGEST_JITTER_SECONDS / control->delivered.replies;
    const bool exact = control->delivered.max_delay > FAINT_DELAY_SECONDS &&
                       (rate >= slowest_rich || gave_up_rich || beyond_jitter);
    if (exact || rate > (control->link_rate > 0 ? control->link_rate : slowest_rich))
        control->link_rate = rate;
}

static void review_link(DetailControl *control)
{
    const double area = control->limits.size * control->limits.size;
    const bool wide = control->link_rate > 0 &&
                      detail_control_capacity(control) >= LATER_RGB_RATE * area &&
                      control->level == DETAIL_FULL;
    control->wide_seconds = wide ? control->wide_seconds + REVIEW_SECONDS : 0;
    if (control->limits.rgb_offered && control->wide_seconds >= control->rich_delay)
        control->rgb = true;
    const bool slow = control->link_rate > 0 && control->link_rate < min_rate(control, DETAIL_FULL);
    control->slow_seconds = slow ? control->slow_seconds + 1 : 0;
}

/* A burst that the budget can bear costs nothing, and nor does one large picture. */
static void review_moving_level(DetailControl *control, double now)
{
    const double *spent = control->budget.spent;
    const double since = now - control->moving_changed_at;
    const int moving_level = (int)control->moving_level;
    double sustained = INFINITY;
    double usual = 0;
    for (int age = 1; age <= CALM_SLOTS; age++) {
        const double share = spent[age] * BUDGET_SLOTS_A_SECOND;
        sustained = age <= BUSY_SLOTS ? lesser(sustained, share) : sustained;
        usual += share / CALM_SLOTS;
    }
    const bool low = bytes_left(control, now, assured_share(control)) <
                     LOW_SHARE * budget(control, (int)control->level);
    if (moving_level < DETAIL_FLAT && since > (double)BUSY_SLOTS / BUDGET_SLOTS_A_SECOND && low &&
        (sustained > BUSY_SHARE || (moving_level > 0 && detail_control_holds_crowd(control, now))))
        control->moving_level++;
    else if (moving_level > 0 && since > (double)CALM_SLOTS / BUDGET_SLOTS_A_SECOND && !low &&
             usual * LEVELS[moving_level - 1].cost / LEVELS[moving_level].cost < CALM_SHARE)
        control->moving_level--;
    if ((int)control->moving_level != moving_level)
        control->moving_changed_at = now;
}

/* Chooses afresh, from what is known of the link. */
static void restart(DetailControl *control, DetailLimits limits, double now)
{
    *control = (DetailControl){.limits = limits,
                               .sent.start = now,
                               .link_rate = control->link_rate,
                               .raise_delay = MIN_RAISE_DELAY_SECONDS,
                               .rich_delay = MIN_RAISE_DELAY_SECONDS,
                               .budget = control->budget};
    const double rate = detail_control_capacity(control);
    control->rgb = limits.rgb_offered && rate >= FIRST_RGB_RATE * limits.size;
    /* A link that is too slow for any rich picture starts with the least, and may earn more. */
    const bool slow = rate < min_rate(control, DETAIL_FLAT);
    control->level =
        slow ? limits.worst : (DetailLevel)first_level_within(control, (int)limits.best, rate);
    if (DETAILS[limits.best].rich && !DETAILS[control->level].rich)
        control->rich_failed_rate = rate;
}

DetailLevel detail_control_choose(DetailControl *control, DetailLimits limits, double now)
{
    const DetailLimits old = control->limits;
    control->limits = limits;
    control->rgb = control->rgb && limits.rgb_offered;
    if (control->rich_delay == 0 || limits.best != old.best || limits.worst != old.worst ||
        limits.rate != old.rate)
        restart(control, limits, now);
    review_moving_level(control, now);
    if (now < control->sent.start + REVIEW_SECONDS)
        return control->level;
    const bool measured =
        control->delivered.bytes >= MIN_SAMPLE_BYTES && control->delivered.replies >= MIN_SAMPLES;
    if (measured)
        measure_link(control);
    review_level(control, now);
    review_link(control);
    if (measured)
        control->delivered = (DetailControl){0}.delivered;
    control->sent = (DetailControl){.sent.start = now}.sent;
    return control->level;
}
