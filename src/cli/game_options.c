#include "cli/game_options.h"

#include "cli/pilot_name.h"
#include "games/mission.h"
#include "os/date.h"
#include "store/save.h"
#include "text/choice.h"
#include "text/number.h"

#include <string.h>

/* Each of these options has the name of the seat that it fills. */
static const OptionId SEAT_OPTIONS[] = {OPTION_RED, OPTION_BLUE};

EntrantOptions game_options_entrants(const Arguments *arguments)
{
    return (EntrantOptions){
        .trust = arguments->text[OPTION_TRUST],
        .checking = strcmp(arguments->command, "check") == 0,
        .allowed = arguments->allowed,
        .hidden = {arguments->text[OPTION_ENTRANTS], arguments->text[OPTION_LOG_DIR],
                   arguments->text[OPTION_RECORD_DIR], arguments->text[OPTION_RESULTS]},
    };
}

/* A command line seats programs once, and they may fly until the process ends. */
static bool prepare_programs(Pilot *pilots, int count, const Arguments *arguments, Error *error)
{
    static Entrants entrants;
    for (int seat = 0; seat < count; seat++)
        if (pilots[seat].kind == PILOT_PROGRAM)
            return entrants_open(&entrants, pilots, count, game_options_entrants(arguments), error);
    return true;
}

/* Sets the pilots that the options name, and leaves the others alone. */
static bool read_pilots(Pilot pilots[MAX_SEATS], const Game *game, int seat_count,
                        const Arguments *arguments, const Settings *settings, Error *error)
{
    for (int i = 0; i < COUNT_OF(SEAT_OPTIONS); i++) {
        const char *option = OPTIONS[SEAT_OPTIONS[i]].name;
        const char *name = arguments->text[SEAT_OPTIONS[i]];
        int seat = 0;
        if (!name)
            continue;
        while (seat < seat_count && !choice_same(game->seats.names[seat], option))
            seat++;
        if (seat == seat_count)
            return error_usage(error, "--%s is for duels, and this save is of %s", option,
                               game->name);
        if (!pilot_parse(&pilots[seat], game, name, error))
            return false;
        if (pilots[seat].kind == PILOT_PERSON) {
            pilots[seat].text = PILOT_PERSON_NAME;
            pilots[seat].guarded = pilots[seat].guarded || settings->values[SETTING_GUARD];
            pilots[seat].aim = settings->values[SETTING_AIM];
        }
    }
    return prepare_programs(pilots, seat_count, arguments, error);
}

/* The player takes the first seat, unless they only watch or have said `--blue you`. */
static void fill_seats(Setup *setup, const Arguments *arguments, const Settings *settings)
{
    const bool first_seat_free =
        arguments->text[OPTION_DEMO] ||
        (arguments->text[OPTION_BLUE] && setup->pilots[1].kind == PILOT_PERSON);
    if (setup->pilots[0].kind == PILOT_UNSET && !first_seat_free)
        setup->pilots[0] = settings_person(settings);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (setup->pilots[seat].kind == PILOT_UNSET)
            setup->pilots[seat] = settings_opponent(settings, setup->game);
}

static bool read_rule_set(Setup *setup, const char *name, Error *error)
{
    const char *const *names = setup->game->rule_sets;
    setup->rule_set = name ? choice_find(names, name) : 0;
    return setup->rule_set >= 0 || choice_refuse(error, "rules", name, names);
}

static bool read_seat_count(Setup *setup, const Arguments *arguments, Error *error)
{
    const GameSeats *seats = &setup->game->seats;
    const char *text = arguments->text[OPTION_PLAYERS];
    uint64_t count = (uint64_t)(setup->seat_count ? setup->seat_count : seats->usual);
    if (text && (!number_parse_whole(text, &count) || count < (uint64_t)seats->min ||
                 count > (uint64_t)seats->max))
        return error_usage(error, "--players is `%s`; expected a whole number from %d to %d", text,
                           seats->min, seats->max);
    setup->seat_count = (int)count;
    return true;
}

bool game_options_start(Session *session, Setup *setup, MapFile *map, const Arguments *arguments,
                        const Settings *settings, Warnings *warnings, Error *error)
{
    const Game *game = setup->game;
    const char *arena = arguments->text[OPTION_ARENA];
    *session = (Session){0};
    setup->rounds = options_int(arguments, OPTION_ROUNDS, 0);
    setup->first_to = options_int(arguments, OPTION_FIRST_TO, 0);
    const bool read =
        read_seat_count(setup, arguments, error) &&
        read_pilots(setup->pilots, game, setup->seat_count, arguments, settings, error) &&
        read_rule_set(setup, arguments->text[OPTION_RULES], error) &&
        map_file_open(map, game->maps, arena ? arena : arguments->text[OPTION_LEVEL], warnings,
                      error);
    setup->map = map->source;
    fill_seats(setup, arguments, settings);
    return read && session_start(session, setup, error);
}

bool game_options_reseat(Session *session, const Arguments *arguments, const Settings *settings,
                         Error *error)
{
    Pilot pilots[MAX_SEATS] = {0};
    if (session->attempt && (arguments->text[OPTION_RED] || arguments->text[OPTION_BLUE]))
        return error_usage(error, "this save is of a mission or a daily, which chooses its own "
                                  "pilots; expected neither --red nor --blue");
    bool seated =
        read_pilots(pilots, session->game, session->seat_count, arguments, settings, error);
    for (int seat = 0; seated && seat < session->seat_count; seat++)
        seated = pilots[seat].kind == PILOT_UNSET ||
                 session_hand_over(session, seat, pilots[seat], error);
    return seated;
}

bool game_options_mission(MapFile *mission, const Arguments *arguments, Error *error)
{
    static const GameMaps missions = {"mission", MISSION_FOLDER, "map"};
    return map_file_open(mission, &missions, arguments->word_count > 0 ? arguments->words[0] : NULL,
                         NULL, error);
}

bool game_options_date(const Arguments *arguments, int *date, Error *error)
{
    const char *text = arguments->text[OPTION_DATE];
    *date = date_today();
    return !text || date_parse(text, date) ||
           error_usage(error, "--date is `%.40s`; expected a day from 1970 on, as YYYY-MM-DD",
                       text);
}

/* A save that does not read matches, so that its damage is reported instead of skipped. */
static bool matches_filter(const char *path, SaveFilter filter)
{
    Session session;
    Error ignored;
    const bool matches = !save_load(&session, path, &ignored) ||
                         ((!filter.game || session.game == filter.game) &&
                          (!filter.shared || (session.game->sharing && !session.attempt)));
    session_close(&session);
    return matches;
}

static bool find_latest(const Paths *paths, SaveFilter filter, LatestSave *latest, Error *error)
{
    Listing saves;
    save_folder_list(paths, &FOLDER_SAVES, &saves);
    for (int i = 0; i < saves.count; i++) {
        save_folder_item_path(&saves, i, latest->path);
        latest->file = saves.items[i];
        latest->newest = i == 0;
        if (matches_filter(latest->path, filter))
            return true;
    }
    const char *wanted = filter.game ? filter.game->name : "game that can be hosted";
    return error_set(error, "there is no saved %s; quitting one in the middle saves it",
                     saves.count > 0 ? wanted : "game");
}

bool latest_save_load(const Paths *paths, const char *name, SaveFilter filter, LatestSave *latest,
                      Session *session, Error *error)
{
    if (strcmp(name, "latest") != 0)
        return save_load(session, name, error);
    return find_latest(paths, filter, latest, error) && save_load(session, latest->path, error);
}
