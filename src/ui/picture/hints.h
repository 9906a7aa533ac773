/* Reminders of the keys, as they are bound. */
#pragma once

#include "store/keymap.h"
#include "ui/picture/canvas.h"

enum { HINTS_MAX = 10, HINT_KEYS_SIZE = 28 };

typedef struct {
    char keys[HINT_KEYS_SIZE];
    const char *label;
} Hint;

/* The most important first. */
typedef struct {
    Hint items[HINTS_MAX];
    int count;
} Hints;

void hints_add(Hints *hints, const char *keys, const char *label);

/* One of a group, or of COMMON_ACTIONS; a NULL label gives its usual one. */
void hints_add_action(Hints *hints, const Keymap *keymap, const Action *group, int action,
                      const char *label);
void hints_add_common(Hints *hints, const Keymap *keymap, CommonAction action, const char *label);

/* The hints of a group's first `count` actions. */
void hints_add_group(Hints *hints, const Keymap *keymap, const Action *group, int count, int seat);

/* Centres as many as fit on one line. */
void hints_draw_bar(Canvas *canvas, Rect line, const Hints *hints);

/* One to a row, at the foot of the area, as many as fit. */
void hints_draw_column(Canvas *canvas, Rect area, const Hints *hints);

/* Copies the text, with the name of its key in the place of each {action}. */
void hints_expand(const char *text, const Keymap *keymap, const Action *group, char *out,
                  size_t size);
