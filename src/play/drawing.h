/* What a pilot program has drawn in the arena, for whoever watches. No rule reads it. */
#pragma once

#include "games/scene.h"
#include "text/buffer.h"
#include "text/reader.h"

enum { DRAWING_MAX_MARKS = 200, DRAWING_MAX_LABELS = 8 };

typedef enum { MARK_LINE, MARK_CIRCLE, MARK_LABEL, MARK_CLEAR } MarkKind;

typedef struct {
    MarkKind kind;
    int color;        /* 0 is the seat's own */
    double values[4]; /* x and y; then a line's other end, or a circle's radius */
    char text[SCENE_WORD_SIZE];
} Mark;

typedef struct {
    Mark marks[DRAWING_MAX_MARKS];
    int count, labels;
} Drawing;

/* Reads a `draw` line of the pilot protocol. */
bool mark_parse(Mark *mark, const char *line, Error *error);

/* The same in a replay, from the reader's word `first` on. */
bool mark_read(Mark *mark, Reader *reader, int first);

/* Writes those words, each after a space. */
void mark_write(const Mark *mark, Buffer *out);

/* False if there is no room for it. */
bool drawing_add(Drawing *drawing, const Mark *mark);

void drawing_write_json(const Drawing *drawing, const char *key, Buffer *out);
void drawing_show(const Drawing *drawing, Role own, Scene *scene);
