#include "cli/conduct.h"

#include "games/registry.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Finds the answer that the message quotes. Returns another game in which the word after its
 * numbers is allowed, or NULL. */
static const Game *game_of_answer(const char *message, const Game *besides)
{
    const char *quote = strchr(message, '`');
    const char *word = quote ? quote + strspn(quote, "`0123456789+-.eE \t") : "";
    const size_t length = strcspn(word, "` ");
    for (const Game *const *game = GAMES; *game; game++) {
        const GameContest *contest = *game == besides ? NULL : (*game)->contest;
        for (const AnswerWord *it = contest ? contest->protocol->words : NULL; it && it->word; it++)
            if (strlen(it->word) == length && choice_same_start(it->word, word, length))
                return *game;
    }
    return NULL;
}

Error contest_explain_forfeit(const ContestResult *result, int seat, const Pilot *pilot)
{
    const Conduct *conduct = &result->conduct[seat];
    const bool misspoke = conduct->forfeit == FORFEIT_OUTPUT;
    const Game *other = misspoke ? game_of_answer(conduct->why.message, result->game) : NULL;
    Error why = conduct->why;
    if (pilot->prepared && pilot->prepared->suits_game)
        return why;
    if (other)
        utf8_append(why.message, ERROR_SIZE, "; that is an answer for --game %s", other->name);
    else if (conduct->forfeit == FORFEIT_EXIT && conduct->thinking.answers == 0)
        utf8_append(why.message, ERROR_SIZE,
                    "; this is --game %s, so check that it was not written for another",
                    result->game->name);
    return why;
}

/* A pilot that flies alone needs no seat to tell it from others. */
static Error message_about_pilot(const ContestResult *result, int seat, const Pilot *pilot,
                                 const char *what)
{
    const bool alone = result->seat_count == 1;
    Error about;
    error_set(&about, "%s%spilot `%.200s`: %s", alone ? "" : result->game->seats.names[seat],
              alone ? "" : " ", pilot_label(pilot), what);
    return about;
}

void contest_report_forfeit(const ContestResult *result, int seat, const Pilot *pilot)
{
    const Error why = contest_explain_forfeit(result, seat, pilot);
    const Error about = message_about_pilot(result, seat, pilot, why.message);
    fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: forfeit: %s\n", result->report.seed,
            result->conduct[seat].forfeit_tick, about.message);
}

bool contest_has_warning(const Conduct *conduct, Warned warned)
{
    return (conduct->stray.tick && !warned.stray) || (conduct->hint[0] && !warned.hint);
}

void contest_warn(const ContestResult *result, int seat, const Pilot *pilot, Warned *warned)
{
    const Conduct *conduct = &result->conduct[seat];
    const Error stray = message_about_pilot(result, seat, pilot, conduct->stray.text);
    const Error hint = message_about_pilot(result, seat, pilot, conduct->hint);
    if (conduct->stray.tick && !warned->stray)
        fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: stray line: %s; " STRAY_ADVICE "\n",
                result->report.seed, conduct->stray.tick, stray.message);
    if (conduct->hint[0] && !warned->hint)
        fprintf(stderr, "spaceballs: seed %" PRIu64 ": warning: %s\n", result->report.seed,
                hint.message);
    *warned = (Warned){warned->stray || conduct->stray.tick, warned->hint || conduct->hint[0]};
}
