#include "cli/game_options.h"

#include "cli/pilot_name.h"
#include "games/mission.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "os/date.h"
#include "store/save.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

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
    if (name && !names)
        return error_usage(error, "--rules does not go with %s, which has one set of rules",
                           setup->game->name);
    setup->rule_set = name ? choice_find(names, name) : 0;
    return setup->rule_set >= 0 || choice_refuse(error, "rules", name, names);
}

static bool read_ship(Setup *setup, const char *name, Error *error)
{
    const GameVoyage *voyage = setup->game->voyage;
    char texts[CATALOG_MAX_ITEMS][SCHEMA_TEXT_SIZE];
    const char *names[CATALOG_MAX_ITEMS + 1] = {0};
    for (int i = 0; i < catalog_count(voyage, CATALOG_SHIPS); i++) {
        utf8_format(texts[i], sizeof texts[i], "%s", voyage->item(CATALOG_SHIPS, i).name);
        names[i] = texts[i];
    }
    setup->ship = name ? choice_find(names, name) : 0;
    return setup->ship >= 0 || choice_refuse(error, "ship", name, names);
}

static bool read_difficulty(Setup *setup, const char *text, Error *error)
{
    const int levels = catalog_count(setup->game->voyage, CATALOG_LEVELS);
    uint64_t level = 1;
    if (text && (!number_parse_whole(text, &level) || level < 1 || level > (uint64_t)levels))
        return error_usage(error, "--difficulty is `%.40s`; expected a whole number from 1 to %d",
                           text, levels);
    setup->difficulty = (int)level - 1;
    return true;
}

static bool read_day(Setup *setup, const Arguments *arguments, Error *error)
{
    static const OptionId settled[] = {OPTION_SEED, OPTION_SHIP, OPTION_DIFFICULTY};
    for (int i = 0; i < COUNT_OF(settled); i++)
        if (arguments->text[settled[i]])
            return error_usage(error, "--%s does not go with --date; the day settles it",
                               OPTIONS[settled[i]].name);
    if (!game_options_date(arguments, &setup->day, error))
        return false;
    const Setup of_day = voyage_of_day(setup->game, setup->day);
    setup->seed = of_day.seed;
    setup->ship = of_day.ship;
    setup->difficulty = of_day.difficulty;
    return true;
}

static bool refuse_without_voyage(const Setup *setup, OptionId option, Error *error)
{
    const Game *game = setup->game;
    if (!game->voyage)
        return error_usage(error, "--%s does not go with %s; it is for a voyage in %s",
                           OPTIONS[option].name, game->name,
                           registry_game_with(CAPABILITY_VOYAGE)->name);
    return error_usage(error, "--%s does not go with the %s rules; expected `--rules %s`",
                       OPTIONS[option].name, game->rule_sets[setup->rule_set],
                       game->rule_sets[game->voyage->rule_set]);
}

/* Any ship and any level may be asked for, whether or not play has opened it. */
static bool read_voyage(Setup *setup, const Arguments *arguments, Error *error)
{
    static const OptionId own[] = {OPTION_SHIP, OPTION_DIFFICULTY, OPTION_DATE};
    const Game *game = setup->game;
    if (!voyage_is_chosen(game, setup->rule_set)) {
        for (int i = 0; i < COUNT_OF(own); i++)
            if (arguments->text[own[i]])
                return refuse_without_voyage(setup, own[i], error);
        return true;
    }
    if (arguments->text[OPTION_DATE])
        return read_day(setup, arguments, error);
    return read_ship(setup, arguments->text[OPTION_SHIP], error) &&
           read_difficulty(setup, arguments->text[OPTION_DIFFICULTY], error);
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

bool game_options_rules(Setup *setup, const Arguments *arguments, Error *error)
{
    return read_seat_count(setup, arguments, error) &&
           read_rule_set(setup, arguments->text[OPTION_RULES], error) &&
           read_voyage(setup, arguments, error);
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
        game_options_rules(setup, arguments, error) &&
        read_pilots(setup->pilots, game, setup->seat_count, arguments, settings, error) &&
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
    return !text || choice_same(text, "today") || date_parse(text, date) ||
           error_usage(error,
                       "--date is `%.40s`; expected a day from 1970 on, as YYYY-MM-DD, or `today`",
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
