/* Games to keep: sessions played by a seeded monkey, and what they leave on disk. */
#pragma once

#include "engine/rng.h"
#include "store/autosave.h"
#include "store/save_folder.h"

#define FIXTURES SOURCE_ROOT "/tests/fixtures/"

/* Fails the test with the message of `error`, which must be in scope. */
#define MUST(call) REQUIRE(call, "%s", error.message)

/* `blue` is ignored by a game with one seat. */
Session sample_session(const Game *game, Setup setup, const char *red, const char *blue);

/* One step, after random input for each person. A finished game starts again. */
void sample_step(Session *session, Rng *rng);

/* A finished game of classic Asteroids. */
Session sample_scored(int score);

/* Plays that many steps, and keeps them as a replay. */
void sample_record(const char *path, Session *session, int ticks);

/* Fills zeroed data with random values that a file could hold, most of them at an edge. */
void sample_scramble(const SchemaLine *schema, void *data, Rng *rng);

/* Of the state and every seat's memory. */
uint64_t sample_hash(const Session *session);

const Paths *sample_paths(void);
int sample_count(const SaveFolder *kind);

/* The path of a folder's newest file. Valid until the next call. */
const char *sample_newest(const SaveFolder *kind);

/* Makes writes past that size fail, as on a full disk. 0 lifts the limit. Check's own log is a file
 * too, so assert nothing meanwhile. */
void sample_limit_files(int bytes);
