/* The `standings` command, which merges tournaments' results files into one table. */
#pragma once

#include "cli/tournament_report.h"

/* A pattern such as `part*` matches a folder of best games for each results file. */
enum { MERGE_MAX_FILES = 2048 };

typedef struct Merge Merge;

/* Reads the results files that the arguments name, and picks the best games. It passes over the
 * folders of those, and changes no file. Returns NULL on failure. */
Merge *merge_open(const Arguments *arguments, Error *error);
void merge_close(Merge *merge);

/* Whether the path is the folder of a results file's best games. */
bool merge_passes_over(const char *path);

/* The report lives as long as the merge. */
const TournamentReport *merge_report(const Merge *merge);

bool merge_command(const Arguments *arguments, Error *error);
