/* How an arcade's visitors meet: the "Who is on" screen, from which they watch and challenge each
 * other, the duel that follows a challenge, and the public melee. */
#pragma once

#include "arcade/visitors.h"
#include "ui/screen.h"

/* The "Who is on" screen. `duel` is the setup for its row "Duel at this keyboard". */
Screen meeting_screen(const Setup *duel, Error *error);

/* The banner that shows a challenge until it is answered. This is where its buttons were last
 * drawn, for mouse clicks. */
typedef struct {
    Rect accept, decline;
} ChallengeBanner;

enum { CHALLENGE_BANNER_MIN_ROWS = 2 };

/* Covers the area with the banner, if somebody challenges the player. */
void meeting_draw_challenge(ChallengeBanner *banner, App *app, Canvas *canvas, Rect area);

/* Accepts or declines the challenge. Returns GO_UNHANDLED if the event is no answer to one. */
Transition meeting_answer(const ChallengeBanner *banner, App *app, const Event *event);

/* Enters the fullest public melee that has a free seat, or else a new one. */
Transition meeting_melee(App *app);

/* Takes back the seat that the visit's `held_room` has kept. */
Screen meeting_return_screen(App *app, Error *error);
