#include "ui/picture/detail.h"

const Detail DETAILS[DETAIL_LEVELS] = {
    [DETAIL_FULL] =
        {.rich = true, .halos = true, .flashes = true, .stars = true, 1, 1, .shades = 4, .step = 1},
    [DETAIL_NO_HALOS] =
        {.rich = true, .flashes = true, .stars = true, 2, 0.75, .shades = 3, .step = 1},
    [DETAIL_COARSE] = {.rich = true, .stars = true, 3, 0.5, .shades = 3, .step = 2},
    [DETAIL_FLAT] = {.rich = true, .spark_gap = 0, 0.25, .shades = 1, .step = 2},
    [DETAIL_LEAN] = {.spark_gap = 2, 1, .step = 1},
    [DETAIL_BARE] = {.spark_gap = 0, 0.25, .step = 2},
};
