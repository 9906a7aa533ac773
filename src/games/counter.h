/* A number that a game offers to the goals of missions, such as the fuel taken. */
#pragma once

/* The phrases put a goal into a few words, at best 13 columns. In them `#` stands for the number,
 * and `(s)` for an s unless that is 1. Where one is NULL, the goal is worded from the name. */
typedef struct {
    const char *name;                  /* in a mission's file */
    double (*read)(const void *state); /* as it stands for the first seat */
    const char *at_least;              /* such as "take # fuel" */
    const char *at_most;               /* such as "in # throw(s)" */
    const char *none;                  /* for at most 0, such as "touch no mine" */
} Counter;
