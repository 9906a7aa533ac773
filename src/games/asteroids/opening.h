/* Reads a field of Asteroids from text: a mission's map, or an imported save file. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"
#include "text/reader.h"

/* Starts a game on the setup's map. A map that places nothing gets its usual wave. A
 * failure leaves `field` unchanged. */
bool opening_read(Asteroids *field, const Setup *setup, Error *error);

/* Imports a save file of the Processing tutorial from which the classic rules come. Returns false,
 * without failing the reader, if the text is another kind of file. */
bool import_processing_save(void *state, Reader *reader);
