/* The listener that makes a game into a try at a mission or a daily. The game waits for the first
 * key, is judged after every step, and starts again at one key. */
#pragma once

#include "play/attempt.h"
#include "ui/game/game_screen.h"

/* Starts as {screen}. */
typedef struct {
    GameScreen *screen;
    bool briefed; /* the briefing has been put away */
    /* A window without panels shows the briefing a part at a time, above the arena. */
    int part;
    bool has_next_part;
} Goals;

/* It must come before every listener that asks whether the try is won or lost. */
extern const ListenerType GOALS_LISTENER;

/* Ends the present try, and begins one with that attempt, which may be the present one. */
Transition goals_start(Goals *goals, Attempt *attempt);

/* Handles the keys that mean something else in a try. */
Transition goals_event(Goals *goals, const Event *event);

/* Takes out the hints of the assists that are withheld, and adds the key that tries again. */
void goals_change_hints(const Goals *goals, LayoutHints *hints);

/* Clears the banner for the try's own, and returns true, unless the game needs it between two
 * rounds. `reason` gets what the game says of its ending, if anything. */
bool goals_take_banner(const Goals *goals, Caption *reason);

/* Shows the briefing, followed by the try's limits, if it is due. Returns whether it was. */
bool goals_brief(Goals *goals, const char *text);

/* Adds the sentence that names the try's limits to the banner. */
void goals_say_limits(const Goals *goals);

/* Adds lines to the banner, with the name of a key in the place of each {action}. */
void goals_say(const Goals *goals, Role role, const char *text);
