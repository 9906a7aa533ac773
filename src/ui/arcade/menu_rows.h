/* The rows that an arcade adds to the menu. Each has the `kind` that it is given, and an index that
 * only menu_rows_choose() understands. */
#pragma once

#include "ui/screens/list.h"

/* Adds the rows for the public melee, "Who is on" and the boards. */
void menu_rows_add_multiplayer(List *list, const App *app, int kind);

void menu_rows_add_account(List *list, const App *app, int kind);

/* Acts on a chosen row. `duel` is the menu's setup for a duel. */
Transition menu_rows_choose(App *app, int index, const Setup *duel);
