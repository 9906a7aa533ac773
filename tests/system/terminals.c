/* Other people's terminals and locales. */
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <regex.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#define COLOR "\033\\[([0-9]+;)*[349][0-8][;m]"
#define EIGHT_BITS "[^\001-\177]"
#define BRAILLE "\xe2[\xa0-\xa3]"
#define RGB_QUESTION "\033P$qm"
#define EXTENSIONS "\033\\[(\\?100[246]h|\\?2004h|[>?][0-9]*u)"

static Pty pty;

static bool sent(const char *pattern)
{
    regex_t compiled;
    ck_assert_int_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), 0);
    const char *all = buffer_text(&pty.output);
    const char *question =
        strstr(all, RGB_QUESTION); /* which sets a colour and shows nothing in it */
    const bool found = regexec(&compiled, question ? question : all, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

/* Shows the arena and the help, and quits. The output stays for sent(). */
static void visit(const char *setup, const char *arguments)
{
    if (pty.pid)
        pty_close(&pty);
    pty_start(&pty, (PtyOptions){arguments, setup, .kitty = true});
    pty_wait_for(&pty, "BLUE");
    pty_wait_for(&pty, "quit");
    pty_type(&pty, "?");
    pty_wait_for(&pty, "Everywhere");
    pty_quit(&pty);
}

TEST(an_unknown_term_gets_the_full_picture)
{
    visit("export TERM=xterm-from-the-future", "duel");
    ck_assert(sent(BRAILLE) && sent(COLOR) && sent(EXTENSIONS));
}

TEST(a_vt100_gets_plain_ascii_and_no_extensions)
{
    visit("export TERM=vt100", "duel");
    ck_assert(!sent(EIGHT_BITS) && !sent(COLOR) && !sent(EXTENSIONS));
}

TEST(the_linux_console_gets_ascii_in_eight_colours)
{
    visit("export TERM=linux", "duel");
    ck_assert(!sent(EIGHT_BITS) && sent(COLOR) && !sent("38;5;") && !sent(EXTENSIONS));
}

TEST(the_depth_follows_the_terminal_and_the_options)
{
    static const struct {
        const char *setup, *arguments, *present, *absent;
    } cases[] = {
        {NULL, "duel", "48;5;", "8;2;"},
        {"export COLORTERM=truecolor", "duel", "48;2;", "2026h.*8;5;"} /* after the outline */,
        {"export COLORTERM=24bit", "duel --colors 256", "48;5;", "8;2;"},
        {"export COLORTERM=24bit", "duel --look lean", "38;5;", "48;"},
        {"export COLORTERM=24bit TERM=screen-256color", "duel", "48;5;", "8;2;"},
        {"export TERM=xterm", "duel", COLOR, "8;5;"},
        {"export TERM=xterm", "duel --look rich", "48;5;", "8;2;"},
        {"export TERM=xterm NO_COLOR=1", "duel --colors rgb", "48;2;", "2026h.*8;5;"},
        {NULL, "duel --colors 16", COLOR, "8;5;"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        visit(cases[i].setup, cases[i].arguments);
        REQUIRE(sent(cases[i].present), "case %d lacks its colours", i);
        REQUIRE(!sent(cases[i].absent), "case %d has other colours", i);
    }
}

/* A slow link gets its picture in slices, which may end inside any word. So this waits for none. */
TEST(a_slow_link_gets_colours_but_no_background)
{
    pty_start(&pty, (PtyOptions){"duel --rate 2000 --seed 1", .kitty = true});
    pty_wait_for(&pty, "38;5;");
    pty_wait_queries(&pty, 6);
    pty_quit(&pty);
    ck_assert(!sent("48;"));
}

TEST(rgb_colour_is_used_if_the_terminal_offers_it)
{
    static const struct {
        const char *setup, *arguments, *present, *absent;
    } cases[] = {
        {NULL, "duel", "48;2;"},
        {"export TERM=xterm", "duel", "48;2;"},
        {NULL, "duel --colors 256", "48;5;", "8;2;"},
        {NULL, "duel --rate 9000", "48;5;", "8;2;"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        pty_start(&pty, (PtyOptions){cases[i].arguments, cases[i].setup,
                                     .name = "\033P>|kitty(0.26.5)\033\\"});
        pty_wait_for(&pty, cases[i].present);
        pty_quit(&pty);
        REQUIRE(!cases[i].absent || !sent(cases[i].absent), "case %d", i);
        pty_close(&pty);
    }
}

TEST(questions_go_where_they_leave_no_trace)
{
    static const char *const arguments[] = {"duel", "duel --ascii"};
    for (int i = 0; i < COUNT_OF(arguments); i++) {
        visit(NULL, arguments[i]);
        const char *alternate = strstr(buffer_text(&pty.output), "\033[?1049h");
        const char *question = alternate ? strstr(alternate, RGB_QUESTION) : NULL;
        ck_assert(question && strstr(question, "\033[2J"));
    }
    visit("export TERM=screen-256color", "duel");
    ck_assert(!sent("\033P"));
    visit("export TERM=linux", "duel");
    ck_assert(!sent("\033P|\033\\[>|2026"));
}

TEST(synchronized_output_can_be_left_off)
{
    test_write_file("file", "sync off\n");
    visit(NULL, "duel --config file");
    ck_assert(!sent("2026h"));
}

TEST(a_direct_colour_description_does_not_turn_everything_blue)
{
    test_write_file("own.ti",
                    "own-24, colors#0x1000000, pairs#0x10000, RGB,\n"
                    "\tsetaf=\\E[38:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%dm,\n"
                    "\tuse=xterm-256color,\n");
    ck_assert_int_eq(program_shell("tic -x -o .terminfo own.ti").status, 0);
    visit("export TERM=own-24", "duel --look lean");
    ck_assert(sent("38;5;") && !sent("38[:;]2[:;]+0[:;]0[:;]"));
    visit("export TERM=own-24", "duel");
    ck_assert(sent("38;2;255;"));
    visit("export TERM=undescribed-direct", "duel");
    ck_assert(sent("38;2;255;"));
}

static void choose_rgb(const char *setup)
{
    pty_start(&pty, (PtyOptions){"", setup});
    pty_wait_for(&pty, "Quit");
    pty_select(&pty, "Settings");
    pty_type(&pty, "\r");
    pty_select(&pty, "colour depth");
    pty_type(&pty, "h"); /* from auto, backwards */
}

TEST(more_colours_can_be_chosen_while_it_runs)
{
    choose_rgb(NULL);
    pty_wait_for(&pty, "48;2;");
    pty_quit(&pty);
}

/* Every ncurses ignores $TERMINFO when the real and effective groups differ, as some builds always
 * do for root. LeakSanitizer cannot inspect such a process. */
#define IGNORING_TERMINFO                                                        \
    "printf '#!/bin/sh\\nexec setpriv --rgid 1 --keep-groups \"%s\" \"$@\"\\n' " \
    "\"$SPACEBALLS\" >game; chmod +x game\n"                                     \
    "SPACEBALLS=./game ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0\n"

TEST(a_curses_that_ignores_terminfo_plays_with_the_colours_that_it_has)
{
    test_require_root();
    test_require_program("setpriv");
    visit(IGNORING_TERMINFO "export COLORTERM=truecolor", "duel");
    ck_assert(sent("48;5;") && !sent("8;2;"));
    visit(IGNORING_TERMINFO "export TERM=xterm", "duel --colors rgb");
    ck_assert(sent(COLOR) && !sent("8;[25];"));
    pty_close(&pty);
    choose_rgb(IGNORING_TERMINFO);
    pty_wait_for(&pty, "ncurses");
    pty_quit(&pty);
    visit(IGNORING_TERMINFO, "duel"); /* with the choice stored */
    ck_assert(sent("48;5;") && !sent("8;2;"));
}

TEST(no_basic_colour_is_made_bold)
{
    visit("export TERM=xterm", "duel --ascii");
    bool bold = false;
    bool colored = false;
    for (const char *at = buffer_text(&pty.output); (at = strstr(at, "\033[")); at++) {
        const char *last = at + 2 + strspn(at + 2, "0123456789;");
        char *end = NULL;
        for (const char *next = at + 1; *last == 'm' && next < last; next = end) {
            const long code = strtol(next + 1, &end, 10);
            bold = code == 1 || (bold && code != 0 && code != 22);
            colored = (code >= 30 && code <= 37) || (colored && code != 0 && code != 39);
        }
        REQUIRE(!bold || !colored || last[1] == ' ', "%.20s", at + 1);
    }
    ck_assert(sent("[[;]36m") && sent("[[;]1[;m]"));
}

TEST(where_ambiguous_characters_are_wide_they_are_no_longer_sent)
{
    pty_start(&pty, (PtyOptions){"duel"});
    pty_wait_for(&pty, "●\033[6n");
    pty_wait_for(&pty, "BLUE");
    pty_type(&pty, "\033[1;3R");
    const size_t mark = pty.mark;
    pty_wait_for(&pty, "RED");
    pty_wait_for(&pty, "⣿");
    pty_quit(&pty);
    const char *after = strstr(buffer_text(&pty.output) + mark, "\033[2J");
    ck_assert(after && !strstr(after, "●") && !strstr(after, "─") && !strstr(after, "▄"));
}

TEST(the_size_in_pixels_shapes_the_arena)
{
    pty_start(&pty, (PtyOptions){"duel --no-color --ascii"});
    pty_wait_for(&pty, "BLUE");
    pty_type(&pty, "");
    ck_assert_int_eq(ioctl(pty.master, TIOCSWINSZ, &(struct winsize){24, 80, 800, 24 * 15}), 0);
    pty_wait_for(&pty, "\033[1;23H+"); /* 22 rows are 33 columns */
    pty_quit(&pty);
}

TEST(the_bell_is_sent_if_it_is_on)
{
    test_write_file("file", "bell on\n");
    pty_start(&pty, (PtyOptions){"duel --red classic --config file"});
    pty_wait_for(&pty, "BLUE");
    pty_type(&pty, "+++");
    pty_wait_for(&pty, "\a");
    pty_quit(&pty);
}

TEST(a_theme_that_was_asked_for_must_load_and_one_that_was_stored_need_not)
{
    test_write_file("bad.theme", "\nred pink\n");
    test_write_file("file", "theme bad.theme\n");
    const Run run = program_run("--theme bad.theme");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "bad.theme:2: `pink`");
    visit(NULL, "duel --config file");
    ck_assert(sent("bad.theme:2:"));
}

TEST(a_wrong_size_in_the_environment_is_ignored)
{
    visit("export LINES=99999 COLUMNS=3", "duel");
    ck_assert(sent("\033\\[24;[0-9]+H") && !sent("\033\\[25;[0-9]+H"));
}

TEST(output_is_seven_bit_outside_utf8_or_on_request)
{
    visit("export LANG=C", "duel");
    ck_assert(!sent(EIGHT_BITS));
    visit("export LANG=xx_XX.ISO-8859-1", "duel");
    ck_assert(!sent(EIGHT_BITS));
    visit(NULL, "duel --ascii");
    ck_assert(!sent(EIGHT_BITS));
}

TEST(a_utf8_locale_that_is_not_installed_still_gets_braille)
{
    visit("export LANG=xx_XX.UTF-8", "duel");
    ck_assert(sent(BRAILLE));
}

TEST(without_colour_the_balls_differ_in_shape)
{
    visit("export NO_COLOR=1", "duel");
    ck_assert(!sent(COLOR) && sent("●") && sent("○"));
    visit(NULL, "duel --no-color");
    ck_assert(!sent(COLOR));
    visit("export NO_COLOR=", "duel");
    ck_assert(sent(COLOR));
}

TEST(the_users_own_setting_beats_no_color_and_the_flag_beats_both)
{
    test_write_file("file", "color on\n");
    visit("export NO_COLOR=1", "duel --config file");
    ck_assert(sent(COLOR));
    visit(NULL, "duel --config file --no-color");
    ck_assert(!sent(COLOR));
}

TEST(a_terminal_from_before_ansi_is_sent_none_and_its_arrows_work)
{
    /* In the manner of a VT52 and of a Wyse 50, so that no installed description is needed. */
    static const char *const cases[][2] = {{"export TERM=old-dec", "\033B"},
                                           {"export TERM=old-wyse", "\n"}};
    test_write_file("old.ti", "old-dec, cols#80, lines#24, clear=\\EH\\EJ, kcud1=\\EB,\n"
                              "\tcup=\\EY%p1%' '%+%c%p2%' '%+%c,\n"
                              "old-wyse, cols#80, lines#24, clear=\\E+, kcud1=\\n,\n"
                              "\tcup=\\E=%p1%' '%+%c%p2%' '%+%c,\n");
    ck_assert_int_eq(program_shell("tic -o .terminfo old.ti").status, 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        pty_start(&pty, (PtyOptions){"", cases[i][0]});
        pty_wait_for(&pty, "quit");
        pty_type(&pty, cases[i][1]);
        pty_wait_for(&pty, "<"); /* the opponent's row, which cycles */
        pty_quit(&pty);
        ck_assert(!sent("\033\\[") && !sent(EIGHT_BITS));
        pty_close(&pty);
    }
    pty_start(&pty, (PtyOptions){"", "export TERM=wy50-undescribed"});
    ck_assert_int_eq(pty_wait_exit(&pty), 1);
    ck_assert(sent("has no description") && !sent("\033"));
}

TEST(a_russian_layout_plays_without_the_key_protocol)
{
    pty_start(&pty, (PtyOptions){"duel --blue idle --guard off"});
    pty_wait_for(&pty, "RED");
    pty_type(&pty, "З");
    pty_wait_for(&pty, "PAUSED");
    pty_type(&pty, "зф");
    pty_wait_for(&pty, "LOSE");
    pty_type(&pty, "й");
    ck_assert_int_eq(pty_wait_exit(&pty), 0);
}

TEST(the_key_protocol_and_the_mouse_can_be_left_off)
{
    visit(NULL, "duel --legacy-keys");
    ck_assert(!sent("\033\\[[<>?][0-9]*u") && sent("1002h"));
    visit(NULL, "duel --no-mouse");
    ck_assert(sent("\033\\[>[0-9]+u") && !sent("1002h"));
}

TEST(a_dumb_terminal_or_a_pipe_is_pointed_to_match)
{
    static const PtyOptions cases[] = {
        {"duel", "export TERM=dumb"}, {"", "export TERM=dumb"}, {"duel", "unset TERM"},
        {"duel </dev/null"},          {"</dev/zero"},           {"duel >output"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        pty_start(&pty, cases[i]);
        ck_assert_int_eq(pty_wait_exit(&pty), 1);
        ck_assert(sent("`spaceballs match`") && !sent("\033"));
        pty_assert_restored(&pty);
        pty_close(&pty);
    }
    const Run run = program_shell("yes | \"$SPACEBALLS\" duel");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "`spaceballs match`");
}
