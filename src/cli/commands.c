#include "cli/commands.h"

#include "cli/achievements.h"
#include "cli/arcade.h"
#include "cli/headless.h"
#include "cli/interactive.h"
#include "cli/match.h"
#include "cli/standings.h"
#include "cli/tournament.h"
#include "contest/schedule.h"

#define DUEL_OPTIONS                                                                     \
    (WITH(RED) | WITH(BLUE) | WITH(SEED) | WITH(ARENA) | WITH(ROUNDS) | WITH(FIRST_TO) | \
     WITH(GUARD) | WITH(RECORD))
#define BATCH_OPTIONS                                                                   \
    (WITH(SEED) | WITH(ARENA) | WITH(GAMES) | WITH(JOBS) | WITH(JSON) | WITH(TIMEOUT) | \
     WITH(BUDGET) | WITH(RECORD_DIR) | WITH(LOG_DIR))

const Subcommand COMMANDS[COMMANDS_MAX] = {
    {"", "", 0, 0, SCREEN_OPTIONS | WITH(NAME), "the menu", interactive_menu},
    {"campaign", "[MISSION|FILE]", 0, 1, SCREEN_OPTIONS | WITH(JSON),
     "missions in all the games, or one of your own", interactive_campaign},
    {"daily", "", 0, 0, SCREEN_OPTIONS | WITH(DATE) | WITH(JSON), "today's run against the clock",
     interactive_daily},
    {"duel", "", 0, 0, SCREEN_OPTIONS | DUEL_OPTIONS,
     "take more fuel than the other ball, then catch it", interactive_game},
    {"asteroids", "", 0, 0, SCREEN_OPTIONS | WITH(RULES) | WITH(SEED) | WITH(DEMO) | WITH(RECORD),
     "shoot the rocks, wave after wave", interactive_game},
    {"bounce", "", 0, 0, SCREEN_OPTIONS | WITH(LEVEL) | WITH(RECORD),
     "throw a ball: a sandbox, and levels against par", interactive_game},
    {"melee", "", 0, 0,
     SCREEN_OPTIONS | WITH(PLAYERS) | WITH(RULES) | WITH(SEED) | WITH(GUARD) | WITH(DEMO) |
         WITH(RECORD),
     "catch the balls that carry less fuel, in a crowd", interactive_game},
    {"host", "[GAME]", 0, 1,
     SCREEN_OPTIONS | DUEL_OPTIONS | WITH(RULES) | WITH(PLAYERS) | WITH(FROM) | WITH(NAME),
     "open a room for friends: duel, asteroids or melee", interactive_host},
    {"join", "[CODE]", 0, 1, SCREEN_OPTIONS | WITH(GUARD) | WITH(NAME) | WITH(WATCH),
     "enter a room, to play or to watch", interactive_join},
    {"arcade", "DIR [ACTION]", 1, 4, (SCREEN_OPTIONS & ~WITH(KIOSK)) | WITH(JSON) | WITH(GUESTS),
     "a server where a visitor's SSH key is their account", arcade_command},
    {"resume", "[FILE]", 0, 1, SCREEN_OPTIONS | WITH(RED) | WITH(BLUE) | WITH(RECORD),
     "go on with the latest saved game, or that one", interactive_resume},
    {"replay", "FILE", 1, 1, SCREEN_OPTIONS | WITH(CHECK) | WITH(JSON),
     "watch a replay, check it, or print it", interactive_replay},
    {"scores", "", 0, 0, WITH(JSON), "print stars, medals, the ladder and the boards",
     achievements_scores},
    {"pilots", "", 0, 0, WITH(JSON), "list the duel's built-in pilots, weakest first",
     achievements_pilots},
    {"arena", "", 0, 0, WITH(SEED), "print a generated arena as a file", headless_arena},
    {"match", "RED BLUE", 2, 2, BATCH_OPTIONS | WITH(FROM),
     "play duels between two pilots, with no screen", match_run},
    {"tournament", "PILOT...", 0, TOURNAMENT_MAX_PILOTS,
     BATCH_OPTIONS | WITH(ROSTER) | WITH(GAUNTLET) | WITH(SPRT) | WITH(RESULTS),
     "rank pilots in a round robin or a gauntlet", tournament_run},
    {"standings", "FILE...", 1, STANDINGS_MAX_FILES, WITH(JSON) | WITH(SPRT),
     "merge tournaments' results into one table", standings_run},
    {0},
};
