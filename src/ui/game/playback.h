/* A replay as the source of a live game, with what it shows of its mission or its daily. The viewer
 * and the exports both draw from this. */
#pragma once

#include "store/replay.h"
#include "ui/game/watch.h"

typedef struct {
    LiveGame live;
    long length;  /* the ticks that play without a fault */
    bool damaged; /* the replay goes wrong after those, and `fault` says how */
    Error fault;
    Replay replay;
} Playback;

/* Checks the replay, stands at its first tick, and sets `watch` to suit it. The text must outlive
 * the playback, which must not be moved. Close it even if this fails. */
bool playback_open(Playback *playback, Source text, Watch *watch, Error *error);
void playback_close(Playback *playback);

/* Replaces the recorded name of the player in that seat. */
void playback_name_seat(Playback *playback, int seat, const char *name);

/* `tick` counts from the start of the replay, through all of its rounds. */
void playback_seek(Playback *playback, long tick);

/* Returns the title of the replay's mission or daily, or NULL if it is of a plain game. */
const char *playback_title(const Playback *playback);

/* Adds a mission's title, goals and result, or a daily's date and score, to app->scene. */
void playback_annotate(const Playback *playback, App *app);
