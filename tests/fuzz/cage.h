/* cage.h: what the kernel refuses a process that runs fuzzed programs, whatever the engine under test gets wrong. */
#pragma once

/* From here on the calling thread, and those that it starts, open no socket, start no program, signal no other process
 * and write no large file. It ends the process if the kernel cannot promise that. */
void cage_enter(void);
