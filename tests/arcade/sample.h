/* An arcade to test on: its players, games for its boards, and visitors with no terminal. */
#pragma once

#include "arcade/folder.h"
#include "arcade/results.h"
#include "arcade/tables.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/arcade/arcade.h"

/* Skips the test in a build without SQLite. */
void sample_require_arcade(void);

/* Makes one in the test's folder, which is then its working folder. */
void sample_arcade(void);

/* Whose key is "key NAME". */
int64_t sample_player(const char *name);
ArcadePlayer sample_find(const char *name);

/* Each fails the test if the database does. */
Database *sample_begin(DatabaseUse use);
void sample_commit(void);
int64_t sample_sql(const char *sql);

/* Closes the transaction, which must have failed, and returns why. */
const char *sample_refusal(void);

/* Bounce's first level, cleared in so many throws. Valid until the next call. */
Source sample_bounce(int throws);
Board sample_bounce_board(void);

/* Like sample_bounce(), on a level that the same throw clears. */
Source sample_bounce_on(const Source *level, int throws);

/* Returns such a level, with its solution and par 2. Each number up to 9 gives another. Valid until
 * the next call. */
const char *sample_level(int number);

/* Enters that for the player, and returns the rank. */
int sample_enter(int64_t player, int throws);

/* "NAME SCORE, ..." for the board. Valid until the next call. */
const char *sample_standings(Board board);

/* The database is sound, and each entry has a replay that checks. Returns the entries. */
int sample_assert_sound(void);

/* Later visits are as under `--guests`. */
void sample_allow_guests(void);

/* Later visits come from that address. */
void sample_come_from(const char *address);

/* As the command would open it, under the limits in the file; a NULL name comes without a key. */
ScreenStack *sample_visit(const char *name);

/* The same, but it returns NULL, and the reason, for one who is turned away. */
ScreenStack *sample_try_visit(const char *name, Error *error);

/* Lets time pass until the text shows. The app's clock stands still while a background job runs, so
 * that a slow job cannot make the visitor idle. */
void sample_await(ScreenStack *stack, const char *text);

/* From the menu, and up to the moment at which the ball is thrown. */
void sample_aim_bounce(ScreenStack *stack);

/* Takes that aim in a level that has just begun. */
void sample_aim(ScreenStack *stack);

/* Types the text at a prompt, and presses Enter. */
void sample_type(ScreenStack *stack, const char *text);

/* Runs the game with those arguments, which must succeed with no warning. Returns what it prints.
 */
const char *sample_succeed(const char *arguments);
void sample_assert_fails(const char *arguments, int status, const char *message);
