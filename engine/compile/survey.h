/* survey.h: listing the names in a source file. See phtml/survey.h. */
#pragma once
#include "compile/compile.h"
#include "phtml/survey.h"

/* Fills in `survey` from `pool`, for source that is known to compile. */
void survey_source(Vm *vm, const String *source, const CompileOptions *options, apr_pool_t *pool, PhtmlSurvey *survey);
