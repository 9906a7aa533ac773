#include "ui/terminal/decoder.h"

#include "text/utf8.h"
#include "text/util.h"

#include <math.h>
#include <string.h>

enum { MAX_FIELDS = 3, MAX_SUBFIELDS = 3, MAX_PARAMETER = 0x10ffff };
enum { SHIFT = 1, CONTROL = 4, CAPS_LOCK = 64, NUM_LOCK = 128 };
enum { KITTY_RELEASES = 2, KITTY_ALL_KEYS = 8 }; /* flags of the protocol */
enum { KITTY_PRIVATE = 57344, KITTY_KEYPAD_0 = 57399, KITTY_PRIVATE_END = 63744 }; /* key codes */
enum { MOUSE_MODIFIERS = 4 | 8 | 16, MOUSE_MOTION = 32, MOUSE_WHEEL_UP = 64, MOUSE_WHEEL_DOWN };
enum { BELL = 7, X10_MOUSE_BYTES = 3, X10_MOUSE_OFFSET = 32 };

/* A lone ESC is the Escape key after this long. Less would split arrow keys on slow links, and more
 * would make the key feel slow. */
#define ESCAPE_SECONDS 0.15
#define SEQUENCE_SECONDS 1.5 /* any other unfinished sequence is dropped after this long */
/* A paste, or a string that is plainly a reply, gets much longer, since its rest would act as keys.
 */
#define TEXT_SECONDS 60.0

/* Only the kitty protocol says which physical key typed a letter. For other terminals, the letters
 * of non-Latin layouts are looked up here. Each string in LAYOUTS has one character for each key in
 * US_KEYS, and a space where the layout has no letter of its own. */
static const char US_KEYS[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";

/* These are the usual layouts of each script. Bulgarian, Serbian and the phonetic layouts put the
 * same letters elsewhere, and a letter alone cannot tell which is in use. */
// clang-format off
static const char *const LAYOUTS[] = {
    /* Russian */
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ",
    /* Ukrainian and Belarusian, where they differ from Russian */
    "        ў  ї і        є",
    "        Ў  Ї І        Є",
    /* Greek */
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",
    "  ΕΡΤΥΘΙΟΠ  ΑΣΔΦΓΗΞΚΛ  ΖΧΨΩΒΝΜ",
    /* Hebrew */
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    /* Arabic, without the G key: its letter is also the first of the two that the B key sends */
    "ضصثقفغعهخحجدشسيب اتنمكطئءؤر ىةوز",
    /* Persian, where it differs from Arabic */
    "           چ  ی      کگ      پ",
    /* Georgian */
    "ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ",
    /* Thai */
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใ",
    /* Korean */
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ",
};
// clang-format on

/* Returns the key that a US keyboard has in the letter's position, or KEY_NONE. */
static Key us_key_for_letter(Key letter)
{
    for (int i = 0; letter > KEY_RUBOUT && i < COUNT_OF(LAYOUTS); i++) {
        const char *rest = LAYOUTS[i];
        for (int place = 0; *rest; place++)
            if (utf8_next(&rest) == letter)
                return (Key)US_KEYS[place];
    }
    return KEY_NONE;
}

/* The parameters of a CSI sequence: "1:2;3" has the fields {1, 2} and {3}. A missing number
 * is 0. */
typedef struct {
    int at[MAX_FIELDS][MAX_SUBFIELDS];
} Parameters;

static bool parse_parameters(const char *text, Parameters *numbers)
{
    int field = 0;
    int subfield = 0;
    *numbers = (Parameters){0};
    for (; *text; text++) {
        if (*text == ';') {
            field++;
            subfield = 0;
        } else if (*text == ':') {
            subfield++;
        } else if (*text < '0' || *text > '9') {
            return false;
        } else if (field < MAX_FIELDS && subfield < MAX_SUBFIELDS) {
            int *number = &numbers->at[field][subfield];
            *number = *number * 10 + (*text - '0');
            if (*number > MAX_PARAMETER)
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
    static const Key keys[] = {
        [1] = KEY_FIRST,     [3] = KEY_DELETE, [4] = KEY_LAST, [5] = KEY_PAGE_UP,
        [6] = KEY_PAGE_DOWN, [7] = KEY_FIRST,  [8] = KEY_LAST};
    return number < COUNT_OF(keys) ? keys[number] : KEY_NONE;
}

static Key kitty_key(int code)
{
    /* The keypad, in the order of its codes. The game has no use for Insert. */
    // clang-format off
    static const Key keypad[] = {
        '0', '1', '2', '3', '4', '5', '6', '7', '8', '9',
        '.', '/', '*', '-', '+', KEY_RETURN, '=', ',',
        /* Without Num Lock */
        KEY_ARROW_LEFT, KEY_ARROW_RIGHT, KEY_ARROW_UP, KEY_ARROW_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN,
        KEY_FIRST, KEY_LAST, KEY_NONE, KEY_DELETE, '5',
    };
    // clang-format on
    if (code >= KITTY_KEYPAD_0 && code < KITTY_KEYPAD_0 + COUNT_OF(keypad))
        return keypad[code - KITTY_KEYPAD_0];
    if (code >= KITTY_PRIVATE && code < KITTY_PRIVATE_END)
        return KEY_NONE;
    return key_of_character((Key)code);
}

/* Returns the key that sends ESC O `final`, or KEY_NONE. */
static Key ss3_key(char final)
{
    if (final >= 'p' && final <= 'y')
        return (Key)(final - 'p' + '0');
    return final == 'M' ? KEY_RETURN : letter_key(final);
}

/* Decodes a mouse report, whose cells count from 1. Only the left button and the wheel
 * make events. */
static bool mouse_event(int button, int x, int y, bool released, Event *event)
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
static void track_held_key(Keyboard *keyboard, int physical_key, Event *event)
{
    int slot = 0;
    for (int i = 0; i < MAX_HELD_KEYS && keyboard->held[slot].physical_key != physical_key; i++)
        if (keyboard->held[i].physical_key == physical_key || keyboard->held[i].physical_key == 0)
            slot = i;
    if (event->kind == EVENT_PRESS) {
        keyboard->held[slot].physical_key = physical_key;
        keyboard->held[slot].key = event->key;
        keyboard->held[slot].base = event->base;
    } else if (event->kind != EVENT_TAP && keyboard->held[slot].physical_key == physical_key) {
        event->key = keyboard->held[slot].key;
        event->base = keyboard->held[slot].base;
        if (event->kind == EVENT_RELEASE)
            keyboard->held[slot].physical_key = 0;
    }
}

/* Decodes kitty's CSI u. `codes` are the key, the key with Shift, and the US key in
 * its position. */
static void character_event(const int *codes, int modifiers_and_locks, Event *event)
{
    const int modifiers = modifiers_and_locks & ~(CAPS_LOCK | NUM_LOCK);
    const bool upper_case = !(modifiers & SHIFT) != !(modifiers_and_locks & CAPS_LOCK);
    event->key = kitty_key(codes[0]);
    event->base = codes[2] ? kitty_key(codes[2]) : us_key_for_letter(event->key);
    const Key latin = event->key > KEY_RUBOUT ? event->base : event->key;
    if (event->kind == EVENT_RELEASE)
        return;
    event->capital = upper_case && event->key >= 'a' && event->key <= 'z';
    if (modifiers == CONTROL && latin >= 'a' && latin <= 'z')
        *event = (Event){event->kind, latin - 'a' + 1};
    else if ((modifiers & SHIFT) && codes[1] && codes[1] < KEY_RUBOUT)
        event->key = kitty_key(codes[1]);
}

static bool key_event(const Parameters *numbers, char final, Keyboard *keyboard, Event *event)
{
    const int *codes = numbers->at[0];
    const int phase = numbers->at[1][1];
    *event = (Event){keyboard->reports_releases ? EVENT_PRESS : EVENT_TAP, letter_key(final)};
    if (phase == 2 || phase == 3)
        event->kind = phase == 2 ? EVENT_REPEAT : EVENT_RELEASE;
    if (final == '~')
        event->key = codes[0] > KITTY_PRIVATE ? kitty_key(codes[0]) : tilde_key(codes[0]);
    if (final == 'u')
        character_event(codes, int_max(numbers->at[1][0] - 1, 0), event);
    if (final == 'u' && event->key != KEY_NONE)
        track_held_key(keyboard, codes[2] ? codes[2] : codes[0], event);
    return event->key != KEY_NONE;
}

/* Decodes CSI `parameters` `final`. The reply about the kitty protocol updates `keyboard` and makes
 * no event. */
static bool csi_event(const char *parameters, char final, Keyboard *keyboard, Event *event)
{
    const bool reply = parameters[0] == '?';
    const bool mouse = parameters[0] == '<';
    Parameters numbers;
    if (!parse_parameters(parameters + (reply || mouse), &numbers))
        return false;
    const int first = numbers.at[0][0];
    if (mouse)
        return (final == 'M' || final == 'm') &&
               mouse_event(first, numbers.at[1][0], numbers.at[2][0], final == 'm', event);
    if (reply) {
        if (final == 'u')
            keyboard->reports_releases = (first & KITTY_RELEASES) && (first & KITTY_ALL_KEYS);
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

/* Returns false, so that a caller can return "no event yet" in the same statement. */
static bool set_state(Decoder *decoder, DecoderState state)
{
    decoder->state = state;
    decoder->length = 0;
    decoder->bytes[0] = '\0';
    return false;
}

static void store_byte(Decoder *decoder, unsigned char byte)
{
    if (decoder->length < MAX_SEQUENCE_BYTES) {
        decoder->bytes[decoder->length++] = (char)byte;
        decoder->bytes[decoder->length] = '\0';
    }
}

static bool report_tap(Decoder *decoder, Key key, Event *event)
{
    set_state(decoder, DECODER_GROUND);
    *event = (Event){EVENT_TAP, key, us_key_for_letter(key)};
    return key != KEY_NONE;
}

static bool feed_ground(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte == KEY_ESCAPE)
        return set_state(decoder, DECODER_ESCAPE);
    if (byte == '\n')
        return report_tap(decoder, KEY_RETURN, event);
    if (byte == '\b')
        return report_tap(decoder, KEY_RUBOUT, event);
    if (byte < 0x80) {
        const bool tapped = report_tap(decoder, key_of_character(byte), event);
        event->capital = event->key != byte;
        return tapped;
    }
    set_state(decoder, byte >= 0xc0 ? DECODER_UTF8 : DECODER_GROUND);
    store_byte(decoder, byte);
    return false;
}

static bool feed_utf8(Decoder *decoder, unsigned char byte, Event *event)
{
    if ((byte & 0xc0) != 0x80)
        return feed_ground(decoder, byte, event);
    store_byte(decoder, byte);
    const char *text = decoder->bytes;
    const uint32_t code = utf8_next(&text);
    if (code != UTF8_INVALID)
        return report_tap(decoder, code, event);
    return decoder->length == UTF8_MAX_BYTES && set_state(decoder, DECODER_GROUND);
}

static bool starts_due_string(const Decoder *decoder, unsigned char byte)
{
    return decoder->strings_due && (byte == 'P' || byte == ']');
}

static bool report_feature(Decoder *decoder, const char *text, Event *event)
{
    utf8_format(decoder->reply, sizeof decoder->reply, "%s", text);
    *event = (Event){EVENT_FEATURE_REPLY};
    return true;
}

static bool feed_escape(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte == '[')
        return set_state(decoder, DECODER_CSI);
    if (byte == 'O')
        return set_state(decoder, DECODER_SS3);
    if (decoder->state == DECODER_ESCAPE && byte == KEY_ESCAPE) {
        *event = (Event){EVENT_TAP, KEY_ESCAPE};
        return true;
    }
    if ((decoder->state == DECODER_ESCAPE && byte && strchr("]P_^X", byte)) ||
        starts_due_string(decoder, byte)) {
        set_state(decoder, DECODER_STRING);
        store_byte(decoder, byte);
        return false;
    }
    return feed_ground(decoder, byte, event); /* Alt with a key counts as the key alone */
}

static bool finish_csi(Decoder *decoder, char final, Event *event)
{
    const Decoder done = *decoder;
    set_state(decoder, DECODER_GROUND);
    if (done.length == 0 && final == 'M')
        return set_state(decoder, DECODER_X10_MOUSE);
    if (done.length == 0 && final == '[') /* a function key on the Linux console */
        return set_state(decoder, DECODER_SKIP_ONE);
    if (final == '~' && strcmp(done.bytes, "200") == 0) {
        if (decoder->paste)
            buffer_clear(decoder->paste);
        return set_state(decoder, DECODER_PASTE);
    }
    if (final == 'y' && done.bytes[0] == '?') /* DECRPM: the state of a mode */
        return report_feature(decoder, done.bytes, event);
    return done.length < MAX_SEQUENCE_BYTES &&
           csi_event(done.bytes, final, &decoder->keyboard, event);
}

static bool feed_sequence(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte < ' ' || byte > '~') /* a control key ends the sequence, so Ctrl-C always works */
        return feed_ground(decoder, byte, event);
    if (byte < '@') {
        store_byte(decoder, byte);
        return false;
    }
    if (decoder->state == DECODER_SS3)
        return report_tap(decoder, ss3_key((char)byte), event);
    return finish_csi(decoder, (char)byte, event);
}

static bool feed_x10_mouse(Decoder *decoder, unsigned char byte, Event *event)
{
    store_byte(decoder, byte);
    if (decoder->length < X10_MOUSE_BYTES)
        return false;
    int values[X10_MOUSE_BYTES];
    for (int i = 0; i < X10_MOUSE_BYTES; i++)
        values[i] = (unsigned char)decoder->bytes[i] - X10_MOUSE_OFFSET;
    set_state(decoder, DECODER_GROUND);
    const bool released = values[0] == 3;
    return mouse_event(released ? 0 : values[0], values[1], values[2], released, event);
}

/* Ctrl-C ends a paste too, so that it works even if the paste's end has been lost. */
static bool feed_paste(Decoder *decoder, unsigned char byte, Event *event)
{
    static const char end[] = "\033[201~";
    Buffer *paste = decoder->paste;
    if (byte == KEY_CTRL_C)
        return report_tap(decoder, byte, event);
    if (byte == (unsigned char)end[decoder->length])
        decoder->length++;
    else
        decoder->length = byte == KEY_ESCAPE;
    if (paste && byte && decoder->length == 0 && paste->size < MAX_PASTE_BYTES)
        buffer_add(paste, (const char *)&byte, 1);
    if (end[decoder->length])
        return false;
    set_state(decoder, DECODER_GROUND);
    *event = (Event){EVENT_PASTE, .text = paste ? buffer_text(paste) : ""};
    return paste != NULL;
}

/* Whether the unfinished string starts as a reply does, and as nobody types. */
static bool is_string_reply(const Decoder *decoder)
{
    static const char *const starts[] = {"]4;", "P>|", "P0$r", "P1$r", "P0+r", "P1+r"};
    for (int i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(decoder->bytes, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool finish_string(Decoder *decoder, Event *event)
{
    const bool reply = is_string_reply(decoder);
    if (reply && decoder->bytes[0] == ']')
        *event = (Event){EVENT_COLOR_REPLY};
    else if (reply)
        report_feature(decoder, decoder->bytes + 1, event);
    set_state(decoder, DECODER_GROUND);
    return reply;
}

static bool feed_string(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte == BELL)
        return finish_string(decoder, event);
    if (byte == KEY_ESCAPE)
        decoder->state = DECODER_STRING_END;
    else if (byte == KEY_CTRL_C || (byte < ' ' && !is_string_reply(decoder)))
        return report_tap(decoder, byte, event);
    else if (byte >= ' ')
        store_byte(decoder, byte);
    return false;
}

/* Returns the arrow key that the byte completes on a terminal from before ANSI, or KEY_NONE. */
static Key pre_ansi_arrow(const Decoder *decoder, unsigned char byte)
{
    const char escaped[] = {KEY_ESCAPE, (char)byte, '\0'};
    const char *typed = decoder->state == DECODER_ESCAPE ? escaped : escaped + 1;
    for (int i = 0; byte && i < ARROW_KEYS; i++)
        if (strcmp(decoder->arrows.bytes[i], typed) == 0)
            return KEY_ARROW_UP + (Key)i;
    return KEY_NONE;
}

bool decoder_feed(Decoder *decoder, unsigned char byte, Event *event)
{
    const Key arrow = pre_ansi_arrow(decoder, byte);
    if (arrow != KEY_NONE)
        return report_tap(decoder, arrow, event);
    switch (decoder->state) {
    case DECODER_GROUND:
        return feed_ground(decoder, byte, event);
    case DECODER_UTF8:
        return feed_utf8(decoder, byte, event);
    case DECODER_ESCAPE:
    case DECODER_ESCAPE_OR_REPLY:
    case DECODER_REPORTED_ESCAPE:
        return feed_escape(decoder, byte, event);
    case DECODER_CSI:
    case DECODER_SS3:
        return feed_sequence(decoder, byte, event);
    case DECODER_X10_MOUSE:
        return feed_x10_mouse(decoder, byte, event);
    case DECODER_STRING:
        return feed_string(decoder, byte, event);
    case DECODER_STRING_END: /* an ESC ends a string, whatever follows */
        return byte == '\\' ? finish_string(decoder, event) : feed_escape(decoder, byte, event);
    case DECODER_PASTE:
        return feed_paste(decoder, byte, event);
    case DECODER_SKIP_ONE:
        break;
    }
    return set_state(decoder, DECODER_GROUND);
}

double decoder_timeout(const Decoder *decoder)
{
    switch (decoder->state) {
    case DECODER_GROUND:
    case DECODER_REPORTED_ESCAPE:
        return INFINITY;
    case DECODER_ESCAPE:
        return ESCAPE_SECONDS;
    case DECODER_ESCAPE_OR_REPLY:
        return decoder->reply_timeout;
    case DECODER_CSI:
        return fmax(SEQUENCE_SECONDS, decoder->reply_timeout);
    case DECODER_STRING:
    case DECODER_STRING_END:
        if (is_string_reply(decoder))
            return TEXT_SECONDS;
        return fmax(SEQUENCE_SECONDS, decoder->strings_due ? decoder->reply_timeout : 0);
    case DECODER_PASTE:
        return TEXT_SECONDS;
    default:
        return SEQUENCE_SECONDS;
    }
}

bool decoder_expires_before(const Decoder *decoder, unsigned char byte)
{
    return decoder->state == DECODER_ESCAPE_OR_REPLY && byte != '[' &&
           !starts_due_string(decoder, byte);
}

/* While a reply is on its way, the next byte tells what a lone ESC was: a split reply goes on with
 * '[', and after the Escape key comes the reply's own ESC. So the key waits for one reply
 * at most. */
bool decoder_expire(Decoder *decoder, Event *event)
{
    if (decoder->state == DECODER_ESCAPE && decoder->reply_timeout > ESCAPE_SECONDS)
        return set_state(decoder, DECODER_ESCAPE_OR_REPLY);
    const bool escape =
        decoder->state == DECODER_ESCAPE || decoder->state == DECODER_ESCAPE_OR_REPLY;
    set_state(decoder, escape ? DECODER_REPORTED_ESCAPE : DECODER_GROUND);
    *event = (Event){EVENT_TAP, KEY_ESCAPE};
    return escape;
}
