/* The rows that an arcade adds to the menu. Each has the `kind` that it is given, and an index that
 * only menu_rows_choose() understands. */
#pragma once

#include "ui/screens/list.h"

/* The answers to a challenge. Returns its number, or 0 if none stands. */
uint64_t menu_rows_add_challenge(List *list, const App *app, int kind);

/* The public melee, who is on, and the boards. */
void menu_rows_add_multiplayer(List *list, const App *app, int kind);

void menu_rows_add_account(List *list, const App *app, int kind);

/* `duel` is as the menu has it. */
Transition menu_rows_choose(App *app, int index, const Setup *duel);
