#include "games/score_challenge.h"

#include "games/assets.h"
#include "games/mission.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* The lines may be in any order, but are read in this one, since each depends on those above. */
typedef enum {
    KEYWORD_GAME,
    KEYWORD_RULES,
    KEYWORD_REVISION,
    KEYWORD_SEED,
    KEYWORD_SHIP,
    KEYWORD_DIFFICULTY,
    KEYWORD_PLAYERS,
    KEYWORD_SCORE,
    KEYWORD_MAP,
    KEYWORD_LEVEL, /* from here on, the value is the rest of the line */
    KEYWORD_BY,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {
    "game",    "rules", "revision", "seed",  "ship", "difficulty",
    "players", "score", "map",      "level", "by",
};

static const char *const FORMS[KEYWORD_COUNT] = {
    "game NAME", "rules NAME",        "revision NUMBER", "seed NUMBER",
    "ship NAME", "difficulty NUMBER", "players COUNT",   "score NUMBER",
    "map",       "level NAME",        "by NAME",
};

/* Whether a challenge with that setup has a use for the line. */
static bool applies(const Setup *setup, Keyword keyword)
{
    switch (keyword) {
    case KEYWORD_RULES:
        return setup->game->rule_sets;
    case KEYWORD_SEED:
        return !setup->game->maps;
    case KEYWORD_SHIP:
    case KEYWORD_DIFFICULTY:
        return voyage_is_chosen(setup->game, setup->rule_set);
    case KEYWORD_MAP:
    case KEYWORD_LEVEL:
        return setup->game->maps;
    default:
        return true;
    }
}

static bool is_required(const ScoreChallenge *challenge, Keyword keyword)
{
    return keyword == KEYWORD_GAME || keyword == KEYWORD_SEED || keyword == KEYWORD_SCORE ||
           (keyword == KEYWORD_LEVEL && !challenge->map.text);
}

bool score_challenge_suits(const Game *game, Error *error)
{
    return (game->ranking != RANK_WINS && game->time_trial) ||
           error_set(error, "a %s is won or lost, and has no score to beat", game->name);
}

static bool read_game(Reader *reader, Setup *setup)
{
    Error why;
    if (!registry_read(reader, 1, &setup->game))
        return false;
    setup->seat_count = setup->game->seats.usual;
    return score_challenge_suits(setup->game, &why) || reader_fail(reader, "%s", why.message);
}

static bool read_revision(Reader *reader, Setup *setup)
{
    const int newest = game_revision(setup->game, setup->rule_set);
    return reader_int(reader, 1, "the revision", 1, INT_MAX, &setup->revision) &&
           (setup->revision <= newest ||
            reader_fail(reader, "revision %d of these rules needs a newer spaceballs; this has %d",
                        setup->revision, newest));
}

static bool read_ship(Reader *reader, Setup *setup)
{
    const GameVoyage *voyage = setup->game->voyage;
    const char *names[CATALOG_MAX_ITEMS + 1] = {0};
    Buffer list = {0};
    for (int ship = 0; ship < catalog_count(voyage, CATALOG_SHIPS); ship++)
        buffer_add_text(&list, voyage->item(CATALOG_SHIPS, ship).name);
    for (int ship = 0; ship == 0 || names[ship - 1]; ship++)
        names[ship] = buffer_next_text(&list, ship > 0 ? names[ship - 1] : NULL);
    const bool read = reader_choice(reader, 1, "ship", names, &setup->ship);
    buffer_free(&list);
    return read;
}

/* Files count from 1, as the command line does. */
static bool read_difficulty(Reader *reader, Setup *setup)
{
    const int most = catalog_count(setup->game->voyage, CATALOG_LEVELS);
    const bool read = reader_int(reader, 1, "the difficulty", 1, most, &setup->difficulty);
    setup->difficulty -= read;
    return read;
}

static bool read_level(Reader *reader, ScoreChallenge *challenge)
{
    const GameMaps *maps = challenge->setup.game->maps;
    const Source *built_in = assets_at(maps->folder, assets_find(maps->folder, reader->words[1]));
    utf8_format(challenge->level, sizeof challenge->level, "%s",
                challenge->map.text || !built_in ? reader->words[1] : built_in->name);
    return challenge->map.text || built_in ||
           reader_fail(reader,
                       "no built-in %s is called `%s`; expected one such as `%s`, or a "
                       "line `map` and then its file",
                       maps->kind, challenge->level, assets_at(maps->folder, 0)->name);
}

static bool read_value(Reader *reader, ScoreChallenge *challenge, Keyword keyword)
{
    Setup *setup = &challenge->setup;
    switch (keyword) {
    case KEYWORD_GAME:
        return read_game(reader, setup);
    case KEYWORD_RULES:
        return reader_choice(reader, 1, "rules", setup->game->rule_sets, &setup->rule_set);
    case KEYWORD_REVISION:
        return read_revision(reader, setup);
    case KEYWORD_SEED:
        return reader_whole(reader, 1, "the seed", &setup->seed);
    case KEYWORD_SHIP:
        return read_ship(reader, setup);
    case KEYWORD_DIFFICULTY:
        return read_difficulty(reader, setup);
    case KEYWORD_PLAYERS: /* a game that can be played alone has a score only for a lone player */
        return reader_int(reader, 1, "the number of players", setup->game->seats.min,
                          setup->game->seats.usual > 1 ? setup->game->seats.max : 1,
                          &setup->seat_count);
    case KEYWORD_SCORE:
        return reader_int(reader, 1, "the score", setup->game->ranking == RANK_LOWEST,
                          SCORE_CHALLENGE_MAX_SCORE, &challenge->score);
    case KEYWORD_MAP:
        challenge->map = reader_rest(reader);
        return true;
    case KEYWORD_LEVEL:
        return read_level(reader, challenge);
    default:
        utf8_format(challenge->by, sizeof challenge->by, "%s", reader->words[1]);
        return true;
    }
}

/* Notes where each keyword's line starts. Everything after `map` belongs to the map. */
static bool find_lines(Reader *reader, ReaderPosition starts[KEYWORD_COUNT],
                       bool found[KEYWORD_COUNT])
{
    int keyword = 0;
    while (!found[KEYWORD_MAP] && reader_next(reader) &&
           reader_choice(reader, 0, "keyword", KEYWORDS, &keyword)) {
        if (found[keyword])
            return reader_fail(reader, "a second `%s`; expected one", KEYWORDS[keyword]);
        found[keyword] = true;
        starts[keyword] = reader->start;
    }
    return !reader->failed;
}

static bool read_lines(Reader *reader, ScoreChallenge *challenge)
{
    const Setup *setup = &challenge->setup;
    ReaderPosition starts[KEYWORD_COUNT];
    bool found[KEYWORD_COUNT] = {0};
    if (!find_lines(reader, starts, found))
        return false;
    const ReaderPosition end = reader->end;
    for (Keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++) {
        reader->end = found[keyword] ? starts[keyword] : end;
        if (!found[keyword] && applies(setup, keyword) && is_required(challenge, keyword))
            return reader_fail(reader, "there is no %s; expected a line `%s`", KEYWORDS[keyword],
                               FORMS[keyword]);
        if (!found[keyword] || !reader_next(reader))
            continue;
        if (!applies(setup, keyword))
            return reader_fail(reader, "`%s` does not go with %s %s", KEYWORDS[keyword],
                               setup->game->rule_sets ? "the rules" : "the game",
                               setup->game->rule_sets ? setup->game->rule_sets[setup->rule_set]
                                                      : setup->game->name);
        if (!reader_form(reader, FORMS[keyword]) || !read_value(reader, challenge, keyword))
            return false;
    }
    return true;
}

/* Only the game can check a map. It is started under the name of the challenge's file here, so that
 * an error names the right place. */
static bool check_map(const ScoreChallenge *challenge, Error *error)
{
    Setup setup = challenge->setup;
    Source map = challenge->map;
    map.name = map.name ? map.name : challenge->level;
    setup.map = &map;
    void *state = setup_first_state(setup, error);
    const bool starts = state != NULL;
    free(state);
    return starts;
}

bool score_challenge_read(ScoreChallenge *challenge, Source source, Error *error)
{
    Setup *setup = &challenge->setup;
    Reader reader;
    *challenge = (ScoreChallenge){0};
    reader_start_typed(&reader, source, error);
    reader.prose = KEYWORDS + KEYWORD_LEVEL;
    if (!reader_header(&reader, "challenge", SCORE_CHALLENGE_FORMAT_VERSION, false) ||
        !read_lines(&reader, challenge))
        return false;
    if (setup->revision == 0)
        setup->revision = game_revision(setup->game, setup->rule_set);
    if (challenge->map.text && !challenge->level[0])
        utf8_format(challenge->level, sizeof challenge->level, "%s", setup->game->maps->kind);
    return !challenge->map.text || check_map(challenge, error);
}

/* A name is left out unless it starts as a word does, since it might be read as punctuation or as a
 * comment, and the line as one with no value. */
static void write_name(Keyword keyword, const char *name, Buffer *out)
{
    if (name[0] && name[0] != ' ' && name[0] != '#' && !punctuation_at(name))
        buffer_printf(out, "%s %s\n", KEYWORDS[keyword], name);
}

void score_challenge_write(const ScoreChallenge *challenge, Buffer *out)
{
    const Setup *setup = &challenge->setup;
    const Game *game = setup->game;
    buffer_printf(out, "spaceballs-challenge %d\ngame %s\n", SCORE_CHALLENGE_FORMAT_VERSION,
                  game->name);
    if (applies(setup, KEYWORD_RULES))
        buffer_printf(out, "rules %s\n", game->rule_sets[setup->rule_set]);
    buffer_printf(out, "revision %d\n",
                  setup->revision ? setup->revision : game_revision(game, setup->rule_set));
    if (applies(setup, KEYWORD_SEED))
        buffer_printf(out, "seed %" PRIu64 "\n", setup->seed);
    if (applies(setup, KEYWORD_SHIP))
        buffer_printf(out, "ship %s\ndifficulty %d\n",
                      game->voyage->item(CATALOG_SHIPS, setup->ship).name, setup->difficulty + 1);
    if (setup->seat_count > 1)
        buffer_printf(out, "players %d\n", setup->seat_count);
    write_name(KEYWORD_LEVEL, challenge->level, out);
    buffer_printf(out, "score %d\n", challenge->score);
    write_name(KEYWORD_BY, challenge->by, out);
    if (challenge->map.text) {
        buffer_put(out, "map\n");
        buffer_add(out, challenge->map.text, challenge->map.size);
    }
}

Setup score_challenge_setup(const ScoreChallenge *challenge, Pilot person, Source *map)
{
    Setup setup = challenge->setup;
    const GameMaps *maps = setup.game->maps;
    setup.pilots[0] = person;
    if (!maps)
        return setup;
    *map = challenge->map.text
               ? challenge->map
               : *assets_at(maps->folder, assets_find(maps->folder, challenge->level));
    map->name = challenge->level;
    setup.map = map;
    return setup;
}

int score_challenge_margin(const Game *game, int score, int to_beat)
{
    return game->ranking == RANK_LOWEST ? to_beat - score : score - to_beat;
}

/* Where the lowest score wins, a score counts moves, and no game is finished without one. */
static bool is_unbeatable(const Game *game, int score)
{
    return game->ranking == RANK_LOWEST && score == 1;
}

const char *score_challenge_verb(const Game *game, int to_beat)
{
    return is_unbeatable(game, to_beat) ? "match" : "beat";
}

bool score_challenge_is_met(const Game *game, int score, int to_beat)
{
    return score_challenge_margin(game, score, to_beat) > 0 || is_unbeatable(game, score);
}
