/* A screen that asks for one short word, such as a name. While it shows, letters are text and not
 * commands. */
#pragma once

#include "ui/screen.h"

typedef struct {
    const char *question;
    const char *note;   /* a few lines below the word */
    const char *verb;   /* says what Enter does */
    const char *escape; /* and what Esc does, besides going back */
    /* Goes nowhere, and says why, if the word will not do. */
    Transition (*accept)(App *app, const char *word, Error *error);
    const char *other_label; /* with the next, optional: where Tab leads instead */
    Screen (*other)(App *app, Error *error);
} Prompt;

/* The first letter that is typed replaces the suggestion. The prompt must outlive the screen. */
Screen prompt_screen(const Prompt *prompt, const char *suggestion, Error *error);
