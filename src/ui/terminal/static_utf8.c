/* UTF-8 without locale files. In the static build the linker puts these in front of the functions
 * through which curses learns of the locale. Other builds never link this file. */
#include "text/utf8.h"
#include "ui/terminal/charset.h"

#include <langinfo.h>
#include <string.h>
#include <wchar.h>

enum { FIRST_PRINTABLE_BEYOND_ASCII = 0xa0 };

char *__real_nl_langinfo(nl_item item);
int __real_wcwidth(wchar_t code);
char *__wrap_nl_langinfo(nl_item item);
int __wrap_wcwidth(wchar_t code);
size_t __wrap_wcrtomb(char *out, wchar_t code, mbstate_t *state);

char *__wrap_nl_langinfo(nl_item item)
{
    static char utf8[] = "UTF-8";
    return item == CODESET && charset_wants_utf8() ? utf8 : __real_nl_langinfo(item);
}

/* The canvas admits only characters that take one cell. */
int __wrap_wcwidth(wchar_t code)
{
    return code >= FIRST_PRINTABLE_BEYOND_ASCII ? 1 : __real_wcwidth(code);
}

/* This suits every locale, because the picture is ASCII in those that are not UTF-8. */
size_t __wrap_wcrtomb(char *out, wchar_t code, mbstate_t *state)
{
    char bytes[UTF8_MAX_BYTES + 1];
    (void)state;
    utf8_encode((uint32_t)code, bytes);
    const size_t count = code ? strlen(bytes) : 1;
    for (size_t i = 0; out && i < count; i++)
        out[i] = bytes[i];
    return count;
}
