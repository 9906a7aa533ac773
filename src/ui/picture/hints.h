/* Short reminders of what the keys do, which name the keys that the player has bound. */
#pragma once

#include "store/keymap.h"
#include "ui/picture/canvas.h"

enum { MAX_HINTS = 10, HINT_KEYS_SIZE = 28 };

typedef struct {
    char keys[HINT_KEYS_SIZE];
    const char *label;
} Hint;

/* The most important hint comes first, since the last ones are dropped where room is short. */
typedef struct {
    Hint items[MAX_HINTS];
    int count;
    bool quiet; /* the keys are as faint as their labels, so as not to draw the eye from play */
} Hints;

void hints_add(Hints *hints, const char *keys, const char *label);

/* These add the hint for one action of a group, or of COMMON_ACTIONS. A NULL label stands for the
 * action's own. */
void hints_add_action(Hints *hints, const Keymap *keymap, const Action *group, int action,
                      const char *label);
void hints_add_common(Hints *hints, const Keymap *keymap, CommonAction action, const char *label);

/* Adds the hints of a group's first `count` actions. */
void hints_add_group(Hints *hints, const Keymap *keymap, const Action *group, int count, int seat);

/* Centres as many hints as fit on one line. */
void hints_draw_bar(Canvas *canvas, Rect line, const Hints *hints);

/* Draws as many hints as fit at the foot of the area, one to a row. */
void hints_draw_column(Canvas *canvas, Rect area, const Hints *hints);

/* Copies the text, and replaces each {action} by the name of that action's key. */
void hints_expand(const char *text, const Keymap *keymap, const Action *group, char *out,
                  size_t size);
