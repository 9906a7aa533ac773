#include "cli/game_options.h"

#include "store/map_file.h"
#include "store/save_folder.h"
#include "text/choice.h"

static bool choose_pilots(const Settings *settings, const Game *game, const Arguments *arguments,
                          Pilot pilots[SEATS_MAX], Error *error)
{
    const char *names[SEATS_MAX] = {arguments->text[OPTION_RED], arguments->text[OPTION_BLUE]};
    if (arguments->text[OPTION_DEMO])
        names[0] = game->pilots[0]->name;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        /* With `--blue you` alone, the opponent takes red. */
        const bool person = seat == 0 && !(names[1] && choice_same(names[1], PILOT_PERSON_NAME));
        pilots[seat] =
            person ? pilot_person(false, false) : pilot_builtin(settings_opponent(settings));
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

bool launch_new(const App *app, const Game *game, const Arguments *arguments, Session *session,
                Error *error)
{
    Pilot pilots[SEATS_MAX];
    const char *arena = arguments->text[OPTION_ARENA];
    MapFile map = {0};
    Setup setup = {.seed = options_seed(arguments),
                   .rounds = options_int(arguments, OPTION_ROUNDS, 0)};
    *session = (Session){0};
    bool started = choose_pilots(&app->settings, game, arguments, pilots, error) &&
                   choose_rules(game, arguments->text[OPTION_RULES], &setup, error) &&
                   map_file_open(&map, game, arena ? arena : arguments->text[OPTION_LEVEL], error);
    setup.map = map.source;
    started = started && session_start(session, game, &setup, pilots, error);
    map_file_close(&map);
    if (!started)
        session_close(session);
    return started;
}

bool launch_latest_save(const App *app, char path[FILE_PATH_SIZE], Error *error)
{
    Listing saves;
    save_folder_list(&app->paths, &FOLDER_SAVES, &saves);
    if (saves.count == 0)
        return error_set(error, "there is no saved game; quitting one in the middle saves it");
    save_folder_item_path(&saves, 0, path);
    return true;
}

bool launch_reseat(const App *app, Session *session, const Arguments *arguments, Error *error)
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
