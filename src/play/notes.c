#include "play/notes.h"

#include "text/utf8.h"

#include <assert.h>

_Static_assert(NOTES_LINES >= CONTEST_SEATS * (NOTES_LINES_A_TICK + 1), "a tick's lines all fit");

void notes_open_tick(Notes *notes, int tick)
{
    notes->tick = tick;
    if (!notes->stepped)
        return;
    notes->stepped = false;
    notes->first_line = notes->line_count;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        notes->logged[seat] = 0;
        notes->redrawn[seat] = false;
    }
}

void notes_log(Notes *notes, int seat, const char *text)
{
    assert(seat >= 0 && seat < CONTEST_SEATS);
    if (notes->logged[seat] > NOTES_LINES_A_TICK)
        return;
    LogLine *line = &notes->lines[notes->line_count++ % NOTES_LINES];
    line->tick = notes->tick;
    line->seat = seat;
    utf8_format(line->text, sizeof line->text, "%s",
                notes->logged[seat]++ < NOTES_LINES_A_TICK ? text
                                                           : "(more, which --log-dir keeps)");
}

bool notes_draw(Notes *notes, int seat, const Mark *mark)
{
    assert(seat >= 0 && seat < CONTEST_SEATS);
    if (!notes->redrawn[seat])
        drawing_add(&notes->drawings[seat], &(Mark){MARK_CLEAR});
    notes->redrawn[seat] = true;
    return drawing_add(&notes->drawings[seat], mark);
}
