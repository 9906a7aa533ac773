#include "ui/screens/records.h"

#include "os/date.h"
#include "store/records.h"
#include "ui/screens/page.h"

#include <stdlib.h>

enum { WIDTH = 60 };

Screen records_screen(App *app, Error *error)
{
    Campaign campaign;
    Buffer text = {0};
    Scores *scores = campaign_load(&campaign, error) ? result_store_scores(&app->results) : NULL;
    if (!scores)
        return (Screen){0};
    result_store_load(&app->results);
    records_write((Records){scores, &app->results.progress, &campaign, date_today()}, "=", &text);
    free(scores);
    return page_screen("Records", WIDTH, &text, error);
}
