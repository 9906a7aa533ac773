/* A line of titles, one for each page of a screen. Left, right or a click turns the page. */
#pragma once

#include "games/registry.h"
#include "ui/screen.h"

enum { MAX_TABS = MAX_GAMES + 3, NO_TAB = -1 };

typedef struct {
    const char *titles[MAX_TABS];
    int count, selected;
    /* Where the titles and the arrows were last drawn, for mouse clicks. */
    Rect places[MAX_TABS], previous, next;
} Tabs;

/* Returns the tab that the event asks for, or NO_TAB. */
int tabs_event(const Tabs *tabs, const App *app, const Event *event);

/* Draws every title if they all fit, and otherwise only the selected one. */
void tabs_draw(Tabs *tabs, Canvas *canvas, Rect line);
