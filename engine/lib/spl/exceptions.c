/* exceptions.c: SPL's families of exceptions. */
#include "lib/builtin.h"

#define SPL_EXCEPTION(name, parent) BUILTIN_CLASS(name, "class " #name " extends " #parent " {}")

SPL_EXCEPTION(LogicException, Exception);
SPL_EXCEPTION(BadFunctionCallException, LogicException);
SPL_EXCEPTION(BadMethodCallException, BadFunctionCallException);
SPL_EXCEPTION(DomainException, LogicException);
SPL_EXCEPTION(InvalidArgumentException, LogicException);
SPL_EXCEPTION(LengthException, LogicException);
SPL_EXCEPTION(OutOfRangeException, LogicException);

SPL_EXCEPTION(RuntimeException, Exception);
SPL_EXCEPTION(OutOfBoundsException, RuntimeException);
SPL_EXCEPTION(OverflowException, RuntimeException);
SPL_EXCEPTION(RangeException, RuntimeException);
SPL_EXCEPTION(UnderflowException, RuntimeException);
SPL_EXCEPTION(UnexpectedValueException, RuntimeException);
