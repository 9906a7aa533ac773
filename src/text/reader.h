/* The one reader for lines of `keyword value...` with # comments.
 *
 * It takes what editors produce: a byte-order mark, any line ending, tabs, no-break spaces, any
 * letter case and a decimal comma. Every failure is reported as "NAME:LINE: what was expected". */
#pragma once

#include "text/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Punctuation means the brackets, quotes and separators that people put between values, as in `fuel
 * (0.5, 0.6)`, `fps = 20` or a spreadsheet's `fuel;0,5;0,6`. */

/* Returns the length in bytes of the punctuation mark that the text starts with, or 0. */
size_t punctuation_at(const char *text);

/* Replaces a line's punctuation with spaces, up to the end of the first `words` words. A comma that
 * may be a decimal comma stays. A line that starts with a mark other than a quote is left alone,
 * since that may be another program's way to write a comment. */
void punctuation_blank(char *line, int words);

enum { READER_MAX_LINE = 4096, READER_MAX_WORDS = 32 };

typedef struct {
    /* The file's name in messages; NULL for a single line, whose messages give no place. */
    const char *name;
    const char *text;
    size_t size;
    int lines_before; /* the lines that precede this text, if it is the last part of a file */
} Source;

/* A position in the text, between two lines. */
typedef struct {
    size_t offset;
    int line; /* the number of the line before this position */
} ReaderPosition;

typedef struct {
    Source source;
    Error *error;
    bool failed;
    bool typed;       /* a person wrote the file: see reader_start_typed() */
    bool hash_colors; /* after the keyword, `#ff8000` is a value and starts no comment */
    bool whole_lines; /* a line with too many words loses the extra words, and is not an error */
    /* A keyword whose lines keep their punctuation after the first value; may be NULL. */
    const char *verbatim;
    const char *const *prose;  /* keywords whose one value is the rest of the line; may be NULL */
    int version;               /* the file's format version; 1 unless its header says otherwise */
    ReaderPosition start, end; /* the two ends of the current line */
    int count;                 /* the number of words on the current line, the keyword included */
    int from, to; /* the range of bytes in `line` that the words and their punctuation take */
    const char *words[READER_MAX_WORDS];
    char line[READER_MAX_LINE + 1];
} Reader;

void reader_start(Reader *reader, Source source, Error *error);

/* Starts reading a file that people write, in which punctuation may separate the values. */
void reader_start_typed(Reader *reader, Source source, Error *error);

/* Moves to the next line that has words. Returns false at the end of the text, or after a
 * failure. */
bool reader_next(Reader *reader);

/* Makes the next reader_next() give the current line again. */
void reader_back(Reader *reader);

/* Moves to the next line that has one of the keywords, skipping lines that cannot be split into
 * words. Returns false at the end of the text, or at bytes that are not text. */
bool reader_skip_to(Reader *reader, const char *const *keywords);

/* Splits the current line at every comma too. It is for a line of whole numbers, which has no
 * decimal commas. */
void reader_split_at_commas(Reader *reader);

/* For a line with too few values: fails if a word holds a comma, which may have been meant to
 * separate two values. */
bool reader_check_commas(Reader *reader);

/* Copies the current line with its punctuation and comment. Tabs and no-break spaces become
 * spaces. */
void reader_copy_line(const Reader *reader, char out[READER_MAX_LINE + 1]);

/* Returns the current line's `#`, or NULL if it has none. The pointer is into the source's text. */
const char *reader_comment(const Reader *reader);

/* Returns the text that follows the current line. */
Source reader_rest(const Reader *reader);

/* Returns the number of the line on which the keyword appears for the `index`th time, counted from
 * 0, in a file that a person wrote. */
int reader_find_line(Source source, const char *keyword, int index);

bool reader_is(const Reader *reader, const char *keyword);

/* Reports an error at the current line, unless the reader has failed already. Returns false. */
bool reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports that `word` is not among `choices`. Returns false. */
bool reader_refuse(Reader *reader, const char *what, const char *word, const char *const *choices);

/* Checks the current line's number of values against a form such as "fuel X Y". */
bool reader_form(Reader *reader, const char *form);

/* Moves to the next line, and checks its keyword and its number of values against the form. */
bool reader_expect(Reader *reader, const char *form);

/* Checks that no line is left. */
bool reader_expect_nothing(Reader *reader);

/* Reads "spaceballs-KIND VERSION", and refuses other kinds and versions beyond `newest`. */
bool reader_header(Reader *reader, const char *kind, int newest, bool required);

/* Each of these functions reads the word at `index`, where the keyword is word 0. `name` names the
 * value in an error message. */
bool reader_real(Reader *reader, int index, const char *name, double low, double high, double *out);
bool reader_int(Reader *reader, int index, const char *name, int low, int high, int *out);
bool reader_whole(Reader *reader, int index, const char *name, uint64_t *out);
bool reader_choice(Reader *reader, int index, const char *name, const char *const *list, int *out);
bool reader_switch(Reader *reader, int index, const char *name, bool *out);

/* Decodes a word that buffer_word() wrote. The result is printable, and is cut to fit `size`. */
void reader_text(const Reader *reader, int index, char *out, size_t size);
