#ifndef PROVIDER_H
#define PROVIDER_H

#include "luaskills_ffi.h"
#include <sqlite3.h>

/* Runs a skill's SQL, one statement a call, on the connection in user_data. */
int32_t serve_sqlite(const FfiSqliteProviderRequest *request, void *user_data,
                     FfiOwnedBuffer *response_out, FfiOwnedBuffer *error_out);

#endif
