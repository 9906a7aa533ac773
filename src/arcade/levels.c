#include "arcade/levels.h"

#include "arcade/players.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Numbers are compared in hundredths, so a nudge that nobody could see makes no new level. */
enum { HASH_STEPS = 100 };

enum { DAY_SECONDS = 86400, NUMBER_TEXT_SIZE = 24 };

#define TURNED_OFF "this arcade's operator has turned publishing off"

static const Game *level_game(void)
{
    return document_map_game(DOCUMENT_LEVEL);
}

/* Examining a level. */

static long rounded_value(const Field *field, const char *item)
{
    double value;
    if (field->type != FIELD_REAL)
        return schema_int_at(item + field->offset);
    memcpy(&value, item + field->offset, sizeof value);
    return lround(value * HASH_STEPS);
}

/* Each pair of values is a point. Their hashes are added, so a stroke's ends may be swapped. */
static uint64_t hash_line(const SchemaLine *line, const char *data, int index)
{
    const char *item = data + schema_item_offset(line, index);
    uint64_t sum = 0;
    for (const Field *field = line->fields; field->name; field += field[1].name ? 2 : 1) {
        char point[2 * NUMBER_TEXT_SIZE];
        utf8_format(point, sizeof point, "%ld %ld", rounded_value(field, item),
                    field[1].name ? rounded_value(field + 1, item) : 0);
        sum += rng_hash(0, point);
    }
    return rng_hash(sum, line->keyword);
}

static bool is_part(const MapEditing *editing, const char *keyword)
{
    for (const MapPart *part = editing->parts; part->keyword; part++)
        if (strcmp(part->keyword, keyword) == 0)
            return true;
    return false;
}

/* The hashes of lines are added, so their order does not count. Nor does a line that states a
 * default, so that a later release's new setting changes no stored hash. */
static void hash_lines(const GameMaps *maps, const char *data, const char *defaults,
                       LevelCandidate *candidate)
{
    for (const SchemaLine *line = maps->editing->schema; line->keyword; line++) {
        if (strcmp(line->keyword, maps->solutions->keyword) == 0 ||
            strcmp(line->keyword, "par") == 0)
            continue;
        for (int i = 0; i < schema_line_count(line, data); i++) {
            const uint64_t hash = hash_line(line, data, i);
            if (!line->stride && hash == hash_line(line, defaults, 0))
                continue;
            candidate->rules_hash += hash;
            candidate->layout_hash += is_part(maps->editing, line->keyword) ? hash : 0;
        }
    }
}

static bool hash_level(const GameMaps *maps, Source source, LevelCandidate *candidate, Error *error)
{
    const MapEditing *editing = maps->editing;
    char *data = calloc(2, editing->size);
    Reader reader;
    if (!data)
        return error_system(error, "%s", source.name);
    editing->defaults(data);
    editing->defaults(data + editing->size);
    reader_start_typed(&reader, source, error);
    const bool read = reader_header(&reader, maps->kind, editing->version, false) &&
                      schema_read_typed(editing->schema, data, &reader);
    if (read)
        hash_lines(maps, data, data + editing->size, candidate);
    free(data);
    return read;
}

/* A level that reads has only keywords and numbers outside its comments. So what is left holds no
 * words of a stranger's that the operator would have to look for. */
static void copy_without_comments(Source source, Buffer *out)
{
    Reader reader;
    Error ignored; /* the level has been read before */
    reader_start_typed(&reader, source, &ignored);
    while (reader_next(&reader))
        for (int i = 0; i < reader.count; i++)
            buffer_printf(out, "%s%c", reader.words[i], i + 1 < reader.count ? ' ' : '\n');
}

/* Cuts the name to `size` bytes, with single spaces between its words. A game would take a slash
 * for the end of a folder's name. */
static void tidy_name(const char *name, char *out, size_t size)
{
    out[0] = '\0';
    for (bool gap = false; *name;) {
        char letter[UTF8_MAX_BYTES + 1];
        const uint32_t code = utf8_next(&name);
        if (code == ' ' || code == '/' || !utf8_printable(code)) {
            gap = out[0];
            continue;
        }
        utf8_encode(code, letter);
        if (strlen(out) + gap + strlen(letter) >= size)
            break;
        utf8_append(out, size, "%s%s", gap ? " " : "", letter);
        gap = false;
    }
    if (utf8_width(out) == 0)
        utf8_format(out, size, "level");
}

static bool check_solved(const GameMaps *maps, Source source, int par, Error *error)
{
    Warnings warnings = {0};
    const int score = maps->solutions->play(source, NULL, error);
    if (score == 0)
        return error_prefix(error, "finish the level in the editor first");
    if (score > par)
        return error_set(error, "its solution takes %d %ss, and its par is %d", score,
                         level_game()->score_unit, par);
    maps->review(source, &warnings);
    return warnings.count == 0 || error_set(error, "%s", warnings.first[0].message);
}

static bool check_not_built_in(const GameMaps *maps, uint64_t rules_hash, Error *error)
{
    const Source *built_in;
    for (int i = 0; (built_in = assets_at(maps->folder, i)); i++) {
        LevelCandidate other = {0};
        if (hash_level(maps, *built_in, &other, error) && other.rules_hash == rules_hash)
            return error_set(error, "it plays the same as the built-in level %s", built_in->name);
    }
    return true;
}

bool levels_examine(LevelCandidate *candidate, const Document *level, const Limits *limits,
                    Error *error)
{
    const GameMaps *maps = level_game()->maps;
    const Source source = document_source(level);
    Document *tidy = &candidate->document;
    if (!limits_allow_publishing(limits))
        return error_set(error, TURNED_OFF);
    if (level->kind != DOCUMENT_LEVEL)
        return error_set(error, "only a level can be published");
    if (!hash_level(maps, source, candidate, error))
        return false;
    tidy_name(level->name, tidy->name, LEVELS_NAME_SIZE);
    copy_without_comments(source, &tidy->text);
    if (tidy->text.size > (size_t)limits->level_bytes)
        return error_set(error, "it takes %zu bytes, and a level here may take %d", tidy->text.size,
                         limits->level_bytes);
    candidate->par = maps->par(source);
    return check_solved(maps, source, candidate->par, error) &&
           check_not_built_in(maps, candidate->rules_hash, error);
}

/* Reading what is published. */

#define FROM_LEVELS " FROM levels CROSS JOIN players ON players.id = levels.player "
#define SELECT_LEVELS \
    "SELECT levels.id, levels.player, levels.name, players.name, banned, par, at" FROM_LEVELS

static int read_levels(Database *database, Statement statement, PublishedLevel *levels)
{
    int count = 0;
    if (!tables_has(database, "levels"))
        return 0;
    for (Rows rows = database_select(database, statement); rows_next(&rows); count++) {
        PublishedLevel *level = &levels[count];
        *level = (PublishedLevel){rows_number(&rows, 0), rows_number(&rows, 1),
                                  .hidden = rows_number(&rows, 4),
                                  .par = (int)rows_number(&rows, 5), .at = rows_number(&rows, 6)};
        utf8_format(level->name, sizeof level->name, "%s", rows_text(&rows, 2));
        utf8_format(level->maker, sizeof level->maker, "%s", rows_text(&rows, 3));
        level->board = board_named(BOARD_LEVEL, level_game(), level->name);
        level->board.id = boards_find(database, &level->board);
    }
    return count;
}

/* The statement must select one level at most. */
static PublishedLevel select_level(Database *database, Statement statement)
{
    PublishedLevel level = {0};
    read_levels(database, statement, &level);
    return level;
}

int levels_list(Database *database, LevelQuery query, PublishedLevel *levels, int max_count)
{
    return read_levels(
        database,
        SQL(SELECT_LEVELS
            "WHERE (?1 OR NOT banned) AND ?2 IN (0, levels.player) ORDER BY CASE WHEN ?3 THEN"
            " (SELECT count(*) FROM boards CROSS JOIN entries ON board = boards.id"
            "  WHERE kind = 'level' AND game = ?4 AND boards.name = levels.name"
            "  AND entries.player NOT IN (SELECT id FROM players WHERE banned))"
            " END DESC, levels.id DESC LIMIT ?5 OFFSET ?6",
            {sql_number(query.with_hidden), sql_number(query.maker),
             sql_number(query.most_played_first), sql_text(level_game()->name),
             sql_number(max_count), sql_number(query.skipped)}),
        levels);
}

int levels_count(Database *database)
{
    return tables_has(database, "levels")
               ? (int)database_run(database, SQL("SELECT count(*)" FROM_LEVELS "WHERE NOT banned"))
               : 0;
}

PublishedLevel levels_read(Database *database, int64_t id, Buffer *text)
{
    const PublishedLevel level =
        select_level(database, SQL(SELECT_LEVELS "WHERE levels.id = ?", {sql_number(id)}));
    if (!level.id)
        database_fail(database, "no published level has the number %" PRId64, id);
    Rows rows =
        database_select(database, SQL("SELECT text FROM levels WHERE id = ?", {sql_number(id)}));
    while (rows_next(&rows))
        if (text)
            buffer_put(text, rows_text(&rows, 0));
    return level;
}

PublishedLevel levels_find_played(Database *database, const char *outcome_board)
{
    return select_level(database, SQL(SELECT_LEVELS "WHERE outcome = ? AND NOT banned LIMIT 1",
                                      {sql_text(outcome_board)}));
}

bool levels_start(Session *session, Setup setup, const PublishedLevel *level, const Buffer *text,
                  Error *error)
{
    char file[LEVELS_NAME_SIZE + 2 * NUMBER_TEXT_SIZE];
    utf8_format(file, sizeof file, "%s #%" PRId64 ".%s", level->name, level->id,
                DOCUMENT_KINDS[DOCUMENT_LEVEL]);
    const Source map = file_source(file, text);
    setup.game = level_game();
    setup.map = &map;
    return session_start(session, &setup, error);
}

/* The session is zeroed if the transaction has failed. */
static void start_stored(Database *database, int64_t id, int revision, Session *session)
{
    Buffer text = {0};
    Error fault;
    const PublishedLevel level = levels_read(database, id, &text);
    *session = (Session){0};
    if (!database->failed &&
        !levels_start(session, (Setup){.revision = revision}, &level, &text, &fault))
        database_fail(database, "%s", fault.message);
    buffer_free(&text);
}

void levels_require_start(Database *database, const Board *board, uint64_t hash)
{
    const PublishedLevel level =
        select_level(database, SQL(SELECT_LEVELS "WHERE levels.name = ? AND NOT banned",
                                   {sql_text(board->name)}));
    Session fresh;
    if (!level.id)
        database_fail(database, "that level is no longer published");
    start_stored(database, level.id, board->revision, &fresh);
    if (fresh.game && session_hash(&fresh) != hash)
        database_fail(database, "its replay is not of the level that is published");
    session_close(&fresh);
}

/* Publishing and withdrawing. */

static void require_new(Database *database, const LevelCandidate *candidate)
{
    const PublishedLevel same =
        select_level(database, SQL(SELECT_LEVELS "WHERE rules_hash = ? LIMIT 1",
                                   {sql_number((int64_t)candidate->rules_hash)}));
    if (same.hidden ||
        database_run(database, SQL("SELECT 1 FROM removed_levels WHERE layout_hash = ?",
                                   {sql_number((int64_t)candidate->layout_hash)})))
        database_fail(database, "the operator has taken a level like this one down");
    else if (same.id)
        database_fail(database, "it plays the same as %s, which %s has published", same.name,
                      same.maker);
}

/* The count for the day outlasts a withdrawal, or a maker could fill the news with one level. */
static void count_publication(Database *database, int64_t player, const Limits *limits)
{
    const SqlValue maker = sql_number(player);
    database_run(database, SQL("DELETE FROM publications WHERE abs(at - ?) >= ?",
                               {tables_now(), sql_number(DAY_SECONDS)}));
    if (database_run(database, SQL("SELECT count(*) FROM levels WHERE player = ?", {maker})) >=
        limits->levels_per_player)
        database_fail(database, "a player may have %d level%s published; withdraw one first",
                      limits->levels_per_player, plural(limits->levels_per_player));
    if (database_run(database, SQL("SELECT count(*) FROM publications WHERE player = ?",
                                   {maker})) >= limits->levels_per_day)
        database_fail(database, "a player may publish %d level%s a day; try again tomorrow",
                      limits->levels_per_day, plural(limits->levels_per_day));
    if (levels_count(database) >= limits->levels)
        database_fail(database, "this arcade has room for %d published level%s, and is full",
                      limits->levels, plural(limits->levels));
    database_run(database, SQL("INSERT INTO publications VALUES (?, ?)", {maker, tables_now()}));
}

static bool is_name_taken(Database *database, const char *name)
{
    const Source *built_in;
    for (int i = 0; (built_in = assets_at(level_game()->maps->folder, i)); i++)
        if (choice_same(built_in->name, name))
            return true;
    return database_run(database, SQL("SELECT 1 FROM levels WHERE name = ?", {sql_text(name)}));
}

static void choose_name(Database *database, const char *wanted, char name[LEVELS_NAME_SIZE])
{
    utf8_format(name, LEVELS_NAME_SIZE, "%s", wanted);
    for (int number = 2; is_name_taken(database, name); number++) {
        char ending[NUMBER_TEXT_SIZE];
        utf8_format(ending, sizeof ending, " %d", number);
        tidy_name(wanted, name, LEVELS_NAME_SIZE - strlen(ending));
        utf8_append(name, LEVELS_NAME_SIZE, "%s", ending);
    }
}

PublishedLevel levels_publish(Database *database, const LevelCandidate *candidate, int64_t player,
                              const Limits *limits)
{
    char name[LEVELS_NAME_SIZE];
    Session game;
    if (!limits_allow_publishing(limits))
        database_fail(database, TURNED_OFF);
    players_require_open(database, player);
    require_new(database, candidate);
    count_publication(database, player, limits);
    choose_name(database, candidate->document.name, name);
    database_run(database,
                 SQL("INSERT INTO levels (player, name, par, at, rules_hash, layout_hash, text)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?)",
                     {sql_number(player), sql_text(name), sql_number(candidate->par), tables_now(),
                      sql_number((int64_t)candidate->rules_hash),
                      sql_number((int64_t)candidate->layout_hash),
                      sql_text(buffer_text(&candidate->document.text))}));
    const int64_t id = database_run(database, SQL("SELECT last_insert_rowid()"));
    start_stored(database, id, 0, &game);
    const Outcome outcome = game.game ? game.game->outcome(game.state) : (Outcome){0};
    session_close(&game);
    database_run(database, SQL("UPDATE levels SET outcome = ? WHERE id = ?",
                               {sql_text(outcome.board), sql_number(id)}));
    boards_announce_level(database, player, name);
    storage_require_room(database, limits);
    return levels_read(database, id, NULL);
}

void levels_withdraw(Database *database, int64_t id, int64_t maker)
{
    if (levels_read(database, id, NULL).player != maker)
        database_fail(database, "only its maker can withdraw a level");
    database_run(database, SQL("DELETE FROM levels WHERE id = ?", {sql_number(id)}));
}

void levels_remove(Database *database, int64_t id)
{
    database_run(database, SQL("INSERT OR IGNORE INTO removed_levels"
                               " SELECT layout_hash FROM levels WHERE id = ?",
                               {sql_number(id)}));
    levels_withdraw(database, id, levels_read(database, id, NULL).player);
}
