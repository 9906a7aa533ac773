#include "ui/terminal/key_places.h"

#include "text/utf8.h"

/* Each layout has a character for each of these, and a space where it has no letter of its own. */
static const char US[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";

/* The usual layout of each script. Bulgarian, Serbian and the phonetic layouts put the same letters
 * elsewhere, and a letter alone cannot tell which is in use. */
static const char *const LAYOUTS[] = {
    "йцукенгшщзхъфывапролджэячсмитьбю", /* Russian */
    "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ",
    "        ў  ї і        є", /* what Ukrainian and Belarusian change */
    "        Ў  Ї І        Є",
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ", /* Greek */
    "  ΕΡΤΥΘΙΟΠ  ΑΣΔΦΓΗΞΚΛ  ΖΧΨΩΒΝΜ",
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",                         /* Hebrew */
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوز",                         /* Arabic */
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใ",                               /* Thai */
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ", /* Korean */
};

Key key_places_find(Key letter)
{
    for (int i = 0; letter > KEY_RUBOUT && i < COUNT_OF(LAYOUTS); i++) {
        const char *rest = LAYOUTS[i];
        for (int place = 0; *rest; place++)
            if (utf8_next(&rest) == letter)
                return (Key)US[place];
    }
    return KEY_NONE;
}
