#include "arcade/players.h"

#include "arcade/tables.h"
#include "engine/rng.h"
#include "games/registry.h"
#include "os/entropy.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char PUBLIC_KEY_PREFIX[] = "publickey ";

static const char *word_end(const char *word, const char *end)
{
    while (word < end && (unsigned char)*word < 0x80 && isgraph((unsigned char)*word))
        word++;
    return word;
}

static bool parse_type_and_key(const char *type, const char *end, char key[LOGIN_KEY_SIZE])
{
    const char *gap = word_end(type, end);
    if (gap == type || gap == end || *gap != ' ')
        return false;
    const char *last = word_end(gap + 1, end);
    if (last == gap + 1 || last - type >= LOGIN_KEY_SIZE ||
        (last < end && !isspace((unsigned char)*last)))
        return false;
    utf8_format(key, LOGIN_KEY_SIZE, "%.*s", (int)(last - type), type);
    return true;
}

bool login_key_parse(Source source, char key[LOGIN_KEY_SIZE], Error *error)
{
    const char *end = source.text + source.size;
    key[0] = '\0';
    for (const char *line = source.text; line;) {
        if ((size_t)(end - line) >= strlen(PUBLIC_KEY_PREFIX) &&
            memcmp(line, PUBLIC_KEY_PREFIX, strlen(PUBLIC_KEY_PREFIX)) == 0)
            return parse_type_and_key(line + strlen(PUBLIC_KEY_PREFIX), end, key) ||
                   error_set(error, "%s: expected `publickey TYPE BASE64`", source.name);
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
    return true;
}

bool login_key_load(char key[LOGIN_KEY_SIZE], Error *error)
{
    const char *path = getenv("SSH_USER_AUTH");
    Buffer text = {0};
    const bool loaded = (!path || !path[0] || file_read(path, &text, error)) &&
                        login_key_parse(file_source("SSH_USER_AUTH", &text), key, error);
    buffer_free(&text);
    return loaded || error_prefix(error, "cannot tell who you are");
}

enum { MIN_NAME_LENGTH = 2, NAME_NUMBER_COUNT = 10000 };

/* An adjective has at most five letters and a noun at most seven, so that any pair fits in a name.
 */
static const char *const ADJECTIVES[] = {"Amber", "Bold",  "Brisk", "Calm",  "Dark",  "Deft",
                                         "Eager", "Far",   "Fleet", "Gold",  "Iron",  "Jade",
                                         "Keen",  "Lone",  "Lucky", "Lunar", "Neon",  "Polar",
                                         "Quick", "Rapid", "Sly",   "Solar", "Swift", "Wild"};
static const char *const NOUNS[] = {"Aurora", "Beacon", "Comet", "Corona", "Dynamo", "Eclipse",
                                    "Falcon", "Flare",  "Halo",  "Ion",    "Meteor", "Moon",
                                    "Nebula", "Nova",   "Orbit", "Photon", "Probe",  "Pulsar",
                                    "Quasar", "Rocket", "Rover", "Spark",  "Vector", "Zenith"};

static bool is_letter(uint32_t code)
{
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
}

bool players_allow_in_name(uint32_t code)
{
    return is_letter(code) || (code >= '0' && code <= '9') || code == '-' || code == '_';
}

static bool is_reserved(const char *name)
{
    bool reserved = choice_same(name, PILOT_PERSON_NAME) || choice_same(name, "guest");
    for (int i = 0; GAMES[i]; i++)
        reserved = reserved || game_find_pilot(GAMES[i], name);
    return reserved;
}

bool players_check_name(const char *name, Error *error)
{
    size_t length = 0;
    while (players_allow_in_name((unsigned char)name[length]))
        length++;
    if (name[length] || length < MIN_NAME_LENGTH || length > PLAYER_NAME_LENGTH ||
        !is_letter((unsigned char)name[0]))
        return error_set(error, "a name is %d to %d letters, digits, - or _, with a letter first",
                         MIN_NAME_LENGTH, PLAYER_NAME_LENGTH);
    return !is_reserved(name) || error_set(error, "the game itself uses the name %s", name);
}

void players_invent_name(uint64_t seed, bool numbered, char out[PLAYER_NAME_SIZE])
{
    Rng rng = {seed};
    const char *adjective = ADJECTIVES[rng_below(&rng, COUNT_OF(ADJECTIVES))];
    const char *noun = NOUNS[rng_below(&rng, COUNT_OF(NOUNS))];
    if (numbered)
        utf8_format(out, PLAYER_NAME_SIZE, "%s%d", noun, rng_below(&rng, NAME_NUMBER_COUNT));
    else
        utf8_format(out, PLAYER_NAME_SIZE, "%s%s", adjective, noun);
}

enum { UNNUMBERED_SUGGESTIONS = 8, MAX_SUGGESTIONS = 100, MIN_REPLAYS_IN_QUOTA = 4 };

#define SELECT_PLAYERS                                                        \
    "SELECT id, name, banned, watchable, challengeable, joined, seen, bytes," \
    " (SELECT count(*) FROM keys WHERE player = players.id),"                 \
    " (SELECT sum(bytes) FROM entries WHERE player = players.id),"            \
    " (SELECT score FROM entries WHERE player = players.id"                   \
    "   AND board = (SELECT id FROM boards WHERE kind = 'rating')) FROM players "

static ArcadePlayer read_player(const Rows *rows)
{
    ArcadePlayer player = {.id = rows_number(rows, 0),
                           .banned = rows_number(rows, 2),
                           .watchable = rows_number(rows, 3),
                           .challengeable = rows_number(rows, 4),
                           .joined = rows_number(rows, 5),
                           .seen = rows_number(rows, 6),
                           .bytes = rows_number(rows, 7),
                           .key_count = (int)rows_number(rows, 8),
                           .entry_bytes = rows_number(rows, 9),
                           .rating = (int)rows_number(rows, 10)};
    utf8_format(player.name, sizeof player.name, "%s", rows_text(rows, 1));
    return player;
}

static ArcadePlayer select_player(Database *database, Statement statement)
{
    ArcadePlayer player = {0};
    for (Rows rows = database_select(database, statement); rows_next(&rows);)
        player = read_player(&rows);
    return player;
}

ArcadePlayer players_with_id(Database *database, int64_t id)
{
    return select_player(database, SQL(SELECT_PLAYERS "WHERE id = ?", {sql_number(id)}));
}

ArcadePlayer players_with_key(Database *database, const char *key)
{
    return players_with_id(
        database,
        database_run(database, SQL("SELECT player FROM keys WHERE key = ?", {sql_text(key)})));
}

static int64_t id_with_name(Database *database, const char *name)
{
    return database_run(database, SQL("SELECT id FROM players WHERE name = ?", {sql_text(name)}));
}

ArcadePlayer players_with_name(Database *database, const char *name)
{
    const ArcadePlayer player = players_with_id(database, id_with_name(database, name));
    if (!player.id)
        database_fail(database, "no player is called `%.60s`", name);
    return player;
}

void players_list(Database *database, void (*visit)(void *context, const ArcadePlayer *player),
                  void *context)
{
    for (Rows rows = database_select(database, SQL(SELECT_PLAYERS "ORDER BY name"));
         rows_next(&rows);) {
        const ArcadePlayer player = read_player(&rows);
        visit(context, &player);
    }
}

void players_suggest_name(Database *database, char name[PLAYER_NAME_SIZE])
{
    for (int tries = 0; tries < MAX_SUGGESTIONS && (!name[0] || id_with_name(database, name));
         tries++)
        players_invent_name(entropy_seed(), tries >= UNNUMBERED_SUGGESTIONS, name);
}

static void require_free_name(Database *database, int64_t id, const char *name)
{
    const int64_t holder = id_with_name(database, name);
    Error fault;
    if (!players_check_name(name, &fault))
        database_fail(database, "%s", fault.message);
    else if (holder && holder != id)
        database_fail(database, "the name %s is taken", name);
}

static ArcadePlayer add_key(Database *database, int64_t id, const char *key)
{
    database_run(database, SQL("INSERT INTO keys VALUES (?, ?)", {sql_text(key), sql_number(id)}));
    return players_with_id(database, id);
}

static void count_signup(Database *database, const Limits *limits)
{
    /* A signup dated in the future comes from a wrong clock, and must not block others till then.
     */
    database_run(database, SQL("DELETE FROM signups WHERE abs(at - ?) >= 3600", {tables_now()}));
    if (database_run(database, SQL("SELECT count(*) FROM signups")) >= limits->accounts_per_hour)
        database_fail(database, "this arcade takes %d new account%s an hour; try again later",
                      limits->accounts_per_hour, plural(limits->accounts_per_hour));
    database_run(database, SQL("INSERT INTO signups VALUES (?)", {tables_now()}));
}

ArcadePlayer players_register(Database *database, const char *key, const char *name,
                              const Limits *limits)
{
    const ArcadePlayer known = players_with_key(database, key);
    if (known.id)
        return known;
    require_free_name(database, 0, name);
    count_signup(database, limits);
    database_run(database, SQL("INSERT INTO players (name, joined, seen) VALUES (?1, ?2, ?2)",
                               {sql_text(name), tables_now()}));
    return add_key(database, id_with_name(database, name), key);
}

void players_rename(Database *database, int64_t id, const char *name)
{
    require_free_name(database, id, name);
    database_run(database,
                 SQL("UPDATE players SET name = ? WHERE id = ?", {sql_text(name), sql_number(id)}));
}

void players_set_privacy(Database *database, int64_t id, bool watchable, bool challengeable)
{
    database_run(database, SQL("UPDATE players SET watchable = ?, challengeable = ? WHERE id = ?",
                               {sql_number(watchable), sql_number(challengeable), sql_number(id)}));
}

void players_set_banned(Database *database, int64_t id, bool banned)
{
    database_run(database, SQL("UPDATE players SET banned = ? WHERE id = ?",
                               {sql_number(banned), sql_number(id)}));
}

void players_remove(Database *database, int64_t id)
{
    database_run(database, SQL("DELETE FROM players WHERE id = ?", {sql_number(id)}));
}

JoinCode players_offer_link(Database *database, int64_t id)
{
    JoinCode code;
    Error fault;
    if (!join_code_generate(&code, &fault))
        database_fail(database, "%s", fault.message);
    if (players_with_id(database, id).key_count >= PLAYERS_MAX_KEYS)
        database_fail(database, "an account has at most %d keys", PLAYERS_MAX_KEYS);
    database_run(database, SQL("REPLACE INTO links VALUES (?, ?, ? + 60 * ?)",
                               {sql_number(id), sql_text(code.text), tables_now(),
                                sql_number(PLAYERS_LINK_MINUTES)}));
    return code;
}

ArcadePlayer players_link(Database *database, const char *key, const JoinCode *code)
{
    const int64_t id = database_run(
        database, SQL("SELECT player FROM links JOIN players ON id = player"
                      " WHERE code = ? AND expires - ? BETWEEN 1 AND 60 * ? AND NOT banned",
                      {sql_text(code->text), tables_now(), sql_number(PLAYERS_LINK_MINUTES)}));
    if (!id)
        database_fail(database, "that code is wrong, used, or more than %d minutes old",
                      PLAYERS_LINK_MINUTES);
    if (players_with_key(database, key).id)
        database_fail(database, "this key has an account already; connect again to enter it");
    database_run(database, SQL("DELETE FROM links WHERE player = ?", {sql_number(id)}));
    return add_key(database, id, key);
}

Paths players_paths(int64_t id, const Limits *limits)
{
    const int64_t replay_bytes = limits_player_bytes(limits) / MIN_REPLAYS_IN_QUOTA;
    Paths paths = {.max_replay_bytes = replay_bytes < FILE_MAX_BYTES ? (size_t)replay_bytes : 0};
    utf8_format(paths.state, sizeof paths.state, PLAYERS_FOLDER "/%" PRId64, id);
    utf8_format(paths.config, sizeof paths.config, "%s/config", paths.state);
    return paths;
}
