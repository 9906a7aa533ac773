/* The one reader for lines of `keyword value...` with # comments.
 *
 * It takes what editors produce: a byte-order mark, any line ending, tabs, no-break spaces, any
 * letter case and a decimal comma. Every failure is reported as "NAME:LINE: what was expected". */
#pragma once

#include "text/error.h"

#include <stddef.h>
#include <stdint.h>

enum { READER_MAX_LINE = 4096, READER_MAX_WORDS = 24 };

typedef struct {
    const char *name; /* for messages; NULL for a lone line, whose messages then give no place */
    const char *text;
    size_t size;
    int lines_before; /* if it is the last part of a file */
} Source;

/* A place between two lines. */
typedef struct {
    size_t offset;
    int line; /* the number of the line before it */
} ReaderPosition;

typedef struct {
    Source source;
    Error *error;
    bool failed;
    bool typed;               /* see reader_start_typed() */
    bool hash_colors;         /* after the keyword, `#ff8000` is a value and starts no comment */
    bool whole_lines;         /* a line is no error for having too many words, and loses the rest */
    const char *verbatim;     /* a keyword after whose first value punctuation stays; may be NULL */
    const char *const *prose; /* keywords whose one value is the rest of the line; may be NULL */
    int version;              /* of the file's format; 1 unless its header says otherwise */
    ReaderPosition start, end; /* of the current line */
    int count;                 /* its words, the keyword included */
    int from, to;              /* the bytes of the line that they and their punctuation take */
    const char *words[READER_MAX_WORDS];
    char line[READER_MAX_LINE + 1];
} Reader;

void reader_start(Reader *reader, Source source, Error *error);

/* For a file that people write: it also takes what text/punctuation.h does. */
void reader_start_typed(Reader *reader, Source source, Error *error);

/* Moves to the next line that has words. False at the end of the text, or once `failed`. */
bool reader_next(Reader *reader);

/* Makes the next reader_next() give the current line again. */
void reader_back(Reader *reader);

/* Moves to the next line with one of the keywords, past any whose words do not read. False at the
 * end of the text, or at what is not text. */
bool reader_skip_to(Reader *reader, const char *const *keywords);

/* For a line of whole numbers, in which no comma can be a decimal one. */
void reader_split_at_commas(Reader *reader);

/* For a line that has too few values: fails if that may be because a comma has two meanings. */
bool reader_check_commas(Reader *reader);

/* The current line with its punctuation and any comment, and only one kind of space. */
void reader_copy_line(const Reader *reader, char out[READER_MAX_LINE + 1]);

/* The rest of the current line from its `#`, if it has one. Valid as long as the source. */
const char *reader_comment(const Reader *reader);

/* All that follows the current line. */
Source reader_rest(const Reader *reader);

/* The number of the line that has the keyword for the `index`th time, from 0, in a typed file. */
int reader_find_line(Source source, const char *keyword, int index);

bool reader_is(const Reader *reader, const char *keyword);

/* Fails at the current line, unless the reader has failed already. Returns false. */
bool reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails because `word` is not among `choices`. */
bool reader_refuse(Reader *reader, const char *what, const char *word, const char *const *choices);

/* Checks the current line's number of values against a form such as "fuel X Y". */
bool reader_form(Reader *reader, const char *form);

/* Moves to the next line, which must have that form. */
bool reader_expect(Reader *reader, const char *form);

/* Checks that no line is left. */
bool reader_expect_nothing(Reader *reader);

/* Reads "spaceballs-KIND VERSION", and refuses other kinds and versions beyond `newest`. */
bool reader_header(Reader *reader, const char *kind, int newest, bool required);

/* Each reads the word at `index`; the keyword is word 0. `name` is for the message. */
bool reader_real(Reader *reader, int index, const char *name, double low, double high, double *out);
bool reader_int(Reader *reader, int index, const char *name, int low, int high, int *out);
bool reader_whole(Reader *reader, int index, const char *name, uint64_t *out);
bool reader_choice(Reader *reader, int index, const char *name, const char *const *list, int *out);
bool reader_switch(Reader *reader, int index, const char *name, bool *out);

/* Undoes buffer_word(). The result is printable, and cut to fit. */
void reader_text(const Reader *reader, int index, char *out, size_t size);
