/* A tournament's standings are its pilots in order of rank, with every figure that a table shows.
 * Text, JSON, CSV, HTML and the screen all print these, and work none of them out again. */
#pragma once

#include "contest/elo.h"

/* A pilot is compared with each of its rivals in each heat. */
typedef enum {
    FIGURE_GAMES,
    FIGURE_WON,   /* the heats in which it was first alone */
    FIGURE_DRAWN, /* those in which it shared the first place */
    FIGURE_LOST,
    FIGURE_SCORE, /* the share of its comparisons that it won, with a tie as half */
    FIGURE_ELO,
    FIGURE_PLACE,  /* the mean, from 1 */
    FIGURE_POINTS, /* the mean */
    FIGURE_BEST,   /* its most points in one game */
    FIGURE_LEAD,   /* in points, over the pilot in the next row, on the same seeds */
    FIGURE_FIRST_SEAT,
    FIGURE_SECOND_SEAT, /* its score from either side */
    /* The rest tell how a program behaved. */
    FIGURE_FORFEITS,
    FIGURE_STRAYS,
    FIGURE_MEAN_MS,
    FIGURE_LONGEST_MS,
    FIGURE_KINDS
} FigureKind;

enum { COLUMN_NAME_SIZE = 32, FIGURE_TEXT_SIZE = 32, STANDINGS_SENTENCE_SIZE = 200 };

/* Whether a column's figures have intervals, and how a table of little width shows them. */
typedef enum { INTERVAL_NONE, INTERVAL_RANGE, INTERVAL_MARGIN, INTERVAL_LEFT_OUT } IntervalStyle;

typedef struct {
    FigureKind kind;
    char key[COLUMN_NAME_SIZE];   /* for programs, such as "mean_place" */
    char title[COLUMN_NAME_SIZE]; /* for people, such as "place" */
    int decimals;                 /* for people */
    bool share;                   /* from 0 to 1; people are shown a percentage */
    IntervalStyle interval;
    int section;         /* 0 for the main table, and more for the tables of details */
    const char *meaning; /* a sentence that explains the title; NULL if it needs none */
} Column;

typedef struct {
    const Tournament *tournament;
    int order[TOURNAMENT_MAX_PILOTS]; /* pilots' indexes, the best first */
    int ranks[TOURNAMENT_MAX_PILOTS]; /* by place, from 1; pilots that are level share one */
    /* By pilot's index. A number that is not known yet is NAN. */
    Estimate figures[TOURNAMENT_MAX_PILOTS][FIGURE_KINDS];
    Column columns[FIGURE_KINDS]; /* those that the game's table has, in order */
    int column_count;
    Column cross; /* says how to show standings_cross(), and what it means */
    /* Such as "120 of 120 games: 10 seeds from 1, each from all 8 seats". */
    char heading[STANDINGS_SENTENCE_SIZE];
    FigureKind ranked_by;
    const char *ranking; /* a sentence that says what decides the order */
} Standings;

/* The tournament must outlive its standings. */
Standings standings_of(const Tournament *tournament);

/* Returns the column that decides the order. */
const Column *standings_ranked_by(const Standings *standings);

/* A place counts the rows of the table from 0. The totals have the forfeits and stray lines. */
const Pilot *standings_pilot(const Standings *standings, int place);
const PilotTotals *standings_totals(const Standings *standings, int place);
Estimate standings_figure(const Standings *standings, int place, FigureKind kind);
bool standings_is_tied(const Standings *standings, int place);

/* Returns how often the pilot in one place finished above the pilot in another, or NAN if they
 * never met. */
double standings_cross(const Standings *standings, int place, int other_place);

/* Returns the comparisons that standings_cross() is made of. */
Points standings_versus(const Standings *standings, int place, int other_place);

/* Writes a figure or an end of its interval for people, such as "52.5%", or "-" for NAN. Returns
 * `text`. */
const char *column_format(const Column *column, double value, char text[FIGURE_TEXT_SIZE]);
