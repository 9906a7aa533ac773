#include "cli/screen.h"

#include "store/map.h"
#include "text/choice.h"
#include "ui/loop.h"
#include "ui/screens/menu.h"
#include "ui/screens/play.h"

#include <stdio.h>
#include <stdlib.h>

/* Puts the first screen on the app. */
typedef bool (*Opener)(App *app, const char *name, const Arguments *arguments, Error *error);

static void apply_flags(Settings *settings, const Arguments *arguments)
{
    const char *no_color = getenv("NO_COLOR");
    int *values = settings->values;
    if (arguments->text[OPTION_ASCII])
        values[SETTING_DISPLAY] = DISPLAY_ASCII;
    if (arguments->text[OPTION_NO_COLOR] || (no_color && *no_color))
        values[SETTING_COLOR] = false;
    if (arguments->text[OPTION_NO_MOUSE])
        values[SETTING_MOUSE] = false;
    if (arguments->text[OPTION_LEGACY_KEYS])
        values[SETTING_HOLDS] = false;
    values[SETTING_FPS] = options_int(arguments, OPTION_FPS, values[SETTING_FPS]);
    values[SETTING_GUARD] = options_int(arguments, OPTION_GUARD, values[SETTING_GUARD]);
}

static bool run(Opener open, const Subcommand *command, const Arguments *arguments, Error *error)
{
    App *app = malloc(sizeof *app);
    if (!app)
        return error_system(error, "cannot start");
    app_init(app);
    apply_flags(&app->settings, arguments);
    const bool done = open(app, command->name, arguments, error) && loop_run(app, error);
    app_close(app);
    fputs(buffer_text(&app->parting), stderr);
    buffer_free(&app->parting);
    free(app);
    return done;
}

static bool choose_pilots(const Settings *settings, const Game *game, const Arguments *arguments,
                          Pilot pilots[SEATS_MAX], Error *error)
{
    const char *names[SEATS_MAX] = {arguments->text[OPTION_RED], arguments->text[OPTION_BLUE]};
    if (arguments->text[OPTION_DEMO])
        names[0] = game->brains[0]->name;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        /* With `--blue you` alone, the opponent takes red. */
        const bool person = seat == 0 && !(names[1] && choice_same(names[1], PILOT_PERSON_NAME));
        pilots[seat] =
            person ? pilot_person(false, false) : pilot_built_in(settings_opponent(settings));
        if (names[seat] && !pilot_parse(&pilots[seat], game, names[seat], error))
            return false;
        if (pilots[seat].kind == PILOT_PERSON)
            pilots[seat] = pilot_person(pilots[seat].guarded || settings->values[SETTING_GUARD],
                                        settings->values[SETTING_AIM]);
    }
    return true;
}

static bool choose_rules(const Game *game, const char *name, Setup *setup, Error *error)
{
    setup->rules = name ? choice_find(game->rules, name) : 0;
    return setup->rules >= 0 || choice_refuse(error, "rules", name, game->rules);
}

static bool start_session(const App *app, const Game *game, const Arguments *arguments,
                          Session *session, Error *error)
{
    Pilot pilots[SEATS_MAX];
    const char *arena = arguments->text[OPTION_ARENA];
    Map map = {0};
    Setup setup = {.seed = options_seed(arguments),
                   .rounds = options_int(arguments, OPTION_ROUNDS, 0)};
    *session = (Session){0};
    bool started = choose_pilots(&app->settings, game, arguments, pilots, error) &&
                   choose_rules(game, arguments->text[OPTION_RULES], &setup, error) &&
                   map_open(&map, game, arena ? arena : arguments->text[OPTION_LEVEL], error);
    setup.map = map.source;
    started = started && session_start(session, game, &setup, pilots, error);
    map_close(&map);
    if (!started)
        session_close(session);
    return started;
}

static bool open_game(App *app, const char *name, const Arguments *arguments, Error *error)
{
    Session session;
    return start_session(app, game_find(name), arguments, &session, error) &&
           play_open(app, &session, (PlayOptions){0}, error);
}

static bool open_menu(App *app, const char *name, const Arguments *arguments, Error *error)
{
    (void)name, (void)arguments, (void)error;
    app->newcomer = true;
    menu_open(app);
    return true;
}

bool screen_menu(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_menu, command, arguments, error);
}

bool screen_game(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_game, command, arguments, error);
}
