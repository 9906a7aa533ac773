/* What a run of frames leaves on a real terminal is what one fresh frame draws. */
#include "os/clock.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "support/tmux.h"
#include "text/buffer.h"
#include "text/utf8.h"

#include <stdlib.h>

/* What SGR sequences have set. A colour is its code, with the number or the channels after it. */
typedef struct {
    long fore, back;
    bool bold, reverse;
} Attributes;

static long next_number(char **text)
{
    return strtol(*text + 1, text, 10);
}

/* From the bracket to the m. */
static char *apply_sgr(Attributes *set, char *text)
{
    while (*text != 'm') {
        const long code = next_number(&text);
        long color = code % 10 == 9 ? 0 : code;
        for (int i = code == 38 || code == 48 ? 1 + 2 * (next_number(&text) == 2) : 0; i > 0; i--)
            color = color * 256 + next_number(&text);
        if (code == 0)
            *set = (Attributes){0};
        set->bold = set->bold || code == 1;
        set->reverse = set->reverse || code == 7;
        set->fore = code / 10 == 3 ? color : set->fore;
        set->back = code / 10 == 4 ? color : set->back;
    }
    return text + 1;
}

/* The text, and then each cell that shows a colour. A blank shows only its background. */
static const char *screen_with_colours(void)
{
    static Buffer both;
    Attributes set = {0};
    buffer_clear(&both);
    buffer_put(&both, tmux_screen());
    char *capture = strdup(tmux_command("capture-pane -p -e"));
    for (const char *c = capture; *c;) {
        if (*c == '\033') {
            c = apply_sgr(&set, capture + (c - capture) + 1);
            continue;
        }
        const uint32_t code = utf8_next(&c);
        const bool blank = (code == ' ' || code == 0xa0) && !set.reverse;
        if (blank && set.back)
            buffer_printf(&both, "%lx ", set.back);
        else if (!blank && code >= ' ')
            buffer_printf(&both, "%x:%lx/%lx/%d%d ", code, set.fore, set.back, set.bold,
                          set.reverse);
    }
    free(capture);
    return buffer_text(&both);
}

/* A paused game sets no timeout once the terminal has answered the query that ends its last frame,
 * so the frame is then whole. */
static char *finished_screen(void)
{
    const pid_t game = (pid_t)strtol(test_read_file("pid"), NULL, 10);
    for (const double start = clock_now(); !pty_sleeps_without_timeout(game);)
        REQUIRE(program_keep_waiting(start), "the paused game never sleeps");
    return strdup(screen_with_colours());
}

static void compare(const char *term, const char *locale)
{
    char command[256];
    utf8_format(
        command, sizeof command,
        "env -u LANG -u LC_ALL %s TERM=%s sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" --fps 60'",
        locale, term);
    tmux_start(80, 24, command);
    tmux_wait_for("quit");
    tmux_keys("Enter");
    tmux_wait_for("ready in");
    tmux_keys("p");
    tmux_wait_for("to go on");
    char *built_up = finished_screen();
    tmux_keys("-R"); /* blanks tmux's copy, so that the wait below sees the new frame */
    tmux_wait_gone("to go on");
    tmux_keys("C-l");
    tmux_wait_for("to go on");
    char *fresh = finished_screen();
    size_t same = 0;
    while (fresh[same] && fresh[same] == built_up[same])
        same++;
    REQUIRE(fresh[same] == built_up[same], "TERM=%s %s shows\n%.600s\nand after Ctrl-L\n%.600s",
            term, locale, built_up + same, fresh + same);
    free(built_up);
    free(fresh);
    tmux_keys("q");
    tmux_wait_for("exit status 0");
    tmux_stop();
}

static void compare_on_every_terminal(const char *locale)
{
    static const char *const terms[] = {"xterm-256color", "xterm", "tmux-256color", "screen",
                                        "linux",          "vt100", "not-installed"};
    for (int i = 0; i < COUNT_OF(terms); i++)
        compare(terms[i], locale);
}

/* Outside UTF-8 curses repeats characters with REP, where the terminal has it. */
TEST(ctrl_l_changes_nothing_with_no_locale)
{
    compare_on_every_terminal("");
}

TEST(ctrl_l_changes_nothing_in_utf8)
{
    compare_on_every_terminal("LANG=C.UTF-8");
}

TEST(ctrl_l_changes_nothing_in_direct_colour)
{
    compare("xterm-256color", "LANG=C.UTF-8 COLORTERM=truecolor");
}

TEST(ctrl_l_changes_nothing_in_locales_that_are_not_installed)
{
    compare_on_every_terminal("LANG=xx_XX.ISO-8859-1");
    compare_on_every_terminal("LANG=xx_XX.UTF-8");
}
