#include "ui/app.h"

#include "store/config.h"
#include "store/theme.h"
#include "text/utf8.h"

#include <string.h>

enum { MAX_EXIT_MESSAGE_BYTES = 4096, MAX_WIDTH = 1000, MAX_HEIGHT = 500 };
enum { MAX_KIOSK_WIDTH = 240, MAX_KIOSK_HEIGHT = 80 };

void app_init(App *app)
{
    memset(app, 0, offsetof(App, scene));
    result_store_init(&app->results, &app->paths, app_warn_callback, app);
    settings_reset(&app->settings);
    app->paths.stores_nothing = true;
    app->features.unicode = true;
    app->name = player_name_default("");
    app->width = 80;
    app->height = 24;
    app->max_width = MAX_WIDTH;
    app->max_height = MAX_HEIGHT;
    app->look.cell_aspect = USUAL_CELL_ASPECT;
    theme_reset(&app->theme);
}

void app_become_kiosk(App *app, int idle_seconds)
{
    app->venue = VENUE_KIOSK;
    app->idle_seconds = idle_seconds;
    app->max_width = MAX_KIOSK_WIDTH;
    app->max_height = MAX_KIOSK_HEIGHT;
}

void app_set_time(App *app, double now)
{
    if (app->now == 0 && app->notice[0]) /* the notice was set before the clock started */
        app->notice_until += now;
    app->now = now;
    if (app->notice[0] && now >= app->notice_until) {
        app->notice[0] = '\0';
        app->needs_redraw = true;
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
    app->notice_count++;
    app->notice_stays = false;
    app->needs_redraw = true;
}

void app_dismiss_notice(App *app)
{
    if (!app->notice_stays)
        app->notice[0] = '\0';
}

void app_warn(App *app, const Error *error)
{
    if (strstr(buffer_text(&app->exit_messages), error->message))
        return;
    app_notify(app, "%s", error->message);
    app->notice_stays = true;
    if (app->exit_messages.size < MAX_EXIT_MESSAGE_BYTES)
        buffer_printf(&app->exit_messages, "spaceballs: %s\n", error->message);
}

void app_warn_callback(void *app, const Error *error)
{
    app_warn(app, error);
}

void app_set(App *app, Setting setting, int value)
{
    app->settings.values[setting] = value;
    app->config.waiting.settings[setting] = true;
    app->needs_redraw = true;
    if (setting == SETTING_LAYOUT) {
        keymap_reset(&app->settings.keymap, (KeyboardLayout)value);
        app->layout_changed = true;
    }
}

void app_set_theme(App *app, const char *name)
{
    Error error;
    utf8_format(app->settings.theme, sizeof app->settings.theme, "%s", name);
    if (theme_load(&app->theme, &app->paths, name, &error))
        app_set(app, SETTING_THEME, 0);
    else
        app_notify(app, "%s", error.message);
}

static void restore_bindings(App *app)
{
    Settings stored;
    Error ignored;
    if (config_load(&stored, app->paths.config, true, NULL, &ignored))
        app->settings.keymap = stored.keymap;
    app->needs_redraw = true;
}

void app_store_settings(App *app, double seconds)
{
    Error notice;
    if (app->paths.stores_nothing)
        return;
    const bool stored = config_writer_advance(&app->config, app->paths.config, &app->settings,
                                              app->now, seconds, &notice);
    if (notice.message[0])
        app_warn(app, &notice);
    if (app->layout_changed && !app->config.job.background.busy) {
        if (stored)
            restore_bindings(app);
        app->layout_changed = false;
    }
}

void app_finish(App *app)
{
    Error notice = {0};
    if (!app->paths.stores_nothing)
        config_writer_close(&app->config, app->paths.config, &app->settings, &notice);
    if (notice.message[0])
        app_warn(app, &notice);
    result_store_close(&app->results);
    if (app->share_line[0])
        buffer_printf(&app->exit_messages, "%s\n", app->share_line);
    if (app->long_code.size > 0)
        buffer_printf(&app->exit_messages, "The code that did not fit the window:\n%s\n",
                      buffer_text(&app->long_code));
    buffer_free(&app->long_code);
    buffer_free(&app->clipboard);
}

bool app_would_take_rgb(const App *app)
{
    const int *values = app->settings.values;
    return app->features.described == DEPTH_RGB && app->features.claimed < DEPTH_RGB &&
           values[SETTING_COLOR] && values[SETTING_COLORS] == COLORS_AUTO;
}

/* Whether it is left to the link if the picture is in RGB colour. */
static bool rgb_is_optional(const App *app)
{
    return app->features.offers_rgb && app_would_take_rgb(app);
}

ColorDepth app_depth(const App *app)
{
    static const ColorDepth depths[] = {
        [COLORS_16] = DEPTH_16, [COLORS_256] = DEPTH_256, [COLORS_RGB] = DEPTH_RGB};
    const int *values = app->settings.values;
    const ColorDepth claimed = app->features.claimed;
    if (!values[SETTING_COLOR])
        return DEPTH_NONE;
    if (values[SETTING_COLORS] != COLORS_AUTO)
        return depths[values[SETTING_COLORS]];
    if (rgb_is_optional(app))
        return app->rgb_fits ? DEPTH_RGB : DEPTH_256;
    /* A player who asks for the rich look is trusted to have 256 colours, whatever TERM says. */
    const bool trusted = values[SETTING_LOOK] == LOOK_RICH && !app->features.basic;
    return trusted && claimed == DEPTH_16 ? DEPTH_256 : claimed;
}

static ColorDepth usable_depth(const App *app)
{
    return (ColorDepth)int_min((int)app_depth(app), (int)app->features.described);
}

static Charset charset(const App *app)
{
    if (app_ascii(app))
        return CHARSET_ASCII;
    return app->features.wide ? CHARSET_NARROW : CHARSET_ALL;
}

static SolidCells solid_cells(const App *app)
{
    const int choice = app->settings.values[SETTING_CELLS];
    if (charset(app) != CHARSET_ALL)
        return CELLS_BLOCKS;
    return choice ? (SolidCells)(choice - 1) : app->features.cells;
}

DetailLimits app_detail_limits(const App *app)
{
    const double usual_rows = 22;
    const int look = app->settings.values[SETTING_LOOK];
    const bool rich =
        look != LOOK_LEAN && charset(app) == CHARSET_ALL && usable_depth(app) >= DEPTH_256;
    return (DetailLimits){
        .best = rich ? DETAIL_FULL : DETAIL_LEAN,
        .worst = rich && look == LOOK_RICH ? DETAIL_FLAT : DETAIL_BARE,
        .rate = app->settings.values[SETTING_RATE],
        .rgb = usable_depth(app) == DEPTH_RGB && !rgb_is_optional(app),
        .rgb_offered = rgb_is_optional(app),
        .fps = app->settings.values[SETTING_FPS],
        .size = greater(1, app_layout(app).arena.height / usual_rows),
    };
}

void app_update_look(App *app)
{
    const DetailLimits limits = app_detail_limits(app);
    Look *look = &app->look;
    look->charset = charset(app);
    look->cells = solid_cells(app);
    look->detail = DETAILS[int_clamp((int)app->detail, (int)limits.best, (int)limits.worst)];
    look->detail = detail_coarsened(look->detail, app->moving_detail);
    look->motion = app->settings.values[SETTING_MOTION];
    palette_set(&look->palette, &app->theme, usable_depth(app), look->detail.rich);
}

GameLayout app_layout(const App *app)
{
    return game_layout_fit(app->width, app->height, app->look.cell_aspect);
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

const char *app_public_name(const App *app)
{
    return app->venue == VENUE_ARCADE ? app->name.text : "";
}
