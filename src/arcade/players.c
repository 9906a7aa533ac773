#include "arcade/players.h"

#include "arcade/login.h"
#include "arcade/tables.h"
#include "engine/rng.h"
#include "games/registry.h"
#include "os/entropy.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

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

static bool is_used_by_game(const char *name)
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
    return !is_used_by_game(name) || error_set(error, "the game itself uses the name %s", name);
}

/* Names with which a stranger could pass for somebody in charge. */
static const char *const OFFICIAL_NAMES[] = {
    "admin",    "administrator", "arcade",   "guest", "mod",    "moderator",
    "official", "operator",      "owner",    "root",  "server", "spaceballs",
    "staff",    "support",       "sysadmin", "sysop", "system", NULL};

/* Writes the name in the form that is compared: without case, dashes or a number at its end, and
 * with one letter for all the characters that look like it. */
static void normalise_name(const char *name, char out[PLAYER_NAME_SIZE])
{
    static const char alike[] = "01l3457";
    static const char letters[] = "oiieast";
    size_t length = strlen(name);
    while (length > 0 && !is_letter((unsigned char)name[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++) {
        const char character = (char)tolower((unsigned char)name[i]);
        const char *found = strchr(alike, character);
        if (character != '-' && character != '_')
            *out++ = (char)(found ? letters[found - alike] : character);
    }
    *out = '\0';
}

static bool looks_like(const char *name, const char *other)
{
    char first[PLAYER_NAME_SIZE];
    char second[PLAYER_NAME_SIZE];
    normalise_name(name, first);
    normalise_name(other, second);
    return strcmp(first, second) == 0;
}

void players_require_unreserved(Database *database, const char *name, const Limits *limits)
{
    Error ignored; /* a name that is not valid is refused for that */
    bool reserved = false;
    if (!players_check_name(name, &ignored))
        return;
    for (const char *const *official = OFFICIAL_NAMES; *official; official++)
        reserved = reserved || looks_like(name, *official);
    for (int i = 0; i < limits->reserved_count; i++)
        reserved = reserved || looks_like(name, limits->reserved[i].name);
    if (reserved)
        database_fail(database, "the name %s is reserved", name);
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

enum {
    LINK_SECONDS = 60 * PLAYERS_LINK_MINUTES,
    INVITATION_SECONDS = 86400 * PLAYERS_INVITATION_DAYS
};

#define OF_RATING(column)                                        \
    " (SELECT " column " FROM entries WHERE player = players.id" \
    "   AND board = (SELECT id FROM boards WHERE kind = 'rating'))"
#define SELECT_PLAYERS                                                        \
    "SELECT id, name, banned, watchable, challengeable, joined, seen, bytes," \
    " (SELECT count(*) FROM keys WHERE player = players.id),"                 \
    " (SELECT sum(bytes) FROM entries WHERE player = players.id)," OF_RATING( \
        "score") "," OF_RATING("at") " FROM players "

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
                           .rating = (int)rows_number(rows, 10),
                           .rated_at = rows_number(rows, 11)};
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

ArcadePlayer players_require_open(Database *database, int64_t id)
{
    const ArcadePlayer player = players_with_id(database, id);
    if (!player.id || player.banned)
        database_fail(database, "the account has been closed");
    return player;
}

static int64_t id_with_key(Database *database, const char *key)
{
    return database_run(database, SQL("SELECT player FROM keys WHERE key = ?", {sql_text(key)}));
}

/* An earlier release stored certificates whole. Their types sort just after the plain key's, and if
 * the key has several accounts, the last one used is taken. */
static int64_t id_with_stored_certificate(Database *database, const char *plain_key)
{
    char type[SCHEMA_TEXT_SIZE];
    int64_t id = 0;
    utf8_format(type, sizeof type, "%.*s-cert", (int)strcspn(plain_key, "@ "), plain_key);
    Rows rows = database_select(database,
                                SQL("SELECT key, player FROM keys CROSS JOIN players ON id = player"
                                    " WHERE key > ?1 AND key < ?1 || '~' ORDER BY seen",
                                    {sql_text(type)}));
    while (rows_next(&rows)) {
        Buffer stored = {0};
        login_key_plain(rows_text(&rows, 0), &stored);
        if (strcmp(buffer_text(&stored), plain_key) == 0)
            id = rows_number(&rows, 1);
        buffer_free(&stored);
    }
    return id;
}

ArcadePlayer players_with_key(Database *database, const char *key)
{
    Buffer plain = {0};
    login_key_plain(key, &plain);
    int64_t id = id_with_key(database, key);
    if (!id)
        id = id_with_key(database, buffer_text(&plain));
    if (!id)
        id = id_with_stored_certificate(database, buffer_text(&plain));
    buffer_free(&plain);
    return players_with_id(database, id);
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
    Buffer plain = {0};
    login_key_plain(key, &plain);
    database_run(database, SQL("INSERT INTO keys VALUES (?, ?)",
                               {sql_text(buffer_text(&plain)), sql_number(id)}));
    buffer_free(&plain);
    return players_with_id(database, id);
}

static int64_t add_player(Database *database, const char *name)
{
    require_free_name(database, 0, name);
    database_run(database, SQL("INSERT INTO players (name, joined, seen) VALUES (?1, ?2, ?2)",
                               {sql_text(name), tables_now()}));
    return id_with_name(database, name);
}

ArcadePlayer players_register(Database *database, const char *key, const char *name)
{
    const ArcadePlayer known = players_with_key(database, key);
    return known.id ? known : add_key(database, add_player(database, name), key);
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

static JoinCode offer_code(Database *database, int64_t id, int seconds)
{
    JoinCode code;
    Error fault;
    if (!join_code_generate(&code, &fault))
        database_fail(database, "%s", fault.message);
    database_run(database,
                 SQL("REPLACE INTO links VALUES (?, ?, ? + ?)",
                     {sql_number(id), sql_text(code.text), tables_now(), sql_number(seconds)}));
    return code;
}

JoinCode players_offer_link(Database *database, int64_t id)
{
    if (players_with_id(database, id).key_count >= PLAYERS_MAX_KEYS)
        database_fail(database, "an account has at most %d keys", PLAYERS_MAX_KEYS);
    return offer_code(database, id, LINK_SECONDS);
}

JoinCode players_invite(Database *database, const char *name)
{
    const ArcadePlayer known = players_with_id(database, id_with_name(database, name));
    const bool invited = known.id && known.key_count == 0;
    return offer_code(database, invited ? known.id : add_player(database, name),
                      INVITATION_SECONDS);
}

ArcadePlayer players_link(Database *database, const char *key, const JoinCode *code)
{
    /* A code that would last longer than its kind does was made under a wrong clock. */
    const int64_t id = database_run(
        database,
        SQL("SELECT player FROM links JOIN players ON id = player"
            " WHERE code = ? AND NOT banned AND expires - ? BETWEEN 1 AND"
            " CASE WHEN EXISTS (SELECT 1 FROM keys WHERE keys.player = id) THEN ? ELSE ? END",
            {sql_text(code->text), tables_now(), sql_number(LINK_SECONDS),
             sql_number(INVITATION_SECONDS)}));
    if (!id)
        database_fail(database, "that code is wrong, used, or too old");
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
