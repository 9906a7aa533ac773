#include "games/mission.h"

#include "games/registry.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    KEYWORD_GAME,
    KEYWORD_OPPONENT,
    KEYWORD_PLAYERS,
    KEYWORD_FIRST_TO,
    KEYWORD_RULES,
    KEYWORD_SEED,
    KEYWORD_GUARD,
    KEYWORD_TARGET,
    KEYWORD_EDITION,
    KEYWORD_MAP,
    KEYWORD_TITLE, /* from here on, the value is the rest of the line */
    KEYWORD_CHAPTER,
    KEYWORD_HINT,
    KEYWORD_GOAL,
    KEYWORD_BRIEF, /* from here on, the keyword may also appear more than once */
    KEYWORD_STAR,
    KEYWORD_LIMIT,
    KEYWORD_STEP,
    KEYWORD_UNTIL,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {
    "game",   "opponent", "players", "first-to", "rules",   "seed", "guard",
    "target", "edition",  "map",     "title",    "chapter", "hint", "goal",
    "brief",  "star",     "limit",   "step",     "until",
};

static bool read_header(Reader *reader, Source source, Error *error)
{
    reader_start_typed(reader, source, error);
    reader->prose = KEYWORDS + KEYWORD_TITLE;
    return reader_header(reader, "mission", MISSION_FORMAT_VERSION, false);
}

/* Moves to the next line before the map. */
static bool next_line(Reader *reader, int *keyword)
{
    return reader_next(reader) && reader_choice(reader, 0, "keyword", KEYWORDS, keyword) &&
           *keyword != KEYWORD_MAP;
}

/* Finds the `game` line, which may be anywhere. The other lines cannot be read without it. */
static bool find_game(Reader *reader, const Game **game)
{
    int keyword = KEYWORD_COUNT;
    while (next_line(reader, &keyword) && keyword != KEYWORD_GAME) {
    }
    if (reader->failed || keyword != KEYWORD_GAME)
        return reader_fail(reader, "no game is named; expected a line such as `game duel`");
    return reader_form(reader, "game NAME") && registry_read(reader, 1, game);
}

/* Appends the line's text to `out`, which may hold up to `max_length` characters. */
static bool read_text(Reader *reader, char *out, int max_length)
{
    const int length = utf8_length(out) + (out[0] != '\0') + utf8_length(reader->words[1]);
    if (length > max_length)
        return reader_fail(reader, "the %s has %d characters; expected at most %d",
                           reader->words[0], length, max_length);
    utf8_append(out, (size_t)MISSION_TEXT_SIZE(max_length), "%s%s", out[0] ? " " : "",
                reader->words[1]);
    return true;
}

static bool read_goal(Reader *reader, const Game *game, MissionGoal *goal)
{
    Error fault;
    return goal_parse(goal, game, reader->words[1], &fault) ||
           reader_fail(reader, "%s", fault.message);
}

static bool read_opponent(Reader *reader, Setup *setup)
{
    const char *names[GAME_MAX_PILOTS + 1];
    int index = 0;
    if (setup->game->seats.usual < 2 || game_pilot_names(setup->game, names) == 0)
        return reader_fail(reader, "%s has no opponents", setup->game->name);
    if (!reader_form(reader, "opponent PILOT") || !reader_choice(reader, 1, "pilot", names, &index))
        return false;
    for (int seat = 1; seat < setup->game->seats.max; seat++)
        setup->pilots[seat] = pilot_builtin(setup->game->pilots[index]);
    return true;
}

static bool read_players(Reader *reader, Setup *setup)
{
    const GameSeats *seats = &setup->game->seats;
    return reader_form(reader, "players COUNT") &&
           reader_int(reader, 1, "the number of players", seats->min, seats->max,
                      &setup->seat_count);
}

static bool read_rules(Reader *reader, Setup *setup)
{
    if (!setup->game->rule_sets)
        return reader_fail(reader, "%s has no choice of rules", setup->game->name);
    return reader_form(reader, "rules NAME") &&
           reader_choice(reader, 1, "rules", setup->game->rule_sets, &setup->rule_set);
}

/* A number is read first, since 1 would also pass for `on`. */
static bool read_target(Reader *reader, Mission *mission)
{
    const Game *game = mission->setup.game;
    const char *word = reader->words[reader->count - 1];
    bool on = false;
    if (!game->controls->target_active)
        return reader_fail(reader, "%s has no target key", game->name);
    if (reader->count == 2 && number_parse_int(word, &mission->ration)) {
        mission->by_hand = mission->ration == 0;
        return reader_int(reader, 1, "the number of uses", 0, MISSION_MAX_RATION, &mission->ration);
    }
    if (reader->count != 2 || (!choice_same(word, "none") && !choice_switch(word, &on)))
        return reader_fail(reader, "expected `target on`, `target off`, or a number of uses alone, "
                                   "such as `target 2`");
    mission->by_hand = !on;
    return true;
}

static bool read_step(Reader *reader, Mission *mission)
{
    const int count = mission->step_count;
    if (count == MISSION_MAX_STEPS)
        return reader_fail(reader, "one `step` too many; expected at most %d", count);
    if (count > 0 && mission->steps[count - 1].until.count == 0)
        return reader_fail(reader,
                           "the step before this one never ends; expected an `until` after it");
    return read_text(reader, mission->steps[mission->step_count++].text, MISSION_LINE_LENGTH);
}

/* `seen` counts the earlier lines with this keyword. */
static bool read_value(Reader *reader, Mission *mission, Keyword keyword, int seen)
{
    Setup *setup = &mission->setup;
    bool guarded = true;
    switch (keyword) {
    case KEYWORD_OPPONENT:
        return read_opponent(reader, setup);
    case KEYWORD_EDITION:
        return reader_form(reader, "edition NUMBER") &&
               reader_int(reader, 1, "the edition", 1, MISSION_MAX_EDITION, &mission->edition);
    case KEYWORD_PLAYERS:
        return read_players(reader, setup);
    case KEYWORD_FIRST_TO:
        return reader_form(reader, "first-to ROUNDS") &&
               reader_int(reader, 1, "the number of rounds", 1, SETUP_MAX_ROUNDS, &setup->first_to);
    case KEYWORD_RULES:
        return read_rules(reader, setup);
    case KEYWORD_SEED:
        return reader_form(reader, "seed NUMBER") &&
               reader_whole(reader, 1, "the seed", &setup->seed);
    case KEYWORD_GUARD:
        if (!reader_form(reader, "guard SWITCH") || !reader_switch(reader, 1, "switch", &guarded))
            return false;
        mission->unguarded = !guarded;
        return true;
    case KEYWORD_TARGET:
        return read_target(reader, mission);
    case KEYWORD_TITLE:
        return read_text(reader, mission->title, MISSION_TITLE_LENGTH);
    case KEYWORD_CHAPTER:
        return read_text(reader, mission->chapter, MISSION_TITLE_LENGTH);
    case KEYWORD_HINT:
        return read_text(reader, mission->hint, MISSION_LINE_LENGTH);
    case KEYWORD_BRIEF:
        return read_text(reader, mission->brief, MISSION_BRIEF_LENGTH);
    case KEYWORD_GOAL:
        mission->goal_line = reader->end.line;
        return read_goal(reader, setup->game, &mission->goals[0]);
    case KEYWORD_STAR:
        if (seen == MISSION_STARS - 1)
            return reader_fail(reader,
                               "one `star` too many; expected two, since the goal is the first");
        return read_goal(reader, setup->game, &mission->goals[1 + seen]);
    case KEYWORD_LIMIT:
        mission->limit_line = reader->end.line;
        return read_goal(reader, setup->game, &mission->limit);
    case KEYWORD_STEP:
        return read_step(reader, mission);
    case KEYWORD_UNTIL:
        if (mission->step_count == 0)
            return reader_fail(reader, "this `until` ends nothing; expected a `step` before it");
        return read_goal(reader, setup->game, &mission->steps[mission->step_count - 1].until);
    default:
        return true;
    }
}

static bool read_lines(Reader *reader, Mission *mission)
{
    int seen[KEYWORD_COUNT] = {0};
    int keyword = KEYWORD_COUNT;
    while (next_line(reader, &keyword)) {
        if (keyword < KEYWORD_BRIEF && seen[keyword] > 0)
            return reader_fail(reader, "a second `%s`; expected one", KEYWORDS[keyword]);
        if (keyword >= KEYWORD_TITLE && reader->count == 1)
            return reader_fail(reader, "`%s` stands alone; expected text after it",
                               KEYWORDS[keyword]);
        read_value(reader, mission, (Keyword)keyword, seen[keyword]++);
    }
    if (reader->failed || (keyword == KEYWORD_MAP && !reader_form(reader, "map")))
        return false;
    if (keyword == KEYWORD_MAP)
        mission->map = reader_rest(reader);
    if (!seen[KEYWORD_TITLE])
        return reader_fail(reader, "there is no title; expected a line such as `title Hairpin`");
    if (!seen[KEYWORD_GOAL])
        return reader_fail(reader,
                           "there is no goal; expected a line such as `goal time at least 20`");
    if (seen[KEYWORD_STAR] < MISSION_STARS - 1)
        return reader_fail(reader,
                           "a star is missing; expected two lines such as `star target none`");
    if (seen[KEYWORD_FIRST_TO] && !seen[KEYWORD_OPPONENT])
        return reader_fail(reader, "`first-to` is for a series; expected an `opponent` too");
    if (seen[KEYWORD_OPPONENT] && !seen[KEYWORD_PLAYERS])
        mission->setup.seat_count = int_max(2, mission->setup.game->seats.usual);
    if (seen[KEYWORD_OPPONENT] && mission->setup.seat_count < 2)
        return reader_fail(reader, "the `opponent` has no seat; expected at least `players 2`");
    return true;
}

/* A limit of over three minutes is there only to end a game that nobody is playing. In a series, a
 * round that runs out of time loses nothing. */
int mission_game_seconds(const Mission *mission, const void *state)
{
    const int longest = 180;
    const Game *game = mission->setup.game;
    const int seconds = game->time_limit ? game->time_limit(state) / TICKS_PER_SECOND : 0;
    const MissionGoal *goal = &mission->goals[0];
    bool stated = lesser(goal_deadline(goal), goal_deadline(&mission->limit)) <= seconds;
    /* A goal of lasting is met in time, unless it also asks for something that may come later. */
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++)
        if (it->at_least && strcmp(it->counter->name, "time") == 0)
            stated = stated || goal->count == 1 || it->bound >= seconds;
    return stated || seconds > longest || mission->setup.first_to > 0 ? 0 : seconds;
}

/* Starts the game once, because only the game can check the map. Also checks that the mission is
 * neither won nor lost from the start. */
static bool check_start(const Mission *mission, Reader *reader)
{
    Setup setup = mission_setup(mission, pilot_person(false, false));
    void *state = calloc(1, setup.game->state_size);
    setup.revision = game_revision(setup.game, setup.rule_set);
    bool valid = state ? setup.game->start(state, &setup, reader->error)
                       : error_system(reader->error, "%s", reader->source.name);
    if (valid && goal_holds(&mission->goals[0], state, &(PlayCounts){0}))
        valid = error_set(reader->error,
                          "%s:%d: the goal is met from the start; expected one that takes play",
                          reader->source.name, mission->goal_line);
    if (valid && !goal_holds(&mission->limit, state, &(PlayCounts){0}))
        valid = error_set(reader->error,
                          "%s:%d: the limit is broken from the start; expected what must stay true",
                          reader->source.name, mission->limit_line);
    free(state);
    return valid;
}

bool mission_read(Mission *mission, Source source, Error *error)
{
    Reader reader;
    *mission = (Mission){.setup.seed = 1};
    if (!read_header(&reader, source, error) || !find_game(&reader, &mission->setup.game))
        return false;
    mission->setup.seat_count = mission->setup.game->seats.min;
    return read_header(&reader, source, error) && read_lines(&reader, mission) &&
           check_start(mission, &reader);
}

Setup mission_setup(const Mission *mission, Pilot person)
{
    Setup setup = mission->setup;
    setup.map = mission->map.text ? &mission->map : NULL;
    setup.rounds = setup.first_to > 0 ? 0 : 1;
    setup.pilots[0] = person;
    setup.pilots[0].guarded = person.guarded && !mission->unguarded;
    return setup;
}

int mission_board_revision(const Mission *mission, int rules_revision)
{
    return rules_revision + int_max(mission->edition - 1, 0);
}

bool mission_uses_counter(const Mission *mission, const char *counter)
{
    bool counts = goal_uses_counter(&mission->limit, counter);
    for (int star = 0; star < MISSION_STARS; star++)
        counts = counts || goal_uses_counter(&mission->goals[star], counter);
    return counts;
}

int stars_count(StarSet stars)
{
    int count = 0;
    for (int star = 0; star < MISSION_STARS; star++)
        count += (int)(stars >> star & 1);
    return count;
}

const char *stars_text(StarSet stars)
{
    static const char *const texts[] = {"☆☆☆", "★☆☆", "☆★☆", "★★☆", "☆☆★", "★☆★", "☆★★", "★★★"};
    return texts[stars % COUNT_OF(texts)];
}
