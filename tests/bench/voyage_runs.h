/* Plays the voyages, and the parts of voyages, that bench-voyage measures. */
#pragma once

#include "games/setup.h"
#include "support/voyager.h"

/* A cause of harm is a kind of enemy, or one of these. */
enum { CAUSE_ROCK = 61, CAUSE_MINE, CAUSE_STAR, CAUSES };

enum { HARM_KINDS = HARM_STAR + 1, WARNING_TICKS = 50 };

typedef struct {
    Status status; /* STATUS_PLAYING if the run was given up as unfinished */
    uint64_t seed;
    Family plan;
    UpgradeSet upgrades;
    Voyage voyage;
    int wave, choices, last_cause;
    int wave_ticks[VOYAGE_WAVES + 1], wave_harms[VOYAGE_WAVES + 1];
    int harms[CAUSES], harm_kinds[HARM_KINDS];
    int unwarned[CAUSES];
} Run;

/* Plays a whole voyage. */
void run_voyage(Run *run, const Setup *setup, VoyagerKind kind, int opening);

typedef struct {
    double hull, seconds;
} Toll;

/* Plays two waves and the boss of the second sector, with a build that does not change. Enemies
 * have more armour by the factor `toughness`. Hull that the build adds is taken off the toll. */
Toll run_trial(const Setup *setup, UpgradeSet build, double toughness);

/* In microseconds of processor time. */
typedef struct {
    double mean, worst;
} TickTime;

/* Times the rules in the last sector, with a build for each seat. `worst` is over 100 ticks. */
TickTime run_timed(const Setup *setup, const UpgradeSet builds[MAX_SHIPS]);
