#include "cli/live_standings.h"

#include "contest/standings_text.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_CELLS = 20, BAR_LINE_COLUMNS = 72, DEFAULT_COLUMNS = 80, DEFAULT_ROWS = 24 };

enum { FIRST_WIDE_CHARACTER = 0x1100 };

#define DRAW_GAP_SECONDS 0.2
#define LOG_GAP_SECONDS 60

/* Rating hundreds of pilots takes a while, so after each drawing we wait so many times as long. */
#define DRAW_GAP_FACTOR 20

/* An estimate from a shorter time would jump about. */
#define MIN_ESTIMATE_SECONDS 2

#define ERASE_REST_OF_LINE "\033[K"
#define ERASE_REST_OF_SCREEN "\033[J"

LiveStandings live_standings_start(long finished)
{
    const char *terminal = getenv("TERM");
    const bool on = descriptor_is_terminal(DESCRIPTOR_ERROR);
    signals_catch_continue();
    return (LiveStandings){.on = on,
                           .can_move_up = terminal && strcmp(terminal, "dumb") != 0,
                           .draw_at = on ? 0 : clock_now() + LOG_GAP_SECONDS,
                           .started_at = clock_now(),
                           .finished_at_start = finished};
}

static void put_move_to_top(LiveStandings *live, Buffer *out)
{
    /* After Ctrl-Z and `fg`, the lines above the cursor are the shell's. */
    if (signals_take(SIGNAL_CONTINUE))
        live->rows = 0;
    buffer_put(out, "\r");
    if (live->rows > 0)
        buffer_printf(out, "\033[%dA", live->rows);
}

static void put_progress(const LiveStandings *live, const Tournament *tournament, long finished,
                         Buffer *out)
{
    const long total = schedule_games(&tournament->schedule);
    const double spent = clock_now() - live->started_at;
    buffer_printf(out, "%ld/%ld games", finished, total);
    if (spent < MIN_ESTIMATE_SECONDS || finished == live->finished_at_start)
        return;
    const long seconds =
        (long)(spent * (double)(total - finished) / (double)(finished - live->finished_at_start)) +
        1;
    const long minutes = (seconds + 30) / 60;
    buffer_put(out, tournament->sprt ? ", at most " : ", about ");
    if (seconds < 100)
        buffer_printf(out, "%ld s left", seconds);
    else if (minutes < 100)
        buffer_printf(out, "%ld min left", minutes);
    else
        buffer_printf(out, "%ld h %ld min left", minutes / 60, minutes % 60);
}

/* A line that wrapped would break the count of rows to move up, so a narrow window has no bar. */
static void put_bar(const LiveStandings *live, const Tournament *tournament, long finished,
                    int columns, Buffer *out)
{
    const long filled = finished * BAR_CELLS / schedule_games(&tournament->schedule);
    const int room = int_max(0, columns - 1);
    Buffer line = {0};
    if (room >= BAR_LINE_COLUMNS) {
        buffer_put(&line, "[");
        for (long i = 0; i < BAR_CELLS; i++)
            buffer_put(&line, i < filled ? "#" : ".");
        buffer_put(&line, "] ");
    }
    put_progress(live, tournament, finished, &line);
    /* On a dumb terminal, spaces are the only way to erase a longer line. */
    buffer_printf(out, "%-*.*s", live->can_move_up ? 0 : int_min(room, BAR_LINE_COLUMNS), room,
                  buffer_text(&line));
    buffer_free(&line);
}

/* Appends the table, cut to the window, and returns its number of rows. A line that wrapped or
 * scrolled away would break the count of rows to move up. A character that may be wide counts as
 * two cells. */
static int put_table(const Tournament *tournament, int columns, int max_rows, Buffer *out)
{
    Buffer table = {0};
    int rows = 0;
    const Standings standings = standings_of(tournament);
    standings_write_table(&standings, columns - 2, &table);
    for (const char *line = buffer_text(&table); *line && rows + 1 < max_rows; rows++) {
        const char *end = line;
        for (int used = 0; *end != '\n' && used + 2 < columns;)
            used += utf8_next(&end) < FIRST_WIDE_CHARACTER ? 1 : 2;
        buffer_printf(out, ERASE_REST_OF_LINE "\r\n%.*s", (int)(end - line), line);
        line = strchr(end, '\n') + 1;
    }
    buffer_put(out, ERASE_REST_OF_SCREEN);
    buffer_free(&table);
    return rows;
}

void live_standings_draw(LiveStandings *live, const Tournament *tournament, long finished)
{
    const double now = clock_now();
    Buffer text = {0};
    if (now < live->draw_at)
        return;
    if (live->on) {
        int columns = DEFAULT_COLUMNS;
        int rows = DEFAULT_ROWS;
        terminal_size_of(DESCRIPTOR_ERROR, &columns, &rows);
        put_move_to_top(live, &text);
        put_bar(live, tournament, finished, columns, &text);
        live->rows = live->can_move_up ? put_table(tournament, columns, rows, &text) : 0;
    } else {
        buffer_put(&text, "spaceballs: ");
        put_progress(live, tournament, finished, &text);
        buffer_put(&text, "\n");
    }
    live->draw_at =
        now + (live->on ? greater(DRAW_GAP_SECONDS, DRAW_GAP_FACTOR * (clock_now() - now))
                        : LOG_GAP_SECONDS);
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

void live_standings_erase(LiveStandings *live)
{
    Buffer text = {0};
    if (!live->on)
        return;
    put_move_to_top(live, &text);
    if (live->can_move_up)
        buffer_put(&text, ERASE_REST_OF_SCREEN);
    else
        buffer_printf(&text, "%*s\r", BAR_LINE_COLUMNS, "");
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
    live->rows = 0;
    live->draw_at = 0;
}
