/* What a contest says about a pilot program's forfeits and lesser mistakes. */
#pragma once

#include "contest/match.h"

/* What has been said about a pilot on standard error. Starts as {0}. */
typedef struct {
    bool stray, hint;
} Warned;

/* Whether contest_warn() would print anything. */
bool contest_has_warning(const Conduct *conduct, Warned warned);

/* Prints the first stray line and the first hint of the pilot in the seat on standard error. */
void contest_warn(const ContestResult *result, int seat, const Pilot *pilot, Warned *warned);

/* Says why the pilot in the seat has forfeited, with advice if it may be meant for another game. */
Error contest_explain_forfeit(const ContestResult *result, int seat, const Pilot *pilot);

/* Prints on standard error that the pilot in the seat has forfeited. */
void contest_report_forfeit(const ContestResult *result, int seat, const Pilot *pilot);
