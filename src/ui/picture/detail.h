/* How much is drawn: a ladder from the rich look in full, down to the barest lean one. Each level
 * sends fewer bytes than the one before. */
#pragma once

#include <stdbool.h>

typedef enum {
    DETAIL_FULL,
    DETAIL_NO_HALOS,
    DETAIL_COARSE,
    DETAIL_FLAT,
    DETAIL_LEAN,
    DETAIL_BARE,
    DETAIL_LEVELS,
} DetailLevel;

typedef struct {
    bool rich; /* a painted arena and solid shapes, where lean has braille */
    bool halos;
    bool flashes;
    bool stars;
    int spark_gap; /* one spark in this many is drawn; 0 for none */
    double trail;  /* the share of a trail that is */
    int shades;    /* on a solid that moves */
    int step;      /* in dots, by which things move */
} Detail;

extern const Detail DETAILS[DETAIL_LEVELS];
