/* Which keys mean which action. Actions come in groups: each game's, and those that work
 * everywhere, in menus, and while watching. */
#pragma once

#include "games/game.h"
#include "store/key.h"

enum { BINDING_KEYS = 4, BINDING_NAME_SIZE = 32 };

/* The common groups, one game with a share for every seat, and a few games more. */
enum { KEYMAP_CAPACITY = 128 + SEATS_MAX * ACTIONS_MAX };

/* In the place of a seat: the keys of somebody who has the keyboard to themselves. */
enum { WHOLE_KEYBOARD = NO_SEAT };

typedef enum {
    COMMON_PAUSE,
    COMMON_HELP,
    COMMON_QUIT,
    COMMON_CONFIRM,
    COMMON_RETRY, /* where there is nothing to try again, it confirms */
    COMMON_MENU,
    COMMON_ASCII,
    COMMON_SAVE,
} CommonAction;

static inline bool common_confirms(int action)
{
    return action == COMMON_CONFIRM || action == COMMON_RETRY;
}

typedef enum { MENU_UP, MENU_DOWN, MENU_LEFT, MENU_RIGHT, MENU_SCHOOL } MenuAction;

typedef enum {
    WATCH_STEP,
    WATCH_SLOWER,
    WATCH_FASTER,
    WATCH_VECTORS,
    WATCH_GO,
    WATCH_LOG,
    WATCH_DRAWINGS,
    WATCH_STEP_BACK, /* this and the rest need a replay */
    WATCH_REWIND,
    WATCH_FORWARD,
    WATCH_RESTART,
} WatchAction;

extern const Action COMMON_ACTIONS[]; /* these work on every screen */
extern const Action MENU_ACTIONS[];
extern const Action WATCH_ACTIONS[];

typedef enum { KEYBOARD_QWERTY, KEYBOARD_DVORAK, KEYBOARD_AZERTY } KeyboardLayout;
extern const char *const KEYMAP_LAYOUT_NAMES[];

typedef struct {
    char name[BINDING_NAME_SIZE]; /* such as "pause", "duel.up" or "duel.red.up" */
    const Action *group;
    int action;
    int seat;               /* whose share of the keyboard it is in, or WHOLE_KEYBOARD */
    Key keys[BINDING_KEYS]; /* padded with KEY_NONE */
} Binding;

typedef struct {
    KeyboardLayout layout;
    int count;
    Binding bindings[KEYMAP_CAPACITY];
} Keymap;

/* The default keys, moved to where they lie on that layout. */
void keymap_reset(Keymap *keymap, KeyboardLayout layout);

/* The action, or -1. `base` is the key in the same place on a US keyboard, if the terminal says. */
int keymap_action(const Keymap *keymap, const Action *group, int seat, Key key, Key base);

/* NULL if the seat has no such action. */
const Binding *keymap_binding(const Keymap *keymap, const Action *group, int seat, int action);

/* The name of the action's first key; "-" if it has none. */
void keymap_key_name(const Keymap *keymap, const Action *group, int seat, int action,
                     char out[KEY_NAME_SIZE]);

/* Appends the names of a binding's keys, with a space between them. */
void keymap_append_keys(const Binding *binding, char *out, size_t size);

/* Gives a binding these keys, and takes them from any other that is live at the same time. */
void keymap_bind(Keymap *keymap, int index, const Key keys[BINDING_KEYS]);
