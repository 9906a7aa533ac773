#include "cli/public_names.h"

#include "cli/pilot_name.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

/* These leave room in a name for whatever tells it from another. */
enum { MAX_FILE_BYTES = 24, MAX_FOLDER_BYTES = 14 };

/* The last two parts of a path. */
typedef struct {
    char file[MAX_FILE_BYTES + 1];
    char folder[MAX_FOLDER_BYTES + 1];
} PathEnd;

static PathEnd end_of_path(const char *path, size_t length)
{
    PathEnd found = {0};
    for (const char *part = path; part < path + length;) {
        const int size = int_min((int)strcspn(part, "/\\"), (int)(path + length - part));
        if (size > (int)strspn(part, ".~")) {
            utf8_format(found.folder, sizeof found.folder, "%s", found.file);
            utf8_format(found.file, sizeof found.file, "%.*s", size, part);
        }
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

/* Finds the first word of a shell command that is no option, assignment or launcher. */
static PathEnd find_program(const char *command)
{
    static const char separators[] = " \t\n'\"`;&|()<>";
    PathEnd entered = {0}; /* by `cd` */
    bool after_cd = false;
    for (const char *word = command; *(word += strspn(word, separators));) {
        const size_t length = strcspn(word, separators);
        const bool is_cd = length == 2 && strncmp(word, "cd", length) == 0;
        PathEnd found = end_of_path(word, length);
        if (after_cd) {
            entered = found;
        } else if (!is_cd && *word != '-' && !memchr(word, '=', length) &&
                   !is_launcher(found.file)) {
            if (!found.folder[0])
                utf8_format(found.folder, sizeof found.folder, "%s", entered.file);
            return found;
        }
        after_cd = is_cd;
        word += length;
    }
    return (PathEnd){0};
}

/* Writes the pilot's short name, and a longer one for use if another pilot has the same. */
static void derive(const Pilot *pilot, char name[SEAT_NAME_SIZE], char longer[SEAT_NAME_SIZE])
{
    const char *rest = pilot->text;
    bool guarded = false;
    while (pilot_skip_prefix(&rest, "guard:"))
        guarded = true;
    const bool is_command = pilot_skip_prefix(&rest, "exec:");
    if (!is_command && !pilot_skip_prefix(&rest, "folder:"))
        pilot_skip_prefix(&rest, "octave:");
    const PathEnd end = is_command ? find_program(rest) : end_of_path(rest, strlen(rest));
    utf8_format(name, SEAT_NAME_SIZE, "%s%s", guarded ? "guard:" : "",
                end.file[0] ? end.file : "program");
    utf8_format(longer, SEAT_NAME_SIZE, "%s", name);
    if (end.folder[0])
        utf8_append(longer, SEAT_NAME_SIZE, " (%s)", end.folder);
}

/* Whether any of the first `count` pilots but that one has the name. */
static bool is_taken(const PublicNames *names, int count, int pilot, const char *name)
{
    for (int other = 0; other < count; other++)
        if (other != pilot && strcmp(names->of[other], name) == 0)
            return true;
    return false;
}

void public_names_make(PublicNames *names, const Pilot *pilots, int count)
{
    PublicNames shorter;
    PublicNames longer;
    *names = (PublicNames){0};
    for (int i = 0; i < count; i++) {
        if (!pilots[i].name[0]) {
            derive(&pilots[i], shorter.of[i], longer.of[i]);
            continue;
        }
        utf8_format(names->of[i], SEAT_NAME_SIZE, "%s", pilots[i].name);
        memcpy(shorter.of[i], names->of[i], SEAT_NAME_SIZE);
        memcpy(longer.of[i], names->of[i], SEAT_NAME_SIZE);
    }
    for (int i = 0; i < count; i++) {
        if (pilots[i].name[0])
            continue;
        const bool folder_tells = is_taken(&shorter, count, i, shorter.of[i]) &&
                                  !is_taken(&longer, count, i, longer.of[i]);
        utf8_format(names->of[i], SEAT_NAME_SIZE, "%s",
                    folder_tells ? longer.of[i] : shorter.of[i]);
        for (int number = 2; is_taken(names, count, i, names->of[i]); number++)
            utf8_format(names->of[i], SEAT_NAME_SIZE, "%s (%d)", shorter.of[i], number);
    }
}
