/* A replay as a film: one scene for each moment, paced for somebody who only watches.
 *
 * A replay has no ticks while a result or a choice of cards stands, so a film adds time to read
 * them. It leaves out most of any stretch in which nothing moves. */
#pragma once

#include "ui/game/playback.h"

enum {
    FILM_MAX_MINUTES = 60,
    FILM_MAX_TICKS = FILM_MAX_MINUTES * 60 * TICKS_PER_SECOND,
    FILM_MAX_BYTES = FILE_MAX_BYTES, /* of the file that it is written as */
};

/* Starts as {0}, and is then given an app that has its size, its theme and its look. */
typedef struct {
    App app;
    Playback playback;
    Watch watch;
    long end;     /* the tick of the replay at which the film ends */
    long ticks;   /* of the film, so far */
    int held;     /* the ticks for which the game stands still before it goes on */
    int still;    /* the ticks of the replay since anything moved */
    bool closing; /* the replay has reached `end`, and its last picture is being held */
    uint64_t arena_hash, cards_hash;
} Film;

/* Opens the part of a replay between two times, in seconds. An `end` of 0 is the replay's own. It
 * fails for a damaged replay, and for a part that is empty or too long. Close the film even so. */
bool film_open(Film *film, Source replay, double start, double end, Error *error);
void film_close(Film *film);

/* Goes on to that tick of the film, and draws it into the app's scene. Returns false if the film
 * ends before it, or passes FILM_MAX_TICKS. `ticks` is then the film's length. */
bool film_show(Film *film, long tick);

/* Writes what the film is of, such as "Duel: ace v bully". */
void film_title(const Film *film, char out[SCENE_TEXT_SIZE]);
