/* A contest's web page. It has no script, and refers to nothing but the files beside it. Its style
 * sheet is data/report/style.css. */
#pragma once

#include "cli/playlist.h"
#include "contest/results.h"

#define REPORT_CSV_FILE "standings.csv"

/* The playlist is that of the standings, and gives the page its names and its games. */
void report_page_write(const Terms *terms, const Standings *standings, const Playlist *playlist,
                       Buffer *out);

/* Whether the text is such a page, and refers to the file of that name. Every one refers to
 * PLAYLIST_FILE. */
bool report_page_owns(const char *text, const char *file);
