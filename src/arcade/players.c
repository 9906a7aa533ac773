#include "arcade/players.h"

#include "arcade/names.h"
#include "arcade/tables.h"
#include "os/entropy.h"
#include "text/utf8.h"

#include <inttypes.h>

enum { PLAIN_SUGGESTIONS = 8, MAX_SUGGESTIONS = 100, REPLAYS_IN_LIMIT = 4 };

#define SELECT_PLAYERS                                                        \
    "SELECT id, name, banned, watchable, challengeable, joined, seen, bytes," \
    " (SELECT count(*) FROM keys WHERE player = players.id),"                 \
    " (SELECT sum(bytes) FROM entries WHERE player = players.id),"            \
    " (SELECT score FROM entries WHERE player = players.id"                   \
    "   AND board = (SELECT id FROM boards WHERE kind = 'rating')) FROM players "

static ArcadePlayer player_in(const Rows *rows)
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

static ArcadePlayer find(Database *database, Statement statement)
{
    ArcadePlayer player = {0};
    for (Rows rows = database_select(database, statement); rows_next(&rows);)
        player = player_in(&rows);
    return player;
}

ArcadePlayer players_with_id(Database *database, int64_t id)
{
    return find(database, SQL(SELECT_PLAYERS "WHERE id = ?", {sql_number(id)}));
}

ArcadePlayer players_with_key(Database *database, const char *key)
{
    return players_with_id(
        database,
        database_run(database, SQL("SELECT player FROM keys WHERE key = ?", {sql_text(key)})));
}

static int64_t holder_of(Database *database, const char *name)
{
    return database_run(database, SQL("SELECT id FROM players WHERE name = ?", {sql_text(name)}));
}

ArcadePlayer players_with_name(Database *database, const char *name)
{
    const ArcadePlayer player = players_with_id(database, holder_of(database, name));
    if (!player.id)
        database_fail(database, "no player is called `%.60s`", name);
    return player;
}

void players_list(Database *database, void (*visit)(void *context, const ArcadePlayer *player),
                  void *context)
{
    for (Rows rows = database_select(database, SQL(SELECT_PLAYERS "ORDER BY name"));
         rows_next(&rows);) {
        const ArcadePlayer player = player_in(&rows);
        visit(context, &player);
    }
}

void players_suggest_name(Database *database, char name[PLAYER_NAME_SIZE])
{
    for (int tries = 0; tries < MAX_SUGGESTIONS && (!name[0] || holder_of(database, name)); tries++)
        names_invent(entropy_seed(), tries >= PLAIN_SUGGESTIONS, name);
}

static void require_free_name(Database *database, int64_t id, const char *name)
{
    const int64_t holder = holder_of(database, name);
    Error fault;
    if (!names_check(name, &fault))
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
    /* A signup dated in the future comes from a wrong clock, and must not block others till then. */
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
    return add_key(database, holder_of(database, name), key);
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
    const int64_t id =
        database_run(database, SQL("SELECT player FROM links JOIN players ON id = player"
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
    const int64_t replay_bytes = limits_player_bytes(limits) / REPLAYS_IN_LIMIT;
    Paths paths = {.max_replay_bytes = replay_bytes < FILE_MAX_BYTES ? (size_t)replay_bytes : 0};
    utf8_format(paths.state, sizeof paths.state, PLAYERS_FOLDER "/%" PRId64, id);
    utf8_format(paths.config, sizeof paths.config, "%s/config", paths.state);
    return paths;
}
