#include "ui/terminal/pacer.h"

#include <math.h>
#include <string.h>

#define STALL_SECONDS 1.0  /* a reply this much later than the last round trip pauses the game */
#define FOLLOW_SECONDS 0.7 /* the estimated round trip follows a change in this time */
#define BURST_SECONDS 0.1  /* small frames may save up this much of the rate for a large one */
#define USABLE_RATE_SHARE 0.85    /* tmux needs more bytes for a picture than curses does */
#define SSH_PACKET_BYTES 40       /* SSH adds this overhead to even the smallest frame */
#define LOST_REPLY_SECONDS 3.0    /* this long after a stall, the missing replies count as lost */
#define RELAY_TIMEOUT_SECONDS 1.5 /* tmux waits longer than this for the terminal's colour */

#define DOUBT_SECONDS 1.5 /* how long the first reply, or a late one, leaves the link in doubt */
/* While the player types, replies delay no key further, and a stall matters most. Somebody who
 * flies by the target key leaves a few seconds between keys. */
#define TYPING_SECONDS 3.0
#define TYPING_GAP_SECONDS 0.1
/* Otherwise the gap is long enough for ssh to stop hiding keys. A busy picture cannot afford that,
 * since a link that failed meanwhile would be left far behind. It is asked about whenever it has
 * sent BUSY_BYTES more than a quiet one. */
#define QUIET_GAP_SECONDS 3.5
#define QUIET_BYTES_A_SECOND 3000
#define BUSY_BYTES 1000

#define STATUS_QUERY "\033[5n"
#define COLOR_QUERY "\033]4;0;?\a"

bool pacer_count_frame(Pacer *pacer, double now, int bytes, double capacity)
{
    const double gap = now - pacer->asked_at;
    const bool typing = now < pacer->key_at + TYPING_SECONDS;
    pacer->unasked_bytes += bytes;
    if (!pacer->has_replied || now < pacer->in_doubt_until)
        return true;
    const double safe_bytes =
        fmin(capacity * PACER_QUEUEING_SECONDS, BUSY_BYTES + QUIET_BYTES_A_SECOND * gap);
    return pacer->unasked_bytes >= safe_bytes ||
           gap >= (typing ? TYPING_GAP_SECONDS : QUIET_GAP_SECONDS);
}

const char *pacer_ask(Pacer *pacer, double now, int frame_bytes)
{
    const int bytes = pacer->unasked_bytes;
    pacer->unasked_bytes = 0;
    if (pacer->unanswered == MAX_UNANSWERED_QUERIES)
        return "";
    pacer->queries[pacer->unanswered++] = (PacerQuery){now, bytes, frame_bytes};
    pacer->asked_at = now;
    return pacer->relay == RELAY_OFF ? STATUS_QUERY : COLOR_QUERY STATUS_QUERY;
}

static double median_round_trip(const Pacer *pacer)
{
    double median = INFINITY;
    for (int i = 0; i < pacer->recent_count; i++) {
        int no_longer = 0;
        for (int j = 0; j < pacer->recent_count; j++)
            no_longer += pacer->recent[j] <= pacer->recent[i];
        if (2 * no_longer >= pacer->recent_count)
            median = fmin(median, pacer->recent[i]);
    }
    return median;
}

/* The median ignores a few late replies, and following it slowly hides the jitter that is left. */
static void follow_round_trip(Pacer *pacer, double now)
{
    const bool settled = pacer->recent_count == RECENT_ROUND_TRIPS;
    const double since = now - pacer->replied_at;
    const double share = settled ? since / (since + FOLLOW_SECONDS) : 1;
    memmove(pacer->recent + 1, pacer->recent, sizeof pacer->recent - sizeof *pacer->recent);
    pacer->recent[0] = pacer->last_round_trip;
    pacer->recent_count += !settled;
    pacer->round_trip += share * (median_round_trip(pacer) - pacer->round_trip);
    pacer->replied_at = now;
}

/* Returns false if tmux has replied by itself, in a time that says nothing about the link. */
static bool check_relay(Pacer *pacer, double now)
{
    const bool relayed = pacer->color_replied;
    const bool timed_out = now > pacer->queries[0].sent_at + RELAY_TIMEOUT_SECONDS;
    pacer->color_replied = false;
    if (pacer->relay == RELAY_OFF)
        return true;
    if (relayed) {
        pacer->relay = RELAY_ON;
        return true;
    }
    if (pacer->relay == RELAY_ON_TRIAL) { /* tmux is too old, or the terminal ignores the query */
        pacer->relay = RELAY_OFF;
        return !timed_out;
    }
    if (timed_out && now > pacer->key_at + RELAY_TIMEOUT_SECONDS) /* the link has stalled */
        return true;
    if (timed_out) /* keys get through, so a terminal that ignores the query has been attached */
        pacer->relay = RELAY_OFF;
    return false;
}

int pacer_count_reply(Pacer *pacer, double now)
{
    if (pacer->unanswered > 0 && !check_relay(pacer, now))
        pacer_reset(pacer);
    if (pacer->unanswered == 0)
        return 0;
    const PacerQuery query = pacer->queries[0];
    pacer->last_round_trip = now - query.sent_at;
    pacer->min_round_trip = pacer->has_replied ? fmin(pacer->min_round_trip, pacer->last_round_trip)
                                               : pacer->last_round_trip;
    if (!pacer->has_replied ||
        pacer->last_round_trip > pacer->min_round_trip + PACER_QUEUEING_SECONDS)
        pacer->in_doubt_until = now + DOUBT_SECONDS;
    follow_round_trip(pacer, now);
    pacer->has_replied = true;
    pacer->unanswered--;
    memmove(pacer->queries, pacer->queries + 1, (size_t)pacer->unanswered * sizeof query);
    return query.frame_bytes;
}

void pacer_count_key(Pacer *pacer, double now)
{
    /* Keys are getting through and replies are not, so the replies were lost, as when tmux
     * detaches. */
    if (now > pacer_stall_time(pacer) + LOST_REPLY_SECONDS)
        pacer_reset(pacer);
    pacer->key_at = now;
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
    *pacer = (Pacer){.rate_limited_until = pacer->rate_limited_until, .relay = pacer->relay};
}

bool pacer_allows(const Pacer *pacer, double now, int fps)
{
    if (!pacer->has_replied || pacer->unanswered == 0)
        return true;
    const double backlog = pacer->min_round_trip + PACER_QUEUEING_SECONDS;
    if (now - pacer->queries[0].sent_at > backlog || pacer->unanswered == MAX_UNANSWERED_QUERIES)
        return false;
    /* A link that is keeping up holds a round trip's worth of frames. A link with a backlog gets
     * fewer, because each skipped frame makes the next one larger. */
    const double window = pacer->min_round_trip * fps;
    return pacer->unanswered <
           (pacer->last_round_trip > backlog ? 1 + (int)(window / 2) : 2 + (int)window);
}

int pacer_bytes_in_flight(const Pacer *pacer)
{
    int bytes = pacer->unasked_bytes;
    for (int i = 0; i < pacer->unanswered; i++)
        bytes += pacer->queries[i].bytes;
    return bytes;
}

double pacer_stall_time(const Pacer *pacer)
{
    if (!pacer->has_replied || pacer->unanswered == 0)
        return INFINITY;
    return pacer->queries[0].sent_at + STALL_SECONDS + pacer->last_round_trip;
}
