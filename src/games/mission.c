#include "games/mission.h"

#include "games/registry.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/problems.h"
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

typedef struct {
    Reader reader;
    Mission *mission;
    const MissionReview *review; /* NULL if the first fault ends the reading */
    int seen[KEYWORD_COUNT];     /* the lines so far with each keyword */
    bool has_unknown_line;
    bool setup_in_doubt; /* a faulty line may have been about the setup */
    /* The briefing so far, without what follows a `#` in each line. */
    char short_brief[MISSION_TEXT_SIZE(MISSION_BRIEF_LENGTH)];
} Parser;

static bool read_header(Reader *reader, Source source, Error *error)
{
    reader_start_typed(reader, source, error);
    reader->prose = KEYWORDS + KEYWORD_TITLE;
    return reader_header(reader, "mission", MISSION_FORMAT_VERSION, false);
}

/* Returns whether the reading goes on. A review takes note of a fault, and does go on. */
static bool goes_on(Parser *parser)
{
    Reader *reader = &parser->reader;
    if (reader->failed && parser->review) {
        problems_add(parser->review->problems, reader->source.name, reader->error);
        reader->failed = false;
    }
    return !reader->failed;
}

/* Moves to the next line before the map. */
static bool next_line(Parser *parser, int *keyword)
{
    Reader *reader = &parser->reader;
    while (reader_next(reader)) {
        if (reader_choice(reader, 0, "keyword", KEYWORDS, keyword))
            return *keyword != KEYWORD_MAP;
        const char *meant = choice_nearest(KEYWORDS, reader->words[0]);
        parser->has_unknown_line = true;
        parser->setup_in_doubt |= !meant || choice_find(KEYWORDS, meant) < KEYWORD_TITLE;
        goes_on(parser);
    }
    return false;
}

/* Finds the `game` line, which may be anywhere. The other lines cannot be read without it. */
static bool find_game(Parser *parser)
{
    static const char *const ends[] = {"game", "map", NULL};
    Reader *reader = &parser->reader;
    const ReaderPosition top = reader->end;
    int keyword = 0;
    if (reader_skip_to(reader, ends) && reader_is(reader, "game"))
        return reader_form(reader, "game NAME") &&
               registry_read(reader, 1, &parser->mission->setup.game);
    /* An unknown keyword is the likely cause, and is the better thing to report. */
    reader->failed = false;
    for (reader->end = top; next_line(parser, &keyword);) {
    }
    return reader_fail(reader, "no game is named; expected a line such as `game duel`");
}

/* Copies the text up to its first `#`. */
static void copy_before_hash(const char *text, char out[READER_MAX_LINE + 1])
{
    size_t length = strcspn(text, "#");
    while (text[length] && length > 0 && text[length - 1] == ' ')
        length--;
    memcpy(out, text, length);
    out[length] = '\0';
}

/* Appends the words if the whole then has at most `max_length` characters. Returns that whole's
 * length either way. */
static int append_if_it_fits(char *out, int max_length, const char *words)
{
    const char *gap = out[0] && words[0] ? " " : "";
    const int length = utf8_length(out) + utf8_length(gap) + utf8_length(words);
    if (length <= max_length)
        utf8_append(out, (size_t)MISSION_TEXT_SIZE(max_length), "%s%s", gap, words);
    return length;
}

/* Appends the line's text to `out`, which may hold up to `max_length` characters. Earlier releases
 * took every `#` for a comment, and their files must open. So a text that fits only in that way is
 * read in that way, and is a problem only for a review. */
static bool read_text(Parser *parser, char *out, int max_length)
{
    Reader *reader = &parser->reader;
    char before_hash[READER_MAX_LINE + 1];
    char single[sizeof parser->short_brief] = "";
    char *shortened = out == parser->mission->brief ? parser->short_brief : single;
    copy_before_hash(reader->words[1], before_hash);
    const int length = append_if_it_fits(out, max_length, reader->words[1]);
    const int short_length = append_if_it_fits(shortened, max_length, before_hash);
    if (length <= max_length)
        return true;
    if (short_length > max_length || !shortened[0])
        return reader_fail(reader, "the %s has %d characters; expected at most %d",
                           reader->words[0], length, max_length);
    memcpy(out, shortened, strlen(shortened) + 1);
    if (parser->review)
        warnings_add(parser->review->problems, reader->source.name, reader->end.line,
                     "the %s has %d characters, so what follows a `#` in it is left out; expected "
                     "at most %d, or two spaces before a comment",
                     reader->words[0], length, max_length);
    return true;
}

/* Conditions are no prose, so any `#` ends them. */
static bool read_goal(Reader *reader, const Game *game, MissionGoal *goal)
{
    char text[READER_MAX_LINE + 1];
    Error fault;
    copy_before_hash(reader->words[1], text);
    goal->line = reader->end.line;
    if (goal_parse(goal, game, text, &fault))
        return true;
    goal->count = 0;
    return reader_fail(reader, "%s", fault.message);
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

static bool read_step(Parser *parser)
{
    Mission *mission = parser->mission;
    const int count = mission->step_count;
    if (count == MISSION_MAX_STEPS)
        return reader_fail(&parser->reader, "one `step` too many; expected at most %d", count);
    mission->step_count++;
    if (count > 0 && mission->steps[count - 1].until.line == 0 && !parser->has_unknown_line)
        return reader_fail(&parser->reader,
                           "the step before this one never ends; expected an `until` after it");
    return read_text(parser, mission->steps[count].text, MISSION_LINE_LENGTH);
}

static bool read_setup(Reader *reader, Mission *mission, Keyword keyword)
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
    default:
        return true;
    }
}

/* `seen` counts the earlier lines with this keyword. */
static bool read_prose(Parser *parser, Keyword keyword, int seen)
{
    Reader *reader = &parser->reader;
    Mission *mission = parser->mission;
    const Game *game = mission->setup.game;
    if (reader->count == 1)
        return reader_fail(reader, "`%s` stands alone; expected text after it", KEYWORDS[keyword]);
    if (parser->review &&
        (keyword == KEYWORD_BRIEF || keyword == KEYWORD_STEP || keyword == KEYWORD_HINT))
        parser->review->review_text(reader, game, parser->review->problems);
    switch (keyword) {
    case KEYWORD_TITLE:
        return read_text(parser, mission->title, MISSION_TITLE_LENGTH);
    case KEYWORD_CHAPTER:
        return read_text(parser, mission->chapter, MISSION_TITLE_LENGTH);
    case KEYWORD_HINT:
        return read_text(parser, mission->hint, MISSION_LINE_LENGTH);
    case KEYWORD_BRIEF:
        return read_text(parser, mission->brief, MISSION_BRIEF_LENGTH);
    case KEYWORD_GOAL:
        return read_goal(reader, game, &mission->goals[0]);
    case KEYWORD_STAR:
        if (seen >= MISSION_STARS - 1)
            return reader_fail(reader,
                               "one `star` too many; expected two, since the goal is the first");
        return read_goal(reader, game, &mission->goals[1 + seen]);
    case KEYWORD_LIMIT:
        return read_goal(reader, game, &mission->limit);
    case KEYWORD_STEP:
        return read_step(parser);
    default:
        if (mission->step_count == 0)
            return reader_fail(reader, "this `until` ends nothing; expected a `step` before it");
        return read_goal(reader, game, &mission->steps[mission->step_count - 1].until);
    }
}

static void read_line(Parser *parser, Keyword keyword)
{
    const int seen = parser->seen[keyword]++;
    if (keyword < KEYWORD_BRIEF && seen > 0)
        reader_fail(&parser->reader, "a second `%s`; expected one", KEYWORDS[keyword]);
    else if (keyword >= KEYWORD_TITLE)
        read_prose(parser, keyword, seen);
    else if (!read_setup(&parser->reader, parser->mission, keyword))
        parser->setup_in_doubt = true;
}

/* Checks that the file has the lines that it needs, and returns whether the reading goes on. */
static bool check_lines(Parser *parser)
{
    const int *seen = parser->seen;
    const struct {
        bool applies;
        const char *message;
    } faults[] = {
        {!seen[KEYWORD_TITLE], "there is no title; expected a line such as `title Hairpin`"},
        {!seen[KEYWORD_GOAL], "there is no goal; expected a line such as `goal time at least 20`"},
        {seen[KEYWORD_STAR] < MISSION_STARS - 1,
         "a star is missing; expected two lines such as `star target none`"},
        {seen[KEYWORD_FIRST_TO] && !seen[KEYWORD_OPPONENT],
         "`first-to` is for a series; expected an `opponent` too"},
        {seen[KEYWORD_OPPONENT] && parser->mission->setup.seat_count < 2,
         "the `opponent` has no seat; expected at least `players 2`"},
    };
    /* A line that seems to be missing may be the one with the unknown keyword. */
    for (int i = 0; i < COUNT_OF(faults) && goes_on(parser) && !parser->has_unknown_line; i++)
        if (faults[i].applies)
            reader_fail(&parser->reader, "%s", faults[i].message);
    return goes_on(parser);
}

static bool read_lines(Parser *parser, Source source, Error *error)
{
    Reader *reader = &parser->reader;
    Setup *setup = &parser->mission->setup;
    int keyword = KEYWORD_COUNT;
    *parser->mission = (Mission){.setup.seed = 1};
    if (!read_header(reader, source, error) || !find_game(parser) ||
        !read_header(reader, source, error))
        return false;
    setup->seat_count = setup->game->seats.min;
    while (goes_on(parser) && next_line(parser, &keyword))
        read_line(parser, (Keyword)keyword);
    if (reader->failed || (keyword == KEYWORD_MAP && !reader_form(reader, "map")))
        return false;
    if (keyword == KEYWORD_MAP)
        parser->mission->map = reader_rest(reader);
    if (parser->seen[KEYWORD_OPPONENT] && !parser->seen[KEYWORD_PLAYERS])
        setup->seat_count = int_max(2, setup->game->seats.usual);
    return check_lines(parser);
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

void *setup_first_state(Setup setup, Error *error)
{
    void *state = calloc(1, setup.game->state_size);
    setup.revision = game_revision(setup.game, setup.rule_set);
    if (state ? setup.game->start(state, &setup, error) : error_system(error, "cannot start"))
        return state;
    free(state);
    return NULL;
}

bool mission_check_start(const Mission *mission, const void *state, const char *name, Error *error)
{
    const MissionGoal *goal = &mission->goals[0];
    if (goal->count > 0 && goal_holds(goal, state, &(PlayCounts){0}))
        return error_set(error,
                         "%s:%d: the goal is met from the start; expected one that takes play",
                         name, goal->line);
    return goal_holds(&mission->limit, state, &(PlayCounts){0}) ||
           error_set(error,
                     "%s:%d: the limit is broken from the start; expected what must stay true",
                     name, mission->limit.line);
}

/* Starts the game once, because only the game can check the map. */
bool mission_read(Mission *mission, Source source, Error *error)
{
    Parser parser = {.mission = mission};
    if (!read_lines(&parser, source, error))
        return false;
    void *state = setup_first_state(mission_setup(mission, pilot_person(false, false)), error);
    const bool valid = state && mission_check_start(mission, state, source.name, error);
    free(state);
    return valid;
}

bool mission_read_for_review(Mission *mission, Source source, const MissionReview *review)
{
    Parser parser = {.mission = mission, .review = review};
    Error fault;
    const bool read = read_lines(&parser, source, &fault);
    goes_on(&parser);
    return read && !parser.setup_in_doubt;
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
