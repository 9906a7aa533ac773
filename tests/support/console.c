#include "console.h"

#include "os/file.h"
#include "test.h"
#include "text/utf8.h"
#include "ui/screens/play.h"

#include <stdlib.h>

enum { MOST_ROWS = 130 };

#define FRAME_SECONDS 0.03125 /* exact in binary, so that every run plays the same ticks */

App *console_open(int width, int height)
{
    App *app = malloc(sizeof *app);
    ck_assert_ptr_nonnull(app);
    app_init(app);
    app_resize(app, width, height);
    app_advance(app, 1);
    return app;
}

void console_close(App *app)
{
    app_close(app);
    buffer_free(&app->exit_messages);
    free(app);
}

void console_play(App *app, const Game *game, Setup setup, const char *red, const char *blue)
{
    const char *names[SEATS_MAX] = {red, blue};
    Pilot pilots[SEATS_MAX] = {0};
    Error error;
    for (int seat = 0; seat < SEATS_MAX && names[seat]; seat++) {
        ck_assert_msg(pilot_parse(&pilots[seat], game, names[seat], &error), "%s", error.message);
        if (pilots[seat].kind == PILOT_PERSON)
            pilots[seat] = app_person(app);
    }
    play_start(app, game, &setup, pilots);
    app_advance(app, app->now);
}

void console_keys(App *app, const char *names)
{
    while (*names) {
        char name[KEY_NAME_SIZE];
        const int length = (int)strcspn(names, " ");
        utf8_format(name, sizeof name, "%.*s", length, names);
        REQUIRE(key_parse(name) != KEY_NONE, "no key `%s`", name);
        app_event(app, &(Event){EVENT_TAP, key_parse(name)});
        app_advance(app, app->now);
        names += length + (names[length] == ' ');
    }
}

bool console_wait(App *app, double seconds)
{
    bool moving = false;
    for (int frame = 0; frame < seconds / FRAME_SECONDS; frame++)
        moving = app_advance(app, app->now + FRAME_SECONDS);
    return moving;
}

void console_await(App *app, const char *text, double seconds)
{
    const double deadline = app->now + seconds;
    while (!strstr(console_text(app), text) && app->now < deadline)
        console_wait(app, 4 * FRAME_SECONDS);
    ASSERT_CONTAINS(console_text(app), text);
}

void console_select(App *app, const char *label)
{
    char major[SCENE_TEXT_SIZE];
    char minor[SCENE_TEXT_SIZE];
    utf8_format(major, sizeof major, "> %s", label);
    utf8_format(minor, sizeof minor, ">   %s", label);
    for (int i = 0; !strstr(console_text(app), major) && !strstr(console_text(app), minor); i++) {
        REQUIRE(i < MOST_ROWS, "no row `%s`", label);
        app_event(app, &(Event){EVENT_TAP, KEY_ARROW_DOWN});
    }
}

const char *console_text(App *app)
{
    static Buffer text;
    Canvas canvas = {0};
    buffer_clear(&text);
    app_draw(app, &canvas);
    canvas_write(&canvas, &text);
    canvas_free(&canvas);
    return buffer_text(&text);
}

void console_snapshot(App *app, const char *name)
{
    char path[FILE_PATH_SIZE];
    Buffer both = {0};
    utf8_format(path, sizeof path, "%s/tests/screens/snapshots/%s.txt", SOURCE_ROOT, name);
    buffer_put(&both, console_text(app));
    app->features.unicode = false;
    buffer_put(&both, console_text(app));
    app->features.unicode = true;
    if (getenv("UPDATE_SNAPSHOTS"))
        test_write_file(path, both.data);
    ck_assert_msg(strcmp(both.data, test_read_file(path)) == 0,
                  "%s has changed; to see how, run with UPDATE_SNAPSHOTS=1, then git diff", name);
    buffer_free(&both);
}
