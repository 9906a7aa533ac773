#include "cli/interactive.h"

#include "cli/achievements.h"
#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/latest_save.h"
#include "cli/rooms.h"
#include "cli/screen_options.h"
#include "games/assets.h"
#include "games/registry.h"
#include "ui/arcade/account.h"
#include "ui/arcade/arcade.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"
#include "ui/loop.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/menu.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <stdlib.h>

/* Makes the screen that the program begins with. */
typedef Screen (*Opener)(App *app, const Arguments *arguments, Error *error);

static bool run(Opener open, const Arguments *arguments, Error *error)
{
    ScreenStack *stack = calloc(1, sizeof *stack);
    if (!stack)
        return error_system(error, "cannot start");
    App *app = &stack->app;
    app_init(app);
    const bool done = screen_options_apply(app, arguments, error) &&
                      stack_push(stack, open(app, arguments, error)) && loop_run(stack, error);
    stack_close(stack);
    app_finish(app);
    arcade_leave(app);
    fputs(buffer_text(&app->exit_messages), stderr);
    buffer_free(&app->exit_messages);
    free(stack);
    return done;
}

/* The openers check for a terminal before they make a game's screen, which starts a replay. */
static Screen open_game(App *app, const Arguments *arguments, Error *error)
{
    const AutosaveOptions options = {.record = arguments->text[OPTION_RECORD]};
    Setup setup = {registry_find(arguments->command), .seed = options_seed(arguments)};
    Warnings warnings = {0};
    MapFile map = {0};
    Session session;
    const bool started =
        game_options_start(&session, &setup, &map, arguments, &app->settings, &warnings, error);
    headless_warn(&warnings);
    map_file_close(&map);
    if (started && tty_check(error))
        return local_game_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_save(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->word_count > 0 ? arguments->words[0] : "latest";
    LatestSave latest = {0};
    const AutosaveOptions options = {arguments->text[OPTION_RECORD], latest.path, .resumed = true};
    Session session = {0};
    if (latest_save_load(&app->paths, name, (SaveFilter){0}, &latest, &session, error) &&
        game_options_reseat(&session, arguments, &app->settings, error) && tty_check(error))
        return local_game_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_replay(App *app, const Arguments *arguments, Error *error)
{
    return replay_viewer_screen(app, arguments->words[0], error);
}

static Screen open_campaign(App *app, const Arguments *arguments, Error *error)
{
    MapFile named;
    Mission mission;
    Screen screen = {0};
    const bool sound = game_options_mission(&named, arguments, error) &&
                       (!named.source || mission_read(&mission, *named.source, error)) &&
                       tty_check(error);
    if (sound && named.source == &named.file)
        screen = mission_file_screen(app, named.file, error);
    else if (sound)
        screen = campaign_map_screen(app,
                                     named.source ? assets_find(MISSION_FOLDER, named.source->name)
                                                  : CAMPAIGN_NO_MISSION,
                                     error);
    map_file_close(&named);
    return screen;
}

static Screen open_daily(App *app, const Arguments *arguments, Error *error)
{
    int date = 0;
    return game_options_date(arguments, &date, error) && tty_check(error)
               ? daily_screen(app, date, error)
               : (Screen){0};
}

static Screen open_menu(App *app, const Arguments *arguments, Error *error)
{
    (void)arguments;
    return menu_screen(app, error);
}

static Screen open_arcade(App *app, const Arguments *arguments, Error *error)
{
    Limits limits;
    if (!visit_enter_folder(arguments->words[0], true, error) || !tty_check(error) ||
        !limits_load(&limits, error))
        return (Screen){0};
    limits.idle_seconds = options_int(arguments, OPTION_IDLE, limits.idle_seconds);
    limits.fps = options_int(arguments, OPTION_FPS, limits.fps);
    if (!arcade_enter(app, &limits, error))
        return (Screen){0};
    const Visit *visit = &app->arcade->visit;
    return visit->key[0] && !visit->player.id ? welcome_screen(app, error)
                                              : menu_screen(app, error);
}

bool interactive_menu(const Arguments *arguments, Error *error)
{
    return run(open_menu, arguments, error);
}

bool interactive_game(const Arguments *arguments, Error *error)
{
    return run(open_game, arguments, error);
}

bool interactive_campaign(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_JSON])
        return achievements_campaign(arguments, error);
    return run(open_campaign, arguments, error);
}

bool interactive_daily(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_JSON])
        return achievements_daily(arguments, error);
    return run(open_daily, arguments, error);
}

bool interactive_resume(const Arguments *arguments, Error *error)
{
    return run(open_save, arguments, error);
}

bool interactive_replay(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_CHECK] || arguments->text[OPTION_JSON])
        return headless_replay(arguments, error);
    return run(open_replay, arguments, error);
}

bool interactive_host(const Arguments *arguments, Error *error)
{
    return run(rooms_host, arguments, error);
}

bool interactive_join(const Arguments *arguments, Error *error)
{
    return run(rooms_join, arguments, error);
}

bool interactive_arcade(const Arguments *arguments, Error *error)
{
    return run(open_arcade, arguments, error);
}
