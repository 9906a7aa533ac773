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
static bool prepare_programs(Pilot *pilots, int count, const Game *game, const Arguments *arguments,
                             Error *error)
{
    static Entrants entrants;
    EntrantOptions options = game_options_entrants(arguments);
    options.game = game;
    for (int seat = 0; seat < count; seat++)
        if (pilots[seat].kind == PILOT_PROGRAM)
            return entrants_open(&entrants, pilots, count, options, error);
    return true;
}

/* The pilots that --pilot names, in order. */
typedef struct {
    Pilot pilots[MAX_SEATS];
    int count;
    bool has_person;
} NamedPilots;

static bool read_pilot(Pilot *pilot, const Game *game, const char *name, const Settings *settings,
                       Error *error)
{
    if (!pilot_parse(pilot, game, name, error))
        return false;
    if (pilot->kind == PILOT_PERSON) {
        pilot->text = PILOT_PERSON_NAME;
        pilot->guarded = pilot->guarded || settings->values[SETTING_GUARD];
        pilot->aim = settings->values[SETTING_AIM];
    }
    return true;
}

static bool read_named(NamedPilots *named, const Game *game, int seat_count,
                       const Arguments *arguments, const Settings *settings, Error *error)
{
    *named = (NamedPilots){0};
    for (const char *const *name = arguments->pilots; *name; name++) {
        if (named->count == seat_count)
            return error_usage(error, "--pilot is given too often; this game of %s has %d seat%s",
                               game->name, seat_count, plural(seat_count));
        Pilot *pilot = &named->pilots[named->count++];
        if (!read_pilot(pilot, game, *name, settings, error))
            return false;
        if (pilot->kind != PILOT_PERSON)
            continue;
        if (arguments->text[OPTION_DEMO])
            return error_usage(error, "`--pilot you` does not go with --demo, which only watches");
        if (named->has_person && !game_has(game, CAPABILITY_LADDER))
            return error_usage(error,
                               "`--pilot you` is given twice; to play with a friend, use "
                               "`spaceballs host %s`",
                               game->name);
        named->has_person = true;
    }
    return true;
}

/* Gives the named pilots the first of those seats, in order. */
static void seat_named(Pilot pilots[MAX_SEATS], const NamedPilots *named, SeatSet seats)
{
    for (int i = 0; i < named->count; i++) {
        const int seat = seats_first(seats);
        pilots[seat] = named->pilots[i];
        seats &= ~seat_bit(seat);
    }
}

/* Sets the pilots that --red and --blue name, and leaves the others alone. */
static bool read_sides(Pilot pilots[MAX_SEATS], const Game *game, int seat_count,
                       const Arguments *arguments, const Settings *settings, Error *error)
{
    for (int i = 0; i < COUNT_OF(SEAT_OPTIONS); i++) {
        const char *option = OPTIONS[SEAT_OPTIONS[i]].name;
        const char *name = arguments->text[SEAT_OPTIONS[i]];
        int seat = 0;
        if (!name)
            continue;
        if (arguments->text[OPTION_PILOT])
            return error_usage(error, "--%s does not go with --pilot; expected one or the other",
                               option);
        while (seat < seat_count && !choice_same(game->seats.names[seat], option))
            seat++;
        if (seat == seat_count)
            return error_usage(error, "--%s is for duels, and this save is of %s; expected --pilot",
                               option, game->name);
        if (!read_pilot(&pilots[seat], game, name, settings, error))
            return false;
    }
    return true;
}

/* Fills the seats of a new game, and adds seats if the named pilots need them. The player takes the
 * first, unless they only watch, have named their own seat, or the named pilots leave them none.
 * Where one flies alone, a named pilot flies in the player's place. */
static bool fill_seats(Setup *setup, const Arguments *arguments, const Settings *settings,
                       Error *error)
{
    const Game *game = setup->game;
    const int most = arguments->text[OPTION_PLAYERS] ? setup->seat_count : game->seats.max;
    Pilot *pilots = setup->pilots;
    NamedPilots named;
    if (!read_named(&named, game, most, arguments, settings, error) ||
        !read_sides(pilots, game, setup->seat_count, arguments, settings, error))
        return false;
    const bool seated = pilots[0].kind != PILOT_UNSET || named.has_person ||
                        (arguments->text[OPTION_BLUE] && pilots[1].kind == PILOT_PERSON);
    const bool watches = arguments->text[OPTION_DEMO] || named.count == most ||
                         (named.count > 0 && game->seats.usual == 1);
    const int first = !seated && !watches;
    if (first > 0)
        pilots[0] = settings_person(settings);
    seat_named(pilots, &named, seat_bit(MAX_SEATS) - seat_bit(first));
    setup->seat_count = int_max(setup->seat_count, first + named.count);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (pilots[seat].kind == PILOT_UNSET)
            pilots[seat] = settings_opponent(settings, game);
    return prepare_programs(pilots, setup->seat_count, game, arguments, error);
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
    const bool read = game_options_rules(setup, arguments, error) &&
                      map_file_open(map, game->maps, arena ? arena : arguments->text[OPTION_LEVEL],
                                    warnings, error);
    setup->map = map->source;
    return read && fill_seats(setup, arguments, settings, error) &&
           session_start(session, setup, error);
}

/* In a save, the named pilots take the seats that programs had, or else those that no person has.
 * If neither are enough, or if `you` is named, they take the seats from the first. */
static SeatSet seats_to_hand_over(const Session *session, const NamedPilots *named)
{
    const SeatSet all = seat_bit(session->seat_count) - 1;
    const SeatSet preferred[] = {session_programs(session), all & ~session_people(session)};
    for (int i = 0; !named->has_person && i < COUNT_OF(preferred); i++)
        if (seats_count(preferred[i]) >= named->count)
            return preferred[i];
    return all;
}

bool game_options_check_seat(const Session *session, int seat, Error *error)
{
    const Game *game = session->game;
    Report report = {0};
    if (game->contest && !session_over(session))
        game->contest->report(session->state, &report);
    return !report.seats[seat].gone ||
           error_set(error,
                     "%s has forfeited, so no pilot can take its seat; expected a save from before "
                     "that",
                     game->seats.names[seat]);
}

bool game_options_reseat(Session *session, const Arguments *arguments, const Settings *settings,
                         Error *error)
{
    const Game *game = session->game;
    Pilot pilots[MAX_SEATS] = {0};
    NamedPilots named;
    if (!arguments->text[OPTION_RED] && !arguments->text[OPTION_BLUE] &&
        !arguments->text[OPTION_PILOT])
        return true;
    if (session->attempt || session_is_challenge(session))
        return error_usage(error, "this save is of a mission, a daily or a challenge, which "
                                  "chooses its own pilots; expected no --pilot, --red or --blue");
    if (!read_named(&named, game, session->seat_count, arguments, settings, error))
        return false;
    seat_named(pilots, &named, seats_to_hand_over(session, &named));
    bool seated = read_sides(pilots, game, session->seat_count, arguments, settings, error) &&
                  prepare_programs(pilots, session->seat_count, game, arguments, error);
    for (int seat = 0; seated && seat < session->seat_count; seat++)
        seated = pilots[seat].kind == PILOT_UNSET ||
                 (game_options_check_seat(session, seat, error) &&
                  session_hand_over(session, seat, pilots[seat], error));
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
