/* A contest's standings for people outside a terminal: as CSV, and as a folder with a web page. */
#pragma once

#include "contest/best_games.h"
#include "contest/results.h"
#include "contest/standings.h"

/* Writes a row for each entrant, under its public name, in the form of RFC 4180. */
void publish_csv(const Standings *standings, Buffer *out);

/* Makes the folder. Fails if it cannot be written, or if a report would replace a file that is not
 * of an earlier report. Call it before any game is played. */
bool publish_check_folder(const char *folder, Error *error);

/* Writes index.html, standings.csv, and KIND.svg and KIND.replay for each of the best games. None
 * of them holds a path or a log. */
bool publish_report(const char *folder, const Terms *terms, const Standings *standings,
                    const BestGames *best, Error *error);
