/* The screens with which an arcade's visitor makes and manages an account. */
#pragma once

#include "ui/screen.h"

/* For a key's first visit: asks for a name, or for a code that links the key to an account. */
Screen welcome_screen(App *app, Error *error);

/* Returns the screen that goes above a visit's first one: the room that has kept the visitor's
 * seat, or a message of the day that they have not seen. Usually there is none. */
Screen arrival_screen(App *app);

/* Changes the account's name, privacy and keys, or deletes the account. */
Screen account_screen(Error *error);
