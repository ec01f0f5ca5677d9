#include "../../ir_capi.h"
