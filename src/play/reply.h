/* The line with which a pilot program answers a question: two numbers, and then any of the game's
 * words. */
#pragma once

#include "games/contest.h"
#include "text/error.h"

typedef struct {
    Vec numbers;
    int buttons; /* those that its words press */
} Reply;

/* Reads the first `length` bytes of the text. Returns false if they are not an answer. */
bool reply_parse(const PilotProtocol *protocol, const char *text, size_t length, Reply *reply);

/* Says what was expected in place of a line that is not an answer. */
Error reply_advice(const PilotProtocol *protocol, const char *line);

/* Sorts an answer into one of 36 forms, by whether each number is whole, and how large it is. */
int reply_form(Reply reply);
