/* A contest's best games and standings as the playlist of a show, and that playlist as a file in
 * a report's folder. */
#pragma once

#include "cli/public_names.h"
#include "contest/best_games.h"
#include "contest/standings.h"
#include "ui/game/show.h"

#define PLAYLIST_FILE "contest.show"

enum { PLAYLIST_FORMAT_VERSION = 1 };

/* Returns the values for which the two ends of a table's bars stand. */
Interval playlist_scale(const Standings *standings);

/* These two give the playlist a table, under the entrants' public names, with a row for each
 * place. They append the contest's best games too. It must not have a table yet. */
bool playlist_add_contest(Playlist *playlist, const Standings *standings, const BestGames *best,
                          Error *error);
bool playlist_add_report(Playlist *playlist, const char *folder, Error *error);

/* Checks the text of a PLAYLIST_FILE, and opens none of the replays that it names. */
bool playlist_check(Source source, Error *error);

/* Writes the text of PLAYLIST_FILE, which has all of a contest's playlist but the replays. */
void playlist_write(const Playlist *playlist, Buffer *out);
