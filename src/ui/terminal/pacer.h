/* Keeps the picture from falling behind on a slow link.
 *
 * sshd reads eagerly, so nothing on our side shows a backlog. Instead each frame ends with a
 * status query, and drawing is skipped while more replies are owed than the link's round trip
 * explains. A terminal that has never replied is not paced.
 *
 * tmux, screen and mosh answer for the terminal, and so hide the link. For them there is a cap on
 * the rate, which the user sets. */
#pragma once

#include <stdbool.h>

enum { PACER_CAPACITY = 64 };

/* Starts as {0}. Times are in seconds. */
typedef struct {
    double sent[PACER_CAPACITY]; /* of the queries that are owed a reply, oldest first */
    int bytes[PACER_CAPACITY];   /* of the frames that they end */
    int owed;
    bool answered;
    double fastest, latest; /* round trips */
    double paid_at;         /* when the cap will have made up for all that was sent */
} Pacer;

/* False if no query should go out, because too many have had no reply. */
bool pacer_ask(Pacer *pacer, double now, int bytes);

/* Returns the bytes of the frame that has arrived. */
int pacer_reply(Pacer *pacer, double now);

/* Counts bytes against a cap of `rate` a second, or of 0 for none. */
void pacer_spend(Pacer *pacer, double now, int bytes, int rate);

/* Writes off the replies that are owed, and paces again from the next one. */
void pacer_forget(Pacer *pacer);

bool pacer_allows(const Pacer *pacer, double now, int fps);

/* When the link will count as stalled if no reply comes; infinite if none is owed. */
double pacer_stall_time(const Pacer *pacer);
