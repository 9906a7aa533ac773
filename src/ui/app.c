#include "ui/app.h"

#include "store/config.h"
#include "text/utf8.h"
#include "ui/picture/game_layout.h"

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

void app_set_time(App *app, double now)
{
    if (app->now == 0 && app->notice[0]) /* given before the clock started */
        app->notice_until += now;
    app->now = now;
    if (app->notice[0] && now >= app->notice_until) {
        app->notice[0] = '\0';
        app->stale = true;
    }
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

void app_draw_notice(const App *app, Canvas *canvas)
{
    const int width = int_min(utf8_length(app->notice), canvas->width - 4);
    const int rows = canvas_paragraph(canvas, (Rect){.width = width}, pen(ROLE_PLAIN), app->notice);
    const Rect text = {(canvas->width - width) / 2, canvas->height - rows - 2, width, rows};
    canvas_box(canvas, (Rect){text.x - 2, text.y - 1, width + 4, rows + 2}, ROLE_WARNING);
    canvas_paragraph(canvas, text, pen(ROLE_PLAIN), app->notice);
}

void app_warn(App *app, const Error *error)
{
    if (strstr(buffer_text(&app->exit_messages), error->message))
        return;
    app_notify(app, "%s", error->message);
    if (app->exit_messages.size < MOST_EXIT_MESSAGE_BYTES)
        buffer_printf(&app->exit_messages, "spaceballs: %s\n", error->message);
}

void app_set(App *app, Setting setting, int value)
{
    app->settings.values[setting] = value;
    app->config.waiting.settings[setting] = true;
    app->stale = true;
    if (setting == SETTING_LAYOUT) {
        keymap_reset(&app->settings.keymap, (KeyboardLayout)value);
        app->new_layout = true;
    }
}

static void restore_bindings(App *app)
{
    Settings stored;
    Error ignored;
    if (config_load(&stored, app->paths.config, true, NULL, &ignored))
        app->settings.keymap = stored.keymap;
    app->stale = true;
}

void app_store_settings(App *app, double seconds)
{
    ConfigWriter *writer = &app->config;
    BackgroundResult result = {0};
    if (app->paths.stores_nothing)
        return;
    if (background_take(&writer->background, seconds, &result) && !result.done) {
        error_prefix(&result.error, "could not store the setting");
        app_warn(app, &result.error);
    }
    if (!writer->background.busy)
        config_writer_flush(writer, app->paths.config, &app->settings);
    if (app->new_layout && !writer->background.busy) {
        if (result.done)
            restore_bindings(app);
        app->new_layout = false;
    }
}

void app_finish(App *app)
{
    const double patience_seconds = 1;
    Error notice;
    if (app->paths.stores_nothing)
        return;
    config_writer_flush(&app->config, app->paths.config, &app->settings);
    app_store_settings(app, patience_seconds);
    if (!app->config.background.busy)
        return;
    background_detach(&app->config.background);
    error_set(&notice, "%s is in use; your change will be stored as soon as it is free",
              app->paths.config);
    app_warn(app, &notice);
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
        keymap_action(&app->settings.keymap, group, WHOLE_KEYBOARD, event->key, event->base);
    const bool ignored =
        action >= 0 && !event_is_key_down(event) && group[action].kind != ACTION_REPEATING;
    return ignored ? -1 : action;
}
