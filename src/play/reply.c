#include "play/reply.h"

#include "text/choice.h"
#include "text/number.h"
#include "text/reader.h"
#include "text/utf8.h"

#include <limits.h>
#include <string.h>

/* Returns NULL if the game has no such word. */
static const AnswerWord *find_word(const PilotProtocol *protocol, const char *text)
{
    for (const AnswerWord *word = protocol->words; word && word->word; word++)
        if (choice_same(word->word, text))
            return word;
    return NULL;
}

bool reply_parse(const PilotProtocol *protocol, const char *text, size_t length, Reply *reply)
{
    static const char spaces[] = " \t\r";
    char line[READER_MAX_LINE + 1];
    char *rest = NULL;
    if (length >= sizeof line)
        return false;
    memcpy(line, text, length);
    line[length] = '\0';
    const char *x = strtok_r(line, spaces, &rest);
    const char *y = x ? strtok_r(NULL, spaces, &rest) : NULL;
    if (!y || !number_parse_real(x, &reply->numbers.x) || !number_parse_real(y, &reply->numbers.y))
        return false;
    reply->buttons = 0;
    for (const char *next; (next = strtok_r(NULL, spaces, &rest));) {
        const AnswerWord *word = find_word(protocol, next);
        if (!word)
            return false;
        reply->buttons |= word->buttons;
    }
    return true;
}

Error reply_advice(const PilotProtocol *protocol, const char *line)
{
    const AnswerWord *words = protocol->words;
    const bool numeric = !line[strspn(line, "0123456789+-.eE \t,;()[]ij")];
    Error advice;
    if (numeric && strpbrk(line, "ij")) {
        error_set(&advice, "that is a complex number; expected its real and imaginary parts, with "
                           "a space between them");
    } else if (numeric && strpbrk(line, ",;()[]")) {
        error_set(&advice, "expected two numbers with only a space between them, and no brackets");
    } else if (words && strchr("0123456789+-.", line[strspn(line, " \t")])) {
        error_set(&advice, "expected two finite numbers, and then no word but");
        for (const AnswerWord *word = words; word->word; word++)
            utf8_append(advice.message, ERROR_SIZE, "%s `%s`", word == words ? "" : ",",
                        word->word);
    } else {
        error_set(&advice, "expected two finite numbers; print debugging output on standard error");
    }
    return advice;
}

int reply_form(Reply reply)
{
    const double sizes[] = {fabs(reply.numbers.x), fabs(reply.numbers.y)};
    int form = 0;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        const bool whole = sizes[i] < INT_MAX && sizes[i] == (int)sizes[i];
        form = 6 * form + 3 * whole + (sizes[i] > 0) + (sizes[i] > 1);
    }
    return form;
}
