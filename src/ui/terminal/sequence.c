#include "ui/terminal/sequence.h"

#include "text/util.h"
#include "ui/terminal/key_places.h"

#include <string.h>

enum { FIELDS = 3, PARTS = 3, LARGEST_NUMBER = 0x10ffff };
enum { SHIFT = 1, CONTROL = 4, LOCKS = 64 | 128 };
enum { KITTY_RELEASES = 2, KITTY_ALL_KEYS = 8 };
enum { KITTY_PRIVATE = 57344, KITTY_KEYPAD_0 = 57399, KITTY_PRIVATE_END = 63744 };
enum { MOUSE_MODIFIERS = 4 | 8 | 16, MOUSE_MOTION = 32, MOUSE_WHEEL_UP = 64, MOUSE_WHEEL_DOWN };

/* "1:2;3" has the fields {1, 2} and {3}. What is left out is 0. */
typedef struct {
    int at[FIELDS][PARTS];
} Numbers;

static bool parse(const char *text, Numbers *numbers)
{
    int field = 0;
    int part = 0;
    *numbers = (Numbers){0};
    for (; *text; text++) {
        if (*text == ';') {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text < '0' || *text > '9') {
            return false;
        } else if (field < FIELDS && part < PARTS) {
            int *number = &numbers->at[field][part];
            *number = *number * 10 + (*text - '0');
            if (*number > LARGEST_NUMBER)
                return false;
        }
    }
    return true;
}

static Key letter_key(char final)
{
    static const char letters[] = "ABCDHFE";
    static const Key keys[] = {
        KEY_ARROW_UP, KEY_ARROW_DOWN, KEY_ARROW_RIGHT, KEY_ARROW_LEFT, KEY_FIRST, KEY_LAST,
        '5',          KEY_NONE};
    const char *found = strchr(letters, final);
    return found ? keys[found - letters] : KEY_NONE;
}

static Key tilde_key(int number)
{
    static const Key keys[] = {[1] = KEY_FIRST,     [4] = KEY_LAST,  [5] = KEY_PAGE_UP,
                               [6] = KEY_PAGE_DOWN, [7] = KEY_FIRST, [8] = KEY_LAST};
    return number < COUNT_OF(keys) ? keys[number] : KEY_NONE;
}

static Key kitty_key(int code)
{
    /* The keypad's digits and signs, then what its keys are without Num Lock. */
    static const char keypad[] = "0123456789./*-+\r=,468293710.5";
    if (code >= KITTY_KEYPAD_0 && code < KITTY_KEYPAD_0 + COUNT_OF(keypad))
        return (Key)keypad[code - KITTY_KEYPAD_0];
    return code >= KITTY_PRIVATE && code < KITTY_PRIVATE_END ? KEY_NONE
                                                             : key_of_character((Key)code);
}

Key sequence_ss3(char final)
{
    if (final >= 'p' && final <= 'y')
        return (Key)(final - 'p' + '0');
    return final == 'M' ? KEY_RETURN : letter_key(final);
}

bool sequence_mouse(int button, int x, int y, bool released, Event *event)
{
    const EventKind down = button & MOUSE_MOTION ? EVENT_MOUSE_DRAG : EVENT_MOUSE_DOWN;
    *event = (Event){released ? EVENT_MOUSE_UP : down, .x = x - 1, .y = y - 1};
    button &= ~(MOUSE_MODIFIERS | MOUSE_MOTION);
    if (button == MOUSE_WHEEL_UP || button == MOUSE_WHEEL_DOWN)
        event->kind = button == MOUSE_WHEEL_UP ? EVENT_WHEEL_UP : EVENT_WHEEL_DOWN;
    else if (button != 0)
        return false;
    return x > 0 && y > 0;
}

/* Makes a repeat or a release name the key that was pressed, though Shift or the layout may have
 * changed since. */
static void match_press(Keyboard *keyboard, int place, Event *event)
{
    int slot = 0;
    for (int i = 0; i < MAX_HELD_KEYS && keyboard->held[slot].place != place; i++)
        if (keyboard->held[i].place == place || keyboard->held[i].place == 0)
            slot = i;
    if (event->kind == EVENT_PRESS) {
        keyboard->held[slot].place = place;
        keyboard->held[slot].key = event->key;
        keyboard->held[slot].base = event->base;
    } else if (event->kind != EVENT_TAP && keyboard->held[slot].place == place) {
        event->key = keyboard->held[slot].key;
        event->base = keyboard->held[slot].base;
        if (event->kind == EVENT_RELEASE)
            keyboard->held[slot].place = 0;
    }
}

/* `codes` are the key, the key with Shift, and the US key in its place. */
static void character_event(const int *codes, int modifiers, Event *event)
{
    event->key = kitty_key(codes[0]);
    event->base = codes[2] ? kitty_key(codes[2]) : key_places_find(event->key);
    const Key latin = event->key > KEY_RUBOUT ? event->base : event->key;
    if (event->kind == EVENT_RELEASE)
        return;
    event->capital = modifiers == SHIFT && event->key >= 'a' && event->key <= 'z';
    if (modifiers == CONTROL && latin >= 'a' && latin <= 'z')
        *event = (Event){event->kind, latin - 'a' + 1};
    else if ((modifiers & SHIFT) && codes[1] && codes[1] < KEY_RUBOUT)
        event->key = kitty_key(codes[1]);
}

static bool key_event(const Numbers *numbers, char final, Keyboard *keyboard, Event *event)
{
    const int *codes = numbers->at[0];
    const int phase = numbers->at[1][1];
    *event = (Event){keyboard->holds ? EVENT_PRESS : EVENT_TAP, letter_key(final)};
    if (phase == 2 || phase == 3)
        event->kind = phase == 2 ? EVENT_REPEAT : EVENT_RELEASE;
    if (final == '~')
        event->key = codes[0] > KITTY_PRIVATE ? kitty_key(codes[0]) : tilde_key(codes[0]);
    if (final == 'u')
        character_event(codes, int_max(numbers->at[1][0] - 1, 0) & ~LOCKS, event);
    if (final == 'u' && event->key != KEY_NONE)
        match_press(keyboard, codes[2] ? codes[2] : codes[0], event);
    return event->key != KEY_NONE;
}

bool sequence_csi(const char *parameters, char final, Keyboard *keyboard, Event *event)
{
    const bool reply = parameters[0] == '?';
    const bool mouse = parameters[0] == '<';
    Numbers numbers;
    if (!parse(parameters + (reply || mouse), &numbers))
        return false;
    const int first = numbers.at[0][0];
    if (mouse)
        return (final == 'M' || final == 'm') &&
               sequence_mouse(first, numbers.at[1][0], numbers.at[2][0], final == 'm', event);
    if (reply) {
        if (final == 'u')
            keyboard->holds = (first & KITTY_RELEASES) && (first & KITTY_ALL_KEYS);
        *event = (Event){EVENT_IDENTITY_REPLY};
        return final == 'c';
    }
    if (final == 'R') {
        *event = (Event){EVENT_CURSOR_REPLY, .x = numbers.at[1][0] - 1, .y = first - 1};
        return first > 0 && numbers.at[1][0] > 0;
    }
    if (final == 'n' || final == 'O') {
        *event = (Event){final == 'n' ? EVENT_STATUS_REPLY : EVENT_FOCUS_LOST};
        return true;
    }
    return key_event(&numbers, final, keyboard, event);
}
