#include "games/goal.h"

#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <string.h>

#define MAX_BOUND 999999999.0

static double seconds(const void *counts)
{
    return (double)((const PlayCounts *)counts)->ticks / TICKS_PER_SECOND;
}

static double guard_uses(const void *counts)
{
    return ((const PlayCounts *)counts)->guard;
}

static double target_uses(const void *counts)
{
    return ((const PlayCounts *)counts)->target;
}

static double keys(const void *counts)
{
    return ((const PlayCounts *)counts)->keys;
}

static double engine_seconds(const void *counts)
{
    return (double)((const PlayCounts *)counts)->engine_ticks / TICKS_PER_SECOND;
}

static const Counter PLAY_COUNTERS[] = {
    {"time", seconds, "last # s", "within # s", .least = seconds, .spans_rounds = true,
     .under = "# s short", .over = "missed by # s"},
    {"guard", guard_uses, NULL, "guard max #", "no guard help", .least = guard_uses,
     .spans_rounds = true, .over = "# time(s) too often"},
    {"target", target_uses, NULL, "target max #", "by hand", .least = target_uses,
     .spans_rounds = true, .over = "# use(s) too many"},
    {"keys", keys, "press # key(s)", "in # key(s)", "press no key", .least = keys,
     .spans_rounds = true},
    {"engine", engine_seconds, "burn # s", "burn max # s", "never thrust", .least = engine_seconds,
     .spans_rounds = true, .under = "# s short", .over = "# s too long"},
};

static const struct {
    const char *text;
    bool at_least;
} COMPARISONS[] = {
    {"at least", true}, {"at-least", true}, {">=", true},  {"≥", true},
    {"at most", false}, {"at-most", false}, {"<=", false}, {"≤", false},
};

static bool counts_seconds(const Condition *condition)
{
    return condition->counter->read == seconds || condition->counter->read == engine_seconds;
}

/* If the text begins with the word, moves past it and any spaces after it. A space in the word
 * matches any number of spaces. */
static bool skip(const char **text, const char *word)
{
    const char *at = *text;
    for (; *word; word++) {
        if (!choice_same_start(at, word, 1))
            return false;
        at += *word == ' ' ? strspn(at, " ") : 1;
    }
    *text = at + strspn(at, " ");
    return true;
}

static void take_word(const char **text, size_t length, char out[GOAL_TEXT_SIZE])
{
    utf8_format(out, GOAL_TEXT_SIZE, "%.*s", (int)length, *text);
    *text += length + strspn(*text + length, " ");
}

int goal_list_counters(const Game *game, Condition list[GOAL_MAX_COUNTERS])
{
    int count = 0;
    for (; count < COUNT_OF(PLAY_COUNTERS); count++)
        list[count] = (Condition){&PLAY_COUNTERS[count], .reads_play_counts = true};
    for (const Counter *it = game->counters; it && it->name && count < GOAL_MAX_COUNTERS; it++)
        list[count++] = (Condition){it};
    return count;
}

static bool parse_counter(Condition *condition, const Game *game, const char **text, Error *error)
{
    Condition list[GOAL_MAX_COUNTERS];
    const char *names[GOAL_MAX_COUNTERS + 1] = {0};
    char name[GOAL_TEXT_SIZE];
    const int count = goal_list_counters(game, list);
    for (int i = 0; i < count; i++)
        names[i] = list[i].counter->name;
    take_word(text, strcspn(*text, " <>=:,≥≤"), name);
    const int found = choice_find(names, name);
    if (found < 0) {
        choice_refuse(error, "counter", name, names);
        return false;
    }
    *condition = list[found];
    return true;
}

static bool parse_number(Condition *condition, const char **text, Error *error)
{
    const char *start = *text;
    char number[GOAL_TEXT_SIZE];
    size_t length = strspn(start, "0123456789+-.,");
    length -= length > 0 && start[length - 1] == ','; /* a final comma separates two conditions */
    take_word(text, length, number);
    const char *comma = strchr(number, ',');
    if (comma && strlen(comma + 1) == 3)
        return error_set(error,
                         "`%s` is ambiguous: the comma may be a decimal one, or group thousands; "
                         "expected a point, or digits alone",
                         number);
    if (!number_parse_real(number, &condition->bound) || fabs(condition->bound) > MAX_BOUND)
        return error_set(error, "found `%.40s`; expected a number of up to nine digits", start);
    if (counts_seconds(condition) && !skip(text, "seconds"))
        skip(text, "s");
    return true;
}

static bool parse_bound(Condition *condition, const char **text, Error *error)
{
    const char *name = condition->counter->name;
    if (skip(text, "none"))
        return true;
    for (int i = 0; i < COUNT_OF(COMPARISONS); i++) {
        if (skip(text, COMPARISONS[i].text)) {
            condition->at_least = COMPARISONS[i].at_least;
            return parse_number(condition, text, error);
        }
    }
    return error_set(error,
                     "found `%s %.40s`; expected `%s at least N`, `%s at most N` or `%s none`",
                     name, *text, name, name, name);
}

bool goal_parse(MissionGoal *goal, const Game *game, const char *text, Error *error)
{
    for (;;) {
        Condition condition = {0};
        if (goal->count == GOAL_MAX_CONDITIONS)
            return error_set(error, "too many conditions; expected at most %d",
                             GOAL_MAX_CONDITIONS);
        if (!parse_counter(&condition, game, &text, error) ||
            !parse_bound(&condition, &text, error))
            return false;
        goal->conditions[goal->count++] = condition;
        const bool separated = skip(&text, ",") || skip(&text, ";");
        if (!*text)
            return true;
        if (!skip(&text, "and ") && !separated)
            return error_set(error, "found `%.40s`; expected `and`, or the end of the line", text);
    }
}

/* Returns what the condition's counter reads from. */
static const void *subject_of(const Condition *condition, const void *state,
                              const PlayCounts *counts)
{
    return condition->reads_play_counts ? (const void *)counts : state;
}

static bool admits(const Condition *condition, double value)
{
    return condition->at_least ? value >= condition->bound : value <= condition->bound;
}

double condition_value(const Condition *condition, const void *state, const PlayCounts *counts)
{
    return condition->counter->read(subject_of(condition, state, counts));
}

bool condition_holds(const Condition *condition, const void *state, const PlayCounts *counts)
{
    return admits(condition, condition_value(condition, state, counts));
}

bool condition_is_lost(const Condition *condition, const void *state, const PlayCounts *counts,
                       bool in_series)
{
    const Counter *counter = condition->counter;
    double (*best)(const void *) = condition->at_least ? counter->most : counter->least;
    return best && (!in_series || counter->spans_rounds) &&
           !admits(condition, best(subject_of(condition, state, counts)));
}

bool goal_holds(const MissionGoal *goal, const void *state, const PlayCounts *counts)
{
    for (int i = 0; i < goal->count; i++)
        if (!condition_holds(&goal->conditions[i], state, counts))
            return false;
    return true;
}

bool goal_uses_counter(const MissionGoal *goal, const char *counter)
{
    for (int i = 0; i < goal->count; i++)
        if (strcmp(goal->conditions[i].counter->name, counter) == 0)
            return true;
    return false;
}

double goal_deadline(const MissionGoal *goal)
{
    double deadline = INFINITY;
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++)
        if (it->counter->read == seconds && !it->at_least)
            deadline = lesser(deadline, it->bound);
    return deadline;
}

/* Writes a Counter's phrase for the value. */
static void fill_in(const char *phrase, double value, char out[GOAL_TEXT_SIZE])
{
    char number[NUMBER_SIZE];
    number_format(value, number);
    out[0] = '\0';
    while (*phrase) {
        const int plain = (int)strcspn(phrase + 1, "#(") + 1;
        if (*phrase == '#') {
            utf8_append(out, GOAL_TEXT_SIZE, "%s", number);
            phrase++;
        } else if (strncmp(phrase, "(s)", 3) == 0) {
            utf8_append(out, GOAL_TEXT_SIZE, "%s", value == 1 ? "" : "s");
            phrase += 3;
        } else {
            utf8_append(out, GOAL_TEXT_SIZE, "%.*s", plain, phrase);
            phrase += plain;
        }
    }
}

void condition_describe(const Condition *condition, char out[GOAL_TEXT_SIZE])
{
    const Counter *counter = condition->counter;
    const char *phrase = condition->at_least ? counter->at_least : counter->at_most;
    char plain[GOAL_TEXT_SIZE];
    if (!condition->at_least && condition->bound == 0 && counter->none)
        phrase = counter->none;
    utf8_format(plain, sizeof plain, "%s %s #", counter->name, condition->at_least ? ">=" : "<=");
    fill_in(phrase ? phrase : plain, condition->bound, out);
}

/* Rounds to tenths, or to hundredths if the gap is less than one. No miss shows as zero. */
static double round_gap(double gap)
{
    const double parts = gap < 1 ? 100 : 10;
    return greater(1, round(gap * parts)) / parts;
}

void condition_describe_miss(const Condition *condition, const void *state,
                             const PlayCounts *counts, char out[GOAL_TEXT_SIZE])
{
    const Counter *counter = condition->counter;
    const double value = condition_value(condition, state, counts);
    const char *phrase = condition->at_least ? counter->under : counter->over;
    const char *plain = condition->at_least ? "# short" : "# too many";
    fill_in(phrase ? phrase : plain, round_gap(fabs(value - condition->bound)), out);
}

bool condition_describe_progress(const Condition *condition, const void *state,
                                 const PlayCounts *counts, char out[GOAL_TEXT_SIZE])
{
    const Counter *counter = condition->counter;
    const double value = condition_value(condition, state, counts);
    const bool rises = counter->least == counter->read;
    if (counter->read == seconds || condition->bound == 0 || value > condition->bound)
        return false;
    if (condition->at_least)
        utf8_format(out, GOAL_TEXT_SIZE, "%.0f so far", value);
    else
        utf8_format(out, GOAL_TEXT_SIZE, counts_seconds(condition) ? "%.1f s left" : "%.0f left",
                    condition->bound - value);
    return condition->reads_play_counts ? !condition->at_least : rises && value > 0;
}

void goal_describe(const MissionGoal *goal, char *out, size_t size)
{
    for (int i = 0; i < goal->count; i++) {
        char text[GOAL_TEXT_SIZE];
        condition_describe(&goal->conditions[i], text);
        utf8_append(out, size, "%s%s", i > 0 ? ", " : "", text);
    }
}
