#include "ui/terminal/key_places.h"

#include "text/utf8.h"

/* Each layout has a character for each of these, and a space where it has no letter of its own. */
static const char US[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";

/* The usual layout of each script. Bulgarian, Serbian and the phonetic layouts put the same letters
 * elsewhere, and a letter alone cannot tell which is in use. */
// clang-format off
static const char *const LAYOUTS[] = {
    /* Russian */
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ",
    /* What Ukrainian and Belarusian change */
    "        ў  ї і        є",
    "        Ў  Ї І        Є",
    /* Greek */
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",
    "  ΕΡΤΥΘΙΟΠ  ΑΣΔΦΓΗΞΚΛ  ΖΧΨΩΒΝΜ",
    /* Hebrew */
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    /* Arabic. Its G is left out, since that letter also starts the two that B sends */
    "ضصثقفغعهخحجدشسيب اتنمكطئءؤر ىةوز",
    /* What Persian adds */
    "           چ  ی      کگ      پ",
    /* Georgian */
    "ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ",
    /* Thai */
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใ",
    /* Korean */
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ",
};
// clang-format on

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
