#include "ui/app.h"

#include "store/config.h"
#include "text/utf8.h"
#include "ui/picture/game_layout.h"
#include "ui/screens/help.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EXIT_MESSAGE_BYTES = 4096 };

void app_init(App *app)
{
    memset(app, 0, offsetof(App, scene));
    settings_reset(&app->settings);
    app->paths.stores_nothing = true;
    app->features.unicode = true;
    app->width = 80;
    app->height = 24;
}

static void close_marked(App *app)
{
    for (int i = app->depth - 1; i >= 0; i--) {
        const Screen screen = app->screens[i];
        if (!screen.closing)
            continue;
        app->depth--;
        memmove(&app->screens[i], &app->screens[i + 1], (size_t)(app->depth - i) * sizeof screen);
        if (screen.type->close)
            screen.type->close(screen.self, app);
        free(screen.self);
        app->stale = true;
    }
}

void app_close(App *app)
{
    app_quit(app);
    close_marked(app);
}

void *app_push(App *app, const ScreenType *type, size_t size)
{
    void *self = app->depth < APP_MAX_SCREENS ? calloc(1, size) : NULL;
    if (!self) {
        app_fail(app, &(Error){"out of memory"});
        return NULL;
    }
    app_interrupt(app, INTERRUPT_AWAY);
    app->screens[app->depth++] = (Screen){type, self};
    return self;
}

void app_pop(App *app, const void *self)
{
    bool found = false;
    for (int i = 0; i < app->depth; i++) {
        found = found || app->screens[i].self == self;
        app->screens[i].closing = app->screens[i].closing || found;
    }
}

void app_quit(App *app)
{
    app_pop(app, app->screens[0].self);
}

void app_fail(App *app, const Error *error)
{
    app->failed = true;
    app->error = *error;
    app_quit(app);
}

bool app_on_top(const App *app, const void *self)
{
    return app->depth > 0 && app->screens[app->depth - 1].self == self;
}

void app_notify(App *app, const char *format, ...)
{
    const double characters_per_second = 20;
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->notice_until = app->now + 2 + utf8_length(app->notice) / characters_per_second;
    app->stale = true;
}

void app_warn(App *app, const Error *error)
{
    if (strstr(buffer_text(&app->exit_messages), error->message))
        return;
    app_notify(app, "%s", error->message);
    if (app->exit_messages.size < MOST_EXIT_MESSAGE_BYTES)
        buffer_printf(&app->exit_messages, "spaceballs: %s\n", error->message);
}

void app_warn_unstored(App *app, Error *error)
{
    error_prefix(error, "could not store the setting");
    app_warn(app, error);
}

void app_set(App *app, Setting setting, int value)
{
    Error error;
    app->settings.values[setting] = value;
    app->stale = true;
    if (setting == SETTING_LAYOUT)
        keymap_reset(&app->settings.keymap, (KeyboardLayout)value);
    if (app->paths.stores_nothing)
        return;
    /* The file's own bindings go back on top of a new layout. */
    Settings stored = app->settings;
    if (!config_store_setting(app->paths.config, &app->settings, setting, &error))
        app_warn_unstored(app, &error);
    else if (setting == SETTING_LAYOUT && config_load(&stored, app->paths.config, true, &error))
        app->settings.keymap = stored.keymap;
}

Pilot app_person(const App *app)
{
    return pilot_person(app->settings.values[SETTING_GUARD], app->settings.values[SETTING_AIM]);
}

bool app_ascii(const App *app)
{
    const int choice = app->settings.values[SETTING_DISPLAY];
    return !app->features.unicode || choice == DISPLAY_ASCII ||
           (choice == DISPLAY_AUTO && app->features.basic);
}

bool app_too_small(const App *app)
{
    return app->width < LAYOUT_MIN_WIDTH || app->height < LAYOUT_MIN_HEIGHT;
}

int app_action(const App *app, const Action *group, const Event *event)
{
    if (!event_is_key_down(event) && event->kind != EVENT_REPEAT)
        return -1;
    const int action =
        keymap_action(&app->settings.keymap, group, HAND_BOTH, event->key, event->base);
    const bool ignored =
        action >= 0 && !event_is_key_down(event) && group[action].kind != ACTION_REPEATING;
    return ignored ? -1 : action;
}

void app_resize(App *app, int width, int height)
{
    const bool was_too_small = app_too_small(app);
    app->width = width;
    app->height = height;
    app->stale = true;
    if (app_too_small(app) != was_too_small)
        app_interrupt(app, was_too_small ? INTERRUPT_LARGE_ENOUGH : INTERRUPT_TOO_SMALL);
}

void app_interrupt(App *app, Interruption cause)
{
    for (int i = 0; i < app->depth; i++)
        if (app->screens[i].type->interrupt)
            app->screens[i].type->interrupt(app->screens[i].self, app, cause);
    app->stale = true;
}

static void switch_display(App *app)
{
    if (app->features.unicode)
        app_set(app, SETTING_DISPLAY, app_ascii(app) ? DISPLAY_BRAILLE : DISPLAY_ASCII);
    else
        app_notify(app, "Braille needs a UTF-8 locale: try LANG=C.UTF-8");
}

void app_event(App *app, const Event *event)
{
    if (app->depth == 0)
        return;
    const Screen top = app->screens[app->depth - 1];
    app->stale = true;
    if (event->kind != EVENT_FOCUS_LOST)
        app->touched_at = app->now;
    if (!top.type->event || !top.type->event(top.self, app, event)) {
        const int action = app_action(app, COMMON_ACTIONS, event);
        if (action == COMMON_QUIT)
            app_quit(app);
        else if (action == COMMON_ASCII)
            switch_display(app);
        else if (action == COMMON_HELP)
            help_open(app, NULL, HELP_MENU);
    }
    close_marked(app);
}

static double idle_deadline(const App *app)
{
    return app->idle_seconds > 0 ? app->touched_at + app->idle_seconds : INFINITY;
}

static void drop_if_idle(App *app)
{
    Error notice;
    if (app->touched_at == 0)
        app->touched_at = app->now;
    if (app->now < idle_deadline(app))
        return;
    error_set(&notice, "idle for %d second%s; come back any time", app->idle_seconds,
              plural(app->idle_seconds));
    app_warn(app, &notice);
    app_quit(app);
}

bool app_advance(App *app, double now)
{
    bool moving = false;
    if (app->now == 0 && app->notice[0]) /* given before the clock started */
        app->notice_until += now;
    app->now = now;
    drop_if_idle(app);
    for (int i = 0; i < app->depth; i++) {
        const Screen screen = app->screens[i];
        moving = screen.type->advance && screen.type->advance(screen.self, app);
    }
    if (app->notice[0] && now >= app->notice_until) {
        app->notice[0] = '\0';
        app->stale = true;
    }
    close_marked(app);
    return moving;
}

void app_add_polls(const App *app, PollSet *polls)
{
    for (int i = 0; i < app->depth; i++)
        if (app->screens[i].type->polls)
            app->screens[i].type->polls(app->screens[i].self, polls);
    if (app->notice[0])
        poll_set_until(polls, app->notice_until);
    poll_set_until(polls, idle_deadline(app));
}

static void draw_notice(const App *app, Canvas *canvas)
{
    const int width = int_min(utf8_length(app->notice), canvas->width - 4);
    const int rows = canvas_paragraph(canvas, (Rect){.width = width}, pen(ROLE_PLAIN), app->notice);
    const Rect text = {(canvas->width - width) / 2, canvas->height - rows - 2, width, rows};
    canvas_box(canvas, (Rect){text.x - 2, text.y - 1, width + 4, rows + 2}, ROLE_WARNING);
    canvas_paragraph(canvas, text, pen(ROLE_PLAIN), app->notice);
}

void app_draw(App *app, Canvas *canvas)
{
    canvas_reset(canvas, app->width, app->height);
    canvas->ascii = app_ascii(app);
    app->stale = false;
    if (app_too_small(app)) {
        char text[SCENE_TEXT_SIZE];
        utf8_format(text, sizeof text, "Paused: window too small. It is %dx%d and needs %dx%d.",
                    app->width, app->height, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
        canvas_paragraph(canvas, (Rect){0, 0, app->width, app->height}, pen(ROLE_PLAIN), text);
    } else if (app->depth > 0) {
        const Screen top = app->screens[app->depth - 1];
        top.type->draw(top.self, app, canvas);
        if (app->notice[0])
            draw_notice(app, canvas);
    }
}
