#include "play/commentary.h"

#include "play/pilot_log.h"
#include "text/hash.h"

#include <stdlib.h>

/* A rule that brakes a ball fires every few ticks. It is logged again only after this pause. */
enum { QUIET_TICKS = 50 };

enum { MAX_RECENT = 4 * PILOT_MAX_REASONS };

typedef struct {
    uint64_t hash; /* of its text */
    int held_at;   /* the latest tick in which it held */
} RecentReason;

struct Commentary {
    PilotLog log;
    RecentReason recent[MAX_RECENT];
};

Commentary *commentary_open(ProgramOptions options, Notes *notes, int seat, Error *error)
{
    Commentary *commentary = calloc(1, sizeof *commentary);
    if (!commentary) {
        error_system(error, "cannot keep a pilot's log");
        return NULL;
    }
    if (pilot_log_open(&commentary->log, options.log_path, options.private_log ? NULL : notes, seat,
                       error))
        return commentary;
    commentary_close(commentary);
    return NULL;
}

/* Returns the entry with that hash, or else the oldest. */
static RecentReason *entry_for(Commentary *commentary, uint64_t hash)
{
    RecentReason *oldest = commentary->recent;
    for (RecentReason *entry = oldest; entry < commentary->recent + MAX_RECENT; entry++) {
        if (entry->hash == hash)
            return entry;
        if (entry->held_at < oldest->held_at)
            oldest = entry;
    }
    return oldest;
}

void commentary_add(Commentary *commentary, const PilotReasons *reasons, int tick)
{
    for (int i = 0; i < reasons->count; i++) {
        const uint64_t hash = hash_text(HASH_START, reasons->lines[i]);
        RecentReason *entry = entry_for(commentary, hash);
        if (entry->hash != hash || tick - entry->held_at > QUIET_TICKS)
            pilot_log_add_message(&commentary->log, reasons->lines[i]);
        *entry = (RecentReason){hash, tick};
    }
}

void commentary_close(Commentary *commentary)
{
    if (commentary)
        pilot_log_close(&commentary->log);
    free(commentary);
}
