#include "cli/public_names.h"

#include "cli/pilot_name.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

/* This leaves room in a name for the number that tells it from another. */
enum { MAX_FILE_BYTES = 24 };

/* The last part of a path. */
typedef struct {
    char text[MAX_FILE_BYTES + 1];
} FileName;

static FileName end_of_path(const char *path, size_t length)
{
    FileName found = {0};
    for (const char *part = path; part < path + length;) {
        const int size = int_min((int)strcspn(part, "/"), (int)(path + length - part));
        if (size > (int)strspn(part, ".~"))
            utf8_format(found.text, sizeof found.text, "%.*s", size, part);
        part += size + 1;
    }
    return found;
}

/* Whether the file is a program that only starts another, in any version. */
static bool is_launcher(const char *file)
{
    static const char *const launchers[] = {
        "",    "bash", "env",  "exec", "java",   "julia",  "lua",     "nice",    "node", "perl",
        "php", "pypy", "ruby", "sh",   "python", "octave", "rscript", "timeout", NULL};
    char stem[MAX_FILE_BYTES + 1];
    size_t length = strlen(file);
    while (length > 0 && strchr("0123456789.", file[length - 1]))
        length--;
    utf8_format(stem, sizeof stem, "%.*s", (int)length, file);
    return choice_find(launchers, stem) >= 0;
}

/* Whether the word is one of a list that ends with NULL. */
static bool is_among(const char *word, size_t length, const char *const *list)
{
    while (*list && (strlen(*list) != length || strncmp(*list, word, length) != 0))
        list++;
    return *list != NULL;
}

#define SEPARATORS " \t\n;&|()<>"

/* Returns the length of the shell word at the start of the text, with its quoted parts. A quote
 * with no partner after it closes that of `sh -c`. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    for (char quote = '\0'; text[length] && (quote || !strchr(SEPARATORS, text[length]));
         length++) {
        if (text[length] == '\\' && text[length + 1])
            length++;
        else if (text[length] == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", text[length]) && strchr(text + length + 1, text[length]))
            quote = text[length];
    }
    return length;
}

static FileName unquoted_file(const char *word, size_t length)
{
    char path[FILE_PATH_SIZE];
    size_t size = 0;
    for (size_t i = 0; i < length && size + 1 < sizeof path; i++)
        if (!strchr("'\"`\\", word[i]))
            path[size++] = word[i];
    path[size] = '\0';
    return end_of_path(path, size);
}

/* Finds the first word of a shell command that is no option, assignment, folder or launcher. */
static FileName find_program(const char *command)
{
    static const char *const before_folder[] = {"cd", "-C", "-cp", "-classpath", "--path", NULL};
    static const char *const before_command[] = {"-c", "-lc", NULL};
    bool is_folder = false;
    for (const char *word = command; *(word += strspn(word, SEPARATORS));) {
        const size_t length = word_length(word);
        const FileName found = unquoted_file(word, length);
        const bool opens_command = is_among(word, length, before_command);
        const bool passed = is_folder || *word == '-' || memchr(word, '=', length);
        is_folder = is_among(word, length, before_folder);
        if (!passed && !is_folder && !is_launcher(found.text))
            return found;
        word += length;
        if (opens_command) /* the quotes round it hold several words */
            word += strspn(word, " '\"");
    }
    return (FileName){"program"};
}

static void derive(const Pilot *pilot, char name[SEAT_NAME_SIZE])
{
    const char *rest = pilot->text;
    bool guarded = false;
    while (pilot_skip_prefix(&rest, "guard:"))
        guarded = true;
    const bool is_command = pilot_skip_prefix(&rest, "exec:");
    if (!is_command && !pilot_skip_prefix(&rest, "folder:"))
        pilot_skip_prefix(&rest, "octave:");
    const FileName file = is_command ? find_program(rest) : end_of_path(rest, strlen(rest));
    utf8_format(name, SEAT_NAME_SIZE, "%s%s", guarded ? "guard:" : "",
                file.text[0] ? file.text : "program");
}

static bool is_taken(const PublicNames *names, int count, const char *name)
{
    for (int pilot = 0; pilot < count; pilot++)
        if (strcmp(names->of[pilot], name) == 0)
            return true;
    return false;
}

void public_names_make(PublicNames *names, const Pilot *pilots, int count)
{
    char derived[SEAT_NAME_SIZE];
    char name[SEAT_NAME_SIZE];
    for (int i = 0; i < count; i++)
        utf8_format(names->of[i], SEAT_NAME_SIZE, "%s", pilots[i].name);
    /* A pilot that was typed as its name and no more, such as `ace`, chooses before the rest. */
    for (int rest = 0; rest <= 1; rest++) {
        for (int i = 0; i < count; i++) {
            derive(&pilots[i], derived);
            if (names->of[i][0] || (!rest && strcmp(derived, pilots[i].text) != 0))
                continue;
            utf8_format(name, sizeof name, "%s", derived);
            for (int number = 2; is_taken(names, count, name); number++)
                utf8_format(name, sizeof name, "%s (%d)", derived, number);
            memcpy(names->of[i], name, sizeof name);
        }
    }
}
