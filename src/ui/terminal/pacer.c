#include "ui/terminal/pacer.h"

#include <math.h>
#include <string.h>

#define QUEUEING_SECONDS 0.07 /* more delay than this, over the fastest trip, is a backlog */
#define STALL_SECONDS 1.0     /* beyond the latest round trip; a stall pauses the game */
#define BURST_SECONDS 0.1     /* of the cap that quiet frames can save up for a busy one */
#define CAP_SHARE 0.85        /* tmux writes a picture less tightly than curses */
#define FRAME_BYTES 40        /* that SSH wraps round even the smallest frame */

bool pacer_ask(Pacer *pacer, double now, int bytes)
{
    if (pacer->owed == PACER_CAPACITY)
        return false;
    pacer->bytes[pacer->owed] = bytes;
    pacer->sent[pacer->owed++] = now;
    return true;
}

int pacer_reply(Pacer *pacer, double now)
{
    if (pacer->owed == 0)
        return 0;
    const int bytes = pacer->bytes[0];
    pacer->latest = now - pacer->sent[0];
    pacer->fastest = pacer->answered ? fmin(pacer->fastest, pacer->latest) : pacer->latest;
    pacer->answered = true;
    pacer->owed--;
    memmove(pacer->sent, pacer->sent + 1, (size_t)pacer->owed * sizeof *pacer->sent);
    memmove(pacer->bytes, pacer->bytes + 1, (size_t)pacer->owed * sizeof *pacer->bytes);
    return bytes;
}

void pacer_spend(Pacer *pacer, double now, int bytes, int rate)
{
    const double carried = bytes > 0 ? bytes + FRAME_BYTES : 0;
    pacer->paid_at =
        rate ? fmax(pacer->paid_at, now - BURST_SECONDS) + carried / (CAP_SHARE * rate) : 0;
}

void pacer_forget(Pacer *pacer)
{
    *pacer = (Pacer){.paid_at = pacer->paid_at};
}

bool pacer_allows(const Pacer *pacer, double now, int fps)
{
    if (!pacer->answered || pacer->owed == 0)
        return true;
    const double backlog = pacer->fastest + QUEUEING_SECONDS;
    if (now - pacer->sent[0] > backlog || pacer->owed == PACER_CAPACITY)
        return false;
    /* A link that is keeping up holds a round trip's worth of frames. One that is not gets fewer,
     * because every frame that it skips makes the next one larger. */
    const double window = pacer->fastest * fps;
    return pacer->owed < (pacer->latest > backlog ? 1 + (int)(window / 2) : 2 + (int)window);
}

double pacer_stall_time(const Pacer *pacer)
{
    if (!pacer->answered || pacer->owed == 0)
        return INFINITY;
    return pacer->sent[0] + STALL_SECONDS + pacer->latest;
}
