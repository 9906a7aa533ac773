/* Notes are what a game's pilot programs show to whoever watches: the last lines of their logs,
 * and their drawings. A live game gets them from the programs, and a replay from its file. No rule
 * reads them. */
#pragma once

#include "games/contest.h"
#include "games/scene.h"
#include "text/buffer.h"
#include "text/reader.h"

enum { DRAWING_MAX_MARKS = 200, DRAWING_MAX_LABELS = 8 };

typedef enum { MARK_LINE, MARK_CIRCLE, MARK_LABEL, MARK_CLEAR } MarkKind;

typedef struct {
    MarkKind kind;
    int color;        /* 0 for the seat's own colour */
    double values[4]; /* x and y; then a line's other end, or a circle's radius */
    char text[SCENE_WORD_SIZE];
} Mark;

/* A drawing is a list of marks in the arena: lines, circles and labels. */
typedef struct {
    Mark marks[DRAWING_MAX_MARKS];
    int count, labels;
} Drawing;

/* Reads a `draw` line of the pilot protocol. */
bool mark_parse(Mark *mark, const char *line, Error *error);

/* Reads a mark from a line of a replay, starting at the word with index `first`. */
bool mark_read(Mark *mark, Reader *reader, int first);

/* Writes the words that mark_read() reads, each after a space. */
void mark_write(const Mark *mark, Buffer *out);

/* Returns false if the drawing has no room for the mark. */
bool drawing_add(Drawing *drawing, const Mark *mark);

void drawing_write_json(const Drawing *drawing, const char *key, Buffer *out);
void drawing_show(const Drawing *drawing, Role own, Scene *scene);

enum { NOTES_LINES = 192, NOTES_MAX_LINES_PER_TICK = 20, NOTES_LINE_SIZE = 200 };

typedef struct {
    int tick, seat;
    char text[NOTES_LINE_SIZE];
} LogLine;

/* Starts as {0}, and has no pointers. */
typedef struct {
    LogLine lines[NOTES_LINES];
    uint8_t order[NOTES_LINES]; /* indexes into `lines`, from the oldest line to the newest */
    int kept[MAX_SEATS];        /* how many of the lines are each seat's */
    long line_count;            /* since the game began */
    Drawing drawings[MAX_SEATS];

    /* These describe the current step: the one that the pilots are being asked for or, until
     * they are asked again, the one just taken. */
    int tick;
    long first_line;       /* the number of its first log line */
    int logged[MAX_SEATS]; /* how many lines each seat has logged */
    bool redrawn[MAX_SEATS];
    bool stepped; /* the step has been taken, so notes_open_tick() begins another */
} Notes;

/* Call this before adding a line or a mark for the tick. Calling it again for the same tick does
 * no harm. */
void notes_open_tick(Notes *notes, int tick);

/* Adds a line to a seat's log. After NOTES_MAX_LINES_PER_TICK lines in a tick, one more line says
 * that the rest is left out. */
void notes_log(Notes *notes, int seat, const char *text);

/* Adds a mark to a seat's drawing; the first mark of a tick begins a new drawing. Returns false
 * if the drawing is full. */
bool notes_draw(Notes *notes, int seat, const Mark *mark);

/* Returns a line by its number, counted from 0. Only the last NOTES_LINES numbers have lines. Room
 * is made at the cost of the seat that has the most, so an older line's number may rise. */
static inline const LogLine *notes_line(const Notes *notes, long number)
{
    const long dropped = notes->line_count > NOTES_LINES ? notes->line_count - NOTES_LINES : 0;
    return &notes->lines[notes->order[number - dropped]];
}
