#include "ui/terminfo.h"

#include "games/assets.h"
#include "text/choice.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

/* Families of terminals, by the start of their names; each list ends with NULL. */
static const char *const BASIC[] = {"vt1",   "vt2",  "vt3",  "vt4", "vt5",
                                    "linux", "ansi", "cons", NULL};
static const char *const BEFORE_ANSI[] = {"wy",  "tvi",  "adm", "adds", "hp", "hz",
                                          "h19", "ibm3", "qvt", "tek",  NULL};

static bool is_in_family(const char *const *families, const char *term)
{
    while (*families && strncmp(term, *families, strlen(*families)) != 0)
        families++;
    return *families != NULL;
}

/* Guesses from the name alone, for a terminal that has no description here. A vt520 is ANSI, and a
 * vt52 is not. */
static bool seems_ansi(const char *term)
{
    const bool vt52 = strncmp(term, "vt5", 3) == 0 && strspn(term + 2, "0123456789") == 2;
    return !vt52 && !is_in_family(BEFORE_ANSI, term);
}

/* Looks for the description first, because newterm() leaks memory when there is none. */
static SCREEN *try_screen(const char *term, const Capture *capture)
{
    int reason; /* setupterm() exits on failure unless it can store the reason */
    if (setupterm(term, capture->write_fd, &reason) == ERR)
        return NULL;
    del_curterm(cur_term);
    return newterm(term, capture->stream, stdin);
}

/* Opens one of the descriptions in data/terminfo/, which curses reads from $TERMINFO. */
static SCREEN *built_in_screen(const char *name, const Capture *capture)
{
    const char *compiled = assets_at("terminfo", assets_find("terminfo", name))->text;
    Buffer line = {0};
    buffer_add(&line, compiled, strcspn(compiled, "\n"));
    setenv("TERMINFO", buffer_text(&line), true);
    SCREEN *screen = try_screen(name, capture);
    unsetenv("TERMINFO");
    buffer_free(&line);
    return screen;
}

static SCREEN *open_screen(const char *term, const Capture *capture)
{
    SCREEN *screen = try_screen(term, capture);
    const bool basic = is_in_family(BASIC, term);
    if (screen || !seems_ansi(term))
        return screen;
    screen = try_screen(basic ? "vt100" : "xterm-256color", capture);
    return screen ? screen : built_in_screen(basic ? "basic" : "emulator", capture);
}

static Multiplexer multiplexer(const char *term)
{
    if (getenv("TMUX") || strncmp(term, "tmux", strlen("tmux")) == 0)
        return MULTIPLEXER_TMUX;
    return strncmp(term, "screen", strlen("screen")) == 0 ? MULTIPLEXER_SCREEN : MULTIPLEXER_NONE;
}

/* Reads the features of the open screen. A terminal from before ANSI would print our queries, or
 * obey some other command in them, and its arrow keys are its own. */
static void read_features(const char *term, TerminalFeatures *features)
{
    static const char *const arrows[ARROW_KEYS] = {"kcuu1", "kcud1", "kcuf1", "kcub1"};
    const char *move = tigetstr("cup");
    features->ansi = strstr(move, "\033[") || strchr(move, '\233');
    features->basic = !features->ansi || is_in_family(BASIC, term);
    features->multiplexer = multiplexer(term);
    features->multiplexer_is_here = getenv("TMUX") || getenv("STY");
    for (int i = 0; !features->ansi && i < ARROW_KEYS; i++) {
        const char *bytes = tigetstr(arrows[i]);
        if (bytes && strlen(bytes) < sizeof features->arrows.bytes[i])
            memcpy(features->arrows.bytes[i], bytes, strlen(bytes) + 1);
    }
}

static ColorDepth described_depth(void)
{
    const int count = tigetnum("colors");
    if (count > RGB_PALETTE_SIZE)
        return DEPTH_RGB;
    if (count == RGB_PALETTE_SIZE)
        return DEPTH_256;
    return count >= 8 ? DEPTH_16 : DEPTH_NONE;
}

static bool claims_rgb(const char *term, const TerminalFeatures *features)
{
    static const char *const claims[] = {"truecolor", "24bit", NULL};
    const char *claim = getenv("COLORTERM");
    /* GNU screen passes on the claim of the terminal outside, but cannot show RGB itself. */
    const bool in_screen = features->multiplexer == MULTIPLEXER_SCREEN;
    if (features->basic)
        return false;
    return strstr(term, "-direct") || (claim && choice_find(claims, claim) >= 0 && !in_screen);
}

/* Whether the terminal may yet reply that it has RGB colour. It then gets the description for that
 * from the start, since a change of description would clear the screen. */
static bool may_offer_rgb(const char *term, const TerminalFeatures *features)
{
    return !features->basic && (features->described >= DEPTH_256 || strcmp(term, "xterm") == 0);
}

/* Opens the built-in description that has RGB colour. Some builds of ncurses ignore $TERMINFO for
 * root, and the game then makes do with the colours of an installed description. */
static SCREEN *open_rgb_screen(const char *term, const Capture *capture, TerminalFeatures *features)
{
    SCREEN *screen = built_in_screen("direct", capture);
    features->depth_is_fixed = !screen;
    /* An installed RGB description would show the 256 numbered colours as shades of blue. */
    if (!screen)
        screen = open_screen(features->described == DEPTH_RGB ? "xterm-256color" : term, capture);
    if (screen)
        features->described = described_depth();
    return screen;
}

static SCREEN *refuse(const char *term, const char *why, Error *error)
{
    error_set(error,
              "TERM=%.40s %s; set TERM to your terminal's type, or use "
              "`spaceballs match`, which needs no screen",
              term, why);
    return NULL;
}

SCREEN *terminfo_open(const Capture *capture, ColorDepth wanted, TerminalFeatures *features,
                      Error *error)
{
    static const char cannot_show[] = "cannot show a game";
    const char *term = getenv("TERM");
    if (!term || !*term || strcmp(term, "dumb") == 0)
        return refuse(term ? term : "", cannot_show, error);
    /* Each frame sets the size. use_env(false) would also hide these variables, but then curses
     * refuses a description that has no size of its own, such as the Linux console's. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    SCREEN *screen = open_screen(term, capture);
    if (!screen)
        return refuse(term, "has no description on this machine", error);
    if (!tigetstr("cup")) {
        delscreen(screen);
        return refuse(term, cannot_show, error);
    }
    read_features(term, features);
    features->described = described_depth();
    features->claimed = claims_rgb(term, features) ? DEPTH_RGB : features->described;
    if (!features->ansi || (features->claimed < DEPTH_RGB && wanted <= features->described &&
                            !may_offer_rgb(term, features)))
        return screen;
    delscreen(screen);
    screen = open_rgb_screen(term, capture, features);
    return screen ? screen : refuse(term, "has no description on this machine", error);
}
