/* Keeps the picture from falling behind on a slow link.
 *
 * sshd reads eagerly, so nothing on our side shows a backlog. Instead each frame ends with a
 * status query, and drawing is skipped while more queries are unanswered than the link's round trip
 * explains. A terminal that has never replied is not paced.
 *
 * tmux, screen and mosh answer for the terminal, and so hide the link. For them the user can set a
 * limit on the bytes a second. */
#pragma once

#include <stdbool.h>

enum { MAX_UNANSWERED_QUERIES = 64, RECENT_ROUND_TRIPS = 7 };

/* Starts as {0}. Times are in seconds. */
typedef struct {
    double sent_at[MAX_UNANSWERED_QUERIES];  /* when each unanswered query left, oldest first */
    int frame_bytes[MAX_UNANSWERED_QUERIES]; /* the size of the frame before each query */
    int unanswered;
    bool has_replied;
    double min_round_trip, last_round_trip;
    double recent[RECENT_ROUND_TRIPS]; /* the last round trips, newest first */
    double round_trip; /* follows the median of those, smoothly; 0 until the first reply */
    double replied_at;
    double rate_limited_until; /* the user's limit allows no frame before this time */
} Pacer;

/* Counts a query that follows a frame of that size. Returns false if too many are unanswered, and
 * this one must not be sent. */
bool pacer_count_query(Pacer *pacer, double now, int bytes);

/* Counts a reply, and returns the size of the frame that has thus reached the terminal. */
int pacer_count_reply(Pacer *pacer, double now);

/* Counts bytes against a limit of `rate` bytes a second. A rate of 0 means no limit. */
void pacer_limit_rate(Pacer *pacer, double now, int bytes, int rate);

/* Gives up on the unanswered queries. Pacing starts again with the next reply. */
void pacer_reset(Pacer *pacer);

/* Returns whether the link has room for another frame. */
bool pacer_allows(const Pacer *pacer, double now, int fps);

/* Returns the bytes that were sent and are not yet known to have reached the terminal. */
int pacer_bytes_in_flight(const Pacer *pacer);

/* Returns when the link will count as stalled if no reply comes, or INFINITY if none is due. */
double pacer_stall_time(const Pacer *pacer);
