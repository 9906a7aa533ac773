#include "ui/picture/hints.h"

#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

void hints_add(Hints *hints, const char *keys, const char *label)
{
    if (hints->count == MAX_HINTS)
        return;
    Hint *hint = &hints->items[hints->count++];
    utf8_format(hint->keys, sizeof hint->keys, "%s", keys);
    hint->label = label;
}

void hints_add_action(Hints *hints, const Keymap *keymap, const Action *group, int action,
                      const char *label)
{
    char name[KEY_NAME_SIZE];
    keymap_key_name(keymap, group, WHOLE_KEYBOARD, action, name);
    hints_add(hints, name, label ? label : group[action].hint);
}

void hints_add_common(Hints *hints, const Keymap *keymap, CommonAction action, const char *label)
{
    hints_add_action(hints, keymap, COMMON_ACTIONS, (int)action, label);
}

static const char *symbol_for(const char *name)
{
    static const char *const symbols[] = {"↑", "↓", "→", "←"};
    const Key key = key_parse(name);
    return key >= KEY_ARROW_UP && key <= KEY_ARROW_LEFT ? symbols[key - KEY_ARROW_UP] : name;
}

void hints_add_group(Hints *hints, const Keymap *keymap, const Action *group, int count, int seat)
{
    char keys[HINT_KEYS_SIZE] = "";
    for (int i = 0; i < count; i++) {
        if (!group[i].hint)
            continue;
        char name[KEY_NAME_SIZE];
        keymap_key_name(keymap, group, seat, i, name);
        const bool next_shares_hint =
            i + 1 < count && group[i + 1].hint && strcmp(group[i].hint, group[i + 1].hint) == 0;
        /* A space keeps two keys from reading as a word. Four keys, such as wasd, stay together. */
        const bool second_of_two = !next_shares_hint && utf8_width(keys) == 1;
        utf8_append(keys, sizeof keys, "%s%s", second_of_two ? " " : "", symbol_for(name));
        if (next_shares_hint)
            continue;
        hints_add(hints, strcmp(keys, "↑←↓→") == 0 ? "arrows" : keys, group[i].hint);
        keys[0] = '\0';
    }
}

static Pen key_pen(const Hints *hints)
{
    return hints->quiet ? pen(ROLE_FAINT) : bold(ROLE_PLAIN);
}

static int bar_width(const Hint *hint)
{
    return utf8_width(hint->keys) + utf8_width(hint->label) + 3;
}

void hints_draw_bar(Canvas *canvas, Rect line, const Hints *hints)
{
    int count = 0;
    int width = 0;
    for (; count < hints->count && width + bar_width(&hints->items[count]) <= line.width; count++)
        width += bar_width(&hints->items[count]);
    int x = line.x + (line.width - width) / 2;
    for (int i = 0; i < count; i++) {
        char label[SCENE_TEXT_SIZE];
        utf8_format(label, sizeof label, " %s ", hints->items[i].label);
        x += canvas_text(canvas, x, line.y, 1, pen(ROLE_PLAIN), " ");
        x += canvas_text(canvas, x, line.y, line.width, key_pen(hints), hints->items[i].keys);
        x += canvas_text(canvas, x, line.y, line.width, pen(ROLE_FAINT), label);
    }
}

void hints_draw_column(Canvas *canvas, Rect area, const Hints *hints)
{
    const int key_columns = 6;
    const int count = int_min(hints->count, area.height);
    for (int i = 0; i < count; i++) {
        const Hint *hint = &hints->items[i];
        const int y = area.y + area.height - count + i;
        const int drawn = canvas_text(canvas, area.x, y, area.width, key_pen(hints), hint->keys);
        const int room = area.width - 1 - utf8_width(hint->label);
        const int indent = int_max(drawn, int_min(key_columns, room)) + 1;
        canvas_text(canvas, area.x + indent, y, area.width - indent, pen(ROLE_FAINT), hint->label);
    }
}

/* Returns the index of the {action} that the text begins with, or -1. */
static int leading_action(const char *text, const Action *group)
{
    for (int i = 0; *text == '{' && group[i].name; i++) {
        const size_t length = strlen(group[i].name);
        if (choice_same_start(text + 1, group[i].name, length) && text[1 + length] == '}')
            return i;
    }
    return -1;
}

void hints_expand(const char *text, const Keymap *keymap, const Action *group, char *out,
                  size_t size)
{
    out[0] = '\0';
    while (*text) {
        const int plain = (int)strcspn(text + 1, "{") + 1;
        const int action = leading_action(text, group);
        char name[KEY_NAME_SIZE];
        if (action < 0) {
            utf8_append(out, size, "%.*s", plain, text);
            text += plain;
        } else {
            keymap_key_name(keymap, group, WHOLE_KEYBOARD, action, name);
            utf8_append(out, size, "[%s]", name);
            text = strchr(text, '}') + 1;
        }
    }
}
