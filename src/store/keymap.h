/* Keys, their names, and which keys mean which action. Actions come in groups: one for each game,
 * one for every screen, one for menus, one for watching, one for results, and one for the
 * editor. */
#pragma once

#include "games/game.h"

#include <stdbool.h>
#include <stdint.h>

/* A character, with letters in lower case, or one of the constants below. */
typedef uint32_t Key;

enum {
    KEY_NONE = 0,
    KEY_CTRL_C = 3,
    KEY_TAB = '\t',
    KEY_CTRL_L = 12,
    KEY_RETURN = '\r',
    KEY_CTRL_Z = 26,
    KEY_ESCAPE = 27,
    KEY_RUBOUT = 127,        /* Backspace */
    KEY_ARROW_UP = 0x110000, /* past the end of Unicode */
    KEY_ARROW_DOWN,
    KEY_ARROW_RIGHT,
    KEY_ARROW_LEFT,
    KEY_FIRST, /* Home */
    KEY_LAST,  /* End */
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_DELETE,
};

enum { KEY_NAME_SIZE = 12 };

extern const char KEY_NAME_CHOICES[];

Key key_of_character(uint32_t code);

/* Returns the key of that name, or KEY_NONE. */
Key key_parse(const char *name);

/* Returns false for a key that has no name, and so cannot be bound. */
bool key_name(Key key, char out[KEY_NAME_SIZE]);

/* Returns "equals" for `=` and "colon" for `:`, which people also type as separators; otherwise
 * NULL. */
const char *key_spelt_out(Key key);

enum { BINDING_KEYS = 4, BINDING_NAME_SIZE = 32 };

/* Enough bindings for the groups that belong to no game, for one game with keys for every seat, and
 * for a few games more. */
enum { KEYMAP_CAPACITY = 150 + MAX_SEATS * MAX_ACTIONS };

/* Passed as a seat, it selects the keys of a player who does not share the keyboard. */
enum { WHOLE_KEYBOARD = NO_SEAT };

typedef enum {
    COMMON_PAUSE,
    COMMON_HELP,
    COMMON_QUIT,
    COMMON_CONFIRM,
    COMMON_RETRY, /* acts as COMMON_CONFIRM where there is nothing to try again */
    COMMON_MENU,
    COMMON_ASCII,
    COMMON_SAVE,
} CommonAction;

static inline bool common_confirms(int action)
{
    return action == COMMON_CONFIRM || action == COMMON_RETRY;
}

typedef enum {
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_SCHOOL,
    MENU_WORKSHOP,
    MENU_SHARE,
    MENU_ACCEPT,
    MENU_DECLINE
} MenuAction;

typedef enum {
    WATCH_STEP,
    WATCH_SLOWER,
    WATCH_FASTER,
    WATCH_VECTORS,
    WATCH_GO,
    WATCH_LOG,
    WATCH_DRAWINGS,
    WATCH_FOLLOW,
    WATCH_STEP_BACK, /* this action and those after it work only in a replay */
    WATCH_REWIND,
    WATCH_FORWARD,
    WATCH_RESTART,
} WatchAction;

typedef enum { RESULT_PRACTISE, RESULT_LOOK, RESULT_CHALLENGE } ResultAction;

typedef enum {
    EDIT_UP,
    EDIT_DOWN,
    EDIT_LEFT,
    EDIT_RIGHT,
    EDIT_GRAB,
    EDIT_NEXT,
    EDIT_COPY,
    EDIT_MIRROR,
    EDIT_DELETE,
    EDIT_UNDO, /* COMMON_RETRY redoes */
    EDIT_GRID,
    EDIT_PLAY,
    EDIT_SETTINGS,
    EDIT_SHARE,
    EDIT_SOLVE, /* only for a map that can hold a solution */
} EditAction;

extern const Action COMMON_ACTIONS[]; /* these work on every screen */
extern const Action MENU_ACTIONS[];
extern const Action WATCH_ACTIONS[];
extern const Action RESULT_ACTIONS[];
extern const Action EDIT_ACTIONS[];

typedef enum { KEYBOARD_QWERTY, KEYBOARD_DVORAK, KEYBOARD_AZERTY } KeyboardLayout;
extern const char *const KEYMAP_LAYOUT_NAMES[];

typedef struct {
    char name[BINDING_NAME_SIZE]; /* such as "pause", "duel.up" or "duel.red.up" */
    const Game *game;             /* NULL if the group belongs to no game */
    const Action *group;
    int action;
    int seat;               /* the seat whose keys these are, or WHOLE_KEYBOARD */
    Key keys[BINDING_KEYS]; /* padded with KEY_NONE */
} Binding;

typedef struct {
    KeyboardLayout layout;
    int count;
    Binding bindings[KEYMAP_CAPACITY];
} Keymap;

/* Sets the default keys, moved so that they have the same physical places on that layout. */
void keymap_reset(Keymap *keymap, KeyboardLayout layout);

/* Returns the key's action, or -1. `base` is the key in the same place on a US keyboard, or
 * KEY_NONE if the terminal does not report that. */
int keymap_action(const Keymap *keymap, const Action *group, int seat, Key key, Key base);

/* NULL if the seat has no such action. */
const Binding *keymap_binding(const Keymap *keymap, const Action *group, int seat, int action);

/* The name of the action's first key; "-" if it has none. */
void keymap_key_name(const Keymap *keymap, const Action *group, int seat, int action,
                     char out[KEY_NAME_SIZE]);

/* Appends the names of a binding's keys, with a space between them. */
void keymap_append_keys(const Binding *binding, char *out, size_t size);

/* Gives a binding these keys, and takes them from every binding that is in use on the same screen.
 */
void keymap_bind(Keymap *keymap, int index, const Key keys[BINDING_KEYS]);
