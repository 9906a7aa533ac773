/* What a game's `draw` is told besides the state: who sits where, and how coarse the picture is. */
#pragma once

#include "games/effects.h"
#include "games/seats.h"

enum { VIEW_MISSION_LINES = 5 };

typedef struct {
    const char *name;     /* empty beyond the seats in use */
    const void *controls; /* NULL unless a person sits here, at this screen */
    bool guarded, aim;    /* the assists that are on */
    bool guard_active;    /* the guard has just changed the thrust */
} SeatView;

typedef struct {
    SeatView seats[SEATS_MAX];
    double row_height; /* of one row of text, in world units */
    bool long_briefs;  /* the panels' briefs have a line each, and room for whole names */
    bool vectors;      /* show velocity and thrust */
    /* A mission's goals go below the right panel, which must keep to VIEW_MISSION_LINES. */
    bool in_mission;
} View;
