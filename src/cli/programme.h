/* A contest's best games and standings as the programme of a show, and that programme as a file in
 * a report's folder. */
#pragma once

#include "cli/public_names.h"
#include "contest/best_games.h"
#include "contest/standings.h"
#include "ui/game/show.h"

#define PROGRAMME_FILE "contest.show"

enum { PROGRAMME_FORMAT_VERSION = 1 };

/* Returns the values for which the two ends of a table's bars stand. */
Interval programme_scale(const Standings *standings);

/* These two give the programme a table, under the entrants' public names, with a row for each
 * place. They append the contest's best games too. It must not have a table yet. */
bool programme_add_contest(Programme *programme, const Standings *standings, const BestGames *best,
                           Error *error);
bool programme_add_report(Programme *programme, const char *folder, Error *error);

/* Checks the text of a PROGRAMME_FILE, and opens none of the replays that it names. */
bool programme_check(Source source, Error *error);

/* Writes the text of PROGRAMME_FILE, which has all of a contest's programme but the replays. */
void programme_write(const Programme *programme, Buffer *out);
