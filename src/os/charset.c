#include "os/charset.h"

#include "text/util.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *wanted_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return value;
    }
    return "";
}

bool charset_choose(void)
{
    const char *name = wanted_locale();
    const char *dot = strchr(name, '.');
    const char *codeset = dot ? dot + 1 : name; /* macOS sends a bare "UTF-8" */
    const bool utf8 = strncasecmp(codeset, "utf-8", 5) == 0 || strncasecmp(codeset, "utf8", 4) == 0;
    /* musl would take no name, and the name of any other character set, for UTF-8. */
    if (!utf8 && (dot || !*name))
        return false;
    /* SSH often passes on the name of a locale that the server never generated. */
    if (!setlocale(LC_CTYPE, "") && utf8)
        setlocale(LC_CTYPE, "C.UTF-8");
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
