/* The log of a built-in pilot that can explain itself. The pilot gives its reasons in every tick,
 * and the commentary logs each one when it begins to hold. */
#pragma once

#include "play/program_pilot.h"

typedef struct Commentary Commentary;

/* The lines go where a program's log would, by its options. Returns NULL on failure. */
Commentary *commentary_open(ProgramOptions options, Notes *notes, int seat, Error *error);

/* `reasons` is what BuiltinPilot.explain gave for the tick, which counts from 1. */
void commentary_add(Commentary *commentary, const PilotReasons *reasons, int tick);

/* Does nothing with NULL. */
void commentary_close(Commentary *commentary);
