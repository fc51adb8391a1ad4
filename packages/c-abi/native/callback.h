#ifndef LSK_CALLBACK_H
#define LSK_CALLBACK_H

#include "bytes.h"

/*
 * Runs the host's callback on this thread. The request is a slot, a version and that slot's
 * argument. The reply is a status and three blocks: response, data and error. The caller frees it.
 */
LskWriter lsk_run_callback(LskReader *request);

#endif
