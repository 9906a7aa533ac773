#include "cli/screen.h"

#include "cli/headless.h"
#include "store/config.h"
#include "store/map.h"
#include "store/save.h"
#include "store/shelf.h"
#include "text/choice.h"
#include "ui/loop.h"
#include "ui/screens/menu.h"
#include "ui/screens/play.h"
#include "ui/screens/viewer.h"
#include "ui/terminal/tty.h"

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

static bool configure(App *app, const Arguments *arguments, Error *error)
{
    const char *config = arguments->text[OPTION_CONFIG];
    Places *places = &app->places;
    places_find(places);
    if ((config && !file_path(places->config, error, "%s", config)) ||
        !config_load(&app->settings, places->config, config != NULL, error))
        return false;
    apply_flags(&app->settings, arguments);
    app->newcomer = !file_exists(places->state);
    return true;
}

static bool run(Opener open, const Subcommand *command, const Arguments *arguments, Error *error)
{
    App *app = malloc(sizeof *app);
    if (!app)
        return error_system(error, "cannot start");
    app_init(app);
    const bool done = configure(app, arguments, error) &&
                      open(app, command->name, arguments, error) && loop_run(app, error);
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

/* With no terminal the game never begins, so it must leave no save behind. */
static bool play(App *app, Session *session, PlayOptions options, Error *error)
{
    const bool opened = tty_check(error) && play_open(app, session, options, error);
    session_close(session);
    return opened;
}

static bool open_game(App *app, const char *name, const Arguments *arguments, Error *error)
{
    Session session;
    return start_session(app, game_find(name), arguments, &session, error) &&
           play(app, &session, (PlayOptions){.record = arguments->text[OPTION_RECORD]}, error);
}

static bool reseat(const App *app, Session *session, const Arguments *arguments, Error *error)
{
    const OptionId options[SEATS_MAX] = {OPTION_RED, OPTION_BLUE};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const char *name = arguments->text[options[seat]];
        Pilot pilot;
        if (name && session->game->seat_count < SEATS_MAX)
            return error_usage(error, "--%s is for duels, and this save is of %s",
                               OPTIONS[options[seat]].name, session->game->name);
        if (name && (!pilot_parse(&pilot, session->game, name, error) ||
                     !session_seat(session, seat,
                                   pilot.kind == PILOT_PERSON ? app_person(app) : pilot, error)))
            return false;
    }
    return true;
}

static bool open_save(App *app, const char *name, const Arguments *arguments, Error *error)
{
    PlayOptions options = {.paused = true, .record = arguments->text[OPTION_RECORD]};
    char latest[FILE_PATH_SIZE];
    Session session;
    (void)name;
    if (arguments->word_count == 0) {
        Listing saves;
        shelf_list(&app->places, &SHELF_SAVES, &saves);
        if (saves.count == 0)
            return error_set(error, "there is no saved game; quitting one in the middle saves it");
        shelf_item_path(&saves, 0, latest);
        options.origin = latest;
    }
    const bool opened = save_load(&session, options.origin ? latest : arguments->words[0], error) &&
                        reseat(app, &session, arguments, error) &&
                        play(app, &session, options, error);
    session_close(&session);
    return opened;
}

static bool open_replay(App *app, const char *name, const Arguments *arguments, Error *error)
{
    (void)name;
    return viewer_open(app, arguments->words[0], error);
}

static bool open_menu(App *app, const char *name, const Arguments *arguments, Error *error)
{
    (void)name, (void)arguments, (void)error;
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

bool screen_resume(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_save, command, arguments, error);
}

bool screen_replay(const Subcommand *command, const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_CHECK])
        return headless_check_replay(arguments->words[0], error);
    return run(open_replay, command, arguments, error);
}
