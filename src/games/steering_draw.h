/* Shows a person what their ball is about to do, and what the guard is doing to it. */
#pragma once

#include "games/game.h"
#include "games/steering.h"

/* Dots the path of the standing order, to where it ends or the guard would overrule it. `lit` has a
 * place for each fuel, which is set for those on the path. The seat's controls begin with a
 * Steering, here and below. */
void steering_draw_path(Scene *scene, const View *view, int seat, const Surroundings *around,
                        Body body, bool *lit);

void steering_draw_target(Scene *scene, Role role, const Steering *steering,
                          const Surroundings *around);

void steering_draw_fuel(Scene *scene, Vec at, bool lit);

/* An arc on the side from which the guard is pushing. */
void steering_draw_guard(Scene *scene, Vec at, Vec acceleration, double radius);

/* The panel's lines for the thrust and the guard. */
void steering_draw_instruments(Panel *panel, const SeatView *seat, Vec acceleration, bool flying);
