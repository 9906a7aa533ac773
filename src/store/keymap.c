#include "store/keymap.h"

#include "games/registry.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <assert.h>
#include <string.h>

static const struct {
    Key key;
    const char *name;
} NAMED[] = {
    {KEY_ARROW_UP, "up"},       {KEY_ARROW_DOWN, "down"}, {KEY_ARROW_LEFT, "left"},
    {KEY_ARROW_RIGHT, "right"}, {' ', "space"},           {KEY_TAB, "tab"},
    {KEY_RETURN, "enter"},      {KEY_ESCAPE, "esc"},      {KEY_RUBOUT, "backspace"},
    {KEY_FIRST, "home"},        {KEY_LAST, "end"},        {KEY_PAGE_UP, "pgup"},
    {KEY_PAGE_DOWN, "pgdn"},    {KEY_DELETE, "delete"},   {'#', "hash"},
};

/* These keys are shown as themselves, but are written as words where they could be read as
 * separators. */
static const struct {
    Key key;
    const char *name;
} SPELT_OUT[] = {{'=', "equals"}, {':', "colon"}};

const char KEY_NAME_CHOICES[] = "one character, up, down, left, right, space, tab, enter, esc, "
                                "backspace, home, end, pgup, pgdn, delete, hash, equals or colon";

Key key_of_character(uint32_t code)
{
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

Key key_parse(const char *name)
{
    for (int i = 0; i < COUNT_OF(NAMED); i++)
        if (choice_same(NAMED[i].name, name))
            return NAMED[i].key;
    for (int i = 0; i < COUNT_OF(SPELT_OUT); i++)
        if (choice_same(SPELT_OUT[i].name, name))
            return SPELT_OUT[i].key;
    const uint32_t code = utf8_next(&name);
    return utf8_printable(code) && !*name ? key_of_character(code) : KEY_NONE;
}

bool key_name(Key key, char out[KEY_NAME_SIZE])
{
    const Key no_break_space = 0xa0; /* the reader takes it for a separator */
    for (int i = 0; i < COUNT_OF(NAMED); i++) {
        if (NAMED[i].key == key) {
            utf8_format(out, KEY_NAME_SIZE, "%s", NAMED[i].name);
            return true;
        }
    }
    const bool named = utf8_printable(key) && key < KEY_ARROW_UP && key != no_break_space;
    utf8_encode(named ? key : '-', out);
    return named;
}

const char *key_spelt_out(Key key)
{
    for (int i = 0; i < COUNT_OF(SPELT_OUT); i++)
        if (SPELT_OUT[i].key == key)
            return SPELT_OUT[i].name;
    return NULL;
}

const Action COMMON_ACTIONS[] = {
    {"pause", "pause", "pause", ACTION_MNEMONIC, "p esc"},
    {"help", "help", "help", ACTION_MNEMONIC, "? z"},
    {"quit", "quit", "quit", ACTION_MNEMONIC, "q"},
    {"confirm", "confirm, go on", NULL, ACTION_MNEMONIC, "enter"},
    {"retry", "try again", "retry", ACTION_MNEMONIC, "r"},
    {"menu", "back to the menu", "menu", ACTION_MNEMONIC, "m backspace"},
    {"ascii", "plain text on or off", "plain text", ACTION_MNEMONIC, "v"},
    {"save", "if paused, save a file", NULL, ACTION_MNEMONIC, "f"},
    {0},
};

const Action MENU_ACTIONS[] = {
    {"up", "previous row", NULL, ACTION_REPEATING, "up k w"},
    {"down", "next row", NULL, ACTION_REPEATING, "down j s tab"},
    {"left", "previous choice", NULL, ACTION_REPEATING, "left h a"},
    {"right", "next choice", NULL, ACTION_REPEATING, "right l d space"},
    {"school", "flight school", NULL, ACTION_MNEMONIC, "t"},
    {"workshop", "the workshop", NULL, ACTION_MNEMONIC, "e"},
    {"share", "show a code to share", "share", ACTION_MNEMONIC, "c"},
    {"accept", "accept a challenge", "accept", ACTION_MNEMONIC, "y 1"},
    {"decline", "decline a challenge", "decline", ACTION_MNEMONIC, "n 2"},
    {0},
};

const Action WATCH_ACTIONS[] = {
    {"step", "one tick on", "step", ACTION_REPEATING, ". n"},
    {"slower", "slower", "speed", ACTION_MNEMONIC, "- down s"},
    {"faster", "faster", "speed", ACTION_MNEMONIC, "+ = up w"},
    {"vectors", "velocity and thrust", "vectors", ACTION_MNEMONIC, "x"},
    {"go", "go to a tick", "go to", ACTION_MNEMONIC, "g"},
    {"log", "a program's log", NULL, ACTION_MNEMONIC, "o tab"},
    {"drawings", "a program's drawings", NULL, ACTION_MNEMONIC, "i"},
    {"follow", "follow the next program", NULL, ACTION_MNEMONIC, "c"},
    {"step-back", "one tick back", NULL, ACTION_REPEATING, ", b"},
    {"rewind", "5 seconds back", "seek", ACTION_REPEATING, "left h a"},
    {"forward", "5 seconds on", "seek", ACTION_REPEATING, "right l d"},
    {"restart", "to the start", NULL, ACTION_MNEMONIC, "home y"},
    {0},
};

const Action RESULT_ACTIONS[] = {
    {"practise", "go back and practise", "again", ACTION_MNEMONIC, "o <"},
    {"look", "hide or show the result", NULL, ACTION_MNEMONIC, "i"},
    {"challenge", "share a score or a save", "challenge", ACTION_MNEMONIC, "e"},
    {0},
};

const Action EDIT_ACTIONS[] = {
    {"up", "cursor up", "cursor", ACTION_REPEATING, "up k w"},
    {"down", "cursor down", "cursor", ACTION_REPEATING, "down j s"},
    {"left", "cursor left", "cursor", ACTION_REPEATING, "left h a"},
    {"right", "cursor right", "cursor", ACTION_REPEATING, "right l d"},
    {"grab", "pick up, put down", "move", ACTION_MNEMONIC, "space t"},
    {"next", "go to the next thing", "next", ACTION_MNEMONIC, "tab n"},
    {"copy", "copy a thing", "copy", ACTION_MNEMONIC, "c"},
    {"mirror", "add its mirror image", "mirror", ACTION_MNEMONIC, "i"},
    {"delete", "delete a thing", "delete", ACTION_MNEMONIC, "x delete"},
    {"undo", "undo", "undo", ACTION_MNEMONIC, "u"},
    {"grid", "a finer or coarser grid", "grid", ACTION_MNEMONIC, "g"},
    {"play", "play it, and come back", "play", ACTION_MNEMONIC, "e"},
    {"settings", "the map's settings", "setup", ACTION_MNEMONIC, "o"},
    {"share", "a code to send", "share", ACTION_MNEMONIC, "y"},
    {"solve", "look for fewer throws", "solver", ACTION_MNEMONIC, "b"},
    {0},
};

const char *const KEYMAP_LAYOUT_NAMES[] = {"qwerty", "dvorak", "azerty", NULL};

/* Moves a QWERTY key to its place on the layout. Each row is a permutation, so no two keys collide.
 * Dvorak keeps p and q for pause and quit; AZERTY needs q for "left", and quits with a. */
static Key on_layout(Key key, KeyboardLayout layout)
{
    static const char *const rows[] = {
        [KEYBOARD_QWERTY] = "wertyuioasdfghjklzxcvbn,.q",
        [KEYBOARD_DVORAK] = ",.lyfgcraoeuidhtn;'jkxbwvq",
        [KEYBOARD_AZERTY] = "zertyuioqsdfghjklwxcvbn,.a",
    };
    const char *found =
        key > ' ' && key < KEY_RUBOUT ? strchr(rows[KEYBOARD_QWERTY], (int)key) : NULL;
    return found ? (Key)rows[layout][found - rows[KEYBOARD_QWERTY]] : key;
}

static void add_group(Keymap *keymap, const Game *game, const Action *group, int seat,
                      const char *prefix)
{
    for (int action = 0; group[action].name; action++) {
        const char *names =
            seat == WHOLE_KEYBOARD ? group[action].keys : group[action].seat_keys[seat];
        if (!names)
            continue;
        assert(keymap->count < KEYMAP_CAPACITY);
        Binding *binding = &keymap->bindings[keymap->count++];
        *binding = (Binding){.game = game, .group = group, .action = action, .seat = seat};
        utf8_format(binding->name, sizeof binding->name, "%s%s", prefix, group[action].name);
        for (int i = 0; i < BINDING_KEYS && *names; i++) {
            char name[KEY_NAME_SIZE];
            const int length = (int)strcspn(names, " ");
            utf8_format(name, sizeof name, "%.*s", length, names);
            binding->keys[i] = on_layout(key_parse(name), keymap->layout);
            names += length + (names[length] == ' ');
        }
    }
}

void keymap_reset(Keymap *keymap, KeyboardLayout layout)
{
    keymap->layout = layout;
    keymap->count = 0;
    add_group(keymap, NULL, COMMON_ACTIONS, WHOLE_KEYBOARD, "");
    for (const Game *const *game = GAMES; *game; game++) {
        char prefix[BINDING_NAME_SIZE];
        utf8_format(prefix, sizeof prefix, "%s.", (*game)->name);
        add_group(keymap, *game, (*game)->controls->actions, WHOLE_KEYBOARD, prefix);
        for (int seat = 0; seat < (*game)->seats.max; seat++) {
            utf8_format(prefix, sizeof prefix, "%s.%s.", (*game)->name, (*game)->seats.names[seat]);
            add_group(keymap, *game, (*game)->controls->actions, seat, prefix);
        }
    }
    add_group(keymap, NULL, RESULT_ACTIONS, WHOLE_KEYBOARD, "result.");
    add_group(keymap, NULL, WATCH_ACTIONS, WHOLE_KEYBOARD, "watch.");
    add_group(keymap, NULL, MENU_ACTIONS, WHOLE_KEYBOARD, "menu.");
    add_group(keymap, NULL, EDIT_ACTIONS, WHOLE_KEYBOARD, "edit.");
}

static bool has_key(const Key *keys, Key key)
{
    for (int i = 0; key != KEY_NONE && i < BINDING_KEYS; i++)
        if (keys[i] == key)
            return true;
    return false;
}

static int find_action(const Keymap *keymap, const Action *group, int seat, Key key)
{
    for (int i = 0; i < keymap->count; i++) {
        const Binding *binding = &keymap->bindings[i];
        if (binding->group == group && binding->seat == seat && has_key(binding->keys, key))
            return binding->action;
    }
    return -1;
}

/* A key beyond ASCII that no binding names is matched by its physical place alone. */
static bool is_unbound_non_ascii(const Keymap *keymap, const Action *group, int seat, Key key)
{
    return key > KEY_RUBOUT && find_action(keymap, group, seat, key) < 0 &&
           find_action(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, key) < 0;
}

int keymap_action(const Keymap *keymap, const Action *group, int seat, Key key, Key base)
{
    if (is_unbound_non_ascii(keymap, group, seat, key))
        return find_action(keymap, group, seat, on_layout(base, keymap->layout));
    /* Movement keys are matched by physical place, so that WASD is a cluster on any keyboard. */
    const bool movable = key <= KEY_RUBOUT && keymap->layout == KEYBOARD_QWERTY;
    const int by_place = movable ? find_action(keymap, group, seat, base) : -1;
    const bool positional = by_place >= 0 && (group[by_place].kind == ACTION_POSITIONAL ||
                                              group[by_place].kind == ACTION_REPEATING);
    return positional ? by_place : find_action(keymap, group, seat, key);
}

const Binding *keymap_binding(const Keymap *keymap, const Action *group, int seat, int action)
{
    for (int i = 0; i < keymap->count; i++) {
        const Binding *binding = &keymap->bindings[i];
        if (binding->group == group && binding->seat == seat && binding->action == action)
            return binding;
    }
    return NULL;
}

void keymap_key_name(const Keymap *keymap, const Action *group, int seat, int action,
                     char out[KEY_NAME_SIZE])
{
    const Binding *binding = keymap_binding(keymap, group, seat, action);
    key_name(binding ? binding->keys[0] : KEY_NONE, out);
}

void keymap_append_keys(const Binding *binding, char *out, size_t size)
{
    for (int i = 0; i < BINDING_KEYS && binding->keys[i] != KEY_NONE; i++) {
        char name[KEY_NAME_SIZE];
        key_name(binding->keys[i], name);
        utf8_append(out, size, "%s%s", i ? " " : "", name);
    }
}

static bool are_active_together(const Binding *a, const Binding *b)
{
    if (a->group == COMMON_ACTIONS || b->group == COMMON_ACTIONS)
        return true;
    /* Practice is offered during play too, to a player who has the keyboard to themselves. */
    if ((a->group == RESULT_ACTIONS && b->game) || (b->group == RESULT_ACTIONS && a->game))
        return a->seat == b->seat;
    return a->group == b->group && (a->seat == WHOLE_KEYBOARD) == (b->seat == WHOLE_KEYBOARD);
}

void keymap_bind(Keymap *keymap, int index, const Key keys[BINDING_KEYS])
{
    assert(index >= 0 && index < keymap->count);
    Binding *bound = &keymap->bindings[index];
    for (int i = 0; i < keymap->count; i++) {
        Binding *other = &keymap->bindings[i];
        Key kept[BINDING_KEYS] = {KEY_NONE};
        int count = 0;
        for (int k = 0; k < BINDING_KEYS; k++)
            if (!are_active_together(bound, other) || !has_key(keys, other->keys[k]))
                kept[count++] = other->keys[k];
        memcpy(other->keys, kept, sizeof kept);
    }
    memcpy(bound->keys, keys, sizeof bound->keys);
}
