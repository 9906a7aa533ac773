/* Keeps the picture from falling behind on a slow link.
 *
 * sshd reads eagerly, so nothing on our side shows a backlog. Instead a frame may end with a status
 * query, and drawing is skipped while more queries are unanswered than the link's round trip
 * explains. A terminal that has never replied is not paced.
 *
 * To ssh a reply is typing, and for up to three seconds after any typing, OpenSSH delays keys to
 * hide their timing. So only a link that is in doubt is asked after every frame.
 *
 * tmux, screen and mosh answer for the terminal, and so hide the link. But tmux, from version 3.6,
 * relays a query for a colour to the terminal, and holds later replies back until that is answered.
 * For the others the user can set a limit on the bytes a second. */
#pragma once

#include <stdbool.h>

enum { MAX_UNANSWERED_QUERIES = 64, RECENT_ROUND_TRIPS = 7 };

/* A round trip this much longer than the shortest means a backlog. Less would take jitter for one,
 * and more would add lag. */
#define PACER_QUEUEING_SECONDS 0.07

/* Whether each status query is preceded by a query for a colour. */
typedef enum { RELAY_OFF, RELAY_ON_TRIAL, RELAY_ON } Relay;

typedef struct {
    double sent_at;
    int bytes;       /* all that was sent since the query before */
    int frame_bytes; /* the last frame of those */
} PacerQuery;

/* Starts as {0}, but for `relay`. Times are in seconds. */
typedef struct {
    PacerQuery queries[MAX_UNANSWERED_QUERIES]; /* the unanswered, oldest first */
    int unanswered;
    int unasked_bytes; /* sent since the last query */
    double asked_at, replied_at, key_at;
    double in_doubt_until; /* every frame gets a query until then */
    bool has_replied;
    double min_round_trip, last_round_trip;
    double recent[RECENT_ROUND_TRIPS]; /* the last round trips, newest first */
    int recent_count;
    double round_trip;         /* follows their median, smoothly; 0 until the first reply */
    double rate_limited_until; /* the user's limit allows no frame before this time */
    Relay relay;
    bool color_replied; /* since the last status reply */
} Pacer;

/* Counts a frame, and returns whether a query should follow it. `capacity` is the bytes a second
 * that the link is believed to carry. */
bool pacer_count_frame(Pacer *pacer, double now, int bytes, double capacity);

/* Counts a query that follows a frame of that size, or 0 for none. Returns the bytes to send, which
 * are none if too many queries are unanswered. */
const char *pacer_ask(Pacer *pacer, double now, int frame_bytes);

/* Counts a status reply, and returns the size of the frame that has thus reached the terminal. */
int pacer_count_reply(Pacer *pacer, double now);

/* Counts anything that the player has typed. */
void pacer_count_key(Pacer *pacer, double now);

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
