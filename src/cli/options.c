#include "cli/options.h"

#include "contest/tournament.h"
#include "games/setup.h"
#include "os/batch.h"
#include "os/entropy.h"
#include "store/settings.h"
#include "text/choice.h"
#include "text/json.h"
#include "text/number.h"
#include "text/utf8.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

enum {
    FIRST_GETOPT_CODE = 256,
    NAME_SIZE = 64,
    MAX_TIMEOUT_MS = 86400000,
    MAX_IDLE_SECONDS = 86400,
};

const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_RED] = {"red", VALUE_TEXT, "PILOT", "who flies red (default: you)"},
    [OPTION_BLUE] = {"blue", VALUE_TEXT, "PILOT", "who flies blue (default: the menu's opponent)"},
    [OPTION_PILOT] = {"pilot", VALUE_TEXT, "PILOT",
                      "who flies the next seat; give it again for more"},
    [OPTION_SEED] = {"seed", VALUE_NUMBER, "N", "the first game's seed (default: a new one)", 0,
                     UINT64_MAX},
    [OPTION_ARENA] = {"arena", VALUE_TEXT, "NAME|FILE",
                      "built in or your own; in a contest, several"},
    [OPTION_ROUNDS] = {"rounds", VALUE_NUMBER, "N", "rounds to play (default: no end)", 1,
                       SETUP_MAX_ROUNDS},
    [OPTION_FIRST_TO] = {"first-to", VALUE_NUMBER, "N",
                         "play until one side has won so many rounds", 1, SETUP_MAX_ROUNDS},
    [OPTION_GUARD] = {"guard", VALUE_SWITCH, "on|off", "keep people from crashing (default: on)"},
    [OPTION_RULES] = {"rules", VALUE_TEXT, "NAME", "such as voyage in Asteroids, or hard in Melee"},
    [OPTION_SHIP] = {"ship", VALUE_TEXT, "NAME", "a voyage's ship; `catalog` lists them"},
    [OPTION_DIFFICULTY] = {"difficulty", VALUE_TEXT, "N",
                           "a voyage's level (default: 1, the easiest)"},
    [OPTION_PLAYERS] = {"players", VALUE_TEXT, "N",
                        "up to 8 in Melee (default: 6), 4 in hosted Asteroids"},
    [OPTION_DEMO] = {"demo", VALUE_NONE, NULL, "only watch, while pilots fly every seat"},
    [OPTION_LEVEL] = {"level", VALUE_TEXT, "NAME|FILE", "a built-in Bounce level, or your own"},
    [OPTION_DATE] = {"date", VALUE_TEXT, "DATE",
                     "that day's daily or voyage: YYYY-MM-DD, or `today`"},
    [OPTION_RECORD] = {"record", VALUE_TEXT, "FILE", "keep a replay there"},
    [OPTION_FROM] = {"from", VALUE_TEXT, "SAVE", "start from a saved game: a file, or `latest`"},
    [OPTION_NAME] = {"name", VALUE_TEXT, "NAME",
                     "yours in a room (default: login name) or a challenge"},
    [OPTION_WATCH] = {"watch", VALUE_NONE, NULL, "enter the room as a spectator"},
    [OPTION_GUESTS] = {"guests", VALUE_NONE, NULL, "let visitors play without a key or an account"},
    [OPTION_CHECK] = {"check", VALUE_NONE, NULL, "verify the replay, with no screen"},
    [OPTION_EXPORT] = {"export", VALUE_TEXT, "FILE", "write the replay there, as .cast or .svg"},
    [OPTION_START] = {"start", VALUE_TEXT, "SECONDS", "export from that time on"},
    [OPTION_END] = {"end", VALUE_TEXT, "SECONDS", "export up to that time"},
    [OPTION_SIZE] = {"size", VALUE_TEXT, "COLSxROWS", "the exported window (default: 80x24)"},
    [OPTION_BEAT] = {"beat", VALUE_TEXT, "SCORE", "the score that a challenge asks to beat"},
    [OPTION_PRINT] = {"print", VALUE_NONE, NULL, "print what the code holds, as its file"},
    [OPTION_GAME] = {"game", VALUE_TEXT, "GAME", "duel (the default), melee or asteroids"},
    [OPTION_LANGUAGE] = {"language", VALUE_TEXT, "python|c", "of the new pilot (default: python)"},
    [OPTION_GAMES] = {"games", VALUE_NUMBER, "N", "how many seeds to play", 1,
                      TOURNAMENT_MAX_SEEDS},
    [OPTION_JOBS] = {"jobs", VALUE_NUMBER, "N", "games to play at once", 1, BATCH_MAX_WORKERS},
    [OPTION_JSON] = {"json", VALUE_NONE, NULL, "print JSON"},
    [OPTION_CSV] = {"csv", VALUE_NONE, NULL, "print the standings as CSV, for a spreadsheet"},
    [OPTION_REPORT] = {"report", VALUE_TEXT, "DIR", "write a web page of the results there"},
    [OPTION_TIMEOUT] = {"timeout", VALUE_NUMBER, "MS",
                        "for a pilot's answer (default: 1000; 0: none)", 0, MAX_TIMEOUT_MS},
    [OPTION_BUDGET] = {"budget", VALUE_NUMBER, "MS",
                       "for all its answers in a game (default: no limit)", 0, MAX_TIMEOUT_MS},
    [OPTION_ROSTER] = {"roster", VALUE_TEXT, "FILE", "more pilots, one on each line"},
    [OPTION_ENTRANTS] = {"entrants", VALUE_TEXT, "DIR",
                         "more pilots: each folder that is in there"},
    [OPTION_TRUST] = {"trust", VALUE_NONE, NULL, "run folders with your rights, not confined"},
    [OPTION_ALLOW] = {"allow", VALUE_TEXT, "DIR", "let confined folders read this one too"},
    [OPTION_GAUNTLET] = {"gauntlet", VALUE_NONE, NULL,
                         "play only the first pilot against the others"},
    [OPTION_SPRT] = {"sprt", VALUE_TEXT, "ELO0,ELO1", "test whether the first pilot is the better"},
    [OPTION_RESULTS] = {"results", VALUE_TEXT, "FILE",
                        "keep each result there, and resume from it"},
    [OPTION_RECORD_DIR] = {"record-dir", VALUE_TEXT, "DIR", "keep a replay of every game there"},
    [OPTION_LOG_DIR] = {"log-dir", VALUE_TEXT, "DIR", "keep each pilot's standard error there"},
    [OPTION_LOOK] = {"look", VALUE_TEXT, "auto|rich|lean", "auto is rich unless the link is slow"},
    [OPTION_COLORS] = {"colors", VALUE_TEXT, "16|256|rgb", "the colours that the terminal has"},
    [OPTION_THEME] = {"theme", VALUE_TEXT, "NAME|FILE", "a built-in theme, or your own"},
    [OPTION_RATE] = {"rate", VALUE_NUMBER, "BYTES", "most bytes a second, for tmux on a slow link",
                     SETTINGS_MIN_RATE, SETTINGS_MAX_RATE},
    [OPTION_PREDICT] = {"predict", VALUE_SWITCH, "on|off",
                        "draw ahead to hide the link's delay (default: on)"},
    [OPTION_ASCII] = {"ascii", VALUE_NONE, NULL, "draw in plain ASCII, not braille"},
    [OPTION_NO_COLOR] = {"no-color", VALUE_NONE, NULL, "draw without colour"},
    [OPTION_FPS] = {"fps", VALUE_NUMBER, "N", "most frames a second (default: 30)", 1,
                    SETTINGS_MAX_FPS},
    [OPTION_NO_MOUSE] = {"no-mouse", VALUE_NONE, NULL, "leave the mouse to the terminal"},
    [OPTION_LEGACY_KEYS] = {"legacy-keys", VALUE_NONE, NULL,
                            "never ask the terminal for key releases"},
    [OPTION_CONFIG] = {"config", VALUE_TEXT, "FILE", "use this settings file"},
    [OPTION_KIOSK] = {"kiosk", VALUE_NONE, NULL, "for strangers: no commands, files or suspending"},
    [OPTION_IDLE] = {"idle", VALUE_NUMBER, "SECONDS", "drop a kiosk's idle visitor (default: 180)",
                     1, MAX_IDLE_SECONDS},
    [OPTION_HELP] = {"help", VALUE_NONE, NULL, "show help, for one command if it is named"},
    [OPTION_VERSION] = {"version", VALUE_NONE, NULL, "show the version"},
};

static bool add_to_list(const char *list[OPTION_MAX_REPEATS + 1], const Option *option,
                        const char *value, Error *error)
{
    int count = 0;
    while (list[count])
        count++;
    if (count == OPTION_MAX_REPEATS)
        return error_usage(error, "--%s is given too often; expected it at most %d times",
                           option->name, OPTION_MAX_REPEATS);
    list[count] = value;
    return true;
}

static bool store_value(Arguments *arguments, OptionId id, const char *value, Error *error)
{
    const Option *option = &OPTIONS[id];
    uint64_t *number = &arguments->number[id];
    arguments->text[id] = value ? value : "";
    value = arguments->text[id];
    if (option->kind == VALUE_TEXT && !*value)
        return error_usage(error, "--%s is empty; expected %s", option->name, option->value);
    if (id == OPTION_ARENA)
        return add_to_list(arguments->arenas, option, value, error);
    if (id == OPTION_ALLOW)
        return add_to_list(arguments->allowed, option, value, error);
    if (id == OPTION_PILOT)
        return add_to_list(arguments->pilots, option, value, error);
    if (option->kind == VALUE_SWITCH) {
        bool on = false;
        if (!choice_switch(value, &on))
            return error_usage(error, "--%s is `%s`; expected `on` or `off`", option->name, value);
        *number = on;
    }
    if (option->kind == VALUE_NUMBER &&
        (!number_parse_whole(value, number) || *number < option->min || *number > option->max))
        return error_usage(error,
                           "--%s is `%s`; expected a whole number from %" PRIu64 " to %" PRIu64,
                           option->name, value, option->min, option->max);
    return true;
}

static const char *nearest_option(const char *word, OptionSet among)
{
    const char *names[OPTION_COUNT + 1] = {0};
    char name[NAME_SIZE];
    const char *bare = word + strspn(word, "-");
    for (int i = 0, count = 0; i < OPTION_COUNT; i++)
        if (among >> i & 1)
            names[count++] = OPTIONS[i].name;
    utf8_format(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    return choice_nearest(names, name);
}

bool options_refuse(const char *word, OptionSet likely, Error *error)
{
    const char *nearest = nearest_option(word, likely);
    if (!nearest)
        nearest = nearest_option(word, UINT64_MAX);
    if (nearest)
        return error_usage(error, "unknown option `%.60s` (did you mean `--%s`?)", word, nearest);
    return error_usage(error, "unknown option `%.60s`; `spaceballs --help` lists them", word);
}

static bool refuse_value(const Option *option, Error *error)
{
    if (option->kind == VALUE_NONE)
        return error_usage(error, "--%s takes no value", option->name);
    return error_usage(error, "--%s needs a value: %s", option->name, option->value);
}

bool options_parse(Arguments *arguments, int argc, char **argv, Error *error)
{
    struct option table[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++)
        table[i] = (struct option){OPTIONS[i].name, OPTIONS[i].kind != VALUE_NONE, NULL,
                                   FIRST_GETOPT_CODE + i};
    *arguments = (Arguments){argv[0], .words = argv + 1};
    optind = 0;
    opterr = 0;
    /* The leading '-' makes getopt_long return each operand in turn as code 1, even under
     * POSIXLY_CORRECT. */
    for (int code, next = 1; (code = getopt_long(argc, argv, "-h", table, NULL)) >= 0;
         next = optind) {
        if (code == 1)
            argv[1 + arguments->word_count++] = optarg;
        else if (code == '?' && optopt >= FIRST_GETOPT_CODE)
            return refuse_value(&OPTIONS[optopt - FIRST_GETOPT_CODE], error);
        else if (code == '?')
            arguments->unknown = arguments->unknown ? arguments->unknown : argv[next];
        else if (!store_value(arguments,
                              code == 'h' ? OPTION_HELP : (OptionId)(code - FIRST_GETOPT_CODE),
                              optarg, error))
            return false;
        /* Any process can read our command line, and a pilot program must not learn the seed. */
        if (code == FIRST_GETOPT_CODE + OPTION_SEED)
            memset(optarg, '*', strlen(optarg));
    }
    for (int i = optind; i < argc; i++) /* the operands after "--" */
        argv[1 + arguments->word_count++] = argv[i];
    return true;
}

int options_int(const Arguments *arguments, OptionId option, int otherwise)
{
    return arguments->text[option] ? (int)arguments->number[option] : otherwise;
}

_Static_assert((int64_t)ENTROPY_MAX_SEED + TOURNAMENT_MAX_SEEDS <= JSON_MAX_SAFE_INTEGER,
               "without --seed, every seed of a contest is a plain number in JSON");

uint64_t options_seed(const Arguments *arguments)
{
    return arguments->text[OPTION_SEED] ? arguments->number[OPTION_SEED] : entropy_seed();
}

bool options_confined(const Arguments *arguments)
{
    return arguments->text[OPTION_KIOSK] || strcmp(arguments->command, "arcade") == 0;
}
