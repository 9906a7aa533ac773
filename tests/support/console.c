#include "console.h"

#include "cli/pilot_name.h"
#include "os/file.h"
#include "test.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"
#include "ui/screens/menu.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_ROWS = 130 };

#define SECONDS_A_FRAME 0.03125 /* exact in binary, so that every run plays the same ticks */

double console_calendar;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
double __real_clock_date(void);
double __wrap_clock_date(void);

double __wrap_clock_date(void)
{
    return console_calendar > 0 ? console_calendar : __real_clock_date();
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

ScreenStack *console_open(int width, int height)
{
    ScreenStack *stack = calloc(1, sizeof *stack);
    ck_assert_ptr_nonnull(stack);
    app_init(&stack->app);
    stack_resize(stack, width, height);
    stack_advance(stack, 1);
    return stack;
}

void console_close(ScreenStack *stack)
{
    stack_close(stack);
    app_finish(&stack->app);
    arcade_leave(&stack->app);
    buffer_free(&stack->app.exit_messages);
    free(stack);
}

void console_menu(ScreenStack *stack)
{
    Error error;
    REQUIRE(stack_push(stack, menu_screen(&stack->app, &error)), "%s", error.message);
}

void console_play(ScreenStack *stack, const Game *game, Setup setup, const char *red,
                  const char *blue)
{
    const char *names[] = {red, blue};
    Error error;
    setup.game = game;
    for (int seat = 0; seat < COUNT_OF(names) && names[seat]; seat++) {
        REQUIRE(pilot_parse(&setup.pilots[seat], game, names[seat], &error), "%s", error.message);
        if (setup.pilots[seat].kind == PILOT_PERSON)
            setup.pilots[seat] = settings_person(&stack->app.settings);
    }
    REQUIRE(stack_push(stack, local_game_start(&stack->app, &setup).screen), "%s",
            stack->app.notice);
    stack_advance(stack, stack->app.now);
}

ScreenStack *console_replay(const char *path, int width, int height)
{
    ScreenStack *stack = console_open(width, height);
    Error error;
    paths_find(&stack->app.paths);
    REQUIRE(stack_push(stack, replay_viewer_screen(&stack->app, path, &error)), "%s",
            error.message);
    stack_advance(stack, stack->app.now);
    return stack;
}

void console_keys(ScreenStack *stack, const char *names)
{
    while (*names) {
        char name[KEY_NAME_SIZE];
        const int length = (int)strcspn(names, " ");
        utf8_format(name, sizeof name, "%.*s", length, names);
        REQUIRE(key_parse(name) != KEY_NONE, "no key `%s`", name);
        stack_event(stack, &(Event){EVENT_TAP, key_parse(name)});
        stack_advance(stack, stack->app.now);
        app_store_settings(&stack->app, INFINITY);
        names += length + (names[length] == ' ');
    }
}

bool console_wait(ScreenStack *stack, double seconds)
{
    bool moving = false;
    for (int frame = 0; frame < seconds / SECONDS_A_FRAME; frame++)
        moving = stack_advance(stack, stack->app.now + SECONDS_A_FRAME);
    return moving;
}

void console_await(ScreenStack *stack, const char *text, double seconds)
{
    const double deadline = stack->app.now + seconds;
    while (!strstr(console_text(stack), text) && stack->app.now < deadline)
        console_wait(stack, 4 * SECONDS_A_FRAME);
    ASSERT_CONTAINS(console_text(stack), text);
}

/* A background job reports through a pipe. The app's other descriptors are sockets. */
static int find_job_pipe(const ScreenStack *stack)
{
    PollSet polls = poll_set_new();
    struct stat status;
    stack_add_polls(stack, &polls);
    for (int i = 0; i < polls.count; i++)
        if (fstat(polls.fds[i].fd, &status) == 0 && S_ISFIFO(status.st_mode))
            return polls.fds[i].fd;
    return -1;
}

void console_await_jobs(ScreenStack *stack)
{
    for (;;) {
        stack_advance(stack, stack->app.now);
        const int fd = find_job_pipe(stack);
        if (fd < 0)
            return;
        poll(&(struct pollfd){fd, POLLIN}, 1, -1);
    }
}

bool console_is_selected(const char *screen, const char *label)
{
    const char *row = strstr(screen, SELECTION_MARK);
    if (!row)
        return false;
    row += strlen(SELECTION_MARK);
    return strncmp(row + strspn(row, " "), label, strlen(label)) == 0 ||
           strncmp(row + strspn(row, " 0123456789"), label, strlen(label)) == 0;
}

void console_select(ScreenStack *stack, const char *label)
{
    for (int i = 0; !console_is_selected(console_text(stack), label); i++) {
        REQUIRE(i < MAX_ROWS, "no row `%s` in:\n%s", label, console_text(stack));
        stack_event(stack, &(Event){EVENT_TAP, KEY_ARROW_DOWN});
    }
}

void console_choose(ScreenStack *stack, const char *label)
{
    console_select(stack, label);
    console_keys(stack, "enter");
}

Event console_find(ScreenStack *stack, const char *text)
{
    const char *screen = console_text(stack);
    Event click = {EVENT_MOUSE_DOWN};
    ASSERT_CONTAINS(screen, text);
    for (const char *place = strstr(screen, text); screen < place;) {
        const uint32_t code = utf8_next(&screen);
        click.x = code == '\n' ? 0 : click.x + utf8_character_width(code);
        click.y += code == '\n';
    }
    return click;
}

void console_click(ScreenStack *stack, const char *text)
{
    const Event click = console_find(stack, text);
    stack_event(stack, &click);
}

const char *console_text(ScreenStack *stack)
{
    static Buffer text;
    Canvas canvas = {0};
    buffer_clear(&text);
    stack_draw(stack, &canvas);
    canvas_write(&canvas, &text);
    canvas_free(&canvas);
    return buffer_text(&text);
}

void console_snapshot(ScreenStack *stack, const char *name)
{
    char path[FILE_PATH_SIZE];
    Buffer both = {0};
    utf8_format(path, sizeof path, "%s/tests/screens/snapshots/%s.txt", SOURCE_ROOT, name);
    buffer_put(&both, console_text(stack));
    stack->app.features.unicode = false;
    buffer_put(&both, console_text(stack));
    stack->app.features.unicode = true;
    if (getenv("UPDATE_SNAPSHOTS"))
        test_write_file(path, both.data);
    ck_assert_msg(strcmp(both.data, test_read_file(path)) == 0,
                  "%s has changed; to see how, run with UPDATE_SNAPSHOTS=1, then git diff", name);
    buffer_free(&both);
}
