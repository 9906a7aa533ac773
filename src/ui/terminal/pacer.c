#include "ui/terminal/pacer.h"

#include <math.h>
#include <string.h>

/* A round trip this much longer than the shortest means a backlog. Less would take jitter for one,
 * and more would add lag. */
#define QUEUEING_SECONDS 0.07
#define STALL_SECONDS 1.0 /* a reply this much later than the last round trip pauses the game */
#define FOLLOW_SECONDS                                                                          \
    0.7                   /* the estimate of the round trip follows a change in about this time \
                           */
#define BURST_SECONDS 0.1 /* small frames may save up this much of the rate for a large one */
#define USABLE_RATE_SHARE 0.85 /* tmux needs more bytes for a picture than curses does */
#define SSH_PACKET_BYTES 40    /* SSH adds this overhead to even the smallest frame */

bool pacer_count_query(Pacer *pacer, double now, int bytes)
{
    if (pacer->unanswered == MAX_UNANSWERED_QUERIES)
        return false;
    pacer->frame_bytes[pacer->unanswered] = bytes;
    pacer->sent_at[pacer->unanswered++] = now;
    return true;
}

static double median_round_trip(const Pacer *pacer)
{
    double median = INFINITY;
    for (int i = 0; i < RECENT_ROUND_TRIPS; i++) {
        int no_longer = 0;
        for (int j = 0; j < RECENT_ROUND_TRIPS; j++)
            no_longer += pacer->recent[j] <= pacer->recent[i];
        if (2 * no_longer > RECENT_ROUND_TRIPS)
            median = fmin(median, pacer->recent[i]);
    }
    return median;
}

/* The median ignores a few late replies, and following it slowly hides the jitter that is left. */
static void follow_round_trip(Pacer *pacer, double now)
{
    const double sample = pacer->last_round_trip;
    const double share =
        pacer->has_replied ? 1 - exp((pacer->replied_at - now) / FOLLOW_SECONDS) : 1;
    for (int i = RECENT_ROUND_TRIPS - 1; i >= 0; i--)
        pacer->recent[i] = i > 0 && pacer->has_replied ? pacer->recent[i - 1] : sample;
    pacer->round_trip += share * (median_round_trip(pacer) - pacer->round_trip);
    pacer->replied_at = now;
}

int pacer_count_reply(Pacer *pacer, double now)
{
    if (pacer->unanswered == 0)
        return 0;
    const int bytes = pacer->frame_bytes[0];
    pacer->last_round_trip = now - pacer->sent_at[0];
    pacer->min_round_trip = pacer->has_replied ? fmin(pacer->min_round_trip, pacer->last_round_trip)
                                               : pacer->last_round_trip;
    follow_round_trip(pacer, now);
    pacer->has_replied = true;
    pacer->unanswered--;
    memmove(pacer->sent_at, pacer->sent_at + 1, (size_t)pacer->unanswered * sizeof *pacer->sent_at);
    memmove(pacer->frame_bytes, pacer->frame_bytes + 1,
            (size_t)pacer->unanswered * sizeof *pacer->frame_bytes);
    return bytes;
}

void pacer_limit_rate(Pacer *pacer, double now, int bytes, int rate)
{
    const double carried = bytes > 0 ? bytes + SSH_PACKET_BYTES : 0;
    pacer->rate_limited_until = rate ? fmax(pacer->rate_limited_until, now - BURST_SECONDS) +
                                           carried / (USABLE_RATE_SHARE * rate)
                                     : 0;
}

void pacer_reset(Pacer *pacer)
{
    *pacer = (Pacer){.rate_limited_until = pacer->rate_limited_until};
}

bool pacer_allows(const Pacer *pacer, double now, int fps)
{
    if (!pacer->has_replied || pacer->unanswered == 0)
        return true;
    const double backlog = pacer->min_round_trip + QUEUEING_SECONDS;
    if (now - pacer->sent_at[0] > backlog || pacer->unanswered == MAX_UNANSWERED_QUERIES)
        return false;
    /* A link that is keeping up holds a round trip's worth of frames. A link with a backlog gets
     * fewer, because each skipped frame makes the next one larger. */
    const double window = pacer->min_round_trip * fps;
    return pacer->unanswered <
           (pacer->last_round_trip > backlog ? 1 + (int)(window / 2) : 2 + (int)window);
}

int pacer_bytes_in_flight(const Pacer *pacer)
{
    int bytes = 0;
    for (int i = 0; i < pacer->unanswered; i++)
        bytes += pacer->frame_bytes[i];
    return bytes;
}

double pacer_stall_time(const Pacer *pacer)
{
    if (!pacer->has_replied || pacer->unanswered == 0)
        return INFINITY;
    return pacer->sent_at[0] + STALL_SECONDS + pacer->last_round_trip;
}
